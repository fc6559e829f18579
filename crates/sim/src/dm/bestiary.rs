//! The DM adds a creature of his own, or changes one wherever it is.

use super::{Logged, edit_the_state};
use crate::dm::refuse;
use crate::state::State;
use crate::workings::naming::on_one_line;
use bevy_ecs::prelude::World;
use shiftboss_rules::fight::Creature;
use shiftboss_rules::interned::Interned;
use shiftboss_rules::limits;
use shiftboss_rules::named::plain;
use shiftboss_rules::own_creatures::OwnCreature;
use shiftboss_rules::people::Race;

pub(super) fn set(world: &mut World, nth: usize, creature: Option<OwnCreature>) -> Logged {
    edit_the_state(world, |state| {
        let (list, creature) =
            (&mut state.bestiary.0, creature.map(|it| OwnCreature { name: on_one_line(&it.name), ..it }));
        let Some(new) = creature else {
            return if nth < list.len() {
                Ok(format!("Took {} off the list of creatures.", list.remove(nth).name))
            } else {
                refuse("There is no such creature.")
            };
        };
        new.check().or_else(refuse)?;
        if list.iter().enumerate().any(|(other, it)| other != nth && plain(&it.name) == plain(&new.name)) {
            return refuse(format!("You have a creature called {} already.", new.name));
        }
        let new = Interned::new(new);
        match list.get_mut(nth).map(|listed| std::mem::replace(listed, new)) {
            Some(old) => replace_everywhere(state, [old, new].map(Creature::Own)),
            None if list.len() >= limits::OWN_CREATURES => {
                return refuse("A game can have at most 100 creatures of its own.");
            }
            None => list.push(new),
        }
        Ok(format!("Set the figures of {}.", new.name))
    })
}

/// The fights that have been fought keep the old one.
fn replace_everywhere(state: &mut State, [old, new]: [Creature; 2]) {
    let mut races: Vec<_> = state.workers.iter_mut().map(|it| &mut it.worker.race).collect();
    let mut creatures = Vec::new();
    for mine in &mut state.claims {
        races.push(&mut mine.standing.fill_with);
        let hidden = mine
            .hidden
            .pockets
            .iter_mut()
            .map(|it| &mut it.presets)
            .chain(mine.hidden.script.iter_mut().map(|it| &mut it.presets));
        creatures.extend(hidden.filter_map(|presets| presets.creature.as_mut()));
        creatures.extend(mine.dues.levies.iter_mut().filter_map(|levy| levy.pact_with.as_mut()));
        for incident in &mut mine.incidents {
            creatures.extend(
                incident.presets.creature.iter_mut().chain(incident.band.iter_mut().map(|band| &mut band.creature)),
            );
        }
    }
    races.into_iter().filter(|race| **race == Race::Creature(old)).for_each(|race| *race = Race::Creature(new));
    creatures.into_iter().filter(|creature| **creature == old).for_each(|creature| *creature = new);
}
