//! Wounds, and their healing.

use crate::common::context::ShiftContext;
use crate::common::journal::News;
use crate::people::worker::{Caught, Hurt, MemberItem, Worker, WorksAt};
use bevy_ecs::prelude::*;
use shiftboss_rules::Rules;
use shiftboss_rules::words::{agree, listed};
use std::collections::BTreeMap;

/// Adds to a worker's damage. It never kills him: the rule that deals the damage decides that.
#[derive(Event)]
pub struct Wound {
    pub worker: Entity,
    pub damage: u32,
}

pub fn wound(event: On<Wound>, mut commands: Commands, workers: Query<Option<&Hurt>, With<WorksAt>>) {
    if let Ok(hurt) = workers.get(event.worker) {
        let damage = event.damage.saturating_add(hurt.map_or(0, |hurt| hurt.damage));
        commands.entity(event.worker).insert(Hurt { damage });
    }
}

/// Whether this much damage from a fall, on top of what he has, kills him.
pub fn is_fatal(damage: u32, member: MemberItem, rules: &Rules) -> bool {
    let all = damage.saturating_add(member.hurt.map_or(0, |hurt| hurt.damage));
    all >= member.worker.hit_points(rules) + rules.injury.dead_below_zero
}

/// A day's healing, for those who are not still caught below.
pub fn heal(
    mut commands: Commands,
    mut context: ShiftContext,
    patients: Query<(Entity, &Worker, &WorksAt, &mut Hurt), Without<Caught>>,
) {
    let mut healed = BTreeMap::<_, BTreeMap<_, _>>::new();
    for (entity, worker, WorksAt(claim), mut hurt) in patients {
        hurt.damage = hurt.damage.saturating_sub(context.rules().injury.healed_per_day);
        if hurt.damage == 0 {
            commands.entity(entity).remove::<Hurt>();
            healed.entry(*claim).or_default().insert(worker.id, worker.name.clone());
        }
    }
    for (claim, names) in healed {
        let names: Vec<_> = names.into_values().collect();
        let text = format!("{} {} fit for work again.", listed(&names), agree(names.len(), "is", "are"));
        context.tell(claim, News::Crew, text);
    }
}
