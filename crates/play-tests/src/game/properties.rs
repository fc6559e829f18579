use crate::*;
use proptest::prelude::*;
use shiftboss_autoplay::soak;
use shiftboss_rules::calendar::Watch;
use shiftboss_rules::digging::rate;
use shiftboss_rules::people::Race;
use shiftboss_rules::scramble::UnloggedRng;
use shiftboss_rules::units::{Feet, Gp};
use shiftboss_sim::people::assignments::{Duty, Worksite};

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn money_and_produce_are_conserved(sheet in prop_oneof![any_sheet(), any_network().prop_map(|sheet| format!("purse_gp = 3000\norders.keep_shored = true\n{sheet}"))], shifts in 0..900_u32) {
        let opening = game(&sheet).players_view().books.purse.unwrap();
        let game = played(&sheet, shifts);
        let (view, stock) = (game.players_view(), game.snapshot().state.claims.remove(0).stocks.0.remove(0));
        let entered = view.ledger.iter().map(|line| line.amount).sum::<Gp>();
        prop_assert_eq!((view.books.purse, view.books.net()), (Some(opening + entered), entered));
        prop_assert!(opening + entered >= Gp::ZERO);
        let mut accounted_for = [stock.raw, stock.finished, stock.shared, stock.stolen, stock.lost].iter().fold(stock.sold, |all, part| all.and(part));
let mut mined = stock.mined;
accounted_for.exceptional.sort();
mined.exceptional.sort();
prop_assert_eq!(accounted_for, mined);
    }

    #[test]
    fn the_rock_dug_is_what_table_27_gives_those_at_work(sheet in any_sheet(), shifts in 1..200_u32) {
        let mut game = played(&(sheet.replace("adamantite", "tin").replace("work_days = 6", "work_days = 7") + "options.hazards = []"), shifts);
        let before = game.players_view();
        game.advance(1).unwrap();
        let (after, mine, watch): (_, _, Watch) = (game.players_view(), before.mine(), game.now().watch());
        let digging = mine.crew.iter().filter(|hand| matches!(hand.duties[watch as usize], Duty::Work(Worksite::End(_))));
        let expected: f64 = digging.map(|hand| rate(&before.rules, hand.worker.race, mine.claim.site.rock)).sum();
        // A shift in which the shaft gets down, a face runs out or the mine ends is not one of steady work.
        if after.story.len() == before.story.len() {
            prop_assert!(((after.mine().length() - mine.length()).cubic_feet() - expected).abs() < 1e-4);
        }
        let drifts = (after.mine().length() - after.mine().passages[0].dug).cubic_feet();
        let by_the_life = after.mine().tally.worked.get() * 7.0 * rate(&before.rules, Race::Human, mine.claim.site.rock);
        prop_assert!((drifts - by_the_life).abs() < 1e-2, "{drifts} against {by_the_life}");
    }

    #[test]
    fn the_tunnel_has_no_gaps(sheet in any_sheet(), shifts in 0..900_u32) {
        let view = played(&sheet, shifts).players_view();
        for drift in view.mine().own_passages().skip(1) {
            let (mut end, mut height) = (Feet::ZERO, -view.mine().depth.get());
            for section in drift.dug_sections() {
                prop_assert!(section.from == end && (section.height_ft - height).abs() < 1e-6);
                (end, height) = (section.end(), height + section.length.get() * section.course.slope_deg.to_radians().sin());
            }
            prop_assert!(drift.dug <= end && drift.sets.len() as i64 == drift.dug.split().0 / 10);
        }
    }
}

proptest! {
    #![proptest_config(seeded(20))]

    #[test]
    fn saving_and_loading_after_every_shift_ends_as_an_unbroken_run_does(sheet in prop_oneof![any_sheet(), any_network().prop_map(|sheet| sheet.replace("options.hazards = []", "options.haul = true\nground.water_table_ft = 70"))]) {
        let mut broken = game(&sheet);
        for _ in 0..130 {
            broken.advance(1).unwrap();
            broken = reloaded(&broken);
        }
        prop_assert!(saved_state(&broken) == saved_state(&played(&sheet, 130)));
    }
}

#[test]
fn years_of_random_orders_with_every_hazard_on_end_with_balanced_books() {
    let mut census = soak::empty_census();
    for seed in 0..24 {
        assert_eq!(soak::play(seed, 96, &mut census), Ok(()), "seed {seed}");
    }
    let missing: Vec<_> = census.iter().filter(|(_, count)| **count == 0).collect();
    assert!(missing.len() < census.len() / 3, "never seen: {missing:?}");
}

#[test]
fn under_random_orders_a_refusal_changes_nothing_and_a_reload_changes_nothing() {
    for seed in 100..106 {
        let ([mut whole, mut broken], dice) = ([seed; 2].map(soak::opening), &mut UnloggedRng::of([seed]));
        while whole.now().0 < 900 {
            for orders in soak::random_orders(&whole.players_view(), dice) {
                // Only the unbroken game is given the orders that are refused.
                if whole.give(orders.clone()).is_ok() {
                    broken.give(orders).unwrap();
                }
            }
            let shifts = 1 + dice.below(12);
            whole.advance(shifts).and(broken.advance(shifts)).unwrap();
            broken = reloaded(&broken);
        }
        assert!(saved_state(&whole) == saved_state(&broken), "seed {seed}");
    }
}
