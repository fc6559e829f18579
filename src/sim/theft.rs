//! Each week's loyalty rolls, what thieves take, and how they are found out.

use super::field::{Field, Hireling, Mine};
use super::hazards::EventKind;
use super::journal::News;
use super::management::{Ability, Justice};
use super::office::Hazard;
use super::stock::{Fate, Produce};
use crate::rules::dice::{D100, Dice};
use crate::rules::loyalty::{Cunning, Lot};
use crate::rules::people::Job;
use crate::rules::rolls::{RollName, Roller};
use crate::rules::words::{agree, listed};
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

/// In a larger crew, this many roll each week in turn, and each stands for his part of the rest.
const MOST_WHO_ROLL: usize = 100;
const DAYS_IN_THE_STOCKS: u32 = 2;

/// What a worker is hiding. It is secret.
#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Guile {
    pub spy: bool,
    /// What he has taken and still has about the camp.
    pub loot: Produce,
}

pub fn tempt_the_crew(mut field: Field) {
    if field.office.plays(Hazard::Theft) {
        field.each(|mine| {
            let gone_with = std::mem::take(&mut mine.it.stock.gone_with_the_crew);
            if mine.it.claim.deposit.tempts_thieves() && !mine.it.takings.won.is_empty() {
                mine.it.stock.pilfer(&mine.it.takings.won, gone_with);
                mine.roll_loyalty(false);
            }
        });
    }
}

/// A crew that is paid off in mid-week rolls as it leaves. What it has taken is reckoned with the rest of the week.
pub fn tempt_those_leaving(mut field: Field) {
    if field.office.plays(Hazard::Theft) && !field.office.now().ends_week() {
        field.each(|mine| {
            let claim = &mine.it.claim;
            let is_leaving =
                claim.stage.is_over() && !claim.crew_paid_off && mine.crew().iter().all(|hand| hand.caught.is_none());
            if is_leaving && claim.deposit.tempts_thieves() {
                mine.roll_loyalty(true);
            }
        });
    }
}

impl<'a> Mine<'a, '_, '_> {
    fn roll_loyalty(&mut self, leaving: bool) {
        let mut diggers = self.crew();
        diggers.retain(|hand| hand.post.job == Job::Dig && hand.is_fit());
        let (heads, rolling) = (diggers.len(), diggers.len().min(MOST_WHO_ROLL));
        let (rules, now, here) = (self.rules.clone(), self.now(), self.owner_is_here());
        let weekly_output = self.it.takings.worth.times(1.0 / heads.max(1) as f64);
        let a_day = 1.0 / (rolling.max(1) as f64 * f64::from(self.office.rulebook.options.work_days.min(now.day())));
        let first = if heads > rolling { now.week() as usize * rolling % heads } else { 0 };
        // Most of a crew have the same lot, and so the same score.
        let (mut caught, mut last) = (Vec::new(), (Lot::default(), rules.loyalty_score(Lot::default())));
        for hand in diggers.iter().cycle().skip(first).take(rolling) {
            if !self.is_tempted() {
                continue;
            }
            let Ok((pay, _)) = self.purses.get(hand.entity) else { continue };
            let lot = self.it.management.lot(
                rules.monthly_wage(hand.worker.race, hand.post.job),
                weekly_output,
                (hand.worker, pay),
                here,
                now,
            );
            if last.0 != lot {
                last = (lot, rules.loyalty_score(lot));
            }
            let (score, name, mut dice) = (last.1, &hand.worker.name, self.dice());
            if dice.throw(RollName::Loyalty, D100, &|| format!("On {score} or less {name} stays honest.")) <= score {
                dice.note("stays honest");
                continue;
            }
            dice.note("steals");
            let percent = rules.honesty.theft.of(dice.roll(RollName::Theft, rules.honesty.theft.dice));
            dice.note("that many tenths of his day's output");
            let share = a_day * f64::from(percent) / 100.0;
            if leaving {
                self.it.stock.gone_with_the_crew += share;
            } else if self.pocket(hand, share) && self.is_found_out(hand) {
                caught.push(*hand);
            }
        }
        self.deal_with(&caught, "caught stealing");
    }

    /// Whether a miner sees his chance this week. A loyalty roll that was made at the table says that he does.
    fn is_tempted(&mut self) -> bool {
        let rule = &self.rules.thieves;
        let percent = if self.it.management.searches { rule.tempted_if_searched_percent } else { rule.tempted_percent };
        let mut dice = self.dice();
        percent >= 100
            || dice.cup.typed.get(&RollName::Loyalty).is_some_and(|waiting| !waiting.is_empty())
            || dice.check(RollName::Temptation, D100, percent, ["he sees his chance", "he sees no chance"])
    }

    /// Takes this share of the week's output. Returns whether it came to anything.
    fn pocket(&mut self, thief: &Hireling, share_of_the_week: f64) -> bool {
        let loot = self.it.stock.pilfer(&self.it.takings.won, share_of_the_week);
        let Ok((_, mut guile)) = self.purses.get_mut(thief.entity) else { return false };
        guile.loot.absorb(&loot);
        !loot.is_empty()
    }

    /// A dull thief has no plan, and is often seen. A clever one hides the loss where no search will find it, or plans to run.
    fn is_found_out(&mut self, thief: &Hireling) -> bool {
        let (wisdom, plans_percent) =
            (self.it.management.foreman.score(Ability::Wisdom), self.rules.thieves.escape_percent);
        let target = match self.rules.cunning(thief.worker.intelligence) {
            Cunning::Dull => wisdom.saturating_sub(self.rules.thieves.dull_penalty),
            Cunning::Ordinary => wisdom.saturating_sub(self.rules.thieves.notice_penalty),
            Cunning::Clever => {
                if self.dice().check(RollName::Omen, D100, plans_percent, ["he plans his escape", "he hides the loss"])
                {
                    self.it.hidden.plan(EventKind::Runaway, self.office.now().week() + 1, thief.worker.id);
                } else if let Ok((_, mut guile)) = self.purses.get_mut(thief.entity) {
                    guile.loot = Produce::default();
                }
                return false;
            }
        };
        let seen =
            self.dice().throw(RollName::Notice, Dice::one(20), &|| format!("On {target} or less the thief is seen."))
                <= target;
        self.dice().note(if seen { "the thief is seen" } else { "he sees nothing" });
        seen
    }

    /// Takes back what these thieves hold, and does with them what the owner has ordered.
    pub fn deal_with(&mut self, thieves: &[Hireling], how: &str) {
        if thieves.is_empty() {
            return;
        }
        let mut found = Produce::default();
        for thief in thieves {
            if let Ok((_, mut guile)) = self.purses.get_mut(thief.entity) {
                found.absorb(&std::mem::take(&mut guile.loot));
            }
        }
        self.it.stock.recover(&found);
        let names = listed(&thieves.iter().map(|thief| thief.worker.name.clone()).collect::<Vec<_>>());
        let sentence = match self.it.management.justice {
            Justice::Warn => "warned",
            Justice::Stocks => {
                // The rest think twice for a while.
                self.it.management.treat(self.rules.thieves.stocks_points as i32, &self.rules);
                for thief in thieves.iter().filter(|thief| thief.is_fit()) {
                    self.hurt(thief, DAYS_IN_THE_STOCKS * self.rules.injury.healed_per_day);
                }
                "put in the stocks"
            }
            Justice::Dismiss => {
                self.turn_off(thieves);
                "dismissed"
            }
        };
        self.it.perils.last_thief = Some((self.now(), thieves[0].worker.clone()));
        let back = if found.is_empty() {
            String::new()
        } else {
            format!(" Taken back: {}.", found.describe(&self.it.claim.deposit))
        };
        self.tell(News::Theft, format!("{names} {} {how}, and {sentence}.{back}", agree(thieves.len(), "is", "are")));
    }

    pub fn search_the_bunks_of(&mut self, searched: impl Fn(&Hireling) -> bool) {
        let holds_loot = |hand: &Hireling| self.purses.get(hand.entity).is_ok_and(|(_, guile)| !guile.loot.is_empty());
        let thieves: Vec<_> = self
            .crew()
            .into_iter()
            .filter(|hand| hand.caught.is_none() && searched(hand) && holds_loot(hand))
            .collect();
        self.it.management.treat(-(self.rules.thieves.bunk_search_points as i32), &self.rules);
        self.tell(News::Theft, "The bunks are searched, and the crew resents it.");
        self.deal_with(&thieves, "found with hidden loot");
    }

    /// Someone makes off with this much of the stock. Returns what it was, in words.
    pub fn plunder(&mut self, percent: u32, fate: Fate) -> Option<String> {
        self.count_the_stock();
        let mut taken = self.it.stock.raw.take(f64::from(percent) / 100.0);
        taken.absorb(&self.it.stock.finished.take(f64::from(percent) / 100.0));
        self.it.stock.write_off(&taken, fate);
        (!taken.is_empty()).then(|| taken.describe(&self.it.claim.deposit))
    }

    /// A thief leaves with what he has stolen, which is then missed. Returns what it was, in words.
    pub fn carry_off_his_loot(&mut self, thief: &Hireling) -> Option<String> {
        let loot = std::mem::take(&mut self.purses.get_mut(thief.entity).ok()?.1.loot);
        self.it.stock.miss(&loot);
        self.it.management.has_been_robbed |= !loot.is_empty();
        (!loot.is_empty()).then(|| loot.describe(&self.it.claim.deposit))
    }

    /// Weighs the stock against the tally, which is when thefts come to light.
    pub fn count_the_stock(&mut self) {
        let short = std::mem::take(&mut self.it.stock.unnoticed);
        if !short.is_empty() {
            self.it.management.has_been_robbed = true;
            let text = format!("The stock is short of the tally by {}.", short.describe(&self.it.claim.deposit));
            self.tell(News::Theft, text);
        }
    }
}
