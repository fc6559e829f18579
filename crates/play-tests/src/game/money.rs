use crate::*;
use serde_json::json;
use shiftboss_game::notices::{NoticeKind, notices};

const GOLD: &str =
    "options.hazards = []\nsite.deep = true\nfind = { product = 'gold', quality = 4, life_man_weeks = 900 }\n";

#[test]
fn a_weeks_ore_is_sold_raw_and_the_ruler_and_the_crew_are_paid() {
    let game = played(
        &format!("{GOLD}workings = {{}}\ncrew = [{{ count = 10 }}]\norders.sell = 'raw'\nclaim.share_percent = 30"),
        21,
    );
    assert_eq!(
        report(&game)["accounts"],
        json!({ "sales": 250, "ruler_share": 75, "wages": 10, "other": 0, "net": 165 })
    );
}

#[test]
fn equipment_is_bought_once_and_nothing_is_dug_without_it() {
    assert_eq!(number(&played(&format!("{GOLD}crew = [{{}}]"), 42), "accounts/other"), 750.0);
    let short = played(&format!("purse_gp = 749\n{GOLD}crew = [{{}}]"), 21);
    assert_eq!((number(&short, "dug_cu_ft"), notices(&short.players_view())[0].kind), (0.0, NoticeKind::NoEquipment));
}

#[test]
fn unpaid_workers_leave_at_the_third_empty_payday() {
    let sheet = format!("purse_gp = 0\n{GOLD}workings = {{}}\ncrew = [{{ count = 3 }}]");
    assert_eq!([42, 63].map(|shifts| number(&played(&sheet, shifts), "workers")), [3.0, 0.0]);
}

#[test]
fn each_remedy_ends_the_trouble_that_offers_it() {
    let bare = GOLD.replace("[]", "['cave-ins']") + "workings.drift_ft = [90, 0]\ndice.cave_in = [100, 100]\n";
    let sheets = [
        (NoticeKind::NoEquipment, format!("purse_gp = 10\n{GOLD}crew = [{{}}]")),
        (NoticeKind::NoDiggers, GOLD.to_owned()),
        (NoticeKind::NoRoom, format!("{GOLD}crew = [{{ count = 30 }}]")),
        (NoticeKind::Unpaid, format!("purse_gp = 0\n{bare}crew = [{{}}]")),
        (NoticeKind::NobodyShoring, format!("{bare}crew = [{{}}]")),
        (NoticeKind::NoHelper, format!("{bare}crew = [{{ job = 'shore', watch = 3 }}]")),
        (NoticeKind::NoTimber, format!("purse_gp = 0\n{bare}crew = [{{ job = 'shore', race = 'ogre' }}]")),
        (NoticeKind::NoShorer, format!("{bare}crew = [{{ job = 'help' }}]")),
    ];
    for (kind, sheet) in sheets {
        let mut game = played(&sheet, 21);
        let find =
            |game: &shiftboss_game::Game| notices(&game.players_view()).into_iter().find(|notice| notice.kind == kind);
        game.give(find(&game).unwrap_or_else(|| panic!("no {kind:?}")).remedies.remove(0).orders).unwrap();
        assert!(find(&game).is_none(), "{kind:?} goes on");
    }
}
