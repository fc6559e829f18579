//! How a bot on a mountain meets falls, water and bands, and what it timbers.

use super::{Seat, Wish, wish};
use crate::Bot;
use shiftboss_game::Order;
use shiftboss_game::mountain::rescue::Rescue;
use shiftboss_game::orders::{Answer, FixtureOrder, MountainOrder};
use shiftboss_game::views::{BuildingSite, Choice, HazardKind, IncidentView, March, Obstacle, PassageView, THE_MINE};
use shiftboss_rules::mountain::buildings::Building;
use shiftboss_rules::people::Job;
use shiftboss_rules::units::Feet;

/// What a fall is reckoned to cost, in weeks of the mine's sales.
const COST_OF_A_FALL: f64 = 0.3;

impl Seat<'_> {
    pub(super) fn against_dangers(&self) -> Vec<Wish> {
        let (known, mut wishes) = (self.known, Vec::new());
        if let Some(rescue) = Rescue::of(known).filter(|rescue| !rescue.is_in_time()) {
            wishes.extend(
                [rescue.more_hands(known), rescue.air_bore(known)].into_iter().flatten().map(|remedy| remedy.orders),
            );
        }
        if known.mountain.groan.as_ref().is_some_and(|groan| !groan.is_heeded && groan.threatened().next().is_some()) {
            wishes.push(wish(MountainOrder::PullOut(true)));
        }
        let ([comes_in, goes_out], water) = (known.water_in_and_out(), known.mine.affairs.water);
        if comes_in + water.cu_ft / 7.0 > goes_out {
            wishes.extend(
                known.usual_site_for(Building::Pump).map(|site| wish(MountainOrder::Build(Building::Pump, site))),
            );
        }
        for (incident, choices) in known.mine.affairs.incidents.iter().zip(&known.mine.affairs.choices) {
            wishes.extend(self.post_guards_against(incident));
            let mut ranked: Vec<_> =
                choices.iter().filter_map(|choice| Some((self.rank(incident, choice)?, choice.answer))).collect();
            ranked.sort_by_key(|(rank, _)| *rank);
            wishes.extend(ranked.into_iter().map(|(_, answer)| vec![Order::Answer(THE_MINE, (incident.id, answer))]));
        }
        wishes
    }

    fn is_met_by_guards(&self, march: &March) -> bool {
        march.obstacles(&[], self.known.mountain).iter().any(|(_, obstacle)| matches!(obstacle, Obstacle::GuardPost(_)))
    }

    fn post_guards_against(&self, incident: &IncidentView) -> Option<Wish> {
        let march = self
            .known
            .mountain
            .marches
            .iter()
            .find(|march| march.incident == incident.id && !self.is_met_by_guards(march))?;
        let spot = march.spot_after(march.length().times(0.8));
        Some(wish(MountainOrder::Build(Building::GuardPost, BuildingSite::Below(spot))))
            .filter(|_| march.length() > Feet::whole(5))
    }

    /// A choice's priority: the lowest is tried first, and `None` is never chosen.
    fn rank(&self, incident: &IncidentView, choice: &Choice) -> Option<u8> {
        let march = self.known.mountain.marches.iter().find(|march| march.incident == incident.id);
        match choice.answer {
            Answer::ShoreEverything => (self.bot == Bot::AlwaysShore).then_some(0),
            Answer::Attack if !choice.is_rash() => Some(0),
            Answer::Own(_) => Some(1),
            Answer::HireGuards(_) => {
                (!choice.is_rash() && march.is_none_or(|march| self.is_met_by_guards(march))).then_some(2)
            }
            Answer::LieLow => (incident.kind == HazardKind::Raid
                && self.known.mine.crew.iter().all(|hand| hand.post.job != Job::Guard))
            .then_some(3),
            Answer::WallUp => Some(4),
            _ => None,
        }
    }

    pub(super) fn for_the_roof(&self) -> Vec<Wish> {
        let (known, timbering) = (self.known, &self.known.mountain.timbering);
        // What one set takes off the weekly chance of a fall, for the rest of the game.
        let saves = 0.48 / (known.mine.bays() + 30) as f64
            * self.weeks_left
            * COST_OF_A_FALL
            * self.usual_weeks_sales().get().max(600.0);
        let is_worth_it = saves > known.rules.prices.timber_set_gp;
        let (drives, drifts) = match self.bot {
            Bot::NeverShore => (false, false),
            Bot::AlwaysShore => (true, true),
            _ => (is_worth_it, false),
        };
        let mut wishes = Vec::new();
        wishes.extend(
            ((drives, drifts) != (timbering.drives, timbering.drifts))
                .then(|| wish(MountainOrder::TimberAsARule { drives, drifts })),
        );
        if matches!(self.bot, Bot::NeverShore | Bot::AlwaysShore) {
            return wishes;
        }
        // A drift that has come to lead somewhere will not be walled up, and so is treated as a drive.
        let leads_on = |drift: &&PassageView| {
            drift.face.is_some() && drift.stops.iter().any(|stop| stop.at > Feet::ZERO && stop.at <= drift.dug)
        };
        let roads = known.mine.own_passages().filter(leads_on).filter(|it| timbering.is_wanted_in(it) != drives);
        wishes.extend(roads.map(|road| wish(MountainOrder::Timber(road.id, drives))));
        // A wall would only be taken down again for the next drive, so it waits until no gang is looking for work.
        if known.gangs().all(|gang| gang.work().is_some()) {
            wishes.extend(
                known.spent_dead_ends().into_iter().map(|id| vec![Order::Fixture(THE_MINE, FixtureOrder::WallOff(id))]),
            );
        }
        wishes
    }
}
