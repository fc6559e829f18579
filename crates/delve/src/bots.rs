//! Bots that choose a party's next deed, from what the party knows.

use crate::Known;
use crate::chart::CellId;
use crate::deed::Deed;
use crate::routes::{Goal, Unexplored, WayOn};
use shiftboss_rules::named;
use shiftboss_rules::units::Gp;

named! {
    DelveBot {
        /// Takes care where there is reason to, and turns for home in good time.
        Cautious = "cautious",
        /// Never rests, listens, probes or runs, and goes on while there is anywhere to go.
        Reckless = "reckless",
        /// As `Cautious`, but probes every square, and taps and searches every room.
        Thorough = "thorough",
    }
}

/// Careful bots head home once their haul is worth this much.
const ENOUGH: Gp = Gp::whole(1500);

impl DelveBot {
    /// Chooses the next deed. `bound_for` remembers the current lead, so that the bot does not oscillate between two.
    pub fn choose(self, known: Known, bound_for: &mut Option<WayOn>) -> Option<Deed> {
        let (it, is_careful) = (known.expedition, self != Self::Reckless);
        let at_once = match self {
            Self::Reckless => {
                [Deed::Fight, Deed::Heave, Deed::MapTheRoom, Deed::Take].into_iter().find(|deed| known.can(*deed))
            }
            _ => known.pressing(),
        };
        let has_had_enough = is_careful && (it.party.haul.worth() >= ENOUGH || known.is_spent());
        let habits: &[Deed] = match self {
            Self::Reckless => &[],
            _ if has_had_enough => &[],
            Self::Cautious if it.party.haul.is_empty() => &[Deed::RopeUp(true), Deed::SearchTheRoom],
            Self::Cautious => &[Deed::RopeUp(true)],
            Self::Thorough => &[Deed::RopeUp(true), Deed::ProbeEverySquare(true), Deed::SearchTheRoom, Deed::Tap],
        };
        if let Some(deed) = at_once.or(habits.iter().copied().find(|deed| known.can(*deed))) {
            return Some(deed);
        }
        let home = || known.toward(Goal::Cell(CellId::BREACH)).or(known.can(Deed::Leave).then_some(Deed::Leave));
        let deed = if has_had_enough {
            home().or_else(|| self.explore(known, bound_for))
        } else {
            self.explore(known, bound_for).or_else(home)
        }?;
        Some(if is_careful { known.warily(deed) } else { deed })
    }

    fn explore(self, known: Known, bound_for: &mut Option<WayOn>) -> Option<Deed> {
        let routes = known.routes();
        let is_open = |lead: &WayOn| {
            known.unexplored_at(&known.chart[lead.cell]) == Some(lead.what) && routes.steps_to(lead.cell).is_some()
        };
        *bound_for = bound_for.filter(is_open).or_else(|| routes.likeliest_lead());
        let lead = (*bound_for)?;
        match lead.what {
            _ if lead.cell != known.expedition.here => known.toward(Goal::Cell(lead.cell)),
            Unexplored::Door(way) if self == Self::Reckless => known.best_way_through(way),
            _ => known.careful_look(),
        }
    }
}
