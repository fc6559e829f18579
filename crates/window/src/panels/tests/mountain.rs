//! A mountain's scene and panels.

use super::harness::Panels;
use crate::panels::context::state::Tab;
use crate::scene::rig::Aim;
use bevy::math::Vec3;
use bevy_egui::egui::{Key, Modifiers, Pos2, pos2, vec2};
use shiftboss_game::orders::CompanyOrder;
use shiftboss_game::views::Mountain;
use shiftboss_game::{Game, Order};
use shiftboss_play_tests::mountains::*;

fn looking_at(game: Game) -> Panels {
    let mut panels = Panels::of(game);
    panels.session.moments.clear();
    panels.aim_at(Aim::Auto);
    panels
}

fn mountain(panels: &Panels) -> &Mountain {
    panels.session.view.known.mountain.as_ref().unwrap()
}

/// The label of the pin beside the shaft, which is the only one with a price.
fn first_pin(panels: &Panels) -> Pos2 {
    let text = panels.text();
    panels.place_of(text.lines().find(|line| line.contains(" gp, ") && line.ends_with("ft off")).expect(&text))
}

#[test]
fn a_gang_that_is_dragged_to_a_pin_drives_to_it_and_one_that_is_dropped_elsewhere_does_not() {
    let mut panels = looking_at(mountain_under(&[CALM], 1));
    panels.drag(&[panels.place_of("Badgers 10, idle"), pos2(300.0, 70.0), pos2(1100.0, 500.0)]);
    assert_eq!(mountain(&panels).gangs[0].work(), None);
    panels.drag(&[panels.place_of("Badgers 10, idle"), pos2(300.0, 300.0), first_pin(&panels)]);
    panels.assert_shows("driving to");
    panels.press(Modifiers::COMMAND, Key::Z);
    assert_eq!((mountain(&panels).gangs[0].work(), panels.session.view.known.mine().passages.len()), (None, 3));
}

#[test]
fn a_finger_that_rests_on_a_gang_can_still_drag_it_and_one_that_rests_on_a_button_does_not_press_it() {
    let mut panels = looking_at(mountain_under(&[CALM], 1));
    let gang = panels.place_of("Badgers 10, idle");
    panels.rest_a_finger_and_slide(gang, 15, first_pin(&panels) - gang);
    panels.assert_shows("driving to");
    let town = panels.place_of("Town");
    panels.rest_a_finger_and_slide(town, 15, vec2(0.0, 0.0));
    assert_ne!(panels.state.tab, Some(Tab::Town));
    panels.rest_a_finger_and_slide(town, 3, vec2(0.0, 0.0));
    assert_eq!(panels.state.tab, Some(Tab::Town));
}

#[test]
fn a_pins_card_bores_once_for_two_clicks_and_esc_closes_it() {
    let mut panels = looking_at(mountain_under(&[CALM], 1));
    panels.drag(&[first_pin(&panels)]);
    panels.assert_shows("Chance to strike it");
    panels.press(Modifiers::NONE, Key::Escape);
    assert!(!panels.text().contains("Chance to strike it") && !panels.state.pauses_the_game());
    panels.press(Modifiers::NONE, Key::J);
    let button = panels.place_of_what_begins("Bore for it");
    (0..2).for_each(|_| panels.drag(&[button]));
    assert_eq!(mountain(&panels).bores.len(), 1);
}

#[test]
fn a_gangs_card_is_reached_by_the_keys_and_splits_it() {
    let mut panels = looking_at(mountain_at_work(""));
    panels.press(Modifiers::NONE, Key::G);
    panels.assert_shows("They dig");
    panels.click("Split in two");
    panels.assert_shows("Moles 5, idle");
    panels.drag(&[panels.place_of("Moles 5, idle"), pos2(300.0, 300.0), panels.place_of("Badgers 5")]);
    panels.assert_shows("Badgers 10");
}

#[test]
fn a_building_waits_for_its_place_and_esc_gives_it_up_unpaid() {
    let mut panels = looking_at(mountain_under(&[CALM], 1));
    panels.click("Build");
    panels.click("Tavern");
    panels.assert_shows("Click a plot for the tavern");
    panels.press(Modifiers::NONE, Key::Escape);
    assert!(
        !panels.text().contains("Click a plot")
            && !panels.state.pauses_the_game()
            && mountain(&panels).buildings.is_empty()
    );
}

#[test]
fn a_drag_down_the_screen_is_a_winze_and_a_slanting_one_is_as_steep_as_can_be() {
    for (across, down, slope_deg) in [(5.0, 150.0, -90.0), (-140.0, 140.0, -30.0)] {
        let mut panels = looking_at(mountain_under(&[CALM], 1));
        panels.press(Modifiers::NONE, Key::D);
        let foot = panels.place_in_the_scene(Vec3::Y * -36.0);
        panels.drag(&[foot, foot + vec2(across, down) / 2.0, foot + vec2(across, down)]);
        panels.drag(&[panels.place_of_what_begins("Badgers: ")]);
        assert_eq!(panels.session.view.known.mine().passages[3].line[0].course.slope_deg, slope_deg);
    }
}

#[test]
fn the_ending_shows_the_mine_growing_and_then_offers_its_poster() {
    let mut game = mountain_at_work("ventures.mountain.payments_gp = [100]");
    game.give([Order::Company(CompanyOrder::PayOff)]).unwrap();
    let mut panels = Panels::of(game);
    panels.assert_shows("Week 1: 80 ft");
    panels.click("Skip");
    panels.assert_shows("Save the poster");
    assert!(!panels.text().contains("past the dice"));
}

#[test]
fn a_groan_is_answered_beside_its_place_in_the_scene() {
    let mut game =
        mountain_at_work("cave_in = { shored_percent = 100, bare_percent = 100 }\ngroans.silent_percent = 0");
    while ask(&game, |known| known.mountain.groan.as_ref().is_none_or(|groan| groan.threatened().next().is_none())) {
        assert!(game.now().week() < 20);
        game.advance(1).unwrap();
    }
    let mut panels = looking_at(game);
    assert!(panels.labels().1.contains(panels.place_of("Pull them out")));
    panels.click("Pull them out");
    assert!(mountain(&panels).groan.as_ref().unwrap().is_heeded && !panels.text().contains("Pull them out"));
}
