//! The routes of random networks, with loops and several exits, against a search that goes a foot at a time.

use super::*;
use crate::common::places::Heap;
use crate::workings::passages::Shape;
use proptest::prelude::*;
use shiftboss_rules::shoring::Span;
use std::collections::BTreeSet;

const LENGTH: i64 = 40;

#[derive(Debug)]
struct Maze {
    junctions: Vec<Junction>,
    passages: Vec<Passage>,
    rubble: Rubble,
}

/// Each passage leaves a junction that is connected already. It ends at a new one, at an old one, or nowhere.
fn any_maze() -> impl Strategy<Value = Maze> {
    let passage = (0..100_u32, 0..4_u32, 0..100_u32, prop::bool::weighted(0.1), prop::collection::vec(2..30_i64, 0..3));
    prop::collection::vec(passage, 1..9).prop_map(|passages| {
        let mouth = Junction { id: JunctionId(0), is_exit: true };
        let mut maze = Maze { junctions: vec![mouth], passages: Vec::new(), rubble: Rubble::default() };
        for (id, (from, ending, to, is_exit, heaps)) in (0..).map(PassageId).zip(passages) {
            let known = maze.junctions.len() as u32;
            let to = [None, Some(to % known), Some(known), Some(known)][ending as usize].map(JunctionId);
            maze.junctions.extend(to.filter(|id| id.0 == known).map(|id| Junction { id, is_exit }));
            let undug = Passage::undug(id, Shape::Drift, JunctionId(from % known), to);
            maze.passages.push(Passage { dug: Feet::whole(LENGTH), ..undug });
            for from in heaps.into_iter().skip(usize::from(id.0 % 2 == 0)) {
                maze.rubble
                    .add(Heap { passage: id, span: Span { from: Feet::whole(from), to: Feet::whole(from + 5) } });
            }
        }
        maze
    })
}

/// One foot of a passage, from this many feet in.
type Foot = (PassageId, i64);

fn middle((passage, feet): Foot) -> Spot {
    Spot { passage, at: Feet::new(feet as f64 + 0.5) }
}

impl Maze {
    fn junction_at(&self, (passage, feet): Foot) -> Option<JunctionId> {
        let passage = &self.passages[passage.0 as usize];
        if feet == 0 { Some(passage.from) } else { passage.to.filter(|_| feet == LENGTH - 1) }
    }

    fn walk_from(&self, start: Foot) -> BTreeSet<Foot> {
        let (mut seen, mut next) = (BTreeSet::new(), vec![start]);
        while let Some(foot @ (passage, feet)) = next.pop() {
            if (0..LENGTH).contains(&feet) && !self.rubble.covers(middle(foot)) && seen.insert(foot) {
                let ends = self.passages.iter().flat_map(|other| [(other.id, 0), (other.id, LENGTH - 1)]);
                let here = self.junction_at(foot);
                next.extend(ends.filter(|end| here.is_some() && self.junction_at(*end) == here));
                next.extend([(passage, feet - 1), (passage, feet + 1)]);
            }
        }
        seen
    }

    fn has_a_way_out(&self, start: Foot) -> bool {
        let mut junctions = self.walk_from(start).into_iter().filter_map(|foot| self.junction_at(foot));
        junctions.any(|junction| self.junctions[junction.0 as usize].is_exit)
    }

    fn routes(&self, closures: &Closures) -> Routes {
        Routes::find(&self.junctions, self.passages.iter(), &self.rubble, closures)
    }
}

proptest! {
    #![proptest_config(shiftboss_rules::seeded_cases!(300))]

    #[test]
    fn the_graph_answers_as_a_walk_does(maze in any_maze(), passage in 0..100_u32, feet in 0..LENGTH) {
        let closures = &Closures::default();
        let access = AccessItem { routes: &maze.routes(closures), rubble: &maze.rubble, closures };
        let foot = (PassageId(passage % maze.passages.len() as u32), feet);
        prop_assert_eq!(access.is_cut_off(middle(foot)), !maze.has_a_way_out(foot));
        let bay = BayId::at(middle(foot));
        let mut feet_of_the_bay = (bay.start().split().0..bay.end().split().0).map(|feet| (foot.0, feet));
        prop_assert_eq!(access.can_reach(bay), feet_of_the_bay.all(|foot| maze.has_a_way_out(foot)));

        // The foot beside the end of a heap that is dug at.
        let beside = |end: HeapEnd| {
            let Heap { passage, span } = maze.rubble.heaps[end.heap];
            (passage, if end.is_far_end { span.to.split().0 } else { span.from.split().0 - 1 })
        };
        prop_assert!(access.first_heap_before(middle(foot)).is_none_or(|end| maze.has_a_way_out(beside(end))));
        if !maze.rubble.covers(middle(foot)) {
            let walked = maze.walk_from(foot);
            let open = access.open_length_around(middle(foot), |_| Feet::whole(LENGTH));
            prop_assert_eq!(open, Feet::whole(walked.len() as i64));
            prop_assert!(access.first_heap_from(middle(foot)).is_none_or(|end| walked.contains(&beside(end))));
        }
    }
}

#[test]
fn a_closed_passage_closes_what_lies_past_it_unless_there_is_a_way_round() {
    let junctions = [true, false].into_iter().zip(0..).map(|(is_exit, id)| Junction { id: JunctionId(id), is_exit });
    let passage =
        |id, from, to: Option<u32>| Passage::undug(PassageId(id), Shape::Drift, JunctionId(from), to.map(JunctionId));
    let passages = vec![passage(0, 0, Some(1)), passage(1, 1, None)];
    let mut maze = Maze { junctions: junctions.collect(), passages, rubble: Rubble::default() };
    let closures = &Closures([(PassageId(0), Closure::Flooded)].into());
    let of_the_dead_end = |maze: &Maze| {
        AccessItem { routes: &maze.routes(closures), rubble: &maze.rubble, closures }.closure(PassageId(1))
    };
    assert_eq!(of_the_dead_end(&maze), Some(Closure::Flooded));
    maze.passages.push(Passage { dug: Feet::whole(900), ..passage(2, 0, Some(1)) });
    assert_eq!(of_the_dead_end(&maze), None);
}
