//! What falling rock does to those under it, and their healing.

use super::cave_in::CaveIn;
use super::claim::Claim;
use super::crew::{Post, Worker};
use super::journal::News;
use super::management::Management;
use super::muster::Roster;
use super::office::{Clock, Office};
use super::payroll::{self, Pay, Payee};
use super::rescue::{Below, Caught};
use crate::rules::calendar::SHIFTS_PER_DAY;
use crate::rules::campaign::Trait;
use crate::rules::shoring::roll_falling_rock;
use crate::rules::units::Gp;
use crate::rules::words::{agree, listed};
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

/// Off work until this damage has healed.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hurt {
    pub damage: u32,
}

/// The death of someone whom the DM named, waiting for his yes. Till then the worker is off the crew.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Doom {
    pub worker: Worker,
    pub post: Post,
    pub pay: Pay,
    /// "drowns".
    pub how: String,
}

/// Takes the fallen off the books, and tells how they died. Returns how many are dead.
pub fn mourn(
    fallen: &[Payee],
    [one, several]: [&str; 2],
    (claim, management): (&mut Claim, &mut Management),
    commands: &mut Commands,
    office: &mut Office,
) -> usize {
    let (waiting, dead): (Vec<Payee>, Vec<Payee>) =
        fallen.iter().partition(|(_, worker, ..)| worker.named && !office.rulebook.options.solo);
    let how = if dead.len() == 1 { one } else { several };
    bury(
        &dead.iter().map(|(_, worker, post, _)| (*worker, **post)).collect::<Vec<_>>(),
        how,
        (claim, management),
        office,
    );
    for (_, worker, &post, &pay) in waiting {
        office.tell(claim.id, News::Peril, format!("{}'s life hangs by a thread.", worker.name));
        let pay = Pay { arrears: Gp::ZERO, ..pay };
        management.dooms.push(Doom { worker: worker.clone(), post, pay, how: one.into() });
    }
    payroll::strike_off(claim.id, fallen.iter().copied(), commands, office);
    dead.len()
}

pub fn bury(
    dead: &[(&Worker, Post)],
    how: &str,
    (claim, management): (&mut Claim, &mut Management),
    office: &mut Office,
) {
    if dead.is_empty() {
        return;
    }
    let names: Vec<_> = dead.iter().map(|(worker, _)| worker.name.clone()).collect();
    office.tell(claim.id, News::Death, format!("{} {how}.", listed(&names)));
    claim.dead.extend(names);
    management.bury(dead.len(), office.now(), office.rules());
    management.lose(dead.iter().map(|(worker, post)| (worker.race, *post)));
}

pub fn strike_those_under(
    mut commands: Commands,
    mut office: Office,
    mut falls: MessageReader<CaveIn>,
    mut claims: Query<(&mut Claim, &mut Management, &Below)>,
    workers: Query<((Entity, &Worker, &Post, &Pay), Option<&Hurt>)>,
) {
    for CaveIn { claim, fall } in falls.read() {
        let Ok((mut claim, mut management, below)) = claims.get_mut(*claim) else { continue };
        let mut dead = Vec::new();
        let under = below.0.iter().filter(|(_, spot)| fall.heap.covers(*spot)).map(|(entity, _)| entity);
        for (payee @ (entity, worker, ..), hurt) in workers.iter_many(under) {
            let (rules, mut dice) = office.dice(claim.id);
            let share = if worker.character == Some(Trait::RoofWise) { rules.traits.roof_wise_percent } else { 100 };
            let damage = (roll_falling_rock(&worker.name, rules, &mut dice).saturating_mul(share) / 100)
                .saturating_add(hurt.map_or(0, |hurt| hurt.damage));
            if damage >= rules.hit_points[worker.race] + rules.injury.dead_below_zero {
                dead.push(payee);
            } else if damage > 0 {
                commands.entity(entity).insert(Hurt { damage });
            }
        }
        mourn(
            &dead,
            ["is killed by the fall", "are killed by the fall"],
            (&mut claim, &mut management),
            &mut commands,
            &mut office,
        );
    }
}

pub fn a_day_ends_with_someone_hurt(clock: Res<Clock>, hurt: Query<(), With<Hurt>>) -> bool {
    clock.0.0.is_multiple_of(SHIFTS_PER_DAY) && !hurt.is_empty()
}

/// For those who have been brought out.
pub fn heal(
    mut commands: Commands,
    mut office: Office,
    claims: Query<(&Claim, &mut Roster)>,
    mut patients: Query<(Entity, &Worker, &mut Hurt), Without<Caught>>,
) {
    for (claim, mut roster) in claims {
        let mut healed = Vec::new();
        for (entity, worker, mut hurt) in &mut patients {
            if worker.claim == claim.id {
                hurt.damage = hurt.damage.saturating_sub(office.rules().injury.healed_per_day);
                if hurt.damage == 0 {
                    commands.entity(entity).try_remove::<Hurt>();
                    healed.push((worker.id, worker.name.clone()));
                }
            }
        }
        if !healed.is_empty() {
            healed.sort_unstable();
            let healed: Vec<_> = healed.into_iter().map(|(_, name)| name).collect();
            roster.tear_up();
            office.tell(
                claim.id,
                News::Crew,
                format!("{} {} fit for work again.", listed(&healed), agree(healed.len(), "is", "are")),
            );
        }
    }
}
