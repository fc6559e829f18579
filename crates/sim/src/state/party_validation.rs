//! What must be true of the player characters, the DM's creatures and his calendar.

use super::State;
use shiftboss_rules::dates::Calendar;
use shiftboss_rules::limits;
use std::collections::BTreeSet;

pub(super) fn validate(state: &State) -> Result<(), &'static str> {
    let everyone: Vec<_> = state.everyone().collect();
    let players = everyone.iter().filter_map(|worker| Some((worker.id, worker.player.as_ref()?)));
    let ids: BTreeSet<_> = everyone.iter().map(|worker| worker.id).collect();
    let partners = &state.partnership.partners;
    match () {
        _ if ids.len() < everyone.len() || ids.last().is_some_and(|id| id.0 >= state.next_worker_id) => {
            Err("one of its dead was never hired, or is at work")
        }
        _ if partners.len() > limits::CHARACTERS
            || !players.clone().map(|(id, _)| id).collect::<BTreeSet<_>>().iter().eq(partners.keys()) =>
        {
            Err("its party does not match its accounts")
        }
        _ if players.clone().any(|(_, player)| player.check().is_err()) => {
            Err("a player character is not one that could be")
        }
        _ if state.bestiary.0.len() > limits::OWN_CREATURES => Err("it has more than 100 creatures of its own"),
        _ if state.rulebook.options.calendar.iter().map(Calendar::check).any(|it| it.is_err()) => {
            Err("its calendar is not whole")
        }
        _ => Ok(()),
    }
}
