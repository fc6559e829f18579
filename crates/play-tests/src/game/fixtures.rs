//! Walls, doors, notes and the uses of rooms.

use super::plans::eastward;
use crate::*;
use shiftboss_game::orders::FixtureOrder;
use shiftboss_game::views::{HungDoor, PinnedNote, RoomUse};
use shiftboss_rules::doors::DoorKind;

/// A gallery of 40 ft, north from the drift, and a room of 30 by 20 ft at its end.
fn with_a_vault(more: &str) -> String {
    eastward(more)
        + "[[passages]]\nname = 'Gallery'\nfrom = 'drift 1'\nat_ft = 50\nlegs = [{ length_ft = 40, heading_deg = 0 }]\nsets = 'all'\n\
           [[passages]]\nname = 'Vault'\nfrom = 'Gallery'\nlegs = [{ length_ft = 20 }]\nwidth_ft = 30\n"
}

fn order(game: &mut Game, order: FixtureOrder) -> OrderResult {
    game.give([Order::Fixture(ClaimId(0), order)])
}

const GALLERY: PassageId = PassageId(3);
const VAULT: PassageId = PassageId(4);

#[test]
fn a_dead_end_that_is_walled_off_leaves_the_count_of_bays_and_gives_back_half_its_timber() {
    let mut game = game(&with_a_vault("").replace("hazards = []", "hazards = ['cave-ins']"));
    let roof = |game: &Game| (mine(game).bays(), mine(game).cave_in_percent.unwrap());
    assert_eq!(roof(&game), (23, 2 + 13));
    assert_eq!(order(&mut game, FixtureOrder::WallOff(GALLERY)).unwrap_err().0, "Gallery leads to Vault.");
    order(&mut game, FixtureOrder::WallOff(VAULT)).unwrap();
    order(&mut game, FixtureOrder::WallOff(GALLERY)).unwrap();
    assert_eq!(roof(&game), (13, 2));
    let two_sets = Material::Timber.price(Default::default(), game.rules()).times(2.0);
    assert_eq!(game.players_view().ledger.iter().next_back().unwrap().amount, two_sets);
    assert!(order(&mut game, FixtureOrder::WallOff(GALLERY)).is_err(), "the timber is won back only once");
    order(&mut game, FixtureOrder::Reopen(VAULT)).unwrap();
    assert_eq!((mine(&game).bays(), mine(&game).bare_bays), (23, 10));
}

#[test]
fn a_raid_takes_the_stock_from_a_store_unless_a_door_on_every_way_there_holds() {
    let is_robbed = |has_a_door: bool, more: &str| {
        let raid = "stock.ore_coins = 500\npurse_gp = 5000\nevents = [{ week = 1, kind = 'raid', creature = 'goblin', count = 6, outcome = 'lost' }]";
        let mut game = game(&(with_a_vault(raid) + more));
        order(&mut game, FixtureOrder::Use(VAULT, Some(RoomUse::Store))).unwrap();
        if has_a_door {
            let door = HungDoor { spot: spot(&game, "Gallery", 20), kind: DoorKind::Iron };
            order(&mut game, FixtureOrder::Hang(door)).unwrap();
        }
        game.advance(21).unwrap();
        assert_told(&game, "make for Vault");
        !mine(&game).affairs.stock.stolen.is_empty()
    };
    let back_way = "[[passages]]\nname = 'Back way'\nfrom = 'drift 1'\nat_ft = 90\nlegs = [{ length_ft = 50, heading_deg = 0 }]\nto = 'Vault'";
    assert_eq!([is_robbed(false, ""), is_robbed(true, ""), is_robbed(true, back_way)], [true, false, true]);
}

#[test]
fn names_uses_and_notes_are_in_the_handouts_as_text() {
    let mut game = game(&with_a_vault(""));
    order_a_plan(&mut game, PlanOrder::Rename(VAULT, "Ann's <hall>".into())).unwrap();
    order(&mut game, FixtureOrder::Use(VAULT, Some(RoomUse::Shrine))).unwrap();
    let note = PinnedNote { spot: spot(&game, "Gallery", 10), text: "Knocking & <b>worse</b>".into() };
    order(&mut game, FixtureOrder::Pin(note)).unwrap();
    let text = shiftboss_files::report::text(&game.view(false));
    assert!(text.contains("Ann's <hall> (shrine)") && text.contains("Knocking & <b>worse</b>"), "{text}");
}
