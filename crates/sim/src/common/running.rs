//! Runs one system outside a schedule.
//!
//! Bevy's `run_system_cached` does the same, but moves an entity between archetypes twice at each call.
//! That cost several times as much as most of these systems do.

use bevy_ecs::prelude::*;
use std::any::{Any, TypeId};
use std::collections::BTreeMap;

/// Each system that has been run, with its queries' state. Its slot is empty while it is running.
#[derive(Resource, Default)]
pub struct KeptSystems(BTreeMap<TypeId, Option<Box<dyn Any + Send + Sync>>>);

fn run_kept<Input: SystemInput, Output, Marker, Function: IntoSystem<Input, Output, Marker> + 'static>(
    world: &mut World,
    function: Function,
    input: Input::Inner<'_>,
) -> Output {
    const { assert!(size_of::<Function>() == 0, "a system that is kept by its type can capture nothing") };
    let key = TypeId::of::<Function>();
    let kept = world.resource_mut::<KeptSystems>().0.get_mut(&key).and_then(Option::take);
    let mut system: Box<Function::System> = kept.and_then(|kept| kept.downcast().ok()).unwrap_or_else(|| {
        let mut system = Box::new(IntoSystem::into_system(function));
        system.initialize(world);
        system
    });
    let output = system.run_without_applying_deferred(input, world);
    system.queue_deferred(world.into());
    world.resource_mut::<KeptSystems>().0.insert(key, Some(system));
    world.flush();
    output.unwrap_or_else(|why| panic!("a game's world is incomplete: {why}"))
}

/// Runs a system, and then applies its commands.
pub fn run<Input: 'static, Output: 'static, Marker>(
    world: &mut World,
    system: impl IntoSystem<In<Input>, Output, Marker> + 'static,
    input: Input,
) -> Output {
    run_kept(world, system, input)
}

/// As [`run`], for a system that takes no input.
pub fn run_alone<Output: 'static, Marker>(
    world: &mut World,
    system: impl IntoSystem<(), Output, Marker> + 'static,
) -> Output {
    run_kept(world, system, ())
}

/// As [`run`], once the commands before it have been applied.
pub fn run_later<Input: Send + 'static, Marker>(
    commands: &mut Commands,
    system: impl IntoSystem<In<Input>, (), Marker> + Send + 'static,
    input: Input,
) {
    commands.queue(move |world: &mut World| run(world, system, input));
}
