//! What only a DM can do: override, steer, reveal and give his yes. Each order leaves a line in his log.

mod consent;
pub mod dials;
pub mod drawing;
mod injuries;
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
use crate::secrets::Topic;
use crate::workings::anchors::Anchor;
use crate::workings::vein::Bend;
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};
use shiftboss_rules::Rules;
use shiftboss_rules::find::Product;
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
