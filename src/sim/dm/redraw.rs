//! Puts fresh guesses in the place of every secret, from nothing but what the players know.

use super::Topic;
use crate::rules::Rules;
use crate::rules::calendar::{SHIFTS_PER_WEEK, ShiftNumber};
use crate::rules::digging::roll_table_29;
use crate::rules::find::roll_life;
use crate::rules::people::Race;
use crate::rules::scramble::Scratch;
use crate::rules::units::{Feet, ManWeeks};
use crate::sim::hazards::{EventKind, Given, Hidden, Phase, Pocket};
use crate::sim::office::{Hazard, Options};
use crate::sim::state::{ClaimState, State};
use crate::sim::theft::Guile;
use crate::sim::water::roll_water_table;
use crate::sim::workings::VeinSegment;

/// A guess is drawn again until it fits what has been seen. Past this many, nothing that the tables give would.
const MOST_DRAWS: usize = 2000;

impl State {
    /// `checked` says of each mine whether the players have seen this week's cave-in check.
    pub fn redraw_secrets(&mut self, checked: &[bool], dice: &mut Scratch) {
        self.workers.iter_mut().for_each(|state| state.guile = Guile::default());
        let (rules, options) = (&*self.rulebook.rules, &self.rulebook.options);
        for (mine, &checked) in self.claims.iter_mut().zip(checked) {
            mine.stock.trust_the_tally();
            mine.redraw_the_life(rules, options, dice);
            mine.redraw_the_rock(rules, options, dice);
            mine.redraw_the_vein(rules, dice);
            let shifts_left = if self.shift.ends_week() { 0 } else { SHIFTS_PER_WEEK - self.shift.of_week() };
            let is_to_come = options.hazards.contains(&Hazard::CaveIns) && !checked && shifts_left > 0;
            mine.roof.check_due = is_to_come.then(|| ShiftNumber(self.shift.0 + 1 + dice.below(shifts_left)));

            let perils = &mut mine.affairs.perils;
            perils.incidents.iter_mut().for_each(|incident| incident.given = Given::default());
            let has_a_spy = perils.incidents.iter().any(|incident| incident.kind == EventKind::Spy)
                || perils.revealed.iter().any(|secret| secret.topic == Topic::Spies);
            if let Some(suspect) = self.workers.iter_mut().find(|state| state.worker.claim == mine.claim.id) {
                suspect.guile.spy = has_a_spy;
            }
        }
    }
}

impl ClaimState {
    /// A life from the table, given that the mine has lasted this long.
    fn redraw_the_life(&mut self, rules: &Rules, options: &Options, dice: &mut Scratch) {
        let last_told = self.affairs.perils.revealed.iter().rfind(|secret| matches!(secret.topic, Topic::Life(_)));
        if let Some(Topic::Life(total)) = last_told.map(|secret| secret.topic)
            && total > self.life.worked
        {
            self.life.total = total;
            return;
        }
        let site = self.claim.site;
        let inherited = (self.workings.inherited - self.workings.depth).max(Feet::ZERO).cubic_feet();
        let a_man_week = rules.rate(Race::Human, site.rock) * f64::from(options.work_days);
        let used = self.life.worked + ManWeeks::new(inherited / a_man_week);
        let mut draw = || roll_life(site, options.double_zero_is_doubles, rules, dice);
        let whole = (0..MOST_DRAWS).map(|_| draw()).find(|whole| *whole > used);
        self.life.total = self.life.worked + whole.map_or_else(draw, |whole| whole - used);
    }

    /// Only what has been revealed or has shown its sign is known to be there.
    fn redraw_the_rock(&mut self, rules: &Rules, options: &Options, dice: &mut Scratch) {
        let (perils, workings) = (&self.affairs.perils, &self.workings);
        let mut pockets = Vec::new();
        let mut told_table = None;
        for secret in perils.revealed.iter().filter(|secret| secret.is_still_ahead(workings)) {
            match secret.topic {
                Topic::WaterTable => told_table = secret.points.first().map(|point| point[2]),
                // One that is near enough for its sign has shown it, and is dealt with below.
                Topic::Pocket(kind, face, at)
                    if at > workings.drift(face).dug + Feet::whole(kind.row(rules).warning.into()) =>
                {
                    pockets.push(Pocket { kind, face, at, given: Given::default(), incident: None });
                }
                _ => {}
            }
        }
        for sign in perils.incidents.iter().filter(|it| it.phase == Phase::Sign && it.due.is_none()) {
            let further = Feet::whole((1 + dice.below(sign.kind.row(rules).warning)).into());
            pockets.extend(sign.passage().face().map(|face| {
                let at = workings.drift(face).dug + further;
                Pocket { kind: sign.kind, face, at, given: Given::default(), incident: Some(sign.id) }
            }));
        }
        let has_a_table = options.hazards.contains(&Hazard::Water) && !self.claim.site.is_placer();
        let guess = || {
            let mut draws = (0..MOST_DRAWS / 20).map(|_| roll_water_table(workings, rules, dice));
            draws.find(|height| *height < workings.deepest_ft()).unwrap_or(workings.deepest_ft() - 10.0)
        };
        let water_table_ft = self.affairs.water.table_ft.or(told_table).or_else(|| has_a_table.then(guess));
        self.affairs.hidden = Hidden { water_table_ft, pockets, ..Hidden::default() };
        self.affairs.hidden.chart(&perils.revealed);
    }

    /// A section is rolled before it is dug into, and till then it is secret.
    fn redraw_the_vein(&mut self, rules: &Rules, dice: &mut Scratch) {
        for drift in &mut self.workings.drifts {
            let lead = drift.lead;
            let is_unseen = drift.dug == lead.from && lead.from > Feet::ZERO && !drift.has_run_out();
            let place = is_unseen.then(|| self.segments.iter().position(|segment| *segment == lead)).flatten();
            if let Some(nth) = place {
                let told = self.affairs.hidden.charted_course(lead.face, lead.from);
                let course =
                    told.unwrap_or_else(|| roll_table_29(self.segments[nth - 1].course.heading_deg, rules, dice));
                self.segments[nth] = VeinSegment { course, ..lead };
                drift.enter(self.segments[nth], self.claim.surface());
            }
        }
    }
}
