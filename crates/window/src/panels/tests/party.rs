//! The party's panels, and the players' file with the plans that come back from it.

use super::harness::Panels;
use crate::panels::context::state::Tab;
use crate::panels::remote::Remote;
use bevy_egui::egui::{Key, Modifiers};
use shiftboss_files::players_file::PlayersFile;
use shiftboss_game::Game;
use shiftboss_game::views::{ClaimId, Condition, HazardKind, Spell};
use shiftboss_play_tests::{PARTY, exposed_to, game, mine, partner, played, quiet};
use shiftboss_rules::characters::Proficiency;
use shiftboss_rules::rolls::RollName;

fn on(tab: Tab, game: Game) -> Panels {
    let mut panels = Panels::of(game);
    panels.state.tab = Some(tab);
    panels.settle();
    panels
}

#[test]
fn a_character_is_added_in_a_form_which_keeps_what_was_typed_if_it_is_refused() {
    let mut panels = on(Tab::Party, game(&quiet(PARTY)));
    panels.click("Add…");
    panels.assert_shows("A character needs a name.");
    panels.fill_in("Their name", "Ysolde");
    panels.click("Miner");
    panels.click("Add to the party");
    panels.fill_in("Ysolde", "Pip");
    panels.click("Add to the party");
    assert!(partner(panels.session.game(), "Pip").character.has(Proficiency::Miner) && panels.state.dialog.is_none());
}

#[test]
fn a_sum_is_paid_out_by_the_shares() {
    let mut panels = on(Tab::Party, game(&quiet(PARTY)));
    panels.click("Pay out…");
    panels.fill_in("a sum to split", "63 gp");
    panels.assert_shows("31 gp 10 sp");
    panels.click("Pay them");
    let paid: Vec<_> = panels.session.view.known.party.iter().map(|it| it.paid.get()).collect();
    assert_eq!(paid, [31.5, 21.0, 10.5]);
}

#[test]
fn a_fight_at_the_table_records_a_death_which_can_be_taken_back() {
    let mut panels = on(Tab::Party, game(&quiet(PARTY)));
    panels.click("Wounds and spells…");
    panels.click("Dead");
    panels.click("haste");
    panels.click("Record it");
    let game = panels.session.game();
    assert!(
        partner(game, "Anselm").condition == Condition::Dead
            && !partner(game, "Ysolde").spells_left.contains(&Spell::Haste)
    );
    panels.click("Bring back");
    assert_eq!(partner(panels.session.game(), "Anselm").hit_points_left, 33);
}

#[test]
fn rolls_are_searched_by_their_words() {
    let mut panels = on(Tab::Rolls, played(&exposed_to("'cave-ins'", ""), 63));
    let checks = panels.session.view.rolls().iter().filter(|roll| roll.name == RollName::CaveIn).count();
    panels.fill_in("Search", &RollName::CaveIn.table().to_uppercase());
    assert!(checks == 3 && !panels.text().contains(RollName::Life.table()));
    panels.assert_shows(" rolls.");
}

#[test]
fn a_tombs_creature_is_not_the_raids() {
    let mut panels = on(Tab::Steer, game(&quiet("")));
    panels.click(HazardKind::Breach.def().title);
    panels.click(HazardKind::Tomb.def().title);
    panels.click("Any creature");
    panels.click("Orc");
    assert_eq!(["Orc\n", "Any creature\n"].map(|line| panels.text().matches(line).count()), [1, 1]);
}

#[test]
fn the_players_view_says_how_to_leave_it() {
    let mut panels = on(Tab::Table, game(&quiet("")));
    panels.press(Modifiers::NONE, Key::F2);
    panels.click("F2: back to the DM's view");
    assert!(!panels.audience.has_the_main_window);
    panels.press(Modifiers::NONE, Key::F2);
    panels.press(Modifiers::NONE, Key::Escape);
    assert!(!panels.audience.has_the_main_window && !panels.state.menu_is_open);
}

#[test]
fn a_breach_has_a_caption_for_the_players() {
    let mut game = game(&quiet("lairs = [{ kind = 'tomb', at_ft = 110 }]"));
    assert_eq!(crate::audience::caption_of_a_breach(&game.players_view()), None);
    game.advance(12).unwrap();
    let caption = crate::audience::caption_of_a_breach(&game.players_view());
    assert!(caption.as_ref().is_some_and(|caption| caption.concat().contains("tomb")), "{caption:?}");
}

#[test]
fn a_plan_drawn_in_the_players_file_outlasts_a_reload_and_is_taken_by_the_dm_once() {
    let (mut game, folder) = (game(&quiet(PARTY)), tempfile::tempdir().unwrap());
    game.go_away(1).unwrap();
    let files = [(); 2].map(|()| PlayersFile::of(&mut game, ClaimId(0)));
    let mut panels = on(Tab::Table, game);
    let mut open = files.into_iter().map(|file| Remote::of(file, Some(folder.path().join("unsent.txt"))));
    panels.remote = open.next();
    panels.settle();
    panels.click("Draw a plan");
    [Key::B, Key::Comma, Key::Comma, Key::Comma, Key::Comma, Key::B]
        .into_iter()
        .for_each(|key| panels.press(Modifiers::NONE, key));
    panels.assert_shows("Timber, for 2 sets");
    panels.click("Ask for it");
    panels.click("Orders");
    panels.click("Haggle");
    panels.remote = open.next();
    panels.settle();
    panels.assert_shows("Send 2 requests to your DM");
    panels.click("Copy for a chat");

    let (line, passages) = (panels.copied.clone(), mine(panels.session.game()).passages.len());
    panels.remote = None;
    panels.settle();
    panels.fill_in("Or paste their line here", &line);
    panels.click("Refuse");
    panels.click("Take it");
    let mine = mine(panels.session.game());
    assert!(mine.passages.len() == passages + 1 && !mine.affairs.standing.haggle);
    panels.fill_in("Or paste their line here", &line);
    panels.assert_shows("It is among the mine's plans.");
    panels.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(panels.text().matches("Take it").count(), 2);
}
