//! The state that a game starts in.

use crate::claim::land::{AreaBelow, Land, Search, SearchBelow};
use crate::common::books::Books;
use crate::common::dice::{ClaimDice, DiceState, with_spare_dice};
use crate::common::ids::{ClaimId, WorkerId};
use crate::common::journal::Journal;
use crate::common::names::TakenNames;
use crate::common::places::Spot;
use crate::common::rulebook::{Options, Rulebook};
use crate::founding::spec::{Founded, GivenCharacter, MineSpec, Subject, contradiction};
use crate::founding::staking::stake;
use crate::incidents::hidden::Bestiary;
use crate::people::hiring::{Hiring, NextWorkerId};
use crate::people::party::{Partner, Partnership, choose_a_prospector};
use crate::people::worker::{Post, Worker};
use crate::state::{ClaimState, JobState, State, WorkerState};
use crate::workings::network::Network;
use shiftboss_rules::Rules;
use shiftboss_rules::calendar::ShiftNumber;
use shiftboss_rules::characters::PlayerCharacter;
use shiftboss_rules::digging::roll_depth;
use shiftboss_rules::find::{Chosen, Deposit, Site, roll_deposit, roll_life};
use shiftboss_rules::people::Job;
use shiftboss_rules::units::{Feet, Gp, ManWeeks};
use std::sync::Arc;

/// The `nth` find of a seed, with its depth and its life. The first is the one that an empty sheet gets.
pub fn roll_find(site: Site, seed: u64, nth: u32, rules: &Rules) -> (Deposit, Feet, ManWeeks) {
    with_spare_dice(seed, ClaimId(nth), rules, |dice| {
        let (deposit, depth) = (roll_deposit(site, &Chosen::default(), rules, dice), roll_depth(rules, dice));
        (deposit, depth, roll_life(site, Options::default().double_zero_is_doubles, rules, dice))
    })
}

/// If an opening roll is one that the DM makes, the state's dice hold the question, and a stand-in has been used for it.
pub fn new_game(spec: &MineSpec, seed: u64, rules: Arc<Rules>) -> Founded<(State, Journal)> {
    let (shift, mut land) = (ShiftNumber(0), Land::unsearched(spec.region()));
    let (mut dice, mut journal) = (DiceState::new(seed, spec.dice.clone()), Journal::default());
    dice.overrides.clone_from(&spec.roll_overrides);
    dice.by_hand.clone_from(&spec.by_hand);
    let mut first_dice =
        ClaimDice { state: &mut dice, log: &mut journal.rolls, rules: &rules, claim: ClaimId(0), shift };
    let mine = stake(spec, &spec.options, &land.region, &mut first_dice)?;
    let (mut next_id, mut partnership) = (NextWorkerId::default(), Partnership::default());
    let workers = first_people(spec, &mine, &mut next_id, &mut partnership);
    let mut owner = spec.owner;
    let prospector = choose_a_prospector(workers.iter().map(|state| &state.worker), &mut partnership, &mut owner);
    if !spec.party.is_empty() && !prospector && (spec.land.search.is_some() || spec.land.search_below.is_some()) {
        return contradiction(
            Subject::Search,
            "only a miner can prospect".into(),
            "Give one of the party the miner proficiency.",
        );
    }

    land.searches.clone_from(&spec.land.searches);
    land.searches.entry(mine.claim.plot.area).or_insert(1);
    if let Some((area, kind)) = spec.land.search {
        let terms = land.terms(area, kind, (&owner, spec.weather, shift), &rules).or_else(|why| {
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
            true => land.terms_below(AreaBelow::holding(claim, spot), &owner, &rules).map_err(|why| why.0),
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

    let state = State {
        shift,
        rulebook: Rulebook { rules, options: spec.options.clone(), is_a_campaign: false },
        dice,
        books: Books { purse: spec.purse.map(Gp::to_the_hundredth), ..Books::default() },
        next_worker_id: next_id.0,
        owner,
        partnership,
        bestiary: Bestiary(spec.creatures.clone()),
        land,
        weather: spec.weather,
        claims: vec![mine],
        workers,
    };
    Ok((state, journal))
}

/// The player characters, and then the crew. Names that the sheet gives are taken before any is made up.
fn first_people(
    spec: &MineSpec,
    mine: &ClaimState,
    next_id: &mut NextWorkerId,
    partnership: &mut Partnership,
) -> Vec<WorkerState> {
    let (claim, mut workers, mut names) = (&mine.claim, Vec::new(), TakenNames::default());
    for GivenCharacter { character, post, put_in, paid } in &spec.party {
        let id = WorkerId(std::mem::replace(&mut next_id.0, workers.len() as u32 + 1));
        let character = PlayerCharacter { name: names.take(character.name.clone()), ..character.clone() };
        let post = if claim.stage.is_over() { Post::of(Job::AtLeisure) } else { *post };
        partnership.partners.insert(id, Partner { put_in: *put_in, paid: *paid, spells_cast: Vec::new() });
        workers.push(WorkerState {
            worker: Worker::played_as(id, character),
            job: Some(JobState::starting(claim.id, post, ShiftNumber(0))),
        });
    }
    names.take(mine.management.foreman.name.clone());
    let given: Vec<_> = spec.crew.iter().map(|hiring| hiring.name.clone().map(|name| names.take(name))).collect();
    for (nth, (hiring, name)) in spec.crew.iter().zip(given).enumerate().filter(|_| !claim.stage.is_over()) {
        let mut job = JobState::starting(claim.id, hiring.post, ShiftNumber(0));
        job.theft.spy = spec.spies.contains(&nth);
        let hired = match name {
            Some(_) => Hiring { name, ..hiring.clone() }.workers(claim, next_id, &mut TakenNames::default()),
            None => hiring.workers(claim, next_id, &mut names),
        };
        workers.extend(hired.into_iter().map(|worker| WorkerState { worker, job: Some(job.clone()) }));
    }
    workers
}
