//! Turns what a sheet says into the state of a new game, rolling whatever it leaves out.

use super::books::Books;
use super::cave_in::Roof;
use super::claim::{Claim, ClaimId, Life, Stage, Tenure};
use super::crew::{Hiring, Hirings};
use super::dice::{ClaimDice, DiceCup, stable_hash};
use super::journal::Journal;
use super::office::{Options, Rulebook};
use super::payroll::Pay;
use super::rubble::Rubble;
use super::shoring::{SavedLength, ShoringPlan, ShoringPriority};
use super::state::{ClaimState, State, WorkerState};
use super::stock::Stock;
use super::strain::{Script, ScriptedEvent};
use super::trade::Selling;
use super::workings::{Drift, Face, Passage, VeinSegment, Workings};
use crate::rules::Rules;
use crate::rules::calendar::ShiftNumber;
use crate::rules::digging::{Course, Rock, SECTION, roll_depth};
use crate::rules::find::{Chosen, Deposit, Metal, Site, roll_deposit, roll_life};
use crate::rules::gems::dice_for_stones;
use crate::rules::limits;
use crate::rules::named::Named;
use crate::rules::people::Race;
use crate::rules::rolls::{RollName, Roller};
use crate::rules::shoring::LENGTH_FT;
use crate::rules::units::{Feet, Gp, ManWeeks};
use crate::rules::words::{count, figure};
use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

/// A mine as a sheet or the new-game screen describes it. What is `None` is rolled or assumed.
#[derive(Clone, Debug, Default)]
pub struct Prospectus {
    pub name: Option<String>,
    pub purse: Option<Gp>,
    pub site: Site,
    pub chosen: Chosen,
    pub depth: Option<Feet>,
    pub life: Option<GivenLife>,
    pub workings: Option<GivenWorkings>,
    pub crew: Vec<Hiring>,
    pub mules: u32,
    pub tenure: Option<Tenure>,
    pub ruler_percent: Option<u32>,
    pub selling: Option<Selling>,
    pub shore_first: Option<ShoringPriority>,
    pub scatter_tailings: bool,
    pub options: Options,
    pub events: Vec<ScriptedEvent>,
    pub dice: BTreeMap<RollName, VecDeque<u32>>,
}

#[derive(Clone, Copy, Debug)]
pub enum GivenLife {
    Left(ManWeeks),
    /// As first rolled: the workings are deducted.
    Whole(ManWeeks),
}

#[derive(Clone, Debug, Default)]
pub struct GivenWorkings {
    pub legs: Vec<Leg>,
    /// From the mouth inward. None is all.
    pub sets: Option<usize>,
}

/// A straight stretch that is dug already. With no heading, it keeps on as before.
#[derive(Clone, Copy, Debug)]
pub struct Leg {
    pub face: Face,
    pub length: Feet,
    pub heading_deg: Option<f64>,
    pub slope_deg: f64,
}

/// What cannot be so, found only once the dice were rolled.
#[derive(Debug)]
pub struct Contradiction {
    pub about: Subject,
    pub what: String,
    pub remedy: &'static str,
}

/// The part of a prospectus that is at fault, so that a sheet can point at it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Subject {
    Die(RollName, usize),
    Leg(usize),
    Sets,
    WholeLife,
    Workings,
}

type Founded<T> = Result<T, Contradiction>;

fn contradiction<T>(about: Subject, what: String, remedy: &'static str) -> Founded<T> {
    Err(Contradiction { about, what, remedy })
}

/// The `nth` find of a seed, with its depth and its life. The first is the one that an empty sheet gets.
pub fn roll_find(site: Site, seed: u64, nth: u32, rules: &Rules) -> (Deposit, Feet, ManWeeks) {
    let (cup, log) = (&mut DiceCup::new(seed, BTreeMap::new()), &mut Vec::new());
    let dice = &mut ClaimDice { cup, log, rules, claim: ClaimId(nth), shift: ShiftNumber(0) };
    let double_zero_is_doubles = Options::default().double_zero_is_doubles;
    (
        roll_deposit(site, &Chosen::default(), rules, dice),
        roll_depth(rules, dice),
        roll_life(site, double_zero_is_doubles, rules, dice),
    )
}

impl Prospectus {
    pub fn found(&self, seed: u64, rules: Arc<Rules>) -> Founded<(State, Journal)> {
        let (id, shift, site) = (ClaimId(0), ShiftNumber(0), self.site);
        let (mut cup, mut journal) = (DiceCup::new(seed, self.dice.clone()), Journal::default());
        let mut dice = ClaimDice { cup: &mut cup, log: &mut journal.rolls, rules: &rules, claim: id, shift };
        let deposit = roll_deposit(site, &self.chosen, &rules, &mut dice);
        self.check_dice(&deposit, &rules)?;
        let (workings, segments) = self.lay_out(id, &rules, &mut dice)?;
        let total = match self.life {
            _ if deposit == Deposit::Barren => ManWeeks::ZERO,
            Some(GivenLife::Left(left)) => left,
            Some(GivenLife::Whole(whole)) => self.deduct_workings(whole, &workings, &deposit, &rules)?,
            None => roll_life(site, self.options.double_zero_is_doubles, &rules, &mut dice),
        };
        let stage = match () {
            _ if deposit == Deposit::Barren => Stage::Barren,
            _ if total == ManWeeks::ZERO => Stage::PlayedOut,
            _ if workings.sunk < workings.depth => Stage::Sinking,
            _ if workings.drifts.iter().all(Drift::has_run_out) => Stage::RunOut,
            _ => Stage::Working,
        };
        let name = self.name.clone().unwrap_or_else(|| if site.is_placer() { "The Placer" } else { "The Mine" }.into());
        let tenure = self.tenure.unwrap_or(if self.ruler_percent.is_some() { Tenure::Charter } else { Tenure::Title });
        let claim = Claim {
            id,
            scenery_seed: stable_hash(&name),
            name,
            site,
            deposit,
            tenure,
            ruler_percent: self.ruler_percent.unwrap_or(if tenure == Tenure::Charter {
                rules.charter.share_percent
            } else {
                0
            }),
            stage,
            ended: stage.is_over().then_some(shift),
            crew_paid_off: stage.is_over(),
            equipped: self.workings.is_some(),
            mules: self.mules,
            scatter_tailings: self.scatter_tailings,
            dead: Vec::new(),
        };
        let mut hirings = Hirings::default();
        let mut workers = Vec::new();
        for hiring in self.crew.iter().filter(|_| !stage.is_over()) {
            let hired = hiring.workers(&claim, &mut hirings).into_iter();
            let pay = Pay::starting(shift, &rules);
            workers.extend(hired.map(|worker| WorkerState {
                worker,
                post: hiring.post,
                pay,
                hurt: None,
                caught: None,
            }));
        }
        let mut events = self.events.clone();
        events.sort_by_key(|event| event.week);
        let claim = ClaimState {
            claim,
            life: Life { total, worked: ManWeeks::ZERO },
            lengths: self.timber(&workings)?,
            workings,
            segments,
            shoring: ShoringPlan {
                priority: self.shore_first.unwrap_or(ShoringPriority::Oldest),
                ..ShoringPlan::default()
            },
            rubble: Rubble::default(),
            roof: Roof::default(),
            script: Script(events),
            stock: Stock::default(),
            selling: self.selling.unwrap_or(Selling::Hold),
        };
        let rulebook = Rulebook { rules, options: self.options.clone() };
        let books = Books { purse: self.purse, ..Books::default() };
        Ok((State { shift, rulebook, dice: cup, books, hirings: hirings.0, claims: vec![claim], workers }, journal))
    }

    /// Every typed value must be one that its dice can show, whether or not it is ever used.
    fn check_dice(&self, deposit: &Deposit, rules: &Rules) -> Founded<()> {
        let kinds: Vec<_> = deposit.gems().map(|(gem, _)| gem).collect();
        for (&name, values) in &self.dice {
            for (nth, &value) in values.iter().enumerate() {
                let dice = rules.roll(name).0.or_else(|| dice_for_stones(name, nth, &kinds, rules));
                if let Some(Err(why)) = dice.map(|dice| dice.read(value)) {
                    let remedy = "Give the total of the dice, before any sum or product. Stones are rolled in alphabetical order.";
                    let remedy = if rules.roll(name).0.is_some() {
                        "Give the total of the dice, before any sum or product."
                    } else {
                        remedy
                    };
                    return contradiction(Subject::Die(name, nth), format!("{name}: {why}"), remedy);
                }
            }
        }
        Ok(())
    }

    fn lay_out(&self, id: ClaimId, rules: &Rules, dice: &mut impl Roller) -> Founded<(Workings, Vec<VeinSegment>)> {
        let legs = self.workings.as_ref().map_or(&[][..], |given| &given.legs);
        let (depth, heading_deg) = if self.site.is_placer() {
            (Feet::ZERO, 0.0)
        } else {
            let depth = self.depth.unwrap_or_else(|| roll_depth(rules, dice));
            // A drawn drift already shows which way the vein runs.
            let drawn = |face: Face, turn: f64| Some(legs.iter().find(|leg| leg.face == face)?.heading_deg? + turn);
            let drawn = drawn(Face::One, 0.0)
                .or(drawn(Face::Two, 180.0))
                .filter(|_| !self.dice.contains_key(&RollName::Direction));
            (depth, drawn.unwrap_or_else(|| dice.look_up(RollName::Direction, &rules.direction).heading_deg()))
        };
        let length = depth + legs.iter().map(|leg| leg.length).sum();
        if length > Feet::whole(limits::WORKINGS_FT.into()) {
            return contradiction(
                Subject::Workings,
                format!("the workings come to {length}"),
                "The limit is 500,000 ft, shaft included.",
            );
        }
        let mut segments = Vec::new();
        let mut drift = |face, heading_deg| {
            self.lay_drift(VeinSegment::first(id, face, depth, Course::level(heading_deg)), legs, &mut segments)
        };
        let drifts = [drift(Face::One, heading_deg)?, drift(Face::Two, heading_deg + 180.0)?];
        let (sunk, inherited) = if self.workings.is_some() { (depth, length) } else { (Feet::ZERO, Feet::ZERO) };
        Ok((Workings { depth, sunk, drifts, inherited }, segments))
    }

    /// Cuts a face's legs into sections. The last is a whole one, however little of it is dug.
    fn lay_drift(&self, first: VeinSegment, legs: &[Leg], segments: &mut Vec<VeinSegment>) -> Founded<Drift> {
        let mut drift = Drift { dug: Feet::ZERO, lead: first, daylight: None };
        for (nth, leg) in legs.iter().enumerate().filter(|(_, leg)| leg.face == first.face) {
            let course = Course {
                slope_deg: leg.slope_deg,
                ..Course::level(leg.heading_deg.unwrap_or(drift.lead.course.heading_deg))
            };
            let leg_ends = drift.dug + leg.length;
            while drift.dug < leg_ends {
                let so_far = VeinSegment { length: drift.dug - drift.lead.from, ..drift.lead };
                segments.extend((so_far.length > Feet::ZERO).then_some(so_far));
                drift.enter(so_far.followed_by(course), self.site.deep);
                drift.dug = leg_ends.min(drift.dug + SECTION);
                // A hundredth of a foot of grace, for a drift drawn to end just at the surface.
                if let Some(daylight) = drift.daylight.filter(|daylight| *daylight + Feet::new(0.01) < drift.dug) {
                    let what = format!("face {} rises above the surface after {daylight}", first.face);
                    return contradiction(
                        Subject::Leg(nth),
                        what,
                        "Shorten it, lessen its slope, or give a greater find.depth_ft.",
                    );
                }
            }
        }
        segments.push(drift.lead);
        Ok(drift)
    }

    fn deduct_workings(
        &self,
        whole: ManWeeks,
        workings: &Workings,
        deposit: &Deposit,
        rules: &Rules,
    ) -> Founded<ManWeeks> {
        let rate = match deposit.ore() {
            Some(ore) if ore.metal == Metal::Adamantite => {
                rules.rate(Race::Human, Rock::Hard) * rules.adamantite.share()
            }
            _ => rules.rate(Race::Human, self.site.rock),
        };
        let used = ManWeeks::new(
            (workings.length() - workings.sunk).cubic_feet() / (rate * f64::from(self.options.work_days)),
        );
        if used > whole {
            let what =
                format!("the drifts took {} man-weeks, which is more than the whole life", figure(used.get(), 1));
            return contradiction(Subject::WholeLife, what, "Raise it, or give what is left as life_man_weeks.");
        }
        Ok(whole - used)
    }

    /// The lengths that are dug already, with the given sets standing from the mouth inward.
    fn timber(&self, workings: &Workings) -> Founded<[Vec<SavedLength>; 3]> {
        let counts = std::array::from_fn(|nth| (workings.dug(Passage::ALL[nth]).split().0 / LENGTH_FT) as usize);
        let all = counts.iter().sum();
        let sets = self.workings.as_ref().map_or(0, |given| given.sets.unwrap_or(all));
        if sets > all {
            let what = format!("{} cannot stand in {} of 10 ft", count(sets, "set"), count(all, "full length"));
            return contradiction(Subject::Sets, what, "Give fewer, or write sets = \"all\".");
        }
        let mut ages = 0..;
        Ok(counts.map(|count| {
            ages.by_ref().take(count).map(|age| (age, ((age as usize) < sets).then_some(ShiftNumber(0)))).collect()
        }))
    }
}
