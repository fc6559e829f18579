//! Migrates format 1, which was the model's own types as they then were, to format 2.
//!
//! The logs and the expeditions are the same in both. The rest is reshaped as a tree of JSON values. A part that is
//! missing or is of the wrong kind comes out as null, and so is reported when the tree is read as records.

use crate::records::delving::Delving;
use crate::records::game::Snapshot;
use crate::records::journal::{Change, Entry, Journal, LedgerLine, Roll, WeekEnd};
use crate::storing::Stores;
use serde::Deserialize;
use serde_json::{Value, json};
use shiftboss_sim::workings::naming::{SHAFT, drift_name};

#[derive(Deserialize)]
pub(crate) struct OldGame {
    state: Value,
    journal: OldJournal,
    campaign: Option<Value>,
    delving: Option<Delving>,
}

#[derive(Deserialize)]
struct OldJournal {
    rolls: Vec<Roll>,
    ledger: Vec<LedgerLine>,
    story: Vec<Entry>,
    falls: Value,
    weeks: Vec<Value>,
    #[serde(default)]
    changes: Vec<Change>,
}

impl OldGame {
    pub fn migrate(self) -> serde_json::Result<Snapshot> {
        let Self { mut state, journal, campaign, delving } = self;
        let OldJournal { rolls, ledger, story, mut falls, weeks, changes } = journal;
        number_the_places(&mut state);
        add_what_was_optional(&mut state);
        number_the_places(&mut falls);
        let weeks = weeks.into_iter().map(week_end).collect::<Result<_, _>>()?;
        let mut workers = workers_with_jobs(&mut state);
        let claims: Vec<_> = items(take(&mut state, "claims")).map(|mine| claim(mine, &mut workers)).collect();
        let campaign = campaign.map(|old| self::campaign(old, &mut workers));
        workers.sort_by_key(|state| state["worker"]["id"].as_u64());
        let mut dice = take(&mut state, "dice");
        rename(&mut dice, "settled", "overrides");
        let mut weather = take(&mut state, "sky");
        rename(&mut weather, "weather", "this_week");
        rename(&mut state, "hirings", "next_worker_id");
        let state = with(state, json!({ "dice": dice, "weather": weather, "claims": claims, "workers": workers }));
        Ok(Snapshot {
            mountain: None,
            state: serde_json::from_value(state)?,
            journal: Journal {
                rolls,
                ledger,
                story,
                falls: serde_json::from_value(falls)?,
                fights: Vec::new(),
                weeks,
                changes,
            },
            campaign: campaign.map(serde_json::from_value).transpose()?,
            delving: delving.unwrap_or_else(|| Delving::store(&shiftboss_delve::Delving::default())),
        })
    }
}

/// Every passage was 10 by 10 ft. At that size a length and its volume are stored as the same number.
fn week_end(mut old: Value) -> serde_json::Result<WeekEnd> {
    let tally = take(&mut old, "tally");
    serde_json::from_value(with(old, json!({ "tally": with(tally.clone(), json!({ "volume": tally["dug"] })) })))
}

fn take(object: &mut Value, key: &str) -> Value {
    object.as_object_mut().and_then(|object| object.remove(key)).unwrap_or_default()
}

fn items(list: Value) -> impl Iterator<Item = Value> {
    if let Value::Array(items) = list { items } else { Vec::new() }.into_iter()
}

fn rename(object: &mut Value, from: &str, to: &str) {
    object.as_object_mut().map(|object| object.remove(from).map(|value| object.insert(to.into(), value)));
}

/// The object with these keys added.
fn with(mut object: Value, more: Value) -> Value {
    if let (Value::Object(object), Value::Object(more)) = (&mut object, more) {
        object.extend(more);
    }
    object
}

/// Passages and faces had names, and now have ids.
fn number(place: &mut Value) {
    match place.as_str() {
        Some("the shaft") => *place = json!(0),
        Some("drift 1" | "1") => *place = json!(1),
        Some("drift 2" | "2") => *place = json!(2),
        _ => {}
    }
}

/// Replaces names of passages and faces with ids everywhere but in the rules, and renames `given` to `presets`.
fn number_the_places(tree: &mut Value) {
    rename(tree, "given", "presets");
    // A bay was a passage's whole width.
    if tree.get("passage").is_some() && tree.get("nth").is_some() {
        rename(tree, "nth", "row");
        tree["column"] = json!(0);
    }
    match tree {
        Value::Array(items) => items.iter_mut().for_each(number_the_places),
        Value::Object(object) => {
            for (key, value) in object {
                match key.as_str() {
                    "rulebook" => {}
                    "passage" | "face" | "holds" => number(value),
                    // A closure is [passage, why], and these two topics of a secret have a face among their fields.
                    "closed" => {
                        value.as_array_mut().into_iter().flatten().filter_map(|it| it.get_mut(0)).for_each(number)
                    }
                    "Vein" | "Pocket" => value.as_array_mut().into_iter().flatten().for_each(number),
                    _ => number_the_places(value),
                }
            }
        }
        _ => {}
    }
}

/// Gives these keys their usual values where a save has left them out.
fn add_what_was_optional(state: &mut Value) {
    let add = |object: Option<&mut Value>, usual: Value| object.map(|object| *object = with(usual, object.take()));
    fn each<'a>(tree: &'a mut Value, path: &str) -> impl Iterator<Item = &'a mut Value> + use<'a> {
        tree.pointer_mut(path).and_then(Value::as_array_mut).into_iter().flatten()
    }
    add(state.pointer_mut("/rulebook/options"), json!({ "solo": false }));
    add(state.pointer_mut("/dice"), json!({ "settled": [] }));
    add(state.pointer_mut("/land"), json!({ "rumours": {} }));
    add(state.pointer_mut("/land/search").filter(|search| search.is_object()), json!({ "deep": false }));
    for mine in each(state, "/claims") {
        add(mine.pointer_mut("/roof"), json!({ "later_strain": 0 }));
        add(mine.pointer_mut("/affairs/hidden"), json!({ "proposed": [] }));
        for landmark in each(mine, "/affairs/perils/landmarks") {
            add(Some(landmark), json!({ "lay_at": 0, "mood": "Quiet" }));
        }
    }
}

/// A worker held his claim, and the claim listed those who were exploring.
fn workers_with_jobs(state: &mut Value) -> Vec<Value> {
    let mines = state["claims"].as_array().into_iter().flatten();
    let exploring: Vec<_> = mines.flat_map(|mine| items(mine["claim"]["delving"].clone())).collect();
    let with_a_job = |mut old: Value| {
        let worker = take(&mut old, "worker");
        rename(&mut old, "guile", "theft");
        let job = with(old, json!({ "claim": worker["claim"], "is_exploring": exploring.contains(&worker["id"]) }));
        json!({ "worker": worker, "job": job })
    };
    items(take(state, "workers")).map(with_a_job).collect()
}

/// Those whose deaths wait for the DM were held by the claim alone, and are added to `workers`.
fn claim(mut old: Value, workers: &mut Vec<Value>) -> Value {
    let mut affairs = take(&mut old, "affairs");
    let [mut perils, hidden, mut management] = ["perils", "hidden", "management"].map(|key| take(&mut affairs, key));
    let pending_death = |mut doom: Value| {
        let worker = take(&mut doom, "worker");
        workers.push(json!({ "worker": worker, "job": null }));
        with(doom, json!({ "worker": worker["id"], "name": worker["name"] }))
    };
    let pending_deaths: Vec<_> = items(take(&mut management, "dooms")).map(pending_death).collect();
    let incident = |mut incident: Value| {
        let (presets, band) = (take(&mut incident, "presets"), take(&mut incident, "band"));
        let passage = incident["place"]["Below"]["passage"].as_u64().unwrap_or(0) as u32;
        let lay_at = Some(&presets["lay_at"]).filter(|at| !at.is_null()).map(|at| anchor(&json!(passage), at));
        let presets = with(presets, json!({ "anchor": lay_at }));
        let more = json!({ "claim": old["claim"]["id"], "passage_name": name_of(passage), "face": (passage > 0).then_some(passage) });
        json!({ "incident": with(incident, more), "presets": presets, "band": band })
    };
    let incidents: Vec<_> = items(take(&mut perils, "incidents")).map(incident).collect();
    // Everything lay along a drift, which has the number of its face.
    let pocket = |old: Value| {
        let anchor = anchor(&old["face"], &old["at"]);
        with(old, json!({ "met_at": anchor["along"], "anchor": anchor }))
    };
    let pockets: Vec<_> = items(hidden["pockets"].clone()).map(pocket).collect();
    let landmark = |old: Value| with(old.clone(), json!({ "anchor": anchor(&old["spot"]["passage"], &old["lay_at"]) }));
    let secret = |mut old: Value| {
        if let Some(pocket) = old.pointer_mut("/topic/Pocket") {
            *pocket = json!([pocket[0], anchor(&pocket[1], &pocket[2])]);
        }
        old
    };
    let mut stock = with(take(&mut old, "stock"), json!({ "has_been_robbed": management["has_been_robbed"] }));
    rename(&mut stock, "temptation", "stolen_fraction");
    rename(&mut affairs, "takings", "last_week");
    let Value::Object(_) = &affairs["water"] else { return Value::Null };
    let (cu_ft, level_ft) = (&affairs["water"]["cu_ft"], &affairs["water"]["level_ft"]);
    let pool = (cu_ft.as_f64() > Some(0.0)).then(|| json!({ "passage": 0, "cu_ft": cu_ft, "level_ft": level_ft }));
    with(
        affairs,
        json!({
            "workings": workings(&mut old, &hidden["next_bends"]),
            "plans": { "waiting": [], "gangs_formed": 0 },
            "pools": Vec::from_iter(pool),
            "claim": old["claim"],
            "closures": old["claim"]["closed"],
            "shoring": old["shoring"],
            "rubble": old["rubble"]["heaps"],
            "roof": old["roof"],
            "stocks": [stock],
            "fixtures": { "doors": [], "notes": [] },
            "management": with(management, json!({ "pending_deaths": pending_deaths, "last_thief": perils["last_thief"] })),
            "incidents": incidents,
            "incident_record": perils["record"],
            "landmarks": items(take(&mut perils, "landmarks")).map(landmark).collect::<Value>(),
            "revealed": items(take(&mut perils, "revealed")).map(secret).collect::<Value>(),
            "deserted": perils["deserted"] == true,
            "water_table_ft": hidden["water_table_ft"],
            "hidden": with(hidden.clone(), json!({ "pockets": pockets })),
        }),
    )
}

fn anchor(passage: &Value, at: &Value) -> Value {
    json!({ "along": { "passage": passage, "at": at } })
}

fn name_of(passage: u32) -> String {
    if passage == 0 { SHAFT.into() } else { drift_name(passage) }
}

/// The shaft and the two drifts, as a graph: the shaft runs from junction 0, the mouth, to junction 1, where the drifts start.
/// Where the drifts cross or come out is found later, once the state is known to be sound.
fn workings(mine: &mut Value, next_bends: &Value) -> Value {
    let (segments, Some(lengths)) = (take(mine, "segments"), mine.get("lengths")) else { return Value::Null };
    let (old, size) = (&mine["workings"], json!({ "width_ft": 10, "height_ft": 10 }));
    let sections_of = |face: usize| segments.as_array().into_iter().flatten().filter(move |it| it["face"] == face);
    let passage = |id: usize, passage: Value| {
        let column = |nth: usize| lengths[id].as_array().into_iter().flatten().map(|bay| &bay[nth]).collect::<Vec<_>>();
        let passage = with(passage, json!({ "id": id, "name": name_of(id as u32), "size": size }));
        json!({ "passage": passage, "ages": column(0), "sets": column(1) })
    };
    let down =
        json!({ "heading_deg": sections_of(1).next().map(|first| &first["course"]["heading_deg"]), "slope_deg": -90 });
    let shaft = json!({
        "line": [{ "from": 0, "length": old["depth"], "course": down, "height_ft": 0, "east_ft": 0, "north_ft": 0 }],
        "planned": old["depth"],
        "stops": [{ "at": 0, "junction": 0 }, { "at": old["depth"], "junction": 1 }],
        "dug": old["sunk"],
        "floors": {},
    });
    let drift = |id: usize| {
        let drift = json!({
            "off": { "passage": 0, "at": old["depth"] },
            "line": sections_of(id).collect::<Vec<_>>(),
            "planned": 0,
            "face": id,
            "stops": [{ "at": 0, "junction": 1 }],
            "dug": old["drifts"][id - 1]["dug"],
            "floors": old["drifts"][id - 1]["floors"],
        });
        passage(id, drift)
    };
    let face = |id: usize| {
        let face = with(old["drifts"][id - 1].clone(), json!({ "id": id, "passage": id, "vein": 0 }));
        json!({ "face": face, "ahead": { "next_bend": next_bends[id - 1] } })
    };
    let inherited = &old["inherited"];
    json!({
        "junctions": [{ "id": 0, "is_exit": true }, { "id": 1, "is_exit": false }],
        "passages": [passage(0, shaft), drift(1), drift(2)],
        "faces": [face(1), face(2)],
        "veins": [{ "id": 0, "life": mine["life"]["total"], "worked": mine["life"]["worked"] }],
        "origin": { "has_a_shaft": true, "depth": old["depth"], "inherited": inherited, "inherited_volume": inherited },
    })
}

/// Each miner held a copy of his worker. Those who were not at a mine are added to `workers`.
fn campaign(mut company: Value, workers: &mut Vec<Value>) -> Value {
    let miner = |mut miner: Value| {
        let (worker, place) = (take(&mut miner, "worker"), take(&mut miner, "place"));
        let away = place.get("At").is_none().then_some(place);
        workers.extend(away.is_some().then(|| json!({ "worker": worker, "job": null })));
        json!([worker["id"], with(miner, json!({ "away": away, "last_mine": worker["claim"] }))])
    };
    let miners: Vec<_> = items(take(&mut company, "miners")).map(miner).collect();
    let (stakes, contracts) = (take(&mut company, "stakes"), take(&mut company, "contracts"));
    json!({ "company": company, "miners": miners, "stakes": stakes, "contracts": contracts })
}
