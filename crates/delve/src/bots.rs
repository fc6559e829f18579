//! Bots that choose a party's next deed, from what the party knows.

use crate::Known;
use crate::advice::Advice;
use crate::chart::{CellId, Edge};
use crate::deed::Deed;
use crate::dungeon::Clutter;
use crate::dungeon::{Fitting, Relic};
use crate::grid::Way;
use crate::party::Spell;
use crate::recruits::Outfit;
use crate::routes::{Goal, Unexplored, WayOn};
use shiftboss_rules::exploring::{Gear, Ticks};
use shiftboss_rules::named;
use shiftboss_rules::named::Named;
use shiftboss_rules::units::Gp;

named! {
    DelveBot {
        /// Takes care where there is reason to, spends its spells on hard fights, and turns for home in good time.
        Cautious = "cautious",
        /// Never listens, probes or runs, and goes on while there is anywhere to go.
        Reckless = "reckless",
        /// As `Cautious`, but probes every square, and taps and searches every room.
        Thorough = "thorough",
        /// Takes whatever choice is lit, as a player who only presses Enter does.
        Lit = "lit",
        /// As `Cautious`, but takes more oil, taps each room, searches those that are furnished, and rests up to go on.
        Thoughtful = "thoughtful",
    }
}

/// Careful bots head home once their haul is worth this much.
const ENOUGH: Gp = Gp::whole(1500);

impl DelveBot {
    /// The usual party. A thoughtful one takes oil enough for a long stay.
    pub fn outfit(self) -> Outfit {
        let mut outfit = Outfit::default();
        outfit.gear.extend((self == Self::Thoughtful).then_some((Gear::Oil, 6)));
        outfit
    }

    /// Chooses the next deed. `bound_for` remembers the current lead, so that the bot does not oscillate between two.
    pub fn choose(self, known: Known, bound_for: &mut Option<WayOn>) -> Option<Deed> {
        match self {
            _ if known.expedition.ending.is_some() => return None,
            Self::Lit => return take_the_lit_choice(known, bound_for),
            Self::Thoughtful if let Some(deed) = think(known) => return Some(deed),
            Self::Cautious | Self::Thorough
                if known.expedition.foes.is_some()
                    && let Some(deed) = think(known) =>
            {
                return Some(deed);
            }
            _ => {}
        }
        let (it, is_careful) = (known.expedition, self != Self::Reckless);
        let at_once = match self {
            Self::Reckless => {
                let rest = it.needs_a_rest().then_some(Deed::Rest);
                [Deed::Fight, Deed::Heave, Deed::SeekTheCaptorsWay, Deed::MapTheRoom, Deed::Take]
                    .into_iter()
                    .chain(rest)
                    .find(|deed| known.can(*deed))
            }
            _ => known.pressing(),
        };
        let has_had_enough = is_careful && (it.party.haul.worth() >= ENOUGH || known.is_spent());
        let habits: &[Deed] = match self {
            Self::Reckless | Self::Lit => &[],
            _ if has_had_enough => &[],
            Self::Cautious if it.party.haul.is_empty() => &[Deed::RopeUp(true), Deed::SearchTheRoom],
            Self::Cautious => &[Deed::RopeUp(true)],
            Self::Thoughtful if let Some(room) = known.room() => match room.clutter {
                Clutter::Bare => &[Deed::RopeUp(true), Deed::Tap],
                _ => &[Deed::RopeUp(true), Deed::SearchTheRoom, Deed::Tap],
            },
            Self::Thoughtful => &[Deed::RopeUp(true)],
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

/// A walk goes on to where it was bound, as it does in the window, unless something has come up.
fn take_the_lit_choice(known: Known, bound_for: &mut Option<WayOn>) -> Option<Deed> {
    match known.advice()? {
        Advice::Do(deed) => Some(deed),
        Advice::Go(goal @ Goal::Cell(_)) => known.toward(goal),
        Advice::Go(Goal::Beyond(_)) => DelveBot::Lit.explore(known, bound_for).map(|deed| known.warily(deed)),
    }
}

/// What a thoughtful party does that the lit choice never would.
fn think(known: Known) -> Option<Deed> {
    let (it, party) = (known.expedition, &known.expedition.party);
    let is_badly_hurt =
        party.worst_hurt().is_some_and(|nth| 3 * party.members[nth].left() < party.members[nth].hit_points);
    if let Some(band) = it.foes.as_ref().map(|foes| foes.band(known.rules)) {
        let hit_dice = band.count * band.creature.row(known.rules).hit_dice;
        return known.first_wanted([
            (true, Deed::TurnUndead),
            (hit_dice >= 8, Deed::Use(Relic::Wand)),
            (hit_dice >= 10 && party.knows(Spell::Bolt) == 0, Deed::Cast(Spell::Haste, None)),
            (hit_dice >= 10 && party.knows(Spell::Bolt) == 0, Deed::Use(Relic::Speed)),
            (hit_dice >= 6 && known.pressing() == Some(Deed::Fight), Deed::Cast(Spell::Bless, None)),
            (is_badly_hurt && known.pressing() == Some(Deed::Fight), Deed::Use(Relic::Healing)),
        ]);
    }
    let has_light = party.has(Gear::Torch) + party.has(Gear::Oil) > 1;
    let catch = Way::each().find_map(|way| {
        let Edge::Hollow(Some(motion)) = known.here().edge(way) else { return None };
        let tried = |fitting| it.last_deed == Some(Deed::Work(way, motion, fitting));
        let next = Fitting::ALL.iter().position(|fitting| tried(*fitting)).map_or(0, |nth| nth + 1);
        Some(Deed::Work(way, motion, *Fitting::ALL.get(next)?))
    });
    let deed = known.first_wanted([
        (true, Deed::Cast(Spell::Strength, None)),
        (true, Deed::Use(Relic::Sword)),
        (true, Deed::Use(Relic::Ring)),
        (true, Deed::Use(Relic::Cloak)),
        (party.vigour() < 80, Deed::Cast(Spell::Cure, None)),
        (party.vigour() < 80 && has_light && it.now < Ticks::TURN.times(400), Deed::HoleUp),
    ]);
    deed.or(catch.filter(|deed| known.can(*deed) && known.pressing().is_none()))
}
