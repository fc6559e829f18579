//! The DM's own creatures, magic that digs, markers and gates.

use crate::*;
use shiftboss_game::decisions::decisions;
use shiftboss_game::orders::SecrecyOrder;
use shiftboss_game::views::Setting;
use shiftboss_rules::Rules;
use shiftboss_rules::digging_magic::MagicPreset;
use shiftboss_rules::doors::{DoorKind, holds_percent, plated_door_price};
use shiftboss_rules::fight::Creature;
use shiftboss_rules::table::Mark;
use shiftboss_sim::common::ids::FaceId;
use shiftboss_sim::dm::DmOrder;
use shiftboss_sim::incidents::hidden::Presets;
use shiftboss_sim::incidents::kind::HazardKind;
use shiftboss_sim::workings::plans::Magic;

const ROCK_EATER: &str = "creatures = [{ name = 'rock eater', hit_dice = 8, armour_class = 2, damage = '3d4+1', \
digs = { very_soft = 900, soft = 600, hard = 300, at_a_face = 2 } }]\n";

fn feet_in_a_day(game: &mut Game) -> Feet {
    let before = mine(game).length();
    game.advance(3).unwrap();
    mine(game).length() - before
}

#[test]
fn a_creature_digs_at_the_rate_that_the_dm_gives_and_follows_his_edits() {
    let mut game =
        game(&format!("{QUIET}{ROCK_EATER}site.rock = 'hard'\ncrew = [{{ race = 'rock eater', count = 3 }}]"));
    assert_eq!(feet_in_a_day(&mut game), Feet::whole(6), "two fit at the face");
    let mut creature = game.view(true).creatures()[0].get().clone();
    creature.digs.iter_mut().for_each(|row| row.hard = 500);
    as_the_dm(&mut game, DmOrder::SetCreature(0, Some(creature))).unwrap();
    assert_eq!(feet_in_a_day(&mut reloaded(&game)), Feet::whole(10));
}

#[test]
fn each_burrower_can_be_put_to_work_and_only_to_dig_or_guard() {
    for creature in Creature::BURROWERS {
        let sheet = |job: &str| {
            format!("{QUIET}site.rock = 'very soft'\ncrew = [{{ race = '{creature}', count = 1, job = '{job}' }}]")
        };
        let rate = Race::Creature(creature).digging(&Rules::built_in()).very_soft;
        assert_eq!(feet_in_a_day(&mut game(&sheet("dig"))), Feet::new(f64::from(rate) / 100.0), "{creature}");
        assert!(try_sheet(&sheet("smelt")).is_err_and(|fault| fault.to_string().contains("only dig or guard")));
    }
}

#[test]
fn the_players_know_nothing_of_a_creature_until_it_comes() {
    let mut game = game(&quiet(ROCK_EATER));
    assert!(!seen_by_players(&game).contains("rock eater"));
    let creature = Some(Creature::Own(game.view(true).creatures()[0]));
    as_the_dm(&mut game, DmOrder::Call(HazardKind::Raid, Presets { creature, count: Some(2), ..Presets::default() }))
        .unwrap();
    game.advance(21).unwrap();
    assert_told(&reloaded(&game), "2 rock eaters");
}

#[test]
fn magic_is_counted_in_a_plans_estimate_which_then_comes_true() {
    let days_with = |cu_ft, cuts_rock| {
        let mut game = game(&quiet(""));
        let design = straight(spot(&game, "drift 1", 50), 60, mine(&game).bearing_deg() + 90.0, 0.0);
        let passage = set_to_dig(&mut game, "Vault", design);
        order_a_plan(&mut game, PlanOrder::AddMagic(Magic { name: "the mattock".into(), passage, cu_ft, cuts_rock }))
            .unwrap();
        let (mut game, mut days) = (reloaded(&game), 0);
        let estimate = mine(&game).passage(passage).estimate.unwrap().days();
        while mine(&game).passage(passage).is_unfinished() {
            game.advance(3).unwrap();
            days += 1;
        }
        assert_eq!(days, estimate);
        days
    };
    assert_eq!([days_with(0, true), days_with(1000, true), days_with(1000, false)], [12, 4, 12]);
}

#[test]
fn a_dig_spell_moves_125_cubic_feet_a_level_and_no_rock() {
    let rules = Rules::built_in();
    assert_eq!((MagicPreset::Dig.cu_ft(9, &rules), MagicPreset::Dig.row(&rules).cuts_rock), (1125, false));
    let marked_book: Vec<_> = MagicPreset::ALL.iter().filter(|preset| preset.mark(&rules) == Mark::Book).collect();
    assert_eq!(marked_book, [&MagicPreset::Dig]);
}

#[test]
fn a_marker_stops_the_dig_and_shows_its_note_to_the_dm_alone() {
    let mut game = played(&quiet("markers = [{ at_ft = 120, note = 'The old seal is here' }]"), 42);
    let (stopped_at, asked) = (mine(&game).drift(FaceId::ONE).dug, decisions(&game.view(true)));
    assert!((115.0..=125.0).contains(&stopped_at.get()), "{stopped_at}");
    assert!(asked[0].text == "The old seal is here" && !seen_by_players(&game).contains("old seal"));
    let dug_a_day_later = |mut game: Game| game.advance(3).map(|()| mine(&game).drift(FaceId::ONE).dug).unwrap();
    assert_eq!(dug_a_day_later(reloaded(&game)), stopped_at);
    game.give([asked[0].answers[0].1.clone()]).unwrap();
    assert_eq!(dug_a_day_later(game), stopped_at + Feet::whole(5));
}

#[test]
fn an_iron_door_costs_more_and_holds_better_for_thicker_plates() {
    let rules = Rules::built_in();
    let price = |kind, half_inches| plated_door_price(&rules, kind, rules.doors[kind].feet, half_inches);
    assert!(price(DoorKind::Iron, 1) < price(DoorKind::Iron, 2) && price(DoorKind::Iron, 2) < price(DoorKind::Iron, 4));
    assert!(
        price(DoorKind::Wooden, 4) == price(DoorKind::Wooden, 2)
            && holds_percent(&rules, DoorKind::Iron, 4) > holds_percent(&rules, DoorKind::Iron, 2)
    );
    let mut game = game(&quiet(""));
    game.give([Order::Secrecy(
        ClaimId(0),
        SecrecyOrder::HangDoor(DoorKind::Iron, rules.doors[DoorKind::Iron].feet, 4),
    )])
    .unwrap();
    assert_eq!(game.players_view().books.other, price(DoorKind::Iron, 4));
}

#[test]
fn some_gates_lead_to_the_lower_planes_and_a_miner_who_goes_through_one_is_missing() {
    let games: Vec<_> = (1..=30)
        .map(|seed| played(&quiet(&format!("seed = {seed}\nlairs = [{{ kind = 'gate', at_ft = 110 }}]")), 63))
        .collect();
    assert!(games.iter().any(|game| mine(game).affairs.landmarks.iter().any(|it| it.setting == Setting::LowerGate)));
    let lost_one = |game: &&Game| mine(game).affairs.management.lost.iter().any(|lost| lost.is_missing);
    let game = reloaded(games.iter().find(lost_one).expect("in some game a miner goes through"));
    let missing = mine(&game).affairs.management.lost.iter().find(|lost| lost.is_missing).unwrap().worker.name.clone();
    assert!(!mine(&game).claim.dead.iter().any(|name| *name == missing) && number(&game, "missing") > 0.0);
}
