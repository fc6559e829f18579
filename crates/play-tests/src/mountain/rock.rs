//! What lies in the rock, and the signs that it gives.

use crate::mountains::*;
use crate::{mine, order_a_plan, seen_by_players, spot, story, straight};
use glam::DVec3;
use shiftboss_autoplay::Bot;
use shiftboss_game::Game;
use shiftboss_game::orders::MountainOrder;
use shiftboss_mountain::hidden::{Cause, Content};
use shiftboss_mountain::leads::{Lead, LeadId, LeadState};
use shiftboss_mountain::market::worth_of_a_man_week;
use shiftboss_mountain::mountain::Character;
use shiftboss_rules::calendar::SHIFTS_PER_WEEK;
use shiftboss_rules::digging::Rock;
use shiftboss_rules::find::{Deposit, Metal, Ore};
use shiftboss_rules::mountain::Ware;
use shiftboss_rules::named::Named;
use shiftboss_rules::units::{Gp, ManWeeks};
use shiftboss_sim::digging::planning::PlanOrder;
use std::collections::BTreeSet;

fn causes(game: &Game) -> Vec<Cause> {
    game.snapshot().mountain.unwrap().rock.causes
}

#[test]
fn forty_veins_lie_in_the_block_and_the_richer_lie_deeper() {
    for seed in 0..20 {
        let game = mountain_under(&[], seed);
        let (claim, all) = (mine(&game).claim.clone(), causes(&game));
        let mut veins: Vec<_> = all.iter().filter_map(|cause| Some((cause.place(), cause.deposit()?))).collect();
        assert_eq!(veins.len(), 40);
        for (place, deposit) in &veins {
            assert!(
                claim.block.unwrap().holds(*place) && claim.plot.relief.height(place.x, place.y) > place.z,
                "seed {seed}"
            );
            assert!(Ware::of(deposit) != Ware::Mithril || claim.rock_at(place.z) == Rock::Hard, "seed {seed}");
        }
        veins.sort_by(|one, other| other.0.z.total_cmp(&one.0.z));
        let worth = |third: usize| {
            veins.iter().skip(13 * third).take(13).map(|(_, it)| worth_of_a_man_week(it, game.rules())).sum::<Gp>()
        };
        assert!(worth(0) < worth(1) && worth(1) < worth(2), "seed {seed}");
    }
}

#[test]
fn mountains_come_in_every_character() {
    let seen: BTreeSet<_> =
        (0..30).map(|seed| ask(&mountain_under(&[], seed), |known| known.mountain.character)).collect();
    assert_eq!(seen.len(), Character::ALL.len());
}

#[test]
fn the_first_lead_is_assayed_and_is_struck_within_three_weeks() {
    for seed in 0..40 {
        let mut game = mountain_under(&[CALM], seed);
        assert!(ask(&game, |known| known.mountain.leads[0].assay.is_some()
            && known.mountain.open_leads().any(Lead::is_rumoured)));
        strike_the_first_vein(&mut game);
        assert!(game.now().week() <= 3, "seed {seed}: {}", game.now());
    }
}

#[test]
fn every_sign_is_honest_and_a_second_narrows_the_doubt() {
    let (mut doubts, mut within) = ([Vec::new(), Vec::new()], Vec::new());
    for seed in 0..8 {
        let mut game = mountain_under(
            &["ventures.mountain.payments_gp = [100, 100, 900000]", "ventures.mountain.graces = 0"],
            seed,
        );
        Bot::Careful.play(&mut game, |_, _| {});
        let leads = ask(&game, |known| known.mountain.leads.clone());
        for (cause, lead) in causes(&game).iter().filter_map(|cause| Some((cause, &leads[cause.lead?.index()]))) {
            assert!(lead.signs.iter().all(|sign| sign.allows(cause.place())), "seed {seed}: {lead:?}");
            within.push(lead.place().distance(cause.place()) <= lead.doubt_ft);
            if !lead.is_proved() {
                doubts[usize::from(lead.signs.len() > 1)].push(lead.doubt_ft);
            }
        }
    }
    let [one, several] = doubts.map(|doubts| doubts.iter().sum::<f64>() / doubts.len() as f64);
    assert!(several < 0.7 * one, "{several} and {one}");
    let right = within.iter().filter(|is| **is).count();
    assert!(within.len() > 60 && 10 * right > 8 * within.len(), "{right} of {}", within.len());
}

#[test]
fn a_bore_takes_its_days_and_a_hit_gives_the_place_and_the_worth() {
    let mut game = mountain_under(&[CALM], 1);
    let vein = causes(&game).into_iter().find(|cause| cause.lead == Some(LeadId(0))).unwrap();
    let (from, bore) =
        ask(&game, |known| known.starts().bore_through(vein.place(), None, known.view.now, known.rules).unwrap());
    let purse = game.players_view().purse();
    tell_the_mountain(&mut game, MountainOrder::Bore(from, bore.end)).unwrap();
    assert!(tell_the_mountain(&mut game, MountainOrder::Bore(from, bore.end)).is_err(), "a second click buys nothing");
    assert_eq!(game.players_view().purse(), purse - bore.price);
    game.advance(bore.ends.0 - 1).unwrap();
    assert!(!ask(&game, |known| known.mountain.leads[0].is_proved()));
    game.advance(1).unwrap();
    assert_eq!(ask(&game, |known| known.mountain.leads[0].place), vein.place);
    tell_the_mountain(&mut game, MountainOrder::Bore(from, (DVec3::from(bore.start) + DVec3::Z * 3.0).to_array()))
        .unwrap();
    game.advance(3).unwrap();
    assert!(story(&game).matches("The bore finds").count() == 2 && story(&game).matches("gp a man-week").count() == 1);
    for end in [[0.0, 0.0, -390.0], [f64::NAN; 3]] {
        assert!(tell_the_mountain(&mut game, MountainOrder::Bore(from, end)).is_err());
    }
}

#[test]
fn the_players_view_is_the_same_whatever_lies_in_rock_that_has_given_no_sign() {
    for seed in 0..4 {
        let begin =
            || mountain_under(&["ventures.mountain.payments_gp = [100, 900000]", "ventures.mountain.graces = 0"], seed);
        let (mut game, mut orders) = (begin(), Vec::new());
        Bot::Careful.play(&mut game, |view, given| orders.push((view.now, given.to_vec())));
        let silent: Vec<_> =
            causes(&game).into_iter().filter(|cause| cause.lead.is_none()).map(|cause| cause.place).collect();
        assert!(silent.len() > 10);

        let mut other = begin().snapshot();
        let hidden = &mut other.mountain.as_mut().unwrap().rock.causes;
        hidden.retain(|cause| !silent.contains(&cause.place) || cause.deposit().is_some() && cause.place[0] > 0.0);
        for cause in hidden.iter_mut().filter(|cause| silent.contains(&cause.place)) {
            let deposit = Deposit::Ore(Ore { metal: Metal::Platinum, quality: 9, pure: true, placer_percent: None });
            cause.content = Content::Vein { deposit, life: ManWeeks::whole(999), heading_deg: 0.0 };
        }
        other.state.claims[0]
            .hidden
            .pockets
            .retain(|pocket| pocket.anchor.position.is_none_or(|it| !silent.contains(&it.floor)));
        let mut games = [begin().snapshot(), other].map(|snapshot| Game::resume(snapshot).unwrap());
        for (shift, given) in orders.into_iter().filter(|(_, given)| !given.is_empty()) {
            for game in &mut games {
                game.advance(shift.0 - game.now().0).unwrap();
                game.give(given.clone()).unwrap();
            }
            assert!(seen_by_players(&games[0]) == seen_by_players(&games[1]), "seed {seed}, {shift}");
        }
    }
}

#[test]
fn a_rival_takes_the_vein_that_he_reaches_first() {
    let is_contested = |game: &Game| ask(game, |known| known.mountain.rival.is_some());
    let mut game = (0..).map(|seed| mountain_under(&[CALM], seed)).find(is_contested).unwrap();
    let veins = causes(&game).len();
    game.advance(20 * SHIFTS_PER_WEEK).unwrap();
    let lost = ask(&game, |known| known.mountain.leads.iter().filter(|lead| lead.state == LeadState::Lost).count());
    assert!(lost > 0);
    assert_eq!(causes(&game).len(), veins - lost);
}

#[test]
fn nothing_is_dug_outside_the_block_or_too_steeply() {
    let mut game = mountain_under(&[CALM], 1);
    let from = spot(&game, "the old north drift", 20);
    let mut lay =
        |feet, slope_deg| order_a_plan(&mut game, PlanOrder::Lay("Trial".into(), straight(from, feet, 0.0, slope_deg)));
    assert!(lay(300, 0.0).is_err() && lay(40, -45.0).is_err());
    lay(40, -30.0).unwrap();
}
