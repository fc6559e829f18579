use crate::*;
use shiftboss_autoplay::forecast::{Forecast, ForecastInSteps, Progress};
use shiftboss_game::future::{ForecastPlan, ForecastStart};
use shiftboss_game::{Game, Order};
use shiftboss_rules::units::Gp;
use shiftboss_sim::common::ids::ClaimId;
use shiftboss_sim::dm::DmOrder;

fn forecast(game: &Game, plan: ForecastPlan, with_secrets: bool, weeks: u32, runs: u32) -> Forecast {
    Forecast::play(&ForecastStart::of(game, ClaimId(0), plan, with_secrets), weeks, runs, &Progress::default()).unwrap()
}

#[test]
fn with_nothing_left_to_chance_every_future_is_the_game_itself() {
    let sheet = quiet("orders.sell = 'raw'").replace("9000", "25");
    let forecast = forecast(&game(&sheet), ForecastPlan::AsItIs, true, 4, 9);
    let net = Gp::new(number(&played(&sheet, 84), "accounts/net"));
    assert_eq!((forecast.profit_at(0), forecast.profit_at(100), forecast.ended_by(50)), (net, net, Some(3)));
}

#[test]
fn a_forecast_that_is_played_a_week_at_a_time_is_the_same() {
    let (game, progress) = (game(&exposed_to("'cave-ins'", "")), Progress::default());
    let mut steps = ForecastInSteps::of(ForecastStart::of(&game, ClaimId(0), ForecastPlan::Bare, false), 3, 20);
    let results: Vec<_> = (0..60).map(|_| steps.play_a_week(&progress)).collect();
    assert!(results[..59].iter().all(Option::is_none) && progress.played() == 20);
    assert_eq!(results[59], Some(forecast(&game, ForecastPlan::Bare, false, 3, 20)));
}

#[test]
fn the_chance_of_a_cave_in_is_the_books_and_shoring_lowers_it() {
    let game = game(&exposed_to("'cave-ins'", "").replace("'all'", "0"));
    let chance = |plan, weeks| forecast(&game, plan, true, weeks, 1000).chance(|outcome| outcome.cave_in);
    // Three standard errors of 1,000 tosses.
    assert!((chance(ForecastPlan::Bare, 1) - 0.5).abs() < 0.048);
    assert!(chance(ForecastPlan::Shored, 3) < chance(ForecastPlan::Bare, 3) - 0.3);
}

#[test]
fn the_players_forecast_is_the_same_whatever_the_secrets_and_the_dms_is_not() {
    let with = |seed: u32, life: &str, loyalty: u32, more: &str| {
        let dice = format!(
            "dice = {{ direction = [2], loyalty = {:?}, notice = {:?}, hazard = {:?}, weather = [1, 1], cave_in = [99], cave_in_shift = [4, {}], vein_path = [5, 5, {}] }}",
            [loyalty; 10],
            [20; 10],
            [1000; 40],
            15 + seed,
            1 + seed
        );
        // The face stands just at the end of a section, in mid-week, with the week's check still to come.
        let mine = format!(
            "find = {{ product = 'gold', quality = 4, depth_ft = 30, life_man_weeks = {life} }}\nworkings.drift_ft = [10, 0]"
        );
        played(&format!("seed = {seed}\n{mine}\n{dice}\n{more}\ncrew = [{{ count = 10, intelligence = 10 }}]"), 28)
    };
    let secrets = "ground.water_table_ft = 45\nlairs = [{ at_ft = 120 }]\nevents = [{ week = 3, kind = 'raid' }]";
    let games = [with(1, "900", 1, "ground.water_table_ft = 'none'"), with(2, "30", 100, secrets)];
    assert_eq!(seen_by_players(&games[0]), seen_by_players(&games[1]));
    let [players, dms] =
        [false, true].map(|dm| games.each_ref().map(|game| forecast(game, ForecastPlan::AsItIs, dm, 6, 200)));
    assert!(players[0] == players[1] && dms[0] != dms[1]);
}

#[test]
fn the_players_guess_the_life_from_the_table_and_from_how_long_it_has_lasted() {
    let sheet = quiet("").replace("[100, 0]", "[0, 0]");
    let ends = |weeks_played: u32| {
        forecast(&played(&sheet, 21 * weeks_played), ForecastPlan::AsItIs, false, 5, 1500)
            .chance(|it| it.ended_in_week.is_some())
    };
    // 46 of the first 50 rolls are not doubles, and a few that are add too little to matter.
    assert!((ends(0) - 0.46).abs() < 0.045, "{}", ends(0));
    assert!(ends(5) > 0.78 && ends(11) < 0.25, "{} {}", ends(5), ends(11));
}

#[test]
fn a_forecast_is_the_same_on_any_number_of_cores_and_can_be_cancelled() {
    let game = game(&exposed_to("'cave-ins', 'monsters'", ""));
    let on = |cores| {
        rayon::ThreadPoolBuilder::new()
            .num_threads(cores)
            .build()
            .unwrap()
            .install(|| forecast(&game, ForecastPlan::Bare, true, 8, 60))
    };
    assert!(on(1) == on(3));
    let progress = Progress::default();
    progress.cancel();
    assert!(
        Forecast::play(&ForecastStart::of(&game, ClaimId(0), ForecastPlan::AsItIs, true), 8, 60, &progress).is_none()
    );
}

#[test]
fn a_forecast_keeps_the_vein_that_the_dm_sees_and_that_the_players_have_been_told_of() {
    let sheet = |seed| {
        format!(
            "seed = {seed}\noptions.hazards = []\nfind = {{ depth_ft = 10, life_man_weeks = 900 }}\nworkings = {{}}\ncrew = [{{ count = 12 }}]"
        )
    };
    let runs_out =
        |game: &Game| game.view(true).ghosts().iter().filter(|it| it.words.ends_with("runs out.")).count() == 2;
    let mut game = (0..200).map(|seed| game(&sheet(seed))).find(runs_out).expect("a shallow vein often runs out");
    let ends =
        |game: &Game, dm| forecast(game, ForecastPlan::AsItIs, dm, 6, 60).chance(|it| it.ended_in_week.is_some());
    assert!(ends(&game, true) == 1.0 && ends(&game, false) < 1.0);
    let topics: Vec<_> = game.view(true).ghosts().iter().map(|secret| secret.topic).collect();
    game.give(topics.into_iter().map(|topic| Order::Dm(ClaimId(0), DmOrder::Reveal(topic)))).unwrap();
    assert_eq!(ends(&game, false), 1.0);
}
