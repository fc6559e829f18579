//! The line under the booth's scene, which names the rule at work. It is read from the log.

use shiftboss_game::mountain::MountainView;
use shiftboss_game::views::{A_STRIKE, Entry, News, Roll};
use shiftboss_game::{PlayersView, View};
use shiftboss_rules::digging::rate;
use shiftboss_rules::rolls::RollName;
use shiftboss_rules::table::Mark;
use shiftboss_rules::words::figure;
use std::collections::VecDeque;

const SECONDS_TO_READ: f32 = 2.5;
/// The most captions queued. Any more would be stale when shown.
const MOST_WAITING: usize = 2;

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
        self.waiting.extend(news().filter(|entry| entry.news == News::Strike).map(of_a_vein));
        self.waiting.extend(rolls.filter_map(|roll| of_a_roll(roll, known)));
        self.waiting.extend(news().filter_map(of_the_rescue));
        self.waiting.truncate(MOST_WAITING);
    }

    pub fn tell_of_a_miss(&mut self) {
        let miss = plain("A miss", Mark::House, "The tunnel has come to its end in bare rock.".into());
        *self = Self { waiting: [Caption { is_dire: true, ..miss }].into(), shown_seconds: 0.0 };
    }

    pub fn pass(&mut self, seconds: f32) {
        self.shown_seconds += seconds;
        if self.waiting.is_empty() || self.shown_seconds > SECONDS_TO_READ {
            self.waiting.pop_front();
            self.shown_seconds = 0.0;
        }
    }

    pub fn current(&self, known: &MountainView) -> Caption {
        self.waiting.front().cloned().unwrap_or_else(|| of_the_work(known))
    }
}

fn plain(rule: &str, mark: Mark, text: String) -> Caption {
    Caption { rule: rule.into(), mark, roll: None, text, is_dire: false }
}

fn of_a_vein(entry: &Entry) -> Caption {
    match entry.text.strip_prefix(A_STRIKE) {
        Some(find) => plain(A_STRIKE, Mark::Book, find.trim().into()),
        None => plain("The vein", Mark::Book, entry.text.clone()),
    }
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
fn of_the_work(known: &MountainView) -> Caption {
    let (mine, rules) = (known.mine, known.rules);
    let digger =
        known.gangs().find_map(|gang| Some((known.members(gang.id).find(|hand| hand.is_fit())?, gang.work()?)));
    match digger {
        _ if !mine.heaps.is_empty() => {
            plain("Rubble", rules.chain.mark, "The crew must clear the fall, and wins no ore from it.".into())
        }
        None => plain("The crew", Mark::House, "Nobody is digging.".into()),
        Some((digger, work)) => {
            let (race, passage) = (digger.worker.race, known.passage_of(work));
            let rock = mine.claim.rock_at(passage.floor_at(passage.dug).z);
            let cubic_feet = figure(rate(rules, race, rock), 0);
            let text = format!("Each {race} digs {cubic_feet} cubic feet of {rock} rock in a shift.");
            plain("Table 27: digging", rules.digging.mark, text)
        }
    }
}
