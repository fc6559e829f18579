//! The model's own promises, tested on its world.

use crate::{company_at_work, exposed_to, game, played, quiet, saved_state};
use bevy_ecs::prelude::*;
use shiftboss_autoplay::soak;
use shiftboss_campaign::miners::{Miner, Whereabouts};
use shiftboss_campaign::schedule::company_schedule;
use shiftboss_game::{Game, Order, Secrets, Snapshot};
use shiftboss_rules::scramble::UnloggedRng;
use shiftboss_sim::common::dice::DiceOrder;
use shiftboss_sim::common::ids::{ClaimId, FaceId};
use shiftboss_sim::people::departures::{Kill, Leave, Leaving};
use shiftboss_sim::people::hiring::{CrewOrder, Hiring};
use shiftboss_sim::people::worker::{Location, Post, Worker, WorksAt};
use shiftboss_sim::schedule::{new_world, settle, shift_schedule, shift_schedule_without_shortcuts};

#[test]
fn a_miner_is_one_entity_at_work_in_town_and_in_his_grave_and_a_namesake_does_not_share_his_death() {
    let mut world = new_world();
    company_at_work("").snapshot().restore(&mut world);
    let (mut shift, mut company) = (shift_schedule(), company_schedule());
    let mut play_a_shift = |world: &mut World| {
        shift.run(world);
        company.run(world);
        settle(world);
    };
    let mut miners: Vec<_> = world
        .query_filtered::<(&Worker, Entity), With<Miner>>()
        .iter(&world)
        .map(|(worker, entity)| (worker.id, entity))
        .collect();
    miners.sort();
    let [(_, miner), (_, namesake), ..] = miners[..] else { panic!("a company starts with a crew") };
    [miner, namesake].into_iter().for_each(|entity| world.get_mut::<Worker>(entity).unwrap().name = "Durin".into());

    let (mut seen_in_camp, mut seen_below) = (false, false);
    for _ in 0..63 {
        play_a_shift(&mut world);
        seen_in_camp |= matches!(world.get(miner), Some(Location::Camp));
        seen_below |= matches!(world.get(miner), Some(Location::Below(_)));
    }
    assert!(seen_in_camp && seen_below && world.get::<WorksAt>(miner).is_some());

    world.trigger(Leave { claim: ClaimId(0), workers: vec![namesake], why: Leaving::PaidOff });
    world.trigger(Kill::by(["falls", "fall"], ClaimId(0), vec![miner]));
    world.flush();
    shiftboss_campaign::order::catch_up(&mut world);
    let away = |entity| world.get::<Miner>(entity).unwrap().away;
    assert!(matches!((away(miner), away(namesake)), (Some(Whereabouts::Dead(_)), Some(Whereabouts::InTown))));
    assert_eq!(world.query::<&Miner>().iter(&world).count(), miners.len());
}

#[test]
fn an_order_that_names_a_face_the_mine_does_not_have_is_refused() {
    let mut game = game(&quiet(""));
    let hire_for = |face| {
        let post = Post { face: FaceId(face), ..Post::default() };
        Order::Crew(ClaimId(0), CrewOrder::Hire(Hiring::of(1, shiftboss_rules::people::Race::Human, post)))
    };
    assert!(game.give([hire_for(0)]).is_err() && game.give([hire_for(3)]).is_err());
    game.give([hire_for(2)]).unwrap();
}

#[test]
fn under_random_orders_the_schedules_shortcuts_skip_nothing_that_had_to_be_done() {
    for seed in 0..16 {
        let (mut game, dice) = (soak::opening(seed), &mut UnloggedRng::of([seed]));
        let (mut world, mut shift) = (new_world(), shift_schedule_without_shortcuts());
        while game.now().0 < 1200 {
            soak::random_orders(&game.players_view(), dice).into_iter().for_each(|orders| _ = game.give(orders));
            game.snapshot().restore(&mut world);
            let shifts = 1 + dice.below(30);
            game.advance(shifts).unwrap();
            for _ in 0..shifts {
                shift.run(&mut world);
                // A new one remembers nothing of where the places are.
                shiftboss_delve::in_the_mine::digging_into_places().run(&mut world);
            }
            let the_long_way = Game::resume(Snapshot::capture(&world)).unwrap();
            let [quick, long] = [&game, &the_long_way].map(saved_state);
            let parting = quick.bytes().zip(long.bytes()).take_while(|(one, other)| one == other).count();
            let there = |text: &str| text.chars().skip(parting.saturating_sub(300)).take(600).collect::<String>();
            assert!(quick == long, "seed {seed}, by shift {}:\n{}\n{}", game.now().0, there(&quick), there(&long));
        }
    }
}

#[test]
fn a_view_that_shares_parts_with_earlier_ones_is_the_same_as_a_first_view() {
    let mut places_seen = 0;
    for seed in 0..12 {
        let (mut game, dice) = (soak::opening(seed), &mut UnloggedRng::of([seed, 1]));
        for _ in 0..250 {
            match dice.below(20) {
                0 => _ = game.undo(),
                5 => _ = game.give([Order::Dice(DiceOrder::Reseed(dice.below(9).into()))]),
                1..5 => {
                    soak::random_orders(&game.players_view(), dice).into_iter().for_each(|orders| _ = game.give(orders))
                }
                _ => _ = game.advance(1 + dice.below(2) * dice.below(12)),
            }
            let [shared, first] = [&game, &Game::resume(game.snapshot()).unwrap()].map(|game| {
                let view = game.view(true);
                let workings: Vec<_> = view.known.mines.iter().map(|mine| (&mine.passages, &mine.junctions)).collect();
                let Secrets { truths, mines, .. } = view.secrets.as_ref().unwrap();
                places_seen += truths.iter().filter(|truth| truth.opening.is_some()).count();
                serde_json::to_string(&(workings, truths, mines)).unwrap()
            });
            assert!(shared == first, "seed {seed}, at shift {}:\n{shared}\n{first}", game.now().0);
        }
    }
    assert!(places_seen > 0);
}

#[test]
fn a_week_that_begins_at_a_checkpoint_has_the_same_odds_of_hazards() {
    // The odds of claim-jumpers go by the number of ways in, which is derived.
    let raise = "passages = [{ name = 'Raise', from = 'drift 1', at_ft = 60, to = 'surface' }]";
    let sheet = exposed_to("'claim'", &format!("orders.sell = 'raw'\nclaim.kind = 'wilderness'\n{raise}"));
    let mut game = played(&sheet.replace("site.deep = true", "ground.water_table_ft = 'none'"), 21);
    // Undo and forecasts play straight on from a restored state, in which nothing derived has been worked out.
    let mut world = new_world();
    game.snapshot().restore(&mut world);
    shift_schedule().run(&mut world);
    game.advance(1).unwrap();
    assert!(saved_state(&Game::resume(Snapshot::capture(&world)).unwrap()) == saved_state(&game));
}
