//! Signs, and the leads that they add up to. A lead is worked out from its signs alone, so it holds no secret.

use glam::{DMat3, DVec3};
use serde::{Deserialize, Serialize};
use shiftboss_campaign::stakes::Reading;
use shiftboss_rules::calendar::ShiftNumber;
use shiftboss_rules::find::Deposit;
use shiftboss_rules::mountain::Ware;
use shiftboss_rules::named;
use shiftboss_rules::named::Named;

/// A sign tells which two of these its cause's distance lies between.
const DISTANCES_FT: [f64; 8] = [0.0, 30.0, 60.0, 100.0, 160.0, 260.0, 420.0, 4000.0];

/// Leads are numbered from 0, in the order that their first signs were seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct LeadId(pub u32);

impl LeadId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// What a sign says of its cause.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Hint {
    Ore(Ware),
    Damp,
    Draught,
    Knocking,
}

impl Hint {
    pub fn ware(self) -> Option<Ware> {
        if let Self::Ore(ware) = self { Some(ware) } else { None }
    }

    /// What is seen or heard.
    pub fn sign(self) -> &'static str {
        match self {
            Self::Ore(ware) => [
                "a green stain",
                "black sand",
                "a grey glitter",
                "a rust stain",
                "a black tarnish",
                "yellow flecks",
                "heavy white grains",
                "a pale shimmer",
                "bright chips",
            ][ware as usize],
            Self::Damp => "damp",
            Self::Draught => "a draught",
            Self::Knocking => "knocking",
        }
    }

    /// What it leads to.
    pub fn cause(self) -> &'static str {
        match self {
            Self::Ore(ware) => ware.name(),
            Self::Damp => "water",
            Self::Draught => "a cave",
            Self::Knocking => "something alive",
        }
    }
}

named! {
    /// Where a sign was found.
    SignSource { Surface = "on the surface", Wall = "on a wall", Bore = "in a bore", Rumour = "by rumour" }
}

/// It is honest: its cause is always within its cone and its two distances.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sign {
    pub source: SignSource,
    pub place: [f64; 3],
    /// A unit vector. A rumour points nowhere, and has none.
    pub bearing: Option<[f64; 3]>,
    pub spread_deg: f64,
    pub distance_ft: [f64; 2],
}

impl Sign {
    /// The two distances that a sign gives for a cause this far off.
    pub fn distances_around(feet: f64) -> [f64; 2] {
        let next = DISTANCES_FT.partition_point(|mark| *mark <= feet).min(DISTANCES_FT.len() - 1);
        [DISTANCES_FT[next - 1], DISTANCES_FT[next]]
    }

    pub fn strength(&self) -> &'static str {
        match self.distance_ft[1] {
            ..=30.0 => "strong",
            ..=60.0 => "clear",
            ..=100.0 => "faint",
            _ => "very faint",
        }
    }

    /// Whether it could have come from this place.
    pub fn allows(&self, place: DVec3) -> bool {
        let way = place - DVec3::from(self.place);
        let is_in_the_cone =
            |bearing| way.normalize().dot(DVec3::from(bearing)) >= libm::cos(self.spread_deg.to_radians());
        (self.distance_ft[0]..=self.distance_ft[1]).contains(&way.length()) && self.bearing.is_none_or(is_in_the_cone)
    }

    /// Its own best guess, and the inverse of that guess's covariance.
    fn guess(&self) -> (DVec3, DMat3) {
        let (place, [near, far]) = (DVec3::from(self.place), self.distance_ft);
        let Some(bearing) = self.bearing.map(DVec3::from) else {
            return (place, DMat3::IDENTITY * (7.5 / (far * far)));
        };
        // Most of a cone's volume lies toward its far end.
        let middle = near + (far.min(near + 200.0) - near) * if near == 0.0 { 0.85 } else { 0.7 };
        let (along, across) = ((far - near) / 3.5, middle * libm::tan(self.spread_deg.to_radians()) / 2.0);
        let lengthwise = DMat3::from_cols(bearing * bearing.x, bearing * bearing.y, bearing * bearing.z);
        (
            place + bearing * middle,
            lengthwise * (1.0 / (along * along)) + (DMat3::IDENTITY - lengthwise) * (1.0 / (across * across)),
        )
    }
}

named! { LeadState { Open = "open", Reached = "reached", Lost = "lost" } }

/// All the signs of one cause.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lead {
    pub id: LeadId,
    pub hint: Hint,
    pub seen: ShiftNumber,
    pub signs: Vec<Sign>,
    /// Where the cause most likely is, and how far from there it may well be. A bore that hits it leaves no doubt.
    pub place: [f64; 3],
    pub doubt_ft: f64,
    /// What the vein holds, once that is known.
    pub assay: Option<Deposit>,
    /// How much work it will give, if a bore has hit it.
    pub reading: Option<Reading>,
    pub state: LeadState,
}

impl Lead {
    pub fn place(&self) -> DVec3 {
        self.place.into()
    }

    pub fn depth_ft(&self) -> f64 {
        -self.place[2]
    }

    pub fn is_proved(&self) -> bool {
        self.doubt_ft == 0.0
    }

    pub fn is_rumoured(&self) -> bool {
        self.signs.iter().any(|sign| sign.source == SignSource::Rumour)
    }

    /// Weighs the signs by least squares.
    pub(crate) fn add(&mut self, sign: Sign) {
        self.signs.push(sign);
        let guesses = self.signs.iter().map(Sign::guess);
        let (sum, weight) = guesses
            .fold((DVec3::ZERO, DMat3::ZERO), |(sum, all), (place, weight)| (sum + weight * place, all + weight));
        let covariance = weight.inverse();
        self.place = (covariance * sum).to_array();
        self.doubt_ft = (1.6 * (covariance.x_axis.x + covariance.y_axis.y + covariance.z_axis.z).sqrt()).max(1.0);
    }

    /// The chance in percent that a line through its likeliest place passes within this distance of the cause.
    pub fn chance_within(&self, reach_ft: f64) -> u32 {
        // The doubt is 1.6 times the root of the sum of three variances, and the miss has a Rayleigh distribution.
        let variance = (self.doubt_ft / 1.6).powi(2) / 3.0;
        if self.is_proved() {
            100
        } else {
            ((100.0 * (1.0 - libm::exp(-reach_ft * reach_ft / (2.0 * variance)))) as u32).min(99)
        }
    }
}
