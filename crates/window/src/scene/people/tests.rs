use crate::scene::diorama::Diorama;
use crate::scene::diorama::collapse::Collapse;
use crate::scene::diorama::surge::Surge;
use crate::scene::models::figure::Action;
use crate::scene::people::crowd::Crowd;
use crate::scene::people::tasks::Stand;
use crate::scene::rig::Rig;
use crate::scene::walk::hollow::Hollow;
use bevy::prelude::*;
use proptest::prelude::*;
use shiftboss_game::orders::DmOrder;
use shiftboss_game::views::{ClaimId, PassageId};
use shiftboss_game::{Game, Order};
use shiftboss_play_tests::*;
use std::sync::Arc;

const MINE: &str = "options.hazards = []\nground.water_table_ft = 'none'\nfind = { depth_ft = 40, life_man_weeks = 900 }\n\
    workings.path = [{ length_ft = 120, heading_deg = 90 }]\n";

struct Scene(Diorama, Crowd);

impl Scene {
    fn of(game: &Game) -> Self {
        let mut scene = Self(Diorama::of(Arc::new(game.players_view())), Crowd::default());
        scene.0.hours.plays_itself = false;
        scene.pass(0.0);
        scene
    }

    fn show(&mut self, game: &Game) {
        self.0.show(Arc::new(game.players_view()));
        self.0.catch_up();
    }

    fn pass(&mut self, seconds: f32) -> Vec<Stand> {
        let view = self.0.view().clone();
        self.0.hours.pass(seconds, &view);
        self.1.pass(seconds, &self.0, Rig::default().camp(&self.0));
        self.1.actors.values().map(|actor| actor.stand).collect()
    }

    /// Each frame of this many seconds.
    fn watch(&mut self, seconds: u32) -> Vec<Vec<Stand>> {
        (0..10 * seconds).map(|_| self.pass(0.1)).collect()
    }
}

#[test]
fn at_the_watchs_change_one_gang_climbs_out_and_the_next_walks_to_its_face() {
    let mut game = game(&format!("{MINE}crew = [{{ count = 1 }}, {{ count = 1, watch = 2 }}]"));
    let mut scene = Scene::of(&game);
    let is_below = |stands: &[Stand]| stands.iter().map(|stand| stand.spot.is_some()).collect::<Vec<_>>();
    assert_eq!(is_below(&scene.pass(0.1)), [true, false]);
    game.advance(1).unwrap();
    scene.show(&game);
    let frames = scene.watch(12);
    let last = frames.last().unwrap();
    assert_eq!((is_below(last), last[0].action, last[1].action), (vec![false, true], Action::Sit, Action::Swing));
    for nth in [0, 1] {
        assert!(frames.iter().any(|stands| stands[nth].action == Action::Climb));
        let longest_step = frames.windows(2).map(|it| it[0][nth].place.floor.distance(it[1][nth].place.floor));
        assert!(longest_step.fold(0.0, f32::max) < 6.0);
    }
}

#[test]
fn a_running_game_keeps_a_crew_of_one_watch_at_work_while_the_nights_go_by() {
    // At the slowest speed, and at the booth's.
    for (plays_itself, frames_a_shift) in [(false, 2), (true, 5)] {
        let mut game = game(&format!("{MINE}crew = [{{ count = 1 }}]"));
        let (mut scene, mut darkest) = (Scene::of(&game), 0.0_f32);
        scene.0.hours.plays_itself = plays_itself;
        for frame in 0..180 {
            game.advance((frame % frames_a_shift == 0).into()).unwrap();
            scene.show(&game);
            assert!(scene.pass(0.25)[0].spot.is_some());
            darkest = darkest.max(scene.0.outdoors().darkness());
        }
        assert_eq!(darkest, 1.0);
    }
}

#[test]
fn a_passage_that_is_undone_is_walked_in_by_nobody() {
    let mut game = game(&format!("{MINE}crew = [{{ count = 2 }}]"));
    let mut scene = Scene::of(&game);
    let design = straight(spot(&game, "drift 1", 20), 40, 0.0, 0.0);
    set_to_dig(&mut game, "Gallery", design);
    scene.show(&game);
    assert!(scene.watch(1).len() == 10 && scene.1.is_anyone_on_his_way());
    while game.undo().is_ok() {}
    scene.show(&game);
    assert!(scene.watch(12).iter().flatten().all(|stand| stand.spot.unwrap().passage == PassageId(1)));
}

#[test]
fn ore_goes_from_the_face_to_the_camp_by_barrow_or_on_rails_by_tub() {
    for (bought, below) in [("", Action::PushBarrow(true)), ("stock.rails = true\n", Action::PushTub(true))] {
        let frames = Scene::of(&game(&format!("{MINE}{bought}crew = [{{ count = 4 }}]"))).watch(80);
        let does =
            |action, is_below| frames.iter().any(|it| (it[3].action, it[3].spot.is_some()) == (action, is_below));
        assert!(does(below, true) && does(Action::Climb, true) && does(Action::PushBarrow(true), false));
    }
}

#[test]
fn the_buried_are_drawn_in_the_heap_and_nobody_stands_on_rock_that_is_still_falling() {
    let sheet = "options.hazards = []\nfind.depth_ft = 90\ncrew = [{ count = 6 }, { count = 3, watch = 2 }]\n";
    let mut game = played(&format!("{sheet}dice.cave_in_damage = [4, 4, 4, 4, 4, 4]"), 36);
    let sunk_ft = mine(&game).passages[0].dug.get() as i64;
    game.advance(1).unwrap();
    game.give([Order::Dm(ClaimId(0), DmOrder::CaveIn(spot(&game, "the shaft", sunk_ft)))]).unwrap();
    let mut scene = Scene::of(&game);
    scene.0.collapse = Some(Collapse { fall: *game.players_view().falls.last().unwrap(), seconds: 1.5 });
    let (stands, heap) = (scene.watch(10).pop().unwrap(), scene.0.mine().heaps[0]);
    let buried: Vec<_> = stands.iter().filter(|stand| stand.action == Action::Struggle).collect();
    assert!(buried.len() == scene.0.mine().trapped() && !buried.is_empty());
    assert!(buried.iter().all(|stand| heap.covers(stand.spot.unwrap())));
    let in_the_shaft = stands.iter().filter(|stand| stand.spot.is_some() && stand.action != Action::Struggle);
    assert_eq!(in_the_shaft.map(|stand| stand.action).collect::<Vec<_>>(), [Action::Climb; 3]);
}

#[test]
fn rescuers_are_at_the_heap_within_three_seconds_and_stay_there_when_a_shift_is_played() {
    let crew = "crew = [{ count = 2 }, { count = 2, watch = 3 }]";
    let mut game = game(&format!("{MINE}{crew}"));
    let mut scene = Scene::of(&game);
    game.give([Order::Dm(ClaimId(0), DmOrder::CaveIn(spot(&game, "drift 1", 60)))]).unwrap();
    for _ in 0..2 {
        scene.show(&game);
        let (stands, heap) = (scene.watch(3).pop().unwrap(), scene.0.mine().heaps[0]);
        let is_at_its_near_end =
            |stand: &&Stand| stand.action == Action::Swing && stand.spot.unwrap().at < heap.span.from;
        assert_eq!(stands.iter().filter(is_at_its_near_end).count(), 2);
        game.advance(1).unwrap();
    }
}

#[test]
fn those_at_the_face_keep_ahead_of_a_flood() {
    let game =
        played(&format!("{MINE}water = [{{ face = 1, at_ft = 121, head_ft = 6 }}]\ncrew = [{{ count = 8 }}]"), 1);
    let mut scene = Scene::of(&game);
    scene.0.surge = Surge::of(scene.0.mine(), None);
    for tenths in 0..70 {
        scene.0.surge.as_mut().unwrap().seconds = tenths as f32 / 10.0;
        let (stands, surge) = (scene.pass(0.1), scene.0.surge.as_ref().unwrap());
        assert!(
            !stands.is_empty()
                && stands.iter().all(|it| it.action == Action::Run && it.spot.unwrap().passage == PassageId(1))
        );
        assert!(stands.iter().all(|stand| surge.deepest_ft(scene.0.mine(), stand.spot.unwrap()) < 0.0));
    }
    let surge = scene.0.surge.as_ref().unwrap();
    assert!(surge.deepest_ft(scene.0.mine(), spot(&game, "drift 1", 100)) > 5.0);
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn whoever_is_underground_is_in_the_workings(sheet in any_network()) {
        let mut game = played(&sheet, 30);
        let mut scene = Scene::of(&game);
        for _ in 0..3 {
            game.advance(1).unwrap();
            scene.show(&game);
            for stand in scene.watch(6).into_iter().step_by(4).flatten().filter(|it| it.spot.is_some() && it.action != Action::Struggle) {
                let knee = stand.place.floor + Vec3::Y * 1.5;
                let hollow = Hollow::around(knee, &scene.0);
                let is_near = [Vec3::ZERO, Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z, Vec3::NEG_Y].iter().any(|way| hollow.holds(knee + *way * 3.0));
                prop_assert!(is_near, "{:?} at {knee}, {:?}", stand.action, stand.spot);
            }
        }
    }
}
