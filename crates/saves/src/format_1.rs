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
    weeks: Vec<WeekEnd>,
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
            state: serde_json::from_value(state)?,
            journal: Journal { rolls, ledger, story, falls: serde_json::from_value(falls)?, weeks, changes },
            campaign: campaign.map(serde_json::from_value).transpose()?,
            delving: delving.unwrap_or_else(|| Delving::store(&shiftboss_delve::Delving::default())),
        })
    }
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
        json!({ "incident": with(incident, json!({ "claim": old["claim"]["id"] })), "presets": presets, "band": band })
    };
    let incidents: Vec<_> = items(take(&mut perils, "incidents")).map(incident).collect();
    let mut stock = with(take(&mut old, "stock"), json!({ "has_been_robbed": management["has_been_robbed"] }));
    rename(&mut stock, "temptation", "stolen_fraction");
    rename(&mut affairs, "takings", "last_week");
    with(
        affairs,
        json!({
            "workings": workings(&mut old, &hidden["next_bends"]),
            "claim": old["claim"],
            "closures": old["claim"]["closed"],
            "shoring": old["shoring"],
            "rubble": old["rubble"]["heaps"],
            "roof": old["roof"],
            "stock": stock,
            "management": with(management, json!({ "pending_deaths": pending_deaths, "last_thief": perils["last_thief"] })),
            "incidents": incidents,
            "incident_record": perils["record"],
            "landmarks": perils["landmarks"],
            "revealed": perils["revealed"].as_array().cloned().unwrap_or_default(),
            "deserted": perils["deserted"] == true,
            "water_table_ft": hidden["water_table_ft"],
            "hidden": hidden,
        }),
    )
}

/// The shaft and the two drifts, as a graph: the shaft runs from junction 0, the mouth, to junction 1, where the drifts start.
fn workings(mine: &mut Value, next_bends: &Value) -> Value {
    let (segments, Some(lengths)) = (take(mine, "segments"), mine.get("lengths")) else { return Value::Null };
    let old = &mine["workings"];
    let passage = |id: usize, passage: Value| {
        let column = |nth: usize| lengths[id].as_array().into_iter().flatten().map(|bay| &bay[nth]).collect::<Vec<_>>();
        json!({ "passage": with(passage, json!({ "id": id })), "ages": column(0), "sets": column(1) })
    };
    let shaft = json!({ "shape": { "Shaft": { "depth": old["depth"] } }, "from": 0, "to": 1, "dug": old["sunk"], "floors": {} });
    let drift = |id: usize| {
        let drift = &old["drifts"][id - 1];
        passage(id, json!({ "shape": "Drift", "from": 1, "to": null, "dug": drift["dug"], "floors": drift["floors"] }))
    };
    let face = |id: usize| {
        let sections: Vec<_> =
            segments.as_array().into_iter().flatten().filter(|segment| segment["face"] == id).collect();
        let face = with(old["drifts"][id - 1].clone(), json!({ "id": id, "vein": 0 }));
        json!({ "face": face, "sections": sections, "ahead": { "next_bend": next_bends[id - 1] } })
    };
    json!({
        "junctions": [{ "id": 0, "is_exit": true }, { "id": 1, "is_exit": false }],
        "passages": [passage(0, shaft), drift(1), drift(2)],
        "faces": [face(1), face(2)],
        "veins": [{ "id": 0, "life": mine["life"]["total"], "worked": mine["life"]["worked"] }],
        "inherited": old["inherited"],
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
