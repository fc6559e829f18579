//! What the company knows and has decided of each claim.

use crate::appraisal::{Appraisal, is_base, usual_multiple};
use crate::company::Company;
use crate::miners::{Miner, Miners, reads_the_rock};
use crate::rivals::{RivalId, rival_for};
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};
use shiftboss_rules::Rules;
use shiftboss_rules::digging::rate;
use shiftboss_rules::land::relief::Landform;
use shiftboss_rules::people::Race;
use shiftboss_rules::units::{Feet, Gp, ManWeeks};
use shiftboss_sim::claim::index::{ClaimIndex, Claims};
use shiftboss_sim::claim::{Claim, Stage};
use shiftboss_sim::common::books::Account;
use shiftboss_sim::common::context::ShiftContext;
use shiftboss_sim::common::dice::{DiceState, with_spare_dice};
use shiftboss_sim::common::ids::ClaimId;
use shiftboss_sim::common::ids::VeinId;
use shiftboss_sim::common::journal::News;
use shiftboss_sim::common::order::{OrderResult, refuse};
use shiftboss_sim::common::rulebook::Rulebook;
use shiftboss_sim::ore::output::WeeklyOutput;
use shiftboss_sim::ore::stock::Stocks;
use shiftboss_sim::people::worker::{Crews, Worker};
use shiftboss_sim::workings::network::{LISTED, Network, Networks};
use shiftboss_sim::workings::passages::Workings;
use shiftboss_sim::workings::vein::{Face, Vein};
use std::fmt;

/// A veteran can tell which two of these a vein's life lies between, in man-weeks.
const MARKS: [u32; 4] = [0, 20, 50, 100];
/// How many sections to look ahead. Even in the softest rock, they take more work than the highest of `MARKS`.
const MOST_SECTIONS_READ: usize = 30;
/// The man-weeks assumed left in a vein that has outlasted 100. The tables' average is far more, but unreliable.
const ASSUMED_LIFE_LEFT_AFTER_100: f64 = 80.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reading {
    pub least: u32,
    pub most: Option<u32>,
}

impl Reading {
    /// Of a vein that will give at least the first of these man-weeks, and at most the second.
    pub fn between(least: f64, most: f64) -> Self {
        let band = |work: f64| MARKS.iter().rposition(|mark| work > f64::from(*mark)).unwrap_or(0);
        Self { least: MARKS[band(least)], most: MARKS.get(band(most) + 1).copied() }
    }

    /// A guess at the man-weeks that are left in a vein, of which this many have been worked.
    pub fn work_left(reading: Option<Self>, used: f64) -> f64 {
        match reading.unwrap_or(Self { least: 0, most: Some(100) }) {
            Self { least, most: Some(most) } if used < f64::from(most) => {
                f64::from(most).midpoint(used.max(least.into())) - used
            }
            Self { least, .. } => (f64::from(least) - used).max(0.0) + ASSUMED_LIFE_LEFT_AFTER_100,
        }
    }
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

#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Stake {
    /// Nobody has yet said what is to be done with it.
    pub is_new: bool,
    /// How much work a veteran has said that it will give.
    pub reading: Option<Reading>,
    pub rush: Option<Rush>,
}

pub(crate) fn add_a_stake(world: &mut World, claim: ClaimId, stake: Stake) {
    world.resource::<ClaimIndex>().entity(claim).map(|entity| world.entity_mut(entity).insert(stake).id());
}

/// What a rival gives for a claim where nobody has broken ground.
pub fn resale_price(claim: &Claim, rules: &Rules) -> Gp {
    let a_man_week = Appraisal::of_claim(claim, rules).net();
    let price = a_man_week.times(rules.claims.price_man_weeks.into()).percent(rules.claims.resale_percent);
    price.max(Gp::ZERO).rounded()
}

/// Keeps each new claim that the player had not decided on when the clock started.
pub(crate) fn keep_the_undecided(stakes: Query<&mut Stake>) {
    stakes.into_iter().for_each(|mut stake| stake.is_new = false);
}

/// Takes note of a search's find, and sells it at once if the policy says that it is too poor. A shift has at most one.
pub(crate) fn register_finds(
    mut commands: Commands,
    mut context: ShiftContext,
    company: Res<Company>,
    finds: Query<(Entity, &mut Claim), Without<Stake>>,
) {
    for (entity, mut claim) in finds {
        let least = company.policy.least_find;
        let is_wanted = !claim.stage.is_over()
            && (least == Gp::ZERO || Appraisal::of_claim(&claim, context.rules()).net() >= least);
        commands.entity(entity).insert(Stake { is_new: is_wanted, ..Stake::default() });
        if !is_wanted && !claim.stage.is_over() {
            sell_to_a_rival(&mut claim, &company, &mut context);
        }
    }
}

pub(crate) fn give_up(
    In(id): In<ClaimId>,
    mut context: ShiftContext,
    company: Res<Company>,
    mut claims: Claims<(&mut Claim, &mut Stake, &Workings, &Stocks)>,
    networks: Networks,
    crews: Crews,
) -> OrderResult {
    let (mut claim, mut stake, workings, stocks) = claims.get_mut(id);
    claim.must_be_open()?;
    if company.venture.is_scenario() {
        return refuse("This is the company's only mine.");
    }
    if crews.at(id).any(|member| member.caught.is_some()) {
        return refuse("People are still trapped below.");
    }
    stake.is_new = false;
    if networks.of(workings).length() == Feet::ZERO && stocks[VeinId::FIND].mined.is_empty() {
        sell_to_a_rival(&mut claim, &company, &mut context);
    } else {
        claim.end(Stage::Abandoned, &mut context);
    }
    Ok(())
}

fn sell_to_a_rival(claim: &mut Claim, company: &Company, context: &mut ShiftContext) {
    let (price, rival) = (resale_price(claim, context.rules()), company.rival(rival_for(claim.id.0)));
    context.enter(claim.id, Account::Sales, format!("The claim, to {rival}"), price);
    context.tell(claim.id, News::Money, format!("{} is sold to {rival} for {price}.", claim.name));
    claim.end(Stage::Sold, context);
}

/// With anyone on the roll who can read the rock, it is roughly known how much work each open claim will give.
pub(crate) fn read_the_veins(
    (rulebook, dice): (Res<Rulebook>, Res<DiceState>),
    miners: Query<(&Worker, &Miner)>,
    claims: Query<(&Claim, &Workings, &mut Stake)>,
    networks: Networks,
    veins: Query<&Vein>,
) {
    if !miners.iter().any(|(worker, miner)| miner.is_on_the_roll() && reads_the_rock(worker, miner.is_veteran)) {
        return;
    }
    for (claim, workings, mut stake) in
        claims.into_iter().filter(|(claim, _, stake)| stake.reading.is_none() && !claim.stage.is_over())
    {
        let (vein, by_the_rival) =
            (veins.get(workings.first_vein()).expect(LISTED), stake.rush.map_or(ManWeeks::ZERO, |rush| rush.dug));
        let whole = (vein.life + by_the_rival).get();
        let to_daylight =
            (vein.worked + by_the_rival).get() + work_to_daylight(claim, &networks.of(workings), &rulebook, dice.seed);
        // Across a gorge the vein may be found again.
        let most = if claim.plot.relief.form == Landform::Gorge { whole } else { whole.min(to_daylight) };
        stake.reading = Some(Reading::between(whole.min(to_daylight), most));
    }
}

/// The man-weeks until every face has left the ground, or else more than any reading tells apart.
fn work_to_daylight(claim: &Claim, network: &impl Network, rulebook: &Rulebook, seed: u64) -> f64 {
    let Some(relief) = claim.surface().filter(|_| !claim.site.is_placer()) else { return f64::INFINITY };
    let a_man_week = rate(&rulebook.rules, Race::Human, claim.site.rock) * f64::from(rulebook.options.work_days);
    // The vein lies where the seed puts it, so spare dice of the same seed find it.
    with_spare_dice(seed, claim.id, &rulebook.rules, |dice| {
        let work_at = |face: &Face| {
            let sections =
                std::iter::successors(Some(face.lead), |section| Some(Face::roll_the_next(face.id, section, dice)));
            let daylight = sections.take(MOST_SECTIONS_READ).find_map(|section| section.leaves_ground(relief));
            daylight.map_or(f64::INFINITY, |daylight| {
                ((daylight - network.dug(face.passage)).cubic_feet() / a_man_week).max(0.0)
            })
        };
        network.faces().map(work_at).sum()
    })
}

/// Claim-jumpers come in proportion to profit, and they know what contracts pay.
pub(crate) fn price_the_output_by_contract(rulebook: Res<Rulebook>, claims: Query<(&Claim, &mut WeeklyOutput)>) {
    for (claim, mut output) in claims.into_iter().filter(|(claim, _)| is_base(&claim.deposit)) {
        let at_contract = output.worth.times(usual_multiple(&claim.deposit, &rulebook.rules));
        output.profit = at_contract.percent(100 - rulebook.rules.town.smelter_percent);
    }
}

pub(crate) fn pay_the_rent(mut context: ShiftContext, miners: Miners, claims: Query<&Claim>) {
    let places = miners.places();
    let is_kept = |claim: &&Claim| !claim.stage.is_over() && places.iter().all(|place| place.claim() != Some(claim.id));
    let rent = Gp::new(context.rules().claims.rent_gp * claims.iter().filter(is_kept).count() as f64);
    context.pay_toward(ClaimId::COMPANY, Account::Other, "Rent on claims not worked", rent);
}
