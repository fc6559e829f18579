//! Expeditions and the places below, in the report.

use serde_json::{Value, json};
use shiftboss_game::views::{Delver, Expedition, Landmark, MineView, Tone};
use shiftboss_game::{PlayersView, View};
use shiftboss_rules::words::count;

/// Describes the expedition that is under way or has just ended.
pub fn the_expedition(known: &PlayersView) -> Vec<String> {
    let Some(it) = &known.delving.expedition else { return Vec::new() };
    let state = match it.ending {
        None => format!("The party is in the {}, in turn {}. It carries {}.", it.kind, it.now.turn(), it.party.haul),
        Some(ending) if ending.came_out => format!(
            "The party came out of the {} after {}, with {}. The place is {}.",
            it.kind,
            count(it.now.whole_turns(), "turn"),
            it.party.haul,
            ending.mood.in_words()
        ),
        Some(_) => format!("The party was lost in the {}, in turn {}.", it.kind, it.now.turn()),
    };
    let members = it.party.members.iter().map(|member| {
        let health = if member.is_dead {
            "dead".into()
        } else {
            format!("{} of {} hit points", member.left(), member.hit_points)
        };
        format!("{}: {}, {health}.", member.name, member.in_brief().to_lowercase())
    });
    let log = it
        .log
        .iter()
        .filter(|line| line.tone != Tone::Plain)
        .map(|line| format!("Turn {}: {}", line.at.turn(), line.text));
    [state].into_iter().chain(members).chain(log).collect()
}

/// As [`the_expedition`], if it is at the mine that is being looked at.
pub fn the_expedition_here(known: &PlayersView) -> Vec<String> {
    if known.delving.expedition.iter().all(|it| it.opening.0 == known.focus) {
        the_expedition(known)
    } else {
        Vec::new()
    }
}

/// For the DM: every room of every place at the mine that is being looked at.
pub fn the_keys(view: &View) -> Vec<String> {
    let mut lines = Vec::new();
    for truth in view.truths() {
        let dungeon = truth.dungeon(&view.known.rules);
        for level in 0..dungeon.levels() {
            lines.push(format!("{}, level {}:", truth.title(), level + 1));
            lines.extend(dungeon.key(level));
        }
    }
    lines
}

pub(super) fn expedition_json(known: &PlayersView) -> Value {
    let member = |member: &Delver| json!({ "name": member.name, "race": member.folk.name(), "trade": member.trade, "hit_points": member.left(), "dead": member.is_dead });
    let of = |it: &Expedition| {
        json!({
            "place": it.kind,
            "state": it.ending.map_or("below", |ending| if ending.came_out { "out" } else { "lost" }),
            "turn": it.now.turn(),
            "carried_gp": it.party.haul.worth().get(),
            "party": it.party.members.iter().map(member).collect::<Value>(),
            "log": it.log.iter().map(|line| json!({ "turn": line.at.turn(), "text": line.text })).collect::<Value>(),
        })
    };
    known.delving.expedition.as_ref().map(of).into()
}

pub(super) fn places_json(mine: &MineView) -> Value {
    let place = |it: &Landmark| {
        Some(
            json!({ "name": it.name, "kind": it.kind()?, "passage": mine.name(it.spot.passage), "at_ft": it.spot.at.get(), "state": it.mood.in_words(), "door": it.door }),
        )
    };
    mine.affairs.landmarks.iter().filter_map(place).collect()
}
