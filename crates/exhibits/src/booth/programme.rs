//! What a visitor is asked, and what each answer does. The figures are in `assets/booth.toml`.

use serde::Deserialize;
use shiftboss_game::orders::{CrewOrder, Hiring};
use shiftboss_game::views::{Post, Stage};
use shiftboss_game::{Order, PlayersView};
use shiftboss_rules::calendar::{SHIFTS_PER_WEEK, Watch};
use shiftboss_rules::digging::rate;
use shiftboss_rules::named;
use shiftboss_rules::people::{Job, Race};
use shiftboss_rules::words::figure;
use std::sync::LazyLock;

pub static PROGRAMME: LazyLock<Programme> =
    LazyLock::new(|| toml::from_str(shiftboss_assets::BOOTH).expect("it is tested"));

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Programme {
    pub weeks: u32,
    pub products: Vec<String>,
    pub blood_money_percent: u32,
    pub sheet: String,
    pub decisions: Vec<BoothDecision>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BoothDecision {
    after_week: Option<u32>,
    pub ask: String,
    pub choices: Vec<BoothChoice>,
}

named! {
    Picture { Crew = "crew", Pick = "pick", Shield = "shield", Hammer = "hammer", Die = "die", Moon = "moon" }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BoothChoice {
    pub label: String,
    pub picture: Picture,
    pub tells: String,
    hire: Option<BoothGang>,
    shoring_percent: Option<usize>,
    #[serde(default)]
    pub share_percent: u32,
    /// Whether this decision's week has an earthquake, which the quoted odds must allow for.
    #[serde(default)]
    in_a_quake: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct BoothGang {
    race: Race,
    count: u32,
    #[serde(default)]
    at_night: bool,
}

impl Programme {
    pub fn shifts(&self) -> u32 {
        self.weeks * SHIFTS_PER_WEEK
    }
}

impl BoothDecision {
    pub fn is_due(&self, view: &PlayersView) -> bool {
        self.after_week.map_or(view.mine().claim.stage != Stage::Sinking, |week| view.now.0 >= week * SHIFTS_PER_WEEK)
    }
}

impl BoothChoice {
    pub fn leaves_the_roof_bare(&self) -> bool {
        self.shoring_percent == Some(0)
    }

    pub fn orders(&self, view: &PlayersView) -> Vec<Order> {
        let (mine, mut orders) = (view.mine(), Vec::new());
        if let Some(BoothGang { race, count, at_night }) = self.hire {
            let watch = if at_night { Watch::Third } else { Watch::First };
            orders.push(CrewOrder::Hire(Hiring::of(count, race, Post { watch, ..Post::default() })));
        }
        if let Some(percent) = self.shoring_percent {
            // Fit workers go first, since the first in the list are assigned to shoring.
            let mut crew: Vec<_> = mine.crew.iter().filter(|hand| hand.caught.is_none()).collect();
            crew.sort_by_key(|hand| !hand.is_fit());
            let shoring = (mine.crew.len() * percent).div_ceil(100);
            for (nth, hand) in crew.into_iter().enumerate() {
                let job = if nth < shoring { [Job::Shore, Job::Help][nth % 2] } else { Job::Dig };
                orders.push(CrewOrder::Post([hand.worker.id].into(), Post { job, ..hand.post }));
            }
        }
        orders.into_iter().map(|order| Order::Crew(mine.claim.id, order)).collect()
    }

    /// This choice's effects as figures, under the rules in play.
    pub fn figures(&self, view: &PlayersView) -> Vec<String> {
        let (rules, mine) = (&view.rules, view.mine());
        let pace = self.hire.as_ref().map(|gang| {
            let feet = f64::from(gang.count) * rate(rules, gang.race, mine.claim.site.rock)
                / shiftboss_rules::units::CU_FT_PER_FT;
            format!("{} ft a day{}", figure(feet, 1), if gang.at_night { " more" } else { "" })
        });
        let (now, shored) = (mine.cave_in_percent.unwrap_or(0), rules.cave_in.shored_percent);
        let risk = self.shoring_percent.map(|percent| match percent {
            1.. if now <= shored => format!("Cave-in: stays near {shored}% a week"),
            1.. => format!("Cave-in: from {now}% a week toward {shored}%"),
            0 if now >= rules.cave_in.bare_percent => format!("Cave-in: {now}% a week"),
            0 => format!("Cave-in: {now}% a week, and rising"),
        });
        let quake = self.in_a_quake.then(|| {
            let points = rules.strain.quake;
            format!("The quake adds {} to {}% more", points.lowest(), points.highest())
        });
        let share = (self.share_percent > 0).then(|| format!("Costs {}% of all you win", self.share_percent));
        [pace, risk, quake, share].into_iter().flatten().collect()
    }
}
