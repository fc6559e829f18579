//! A forecast in words and as JSON. The JSON's keys are a public promise.

use super::json::amount;
use serde_json::{Value, json};
use shiftboss_autoplay::forecast::Forecast;
use shiftboss_rules::units::Gp;
use shiftboss_rules::words::{capitalised, count, figure};

/// Formats a share of the futures. It never rounds to 0% or 100%.
fn percent(share: f64) -> String {
    match share * 100.0 {
        percent if percent > 0.0 && percent < 1.0 => "under 1%".into(),
        percent if percent > 99.0 && percent < 100.0 => "over 99%".into(),
        percent => format!("{}%", figure(percent, 0)),
    }
}

/// Each line's name and figure.
pub fn forecast_rows(forecast: &Forecast) -> [(&'static str, String); 9] {
    let gp = |sum: f64| format!("{} gp", figure(sum, 0));
    let ends = match forecast.ended_by(50) {
        Some(0) => "it is over".into(),
        Some(week) => format!("within {}", count(week, "week")),
        None => "later".into(),
    };
    [
        ("Profit, with bad luck (1 in 10)", gp(forecast.profit_at(10).get())),
        ("Profit, with middling luck", gp(forecast.profit_at(50).get())),
        ("Profit, with good luck (1 in 10)", gp(forecast.profit_at(90).get())),
        ("Profit, on average", gp(forecast.mean(|outcome| outcome.profit.get()))),
        ("Chance of a loss", percent(forecast.chance(|outcome| outcome.profit < Gp::ZERO))),
        ("Chance of a cave-in", percent(forecast.chance(|outcome| outcome.cave_in))),
        ("Chance of a death", percent(forecast.chance(|outcome| outcome.deaths > 0))),
        ("Chance that the mine ends", percent(forecast.chance(|outcome| outcome.ended_in_week.is_some()))),
        ("As often as not, it ends", ends),
    ]
}

/// One plan, or two side by side.
pub fn forecast_text(plans: &[(String, Forecast)]) -> Vec<String> {
    let columns: Vec<_> = plans.iter().map(|(_, forecast)| forecast_rows(forecast)).collect();
    let width = plans.iter().map(|(name, _)| name.chars().count()).fold(18, usize::max) + 2;
    let line = |name: &str, cells: Vec<String>| {
        format!("  {name:<34}{}", cells.iter().map(|cell| format!("{cell:>width$}")).collect::<String>())
    };
    let mut lines = vec![line("", plans.iter().map(|(name, _)| capitalised(name)).collect())];
    for (nth, (name, _)) in columns[0].iter().enumerate() {
        lines.push(line(name, columns.iter().map(|rows| rows[nth].1.clone()).collect()));
    }
    lines
}

/// The first plan, with any second under `against`.
pub fn forecast_json(plans: &[(String, Forecast)]) -> Value {
    let Some(((plan, forecast), rest)) = plans.split_first() else { return Value::Null };
    let profit = |percentile| amount(forecast.profit_at(percentile).get());
    let ended_by = |week| amount(forecast.chance(|outcome| outcome.ended_in_week.is_some_and(|ended| ended <= week)));
    json!({
        "plan": plan,
        "runs": forecast.runs(),
        "weeks": forecast.weeks,
        "profit_gp": {
            "mean": amount(forecast.mean(|outcome| outcome.profit.get())),
            "min": profit(0), "p10": profit(10), "p25": profit(25), "median": profit(50),
            "p75": profit(75), "p90": profit(90), "max": profit(100),
        },
        "loss_chance": amount(forecast.chance(|outcome| outcome.profit < Gp::ZERO)),
        "cave_in_chance": amount(forecast.chance(|outcome| outcome.cave_in)),
        "death_chance": amount(forecast.chance(|outcome| outcome.deaths > 0)),
        "mean_deaths": amount(forecast.mean(|outcome| outcome.deaths as f64)),
        "end_chance": ended_by(forecast.weeks),
        "end_week": { "p10": forecast.ended_by(10), "median": forecast.ended_by(50), "p90": forecast.ended_by(90) },
        "end_chance_by_week": (1..=forecast.weeks).map(ended_by).collect::<Value>(),
        "against": forecast_json(rest),
    })
}
