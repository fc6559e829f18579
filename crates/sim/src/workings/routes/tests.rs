//! The routes of random networks, with loops and several exits, against a search that goes a foot at a time.

use super::*;
use crate::common::places::{BayId, Heap, Spot};
use crate::workings::access::AccessItem;
use crate::workings::obstacles::HeapEnd;
use proptest::prelude::*;
use shiftboss_rules::digging::CrossSection;
use shiftboss_rules::shoring::Span;

const LENGTH: i64 = 40;

#[derive(Debug, Default)]
struct Maze {
    junctions: Vec<Junction>,
    passages: Vec<Passage>,
    rubble: Rubble,
}

/// One foot of a passage, from this many feet in.
type Foot = (PassageId, i64);

fn middle((passage, feet): Foot) -> Spot {
    Spot { passage, at: Feet::new(feet as f64 + 0.5) }
}

impl Maze {
    fn add(&mut self, width_ft: f64) -> PassageId {
        let id = PassageId(self.passages.len() as u32);
        let size = CrossSection { width_ft, height_ft: 10.0 };
        self.passages.push(Passage {
            dug: Feet::whole(LENGTH),
            planned: Feet::whole(LENGTH),
            size,
            ..Passage::blank(id)
        });
        id
    }

    fn join(&mut self, places: &[(PassageId, i64)], is_exit: bool) {
        let junction = JunctionId(self.junctions.len() as u32);
        self.junctions.push(Junction { id: junction, is_exit });
        places
            .iter()
            .for_each(|(id, feet)| self.passages[id.index()].add_stop(Stop { at: Feet::whole(*feet), junction }));
    }

    fn is_blocked(&self, foot: Foot) -> bool {
        self.passages[foot.0.index()].size.width_ft <= 20.0 && self.rubble.covers(middle(foot))
    }

    fn junctions_beside(&self, (passage, feet): Foot) -> impl Iterator<Item = JunctionId> {
        let stops = self.passages[passage.index()].stops.iter();
        stops.filter(move |stop| [feet, feet + 1].contains(&stop.at.split().0)).map(|stop| stop.junction)
    }

    fn walk_from(&self, start: Foot) -> BTreeSet<Foot> {
        let (mut seen, mut next) = (BTreeSet::new(), vec![start]);
        while let Some(foot @ (passage, feet)) = next.pop() {
            if (0..LENGTH).contains(&feet) && !self.is_blocked(foot) && seen.insert(foot) {
                for junction in self.junctions_beside(foot) {
                    let stops = self.passages.iter().flat_map(|other| other.stops.iter().map(|stop| (other.id, stop)));
                    let there =
                        stops.filter(|(_, stop)| stop.junction == junction).map(|(id, stop)| (id, stop.at.split().0));
                    next.extend(there.flat_map(|(id, feet)| [(id, feet - 1), (id, feet)]));
                }
                next.extend([(passage, feet - 1), (passage, feet + 1)]);
            }
        }
        seen
    }

    fn has_a_way_out(&self, start: Foot) -> bool {
        let mut junctions = self.walk_from(start).into_iter().flat_map(|foot| self.junctions_beside(foot));
        junctions.any(|junction| self.junctions[junction.index()].is_exit)
    }

    fn routes(&self, closures: &Closures) -> Routes {
        Routes::find(&self.junctions, self.passages.iter(), &self.rubble, closures)
    }
}

/// Each passage leaves some point of an earlier one. It ends in daylight, in another passage, or nowhere. Some are rooms.
fn any_maze() -> impl Strategy<Value = Maze> {
    let place = || (0..100_u32, 0..=LENGTH);
    let passage = (place(), 0..6_u32, place(), prop::bool::weighted(0.15), prop::collection::vec(2..30_i64, 0..3));
    prop::collection::vec(passage, 1..9).prop_map(|passages| {
        let mut maze = Maze::default();
        for (from, ending, to, is_a_room, heaps) in passages {
            let id = maze.add(if is_a_room { 30.0 } else { 10.0 });
            let earlier = |(passage, feet): (u32, i64)| Some((PassageId(passage.checked_rem(id.0)?), feet));
            maze.join(&earlier(from).into_iter().chain([(id, 0)]).collect::<Vec<_>>(), id.0 == 0);
            match (ending, earlier(to)) {
                (0, _) => maze.join(&[(id, LENGTH)], true),
                (1..3, Some(to)) => maze.join(&[to, (id, LENGTH)], false),
                _ => {}
            }
            for from in heaps.into_iter().skip(usize::from(id.0 % 2 == 0)) {
                maze.rubble
                    .add(Heap { passage: id, span: Span { from: Feet::whole(from), to: Feet::whole(from + 5) } });
            }
        }
        maze
    })
}

proptest! {
    #![proptest_config(shiftboss_rules::seeded_cases!(1000))]

    #[test]
    fn someone_is_cut_off_exactly_when_a_plain_search_finds_no_way_out(maze in any_maze(), passage in 0..100_u32, feet in 0..LENGTH) {
        let closures = &Closures::default();
        let access = AccessItem { routes: &maze.routes(closures), rubble: &maze.rubble, closures };
        let foot = (PassageId(passage % maze.passages.len() as u32), feet);
        let is_buried = maze.rubble.covers(middle(foot));
        prop_assert_eq!(access.is_cut_off(middle(foot)), is_buried || !maze.has_a_way_out(foot));
        let bay = BayId::at(middle(foot));
        let mut feet_of_the_bay = (bay.start().split().0..bay.end().split().0).map(|feet| (foot.0, feet));
        prop_assert_eq!(access.can_reach(bay), feet_of_the_bay.all(|foot| maze.has_a_way_out(foot)));
        if is_buried {
            return Ok(());
        }
        let walked = maze.walk_from(foot);
        let open: Feet = access.reaches_around(middle(foot)).into_iter().map(|it| access.length_of(it, Feet::whole(LENGTH))).sum();
        prop_assert_eq!(open, Feet::whole(walked.len() as i64));

        // The foot beside the end of a heap that is dug at, unless the heap lies over a junction and is come at from there.
        let beside = |end: HeapEnd| {
            let Heap { passage, span } = maze.rubble.heaps[end.heap];
            let hides_a_junction = maze.passages[passage.index()].stops.iter().any(|stop| span.covers(stop.at));
            (!hides_a_junction).then_some((passage, if end.is_far_end { span.to.split().0 } else { span.from.split().0 - 1 }))
        };
        prop_assert!(access.first_heap_before(middle(foot)).and_then(beside).is_none_or(|foot| maze.has_a_way_out(foot)));
        prop_assert!(access.first_heap_from(middle(foot)).and_then(beside).is_none_or(|foot| walked.contains(&foot)));
    }
}

#[test]
fn a_band_closes_what_lies_past_it_unless_there_is_a_way_round() {
    let mut maze = Maze::default();
    let [entry, held, dead_end] = [10.0; 3].map(|width| maze.add(width));
    maze.join(&[(entry, 0)], true);
    maze.join(&[(entry, 10), (held, 0)], false);
    maze.join(&[(held, LENGTH), (dead_end, 0)], false);
    let closures = &Closures([(held, Closure::Held)].into());
    let of_the_dead_end =
        |maze: &Maze| AccessItem { routes: &maze.routes(closures), rubble: &maze.rubble, closures }.closure(dead_end);
    assert_eq!(of_the_dead_end(&maze), Some(Closure::Held));
    maze.join(&[(entry, LENGTH), (dead_end, LENGTH)], false);
    assert_eq!(of_the_dead_end(&maze), None);
}
