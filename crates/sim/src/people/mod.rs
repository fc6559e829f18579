//! The workers: who they are, what they are set to do, where they are, and how they come and go.

pub mod assignments;
pub mod departures;
pub mod estimates;
pub mod going;
pub mod hiring;
pub mod injury;
pub mod location;
pub mod management;
pub mod party;
pub mod payroll;
mod planner;
pub mod rescue;
pub mod worker;
mod worksites;

use crate::common::running::run_alone;
use crate::workings::routes;
use bevy_ecs::prelude::*;

/// Brings the routes and the assignments up to date. What has not changed costs little.
pub fn assign_the_crews(world: &mut World) {
    run_alone(world, routes::update.pipe(assignments::update));
}

/// As [`assign_the_crews`], and then puts everyone where his duty takes him.
pub fn refresh(world: &mut World) {
    assign_the_crews(world);
    run_alone(world, location::update);
}
