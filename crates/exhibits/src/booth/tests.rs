use super::programme::PROGRAMME;
use super::scoreboard::{Score, Scoreboard};
use super::wager::Wager;
use super::{BoothTerms, Visit, WagerResult};
use shiftboss_rules::Rules;
use shiftboss_rules::units::Gp;
use std::collections::BTreeSet;

const TICK: f32 = 0.1;

fn visit(seed: u64) -> Visit {
    Visit::begin(seed * 100, BoothTerms::USUAL.game_seconds, &Rules::built_in()).unwrap()
}

#[test]
fn a_visitor_who_touches_nothing_digs_in_20_seconds_sees_a_strike_and_a_check_of_the_roof_and_is_done_in_three_minutes()
{
    for seed in 0..12 {
        let (mut visit, mut seconds, mut rules, mut asked) = (visit(seed), 0.0, BTreeSet::new(), BTreeSet::new());
        let mut saw_the_strike = false;
        while visit.verdict().is_none() {
            visit.pass(TICK);
            seconds += TICK;
            assert!(seconds < 19.0 || visit.view.mine().length().get() > 0.0, "seed {seed} has not dug");
            assert!(seconds < 180.0, "seed {seed} runs over");
            asked.extend(visit.decision().map(|decision| &decision.ask));
            saw_the_strike |= visit.caption().text.starts_with("A strike!");
            rules.insert(visit.caption().rule);
        }
        assert!(seconds > 165.0 && saw_the_strike && asked.len() == 3, "seed {seed}: {seconds} s, {asked:?}");
        for rule in ["Table 27: digging", "Table 29: the vein's path", "Cave-in check", "Earthquake"] {
            assert!(rules.contains(rule), "seed {seed} never names {rule}: {rules:?}");
        }
    }
}

#[test]
fn the_cards_before_the_earthquake_count_it_in_the_roofs_odds_and_no_others_do() {
    let view = visit(1).view;
    for decision in &PROGRAMME.decisions {
        for choice in &decision.choices {
            let figures = choice.figures(&view).join("; ");
            let tells_of_the_roof = figures.contains("Cave-in");
            let is_before_the_quake = decision.ask.contains("earthquake");
            assert_eq!(
                figures.contains("The quake adds 10 to 40% more"),
                is_before_the_quake && tells_of_the_roof,
                "{figures}"
            );
        }
    }
}

#[test]
fn a_mine_with_nobody_left_to_watch_is_hurried_to_its_end() {
    let seconds_deserted = |seed| {
        let (mut visit, mut seconds) = (visit(seed), 0.0);
        while visit.verdict().is_none() {
            visit.choose([0, 1, 1][visit.number_of_the_decision().min(3) - 1]);
            visit.pass(TICK);
            seconds += TICK * f32::from(visit.is_digging() && visit.view.mine().crew.is_empty());
        }
        seconds
    };
    let longest = (0..12).map(seconds_deserted).fold(0.0, f32::max);
    assert!(longest > 0.0 && longest < 10.0, "{longest} s");
}

#[test]
fn the_game_that_is_watched_comes_to_one_of_the_ways_that_par_is_made_of() {
    let (mut visit, choices) = (visit(3), [1, 1, 2]);
    while visit.verdict().is_none() {
        visit.choose(9);
        visit.choose(choices[visit.number_of_the_decision().min(3) - 1]);
        visit.pass(TICK);
    }
    let ways = Wager::on(300, &Rules::built_in()).unwrap().every_way();
    let same = ways.iter().find(|way| way.choices == choices).unwrap();
    assert_eq!(visit.verdict(), Some(WagerResult::of(same.take, &ways)));
    assert!(ways.len() == 18 && same.take > Gp::ZERO);
}

#[test]
fn every_choice_is_the_best_in_some_mines_and_a_rich_find_scores_no_better_than_a_poor_one() {
    let mines: Vec<_> = (1000..1080).map(|seed| Wager::on(seed, &Rules::built_in()).unwrap().every_way()).collect();
    let verdicts: Vec<_> = mines.iter().map(|ways| WagerResult::of(ways[0].take, ways)).collect();
    for (nth, decision) in PROGRAMME.decisions.iter().enumerate() {
        for choice in &decision.choices {
            let best_in = verdicts.iter().filter(|verdict| verdict.best_way.get(nth) == Some(&&*choice.label)).count();
            assert!((2..=64).contains(&best_in), "{} is best in {best_in} of 80", choice.label);
        }
    }
    let mut by_wealth = verdicts;
    by_wealth.sort_by_key(|verdict| verdict.par);
    let (poor, rich) = by_wealth.split_at(40);
    let mean = |half: &[WagerResult]| half.iter().map(WagerResult::percent_of_par).sum::<u32>() / 40;
    assert!(rich[20].par > poor[20].par.times(5.0) && mean(rich).abs_diff(mean(poor)) < 15);
}

#[test]
fn the_scoreboard_ranks_by_par_survives_a_restart_and_is_new_after_a_night() {
    let folder = tempfile::tempdir().unwrap();
    let open = || Scoreboard::kept_in(folder.path().join("new/booth.scores"));
    let enter = |percent_of_par, now| {
        let (place, kept) =
            open().unwrap().enter(Score { mine: "M".into(), product: "gold".into(), percent_of_par }, now);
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
        booths[nth].enter(Score { mine: "M".into(), product: "gold".into(), percent_of_par }, now).1.unwrap();
    }
    assert_eq!(open().today(now).iter().map(|score| score.percent_of_par).collect::<Vec<_>>(), [120, 100, 90]);
}
