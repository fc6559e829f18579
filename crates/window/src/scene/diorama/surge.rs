//! A flood that is being shown, as it runs through the workings from where it broke in.

use crate::scene::ways::Ways;
use shiftboss_game::views::{HazardKind, IncidentView, MineView, Phase, Spot};

const FT_PER_SECOND: f32 = 8.0;
/// After this it speeds up, to fill the rest of a large mine.
const STEADY_SECONDS: f32 = 8.0;
const SECONDS: f32 = 12.0;
/// The water rises by this much for each foot behind its front.
const STEEPNESS: f32 = 0.4;

pub struct Surge {
    pub from: Spot,
    pub seconds: f32,
    ways: Ways,
}

impl Surge {
    /// The time into a flood that a screenshot shows.
    pub const HEIGHT_SECONDS: f32 = 4.2;

    /// None unless water has broken in since `before`, or lately if there is no such view.
    pub fn of(mine: &MineView, before: Option<&MineView>) -> Option<Self> {
        let has_burst = |it: &&IncidentView| it.kind == HazardKind::Breach && it.phase != Phase::Sign;
        let earlier = || before.iter().flat_map(|mine| &mine.affairs.incidents).filter(has_burst);
        let mut new = mine.affairs.incidents.iter().filter(has_burst).filter(|it| earlier().all(|old| old.id != it.id));
        let from = new.next()?.spot()?;
        Some(Self { from, seconds: 0.0, ways: Ways::from(mine, vec![from]) })
    }

    /// How far its front has come.
    pub fn reach_ft(&self) -> f32 {
        FT_PER_SECOND * (self.seconds - 0.7).max(0.0) + 40.0 * (self.seconds - STEADY_SECONDS).max(0.0).powi(2)
    }

    /// How deep the water can be at a spot so far.
    pub fn deepest_ft(&self, mine: &MineView, spot: Spot) -> f32 {
        self.ways.distance_ft(mine, spot).map_or(f32::INFINITY, |away| (self.reach_ft() - away) * STEEPNESS)
    }

    pub fn is_over(&self) -> bool {
        self.seconds > SECONDS
    }
}
