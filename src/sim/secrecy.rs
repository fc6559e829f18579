//! What gives a mine away, and the brush or door that hides its mouth.

use super::claim::{Claim, ClaimId};
use super::field::Field;
use super::finishing::Works;
use super::stock::Takings;
use super::{Verdict, refuse};
use crate::rules::Rules;
use crate::rules::calendar::{SHIFTS_PER_WEEK, ShiftNumber};
use crate::rules::claim::Country;
use crate::rules::doors::DoorKind;
use crate::rules::units::Gp;
use crate::rules::words::capitalised;
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

pub const LARGEST_DOOR_FT: u32 = 30;

#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Secrecy {
    pub brush: bool,
    /// With its width and height in feet.
    pub door: Option<(DoorKind, [u32; 2])>,
    /// Someone has been led to it, and nothing hides it now.
    pub known: bool,
}

/// How plain a mine is to the world outside.
#[derive(Clone, Debug, Serialize)]
pub struct Exposure {
    pub percent: u32,
    /// Each clue, and its points.
    pub clues: [(&'static str, u32); 5],
    /// No hiding gets it below this, in this country.
    pub least: u32,
}

impl Secrecy {
    pub fn exposure(
        &self,
        claim: &Claim,
        (works, takings): (&Works, &Takings),
        now: ShiftNumber,
        rules: &Rules,
    ) -> Exposure {
        let (rule, country) = (&rules.clues, claim.plot.country);
        let entrance = match self.door {
            Some((DoorKind::Secret, _)) => 0,
            _ if self.brush => rule.behind_brush,
            _ => rule.entrance,
        };
        let noise = (takings.dug.get() / 100.0 * f64::from(rule.noise_per_100_ft)).round() as u32;
        let smoke = if country == Country::Remote { rule.remote_smoke } else { rule.smoke };
        // A vent lets it out some way from the mine.
        let smoke = if claim.smelter.is_some_and(|smelter| smelter.underground) { smoke / 2 } else { smoke };
        let clues = [
            ("The entrance", entrance),
            ("Tailings", if claim.scatter_tailings { 0 } else { rule.tailings }),
            ("Noise", noise.min(rule.most_noise)),
            ("Smoke", if works.burned_within(SHIFTS_PER_WEEK, now) { smoke } else { 0 }),
            ("The way is known", if self.known { 100 } else { 0 }),
        ];
        let least = rules.least_exposure[country];
        Exposure { percent: clues.iter().map(|(_, points)| points).sum::<u32>().max(least).min(100), clues, least }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum SecrecyOrder {
    PlantBrush,
    HangDoor(DoorKind, [u32; 2]),
}

pub fn obey(In((id, order)): In<(ClaimId, SecrecyOrder)>, mut field: Field) -> Verdict {
    field.at(id, |mine| {
        mine.it.claim.must_be_open()?;
        match order {
            SecrecyOrder::PlantBrush if mine.it.secrecy.brush => return refuse("The brush is there already."),
            SecrecyOrder::PlantBrush => {
                mine.buy("Brush over the entrance", Gp::new(mine.rules.clues.brush_gp))?;
                mine.it.secrecy.brush = true;
            }
            SecrecyOrder::HangDoor(..) if mine.it.claim.site.is_placer() => {
                return refuse("A placer has no entrance to hang a door in.");
            }
            SecrecyOrder::HangDoor(_, feet) if feet.iter().any(|side| !(1..=LARGEST_DOOR_FT).contains(side)) => {
                return refuse(format!("A door's sides are from 1 to {LARGEST_DOOR_FT} ft."));
            }
            SecrecyOrder::HangDoor(kind, feet @ [width, height]) => {
                let item = capitalised(format!("{}, {width} by {height} ft", kind.in_full()));
                mine.buy(item, mine.rules.door_price(kind, feet))?;
                mine.it.secrecy.door = Some((kind, feet));
            }
        }
        Ok(())
    })
}
