//! A mine's secrets one by one, each in words and in its place, and the revealing of one.

use super::Done;
use crate::rules::digging::SECTION;
use crate::rules::fight::Creature;
use crate::rules::named::Named;
use crate::rules::rolls::RollName;
use crate::rules::units::{Feet, ManWeeks};
use crate::rules::words::{figure, listed};
use crate::sim::claim::{Claim, ClaimId};
use crate::sim::dice::{ClaimDice, DiceCup};
use crate::sim::field::HoldingReadOnlyItem;
use crate::sim::hazards::{Bend, EventKind, Given, Perils};
use crate::sim::journal::{Entry, Journal, News};
use crate::sim::office::{Clock, Rulebook};
use crate::sim::refuse;
use crate::sim::state::{WholeClaim, all};
use crate::sim::view::MineSecrets;
use crate::sim::workings::{Face, VeinSegment, Workings};
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

/// The vein is shown this far past each face, and further on the way to what lies in the rock.
const USUAL_SIGHT: Feet = Feet::whole(80);
const FURTHEST_SIGHT: Feet = Feet::whole(2000);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Topic {
    /// All that it holds, worked or not.
    Life(ManWeeks),
    /// As far as this along the drift.
    Vein(Face, Feet),
    WaterTable,
    Pocket(EventKind, Face, Feet),
    Spies,
    Thieves,
    Thefts,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Secret {
    pub topic: Topic,
    pub words: String,
    /// East, north and height: the vein's floor line, or the one place where something lies.
    pub points: Vec<[f64; 3]>,
    /// For the vein, the sections that the line runs through.
    pub sections: Vec<VeinSegment>,
}

impl Secret {
    pub fn is_still_ahead(&self, workings: &Workings) -> bool {
        match self.topic {
            Topic::Vein(face, at) | Topic::Pocket(_, face, at) => workings.drift(face).dug < at,
            _ => true,
        }
    }

    /// What it is called on a map.
    pub fn label(&self) -> &'static str {
        match self.topic {
            Topic::Vein(..) => "The vein",
            Topic::WaterTable => "The water table",
            Topic::Pocket(kind, ..) => kind.threat().title,
            _ => "",
        }
    }
}

/// The sections from a face on, and how many of them are certain. Past a die that is rolled by hand, they go straight on.
fn sections_ahead(whole: &HoldingReadOnlyItem, face: Face, to: Feet, world: &World) -> (Vec<VeinSegment>, usize) {
    let (cup, mut hidden) = (world.resource::<DiceCup>(), whole.hidden.clone());
    let left_to_the_seed = [RollName::VeinPath, RollName::Curve, RollName::Shallow, RollName::Steep]
        .iter()
        .all(|name| !cup.by_hand.contains(name) && cup.typed.get(name).is_none_or(|values| values.is_empty()));
    let (cup, log) = (&mut DiceCup::new(cup.seed, Default::default()), &mut Vec::new());
    let (rules, shift) = (&*world.resource::<Rulebook>().rules, world.resource::<Clock>().0);
    let (mut sections, mut certain) = (vec![whole.workings.drift(face).lead], 1);
    let is_underground =
        |section: &VeinSegment| whole.claim.surface().is_none_or(|relief| section.leaves_ground(relief).is_none());
    while let Some(&last) = sections.last().filter(|last| last.end() < to && is_underground(last)) {
        if left_to_the_seed || hidden.next_bends[face as usize].is_some() {
            sections.push(hidden.section_after(&last, ClaimDice { cup, log, rules, claim: last.claim, shift }));
            certain += 1;
        } else {
            sections.push(Bend::default().section_after(&last));
        }
    }
    (sections, certain)
}

/// Who is there, if the DM has said.
fn holding(given: Given) -> String {
    let who = |creature: Creature| given.count.map_or(creature.plural(), |count| creature.counted(count));
    given.creature.map(|creature| format!(" with {}", who(creature))).unwrap_or_default()
}

fn in_the_rock(whole: &HoldingReadOnlyItem, face: Face, world: &World) -> Vec<Secret> {
    let (drift, pockets) = (whole.workings.drift(face), whole.hidden.pockets.iter().filter(|it| it.face == face));
    let wanted = pockets.clone().map(|pocket| pocket.at).fold(drift.dug + USUAL_SIGHT, Feet::max);
    let (sections, certain) = sections_ahead(whole, face, wanted.min(drift.dug + FURTHEST_SIGHT), world);
    let floor_at = |along: Feet| {
        let section = sections.iter().find(|section| along <= section.end())?;
        Some(section.floor((along - section.from).get().max(0.0)))
    };
    let last = sections[certain - 1];
    let daylight = whole.claim.surface().and_then(|relief| last.leaves_ground(relief));
    let end = daylight.unwrap_or(last.end());
    let mut secrets = Vec::new();
    if end > drift.dug {
        let corners = sections[..certain].iter().map(|section| section.end().min(end));
        let points: Vec<_> = [drift.dug].into_iter().chain(corners).filter_map(floor_at).collect();
        let rise = points[points.len() - 1][2] - points[0][2];
        let slope = match rise {
            ..-1.0 => format!("falls {} ft", figure(-rise, 0)),
            1.0.. => format!("rises {} ft", figure(rise, 0)),
            _ => "keeps level".into(),
        };
        let ending =
            if daylight.is_some() { "runs out".into() } else { format!("heads {}", last.course.compass_point()) };
        let words =
            format!("Past face {face}, the vein {slope} in {} ft, and {ending}.", figure((end - drift.dug).get(), 0));
        secrets.push(Secret { topic: Topic::Vein(face, end), words, points, sections: sections[..certain].into() });
    }
    secrets.extend(pockets.map(|pocket| Secret {
        topic: Topic::Pocket(pocket.kind, face, pocket.at),
        words: format!(
            "{}{} lies {} along {}.",
            pocket.kind.threat().title,
            holding(pocket.given),
            pocket.at,
            face.drift()
        ),
        points: floor_at(pocket.at).filter(|_| pocket.at <= drift.dug + FURTHEST_SIGHT + SECTION).into_iter().collect(),
        sections: Vec::new(),
    }));
    secrets
}

impl MineSecrets {
    pub fn list(&self, whole: &HoldingReadOnlyItem, world: &World) -> Vec<Secret> {
        let (claim, mut secrets) = (whole.claim, Vec::new());
        let said = |topic, words| Secret { topic, words, points: Vec::new(), sections: Vec::new() };
        if !claim.stage.is_over() {
            let words = format!("The mine has {} man-weeks of work left in it.", figure(self.life_left.get(), 1));
            secrets.push(said(Topic::Life(self.life), words));
        }
        if let Some(height) = self.hidden.water_table_ft.filter(|_| whole.water.table_ft.is_none()) {
            let words = format!("The water table lies {} down.", Feet::new(-height));
            secrets.push(Secret { points: vec![[0.0, 0.0, height]], ..said(Topic::WaterTable, words) });
        }
        for &face in Face::ALL.iter().filter(|_| !claim.site.is_placer() && !claim.stage.is_over()) {
            secrets.extend(in_the_rock(whole, face, world));
        }
        if !self.spies.is_empty() {
            secrets.push(said(Topic::Spies, format!("In the ruler's pay: {}.", listed(&self.spies))));
        }
        if !self.thieves.is_empty() {
            secrets.push(said(Topic::Thieves, format!("With loot in their bunks: {}.", listed(&self.thieves))));
        }
        if !self.unnoticed_thefts.is_empty() {
            let amount = self.unnoticed_thefts.amount(&claim.deposit);
            secrets.push(said(Topic::Thefts, format!("Stolen, and not yet missed: {amount}.")));
        }
        secrets
    }
}

pub(super) fn reveal(topic: Topic, claim: ClaimId, world: &mut World) -> Done {
    let secrets = all::<WholeClaim>(world).get(claim.0 as usize).map(|whole| MineSecrets::of(whole, world).listed);
    let Some(secret) = secrets.into_iter().flatten().find(|secret| secret.topic == topic) else {
        return refuse("There is no such secret.");
    };
    let (shift, words) = (world.resource::<Clock>().0, secret.words.clone());
    world.resource_mut::<Journal>().story.push(Entry { shift, claim, news: News::Sign, text: words.clone() });
    let mut mines = world.query::<(&Claim, &mut Perils)>();
    if let Some((_, mut perils)) = mines.iter_mut(world).find(|(mine, _)| mine.id == claim) {
        perils.revealed.retain(|earlier| earlier.topic != topic);
        perils.revealed.push(secret);
    }
    Ok(format!("Revealed: {words}"))
}
