//! What the DM can put right afterwards, and the rolls that he is asked for.

use crate::*;
use shiftboss_autoplay::delvers::DelveBot;
use shiftboss_delve::DelveOrder;
use shiftboss_delve::recruits::Outfit;
use shiftboss_delve::standalone::OPENING;
use shiftboss_game::Reply;
use shiftboss_game::orders::{ClaimOrder, Correction};
use shiftboss_rules::rolls::RollName;
use shiftboss_rules::units::Gp;
use shiftboss_sim::common::books::Account;
use shiftboss_sim::common::ids::WorkerId;
use shiftboss_sim::dm::DmOrder;
use shiftboss_sim::incidents::hidden::{Presets, ScriptedEvent};
use shiftboss_sim::incidents::kind::HazardKind;
use shiftboss_sim::people::hiring::{CrewOrder, Hiring};
use shiftboss_sim::people::worker::Post;
use shiftboss_sim::secrets::Topic;

fn correct(game: &mut Game, correction: Correction) -> OrderResult {
    as_the_dm(game, DmOrder::Correct(correction))
}

#[test]
fn a_death_can_be_taken_back_weeks_later() {
    let mut game = game(&quiet(""));
    let name = mine(&game).crew[3].worker.name.clone();
    as_the_dm(&mut game, DmOrder::Kill(WorkerId(3))).unwrap();
    game.advance(63).unwrap();
    let mut game = reloaded(&game);
    assert_eq!((mine(&game).crew.len(), mine(&game).claim.dead.len()), (9, 1));
    correct(&mut game, Correction::BringBack(WorkerId(3))).unwrap();
    assert!(correct(&mut game, Correction::BringBack(WorkerId(3))).is_err(), "a second click does nothing");
    game.advance(3).unwrap();
    let mine = mine(&reloaded(&game));
    assert_eq!((&mine.crew[3].worker.name, mine.crew.len(), mine.claim.dead.len()), (&name, 10, 0));
}

#[test]
fn an_entry_of_the_ledger_is_taken_back_once() {
    let mut game = played(&quiet(""), 21);
    let (nth, wages) = (
        game.players_view().ledger.iter().position(|line| line.account == Account::Wages).unwrap(),
        game.players_view().books.wages,
    );
    correct(&mut game, Correction::Refund(nth)).unwrap();
    assert!(
        wages > Gp::ZERO
            && game.players_view().books.wages == Gp::ZERO
            && correct(&mut game, Correction::Refund(nth)).is_err()
    );
}

#[test]
fn rubble_a_raid_and_an_abandoning_can_each_be_taken_back() {
    let mut game = game(&quiet(""));
    let fall = spot(&game, "drift 1", 20);
    as_the_dm(&mut game, DmOrder::CaveIn(fall)).unwrap();
    as_the_dm(&mut game, DmOrder::Call(HazardKind::Raid, Presets::default())).unwrap();
    let raid = mine(&game).affairs.incidents[0].id;
    assert_eq!(mine(&game).heaps.len(), 1);
    [Correction::ClearRubble(0), Correction::CallOff(raid)].into_iter().for_each(|it| correct(&mut game, it).unwrap());
    assert!(mine(&game).heaps.is_empty() && mine(&game).affairs.incidents.is_empty());
    game.advance(1).unwrap();
    game.give([Order::Claim(ClaimId(0), ClaimOrder::Abandon)]).unwrap();
    game.advance(3).unwrap();
    correct(&mut game, Correction::Reopen).unwrap();
    game.give([Order::Crew(ClaimId(0), CrewOrder::Hire(Hiring::of(4, Race::Human, Post::default())))]).unwrap();
    let before = mine(&game).length();
    game.advance(3).unwrap();
    assert!(mine(&reloaded(&game)).length() > before);
}

#[test]
fn what_is_scripted_shows_among_the_secrets_until_it_comes_or_is_taken_out() {
    let mut game = game(&quiet(""));
    for (week, kind) in [(3, HazardKind::Raid), (2, HazardKind::Bulette)] {
        correct(&mut game, Correction::Script(ScriptedEvent { week, kind, presets: Presets::default() })).unwrap();
    }
    let listed = |game: &Game| {
        game.view(true)
            .ghosts()
            .iter()
            .filter_map(|it| if let Topic::Scripted(week, _) = it.topic { Some(week) } else { None })
            .collect::<Vec<_>>()
    };
    assert!(listed(&reloaded(&game)) == [2, 3] && game.view(false).ghosts().is_empty());
    correct(&mut game, Correction::Unscript(0)).unwrap();
    game.advance(63).unwrap();
    assert_eq!(
        mine(&game).affairs.incident_record.iter().map(|(kind, _)| *kind).collect::<Vec<_>>(),
        [HazardKind::Raid]
    );
    assert!(listed(&game).is_empty());
}

#[test]
fn the_product_and_the_life_are_asked_for_when_they_are_ticked() {
    let mut game = game("options.ask_for = ['product', 'life']\ncrew = [{ count = 4 }]");
    let mut asked = Vec::new();
    while let Some(question) = game.question().cloned() {
        asked.push(question.roll.name);
        game.answer(Reply::Total(41)).unwrap();
    }
    assert_eq!(asked, [RollName::Product, RollName::Life]);
    let view = opened(&saved(&game)).view(true);
    assert_eq!(view.rolls().iter().filter(|roll| roll.typed).map(|roll| roll.result).collect::<Vec<_>>(), [41, 41]);
}

#[test]
fn only_the_rolls_that_made_the_mine_are_of_its_start() {
    let mut game = game(&quiet("lairs = [{ kind = 'tomb', at_ft = 100, open = true }]"));
    let made = game.view(true).rolls().len();
    game.give([Order::Delve(DelveOrder::SetOut(OPENING, Outfit::default()))]).unwrap();
    shiftboss_autoplay::delvers::lead(DelveBot::Reckless, &mut game);
    let view = game.view(true);
    assert!(view.rolls().iter().any(|roll| roll.name == RollName::Attack && roll.shift.0 == 0));
    assert!(view.rolls().iter().enumerate().all(|(nth, roll)| roll.made_the_mine() == (nth < made)));
}
