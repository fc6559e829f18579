//! Systems that run one after another, in the order that they are written.
//!
//! A Bevy `Schedule` can do the same, but its bookkeeping costs more than most of these systems do,
//! and a forecast plays millions of shifts.

use bevy_ecs::prelude::*;
use bevy_ecs::system::BoxedSystem;

enum Step {
    Run(BoxedSystem),
    When(BoxedSystem<(), bool>, Routine),
}

/// Each system's commands are applied before the next one runs. A routine belongs to the first world that it is run on.
#[derive(Default)]
pub struct Routine {
    steps: Vec<Step>,
    is_initialised: bool,
}

/// A routine that begins with this system.
pub fn first<Marker>(system: impl IntoSystem<(), (), Marker>) -> Routine {
    Routine::default().then(system)
}

impl Routine {
    pub fn then<Marker>(mut self, system: impl IntoSystem<(), (), Marker>) -> Self {
        self.steps.push(Step::Run(Box::new(IntoSystem::into_system(system))));
        self
    }

    /// Adds the steps of another routine.
    pub fn and(mut self, more: Self) -> Self {
        self.steps.extend(more.steps);
        self
    }

    /// Adds a routine that is run only if the condition holds at that moment.
    pub fn when<Marker>(mut self, condition: impl SystemCondition<Marker>, routine: Self) -> Self {
        self.steps.push(Step::When(Box::new(IntoSystem::into_system(condition)), routine));
        self
    }

    pub fn run(&mut self, world: &mut World) {
        if !self.is_initialised {
            self.initialise(world);
        }
        for step in &mut self.steps {
            let outcome = match step {
                Step::Run(system) => system.run((), world),
                Step::When(condition, routine) => condition.run((), world).map(|holds| {
                    if holds {
                        routine.run(world);
                    }
                }),
            };
            outcome.unwrap_or_else(|why| panic!("a game's world is incomplete: {why}"));
        }
    }

    fn initialise(&mut self, world: &mut World) {
        self.is_initialised = true;
        for step in &mut self.steps {
            match step {
                Step::Run(system) => _ = system.initialize(world),
                Step::When(condition, routine) => {
                    condition.initialize(world);
                    routine.initialise(world);
                }
            }
        }
    }
}
