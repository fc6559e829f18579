//! An expedition's effects on the mine: who goes, what it costs, who dies and what comes home.

use crate::building::{build, seed_of};
use crate::chart::{CellId, Chart};
use crate::deed::Deed;
use crate::drawn::PlaceEdit;
use crate::dungeon::Dungeon;
use crate::expedition::{Expedition, Homecoming};
use crate::grid::{Square, Way};
use crate::in_the_mine::open_what_is_reached;
use crate::open_places::position_of;
use crate::party::{Delver, LARGEST_PARTY, Party, Toll, Who};
use crate::play::Delve;
use crate::recruits::{MOST_GEAR, Outfit};
use crate::{Bearings, Delving, Visited};
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};
use shiftboss_rules::calendar::{SHIFTS_PER_DAY, ShiftNumber};
use shiftboss_rules::exploring::{DungeonKind, Ticks};
use shiftboss_rules::units::Gp;
use shiftboss_rules::words::{agree, count, listed};
use shiftboss_sim::claim::Claim;
use shiftboss_sim::claim::index::{ClaimIndex, Claims};
use shiftboss_sim::claim::land::Land;
use shiftboss_sim::common::books::Account;
use shiftboss_sim::common::context::{Clock, ShiftContext, tell_afterwards};
use shiftboss_sim::common::journal::News;
use shiftboss_sim::common::order::{OrderResult, Refusal, refuse};
use shiftboss_sim::common::rulebook::Rulebook;
use shiftboss_sim::common::running::{run, run_alone, run_later};
use shiftboss_sim::dm::{self, DmOrder};
use shiftboss_sim::hazard_play::course::conclude;
use shiftboss_sim::incidents::definition::Next;
use shiftboss_sim::incidents::incident::{At, Band, IncidentReader, IncidentWriter};
use shiftboss_sim::people;
use shiftboss_sim::people::departures::Kill;
use shiftboss_sim::people::party::Partnership;
use shiftboss_sim::people::worker::{Crew, Crews, Exploring, Hurt, MemberItem};
use shiftboss_sim::workings::access::Access;
use shiftboss_sim::workings::landmarks::{Landmarks, Mood, OpeningId};
use shiftboss_sim::workings::network::Networks;
use shiftboss_sim::workings::obstacles::{Closure, Closures, set_closed};
use shiftboss_sim::workings::passages::Workings;
use std::collections::BTreeSet;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum DelveOrder {
    SetOut(OpeningId, Outfit),
    Do(Deed),
    /// Clears away an expedition that has ended.
    Close,
    /// What a fight at the table has cost.
    Record(Vec<Toll>),
    /// The DM's own map of a place, in the place of whatever it had.
    Draw(Box<PlaceEdit>),
}

pub fn apply(world: &mut World, order: DelveOrder) -> OrderResult {
    let mut delving = world.resource_mut::<Delving>();
    match order {
        DelveOrder::SetOut(..) if delving.is_under_way() => refuse("A party is below already."),
        DelveOrder::SetOut(opening, outfit) => {
            world.resource::<ClaimIndex>().must_have(opening.0)?;
            people::refresh(world);
            let party = run(world, gather_the_party, (opening, outfit.clone()))?;
            run(world, set_out, (opening, outfit, party))
        }
        DelveOrder::Do(deed) => play(world, Step::Do(deed)),
        DelveOrder::Record(tolls) => play(world, Step::Record(tolls)),
        DelveOrder::Draw(edit) => crate::drawn::draw(world, *edit),
        DelveOrder::Close if delving.is_under_way() => refuse("The party is still below."),
        DelveOrder::Close => delving.expedition.take().map_or_else(|| refuse("No party has been below."), |_| Ok(())),
    }
}

enum Step {
    Do(Deed),
    Record(Vec<Toll>),
}

fn play(world: &mut World, step: Step) -> OrderResult {
    if run(world, act, step)? {
        run_alone(world, come_home);
        run_alone(world, open_what_is_reached);
    }
    Ok(())
}

/// Refuses if the place cannot be reached, or if the outfit is not one that can go.
fn gather_the_party(
    In((OpeningId(id, nth), outfit)): In<(OpeningId, Outfit)>,
    (delving, land, rulebook): (Res<Delving>, Res<Land>, Res<Rulebook>),
    (clock, partnership): (Res<Clock>, Res<Partnership>),
    claims: Claims<(&Claim, &Landmarks, Access)>,
    crews: Crews,
) -> Result<Party, Refusal> {
    let (claim, landmarks, access) = claims.get(id);
    claim.must_be_open()?;
    let spot = landmarks.open_place(nth)?.spot;
    if access.is_cut_off(spot) {
        return refuse("Rubble is in the way.");
    }
    if access.closures.has(spot.passage, Closure::Flooded) {
        return refuse("Water is in the way.");
    }
    let (seed, rules) = (land.region.seed, &rulebook.rules);
    let for_hire = delving.guild.for_hire(seed, rules);
    let delver = |&(who, maps): &(Who, bool)| {
        let found = match who {
            Who::Hired(nth) => for_hire.get(nth).filter(|_| delving.laid_up.until(nth, clock.0).is_none()).cloned(),
            Who::Crew(worker) => {
                let member = crews.find(id, worker).ok().filter(MemberItem::can_fight);
                member.map(|member| {
                    let whole = Delver::of_the_crew(member.worker, *member.post, seed, rules);
                    let spells = partnership
                        .partners
                        .get(&worker)
                        .map(|it| it.spells_left(whole.spells.clone(), clock.0))
                        .unwrap_or_default();
                    Delver { damage: member.hurt.map_or(0, |hurt| hurt.damage), spells, ..whole }
                })
            }
        };
        found.map(|delver| Delver { maps, ..delver })
    };
    let each_once = outfit.members.iter().map(|(who, _)| who).collect::<BTreeSet<_>>().len() == outfit.members.len();
    match outfit.members.iter().map(delver).collect::<Option<Vec<_>>>() {
        _ if !(1..=LARGEST_PARTY).contains(&outfit.members.len()) => {
            refuse(format!("A party has from 1 to {LARGEST_PARTY} members."))
        }
        _ if outfit.gear.values().any(|count| *count > MOST_GEAR) => {
            refuse(format!("A party carries at most {MOST_GEAR} of anything."))
        }
        Some(members) if each_once => Ok(Party { members, gear: outfit.gear.clone(), ..Party::default() }),
        _ => refuse("Only the fit people of this mine, and adventurers who are not laid up, can go."),
    }
}

fn set_out(
    In((opening, outfit, party)): In<(OpeningId, Outfit, Party)>,
    mut commands: Commands,
    mut context: ShiftContext,
    mut delving: ResMut<Delving>,
    claims: Claims<(&Workings, &Landmarks, &Crew)>,
    networks: Networks,
    incidents: IncidentReader,
) -> OrderResult {
    let (id, now, rules) = (opening.0, context.now(), context.rules());
    let (workings, landmarks, crew) = claims.get(id);
    let place = landmarks.open_place(opening.1)?;
    let (kind, outlay) = (place.kind().expect("it lies open"), outfit.fees(rules) + outfit.price_of_the_gear(rules));
    context.buy(id, "An expedition's fees and gear", outlay)?;
    let names: Vec<_> = party.members.iter().map(|member| member.name.clone()).collect();
    context.tell(id, News::Work, format!("{} {} into the {kind}.", listed(&names), agree(names.len(), "goes", "go")));
    for worker in party.members.iter().filter_map(|member| worker_of(member, crew)) {
        commands.entity(worker).insert(Exploring);
    }

    let Delving { visited, expedition, drawn, .. } = &mut *delving;
    let own = drawn.at(id, kind, place.anchor);
    let nth = visited.iter().position(|visited| visited.opening == opening).unwrap_or_else(|| {
        let built = || build(kind, seed_of(context.dice(id).state.seed, id, place.anchor), rules);
        visited.push(Visited::first(opening, own.map_or_else(built, |own| Dungeon::clone(own))));
        visited.len() - 1
    });
    let visited = &mut visited[nth];
    // Any band that came out at the breach retreats to the first room.
    let band = incidents.holding(id, place).and_then(|at| incidents.view(at).band).filter(|band| band.count > 0);
    let first_room = &mut visited.dungeon.rooms[0];
    if band.is_some() || own.is_none() {
        (first_room.dwellers, first_room.is_alert, first_room.is_expected) =
            (band.map(|band| Band { slain: 0, ..band }), true, true);
    }
    visited.chart.heading_deg =
        position_of(place.anchor, &networks.of(workings)).map_or(0.0, |position| position.heading_deg);
    let expedition = expedition.insert(Expedition { outlay, ..Expedition::setting_out(opening, kind, party, now) });
    Delve::of(expedition, visited, rules, context.dice(id)).begin(outfit.light);
    Ok(())
}

/// The entity of a member of the party who is one of the mine's crew.
fn worker_of(member: &Delver, crew: &Crew) -> Option<Entity> {
    if let Who::Crew(id) = member.who { crew.find(id).ok() } else { None }
}

/// Plays one deed. Returns whether the expedition is then over.
fn act(
    In(step): In<Step>,
    mut commands: Commands,
    mut context: ShiftContext,
    mut delving: ResMut<Delving>,
    claims: Claims<(&Landmarks, &Crew)>,
    incidents: IncidentReader,
) -> Result<bool, Refusal> {
    let Delving { visited, expedition: Some(expedition), guild, .. } = &mut *delving else {
        return refuse("No party is below.");
    };
    let (OpeningId(id, nth), rules) = (expedition.opening, context.rules());
    let (landmarks, crew) = claims.get(id);
    let visited =
        visited.iter_mut().find(|visited| visited.opening == expedition.opening).expect("it was made on setting out");
    let were_dead: Vec<_> =
        expedition.party.members.iter().filter(|member| member.is_dead).map(|member| member.who).collect();
    let mut delve = Delve::of(expedition, visited, rules, context.dice(id));
    match &step {
        Step::Do(deed) => delve.act(*deed),
        Step::Record(tolls) => delve.record(tolls),
    }?;

    for member in expedition.party.members.iter().filter(|member| member.is_dead && !were_dead.contains(&member.who)) {
        let dies = format!("dies in the {}", expedition.kind);
        if let Who::Hired(nth) = member.who {
            guild.bury(nth);
            commands.queue(tell_afterwards(
                id,
                News::Death,
                format!("{}, a hired {}, {dies}.", member.name, member.trade),
            ));
        } else {
            commands.trigger(Kill::by([&dies; 2], id, worker_of(member, crew).into_iter().collect()));
            // The DM has said so himself, and is not asked again.
            if let (Step::Record(_), Who::Crew(worker)) = (&step, member.who) {
                commands.queue(move |world: &mut World| _ = dm::apply(world, id, DmOrder::LetDie(worker, true)));
            }
        }
    }
    // The band that holds the passage is the first room's band, so copy its losses to the incident.
    if let Some(at) = incidents.holding(id, landmarks.0[nth]) {
        match visited.dungeon.rooms[0].dwellers {
            Some(left) => run_later(&mut commands, set_the_band, (at, left)),
            None => commands.queue(move |world: &mut World| conclude(world, at, Next::Gone)),
        }
    }
    Ok(matches!(step, Step::Do(Deed::Leave)) || expedition.party.standing().next().is_none())
}

fn set_the_band(In((at, left)): In<(At, Band)>, mut incidents: IncidentWriter) {
    incidents.band(at).into_iter().for_each(|band| *band = left);
}

/// Ends an expedition: records the state of the place, applies wounds to the crew, and books the treasure.
fn come_home(
    mut commands: Commands,
    mut context: ShiftContext,
    mut delving: ResMut<Delving>,
    mut claims: Claims<(&mut Landmarks, &mut Closures, &Crew)>,
) {
    let Delving { visited, expedition: Some(expedition), laid_up, .. } = &mut *delving else { return };
    let OpeningId(id, nth) = expedition.opening;
    let (mut landmarks, mut closures, crew) = claims.get_mut(id);
    let place = &mut landmarks.0[nth];
    place.mood = match place.mood {
        Mood::Sealed => Mood::Sealed,
        _ if visited.iter().any(|visited| visited.opening == expedition.opening && visited.dungeon.is_cleared()) => {
            Mood::Cleared
        }
        _ if expedition.has_stirred_it_up => Mood::Stirred,
        as_it_was => as_it_was,
    };
    if place.mood == Mood::Cleared {
        set_closed(&mut closures, place.spot.passage, Closure::Abandoned, false);
    }

    let (party, kind) = (&expedition.party, expedition.kind);
    let living = || party.members.iter().filter(|member| !member.is_dead);
    for (worker, damage) in living().filter_map(|member| Some((worker_of(member, crew)?, member.damage))) {
        commands.entity(worker).remove::<(Exploring, Hurt)>().insert_if(Hurt { damage }, || damage > 0);
    }
    for member in living() {
        if let Who::Hired(nth) = member.who {
            let days = member.damage.div_ceil(context.rules().injury.healed_per_day);
            laid_up.0.insert(nth, ShiftNumber(context.now().0.saturating_add(days.saturating_mul(SHIFTS_PER_DAY))));
        }
    }
    let came_out = living().next().is_some();
    let treasure = if came_out { party.haul.worth() } else { Gp::ZERO };
    let adventurers = living().filter(|member| matches!(member.who, Who::Hired(_))).count() as u32;
    let shares = treasure.percent(context.rules().loads.share_percent * adventurers);
    context.enter(id, Account::Sales, format!("Treasure from the {kind}"), treasure);
    context.enter(id, Account::Wages, "The adventurers' shares", Gp::ZERO - shares);
    if came_out {
        let turns = count(expedition.now.whole_turns(), "turn");
        context.tell(
            id,
            News::Strike,
            format!("After {turns}, the party comes out of the {kind} with {}.", party.haul),
        );
    } else {
        context.tell(id, News::Peril, format!("The party does not come back from the {kind}."));
    }
    expedition.ending = Some(Homecoming { came_out, treasure, shares, mood: place.mood });
}

impl Visited {
    pub(super) fn first(opening: OpeningId, dungeon: Dungeon) -> Self {
        Self { opening, dungeon, chart: Chart::default(), bearings: Bearings::default() }
    }
}

impl Expedition {
    pub(super) fn setting_out(opening: OpeningId, kind: DungeonKind, party: Party, began: ShiftNumber) -> Self {
        Self {
            opening,
            kind,

            party,
            outlay: Gp::ZERO,
            began,
            now: Ticks::NONE,
            here: CellId::BREACH,
            felt: Square::BREACH,
            facing: Way::Ahead,
            lit: Vec::new(),
            flame: None,
            finds_traps_until: Ticks::NONE,
            rest_due: Ticks::NONE,
            next_check: Ticks::NONE,
            night: None,
            is_roped: false,
            probes_every_square: false,

            has_stirred_it_up: false,
            foes: None,
            held_by: None,
            deeds: 0,
            last_deed: None,
            spectacle: None,
            log: Vec::new(),
            ending: None,
        }
    }
}
