//! Each sound, as samples.

use crate::sound::Sound;
use shiftboss_rules::scramble::UnloggedRng;
use std::f32::consts::TAU;

pub const SAMPLES_A_SECOND: u32 = 32_000;
/// Each sound's peak amplitude, low enough that several at once do not clip.
const PEAK: f32 = 0.45;

/// Something struck: each mode's pitch in hertz, its strength, and the seconds in which it dies to a third.
fn ring(modes: &[(f32, f32, f32)], seconds: f32) -> f32 {
    let mode =
        |&(hertz, strength, dies): &(f32, f32, f32)| strength * (TAU * hertz * seconds).sin() * (-seconds / dies).exp();
    if seconds < 0.0 { 0.0 } else { modes.iter().map(mode).sum() }
}

/// Synthesises the `nth` variation of a sound.
pub fn take(sound: Sound, nth: u32) -> Vec<f32> {
    let mut dice = UnloggedRng::of([sound as u64, nth.into()]);
    let mut unit = || dice.below(10_000) as f32 / 10_000.0;
    let pitch = 0.88 + 0.24 * unit();
    let knocks: Vec<[f32; 2]> = (0..26).map(|_| [unit(), unit()]).collect();
    let length = [0.3, 0.6, 1.6, 4.5, 0.6, 1.5][sound as usize];
    let (mut dull, mut deep) = (0.0, 0.0);
    let sample = |nth: u32| {
        let (at, hiss) = (nth as f32 / SAMPLES_A_SECOND as f32, 2.0 * unit() - 1.0);
        dull += 0.16 * (hiss - dull);
        deep += 0.014 * (dull - deep);
        let fading = |seconds: f32| (-at / seconds).exp();
        let wave = match sound {
            Sound::Pick => {
                let steel = ring(
                    &[(2150.0, 0.5, 0.035), (3370.0, 0.3, 0.02), (5200.0, 0.15, 0.012), (190.0, 0.5, 0.02)],
                    at * pitch,
                );
                steel + 0.9 * hiss * fading(0.006) + 0.7 * dull * fading(0.06)
            }
            Sound::Timber => {
                let blow = |after: f32| {
                    ring(&[(165.0, 1.0, 0.045), (390.0, 0.6, 0.03), (840.0, 0.3, 0.015)], (at - after) * pitch)
                };
                blow(0.0) + 0.8 * blow(0.27) + dull * fading(0.012)
            }
            Sound::Water => {
                // A bubble's note rises as it nears the surface.
                let bubble = |[when, size]: &[f32; 2]| {
                    let since = at - when * (length - 0.2);
                    ring(&[((450.0 + 900.0 * size) * (1.0 + 7.0 * since.min(0.1)), 0.4, 0.022)], since)
                };
                knocks[..12].iter().map(bubble).sum::<f32>() + 0.35 * dull * (at / length * TAU / 2.0).sin()
            }
            Sound::Rumble => {
                let rock =
                    |[when, size]: &[f32; 2]| ring(&[(55.0 + 190.0 * size, 0.3, 0.07)], at - 0.9 - 1.9 * when * when);
                let swell = (at / 1.1).min(1.0).powi(2) * (-(at - 1.6).max(0.0) / 0.8).exp();
                swell * (11.0 * deep + 0.6 * dull) + knocks.iter().map(rock).sum::<f32>()
            }
            Sound::Coins => {
                let coin = |[when, size]: &[f32; 2]| {
                    ring(&[(3900.0 + 1500.0 * size, 0.3, 0.05), (6800.0 + 900.0 * size, 0.2, 0.03)], at - 0.3 * when)
                };
                knocks[..5].iter().map(coin).sum()
            }
            Sound::Bell => {
                ring(&[(660.0, 1.0, 0.4), (1322.0, 0.45, 0.25), (1584.0, 0.3, 0.18), (2650.0, 0.15, 0.08)], at)
            }
        };
        // Fades in and out, to avoid clicks.
        wave * (at / 0.001).min((length - at) / 0.05).clamp(0.0, 1.0)
    };
    let samples: Vec<f32> = (0..(length * SAMPLES_A_SECOND as f32) as u32).map(sample).collect();
    let loudest = samples.iter().fold(0.0, |loudest: f32, sample| loudest.max(sample.abs()));
    let peak = PEAK * [0.45, 0.6, 0.35, 1.0, 0.4, 0.4][sound as usize];
    samples.into_iter().map(|sample| sample * peak / loudest).collect()
}
