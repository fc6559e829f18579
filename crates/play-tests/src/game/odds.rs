//! That the odds which are quoted for a fight are the odds that are played.

use crate::*;
use shiftboss_campaign::policy::Searching;
use shiftboss_game::{Game, Order};
use shiftboss_rules::people::Job;
use shiftboss_sim::common::ids::{ClaimId, IncidentId};
use shiftboss_sim::dm::DmOrder;
use shiftboss_sim::incidents::choices::Answer;
use shiftboss_sim::incidents::hidden::{Presets, ScriptedEvent};
use shiftboss_sim::incidents::kind::HazardKind;

/// A mine with three guards, a shift after some orcs were first seen watching it.
fn awaiting_a_raid(more: &str) -> Game {
    let raid = "events = [{ week = 1, kind = 'raid', creature = 'orc', count = 9 }]";
    played(&quiet(&format!("{more}\n{raid}\n[[crew]]\njob = 'guard'\ncount = 3")), 1)
}

fn quote_for_arming(game: &Game) -> u32 {
    let affairs = &mine(game).affairs;
    affairs.choices[0].iter().find(|choice| choice.answer == Answer::ArmTheMiners).unwrap().chance.unwrap()
}

#[test]
fn a_fight_is_won_as_often_as_is_quoted_with_the_owner_and_without() {
    const FIGHTS: u32 = 600;
    for owner in ["owner.present = true", "owner.present = false"] {
        let wins = |seed: &u32| {
            let mut game = awaiting_a_raid(&format!("seed = {seed}\n{owner}"));
            game.give([Order::Answer(ClaimId(0), (IncidentId(0), Answer::ArmTheMiners))]).unwrap();
            game.advance(20).unwrap();
            story(&game).contains("The defenders hold the field")
        };
        let (quoted, won) = (quote_for_arming(&awaiting_a_raid(owner)), (0..FIGHTS).filter(wins).count() as u32);
        assert!(
            (10..90).contains(&quoted) && quoted.abs_diff(100 * won / FIGHTS) <= 5,
            "{owner}: {quoted}%, {won} won"
        );
    }
}

#[test]
fn a_quote_counts_a_searching_owner_only_if_he_will_be_back_in_time() {
    let back_at = |shift| {
        let mut snapshot = awaiting_a_raid("land = { seed = 1, search = 'F1' }").snapshot();
        snapshot.state.land.search.iter_mut().for_each(|search| search.ends.0 = shift);
        quote_for_arming(&Game::resume(snapshot).unwrap())
    };
    let [present, absent] = ["", "owner.present = false"].map(|owner| quote_for_arming(&awaiting_a_raid(owner)));
    assert!(present > absent);
    assert_eq!([back_at(3), back_at(20)], [present, absent]);
}

#[test]
fn a_quote_counts_the_wounded_only_if_they_will_have_healed() {
    let with_wounds_of = |damage| {
        let mut game = awaiting_a_raid("");
        let guards: Vec<_> =
            mine(&game).crew.iter().filter(|hand| hand.post.job == Job::Guard).map(|it| it.worker.id).collect();
        game.give(guards.into_iter().map(|id| Order::Dm(ClaimId(0), DmOrder::Wound(id, damage)))).unwrap();
        let quoted = quote_for_arming(&game);
        game.advance(mine(&game).affairs.incidents[0].due.unwrap().0 - 2).unwrap();
        (quoted == quote_for_arming(&awaiting_a_raid("")), mine(&game).crew.iter().all(|hand| hand.is_fit()))
    };
    assert_eq!([3, 4].map(with_wounds_of), [(true, true), (false, false)]);
}

#[test]
fn neither_a_standing_search_nor_the_crews_move_takes_the_owner_from_a_fight_that_counts_on_him() {
    let mut game = company_at_work("");
    change_the_policy(&mut game, |policy| policy.searching = Searching::Wilderness);
    while game.players_view().mines.len() < 2 {
        game.advance(21).unwrap();
    }
    let mut snapshot = game.snapshot();
    snapshot.state.land.search = None;
    let raid = ScriptedEvent { week: 1, kind: HazardKind::Raid, presets: Presets::default() };
    snapshot.state.claims[0].hidden.script.push(raid);
    let mut game = Game::resume(snapshot).unwrap();
    game.advance(1).unwrap();
    send_everyone(&mut game, 1);
    assert!(mine(&game).affairs.incidents.iter().any(|incident| incident.is_a_band_on_its_way()));
    while mine(&game).affairs.incidents.iter().any(|incident| incident.is_a_band_on_its_way()) {
        assert!(mine(&game).affairs.owner_is_here);
        game.advance(1).unwrap();
    }
    game.advance(3).unwrap();
    assert!(game.players_view().land.search.is_some() && game.players_view().owner.home == ClaimId(1));
}
