//! The Dig panel, and the pen by its keys.

use super::harness::Panels;
use bevy_egui::egui::{Key, Modifiers};
use shiftboss_game::views::{PassageId, PassageView};
use shiftboss_play_tests::{QUIET, company_at_work, game};

const NEW: PassageId = PassageId(3);

/// Ten miners at the end of a drift that runs 100 ft east.
fn with_the_pen_open() -> Panels {
    let sheet = QUIET.replace("drift_ft = [100, 0]", "path = [{ length_ft = 100, heading_deg = 90 }]");
    let mut panels = Panels::of(game(&format!("{sheet}crew = [{{ count = 10 }}]")));
    press(&mut panels, &[Key::D]);
    panels
}

fn press(panels: &mut Panels, keys: &[Key]) {
    keys.iter().for_each(|key| panels.press(Modifiers::NONE, *key));
}

fn passages(panels: &Panels) -> Vec<PassageView> {
    panels.session.view.known.mine().kept_passages().skip(3).cloned().collect()
}

fn draw_a_gallery(panels: &mut Panels) {
    press(panels, &[Key::B]);
    press(panels, &[Key::Comma; 10]);
    press(panels, &[Key::ArrowUp, Key::ArrowUp, Key::ArrowUp]);
}

#[test]
fn a_gallery_is_drawn_by_the_keys_costed_ordered_once_and_undone_in_one_step() {
    let mut panels = with_the_pen_open();
    draw_a_gallery(&mut panels);
    ["30 ft north: 3,000 cu ft", "6 days", "Timber, for 3 sets"].iter().for_each(|words| panels.assert_shows(words));
    press(&mut panels, &[Key::Enter, Key::Enter]);
    let names: Vec<_> = passages(&panels).into_iter().map(|it| it.name.clone()).collect();
    assert_eq!(names, ["North gallery"]);
    assert_eq!(panels.session.view.known.mine().diggers_of(NEW).count(), 10);
    panels.press(Modifiers::COMMAND, Key::Z);
    assert!(passages(&panels).is_empty());
}

#[test]
fn escape_drops_the_line_then_closes_the_panel_and_only_then_opens_the_menu() {
    let mut panels = with_the_pen_open();
    draw_a_gallery(&mut panels);
    let after_each = [(); 3].map(|()| {
        press(&mut panels, &[Key::Escape]);
        (panels.text().contains("Dig it"), panels.text().contains("Up or down"), panels.state.menu_is_open)
    });
    assert_eq!(after_each, [(false, true, false), (false, false, false), (false, false, true)]);
}

#[test]
fn a_plan_waits_until_a_gang_is_dropped_on_it() {
    let mut panels = with_the_pen_open();
    draw_a_gallery(&mut panels);
    panels.click("Only plan it");
    panels.assert_shows("It waits for a gang");
    let (gang, plan) = (panels.place_of("10 humans, at face 1"), panels.place_of("Put a gang on it"));
    panels.drag(&[gang, gang.lerp(plan, 0.5), plan]);
    panels.assert_shows("Still to come: 6 days");
    press(&mut panels, &[Key::W]);
    assert_eq!(passages(&panels)[0].dug.get(), 30.0);
}

#[test]
fn a_line_whose_start_is_undone_is_dropped() {
    let mut panels = with_the_pen_open();
    draw_a_gallery(&mut panels);
    panels.click("It is dug");
    assert_eq!(passages(&panels)[0].dug.get(), 30.0);
    press(&mut panels, &[Key::B, Key::OpenBracket, Key::OpenBracket, Key::ArrowUp]);
    panels.assert_shows("along North gallery");
    panels.press(Modifiers::COMMAND, Key::Z);
    assert!(passages(&panels).is_empty() && !panels.text().contains("Dig it"));
}

#[test]
fn a_companys_miners_dig_what_is_drawn_and_nobody_is_hired_for_it() {
    let mut game = company_at_work("");
    game.advance(21 * 6).unwrap();
    let mut panels = Panels::of(game);
    panels.session.moments.clear();
    press(&mut panels, &[Key::D, Key::B, Key::Comma, Key::Comma, Key::Comma, Key::ArrowUp]);
    assert!(!panels.text().contains("Hire a new gang") && !panels.text().contains("It is dug"));
    panels.click("Dig it");
    press(&mut panels, &[Key::W]);
    assert!(passages(&panels)[0].is_begun(), "{}", panels.text());
}

#[test]
fn a_level_that_is_chosen_stays_chosen() {
    let mut panels = Panels::of(game(include_str!("../../../../../assets/examples/party-mine.toml")));
    press(&mut panels, &[Key::L, Key::L, Key::D]);
    let levels = shiftboss_game::views::Levels::of(panels.session.view.known.mine());
    assert_eq!(panels.rig.slice.level(&levels), Some(1));
}
