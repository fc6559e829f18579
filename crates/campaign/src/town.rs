//! The dice and the news of the town, which belong to no one mine.

use shiftboss_sim::common::context::ShiftContext;
use shiftboss_sim::common::ids::ClaimId;
use shiftboss_sim::common::journal::News;

/// Whether a d100 for the town comes at or under a chance.
pub(crate) fn comes_up(context: &mut ShiftContext, matter: &'static str, nth: u32, percent: u32) -> bool {
    town_die(context, matter, nth) <= percent
}

pub(crate) fn town_die(context: &mut ShiftContext, matter: &'static str, nth: u32) -> u32 {
    context.dice(ClaimId::COMPANY).for_the_town(matter, nth)
}

pub(crate) fn one_of<T: Copy>(context: &mut ShiftContext, matter: &'static str, choices: &[T]) -> Option<T> {
    choices.get((town_die(context, matter, 0) as usize - 1) * choices.len() / 100).copied()
}

pub(crate) fn tell_the_town(context: &mut ShiftContext, text: impl Into<String>) {
    context.tell(ClaimId::COMPANY, News::Town, text);
}
