use crate::session::obituaries::Obituaries;
use crate::session::replay::Part;
use crate::session::{Moment, Session, Speed, fighting};
use bevy::prelude::{World, default};
use shiftboss_files::save;
use shiftboss_files::save_folder::SaveFolder;
use shiftboss_game::notices::NoticeKind;
use shiftboss_game::orders::{CompanyOrder, DiceOrder, DmOrder};
use shiftboss_game::setup::venture_rules;
use shiftboss_game::views::{ClaimId, IncidentId, News, Outcome, WorkerView};
use shiftboss_game::{Game, Order};
use shiftboss_play_tests::{game, saved, spot};
use shiftboss_rules::campaign::Venture;
use shiftboss_rules::rolls::RollName;

const MINE: &str = "site.deep = true\nfind = { product = 'gold', depth_ft = 30, life_man_weeks = 900 }\n\
                    workings.drift_ft = [300, 0]\ncrew = [{ count = 6 }]\n";

fn session(more: &str) -> Session {
    Session::of(game(&format!("{MINE}{more}")), None)
}

fn run_for(session: &mut Session, seconds: u32) -> u32 {
    (0..seconds * 20).for_each(|_| session.pass(0.05, false));
    session.view.known.now.0
}

#[test]
fn the_clock_runs_at_its_speed_and_one_undo_takes_the_whole_run_back() {
    let mut session = session("options.hazards = []");
    assert_eq!(run_for(&mut session, 2), 0);
    session.speed = Speed::Brisk;
    session.run(true);
    assert_eq!(run_for(&mut session, 5), 30);
    session.undo();
    assert_eq!(run_for(&mut session, 1), 0);
}

#[test]
fn a_cave_in_stops_the_clock_in_its_own_shift() {
    let mut session = session("options.hazards = ['cave-ins']\ndice = { cave_in_shift = [5], cave_in = [1] }");
    session.step_a_week();
    assert!(matches!(session.moments[..], [Moment::CaveIn(fall)] if fall.shift.0 == 5));
    assert_eq!(run_for(&mut session, 2), 5);
}

#[test]
fn a_trouble_stops_the_clock_once() {
    let mut session = session("options.hazards = []\npurse_gp = 0");
    session.run(true);
    assert_eq!((run_for(&mut session, 20), session.notices[0].kind), (21, NoticeKind::Unpaid));
    session.run(true);
    assert_eq!(run_for(&mut session, 12), 45);
}

#[test]
fn a_gem_mines_summary_includes_its_last_week() {
    let mut session =
        Session::of(game("find = { gems = ['jet'], life_man_weeks = 1 }\nworkings = {}\ncrew = [{ count = 9 }]"), None);
    session.step_a_shift();
    assert!(
        session.moments.contains(&Moment::Ending(Default::default())) && session.view.known.mine().mined.stones > 0
    );
}

#[test]
fn play_is_autosaved_without_being_asked() {
    let folder = tempfile::tempdir().unwrap();
    let save_folder = SaveFolder::at(folder.path().into());
    let mut session = Session::on_new_slot(game(&format!("{MINE}options.hazards = []")), &save_folder);
    session.step_a_week();
    run_for(&mut session, 21);
    assert_eq!(save::read(&save_folder.contents()[0].saves()[0]).unwrap().now().0, 21);
}

/// The shift that each game in the save folder has reached, the earliest first.
fn shifts_kept_on(save_folder: &SaveFolder) -> Vec<u32> {
    let mut shifts: Vec<_> =
        save_folder.contents().iter().map(|slot| slot.open(&default()).unwrap().0.now().0).collect();
    shifts.sort();
    shifts
}

fn in_a_save_folder(more: &str) -> (tempfile::TempDir, SaveFolder, Session) {
    let folder = tempfile::tempdir().unwrap();
    let save_folder = SaveFolder::at(folder.path().into());
    let session = Session::on_new_slot(game(&format!("{MINE}options.hazards = ['cave-ins']\n{more}")), &save_folder);
    (folder, save_folder, session)
}

#[test]
fn a_game_is_saved_as_it_begins_and_when_bevy_drops_it_with_no_more_frames() {
    let (_folder, save_folder, mut session) = in_a_save_folder("");
    assert_eq!(shifts_kept_on(&save_folder), [0]);
    session.step_a_shift();
    let mut world = World::new();
    world.insert_resource(session);
    // As bevy_winit does on Cmd+Q.
    world.clear_all();
    assert_eq!(shifts_kept_on(&save_folder), [1]);
}

#[test]
fn a_game_is_saved_while_it_waits_for_a_die_and_goes_on_waiting() {
    let (_folder, save_folder, mut session) = in_a_save_folder("dice.cave_in_shift = [5]");
    session.give([Order::Dice(DiceOrder::RollByHand(RollName::CaveIn, true))]);
    session.step_a_week();
    run_for(&mut session, 21);
    assert!(session.question().is_some());
    assert_eq!(shifts_kept_on(&save_folder), [4]);
}

#[test]
fn the_window_that_is_behind_is_told_and_neither_game_is_lost() {
    let (_folder, save_folder, mut behind) = in_a_save_folder("");
    let mut ahead = Session::resume(save_folder.last_game().unwrap(), &default()).unwrap();
    for _ in 0..3 {
        ahead.step_a_shift();
        ahead.autosave().unwrap();
    }
    behind.step_a_shift();
    behind.autosave().unwrap();
    ahead.look_for_a_takeover();
    assert!(behind.takeover.as_ref().is_some_and(|it| it.is_kept_apart) && ahead.takeover.is_none());
    assert_eq!(shifts_kept_on(&save_folder), [1, 3]);
}

#[test]
fn a_window_with_nothing_unsaved_makes_no_second_game_until_it_is_asked_to() {
    let (_folder, save_folder, mut behind) = in_a_save_folder("");
    let _ahead = Session::resume(save_folder.last_game().unwrap(), &default()).unwrap();
    behind.look_for_a_takeover();
    assert!(behind.takeover.is_some());
    assert_eq!(shifts_kept_on(&save_folder), [0]);
    behind.continue_in_new_slot();
    behind.look_for_a_takeover();
    assert!(behind.takeover.is_none());
    assert_eq!(shifts_kept_on(&save_folder), [0, 0]);
}

#[test]
fn a_sign_stops_the_clock_and_so_does_the_blow() {
    let mut session = session("options.hazards = []\nevents = [{ week = 2, kind = 'raid' }]");
    let stops = [(); 2].map(|()| {
        session.run(true);
        (run_for(&mut session, 30), session.to_be_seen.take())
    });
    assert_eq!(stops, [(22, Some(IncidentId(0))), (31, Some(IncidentId(0)))]);
}

#[test]
fn a_find_stops_the_clock_and_takes_the_player_to_the_new_claim() {
    let mut session = session("options.hazards = []\nland = { seed = 1, search = 'F1' }\ndice.prospect = [1]");
    session.run(true);
    run_for(&mut session, 60);
    assert_eq!(
        (session.view.known.focus.0, session.is_running(), session.notices[0].kind),
        (1, false, NoticeKind::NoDiggers)
    );
    session.undo();
    assert_eq!(session.view.known.focus.0, 0);
}

#[test]
fn running_on_shows_each_thing_that_needs_the_player_and_then_stops_only_for_the_next() {
    let mut game = shiftboss_play_tests::company(
        "labour.applicant_percent = 0\nclaims.sale_percent = 0\ncave_in.bare_percent = 0\ncave_in.shored_percent = 0",
    );
    shiftboss_play_tests::tell_the_company(&mut game, CompanyOrder::EndTheTutorial).unwrap();
    let mut session = Session::of(game, None);
    let titles = |session: &Session| session.notices().iter().filter_map(|notice| notice.title).collect::<Vec<_>>();
    assert_eq!(titles(&session), ["New contracts", "Idle miners"]);
    for _ in 0..2 {
        session.give(session.notices()[0].urged().unwrap().orders.clone());
    }
    session.dismiss_and_resume();
    while session.is_running() {
        session.pass(1.0, false);
    }
    // Paydays, deliveries and flagged notices have all gone by.
    assert!(session.view.known.now.week() > 3, "{:?}", titles(&session));
    assert!(session.notices()[0].stops_the_clock());
}

const RAID: &str = "options.hazards = []\nevents = [{ week = 1, kind = 'raid', creature = 'orc', count = 6 }]\n\
    dice.attack = [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1]\n";

fn raided() -> Session {
    let mut game = game(&format!("{}{RAID}", MINE.replace("count = 6 }", "count = 6 }, { count = 8, job = 'guard' }")));
    game.advance(9).unwrap();
    let mut session = Session::of(game, None);
    session.step_a_week();
    session
}

#[test]
fn a_fight_holds_the_clock_for_about_ten_seconds_and_watching_it_changes_no_die() {
    let (mut watched, mut skipped) = (raided(), raided());
    fighting::skip(&mut skipped);
    watched.run(true);
    assert!(run_for(&mut watched, 6) == 10 && watched.replay.is_some());
    watched.run(false);
    run_for(&mut watched, 7);
    assert!(watched.replay.is_none() && skipped.replay.is_none());
    assert_eq!(saved(watched.game()), saved(skipped.game()));
}

#[test]
fn a_fight_is_broken_off_when_its_round_ends_and_is_shown_to_its_new_end() {
    let mut session = raided();
    session.replay.as_mut().unwrap().is_breaking_off = true;
    run_for(&mut session, 3);
    assert!(session.view.known.fights.last().unwrap().rounds.len() > 1);
    run_for(&mut session, 2);
    let replay = session.replay.as_ref().unwrap();
    assert!(replay.fight.outcome == Outcome::BrokenOff && matches!(replay.part(), Part::Aftermath(_)));
}

#[test]
fn the_clock_stops_to_say_how_a_rescue_ended() {
    let mut session = session("options.hazards = []");
    session.give([Order::Dm(ClaimId(0), DmOrder::CaveIn(spot(session.game(), "drift 1", 100)))]);
    assert_eq!(session.view.known.mine().trapped(), 6);
    session.run(true);
    run_for(&mut session, 60);
    assert!(matches!(session.moments[..], [Moment::RescueOver(..)]) && !session.is_running());
    assert_eq!(
        session.view.known.story.last().map(|it| (it.news, it.shift)),
        Some((News::Rescue, session.view.known.now))
    );
}

#[test]
fn every_death_is_told_for_long_enough_however_many_come_at_once() {
    let (mut game, mut obituaries) = (game(&format!("{MINE}options.hazards = []")), Obituaries::default());
    obituaries.read(&game.players_view());
    let crew = game.players_view().mine().crew.clone();
    for hand in &crew[..5] {
        game.give([Order::Dm(ClaimId(0), DmOrder::Kill(hand.worker.id))]).unwrap();
    }
    game.advance(40).unwrap();
    obituaries.read(&game.players_view());
    let mut shown = Vec::new();
    for _ in 0..20 {
        shown.extend(obituaries.shown().map(String::from));
        obituaries.pass(1.0);
    }
    let seconds_told = |hand: &WorkerView| shown.iter().filter(|text| text.starts_with(&hand.worker.name)).count();
    assert_eq!(crew.iter().map(seconds_told).collect::<Vec<_>>(), [6, 6, 6, 6, 6, 0]);
}

#[test]
fn the_clock_stops_each_week_while_miners_wait_in_town_with_a_claim_to_work() {
    let rules = venture_rules(Venture::RottenRoof).into();
    let mut session = Session::of(Game::embark(Venture::RottenRoof, 1, false, rules).unwrap(), None);
    for weeks_end in [21, 42] {
        while !session.is_running() {
            session.dismiss_and_resume();
        }
        assert_eq!(run_for(&mut session, 20), weeks_end);
        assert_eq!(session.notices()[0].title, Some("Idle miners"));
    }
}
