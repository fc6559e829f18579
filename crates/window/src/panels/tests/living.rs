//! Walking in, and what is told of trouble.

use crate::panels::tests::harness::Panels;
use crate::scene::rig::Aim;
use bevy::math::Vec3;
use bevy_egui::egui::{Key, Modifiers};
use shiftboss_game::Order;
use shiftboss_game::orders::DmOrder;
use shiftboss_game::views::{ClaimId, Outcome, PassageId};
use shiftboss_play_tests::{game, mine, played, quiet, spot};

#[test]
fn on_foot_the_letters_walk_and_play_no_shift_and_escape_walks_out_without_opening_the_menu() {
    let mut panels = Panels::of(game(&quiet("")));
    panels.click("Walk in");
    panels.assert_shows("On the ladder");
    panels.press(Modifiers::NONE, Key::W);
    assert_eq!((panels.rig.walker.as_ref().unwrap().push, panels.session.view.known.now.0), (Vec3::Z, 0));
    panels.click("Take the tour");
    panels.click("Stop the tour");
    assert!(panels.rig.walker.as_ref().unwrap().tour.is_none());
    panels.press(Modifiers::NONE, Key::Escape);
    assert!(panels.rig.walker.is_none() && !panels.state.menu_is_open);
}

#[test]
fn a_mine_that_is_not_begun_has_nowhere_to_walk() {
    let mut panels = Panels::of(game("crew = [{ count = 3 }]"));
    panels.press(Modifiers::NONE, Key::I);
    panels.assert_shows("nowhere to walk");
    assert!(panels.rig.walker.is_none());
}

#[test]
fn a_siege_stays_in_sight_when_its_notice_is_put_away_and_a_click_brings_that_back() {
    let mut panels = Panels::of(played(&quiet("events = [{ week = 1, kind = 'claim-jumpers', count = 6 }]"), 14));
    panels.press(Modifiers::NONE, Key::Backspace);
    panels.state.tab = None;
    panels.settle();
    assert!(!panels.text().contains("Buy them off"));
    panels.click("6 bandits hold the mine, for up to 14 days more.");
    panels.assert_shows("Buy them off");
    panels.press(Modifiers::NONE, Key::H);
    assert!(panels.text().contains("The vein") && panels.text().lines().all(|line| line != "Working"));
}

#[test]
fn a_fight_hides_its_outcome_and_can_be_broken_off_or_skipped() {
    let raid = "events = [{ week = 1, kind = 'raid', creature = 'orc', count = 6 }]\n\
        dice.attack = [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1]\n[[crew]]\njob = 'guard'\ncount = 8";
    for breaks_off in [false, true] {
        let mut panels = Panels::of(played(&quiet(raid), 9));
        panels.press(Modifiers::NONE, Key::S);
        panels.assert_shows("6 of 6 standing");
        assert!(!panels.text().contains("in the crew") && !panels.text().contains("The defenders"));
        if breaks_off {
            panels.click("Break off");
        }
        // Its keys work in the players' view too.
        [Key::F2, Key::Escape, Key::F2].into_iter().for_each(|key| panels.press(Modifiers::NONE, key));
        panels.assert_shows("The defenders");
        let fight = panels.session.view.known.fights.last().unwrap().clone();
        assert_eq!((fight.outcome == Outcome::BrokenOff, fight.rounds.len() == 1), (breaks_off, breaks_off));
        assert!(!panels.state.menu_is_open);
    }
}

#[test]
fn the_trapped_are_named_on_the_scene_and_no_label_covers_another_or_leaves_the_screen() {
    let notes: Vec<_> = (0..12)
        .map(|nth| format!("{{ passage = 'drift 1', at_ft = {}, text = 'Note {nth}' }}", 40 + 3 * nth))
        .collect();
    let mut game = game(&quiet(&format!("notes = [{}]", notes.join(", "))));
    game.give([Order::Dm(ClaimId(0), DmOrder::CaveIn(spot(&game, "drift 1", 50)))]).unwrap();
    let name = mine(&game).crew[0].worker.name.clone();
    let mut panels = Panels::of(game);
    panels.aim_at(Aim::WholeMine);
    panels.assert_shows("Behind the fall, with air for");
    panels.assert_shows("Rescue: 20 ft to go");
    assert!(panels.text().lines().any(|line| line.starts_with(&name)) && panels.text().contains("Note "));
    let (boxes, stage) = panels.labels();
    for (nth, one) in boxes.iter().enumerate() {
        assert!(stage.contains_rect(*one) && boxes[..nth].iter().all(|other| !other.intersects(*one)), "{one:?}");
    }
    assert!(boxes.len() >= 6, "{boxes:?}");
}

#[test]
fn a_walking_key_that_is_still_held_after_the_walk_plays_no_week() {
    let mut panels = Panels::of(game(&quiet("")));
    panels.press(Modifiers::NONE, Key::I);
    panels.hold(Key::W);
    panels.press(Modifiers::NONE, Key::Escape);
    panels.hold(Key::W);
    panels.press(Modifiers::NONE, Key::W);
    assert_eq!(panels.session.view.known.now.0, 0);
    panels.press(Modifiers::NONE, Key::W);
    assert_eq!(panels.session.view.known.now.0, 21);
}

#[test]
fn the_camera_leaves_a_passage_that_is_no_longer_there() {
    let mut panels = Panels::of(game(&quiet("")));
    panels.aim_at(Aim::Place(PassageId(9), 0.0, 20.0));
    assert_eq!(panels.rig.aim, Aim::Auto);
}

#[test]
fn a_finger_that_stays_on_a_button_goes_on_walking() {
    let mut panels = Panels::of(game(&quiet("")));
    panels.click("Walk in");
    panels.keep_a_finger_on("Ahead");
    panels.rig.walker.as_mut().unwrap().push = Vec3::ZERO;
    panels.settle();
    assert!(panels.rig.walker.as_ref().unwrap().push.z > 0.0);
}
