//! A band that goes for the stock, and the doors that it has to get through.

use crate::claim::Claim;
use crate::claim::index::Claims;
use crate::common::context::ShiftContext;
use crate::common::dice::ClaimDice;
use crate::common::journal::News;
use crate::common::places::Spot;
use crate::incidents::incident::{At, Band, IncidentWriter};
use crate::ore::secrecy::Secrecy;
use crate::ore::stock::{Fate, Stocks};
use crate::workings::access::Access;
use crate::workings::fixtures::{Fixtures, WayIn, room_used_as};
use crate::workings::network::{Network, Networks};
use crate::workings::passages::{RoomUse, Workings};
use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use shiftboss_rules::dice::D100;
use shiftboss_rules::doors::{DoorKind, USUAL_PLATES, holds_percent};
use shiftboss_rules::exploring::D6;
use shiftboss_rules::fight::Creature;
use shiftboss_rules::forcing::Barrier;
use shiftboss_rules::people::Strength;
use shiftboss_rules::rolls::{RollName, Roller};

/// Whether the band gets through the door within one turn, by the same rules as a party.
pub fn gets_through(band: Band, door: Barrier, dice: &mut ClaimDice) -> bool {
    let rules = dice.rules;
    let pushers = vec![Strength::default(); band.count.min(rules.forcing.most) as usize];
    if door.kind == DoorKind::Secret {
        let on = if band.creature == Creature::Drow { rules.secret_doors.elf } else { rules.secret_doors.anyone };
        return pushers
            .iter()
            .any(|_| dice.check(RollName::SecretDoor, D6, on, ["they find the catch", "they find nothing"]));
    }
    band.creature.is_clever() && door.turns_to_chop(rules).is_some_and(|turns| turns <= 1)
        || (0..rules.door_strength.tries).any(|_| door.roll(&pushers, rules, dice))
}

/// The parts of a claim that say whether its stock is safe.
#[derive(QueryData)]
#[query_data(mutable)]
pub struct Storekeeping {
    claim: &'static Claim,
    workings: &'static Workings,
    access: Access,
    secrecy: &'static Secrecy,
    fixtures: &'static mut Fixtures,
    stocks: &'static mut Stocks,
}

/// The band takes the stock, unless the crew has hidden with it or a door keeps the band out.
pub fn sack(
    In(at): In<At>,
    mut context: ShiftContext,
    mut incidents: IncidentWriter,
    mut claims: Claims<Storekeeping>,
    networks: Networks,
) {
    let (mut mine, incident) = (claims.get_mut(at.claim), incidents.view(at));
    let network = networks.of(mine.workings);
    let outcome = match room_used_as(RoomUse::Store, &network).zip(incident.band) {
        _ if incident.lying_low => Err("The crew is in hiding, and has the stock with it.".into()),
        // A band that came out of the rock has tried the store already.
        Some(_) if incident.spot().is_some() => return,
        Some((store, band)) => mine.make_for(store, None, band, &network, &mut context),
        None => mine.try_the_entrance(&mut context).map(|()| String::new()),
    };
    let text = outcome.map_or_else(|stopped| stopped, |way| way + &mine.plunder(&mut context));
    incidents.report_more(at, News::Theft, text, &mut context);
}

/// A band with wits that has come out of the rock makes for the store, if the mine has one.
pub fn go_for_the_store(
    In(at): In<At>,
    mut context: ShiftContext,
    mut incidents: IncidentWriter,
    mut claims: Claims<Storekeeping>,
    networks: Networks,
) {
    let (mut mine, incident) = (claims.get_mut(at.claim), incidents.view(at));
    let (network, band) = (networks.of(mine.workings), incident.band.filter(|band| band.creature.is_clever()));
    if let Some((store, band)) = room_used_as(RoomUse::Store, &network).zip(band).filter(|_| !incident.lying_low) {
        let outcome = mine.make_for(store, incident.spot(), band, &network, &mut context);
        let text = outcome.map_or_else(|stopped| stopped, |way| way + &mine.plunder(&mut context));
        incidents.report_more(at, News::Theft, text, &mut context);
    }
}

impl StorekeepingItem<'_, '_> {
    /// The error says what stopped the band.
    fn try_the_entrance(&self, context: &mut ShiftContext) -> Result<(), String> {
        let Some((kind, _)) = self.secrecy.door else { return Ok(()) };
        let percent = holds_percent(context.rules(), kind, self.secrecy.plates.unwrap_or(USUAL_PLATES));
        let holds = context.dice(self.claim.id).check(RollName::Door, D100, percent, ["it holds", "it gives way"]);
        if holds { Err(format!("The {} holds, and the stock is safe.", kind.in_full())) } else { Ok(()) }
    }

    /// From a spot, or else from outside. Says how the band got there or, as the error, what stopped it.
    fn make_for(
        &mut self,
        store: Spot,
        from: Option<Spot>,
        band: Band,
        network: &impl Network,
        context: &mut ShiftContext,
    ) -> Result<String, String> {
        let way = self.fixtures.way_to(store, from, self.secrecy.door.is_some(), self.access);
        let WayIn { turnings, doors } = way
            .ok_or_else(|| format!("Rubble keeps them from {}, and the stock is safe.", network.name(store.passage)))?;
        let start = turnings[0];
        let by =
            if from.is_some() { String::new() } else { format!("come in by {}, and ", network.name(start.passage)) };
        let mut told = format!("They {by}make for {}. ", network.name(store.passage));
        if from.is_none() && self.access.routes.mouths.first() == Some(&start) {
            self.try_the_entrance(context).map_err(|stopped| told.clone() + &stopped)?;
        }
        for door in doors {
            let name = format!("The {} in {}", door.kind.in_full(), network.name(door.spot.passage));
            if !gets_through(band, Barrier::bought(door.kind, context.rules()), &mut context.dice(self.claim.id)) {
                return Err(format!("{told}{name} holds, and the stock is safe."));
            }
            told += &format!("{name} is broken down. ");
            self.fixtures.doors.retain(|other| *other != door);
        }
        Ok(told)
    }

    fn plunder(&mut self, context: &mut ShiftContext) -> String {
        let on_a_mountain = self.claim.block.map(|_| context.rules().bands.loot_percent);
        match (
            self.stocks.plunder(on_a_mountain.unwrap_or(100), Fate::Stolen, self.claim, context),
            self.claim.deposit.ore(),
        ) {
            (Some(_), _) if let Some(percent) = on_a_mountain => {
                format!("{percent}% of the ore in the store is carried off.")
            }
            (Some(loot), _) => format!("The stock is carried off: {loot}."),
            (None, Some(_)) => "There is nothing in stock to take.".into(),
            (None, None) => "They get no stones, since each week's are brought in only at its end.".into(),
        }
    }
}
