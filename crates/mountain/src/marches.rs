//! Bands that come in somewhere and walk toward something. The doors and guard posts on their way decide where they are met.

use crate::market::worth_in_store;
use crate::mountain::{Character, Mountain, THE_MINE};
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};
use shiftboss_rules::calendar::{SHIFTS_PER_DAY, ShiftNumber, WEEKS_PER_QUARTER};
use shiftboss_rules::digging::Rock;
use shiftboss_rules::fight::Creature;
use shiftboss_rules::forcing;
use shiftboss_rules::mountain::buildings::Building;
use shiftboss_rules::units::Feet;
use shiftboss_sim::claim::Claim;
use shiftboss_sim::claim::index::part_of;
use shiftboss_sim::common::context::{Clock, ShiftContext, tell_afterwards};
use shiftboss_sim::common::ids::{ClaimId, IncidentId, PassageId};
use shiftboss_sim::common::journal::News;
use shiftboss_sim::common::places::Spot;
use shiftboss_sim::common::rulebook::{HazardFamily, Rulebook};
use shiftboss_sim::common::running::{run, run_alone};
use shiftboss_sim::hazard_play::course::{begin, conclude, passages_at_work};
use shiftboss_sim::hazard_play::step_runner::{state_of, take_steps};
use shiftboss_sim::incidents::definition::{Next, Step};
use shiftboss_sim::incidents::hidden::Presets;
use shiftboss_sim::incidents::incident::{At, IncidentReader, IncidentWriter, Incidents, Phase};
use shiftboss_sim::incidents::kind::HazardKind;
use shiftboss_sim::incidents::sacking::gets_through;
use shiftboss_sim::incidents::steps::{CONFRONT, TAKE_THE_PASSAGE};
use shiftboss_sim::ore::stock;
use shiftboss_sim::ore::stock::Stocks;
use shiftboss_sim::people;
use shiftboss_sim::people::assignments::Assignments;
use shiftboss_sim::workings::access::Access;
use shiftboss_sim::workings::fixtures::{Fixtures, HungDoor};
use shiftboss_sim::workings::landmarks::{Landmarks, Mood};
use shiftboss_sim::workings::network::{Network, Networks};
use shiftboss_sim::workings::passages::Workings;

/// Where the ore is kept, if there is no strongroom.
const THE_CAMP: Spot = Spot { passage: PassageId::FIRST, at: Feet::ZERO };

/// One band on its way. The rest of it is the incident's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct March {
    pub incident: IncidentId,
    /// It has wits, and makes for the store. Otherwise it makes for the nearest gang.
    pub wants_the_store: bool,
    /// From where it is to its goal. Two spots that follow each other are in one passage, or at one junction.
    pub way: Vec<Spot>,
    /// The shifts that it has spent at the door in front of it.
    pub tries: u32,
}

/// What a band comes to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Obstacle {
    Door(HungDoor),
    GuardPost(Spot),
}

impl March {
    /// Each part of its way that is along a passage.
    pub fn walks(&self) -> impl Iterator<Item = [Spot; 2]> + Clone {
        self.way.windows(2).filter(|pair| pair[0].passage == pair[1].passage).map(|pair| [pair[0], pair[1]])
    }

    pub fn length(&self) -> Feet {
        self.walks().map(|[from, to]| apart(from, to)).sum()
    }

    /// The spot this much further on, or else its goal.
    pub fn spot_after(&self, mut feet: Feet) -> Spot {
        for [from, to] in self.walks() {
            if feet < apart(from, to) {
                return Spot { at: if from.at < to.at { from.at + feet } else { from.at - feet }, ..from };
            }
            feet -= apart(from, to);
        }
        self.way[self.way.len() - 1]
    }

    /// What stands in its way, in order, each with its distance. A post that it is at has been passed.
    pub fn obstacles(&self, doors: &[HungDoor], mountain: &Mountain) -> Vec<(Feet, Obstacle)> {
        let (mut found, mut walked) = (Vec::new(), Feet::ZERO);
        for [from, to] in self.walks() {
            let distance = |spot: Spot| {
                let is_on_it =
                    spot.passage == from.passage && (from.at.min(to.at)..=from.at.max(to.at)).contains(&spot.at);
                is_on_it.then(|| walked + apart(from, spot))
            };
            found.extend(doors.iter().filter_map(|door| Some((distance(door.spot)?, Obstacle::Door(*door)))));
            let posts = mountain
                .spots_of(Building::GuardPost)
                .filter_map(|spot| Some((distance(spot)?, Obstacle::GuardPost(spot))));
            found.extend(posts.filter(|(feet, _)| *feet > Feet::ZERO));
            walked += apart(from, to);
        }
        found.sort_by_key(|(feet, _)| *feet);
        found.dedup();
        found
    }
}

fn apart(one: Spot, other: Spot) -> Feet {
    one.at.max(other.at) - one.at.min(other.at)
}

/// Who is coming, and where they come in. Raiders who need go no further than the camp have no spot.
fn who_comes(
    mut context: ShiftContext,
    mountain: Res<Mountain>,
    mine: Single<(&Claim, &Workings, &Landmarks, &Stocks, &Assignments, Access)>,
    networks: Networks,
    incidents: IncidentReader,
) -> Option<(Creature, Option<Spot>)> {
    let ((claim, workings, landmarks, stocks, assignments, access), rules) = (mine.into_inner(), context.rules());
    let is_busy = incidents
        .at(THE_MINE)
        .any(|(_, incident)| incident.kind.is_fought() && incident.phase != Phase::Past && incident.due.is_some());
    if is_busy || !context.options().plays(HazardFamily::Monsters) {
        return None;
    }
    let (network, rule) = (networks.of(workings), &rules.bands);
    let open =
        network.passages().filter(|it| it.is_begun() && it.part_of.is_none() && !access.closures.is_walled_up(it.id));
    let (ends, at_work): (Vec<_>, _) =
        (open.map(|passage| (passage.floor_at(passage.dug).z, passage.end())).collect(), passages_at_work(assignments));
    // A band comes in where nobody is digging, and so always has some way to walk.
    let quiet_ends = ends.iter().filter(|(_, spot)| !at_work.contains(&spot.passage));
    let has_reached_the_bedrock = ends.iter().any(|(height, _)| claim.rock_at(*height) == Rock::Hard);
    let deepest = quiet_ends.clone().min_by(|one, other| one.0.total_cmp(&other.0));
    let in_the_bedrock = deepest.filter(|_| has_reached_the_bedrock).map(|(_, spot)| *spot);
    let furthest = quiet_ends.map(|(_, spot)| *spot).max_by_key(|spot| access.distance_out(*spot));
    let mut sources: Vec<(u32, &[Creature], Option<Spot>)> = Vec::new();
    for place in landmarks.0.iter().filter(|place| place.lies_open() && place.mood != Mood::Cleared) {
        let percent = rule.place_percent / if place.door.is_some() { 3 } else { 1 };
        sources.extend(place.kind().map(|kind| (percent, &kind.dwellers()[..3], Some(place.spot))));
    }
    sources
        .extend(in_the_bedrock.map(|spot| {
            (rule.bedrock_percent, &[Creature::Duergar, Creature::Spider, Creature::Drow][..], Some(spot))
        }));
    if mountain.character == Character::Haunted && network.length() > Feet::whole(500) && furthest.is_some() {
        sources.push((rule.bedrock_percent, &[Creature::Skeleton, Creature::Ghoul], furthest));
    }
    let thousands = (worth_in_store(claim, stocks, rules).get() / 1000.0) as u32;
    let mouth = access.routes.mouths.last().copied().filter(|_| mountain.count_of(Building::Strongroom) > 0);
    sources.push((
        rule.store_percent.saturating_mul(thousands).min(rule.most_percent),
        &[Creature::Bandit, Creature::Orc],
        mouth,
    ));
    sources.into_iter().zip(0..).filter(|((percent, ..), _)| *percent > 0).find_map(
        |((percent, creatures, spot), nth)| {
            let mut dice = context.dice(ClaimId::COMPANY);
            let roll = dice.for_the_town("a band", nth);
            (roll <= percent).then(|| (creatures[roll as usize % creatures.len()], spot))
        },
    )
}

pub(crate) fn check_for_a_band(world: &mut World) {
    let Some((creature, spot)) = run_alone(world, who_comes) else { return };
    let (rules, quarters) =
        (&world.resource::<Rulebook>().rules, world.resource::<Clock>().0.week() / WEEKS_PER_QUARTER);
    let hit_dice = Some(rules.bands.hit_dice + rules.bands.more_each_quarter * quarters.min(rules.demand.quarters));
    let presets =
        Presets { creature: Some(creature), hit_dice, passage: spot.map(|spot| spot.passage), ..Presets::default() };
    let kind = if spot.is_some() { HazardKind::Marauders } else { HazardKind::Raid };
    if let Some((incident, spot)) = begin(world, THE_MINE, kind, presets).zip(spot) {
        let march = March { incident, wants_the_store: creature.is_clever(), way: vec![spot], tries: 0 };
        world.resource_mut::<Mountain>().marches.push(march);
    }
}

/// How a shift's march has ended.
enum Progress {
    GoesOn,
    MeetsTheGuards,
    GivesUp(&'static str),
    Arrives,
}

/// Finds the band's way afresh, since a door or a wall may have been put in it. It is left as it is if there is none.
fn find_the_way(
    In(nth): In<usize>,
    mut mountain: ResMut<Mountain>,
    mine: Single<(&Workings, &Fixtures, &Assignments, Access)>,
    networks: Networks,
) -> bool {
    let (workings, fixtures, assignments, access) = mine.into_inner();
    let (network, store) = (networks.of(workings), mountain.spots_of(Building::Strongroom).next().unwrap_or(THE_CAMP));
    let march = &mut mountain.marches[nth];
    let place = |spot: &Spot| network.passage(spot.passage).floor_at(spot.at);
    let (here, at_work) =
        (march.way[0], passages_at_work(assignments).into_iter().filter(|id| network.passage(*id).is_begun()));
    let gang =
        at_work.map(|passage| network.end_of(passage)).min_by_key(|end| Feet::new(place(end).distance(place(&here))));
    let way = fixtures.way_to(gang.filter(|_| !march.wants_the_store).unwrap_or(store), Some(here), false, access);
    way.filter(|_| !access.closures.is_walled_up(here.passage)).map(|way| march.way = way.turnings).is_some()
}

fn walk(
    In((nth, at, has_just_come)): In<(usize, At, bool)>,
    mut context: ShiftContext,
    mut mountain: ResMut<Mountain>,
    mut incidents: IncidentWriter,
    mine: Single<(&Workings, &mut Fixtures)>,
    networks: Networks,
) -> Progress {
    let ((workings, mut fixtures), rules, network) = (mine.into_inner(), context.rules(), &networks);
    let (network, pace) =
        (network.of(workings), Feet::whole(if has_just_come { 0 } else { rules.bands.ft_per_shift.into() }));
    let obstacle = mountain.marches[nth]
        .obstacles(&fixtures.doors, &mountain)
        .into_iter()
        .next()
        .filter(|(feet, _)| *feet <= pace && !has_just_come);
    let (has_posts, march) = (mountain.count_of(Building::GuardPost) > 0, &mut mountain.marches[nth]);
    let (length, here) = (march.length(), march.spot_after(obstacle.map_or(pace, |(feet, _)| feet)));
    march.way[0] = here;
    let (view, incident) = (incidents.view(at), incidents.state(at));
    incident.move_to(network.passage(here.passage), here.at);
    // It strikes by arriving, so its day is kept from coming.
    incident.due = Some(ShiftNumber(context.now().0 + 2 + (length.get() / f64::from(rules.bands.ft_per_shift)) as u32));
    let goal = if march.wants_the_store { "the store" } else { "the sound of picks" };
    incident.text = format!("{} {}, making for {goal}.", view.who_does("is", "are"), network.place_in_words(here));
    match obstacle.zip(view.band) {
        Some(((_, Obstacle::GuardPost(_)), _)) => Progress::MeetsTheGuards,
        Some(((_, Obstacle::Door(door)), band)) => {
            march.tries += 1;
            if gets_through(band, forcing::Barrier::bought(door.kind, rules), &mut context.dice(THE_MINE)) {
                march.tries = 0;
                fixtures.doors.retain(|other| *other != door);
                context.tell(
                    THE_MINE,
                    News::Peril,
                    format!("The {} in {} is broken down.", door.kind.in_full(), network.name(here.passage)),
                );
                return Progress::GoesOn;
            }
            match march.tries {
                tries if tries >= rules.bands.tries => {
                    Progress::GivesUp("The door holds, and they go back the way they came.")
                }
                2 if has_posts => Progress::MeetsTheGuards,
                _ => Progress::GoesOn,
            }
        }
        None if length <= pace && !has_just_come => Progress::Arrives,
        None => Progress::GoesOn,
    }
}

fn rob_the_store(
    In(at): In<At>,
    mut context: ShiftContext,
    mut incidents: IncidentWriter,
    mine: Single<(&Claim, &mut Stocks)>,
) {
    let ((claim, mut stocks), rules) = (mine.into_inner(), context.rules());
    let before = worth_in_store(claim, &stocks, rules);
    stocks.plunder(rules.bands.loot_percent, stock::Fate::Stolen, claim, &mut context);
    let (loot, who) =
        ((before - worth_in_store(claim, &stocks, rules)).rounded(), incidents.view(at).who_does("breaks", "break"));
    incidents.report(
        at,
        News::Theft,
        format!("{who} into the store, and ore worth {loot} is carried off."),
        &mut context,
    );
}

/// Armed miners stand and fight, and the guards then come to them. Otherwise the band is on them before any guard can come.
const FALL_ON_THE_DIGGERS: &[Step] = &[
    Step::Report(News::Peril, |it| format!("{} on the diggers in {}.", it.who_does("falls", "fall"), it.passage_name)),
    Step::WhenIt(|it| it.miners_armed, &[CONFRONT]),
    Step::Change(|it| it.won = None),
    TAKE_THE_PASSAGE,
];

fn arrive(world: &mut World, at: At, march: &March) -> Next {
    let has_found_a_gang = run_alone(world, |assignments: Single<&Assignments>| passages_at_work(&assignments))
        .contains(&march.way[0].passage);
    if march.wants_the_store || !has_found_a_gang {
        run(world, rob_the_store, at);
        return Next::Over;
    }
    let days = HazardKind::Marauders.row(&world.resource::<Rulebook>().rules).stays_days;
    let due = ShiftNumber(world.resource::<Clock>().0.0 + days * SHIFTS_PER_DAY);
    let incident = state_of(world, at);
    (incident.phase, incident.due) = (Phase::Upon, Some(due));
    take_steps(world, at, FALL_ON_THE_DIGGERS)
}

fn band_on_its_way(In(id): In<IncidentId>, incidents: IncidentReader) -> Option<At> {
    incidents.at(THE_MINE).find(|(_, incident)| incident.id == id && incident.phase == Phase::Sign).map(|(at, _)| at)
}

pub(crate) fn march_on(world: &mut World) {
    for nth in (0..world.resource::<Mountain>().marches.len()).rev() {
        people::refresh(world);
        let march = &world.resource::<Mountain>().marches[nth];
        let (id, now) = (march.incident, world.resource::<Clock>().0);
        let has_just_come = part_of::<Incidents>(world, THE_MINE)
            .record
            .get(id.0 as usize)
            .is_some_and(|(_, came)| now.0 < came.0 + SHIFTS_PER_DAY);
        if let Some(at) = run(world, band_on_its_way, id) {
            let has_a_way = run(world, find_the_way, nth);
            let outcome = if has_a_way {
                run(world, walk, (nth, at, has_just_come))
            } else {
                Progress::GivesUp("They find no way on, and are not seen again.")
            };
            run(world, find_the_way, nth);
            let next = match outcome {
                Progress::GoesOn => Next::GoesOn,
                Progress::MeetsTheGuards => take_steps(world, at, &[CONFRONT]),
                Progress::GivesUp(why) => {
                    tell_afterwards(THE_MINE, News::Peril, why.into())(world);
                    Next::Gone
                }
                Progress::Arrives => arrive(world, at, &world.resource::<Mountain>().marches[nth].clone()),
            };
            conclude(world, at, next);
        }
        if run(world, band_on_its_way, id).is_none() {
            world.resource_mut::<Mountain>().marches.remove(nth);
        }
    }
}
