//! The orders about the player characters: who they are, what they put in, and what they are paid.

use super::{Logged, edit_the_state};
use crate::common::books::Account;
use crate::common::context::ShiftContext;
use crate::common::ids::{ClaimId, WorkerId};
use crate::common::journal::News;
use crate::common::order::Refusal;
use crate::common::running::run;
use crate::dm::refuse;
use crate::people::management::Foreman;
use crate::people::party::{Partner, Partnership};
use crate::people::worker::{Crews, Post, Worker};
use crate::state::capture::capture;
use crate::state::{JobState, State, WorkerState};
use crate::workings::naming::on_one_line;
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};
use shiftboss_rules::calendar::SHIFTS_PER_DAY;
use shiftboss_rules::characters::{PlayerCharacter, Proficiency, Spell};
use shiftboss_rules::limits;
use shiftboss_rules::people::Job;
use shiftboss_rules::units::Gp;
use shiftboss_rules::words::listed;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum PartyOrder {
    Add(PlayerCharacter),
    Edit(WorkerId, PlayerCharacter),
    /// He leaves the party, and his share goes to the rest.
    Remove(WorkerId),
    Prospect(WorkerId),
    /// He becomes this mine's foreman.
    Supervise(WorkerId),
    PutIn(WorkerId, Gp),
    PayOut(Vec<(WorkerId, Gp)>),
    /// He has cast it at the table, and has it again the next day.
    Cast(WorkerId, Spell),
}

const NO_SUCH_CHARACTER: &str = "There is no such character.";

pub(super) fn apply(world: &mut World, claim: ClaimId, order: PartyOrder) -> Logged {
    match order {
        PartyOrder::Add(character) => edit_the_state(world, |state| add(state, character)),
        PartyOrder::Edit(id, character) => edit_the_state(world, |state| edit(state, id, character)),
        PartyOrder::Remove(id) => edit_the_state(world, |state| remove(state, id)),
        PartyOrder::Prospect(id) => edit_the_state(world, |state| {
            if state.land.is_being_searched() {
                return refuse("A search is under way. Wait for it, or call it off.");
            }
            state.partnership.prospector = Some(id);
            Ok(format!("{} is the prospector.", miner(state, id, "prospect")?.name))
        }),
        PartyOrder::Supervise(id) => edit_the_state(world, |state| {
            let PlayerCharacter { name, strength, scores: [a, b, c, d, e], .. } = miner(state, id, "supervise")?;
            state.claims[claim.0 as usize].management.foreman =
                Foreman { name: name.clone(), scores: [strength.score(), a, b, c, d, e] };
            Ok(format!("{name} is the foreman."))
        }),
        PartyOrder::PutIn(id, sum) => move_money(world, claim, vec![(id, sum)], false),
        PartyOrder::PayOut(sums) => move_money(world, claim, sums, true),
        PartyOrder::Cast(id, spell) => run(world, cast, (claim, id, spell)),
    }
}

/// Living or not.
fn character_of(state: &State, id: WorkerId) -> Result<&PlayerCharacter, Refusal> {
    let found = state.everyone().find(|worker| worker.id == id).and_then(|worker| worker.player.as_deref());
    found.map_or_else(|| refuse(NO_SUCH_CHARACTER), Ok)
}

fn miner(state: &State, id: WorkerId, work: &str) -> Result<PlayerCharacter, Refusal> {
    match character_of(state, id)? {
        it if !it.has(Proficiency::Miner) => {
            refuse(format!("Only a miner can {work}, and {} has no such proficiency.", it.name))
        }
        it if !state.workers.iter().any(|other| other.worker.id == id && other.job.is_some()) => {
            refuse(format!("{} is not with the party.", it.name))
        }
        it => Ok(it.clone()),
    }
}

fn checked(state: &State, id: WorkerId, character: PlayerCharacter) -> Result<Worker, Refusal> {
    let [name, race, class] = [&character.name, &character.race, &character.class].map(|words| on_one_line(words));
    let character = PlayerCharacter { name, race, class, ..character };
    character.check().or_else(refuse)?;
    state.must_not_know(&character.name, id)?;
    Ok(Worker::played_as(id, character))
}

fn add(state: &mut State, character: PlayerCharacter) -> Logged {
    if state.partnership.partners.len() >= limits::CHARACTERS {
        return refuse("A party can have at most 30 characters.");
    }
    let worker = checked(state, WorkerId(state.next_worker_id), character)?;
    let logged = format!("{} joins the party.", worker.name);
    state.next_worker_id += 1;
    state.partnership.partners.insert(worker.id, Partner::default());
    state.workers.push(WorkerState {
        worker,
        job: Some(JobState::starting(state.owner.home, Post::of(Job::AtLeisure), state.shift)),
    });
    Ok(logged)
}

fn edit(state: &mut State, id: WorkerId, character: PlayerCharacter) -> Logged {
    character_of(state, id)?;
    let worker = checked(state, id, character)?;
    let post = state.workers.iter().find(|it| it.worker.id == id).and_then(|it| it.job.as_ref()).map(|job| job.post);
    post.map_or(Ok(()), |post| worker.may_take(post.job))?;
    let logged = format!("Changed the figures of {}.", worker.name);
    state.replace_worker(worker);
    Ok(logged)
}

fn remove(state: &mut State, id: WorkerId) -> Logged {
    let logged = format!("{} leaves the party.", character_of(state, id)?.name);
    state.partnership.partners.remove(&id);
    state.workers.retain(|it| it.worker.id != id);
    for management in state.claims.iter_mut().map(|mine| &mut mine.management) {
        management.pending_deaths.retain(|death| death.worker != id);
        management.lost = management.lost.iter().filter(|lost| lost.worker.id != id).cloned().collect();
    }
    Ok(logged)
}

fn move_money(world: &mut World, claim: ClaimId, sums: Vec<(WorkerId, Gp)>, is_paid_out: bool) -> Logged {
    let (state, sums) = (capture(world), sums.into_iter().map(|(id, sum)| (id, sum.to_the_hundredth())));
    let named =
        sums.filter(|(_, sum)| *sum != Gp::ZERO).map(|(id, sum)| Ok((id, character_of(&state, id)?.name.clone(), sum)));
    let named = named.collect::<Result<Vec<_>, Refusal>>()?;
    let all: Gp = named.iter().map(|(.., sum)| *sum).sum();
    match state.books.purse {
        _ if named.is_empty() => refuse("Give a sum."),
        _ if named.iter().any(|(.., sum)| !(0.0..=limits::PURSE_GP).contains(&sum.get())) => {
            refuse("A sum is from 0 to 1,000,000,000,000 gp.")
        }
        Some(purse) if is_paid_out && purse < all => {
            refuse(format!("That comes to {all}, and the purse holds {purse}."))
        }
        _ => Ok(run(world, enter_in_the_books, (claim, named, is_paid_out))),
    }
}

fn enter_in_the_books(
    In((claim, sums, is_paid_out)): In<(ClaimId, Vec<(WorkerId, String, Gp)>, bool)>,
    mut context: ShiftContext,
    mut partnership: ResMut<Partnership>,
) -> String {
    for (id, name, sum) in &sums {
        let account = partnership.partners.entry(*id).or_default();
        if is_paid_out {
            account.paid += *sum;
            context.enter(claim, Account::Capital, format!("Paid out to {name}"), Gp::ZERO - *sum);
        } else {
            account.put_in += *sum;
            context.enter(claim, Account::Capital, format!("Put in by {name}"), *sum);
        }
    }
    let (what, to) = if is_paid_out { ("Paid out", "to") } else { ("Put in", "by") };
    let text = format!(
        "{what}: {}.",
        listed(&sums.iter().map(|(_, name, sum)| format!("{sum} {to} {name}")).collect::<Vec<_>>())
    );
    context.tell(claim, News::Shares, text.clone());
    text
}

fn cast(
    In((claim, id, spell)): In<(ClaimId, WorkerId, Spell)>,
    mut context: ShiftContext,
    mut partnership: ResMut<Partnership>,
    crews: Crews,
) -> Logged {
    let (character, now) = (crews.find(claim, id)?.worker.player.as_ref(), context.now());
    let Some((character, account)) = character.zip(partnership.partners.get_mut(&id)) else {
        return refuse(NO_SUCH_CHARACTER);
    };
    if !account.spells_left(character.spells_of_a_day(), now).contains(&spell) {
        return refuse(format!("{} has no {spell} left today.", character.name));
    }
    account.spells_cast.retain(|(when, _)| when.0 + SHIFTS_PER_DAY > now.0);
    account.spells_cast.push((now, spell));
    context.tell(claim, News::Peril, format!("{} casts {spell}.", character.name));
    Ok(format!("Ruled that {} cast {spell}.", character.name))
}
