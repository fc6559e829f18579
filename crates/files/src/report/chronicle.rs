//! A mine's story, week by week.

use shiftboss_game::PlayersView;
use shiftboss_game::views::{Account, Books, Entry, MineView, News, Tally};
use shiftboss_rules::calendar::{SHIFTS_PER_WEEK, ShiftNumber};
use shiftboss_rules::units::{Gp, ManWeeks};
use shiftboss_rules::words::{count, figure};
use std::collections::{BTreeMap, BTreeSet};

/// One week, or a run of weeks in which nothing happened.
pub struct Chapter<'a> {
    /// "Week 3", "Weeks 4 to 9".
    pub when: String,
    pub work: String,
    /// What this mine took in, less what it paid out.
    pub net: Gp,
    pub entries: Vec<&'a Entry>,
}

pub fn man_weeks(work: ManWeeks) -> String {
    let amount = figure(work.get(), 2);
    format!("{amount} man-week{}", if amount == "1" { "" } else { "s" })
}

/// The company's accounts for the time after a shift. The purse is as it stands.
pub fn books_since(known: &PlayersView, since: ShiftNumber) -> Books {
    let mut books = Books::default();
    known.ledger.iter().filter(|line| line.shift > since).for_each(|line| books.enter(line.account, line.amount));
    Books { purse: known.books.purse, ..books }
}

/// The story of the mine in focus: all of it, or only what came after `earlier`.
pub fn chronicle<'a>(known: &'a PlayersView, earlier: Option<&PlayersView>) -> Vec<Chapter<'a>> {
    let (mine, since) = (known.mine(), earlier.map(|earlier| earlier.now));
    let is_told = |claim, shift| claim == known.focus && Some(shift) > since;
    let mut tallies: BTreeMap<_, _> =
        known.weeks.iter().filter(|end| end.claim == known.focus).map(|end| (end.week, end.tally)).collect();
    tallies.insert(known.now.week(), mine.tally);
    let mut nets = BTreeMap::<_, Gp>::new();
    for line in known.ledger.iter().filter(|line| is_told(line.claim, line.shift) && line.account != Account::Capital) {
        *nets.entry(line.shift.week()).or_default() += line.amount;
    }
    let mut story = known.story.iter().filter(|entry| is_told(entry.claim, entry.shift)).peekable();
    let then = earlier.and_then(|earlier| earlier.mines.get(known.focus.0 as usize));
    let first_week = match since.filter(|_| then.is_some()) {
        Some(since) => since.next().week(),
        None => story.peek().filter(|_| known.focus.0 > 0).map_or(1, |staked| staked.shift.week()),
    };
    let (mut chapters, mut before) = (Vec::new(), then.map(|it| it.tally).unwrap_or_default());
    let from_its_date = |week: u32| {
        let first = ShiftNumber::first_of_week(week);
        known.options.calendar.as_ref().map(|calendar| format!(", from {}", calendar.day_of(first))).unwrap_or_default()
    };
    let quiet = |from: u32, to: u32| {
        let is_empty = mine.claim.ended.is_some_and(|ended| ended.0 == 0 || ended.week() < from);
        Chapter {
            when: if from == to { format!("Week {from}") } else { format!("Weeks {from} to {to}") }
                + &from_its_date(from),
            work: if is_empty { "the mine stands empty" } else { "nothing is won" }.into(),
            net: nets.range(from..=to).map(|(_, net)| *net).sum(),
            entries: Vec::new(),
        }
    };
    let last_week = known.now.0.div_ceil(SHIFTS_PER_WEEK);
    let told_of = story.clone().map(|entry| entry.shift.week().max(first_week));
    let eventful: BTreeSet<_> = tallies.keys().copied().chain(told_of).collect();
    let mut next_week = first_week;
    for &week in eventful.range(first_week..).take_while(|week| **week <= last_week) {
        let after = tallies.get(&week).copied().unwrap_or(before);
        let done = work_done(mine, std::mem::replace(&mut before, after), after);
        let mut entries: Vec<_> = std::iter::from_fn(|| story.next_if(|entry| entry.shift.week() <= week)).collect();
        // Falls in a mine that everyone has left are counted at the end, and not told one by one.
        entries.retain(|entry| entry.news != News::CaveIn || !fell_after_mine_ended(mine, entry.shift));
        if done.is_empty() && entries.is_empty() {
            continue;
        }
        chapters.extend((next_week < week).then(|| quiet(next_week, week - 1)));
        next_week = week + 1;
        let so_far = if week == last_week && !known.now.ends_week() { ", so far" } else { "" };
        chapters.push(Chapter {
            when: format!("Week {week}{}{so_far}", from_its_date(week)),
            work: if done.is_empty() { "nothing is won".into() } else { done.join("; ") },
            net: nets.get(&week).copied().unwrap_or_default(),
            entries,
        });
    }
    chapters.extend((next_week <= last_week).then(|| quiet(next_week, last_week)));
    chapters
}

pub fn fell_after_mine_ended(mine: &MineView, shift: ShiftNumber) -> bool {
    mine.claim.ended.is_some_and(|ended| shift > ended)
}

pub fn work_done(mine: &MineView, before: Tally, after: Tally) -> Vec<String> {
    let product = mine.claim.deposit.product().unwrap_or_default();
    let parts = [
        (after.dug > before.dug).then(|| format!("{} dug", after.dug - before.dug)),
        (after.worked > before.worked).then(|| format!("{} worked", man_weeks(after.worked - before.worked))),
        (after.coins > before.coins)
            .then(|| format!("{} coins of {product}", figure((after.coins - before.coins).get(), 1))),
        (after.stones > before.stones).then(|| {
            let stones = count(after.stones.saturating_sub(before.stones), "stone");
            format!("{stones} worth {} cut", after.stones_value - before.stones_value)
        }),
        (after.sets_stood > before.sets_stood)
            .then(|| format!("{} stood", count(after.sets_stood - before.sets_stood, "set"))),
    ];
    parts.into_iter().flatten().collect()
}
