//! What a week came to, for all that did not stop the clock.

use crate::PlayersView;
use shiftboss_rules::calendar::SHIFTS_PER_WEEK;
use shiftboss_rules::units::{Feet, Gp};
use shiftboss_sim::common::books::Account;
use shiftboss_sim::common::journal::{Entry, News};

pub struct Digest<'a> {
    pub week: u32,
    pub dug: Feet,
    pub sold: Gp,
    /// Everything but the lender.
    pub spent: Gp,
    /// Since the week began, and so also what has happened since it ended. The latest is last.
    pub news: Vec<&'a Entry>,
}

impl<'a> Digest<'a> {
    /// Of the last week that has ended. Before any has, it has only news.
    pub fn of(view: &'a PlayersView) -> Self {
        let week = view.now.0 / SHIFTS_PER_WEEK;
        let lines = view
            .ledger
            .iter()
            .rev()
            .take_while(|line| line.shift.week() >= week)
            .filter(|line| line.shift.week() == week);
        let total = |accounts: &[Account]| {
            lines.clone().filter(|line| accounts.contains(&line.account)).map(|line| line.amount).sum::<Gp>()
        };
        let is_news = |entry: &&Entry| entry.news.weight() > 0 || entry.news == News::Money;
        let mut news: Vec<_> =
            view.story.iter().rev().take_while(|entry| entry.shift.week() >= week).filter(is_news).collect();
        news.reverse();
        let (sold, spent) = (total(&[Account::Sales]), Gp::ZERO - total(&[Account::Wages, Account::Other]));
        Self { week, dug: view.mine().affairs.last_week.dug, sold, spent, news }
    }
}
