//! For the players' forecasts: puts a fresh guess in the place of every secret, from nothing but what the players know.

use crate::common::ids::VeinId;
use crate::common::places::Spot;
use crate::common::rulebook::{HazardFamily, Options, Rulebook};
use crate::incidents::hidden::{HiddenHazards, Pocket, Presets};
use crate::incidents::incident::Phase;
use crate::incidents::kind::HazardKind;
use crate::ore::stock::Stock;
use crate::people::worker::TheftState;
use crate::secrets::{Secret, Topic};
use crate::state::workings_state::{FaceState, WorkingsState};
use crate::state::{ClaimState, State};
use crate::water::roll_water_table;
use crate::workings::anchors::Anchor;
use crate::workings::line::Stretch;
use crate::workings::meetings::{PieceIndex, lay_section};
use crate::workings::network::Network;
use crate::workings::obstacles::Closure;
use crate::workings::passages::Passage;
use crate::workings::vein::Face;
use shiftboss_rules::Rules;
use shiftboss_rules::calendar::{SHIFTS_PER_WEEK, ShiftNumber};
use shiftboss_rules::digging::{rate, roll_table_29};
use shiftboss_rules::find::roll_life;
use shiftboss_rules::people::Race;
use shiftboss_rules::rolls::{RollName, Roller};
use shiftboss_rules::scramble::UnloggedRng;
use shiftboss_rules::units::{Feet, ManWeeks};
use std::collections::BTreeSet;

/// How many times a guess is redrawn to fit what the players have seen, before giving up.
const MOST_DRAWS: usize = 2000;

/// `checked` says of each mine whether the players have seen this week's cave-in check.
pub fn redraw_secrets(state: &mut State, checked: &[bool], dice: &mut UnloggedRng) {
    let mut jobs: Vec<_> = state
        .workers
        .iter_mut()
        .filter(|it| it.worker.is_a_hireling())
        .filter_map(|worker| worker.job.as_mut())
        .collect();
    jobs.iter_mut().for_each(|job| job.theft = TheftState::default());
    let (now, Rulebook { rules, options, .. }) = (state.shift, &state.rulebook);
    for (mine, &checked) in state.claims.iter_mut().zip(checked) {
        mine.stocks.0.iter_mut().for_each(Stock::undo_unnoticed_thefts);
        for vein in mine.stocks.veins() {
            mine.workings.veins[vein.index()].life = guess_the_life(mine, vein, rules, options, dice);
        }
        mine.buried_veins.retain(|vein| vein.is_known);
        for vein in &mut mine.buried_veins {
            vein.life = roll_life(mine.claim.site, options.double_zero_is_doubles, rules, dice);
            vein.heading_deg = dice.look_up(RollName::Direction, &rules.direction).heading_deg();
        }
        mine.hidden = HiddenHazards { pockets: guess_the_pockets(mine, rules, dice), ..HiddenHazards::default() };
        mine.closures.retain(|(_, why)| *why != Closure::AtAMarker);
        mine.water_table_ft = guess_the_water_table(mine, rules, options, dice);
        redraw_the_vein(mine, rules, dice);
        let shifts_left = if now.ends_week() { 0 } else { SHIFTS_PER_WEEK - now.of_week() };
        let is_to_come = options.plays(HazardFamily::CaveIns) && !checked && shifts_left > 0;
        mine.roof.check_due = is_to_come.then(|| ShiftNumber(now.0 + 1 + dice.below(shifts_left)));

        mine.incidents.iter_mut().for_each(|state| state.presets = Presets::default());
        let has_a_spy = mine.incidents.iter().any(|state| state.incident.kind == HazardKind::Spy)
            || mine.revealed.iter().any(|secret| secret.topic == Topic::Spies);
        if let Some(suspect) = jobs.iter_mut().find(|job| job.claim == mine.claim.id) {
            suspect.theft.spy = has_a_spy;
        }
    }
}

/// Takes the vein past each face to be as these secrets show it.
pub fn take_the_vein_as_known(workings: &mut WorkingsState, secrets: &[Secret]) {
    for FaceState { face, ahead, .. } in &mut workings.faces {
        let of_this_face = secrets.iter().filter(|secret| matches!(secret.topic, Topic::Vein(id, _) if id == face.id));
        ahead.known = of_this_face.flat_map(|secret| &secret.sections).copied().collect();
    }
}

/// The life that was last revealed, or else one from the table, given that the mine has lasted this long.
fn guess_the_life(
    mine: &ClaimState,
    vein: VeinId,
    rules: &Rules,
    options: &Options,
    dice: &mut UnloggedRng,
) -> ManWeeks {
    let (worked, site) = (mine.workings.veins[vein.index()].worked, mine.claim.site);
    let told = |secret: &Secret| match secret.topic {
        Topic::Life(life) if vein == VeinId::FIND => Some(life),
        Topic::LifeOf(id, life) if id == vein => Some(life),
        _ => None,
    };
    if let Some(life) = mine.revealed.iter().rev().find_map(told).filter(|life| *life > worked) {
        return life;
    }
    let planned = mine
        .workings
        .passages()
        .map(|passage| passage.size.volume_of(passage.planned.min(passage.length_mined())))
        .sum();
    let inherited =
        if vein == VeinId::FIND { (mine.workings.origin.inherited_volume - planned).get().max(0.0) } else { 0.0 };
    let a_man_week = rate(rules, Race::Human, site.rock) * f64::from(options.work_days);
    let used = worked + ManWeeks::new(inherited / a_man_week);
    let mut draw = || roll_life(site, options.double_zero_is_doubles, rules, dice);
    let whole = (0..MOST_DRAWS).map(|_| draw()).find(|whole| *whole > used);
    worked + whole.map_or_else(draw, |whole| whole - used)
}

/// Only what has been revealed or has shown its sign is known to be there.
fn guess_the_pockets(mine: &ClaimState, rules: &Rules, dice: &mut UnloggedRng) -> Vec<Pocket> {
    let revealed = mine.revealed.iter().filter_map(|secret| match secret.topic {
        Topic::Pocket(kind, anchor) if secret.is_still_ahead(&mine.workings, &mine.landmarks) => {
            Some(Pocket::new(kind, anchor))
        }
        _ => None,
    });
    // A pocket near a face has already shown its sign, so it is added from the incidents below.
    let mut pockets: Vec<_> = revealed.filter(|pocket| !pocket.is_near(&mine.workings, rules)).collect();
    let incidents = mine.incidents.iter().map(|state| &state.incident);
    for sign in incidents.filter(|incident| incident.phase == Phase::Sign && incident.due.is_none()) {
        let at = mine.workings.dug(sign.passage()) + Feet::whole((1 + dice.below(sign.kind.row(rules).warning)).into());
        let anchor = Anchor::along(Spot { passage: sign.passage(), at }).fixed(&mine.workings);
        pockets.push(Pocket { incident: Some(sign.id), ..Pocket::new(sign.kind, anchor) });
    }
    pockets
}

/// If it has been neither reached nor revealed, it lies somewhere under the workings.
fn guess_the_water_table(mine: &ClaimState, rules: &Rules, options: &Options, dice: &mut UnloggedRng) -> Option<f64> {
    let told = mine.revealed.iter().rfind(|secret| secret.topic == Topic::WaterTable);
    let has_a_table = options.plays(HazardFamily::Water) && !mine.claim.site.is_placer();
    let (depth, deepest_ft) = (mine.workings.depth(), mine.workings.deepest_ft());
    let guess = || {
        let mut draws = (0..MOST_DRAWS / 20).map(|_| roll_water_table(depth, rules, dice));
        draws.find(|height| *height < deepest_ft).unwrap_or(deepest_ft - 10.0)
    };
    mine.water.table_ft.or_else(|| Some(told?.points.first()?[2])).or_else(|| has_a_table.then(guess))
}

/// A section is rolled before it is dug into, and till then it is secret.
fn redraw_the_vein(mine: &mut ClaimState, rules: &Rules, dice: &mut UnloggedRng) {
    take_the_vein_as_known(&mut mine.workings, &mine.revealed);
    let workings = &mut mine.workings;
    workings.faces.iter_mut().for_each(|state| state.ahead.next_bend = None);
    let is_unseen = |face: &&Face| {
        let drift = workings.passage(face.passage);
        drift.dug == face.lead.from && drift.dug > drift.planned && !face.runs_out_by(drift.dug)
    };
    let unseen: Vec<_> = workings.faces().filter(is_unseen).copied().collect();
    if unseen.is_empty() {
        return;
    }
    // Where the true sections would meet other passages is secret too.
    let ahead_of = |face: &Face| {
        workings.passage(face.passage).stops.iter().filter(|stop| stop.at > face.lead.from).copied().collect::<Vec<_>>()
    };
    let secret: BTreeSet<_> = unseen.iter().flat_map(ahead_of).map(|stop| stop.junction).collect();
    workings.passages.iter_mut().for_each(|state| state.passage.stops.retain(|stop| !secret.contains(&stop.junction)));
    let laid_to = |passage: &Passage| match passage.face.map(|face| workings.face(face)) {
        Some(face) if unseen.contains(face) => face.lead.from,
        face => face.map_or(passage.planned, Face::reach),
    };
    let mut pieces = PieceIndex::of(workings.passages().map(|passage| (passage, laid_to(passage))));
    for id in unseen.iter().map(|face| face.id) {
        let FaceState { face, ahead } = &mut workings.faces[id.index()];
        let line = &mut workings.passages[face.passage.index()].passage.line;
        line.truncate(line.len() - 1);
        let heading_deg = line.last().map_or(0.0, |before| before.course.heading_deg);
        let course = ahead.known_course_from(face.lead.from).unwrap_or_else(|| roll_table_29(heading_deg, rules, dice));
        face.enter(Stretch { course, ..face.lead }, mine.claim.surface());
        line.push(face.lead);
        let face = *face;
        lay_section(workings, &mut pieces, &face);
    }
}
