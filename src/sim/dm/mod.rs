//! What only a DM can do: override, steer, reveal and give his yes. Each leaves a line in his log.

mod consent;
mod dials;
mod redraw;
mod secrets;
mod steering;

pub use dials::Dial;
pub use secrets::{Secret, Topic};

use super::claim::ClaimId;
use super::crew::WorkerId;
use super::field::{Field, Mine};
use super::hazards::{Bend, EventKind, Given, Pocket};
use super::journal::{Change, Journal};
use super::office::{Clock, Options, Rulebook};
use super::workings::{Face, Spot};
use super::{Refusal, Verdict, refuse};
use crate::rules::Rules;
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum DmOrder {
    Set(Dial, f64),
    /// A worker's damage. None heals him.
    Wound(WorkerId, u32),
    Kill(WorkerId),
    /// He falls down the shaft, from its mouth.
    Drop(WorkerId),
    Place(Pocket),
    /// By its place among the pockets.
    Remove(usize),
    /// None leaves it to Table 29 again.
    Bend(Face, Option<Bend>),
    CaveIn(Spot),
    Call(EventKind, Given),
    Reveal(Topic),
    /// His yes or no to an upheaval, and to a death.
    Allow(EventKind, bool),
    LetDie(WorkerId, bool),
    PlayBy(Options),
    /// All the rules, as a tree of values.
    AdoptRules(serde_json::Value),
}

/// What was done, for the log.
type Done = Result<String, Refusal>;

pub fn obey(world: &mut World, claim: ClaimId, order: DmOrder) -> Verdict {
    let text = match order {
        DmOrder::Set(dial, value) => dial.set(value, claim, world),
        DmOrder::CaveIn(spot) => steering::bring_down_the_roof(spot, claim, world),
        DmOrder::Reveal(topic) => secrets::reveal(topic, claim, world),
        DmOrder::PlayBy(options) if !(6..=7).contains(&options.work_days) => refuse("A week has 6 or 7 days of work."),
        DmOrder::PlayBy(options) => {
            Rulebook::amend(world, |rulebook| rulebook.options = options);
            Ok("Changed the options.".into())
        }
        DmOrder::AdoptRules(tree) => {
            let rules = Arc::new(Rules::from_tree(tree).or_else(refuse)?);
            Rulebook::amend(world, |rulebook| rulebook.rules = rules);
            Ok("Changed the house rules.".into())
        }
        order => world.run_system_cached_with(obey_at_the_mine, (claim, order)).expect("the world is whole"),
    }?;
    let shift = world.resource::<Clock>().0;
    world.resource_mut::<Journal>().changes.push(Change { shift, claim, text });
    Ok(())
}

fn obey_at_the_mine(In((claim, order)): In<(ClaimId, DmOrder)>, mut field: Field) -> Done {
    let mut text = String::new();
    let carry_out = |mine: &mut Mine| match order {
        DmOrder::Wound(worker, damage) => mine.wound(worker, damage),
        DmOrder::Kill(worker) => mine.strike_dead(worker),
        DmOrder::Drop(worker) => mine.drop_down_the_shaft(worker),
        DmOrder::Place(pocket) => mine.place(pocket),
        DmOrder::Remove(nth) => mine.take_out_of_the_rock(nth),
        DmOrder::Bend(face, bend) => mine.bend(face, bend),
        DmOrder::Call(kind, given) => mine.call(kind, given),
        DmOrder::Allow(kind, yes) => mine.allow(kind, yes),
        DmOrder::LetDie(worker, yes) => mine.let_die(worker, yes),
        _ => unreachable!("the rest take the whole world"),
    };
    field.at(claim, |mine| carry_out(mine).map(|done| text = done))?;
    Ok(text)
}
