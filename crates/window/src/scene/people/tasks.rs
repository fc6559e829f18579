//! Where each worker's duty puts him, and what he is seen doing there.

use crate::scene::diorama::Diorama;
use crate::scene::diorama::collapse::WARNING_SECONDS;
use crate::scene::mesh::course::Frame;
use crate::scene::mesh::visual_rng::VisualRng;
use crate::scene::models::camp::Camp;
use crate::scene::models::figure::Action;
use crate::scene::models::rubble::span_of;
use crate::scene::models::stream::{bed_height, half_width, midstream};
use crate::scene::ways::route::Route;
use crate::scene::ways::spot_at;
use bevy::prelude::*;
use shiftboss_game::views::{
    BayId, Caught, Closure, Duty, HeapEnd, Idleness, PassageId, Place, Spot, WorkerView, Worksite,
};
use shiftboss_rules::mountain::buildings::Building;
use std::cell::RefCell;
use std::f32::consts::TAU;

/// Of those in camp with one duty, any more than this are in the tents.
const MOST_OUT_OF_DOORS: usize = 14;
/// Any of a gang after this many haul.
const AT_THE_ROCK: usize = 6;

/// How a figure stands just now.
#[derive(Clone, Copy)]
pub struct Stand {
    pub place: Frame,
    pub action: Action,
    /// None is out of doors.
    pub spot: Option<Spot>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Load {
    /// Out, and back with none.
    Rock,
    /// In, and then held while it is fixed.
    Timber,
    Water,
}

pub enum Task {
    Stay(Stand),
    /// He is put there with no walk, as by a fall of rock.
    Thrown(Stand),
    /// To and fro, on a route from the work to the camp.
    Fetch(Route, Load),
    /// Out of sight, through a door at this point.
    Indoors(Vec3),
}

fn out_of_doors(at: Vec3, facing: Vec3, action: Action) -> Task {
    Task::Stay(Stand { place: Frame::level(at, facing), action, spot: None })
}

/// Gives the tasks of one crew in one frame.
pub struct Tasks<'a> {
    diorama: &'a Diorama,
    camp: Camp,
    /// How many have been given each duty so far.
    counts: Vec<(Duty, usize)>,
    buried: usize,
    /// The last way out that was asked for, which the rest of a gang asks for too.
    way_out: RefCell<Option<(Spot, Option<Route>)>>,
}

impl<'a> Tasks<'a> {
    pub fn at(diorama: &'a Diorama, camp: Camp) -> Self {
        Self { diorama, camp, counts: Vec::new(), buried: 0, way_out: RefCell::default() }
    }

    fn count(&mut self, duty: Duty) -> usize {
        let nth = self.counts.iter().rposition(|(theirs, _)| *theirs == duty).unwrap_or_else(|| {
            self.counts.push((duty, 0));
            self.counts.len() - 1
        });
        self.counts[nth].1 += 1;
        self.counts[nth].1 - 1
    }

    /// None for one who is away.
    pub fn of(&mut self, hand: &WorkerView, duty: Duty) -> Option<Task> {
        let (mine, layout, camp) = (self.diorama.mine(), &self.diorama.layout, self.camp);
        if let Some(caught) = hand.caught.filter(|_| !matches!(duty, Duty::Work(_))) {
            return Some(self.caught(caught));
        }
        let nth = self.count(if matches!(duty, Duty::Idle(_) | Duty::AtLeisure) {
            Duty::Idle(Idleness::NoRoom)
        } else {
            duty
        });
        let right = camp.frame.right();
        Some(match duty {
            Duty::Delving | Duty::Absent | Duty::Waiting => return None,
            Duty::Work(Worksite::Stream) => self.at_the_stream(nth),
            Duty::Work(Worksite::End(passage)) if layout.is_upright(passage, layout.shown(passage) + 0.01) => {
                self.in_a_shaft(passage, layout.shown(passage), nth)
            }
            Duty::Work(Worksite::End(passage)) => self.at_a_face(passage, layout.shown(passage), 1.0, nth),
            Duty::Work(Worksite::Heap(end)) => self.at_a_heap(end, nth)?,
            Duty::Shore | Duty::Help => self.at_the_timber(duty == Duty::Help, nth),
            Duty::Idle(Idleness::Closed(Closure::Flooded)) if let Some(task) = self.fleeing(hand, nth) => task,
            Duty::Guard
                if let Some(task) = self
                    .at_a_building(Building::GuardPost, nth, Action::StandGuard)
                    .filter(|_| !self.has_a_band_in_camp()) =>
            {
                task
            }
            Duty::Bail if let Some(task) = self.at_a_building(Building::Pump, nth, Action::Shovel) => task,
            _ if nth >= MOST_OUT_OF_DOORS => Task::Indoors(camp.quarters()),
            Duty::Guard => {
                let (side, rank) = self.side_and_rank(nth);
                let at = camp.spot(side * (43.0 - 3.0 * rank as f32), [1.0, 3.5][rank % 2]);
                out_of_doors(at, right * if self.has_a_band_in_camp() { 1.0 } else { side }, Action::StandGuard)
            }
            Duty::Bail if (nth as u32) < mine.affairs.water.pumps.min(3) => {
                out_of_doors(camp.pump(nth as u32) - right * 3.0, right, Action::Shovel)
            }
            Duty::Bail if mine.affairs.water.level_ft.is_some() || mine.affairs.water.inflow > 0.0 => {
                Task::Fetch(Route::straight([camp.spot(-7.0, 1.5), camp.spot(-27.0, 1.5)], None), Load::Water)
            }
            Duty::Smelt => {
                let furnace = camp.furnace(mine, mine.claim.smelter?);
                let (side, back) = ([-1.0, 1.0][nth % 2], (nth / 2) as f32);
                let at = furnace.point(side * 4.2, 0.0, 5.2 - back) + furnace.floor.right() * side * 2.6 * back;
                out_of_doors(at, furnace.floor.right() * -side, Action::Shovel)
            }
            Duty::Cut => {
                let side = right * [-1.0, 1.0][nth % 2];
                out_of_doors(camp.bench() + side * (3.6 + (nth / 2) as f32 * 2.0), -side, Action::Hammer)
            }
            Duty::Healing => {
                let at = camp.spot(-36.0 + 3.0 * (nth % 4) as f32, 4.0 + 2.0 * (nth / 4) as f32);
                out_of_doors(at, right, Action::Lie)
            }
            Duty::Bail | Duty::Idle(_) | Duty::AtLeisure => {
                self.lounging(nth + if duty == Duty::Bail { MOST_OUT_OF_DOORS } else { 0 })
            }
            Duty::OffWatch => {
                let around = Quat::from_rotation_y(TAU * (nth as f32 * 0.382 + 0.05)) * right;
                out_of_doors(camp.fire() + around * (4.4 + 0.16 * nth as f32), -around, Action::Sit)
            }
        })
    }

    /// A place on a passage's floor, facing its end if `way` is positive. `aside` is given for a passage 10 ft wide.
    fn on_the_floor(&self, passage: PassageId, [along, aside]: [f32; 2], way: f32, action: Action) -> Stand {
        let layout = &self.diorama.layout;
        let along = if layout.is_upright(passage, along) { layout.foot_of_the_ladder(passage, along) } else { along };
        let frame = layout.frame(passage, along);
        let place = Frame::level(frame.at(aside * layout.size(passage).x.min(24.0) / 10.0, 0.1), frame.ahead * way);
        Stand { place, action, spot: Some(spot_at(passage, along)) }
    }

    /// In a mountain, those who man a kind of building are shared out among all of that kind.
    fn at_a_building(&self, building: Building, nth: usize, action: Action) -> Option<Task> {
        let spots: Vec<_> = self.diorama.view().mountain.as_ref()?.spots_of(building).collect();
        let (spot, rank) = (spots.get(nth.checked_rem(spots.len())?)?, nth / spots.len());
        let along = (spot.at.get() as f32 - 2.5 - 2.5 * (rank / 2) as f32).max(0.0);
        Some(Task::Stay(self.on_the_floor(spot.passage, [along, [1.6, -1.6][rank % 2]], 1.0, action)))
    }

    fn caught(&mut self, Caught { spot, buried, .. }: Caught) -> Task {
        let (layout, along) = (&self.diorama.layout, spot.at.get() as f32);
        if !buried {
            let nth = self.count(Duty::Waiting);
            let place = [along - 1.5 * (nth / 2) as f32, [-3.0, 3.0][nth % 2]];
            return Task::Thrown(self.on_the_floor(spot.passage, place, 1.0, Action::Sit));
        }
        self.buried += 1;
        let (nth, mut rng) = (self.buried - 1, VisualRng::of([52, self.buried as i64]));
        let heap = self.diorama.mine().heaps.iter().find(|heap| heap.covers(spot)).map_or(along..along, span_of);
        let along =
            (along + [0.0, -6.0, -12.0, 6.0][nth / 3 % 4] + rng.signed()).min(heap.end - 1.0).max(heap.start + 1.0);
        let frame = layout.frame(spot.passage, along);
        let is_yet_to_fall = self.diorama.collapse.is_some_and(|it| it.seconds < WARNING_SECONDS + 0.4);
        let (up, action) = match is_yet_to_fall && !layout.is_upright(spot.passage, along) {
            true => (0.1, Action::Run),
            false => (0.6 + 2.5 * (nth % 3) as f32, Action::Struggle),
        };
        let place = Frame::level(frame.at(rng.signed() * 2.0, up), frame.ahead * rng.pick(&[-1.0, 1.0]));
        Task::Thrown(Stand { place, action, spot: Some(spot) })
    }

    /// One who was at the face that the water came through runs just ahead of it.
    fn fleeing(&self, hand: &WorkerView, nth: usize) -> Option<Task> {
        let (mine, surge) = (self.diorama.mine(), self.diorama.surge.as_ref()?);
        let at_his_face = || mine.faces.get(hand.post.face.index()).map(|face| face.passage);
        (mine.plan_of(hand.post).map(|plan| plan.id).or_else(at_his_face) == Some(surge.from.passage)).then_some(())?;
        let (route, distance) = (self.diorama.way_out(surge.from)?, surge.reach_ft() + 6.0 + 3.2 * nth as f32);
        let footing = Some(route.at(distance, &self.diorama.layout)).filter(|_| distance < route.length())?;
        let (aside, action) =
            if footing.climb == 0.0 { ([-2.4, 0.0, 2.4][nth % 3], Action::Run) } else { (0.0, Action::Climb) };
        let place = Frame::level(footing.place.at(aside, 0.1), footing.place.ahead);
        Some(Task::Thrown(Stand { place, action, spot: footing.spot }))
    }

    /// None if there is no way out from there.
    fn hauling(&self, from: Spot, load: Load, to: Vec3) -> Option<Task> {
        let mut last = self.way_out.borrow_mut();
        last.take_if(|(spot, _)| *spot != from);
        let (_, route) = last.get_or_insert_with(|| (from, self.diorama.way_out(from)));
        Some(Task::Fetch(route.clone()?.on_to(to, None, &self.diorama.layout), load))
    }

    /// Three swing at the rock, two shovel, and the rest haul. `way` is positive if they face the passage's end.
    fn at_a_face(&self, passage: PassageId, rock: f32, way: f32, nth: usize) -> Task {
        let (mine, layout) = (self.diorama.mine(), &self.diorama.layout);
        // The floor of the passage before counts as standing room too.
        let room = if way > 0.0 { rock + 8.0 } else { layout.shown(passage) - rock - 1.0 };
        let stand = |back: f32, aside: f32, action| {
            self.on_the_floor(passage, [rock - way * back.min(room), aside], way, action)
        };
        // The fourth hauls too, so that a small gang has a hauler.
        let hauls = nth >= AT_THE_ROCK || nth == 3;
        let is_ore = mine.passage(passage).face.is_some() && !mine.passage(passage).is_unfinished();
        let heap = if is_ore { self.camp.stock() } else { self.camp.tailings() } - self.camp.frame.ahead * 7.0;
        match nth {
            0..3 => Task::Stay(stand([2.0, 5.2, 3.6][nth], [-2.7, 2.6, 0.0][nth], Action::Swing)),
            _ if hauls && let Some(task) = self.hauling(spot_at(passage, rock - way * 14.0), Load::Rock, heap) => task,
            _ => Task::Stay(stand(1.0 + 2.0 * nth as f32, [-2.7, 2.7][nth % 2], Action::Shovel)),
        }
    }

    fn at_a_heap(&self, HeapEnd { heap, is_far_end }: HeapEnd, nth: usize) -> Option<Task> {
        let layout = &self.diorama.layout;
        let (passage, span) = self.diorama.mine().heaps.get(heap).map(|heap| (heap.passage, span_of(heap)))?;
        let (rock, way) = if is_far_end { (span.end, -1.0) } else { (span.start, 1.0) };
        let is_upright = layout.is_upright(passage, span.start.midpoint(span.end));
        let is_below_it = (layout.frame(passage, rock).floor.y < layout.middle(passage, rock + way).y) && is_upright;
        Some(match () {
            // There is nothing to stand on until the rock has come to rest, or under a plug in a shaft.
            _ if is_upright && (self.diorama.is_falling() || is_below_it) => {
                self.on_the_ladder(passage, rock - way * (1.0 + 6.5 * (nth + usize::from(is_below_it)) as f32), nth)
            }
            _ if is_upright => self.in_a_shaft(passage, (rock - way).max(0.0), nth),
            _ if self.diorama.is_falling() => {
                let along = (rock - way * (6.0 + 1.6 * nth as f32)).clamp(-4.0, layout.shown(passage) - 1.0);
                Task::Stay(self.on_the_floor(passage, [along, [-2.7, 0.0, 2.7][nth % 3]], -way, Action::Run))
            }
            _ => self.at_a_face(passage, rock - way * 1.5, way, nth),
        })
    }

    /// Those for whom the ladder is too short wait at its ends.
    fn on_the_ladder(&self, passage: PassageId, along: f32, nth: usize) -> Task {
        let layout = &self.diorama.layout;
        if along < 0.0 && self.diorama.mine().passage(passage).off.is_none() {
            return self.beside_the_mouth(passage, nth, Action::Stand);
        }
        let along = along.clamp(0.01, layout.shown(passage).max(0.01));
        let place = layout.on_the_ladder(passage, along);
        Task::Stay(Stand { place, action: Action::Climb, spot: Some(spot_at(passage, along)) })
    }

    fn beside_the_mouth(&self, passage: PassageId, nth: usize, action: Action) -> Task {
        let (mouth, side) =
            (self.diorama.layout.frame(passage, 0.0).floor, self.camp.frame.right() * [-1.0, 1.0][nth % 2]);
        out_of_doors(mouth + side * (8.0 + 1.5 * nth as f32) + self.camp.frame.ahead * 2.0, -side, action)
    }

    /// Four fit at the end of an upright passage. The rest haul the spoil away from its start.
    fn in_a_shaft(&self, passage: PassageId, along: f32, nth: usize) -> Task {
        let (layout, start) = (&self.diorama.layout, self.diorama.mine().passage(passage).off);
        let (end, tailings) = (layout.frame(passage, along), self.camp.tailings() - self.camp.frame.ahead * 13.0);
        match (nth, start) {
            (0..4, _) => {
                let (side, way) = ([-0.24, 0.24][nth % 2] * layout.size(passage).x, [1.0, -1.0][(nth / 2 + nth) % 2]);
                // In a raise they stand on a staging, under the rock.
                let staging =
                    if layout.frame(passage, along + 1.0).floor.y > end.floor.y { -along.min(7.0) } else { 0.05 };
                let place = Frame::level(end.point(side, staging, way * [0.4, 1.6][nth / 2]), end.ahead * way);
                let action = if nth < 2 { Action::Swing } else { Action::Shovel };
                Task::Stay(Stand { place, action, spot: Some(spot_at(passage, along)) })
            }
            (4, None) => self.beside_the_mouth(passage, 2, Action::Shovel),
            (_, None) => {
                let mouth = layout.frame(passage, 0.0).floor + self.camp.frame.right() * 7.0;
                Task::Fetch(Route::straight([mouth + self.camp.frame.ahead * 2.0, tailings], None), Load::Rock)
            }
            (_, Some(start)) => self.hauling(start, Load::Rock, tailings).unwrap_or_else(|| {
                let place = [start.at.get() as f32 - 3.0 - 1.2 * nth as f32, [-2.6, 2.6][nth % 2]];
                Task::Stay(self.on_the_floor(start.passage, place, 1.0, Action::Shovel))
            }),
        }
    }

    fn at_the_timber(&self, is_helping: bool, nth: usize) -> Task {
        let (mine, layout, camp) = (self.diorama.mine(), &self.diorama.layout, self.camp);
        let just_stood = mine.shoring.last_stood.filter(|(shift, _)| self.diorama.view().now.0 < shift.0 + 9);
        let can_be_worked = |bay: &BayId| {
            !layout.is_upright(bay.passage, bay.middle().at.get() as f32)
                && self.diorama.way_out(bay.middle()).is_some()
        };
        let Some(bay) = mine.next_to_shore.or(just_stood.map(|(_, bay)| bay)).filter(can_be_worked) else {
            // With no set to stand in a drift, they cut timber at the woodpile.
            let (across, way, action) =
                if is_helping { (2.5, -1.0, Action::HoldTimber) } else { (-3.0, 1.0, Action::Hammer) };
            let at = camp.woodpile() + camp.frame.right() * across + camp.frame.ahead * (2.0 * (nth % 3) as f32 - 1.0);
            return out_of_doors(at, camp.frame.right() * way, action);
        };
        let along = (bay.middle().at.get() as f32).min(layout.shown(bay.passage) - 4.0) - 7.0 * nth as f32;
        let fetching = || self.hauling(spot_at(bay.passage, along - 5.0), Load::Timber, camp.woodpile());
        let hammering =
            || Task::Stay(self.on_the_floor(bay.passage, [(along + 1.0).max(-4.0), -3.1], -1.0, Action::Hammer));
        is_helping.then(fetching).flatten().unwrap_or_else(hammering)
    }

    fn has_a_band_in_camp(&self) -> bool {
        let mut incidents = self.diorama.mine().affairs.incidents.iter();
        incidents.any(|it| it.band.is_some() && it.place == Place::Camp && it.won != Some(true))
    }

    /// Those in camp spread to both sides of the mouth, or keep to the left if a band has come from the right.
    fn side_and_rank(&self, nth: usize) -> (f32, usize) {
        if self.has_a_band_in_camp() { (-1.0, nth) } else { ([1.0, -1.0][nth % 2], nth / 2) }
    }

    /// The idle sit and lie about with their picks on the ground.
    fn lounging(&self, nth: usize) -> Task {
        let (side, rank) = self.side_and_rank(nth);
        let mut rng = VisualRng::of([50, nth as i64]);
        let at = self.camp.spot(side * (9.0 + 5.0 * (rank % 5) as f32) + rng.signed(), 1.5 + 3.0 * (rank / 5) as f32);
        let facing = Quat::from_rotation_y(0.6 * rng.signed()) * self.camp.frame.right() * rng.pick(&[-1.0, 1.0]);
        out_of_doors(at, facing, [Action::Lounge, Action::Lounge, Action::Sit][nth % 3])
    }

    /// Panners line both banks, outward from the camp.
    fn at_the_stream(&self, nth: usize) -> Task {
        let mut rng = VisualRng::of([51, nth as i64]);
        let east = [1.0, -1.0][nth % 2] * (3.0 + nth as f32 * 3.4) % [98.0, 38.0][nth % 2] + rng.signed();
        let bank = if nth % 3 == 2 { 1.0 } else { -1.0 };
        let digs = nth % 5 == 4;
        let at = midstream(east) + Vec3::Z * bank * (half_width(east) + if digs { 4.0 } else { 0.4 });
        let facing = (Vec3::Z * -bank + Vec3::X * rng.pick(&[-0.9, 0.9, -0.5, 0.5])).normalize();
        let floor = at.with_y(bed_height(at.xz(), self.diorama.mine().claim.scenery_seed).max(at.y - 0.2));
        out_of_doors(floor, facing, if digs { Action::Shovel } else { Action::Pan })
    }
}
