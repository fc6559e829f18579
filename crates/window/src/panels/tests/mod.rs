//! The panels, with no window.

mod digging;
mod harness;
mod living;
mod mountain;
mod party;
mod phone;
mod places;

use crate::panels::context::state::Tab;
use bevy_egui::egui::{Key, Modifiers};
use harness::Panels;
use shiftboss_autoplay::soak;
use shiftboss_play_tests::mountains::mountain_at_work;
use shiftboss_play_tests::{company_at_work, exposed_to, game, opened, played, quiet, saved};
use shiftboss_rules::named::Named;

fn with_a_cave_in_roll(roll: u32) -> String {
    exposed_to("'cave-ins'", &format!("dice.cave_in = [{roll}, 99, 99]"))
}

#[test]
fn every_tab_of_any_game_opens_on_a_click_and_shows_a_panel_of_its_own() {
    let mut games: Vec<_> = (1..=6).map(soak::opening).collect();
    games.extend([company_at_work(""), mountain_at_work(""), game(&quiet(""))]);
    let mut opened = std::collections::BTreeSet::new();
    for mut game in games {
        game.advance(100).unwrap();
        let mut panels = Panels::of(game);
        panels.session.moments.clear();
        let (mut texts, known) = (Vec::new(), panels.session.view.known.clone());
        for &tab in Tab::ALL {
            panels.state.tab = Some(tab.panel_in(&known));
            panels.settle();
            let is_its_name =
                |line: &str| line.split_once(' ').is_some_and(|(icon, name)| !icon.is_ascii() && name == tab.name());
            if panels.text().lines().any(is_its_name) {
                panels.state.tab = Some(if tab.panel_in(&known) == tab { Tab::Ledger } else { tab.panel_in(&known) });
                panels.settle();
                panels.click(tab.name());
                assert!(panels.state.tab == Some(tab) && !texts.contains(&panels.text()), "{tab}");
                texts.push(panels.text());
                opened.insert(tab);
            }
        }
        let with_a_tab_of_their_own =
            opened.iter().filter(|tab| tab.panel_in(&known) == **tab && panels.is_in_the_top_row(tab.name()));
        assert!(known.campaign.is_none() || with_a_tab_of_their_own.count() == 5);
    }
    // A campaign shows its miners on the Crew panel.
    assert_eq!(Tab::ALL.iter().filter(|tab| !opened.contains(tab)).collect::<Vec<_>>(), [&Tab::Miners]);
}

#[test]
fn the_crew_panel_hires_and_ctrl_z_takes_that_back() {
    let mut panels = Panels::of(game(&quiet("")));
    let crew = |panels: &Panels| panels.session.view.known.mine().crew.len();
    panels.click("Crew");
    panels.click("Hire 4 humans");
    assert_eq!(crew(&panels), 14);
    panels.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(crew(&panels), 10);
}

#[test]
fn a_player_has_neither_the_dms_tabs_nor_his_rolls() {
    let mut panels = Panels::of(game("find.product = 'gold'\ndice.life = [77]"));
    panels.click("Rolls");
    let secrets = ["Steer", "Values", shiftboss_rules::rolls::RollName::Life.table()];
    secrets.iter().for_each(|secret| panels.assert_shows(secret));
    panels.press(Modifiers::NONE, Key::Escape);
    panels.click("I am the DM");
    panels.press(Modifiers::NONE, Key::Escape);
    panels.assert_shows("Secret rolls");
    assert!(secrets.iter().all(|secret| !panels.text().contains(secret)), "{}", panels.text());
}

#[test]
fn a_dialog_holds_the_clock_until_esc_closes_it() {
    let mut panels = Panels::of(game(&quiet("")));
    panels.click("Table");
    for (button, title) in [("Handouts", "A page to print"), ("House rules", "Play by these from now on")] {
        panels.click(button);
        panels.assert_shows(title);
        panels.press(Modifiers::NONE, Key::Space);
        assert!(panels.state.pauses_the_game() && !panels.session.is_running());
        panels.press(Modifiers::NONE, Key::Escape);
        assert!(!panels.state.pauses_the_game() && !panels.text().contains(title));
    }
}

#[test]
fn a_roll_made_before_quitting_is_changed_by_a_click_and_a_total_that_the_die_can_show() {
    let mut panels = Panels::of(opened(&saved(&played(&with_a_cave_in_roll(99), 21))));
    panels.click("Rolls");
    panels.click("99");
    panels.type_in("101");
    panels.assert_shows("No: ");
    panels.type_in("1");
    assert_eq!(panels.session.view.known.falls.len(), 1);
}

#[test]
fn the_report_of_weeks_away_is_there_after_quitting() {
    let mut game = game(&with_a_cave_in_roll(1));
    game.go_away(3).unwrap();
    let mut panels = Panels::of(opened(&saved(&game)));
    panels.click("Table");
    panels.assert_shows("Play the time-lapse");
    panels.click("The report");
    panels.assert_shows("3 weeks away");
}

#[test]
fn a_cave_in_is_told_over_the_scene_until_enter_is_pressed() {
    let mut panels = Panels::of(game(&with_a_cave_in_roll(1)));
    panels.press(Modifiers::NONE, Key::W);
    let told = panels.text();
    assert!(told.contains("Cave-in") && panels.session.moments.len() == 1, "{told}");
    panels.press(Modifiers::NONE, Key::Enter);
    assert!(panels.session.moments.is_empty());
}

#[test]
fn a_mine_is_abandoned_only_on_a_second_yes() {
    let mut panels = Panels::of(game(&quiet("")));
    let ask = |panels: &mut Panels| {
        panels.press(Modifiers::NONE, Key::Escape);
        panels.click("Abandon the mine…");
    };
    let is_over = |panels: &Panels| panels.session.view.known.mine().claim.stage.is_over();
    ask(&mut panels);
    panels.click("Keep working it");
    ask(&mut panels);
    panels.press(Modifiers::NONE, Key::Escape);
    assert!(!is_over(&panels) && !panels.state.pauses_the_game());
    ask(&mut panels);
    panels.click("Abandon it");
    assert!(is_over(&panels));
}

#[test]
fn what_scattering_the_tailings_costs_is_said_without_a_hover() {
    let mut panels = Panels::of(game(&quiet("")));
    panels.click("Claim");
    panels.assert_shows("Scatter the tailings: 75% less output");
}
