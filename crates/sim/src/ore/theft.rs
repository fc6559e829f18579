//! Each week's loyalty rolls, what thieves take, and how they are found out.

use crate::claim::Claim;
use crate::claim::index::Claims;
use crate::claim::land::{Land, Owner};
use crate::common::context::{ShiftContext, tell_afterwards};
use crate::common::dice::ClaimDice;
use crate::common::ids::{ClaimId, VeinId, WorkerId};
use crate::common::journal::News;
use crate::common::produce::Produce;
use crate::common::rulebook::{HazardFamily, Rulebook};
use crate::common::running::run_later;
use crate::ore::output::WeeklyOutput;
use crate::ore::stock::Stocks;
use crate::people::departures::{Leave, Leaving};
use crate::people::injury::Wound;
use crate::people::management::{Ability, Justice, Management};
use crate::people::party::Partnership;
use crate::people::worker::{Crews, MemberItem, Pay, TheftState, Worker};
use bevy_ecs::prelude::*;
use shiftboss_rules::Rules;
use shiftboss_rules::dice::{D100, Dice};
use shiftboss_rules::loyalty::{Cunning, cunning, loyalty_score};
use shiftboss_rules::people::Job;
use shiftboss_rules::rolls::{RollName, Roller};
use shiftboss_rules::words::{agree, listed};
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// In a larger crew, this many roll each week in turn, and each stands for his part of the rest.
const MOST_WHO_ROLL: usize = 100;
const DAYS_IN_THE_STOCKS: u32 = 2;

/// A clever thief has made up his mind to run off with what he has taken.
#[derive(Event)]
pub struct EscapePlanned {
    pub claim: ClaimId,
    pub thief: WorkerId,
}

/// When a crew rolls for loyalty.
#[derive(Clone, Copy, PartialEq)]
enum Occasion {
    WeekEnds,
    /// The crew is paid off in mid-week. Its thefts are settled at the week's end, and nobody is caught.
    Leaving,
}

/// Of the veins that tempt thieves, the one that gave the most last week.
fn most_tempting(claim: &Claim, output: &WeeklyOutput, rules: &Rules) -> Option<VeinId> {
    let worth = |vein, deposit| output.won_from(vein).map(|won| won.worth(deposit, rules).finished);
    let tempting = claim.deposits().filter(|(_, deposit)| deposit.tempts_thieves());
    tempting.min_by_key(|(vein, deposit)| Reverse(worth(*vein, deposit))).map(|(vein, _)| vein)
}

pub fn tempt_the_crew(
    mut commands: Commands,
    rulebook: Res<Rulebook>,
    mut claims: Claims<(&Claim, &WeeklyOutput, &mut Stocks)>,
) {
    for (claim, output, mut stocks) in claims.iter_mut().filter(|_| rulebook.options.plays(HazardFamily::Theft)) {
        let gone_with_the_crew: f64 =
            stocks.0.iter_mut().map(|stock| std::mem::take(&mut stock.gone_with_the_crew)).sum();
        let Some(vein) = most_tempting(claim, output, &rulebook.rules) else { continue };
        if let Some(won) = output.won_from(vein).filter(|won| !won.is_empty()) {
            stocks[vein].pilfer(won, gone_with_the_crew);
            run_later(&mut commands, roll_for_loyalty, (claim.id, vein, Occasion::WeekEnds));
        }
    }
}

pub fn tempt_those_leaving(mut commands: Commands, context: ShiftContext, claims: Claims<&Claim>, crews: Crews) {
    if !context.options().plays(HazardFamily::Theft) || context.now().ends_week() {
        return;
    }
    for claim in claims.iter().filter(|claim| claim.is_winding_up()) {
        if let Some((vein, _)) = claim.deposits().find(|(_, deposit)| deposit.tempts_thieves())
            && crews.at(claim.id).all(|member| member.caught.is_none())
        {
            run_later(&mut commands, roll_for_loyalty, (claim.id, vein, Occasion::Leaving));
        }
    }
}

fn roll_for_loyalty(
    In((id, vein, occasion)): In<(ClaimId, VeinId, Occasion)>,
    mut commands: Commands,
    mut context: ShiftContext,
    mut claims: Claims<(&Management, &WeeklyOutput, &mut Stocks)>,
    crews: Crews,
    mut workers: Query<(&Pay, &mut TheftState)>,
    (owner, land, partnership): (Res<Owner>, Res<Land>, Res<Partnership>),
) {
    let ((management, output, mut stocks), now, rules) = (claims.get_mut(id), context.now(), context.rules());
    let diggers: Vec<_> = crews.at(id).filter(|member| member.post.job == Job::Dig && member.is_fit()).collect();
    let (heads, rolling) = (diggers.len(), diggers.len().min(MOST_WHO_ROLL));
    let each_digs = output.worth.times(1.0 / heads.max(1) as f64);
    // One roller's day, as a share of the week's output.
    let a_day = 1.0 / (rolling.max(1) as f64 * f64::from(context.options().work_days.min(now.day())));
    let first = if heads > rolling { now.week() as usize * rolling % heads } else { 0 };
    let owner_is_here = partnership.has_an_owner_at(id, (&owner, &land), &crews);
    let (mut dice, mut seen) = (context.dice(id), Vec::new());
    for &member in diggers.iter().cycle().skip(first).take(rolling) {
        if !member.worker.is_a_hireling() || !is_tempted(management, &mut dice) {
            continue;
        }
        let Ok((pay, mut theft)) = workers.get_mut(member.entity) else { continue };
        let score = loyalty_score(rules, management.lot(member, pay, each_digs, owner_is_here, now, rules));
        let stake = || format!("On {score} or less {} stays honest.", member.worker.name);
        if dice.throw(RollName::Loyalty, D100, &stake) <= score {
            dice.note("stays honest");
            continue;
        }
        dice.note("steals");
        let percent = rules.honesty.theft.of(dice.roll(RollName::Theft, rules.honesty.theft.dice));
        dice.note("that many tenths of his day's output");
        let share = a_day * f64::from(percent) / 100.0;
        if occasion == Occasion::Leaving {
            stocks[vein].gone_with_the_crew += share;
            continue;
        }
        // A thief keeps to one vein for as long as he has any of it in his bunk.
        if theft.loot.is_empty() {
            theft.vein = vein;
        }
        let loot = output.won_from(theft.vein).map(|won| stocks[theft.vein].pilfer(won, share)).unwrap_or_default();
        theft.loot.absorb(&loot);
        match (!loot.is_empty()).then(|| roll_what_follows(member.worker, management, &mut dice)) {
            Some(AfterTheft::Seen) => seen.push(member.entity),
            Some(AfterTheft::PlansToRun) => commands.trigger(EscapePlanned { claim: id, thief: member.worker.id }),
            Some(AfterTheft::HidesItForGood) => theft.loot = Produce::default(),
            Some(AfterTheft::Unseen) | None => {}
        }
    }
    if !seen.is_empty() {
        run_later(&mut commands, punish, (id, seen, "caught stealing"));
    }
}

/// Whether a miner sees his chance this week. If a loyalty roll has been made for him at the table, he does.
fn is_tempted(management: &Management, dice: &mut ClaimDice) -> bool {
    let rule = &dice.rules.thieves;
    let percent = if management.searches { rule.tempted_if_searched_percent } else { rule.tempted_percent };
    percent >= 100
        || dice.state.typed.get(&RollName::Loyalty).is_some_and(|waiting| !waiting.is_empty())
        || dice.check(RollName::Temptation, D100, percent, ["he sees his chance", "he sees no chance"])
}

enum AfterTheft {
    Seen,
    Unseen,
    PlansToRun,
    /// No search will find it.
    HidesItForGood,
}

/// A dull thief has no plan, and is often seen. A clever one is never seen.
fn roll_what_follows(thief: &Worker, management: &Management, dice: &mut ClaimDice) -> AfterTheft {
    let rule = &dice.rules.thieves;
    let penalty = match cunning(dice.rules, thief.intelligence) {
        Cunning::Dull => rule.dull_penalty,
        Cunning::Ordinary => rule.notice_penalty,
        Cunning::Clever => {
            let runs =
                dice.check(RollName::Omen, D100, rule.escape_percent, ["he plans his escape", "he hides the loss"]);
            return if runs { AfterTheft::PlansToRun } else { AfterTheft::HidesItForGood };
        }
    };
    let target = management.foreman.score(Ability::Wisdom).saturating_sub(penalty);
    let is_seen =
        dice.throw(RollName::Notice, Dice::one(20), &|| format!("On {target} or less the thief is seen.")) <= target;
    dice.note(if is_seen { "the thief is seen" } else { "he sees nothing" });
    if is_seen { AfterTheft::Seen } else { AfterTheft::Unseen }
}

/// Takes back what these thieves hold, and does with them what the owner has ordered. `how` is how they were found out.
pub fn punish(
    In((id, thieves, how)): In<(ClaimId, Vec<Entity>, &'static str)>,
    mut commands: Commands,
    context: ShiftContext,
    mut claims: Claims<(&Claim, &mut Stocks, &mut Management)>,
    crews: Crews,
    mut thefts: Query<&mut TheftState>,
) {
    let Some(first) = crews.among(&thieves).next() else { return };
    let ((claim, mut stocks, mut management), rules) = (claims.get_mut(id), context.rules());
    let (mut found, mut holding) = (BTreeMap::<_, Produce>::new(), thefts.iter_many_mut(&thieves));
    while let Some(mut theft) = holding.fetch_next() {
        if !theft.loot.is_empty() {
            found.entry(theft.vein).or_default().absorb(&std::mem::take(&mut theft.loot));
        }
    }
    found.iter().for_each(|(vein, loot)| stocks[*vein].recover(loot));
    management.last_thief = Some((context.now(), first.worker.clone()));
    let sentence = match management.justice {
        Justice::Warn => "warned",
        Justice::Stocks => {
            // The example makes the rest more honest for a while.
            management.treat(rules.thieves.stocks_points as i32, rules);
            for thief in crews.among(&thieves).filter(MemberItem::is_fit) {
                commands
                    .trigger(Wound { worker: thief.entity, damage: DAYS_IN_THE_STOCKS * rules.injury.healed_per_day });
            }
            "put in the stocks"
        }
        Justice::Dismiss => {
            commands.trigger(Leave { claim: id, workers: thieves.clone(), why: Leaving::Lost });
            "dismissed"
        }
    };
    let found: Vec<_> = found.iter().map(|(vein, loot)| loot.describe(claim.deposit_of(*vein))).collect();
    let back = (!found.is_empty()).then(|| format!(" Taken back: {}.", listed(&found)));
    let (names, are) = (crews.names_of(&thieves), agree(thieves.len(), "is", "are"));
    let text = format!("{names} {are} {how}, and {sentence}.{}", back.unwrap_or_default());
    commands.queue(tell_afterwards(id, News::Theft, text));
}

/// Finds and punishes everyone who has loot about the camp.
pub fn search_the_bunks(
    In(id): In<ClaimId>,
    mut commands: Commands,
    mut context: ShiftContext,
    mut claims: Claims<&mut Management>,
    crews: Crews,
    thefts: Query<&TheftState>,
) {
    let holds_loot = |worker: &Entity| thefts.get(*worker).is_ok_and(|theft| !theft.loot.is_empty());
    let thieves = crews.at(id).filter(|member| member.caught.is_none()).map(|member| member.entity).filter(holds_loot);
    claims.get_mut(id).treat(-(context.rules().thieves.bunk_search_points as i32), context.rules());
    context.tell(id, News::Theft, "The bunks are searched, and the crew resents it.");
    run_later(&mut commands, punish, (id, thieves.collect(), "found with hidden loot"));
}
