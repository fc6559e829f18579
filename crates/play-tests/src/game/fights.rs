//! The record of a fight, and breaking one off.

use crate::*;
use shiftboss_game::views::{Fight, Outcome};
use shiftboss_rules::fight::Side;
use shiftboss_rules::rolls::RollName;

const A_ROUND_OF_MISSES: &str = "dice.attack = [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1]";

/// By six orcs, in the tenth shift.
fn raided(more: &str) -> Game {
    let raid = "events = [{ week = 1, kind = 'raid', creature = 'orc', count = 6 }]";
    played(&quiet(&format!("{raid}\n{more}\n[[crew]]\njob = 'guard'\ncount = 8")), 10)
}

fn the_fight(game: &Game) -> Fight {
    game.players_view().fights.last().expect("there has been a fight").clone()
}

#[test]
fn a_fights_record_has_the_dice_that_were_rolled_and_the_dead_that_were_told_of() {
    let game = raided("");
    let (view, fight) = (game.players_view(), the_fight(&game));
    let rolled: Vec<_> = view.rolls.iter().filter(|roll| roll.name == RollName::Attack).map(|it| it.result).collect();
    assert_eq!(fight.rounds.iter().flatten().map(|blow| blow.die).collect::<Vec<_>>(), rolled);
    let slain = fight.hit_points_after(fight.rounds.len(), Side::Theirs).iter().filter(|left| **left == 0).count();
    assert!(slain > 0 && fight.defenders.len() == 9);
    assert_eq!(slain as u32, view.mine().affairs.incidents[0].band.unwrap().slain);
    assert_eq!(the_fight(&reloaded(&game)), fight);
}

#[test]
fn a_fight_that_is_broken_off_keeps_its_rounds_and_loses_the_field() {
    let mut game = raided(A_ROUND_OF_MISSES);
    let whole = the_fight(&game);
    game.break_off(0, 1).unwrap();
    let broken = the_fight(&game);
    assert_eq!((&broken.rounds[..], broken.outcome), (&whole.rounds[..1], Outcome::BrokenOff));
    assert_told(&game, "The fight is broken off.");
    assert_eq!(mine(&game).affairs.incidents[0].won, Some(false));
    assert!(mine(&game).crew.iter().all(|hand| hand.hurt.is_none()), "every blow of that round missed");

    let mut reopened = opened(&saved(&game));
    assert_eq!(the_fight(&reopened), broken);
    reopened.undo().unwrap();
    assert_eq!(the_fight(&reopened), whole);
}

#[test]
fn those_who_fall_are_carried_off_when_a_fight_is_broken_off() {
    // The first guard is struck down, but is not so far below 0 that he dies.
    let attacks = [[1; 9].as_slice(), &[1, 20, 1, 1, 1, 1]].concat();
    let mut game = raided(&format!("dice.attack = {attacks:?}\ndice.damage = [6]"));
    assert_eq!(the_fight(&game).hit_points_after(1, Side::Ours)[1], 0);
    game.break_off(0, 1).unwrap();
    assert!(mine(&game).claim.dead.is_empty());
    assert_eq!(mine(&game).crew.iter().filter(|hand| hand.hurt.is_some()).count(), 1);
}

#[test]
fn a_fight_cannot_be_broken_off_before_it_begins_after_it_ends_or_in_a_later_shift() {
    let mut game = raided(A_ROUND_OF_MISSES);
    let rounds = the_fight(&game).rounds.len();
    assert!(
        rounds > 1 && [(0, 0), (0, rounds), (1, 1)].iter().all(|&(nth, after)| game.break_off(nth, after).is_err())
    );
    game.advance(1).unwrap();
    assert!(game.break_off(0, 1).is_err());
}
