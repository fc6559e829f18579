//! What holds in a mine of any shape.

use crate::*;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use shiftboss_game::orders::{DmOrder, Hiring};
use shiftboss_game::views::{Duty, Post, Proposal, Worksite};
use shiftboss_rules::calendar::{SHIFTS_PER_DAY, Watch};
use shiftboss_rules::digging::rate;
use shiftboss_rules::people::Job;
use shiftboss_rules::units::Gp;
use shiftboss_sim::people::worker::Location;
use std::collections::BTreeSet;

fn volume(mine: &MineView) -> f64 {
    mine.passages.iter().map(|passage| passage.dug.get() * passage.size.width_ft * passage.size.height_ft).sum()
}

/// Walks from a spot to each next junction that no heap lies before, until it finds a way out.
fn has_a_way_out(mine: &MineView, start: Spot) -> bool {
    let is_dug = |spot: &&Spot| mine.passage(spot.passage).is_begun() && spot.at <= mine.passage(spot.passage).dug;
    let is_clear = |one: Spot, other: Spot| {
        let is_between = |from, to| from < one.at.max(other.at) && one.at.min(other.at) < to;
        let mut heaps = mine.heaps.iter().filter(|heap| heap.passage == one.passage);
        one.passage == other.passage
            && (mine.passage(one.passage).size.width_ft > 20.0
                || !heaps.any(|heap| is_between(heap.span.from, heap.span.to)))
    };
    let (mut seen, mut next) = (BTreeSet::new(), vec![start]);
    while let Some(here) = next.pop() {
        for (nth, junction) in mine.junctions.iter().enumerate() {
            if junction.spots.iter().filter(is_dug).any(|there| is_clear(here, *there)) && seen.insert(nth) {
                next.extend(junction.spots.iter().filter(is_dug));
            }
        }
    }
    seen.iter().any(|nth| mine.junctions[*nth].is_exit)
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn the_rock_that_is_gone_is_what_table_27_gives_those_at_work(sheet in any_network()) {
        let mut game = game(&sheet);
        let (at_first, mut steady_shifts) = (volume(&mine(&game)), 0);
        for _ in 0..30 {
            let before = game.players_view();
            game.advance(1).unwrap();
            let (after, watch) = (game.players_view(), game.now().watch() as usize);
            let digging = before.mine().crew.iter().filter(|hand| matches!(hand.duties[watch], Duty::Work(Worksite::End(_))));
            let expected: f64 = digging.map(|hand| rate(&before.rules, hand.worker.race, before.mine().claim.site.rock)).sum();
            // When something is reached, gangs move in the middle of a shift.
            if after.story.len() == before.story.len() {
                prop_assert!((volume(after.mine()) - volume(before.mine()) - expected).abs() < 1e-2);
                steady_shifts += 1;
            }
        }
        prop_assert!(steady_shifts > 15);
        prop_assert!((number(&game, "dug_cu_ft") - (volume(&mine(&game)) - at_first)).abs() < 0.1);
    }

    #[test]
    fn water_is_all_somewhere_and_none_is_lost_but_by_a_way_out(sheet in any_network(), cu_ft in 1..60_u32) {
        let flood = format!("events = [{{ week = 1, kind = 'breach', face = 1, head_ft = 8, cu_ft = {} }}]\n", 100 * cu_ft);
        let mut game = played(&(flood + &sheet.replace("options.hazards = []", "options.hazards = []\nground.water_table_ft = 'none'")), 1);
        let let_in = mine(&game).affairs.water.cu_ft;
        prop_assert!(let_in > 0.0 && let_in <= f64::from(100 * cu_ft));
        for _ in 0..10 {
            game.advance(6).unwrap();
            let mine = mine(&game);
            let in_passages: f64 = mine.passages.iter().map(|passage| passage.water_cu_ft).sum();
            prop_assert!((in_passages - mine.affairs.water.cu_ft).abs() < 0.5, "{in_passages} of {}", mine.affairs.water.cu_ft);
            prop_assert!((mine.affairs.water.cu_ft - let_in).abs() < 1e-6, "the ground is level, so no way out is under it");
        }
    }

    #[test]
    fn a_fall_traps_exactly_those_for_whom_a_plain_search_finds_no_way_out(
        sheet in any_network(),
        falls in prop::collection::vec((any::<Index>(), 0.0..1.0_f64), 1..4),
    ) {
        let mut game = played(&sheet, 4);
        for (nth, share) in falls {
            let before = mine(&game);
            let passages: Vec<_> = before.passages.iter().filter(|passage| passage.dug.get() >= 10.0).collect();
            let passage = nth.get(&passages);
            let spot = Spot { passage: passage.id, at: Feet::new((passage.dug.get() * share).floor()) };
            _ = game.give([Order::Dm(ClaimId(0), DmOrder::CaveIn(spot))]);
            let after = mine(&game);
            prop_assert!(!after.heaps.is_empty());
            for hand in &after.crew {
                let location = before.crew.iter().find(|it| it.worker.id == hand.worker.id).unwrap().location;
                let was_at = if let Location::Below(spot) = location { Some(spot) } else { None };
                let is_caught = was_at.is_some_and(|spot| after.heaps.iter().any(|heap| heap.covers(spot)) || !has_a_way_out(&after, spot));
                prop_assert_eq!(hand.caught.is_some(), is_caught, "at {:?}, with {:?}", was_at, after.heaps);
            }
        }
    }

    #[test]
    fn with_no_mishap_an_estimate_is_the_outcome(
        sheet in any_network(),
        passage in any_passage(),
        (race, count, watch) in (select(Race::ALL), 1..20_u32, select(Watch::ALL)),
        (start, work_days, has_strata) in (0..21_u32, 6..=7, any::<bool>()),
    ) {
        let strata = if has_strata { "strata = [{ depth_ft = 45, rock = 'hard' }, { depth_ft = 80, rock = 'very soft' }]" } else { "" };
        let without_gangs = sheet.replace("dug_ft = 0", "").replace("passage = ", "job = 'guard'\n# ").replacen("count = 6\n", "job = 'guard'\n", 1);
        let mut game = played(&format!("options.work_days = {work_days}\nground.water_table_ft = 'none'\n{strata}\n{without_gangs}"), start);
        let (view, post) = (game.players_view(), Post { watch, job: Job::Dig, ..Post::default() });
        let design = passage.in_the_mine(view.mine());
        let Ok(Proposal { passage: plan, .. }) = Proposal::of(&design, view.mine(), &view.mine().pieces()) else { return Ok(()) };
        let gang = vec![(race, post); count as usize];
        let estimate = view.mine().estimate_with(&plan, &gang, 0,  view.now, (&view.rules, &view.options));
        let Some(estimate) = estimate.filter(|estimate| estimate.days() < 400) else { return Ok(()) };
        order_a_plan(&mut game, PlanOrder::Lay("New".into(), design)).unwrap();
        order_a_plan(&mut game, PlanOrder::HireFor(plan.id, Hiring::of(count, race, post))).unwrap();
        prop_assert_eq!(mine(&game).passage(plan.id).estimate, Some(estimate));

        game.advance(estimate.shifts - 1).unwrap();
        prop_assert!(mine(&game).passage(plan.id).is_unfinished());
        game.advance(1).unwrap();
        prop_assert_eq!((mine(&game).passage(plan.id).dug, mine(&game).passage(plan.id).sets.len()), (plan.planned, estimate.sets));

        // The same mine with no such gang, over the same days, has cost just so much less.
        let mut without = played(&format!("options.work_days = {work_days}\nground.water_table_ft = 'none'\n{strata}\n{without_gangs}"), start);
        without.advance(estimate.days() * SHIFTS_PER_DAY).unwrap();
        game.advance(estimate.days() * SHIFTS_PER_DAY - estimate.shifts).unwrap();
        let wages = |game: &Game| game.players_view().books.wages + mine(game).wages_owed();
        prop_assert!((wages(&game) - wages(&without) - estimate.wages).get().abs() < Gp::new(0.01).get());
    }

    #[test]
    fn no_secret_shows_in_what_is_said_of_a_plan(sheet in any_network(), passage in any_passage()) {
        let plain = game(&sheet);
        let design = passage.in_the_mine(&mine(&plain));
        let Ok(proposal) = Proposal::of(&design, &mine(&plain), &mine(&plain).pieces()) else { return Ok(()) };
        let end = proposal.passage.floor_at(proposal.passage.planned);
        let there = format!("east_ft = {:.1}, north_ft = {:.1}, depth_ft = {:.1}", end.x, end.y, (-end.z).max(12.0));
        let secrets = format!("water = [{{ {there} }}]\nveins = [{{ {there} }}]\nlairs = [{{ kind = 'tomb', {there} }}]\nground.water_table_ft = 400\n");
        // A sheet is refused if it has something hidden where a passage is dug already.
        let Ok(riddled) = try_sheet(&(secrets + &sheet)) else { return Ok(()) };
        prop_assert!(riddled.view(true).ghosts().len() >= plain.view(true).ghosts().len() + 2);
        let [said_without, said_with] = [plain, riddled].map(|mut game| {
            let proposal = Proposal::of(&design, &mine(&game), &mine(&game).pieces());
            let id = set_to_dig(&mut game, "New", design.clone());
            (proposal, serde_json::to_string(mine(&game).passage(id)).unwrap(), mine(&game).junctions.clone())
        });
        prop_assert_eq!(said_without, said_with);
    }
}
