//! What a hazard's file says: its odds, its choices, and the steps of each part of its course.

use crate::claim::Stage;
use crate::common::journal::News;
use crate::common::rulebook::HazardFamily;
use crate::incidents::choices::Choice;
use crate::incidents::defenders::Defenders;
use crate::incidents::facts::HazardFacts;
use crate::incidents::incident::{At, Incident, IncidentView, Place};
use crate::incidents::kind::HazardKind;
use crate::workings::landmarks::Setting;
use bevy_ecs::prelude::*;
use shiftboss_rules::fight::Creature;

/// One hazard. Its figures are the row of its name in `assets/rules/hazards.toml`.
pub struct HazardDef {
    pub title: &'static str,
    pub family: HazardFamily,
    /// What the player can do about its odds, in a sentence.
    pub cause: &'static str,
    /// The keys that a sheet's event may set for this hazard. A hazard that takes "outcome" ends in a fight.
    pub takes: &'static [&'static str],
    /// The hazard changes the DM's world, so it needs the DM's approval.
    pub upheaval: bool,
    pub needs_a_tunnel: bool,
    /// It lies ahead of a face, and strikes when it is dug into.
    pub in_the_rock: bool,
    /// It only adds to the chance of a cave-in, so it strikes a mine that has no crew too.
    pub strains: bool,
    /// A multiplier on the weekly chance, from the mine's circumstances.
    pub odds: fn(&HazardFacts) -> f64,
    /// Sets out the warning: its words, its place and who is coming.
    pub sign: &'static [Step],
    /// What the player is offered while it is under way.
    pub choices: fn(&HazardFacts, &IncidentView, &Defenders) -> Vec<Choice>,
    /// The steps for each [`Answer::Own`], by its number. They run after its price is paid.
    pub own_answers: &'static [&'static [Step]],
    pub strike: &'static [Step],
    /// The steps taken when the defenders win a fight.
    pub beaten: &'static [Step],
    /// The steps taken when the incident's stay after striking ends.
    pub leave: &'static [Step],
}

impl HazardDef {
    /// Defaults for the fields that a hazard does not set.
    pub const USUAL: Self = Self {
        title: "",
        family: HazardFamily::Claim,
        cause: "",
        takes: &[],
        upheaval: false,
        needs_a_tunnel: false,
        in_the_rock: false,
        strains: false,
        odds: |_| 0.0,
        sign: &[],
        choices: |_, _, _| Vec::new(),
        own_answers: &[],
        strike: &[Step::End(Next::Over)],
        beaten: &[],
        leave: &[Step::WhenIt(
            |it| it.holds.is_some(),
            &[Step::Tell(News::Fight, |it| format!("{} gone, and work can go on.", it.who_does("has", "have")))],
        )],
    };
}

/// What becomes of an incident after some steps.
#[derive(Clone, Copy, PartialEq)]
pub enum Next {
    GoesOn,
    /// It is over, and what it left is seen for a day.
    Over,
    /// It is over, and leaves nothing to see.
    Gone,
}

/// Makes a sentence about an incident.
pub type Words = fn(&IncidentView) -> String;

/// One thing that a hazard does. Steps are taken in order, and each sees all that those before it have done.
/// If the list runs out with no [`Step::End`], the incident goes on.
pub enum Step {
    /// Sets what the scene shows.
    Show(Setting),
    MoveTo(Place),
    /// Brings a band of one of these creatures, of about the size in the hazard's row.
    Gather(&'static [Creature]),
    /// Brings this many of a creature, unless the sheet says how many.
    GatherExactly(u32, Creature),
    /// Sets the incident's text.
    Describe(Words),
    /// Adds a line to the story.
    Tell(News, Words),
    /// Adds a line to the story, and makes it the incident's text.
    Report(News, Words),
    /// Adds a line to the story, and to the end of the incident's text.
    ReportMore(News, Words),
    /// Changes the incident itself.
    Change(fn(&mut Incident)),
    /// Runs a system that takes `In<At>`. Write it as `Run(system!(name))`.
    Run(fn(&mut World, At)),
    /// Takes these steps if such a system returns true.
    When(fn(&mut World, At) -> bool, &'static [Step]),
    /// Takes these steps if this is true of the incident.
    WhenIt(fn(&IncidentView) -> bool, &'static [Step]),
    /// Takes a list of steps that several hazards share.
    Do(&'static [Step]),
    /// Begins another hazard at the same mine.
    Begin(HazardKind),
    /// Ends the mine.
    EndTheMine(Stage),
    /// Takes no more steps.
    End(Next),
}

/// Turns a system that takes `In<At>` into the function that [`Step::Run`] and [`Step::When`] hold.
macro_rules! system {
    ($system:expr) => {
        |world, at| $crate::common::running::run(world, $system, at)
    };
}
pub(crate) use system;
