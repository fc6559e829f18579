//! Where a vein goes past its face, and so where the things that lie along it are. All of this is secret.

use crate::claim::Claim;
use crate::common::dice::{ClaimDice, DiceState, with_spare_dice};
use crate::common::ids::{ClaimId, FaceId, PassageId};
use crate::common::rulebook::Rulebook;
use crate::workings::anchors::{Anchor, Position};
use crate::workings::line::Stretch;
use crate::workings::network::{LISTED, Network, Networks};
use crate::workings::passages::Workings;
use crate::workings::vein::{Bend, Face, VeinAhead};
use bevy_ecs::change_detection::Tick;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_platform::collections::HashMap;
use shiftboss_rules::digging::Course;
use shiftboss_rules::rolls::RollName;
use shiftboss_rules::units::Feet;
use std::cell::RefCell;
use std::collections::{BTreeMap, VecDeque};

/// A vein is foreseen no further past its face than this.
const FURTHEST_SIGHT: Feet = Feet::whole(2000);

/// Past this many, the sections that have been rolled ahead are forgotten.
const MOST_REMEMBERED: usize = 4096;

#[derive(SystemParam)]
pub struct Foresight<'w, 's> {
    rulebook: Res<'w, Rulebook>,
    dice: Res<'w, DiceState>,
    networks: Networks<'w, 's>,
    ahead: Query<'w, 's, &'static VeinAhead>,
    rolled: Local<'s, RefCell<Rolled>>,
}

/// The sections that have been rolled ahead, since every view shows the same ones. It changes no result.
#[derive(Default)]
pub struct Rolled {
    /// The seed, and when the rules last changed.
    made_from: Option<(u64, Tick)>,
    /// By the face, and the end and the bits of the heading of the section before.
    courses: HashMap<(ClaimId, FaceId, Feet, u64), Course>,
}

impl Foresight<'_, '_> {
    pub fn next_bend(&self, workings: &Workings, face: FaceId) -> Option<Bend> {
        self.ahead.get(workings.face(face)).expect(LISTED).next_bend
    }

    /// The sections from a face on, and how many of them are certain. Past a die that is rolled by hand, they go straight on.
    pub fn sections(&self, claim: &Claim, workings: &Workings, id: FaceId, to: Feet) -> (Vec<Stretch>, usize) {
        let (network, mut ahead) =
            (self.networks.of(workings), self.ahead.get(workings.face(id)).expect(LISTED).clone());
        let to = to.min(network.drift(id).known_length() + FURTHEST_SIGHT);
        let is_left_to_the_seed = [RollName::VeinPath, RollName::Curve, RollName::Shallow, RollName::Steep]
            .iter()
            .all(|name| !self.dice.by_hand.contains(name) && self.dice.typed.get(name).is_none_or(VecDeque::is_empty));
        let is_underground =
            |section: &Stretch| claim.surface().is_none_or(|relief| section.leaves_ground(relief).is_none());
        let (mut sections, mut certain) = (vec![network.face(id).lead], 1);
        while let Some(&last) = sections.last().filter(|last| last.end() < to && is_underground(last)) {
            if is_left_to_the_seed || ahead.next_bend.is_some() {
                let settled = ahead.settled_section_after(&last);
                sections.push(settled.unwrap_or_else(|| last.followed_by(self.roll_after(claim.id, id, &last))));
                certain += 1;
            } else {
                sections.push(Bend::default().section_after(&last));
            }
        }
        (sections, certain)
    }

    /// The course that the seed gives the section after this one.
    fn roll_after(&self, claim: ClaimId, face: FaceId, last: &Stretch) -> Course {
        let (mut rolled, made_from) = (self.rolled.borrow_mut(), (self.dice.seed, self.rulebook.last_changed()));
        if rolled.made_from.replace(made_from) != Some(made_from) || rolled.courses.len() > MOST_REMEMBERED {
            rolled.courses.clear();
        }
        let roll = |dice: &mut ClaimDice| Face::roll_the_next(face, last, dice).course;
        let known = rolled.courses.entry((claim, face, last.end(), last.course.heading_deg.to_bits()));
        *known.or_insert_with(|| with_spare_dice(self.dice.seed, claim, &self.rulebook.rules, roll))
    }

    /// The position of each. There is none for what lies too far along a vein, or past where that runs out.
    pub fn positions(&self, claim: &Claim, workings: &Workings, anchors: &[Anchor]) -> Vec<Option<Position>> {
        let network = self.networks.of(workings);
        let mut foreseen: BTreeMap<PassageId, Vec<Stretch>> = BTreeMap::new();
        let position = |anchor: &Anchor| {
            let Some(spot) = anchor.along.filter(|_| anchor.position.is_none()) else { return anchor.position };
            let passage = network.passage(spot.passage);
            let Some(face) = passage.face.filter(|_| spot.at > passage.known_length()) else {
                return Some(Position::on(passage.stretch_at(spot.at), spot.at, passage.size));
            };
            let sections = foreseen.entry(passage.id).or_insert_with(|| {
                let along_it =
                    anchors.iter().filter_map(|other| other.along).filter(|other| other.passage == passage.id);
                self.sections(claim, workings, face, along_it.map(|other| other.at).fold(spot.at, Feet::max)).0
            });
            Some(Position::on(sections.iter().find(|section| spot.at <= section.end())?, spot.at, passage.size))
        };
        anchors.iter().map(position).collect()
    }
}
