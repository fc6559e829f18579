//! The figures of the booth's game, from `assets/booth.toml`.

use serde::Deserialize;
use shiftboss_files::{Fault, Overrides};
use shiftboss_game::setup::venture_rules;
use shiftboss_rules::Rules;
use shiftboss_rules::calendar::SHIFTS_PER_WEEK;
use shiftboss_rules::campaign::Venture;
use std::sync::{Arc, LazyLock};

pub static PROGRAMME: LazyLock<Programme> =
    LazyLock::new(|| toml::from_str(shiftboss_assets::BOOTH).expect("it is tested"));

/// It has no debt, so a visitor can play on at home for as long as he likes.
pub const VENTURE: Venture = Venture::EndlessMountain;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Programme {
    pub weeks_a_turn: u32,
    pub timber_percent: u32,
    pub blood_money_percent: u32,
    pub signs_shown: usize,
    pub most_days_off: u32,
    rules: String,
}

impl Programme {
    pub fn shifts_a_turn(&self) -> u32 {
        self.weeks_a_turn * SHIFTS_PER_WEEK
    }

    /// The small mountain's, under any house rules.
    pub fn rules(&self, overrides: &Overrides) -> Result<Arc<Rules>, Fault> {
        overrides.rules_over(Arc::new(venture_rules(VENTURE).amended(&self.rules)))
    }
}
