//! What could be timbered or walled up, and what that would do to the chance of a fall.

use super::MountainView;
use crate::Order;
use crate::notice::Remedy;
use shiftboss_mountain::mountain::THE_MINE;
use shiftboss_mountain::order::MountainOrder;
use shiftboss_mountain::timber::price_after;
use shiftboss_rules::shoring::cave_in_percent;
use shiftboss_rules::units::{Feet, Gp};
use shiftboss_rules::words::count;
use shiftboss_sim::common::ids::PassageId;
use shiftboss_sim::common::places::Spot;
use shiftboss_sim::digging::fitting_out::FixtureOrder;
use shiftboss_sim::view::workings::PassageView;
use shiftboss_sim::workings::obstacles::Closure;

fn bare_bays_of(passage: &PassageView) -> usize {
    passage.sets.iter().filter(|set| set.is_none()).count()
}

impl<'a> MountainView<'a> {
    /// Those that are open and have bare bays, the barest first, with how many.
    pub fn barest_passages(&self) -> Vec<(&'a PassageView, usize)> {
        let open = self.mine.own_passages().filter(|passage| !self.mine.closures.is_walled_up(passage.id));
        let mut bare: Vec<_> =
            open.map(|passage| (passage, bare_bays_of(passage))).filter(|(_, bays)| *bays > 0).collect();
        bare.sort_by_key(|(_, bays)| std::cmp::Reverse(*bays));
        bare
    }

    /// Whether a wall could go across it now, once these others have theirs.
    pub fn can_be_walled_up(&self, passage: &PassageView, others: &[PassageId]) -> bool {
        let mine = self.mine;
        let is_shut = |other: &Spot| {
            let leads_off_it = mine.passage(other.passage).off.is_some_and(|start| start.passage == passage.id);
            other.passage == passage.id
                || leads_off_it && (mine.is_walled_off(other.passage) || others.contains(&other.passage))
        };
        let mut junctions =
            passage.stops.iter().filter(|stop| stop.at > Feet::ZERO).map(|stop| &mine.junctions[stop.junction.index()]);
        let leads_on = junctions.any(|junction| junction.is_exit || !junction.spots.iter().all(is_shut));
        let is_in_use = passage.is_unfinished()
            || self
                .mountain
                .buildings
                .iter()
                .any(|built| built.site.spot().is_some_and(|spot| spot.passage == passage.id))
            || mine.affairs.landmarks.iter().any(|place| place.lies_open() && place.spot.passage == passage.id);
        let is_out_of_reach = passage.off.is_some_and(|mouth| self.is_cut_off(mouth))
            || mine.crew.iter().any(|hand| hand.caught.is_some())
            || matches!(passage.closure, Some(Closure::Held | Closure::Flooded));
        passage.off.is_some()
            && passage.bay_count() > 0
            && !(mine.is_walled_off(passage.id) || is_in_use || leads_on || is_out_of_reach)
    }

    /// The dead ends that have nothing more to give, each before any that it leads off.
    pub fn spent_dead_ends(&self) -> Vec<PassageId> {
        let mut spent = Vec::new();
        for passage in
            self.mine.own_passages().rev().filter(|it| it.face.is_none_or(|face| self.open_face(face).is_none()))
        {
            if self.can_be_walled_up(passage, &spent) {
                spent.push(passage.id);
            }
        }
        spent
    }

    fn wall_up(&self, label: String, ends: &[PassageId]) -> Option<Remedy> {
        let passages = ends.iter().map(|id| self.mine.passage(*id));
        let (bare, all): (usize, usize) =
            (passages.clone().map(bare_bays_of).sum(), passages.map(|it| it.sets.len()).sum());
        let chance =
            cave_in_percent(self.rules, self.mine.bare_bays - bare, self.mine.bays() - all).filter(|_| all > 0)?;
        let timber = Gp::new(self.rules.prices.timber_set_gp * (all - bare) as f64 / 2.0).rounded();
        let terms = [
            self.mine
                .cave_in_percent
                .filter(|now| *now != chance)
                .map(|now| format!("Falls go from {now}% to {chance}% a week.")),
            (all > bare).then(|| format!("{timber} of timber is won back.")),
        ];
        let orders = ends.iter().map(|id| Order::Fixture(THE_MINE, FixtureOrder::WallOff(*id)));
        Some(Remedy::new(label, orders).on_terms(terms.into_iter().flatten().collect::<Vec<_>>().join(" ")))
    }

    pub fn wall_up_the_dead_ends(&self) -> Option<Remedy> {
        let ends = self.spent_dead_ends();
        self.wall_up(format!("Wall up {}", count(ends.len(), "spent dead end")), &ends)
    }

    /// Any face at its end is given up, until the wall is taken down.
    pub fn wall_it_up(&self, passage: &PassageView) -> Option<Remedy> {
        self.wall_up("Wall it up".into(), &[passage.id]).filter(|_| self.can_be_walled_up(passage, &[]))
    }

    /// For one that is left bare.
    pub fn timber_it(&self, passage: &PassageView) -> Option<Remedy> {
        let (bare, stood) = (bare_bays_of(passage), self.mine.shoring.sets_stood);
        let price: Gp = (0..bare as u32).map(|nth| price_after(stood + nth, self.rules)).sum();
        let then = cave_in_percent(self.rules, self.mine.bare_bays.checked_sub(bare)?, self.mine.bays())?;
        let remedy =
            Remedy::new(format!("Timber it: {price}"), [Order::Mountain(MountainOrder::Timber(passage.id, true))]);
        let terms = format!("Falls go from {}% to {then}% a week.", self.mine.cave_in_percent?);
        (bare > 0 && !self.mountain.timbering.is_wanted_in(passage)).then(|| remedy.on_terms(terms))
    }
}
