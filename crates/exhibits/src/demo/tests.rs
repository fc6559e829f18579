use super::chart::{LENGTHS, RollChart, TABLES, histogram};
use super::presets::PRESETS;
use super::staging::{Act, Staging};
use shiftboss_rules::Rules;
use shiftboss_rules::gems::Gem;
use shiftboss_rules::named::Named;
use shiftboss_rules::rolls::RollName;

fn every_chart() -> impl Iterator<Item = RollChart> {
    let of_stones = [RollName::GemCount, RollName::GemValue].map(RollChart::of);
    let of_each_stone = Gem::ALL.iter().flat_map(move |&gem| of_stones.map(|chart| RollChart { gem, ..chart }));
    TABLES.into_iter().chain([RollName::CaveIn]).map(RollChart::of).chain(of_each_stone)
}

fn played(act: Act) -> Staging {
    let mut staging = Staging::of(act, 1, &Rules::built_in()).unwrap_or_else(|fault| panic!("{act:?}: {fault}"));
    while staging.beats_left > 0 {
        staging.play_a_beat();
    }
    staging
}

#[test]
fn the_odds_are_exact_and_ten_thousand_throws_come_near_them() {
    let rules = Rules::built_in();
    let percents = |chart: RollChart| chart.rows(&rules).iter().map(|row| row.percent).collect::<Vec<_>>();
    let near = |ours: &[f64], right: &[f64], by: f64| {
        ours.len() == right.len() && ours.iter().zip(right).all(|(one, other)| (one - other).abs() < by)
    };
    assert!(near(
        &percents(RollChart::of(RollName::Product)),
        &[30.0, 10.0, 26.0, 18.0, 8.0, 5.0, 1.0, 1.0, 1.0],
        1e-9
    ));
    // 2d10 shows 2 or 3 in three ways, and 4 or 5 in seven.
    assert!(near(&percents(RollChart { gem: Gem::Jade, ..RollChart::of(RollName::GemCount) })[..2], &[3.0, 7.0], 1e-9));
    for chart in every_chart() {
        let (rows, exact) = (chart.rows(&rules), percents(chart));
        assert!(rows.len() <= 18 && (exact.iter().sum::<f64>() - 100.0).abs() < 1e-9, "{chart:?}");
        assert!(near(&histogram(&rows, &chart.throw(10_000, 1, &rules)), &exact, 2.0), "{chart:?}");
    }
}

#[test]
fn the_first_and_last_total_of_every_row_is_rolled_in_its_staging_and_has_an_outcome() {
    let rules = Rules::built_in();
    for chart in every_chart().take(TABLES.len() + 1) {
        assert_eq!(Staging::of(Act::Roll(chart, None), 1, &rules).unwrap().beats_left, 0);
        for total in chart.rows(&rules).into_iter().flat_map(|row| [*row.totals.start(), *row.totals.end()]) {
            let staging = played(Act::Roll(chart, Some(total)));
            let view = staging.view();
            let roll = view
                .rolls()
                .iter()
                .find(|roll| roll.name == chart.roll)
                .map(|roll| (roll.result, roll.typed, roll.dice));
            assert_eq!(roll, Some((total, true, chart.dice(&rules))), "{chart:?}");
            assert!(staging.outcome().len() > 10, "{chart:?}, {total}");
        }
    }
}

#[test]
fn the_game_parts_its_outcomes_where_the_table_parts_its_rows() {
    let rules = Rules::built_in();
    for chart in [RollName::CaveIn, RollName::Prospect, RollName::ForceDoor, RollName::Wandering].map(RollChart::of) {
        let last = *chart.rows(&rules)[0].totals.end();
        let [first, at, past] = [1, last, last + 1].map(|total| {
            let view = played(Act::Roll(chart, Some(total))).view();
            view.rolls().iter().find(|roll| roll.name == chart.roll).unwrap().row.to_string()
        });
        assert!(first == at && at != past, "{chart:?}: {at}");
    }
}

#[test]
fn a_thief_takes_as_many_tenths_of_his_day_as_the_die_shows() {
    // A human wins 200 coins in a week of 7 days.
    let [one, six] = [1, 6].map(|total| played(Act::Roll(RollChart::of(RollName::Theft), Some(total))).outcome());
    assert!(one.contains("2.9 coins") && six.contains("17.1 coins"), "{one} {six}");
}

#[test]
fn the_slider_goes_from_50_percent_to_2_and_the_mine_that_is_shown_agrees() {
    for (sets, percent) in [(0, 50), (LENGTHS / 2, 26), (LENGTHS, 2)] {
        let chart = RollChart { sets, ..RollChart::of(RollName::CaveIn) };
        let shown = played(Act::Roll(chart, None)).view().known.mine().cave_in_percent;
        assert_eq!((chart.cave_in_percent(&Rules::built_in()), shown), (percent, Some(percent)));
    }
}

#[test]
fn the_worked_examples_come_out_as_the_rules_say() {
    let [race, stone, placer, fall, march] = PRESETS.map(|(_, act)| played(act));
    assert_eq!(
        race.view().known.mine().passages.iter().map(|passage| passage.dug.get()).collect::<Vec<_>>(),
        [30.0, 49.0, 35.0]
    );
    assert!(stone.outcome().contains("1,360 gp"), "{}", stone.outcome());
    assert_eq!(placer.outcome(), "In a week, 6 miners win 120 coins.");
    assert_eq!(fall.view().known.falls[0].from_mouth.get(), 360.0);
    assert!(march.outcome().contains("90 ft. This one has walked for 1 turn"), "{}", march.outcome());
}
