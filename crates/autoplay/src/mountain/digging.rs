//! Where a bot on a mountain sends its gangs, and what it bores for.

use super::{Seat, Wish, wish};
use crate::Bot;
use glam::DVec3;
use shiftboss_game::mountain::OpenFace;
use shiftboss_game::orders::{GangOrder, MountainOrder};
use shiftboss_game::views::{Gang, GangId, Lead, Reading, SignSource, Work, demand_for, weekly_wage};
use shiftboss_rules::digging::Rock;
use shiftboss_rules::mountain::Ware;
use shiftboss_rules::named::Named;
use shiftboss_rules::people::Race;
use shiftboss_rules::units::{CU_FT_PER_FT, Feet, Gp};

/// A gang is split when it has this many.
const LARGEST_GANG: usize = 14;
/// Ore that the town will not have bought in this many weeks is counted at the dealer's price.
const WEEKS_OF_SALES: f64 = 14.0;
/// A gang leaves its work only for what is this much better.
const WORTH_CHANGING: f64 = 2.0;
/// What each foot of new depth is reckoned to add to a man-week later, since richer veins show themselves there.
const GAIN_PER_FOOT_DOWN: f64 = 0.3;

/// Something that a gang could do.
#[derive(Clone, Copy)]
enum Candidate<'a> {
    Face(OpenFace<'a>),
    Lead(&'a Lead),
}

impl<'a> Seat<'a> {
    /// How much more of a ware can be sold in good time, with what the other gangs are digging counted in.
    fn room_for(&self, ware: Ware, gang: GangId) -> f64 {
        let (known, weeks) = (self.known, self.weeks_left.min(WEEKS_OF_SALES));
        let by_contract: Gp = known
            .campaign
            .open_contracts()
            .filter(|it| Ware::of_metal(it.metal) == ware)
            .map(|it| known.ore_wanted_by(it))
            .sum();
        let faces = known.gangs().filter(|other| other.id != gang).filter_map(|other| match other.work()? {
            Work::Face(face) => known.open_face(face).filter(|face| face.ware == ware),
            Work::Plan(_) => None,
        });
        let coming: Gp = faces.map(|face| face.worth.times(face.left.min(30.0))).sum();
        (demand_for(ware, known.view.now.week() + 6, known.rules).times(weeks) + by_contract
            - known.in_store(ware)
            - coming)
            .get()
            .max(0.0)
    }

    /// What so much ore would really bring.
    fn sold_for(&self, worth: f64, ware: Ware, gang: GangId) -> f64 {
        let to_the_town = worth.min(self.room_for(ware, gang));
        to_the_town + (worth - to_the_town) * f64::from(self.known.rules.demand.dealer_percent) / 100.0
    }

    fn may_go_to(&self, height_ft: f64) -> bool {
        self.bot != Bot::Shallow || self.known.mine.affairs.water.table_ft.is_none_or(|table| height_ft > table)
    }

    /// How long the wages could be paid while a gang earns nothing. A short drive is always worth the risk.
    fn weeks_without(&self, gang: GangId) -> f64 {
        let known = self.known;
        let earned = |other: &Gang| match other.work()? {
            Work::Face(face) if other.id != gang => Some(known.weekly_at(known.open_face(face)?, other.id)),
            _ => None,
        };
        let held =
            |ware: &Ware| known.in_store(*ware).min(demand_for(*ware, known.view.now.week(), known.rules).times(6.0));
        let means = known.view.purse()
            + Ware::ALL.iter().map(held).sum()
            + known.gangs().filter_map(earned).sum::<Gp>().times(2.0);
        (means.get() / known.weekly_costs().get().max(1.0) / 2.0).max(3.0)
    }

    /// What a coin is worth to it a week later: less, while the next payment is in doubt.
    fn patience(&self) -> f64 {
        if self.ahead.after_the_payment(self.known).is_some_and(|left| left < Gp::ZERO) { 0.85 } else { 0.96 }
    }

    /// What each of a gang's man-weeks would bring, over the whole job.
    fn rate_of(&self, job: Candidate, gang: GangId) -> f64 {
        let known = self.known;
        let pace = known.pace_of(gang, Rock::Soft).max(0.5);
        match job {
            Candidate::Face(face)
                if !self.may_go_to(face.drift.floor_at(face.drift.dug).z) || face.drift.closure.is_some() =>
            {
                0.0
            }
            Candidate::Face(face) => {
                let work = face.left.min(2.0 * pace).max(1.0);
                self.sold_for(face.worth.get() * work, face.ware, gang) * face.share / work
            }
            Candidate::Lead(lead) => {
                let (Some(ware), Some(guess)) = (lead.hint.ware(), known.guess_at(lead)) else { return 0.0 };
                let feet = known.starts().feet_to(lead.place()) + 0.6 * lead.doubt_ft;
                let share = known.share_left(
                    Feet::new(1.5 * lead.depth_ft() + 0.7 * lead.place().truncate().length()),
                    lead.place[2],
                );
                let rock = known.mine.claim.rock_at(lead.place[2] + 0.25 * feet.min(lead.depth_ft()));
                let drive = known.view.work_to_dig(feet * CU_FT_PER_FT, rock) / share;
                let has_time_for = ((self.weeks_left - 1.0) * pace - drive).max(0.0) * share;
                let work = Reading::work_left(lead.reading, 0.0).min(has_time_for);
                // Where the town will take only a part, the gang digs only that much for now.
                let work = work.min((1.5 * self.room_for(ware, gang) / guess.mean.get().max(1.0)).max(5.0));
                let deepest_ft = -known.starts().all().iter().map(|(_, floor)| floor.z).fold(0.0, f64::min);
                let opens_up =
                    (lead.depth_ft() - deepest_ft).max(0.0) * GAIN_PER_FOOT_DOWN * (self.weeks_left - 12.0).max(0.0);
                let gain = self.sold_for(guess.mean.get() * work / 1.5, ware, gang) * 1.5 + opens_up;
                let is_in_reach = self.may_go_to(lead.place[2] - 5.0) && drive / pace < self.weeks_without(gang);
                let now = gain * self.patience().powi((drive / pace).min(100.0) as i32);
                if is_in_reach { now / (drive + work / share).max(1.0) } else { 0.0 }
            }
        }
    }

    /// The best first.
    fn jobs_for(&self, gang: GangId) -> Vec<(f64, Candidate<'a>)> {
        let known = self.known;
        let is_taken =
            |face: &OpenFace| known.gangs().any(|other| other.id != gang && other.work() == Some(Work::Face(face.id)));
        let faces = known.open_faces().filter(|face| !is_taken(face)).map(Candidate::Face);
        let leads = known.mountain.open_leads().filter(|lead| self.bot != Bot::Blind && lead.hint.ware().is_some());
        let taken: Vec<_> = known
            .gangs()
            .filter_map(|other| match other.work()? {
                Work::Plan(id) => Some(known.lead_of(known.mine.passage(id))?.id),
                Work::Face(_) => None,
            })
            .collect();
        let leads = leads.filter(|lead| !taken.contains(&lead.id)).map(Candidate::Lead);
        let mut jobs: Vec<_> =
            faces.chain(leads).map(|job| (self.rate_of(job, gang), job)).filter(|(rate, _)| *rate > 0.0).collect();
        jobs.sort_by(|one, other| other.0.total_cmp(&one.0));
        jobs
    }

    fn orders_for(&self, job: Candidate, gang: GangId) -> Option<Wish> {
        Some(
            match job {
                Candidate::Face(face) => self.known.work_at(face, gang, false),
                Candidate::Lead(lead) => self.known.drive_to(lead, gang, false)?,
            }
            .orders,
        )
    }

    pub(super) fn for_the_gangs(&self) -> Vec<Wish> {
        let (known, mut wishes) = (self.known, Vec::new());
        for gang in known.gangs() {
            let heads = known.members(gang.id).count();
            let is_too_small =
                known.gangs().find(|other| other.id != gang.id).filter(|_| heads < 3 && gang.work().is_none());
            wishes.extend(is_too_small.map(|other| wish(MountainOrder::Gang(gang.id, GangOrder::Join(other.id)))));
            wishes.extend((heads >= LARGEST_GANG).then(|| wish(MountainOrder::Gang(gang.id, GangOrder::Split))));
            let present = match gang.work() {
                Some(Work::Plan(_)) => {
                    wishes.extend(known.turn_toward_its_vein(gang).map(|(_, remedy)| remedy.orders));
                    continue;
                }
                Some(Work::Face(_)) if !known.view.now.ends_week() && !self.has_just_struck() => continue,
                Some(Work::Face(face)) => {
                    known.open_face(face).map_or(0.0, |face| self.rate_of(Candidate::Face(face), gang.id))
                }
                None => 0.0,
            };
            let jobs = self.jobs_for(gang.id);
            wishes.extend(
                jobs.iter()
                    .filter(|(rate, _)| *rate > WORTH_CHANGING * present)
                    .take(3)
                    .find_map(|(_, job)| self.orders_for(*job, gang.id)),
            );
            wishes.extend(jobs.iter().take(2).find_map(|(_, job)| self.bore_for(*job)));
            let wage = weekly_wage(Race::Human, known.rules).get();
            if present < wage / 2.0 && jobs.first().is_none_or(|(rate, _)| *rate < wage / 2.0) {
                wishes.extend(self.search_blindly(gang.id));
            }
        }
        wishes.extend(self.drain());
        wishes
    }

    fn has_just_struck(&self) -> bool {
        self.known.mountain.veins.last().is_some_and(|vein| vein.struck == self.known.view.now)
    }

    fn bore_for(&self, job: Candidate) -> Option<Wish> {
        let Candidate::Lead(lead) = job else { return None };
        let has_missed = lead.signs.iter().filter(|sign| sign.source == SignSource::Bore).count() > 3;
        let is_worth_it =
            !has_missed && self.known.starts().feet_to(lead.place()) > 35.0 && self.known.view.purse() > Gp::whole(350);
        is_worth_it.then(|| self.known.bore_for(lead))?.map(|remedy| remedy.orders)
    }

    /// An adit, once the pumps have become dear, if it is short enough.
    fn drain(&self) -> Option<Wish> {
        let known = self.known;
        let is_planned = known.mine.own_passages().any(|passage| passage.size.width_ft < 10.0);
        let gang = known
            .gangs()
            .find(|gang| gang.work().is_none())
            .filter(|_| !is_planned && known.mine.affairs.water.pumps >= 2 && self.weeks_left > 30.0)?;
        let drive = known.starts().drain().filter(|drive| drive.passage.planned < Feet::whole(200))?;
        Some(known.orders_to_dig(&drive, gang.id, false))
    }

    /// With nothing to go by: a straight drive to the nearest point of a lattice that no passage has come near.
    fn search_blindly(&self, gang: GangId) -> Option<Wish> {
        let (known, block) = (self.known, self.known.mine.claim.block?);
        let plans = known
            .mine
            .plans
            .waiting
            .iter()
            .map(|plan| known.mine.passage(plan.passage))
            .map(|plan| plan.floor_at(plan.planned));
        let been: Vec<_> = known.starts().all().iter().map(|(_, floor)| *floor).chain(plans).collect();
        // Veins are struck from this far to either side, so nearer lines would search the same rock twice.
        let apart_ft = 3.0 * f64::from(known.rules.mountain.strike_ft);
        let steps = |axis: usize| {
            (1..)
                .map(move |nth| block.least[axis] + apart_ft * f64::from(nth))
                .take_while(move |feet| *feet < block.most[axis] - 30.0)
        };
        let lattice = steps(0)
            .flat_map(|east| steps(1).flat_map(move |north| steps(2).map(move |up| DVec3::new(east, north, up))));
        let gap = |place: DVec3| been.iter().map(|floor| floor.distance(place)).fold(f64::MAX, f64::min);
        let is_in_the_rock = |place: &DVec3| known.mine.claim.plot.relief.height(place.x, place.y) > place.z + 20.0;
        let mut fresh: Vec<_> = lattice
            .filter(|place| is_in_the_rock(place) && self.may_go_to(place.z - 5.0))
            .map(|place| (gap(place), place))
            .collect();
        fresh.retain(|(gap, _)| *gap > 1.5 * apart_ft);
        // It works its way down through the soft rock, where a foot searched is cheap and a vein is worth having.
        fresh.sort_by_key(|(gap, place)| Feet::new(gap + 0.3 * (place.z + 170.0).abs()));
        let drive = fresh.into_iter().take(4).find_map(|(_, place)| known.starts().drive_to(place))?;
        Some(known.orders_to_dig(&drive, gang, false))
    }
}
