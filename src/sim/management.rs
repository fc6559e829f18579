//! The owner, the foreman, and how a crew is treated.

use super::books::Account;
use super::claim::{Claim, ClaimId};
use super::crew::{Post, Worker};
use super::field::Field;
use super::injury::Doom;
use super::journal::News;
use super::names::worker_name;
use super::office::Office;
use super::payroll::Pay;
use super::prospecting::Land;
use super::{Verdict, refuse};
use crate::rules::Rules;
use crate::rules::calendar::{SHIFTS_PER_MONTH, SHIFTS_PER_WEEK, ShiftNumber};
use crate::rules::loyalty::Lot;
use crate::rules::named::named;
use crate::rules::people::Race;
use crate::rules::scramble::Scratch;
use crate::rules::units::Gp;
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

pub const MOST_PAY_MULTIPLE: u32 = 1000;

/// The player's own character. He prospects, watches the crew leave, and fights beside the guards.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Owner {
    pub wisdom: u32,
    /// The mine that he lives at, when he is neither away nor out on a search.
    pub home: ClaimId,
    pub away: bool,
}

impl Default for Owner {
    fn default() -> Self {
        Self { wisdom: 14, home: ClaimId(0), away: false }
    }
}

impl Owner {
    pub fn is_at(&self, claim: ClaimId, land: &Land) -> bool {
        self.home == claim && !self.away && land.search.is_none()
    }

    /// When he will be back at this mine, if he is out on a search.
    pub fn returns_to(&self, claim: ClaimId, land: &Land) -> Option<ShiftNumber> {
        land.search.as_ref().map(|search| search.ends).filter(|_| self.home == claim && !self.away)
    }
}

named! {
    Ability {
        Strength = "strength",
        Intelligence = "intelligence",
        Wisdom = "wisdom",
        Dexterity = "dexterity",
        Constitution = "constitution",
        Charisma = "charisma",
    }
}

/// He has the miner proficiency, covers every watch, and is the crew's liege.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Foreman {
    pub name: String,
    pub scores: [u32; 6],
}

impl Foreman {
    /// The `nth` to offer himself at this mine.
    pub fn offering(claim: &Claim, nth: u32) -> Self {
        let mut scratch = Scratch::of([claim.scenery_seed, u64::MAX, nth.into()]);
        let name = worker_name(!claim.scenery_seed, nth, scratch.pick(&[Race::Human, Race::Dwarf]));
        Self { name, scores: std::array::from_fn(|_| scratch.ability_score()) }
    }

    /// Three offer themselves each month.
    pub fn candidates(claim: &Claim, now: ShiftNumber) -> [Self; 3] {
        [1, 2, 3].map(|nth| Self::offering(claim, now.0 / SHIFTS_PER_MONTH * 3 + nth))
    }

    pub fn score(&self, ability: Ability) -> u32 {
        self.scores[ability as usize]
    }
}

named! {
    /// What is done with a thief who is caught. What he took is always taken back.
    Justice { Warn = "warn", Stocks = "stocks", Dismiss = "dismiss" }
}

#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Management {
    pub foreman: Foreman,
    pub searches: bool,
    /// The crew is paid this many times the usual wage.
    pub pay_multiple: u32,
    /// The multiple that the last payday really came to.
    pub paid_multiple: u32,
    pub justice: Justice,
    /// Points of loyalty for how the crew has been used. It fades by one a week.
    pub treatment: i32,
    /// Whether the stock has ever been found short of the tally.
    pub has_been_robbed: bool,
    /// When each recent death stops being held against the owner.
    mourned_until: Vec<ShiftNumber>,
    /// Those who have died or gone, and have not been replaced.
    pub vacancies: Vec<(Race, Post, u32)>,
    #[serde(default)]
    pub dooms: Vec<Doom>,
}

impl Management {
    pub fn under(foreman: Foreman) -> Self {
        Self {
            foreman,
            searches: false,
            pay_multiple: 1,
            paid_multiple: 1,
            justice: Justice::Warn,
            treatment: 0,
            has_been_robbed: false,
            mourned_until: Vec::new(),
            vacancies: Vec::new(),
            dooms: Vec::new(),
        }
    }

    pub fn bury(&mut self, deaths: usize, now: ShiftNumber, rules: &Rules) {
        let until = ShiftNumber(now.0 + rules.loyalty.weeks_mourned * SHIFTS_PER_WEEK);
        self.mourned_until.extend(std::iter::repeat_n(until, deaths));
    }

    pub fn lose(&mut self, lost: impl IntoIterator<Item = (Race, Post)>) {
        let mut counts: BTreeMap<_, u32> =
            self.vacancies.drain(..).map(|(race, post, count)| ((race, post), count)).collect();
        for place in lost {
            let count = counts.entry(place).or_default();
            *count = count.saturating_add(1);
        }
        self.vacancies.extend(counts.into_iter().map(|((race, post), count)| (race, post, count)));
    }

    pub fn treat(&mut self, points: i32, rules: &Rules) {
        let most = rules.loyalty.most_for_treatment as i32;
        self.treatment = self.treatment.saturating_add(points).clamp(-most, most);
    }

    /// What is paid over the usual wage comes after it, and only if the purse holds all of it.
    pub fn pay_the_bonus(&mut self, claim: ClaimId, wages: Gp, office: &mut Office) {
        let bonus = wages.times(f64::from(self.pay_multiple) - 1.0);
        self.paid_multiple =
            if office.spend(claim, Account::Wages, "Pay over the usual wage", bonus) { self.pay_multiple } else { 1 };
    }

    pub fn lot(
        &self,
        monthly_wage: Gp,
        weekly_output: Gp,
        (worker, pay): (&Worker, &Pay),
        owner_present: bool,
        now: ShiftNumber,
    ) -> Lot {
        Lot {
            foremans_charisma: self.foreman.score(Ability::Charisma),
            weekly_wage: monthly_wage.times(0.25 * f64::from(self.paid_multiple)),
            weekly_output,
            months_served: now.0.saturating_sub(pay.hired.0) / SHIFTS_PER_MONTH,
            recent_deaths: self.mourned_until.len() as u32,
            missed_paydays: pay.missed_paydays,
            treatment: self.treatment,
            character: worker.character,
            searched: self.searches,
            owner_present,
        }
    }
}

pub fn let_memories_fade(office: Office, mines: Query<&mut Management>) {
    for mut management in mines {
        management.treatment -= management.treatment.signum();
        management.mourned_until.retain(|until| *until > office.now());
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ManagementOrder {
    SearchEachShift(bool),
    SearchTheBunks,
    Pay(u32),
    Justice(Justice),
    /// One of this month's candidates.
    Appoint(usize),
    /// The owner moves to this mine, or leaves it.
    Attend(bool),
    /// He is away from all his mines, or back.
    BeAway(bool),
}

pub fn obey(In((id, order)): In<(ClaimId, ManagementOrder)>, mut field: Field) -> Verdict {
    field.at(id, |mine| {
        if !matches!(order, ManagementOrder::BeAway(_)) {
            mine.it.claim.must_be_open()?;
        }
        match order {
            ManagementOrder::SearchEachShift(searches) => {
                mine.it.management.searches = searches;
                mine.it.roster.tear_up();
            }
            ManagementOrder::SearchTheBunks => mine.search_the_bunks_of(|_| true),
            ManagementOrder::Pay(multiple @ 1..=MOST_PAY_MULTIPLE) => mine.it.management.pay_multiple = multiple,
            ManagementOrder::Pay(_) => return refuse("Pay is from 1 to 1,000 times the usual wage."),
            ManagementOrder::Justice(justice) => mine.it.management.justice = justice,
            ManagementOrder::Appoint(nth) => {
                let candidate = Foreman::candidates(&mine.it.claim, mine.now()).into_iter().nth(nth);
                let Some(foreman) = candidate.filter(|foreman| *foreman != mine.it.management.foreman) else {
                    return refuse("No such foreman is offering himself.");
                };
                mine.buy("A new foreman's fee", Gp::new(mine.rules.thieves.foreman_fee_gp))?;
                mine.tell(News::Crew, format!("{} is the new foreman.", foreman.name));
                mine.it.management.foreman = foreman;
            }
            ManagementOrder::Attend(here) => (mine.owner.home, mine.owner.away) = (id, !here),
            ManagementOrder::BeAway(away) => mine.owner.away = away,
        }
        Ok(())
    })
}
