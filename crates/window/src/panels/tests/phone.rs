//! The panels on a phone, worked by a finger.

use super::harness::Panels;
use crate::panels::context::state::{Selection, Tab};
use crate::panels::delve::party_form::PartyForm;
use bevy_egui::egui::vec2;
use shiftboss_game::Game;
use shiftboss_game::views::OPENING;
use shiftboss_play_tests::mountains::mountain_at_work;
use shiftboss_play_tests::{company_at_work, game, quiet};
use shiftboss_rules::named::Named;
use std::collections::BTreeSet;

/// In pixels: the narrowest that is common, the same held sideways, and one so tall that no panel has to scroll.
const SCREENS: [[f32; 2]; 3] = [[360.0, 640.0], [740.0, 330.0], [360.0, 5000.0]];

/// Shows each screen what `visit` leads to. It is given a way to look, at each place that it comes to.
#[track_caller]
fn assert_fits(begin: impl Fn() -> Game, visit: impl Fn(&mut Panels, &mut dyn FnMut(&mut Panels, &str))) {
    let mut faults = BTreeSet::new();
    for screen in SCREENS {
        visit(&mut Panels::on_a_screen(begin(), screen), &mut |panels, place| {
            panels.settle();
            faults.extend(panels.unfit.iter().map(|fault| format!("{place}, {} wide: {fault}", screen[0])));
        });
    }
    assert!(faults.is_empty(), "{}", Vec::from_iter(faults).join("\n"));
}

fn after_some_weeks(mut game: Game) -> Game {
    game.advance(100).unwrap();
    game
}

fn a_dms_mine() -> Game {
    shiftboss_files::examples::EXAMPLES[3].found(&shiftboss_files::Overrides { seed: Some(1), rules: None }).unwrap()
}

#[test]
fn the_check_finds_fault_with_the_desks_layout() {
    let mut panels = Panels::of(game(&quiet("")));
    panels.state.menu_is_open = true;
    panels.settle();
    let faults = panels.unfit.join("\n");
    assert!(["small type", "small target", "not for a finger"].iter().all(|fault| faults.contains(fault)), "{faults}");
}

#[test]
fn every_tab_of_any_game_fits() {
    for begin in [|| company_at_work(""), || mountain_at_work(""), a_dms_mine] {
        assert_fits(
            || after_some_weeks(begin()),
            |panels, look| {
                look(panels, "the first sight");
                panels.session.show_secrets(panels.session.view.known.campaign.is_none());
                panels.session.moments.clear();
                for &tab in Tab::ALL {
                    panels.state.tab = Some(tab);
                    look(panels, tab.name());
                }
                panels.state.tab = None;
                panels.state.selection = Some(Selection::Worker(panels.session.view.known.mine().crew[0].worker.id));
                look(panels, "a worker");
                panels.session.map_is_open = panels.session.view.known.mountain.is_none();
                look(panels, "the region");
                panels.state.menu_is_open = true;
                look(panels, "the menu");
            },
        );
    }
}

#[test]
fn a_mountains_cards_fit() {
    assert_fits(
        || after_some_weeks(mountain_at_work("")),
        |panels, look| {
            let mountain = panels.session.view.known.mountain.clone().unwrap();
            let leads = mountain.open_leads().map(|lead| Selection::Lead(lead.id)).take(4);
            for selection in leads.chain([Selection::Gang(mountain.gangs[0].id), Selection::Applicants]) {
                panels.state.selection = Some(selection);
                look(panels, "a card");
            }
        },
    );
}

#[test]
fn a_dms_dialogs_fit() {
    bevy::tasks::AsyncComputeTaskPool::get_or_init(Default::default);
    let mut faults = BTreeSet::new();
    for (tab, button) in [
        (Tab::Table, "Forecast"),
        (Tab::Table, "Handouts"),
        (Tab::Table, "House rules"),
        (Tab::Table, "They were away"),
        (Tab::Party, "Add…"),
    ] {
        let mut panels = Panels::on_a_screen(a_dms_mine(), SCREENS[2]);
        panels.session.show_secrets(true);
        panels.state.tab = Some(tab);
        panels.settle();
        panels.tap(panels.place_of_what_begins(button));
        assert!(panels.state.dialog.is_some(), "{button}");
        faults.extend(panels.unfit.iter().map(|fault| format!("{button}: {fault}")));
    }
    assert!(faults.is_empty(), "{}", Vec::from_iter(faults).join("\n"));
}

#[test]
fn an_expedition_fits_from_its_form_to_each_of_its_pages() {
    let at_a_breach = || shiftboss_files::Overrides { seed: Some(1), rules: None }.open_a_breach(None).unwrap();
    assert_fits(at_a_breach, |panels, look| {
        panels.state.open(PartyForm::at(OPENING));
        look(panels, "the form");
        panels.press(Default::default(), bevy_egui::egui::Key::Enter);
        for page in ["Deeds", "Map", "Party", "Story"] {
            panels.tap(panels.place_of(page));
            look(panels, page);
        }
    });
}

#[test]
fn a_tap_that_slides_still_counts_and_a_tab_opens_and_shuts() {
    let mut panels = Panels::on_a_screen(mountain_at_work(""), SCREENS[0]);
    assert_eq!(panels.state.tab, None);
    let town = panels.place_of("Town");
    panels.slide_a_finger(town, vec2(8.0, -6.0));
    assert_eq!(panels.state.tab, Some(Tab::Town));
    panels.tap(town);
    assert_eq!(panels.state.tab, None);
    panels.slide_a_finger(town, vec2(0.0, -30.0));
    assert_eq!(panels.state.tab, None);
}

#[test]
fn a_finger_that_rests_on_a_figure_shows_its_tip() {
    let mut panels = Panels::on_a_screen(game(&shiftboss_play_tests::exposed_to("'cave-ins'", "")), SCREENS[0]);
    panels.settle();
    let before = panels.text();
    panels.keep_a_finger_on("cave-in risk");
    assert!(panels.text().len() > before.len() + 20, "{}", panels.text());
}

#[test]
fn a_tap_picks_an_area_of_the_region_and_a_length_of_the_shoring() {
    let mut panels =
        Panels::on_a_screen(after_some_weeks(game(&shiftboss_play_tests::exposed_to("'cave-ins'", ""))), SCREENS[2]);
    panels.session.moments.clear();
    panels.state.tab = Some(Tab::Shoring);
    panels.settle();
    panels.tap(panels.place_of_what_begins("Drift 1") + vec2(0.0, 30.0));
    assert!(matches!(panels.state.selection, Some(Selection::Length(_))), "{}", panels.text());

    (panels.state.selection, panels.session.map_is_open) = (None, true);
    panels.settle();
    panels.assert_shows("Tap an area");
    panels.tap(panels.place_of(&panels.session.view.known.land.region.town_name.clone()) - vec2(0.0, 8.0));
    assert!(!panels.text().contains("Tap an area"), "{}", panels.text());
}
