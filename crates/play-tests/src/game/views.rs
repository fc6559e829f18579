//! A view shares the game's logs, and can be written and read back.

use crate::{company_at_work, exposed_to, played};
use shiftboss_autoplay::soak;
use shiftboss_files::report;
use shiftboss_game::View;

#[test]
fn a_view_that_is_written_and_read_back_gives_the_same_reports() {
    let mut games: Vec<_> = (1..=8).map(soak::opening).collect();
    games.extend([company_at_work(""), played(&exposed_to("'cave-ins'", "dice.cave_in = [1]"), 0)]);
    for mut game in games {
        game.advance(150).unwrap();
        for view in [game.view(true), game.view(false)] {
            let written = serde_json::to_string(&view).unwrap();
            let read: View = serde_json::from_str(&written).unwrap();
            assert!(serde_json::to_string(&read).unwrap() == written);
            assert!(report::json(&read) == report::json(&view) && report::text(&read) == report::text(&view));
        }
    }
}

#[test]
fn a_later_view_holds_the_very_same_old_lines_and_an_earlier_one_does_not_grow() {
    let mut game = played(&crate::quiet(""), 2000);
    let earlier = game.players_view();
    let lines = earlier.ledger.len();
    game.advance(100).unwrap();
    let later = game.players_view();
    assert!(std::ptr::eq(&earlier.ledger[0], &later.ledger[0]) && std::ptr::eq(&earlier.rolls[0], &later.rolls[0]));
    assert!(earlier.ledger.len() == lines && later.ledger.len() > lines);
}
