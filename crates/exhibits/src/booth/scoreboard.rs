//! The day's scores, kept in a file beside the saves.

use serde::{Deserialize, Serialize};
use shiftboss_files::{Fault, Source, store, write_with_its_folder};
use std::path::PathBuf;

const VERSION: u32 = 1;
/// A day ends when nobody has played for this long. Midnight would need a time zone, and conventions run past it.
const NIGHT_SECONDS: u64 = 6 * 60 * 60;
const MOST_KEPT: usize = 1000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Score {
    /// Up to three letters, or none.
    #[serde(default)]
    pub initials: String,
    pub mine: String,
    pub product: String,
    pub percent_of_par: u32,
}

#[derive(Default, Serialize, Deserialize)]
struct Day {
    shiftboss_scores: u32,
    /// In seconds from 1970.
    last_played: u64,
    /// The best first, and the earlier first of two that tie.
    scores: Vec<Score>,
}

pub struct Scoreboard {
    file: PathBuf,
    day: Day,
    /// Those of the day's scores that could not be written.
    unwritten: Vec<Score>,
}

impl Scoreboard {
    pub fn kept_in(file: PathBuf) -> Result<Self, Fault> {
        let unread = |why: &dyn std::fmt::Display| {
            Fault::of(&file, format!("is not a scoreboard that can be read: {why}"))
                .remedy("Move it away to start a new one.")
        };
        let day = match store::entry(&file) {
            Some(_) => serde_json::from_str(&Source::read(&file)?.text).map_err(|why| unread(&why))?,
            None => Day::default(),
        };
        if day.shiftboss_scores > VERSION {
            return Err(unread(&"a newer version of Shiftboss wrote it"));
        }
        Ok(Self { file, day, unwritten: Vec::new() })
    }

    pub fn today(&self, now: u64) -> &[Score] {
        if now.abs_diff(self.day.last_played) < NIGHT_SECONDS { &self.day.scores } else { &[] }
    }

    /// Returns its place, from 0. If the file cannot be written, the score still stands until the booth is closed.
    pub fn enter(&mut self, score: Score, now: u64) -> (usize, Result<(), Fault>) {
        if self.today(now).is_empty() {
            self.unwritten.clear();
        }
        // Another booth may keep its scores in the same file.
        let read = Self::kept_in(self.file.clone());
        let mut scores = read.as_ref().unwrap_or(self).today(now).to_vec();
        let mut rank = |score: &Score| {
            scores.truncate(MOST_KEPT - 1);
            let place = scores.partition_point(|other| other.percent_of_par >= score.percent_of_par);
            scores.insert(place, score.clone());
            place
        };
        self.unwritten.iter().filter(|_| read.is_ok()).for_each(|earlier| _ = rank(earlier));
        let place = rank(&score);
        self.day = Day { shiftboss_scores: VERSION, last_played: now, scores };
        let bytes = serde_json::to_vec(&self.day).expect("it is plain data");
        let written = read.and_then(|_| write_with_its_folder(&self.file, &bytes));
        if written.is_ok() {
            self.unwritten.clear()
        } else {
            self.unwritten.push(score)
        }
        (place, written)
    }
}

pub fn seconds_from_1970() -> u64 {
    web_time::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs()
}
