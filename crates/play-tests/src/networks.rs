//! Mines of any shape, for properties to be tried on.

use crate::try_sheet;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use shiftboss_game::orders::{Design, Destination, Leg, Outset};
use shiftboss_game::views::{MineView, Spot};
use shiftboss_rules::digging::CrossSection;
use shiftboss_rules::units::Feet;

/// A passage that can be fitted onto any mine.
#[derive(Clone, Debug)]
pub struct AnyPassage {
    /// Each is a passage of the mine, and a share of its length.
    from: (Index, f64),
    to: Option<(Index, f64)>,
    legs: Vec<Leg>,
    size: CrossSection,
}

impl AnyPassage {
    /// It may be one that cannot be dug.
    pub fn in_the_mine(&self, mine: &MineView) -> Design {
        let passages: Vec<_> = mine.own_passages().filter(|passage| passage.is_begun()).collect();
        let spot = |(nth, share): (Index, f64)| {
            let passage = nth.get(&passages);
            Spot { passage: passage.id, at: Feet::new((passage.dug.get() * share).floor()) }
        };
        let to = self.to.map(spot).map(|spot| Destination::Join(spot.passage, Some(spot.at)));
        Design { from: Outset::Off(spot(self.from)), legs: self.legs.clone(), to, size: self.size }
    }

    /// As a table of a sheet.
    fn in_a_sheet(&self, mine: &MineView, more: &str) -> String {
        let Design { from: Outset::Off(from), legs, to, size } = self.in_the_mine(mine) else { unreachable!() };
        let in_words = |leg: &Leg| {
            let (length_ft, heading_deg) = (leg.length.get(), leg.heading_deg.unwrap_or_default());
            format!("{{ length_ft = {length_ft}, heading_deg = {heading_deg}, slope_deg = {} }}", leg.slope_deg)
        };
        let to = match to {
            Some(Destination::Join(passage, Some(at))) => {
                format!("to = '{}'\nto_ft = {}\n", mine.name(passage), at.get())
            }
            _ => String::new(),
        };
        format!(
            "[[passages]]\nname = 'Passage {}'\nfrom = '{}'\nat_ft = {}\nlegs = [{}]\n{to}width_ft = {}\nheight_ft = {}\n{more}\n",
            mine.passages.len(),
            mine.name(from.passage),
            from.at.get(),
            legs.iter().map(in_words).collect::<Vec<_>>().join(", "),
            size.width_ft,
            size.height_ft
        )
    }
}

/// A gallery, a crawl, a room, a ramp, a raise or a winze. It can have bends, and can go on to join another passage.
pub fn any_passage() -> impl Strategy<Value = AnyPassage> {
    let place = || (any::<Index>(), prop_oneof![Just(1.0), 0.0..1.0]);
    let heading = prop_oneof![select(&[0, 90, 180, 270][..]), 0..360];
    let leg =
        (5..70_i64, heading, select(&[0, 0, 0, 0, -90, -90, 90, -30, 15][..])).prop_map(|(feet, heading, slope)| Leg {
            length: Feet::whole(feet),
            heading_deg: Some(heading.into()),
            slope_deg: slope.into(),
        });
    let size =
        select(&[(10.0, 10.0), (10.0, 10.0), (10.0, 10.0), (5.0, 8.0), (3.0, 5.0), (15.0, 12.0), (30.0, 20.0)][..]);
    (place(), prop::option::weighted(0.25, place()), prop::collection::vec(leg, 1..3), size).prop_map(
        |(from, to, legs, (width_ft, height_ft))| AnyPassage {
            from,
            to,
            legs,
            size: CrossSection { width_ft, height_ft },
        },
    )
}

/// A shaft and two drifts with up to eight more passages, of which some are only planned. Each of those has a gang.
/// Nothing happens in it unasked. Further keys have to go before it, since it ends with tables.
pub fn any_network() -> impl Strategy<Value = String> {
    let gang = prop::option::weighted(0.3, (select(&["human", "dwarf", "gnome", "ogre"][..]), 1..14, 1..=3));
    let rock = select(&["very soft", "soft", "hard"][..]);
    (any::<u32>(), rock, prop::collection::vec((any_passage(), gang), 1..9)).prop_map(|(seed, rock, passages)| {
        let mut sheet = format!(
            "seed = {seed}\noptions.hazards = []\nsite.rock = '{rock}'\nworkings.drift_ft = [120, 60]\n\
             find = {{ product = 'gold', depth_ft = 60, life_man_weeks = 9000 }}\n[[crew]]\ncount = 6\n"
        );
        let mut game = try_sheet(&sheet).expect("this much is always sound");
        for (passage, gang) in passages {
            let mine = crate::mine(&game);
            let more = gang.map_or("sets = 'all'".into(), |(race, count, watch)| {
                let name = format!("Passage {}", mine.passages.len());
                format!("dug_ft = 0\n[[crew]]\nrace = '{race}'\ncount = {count}\nwatch = {watch}\npassage = '{name}'")
            });
            let longer = sheet.clone() + &passage.in_a_sheet(&mine, &more);
            if let Ok(with_it) = try_sheet(&longer) {
                (sheet, game) = (longer, with_it);
            }
        }
        sheet
    })
}
