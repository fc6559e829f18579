//! Bots that play a campaign or lead an expedition. They see only the players' view, and send the orders that a player can.

mod careful;
mod careless;
mod danger;
pub mod delvers;
pub mod forecast;
mod mountain;
pub mod odds;
mod random_digging;
pub mod soak;
pub mod spending;
pub mod tally;

use shiftboss_game::mountain::MountainView;
use shiftboss_game::orders::{CompanyOrder, DuesOrder};
use shiftboss_game::prospects::{Prospect, prospects};
use shiftboss_game::views::CampaignView;
use shiftboss_game::{Game, Order, PlayersView};
use shiftboss_rules::calendar::SHIFTS_PER_WEEK;
use shiftboss_rules::campaign::Venture;
use shiftboss_rules::named;
use shiftboss_rules::units::Gp;

named! {
    /// Every bot but `Careless` and `Passive` is `Careful` with at most one habit changed.
    Bot {
        Careful = "careful",
        Careless = "careless",
        NeverShore = "never-shore",
        SkipBaseMetals = "skip-base-metals",
        AlwaysCheat = "always-cheat",
        NeverGuard = "never-guard",
        AlwaysFight = "always-fight",
        Blind = "blind",
        Shallow = "shallow",
        AlwaysShore = "always-shore",
        Passive = "passive",
    }
}

/// An endless game is retired after this long.
const MOST_WEEKS: u32 = 96;
/// Each order can change what the next should be, so a bot looks again, up to this often in one pause.
const MOST_DECISIONS_PER_PAUSE: usize = 12;

/// What a bot knows when it decides.
struct BotContext<'a> {
    bot: Bot,
    view: &'a PlayersView,
    campaign: &'a CampaignView,
    prospects: Vec<Prospect<'a>>,
}

impl Bot {
    pub fn can_play(self, venture: Venture) -> bool {
        matches!(self, Self::Careful | Self::NeverShore) || (self >= Self::Blind) == venture.is_a_mountain()
    }

    /// As [`Self::wishes`], in a campaign or on a mountain. The orders of one wish are given together.
    fn wishes_anywhere(self, view: &PlayersView) -> Vec<Vec<Order>> {
        match MountainView::of(view) {
            Some(known) => mountain::wishes(self, &known),
            None => self.wishes(view).into_iter().map(|order| vec![order]).collect(),
        }
    }

    /// The orders that it would give in a campaign, the most pressing first.
    pub fn wishes(self, view: &PlayersView) -> Vec<Order> {
        let Some(campaign) = view.campaign.as_deref() else { return Vec::new() };
        let seat = BotContext { bot: self, view, campaign, prospects: prospects(view, campaign) };
        let cheated = || view.mines.iter().filter(|mine| mine.affairs.dues.withheld > Gp::ZERO);
        let arrears: Gp = cheated().map(|mine| mine.affairs.dues.with_the_fine(&view.rules)).sum();
        match () {
            _ if campaign.company.debt.next().is_none() && view.now.0 >= MOST_WEEKS * SHIFTS_PER_WEEK => {
                vec![Order::Company(CompanyOrder::Retire)]
            }
            _ if campaign.company.debt.next().is_some() && view.purse() >= campaign.company.debt.owed() + arrears => {
                cheated()
                    .map(|mine| Order::Dues(mine.claim.id, DuesOrder::ComeClean))
                    .chain([Order::Company(CompanyOrder::PayOff)])
                    .collect()
            }
            _ if self == Self::Careless => seat.careless_orders(),
            _ => seat.careful_orders(),
        }
    }

    /// Plays to the end. `watch` is shown each view that the bot sees, and the orders that it then gives.
    pub fn play(self, game: &mut Game, mut watch: impl FnMut(&PlayersView, &[Order])) {
        let mut mines = Vec::new();
        while game.company().is_some_and(|campaign| !campaign.is_over()) {
            for _ in 0..MOST_DECISIONS_PER_PAUSE {
                let view = game.players_view_reusing(&mines);
                let obeyed = self.wishes_anywhere(&view).into_iter().find(|orders| game.give(orders.clone()).is_ok());
                watch(&view, obeyed.as_deref().unwrap_or_default());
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
