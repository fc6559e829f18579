//! Plays the cues on the machine's usual output. A machine with none is silent.

use crate::screens::booth::Booth;
use crate::session::Session;
use crate::settings::preferences::Preferences;
use crate::sound::{Sound, cues, synth};
use bevy::prelude::*;
use rodio::buffer::SamplesBuffer;
use rodio::{DeviceSinkBuilder, MixerDeviceSink, Source};
use shiftboss_game::PlayersView;
use shiftboss_rules::named::Named;
use shiftboss_rules::scramble::UnloggedRng;
use std::num::NonZero;
use std::sync::Arc;

const TAKES: u32 = 4;
/// The least time between two plays of one cue, since at full speed it can fire in every frame.
const REST_SECONDS: f32 = 0.7;

struct Speaker {
    sink: MixerDeviceSink,
    takes: Vec<Vec<SamplesBuffer>>,
    dice: UnloggedRng,
    /// The previous frame's view, and whether the clock was running.
    heard: Option<(Arc<PlayersView>, bool)>,
    last_played: [f32; Sound::ALL.len()],
}

pub fn plugin(app: &mut App) {
    let Ok(mut sink) = DeviceSinkBuilder::open_default_sink() else { return };
    sink.log_on_drop(false);
    let rate = NonZero::new(synth::SAMPLES_A_SECOND).expect("it is not zero");
    let takes_of =
        |&sound| (0..TAKES).map(|nth| SamplesBuffer::new(NonZero::<u16>::MIN, rate, synth::take(sound, nth))).collect();
    let takes = Sound::ALL.iter().map(takes_of).collect();
    let speaker = Speaker { sink, takes, dice: UnloggedRng::of([]), heard: None, last_played: [0.0; Sound::ALL.len()] };
    app.insert_non_send(speaker).add_systems(Update, listen);
}

fn listen(
    mut speaker: NonSendMut<Speaker>,
    (session, booth): (Option<Res<Session>>, Option<Res<Booth>>),
    preferences: Res<Preferences>,
    time: Res<Time>,
) {
    let at_the_booth =
        booth.and_then(|booth| booth.visitors_game().map(|visit| (visit.view.clone(), visit.is_digging())));
    let playing = session.map(|it| (it.view.known.clone(), it.is_running())).or(at_the_booth);
    let heard = std::mem::replace(&mut speaker.heard, playing.clone());
    let (Some((known, is_running)), Some((before, was_running))) = (playing, heard) else { return };
    let now = time.elapsed_secs();
    let mut due = cues::of_a_change(&before, &known);
    // Rings the bell when the game, not the player, has stopped the clock.
    due.extend(
        (was_running && !is_running && known.now > before.now && !due.contains(&Sound::Rumble)).then_some(Sound::Bell),
    );
    due.retain(|sound| now - speaker.last_played[*sound as usize] > REST_SECONDS);
    for (sound, rate) in cues::of_the_work(known.mine()).into_iter().filter(|_| is_running) {
        due.extend(((speaker.dice.below(1000) as f32) < 1000.0 * rate * time.delta_secs()).then_some(sound));
    }
    // Squared, since perceived loudness is not linear.
    let volume = (preferences.settings.volume_percent as f32 / 100.0).powi(2);
    for sound in due.into_iter().filter(|_| volume > 0.0) {
        let nth = speaker.dice.below(TAKES) as usize;
        speaker.last_played[sound as usize] = now;
        speaker.sink.mixer().add(speaker.takes[sound as usize][nth].clone().amplify(volume));
    }
}
