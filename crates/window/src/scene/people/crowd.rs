//! Each worker's figure, kept from frame to frame, so that he walks from one task to the next.

use crate::scene::diorama::Diorama;
use crate::scene::mesh::course::Frame;
use crate::scene::mesh::visual_rng::VisualRng;
use crate::scene::models::build::{Build, Head};
use crate::scene::models::camp::Camp;
use crate::scene::models::figure::Action;
use crate::scene::people::tasks::{Load, Stand, Task, Tasks};
use crate::scene::ways::Ways;
use crate::scene::ways::route::{Footing, Pace, Route};
use bevy::prelude::*;
use shiftboss_game::views::{Duty, WorkerId, WorkerView, Worksite};
use shiftboss_rules::calendar::ShiftNumber;
use shiftboss_rules::people::Job;
use std::collections::{BTreeMap, BTreeSet};

const TO_WORK: Pace = Pace { ft_per_second: 11.0, most_seconds: 9.0 };
const TO_A_RESCUE: Pace = Pace { ft_per_second: 24.0, most_seconds: 2.5 };
const HAULING: Pace = Pace { ft_per_second: 5.5, most_seconds: 36.0 };
/// Those who set out together go this far apart.
const SECONDS_APART: f32 = 0.45;
/// A load is taken up, or a timber is held, for this share of a round trip.
const AT_THE_WORK: [f32; 2] = [0.06, 0.35];
/// A figure whose place has moved by more than this walks there by the passages.
const A_FEW_STEPS_FT: f32 = 14.0;
/// A way from one place underground to another takes a search of the mine. Any more than this wait for the next frame.
const SEARCHES_IN_A_FRAME: u32 = 3;
const SECONDS_LYING_DEAD: f32 = 10.0;

struct Journey {
    route: Route,
    /// It is negative while he waits his turn.
    seconds: f32,
}

/// What the crew has begun in this frame.
#[derive(Default)]
struct Begun {
    journeys: u32,
    searches: u32,
}

pub struct Actor {
    name: String,
    pub build: Build,
    pub duty: Duty,
    pub stand: Stand,
    pub is_indoors: bool,
    journey: Option<Journey>,
    /// How far he is through a round trip, from 0 to 1.
    lap: f32,
}

#[derive(Default)]
pub struct Crowd {
    pub actors: BTreeMap<WorkerId, Actor>,
    /// Those who have just died, each with the seconds since.
    pub dead: Vec<(WorkerId, Actor, f32)>,
    /// The last shift seen, how many passages there were, and how many had died by then.
    seen: Option<(ShiftNumber, usize, usize)>,
}

fn build_of(hand: &WorkerView) -> Build {
    let build = Build::of(hand.worker.race);
    if hand.post.job == Job::Guard { Build { head: Head::Helm, ..build } } else { build }
}

/// Each keeps to his right, so that those who meet can pass.
fn on_the_way(footing: Footing, is_going_back: bool, action: Action, diorama: &Diorama) -> Stand {
    let Footing { place, spot, climb } = footing;
    if climb != 0.0 {
        return Stand { place, action: Action::Climb, spot };
    }
    let facing = Frame::level(place.floor, if is_going_back { -place.ahead } else { place.ahead });
    let width_ft = spot.map_or(10.0, |spot| diorama.layout.size(spot.passage).x.min(10.0));
    let aside = if action == Action::PushTub(true) { 0.0 } else { 0.24 * width_ft };
    Stand { place: Frame::level(facing.at(aside, 0.1), facing.ahead), action, spot }
}

fn fetching(route: &Route, load: Load, lap: f32, diorama: &Diorama) -> Stand {
    let stay = AT_THE_WORK[usize::from(load == Load::Timber)];
    let trip = 2.0 * (lap - stay).max(0.0) / (1.0 - stay);
    let footing = route.at(HAULING.distance_ft(route.length(), 1.0 - (trip - 1.0).abs()), &diorama.layout);
    let is_outward = trip < 1.0;
    let action = match load {
        Load::Timber if lap < stay => Action::HoldTimber,
        Load::Timber if !is_outward => Action::CarryTimber,
        Load::Rock if lap < stay => Action::Shovel,
        Load::Rock if footing.spot.is_some() && diorama.mine().claim.has_rails => Action::PushTub(is_outward),
        Load::Rock => Action::PushBarrow(is_outward),
        Load::Water if is_outward => Action::Carry,
        Load::Timber | Load::Water => Action::Walk,
    };
    on_the_way(footing, !is_outward || lap < stay, action, diorama)
}

/// None if there is no way, as from behind a fall.
fn route_between(from: Stand, to: Stand, diorama: &Diorama) -> Option<Route> {
    let (mine, layout) = (diorama.mine(), &diorama.layout);
    let route = match (from.spot, to.spot) {
        (None, None) => return Some(Route::straight([from.place.floor, to.place.floor], None)),
        (Some(spot), None) => diorama.way_out(spot)?,
        (None, Some(spot)) => diorama.way_out(spot)?.reversed(),
        (Some(start), Some(goal)) => Ways::from(mine, vec![start]).route_to(mine, layout, goal)?,
    };
    Some(route.starting_from(from.place.floor, from.spot, layout).on_to(to.place.floor, to.spot, layout))
}

impl Actor {
    fn stand_for(&self, task: &Task, diorama: &Diorama) -> Stand {
        match *task {
            Task::Stay(stand) | Task::Thrown(stand) => stand,
            Task::Fetch(ref route, load) => fetching(route, load, self.lap, diorama),
            Task::Indoors(door) => Stand { place: Frame::level(door, Vec3::X), action: Action::Stand, spot: None },
        }
    }

    fn see_to(&mut self, (task, duty): (&Task, Duty), seconds: f32, begun: &mut Begun, diorama: &Diorama) {
        if let Task::Fetch(route, _) = task {
            let lap_seconds = 2.2 * HAULING.seconds_for(route.length()).max(2.0);
            self.lap = (self.lap + if self.journey.is_none() { seconds / lap_seconds } else { 0.0 }).fract();
        }
        let goal = self.stand_for(task, diorama);
        let is_a_rescue = matches!(duty, Duty::Work(Worksite::Heap(_))) && diorama.mine().trapped() > 0;
        let (pace, gait) = if is_a_rescue { (TO_A_RESCUE, Action::Run) } else { (TO_WORK, Action::Walk) };
        let is_far = goal.place.floor.distance(self.stand.place.floor) > A_FEW_STEPS_FT;
        let has_moved = match task {
            Task::Stay(_) => is_far && (goal.spot.is_some() || self.stand.spot.is_some()),
            _ => false,
        };
        if matches!(task, Task::Thrown(_)) {
            self.journey = None;
        } else if self.duty != duty || has_moved && self.journey.is_none() {
            begun.searches += u32::from(self.stand.spot.is_some() && goal.spot.is_some());
            if begun.searches > SEARCHES_IN_A_FRAME {
                return;
            }
            let wait = if self.journey.is_none() && is_far && !is_a_rescue {
                SECONDS_APART * (begun.journeys % 10) as f32
            } else {
                0.0
            };
            begun.journeys += u32::from(is_far);
            self.journey = route_between(self.stand, goal, diorama).map(|route| Journey { route, seconds: -wait });
        }
        self.duty = duty;
        self.journey.take_if(|journey| {
            journey.seconds += seconds;
            journey.seconds > pace.seconds_for(journey.route.length())
        });
        self.is_indoors = matches!(task, Task::Indoors(_)) && self.journey.is_none();
        self.stand = match &self.journey {
            Some(Journey { seconds: ..0.0, .. }) => Stand { action: Action::Stand, ..self.stand },
            Some(Journey { route, seconds }) => {
                let distance = pace.distance_ft(route.length(), seconds / pace.seconds_for(route.length()));
                on_the_way(route.at(distance, &diorama.layout), false, gait, diorama)
            }
            None if matches!(task, Task::Stay(_)) && goal.spot.is_some() && !is_far => {
                let floor = self.stand.place.floor.move_towards(goal.place.floor, 60.0 * seconds);
                Stand { place: Frame { floor, ..goal.place }, ..goal }
            }
            None => goal,
        };
    }
}

impl Crowd {
    pub fn pass(&mut self, seconds: f32, diorama: &Diorama, camp: Camp) {
        let (mine, now) = (diorama.mine(), diorama.view().now);
        let before = self.seen.replace((now, mine.passages.len(), mine.claim.dead.len()));
        // After an undo everyone starts afresh, since his way may have been undone.
        let before = before.filter(|&(then, passages, _)| then <= now && passages <= mine.passages.len());
        let mut old = std::mem::take(&mut self.actors);
        if before.is_none() {
            old.clear();
            self.dead.clear();
        }
        // Those who fight are drawn with the fight.
        let fighters: BTreeSet<_> =
            diorama.replay.iter().flat_map(|it| &it.fight.defenders).filter_map(|it| it.worker).collect();
        fighters.iter().for_each(|id| _ = old.remove(id));
        let (mut tasks, mut begun) = (Tasks::at(diorama, camp), Begun::default());
        for hand in mine.crew.iter().filter(|hand| !fighters.contains(&hand.worker.id)) {
            let (id, duty) = (hand.worker.id, hand.duties[diorama.hours.crews_watch]);
            let known = old.remove(&id);
            let Some(task) = tasks.of(hand, duty) else { continue };
            let mut actor = known.unwrap_or_else(|| {
                // One who is new to the crew walks in from the edge of the camp.
                let stand =
                    Stand { place: Frame::level(camp.spot(42.0, 3.0), Vec3::X), action: Action::Walk, spot: None };
                let lap = (0.382 * id.0 as f32 + 0.1 * VisualRng::of([53, id.0.into()]).unit()).fract();
                let mut actor = Actor {
                    name: hand.worker.name.clone(),
                    build: build_of(hand),
                    duty: Duty::Delving,
                    stand,
                    is_indoors: false,
                    journey: None,
                    lap,
                };
                if before.is_none() {
                    (actor.duty, actor.stand) = (duty, actor.stand_for(&task, diorama));
                }
                actor
            });
            actor.build = build_of(hand);
            actor.see_to((&task, duty), seconds, &mut begun, diorama);
            self.actors.insert(id, actor);
        }
        let just_died: BTreeSet<_> = before.iter().flat_map(|(.., dead)| mine.claim.dead.iter().skip(*dead)).collect();
        let on_the_ground =
            old.into_iter().filter(|(_, it)| just_died.contains(&it.name) && it.stand.action != Action::Climb);
        self.dead.extend(on_the_ground.map(|(id, actor)| (id, actor, 0.0)));
        self.dead.retain_mut(|(_, _, since)| {
            *since += seconds;
            *since < SECONDS_LYING_DEAD
        });
    }

    pub fn is_anyone_on_his_way(&self) -> bool {
        self.actors.values().any(|actor| actor.journey.is_some())
    }
}
