//! What gives a mine away, and the brush or door that hides its mouth.

use crate::claim::Claim;
use crate::claim::index::Claims;
use crate::common::context::ShiftContext;
use crate::common::ids::ClaimId;
use crate::common::order::{OrderResult, refuse};
use crate::ore::finishing::Works;
use crate::ore::output::WeeklyOutput;
use crate::workings::routes::Routes;
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};
use shiftboss_rules::calendar::{SHIFTS_PER_WEEK, ShiftNumber};
use shiftboss_rules::claim::Country;
use shiftboss_rules::doors::{DoorKind, THICKEST_PLATES, USUAL_PLATES, plated_door_price};
use shiftboss_rules::units::Gp;
use shiftboss_rules::words::capitalised;
use shiftboss_rules::{Rules, named};

pub const LARGEST_DOOR_FT: u32 = 30;

#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Secrecy {
    pub brush: bool,
    /// How many ways out besides the first have brush over them.
    pub more_brush: u32,
    /// With its width and height in feet.
    pub door: Option<(DoorKind, [u32; 2])>,
    /// The thickness of an iron door's plates in half inches, if it is not the usual.
    pub plates: Option<u32>,
    /// Someone has been led to the mine, so it can no longer be hidden.
    pub known: bool,
}

named! {
    Clue { Entrance = "The entrance", Tailings = "Tailings", Noise = "Noise", Smoke = "Smoke", WayIsKnown = "The way is known" }
}

/// How easily the world outside can find a mine.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Exposure {
    pub percent: u32,
    /// Each clue, and its points.
    pub clues: [(Clue, u32); 5],
    /// No hiding gets it below this, in this country.
    pub least: u32,
}

impl Secrecy {
    /// Of a mine with this many ways out, how many besides the first have no brush.
    pub fn others_left_bare(&self, exits: usize) -> u32 {
        (exits as u32).saturating_sub(1).saturating_sub(self.more_brush)
    }
    pub fn exposure(
        &self,
        (claim, exits): (&Claim, usize),
        works: &Works,
        output: &WeeklyOutput,
        now: ShiftNumber,
        rules: &Rules,
    ) -> Exposure {
        let (rule, country) = (&rules.clues, claim.plot.country);
        let entrance = match self.door {
            Some((DoorKind::Secret, _)) => 0,
            _ if self.brush => rule.behind_brush,
            _ => rule.entrance,
        };
        let (others, bare) = (exits.saturating_sub(1) as u32, self.others_left_bare(exits));
        let entrance = entrance
            .saturating_add(bare.saturating_mul(rule.entrance))
            .saturating_add((others - bare).saturating_mul(rule.behind_brush))
            .min(entrance.max(100));
        let noise = (output.dug.get() / 100.0 * f64::from(rule.noise_per_100_ft)).round() as u32;
        let smoke = if country == Country::Remote { rule.remote_smoke } else { rule.smoke };
        // An underground smelter vents its smoke some way from the mine.
        let smoke = if claim.smelter.is_some_and(|smelter| smelter.underground) { smoke / 2 } else { smoke };
        let clues = [
            (Clue::Entrance, entrance),
            (Clue::Tailings, if claim.scatter_tailings { 0 } else { rule.tailings }),
            (Clue::Noise, noise.min(rule.most_noise)),
            (Clue::Smoke, if works.burned_within(SHIFTS_PER_WEEK, now) { smoke } else { 0 }),
            (Clue::WayIsKnown, if self.known { 100 } else { 0 }),
        ];
        let least = rules.least_exposure[country];
        Exposure { percent: clues.iter().map(|(_, points)| points).sum::<u32>().max(least).min(100), clues, least }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum SecrecyOrder {
    PlantBrush,
    /// With the thickness of its plates in half inches, which counts only for iron.
    HangDoor(DoorKind, [u32; 2], u32),
}

pub fn apply(
    In((id, order)): In<(ClaimId, SecrecyOrder)>,
    mut context: ShiftContext,
    mut claims: Claims<(&Claim, &Routes, &mut Secrecy)>,
) -> OrderResult {
    let ((claim, routes, mut secrecy), rules) = (claims.get_mut(id), context.rules());
    claim.must_be_open()?;
    match order {
        SecrecyOrder::PlantBrush if secrecy.brush => {
            if secrecy.others_left_bare(routes.open_exits) == 0 {
                return refuse("The brush is there already.");
            }
            context.buy(id, "Brush over another way out", Gp::new(rules.clues.brush_gp))?;
            secrecy.more_brush += 1;
        }
        SecrecyOrder::PlantBrush => {
            context.buy(id, "Brush over the entrance", Gp::new(rules.clues.brush_gp))?;
            secrecy.brush = true;
        }
        SecrecyOrder::HangDoor(..) if claim.site.is_placer() => {
            return refuse("A placer has no entrance to hang a door in.");
        }
        SecrecyOrder::HangDoor(.., plates) if !(1..=THICKEST_PLATES).contains(&plates) => {
            return refuse("A door's plates are from half an inch to 6 inches thick.");
        }
        SecrecyOrder::HangDoor(_, feet, _) if feet.iter().any(|side| !(1..=LARGEST_DOOR_FT).contains(side)) => {
            return refuse(format!("A door's sides are from 1 to {LARGEST_DOOR_FT} ft."));
        }
        SecrecyOrder::HangDoor(kind, feet @ [width, height], plates) => {
            let item = capitalised(format!("{}, {width} by {height} ft", kind.in_full()));
            context.buy(id, item, plated_door_price(rules, kind, feet, plates))?;
            secrecy.plates = Some(plates).filter(|it| kind == DoorKind::Iron && *it != USUAL_PLATES);
            secrecy.door = Some((kind, feet));
        }
    }
    Ok(())
}
