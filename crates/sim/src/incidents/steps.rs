//! The steps that several hazards share.

use super::definition::Step::*;
use crate::claim::Claim;
use crate::claim::index::Claims;
use crate::common::books::Account;
use crate::common::context::ShiftContext;
use crate::common::journal::News;
use crate::incidents::combat::Combat;
use crate::incidents::definition::{Next, Step, system};
use crate::incidents::hidden::Presets;
use crate::incidents::incident::{At, Band, BroughtBy, Incident, IncidentReader, IncidentWriter, Place};
use crate::incidents::kind::HazardKind;
use crate::incidents::sacking::{go_for_the_store, sack};
use crate::ore::dues::Dues;
use crate::people::assignments::Assignments;
use crate::roof::cave_in::Roof;
use crate::workings::landmarks::Setting;
use bevy_ecs::prelude::*;
use shiftboss_rules::dice::{D100, Dice};
use shiftboss_rules::exploring::DungeonKind;
use shiftboss_rules::fight::Creature;
use shiftboss_rules::rolls::{RollName, Roller};
use shiftboss_rules::units::Gp;
use shiftboss_rules::{Rules, limits};

/// The band arrives, and the incident is over if the defenders beat it.
pub const CONFRONT: Step = When(system!(|In(at): In<At>, mut combat: Combat| combat.confront(at)), &[End(Next::Over)]);

/// A band comes out of the rock. Unless it is beaten, it takes the passage, and then goes for the store.
pub const BREAK_IN: Step = Do(&[CONFRONT, TAKE_THE_PASSAGE, Run(system!(go_for_the_store))]);

/// The band holds its passage, and mauls the diggers if nobody has fought it.
pub const TAKE_THE_PASSAGE: Step = Do(&[
    WhenIt(|it| it.won.is_none(), &[Run(system!(maul_the_diggers))]),
    Change(|it| it.holds = Some(it.passage())),
    ReportMore(News::Peril, |it| format!("Nobody can work {}.", it.passage_name)),
]);

/// The band has the camp. It takes the stock, unless the crew has hidden with it or a door keeps the band out.
pub const SACK: Step = Run(system!(sack));

/// A raid on the camp, from its arrival to its end.
pub const RAID: Step =
    Do(&[MoveTo(Place::Camp), CONFRONT, SACK, Show(Setting::Fire), Run(system!(pay_for_the_fire)), End(Next::Over)]);

/// The picks open a place, and the band that has been gathered comes out of it.
pub const OPEN_THE_PLACE: Step = Do(&[
    Report(News::Peril, |it| {
        let place = it.kind.opens().map(DungeonKind::in_words).unwrap_or_default();
        let (comes, who) = (it.verb("comes", "come"), it.who().to_lowercase());
        format!("The picks break into {place} at the end of {}. Out of it {comes} {who}.", it.passage_name)
    }),
    BREAK_IN,
]);

/// The picks open a place, and whatever lives there keeps to its own room.
pub const OPEN_IT_QUIETLY: &[Step] = &[
    Report(News::Strike, |it| {
        let place = it.kind.opens().map(DungeonKind::in_words).unwrap_or_default();
        format!("The picks break into {place} at the end of {}. Nothing comes out.", it.passage_name)
    }),
    End(Next::Over),
];

/// One of the ruler's checks comes to its end. An honest owner has nothing to fear from it.
pub const LOOK_FOR_CHEATING: Step = Do(&[
    When(
        system!(finds_cheating),
        &[
            Tell(News::Peril, |it| format!("{} can show that the ruler has been cheated.", accuser(it.kind))),
            When(system!(no_arrest_is_under_way), &[Begin(HazardKind::Arrest)]),
            End(Next::Gone),
        ],
    ),
    Report(News::Money, |it| format!("{} can prove nothing against the mine.", accuser(it.kind))),
    End(Next::Over),
]);

fn accuser(check: HazardKind) -> &'static str {
    match check {
        HazardKind::Spy => "A spy in the crew",
        HazardKind::Watchers => "The watchers' count",
        HazardKind::Informer => "The informer",
        _ => "The assayer",
    }
}

/// Settles who is coming: one of these creatures unless the presets say, and about `scale` times the hazard's usual band.
pub fn gather_a_band(
    In((at, creatures, scale)): In<(At, &'static [Creature], f64)>,
    mut commands: Commands,
    mut context: ShiftContext,
    incidents: Query<(&Incident, &Presets)>,
) {
    let Ok((incident, presets)) = incidents.get(at.incident) else { return };
    let (rules, mut dice) = (context.rules(), context.dice(at.claim));
    let creature = presets.creature.unwrap_or_else(|| dice.one_of(creatures));
    let mut roll_hit_dice = || {
        let roll = dice.roll(RollName::Number, Dice::one(6));
        dice.note(["few", "about the usual number", "many"][(roll as usize - 1) / 2]);
        f64::from(incident.kind.row(rules).hit_dice) * scale * (f64::from(roll) + 2.5) / 6.0
    };
    let count = presets.count.unwrap_or_else(|| {
        let hit_dice = presets.hit_dice.map_or_else(&mut roll_hit_dice, f64::from);
        (hit_dice / f64::from(creature.row(rules).hit_dice)).round() as u32
    });
    commands.spawn((Band { creature, count: count.clamp(1, limits::BAND), slain: 0 }, BroughtBy(at.incident)));
}

/// Rolls between two outcomes, and returns whether the d100 is within the hazard's `odds_percent`.
pub fn turns_out(incident: &Incident, outcomes: [&'static str; 2], context: &mut ShiftContext) -> bool {
    let percent = incident.kind.row(context.rules()).odds_percent;
    context.dice(incident.claim).check(RollName::Outcome, D100, percent, outcomes)
}

/// Adds points to the chance of the next cave-in check, and reports `what` as the cause.
pub fn strain_the_roof(
    In((at, what, points)): In<(At, String, u32)>,
    mut context: ShiftContext,
    mut incidents: IncidentWriter,
    mut claims: Claims<(&Claim, &mut Roof)>,
) {
    let (claim, mut roof) = claims.get_mut(at.claim);
    let added = roof.add_strain(points, claim, &context).map(|added| format!(": {added}"));
    incidents.report(at, News::Strain, format!("{what}{}.", added.unwrap_or_default()), &mut context);
}

/// The points of strain from a band that burrows, or from as many hit dice as the presets say.
pub fn undermining(band: Option<Band>, presets: &Presets, rules: &Rules) -> u32 {
    let of_the_band = band.map_or(0, |band| band.count * band.creature.row(rules).hit_dice);
    presets.hit_dice.unwrap_or(of_the_band).saturating_mul(rules.strain.per_hit_die)
}

fn maul_the_diggers(In(at): In<At>, mut combat: Combat, claims: Claims<&Assignments>) {
    let diggers = claims.get(at.claim).diggers_at(combat.incidents.state(at).passage(), combat.context.now());
    combat.maul(at, &diggers);
}

fn pay_for_the_fire(In(at): In<At>, mut context: ShiftContext) {
    context.pay_toward(
        at.claim,
        Account::Other,
        "Making good a burnt camp",
        Gp::new(context.rules().remedies.burnt_camp_gp),
    );
}

fn finds_cheating(In(at): In<At>, mut context: ShiftContext, incidents: IncidentReader, claims: Claims<&Dues>) -> bool {
    claims.get(at.claim).withheld > Gp::ZERO
        && turns_out(&incidents.view(at), ["the cheating is found out", "nothing is proved"], &mut context)
}

fn no_arrest_is_under_way(In(at): In<At>, incidents: IncidentReader) -> bool {
    incidents.at(at.claim).all(|(_, incident)| incident.kind != HazardKind::Arrest)
}
