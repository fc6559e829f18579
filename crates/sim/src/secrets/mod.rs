//! A mine's secrets one by one, each in words and in its place, as the DM sees them and can reveal them.

use crate::claim::Claim;
use crate::claim::index::Claims;
use crate::common::dice::{DiceState, with_spare_dice};
use crate::common::ids::{ClaimId, FaceId};
use crate::common::produce::Produce;
use crate::common::rulebook::Rulebook;
use crate::incidents::hidden::{HiddenHazards, Pocket, Presets};
use crate::incidents::kind::HazardKind;
use crate::ore::stock::Stock;
use crate::people::worker::{Crew, TheftState, Worker};
use crate::roof::cave_in::Roof;
use crate::water::{Water, WaterTable};
use crate::workings::network::{LISTED, Network, Networks};
use crate::workings::passages::Workings;
use crate::workings::vein::{Bend, Face, Vein, VeinAhead, VeinSegment};
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use serde::{Deserialize, Serialize};
use shiftboss_rules::calendar::ShiftNumber;
use shiftboss_rules::digging::SECTION;
use shiftboss_rules::fight::Creature;
use shiftboss_rules::rolls::RollName;
use shiftboss_rules::units::{Feet, ManWeeks};
use shiftboss_rules::words::{figure, listed};
use std::collections::{BTreeMap, VecDeque};

/// The vein is shown this far past each face, and further on the way to what lies in the rock.
const USUAL_SIGHT: Feet = Feet::whole(80);
const FURTHEST_SIGHT: Feet = Feet::whole(2000);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Topic {
    /// All the work that the vein holds, done or not.
    Life(ManWeeks),
    /// The vein's course, as far as this along the drift.
    Vein(FaceId, Feet),
    WaterTable,
    Pocket(HazardKind, FaceId, Feet),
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
    fn in_words(topic: Topic, words: String) -> Self {
        Self { topic, words, points: Vec::new(), sections: Vec::new() }
    }

    pub fn is_still_ahead(&self, network: &impl Network) -> bool {
        match self.topic {
            Topic::Vein(face, at) | Topic::Pocket(_, face, at) => network.dug(face.drift()) < at,
            _ => true,
        }
    }

    /// What it is called on a map.
    pub fn label(&self) -> &'static str {
        match self.topic {
            Topic::Vein(..) => "The vein",
            Topic::WaterTable => "The water table",
            Topic::Pocket(kind, ..) => kind.def().title,
            _ => "",
        }
    }
}

/// The secrets that the DM has let the players know.
#[derive(Component, Clone, Debug, Default)]
pub struct Revealed(pub Vec<Secret>);

/// All that is secret about one mine.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MineSecrets {
    pub life: ManWeeks,
    pub life_left: ManWeeks,
    pub check_due: Option<ShiftNumber>,
    pub water_table_ft: Option<f64>,
    pub hidden: HiddenHazards,
    /// The next bends that the DM has set.
    pub next_bends: BTreeMap<FaceId, Bend>,
    pub spies: Vec<String>,
    /// Those who have loot about the camp.
    pub thieves: Vec<String>,
    pub unnoticed_thefts: Produce,
    pub listed: Vec<Secret>,
}

#[derive(SystemParam)]
pub struct SecretReader<'w, 's> {
    rulebook: Res<'w, Rulebook>,
    dice: Res<'w, DiceState>,
    claims: Claims<
        'w,
        's,
        (
            (&'static Claim, &'static Workings, &'static Crew, &'static HiddenHazards),
            (&'static Roof, &'static Stock, &'static Water, &'static WaterTable),
        ),
    >,
    networks: Networks<'w, 's>,
    veins: Query<'w, 's, &'static Vein>,
    ahead: Query<'w, 's, &'static VeinAhead>,
    workers: Query<'w, 's, (&'static Worker, &'static TheftState)>,
}

impl SecretReader<'_, '_> {
    pub fn of(&self, id: ClaimId) -> MineSecrets {
        let ((claim, workings, crew, hidden), (roof, stock, water, table)) = self.claims.get(id);
        let (vein, network) = (self.veins.get(workings.first_vein()).expect(LISTED), self.networks.of(workings));
        let ahead = |face| self.ahead.get(workings.face(face)).expect(LISTED);
        let those = |test: fn(&TheftState) -> bool| -> Vec<_> {
            let these = self.workers.iter_many(crew.entities()).filter(|(_, theft)| test(theft));
            these.map(|(worker, _)| worker.name.clone()).collect()
        };
        let (spies, thieves) = (those(|theft| theft.spy), those(|theft| !theft.loot.is_empty()));

        let mut secrets = Vec::new();
        if !claim.stage.is_over() {
            let words = format!("The mine has {} man-weeks of work left in it.", figure(vein.life_left().get(), 1));
            secrets.push(Secret::in_words(Topic::Life(vein.life), words));
        }
        if let Some(height) = table.0.filter(|_| water.table_ft.is_none()) {
            let words = format!("The water table lies {} down.", Feet::new(-height));
            secrets.push(Secret { points: vec![[0.0, 0.0, height]], ..Secret::in_words(Topic::WaterTable, words) });
        }
        for face in network.faces().filter(|_| !claim.site.is_placer() && !claim.stage.is_over()) {
            let pockets: Vec<_> = hidden.pockets.iter().filter(|pocket| pocket.face == face.id).collect();
            secrets.extend(self.in_the_rock(claim, face, network.dug(face.id.drift()), ahead(face.id), &pockets));
        }
        if !spies.is_empty() {
            secrets.push(Secret::in_words(Topic::Spies, format!("In the ruler's pay: {}.", listed(&spies))));
        }
        if !thieves.is_empty() {
            secrets.push(Secret::in_words(Topic::Thieves, format!("With loot in their bunks: {}.", listed(&thieves))));
        }
        if !stock.unnoticed.is_empty() {
            let words = format!("Stolen, and not yet missed: {}.", stock.unnoticed.amount(&claim.deposit));
            secrets.push(Secret::in_words(Topic::Thefts, words));
        }
        MineSecrets {
            life: vein.life,
            life_left: vein.life_left(),
            check_due: roof.check_due,
            water_table_ft: table.0,
            hidden: hidden.clone(),
            next_bends: network.faces().filter_map(|face| Some((face.id, ahead(face.id).next_bend?))).collect(),
            spies,
            thieves,
            unnoticed_thefts: stock.unnoticed.clone(),
            listed: secrets,
        }
    }

    /// The sections from a face on, and how many of them are certain. Past a die that is rolled by hand, they go straight on.
    fn sections_ahead(&self, claim: &Claim, face: &Face, mut ahead: VeinAhead, to: Feet) -> (Vec<VeinSegment>, usize) {
        let is_left_to_the_seed = [RollName::VeinPath, RollName::Curve, RollName::Shallow, RollName::Steep]
            .iter()
            .all(|name| !self.dice.by_hand.contains(name) && self.dice.typed.get(name).is_none_or(VecDeque::is_empty));
        let is_underground =
            |section: &VeinSegment| claim.surface().is_none_or(|relief| section.leaves_ground(relief).is_none());
        with_spare_dice(self.dice.seed, claim.id, &self.rulebook.rules, |dice| {
            let (mut sections, mut certain) = (vec![face.lead], 1);
            while let Some(&last) = sections.last().filter(|last| last.end() < to && is_underground(last)) {
                if is_left_to_the_seed || ahead.next_bend.is_some() {
                    sections.push(ahead.section_after(&last, dice));
                    certain += 1;
                } else {
                    sections.push(Bend::default().section_after(&last));
                }
            }
            (sections, certain)
        })
    }

    /// The vein past a face whose drift is `dug` long, and each of the pockets that lie across it.
    fn in_the_rock(
        &self,
        claim: &Claim,
        face: &Face,
        dug: Feet,
        ahead: &VeinAhead,
        pockets: &[&Pocket],
    ) -> Vec<Secret> {
        let wanted = pockets.iter().map(|pocket| pocket.at).fold(dug + USUAL_SIGHT, Feet::max);
        let (sections, certain) = self.sections_ahead(claim, face, ahead.clone(), wanted.min(dug + FURTHEST_SIGHT));
        let floor_at = |along: Feet| {
            let section = sections.iter().find(|section| along <= section.end())?;
            Some(section.floor((along - section.from).get().max(0.0)))
        };
        let last = sections[certain - 1];
        let daylight = claim.surface().and_then(|relief| last.leaves_ground(relief));
        let (end, mut secrets) = (daylight.unwrap_or(last.end()), Vec::new());
        if end > dug {
            let corners = sections[..certain].iter().map(|section| section.end().min(end));
            let points: Vec<_> = [dug].into_iter().chain(corners).filter_map(floor_at).collect();
            let rise = points[points.len() - 1][2] - points[0][2];
            let slope = match rise {
                ..-1.0 => format!("falls {} ft", figure(-rise, 0)),
                1.0.. => format!("rises {} ft", figure(rise, 0)),
                _ => "keeps level".into(),
            };
            let ending =
                if daylight.is_some() { "runs out".into() } else { format!("heads {}", last.course.compass_point()) };
            let words = format!(
                "Past face {}, the vein {slope} in {} ft, and {ending}.",
                face.id,
                figure((end - dug).get(), 0)
            );
            secrets.push(Secret {
                topic: Topic::Vein(face.id, end),
                words,
                points,
                sections: sections[..certain].into(),
            });
        }
        secrets.extend(pockets.iter().map(|&&Pocket { kind, at, presets, .. }| {
            let words = format!("{}{} lies {at} along {}.", kind.def().title, with_whom(presets), face.id.drift());
            let points = floor_at(at).filter(|_| at <= dug + FURTHEST_SIGHT + SECTION).into_iter().collect();
            Secret { points, ..Secret::in_words(Topic::Pocket(kind, face.id, at), words) }
        }));
        secrets
    }
}

/// " with 9 orcs", if the DM has said who is there.
fn with_whom(presets: Presets) -> String {
    let who = |creature: Creature| presets.count.map_or(creature.plural(), |count| creature.counted(count));
    presets.creature.map(|creature| format!(" with {}", who(creature))).unwrap_or_default()
}
