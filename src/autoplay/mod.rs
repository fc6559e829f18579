//! Bots that play a campaign or lead an expedition. They see only the players' view, and send the orders that a player can.

mod careful;
mod careless;
mod danger;
pub mod delvers;
pub mod odds;
mod spending;
pub mod tally;

use crate::campaign::{Campaign, CompanyOrder};
use crate::game::prospects::{Prospect, prospects};
use crate::game::{Game, Order, PlayersView};
use crate::rules::calendar::SHIFTS_PER_WEEK;
use crate::rules::named::named;
use crate::rules::units::Gp;
use crate::sim::dues::DuesOrder;

named! {
    /// All but the careless one are the careful one, with at most one habit changed.
    Bot {
        Careful = "careful",
        Careless = "careless",
        NeverShore = "never-shore",
        SkipBaseMetals = "skip-base-metals",
        AlwaysCheat = "always-cheat",
        NeverGuard = "never-guard",
        AlwaysFight = "always-fight",
    }
}

/// An endless game is retired after this long.
const MOST_WEEKS: u32 = 96;
/// Each order can change what the next should be, so a bot looks again, up to this often in one pause.
const MOST_LOOKS: usize = 12;

/// What a bot knows when it decides.
struct Seat<'a> {
    bot: Bot,
    view: &'a PlayersView,
    campaign: &'a Campaign,
    prospects: Vec<Prospect<'a>>,
}

impl Bot {
    /// The orders that it would give, the most pressing first.
    pub fn wishes(self, view: &PlayersView) -> Vec<Order> {
        let Some(campaign) = view.campaign.as_deref() else { return Vec::new() };
        let seat = Seat { bot: self, view, campaign, prospects: prospects(view, campaign) };
        let cheated = || view.mines.iter().filter(|mine| mine.affairs.dues.withheld > Gp::ZERO);
        let arrears: Gp = cheated().map(|mine| mine.affairs.dues.with_the_fine(&view.rules)).sum();
        match () {
            _ if campaign.debt.next().is_none() && view.now.0 >= MOST_WEEKS * SHIFTS_PER_WEEK => {
                vec![Order::Company(CompanyOrder::Retire)]
            }
            _ if campaign.debt.next().is_some() && view.purse() >= campaign.debt.owed() + arrears => cheated()
                .map(|mine| Order::Dues(mine.claim.id, DuesOrder::ComeClean))
                .chain([Order::Company(CompanyOrder::PayOff)])
                .collect(),
            _ if self == Self::Careless => seat.wish_carelessly(),
            _ => seat.wish_carefully(),
        }
    }

    /// Plays to the end. `watch` is shown each view that the bot sees, and the order that it then gives.
    pub fn play(self, game: &mut Game, mut watch: impl FnMut(&PlayersView, Option<&Order>)) {
        let mut mines = Vec::new();
        while game.campaign().is_some_and(|campaign| !campaign.is_over()) {
            for _ in 0..MOST_LOOKS {
                let view = game.glance(&mines);
                let obeyed = self.wishes(&view).into_iter().find(|order| game.give([order.clone()]).is_ok());
                watch(&view, obeyed.as_ref());
                mines = view.mines;
                if obeyed.is_none() {
                    break;
                }
            }
            if game.play_until_there_is_news().is_err() {
                return;
            }
        }
    }
}

#[cfg(test)]
mod tests;
