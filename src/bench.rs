//! What the benchmarks drive.

use shiftboss_autoplay::Bot;
use shiftboss_autoplay::forecast::{Forecast, Progress};
pub use shiftboss_autoplay::odds::quoted_and_won;
pub use shiftboss_autoplay::soak::{empty_census, play as play_at_random, play_a_mountain};
use shiftboss_files::{Overrides, Source, export, report, sheet};
use shiftboss_game::future::{ForecastPlan, ForecastStart, Forecaster};
use shiftboss_game::orders::{CompanyOrder, CrewOrder, Deed, DelveOrder, Hiring, LandOrder, Outfit};
use shiftboss_game::setup::venture_rules;
use shiftboss_game::views::{ClaimId, OPENING, Post, Way, mine_at_a_breach};
use shiftboss_game::{Game, Order};
use shiftboss_rules::Rules;
use shiftboss_rules::calendar::SHIFTS_PER_WEEK;
use shiftboss_rules::campaign::Venture;
use shiftboss_rules::exploring::DungeonKind;
use shiftboss_rules::find::SiteKind;
use shiftboss_rules::land::region::AreaId;
use shiftboss_rules::mountain::charters::Charter;
use shiftboss_rules::named::Named;
use shiftboss_rules::people::Race;
#[cfg(feature = "gui")]
pub use shiftboss_window::frame_timing::Showing;
use std::sync::Arc;
use std::time::Instant;

/// Fair campaigns, played by this bot on the seeds from 1.
pub fn campaigns(bot: &str, seeds: u32) -> shiftboss_autoplay::tally::RunTotals {
    let (bot, rules) =
        (shiftboss_rules::named::read(bot).expect("there is such a bot"), Arc::new(venture_rules(Venture::Fair)));
    shiftboss_autoplay::tally::RunTotals::over(1..u64::from(seeds) + 1, (bot, Venture::Fair), &rules, || {})
        .expect("the built-in rules are tested")
}

/// Fair mountains, played by this bot on the seeds from 1, under these house rules.
pub fn mountains(bot: &str, seeds: u32, house_rules: &str) -> shiftboss_autoplay::tally::RunTotals {
    let bot = shiftboss_rules::named::read(bot).expect("there is such a bot");
    let rules = Arc::new(venture_rules(Venture::Mountain).amended(house_rules));
    shiftboss_autoplay::tally::RunTotals::over(1..u64::from(seeds) + 1, (bot, Venture::Mountain), &rules, || {})
        .expect("the built-in rules are tested")
}

/// The name of each charter, as a rules file has it.
pub fn charters() -> Vec<String> {
    Charter::ALL.iter().map(Charter::to_string).collect()
}

/// The fights for which this bot was quoted odds, in fair campaigns on the seeds from 1.
pub fn fights(bot: &str, seeds: u32) -> Vec<shiftboss_autoplay::odds::Fight> {
    shiftboss_autoplay::odds::fights(
        shiftboss_rules::named::read(bot).expect("there is such a bot"),
        1..u64::from(seeds) + 1,
    )
}

/// Expeditions led by this bot on the seeds from 1.
pub fn expeditions(bot: &str, seeds: u32) -> shiftboss_autoplay::delvers::DelveTally {
    let bot = shiftboss_rules::named::read(bot).expect("there is such a bot");
    shiftboss_autoplay::delvers::DelveTally::over(1..u64::from(seeds) + 1, (bot, None), &Rules::built_in(), || {})
        .expect("the built-in rules are tested")
}

/// A game started from a sheet's text.
pub struct BenchGame(Game);

impl BenchGame {
    pub fn from_sheet(text: &str) -> Self {
        let source = Source { name: "benchmark".into(), text: text.into() };
        Self(sheet::found(&source, None, &Overrides::default()).unwrap_or_else(|fault| panic!("{fault}")))
    }

    /// A fair mountain, before anything is dug.
    pub fn mountain(seed: u64) -> Self {
        Self(
            Game::embark(Venture::Mountain, seed, false, Arc::new(venture_rules(Venture::Mountain)))
                .expect("it is tested"),
        )
    }

    /// The careful bot's first win with 4,500 ft or more, which then plays on.
    pub fn finished_mountain() -> Self {
        let won = |seed| {
            let mut game = Self::mountain(seed).0;
            Bot::Careful.play(&mut game, |_, _| {});
            let is_large = game.players_view().mine().length().get() >= 4500.0;
            (is_large && game.give([Order::Company(CompanyOrder::PlayOn)]).is_ok()).then_some(Self(game))
        };
        (1..).find_map(won).expect("the seeds do not end")
    }

    /// With a party that has walked into the first room of a cave.
    pub fn with_a_party_below() -> Self {
        let mut game =
            Game::found(&mine_at_a_breach(Some(DungeonKind::Cave), 1), 1, Rules::built_in()).expect("it is tested");
        let mut order = Some(DelveOrder::SetOut(OPENING, Outfit::default()));
        while let Some(given) = order {
            game.give([Order::Delve(given)]).unwrap_or_else(|refusal| panic!("{refusal}"));
            order = game.below().filter(|known| known.room().is_none()).map(|_| DelveOrder::Do(Deed::Step(Way::Ahead)));
        }
        Self(game)
    }

    pub fn advance(&mut self, shifts: u32) {
        self.0.advance(shifts).unwrap_or_else(|refusal| panic!("{refusal}"));
    }

    /// The same game, taken up again with its logs or with empty ones.
    pub fn resumed(&self, with_its_logs: bool) -> Self {
        let mut snapshot = self.0.snapshot();
        if !with_its_logs {
            snapshot.journal = Default::default();
        }
        Self(Game::resume(snapshot).unwrap_or_else(|fault| panic!("{fault}")))
    }

    /// The owner searches the region until the company has this many claims. Each is worked for as long as it lasts.
    pub fn stake_claims(&mut self, claims: usize) {
        let mut areas = std::iter::repeat_with(AreaId::all).flatten();
        while self.0.players_view().mines.len() < claims {
            let area = areas.next().expect("they go round");
            _ = self.0.give([Order::Land(LandOrder::Prospect(area, SiteKind::Tunnel))]);
            self.advance(SHIFTS_PER_WEEK);
            let newest = self.0.players_view().mines.pop().expect("there is a first mine");
            if newest.crew.is_empty() {
                let hiring = Hiring::of(4, Race::Human, Post::default());
                _ = self.0.give([Order::Crew(newest.claim.id, CrewOrder::Hire(hiring))]);
            }
        }
    }

    /// All that a report has to go through.
    pub fn lines_in_the_logs(&self) -> usize {
        let view = self.0.view(true);
        view.rolls().len() + view.known.story.len() + view.known.ledger.len() + view.known.weeks.len()
    }

    /// The length of the DM's report, as text or as a page.
    pub fn report(&self, as_a_page: bool) -> usize {
        let view = self.0.view(true);
        if as_a_page { export::page::html(&view) } else { report::text(&view) }.len()
    }

    pub fn undo(&mut self) {
        self.0.undo().unwrap_or_else(|refusal| panic!("{refusal}"));
    }

    fn outset(&self) -> ForecastStart {
        ForecastStart::of(&self.0, ClaimId(0), ForecastPlan::AsItIs, true)
    }

    pub fn forecast(&self, weeks: u32, runs: u32) {
        Forecast::play(&self.outset(), weeks, runs, &Progress::default()).expect("nobody cancels it");
    }

    /// Plays the same futures as a forecast, with the clock running only during their shifts.
    pub fn seconds_in_the_shifts_of(&self, weeks: u32, runs: u32) -> f64 {
        let outset = self.outset();
        let mut forecaster = Forecaster::from(&outset);
        let time_one = |nth| {
            forecaster.begin(nth);
            let start = Instant::now();
            forecaster.play(weeks * SHIFTS_PER_WEEK);
            start.elapsed().as_secs_f64()
        };
        (0..runs).map(time_one).sum()
    }

    /// Plays one shift and takes the DM's view of it, as the window does. The window keeps the last view meanwhile.
    pub fn play_as_the_window_does(&mut self, shifts: u32) {
        let mut view = self.0.view(true);
        for _ in 0..shifts {
            self.0.play_on(1).unwrap_or_else(|refusal| panic!("{refusal}"));
            view = std::hint::black_box(self.0.view(true));
        }
        drop(view);
    }

    /// Opens the window on this mine, or on one cube, and returns the mean time of a frame in milliseconds.
    #[cfg(feature = "gui")]
    pub fn mean_frame_ms(mine: Option<Self>, showing: Showing) -> f64 {
        shiftboss_window::frame_timing::mean_frame_ms(mine.map(|mine| mine.0), showing)
            .unwrap_or_else(|fault| panic!("{fault}"))
    }

    /// The man-weeks that it has worked, unless it is over.
    pub fn worked_if_open(&self) -> Option<f64> {
        let view = self.0.players_view();
        (!view.mine().claim.stage.is_over()).then(|| view.mine().tally.worked.get())
    }
}
