//! The owner's search for a vein from inside the workings.

use crate::claim::Claim;
use crate::claim::index::Claims;
use crate::claim::land::{AreaBelow, Land, Owner, SearchBelow};
use crate::common::context::{Clock, ShiftContext};
use crate::common::dice::ClaimDice;
use crate::common::ids::ClaimId;
use crate::common::journal::News;
use crate::common::order::{OrderResult, refuse};
use crate::common::places::Spot;
use crate::people::party::Prospector;
use crate::workings::access::Access;
use crate::workings::anchors::{Anchor, BuriedVein, BuriedVeins, Position};
use crate::workings::network::{Network, Networks};
use crate::workings::obstacles::Closure;
use crate::workings::passages::{Passage, Workings};
use bevy_ecs::prelude::*;
use shiftboss_rules::calendar::{SHIFTS_PER_DAY, ShiftNumber};
use shiftboss_rules::dice::Dice;
use shiftboss_rules::digging::{Course, roll_depth};
use shiftboss_rules::find::{Chosen, Site, roll_deposit, roll_life};
use shiftboss_rules::limits;
use shiftboss_rules::rolls::{RollName, Roller};
use shiftboss_rules::units::{Feet, ManWeeks};
use shiftboss_rules::words::count;

pub fn begin(
    In((id, spot)): In<(ClaimId, Spot)>,
    mut context: ShiftContext,
    (mut land, owner): (ResMut<Land>, Res<Owner>),
    claims: Claims<(&Claim, &Workings, &BuriedVeins, Access)>,
    networks: Networks,
    prospector: Prospector,
) -> OrderResult {
    let (claim, workings, buried, access) = claims.get(id);
    claim.must_be_diggable()?;
    workings.must_have_passage(spot.passage)?;
    let passage = networks.of(workings).passage(spot.passage).clone();
    let is_shut = matches!(access.closure(spot.passage), Some(Closure::Held | Closure::Flooded | Closure::WalledOff));
    match () {
        _ if land.is_being_searched() => return refuse("The owner is already out on a search."),
        _ if !passage.is_begun() || !(Feet::ZERO..=passage.dug).contains(&spot.at) => {
            return refuse("That has not been dug yet.");
        }
        _ if is_shut || access.is_cut_off(spot) => return refuse("Nobody can get there."),
        _ if claim.further_deposits.len() + buried.0.iter().filter(|vein| vein.is_known).count() >= limits::VEINS => {
            return refuse("A mine can have at most 50 veins besides its find.");
        }
        _ => {}
    }
    let who = prospector.name()?;
    let terms = land.terms_below(AreaBelow::holding(id, spot), &owner, context.rules())?;
    let days = count(terms.shifts.div_ceil(SHIFTS_PER_DAY), "day");
    context.tell(
        id,
        News::Land,
        format!("{who} goes to search the rock {}, for {days}.", passage.place_in_words(spot.at)),
    );
    land.search_below = Some(SearchBelow { claim: id, spot, ends: ShiftNumber(context.now().0 + terms.shifts), terms });
    Ok(())
}

/// A search from this spot has succeeded, in a mountain. Its veins are laid already, so it makes no new one.
#[derive(Message)]
pub struct Prospected(pub Spot);

pub fn a_search_ends(clock: Res<Clock>, land: Res<Land>) -> bool {
    land.search_below.as_ref().is_some_and(|search| search.ends <= clock.0)
}

/// Rolls whatever is not given of a vein that lies here.
pub fn roll_a_vein(
    site: Site,
    chosen: &Chosen,
    life: Option<ManWeeks>,
    anchor: Anchor,
    double_zero_is_doubles: bool,
    dice: &mut ClaimDice,
) -> BuriedVein {
    let rules = dice.rules;
    let deposit = roll_deposit(site, chosen, rules, dice);
    let life = life.unwrap_or_else(|| roll_life(site, double_zero_is_doubles, rules, dice));
    let heading_deg = dice.look_up(RollName::Direction, &rules.direction).heading_deg();
    BuriedVein { deposit, life, anchor, heading_deg, is_known: false }
}

pub fn end_the_search(
    mut context: ShiftContext,
    mut land: ResMut<Land>,
    mut claims: Claims<(&Claim, &Workings, &mut BuriedVeins)>,
    networks: Networks,
    mut prospected: MessageWriter<Prospected>,
) {
    let Some(SearchBelow { claim: id, spot, terms, .. }) = land.search_below.take() else { return };
    land.searched_below.push(AreaBelow::holding(id, spot));
    let ((claim, workings, mut buried), doubles) = (claims.get_mut(id), context.options().double_zero_is_doubles);
    let (network, mut dice) = (networks.of(workings), context.dice(id));
    let (passage, rules) = (network.passage(spot.passage), dice.rules);
    let finds = dice.check(RollName::Prospect, Dice::one(20), terms.target, ["a find", "nothing"]);
    let place = passage.place_in_words(spot.at);
    if !finds || claim.further_deposits.len() + buried.0.len() >= limits::VEINS {
        return context.tell(id, News::Land, format!("The search {place} finds nothing."));
    }
    if claim.block.is_some() {
        prospected.write(Prospected(spot));
        return;
    }
    let distance = roll_depth(rules, &mut dice);
    dice.note(format!("{distance} off"));
    let (position, way) = dice.one_of(&ways_off(claim, (passage, spot.at), distance));
    let vein = roll_a_vein(claim.site, &Chosen::default(), None, Anchor::at(position), doubles, &mut dice);
    let text = format!(
        "The search {place} finds another vein, {distance} {way}: {}. It has to be dug to.",
        vein.deposit.describe(rules)
    );
    context.tell(id, News::Strike, text);
    buried.0.push(BuriedVein { is_known: true, ..vein });
}

/// Where a find can lie: this far through either wall if there is rock enough there, or else straight down.
fn ways_off(claim: &Claim, (passage, at): (&Passage, Feet), distance: Feet) -> Vec<(Position, &'static str)> {
    let here =
        Position { floor: passage.floor_at(at).to_array(), heading_deg: passage.stretch_at(at).course.heading_deg };
    let through_a_wall = |side: f64| {
        let (floor, course) = (
            here.offset(side * (passage.size.width_ft / 2.0 + distance.get()), 0.0, 0.0),
            Course::level(here.heading_deg + side * 90.0),
        );
        let is_underground =
            claim.surface().is_none_or(|relief| relief.height(floor.x, floor.y) >= floor.z + BuriedVein::SIDE_FT);
        is_underground
            .then_some((Position { floor: floor.to_array(), heading_deg: course.heading_deg }, course.compass_point()))
    };
    let ways: Vec<_> = [-1.0, 1.0].into_iter().filter_map(through_a_wall).collect();
    let below = here.offset(0.0, -BuriedVein::SIDE_FT / 2.0, -distance.get() - BuriedVein::SIDE_FT);
    if ways.is_empty() { vec![(Position { floor: below.to_array(), ..here }, "down")] } else { ways }
}
