//! The DM stays in charge: his dice, his yes, and his changes.

use crate::*;
use shiftboss_autoplay::soak;
use shiftboss_game::decisions::decisions;
use shiftboss_game::{Game, Order, Reply};
use shiftboss_rules::calendar::ShiftNumber;
use shiftboss_rules::dice::{D100, Dice};
use shiftboss_rules::named::Named;
use shiftboss_rules::rolls::RollName;
use shiftboss_rules::scramble::UnloggedRng;
use shiftboss_rules::units::Feet;
use shiftboss_sim::claim::standing_orders::Selling;
use shiftboss_sim::common::dice::DiceOrder;
use shiftboss_sim::common::ids::{ClaimId, FaceId, WorkerId};
use shiftboss_sim::common::places::Spot;
use shiftboss_sim::dm::DmOrder;
use shiftboss_sim::dm::dials::Dial;
use shiftboss_sim::incidents::hidden::{Pocket, Presets};
use shiftboss_sim::incidents::kind::HazardKind;
use shiftboss_sim::ore::trade::TradeOrder;
use shiftboss_sim::people::hiring::CrewOrder;
use shiftboss_sim::secrets::Topic;
use shiftboss_sim::workings::vein::Bend;

fn dm(order: DmOrder) -> [Order; 1] {
    [Order::Dm(ClaimId(0), order)]
}

fn nth_roll(game: &Game, name: RollName) -> usize {
    game.view(true).rolls().iter().position(|roll| roll.name == name).unwrap()
}

fn decide(game: &mut Game, yes: bool) {
    let [decision] = decisions(&game.view(true)).try_into().unwrap();
    game.give([decision.answers[usize::from(!yes)].1.clone()]).unwrap();
}

#[test]
fn percentile_dice_can_be_typed_as_a_pair() {
    let pairs = [
        ("90 0", 90),
        ("00 and 1", 1),
        ("00, 0", 100),
        ("0 0", 100),
        ("7 40", 47),
        ("4+7", 47),
        ("00", 100),
        (" 26 ", 26),
    ];
    for (typed, total) in pairs {
        assert_eq!(D100.read_words(typed), Ok(total), "{typed}");
    }
    for impossible in ["101", "95 1", "90 10", "100 0", "1 2 3", "-5", "2.5", "", "ten", "99999999999"] {
        assert!(D100.read_words(impossible).is_err(), "{impossible}");
    }
    let two_d6 = Dice { count: 2, sides: 6 };
    assert!(two_d6.read_words("3 6") == Ok(9) && two_d6.read_words("2 7").is_err() && two_d6.read_words("1").is_err());
}

#[test]
fn weeks_away_stop_for_each_die_and_are_one_step_of_undo() {
    let mut game = game(&exposed_to("'cave-ins'", "options.ask_for = ['cave in']"));
    let before = saved_state(&game);
    game.go_away(6).unwrap();
    for _ in 0..6 {
        assert!(game.players_view().owner.away);
        game.answer(Reply::Total(90)).unwrap();
    }
    assert!(game.question().is_none() && game.now().0 == 126 && !game.players_view().owner.away);
    game.undo().unwrap();
    assert!(saved_state(&game) == before && !game.can_undo());

    game.go_away(6).unwrap();
    game.answer(Reply::StopHere).unwrap();
    assert!(game.now().0 < 21 && !game.players_view().owner.away);
}

#[test]
fn an_order_that_rolls_a_die_waits_for_it_too() {
    let sale = |total| {
        let mut game = played(&quiet("orders.haggle = true\noptions.ask_for = 'haggle'\nforeman.charisma = 10"), 21);
        game.give([Order::Trade(ClaimId(0), TradeOrder::SellNow(Selling::Raw))]).unwrap();
        assert_eq!((number(&game, "accounts/sales"), game.question().unwrap().dice), (0.0, Dice::one(20)));
        game.answer(Reply::Total(total)).unwrap();
        number(&game, "accounts/sales")
    };
    assert!(sale(10) > sale(11));
}

#[test]
fn every_die_that_is_asked_for_says_what_hangs_on_it() {
    let mut asked = std::collections::BTreeSet::new();
    for seed in 0..4 {
        let product = ["gold", "gemstones"][seed % 2];
        let mut game = game(&format!(
            "seed = {seed}\nfind = {{ product = '{product}', life_man_weeks = 900 }}\norders = {{ sell = 'raw', haggle = true }}\n\
             crew = [{{ count = 12 }}, {{ count = 6, job = 'guard' }}]\n\
             events = [{{ week = 3, kind = 'raid' }}, {{ week = 4, kind = 'earthquake' }}, {{ week = 6, kind = 'breach' }}]"
        ));
        let by_hand = RollName::ALL.iter().map(|&name| Order::Dice(DiceOrder::RollByHand(name, true)));
        game.give(by_hand).unwrap();
        game.advance(400).unwrap();
        while let Some(question) = game.question() {
            assert!(question.stake.len() > 10 && question.stake.ends_with('.'), "{question:?}");
            asked.insert(question.roll.name);
            game.answer(Reply::RollTheseFromNowOn).unwrap();
        }
    }
    assert!(asked.len() > 18, "{asked:?}");
}

#[test]
fn a_changed_roll_plays_as_if_it_had_been_rolled_and_only_the_dm_sees_the_change() {
    let sheet = |roll| exposed_to("'cave-ins'", &format!("dice.cave_in = [{roll}, 99, 99]"));
    let mut changed = played(&sheet(99), 63);
    let before = saved_state(&changed);
    let nth = nth_roll(&changed, RollName::CaveIn);
    assert!(changed.change_roll(nth, 101).is_err());
    changed.change_roll(nth, 1).unwrap();
    assert_eq!(seen_by_players(&changed), seen_by_players(&played(&sheet(1), 63)));
    assert_eq!((changed.view(true).changed_from(nth), changed.players_view().falls.len()), (Some(99), 1));

    let after = saved_state(&changed);
    changed.advance(5).unwrap();
    (0..2).for_each(|_| changed.undo().unwrap());
    assert!(saved_state(&changed) == before);
    changed.redo().unwrap();
    assert!(saved_state(&changed) == after);
    changed.redo().unwrap();
    assert_eq!(changed.now().0, 68);
}

#[test]
fn an_opening_roll_can_be_changed_while_the_game_has_its_history() {
    let mut game = played("dice.product = [1]\ndice.life = [90]\nworkings = {}\ncrew = [{ count = 2 }]", 30);
    let before = saved_state(&game);
    game.change_roll(0, 90).unwrap();
    game.change_roll(nth_roll(&game, RollName::Life), 70).unwrap();
    assert_eq!(
        (&report(&game)["product"], number(&game, "life_man_weeks"), game.now().0),
        (&"silver".into(), 70.0, 30)
    );
    assert!(reloaded(&game).change_roll(0, 1).unwrap_err().0.contains("before this game's history begins"));
    (0..2).for_each(|_| game.undo().unwrap());
    assert!(saved_state(&game) == before);
}

#[test]
fn an_order_that_a_changed_roll_makes_impossible_is_dropped_and_counted() {
    let dice = format!(
        "dice.cave_in = [99]\ndice.cave_in_shift = [1]\ndice.cave_in_place = [100]\ndice.cave_in_damage = {:?}",
        [32; 10]
    );
    let mut game = played(&exposed_to("'cave-ins'", &dice), 2);
    game.give([Order::Crew(ClaimId(0), CrewOrder::Dismiss([WorkerId(0)].into()))]).unwrap();
    game.change_roll(nth_roll(&game, RollName::CaveIn), 1).unwrap();
    assert_eq!((game.take_dropped_orders(), number(&game, "dead")), (1, 10.0));
}

#[test]
fn the_death_of_someone_he_named_waits_for_his_yes() {
    let dice = "dice = { cave_in = [1], cave_in_shift = [1], cave_in_place = [100], cave_in_damage = [32, 32] }";
    let sheet = format!(
        "{dice}\noptions.hazards = ['cave-ins']\nfind.life_man_weeks = 900\nworkings.drift_ft = [90, 0]\ncrew = [{{ name = 'Old Tam' }}, {{}}]\n"
    );
    for (yes, dead, workers) in [(true, 2.0, 0.0), (false, 1.0, 1.0)] {
        let mut game = reloaded(&played(&sheet, 9));
        assert!(number(&game, "dead") == 1.0 && decisions(&game.view(false)).is_empty());
        assert_eq!(report(&game)["decisions"][0], "Does Old Tam die? By the dice, Old Tam is killed by the fall.");
        decide(&mut game, yes);
        let game = reloaded(&game);
        assert_eq!((number(&game, "dead"), number(&game, "workers")), (dead, workers));
    }
    assert_eq!(number(&played(&(sheet + "options.solo = true"), 9), "dead"), 2.0);
}

#[test]
fn a_war_and_a_gate_wait_for_his_yes_and_the_players_see_nothing_of_it() {
    for kind in [HazardKind::War, HazardKind::Gate] {
        let quiet = played(&quiet(""), 21);
        let proposed = || {
            let mut snapshot = quiet.snapshot();
            snapshot.state.claims[0].hidden.proposed.push(kind);
            Game::resume(snapshot).unwrap()
        };
        assert_eq!(seen_by_players(&proposed()), seen_by_players(&quiet));
        for yes in [true, false] {
            let mut game = proposed();
            decide(&mut game, yes);
            game.advance(63).unwrap();
            assert_eq!(mine(&game).affairs.incident_record.iter().any(|(seen, _)| *seen == kind), yes, "{kind}");
        }
    }
    let always = format!("options.upheavals = true\nclaim.kind = 'wilderness'\ndice.hazard = {:?}", [1; 99]);
    let game = played(&exposed_to("'claim', 'monsters'", &always), 23);
    let waiting = game.view(true).mine_secrets().unwrap().hidden.proposed.clone();
    assert!([HazardKind::War, HazardKind::Gate].iter().all(|kind| waiting.contains(kind)), "{waiting:?}");
    assert!(mine(&game).affairs.incident_record.iter().all(|(kind, _)| !kind.def().upheaval));
}

#[test]
fn each_value_can_be_set_and_is_logged_and_one_out_of_range_is_refused() {
    let gems =
        quiet("claim.kind = 'charter'").replace("find.product = 'gold'\nfind.quality = 4", "find.gems = ['jet']");
    let mut set = std::collections::BTreeSet::new();
    for mut game in [played(&quiet(""), 21), played(&gems, 21)] {
        for (dial, _) in game.dials(ClaimId(0)) {
            game.give(dm(DmOrder::Set(dial, 7.0))).unwrap();
            assert!(game.dials(ClaimId(0)).contains(&(dial, Some(7.0))), "{dial}");
            assert!(game.view(true).secrets.unwrap().changes.last().unwrap().text.ends_with("changed to 7."));
            assert!([f64::NAN, -101.0, 1e13].iter().all(|&wrong| game.give(dm(DmOrder::Set(dial, wrong))).is_err()));
            set.insert(dial);
        }
        game.advance(42).unwrap();
        reloaded(&game);
    }
    assert_eq!(set.len(), Dial::ALL.len());
}

#[test]
fn more_life_opens_a_played_out_mine_again() {
    let mut game = played(&quiet("").replace("9000", "3"), 21);
    assert_eq!(report(&game)["state"], "played out");
    game.give(dm(DmOrder::Set(Dial::Life, 50.0))).unwrap();
    choose(&mut game, "Hire");
    game.advance(21).unwrap();
    assert!(number(&game, "man_weeks_worked") > 4.0);
}

#[test]
fn the_vein_goes_where_its_ghost_showed_whoever_digs_first_and_takes_the_dms_bend() {
    let sheet = |more| {
        format!(
            "options.hazards = []\nsite.deep = true\nfind.life_man_weeks = 900\nworkings = {{}}\ncrew = [{{ count = 9 }}, {more}]"
        )
    };
    let mut game = game(&sheet("{ count = 12, face = 2 }"));
    game.give(dm(DmOrder::Bend(FaceId::ONE, Some(Bend { turn_deg: 33.0, slope_deg: -7.0 })))).unwrap();
    let ghost = game
        .view(true)
        .ghosts()
        .iter()
        .find(|it| matches!(it.topic, Topic::Vein(FaceId::ONE, _)))
        .unwrap()
        .points
        .clone();
    game.advance(80).unwrap();
    let sections: Vec<_> = mine(&game).passages[1].dug_sections().copied().collect();
    assert_eq!(ghost, sections.iter().take(5).map(|section| section.floor(0.0).to_array()).collect::<Vec<_>>());
    let turn = (sections[1].course.heading_deg - sections[0].course.heading_deg).rem_euclid(360.0);
    assert_eq!((turn, sections[1].course.slope_deg), (33.0, -7.0));
}

#[test]
fn what_he_places_is_dug_into_and_is_unseen_until_he_reveals_it() {
    let mut game = game(&quiet(""));
    let anchor = |feet| {
        shiftboss_game::views::Anchor::along(Spot {
            passage: shiftboss_game::views::PassageId(1),
            at: Feet::whole(feet),
        })
    };
    let pocket = |feet| Pocket::new(HazardKind::Breach, anchor(feet));
    assert!(game.give(dm(DmOrder::Place(pocket(100)))).unwrap_err().0.contains("already 100 ft in"));
    let unseen = seen_by_players(&game);
    game.give(dm(DmOrder::Place(pocket(150)))).unwrap();
    assert_eq!(seen_by_players(&game), unseen);
    game.give(dm(DmOrder::Reveal(Topic::Pocket(HazardKind::Breach, anchor(150))))).unwrap();
    assert_told(&game, "Floodwater lies 150 ft along drift 1.");
    assert_eq!(game.view(false).ghosts().len(), 1);
    game.advance(42).unwrap();
    assert_told(&game, "water bursts in");
    assert!(game.view(false).ghosts().is_empty());
}

#[test]
fn a_called_cave_in_falls_at_once_where_he_says() {
    let mut game = played(&quiet("dice.chain = [100, 100]"), 1);
    let at = |feet| dm(DmOrder::CaveIn(Spot { passage: shiftboss_game::views::PassageId(1), at: Feet::whole(feet) }));
    assert!(game.give(at(400)).is_err());
    game.give(at(50)).unwrap();
    assert_eq!(report(&game)["cave_ins"].to_string(), r#"[{"at_ft":80,"length_ft":20,"shift":1}]"#);
    assert_told(&game, "trapped behind it");
    let mut reopened = reloaded(&game);
    game.advance(60).and(reopened.advance(60)).unwrap();
    assert!(saved_state(&game) == saved_state(&reopened) && game.players_view().falls.len() == 1);
}

#[test]
fn the_time_lapse_shows_the_past_as_it_was_and_leaves_the_game_as_it_is() {
    let sheet = exposed_to("'cave-ins', 'theft'", "");
    let mut game = played(&sheet, 63);
    let before = saved_state(&game);
    let frames = game.views_since(ShiftNumber(21), 14);
    assert_eq!((frames.len(), frames[0].now.0, frames[14].now.0), (15, 21, 63));
    let as_text = |view| serde_json::to_string(view).unwrap();
    assert!(as_text(&frames[7]) == as_text(&played(&sheet, 42).players_view()) && saved_state(&game) == before);
}

#[test]
fn under_random_orders_and_changed_rolls_undo_passes_back_through_every_step() {
    for seed in 200..204 {
        let (mut game, dice) = (soak::opening(seed), &mut UnloggedRng::of([seed]));
        let mut steps = vec![saved_state(&game)];
        let mut take_note =
            |game: &Game| steps.extend(Some(saved_state(game)).filter(|text| Some(text) != steps.last()));
        for _ in 0..6 {
            for orders in soak::random_orders(&game.players_view(), dice) {
                _ = game.give(orders);
            }
            _ = game.give(dm(DmOrder::Call(dice.pick(HazardKind::ALL), Presets::default())));
            game.advance(1 + dice.below(400)).unwrap();
            take_note(&game);
            let rolls = game.view(true).rolls().to_vec();
            let nth = dice.below(rolls.len() as u32) as usize;
            game.change_roll(nth, dice.total(rolls[nth].dice)).unwrap();
            reloaded(&game);
            take_note(&game);
        }
        let last = steps.pop().unwrap();
        while game.undo().is_ok() {
            steps.pop_if(|step| *step == saved_state(&game));
        }
        while game.redo().is_ok() {}
        assert!(steps.is_empty() && saved_state(&game) == last, "seed {seed}");
    }
}
