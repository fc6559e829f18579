//! Runs one system outside a schedule.
//!
//! Bevy's `run_system_cached` does the same, but moves an entity between archetypes twice at each call.
//! That cost several times as much as most of these systems do.

use bevy_ecs::prelude::*;
use bevy_utils::TypeIdMap;
use std::any::{Any, TypeId};
use std::sync::{Arc, Mutex};

/// Each system that has been run, with its queries' state. It is shared so that it can be run on the world that holds it.
#[derive(Resource, Default)]
pub struct KeptSystems(TypeIdMap<Arc<dyn Any + Send + Sync>>);

fn run_kept<Input: SystemInput, Output, Marker, Function: IntoSystem<Input, Output, Marker> + 'static>(
    world: &mut World,
    function: Function,
    input: Input::Inner<'_>,
) -> Output {
    const { assert!(size_of::<Function>() == 0, "a system that is kept by its type can capture nothing") };
    let key = TypeId::of::<Function>();
    let kept = world.resource::<KeptSystems>().0.get(&key).cloned().unwrap_or_else(|| {
        let mut system = IntoSystem::into_system(function);
        system.initialize(world);
        let kept = Arc::new(Mutex::new(system));
        world.resource_mut::<KeptSystems>().0.insert(key, kept.clone());
        kept
    });
    let lock = kept.downcast_ref::<Mutex<Function::System>>().and_then(|system| system.try_lock().ok());
    let mut system = lock.expect("a system is run again only by its commands, once it has returned");
    let output = system.run_without_applying_deferred(input, world);
    system.queue_deferred(world.into());
    drop(system);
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
