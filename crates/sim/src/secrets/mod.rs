//! A mine's secrets one by one, each in words and in its place, as the DM sees them and can reveal them.

use crate::claim::Claim;
use crate::claim::index::Claims;
use crate::common::ids::{ClaimId, FaceId, PassageId, VeinId};
use crate::common::produce::Produce;
use crate::incidents::hidden::{HiddenHazards, Pocket, Presets, ScriptedEvent};
use crate::incidents::kind::HazardKind;
use crate::ore::stock::Stocks;
use crate::people::worker::{Crew, TheftState, Worker};
use crate::roof::cave_in::Roof;
use crate::water::{Water, WaterTable};
use crate::workings::anchors::{Anchor, BuriedVein, BuriedVeins, Position};
use crate::workings::foresight::Foresight;
use crate::workings::landmarks::Landmark;
use crate::workings::line::Stretch;
use crate::workings::network::{LISTED, Network, Networks};
use crate::workings::passages::Workings;
use crate::workings::vein::{Bend, Face, Vein};
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use serde::{Deserialize, Serialize};
use shiftboss_rules::calendar::ShiftNumber;
use shiftboss_rules::fight::Creature;
use shiftboss_rules::units::{Feet, ManWeeks};
use shiftboss_rules::words::{figure, listed};
use std::collections::BTreeMap;

/// The vein is shown this far past each face, and further on the way to what lies in the rock.
const USUAL_SIGHT: Feet = Feet::whole(80);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Topic {
    /// All the work that the vein holds, done or not.
    Life(ManWeeks),
    /// The vein's course, as far as this along the drift.
    Vein(FaceId, Feet),
    WaterTable,
    Pocket(HazardKind, Anchor),
    BuriedVein(Anchor),
    /// As `Life`, for a further vein.
    LifeOf(VeinId, ManWeeks),
    Spies,
    Thieves,
    Thefts,
    /// What the DM has scripted for this week.
    Scripted(u32, HazardKind),
    Marker(Anchor),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Secret {
    pub topic: Topic,
    pub words: String,
    /// East, north and height: the vein's floor line, or the one place where something lies.
    pub points: Vec<[f64; 3]>,
    /// For the vein, the sections that the line runs through.
    pub sections: Vec<Stretch>,
}

impl Secret {
    fn in_words(topic: Topic, words: String) -> Self {
        Self { topic, words, points: Vec::new(), sections: Vec::new() }
    }

    /// A vein that has yet to be dug to, at this position if it has one.
    pub fn of_a_vein(vein: &BuriedVein, position: Option<Position>, network: &impl Network) -> Self {
        let words = format!(
            "A vein of {} lies {}.",
            vein.deposit.product().unwrap_or("nothing"),
            vein.anchor.in_words(network)
        );
        Self {
            points: Vec::from_iter(position.map(|it| it.floor)),
            ..Self::in_words(Topic::BuriedVein(vein.anchor), words)
        }
    }

    pub fn is_still_ahead(&self, network: &impl Network, landmarks: &[Landmark]) -> bool {
        match self.topic {
            Topic::Vein(face, at) => network.drift(face).dug < at,
            Topic::Pocket(_, anchor) => {
                let is_it = |other: Anchor| other == anchor || anchor.position.is_none() && other.along == anchor.along;
                anchor.reached(network).is_none() && !landmarks.iter().any(|it| is_it(it.anchor))
            }
            _ => true,
        }
    }

    /// What it is called on a map.
    pub fn label(&self) -> &'static str {
        match self.topic {
            Topic::Vein(..) => "The vein",
            Topic::WaterTable => "The water table",
            Topic::Pocket(kind, ..) => kind.def().title,
            Topic::BuriedVein(_) => "Another vein",
            Topic::Marker(_) => "Marker",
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
    /// The whole life of each further vein that has been struck.
    pub further_lives: Vec<ManWeeks>,
    pub buried_veins: Vec<BuriedVein>,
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
    claims: Claims<
        'w,
        's,
        (
            (&'static Claim, &'static Workings, &'static Crew, &'static HiddenHazards),
            (&'static Roof, &'static Stocks, &'static Water, &'static WaterTable, &'static BuriedVeins),
        ),
    >,
    networks: Networks<'w, 's>,
    veins: Query<'w, 's, &'static Vein>,
    foresight: Foresight<'w, 's>,
    workers: Query<'w, 's, (&'static Worker, &'static TheftState)>,
}

impl SecretReader<'_, '_> {
    pub fn network(&self, id: ClaimId) -> impl Network {
        self.networks.of(self.claims.get(id).0.1)
    }
    /// Where each of these lies.
    pub fn positions(&self, id: ClaimId, anchors: &[Anchor]) -> Vec<Option<Position>> {
        let ((claim, workings, ..), _) = self.claims.get(id);
        self.foresight.positions(claim, workings, anchors)
    }

    pub fn of(&self, id: ClaimId) -> MineSecrets {
        let ((claim, workings, crew, hidden), (roof, stocks, water, table, buried)) = self.claims.get(id);
        let (vein, network) = (self.veins.get(workings.first_vein()).expect(LISTED), self.networks.of(workings));
        let further = || self.veins.iter_many(&workings.veins[1..]);
        let those = |test: fn(&TheftState) -> bool| -> Vec<_> {
            let these = self.workers.iter_many(crew.entities()).filter(|(_, theft)| test(theft));
            these.map(|(worker, _)| worker.name.clone()).collect()
        };
        let (spies, thieves) = (those(|theft| theft.spy), those(|theft| !theft.loot.is_empty()));

        let mut secrets = Vec::new();
        if !claim.stage.is_over() {
            let words = format!("The mine has {} man-weeks of work left in it.", figure(vein.life_left().get(), 1));
            secrets.push(Secret::in_words(Topic::Life(vein.life), words));
            secrets.extend(further().map(|vein| {
                let (product, left) =
                    (claim.deposit_of(vein.id).product().unwrap_or_default(), figure(vein.life_left().get(), 1));
                Secret::in_words(
                    Topic::LifeOf(vein.id, vein.life),
                    format!("The vein of {product} has {left} man-weeks of work left in it."),
                )
            }));
        }
        if let Some(height) = table.0.filter(|_| water.table_ft.is_none()) {
            let words = format!("The water table lies {} down.", Feet::new(-height));
            secrets.push(Secret { points: vec![[0.0, 0.0, height]], ..Secret::in_words(Topic::WaterTable, words) });
        }

        let anchors: Vec<_> =
            hidden.pockets.iter().map(|it| it.anchor).chain(buried.0.iter().map(|it| it.anchor)).collect();
        let positions = self.positions(id, &anchors);
        let pockets_along = |passage: Option<PassageId>| {
            let is_along = |pocket: &Pocket| {
                pocket.anchor.along.map(|spot| spot.passage).filter(|id| network.passage(*id).face.is_some()) == passage
            };
            let pockets = hidden.pockets.iter().zip(&positions).filter(|(pocket, _)| is_along(pocket));
            pockets.map(|(pocket, position)| secret_of(pocket, *position, &network)).collect::<Vec<_>>()
        };
        for face in network.faces().filter(|_| !claim.site.is_placer() && !claim.stage.is_over()) {
            let along_it = anchors.iter().filter_map(|anchor| anchor.along).filter(|spot| spot.passage == face.passage);
            let wanted =
                along_it.map(|spot| spot.at).fold(network.drift(face.id).known_length() + USUAL_SIGHT, Feet::max);
            secrets.extend(self.the_vein_past(claim, workings, face, wanted));
            secrets.extend(pockets_along(Some(face.passage)));
        }
        secrets.extend(pockets_along(None));
        let veins = buried.0.iter().zip(&positions[hidden.pockets.len()..]);
        secrets.extend(veins.map(|(vein, position)| Secret::of_a_vein(vein, *position, &network)));
        let marked = self.positions(id, &hidden.markers.iter().map(|marker| marker.anchor).collect::<Vec<_>>());
        secrets.extend(hidden.markers.iter().zip(marked).map(|(marker, position)| {
            let words = format!("A marker lies {}: {}", marker.anchor.in_words(&network), marker.note);
            Secret {
                points: Vec::from_iter(position.map(|it| it.floor)),
                ..Secret::in_words(Topic::Marker(marker.anchor), words)
            }
        }));
        secrets.extend(hidden.script.iter().map(|&ScriptedEvent { week, kind, presets }| {
            Secret::in_words(
                Topic::Scripted(week, kind),
                format!("In week {week}: {}{}.", kind.def().title.to_lowercase(), with_whom(presets)),
            )
        }));
        if !spies.is_empty() {
            secrets.push(Secret::in_words(Topic::Spies, format!("In the ruler's pay: {}.", listed(&spies))));
        }
        if !thieves.is_empty() {
            secrets.push(Secret::in_words(Topic::Thieves, format!("With loot in their bunks: {}.", listed(&thieves))));
        }
        let robbed = stocks.0.iter().filter(|stock| !stock.unnoticed.is_empty());
        let unnoticed: Vec<_> = robbed.map(|stock| stock.unnoticed.amount(claim.deposit_of(stock.vein))).collect();
        if !unnoticed.is_empty() {
            let words = format!("Stolen, and not yet missed: {}.", listed(&unnoticed));
            secrets.push(Secret::in_words(Topic::Thefts, words));
        }
        MineSecrets {
            life: vein.life,
            life_left: vein.life_left(),
            further_lives: further().map(|vein| vein.life).collect(),
            buried_veins: buried.0.clone(),
            check_due: roof.check_due,
            water_table_ft: table.0,
            hidden: hidden.clone(),
            next_bends: network
                .faces()
                .filter_map(|face| Some((face.id, self.foresight.next_bend(workings, face.id)?)))
                .collect(),
            spies,
            thieves,
            unnoticed_thefts: stocks[VeinId::FIND].unnoticed.clone(),
            listed: secrets,
        }
    }

    /// The vein from a face on, to about this far along its drift.
    fn the_vein_past(&self, claim: &Claim, workings: &Workings, face: &Face, wanted: Feet) -> Option<Secret> {
        let dug = self.networks.of(workings).passage(face.passage).known_length();
        let (mut sections, certain) = self.foresight.sections(claim, workings, face.id, wanted);
        sections.truncate(certain);
        let last = *sections.last()?;
        let daylight = claim.surface().and_then(|relief| last.leaves_ground(relief));
        let end = Some(daylight.unwrap_or(last.end())).filter(|end| *end > dug)?;
        let corners = sections.iter().map(|section| section.floor_at(end).to_array());
        let points: Vec<_> = [sections[0].floor_at(dug).to_array()].into_iter().chain(corners).collect();
        let rise = points[points.len() - 1][2] - points[0][2];
        let slope = match rise {
            ..-1.0 => format!("falls {} ft", figure(-rise, 0)),
            1.0.. => format!("rises {} ft", figure(rise, 0)),
            _ => "keeps level".into(),
        };
        let ending =
            if daylight.is_some() { "runs out".into() } else { format!("heads {}", last.course.compass_point()) };
        let words =
            format!("Past face {}, the vein {slope} in {} ft, and {ending}.", face.id, figure((end - dug).get(), 0));
        Some(Secret { topic: Topic::Vein(face.id, end), words, points, sections })
    }
}

fn secret_of(
    &Pocket { kind, anchor, presets, .. }: &Pocket,
    position: Option<Position>,
    network: &impl Network,
) -> Secret {
    let words = format!(
        "{}{} lies {}.",
        presets.name.map_or(kind.def().title, |name| name.get()),
        with_whom(presets),
        anchor.in_words(network)
    );
    Secret {
        points: Vec::from_iter(position.map(|it| it.floor)),
        ..Secret::in_words(Topic::Pocket(kind, anchor), words)
    }
}

/// " with 9 orcs", if the DM has said who is there.
fn with_whom(presets: Presets) -> String {
    let who = |creature: Creature| presets.count.map_or(creature.plural(), |count| creature.counted(count));
    presets.creature.map(|creature| format!(" with {}", who(creature))).unwrap_or_default()
}
