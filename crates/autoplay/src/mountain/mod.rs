//! The bots on a mountain.

pub mod at_random;
mod dangers;
mod digging;
mod growing;

use crate::Bot;
use shiftboss_game::Order;
use shiftboss_game::mountain::MountainView;
use shiftboss_game::mountain::weeks_ahead::WeeksAhead;
use shiftboss_game::notices::{Notice, all_notices};
use shiftboss_game::orders::{CompanyOrder, MountainOrder};
use shiftboss_game::views::Account;
use shiftboss_rules::calendar::{SHIFTS_PER_WEEK, WEEKS_PER_QUARTER};
use shiftboss_rules::units::Gp;

/// What a bot knows when it decides.
struct Seat<'a> {
    bot: Bot,
    known: &'a MountainView<'a>,
    ahead: WeeksAhead,
    /// Until the last payment, or until it will retire.
    weeks_left: f64,
}

/// Orders that are given together.
type Wish = Vec<Order>;

fn wish(order: MountainOrder) -> Wish {
    vec![Order::Mountain(order)]
}

/// The most pressing first.
pub fn wishes<'a>(bot: Bot, known: &'a MountainView<'a>) -> Vec<Wish> {
    let (debt, view) = (&known.campaign.company.debt, known.view);
    if debt.next().is_none() && view.now.0 >= crate::MOST_WEEKS * SHIFTS_PER_WEEK {
        return vec![vec![Order::Company(CompanyOrder::Retire)]];
    }
    if bot == Bot::Passive {
        return all_notices(view).iter().filter_map(Notice::urged).map(|remedy| remedy.orders.clone()).collect();
    }
    if debt.next().is_some() && view.purse() >= debt.owed() {
        return vec![vec![Order::Company(CompanyOrder::PayOff)]];
    }
    let weeks_left = view.now.weeks_until(debt.payments.last().map_or(crate::MOST_WEEKS, |last| last.week));
    let seat = Seat { bot, known, ahead: WeeksAhead::of(known), weeks_left };
    [seat.against_dangers(), seat.for_the_roof(), seat.for_the_gangs(), seat.to_grow()].concat()
}

impl Seat<'_> {
    /// What can be spent and still leave the wages and the next payment safe.
    fn spare(&self) -> Gp {
        let (known, float) = (self.known, self.known.weekly_costs().times(2.5) + Gp::whole(100));
        let Some(due) = known.campaign.company.debt.next() else { return known.view.purse() - float };
        // A vein can end on any day, so the payment is put by as its week comes nearer, whatever is being dug.
        let share_to_go = known.view.now.weeks_until(due.week) / f64::from(WEEKS_PER_QUARTER);
        let put_by = due.gp.times((1.25 - 1.5 * share_to_go).clamp(0.0, 1.0));
        known.view.purse() - put_by - float
    }

    fn usual_weeks_sales(&self) -> Gp {
        let view = self.known.view;
        let recent = view.ledger.iter().rev().take_while(|line| view.now.weeks_since(line.shift) < 8);
        recent.filter(|line| line.account == Account::Sales).map(|line| line.amount).sum::<Gp>().times(1.0 / 8.0)
    }
}
