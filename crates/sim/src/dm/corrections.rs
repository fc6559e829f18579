//! What the DM can take back or put right long afterwards, without playing the time since again.

use super::{Logged, edit_the_state};
use crate::claim::index::part_of_mut;
use crate::claim::{Claim, Stage};
use crate::common::books::Account;
use crate::common::context::{ShiftContext, tell_afterwards};
use crate::common::ids::{ClaimId, IncidentId, PassageId, WorkerId};
use crate::common::journal::News;
use crate::common::order::{Refusal, refuse};
use crate::common::running::run;
use crate::hazard_play::course::conclude;
use crate::incidents::definition::Next;
use crate::incidents::hidden::ScriptedEvent;
use crate::incidents::incident::IncidentReader;
use crate::people::worker::{Post, Worker, may_be_hired};
use crate::secrets::Topic;
use crate::state::{ClaimState, JobState, State, WorkerState};
use crate::workings::landmarks::{Mood, Setting};
use crate::workings::naming::on_one_line;
use crate::workings::network::Network;
use crate::workings::obstacles::Closure;
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};
use shiftboss_rules::calendar::{SHIFTS_PER_WEEK, ShiftNumber};
use shiftboss_rules::limits;
use shiftboss_rules::people::{Job, Race, Strength};
use shiftboss_rules::units::Gp;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Correction {
    /// One of this mine's dead or missing is alive and well, and back at his post.
    BringBack(WorkerId),
    /// Gives a hireling this name, race, Strength and Intelligence.
    Worker(WorkerId, String, Race, Strength, u32),
    RenameTheMine(String),
    /// A mine that was abandoned or seized is the owners' again.
    Reopen,
    /// By its place among the heaps.
    ClearRubble(usize),
    /// Takes down the wall at a passage's end, and opens any place that it sealed.
    Unwall(PassageId),
    CallOff(IncidentId),
    Script(ScriptedEvent),
    /// By its place in the script.
    Unscript(usize),
    /// The players' maps no longer show a secret that was revealed.
    Hide(Topic),
    /// Enters the opposite of the ledger's line at this index.
    Refund(usize),
}

pub(super) fn apply(world: &mut World, id: ClaimId, correction: Correction) -> Logged {
    match correction {
        Correction::BringBack(worker) => {
            let logged = edit_the_state(world, |state| bring_back(state, id, worker))?;
            tell_afterwards(id, News::Rescue, logged.clone())(world);
            Ok(logged)
        }
        Correction::Worker(worker, name, race, strength, intelligence) => edit_the_state(world, |state| {
            let (name, found) =
                (a_name(&name)?, state.workers.iter().find(|it| it.worker.id == worker && it.worker.player.is_none()));
            let Some(WorkerState { worker: old, job: Some(job) }) = found.cloned() else {
                return refuse("There is no such worker.");
            };
            may_be_hired(race, job.post.job)?;
            state.must_not_know(&name, worker)?;
            state.replace_worker(Worker {
                named: old.named || name != old.name,
                name,
                race,
                strength,
                intelligence,
                ..old.clone()
            });
            Ok(format!("Changed the figures of {}.", old.name))
        }),
        Correction::RenameTheMine(name) => {
            let old = std::mem::replace(&mut part_of_mut::<Claim>(world, id).name, a_name(&name)?);
            Ok(format!("Renamed the mine, which was {old}."))
        }
        Correction::CallOff(incident) => {
            let find = |In((id, wanted)): In<(ClaimId, IncidentId)>, incidents: IncidentReader| {
                incidents.at(id).find(|(_, it)| it.id == wanted).map(|(at, it)| (at, it.kind))
            };
            let Some((at, kind)) = run(world, find, (id, incident)) else { return refuse("That is over.") };
            conclude(world, at, Next::Gone);
            Ok(format!("{}: called off.", kind.def().title))
        }
        Correction::Refund(nth) => run(world, refund, nth),
        correction => {
            edit_the_state(world, |state| correct_the_mine(&mut state.claims[id.0 as usize], state.shift, correction))
        }
    }
}

fn a_name(typed: &str) -> Result<String, Refusal> {
    let name = on_one_line(typed);
    if (1..=limits::NAME_CHARS).contains(&name.chars().count()) {
        Ok(name)
    } else {
        refuse("A name has 1 to 80 characters.")
    }
}

fn bring_back(state: &mut State, id: ClaimId, worker: WorkerId) -> Logged {
    let ClaimState { claim, management, .. } = &mut state.claims[id.0 as usize];
    let Some(lost) = management.lost.iter().find(|lost| lost.worker.id == worker).cloned() else {
        return refuse("Nobody of that name has been lost here.");
    };
    if claim.crew_paid_off && lost.worker.player.is_none() {
        return refuse("The mine is over, and has no crew for him to come back to. Open it again first.");
    }
    management.lost = management.lost.iter().filter(|other| other.worker.id != worker).cloned().collect();
    let place = management.vacancies.iter_mut().find(|(race, post, _)| (*race, *post) == (lost.worker.race, lost.post));
    place.filter(|_| lost.worker.is_a_hireling()).into_iter().for_each(|(.., count)| *count = count.saturating_sub(1));
    if !lost.is_missing {
        claim.dead = claim.dead.iter().filter(|name| **name != lost.worker.name).cloned().collect();
        management.mourned_until.pop();
    }
    let logged = format!("{} is alive, and is back.", lost.worker.name);
    let job = Some(JobState::starting(
        id,
        if claim.crew_paid_off { Post::of(Job::AtLeisure) } else { lost.post },
        state.shift,
    ));
    state
        .workers
        .insert(state.workers.partition_point(|it| it.worker.id < worker), WorkerState { worker: lost.worker, job });
    Ok(logged)
}

fn correct_the_mine(mine: &mut ClaimState, now: ShiftNumber, correction: Correction) -> Logged {
    let script = &mut mine.hidden.script;
    Ok(match correction {
        Correction::Reopen if matches!(mine.claim.stage, Stage::Abandoned | Stage::Seized) => {
            mine.claim.stage = if mine.workings.is_sinking() { Stage::Sinking } else { Stage::Working };
            (mine.claim.ended, mine.claim.crew_paid_off) = (None, false);
            "Opened the mine again.".into()
        }
        Correction::ClearRubble(nth) if nth < mine.rubble.len() => {
            format!("Cleared the rubble from {}.", mine.workings.name(mine.rubble.remove(nth).passage))
        }
        Correction::Unwall(passage) if mine.closures.remove(&(passage, Closure::WalledUp)) => {
            for landmark in mine.landmarks.iter_mut().filter(|landmark| landmark.spot.passage == passage) {
                landmark.mood = if landmark.mood == Mood::Sealed { Mood::Quiet } else { landmark.mood };
                landmark.setting = if landmark.setting == Setting::Wall { Setting::Nothing } else { landmark.setting };
            }
            format!("Took down the wall in {}.", mine.workings.name(passage))
        }
        Correction::Script(event @ ScriptedEvent { week, kind, .. }) => {
            if !(now.0.div_ceil(SHIFTS_PER_WEEK) + 1..=limits::WEEKS).contains(&week) {
                return refuse("Choose a week that has not begun.");
            }
            if kind.def().needs_a_tunnel && mine.claim.site.is_placer() {
                return refuse("A placer has no tunnel.");
            }
            if script.iter().filter(|other| other.week == week).count() >= limits::EVENTS_IN_A_WEEK {
                return refuse("A week can have at most 20 events.");
            }
            script.insert(script.partition_point(|other| other.week <= week), event);
            format!("{}: scripted for week {week}.", kind.def().title)
        }
        Correction::Unscript(nth) if nth < script.len() => {
            let ScriptedEvent { week, kind, .. } = script.remove(nth);
            format!("{}: taken out of week {week}.", kind.def().title)
        }
        Correction::Hide(topic) if mine.revealed.iter().any(|secret| secret.topic == topic) => {
            mine.revealed.retain(|secret| secret.topic != topic);
            "Took a revealed secret off the players' maps.".into()
        }
        _ => return refuse("There is nothing of that kind to take back."),
    })
}

fn refund(In(nth): In<usize>, mut context: ShiftContext) -> Logged {
    let Some(line) = context.journal.ledger.get(nth).cloned() else { return refuse("There is no such line.") };
    let item = format!("Taken back, from shift {}: {}", line.shift.0, line.item);
    let count =
        |item: &str, amount| context.journal.ledger.iter().filter(|it| it.item == item && it.amount == amount).count();
    let alike = context
        .journal
        .ledger
        .iter()
        .filter(|it| (it.shift, &it.item, it.amount) == (line.shift, &line.item, line.amount));
    match () {
        _ if line.account == Account::Capital => {
            refuse("That is the owners' own money. Put it in again, or pay it out.")
        }
        _ if count(&item, Gp::ZERO - line.amount) >= alike.count() => refuse("That has been taken back already."),
        _ if !context.books.can_afford(line.amount) => refuse("The purse no longer holds that much."),
        _ => {
            context.enter(line.claim, line.account, item, Gp::ZERO - line.amount);
            Ok(format!("Took back {}: {}.", line.item, line.amount))
        }
    }
}
