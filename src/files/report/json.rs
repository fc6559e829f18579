//! The report as one JSON object. Its keys are a public promise: add to them, and rename none.

use crate::game::View;
use crate::game::troubles::troubles;
use crate::rules::Rules;
use crate::rules::find::Deposit;
use crate::rules::units::{Feet, ManWeeks};
use serde_json::{Map, Value, json};

/// Whole amounts are written as integers, and the rest to six places.
fn amount(figure: f64) -> Value {
    let rounded = (figure * 1e6).round() / 1e6;
    if rounded.fract() == 0.0 && rounded.abs() < 1e15 { (rounded as i64).into() } else { rounded.into() }
}

/// The keys that describe a find.
pub fn find_json(deposit: &Deposit, depth: Option<Feet>, life: Option<ManWeeks>, rules: &Rules) -> Value {
    json!({
        "product": deposit.product(),
        "coins_per_man_week": deposit.ore().map(|ore| amount(ore.coins_per_man_week(rules))),
        "pure": deposit.ore().is_some_and(|ore| ore.pure),
        "gems": deposit.gems().map(|(gem, times)| (gem.to_string(), times.into())).collect::<Map<_, _>>(),
        "depth_ft": depth.map(|depth| amount(depth.get())),
        "life_man_weeks": life.filter(|_| *deposit != Deposit::Barren).map(|life| amount(life.get())),
    })
}

pub fn json(view: &View) -> Value {
    let (known, mine) = (&view.known, view.known.mine());
    let (claim, books) = (&mine.claim, known.books);
    let sections = mine.passages.iter().flat_map(|passage| &passage.sections).map(|section| {
        json!({
            "face": section.face as u8 + 1,
            "heading_deg": amount(section.course.heading_deg),
            "slope_deg": amount(section.course.slope_deg),
        })
    });
    let cave_ins = known.falls.iter().map(|fall| {
        json!({ "shift": fall.shift, "at_ft": amount(fall.from_mouth.get()), "length_ft": amount(fall.heap.span.length().get()) })
    });
    let rolls = view.rolls().iter().map(|roll| {
        json!({
            "shift": roll.shift,
            "name": roll.name,
            "dice": roll.dice,
            "result": roll.result,
            "secret": roll.name.is_secret(),
            "typed": roll.typed,
            "table": roll.name.table(),
            "row": roll.row,
            "mark": roll.mark,
        })
    });
    let progress = json!({
        "name": claim.name,
        "seed": view.secrets.as_ref().map(|secrets| secrets.seed),
        "shifts": known.now,
        "state": claim.stage,
        "man_weeks_worked": amount(mine.tally.worked.get()),
        "dug_cu_ft": amount(mine.tally.dug.cubic_feet()),
        "length_ft": amount(mine.length().get()),
        "sets": mine.sets(),
        "bracing_ft": mine.shoring.bracing_ft,
        "cave_in_percent": mine.cave_in_percent,
        "coins_mined": amount(mine.mined.coins.get()),
        "stones_mined": mine.mined.stones,
        "stones_value_gp": amount(mine.mined.stones_value.get()),
        "exceptional_gp": mine.mined.exceptional.iter().map(|(_, worth)| amount(worth.get())).collect::<Value>(),
        "accounts": {
            "sales": amount(books.sales.get()),
            "ruler_share": amount(books.ruler_share.get()),
            "wages": amount(books.wages.get()),
            "other": amount(books.other.get()),
            "net": amount(books.net().get()),
        },
        "purse_gp": books.purse.map(|purse| amount(purse.get())),
        "wages_owed_gp": amount(mine.wages_owed().get()),
        "stock_raw_gp": amount(mine.held_worth.raw.get()),
        "stock_finished_gp": amount(mine.held_worth.finished.get()),
        "workers": mine.crew.len(),
        "dead": claim.dead.len(),
        "warnings": troubles(known).into_iter().map(|trouble| trouble.text).collect::<Value>(),
        "sections": sections.collect::<Value>(),
        "cave_ins": cave_ins.collect::<Value>(),
        "rolls": rolls.collect::<Value>(),
    });
    let depth = Some(mine.depth).filter(|_| !claim.site.is_placer());
    let find = find_json(&claim.deposit, depth, view.mine_secrets().map(|secrets| secrets.life), &known.rules);
    [find, progress]
        .into_iter()
        .filter_map(|part| if let Value::Object(keys) = part { Some(keys) } else { None })
        .flatten()
        .collect()
}
