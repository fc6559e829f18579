//! Timber, groans and rescues.

use crate::mountains::*;
use crate::{mine, story};
use glam::DVec3;
use shiftboss_autoplay::Bot;
use shiftboss_game::Game;
use shiftboss_game::mountain::rescue::Rescue;
use shiftboss_game::notices::all_notices;
use shiftboss_game::orders::MountainOrder;
use shiftboss_rules::calendar::SHIFTS_PER_WEEK;
use shiftboss_rules::people::Job;
use shiftboss_rules::units::{Gp, Shifts};
use std::collections::BTreeSet;

/// The first vein is worked under a bare roof for twenty weeks. `watch` is called after each shift.
fn under_a_bare_roof(house_rules: &str, seed: u64, mut watch: impl FnMut(&mut Game)) -> Game {
    let mut game = mountain_under(&[CALM, "cave_in = { shored_percent = 2, bare_percent = 50 }", house_rules], seed);
    tell_the_mountain(&mut game, MountainOrder::TimberAsARule { drives: false, drifts: false }).unwrap();
    strike_the_first_vein(&mut game);
    while game.now().week() <= 20 && game.advance(1).is_ok() {
        watch(&mut game);
    }
    game
}

#[test]
fn most_falls_groan_first_and_some_groans_hold() {
    let (mut falls, mut foretold, mut held) = (0, 0, 0);
    for seed in 0..8 {
        let (mut groaned, mut before) = (false, 0);
        let game = under_a_bare_roof("", seed, |game| {
            let view = game.players_view();
            if std::mem::replace(&mut before, view.falls.len()) < view.falls.len() {
                (falls, foretold) = (falls + 1, foretold + u32::from(groaned));
            }
            groaned = view.mountain.unwrap().groan.is_some();
        });
        held += story(&game).matches("It has held").count();
    }
    assert!(
        falls > 30 && 10 * foretold > 7 * falls && foretold < falls && held > 3,
        "{foretold} of {falls}, and {held}"
    );
}

#[test]
fn a_groan_changes_no_dice() {
    let falls = |groans| {
        under_a_bare_roof(groans, 2, |_| {}).players_view().falls.iter().map(|fall| fall.shift).collect::<Vec<_>>()
    };
    let warned = falls("");
    assert!(!warned.is_empty());
    assert_eq!(warned, falls("groans.silent_percent = 100"));
}

#[test]
fn those_who_are_pulled_out_are_not_caught_and_those_who_are_caught_are_shown_their_air() {
    let times_caught = |is_heeded: bool| {
        let mut times = 0;
        for seed in 0..6 {
            under_a_bare_roof("groans.silent_percent = 0", seed, |game| {
                _ = tell_the_mountain(game, MountainOrder::PullOut(is_heeded));
                if mine(game).crew.iter().any(|hand| hand.post.job == Job::Dig && hand.caught.is_some()) {
                    times += 1;
                    let notices = all_notices(&game.players_view());
                    assert!(notices.iter().any(|it| it.title == Some("A rescue") && it.text.contains("with air for")));
                }
            });
        }
        times
    };
    let [heeded, ignored] = [true, false].map(times_caught);
    assert!(ignored > 10 && heeded == 0, "{heeded} and {ignored}");
}

#[test]
fn an_air_hole_gives_the_trapped_three_days_more() {
    let mut holes = 0;
    for seed in 0..6 {
        let game = under_a_bare_roof("chain.rubble_cu_ft_per_ft = 900", seed, |game| {
            ask(game, |known| Rescue::of(known)?.air_bore(known))
                .into_iter()
                .for_each(|bore| game.give(bore.orders).unwrap());
        });
        holes += story(&game).matches("The bore lets in air for 3 days more").count();
    }
    assert!(holes > 0);
}

#[test]
fn timber_grows_dearer_as_it_is_stood_and_a_passage_left_bare_takes_none() {
    let after_a_month = |drifts| {
        let mut game = mountain_at_work("");
        tell_the_mountain(&mut game, MountainOrder::TimberAsARule { drives: true, drifts }).unwrap();
        game.advance(4 * SHIFTS_PER_WEEK).unwrap();
        (game.rules().prices.timber_set_gp, mine(&game).bare_bays)
    };
    let [timbered, bare] = [true, false].map(after_a_month);
    assert!(timbered.0 > bare.0 + 3.0 && timbered.1 + 8 < bare.1, "{timbered:?} and {bare:?}");
}

#[test]
fn a_spent_dead_end_is_walled_up_with_any_rubble_in_it_and_the_chance_falls_as_was_quoted() {
    let mut with_rubble = 0;
    for seed in 0..6 {
        let mut game = under_a_bare_roof("", seed, |_| {});
        let Some((ends, remedy)) = ask(&game, |known| Some((known.spent_dead_ends(), known.wall_up_the_dead_ends()?)))
        else {
            continue;
        };
        with_rubble += mine(&game).heaps.iter().filter(|heap| ends.contains(&heap.passage)).count();
        let before = mine(&game).cave_in_percent.unwrap();
        game.give(remedy.orders).unwrap();
        let after = mine(&game).cave_in_percent.unwrap();
        assert_eq!(before != after, remedy.terms.contains(&format!("from {before}% to {after}%")), "{}", remedy.terms);
    }
    assert!(with_rubble > 0);
}

#[test]
fn a_groan_tells_about_how_much_air_there_would_be() {
    let mut ratios = Vec::new();
    for seed in 0..8 {
        let mut foretold = None;
        under_a_bare_roof("chain.percent = 0", seed, |game| {
            let trapped = mine(game).crew.iter().filter_map(|hand| hand.caught).find(|caught| !caught.buried);
            ratios.extend(foretold.zip(trapped).map(|(air, caught): (Shifts, _)| caught.air.get() / air.get()));
            foretold = ask(game, |known| known.mountain.groan.as_ref()?.air).filter(|_| trapped.is_none());
        });
    }
    ratios.sort_by(f64::total_cmp);
    assert!(ratios.len() >= 4 && (0.75..1.25).contains(&ratios[ratios.len() / 2]), "{ratios:?}");
}

#[test]
fn the_view_knows_just_where_rubble_keeps_a_bore_from_being_begun() {
    let mut answers = BTreeSet::new();
    for seed in 0..4 {
        let mut game = mountain_under(
            &["ventures.mountain = { purse_gp = 900000, graces = 0, payments_gp = [1, 1, 1, 999999] }"],
            seed,
        );
        Bot::NeverShore.play(&mut game, |_, _| {});
        let mut snapshot = game.snapshot();
        snapshot.campaign.as_mut().unwrap().company.ending = None;
        snapshot.state.books.purse = Some(Gp::whole(900_000));
        let mut game = Game::resume(snapshot).unwrap();
        let spots = ask(&game, |known| {
            known
                .starts()
                .all()
                .iter()
                .step_by(5)
                .map(|&(spot, floor)| (spot, floor, known.is_cut_off(spot)))
                .collect::<Vec<_>>()
        });
        for (spot, floor, is_cut_off) in spots {
            assert_eq!(
                tell_the_mountain(&mut game, MountainOrder::Bore(spot, (floor - DVec3::Z).to_array())).is_err(),
                is_cut_off,
                "seed {seed}: {spot:?}"
            );
            answers.insert(is_cut_off);
        }
    }
    assert_eq!(answers.len(), 2);
}
