//! Notices of what a mountain's gangs and bores have come to.

use crate::mountain::{MountainView, OpenFace};
use crate::notices::company::concern;
use crate::notices::{Alert, Concern, Destination, Notice};
use shiftboss_mountain::bores::Bore;
use shiftboss_mountain::gangs::{Gang, Work};
use shiftboss_mountain::leads::Lead;
use shiftboss_mountain::market::{demand_for, worth_of_a_man_week};
use shiftboss_mountain::strikes::IS_WORKED_OUT;
use shiftboss_rules::calendar::{SHIFTS_PER_DAY, SHIFTS_PER_WEEK, ShiftNumber};
use shiftboss_rules::digging::Rock;
use shiftboss_rules::words::{count, figure};
use shiftboss_sim::common::journal::Entry;

/// The clock stops when a gang digs an ore of which the store holds this many weeks' sales.
const GLUT_WEEKS: f64 = 24.0;

/// And when a bore hits a vein that is this many times the best so far.
const GREAT_FIND: f64 = 2.0;

pub(super) fn idle(gang: &Gang, known: &MountainView) -> Option<Notice> {
    let now = known.view.now;
    let mut lately = known.view.story.iter().rev().take_while(|entry| Some(entry.shift) >= gang.idle_since);
    let is_an_end = |entry: &&Entry| Some(entry.shift) == gang.idle_since && entry.text.ends_with(IS_WORKED_OUT);
    let why = lately.find(is_an_end).map(|entry| format!("{} ", entry.text));
    let last_bore = known.mountain.bores.iter().filter(|bore| bore.is_done(now)).map(|bore| bore.ends).max();
    let since = gang
        .idle_since?
        .max(last_bore.unwrap_or(ShiftNumber(0)))
        .max(ShiftNumber(now.0 / SHIFTS_PER_WEEK * SHIFTS_PER_WEEK));
    let text = format!(
        "{}The {} cost {} a week. Drag their tag to a pin.",
        why.unwrap_or_default(),
        gang.name,
        known.wages_of(gang.id).rounded()
    );
    Some(concern(
        (Concern::GangIdle(gang.id, since), Alert::Pause, Destination::Gang(gang.id)),
        "A gang is idle",
        text,
        None,
    ))
}

pub(super) fn astray(gang: &Gang, known: &MountainView) -> Option<Notice> {
    let ((lead, remedy), plan) = (known.turn_toward_its_vein(gang)?, known.passage_of(gang.work()?));
    let text = format!(
        "Fresh signs put the {} to one side of {}. The {} will miss it.",
        lead.hint.cause(),
        plan.name,
        gang.name
    );
    Some(concern(
        (Concern::Astray(plan.id, lead.id), Alert::Pause, Destination::Gang(gang.id)),
        "Off the scent",
        text,
        [remedy],
    ))
}

fn bores_just_ended<'a>(known: &'a MountainView) -> impl Iterator<Item = &'a Bore> {
    let now = known.view.now;
    known.mountain.bores.iter().filter(move |bore| bore.is_done(now) && now.0 < bore.ends.0 + SHIFTS_PER_DAY)
}

/// A bore has shown that the vein which a gang is driving to would not pay.
pub(super) fn in_vain(gang: &Gang, known: &MountainView) -> Option<Notice> {
    let Work::Plan(plan) = gang.work()? else { return None };

    let lead = known
        .lead_of(known.mine.passage(plan))
        .filter(|lead| lead.is_proved() && bores_just_ended(known).next().is_some())?;
    let worth = known.guess_at(lead)?.mean;
    let text = format!(
        "The {} that the {} are driving to is worth only {} a man-week.",
        lead.hint.cause(),
        gang.name,
        worth.rounded()
    );
    let is_poor = worth.times(known.pace_of(gang.id, Rock::Soft)) < known.wages_of(gang.id).times(2.0);
    is_poor.then(|| {
        concern((Concern::Bored(lead.id), Alert::Pause, Destination::Gang(gang.id)), "A poor vein", text, None)
    })
}

pub(super) fn glut(gang: &Gang, known: &MountainView) -> Option<Notice> {
    let Work::Face(face) = gang.work()? else { return None };
    let face = known.open_face(face)?;
    let weeks = Some(known.weeks_in_store(face.ware)).filter(|weeks| *weeks >= GLUT_WEEKS)?;
    let text = format!(
        "The town will take {} to buy the {} in the store, and the dealer pays only {}%. The {} could dig something else.",
        count(weeks as i64, "week"),
        face.ware,
        known.rules.demand.dealer_percent,
        gang.name
    );
    Some(concern((Concern::Glut(face.vein), Alert::Pause, Destination::Gang(gang.id)), "A glut", text, None))
}

/// A bore that has just hit a vein far richer than any that has been struck.
pub(super) fn great_finds<'a>(known: &'a MountainView) -> impl Iterator<Item = Notice> + 'a {
    let best = known
        .mine
        .claim
        .deposits()
        .map(|(_, deposit)| worth_of_a_man_week(deposit, known.rules))
        .max()
        .unwrap_or_default();
    let is_fresh = |lead: &Lead| {
        bores_just_ended(known)
            .any(|bore| bore.nearest_to(lead.place()).distance(lead.place()) <= known.rules.mountain.strike_ft.into())
    };
    let proved = known
        .mountain
        .open_leads()
        .filter(move |lead| lead.is_proved() && is_fresh(lead) && !known.mountain.veins.is_empty());
    proved.filter_map(move |lead| {
        let worth = known.guess_at(lead)?.mean;
        let text = format!(
            "The bore has hit {} worth {} a man-week, {} ft down.",
            lead.hint.cause(),
            worth.rounded(),
            figure(lead.depth_ft(), 0)
        );
        (worth > best.times(GREAT_FIND))
            .then(|| concern((Concern::Bored(lead.id), Alert::Pause, Destination::Company), "A great find", text, None))
    })
}

/// Whether the gang should follow it, or go on to something better, is the choice.
pub(super) fn strikes<'a>(known: &'a MountainView) -> impl Iterator<Item = Notice> + 'a {
    let is_new = |face: &OpenFace| {
        known.mountain.vein(face.vein).is_some_and(|vein| known.view.now.0 < vein.struck.0 + SHIFTS_PER_DAY)
    };
    known.open_faces().filter(move |face| face.id.0 % 2 == 1 && is_new(face)).filter_map(|face| {
        let is_on_it =
            |gang: &&Gang| matches!(gang.work(), Some(Work::Face(id)) if known.mine.face(id).vein == face.vein);
        let (vein, gang) = (known.mountain.vein(face.vein)?, known.gangs().find(is_on_it));
        let lasts = vein.reading.map_or(String::new(), |reading| format!(" It holds {reading}."));
        let taken = gang.map_or("Nobody is working it.".into(), |gang| {
            let bought = demand_for(face.ware, known.view.now.week(), known.rules).rounded();
            format!(
                "The {} follow it, for about {} a week, and the town buys {bought}.",
                gang.name,
                known.weekly_at(face, gang.id).rounded()
            )
        });
        let is_poor = gang.is_some_and(|gang| known.weekly_at(face, gang.id) < known.wages_of(gang.id).times(1.5));
        let text = format!(
            "The {} vein is {}, worth {} a man-week.{lasts} {taken}{}",
            vein.name,
            face.ware,
            face.worth.rounded(),
            if is_poor { " That hardly pays their wages." } else { "" }
        );
        Some(concern((Concern::Strike(face.vein), Alert::Pause, Destination::Spot(vein.spot)), "A strike!", text, None))
    })
}
