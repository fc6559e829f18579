//! A hireling's loyalty score, and how a thief goes about it.

use super::Rules;
use super::dice::Formula;
use super::table::marked;
use super::units::Gp;
use crate::campaign::Trait;
use crate::table::Mark;
use serde::{Deserialize, Serialize};

marked!(Honesty { searched: u32, unwatched: u32, theft: Formula, dull: u32 });
marked!(Loyalty {
    start: u32,
    per_charisma: u32,
    fair_pay_percent: u32,
    per_doubling: u32,
    most_for_pay: u32,
    per_month_served: u32,
    most_for_service: u32,
    per_death: u32,
    most_for_deaths: u32,
    weeks_mourned: u32,
    lost_unpaid: u32,
    paydays_borne: u32,
    most_for_treatment: u32,
});
marked!(Thieves {
    tempted_percent: u32,
    tempted_if_searched_percent: u32,
    searching_rate_percent: u32,
    clever: u32,
    dull_penalty: u32,
    notice_penalty: u32,
    escape_percent: u32,
    bunk_search_points: u32,
    stocks_points: u32,
    foreman_fee_gp: f64
});

/// All that one hireling's score is reckoned from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Lot {
    pub foremans_charisma: u32,
    pub weekly_wage: Gp,
    /// The finished value of what he digs in a week.
    pub weekly_output: Gp,
    pub months_served: u32,
    pub recent_deaths: u32,
    pub missed_paydays: u32,
    pub treatment: i32,
    pub character: Option<Trait>,
    pub searched: bool,
    pub owner_present: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cunning {
    Dull,
    Ordinary,
    Clever,
}

/// Each reason, with its points and its mark. They add up to the score.
pub fn loyalty_reasons(rules: &Rules, lot: Lot) -> [(&'static str, i64, Mark); 10] {
    let (rule, book) = (&rules.loyalty, &rules.honesty);
    let times = |count: u32, each: u32| i64::from(count) * i64::from(each);
    let within = |points: i64, most: u32| points.clamp(-i64::from(most), most.into());
    let fair = lot.weekly_output.percent(rule.fair_pay_percent);
    let doublings =
        if fair > Gp::ZERO { libm::log2(lot.weekly_wage.get() / fair.get()).clamp(-99.0, 99.0) } else { 0.0 };
    let character =
        i64::from(lot.character == Some(Trait::Steady)) - i64::from(lot.character == Some(Trait::LightFingered));
    let pay = (doublings * f64::from(rule.per_doubling)).round() as i64;
    [
        ("Any hireling", rule.start.into(), rule.mark),
        ("The foreman's Charisma", (i64::from(lot.foremans_charisma) - 10) * i64::from(rule.per_charisma), rule.mark),
        ("Pay, beside what he digs", within(pay, rule.most_for_pay), rule.mark),
        ("Time served", within(times(lot.months_served, rule.per_month_served), rule.most_for_service), rule.mark),
        ("Recent deaths", -within(times(lot.recent_deaths, rule.per_death), rule.most_for_deaths), rule.mark),
        ("Missed paydays", -times(lot.missed_paydays, rule.lost_unpaid), rule.mark),
        ("Treatment", within(lot.treatment.into(), rule.most_for_treatment), rule.mark),
        ("Character", character * i64::from(rules.traits.loyalty), rules.traits.mark),
        ("Searched after each shift", times(lot.searched.into(), book.searched), book.mark),
        ("The owner is away", -times((!lot.owner_present).into(), book.unwatched), book.mark),
    ]
}

pub fn loyalty_score(rules: &Rules, lot: Lot) -> u32 {
    loyalty_reasons(rules, lot).iter().map(|(_, points, _)| points).sum::<i64>().clamp(0, 100) as u32
}

pub fn cunning(rules: &Rules, intelligence: u32) -> Cunning {
    match intelligence {
        wits if wits <= rules.honesty.dull => Cunning::Dull,
        wits if wits >= rules.thieves.clever => Cunning::Clever,
        _ => Cunning::Ordinary,
    }
}
