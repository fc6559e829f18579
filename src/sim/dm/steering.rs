//! The DM's hand in the rock and on the crew: water, lairs, bends, cave-ins, events and wounds.

use super::{Done, Topic};
use crate::rules::exploring::Landing;
use crate::rules::exploring::roll_falling;
use crate::rules::limits;
use crate::rules::units::Feet;
use crate::rules::words::figure;
use crate::sim::cave_in::{CaveIn, Fall};
use crate::sim::claim::{self, Claim, ClaimId};
use crate::sim::crew::WorkerId;
use crate::sim::field::{Hireling, Mine};
use crate::sim::hazards::{Bend, EventKind, Given, Hidden, Next, Pocket};
use crate::sim::injury::Hurt;
use crate::sim::journal::News;
use crate::sim::office::Office;
use crate::sim::schedule::what_a_fall_does;
use crate::sim::shoring::Timbering;
use crate::sim::workings::{Face, Spot, Workings};
use crate::sim::{Refusal, Verdict, refuse};
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::SingleThreadedExecutor;

pub(super) fn bring_down_the_roof(spot: Spot, claim: ClaimId, world: &mut World) -> Done {
    world.run_system_cached_with(loosen_the_roof, (claim, spot)).unwrap_or_else(|why| refuse::<()>(why.to_string()))?;
    let mut aftermath = Schedule::default();
    aftermath.set_executor(SingleThreadedExecutor::new()).add_systems(what_a_fall_does()).run(world);
    Ok(format!("Called a cave-in {spot}."))
}

fn loosen_the_roof(
    In((id, spot)): In<(ClaimId, Spot)>,
    mut office: Office,
    mut falls: MessageWriter<CaveIn>,
    claims: Query<(&Claim, (Entity, &Workings, &Timbering))>,
) -> Verdict {
    let (_, (entity, workings, timbering)) = claim::find(id, claims)?;
    let dug = workings.dug(spot.passage);
    if dug == Feet::ZERO || !(Feet::ZERO..=dug).contains(&spot.at) {
        return refuse(format!("There is no roof there: {} is {dug} long.", spot.passage));
    }
    falls.write(CaveIn { claim: entity, fall: Fall::at(spot, workings, timbering, &mut office.dice(id).1) });
    Ok(())
}

impl<'a> Mine<'a, '_, '_> {
    fn hireling(&self, id: WorkerId) -> Result<Hireling<'a>, Refusal> {
        let found = self.crew().into_iter().find(|hand| hand.worker.id == id);
        found.map_or_else(|| refuse("There is no such worker at this mine."), Ok)
    }

    fn must_have_a_tunnel(&self) -> Verdict {
        if self.it.claim.site.is_placer() { refuse("A placer has no tunnel.") } else { self.it.claim.must_be_open() }
    }

    pub(super) fn wound(&mut self, id: WorkerId, damage: u32) -> Done {
        let hand = self.hireling(id)?;
        self.hurt(&Hireling { hurt: None, ..hand }, damage);
        if damage == 0 {
            self.commands.entity(hand.entity).try_remove::<Hurt>();
        }
        let before = hand.hurt.map_or(0, |hurt| hurt.damage);
        Ok(format!("{}'s damage: {before} changed to {damage}.", hand.worker.name))
    }

    pub(super) fn strike_dead(&mut self, id: WorkerId) -> Done {
        let hand = self.hireling(id)?;
        if self.kill(&[hand], ["is killed", "are killed"]) == 0 {
            self.let_die(id, true)?;
        }
        Ok(format!("Ruled that {} is killed.", hand.worker.name))
    }

    pub(super) fn drop_down_the_shaft(&mut self, id: WorkerId) -> Done {
        self.must_have_a_tunnel()?;
        let (hand, rules, floor) = (self.hireling(id)?, self.rules.clone(), -self.it.workings.sunk.get());
        let (height, landing) = match self.it.water.level_ft.filter(|level| *level > floor) {
            Some(level) => (level, Landing::Water),
            None => (floor, Landing::Stone),
        };
        let (feet, name) = (-height as u32, &hand.worker.name);
        let damage = roll_falling(feet, landing, &rules, &mut self.dice());
        self.tell(News::Peril, format!("{name} falls {feet} ft down the shaft, onto {landing}."));
        if damage + hand.hurt.map_or(0, |hurt| hurt.damage)
            >= rules.hit_points[hand.worker.race] + rules.injury.dead_below_zero
        {
            self.kill(&[hand], ["is killed by the fall", "are killed by the fall"]);
        } else if damage > 0 {
            self.hurt(&hand, damage);
        }
        Ok(format!("Ruled that {name} falls down the shaft, for {damage} damage."))
    }

    pub(super) fn place(&mut self, pocket: Pocket) -> Done {
        self.must_have_a_tunnel()?;
        let (dug, threat) = (self.it.workings.drift(pocket.face).dug, pocket.kind.threat());
        match () {
            _ if !threat.in_the_rock => refuse("Only water, a gate or a place to explore can lie in the rock."),
            _ if pocket.at <= dug => refuse(format!("Face {} is already {dug} in. Put it further on.", pocket.face)),
            _ if pocket.at > Feet::whole(limits::WORKINGS_FT.into()) => refuse("The limit is 500,000 ft."),
            _ if self.it.hidden.pockets.len() >= Hidden::MOST_POCKETS => {
                refuse("The rock can hide at most 200 things.")
            }
            _ => {
                self.it.hidden.pockets.push(Pocket { incident: None, ..pocket });
                Ok(format!("{}: placed {} along {}.", threat.title, pocket.at, pocket.face.drift()))
            }
        }
    }

    pub(super) fn take_out_of_the_rock(&mut self, nth: usize) -> Done {
        if nth >= self.it.hidden.pockets.len() {
            return refuse("There is no such thing in the rock.");
        }
        let Pocket { kind, face, at, incident, .. } = self.it.hidden.pockets.remove(nth);
        incident.inspect(|&id| self.with_incident(id, |_, _| Next::Gone));
        self.it.perils.revealed.retain(|secret| secret.topic != Topic::Pocket(kind, face, at));
        Ok(format!("{}: taken out from {at} along {}.", kind.threat().title, face.drift()))
    }

    pub(super) fn bend(&mut self, face: Face, bend: Option<Bend>) -> Done {
        self.must_have_a_tunnel()?;
        if !bend.is_none_or(Bend::is_possible) {
            return refuse("A bend turns at most 90°, and slopes at most 80°.");
        }
        self.it.hidden.next_bends[face as usize] = bend;
        let how = bend.map_or("left to the dice".into(), |Bend { turn_deg, slope_deg }| {
            format!("set to a turn of {}° and a slope of {}°", figure(turn_deg, 0), figure(slope_deg, 0))
        });
        Ok(format!("The bend at {} along {}: {how}.", self.it.workings.drift(face).lead.end(), face.drift()))
    }

    pub(super) fn call(&mut self, kind: EventKind, given: Given) -> Done {
        if kind.threat().needs_a_tunnel { self.must_have_a_tunnel() } else { self.it.claim.must_be_open() }?;
        match self.begin(kind, Given { scripted: true, ..given }) {
            Some(_) => Ok(format!("{}: called for.", kind.threat().title)),
            None => Ok(format!("{}: called for, and as things stand it came to nothing.", kind.threat().title)),
        }
    }
}
