use crate::scene::diorama::Diorama;
use crate::scene::mesh::course::in_the_scene;
use crate::scene::walk::Walker;
use bevy::prelude::*;
use proptest::prelude::*;
use shiftboss_game::orders::DmOrder;
use shiftboss_game::views::{ClaimId, MineView, PassageId, PassageView, Solid};
use shiftboss_game::{Game, Order};
use shiftboss_play_tests::*;
use std::sync::Arc;

const STRAIGHT: &str = "find.depth_ft = 40\nworkings.path = [{ length_ft = 120, heading_deg = 90 }]\n";

fn diorama_of(game: &Game) -> Diorama {
    Diorama::of(Arc::new(game.players_view()))
}

/// How far a point is outside the passages as the rules have them, which know nothing of the scene's cavities.
fn outside_the_workings_ft(eye: Vec3, mine: &MineView) -> f32 {
    let of_a_passage = |passage: &PassageView| {
        let outside = |solid: Solid, length_ft: f64| {
            let off = eye - in_the_scene(solid.middle);
            let reach = vec3(length_ft as f32, passage.size.width_ft as f32, passage.size.height_ft as f32) / 2.0;
            (Vec3::from(solid.axes.map(|axis| off.dot(in_the_scene(axis)).abs())) - reach).max_element()
        };
        passage
            .line_to(passage.dug)
            .map(|it| outside(Solid::of(&it, passage.size), it.length.get()))
            .fold(f32::MAX, f32::min)
    };
    mine.every_passage().map(of_a_passage).fold(f32::MAX, f32::min)
}

fn hold(walker: &mut Walker, push: Vec3, seconds: f32, diorama: &Diorama) {
    for _ in 0..(seconds * 10.0) as u32 {
        walker.push = push;
        assert!(walker.pass(0.1, diorama));
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn a_walker_never_leaves_the_workings(
        sheet in any_network(),
        toured_seconds in 0..40_u32,
        moves in prop::collection::vec(([-1.0..1.0_f32, -1.0..1.0, -1.0..2.0], [-3.0..3.0_f32, -1.0..1.0], 1..12_u32), 25),
    ) {
        let diorama = diorama_of(&played(&sheet, 60));
        let mut walker = Walker::on_the_tour(&diorama).expect("the shaft is open");
        let moves = moves.into_iter().map(|(push, turn, frames)| (Vec3::from(push), Vec2::from(turn), frames));
        let (start, mut farthest_ft) = (walker.eye, 0.0_f32);
        for (push, turn, frames) in [(Vec3::ZERO, Vec2::ZERO, 4 * toured_seconds + 8)].into_iter().chain(moves) {
            walker.turn(turn);
            for _ in 0..frames {
                walker.push = push;
                prop_assert!(walker.pass(0.25, &diorama));
                // Walls are cut 0.4 ft wide of the plan. The corner of a bend, a doorway and the air over a mouth are in no stretch.
                let width_ft = diorama.layout.size(walker.spot.passage).max_element();
                let stretches = diorama.mine().passages.iter().flat_map(|it| it.line_to(it.dug));
                let mut ends = stretches.flat_map(|it| [it.from, it.end()].map(|at| in_the_scene(it.floor_at(at))));
                let leeway_ft = if ends.any(|end| end.distance(walker.eye) < 1.2 * width_ft) { 0.56 * width_ft } else { 0.4 };
                let outside_ft = outside_the_workings_ft(walker.eye, diorama.mine());
                prop_assert!(outside_ft < leeway_ft, "{outside_ft} ft outside, at {} in {:?}", walker.eye, walker.spot);
                farthest_ft = farthest_ft.max(walker.eye.distance(start));
            }
        }
        prop_assert!(farthest_ft > 5.0);
    }

    #[test]
    fn the_tour_arrives_near_the_end_of_a_passage(sheet in any_network()) {
        let diorama = diorama_of(&played(&sheet, 60));
        prop_assume!(diorama.mine().heaps.is_empty() && diorama.mine().affairs.water.level_ft.is_none());
        let (eye, layout) = (Walker::at_the_face(&diorama).unwrap().eye, &diorama.layout);
        let ends = diorama.mine().passage_ids().filter(|id| layout.shown(*id) > 0.0).map(|id| layout.middle(id, layout.shown(id)));
        prop_assert!(ends.map(|end| end.distance(eye)).any(|away| away < 28.0), "at {eye}");
    }
}

#[test]
fn going_straight_ahead_leads_down_the_shaft_and_to_the_face_and_the_walls_hold() {
    let diorama = diorama_of(&game(STRAIGHT));
    let mut walker = Walker::at_the_mouth(&diorama).unwrap();
    hold(&mut walker, Vec3::Z, 25.0, &diorama);
    assert!(walker.spot.passage == PassageId(1) && walker.spot.at.get() > 117.0, "at {}", walker.eye);
    assert!((walker.eye.y + 34.8).abs() < 0.2, "his eye is 5.2 ft over the floor, and not at {}", walker.eye.y);
    for push in [Vec3::X, Vec3::NEG_X, Vec3::Y, Vec3::NEG_Y, Vec3::Z] {
        hold(&mut walker, push * 2.0, 3.0, &diorama);
        assert!(outside_the_workings_ft(walker.eye, diorama.mine()) < 1.0, "at {}", walker.eye);
    }
}

#[test]
fn there_is_a_way_through_a_junction_at_any_distance() {
    for at_ft in [50.0, 50.004, 50.006] {
        let legs = "legs = [{ length_ft = 60, heading_deg = 0 }]";
        let game =
            game(&format!("{STRAIGHT}passages = [{{ name = 'North', from = 'drift 1', at_ft = {at_ft}, {legs} }}]"));
        let diorama = diorama_of(&game);
        let distance_ft = diorama.ways().distance_ft(diorama.mine(), spot(&game, "North", 60));
        assert_eq!(distance_ft.map(f32::round), Some(40.0 + 50.0 + 60.0), "from {at_ft} ft");
    }
}

#[test]
fn he_climbs_out_again_and_no_higher_than_the_mouth() {
    let diorama = diorama_of(&game(STRAIGHT));
    let mut walker = Walker::at_the_mouth(&diorama).unwrap();
    hold(&mut walker, Vec3::NEG_Y, 6.0, &diorama);
    assert!(walker.eye.y < -34.0);
    hold(&mut walker, Vec3::Y, 9.0, &diorama);
    assert!((3.0..5.5).contains(&walker.eye.y), "at {}", walker.eye);
}

#[test]
fn rubble_stops_him_and_he_cannot_stay_under_it() {
    let mut game = game(STRAIGHT);
    let mut under = Walker::at_the_mouth(&diorama_of(&game)).unwrap();
    while under.spot.passage != PassageId(1) || under.spot.at.get() < 80.0 {
        hold(&mut under, Vec3::Z, 0.1, &diorama_of(&game));
    }
    game.give([Order::Dm(ClaimId(0), DmOrder::CaveIn(spot(&game, "drift 1", 80)))]).unwrap();
    let diorama = diorama_of(&game);
    assert!(!under.pass(0.1, &diorama));
    let mut walker = Walker::at_the_mouth(&diorama).unwrap();
    hold(&mut walker, Vec3::Z, 25.0, &diorama);
    let short_ft = (diorama.mine().heaps[0].span.from - walker.spot.at).get();
    assert!(walker.spot.passage == PassageId(1) && (2.0..6.0).contains(&short_ft), "{short_ft} ft short");
}

#[test]
fn he_walks_into_a_tomb_that_has_been_opened() {
    let lair = "lairs = [{ kind = 'tomb', at_ft = 121, creature = 'skeleton', count = 1 }]\ncrew = [{ count = 12 }]";
    let diorama = diorama_of(&played(&format!("{STRAIGHT}options.hazards = []\n{lair}"), 3));
    let mut walker = Walker::at_the_mouth(&diorama).unwrap();
    hold(&mut walker, Vec3::Z, 25.0, &diorama);
    let face = diorama.layout.middle(PassageId(1), diorama.layout.shown(PassageId(1)));
    assert!(walker.eye.distance(face) > 8.0 && walker.eye.x > face.x, "at {}, with the face at {face}", walker.eye);
}

#[test]
fn a_click_takes_him_to_what_was_clicked() {
    let diorama = diorama_of(&game(STRAIGHT));
    let mut walker = Walker::at_the_mouth(&diorama).unwrap();
    for (way, arrived) in [(Vec3::NEG_Y, vec2(-3.0, -34.8)), (vec3(1.0, -0.1, 0.0).normalize(), vec2(47.0, -34.8))] {
        walker.make_for(way, &diorama);
        hold(&mut walker, Vec3::ZERO, 8.0, &diorama);
        assert!(!walker.is_moving() && walker.eye.xy().distance(arrived) < 4.0, "at {}", walker.eye);
    }
}
