//! Which sounds the mine that is being looked at makes. They go by the players' view, so none gives a secret away.

use crate::sound::Sound;
use shiftboss_game::PlayersView;
use shiftboss_game::orders::Deed;
use shiftboss_game::views::{Duty, Expedition, MineView, Purpose, Spectacle};

/// The sounds for what happened between two views.
pub fn of_a_change(before: &PlayersView, after: &PlayersView) -> Vec<Sound> {
    if after.now < before.now || after.focus != before.focus && after.now == before.now {
        return Vec::new();
    }
    let Some(was) = before.mines.get(after.focus.0 as usize) else { return Vec::new() };
    let deeds = |view: &PlayersView| view.below().map(|below| below.expedition.deeds);
    if let Some(below) = after.below().filter(|_| deeds(after) > deeds(before)) {
        return of_a_deed(below.expedition).into_iter().collect();
    }
    let cues = [
        (
            Sound::Rumble,
            after.falls.iter().skip(before.falls.len()).any(|fall| fall.claim == after.focus && !was.crew.is_empty()),
        ),
        (Sound::Timber, after.mine().tally.sets_stood > was.tally.sets_stood),
        (Sound::Coins, after.books.sales > before.books.sales),
    ];
    cues.into_iter().filter(|(_, is_due)| *is_due).map(|(sound, _)| sound).collect()
}

fn of_a_deed(it: &Expedition) -> Option<Sound> {
    match (&it.spectacle, it.last_deed?) {
        (Some(Spectacle::Sprung(snare, _)), _) if snare.purpose() != Purpose::Trick || snare.is_a_room() => {
            Some(Sound::Rumble)
        }
        (Some(Spectacle::Clash(_)), _) | (_, Deed::Tap | Deed::SpikeOpen(_) | Deed::SpikeShut(_)) => Some(Sound::Pick),
        (_, Deed::Force(_) | Deed::Chop(_) | Deed::Heave) => Some(Sound::Timber),
        (_, Deed::Take | Deed::Leave) if !it.party.haul.is_empty() => Some(Sound::Coins),
        _ => None,
    }
}

/// The sounds of ongoing work, each with its rate per second.
pub fn of_the_work(mine: &MineView) -> Vec<(Sound, f32)> {
    let at_work = mine.crew.iter().filter(|hand| matches!(hand.duty(), Duty::Work(_))).count();
    let is_panning = mine.claim.site.is_placer();
    let is_wet = is_panning || mine.affairs.water.level_ft.is_some() || mine.affairs.water.inflow > 0.0;
    let cues = [
        (Sound::Pick, if is_panning { 0.0 } else { 1.2 * (at_work.min(16) as f32).sqrt() }),
        (Sound::Water, f32::from(is_wet)),
    ];
    cues.into_iter().filter(|(_, rate)| *rate > 0.0).collect()
}
