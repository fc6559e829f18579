//! The line under the booth's scene, which names the rule at work. It is read from the log.

use shiftboss_game::views::{Entry, News, Roll};
use shiftboss_game::{PlayersView, View};
use shiftboss_rules::digging::rate;
use shiftboss_rules::people::Job;
use shiftboss_rules::rolls::RollName;
use shiftboss_rules::table::Mark;
use shiftboss_rules::words::{capitalised, figure};
use std::collections::VecDeque;

const SECONDS_TO_READ: f32 = 4.0;
/// The most captions queued. Any more would be stale when shown.
const MOST_WAITING: usize = 3;

#[derive(Clone, Debug, PartialEq)]
pub struct Caption {
    pub rule: String,
    pub mark: Mark,
    /// The die and what it showed, as in "d100" and 26.
    pub roll: Option<(String, u32)>,
    pub text: String,
    pub is_dire: bool,
}

#[derive(Default)]
pub struct Captions {
    waiting: VecDeque<Caption>,
    shown_seconds: f32,
}

impl Captions {
    /// Takes in the shift that has just been played.
    pub fn read(&mut self, view: &View) {
        let known = &view.known;
        let news = || known.story.iter().filter(|entry| entry.shift == known.now);
        if news().any(|entry| matches!(entry.news, News::CaveIn | News::Strike)) {
            *self = Self::default();
        }
        let rolls = view.rolls().iter().filter(|roll| roll.shift == known.now);
        self.waiting.extend(news().filter(|entry| entry.news == News::Strike).map(|_| of_the_strike(view)));
        self.waiting.extend(rolls.filter_map(|roll| of_a_roll(roll, known)));
        self.waiting.extend(news().filter_map(of_the_rescue));
        self.waiting.truncate(MOST_WAITING);
    }

    pub fn pass(&mut self, seconds: f32) {
        self.shown_seconds += seconds;
        if self.waiting.is_empty() || self.shown_seconds > SECONDS_TO_READ {
            self.waiting.pop_front();
            self.shown_seconds = 0.0;
        }
    }

    pub fn current(&self, view: &PlayersView) -> Caption {
        self.waiting.front().cloned().unwrap_or_else(|| of_the_work(view))
    }
}

fn plain(rule: &str, mark: Mark, text: String) -> Caption {
    Caption { rule: rule.into(), mark, roll: None, text, is_dire: false }
}

fn of_the_strike(view: &View) -> Caption {
    let (deposit, rules) = (&view.known.mine().claim.deposit, &view.known.rules);
    let text = format!("A strike! {}.", capitalised(deposit.describe(rules)));
    let table = view.rolls().iter().rfind(|roll| matches!(roll.name, RollName::Quality | RollName::Gem));
    table.map_or_else(|| plain("The find", Mark::Book, text.clone()), |roll| with_its_die(roll, text.clone(), false))
}

fn with_its_die(roll: &Roll, text: String, is_dire: bool) -> Caption {
    Caption { roll: Some((roll.dice.to_string(), roll.result)), is_dire, ..plain(roll.name.table(), roll.mark, text) }
}

fn of_a_roll(roll: &Roll, view: &PlayersView) -> Option<Caption> {
    let fall = view.story.iter().rfind(|entry| entry.shift == roll.shift && entry.news == News::CaveIn);
    let (text, is_dire) = match (roll.name, fall) {
        (RollName::CaveIn, Some(fall)) => (fall.text.clone(), true),
        (RollName::CaveIn, None) => {
            (format!("The roof holds. It would have fallen on {} or less.", view.mine().chance_this_week?), false)
        }
        (RollName::Quake, _) => {
            (format!("The ground heaves: this week's chance of a cave-in is up {}.", roll.row), true)
        }
        (RollName::VeinPath, _) => (format!("The miners must follow the vein: {}.", roll.row), false),
        (RollName::GemValue, _) => (format!("This week's stones: {}.", roll.row), false),
        _ => return None,
    };
    Some(with_its_die(roll, text, is_dire))
}

fn of_the_rescue(entry: &Entry) -> Option<Caption> {
    let caption = plain("Under the rubble", Mark::House, entry.text.clone());
    // A death has a banner of its own, which no other news can push out.
    matches!(entry.news, News::Peril | News::Rescue)
        .then_some(Caption { is_dire: entry.news != News::Rescue, ..caption })
}

/// A caption about the ongoing work, for when there is no news.
fn of_the_work(view: &PlayersView) -> Caption {
    let (mine, rules) = (view.mine(), &view.rules);
    let digger = mine.crew.iter().find(|hand| hand.is_fit() && hand.post.job == Job::Dig);
    match (digger, mine.cave_in_percent.filter(|_| view.now.week().is_multiple_of(2))) {
        (None, _) => plain("The crew", Mark::House, "Nobody is fit to dig.".into()),
        _ if !mine.heaps.is_empty() => {
            plain("Rubble", rules.chain.mark, "The crew must clear the fall, and wins no ore from it.".into())
        }
        (_, Some(percent)) => {
            let text = format!(
                "{} of {} lengths have timber, so the roof has a {percent}% chance a week to fall.",
                mine.sets(),
                mine.bays()
            );
            plain("Shoring", rules.cave_in.mark, text)
        }
        (Some(digger), None) => {
            let (race, rock) = (digger.worker.race, mine.claim.site.rock);
            let text = format!(
                "Each {race} digs {} cubic feet of {rock} rock in a shift.",
                figure(rate(rules, race, rock), 0)
            );
            plain("Table 27: digging", rules.digging.mark, text)
        }
    }
}
