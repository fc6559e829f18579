//! The state that a game starts in.

use crate::claim::land::{AreaBelow, Land, Search, SearchBelow};
use crate::common::books::Books;
use crate::common::dice::{ClaimDice, DiceState, with_spare_dice};
use crate::common::ids::ClaimId;
use crate::common::journal::Journal;
use crate::common::places::Spot;
use crate::common::rulebook::{Options, Rulebook};
use crate::founding::spec::{Founded, MineSpec, Subject, contradiction};
use crate::founding::staking::stake;
use crate::people::hiring::NextWorkerId;
use crate::state::{JobState, State, WorkerState};
use crate::workings::network::Network;
use shiftboss_rules::Rules;
use shiftboss_rules::calendar::ShiftNumber;
use shiftboss_rules::digging::roll_depth;
use shiftboss_rules::find::{Chosen, Deposit, Site, roll_deposit, roll_life};
use shiftboss_rules::units::{Feet, Gp, ManWeeks};
use std::sync::Arc;

/// The `nth` find of a seed, with its depth and its life. The first is the one that an empty sheet gets.
pub fn roll_find(site: Site, seed: u64, nth: u32, rules: &Rules) -> (Deposit, Feet, ManWeeks) {
    with_spare_dice(seed, ClaimId(nth), rules, |dice| {
        let (deposit, depth) = (roll_deposit(site, &Chosen::default(), rules, dice), roll_depth(rules, dice));
        (deposit, depth, roll_life(site, Options::default().double_zero_is_doubles, rules, dice))
    })
}

pub fn new_game(spec: &MineSpec, seed: u64, rules: Arc<Rules>) -> Founded<(State, Journal)> {
    let (shift, mut land) = (ShiftNumber(0), Land::unsearched(spec.region()));
    let (mut dice, mut journal) = (DiceState::new(seed, spec.dice.clone()), Journal::default());
    dice.overrides.clone_from(&spec.roll_overrides);
    let mut first_dice =
        ClaimDice { state: &mut dice, log: &mut journal.rolls, rules: &rules, claim: ClaimId(0), shift };
    let mine = stake(spec, &spec.options, &land.region, &mut first_dice)?;
    dice.by_hand.clone_from(&spec.by_hand);

    land.searches.clone_from(&spec.land.searches);
    land.searches.entry(mine.claim.plot.area).or_insert(1);
    if let Some((area, kind)) = spec.land.search {
        let terms = land.terms(area, kind, (&spec.owner, spec.weather, shift), &rules).or_else(|why| {
            contradiction(
                Subject::Search,
                format!("{area} cannot be searched. {why}"),
                "Choose another area, or leave this out.",
            )
        })?;
        land.search = Some(Search { area, kind, ends: ShiftNumber(terms.shifts), terms, deep: spec.site.deep });
    }

    if let Some((passage, at)) = spec.land.search_below {
        let (passage, claim) = (mine.workings.passage(passage), mine.claim.id);
        let spot = Spot { passage: passage.id, at: at.unwrap_or(passage.dug) };
        let terms = match passage.is_begun() && spot.at <= passage.dug {
            true => land.terms_below(AreaBelow::holding(claim, spot), &spec.owner, &rules).map_err(|why| why.0),
            false => Err(format!("Only {} of it has been dug.", passage.dug)),
        };
        let terms = terms.or_else(|why| {
            contradiction(
                Subject::Search,
                format!("{} cannot be searched there. {why}", passage.name),
                "Choose another place, or leave this out.",
            )
        })?;
        land.search_below = Some(SearchBelow { claim, spot, ends: ShiftNumber(terms.shifts), terms });
    }

    let (mut next_id, mut workers) = (NextWorkerId::default(), Vec::new());
    for (nth, hiring) in spec.crew.iter().enumerate().filter(|_| !mine.claim.stage.is_over()) {
        let mut job = JobState::starting(mine.claim.id, hiring.post, shift);
        job.theft.spy = spec.spies.contains(&nth);
        let hired = hiring.workers(&mine.claim, &mut next_id).into_iter();
        workers.extend(hired.map(|worker| WorkerState { worker, job: Some(job.clone()) }));
    }
    let state = State {
        shift,
        rulebook: Rulebook { rules, options: spec.options.clone(), is_a_campaign: false },
        dice,
        books: Books { purse: spec.purse.map(Gp::to_the_hundredth), ..Books::default() },
        next_worker_id: next_id.0,
        owner: spec.owner,
        land,
        weather: spec.weather,
        claims: vec![mine],
        workers,
    };
    Ok((state, journal))
}
