//! `shiftboss forecast`.

use super::ReportAudience;
use clap::Args;
use indicatif::ProgressBar;
use shiftboss_autoplay::forecast::{Forecast, Progress, USUAL_RUNS, check_limits};
use shiftboss_files::report::{forecast_json, forecast_text};
use shiftboss_files::{Contents, Fault, Overrides};
use shiftboss_game::Game;
use shiftboss_game::future::{ForecastPlan, ForecastStart};
use shiftboss_rules::named::{self, Named};
use shiftboss_rules::words::count;
use std::path::{Path, PathBuf};
use std::time::Duration;

#[derive(Args)]
pub struct Foretell {
    /// A sheet or a save
    file: PathBuf,
    /// How many weeks each future lasts
    #[arg(long, value_name = "N")]
    weeks: u32,
    /// How many futures to play
    #[arg(long, value_name = "N", default_value_t = USUAL_RUNS)]
    runs: u32,
    /// as-it-is, shored, bare, guarded, dry, three-watches or sell-finished
    #[arg(long, default_value = "as it is", value_parser = named::read::<ForecastPlan>)]
    plan: ForecastPlan,
    /// A second plan to set beside the first, or another sheet or save
    #[arg(long, value_name = "PLAN")]
    against: Option<String>,
    #[command(flatten)]
    audience: ReportAudience,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

/// `spare_seed` is for a sheet that names none.
fn open_a_sandbox(path: &Path, overrides: &Overrides, spare_seed: Option<u64>) -> Result<Game, Fault> {
    let contents = Contents::read(path)?;
    let seed = overrides.seed.or(spare_seed.filter(|_| contents.names_no_seed()));
    let game = super::open(&contents, &Overrides { seed, ..overrides.clone() })?;
    if game.company().is_some() {
        return Err(Fault::of(path, "is a campaign, whose future hangs on each week's decisions")
            .remedy("Forecast a sheet or a sandbox's save, or try `shiftboss autoplay campaign`."));
    }
    Ok(game)
}

impl Foretell {
    pub fn run(self, overrides: &Overrides) -> Result<(), Fault> {
        let game = open_a_sandbox(&self.file, overrides, None)?;
        let view = self.audience.view_of(&game)?;
        check_limits(game.now(), self.weeks, self.runs).map_err(Fault::new)?;
        let (mine, with_secrets) = (view.known.focus, view.secrets.is_some());
        let seed = view.secrets.as_ref().map(|secrets| secrets.seed);
        let mut outsets = vec![(self.plan.to_string(), ForecastStart::of(&game, mine, self.plan, with_secrets))];
        if let Some(other) = self.against {
            outsets.push(match ForecastPlan::parse(&other) {
                Some(plan) => (plan.to_string(), ForecastStart::of(&game, mine, plan, with_secrets)),
                None if other.contains(['.', ':']) => {
                    // What both sheets leave to the dice should come out alike.
                    let game = open_a_sandbox(Path::new(&other), overrides, Some(game.seed()))?;
                    self.audience.view_of(&game)?;
                    check_limits(game.now(), self.weeks, self.runs).map_err(Fault::new)?;
                    (
                        other,
                        ForecastStart::of(&game, mine, ForecastPlan::AsItIs, with_secrets)
                            .with_the_dice_of(&outsets[0].1),
                    )
                }
                None => {
                    let remedy = named::read::<ForecastPlan>(&other).err().unwrap_or_default();
                    return Err(Fault::new(format!("\"{other}\" is neither a plan nor a file")).remedy(remedy));
                }
            });
        }
        let (progress, bar) = (Progress::default(), ProgressBar::new(u64::from(self.runs) * outsets.len() as u64));
        let plans: Vec<_> = std::thread::scope(|scope| {
            let play = |(name, outset)| Some((name, Forecast::play(&outset, self.weeks, self.runs, &progress)?));
            let playing = scope.spawn(move || outsets.into_iter().filter_map(play).collect());
            while !bar.is_hidden() && !playing.is_finished() {
                bar.set_position(progress.played().into());
                std::thread::sleep(Duration::from_millis(30));
            }
            playing.join().expect("no future panics")
        });
        bar.finish_and_clear();
        if self.json {
            let mut json = forecast_json(&plans);
            json["seed"] = seed.into();
            return super::print([json.to_string()]);
        }
        let knowledge =
            seed.map_or("from what the players know".into(), |seed| format!("with the DM's secrets (seed {seed})"));
        let (name, weeks) = (&view.known.mine().claim.name, count(self.weeks, "week"));
        let heading = format!("{name}: the next {weeks}, in {}, {knowledge}", count(self.runs, "future"));
        super::print([heading].into_iter().chain(forecast_text(&plans)))
    }
}
