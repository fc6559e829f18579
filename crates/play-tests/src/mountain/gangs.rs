//! The gangs and their work.

use crate::mountains::*;
use crate::{assert_told, choose, mine, opened, saved, spot, straight};
use glam::DVec3;
use shiftboss_game::Game;
use shiftboss_game::mountain::weeks_ahead::WeeksAhead;
use shiftboss_game::notices::all_notices;
use shiftboss_game::orders::{GangOrder, MountainOrder};
use shiftboss_mountain::gangs::Work;
use shiftboss_mountain::leads::{Lead, LeadId};
use shiftboss_rules::calendar::{SHIFTS_PER_DAY, SHIFTS_PER_WEEK};
use shiftboss_rules::units::Feet;
use shiftboss_sim::common::ids::GangId;

fn sizes(game: &Game) -> Vec<usize> {
    ask(game, |known| known.gangs().map(|gang| known.members(gang.id).count()).collect())
}

fn stops_for_an_idle_gang(game: &Game) -> bool {
    all_notices(&game.players_view())
        .iter()
        .any(|notice| notice.stops_the_clock() && notice.title == Some("A gang is idle"))
}

fn give_a_gallery(game: &mut Game, gang: GangId, drift: &str, heading_deg: f64, can_wait: bool) {
    let design = straight(spot(game, drift, 20), 10, heading_deg, 0.0);
    game.give(ask(game, |known| known.orders_to_dig(&known.starts().survey(design).unwrap().0, gang, can_wait)))
        .unwrap();
}

#[test]
fn a_gang_digs_its_jobs_in_turn_and_then_stops_the_clock() {
    let mut game = mountain_under(&[CALM], 1);
    let gang = first_gang(&game);
    give_a_gallery(&mut game, gang, "the old north drift", 0.0, false);
    give_a_gallery(&mut game, gang, "the old south drift", 180.0, true);
    let dug = |game: &Game| [3, 4].map(|nth| mine(game).passages[nth].dug);
    game.advance(SHIFTS_PER_DAY).unwrap();
    assert!(dug(&game)[0] > Feet::ZERO && dug(&game)[1] == Feet::ZERO && !stops_for_an_idle_gang(&game));
    game.advance(SHIFTS_PER_WEEK).unwrap();
    assert!(dug(&game) == [Feet::whole(10); 2] && stops_for_an_idle_gang(&game));
}

#[test]
fn half_a_gang_digs_half_as_fast_and_the_halves_can_join_again() {
    let dug_in_a_day = |is_split: bool| {
        let mut game = mountain_under(&[CALM], 1);
        let gang = first_gang(&game);
        if is_split {
            tell_the_mountain(&mut game, MountainOrder::Gang(gang, GangOrder::Split)).unwrap();
        }
        give_a_gallery(&mut game, gang, "the old north drift", 0.0, false);
        game.advance(SHIFTS_PER_DAY).unwrap();
        (mine(&game).passages[3].dug.get(), game)
    };
    let [(whole, _), (half, mut game)] = [false, true].map(dug_in_a_day);
    assert!(half > 0.0 && (whole - 2.0 * half).abs() < 0.1, "{whole} and {half}");
    assert_eq!(sizes(&game), [5, 5]);
    let [one, other] = ask(&game, |known| [0, 1].map(|nth| known.mountain.gangs[nth].id));
    assert!(tell_the_mountain(&mut game, MountainOrder::Gang(one, GangOrder::Join(one))).is_err());
    tell_the_mountain(&mut game, MountainOrder::Gang(other, GangOrder::Join(one))).unwrap();
    assert_eq!(sizes(&game), [10]);
    assert!(tell_the_mountain(&mut game, MountainOrder::Gang(other, GangOrder::Split)).is_err());
}

#[test]
fn the_gang_that_strikes_a_vein_follows_it_for_what_was_quoted() {
    let mut game = mountain_at_work("");
    let (quoted, ware) = ask(&game, |known| {
        let gang = known.gangs().next().unwrap();
        let Some(Work::Face(face)) = gang.work() else { panic!("{gang:?}") };
        let face = known.open_face(face).unwrap();
        (known.weekly_at(face, gang.id), face.ware)
    });
    tell_the_mountain(&mut game, MountainOrder::Keep(ware, true)).unwrap();
    game.advance(SHIFTS_PER_WEEK).unwrap();
    let dug = ask(&game, |known| known.in_store(ware));
    assert!((0.9..1.1).contains(&(dug.get() / quoted.get())), "{dug} against {quoted}");
}

#[test]
fn undo_stops_at_the_dice_unless_going_back_is_allowed() {
    let mut game = mountain_under(&[CALM], 1);
    let split = MountainOrder::Gang(first_gang(&game), GangOrder::Split);
    tell_the_mountain(&mut game, split.clone()).unwrap();
    game.undo().unwrap();
    assert!(sizes(&game) == [10] && !game.going_back().was_used);
    tell_the_mountain(&mut game, split).unwrap();
    game.advance(3).unwrap();
    assert!(!game.can_undo() && game.undo().is_err());
    game.allow_going_back(true);
    game.undo().unwrap();
    assert!(game.now().0 == 0 && opened(&saved(&game)).going_back().was_used);
}

#[test]
fn a_gang_that_will_miss_a_proved_vein_is_offered_a_turn_that_strikes_it() {
    let mut game = mountain_under(&[CALM], 1);
    let (gang, vein) = (
        first_gang(&game),
        game.snapshot().mountain.unwrap().rock.causes.iter().find(|it| it.lead == Some(LeadId(0))).unwrap().place(),
    );
    let (from, bore) =
        ask(&game, |known| known.starts().bore_through(vein, None, known.view.now, known.rules).unwrap());
    tell_the_mountain(&mut game, MountainOrder::Bore(from, bore.end)).unwrap();
    game.advance(bore.ends.0).unwrap();
    let too_deep = vein - DVec3::Z * 38.0;
    game.give(ask(&game, |known| known.orders_to_dig(&known.starts().drive_to(too_deep).unwrap(), gang, false)))
        .unwrap();
    choose(&mut game, "Drive to");
    assert!(all_notices(&game.players_view()).iter().all(|notice| notice.title != Some("Off the scent")));
    game.advance(2 * SHIFTS_PER_WEEK).unwrap();
    assert_told(&game, "A strike!");
}

#[test]
fn a_gang_that_turns_a_little_digs_on_from_where_it_is() {
    for seed in 0..12 {
        let mut game = mountain_under(&[CALM], seed);
        let gang = first_gang(&game);
        let prize = ask(&game, |known| known.mountain.open_leads().find(|lead| lead.is_rumoured()).unwrap().clone());
        game.give(ask(&game, |known| known.drive_to(&prize, gang, false).unwrap().orders)).unwrap();
        game.advance(SHIFTS_PER_DAY * 3).unwrap();
        let to_go = |game: &Game| {
            ask(game, |known| {
                known.gangs().next()?.work().map(|work| known.passage_of(work)).map(|it| it.planned - it.dug)
            })
            .unwrap()
        };
        let (before, aside) = (to_go(&game), Lead { place: (prize.place() + DVec3::X * 10.0).to_array(), ..prize });
        game.give(ask(&game, |known| known.drive_to(&aside, gang, false).unwrap().orders)).unwrap();
        assert!(
            to_go(&game) < before + Feet::whole(15) && mine(&game).plans.waiting.len() == 1,
            "seed {seed}: {} and {before}",
            to_go(&game)
        );
    }
}

#[test]
fn water_that_stops_a_gang_stops_the_clock_in_every_week() {
    let mut game = mountain_under(&[CALM], 1);
    let (gang, winze) = (first_gang(&game), straight(spot(&game, "the old north drift", 10), 300, 0.0, -90.0));
    game.give(ask(&game, |known| known.orders_to_dig(&known.starts().survey(winze).unwrap().0, gang, false))).unwrap();
    game.advance(6 * SHIFTS_PER_WEEK).unwrap();
    let [one, other] = [(); 2].map(|()| {
        game.advance(SHIFTS_PER_WEEK).unwrap();
        all_notices(&game.players_view())
            .into_iter()
            .find(|it| it.title == Some("The water rises") && it.stops_the_clock())
            .unwrap()
            .kind
    });
    assert!(one != other && ask(&game, |known| WeeksAhead::of(known).gangs[0].1.is_empty()));
}

#[test]
fn the_clock_stops_when_a_bore_shows_that_a_gang_is_driving_to_a_poor_vein() {
    let is_warned = |house_rules| {
        let mut game = mountain_under(&[CALM, "bores.ft_per_day = 300", house_rules], 1);
        let gang = first_gang(&game);
        let vein =
            game.snapshot().mountain.unwrap().rock.causes.iter().find(|it| it.lead == Some(LeadId(0))).unwrap().place();
        let (from, bore) =
            ask(&game, |known| known.starts().bore_through(vein, None, known.view.now, known.rules).unwrap());
        tell_the_mountain(&mut game, MountainOrder::Bore(from, bore.end)).unwrap();
        game.give(ask(&game, |known| known.drive_to(known.mountain.lead(LeadId(0)), gang, false).unwrap().orders))
            .unwrap();
        game.advance(1).unwrap();
        all_notices(&game.players_view())
            .iter()
            .any(|notice| notice.title == Some("A poor vein") && notice.stops_the_clock())
    };
    assert_eq!(["wages.dig = 400.0", ""].map(is_warned), [true, false]);
}
