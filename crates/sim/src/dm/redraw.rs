//! For the players' forecasts: puts a fresh guess in the place of every secret, from nothing but what the players know.

use crate::common::rulebook::{HazardFamily, Options, Rulebook};
use crate::incidents::hidden::{HiddenHazards, Pocket, Presets};
use crate::incidents::incident::Phase;
use crate::incidents::kind::HazardKind;
use crate::people::worker::TheftState;
use crate::secrets::{Secret, Topic};
use crate::state::workings_state::{FaceState, WorkingsState};
use crate::state::{ClaimState, State};
use crate::water::roll_water_table;
use crate::workings::network::Network;
use crate::workings::vein::VeinSegment;
use shiftboss_rules::Rules;
use shiftboss_rules::calendar::{SHIFTS_PER_WEEK, ShiftNumber};
use shiftboss_rules::digging::{rate, roll_table_29};
use shiftboss_rules::find::roll_life;
use shiftboss_rules::people::Race;
use shiftboss_rules::scramble::UnloggedRng;
use shiftboss_rules::units::{Feet, ManWeeks};

/// How many times a guess is redrawn to fit what the players have seen, before giving up.
const MOST_DRAWS: usize = 2000;

/// `checked` says of each mine whether the players have seen this week's cave-in check.
pub fn redraw_secrets(state: &mut State, checked: &[bool], dice: &mut UnloggedRng) {
    let mut jobs: Vec<_> = state.workers.iter_mut().filter_map(|worker| worker.job.as_mut()).collect();
    jobs.iter_mut().for_each(|job| job.theft = TheftState::default());
    let (now, Rulebook { rules, options, .. }) = (state.shift, &state.rulebook);
    for (mine, &checked) in state.claims.iter_mut().zip(checked) {
        mine.stock.undo_unnoticed_thefts();
        mine.workings.veins[0].life = guess_the_life(mine, rules, options, dice);
        mine.hidden = HiddenHazards { pockets: guess_the_pockets(mine, rules, dice), ..HiddenHazards::default() };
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
        let sections = secrets.iter().flat_map(|secret| &secret.sections);
        ahead.known = sections.filter(|section| section.face == face.id).copied().collect();
    }
}

/// The life that was last revealed, or else one from the table, given that the mine has lasted this long.
fn guess_the_life(mine: &ClaimState, rules: &Rules, options: &Options, dice: &mut UnloggedRng) -> ManWeeks {
    let (worked, site) = (mine.workings.veins[0].worked, mine.claim.site);
    let last_told = mine.revealed.iter().rfind(|secret| matches!(secret.topic, Topic::Life(_)));
    if let Some(Topic::Life(life)) = last_told.map(|secret| secret.topic)
        && life > worked
    {
        return life;
    }
    let inherited = (mine.workings.inherited - mine.workings.depth()).max(Feet::ZERO).cubic_feet();
    let a_man_week = rate(rules, Race::Human, site.rock) * f64::from(options.work_days);
    let used = worked + ManWeeks::new(inherited / a_man_week);
    let mut draw = || roll_life(site, options.double_zero_is_doubles, rules, dice);
    let whole = (0..MOST_DRAWS).map(|_| draw()).find(|whole| *whole > used);
    worked + whole.map_or_else(draw, |whole| whole - used)
}

/// Only what has been revealed or has shown its sign is known to be there.
fn guess_the_pockets(mine: &ClaimState, rules: &Rules, dice: &mut UnloggedRng) -> Vec<Pocket> {
    let revealed = mine.revealed.iter().filter_map(|secret| match secret.topic {
        Topic::Pocket(kind, face, at) => Some(Pocket::new(kind, face, at)),
        _ => None,
    });
    // A pocket near a face has already shown its sign, so it is added from the incidents below.
    let mut pockets: Vec<_> = revealed.filter(|pocket| !pocket.is_near(&mine.workings, rules)).collect();
    let incidents = mine.incidents.iter().map(|state| &state.incident);
    for sign in incidents.filter(|incident| incident.phase == Phase::Sign && incident.due.is_none()) {
        let at = mine.workings.dug(sign.passage()) + Feet::whole((1 + dice.below(sign.kind.row(rules).warning)).into());
        pockets.extend(
            sign.passage().face().map(|face| Pocket { incident: Some(sign.id), ..Pocket::new(sign.kind, face, at) }),
        );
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
    for FaceState { face, sections, ahead } in &mut mine.workings.faces {
        ahead.next_bend = None;
        let dug = mine.workings.passages[face.id.drift().0 as usize].passage.dug;
        let is_unseen = dug == face.lead.from && dug > Feet::ZERO && !face.runs_out_by(dug);
        if is_unseen {
            sections.truncate(sections.len() - 1);
            let heading_deg = sections.last().map_or(0.0, |before| before.course.heading_deg);
            let course = ahead.known_course_from(dug).unwrap_or_else(|| roll_table_29(heading_deg, rules, dice));
            face.enter(VeinSegment { course, ..face.lead }, mine.claim.surface());
            sections.push(face.lead);
        }
    }
}
