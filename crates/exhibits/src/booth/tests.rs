use super::programme::PROGRAMME;
use super::scoreboard::{Score, Scoreboard};
use super::small_mine::SmallMine;
use super::{BoothTerms, Step, Verdict, Visit, code};
use shiftboss_files::{Overrides, save};
use shiftboss_rules::units::Gp;
use std::collections::BTreeSet;

const TICK: f32 = 0.1;

fn visit_of(seed: u64, seconds: u32) -> Visit {
    Visit::begin(seed * 1000, seconds, &PROGRAMME.rules(&Overrides::default()).unwrap()).unwrap()
}

fn visit(seed: u64) -> Visit {
    visit_of(seed, BoothTerms::USUAL.game_seconds)
}

/// He digs toward the last sign on offer, a little off, and gambles on every other roof.
fn play_as_a_visitor(visit: &mut Visit) {
    while visit.verdict().is_none() {
        if let Step::Aiming(prospects) = &visit.step {
            let [east, north, up] = prospects[prospects.len() - 1].place;
            visit.aim([east + 4, north, up - 3]);
        }
        visit.choose_the_roof(visit.number_of_the_turn().is_multiple_of(2));
        visit.pass(TICK);
    }
}

#[test]
fn a_visitor_never_waits_15_seconds_and_even_if_he_touches_nothing_is_done_in_his_time() {
    for (seed, allowed) in (0..6).zip([180, 180, 180, 180, 30, 100]) {
        for gambles in [false, true] {
            let (mut visit, mut seconds, mut waited) = (visit_of(seed, allowed), 0.0, 0.0);
            while visit.verdict().is_none() {
                gambles.then(|| visit.choose_the_roof(false));
                visit.pass(TICK);
                (seconds, waited) = (seconds + TICK, if visit.is_asking() { 0.0 } else { waited + TICK });
                assert!(waited < 15.0 && seconds < allowed as f32 + 1.0, "seed {seed}: {waited} s of {seconds} s");
            }
            assert!(visit.take() > Gp::ZERO, "seed {seed}");
        }
    }
}

#[test]
fn the_captions_name_the_rules_as_they_are_played() {
    let (mut visit, mut told) = (visit(1), BTreeSet::new());
    while visit.verdict().is_none() {
        visit.let_the_foreman_choose();
        visit.pass(TICK);
        told.insert(visit.caption().rule);
    }
    for rule in ["Table 27: digging", "A strike!", "Cave-in check"] {
        assert!(told.contains(rule), "{rule} is not in {told:?}");
    }
}

#[test]
fn a_tunnel_that_is_dug_away_from_the_signs_misses_and_ends_its_turn() {
    let mut visit = visit(2);
    visit.aim([0, 45, -35]);
    visit.choose_the_roof(true);
    let mut told = BTreeSet::new();
    while !visit.is_asking() {
        visit.pass(TICK);
        told.insert(visit.caption().rule);
    }
    assert!(told.contains("A miss") && visit.view().now.0 < PROGRAMME.shifts_a_turn(), "{told:?}");
    assert_eq!((visit.take(), visit.number_of_the_turn()), (Gp::ZERO, 2));
}

#[test]
fn a_visitor_who_leaves_it_all_to_the_foreman_takes_what_the_foreman_does() {
    let mut visit = visit(3);
    while visit.verdict().is_none() {
        visit.pass(0.5);
    }
    let Verdict { take, foremans: [timbered, _] } = visit.verdict().unwrap();
    assert_eq!(take, timbered);
}

#[test]
fn timber_and_the_gamble_each_pay_best_on_some_mountains() {
    let rules = PROGRAMME.rules(&Overrides::default()).unwrap();
    let take = |seed, is_timbered| SmallMine::on(seed, &rules).unwrap().played_by_the_foreman(5, is_timbered).take();
    let gambles_won = (0..40).filter(|seed| take(*seed, false) > take(*seed, true)).count();
    assert!((10..=30).contains(&gambles_won), "{gambles_won} of 40");
}

#[test]
fn a_visitors_code_opens_his_own_mine_which_can_be_saved_and_played_on() {
    for seed in 0..4 {
        let mut visit = visit(seed);
        play_as_a_visitor(&mut visit);
        let (game, is_the_same) = code::open(&visit.code()).unwrap();
        let as_text = |view| serde_json::to_string(view).unwrap();
        assert!(is_the_same && as_text(&game.players_view()) == as_text(visit.view()), "seed {seed}");
        assert!(code::link("https://example.org/mines/#top", &visit.code()).len() < 140);

        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("mine.json");
        save::write(&game, &file).unwrap();
        let mut game = shiftboss_files::Contents::read(&file).unwrap().open(&Overrides::default()).unwrap();
        game.advance_unattended(21).unwrap();
    }
}

/// A desktop's booth gave these, and the site's tests open them too.
#[test]
fn the_recorded_codes_open_the_mines_that_they_were_given_for() {
    for recorded in include_str!("recorded.codes").lines() {
        assert!(code::open(recorded).unwrap().1, "{recorded}");
    }
}

#[test]
fn a_code_that_is_garbled_is_refused_and_one_that_comes_out_otherwise_says_so() {
    for garbled in ["", "7", "7.1", "7.52_-8t.1", "7.52_-8_-44.1", "7.52_-8_-44t", "x.52_-8_-44t.1", "7.99999_0_0t.1"] {
        assert!(code::open(garbled).err().unwrap().to_string().contains("cut short"), "{garbled}");
    }
    assert!(code::open(&format!("7.{}1", "52_-8_-44t.".repeat(31))).is_err());
    assert!(!code::open("7.32767_-32768_32767t.-5").unwrap().1);
}

fn score(percent_of_par: u32) -> Score {
    Score { initials: "ABC".into(), mine: "M".into(), product: "gold".into(), percent_of_par }
}

#[test]
fn the_scoreboard_ranks_by_par_survives_a_restart_and_is_new_after_a_night() {
    let folder = tempfile::tempdir().unwrap();
    let open = || Scoreboard::kept_in(folder.path().join("new/booth.scores"));
    let enter = |percent_of_par, now| {
        let (place, kept) = open().unwrap().enter(score(percent_of_par), now);
        kept.map(|()| place).unwrap()
    };
    let (morning, hour) = (1_800_000_000, 3600);
    assert_eq!([enter(90, morning), enter(120, morning + 5 * hour), enter(120, morning + 10 * hour)], [0, 0, 1]);
    assert_eq!([15, 17].map(|hours| open().unwrap().today(morning + hours * hour).len()), [3, 0]);
    assert_eq!(enter(50, morning + 24 * hour), 0);

    std::fs::write(folder.path().join("new/booth.scores"), "{\"shiftboss_sc").unwrap();
    assert!(open().err().unwrap().to_string().contains("booth.scores: is not a scoreboard"));
}

#[test]
fn a_scoreboard_of_format_1_opens() {
    let board = Scoreboard::kept_in("../../tests/saves/format-1.scores".into()).unwrap();
    assert_eq!(board.today(1_800_000_000)[0].percent_of_par, 118);
}

#[test]
fn two_booths_on_one_scoreboard_keep_each_others_scores() {
    let folder = tempfile::tempdir().unwrap();
    let open = || Scoreboard::kept_in(folder.path().join("booth.scores")).unwrap();
    let (mut booths, now) = ([open(), open()], 1_800_000_000);
    for (nth, percent_of_par) in [(0, 90), (1, 120), (0, 100)] {
        booths[nth].enter(score(percent_of_par), now).1.unwrap();
    }
    assert_eq!(open().today(now).iter().map(|score| score.percent_of_par).collect::<Vec<_>>(), [120, 100, 90]);
}
