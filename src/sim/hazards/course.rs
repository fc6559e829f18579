//! The course of an incident: its beginning, its sign, its blow and its end.

use super::{EventKind, Given, Hidden, Incident, Landmark, Next, Perils, Phase, Place, Pocket, Setting};
use crate::rules::calendar::{SHIFTS_PER_DAY, SHIFTS_PER_WEEK, ShiftNumber, Watch};
use crate::rules::claim::HazardRow;
use crate::rules::dice::D100;
use crate::rules::named::Named;
use crate::rules::rolls::{RollName, Roller};
use crate::rules::units::Feet;
use crate::sim::claim::{Claim, Closure, Stage};
use crate::sim::field::{Field, Hireling, Mine};
use crate::sim::journal::News;
use crate::sim::muster::Worksite;
use crate::sim::office::{Clock, Rulebook};
use crate::sim::rescue::Caught;
use crate::sim::workings::{Face, Passage, Workings};
use bevy_ecs::prelude::*;

/// At the week's start: what the sheet has scripted, and then a check for each hazard.
pub fn check_for_hazards(mut field: Field) {
    field.each(|mine| {
        let due = mine.it.hidden.script.partition_point(|event| event.week <= mine.office.now().week());
        for event in mine.it.hidden.script.drain(..due).collect::<Vec<_>>() {
            mine.begin(event.kind, Given { scripted: true, ..event.given });
        }
        let is_untouched = mine.it.claim.stage == Stage::Sinking && mine.it.workings.sunk == Feet::ZERO;
        if mine.it.claim.stage.is_over() || is_untouched || mine.it.perils.deserted {
            return;
        }
        let (facts, options) = (mine.facts(), &mine.office.rulebook.options);
        let chances: [u32; EventKind::ALL.len()] =
            std::array::from_fn(|nth| EventKind::ALL[nth].per_mille(&facts, options));
        for (&kind, per_mille) in EventKind::ALL.iter().zip(chances).filter(|(_, per_mille)| *per_mille > 0) {
            if !mine.is_foretold(kind) && mine.dice().hazard_check(kind.name(), per_mille) {
                if kind.threat().upheaval && !mine.office.rulebook.options.solo {
                    mine.it.hidden.proposed.push(kind);
                } else {
                    mine.come_about(kind);
                }
            }
        }
        (mine.it.takings.biggest_lot, mine.it.takings.used_a_finisher) = (0.0, false);
    });
}

fn is_near(pocket: &Pocket, workings: &Workings, row: HazardRow) -> bool {
    workings.drift(pocket.face).dug + Feet::whole(row.warning.into()) >= pocket.at
}

pub fn one_is_afoot(
    clock: Res<Clock>,
    rulebook: Res<Rulebook>,
    claims: Query<(&Claim, &Workings, &Perils, &Hidden)>,
) -> bool {
    claims.iter().any(|(claim, workings, perils, hidden)| {
        let is_due = |incident: &Incident| {
            claim.stage.is_over() && incident.phase != Phase::Past || incident.due.is_none_or(|due| due <= clock.0)
        };
        let is_near = |pocket: &Pocket| is_near(pocket, workings, pocket.kind.row(&rulebook.rules));
        perils.incidents.iter().any(is_due) || claim.stage == Stage::Working && hidden.pockets.iter().any(is_near)
    })
}

pub fn play_incidents(mut field: Field) {
    field.each(|mine| {
        if mine.it.claim.stage == Stage::Working {
            mine.dig_toward_pockets();
        }
        let now = mine.now();
        for id in mine.it.perils.incidents.iter().map(|incident| incident.id).collect::<Vec<_>>() {
            mine.with_incident(id, |mine, incident| match incident.phase {
                // A quake or a storm still shakes the roof of a mine that everyone has left.
                Phase::Sign if incident.due == Some(now) && incident.kind.threat().strains => mine.strike(incident),
                Phase::Sign | Phase::Upon if mine.it.claim.stage.is_over() => Next::Gone,
                _ if incident.due.is_none_or(|due| due > now) => Next::GoesOn,
                Phase::Sign => mine.strike(incident),
                Phase::Upon => {
                    (incident.kind.threat().leave)(mine, incident);
                    Next::Gone
                }
                Phase::Past => Next::Gone,
            });
        }
    });
}

pub(super) fn band_moves_on(mine: &mut Mine, incident: &mut Incident) {
    if incident.holds.is_some() {
        mine.tell(
            News::Fight,
            format!("{} {} gone, and work can go on.", incident.who(), incident.verb("has", "have")),
        );
    }
}

impl Mine<'_, '_, '_> {
    pub fn row(&self, incident: &Incident) -> HazardRow {
        incident.kind.row(&self.rules)
    }

    /// Tells the story, and makes it how the incident now stands.
    pub fn report(&mut self, incident: &mut Incident, news: News, text: impl Into<String>) {
        incident.text = text.into();
        self.tell(news, incident.text.clone());
    }

    /// As [`Self::report`], for what follows at once from the last thing reported.
    pub fn report_more(&mut self, incident: &mut Incident, news: News, text: impl Into<String>) {
        let text = text.into();
        incident.text = format!("{} {text}", incident.text);
        self.tell(news, text);
    }

    /// One of these, by a secret roll.
    pub fn one_of<T: Copy>(&mut self, choices: &[T]) -> T {
        if choices.len() == 1 {
            return choices[0];
        }
        let nth = (self.dice().roll(RollName::Omen, D100) as usize - 1) * choices.len() / 100;
        self.dice().note(format!("choice {} of {}", nth + 1, choices.len()));
        choices[nth]
    }

    /// Whether this hazard is already on its way. One that holds nothing up, as rain does not, can come again at once.
    fn is_foretold(&self, kind: EventKind) -> bool {
        let under_way =
            |incident: &Incident| incident.kind == kind && (incident.phase == Phase::Sign || incident.holds.is_some());
        self.it.perils.incidents.iter().any(under_way)
            || self.it.hidden.pockets.iter().any(|pocket| pocket.kind == kind)
            || self.it.hidden.proposed.contains(&kind)
    }

    /// A hazard's check has come up.
    pub fn come_about(&mut self, kind: EventKind) {
        if kind.threat().in_the_rock { self.bury(kind) } else { _ = self.begin(kind, Given::default()) }
    }

    /// The faces that someone digs at, on any watch.
    fn faces_at_work(&mut self) -> Vec<Face> {
        let mut is_worked = |face: Face| {
            Watch::ALL
                .iter()
                .any(|&watch| self.plan(watch).gangs.iter().any(|gang| gang.site == Worksite::End(face.drift())))
        };
        Face::ALL.iter().copied().filter(|face| is_worked(*face)).collect()
    }

    /// The end of the face that was given, or else of one that is being dug, or else of the shaft.
    fn end_of_the_work(&mut self, given: Option<Face>) -> Place {
        let mut faces = given.map_or_else(|| self.faces_at_work(), |face| vec![face]);
        if faces.is_empty() {
            faces.extend(Face::ALL.iter().copied().max_by_key(|face| self.it.workings.drift(*face).dug));
        }
        let passage = if self.it.claim.stage == Stage::Sinking { Passage::Shaft } else { self.one_of(&faces).drift() };
        Place::Below(self.it.workings.end_of(passage))
    }

    /// Puts it in the rock ahead of a face, further on than its sign would show.
    fn bury(&mut self, kind: EventKind) {
        let faces = Some(self.faces_at_work()).filter(|faces| !faces.is_empty()).unwrap_or(Face::ALL.into());
        let (face, further) = (self.one_of(&faces), self.one_of(&[5, 15, 25, 35]));
        let at = self.it.workings.drift(face).dug + Feet::whole(i64::from(kind.row(&self.rules).warning) + further);
        self.it.hidden.pockets.push(Pocket { kind, face, at, given: Given::default(), incident: None });
    }

    /// Begins an incident, and returns its id if there is anything to see. A scripted one strikes within its week.
    pub fn begin(&mut self, kind: EventKind, given: Given) -> Option<u32> {
        let (threat, now) = (kind.threat(), self.now());
        let warning = kind.row(&self.rules).warning * SHIFTS_PER_DAY;
        let due = match given.scripted {
            false if threat.in_the_rock => None,
            false => Some(ShiftNumber(now.0 + warning)),
            true if threat.in_the_rock || threat.strains => Some(now),
            true => Some(ShiftNumber(now.0 + warning.min(SHIFTS_PER_WEEK - SHIFTS_PER_DAY))),
        };
        let place = if threat.needs_a_tunnel { self.end_of_the_work(given.face) } else { Place::Outskirts };
        let mut incident = Incident {
            id: 0,
            kind,
            phase: Phase::Sign,
            due,
            text: String::new(),
            place,
            setting: Setting::Nothing,
            band: None,
            holds: None,
            lying_low: false,
            miners_armed: false,
            won: None,
            chosen: None,
            given,
        };
        match (threat.foretell)(self, &mut incident) {
            Next::Gone => return None,
            Next::Over => (incident.phase, incident.due) = (Phase::Past, Some(ShiftNumber(now.0 + SHIFTS_PER_DAY))),
            Next::GoesOn if due != Some(now) => self.tell(News::Sign, incident.text.clone()),
            Next::GoesOn => {}
        }
        let id = self.it.perils.record.len() as u32;
        self.it.perils.record.push((kind, now));
        self.it.perils.incidents.push(Incident { id, ..incident });
        Some(id)
    }

    fn dig_toward_pockets(&mut self) {
        for mut pocket in std::mem::take(&mut self.it.hidden.pockets) {
            let (drift, row) = (self.it.workings.drift(pocket.face), pocket.kind.row(&self.rules));
            let (dug, ended) = (drift.dug, drift.has_run_out() || self.it.claim.is_walled_up(pocket.face));
            if pocket.incident.is_none() && !ended && is_near(&pocket, &self.it.workings, row) {
                pocket.incident =
                    self.begin(pocket.kind, Given { face: Some(pocket.face), lay_at: Some(pocket.at), ..pocket.given });
            }
            let (now, end) = (self.now(), self.it.workings.end_of(pocket.face.drift()));
            let shown = self
                .it
                .perils
                .incidents
                .iter_mut()
                .find(|incident| Some(incident.id) == pocket.incident && incident.phase == Phase::Sign);
            match shown {
                Some(incident) if dug >= pocket.at => (incident.place, incident.due) = (Place::Below(end), Some(now)),
                Some(incident) if ended => (incident.phase, incident.due) = (Phase::Past, Some(now)),
                Some(incident) => {
                    incident.place = Place::Below(end);
                    self.it.hidden.pockets.push(pocket);
                }
                None if pocket.incident.is_none() && !ended => self.it.hidden.pockets.push(pocket),
                None => {}
            }
        }
    }

    pub(super) fn strike(&mut self, incident: &mut Incident) -> Next {
        let threat = incident.kind.threat();
        incident.phase = Phase::Upon;
        incident.due = Some(ShiftNumber(self.now().0 + self.row(incident).stays_days * SHIFTS_PER_DAY));
        if threat.needs_a_tunnel {
            incident.place = Place::Below(self.it.workings.end_of(incident.passage()));
        }
        if let Some(spot) = incident.spot().filter(|_| threat.in_the_rock) {
            let lay_at = incident.given.lay_at.unwrap_or(spot.at);
            self.it.perils.landmarks.push(Landmark { lay_at, ..Landmark::at(spot, incident.setting) });
        }
        if incident.place == Place::Outskirts {
            incident.place = Place::Camp;
        }
        (threat.strike)(self, incident)
    }

    /// Lends out an incident to be played, and then brings the closed passages into line with it.
    pub fn with_incident(&mut self, id: u32, play: impl FnOnce(&mut Self, &mut Incident) -> Next) {
        let Some(place) = self.it.perils.incidents.iter().position(|incident| incident.id == id) else { return };
        let mut incident = self.it.perils.incidents.remove(place);
        let held = incident.holds.is_some();
        let next = play(self, &mut incident);
        if next == Next::Over {
            (incident.phase, incident.holds, incident.lying_low) = (Phase::Past, None, false);
            incident.due = Some(ShiftNumber(self.now().0 + SHIFTS_PER_DAY));
        }
        if next != Next::Gone {
            self.it.perils.incidents.insert(place, incident);
        }
        let (incidents, it) = (&self.it.perils.incidents, &mut *self.it.claim);
        for &passage in Passage::ALL {
            it.set_closed(
                passage,
                Closure::Held,
                incidents.iter().any(|incident| incident.holds == Some(passage)),
                &mut self.it.roster,
            );
        }
        it.set_closed(
            Passage::Shaft,
            Closure::LyingLow,
            incidents.iter().any(Incident::stops_the_work),
            &mut self.it.roster,
        );
        if held && next != Next::GoesOn {
            self.release_the_cornered();
        }
    }

    fn release_the_cornered(&mut self) {
        let is_free = |caught: Caught| self.it.claim.closure(caught.spot.passage) != Some(Closure::Held);
        let free: Vec<_> = self.crew().into_iter().filter(|hand| hand.caught.is_some_and(is_free)).collect();
        self.let_out(&free);
    }

    /// The rescue then frees those who were cornered, unless rubble has come between meanwhile.
    pub fn let_out(&mut self, hands: &[Hireling]) {
        for hand in hands {
            if let Some(caught) = hand.caught.filter(|caught| caught.cornered) {
                self.catch(hand, Caught { cornered: false, ..caught });
            }
        }
    }
}
