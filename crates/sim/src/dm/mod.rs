//! What only a DM can do: override, steer, reveal and give his yes. Each order leaves a line in his log.

pub mod bestiary;
mod consent;
pub mod corrections;
pub mod dials;
pub mod drawing;
mod injuries;
mod markers;
pub mod party;
pub mod redraw;
mod steering;

use crate::common::context::Clock;
use crate::common::ids::{ClaimId, FaceId, WorkerId};
use crate::common::journal::{Change, Journal};
use crate::common::order::{OrderResult, Refusal, refuse};
use crate::common::places::Spot;
use crate::common::rulebook::{Options, Rulebook};
use crate::common::running::run;
use crate::dm::dials::Dial;
use crate::dm::drawing::Drawing;
use crate::incidents::hidden::{Pocket, Presets};
use crate::incidents::kind::HazardKind;
use crate::people::party::choose_a_prospector;
use crate::secrets::Topic;
use crate::state::State;
use crate::state::capture::capture;
use crate::state::restore::restore;
use crate::state::validation::validate;
use crate::workings::anchors::Anchor;
use crate::workings::vein::Bend;
use bevy_ecs::prelude::*;
use corrections::Correction;
use party::PartyOrder;
use serde::{Deserialize, Serialize};
use shiftboss_rules::Rules;
use shiftboss_rules::find::Product;
use shiftboss_rules::own_creatures::OwnCreature;
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum DmOrder {
    Set(Dial, f64),
    /// Sets a worker's damage. Zero heals him.
    Wound(WorkerId, u32),
    Kill(WorkerId),
    /// He falls down the shaft, from its mouth.
    Drop(WorkerId),
    Place(Pocket),
    /// Removes the pocket at this index.
    Remove(usize),
    /// Puts a further vein in the rock. With no product, that is rolled.
    PlaceVein(Anchor, Option<Product>),
    RemoveVein(Anchor),
    Draw(Drawing),
    /// Sets a face's next bend. With `None`, it is rolled on Table 29.
    Bend(FaceId, Option<Bend>),
    CaveIn(Spot),
    Call(HazardKind, Presets),
    Reveal(Topic),
    /// `Allow` approves or refuses an upheaval, and `LetDie` a death.
    Allow(HazardKind, bool),
    LetDie(WorkerId, bool),
    Party(PartyOrder),
    Correct(Correction),
    /// Adds a creature of his own, or replaces the one at this index wherever it is. With `None`, it is taken off his list.
    SetCreature(usize, Option<OwnCreature>),
    PlaceMarker(Anchor, String),
    /// These two are by the marker's index. Taking one out lets the digging go on.
    RemoveMarker(usize),
    HeedMarker(usize),
    PlayBy(Options),
    /// All the rules, as a tree of values.
    AdoptRules(serde_json::Value),
}

/// What was done, in words for the DM's log.
type Logged = Result<String, Refusal>;

pub fn apply(world: &mut World, claim: ClaimId, order: DmOrder) -> OrderResult {
    let text = match order {
        DmOrder::Set(dial, value) => dial.set(value, claim, world),
        DmOrder::Wound(worker, damage) => run(world, injuries::set_damage, (claim, worker, damage)),
        DmOrder::Kill(worker) => run(world, injuries::strike_dead, (claim, worker)),
        DmOrder::Drop(worker) => run(world, injuries::drop_down_the_shaft, (claim, worker)),
        DmOrder::Place(pocket) => run(world, steering::put_in_the_rock, (claim, pocket)),
        DmOrder::Remove(nth) => run(world, steering::take_out_of_the_rock, (claim, nth)),
        DmOrder::PlaceVein(anchor, product) => run(world, steering::bury_a_vein, (claim, anchor, product)),
        DmOrder::RemoveVein(anchor) => run(world, steering::take_out_a_vein, (claim, anchor)),
        DmOrder::Draw(drawing) => drawing::apply(world, claim, drawing),
        DmOrder::Bend(face, bend) => run(world, steering::bend_the_vein, (claim, face, bend)),
        DmOrder::CaveIn(spot) => steering::bring_down_the_roof(world, claim, spot),
        DmOrder::Call(kind, presets) => steering::call_for(world, claim, kind, presets),
        DmOrder::Reveal(topic) => run(world, steering::find_the_secret, (claim, topic))
            .map(|secret| run(world, steering::reveal, (claim, secret))),
        DmOrder::Allow(kind, yes) => consent::decide_an_upheaval(world, claim, kind, yes),
        DmOrder::LetDie(worker, yes) => run(world, consent::decide_a_death, (claim, worker, yes)),
        DmOrder::Party(order) => party::apply(world, claim, order),
        DmOrder::Correct(correction) => corrections::apply(world, claim, correction),
        DmOrder::SetCreature(nth, creature) => bestiary::set(world, nth, creature),
        DmOrder::PlaceMarker(anchor, note) => run(world, markers::place, (claim, anchor, note)),
        DmOrder::RemoveMarker(nth) => run(world, markers::answer, (claim, nth, true)),
        DmOrder::HeedMarker(nth) => run(world, markers::answer, (claim, nth, false)),
        DmOrder::PlayBy(Options { calendar: Some(calendar), .. }) if let Err(why) = calendar.check() => refuse(why),
        DmOrder::PlayBy(options) if !(6..=7).contains(&options.work_days) => refuse("A week has 6 or 7 days of work."),
        DmOrder::PlayBy(options) => {
            world.resource_mut::<Rulebook>().options = options;
            Ok("Changed the options.".into())
        }
        DmOrder::AdoptRules(tree) => {
            world.resource_mut::<Rulebook>().rules = Arc::new(Rules::from_tree(tree).or_else(refuse)?);
            Ok("Changed the house rules.".into())
        }
    }?;
    let shift = world.resource::<Clock>().0;
    world.resource_mut::<Journal>().changes.push(Change { shift, claim, text });
    Ok(())
}

/// Makes a change to a copy of the state, which must then be as valid as any save.
fn edit_the_state(world: &mut World, change: impl FnOnce(&mut State) -> Logged) -> Logged {
    let mut state = capture(world);
    let logged = change(&mut state)?;
    let living = state.workers.iter().filter(|it| it.job.is_some()).map(|it| &it.worker);
    choose_a_prospector(living, &mut state.partnership, &mut state.owner);
    validate(&state, world.resource()).or_else(|why| refuse(format!("That cannot be: {why}.")))?;
    restore(&state, world);
    Ok(logged)
}
