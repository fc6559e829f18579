//! Who would fight for a mine.

use crate::claim::land::{Land, Owner};
use crate::common::context::Clock;
use crate::common::ids::ClaimId;
use crate::common::rulebook::Rulebook;
use crate::incidents::incident::{Incident, IncidentView};
use crate::incidents::odds::Trial;
use crate::people::party::Partnership;
use crate::people::worker::{Crews, Hurt, MemberItem};
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use shiftboss_rules::calendar::{SHIFTS_PER_DAY, ShiftNumber};
use shiftboss_rules::fight::{Creature, Fighter};
use shiftboss_rules::people::{Job, Race};
use shiftboss_rules::{Rules, limits};

#[derive(Clone)]
pub struct Defenders {
    /// The fit guards first, and then the rest of the fit crew.
    fighters: Vec<Fighter>,
    pub guards: usize,
    /// The owner who is no player character. Those who are fight among the guards.
    pub owner_is_here: bool,
    owner_returns: Option<ShiftNumber>,
    /// All who are free to come, each with any wound that keeps him from it.
    crew: Vec<(Fighter, Job, Option<Hurt>)>,
    now: ShiftNumber,
}

/// Guards first, and no more than a band can have.
fn in_battle_order<T>(mut fit: Vec<T>, job: impl Fn(&T) -> Job) -> Vec<T> {
    fit.sort_by_key(|fighter| job(fighter) != Job::Guard);
    fit.truncate(limits::BAND as usize);
    fit
}

#[derive(SystemParam)]
pub struct Garrisons<'w, 's> {
    clock: Res<'w, Clock>,
    rulebook: Res<'w, Rulebook>,
    owner: Res<'w, Owner>,
    land: Res<'w, Land>,
    partnership: Res<'w, Partnership>,
    pub crews: Crews<'w, 's>,
}

impl<'s> Garrisons<'_, 's> {
    pub fn owner_is_at(&self, claim: ClaimId) -> bool {
        self.partnership.has_an_owner_at(claim, (&self.owner, &self.land), &self.crews)
    }

    pub fn defenders(&self, claim: ClaimId) -> Defenders {
        let free = self.crews.at(claim).filter(MemberItem::can_come_and_go);
        let crew = free
            .map(|it| (it.fighter(&self.rulebook.rules), it.worker.fights_as(*it.post), it.wound_that_lays_him_up()));
        let has_no_party = self.partnership.partners.is_empty();
        let (owner_is_here, owner_returns) = (
            has_no_party && self.owner_is_at(claim),
            self.owner.returns_to(claim, &self.land).filter(|_| has_no_party),
        );
        Defenders {
            fighters: Vec::new(),
            guards: 0,
            owner_is_here,
            owner_returns,
            crew: crew.collect(),
            now: self.clock.0,
        }
        .after_healing(0)
    }

    /// The workers behind a mine's [`Defenders`], in the same order.
    pub fn fit_crew(&self, claim: ClaimId) -> Vec<MemberItem<'_, 's>> {
        let fit = self.crews.at(claim).filter(MemberItem::can_fight).collect();
        in_battle_order(fit, |member| member.worker.fights_as(*member.post))
    }
}

impl Defenders {
    fn after_healing(mut self, damage: u32) -> Self {
        let fit = self.crew.iter().filter(|(.., hurt)| hurt.is_none_or(|hurt| hurt.damage.max(1) <= damage));
        let fit = in_battle_order(fit.collect(), |(_, job, _)| *job);
        self.guards = fit.iter().filter(|(_, job, _)| *job == Job::Guard).count();
        self.fighters = fit.into_iter().map(|(fighter, ..)| *fighter).collect();
        self
    }

    /// Those who will meet a band that is still on its way. By then the owner may be back, and the wounded healed.
    pub fn on_the_day_of(&self, incident: &Incident, rules: &Rules) -> Self {
        let due = incident.due.unwrap_or(self.now);
        let owner_is_here = self.owner_is_here || self.owner_returns.is_some_and(|returns| returns < due);
        // Wounds heal at a day's end, after that shift's fights.
        let days = (due.0.saturating_sub(1) / SHIFTS_PER_DAY).saturating_sub(self.now.0 / SHIFTS_PER_DAY);
        Self { owner_is_here, ..self.clone() }.after_healing(days.saturating_mul(rules.injury.healed_per_day))
    }

    pub fn miners(&self) -> usize {
        self.fighters.len() - self.guards
    }

    /// The owner fights in front of any who will stand with him, and never alone.
    pub fn side(&self, more_guards: u32, with_miners: bool, rules: &Rules) -> Vec<Fighter> {
        let hired = std::iter::repeat_n(Fighter::of_the_crew(Race::Human, Job::Guard, rules), more_guards as usize);
        let ours = &self.fighters[..if with_miners { self.fighters.len() } else { self.guards }];
        let owner =
            (self.owner_is_here && (!ours.is_empty() || more_guards > 0)).then(|| Fighter::of(Creature::Owner, rules));
        owner.into_iter().chain(hired).chain(ours.iter().copied()).collect()
    }

    pub fn against<'a>(
        &self,
        incident: &IncidentView,
        more_guards: u32,
        with_miners: bool,
        rules: &'a Rules,
    ) -> Trial<'a> {
        let (ours, theirs) = (self.side(more_guards, with_miners, rules), attackers(incident, rules));
        Trial { ours, theirs, abreast: abreast(incident, rules), rules }
    }
}

pub fn attackers(incident: &IncidentView, rules: &Rules) -> Vec<Fighter> {
    incident.band.map_or(Vec::new(), |band| vec![Fighter::of(band.creature, rules); band.count as usize])
}

/// How many can fight side by side there.
pub fn abreast(incident: &Incident, rules: &Rules) -> u32 {
    if incident.spot().is_some() { rules.fight.abreast_below } else { rules.fight.abreast_above }
}
