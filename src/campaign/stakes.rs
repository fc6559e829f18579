//! What the company knows and has decided of each claim.

use super::appraisal::{Appraisal, is_base, usual_multiple};
use super::miners::Miner;
use super::rivals::RivalId;
use super::{Campaign, rivals};
use crate::land::relief::Landform;
use crate::rules::Rules;
use crate::rules::calendar::ShiftNumber;
use crate::rules::people::Race;
use crate::rules::units::{Feet, Gp, ManWeeks};
use crate::sim::books::Account;
use crate::sim::claim::{Claim, ClaimId, Life, Stage};
use crate::sim::dice::{ClaimDice, DiceCup};
use crate::sim::field::{Field, Mine};
use crate::sim::journal::News;
use crate::sim::office::{Office, Rulebook};
use crate::sim::prospecting::Land;
use crate::sim::stock::Takings;
use crate::sim::workings::{Drift, Workings};
use crate::sim::{Refusal, Verdict, refuse};
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};
use std::fmt;

/// A veteran can tell which two of these a vein's life lies between, in man-weeks.
const MARKS: [u32; 4] = [0, 20, 50, 100];
/// In the softest rock, this many sections are more than the highest mark.
const MOST_SECTIONS_READ: usize = 30;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reading {
    pub least: u32,
    pub most: Option<u32>,
}

impl fmt::Display for Reading {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (self.least, self.most) {
            (0, Some(most)) => write!(f, "up to {most} man-weeks"),
            (least, Some(most)) => write!(f, "{least} to {most} man-weeks"),
            (least, None) => write!(f, "over {least} man-weeks"),
        }
    }
}

/// A rival's work on the same vein.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rush {
    pub rival: RivalId,
    pub miners: u32,
    pub dug: ManWeeks,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Stake {
    /// Nobody has yet said what is to be done with it.
    pub is_new: bool,

    pub reading: Option<Reading>,
    pub rush: Option<Rush>,
}

impl Campaign {
    pub fn stake(&self, id: ClaimId) -> &Stake {
        &self.stakes[id.0 as usize]
    }

    pub(super) fn stake_mut(&mut self, id: ClaimId) -> Result<&mut Stake, Refusal> {
        self.stakes.get_mut(id.0 as usize).map_or_else(|| refuse("There is no such mine."), Ok)
    }
}

/// What a rival gives for a claim where nobody has broken ground.
pub fn resale_price(claim: &Claim, rules: &Rules) -> Gp {
    let a_man_week = Appraisal::of_claim(claim, rules).net();
    let price = a_man_week.times(rules.claims.price_man_weeks.into()).percent(rules.claims.resale_percent);
    price.max(Gp::ZERO).rounded()
}

/// A claim that nothing was said of before the clock ran on is kept.
pub fn keep_the_undecided(mut campaign: ResMut<Campaign>) {
    campaign.stakes.iter_mut().for_each(|stake| stake.is_new = false);
}

/// Takes note of a find, and sells it at once if the orders say that it is too poor.
pub fn register(mut field: Field, mut campaign: ResMut<Campaign>, land: Res<Land>) {
    if land.last.and_then(|last| last.2).is_none_or(|found| (found.0 as usize) < campaign.stakes.len()) {
        return;
    }
    field.each(|mine| {
        if mine.id().0 as usize == campaign.stakes.len() {
            let claim = &mine.it.claim;
            let a_man_week = Appraisal::of_claim(claim, &mine.rules).net();
            let least = campaign.policy.least_find;
            let is_wanted = !claim.stage.is_over() && (least == Gp::ZERO || a_man_week >= least);
            campaign.stakes.push(Stake { is_new: is_wanted, ..Stake::default() });
            if !is_wanted && !claim.stage.is_over() {
                mine.give_up(&campaign, true);
            }
        }
    });
}

pub fn give_up(In(id): In<ClaimId>, mut field: Field, mut campaign: ResMut<Campaign>) -> Verdict {
    field.at(id, |mine| {
        mine.it.claim.must_be_open()?;
        if campaign.venture.is_scenario() {
            return refuse("This is the company's only mine.");
        }
        if mine.crew().iter().any(|hand| hand.caught.is_some()) {
            return refuse("People are still trapped below.");
        }
        campaign.stake_mut(id)?.is_new = false;
        let is_untouched = mine.it.workings.length() == Feet::ZERO && mine.it.stock.mined.is_empty();
        mine.give_up(&campaign, is_untouched);
        Ok(())
    })
}

impl Mine<'_, '_, '_> {
    fn give_up(&mut self, campaign: &Campaign, is_sold: bool) {
        if is_sold {
            let (id, price) = (self.id(), resale_price(&self.it.claim, &self.rules));
            let rival = campaign.rival(rivals::rival_for(id.0));
            self.office.enter(id, Account::Sales, format!("The claim, to {rival}"), price);
            self.tell(News::Money, format!("{} is sold to {rival} for {price}.", self.it.claim.name));
        }
        self.end(if is_sold { Stage::Sold } else { Stage::Abandoned });
    }
}

/// With anyone on the roll who can read the rock, it is roughly known how much work each open claim will give.
pub fn read_the_veins(
    mut campaign: ResMut<Campaign>,
    (rulebook, cup): (Res<Rulebook>, Res<DiceCup>),
    claims: Query<(&Claim, &Life, &Workings)>,
) {
    if !campaign.miners.iter().any(Miner::reads_the_rock) {
        return;
    }
    for (claim, life, workings) in claims.iter().filter(|(claim, ..)| !claim.stage.is_over()) {
        let Some(stake) = campaign.stakes.get_mut(claim.id.0 as usize).filter(|stake| stake.reading.is_none()) else {
            continue;
        };
        let by_the_rival = stake.rush.map_or(ManWeeks::ZERO, |rush| rush.dug);
        let whole = (life.total + by_the_rival).get();
        let to_daylight = (life.worked + by_the_rival).get() + work_to_daylight(claim, workings, &rulebook, cup.seed);
        // Across a gorge the vein may be found again.
        let most = if claim.plot.relief.form == Landform::Gorge { whole } else { whole.min(to_daylight) };
        let band = |work: f64| MARKS.iter().rposition(|mark| work > f64::from(*mark)).unwrap_or(0);
        stake.reading =
            Some(Reading { least: MARKS[band(whole.min(to_daylight))], most: MARKS.get(band(most) + 1).copied() });
    }
}

/// The man-weeks until both faces have left the ground, or else more than any reading tells apart.
fn work_to_daylight(claim: &Claim, workings: &Workings, rulebook: &Rulebook, seed: u64) -> f64 {
    let Some(relief) = claim.surface().filter(|_| !claim.site.is_placer()) else { return f64::INFINITY };
    let rules = &*rulebook.rules;
    let a_man_week = rules.rate(Race::Human, claim.site.rock) * f64::from(rulebook.options.work_days);
    // The vein lies where the seed puts it, so a cup of the same seed finds it without touching the game's.
    let (cup, log) = (&mut DiceCup::new(seed, Default::default()), &mut Vec::new());
    let work_at_one_face = |drift: &Drift| {
        let (work_to, mut section) = (|end: Feet| (end - drift.dug).cubic_feet() / a_man_week, drift.lead);
        for _ in 0..MOST_SECTIONS_READ {
            if let Some(daylight) = section.leaves_ground(relief) {
                return work_to(daylight).max(0.0);
            }
            section = ClaimDice { cup, log, rules, claim: claim.id, shift: ShiftNumber(0) }.section_after(&section);
        }
        f64::INFINITY
    };
    workings.drifts.iter().map(work_at_one_face).sum()
}

/// Claim-jumpers come in proportion to profit, and they know what contracts pay.
pub fn spread_the_word(rulebook: Res<Rulebook>, claims: Query<(&Claim, &mut Takings)>) {
    for (claim, mut takings) in claims.into_iter().filter(|(claim, _)| is_base(&claim.deposit)) {
        let at_contract = takings.worth.times(usual_multiple(&claim.deposit, &rulebook.rules));
        takings.profit = at_contract.percent(100 - rulebook.rules.town.smelter_percent);
    }
}

pub fn pay_the_rent(mut office: Office, campaign: Res<Campaign>, claims: Query<&Claim>) {
    let kept =
        claims.iter().filter(|claim| !claim.stage.is_over() && campaign.crew_of(claim.id).next().is_none()).count();
    let rent = Gp::new(office.rules().claims.rent_gp * kept as f64);
    office.pay_toward(ClaimId::COMPANY, Account::Other, "Rent on claims not worked", rent);
}
