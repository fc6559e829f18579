//! A mine's fights with a band.

use crate::common::context::{ShiftContext, tell_afterwards};
use crate::common::fights::{Defender, Fight, Outcome};
use crate::common::journal::News;
use crate::common::rulebook::Options;
use crate::incidents::defenders::{Garrisons, abreast, attackers};
use crate::incidents::incident::{At, Incident, IncidentWriter};
use crate::people::departures::{Kill, waits_for_the_dm};
use crate::people::injury::Wound;
use crate::people::worker::{Crews, MemberItem};
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use shiftboss_rules::fight::{Blow, Creature, Fighter, Melee};
use shiftboss_rules::people::{Job, Race};
use shiftboss_rules::rolls::RollName;
use shiftboss_rules::words::{agree, count};

/// Guards stand their ground unasked at this chance of winning.
const WORTH_STANDING: u32 = 35;

/// The defenders have won a fight, so the hazard's `beaten` steps are due.
#[derive(Event)]
pub struct BandBeaten(pub At);

#[derive(SystemParam)]
pub struct Combat<'w, 's> {
    pub commands: Commands<'w, 's>,
    pub context: ShiftContext<'w>,
    pub incidents: IncidentWriter<'w, 's>,
    pub garrisons: Garrisons<'w, 's>,
}

impl Combat<'_, '_> {
    /// Whether the guards alone would win at least this percentage of their fights with the band.
    pub fn guards_have_a_chance_of(&self, percent: u32, at: At) -> bool {
        let defenders = self.garrisons.defenders(at.claim);
        defenders.against(&self.incidents.view(at), 0, false, self.context.rules()).has_a_chance_of(percent)
    }

    /// The band arrives. The guards meet it if they have a fair chance, or if the miners are armed. Returns whether it was beaten.
    pub fn confront(&mut self, at: At) -> bool {
        if let Some(won) = self.incidents.presets(at).won.take() {
            return self.conclude(at, won, 0);
        }
        let Incident { lying_low, miners_armed, .. } = *self.incidents.state(at);
        !lying_low && (miners_armed || self.guards_have_a_chance_of(WORTH_STANDING, at)) && self.fight(at, miners_armed)
    }

    /// The guards, or the whole crew, go out against the band. Returns whether it was beaten.
    pub fn attack(&mut self, at: At, with_miners: bool) -> bool {
        let who = if with_miners { "The whole crew goes" } else { "The guards go" };
        let text = format!("{who} against {}.", self.incidents.view(at).whom());
        self.incidents.report(at, News::Fight, text, &mut self.context);
        self.fight(at, with_miners)
    }

    fn fight(&mut self, at: At, with_miners: bool) -> bool {
        let (rules, incident, defenders) =
            (self.context.rules(), self.incidents.view(at), self.garrisons.defenders(at.claim));
        let (mut ours, mut theirs) = (defenders.side(0, with_miners, rules), attackers(&incident, rules));
        if ours.is_empty() {
            return false;
        }
        let earlier_attacks = self.context.dice(at.claim).next_id(RollName::Attack).nth;
        let (rounds, outcome) =
            self.play_the_rounds(at, Melee::between(&mut ours, &mut theirs, abreast(&incident, rules)));
        let fight = Fight {
            shift: self.context.now(),
            claim: at.claim,
            incident: incident.id,
            spot: incident.spot(),
            defenders: self.name_the_defenders(at, &ours, defenders.owner_is_here),
            creature: incident.band.map_or(Creature::Bandit, |band| band.creature),
            attackers: theirs.iter().map(|fighter| fighter.hit_points).collect(),
            rounds,
            outcome,
            earlier_attacks,
        };
        self.context.journal.fights.push(fight);
        if outcome == Outcome::BrokenOff {
            self.incidents.report_more(at, News::Fight, "The fight is broken off.", &mut self.context);
        }
        let won = outcome == Outcome::Won;
        let slain = theirs.iter().filter(|fighter| !fighter.stands()).count() as u32;
        if let Some(band) = self.incidents.band(at) {
            (band.count, band.slain) = (band.count - slain, band.slain + slain);
        }
        self.conclude(at, won, slain);
        let crew = self.garrisons.fit_crew(at.claim).into_iter().map(|member| member.entity);
        let fought = crew.zip(ours.into_iter().skip(usize::from(defenders.owner_is_here))).collect();
        // The fallen of a side that runs are left behind.
        self.count_the_casualties(at, fought, if outcome == Outcome::Lost { 0 } else { rules.fight.dead_below_zero });
        won
    }

    fn play_the_rounds(&mut self, at: At, mut melee: Melee) -> (Vec<Vec<Blow>>, Outcome) {
        let (rules, mut dice, mut rounds) = (self.context.rules(), self.context.dice(at.claim), Vec::new());
        loop {
            let mut blows = Vec::new();
            let won = melee.play_a_round(rules, &mut dice, |blow| blows.push(blow));
            rounds.push(blows);
            match won {
                Some(won) => return (rounds, if won { Outcome::Won } else { Outcome::Lost }),
                None if dice.is_broken_off() => return (rounds, Outcome::BrokenOff),
                None => {}
            }
        }
    }

    fn name_the_defenders(&self, at: At, side: &[Fighter], has_the_owner: bool) -> Vec<Defender> {
        let owner = has_the_owner.then(|| (None, "The owner".to_owned(), Race::Human, true));
        let crew = self.garrisons.fit_crew(at.claim).into_iter().map(|member| {
            (
                Some(member.worker.id),
                member.worker.name.clone(),
                member.worker.race,
                member.post.job == Job::Guard || member.worker.player.is_some(),
            )
        });
        let defender = |((worker, name, race, is_a_guard), fighter): (_, &Fighter)| Defender {
            worker,
            name,
            race,
            is_a_guard,
            hit_points: fighter.hit_points,
        };
        owner.into_iter().chain(crew).zip(side).map(defender).collect()
    }

    /// Tells how a fight ended, whether it was rolled or played at the table. Returns `won`.
    pub fn conclude(&mut self, at: At, won: bool, slain: u32) -> bool {
        self.incidents.state(at).won = Some(won);
        let band = self.incidents.band(at).filter(|_| slain > 0);
        let slain = band.map(|band| format!(", and leave {} dead", band.creature.counted(slain))).unwrap_or_default();
        let outcome = if won { "The defenders hold the field" } else { "The defenders are driven back" };
        self.incidents.report_more(at, News::Fight, format!("{outcome}{slain}."), &mut self.context);
        if won {
            self.commands.trigger(BandBeaten(at));
        }
        won
    }

    /// Each creature that can reach has one blow at one of these workers as they run.
    pub fn maul(&mut self, at: At, victims: &[Entity]) {
        let (rules, incident) = (self.context.rules(), self.incidents.view(at));
        let as_a_fighter = |member: MemberItem| (member.entity, member.fighter(rules));
        let mut struck: Vec<_> = self.garrisons.crews.among(victims).map(as_a_fighter).collect();
        let in_reach = attackers(&incident, rules).into_iter().take(abreast(&incident, rules) as usize);
        for (attacker, (_, victim)) in in_reach.zip(&mut struck) {
            attacker.strike(victim, rules, &mut self.context.dice(at.claim));
        }
        self.count_the_casualties(at, struck, rules.fight.dead_below_zero);
    }

    /// Kills workers whose damage is `margin` or more past their hit points, and wounds the others who were hit.
    fn count_the_casualties(&mut self, at: At, fought: Vec<(Entity, Fighter)>, margin: u32) {
        let (mut dead, mut wounded) = (Vec::new(), Vec::new());
        for (worker, fighter) in fought.into_iter().filter(|(_, fighter)| fighter.damage > 0) {
            if fighter.damage >= fighter.hit_points + margin {
                dead.push(worker);
            } else {
                self.commands.trigger(Wound { worker, damage: fighter.damage });
                wounded.push(worker);
            }
        }
        let deaths = certain_deaths(&dead, &self.garrisons.crews, self.context.options());
        self.commands.trigger(Kill::by(["is killed", "are killed"], at.claim, dead));
        if deaths > 0 {
            let text = format!(" {} {} killed.", count(deaths, "worker"), agree(deaths, "is", "are"));
            // After whatever the hazard adds when it is beaten.
            self.commands
                .entity(at.incident)
                .entry::<Incident>()
                .and_modify(move |mut incident| incident.text += &text);
        }
        if !wounded.is_empty() {
            let text =
                format!("{} {} wounded.", self.garrisons.crews.names_of(&wounded), agree(wounded.len(), "is", "are"));
            self.commands.queue(tell_afterwards(at.claim, News::Peril, text));
        }
    }
}

/// How many of these workers [`Kill`] will kill outright, without asking the DM.
pub fn certain_deaths(workers: &[Entity], crews: &Crews, options: &Options) -> usize {
    crews.among(workers).filter(|member| !waits_for_the_dm(member.worker, options)).count()
}
