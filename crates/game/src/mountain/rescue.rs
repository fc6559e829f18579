//! The ways to those who are trapped, each with its time against their air.

use crate::Order;
use crate::mountain::MountainView;
use crate::notice::Remedy;
use shiftboss_mountain::gangs::Gang;
use shiftboss_mountain::mountain::THE_MINE;
use shiftboss_mountain::order::MountainOrder;
use shiftboss_mountain::routing::Starts;
use shiftboss_mountain::signs::middle_at;
use shiftboss_rules::digging::{CrossSection, FaceRoom, Rock, rate};
use shiftboss_rules::people::{Job, Race};
use shiftboss_rules::units::{Feet, Shifts};
use shiftboss_rules::words::{agree, count, figure, listed_up_to};
use shiftboss_sim::common::places::{Heap, Spot};
use shiftboss_sim::people::assignments::{Duty, Worksite};
use shiftboss_sim::people::hiring::{CrewOrder, Hiring};
use shiftboss_sim::people::rescue::air_in_words;
use shiftboss_sim::people::worker::{Caught, Post};
use shiftboss_sim::view::crew::WorkerView;
use shiftboss_sim::view::mine::MineView;
use shiftboss_sim::workings::surveying::{Design, Destination, Leg, Outset};

/// A passage that is dug only to get people out.
const CRAWL: CrossSection = CrossSection { width_ft: 3.0, height_ft: 5.0 };

/// Those of the trapped who have least air, and the heap that is nearest to them.
pub struct Rescue<'a> {
    pub who: Vec<&'a WorkerView>,
    pub caught: Caught,
    heap: Heap,
    /// How long that heap will take, with those who dig at it now. None if nobody does.
    pub through: Option<Shifts>,
}

impl<'a> Rescue<'a> {
    pub fn of(known: &MountainView<'a>) -> Option<Self> {
        let mine = known.mine;
        let who: Vec<_> = mine.crew.iter().filter(|hand| hand.caught.is_some_and(|caught| !caught.cornered)).collect();
        let caught = who.iter().filter_map(|hand| hand.caught).min_by_key(|caught| caught.air)?;
        let place = |spot: Spot| mine.passage(spot.passage).floor_at(spot.at);
        let is_dug_at =
            |nth: usize, hand: &WorkerView| matches!(hand.duty(), Duty::Work(Worksite::Heap(end)) if end.heap == nth);
        let rank = |(nth, heap): &(usize, &Heap)| {
            let distance = place(Spot { passage: heap.passage, at: heap.span.from }).distance(place(caught.spot));
            (!mine.crew.iter().any(|hand| is_dug_at(*nth, hand)), Feet::new(distance))
        };
        let (nth, &heap) = mine.heaps.iter().enumerate().min_by_key(rank)?;
        let diggers = mine.crew.iter().filter(|hand| is_dug_at(nth, hand));
        let in_a_shift: f64 = diggers.map(|hand| rate(known.rules, hand.worker.race, Rock::VerySoft)).sum();
        let cu_ft = heap.span.length().get()
            * f64::from(known.rules.chain.rubble_cu_ft_per_ft)
            * mine.passage(heap.passage).size.rubble_share();
        Some(Self { who, caught, heap, through: (in_a_shift > 0.0).then(|| Shifts::new((cu_ft / in_a_shift).ceil())) })
    }

    pub fn is_in_time(&self) -> bool {
        self.through.is_some_and(|shifts| shifts <= self.caught.air)
    }

    fn against_the_air(&self, shifts: Shifts) -> String {
        format!(
            "{}, which is {}.",
            air_in_words(shifts),
            if shifts <= self.caught.air { "in time" } else { "too late" }
        )
    }

    pub fn in_words(&self) -> String {
        let names = listed_up_to(4, self.who.iter().map(|hand| hand.worker.name.clone()).collect());
        let plight = if self.caught.buried { "buried" } else { "shut in" };
        let through = self.through.map_or("Nobody can get at the rubble.".into(), |it| {
            format!("Through the rubble is {}", self.against_the_air(it))
        });
        format!(
            "{names} {} {plight}, with air for {}. {through}",
            agree(self.who.len(), "is", "are"),
            air_in_words(self.caught.air)
        )
    }

    /// Where rescuers can begin: all but what lies past the heap.
    fn starts(&self, mine: &'a MineView) -> Starts<'a> {
        let is_past_it =
            |spot: Spot| spot.passage == self.heap.passage && spot.at + Feet::whole(3) >= self.heap.span.from;
        Starts::of(mine)
            .keep(|spot| !std::iter::successors(Some(spot), |spot| mine.passage(spot.passage).off).any(is_past_it))
    }

    pub fn air_bore(&self, known: &MountainView<'a>) -> Option<Remedy> {
        let place = middle_at(known.mine.passage(self.caught.spot.passage), self.caught.spot.at);
        let (from, bore) = self.starts(known.mine).bore_through(place, Some(0.0), known.view.now, known.rules)?;
        let is_begun = known
            .mountain
            .bores
            .iter()
            .any(|other| !other.is_done(known.view.now) && place.distance(other.end.into()) < 5.0);
        let time = self.against_the_air(Shifts::whole(i64::from(bore.ends.0 - bore.begun.0) + 1));
        let remedy = Remedy::new(
            format!("Bore an air hole: {}", bore.price),
            [Order::Mountain(MountainOrder::Bore(from, bore.end))],
        );
        (!is_begun).then(|| {
            remedy.on_terms(format!("It gives them {} more. It takes {time}", count(known.rules.bores.air_days, "day")))
        })
    }

    /// For the largest gang that is free. It is not offered for the buried, whom only the rubble leads to.
    pub fn crawl(&self, known: &MountainView<'a>) -> Option<Remedy> {
        let is_free = |gang: &&Gang| known.members(gang.id).all(|hand| hand.caught.is_none());
        let is_begun = known.mine.plans.waiting.iter().any(|plan| known.mine.passage(plan.passage).size == CRAWL);
        let gang = known
            .gangs()
            .filter(is_free)
            .max_by_key(|gang| known.members(gang.id).count())
            .filter(|_| !self.caught.buried && !is_begun)?;
        let (starts, Heap { passage, span }) = (self.starts(known.mine), self.heap);
        let behind = Spot { passage, at: span.to + Feet::whole(5) };
        let goal = if behind.at <= known.mine.passage(passage).dug { behind } else { self.caught.spot };
        let mut nearest = starts.all().to_vec();
        nearest.sort_by_key(|(_, floor)| Feet::new(floor.distance(known.mine.passage(goal.passage).floor_at(goal.at))));
        let designs = nearest.into_iter().take(6).flat_map(|(spot, _)| {
            let (along, to) = (
                known.mine.passage(spot.passage).stretch_at(spot.at).course.heading_deg,
                Some(Destination::Join(goal.passage, Some(goal.at))),
            );
            [90.0, 270.0].map(|turn| {
                let aside = Leg { length: Feet::whole(8), heading_deg: Some((along + turn) % 360.0), slope_deg: 0.0 };
                Design { from: Outset::Off(spot), legs: vec![aside], to, size: CRAWL }
            })
        });
        let (drive, _) =
            designs.filter_map(|design| starts.survey(design)).min_by_key(|(drive, _)| drive.passage.planned)?;
        let shifts = Shifts::whole(known.estimate(&drive.passage, gang.id)?.shifts.into());
        let remedy = Remedy::new(
            format!("Send the {} round by a crawl", gang.name),
            known.orders_to_break_off_for(&drive, gang),
        );
        Some(remedy.on_terms(format!(
            "{} ft takes {}",
            figure(drive.passage.planned.get(), 0),
            self.against_the_air(shifts)
        )))
    }

    pub fn more_hands(&self, known: &MountainView) -> Option<Remedy> {
        let at_the_rubble =
            |hand: &&WorkerView| hand.caught.is_none() && matches!(hand.duty(), Duty::Work(Worksite::Heap(_)));
        let (mut room, size) =
            (FaceRoom::of(known.mine.passage(self.heap.passage).size), known.mine.crew.iter().filter(at_the_rubble));
        size.for_each(|hand| _ = room.admit(hand.worker.race, known.rules));
        let places = (0..100).take_while(|_| room.admit(Race::Human, known.rules)).count() as u32;
        let order = Order::Crew(THE_MINE, CrewOrder::Hire(Hiring::of(places, Race::Human, Post::of(Job::Help))));
        (places > 0).then(|| {
            Remedy::new(format!("Hire {}", count(places, "rescuer")), [order])
                .on_terms("They fill the places that are left at the rubble.")
        })
    }
}
