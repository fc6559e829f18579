//! `shiftboss roll`.

use clap::Args;
use shiftboss_files::report::{find_json, find_line};
use shiftboss_files::{Fault, Overrides, fresh_seed};
use shiftboss_game::setup::roll_find;
use shiftboss_rules::Rules;
use shiftboss_rules::find::Site;

#[derive(Args)]
pub struct RollArguments {
    /// How many finds to roll
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(..=10_000_000))]
    count: u32,
    /// Deep in bedrock, where mithril is possible
    #[arg(long)]
    deep: bool,
    /// Print a JSON object on each line
    #[arg(long)]
    json: bool,
}

impl RollArguments {
    pub fn run(self, overrides: &Overrides) -> Result<(), Fault> {
        let rules = overrides.rules_over(Rules::built_in())?;
        let seed = overrides.seed.unwrap_or_else(fresh_seed);
        let finds = (0..self.count).map(|nth| {
            let (deposit, depth, life) = roll_find(Site { deep: self.deep, ..Site::default() }, seed, nth, &rules);
            if self.json {
                find_json(&deposit, Some(depth), Some(life), &rules).to_string()
            } else {
                find_line(&deposit, depth, life, &rules)
            }
        });
        super::print((!self.json).then(|| format!("Seed {seed}")).into_iter().chain(finds))
    }
}
