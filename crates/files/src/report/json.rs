//! The report as one JSON object. Its keys are a public promise: add to them, and rename none.

use serde_json::{Map, Value, json};
use shiftboss_game::View;
use shiftboss_game::decisions::decisions;
use shiftboss_game::notices::notices_at;
use shiftboss_game::views::{
    Anchor, Estimate, FaceView, MineSecrets, MineView, PassageView, Pocket, Produce, Stage, VeinId,
};
use shiftboss_rules::Rules;
use shiftboss_rules::find::Deposit;
use shiftboss_rules::loyalty::loyalty_score;
use shiftboss_rules::units::{Feet, Gp, ManWeeks};

/// Whole amounts are written as integers, and the rest to six places.
pub(super) fn amount(figure: f64) -> Value {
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

fn produce_json(produce: &Produce) -> Value {
    let exceptional = produce.exceptional.iter().map(|(_, worth)| amount(worth.get()));
    json!({
        "coins": amount(produce.coins.get()),
        "stones": produce.stones,
        "stones_gp": amount(produce.stones_value.get()),
        "exceptional_gp": exceptional.collect::<Value>(),
    })
}

/// The company, its first mine, and any others under `other_claims`.
pub fn json(view: &View) -> Value {
    let (known, books) = (&view.known, view.known.books);
    let rolls = view.rolls().iter().enumerate().map(|(nth, roll)| {
        json!({
            "shift": roll.shift,
            "name": roll.name,
            "dice": roll.dice,
            "result": roll.result,
            "secret": roll.name.is_secret(),
            "typed": roll.typed,
            "changed_from": view.changed_from(nth),
            "table": roll.name.table(),
            "row": roll.row,
            "mark": roll.mark,
            "claim": roll.claim,
        })
    });
    let changes = view.secrets.iter().flat_map(|secrets| &secrets.changes);
    let mut company = json!({
        "seed": view.secrets.as_ref().map(|secrets| secrets.seed),
        "shifts": known.now,
        "accounts": {
            "sales": amount(books.sales.get()),
            "ruler_share": amount(books.ruler_share.get()),
            "wages": amount(books.wages.get()),
            "other": amount(books.other.get()),
            "net": amount(books.net().get()),
        },
        "purse_gp": books.purse.map(|purse| amount(purse.get())),
        "campaign": super::company::json(known),
        "party": super::party::json(known),
        "date": known.options.calendar.as_ref().map(|calendar| calendar.date_of(known.now)),
        "expedition": super::delving::expedition_json(known),
        "season": known.season(),
        "weather": known.weather.this_week,
        "decisions": decisions(view).iter().map(|it| format!("{} {}", it.title, it.text)).collect::<Value>(),
        "changes": changes.map(|it| json!({ "shift": it.shift, "claim": it.claim, "text": it.text })).collect::<Value>(),
        "other_claims": known.mines[1..].iter().map(|mine| mine_json(view, mine)).collect::<Value>(),
    });
    // Set outside `json!`, which would copy the rolls. They are nearly all of a long game's report.
    company["rolls"] = rolls.collect();
    merged([company, mine_json(view, &known.mines[0])])
}

fn merged<const N: usize>(parts: [Value; N]) -> Value {
    parts
        .into_iter()
        .filter_map(|part| if let Value::Object(keys) = part { Some(keys) } else { None })
        .flatten()
        .collect()
}

fn affairs_json(view: &View, mine: &MineView, secrets: Option<&MineSecrets>) -> Value {
    let (affairs, stock, plot) = (&mine.affairs, &mine.affairs.stock, mine.claim.plot);
    let depth = |height: f64| amount(-height);
    let events = affairs.incident_record.iter().map(|(kind, shift)| json!({ "shift": shift, "kind": kind }));
    let scores = mine
        .crew
        .iter()
        .filter(|hand| hand.worker.is_a_hireling())
        .map(|hand| json!({ "name": hand.worker.name, "score": loyalty_score(&view.known.rules, hand.lot) }));
    let pocket = |pocket: &Pocket| merged([json!({ "kind": pocket.kind }), anchor_json(pocket.anchor, mine)]);
    json!({
        "area": plot.area.to_string(),
        "places": super::delving::places_json(mine),
        "country": plot.country,
        "tenure": mine.claim.tenure,
        "share_percent": mine.claim.ruler_percent,
        "withheld_gp": amount(affairs.dues.withheld.get()),
        "exposure_percent": affairs.exposure.percent,
        "water": {
            "cu_ft": amount(affairs.water.cu_ft),
            "depth_to_level_ft": affairs.water.level_ft.map(depth),
            "depth_to_table_ft": affairs.water.table_ft.map(depth),
        },
        "produce": {
            "opening": produce_json(&stock.opening),
            "mined": produce_json(&mine.mined),
            "sold": produce_json(&stock.sold),
            "raw": produce_json(&stock.raw),
            "finished": produce_json(&stock.finished),
            "shared": produce_json(&stock.shared),
            "stolen": produce_json(&stock.stolen),
            "lost": produce_json(&stock.lost),
        },
        "loyalty": scores.collect::<Value>(),
        "events": events.collect::<Value>(),
        "hazard_percent": affairs.odds.iter().map(|(kind, odds)| (kind.to_string(), amount(f64::from(*odds) / 10.0))).collect::<Map<_, _>>(),
        "secrets": secrets.map(|secrets| json!({
            "depth_to_table_ft": secrets.water_table_ft.map(depth),
            "in_the_rock": secrets.hidden.pockets.iter().map(pocket).collect::<Value>(),
            "spies": secrets.spies,
            "thieves": secrets.thieves,
            "unnoticed_thefts": produce_json(&secrets.unnoticed_thefts),
        })),
    })
}

/// Where something lies in the rock. What does not apply is null.
fn anchor_json(Anchor { along, position }: Anchor, mine: &MineView) -> Value {
    let along_axis = |axis: usize, sign: f64| position.map(|position| amount(sign * position.floor[axis]));
    json!({
        "face": along.and_then(|spot| mine.passage(spot.passage).face),
        "passage": along.map(|spot| mine.name(spot.passage)),
        "at_ft": along.map(|spot| amount(spot.at.get())),
        "east_ft": along_axis(0, 1.0),
        "north_ft": along_axis(1, 1.0),
        "depth_ft": along_axis(2, -1.0),
    })
}

/// The find, the veins that have been struck since, and those in the rock that this view knows of.
fn veins_json(mine: &MineView, secrets: Option<&MineSecrets>, rules: &Rules) -> Value {
    let vein = |deposit: &Deposit, struck: bool, (life, worked): (Option<ManWeeks>, ManWeeks), mined: &Produce| {
        let progress = json!({
            "struck": struck,
            "man_weeks_worked": amount(worked.get()),
            "coins_mined": amount(mined.coins.get()),
            "stones_mined": mined.stones,
        });
        let mut vein = merged([find_json(deposit, None, life, rules), progress]);
        vein.as_object_mut().map(|keys| keys.remove("depth_ft"));
        vein
    };
    let is_reached = |face: &FaceView| face.vein == VeinId::FIND && !mine.passage(face.passage).is_unfinished();
    let find_is_struck =
        mine.claim.site.is_placer() || mine.claim.stage != Stage::Sinking && mine.faces.iter().any(is_reached);
    let find = vein(&mine.claim.deposit, find_is_struck, (secrets.map(|it| it.life), mine.tally.worked), &mine.mined);
    let further = mine.further_veins.iter().enumerate().map(|(nth, further)| {
        let life = secrets.map(|secrets| secrets.further_lives[nth]);
        vein(mine.claim.deposit_of(further.id), true, (life, further.worked), &further.mined)
    });
    let buried: Vec<_> = match secrets {
        Some(secrets) => secrets.buried_veins.iter().map(|it| (&it.deposit, Some(it.life), it.anchor)).collect(),
        None => mine.veins_to_dig_to.iter().map(|(deposit, position)| (deposit, None, Anchor::at(*position))).collect(),
    };
    let buried = buried.into_iter().map(|(deposit, life, anchor)| {
        merged([vein(deposit, false, (life, ManWeeks::ZERO), &Produce::default()), anchor_json(anchor, mine)])
    });
    [find].into_iter().chain(further).chain(buried).collect()
}

fn passage_json(passage: &PassageView, mine: &MineView) -> Value {
    let doors = mine.fixtures.doors.iter().filter(|door| door.spot.passage == passage.id);
    let notes = mine.fixtures.notes.iter().filter(|note| note.spot.passage == passage.id);
    json!({
        "use": passage.used_as,
        "walled_off": mine.is_walled_off(passage.id),
        "doors": doors.map(|door| json!({ "at_ft": amount(door.spot.at.get()), "kind": door.kind })).collect::<Value>(),
        "notes": notes.map(|note| json!({ "at_ft": amount(note.spot.at.get()), "text": note.text })).collect::<Value>(),
        "name": passage.name,
        "length_ft": passage.face.is_none().then(|| amount(passage.planned.get())),
        "width_ft": amount(passage.size.width_ft),
        "height_ft": amount(passage.size.height_ft),
        "dug_ft": amount(passage.dug.get()),
        "sets": passage.sets.iter().flatten().count(),
        "water_cu_ft": amount(passage.water_cu_ft),
        "days_left": passage.estimate.map(Estimate::days),
        "cost_left_gp": passage.estimate.map(|estimate| amount(estimate.cost().to_the_hundredth().get())),
    })
}

fn mine_json(view: &View, mine: &MineView) -> Value {
    let (known, claim) = (&view.known, &mine.claim);
    let secrets = view.secrets.as_ref().map(|secrets| &secrets.mines[claim.id.0 as usize]);
    let sections =
        mine.passages.iter().flat_map(|passage| passage.dug_sections().map(|section| (passage.face, section)));
    let sections = sections.map(|(face, section)| {
        json!({
            "face": face,
            "heading_deg": amount(section.course.heading_deg),
            "slope_deg": amount(section.course.slope_deg),
        })
    });
    let cave_ins = known.falls.iter().filter(|fall| fall.claim == claim.id).map(|fall| {
        json!({ "shift": fall.shift, "at_ft": amount(fall.from_mouth.get()), "length_ft": amount(fall.heap.span.length().get()) })
    });
    let progress = json!({
        "name": claim.name,
        "state": claim.stage,
        "man_weeks_worked": amount(mine.tally.worked.get()),
        "dug_cu_ft": amount(mine.tally.volume.get()),
        "passages": mine.own_passages().filter(|_| !claim.site.is_placer()).map(|it| passage_json(it, mine)).collect::<Value>(),
        "veins": veins_json(mine, secrets, &known.rules),
        "exits": mine.exits,
        "trapped": mine.trapped(),
        "length_ft": amount(mine.length().get()),
        "sets": mine.sets(),
        "bracing_ft": amount(mine.shoring.bracing_ft),
        "cave_in_percent": mine.cave_in_percent,
        "coins_mined": amount(mine.mined.coins.get()),
        "stones_mined": mine.mined.stones,
        "stones_value_gp": amount(mine.mined.stones_value.get()),
        "exceptional_gp": mine.mined.exceptional.iter().map(|(_, worth)| amount(worth.get())).collect::<Value>(),
        "wages_owed_gp": amount(mine.wages_owed().get()),
        "stock_raw_gp": amount(mine.stock_as_it_is().get()),
        "stock_finished_gp": amount(mine.stocks().map(|(_, stock)| stock.finished_worth).sum::<Gp>().get()),
        "workers": mine.workers().count(),
        "missing": mine.affairs.management.lost.iter().filter(|lost| lost.is_missing).count(),
        "dead": claim.dead.len(),
        "warnings": notices_at(known, mine).into_iter().map(|notice| notice.text).collect::<Value>(),
        "sections": sections.collect::<Value>(),
        "cave_ins": cave_ins.collect::<Value>(),
    });
    let depth = Some(mine.depth).filter(|_| !claim.site.is_placer());
    let find = find_json(&claim.deposit, depth, secrets.map(|secrets| secrets.life), &known.rules);
    merged([find, progress, affairs_json(view, mine, secrets)])
}
