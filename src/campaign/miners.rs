//! The company's miners: who they are, what has befallen them, and who asks to join.

use super::appraisal::weekly_wage;
use super::debt::Debt;
use super::offers::Deal;
use super::rivals::RivalId;
use super::{Campaign, comes_up, tell_the_town, town_die};
use crate::land::region::Region;
use crate::rules::Rules;
use crate::rules::calendar::{SHIFTS_PER_DAY, SHIFTS_PER_WEEK, ShiftNumber, WEEKS_PER_QUARTER};
use crate::rules::campaign::Trait;
use crate::rules::named::Named;
use crate::rules::people::{Race, Strength};
use crate::rules::scramble::Scratch;
use crate::rules::units::Gp;
use crate::rules::words::{agree, capitalised, count, listed};
use crate::sim::books::Account;
use crate::sim::claim::{Claim, ClaimId};
use crate::sim::crew::{Worker, WorkerId};
use crate::sim::injury::Hurt;
use crate::sim::journal::News;
use crate::sim::names::worker_name;
use crate::sim::office::Office;
use crate::sim::prospecting::Land;
use crate::sim::rescue::Caught;
use crate::sim::{Refusal, refuse};
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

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

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Whereabouts {
    InTown,
    /// And the shift after which he is there.
    BoundFor(ClaimId, ShiftNumber),
    At(ClaimId),
    Dead(ShiftNumber),
    Gone,
}

impl Whereabouts {
    pub fn claim(self) -> Option<ClaimId> {
        if let Self::BoundFor(claim, _) | Self::At(claim) = self { Some(claim) } else { None }
    }
}

/// He is an entity only while he is at a mine. This is what the company knows of him throughout.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Miner {
    pub worker: Worker,
    pub past: String,
    pub place: Whereabouts,
    /// The mine that his last journey began at, if it was not the town.
    pub(super) set_out_from: Option<ClaimId>,
    pub joined: ShiftNumber,
    pub is_veteran: bool,
    pub history: Vec<(ShiftNumber, String)>,
    /// A rival's offer, which he takes at this week's end.
    pub tempted: Option<(RivalId, u32)>,
    pub is_trapped: bool,
    pub fit_after: ShiftNumber,
    /// A mine pays him while he is there. The company owes him for the shifts between.
    pub(super) shifts_unpaid: u32,
}

impl Miner {
    /// The `nth` to turn up in this region. What he is like is no secret, and so needs no die.
    pub(super) fn turning_up(region: &Region, nth: u32, race: Race) -> Self {
        let mut scratch = Scratch::of([region.seed, 5, nth.into()]);
        let worker = Worker {
            id: WorkerId(nth),
            claim: ClaimId::default(),
            name: worker_name(region.seed, nth.wrapping_mul(5), race),
            named: false,
            race,
            strength: Strength::default(),
            intelligence: scratch.ability_score(),
            character: Some(scratch.pick(Trait::ALL)),
        };
        Self {
            worker,
            // A stride that shares no factor with the list keeps neighbours' pasts apart.
            past: PASTS[(region.seed % 97 + 5 * u64::from(nth)) as usize % PASTS.len()].into(),
            place: Whereabouts::InTown,
            set_out_from: None,
            joined: ShiftNumber(0),
            is_veteran: false,
            history: Vec::new(),
            tempted: None,
            is_trapped: false,
            fit_after: ShiftNumber(0),
            shifts_unpaid: 0,
        }
    }

    pub fn is_on_the_roll(&self) -> bool {
        !matches!(self.place, Whereabouts::Dead(_) | Whereabouts::Gone)
    }

    pub fn is_dead(&self) -> bool {
        matches!(self.place, Whereabouts::Dead(_))
    }

    pub fn is(&self, character: Trait) -> bool {
        self.worker.character == Some(character)
    }

    pub fn reads_the_rock(&self) -> bool {
        self.is_on_the_roll() && (self.is_veteran || self.is(Trait::VeinWise))
    }

    /// "Dwarf, roof-wise, veteran".
    pub fn in_brief(&self) -> String {
        let marks = self
            .worker
            .character
            .map(|character| character.name())
            .into_iter()
            .chain(self.is_veteran.then_some("veteran"));
        capitalised([self.worker.race.name()].into_iter().chain(marks).collect::<Vec<_>>().join(", "))
    }

    pub(super) fn leave(&mut self, now: ShiftNumber, how: impl Into<String>) {
        (self.place, self.tempted, self.is_trapped) = (Whereabouts::Gone, None, false);
        self.history.push((now, how.into()));
    }
}

impl Campaign {
    pub fn on_the_roll(&self) -> impl Iterator<Item = &Miner> {
        self.miners.iter().filter(|miner| miner.is_on_the_roll())
    }

    pub fn weekly_wages(&self, rules: &Rules) -> Gp {
        self.on_the_roll().map(|miner| weekly_wage(miner.worker.race, rules)).sum()
    }

    /// Those who are there, or on their way.
    pub fn crew_of(&self, claim: ClaimId) -> impl Iterator<Item = &Miner> {
        self.miners.iter().filter(move |miner| miner.place.claim() == Some(claim))
    }

    /// The claim that has the most miners.
    pub fn main_claim(&self) -> Option<ClaimId> {
        self.miners.iter().filter_map(|miner| miner.place.claim()).max_by_key(|claim| self.crew_of(*claim).count())
    }

    pub fn has_one_who_is(&self, character: Trait) -> bool {
        self.on_the_roll().any(|miner| miner.is(character))
    }

    pub(super) fn miner_mut(&mut self, id: WorkerId) -> Result<&mut Miner, Refusal> {
        let found = self.miners.iter_mut().find(|miner| miner.worker.id == id && miner.is_on_the_roll());
        found.map_or_else(|| refuse("There is no such miner on the roll."), Ok)
    }

    /// The weekly chance that someone asks for work, as points with their reasons.
    pub fn applicant_odds(&self, now: ShiftNumber, rules: &Rules) -> [(&'static str, i64); 3] {
        let is_recent = |miner: &&Miner| matches!(miner.place, Whereabouts::Dead(died) if now.weeks_since(died) <= WEEKS_PER_QUARTER);
        let deaths = self.miners.iter().filter(is_recent).count() as i64;
        [
            ("Any week", rules.labour.applicant_percent.into()),
            (
                "A well-liked miner",
                i64::from(self.has_one_who_is(Trait::WellLiked)) * i64::from(rules.traits.well_liked_percent),
            ),
            ("Deaths in the last 12 weeks", -deaths * i64::from(rules.labour.per_death)),
        ]
    }

    pub fn applicant_percent(&self, now: ShiftNumber, rules: &Rules) -> u32 {
        self.applicant_odds(now, rules).iter().map(|(_, points)| points).sum::<i64>().clamp(0, 100) as u32
    }

    pub(super) fn let_one_apply(&mut self, race: Race, region: &Region, office: &mut Office) {
        let miner = Miner::turning_up(region, FIRST_APPLICANT + self.offers_made, race);
        let weeks = f64::from(office.rules().labour.fee_weeks) * if miner.is(Trait::LightFingered) { 0.5 } else { 1.0 };
        let fee = weekly_wage(race, office.rules()).times(weeks).rounded();
        tell_the_town(office, format!("{} asks for work. {}.", miner.worker.name, miner.in_brief()));
        self.put_up(Deal::Miner(miner), fee, office.now().0 / SHIFTS_PER_WEEK + WEEKS_WAITED);
    }
}

/// Applicants are named from here on, past any founder.
const FIRST_APPLICANT: u32 = 100;

pub fn look_for_applicants(mut office: Office, mut campaign: ResMut<Campaign>, land: Res<Land>) {
    let percent = campaign.applicant_percent(office.now(), office.rules());
    if comes_up(&mut office, "an applicant", 0, percent) {
        let roll = town_die(&mut office, "an applicant's race", 0);
        campaign.let_one_apply(office.rules().applicants.row(roll), &land.region, &mut office);
    }
}

/// Notes what the last shift or order has done to each miner who was at a mine.
pub fn call_the_roll(
    mut office: Office,
    mut campaign: ResMut<Campaign>,
    claims: Query<&Claim>,
    workers: Query<(&Worker, Option<&Hurt>, Option<&Caught>)>,
) {
    let (now, mut deaths) = (office.now(), 0);
    let Campaign { miners, debt, .. } = &mut *campaign;
    for miner in miners {
        let Whereabouts::At(id) = miner.place else { continue };
        let Some(claim) = claims.iter().find(|claim| claim.id == id) else { continue };
        let Some((_, hurt, caught)) = workers.iter().find(|(worker, ..)| worker.id == miner.worker.id) else {
            deaths += i64::from(note_an_absence(miner, claim, debt, &mut office));
            continue;
        };
        if std::mem::replace(&mut miner.is_trapped, caught.is_some()) && caught.is_none() {
            miner.history.push((now, format!("Was trapped in {}, and came out alive.", claim.name)));
        }
        let days = hurt.map_or(0, |hurt| hurt.damage.div_ceil(office.rules().injury.healed_per_day));
        if days > 0 && miner.fit_after < now && caught.is_none() {
            miner.history.push((now, format!("Was laid up for {} at {}.", count(days, "day"), claim.name)));
        }
        if days > 0 && caught.is_none() {
            miner.fit_after = ShiftNumber(now.0.saturating_add(days.saturating_mul(SHIFTS_PER_DAY)));
        }
    }
    if deaths > 0 {
        campaign.change_standing(-deaths * i64::from(office.rules().standing.death));
    }
}

/// Returns whether he is dead.
fn note_an_absence(miner: &mut Miner, claim: &Claim, debt: &mut Debt, office: &mut Office) -> bool {
    let now = office.now();
    let mut of_this_shift = office.journal.story.iter().rev().take_while(|entry| entry.shift == now);
    let mourned = of_this_shift.any(|entry| entry.news == News::Death && entry.claim == claim.id);
    let is_dead = mourned && claim.dead.contains(&miner.worker.name);
    if is_dead {
        miner.leave(now, format!("Died at {}.", claim.name));
        miner.place = Whereabouts::Dead(now);
        let blood_money = Gp::new(office.rules().labour.blood_money_gp);
        debt.pay_or_borrow(format!("To the kin of {}", miner.worker.name), blood_money, office);
    } else if claim.crew_paid_off {
        (miner.place, miner.is_trapped) = (Whereabouts::InTown, false);
    } else {
        miner.leave(now, format!("Left the company at {}.", claim.name));
    }
    is_dead
}

pub fn count_idle_shifts(mut campaign: ResMut<Campaign>) {
    let is_between = |miner: &&mut Miner| matches!(miner.place, Whereabouts::InTown | Whereabouts::BoundFor(..));
    campaign
        .miners
        .iter_mut()
        .filter(is_between)
        .for_each(|miner| miner.shifts_unpaid = miner.shifts_unpaid.saturating_add(1));
}

/// A company that cannot pay them loses its newest.
pub fn pay_the_idle(mut office: Office, mut campaign: ResMut<Campaign>) {
    let owed = |miner: &mut Miner| {
        let weeks = f64::from(std::mem::take(&mut miner.shifts_unpaid)) / f64::from(SHIFTS_PER_WEEK);
        weekly_wage(miner.worker.race, office.rules()).times(weeks)
    };
    let owed: Gp = campaign.miners.iter_mut().map(owed).sum();
    if office.pay_toward(ClaimId::COMPANY, Account::Wages, "Wages in town and on the road", owed) < owed
        && let Some(miner) = campaign.miners.iter_mut().rfind(|miner| miner.place == Whereabouts::InTown)
    {
        miner.leave(office.now(), "Left, unpaid.");
        tell_the_town(&mut office, format!("{} is not paid, and leaves.", miner.worker.name));
    }
}

pub fn season_the_veterans(mut office: Office, mut campaign: ResMut<Campaign>) {
    let (now, weeks, mut names) = (office.now(), office.rules().labour.veteran_weeks, Vec::new());
    for miner in campaign.miners.iter_mut().filter(|miner| miner.is_on_the_roll() && !miner.is_veteran) {
        if now.weeks_since(miner.joined) >= weeks {
            miner.is_veteran = true;
            miner.history.push((now, "Became a veteran.".into()));
            names.push(miner.worker.name.clone());
        }
    }
    if !names.is_empty() {
        let are = agree(names.len(), "is now a veteran", "are now veterans");
        tell_the_town(&mut office, format!("{} {are}, and can tell how long a vein will last.", listed(&names)));
    }
}
