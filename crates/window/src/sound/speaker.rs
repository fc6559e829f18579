//! Plays the cues on the machine's usual output. A machine with none is silent.

use crate::scene::diorama::Diorama;
use crate::scene::live::Live;
use crate::scene::rig::Rig;
use crate::screens::booth::Booth;
use crate::session::Session;
use crate::settings::preferences::Preferences;
use crate::sound::hearing::shares_of_the_ears;
use crate::sound::{Sound, cues, synth};
use bevy::prelude::*;
use bevy_egui::PrimaryEguiContext;
use rodio::buffer::SamplesBuffer;
use rodio::source::ChannelVolume;
use rodio::{DeviceSinkBuilder, MixerDeviceSink};
use shiftboss_game::PlayersView;
use shiftboss_rules::named::Named;
use shiftboss_rules::scramble::UnloggedRng;
use std::num::NonZero;
use std::sync::Arc;

const TAKES: u32 = 4;
/// The least time between two plays of one cue, since at full speed it can fire in every frame.
const REST_SECONDS: f32 = 0.7;

struct Speaker {
    /// None until the first press, since a browser lets no page sound before that. Then, the output if there is one.
    sink: Option<Option<MixerDeviceSink>>,
    takes: Vec<Vec<SamplesBuffer>>,
    dice: UnloggedRng,
    /// The previous frame's view, and whether the clock was running.
    heard: Option<(Arc<PlayersView>, bool)>,
    last_played: [f32; Sound::ALL.len()],
}

pub fn plugin(app: &mut App) {
    let rate = NonZero::new(synth::SAMPLES_A_SECOND).expect("it is not zero");
    let takes_of =
        |&sound| (0..TAKES).map(|nth| SamplesBuffer::new(NonZero::<u16>::MIN, rate, synth::take(sound, nth))).collect();
    let takes = Sound::ALL.iter().map(takes_of).collect();
    let speaker =
        Speaker { sink: None, takes, dice: UnloggedRng::of([]), heard: None, last_played: [0.0; Sound::ALL.len()] };
    app.insert_non_send(speaker).add_systems(Update, (open_at_the_first_press, listen).chain());
}

fn open_at_the_first_press(
    mut speaker: NonSendMut<Speaker>,
    (keys, buttons, touches): (Res<ButtonInput<KeyCode>>, Res<ButtonInput<MouseButton>>, Res<Touches>),
    pads: Query<&Gamepad>,
) {
    let has_pressed = keys.get_just_released().len() + buttons.get_just_released().len() > 0
        || touches.any_just_released()
        || pads.iter().any(|pad| pad.get_just_pressed().next().is_some());
    if has_pressed && speaker.sink.is_none() {
        let mut sink = DeviceSinkBuilder::open_default_sink().ok();
        sink.iter_mut().for_each(|sink| sink.log_on_drop(false));
        speaker.sink = Some(sink);
    }
}

fn listen(
    mut speaker: NonSendMut<Speaker>,
    (session, booth): (Option<Res<Session>>, Option<Res<Booth>>),
    camera: Single<(&Diorama, &Rig, &Live), With<PrimaryEguiContext>>,
    preferences: Res<Preferences>,
    time: Res<Time>,
) {
    let at_the_booth =
        booth.and_then(|booth| booth.visitors_game().map(|visit| (visit.view().clone(), visit.is_digging())));
    let playing = session.map(|it| (it.view.known.clone(), it.is_running())).or(at_the_booth);
    let heard = std::mem::replace(&mut speaker.heard, playing.clone());
    let (Some((known, is_running)), Some((before, was_running))) = (playing, heard) else { return };
    let (now, (diorama, rig, live)) = (time.elapsed_secs(), *camera);
    let mut news = cues::of_a_change(&before, &known);
    // Rings the bell when the game, not the player, has stopped the clock.
    news.extend(
        (was_running && !is_running && known.now > before.now && !news.contains(&Sound::Rumble)).then_some(Sound::Bell),
    );
    news.retain(|sound| now - speaker.last_played[*sound as usize] > REST_SECONDS);
    news.iter().for_each(|sound| speaker.last_played[*sound as usize] = now);
    let mut due: Vec<_> = news.into_iter().map(|sound| (sound, cues::source_of(sound, diorama))).collect();
    let is_heard = is_running || rig.walker.is_some() || diorama.is_eventful();
    for (sound, rate, source) in cues::of_the_work(diorama, &live.crowd, rig).into_iter().filter(|_| is_heard) {
        let is_due = (speaker.dice.below(1000) as f32) < 1000.0 * rate * time.delta_secs();
        due.extend(is_due.then_some((sound, Some(source))));
    }
    // Squared, since perceived loudness is not linear.
    let volume = (preferences.settings.volume_percent as f32 / 100.0).powi(2);
    for (sound, source) in due.into_iter().filter(|_| volume > 0.0) {
        let nth = speaker.dice.below(TAKES) as usize;
        let ears = source.map_or([1.0; 2], |source| shares_of_the_ears(source, rig)).map(|share| share * volume);
        if let Some(Some(sink)) = &speaker.sink {
            sink.mixer().add(ChannelVolume::new(speaker.takes[sound as usize][nth].clone(), ears.to_vec()));
        }
    }
}
