//! Who asks to join the company, and what the weeks and the mines do to those who have.

use crate::appraisal::weekly_wage;
use crate::company::Company;
use crate::miners::{Miner, MinerPartsItem, Miners, Whereabouts, in_brief};
use crate::offers::Deal;
use crate::town::{comes_up, tell_the_town, town_die};
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};
use shiftboss_rules::Rules;
use shiftboss_rules::calendar::{SHIFTS_PER_DAY, SHIFTS_PER_WEEK, ShiftNumber, WEEKS_PER_QUARTER};
use shiftboss_rules::campaign::Trait;
use shiftboss_rules::land::region::Region;
use shiftboss_rules::named::Named;
use shiftboss_rules::people::{Race, Strength};
use shiftboss_rules::scramble::UnloggedRng;
use shiftboss_rules::units::Gp;
use shiftboss_rules::words::{agree, count, listed};
use shiftboss_sim::claim::Claim;
use shiftboss_sim::claim::index::Claims;
use shiftboss_sim::claim::land::Land;
use shiftboss_sim::common::books::Account;
use shiftboss_sim::common::context::ShiftContext;
use shiftboss_sim::common::ids::{ClaimId, WorkerId};
use shiftboss_sim::common::names::worker_name;
use shiftboss_sim::people::departures::{Died, Leaving, Left};
use shiftboss_sim::people::rescue::Rescued;
use shiftboss_sim::people::worker::{Worker, WorksAt};

/// How long an applicant waits for an answer.
pub const WEEKS_WAITED: u32 = 4;

const PASTS: [&str; 14] = [
    "Left a flooded pit in the south, and does not speak of it.",
    "Sends every coin home to a sick mother.",
    "Dug under walls for a king who lost.",
    "Is saving to buy back the family's mill.",
    "Was born in a mine, during a strike.",
    "Ran from a temple the night before the vows.",
    "Has buried two brothers, both miners.",
    "Sings at the face, and knows only one song.",
    "Means to marry when there is a roof to offer.",
    "Dug wells until the valley had enough of them.",
    "Keeps a tame rat, which is first up the ladder.",
    "Lost a claim at dice, and wants it known that they were loaded.",
    "Has three children in town, who come to meet the cart.",
    "Carries a first pick, too small now to use.",
];

/// Applicants are named from this number on, past any founder.
const FIRST_APPLICANT: u32 = 100;

/// Someone who is not yet on the roll.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Applicant {
    /// He is given a new id when he is hired.
    pub worker: Worker,
    pub past: String,
}

impl Applicant {
    /// The `nth` applicant in this region. His traits are public, so they use no logged die.
    pub(crate) fn generate(region: &Region, nth: u32, race: Race) -> Self {
        let mut rng = UnloggedRng::of([region.seed, 5, nth.into()]);
        let worker = Worker {
            id: WorkerId(nth),
            name: worker_name(region.seed, nth.wrapping_mul(5), race),
            named: false,
            race,
            strength: Strength::default(),
            intelligence: rng.ability_score(),
            character: Some(rng.pick(Trait::ALL)),
            player: None,
        };
        // A stride that shares no factor with the list's length gives neighbours different pasts.
        Self { worker, past: PASTS[(region.seed % 97 + 5 * u64::from(nth)) as usize % PASTS.len()].into() }
    }

    /// "Dwarf, roof-wise".
    pub fn in_brief(&self) -> String {
        in_brief(&self.worker, false)
    }
}

/// The weekly chance that someone asks for work, as points with their reasons. `places` are those of all the miners.
pub(crate) fn applicant_odds(
    places: &[Whereabouts],
    one_is_well_liked: bool,
    now: ShiftNumber,
    rules: &Rules,
) -> [(&'static str, i64); 3] {
    let is_recent =
        |place: &&Whereabouts| matches!(place, Whereabouts::Dead(died) if now.weeks_since(*died) <= WEEKS_PER_QUARTER);
    let deaths = places.iter().filter(is_recent).count() as i64;
    [
        ("Any week", rules.labour.applicant_percent.into()),
        ("A well-liked miner", i64::from(one_is_well_liked) * i64::from(rules.traits.well_liked_percent)),
        ("Deaths in the last 12 weeks", -deaths * i64::from(rules.labour.per_death)),
    ]
}

pub(crate) fn percent_of(odds: [(&'static str, i64); 3]) -> u32 {
    odds.iter().map(|(_, points)| points).sum::<i64>().clamp(0, 100) as u32
}

pub fn let_one_apply(race: Race, company: &mut Company, region: &Region, context: &mut ShiftContext) {
    let applicant = Applicant::generate(region, FIRST_APPLICANT + company.offers_made, race);
    let share = if applicant.worker.character == Some(Trait::LightFingered) { 0.5 } else { 1.0 };
    let fee = weekly_wage(race, context.rules()).times(f64::from(context.rules().labour.fee_weeks) * share).rounded();
    tell_the_town(context, format!("{} asks for work. {}.", applicant.worker.name, applicant.in_brief()));
    company.add_offer(Deal::Miner(applicant), fee, context.now().0 / SHIFTS_PER_WEEK + WEEKS_WAITED);
}

pub(crate) fn look_for_applicants(
    mut context: ShiftContext,
    mut company: ResMut<Company>,
    land: Res<Land>,
    miners: Miners,
) {
    let odds =
        applicant_odds(&miners.places(), miners.has_one_who_is(Trait::WellLiked), context.now(), context.rules());
    if comes_up(&mut context, "an applicant", 0, percent_of(odds)) {
        let race = context.rules().applicants.row(town_die(&mut context, "an applicant's race", 0));
        let_one_apply(race, &mut company, &land.region, &mut context);
    }
}

/// Reads the mines' messages of who has died or left. The company pays each dead miner's kin, and loses standing.
pub(crate) fn note_departures(
    mut context: ShiftContext,
    mut company: ResMut<Company>,
    mut miners: Miners,
    claims: Claims<&Claim>,
    (mut died, mut left): (ResMut<Messages<Died>>, ResMut<Messages<Left>>),
) {
    let (now, rules) = (context.now(), context.rules());
    for Left { worker, claim, why } in left.drain() {
        // Skip a miner whom the company called away: his whereabouts are already set.
        match miners.get_mut(worker).ok().filter(|miner| miner.record.away.is_none()) {
            Some(mut miner) if why == Leaving::PaidOff => miner.record.away = Some(Whereabouts::InTown),
            Some(mut miner) => miner.record.leave(now, format!("Left the company at {}.", claims.get(claim).name)),
            None => {}
        }
    }
    let mut deaths: Vec<_> = died.drain().collect();
    deaths.sort_by_key(|death| death.worker);
    for Died { worker, claim } in deaths {
        let Ok(mut miner) = miners.get_mut(worker) else { continue };
        miner.record.leave(now, format!("Died at {}.", claims.get(claim).name));
        miner.record.away = Some(Whereabouts::Dead(now));
        let blood_money = Gp::new(rules.labour.blood_money_gp);
        company.debt.pay_or_borrow(format!("To the kin of {}", miner.worker.name), blood_money, &mut context);
        company.change_standing(-i64::from(rules.standing.death));
    }
}

/// Adds rescues and wounds to the history of each miner who is at a mine.
pub(crate) fn note_mishaps(
    context: ShiftContext,
    mut miners: Miners,
    claims: Claims<&Claim>,
    mut rescued: ResMut<Messages<Rescued>>,
) {
    let (now, rescued) = (context.now(), rescued.drain().map(|Rescued(worker)| worker).collect::<Vec<_>>());
    for mut miner in miners.iter_mut().filter(|miner| !miner.is_trapped) {
        let Some(&WorksAt(claim)) = miner.works_at else { continue };
        if rescued.contains(&miner.worker.id) {
            miner.record.history.push((now, format!("Was trapped in {}, and came out alive.", claims.get(claim).name)));
        }
        if let days @ 1.. = miner.hurt.map_or(0, |hurt| hurt.damage.div_ceil(context.rules().injury.healed_per_day)) {
            if miner.record.fit_after < now {
                miner
                    .record
                    .history
                    .push((now, format!("Was laid up for {} at {}.", count(days, "day"), claims.get(claim).name)));
            }
            miner.record.fit_after = ShiftNumber(now.0.saturating_add(days.saturating_mul(SHIFTS_PER_DAY)));
        }
    }
}

pub(crate) fn count_idle_shifts(miners: Query<&mut Miner>) {
    for mut miner in miners.into_iter().filter(|miner| miner.away.is_some_and(Whereabouts::is_on_the_roll)) {
        miner.shifts_unpaid = miner.shifts_unpaid.saturating_add(1);
    }
}

/// Pays wages for shifts away from any mine. If the purse is short, the newest miner in town leaves.
pub(crate) fn pay_the_idle(mut context: ShiftContext, mut miners: Miners) {
    let owed = |mut miner: MinerPartsItem| {
        let weeks = f64::from(std::mem::take(&mut miner.record.shifts_unpaid)) / f64::from(SHIFTS_PER_WEEK);
        weekly_wage(miner.worker.race, context.rules()).times(weeks)
    };
    let owed: Gp = miners.iter_mut().map(owed).sum();
    if context.pay_toward(ClaimId::COMPANY, Account::Wages, "Wages in town and on the road", owed) < owed
        && let Some(mut miner) = miners.iter_mut().filter(|miner| miner.record.away == Some(Whereabouts::InTown)).last()
    {
        miner.record.leave(context.now(), "Left, unpaid.");
        tell_the_town(&mut context, format!("{} is not paid, and leaves.", miner.worker.name));
    }
}

pub(crate) fn name_new_veterans(mut context: ShiftContext, mut miners: Miners) {
    let (now, weeks, mut names) = (context.now(), context.rules().labour.veteran_weeks, Vec::new());
    for MinerPartsItem { worker, mut record, .. } in miners.iter_mut() {
        if record.is_on_the_roll() && !record.is_veteran && now.weeks_since(record.joined) >= weeks {
            record.is_veteran = true;
            record.history.push((now, "Became a veteran.".into()));
            names.push(worker.name.clone());
        }
    }
    if !names.is_empty() {
        let are = agree(names.len(), "is now a veteran", "are now veterans");
        tell_the_town(&mut context, format!("{} {are}, and can tell how long a vein will last.", listed(&names)));
    }
}
