use crate::scene::diorama::Diorama;
use crate::scene::people::crowd::Crowd;
use crate::scene::rig::Rig;
use crate::scene::walk::Walker;
use crate::sound::hearing::shares_of_the_ears;
use crate::sound::{Sound, cues, synth};
use shiftboss_game::Order;
use shiftboss_game::orders::DmOrder;
use shiftboss_game::views::{ClaimId, PassageId, Spot};
use shiftboss_play_tests::{game, quiet};
use shiftboss_rules::named::Named;
use shiftboss_rules::units::Feet;
use std::sync::Arc;

/// How often it crosses zero in a second, which is about twice its pitch.
fn crossings(sound: Sound) -> f32 {
    let samples = synth::take(sound, 0);
    samples.windows(2).filter(|pair| pair[0] * pair[1] < 0.0).count() as f32 * synth::SAMPLES_A_SECOND as f32
        / samples.len() as f32
}

#[test]
fn every_sound_is_heard_leaves_room_for_another_and_ends_without_a_click() {
    for &sound in Sound::ALL {
        let samples = synth::take(sound, 1);
        let loudest = samples.iter().fold(0.0, |loudest: f32, sample| loudest.max(sample.abs()));
        assert!((0.1..=0.5).contains(&loudest) && samples.iter().all(|sample| sample.is_finite()), "{sound}");
        assert!(samples[0].abs() + samples[samples.len() - 1].abs() < 0.002, "{sound}");
    }
    assert_ne!(synth::take(Sound::Pick, 0), synth::take(Sound::Pick, 1));
}

#[test]
fn a_pick_is_higher_than_timber_and_than_the_rumble() {
    assert!(crossings(Sound::Pick) > 2.0 * crossings(Sound::Timber).max(crossings(Sound::Rumble)));
}

#[test]
fn shoring_selling_and_a_fall_are_each_heard_and_an_undo_is_not() {
    let mut game = game(&quiet("orders.sell = 'raw'\norders.keep_shored = true"));
    let before = game.players_view();
    game.advance(21).unwrap();
    let after = game.players_view();
    assert_eq!(cues::of_a_change(&before, &after), [Sound::Timber, Sound::Coins]);
    assert_eq!(cues::of_a_change(&after, &before), []);
    let spot = Spot { passage: PassageId(1), at: Feet::whole(20) };
    game.give([Order::Dm(ClaimId(0), DmOrder::CaveIn(spot))]).unwrap();
    assert_eq!(cues::of_a_change(&after, &game.players_view()), [Sound::Rumble]);
}

#[test]
fn the_picks_are_heard_from_their_side_and_louder_from_nearer() {
    let diorama = Diorama::of(Arc::new(game(&quiet("")).players_view()));
    let (mut crowd, mut rig) = (Crowd::default(), Rig::default());
    crowd.pass(0.0, &diorama, rig.camp(&diorama));
    let heard = cues::of_the_work(&diorama, &crowd, &rig);
    assert!(heard.len() == 3 && heard.iter().all(|(sound, ..)| *sound == Sound::Pick));
    assert_eq!(cues::source_of(Sound::Bell, &diorama), None);

    let face = heard[0].2;
    rig.now.focus = face - rig.now.right() * 60.0;
    let [left, right] = shares_of_the_ears(face, &rig);
    assert!(left < 0.5 * right && right < 1.0);
    let mut loudness_for = |walker: Option<Walker>| {
        rig.now = walker.as_ref().unwrap().pose();
        rig.walk(walker);
        shares_of_the_ears(face, &rig).iter().sum::<f32>()
    };
    assert!(loudness_for(Walker::at_the_face(&diorama)) > 5.0 * loudness_for(Walker::at_the_mouth(&diorama)));
}
