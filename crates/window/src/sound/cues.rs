//! Which sounds the mine that is being looked at makes. They go by the players' view, so none gives a secret away.

use crate::scene::diorama::Diorama;
use crate::scene::models::figure::Action;
use crate::scene::people::crowd::{Actor, Crowd};
use crate::scene::rig::Rig;
use crate::sound::Sound;
use bevy::math::Vec3;
use shiftboss_game::PlayersView;
use shiftboss_game::orders::Deed;
use shiftboss_game::views::{Expedition, Purpose, Spectacle};

const MOST_HEARD: usize = 8;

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

/// Where a sound of [`of_a_change`] comes from. One with no place is heard alike from anywhere.
pub fn source_of(sound: Sound, diorama: &Diorama) -> Option<Vec3> {
    let bay = diorama.mine().shoring.last_stood.filter(|_| sound == Sound::Timber && diorama.below().is_none())?.1;
    Some(diorama.layout.middle(bay.passage, bay.middle().at.get() as f32))
}

/// The sounds that go on near the camera, each with its rate per second and its place.
pub fn of_the_work(diorama: &Diorama, crowd: &Crowd, rig: &Rig) -> Vec<(Sound, f32, Vec3)> {
    let of_a_figure = |actor: &Actor| {
        let (sound, rate) = match actor.stand.action {
            Action::Swing => (Sound::Pick, 0.8),
            Action::Hammer => (Sound::Timber, 0.2),
            Action::Pan => (Sound::Water, 0.25),
            _ => return None,
        };
        Some((sound, rate, actor.stand.place.floor))
    };
    let blows = diorama.hits.iter().map(|(_, at)| (Sound::Pick, 1.5, *at));
    let layout = &diorama.layout;
    let flooded = diorama.mine().passages.iter().filter(|passage| passage.water_cu_ft > 0.0);
    let rate = if diorama.surge.is_some() { 5.0 } else { 0.6 };
    let water = flooded.map(|passage| (Sound::Water, rate, layout.middle(passage.id, layout.shown(passage.id))));
    let mut cues: Vec<_> = crowd.actors.values().filter_map(of_a_figure).chain(blows).chain(water).collect();
    cues.sort_by_key(|(.., at)| at.distance(rig.middle_of_interest()) as u32);
    cues.truncate(MOST_HEARD);
    cues
}
