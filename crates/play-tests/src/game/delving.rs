//! Expeditions, as they touch the mine.

use crate::*;
use proptest::prelude::*;
use serde_json::{Value, json};
use shiftboss_autoplay::delvers::{DelveBot, DelveTally};
use shiftboss_delve::DelveOrder;
use shiftboss_delve::chart::CellId;
use shiftboss_delve::deed::Deed;
use shiftboss_delve::dungeon::{Cover, Door, Hoard};
use shiftboss_delve::grid::{Square, Way};
use shiftboss_delve::party::Who;
use shiftboss_delve::recruits::Outfit;
use shiftboss_delve::routes::Goal;
use shiftboss_delve::standalone::{OPENING, mine_at_a_breach};
use shiftboss_files::{Fault, report, save};
use shiftboss_game::{Game, Order, Reply};
use shiftboss_rules::Rules;
use shiftboss_rules::doors::DoorKind;
use shiftboss_rules::forcing::Barrier;
use shiftboss_rules::rolls::RollName;
use shiftboss_rules::scramble::UnloggedRng;
use shiftboss_sim::common::ids::{ClaimId, WorkerId};
use shiftboss_sim::common::order::OrderResult;
use shiftboss_sim::dm::DmOrder;
use shiftboss_sim::hazard_play::openings::OpeningOrder;
use shiftboss_sim::people::hiring::CrewOrder;
use std::path::Path;
const OPEN_TOMB: &str = "purse_gp = 5000\nlairs = [{ kind = 'tomb', at_ft = 100, open = true }]";

fn lead(game: &mut Game, deed: Deed) -> OrderResult {
    game.give([Order::Delve(DelveOrder::Do(deed))])
}

fn set_out(game: &mut Game, outfit: Outfit) -> OrderResult {
    game.give([Order::Delve(DelveOrder::SetOut(OPENING, outfit))])
}

fn in_the_tomb(more: &str, outfit: Outfit) -> Game {
    let mut game = game(&quiet(&format!("{OPEN_TOMB}\ndice.wandering = {:?}\n{more}", [6; 40])));
    set_out(&mut game, outfit).unwrap();
    game
}

fn three_miners() -> Outfit {
    Outfit { members: (0..3).map(|id| (Who::Crew(WorkerId(id)), false)).collect(), ..Outfit::default() }
}

/// The game as it would be if its save said something else.
fn edited(game: &Game, edit: impl FnOnce(&mut Value)) -> Result<Game, Fault> {
    let mut save: Value = serde_json::from_str(&saved_state(game)).unwrap();
    edit(&mut save["game"]["delving"]);
    save::from_text(&save.to_string(), Path::new("save.json"))
}

fn as_saved(game: &Game) -> Value {
    serde_json::from_str::<Value>(&saved_state(game)).unwrap()["game"]["delving"].take()
}

/// A bot's next deeds.
fn bot_plays(game: &mut Game, bot: DelveBot, most: usize) -> Vec<Deed> {
    let mut bound_for = None;
    let next =
        || game.below().and_then(|known| bot.choose(known, &mut bound_for)).inspect(|deed| lead(game, *deed).unwrap());
    std::iter::from_fn(next).take(most).collect()
}

fn at_a_breach(seed: u64) -> Game {
    let mut game = Game::found(&mine_at_a_breach(None, seed), seed, Rules::built_in()).unwrap();
    set_out(&mut game, Outfit::default()).unwrap();
    game
}

#[test]
fn the_mine_plays_a_shift_for_each_48_turns_below_without_those_who_went() {
    let mut game = in_the_tomb("", three_miners());
    assert!(
        game.advance(1).is_err()
            && game.give([Order::Crew(ClaimId(0), CrewOrder::Dismiss([WorkerId(0)].into()))]).is_err()
    );
    let shifts =
        [47, 1].map(|turns| (0..turns).try_for_each(|_| lead(&mut game, Deed::Rest)).map(|()| game.now().0).unwrap());
    assert_eq!((shifts, number(&game, "dug_cu_ft")), ([0, 1], 7.0 * 50.0));
    lead(&mut game, Deed::Rest).and(lead(&mut game, Deed::Leave)).unwrap();
    assert_eq!(game.now().0, 2, "the shift that was begun is played out");
    game.advance(2).unwrap();
    assert_eq!(number(&game, "dug_cu_ft"), 17.0 * 50.0);
}

#[test]
fn treasure_goes_in_the_ledger_only_when_it_is_carried_out() {
    let mut game =
        edited(&in_the_tomb("", Outfit::default()), |it| it["expedition"]["party"]["haul"]["gems_gp"] = 1000.into())
            .unwrap();
    assert_eq!([number(&game, "accounts/sales"), number(&game, "accounts/other")], [0.0, 263.7]);
    lead(&mut game, Deed::Leave).unwrap();
    assert_eq!([number(&game, "accounts/sales"), number(&game, "accounts/wages")], [1000.0, 480.0]);
}

#[test]
fn the_dead_stay_dead_and_the_hurt_are_laid_up() {
    let mut outfit = three_miners();
    outfit.members.insert(1, (Who::Hired(0), false));
    let trap = |snare: &str| json!({ "snare": snare, "trigger": "plate", "is_known": false, "is_sprung": false });
    let game = in_the_tomb("dice.trap_save = [20, 20, 20]\ndice.trap_damage = [3]", outfit);
    let mut game = edited(&game, |it| {
        let tiles = &mut it["visited"][0]["dungeon"]["tiles"];
        (tiles["0 0 1"]["trap"], tiles["0 0 2"]["trap"], tiles["0 0 3"]["trap"]) =
            (trap("poison needle"), trap("poison needle"), trap("spear trap"));
    })
    .unwrap();
    let for_hire = |game: &Game| game.players_view().delving.guild.for_hire(1, game.rules()).remove(0).name;
    let hired = for_hire(&game);
    let deeds = [[Deed::Step(Way::Ahead); 3], [Deed::Step(Way::Back); 3]].concat();
    deeds.into_iter().chain([Deed::Leave]).try_for_each(|deed| lead(&mut game, deed)).unwrap();
    assert_eq!([number(&game, "dead"), number(&game, "workers")], [1.0, 9.0]);
    assert!(for_hire(&game) != hired && mine(&game).crew[0].hurt.is_some_and(|hurt| hurt.damage == 3));
    assert!(set_out(&mut game, three_miners()).is_err());
}

#[test]
fn a_breach_can_be_walled_up_abandoned_or_entered_and_a_cleared_place_is_dug_through() {
    let breached = || {
        played(
            &quiet("lairs = [{ kind = 'outpost', at_ft = 103, creature = 'drow', count = 2 }]\ndice.attack = [1, 1]"),
            2,
        )
    };
    let dug_in_five_weeks =
        |game: &mut Game| game.advance(105).map(|()| mine(game).passages[1].dug.get() > 105.0).unwrap();
    let [mut walled, mut abandoned, mut entered] = [breached(), breached(), breached()];
    choose(&mut walled, "Wall up");
    choose(&mut abandoned, "Abandon face 1");
    assert!(set_out(&mut walled, Outfit::default()).is_err());
    assert_eq!([dug_in_five_weeks(&mut walled), dug_in_five_weeks(&mut abandoned)], [false; 2]);
    choose(&mut abandoned, "Take up the face");
    assert!(dug_in_five_weeks(&mut abandoned));

    set_out(&mut entered, Outfit::default()).unwrap();
    let empty_the_rest = |it: &mut Value| {
        it["visited"][0]["dungeon"]["rooms"].as_array_mut().unwrap()[1..]
            .iter_mut()
            .for_each(|room| room["dwellers"] = Value::Null)
    };
    let mut entered = edited(&entered, empty_the_rest).unwrap();
    while entered.below().unwrap().expedition.foes.is_none() {
        lead(&mut entered, Deed::Step(Way::Ahead)).unwrap();
    }
    lead(&mut entered, Deed::Prevail).unwrap();
    assert!(mine(&entered).affairs.incidents.is_empty(), "the band is gone from the drift at once");
    lead(&mut entered, Deed::Rest).unwrap();
    while let Some(deed) = entered.below().unwrap().toward(Goal::Cell(CellId::BREACH)) {
        lead(&mut entered, deed).unwrap();
    }
    lead(&mut entered, Deed::Leave).and(entered.advance(3)).unwrap();
    assert_eq!(
        (report(&entered)["places"][0]["state"].as_str(), mine(&entered).passages[1].dug.get()),
        (Some("cleared"), 110.0)
    );
}

#[test]
fn a_face_that_was_abandoned_to_a_tomb_is_taken_up_again_when_a_priest_has_been() {
    let mut game = played(&quiet("lairs = [{ kind = 'tomb', at_ft = 103, count = 1 }]\ndice.attack = [1]"), 2);
    choose(&mut game, "Abandon face 1");
    choose(&mut game, "priest");
    assert!(mine(&game).closures.0.is_empty());
}

#[test]
fn nobody_who_is_below_runs_off_with_the_stock() {
    let mut game = game(&quiet(&format!(
        "{OPEN_TOMB}\ndice.wandering = {:?}\nevents = [{{ week = 1, kind = 'runaway' }}]",
        [6; 99]
    )));
    let outfit = Outfit { members: (2..10).map(|id| (Who::Crew(WorkerId(id)), false)).collect(), ..Outfit::default() };
    set_out(&mut game, outfit).unwrap();
    while game.below().unwrap().room().is_none() {
        lead(&mut game, Deed::Step(Way::Ahead)).unwrap();
    }
    (0..21).for_each(|_| lead(&mut game, Deed::HoleUp).unwrap());
    assert_eq!((game.now().0, number(&game, "workers")), (21, 10.0));
}

#[test]
fn a_changed_roll_that_turns_the_party_aside_leaves_it_there_with_the_clock_stopped() {
    let mut game = in_the_tomb("dice.surprise = [6]", Outfit::default());
    [Deed::Rest, Deed::Rest, Deed::Rest, Deed::Leave].into_iter().try_for_each(|deed| lead(&mut game, deed)).unwrap();
    game.advance(42).unwrap();
    let check = game.view(true).rolls().iter().position(|roll| roll.name == RollName::Wandering).unwrap();
    game.change_roll(check, 1).unwrap();
    assert_eq!(
        (game.below().unwrap().expedition.foes.is_some(), game.now().0, game.take_dropped_orders()),
        (true, 0, 1)
    );
}

fn stirred_up(door: Option<DoorKind>, more: &str) -> Game {
    let mut game = game(&exposed_to("'monsters'", &format!("{OPEN_TOMB}\n{more}")));
    assert_eq!(odds(&game, "sortie"), 0.0);
    set_out(&mut game, Outfit::default()).unwrap();
    let mut game = edited(&game, |it| it["expedition"]["has_stirred_it_up"] = true.into()).unwrap();
    lead(&mut game, Deed::Leave).unwrap();
    door.inspect(|door| game.give([Order::Opening(OPENING, OpeningOrder::HangDoor(*door))]).unwrap());
    game
}

#[test]
fn a_place_that_is_stirred_up_and_left_sends_things_into_the_workings() {
    let mut game = stirred_up(None, "");
    assert_eq!(odds(&game, "sortie"), 40.0);
    game.advance(21 * 8).unwrap();
    assert_told(&game, "out into drift 1");
}

#[test]
fn a_door_bought_for_the_mine_holds_them_back_by_the_partys_own_rules() {
    let holds = |door, creature: &str, dice: &str| {
        let mut game = stirred_up(
            Some(door),
            &format!("events = [{{ week = 1, kind = 'sortie', creature = '{creature}', count = 5 }}]\n{dice}"),
        );
        game.advance(9).unwrap();
        assert_ne!(story(&game).contains("It holds"), story(&game).contains("broken down"));
        story(&game).contains("It holds")
    };
    let shoves = |last: &str| format!("dice.force_door = [1, 2, 2, 1, {last}]");
    assert_eq!(
        [holds(DoorKind::Reinforced, "orc", &shoves("1, 2")), holds(DoorKind::Reinforced, "orc", &shoves("1, 1"))],
        [true, false]
    );
    assert_eq!(
        [holds(DoorKind::Wooden, "skeleton", &shoves("1, 2")), holds(DoorKind::Wooden, "orc", "")],
        [true, false],
        "orcs have axes"
    );
    assert!(
        holds(DoorKind::Iron, "orc", &format!("dice.force_door = {:?}", [1; 6])),
        "only two can push, and it takes three 1s"
    );
    assert_eq!(
        ["[2, 2, 2]", "[2, 2, 1]"].map(|rolls| holds(DoorKind::Secret, "orc", &format!("dice.secret_door = {rolls}"))),
        [true, false]
    );
}

#[test]
fn a_fall_down_the_shaft_is_a_fall() {
    let mut game = game(&quiet("dice.fall = [120]").replace("depth_ft = 30", "depth_ft = 250"));
    game.give([Order::Dm(ClaimId(0), DmOrder::Drop(WorkerId(0)))]).unwrap();
    let report = report(&game);
    assert_eq!(
        (report["rolls"].as_array().unwrap().last().unwrap()["dice"].as_str(), report["dead"].as_u64()),
        (Some("20d6"), Some(1))
    );
}

#[test]
fn the_players_view_is_the_same_to_the_byte_whatever_is_unseen() {
    let mut changes = 0;
    for seed in 0..12 {
        let mut played = at_a_breach(seed);
        let deeds = bot_plays(&mut played, DelveBot::Cautious, 70);
        let afterwards = as_saved(&played);
        let (seen, seen_rooms) = (
            &afterwards["visited"][0]["bearings"]["ids"],
            afterwards["visited"][0]["bearings"]["rooms"].as_array().unwrap(),
        );
        let with_other_secrets = edited(&at_a_breach(seed), |it| {
            let dungeon = &mut it["visited"][0]["dungeon"];
            let rooms = dungeon["rooms"].as_array_mut().unwrap().iter_mut().enumerate();
            // On a level that the party has not come to, and so beyond even a listener's ear.
            let deepest = seen.as_object().unwrap().keys().map(|square| &square[..1]).max();
            for (_, room) in rooms.filter(|(nth, room)| {
                !seen_rooms.contains(&json!(nth)) && room["middle"].as_str().map(|it| &it[..1]) > deepest
            }) {
                // Clever dwellers stay so, since they mend doors, which a party can notice.
                let creature = room["dwellers"]["creature"].as_str().unwrap_or("troll").to_owned();
                (room["name"], room["dwellers"], room["in_view"]["coins"]) =
                    (json!("elsewhere"), json!({ "creature": creature, "count": 9, "slain": 0 }), json!(77));
            }
            let mut niches = dungeon["doors"].as_array().unwrap().clone();
            for (square, tile) in dungeon["tiles"].as_object_mut().unwrap() {
                if seen.get(square).is_none() {
                    tile["trap"] =
                        json!({ "snare": "poison needle", "trigger": "plate", "is_known": false, "is_sprung": false });
                    changes += 1;
                } else if tile["sides"][1] == "Wall" {
                    // In a wall that the party has walked past, and neither tapped nor searched.
                    let secret = Cover::Secret { sides: 6, catch: None };
                    tile["sides"][1] = json!({ "Door": niches.len() });
                    niches.push(json!(Door {
                        cover: Some(secret),
                        niche: Some(Hoard::default()),
                        ..Door::shut(Barrier::WOODEN, Square::BREACH.lowered(9))
                    }));
                }
            }
            dungeon["doors"] = niches.into();
        });
        let mut other = with_other_secrets.unwrap();
        deeds.into_iter().try_for_each(|deed| lead(&mut other, deed)).unwrap();
        let page = |game: &Game| shiftboss_files::export::page::html(&game.view(false));
        assert!(seen_by_players(&played) == seen_by_players(&other) && page(&played) == page(&other), "seed {seed}");
        assert_ne!(report::text(&played.view(true)), report::text(&other.view(true)));
    }
    assert!(changes > 1000);
}

#[test]
fn the_dm_sees_a_place_in_the_rock_as_the_party_will_find_it() {
    let mut game = game(&quiet("lairs = [{ kind = 'old workings', at_ft = 103, outcome = 'won' }]"));
    let dungeon = |game: &Game| {
        game.view(true).truths().map(|truth| truth.dungeon(game.rules()).into_owned()).collect::<Vec<_>>()
    };
    let foreseen = dungeon(&game);
    assert!(game.view(false).maps().is_empty() && report::text(&game.view(true)).contains("In view: "));
    game.advance(9).unwrap();
    assert_told(&game, "break into old workings");
    assert_eq!((foreseen.len(), &foreseen), (1, &dungeon(&game)));
}

#[test]
fn saving_after_every_deed_or_undoing_them_all_changes_nothing() {
    let mut whole = at_a_breach(3);
    let (start, deeds) = (saved_state(&whole), bot_plays(&mut whole, DelveBot::Reckless, 5000));
    let mut broken = at_a_breach(3);
    for deed in &deeds {
        lead(&mut broken, *deed).unwrap();
        broken = reloaded(&broken);
    }
    assert!(whole.below().unwrap().expedition.ending.is_some() && saved_state(&broken) == saved_state(&whole));
    deeds.iter().for_each(|_| whole.undo().unwrap());
    assert_eq!(saved_state(&whole), start);
}

#[test]
fn a_die_that_is_rolled_by_hand_holds_up_the_deed() {
    let mut game = game(&quiet(&format!("{OPEN_TOMB}\noptions.ask_for = ['wandering']")));
    set_out(&mut game, Outfit::default()).unwrap();
    (0..3).for_each(|_| lead(&mut game, Deed::Rest).unwrap());
    assert_eq!(
        (game.question().map(|it| it.roll.name), game.below().unwrap().expedition.now.turn()),
        (Some(RollName::Wandering), 3)
    );
    game.answer(Reply::Total(1)).unwrap();
    assert!(game.below().unwrap().expedition.foes.is_some());
}

#[test]
fn caution_wins_at_least_20_points_more_than_recklessness_and_checking_every_square_is_not_best() {
    let tally = |bot| DelveTally::over(1..201_u64, (bot, None), &Rules::built_in(), || {}).unwrap();
    let [cautious, reckless, thorough] = [DelveBot::Cautious, DelveBot::Reckless, DelveBot::Thorough].map(tally);
    assert!(cautious.wins >= reckless.wins + 40 && cautious.stuck + reckless.stuck + thorough.stuck == 0);
    // Both nearly always come out with something, so it takes the benchmark's 1,000 seeds to rank their wins.
    assert!(4 * cautious.treasure_gp > 5 * thorough.treasure_gp && cautious.cleared > 5 * thorough.cleared);
}

#[test]
fn taking_only_the_lit_choice_carries_out_at_most_half_of_what_thought_does_and_costs_a_life_one_time_in_three() {
    let tally = |bot| DelveTally::over(1..201_u64, (bot, None), &Rules::built_in(), || {}).unwrap();
    let [lit, thoughtful] = [DelveBot::Lit, DelveBot::Thoughtful].map(tally);
    assert!(
        2 * lit.treasure_gp <= thoughtful.treasure_gp && lit.stuck + thoughtful.stuck == 0,
        "{lit:?} {thoughtful:?}"
    );
    assert!(3 * lit.runs_with_a_death >= lit.runs, "{lit:?}");
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn any_deeds_on_offer_leave_a_game_that_can_be_saved(seed in 0..9999_u64) {
        let (mut game, dice) = (at_a_breach(seed), &mut UnloggedRng::of([seed]));
        for nth in 0..250 {
            let Some(known) = game.below().filter(|known| known.expedition.ending.is_none()) else { break };
            let offered: Vec<_> = known.offers().into_iter().map(|offer| offer.deed).filter(|deed| !matches!(deed, Deed::Leave | Deed::HoleUp) || nth > 200).collect();
            let deed = DelveBot::Reckless.choose(known, &mut None).filter(|_| dice.below(4) > 0).unwrap_or_else(|| dice.pick(&offered));
            lead(&mut game, deed).unwrap();
            if nth % 25 == 0 {
                game = reloaded(&game);
            }
        }
    }

    #[test]
    fn an_edited_expedition_is_refused_or_plays_on(leaves_picked: [prop::sample::Index; 12], value in prop::sample::select(&[0, 1, -1, 7, 255, 4_294_967_295_i64][..])) {
        let mut game = at_a_breach(2);
        bot_plays(&mut game, DelveBot::Reckless, 30);
        let mut pointers = Vec::new();
        leaves(&as_saved(&game), String::new(), &mut pointers);
        for leaf in leaves_picked {
            if let Ok(mut game) = edited(&game, |it| *it.pointer_mut(leaf.get::<String>(&pointers)).unwrap() = value.into()) {
                shiftboss_autoplay::delvers::lead(DelveBot::Reckless, &mut game);
                prop_assert!(!report::text(&game.view(true)).is_empty());
            }
        }
    }
}
