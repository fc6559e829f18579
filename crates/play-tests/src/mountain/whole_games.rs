//! Whole games, by bots and under random orders.

use crate::mountains::*;
use crate::{leaves, mine, saved_state, spot};
use shiftboss_autoplay::tally::RunTotals;
use shiftboss_autoplay::{Bot, soak};
use shiftboss_campaign::order::CompanyOrder;
use shiftboss_campaign::ventures::venture_rules;
use shiftboss_game::Order;
use shiftboss_game::notices::all_notices;
use shiftboss_game::orders::MountainOrder;
use shiftboss_game::views::BuildingSite;
use shiftboss_rules::calendar::SHIFTS_PER_WEEK;
use shiftboss_rules::campaign::Venture;
use shiftboss_rules::mountain::buildings::Building;
use std::path::Path;
use std::sync::Arc;

#[test]
fn reading_the_signs_and_going_deep_is_what_wins() {
    let rules = Arc::new(venture_rules(Venture::Mountain));
    let wins = |bot| RunTotals::over(1..13_u64, (bot, Venture::Mountain), &rules, || {}).unwrap().wins;
    let [careful, blind, shallow, passive] = [Bot::Careful, Bot::Blind, Bot::Shallow, Bot::Passive].map(wins);
    assert!(
        careful >= 5 && blind.max(shallow) + 3 <= careful && passive == 0,
        "{careful}, {blind}, {shallow}, {passive}"
    );
}

#[test]
fn random_orders_never_break_a_mountain() {
    for seed in 0..6 {
        assert_eq!(soak::play_a_mountain(seed, 50, &mut soak::empty_census()), Ok(()), "seed {seed}");
    }
}

#[test]
fn a_save_with_any_one_figure_of_its_mountain_changed_is_refused_or_plays_on() {
    let mut game = mountain_at_work("");
    let bore = ask(&game, |known| known.mountain.open_leads().find_map(|lead| known.bore_for(lead)).unwrap());
    game.give(bore.orders).unwrap();
    let site = BuildingSite::Below(spot(&game, "the old north drift", 10));
    tell_the_mountain(&mut game, MountainOrder::Build(Building::GuardPost, site)).unwrap();
    let tree: serde_json::Value = serde_json::from_str(&saved_state(&game)).unwrap();
    let mut figures = Vec::new();
    leaves(&tree["game"]["mountain"], "/game/mountain".into(), &mut figures);
    // One of each list stands for the rest.
    figures.retain(|pointer| pointer.split('/').all(|part| part.parse::<u32>().ok().is_none_or(|nth| nth == 0)));
    assert!(figures.len() > 20);
    for (pointer, figure) in
        figures.iter().flat_map(|pointer| [0, 77, 4_000_000_000_u64].map(|figure| (pointer, figure)))
    {
        let mut damaged = tree.clone();
        *damaged.pointer_mut(pointer).unwrap() = figure.into();
        if let Ok(mut game) = shiftboss_files::save::from_text(&damaged.to_string(), Path::new("save.json")) {
            game.advance(SHIFTS_PER_WEEK).unwrap();
            all_notices(&game.players_view());
            assert_eq!(game.snapshot().validate(), Ok(()), "{pointer} = {figure}");
        }
    }
}

#[test]
fn each_seed_ends_with_a_poster_of_its_own_mine() {
    let folder = tempfile::tempdir().unwrap();
    let poster = |seed| {
        let (mut game, path) = (
            mountain_under(&["ventures.mountain.payments_gp = [100]"], seed),
            folder.path().join(format!("{seed}.svg")),
        );
        strike_the_first_vein(&mut game);
        game.give([Order::Company(CompanyOrder::PayOff)]).unwrap();
        shiftboss_files::export::write_a_poster(&game.players_view(), &path).unwrap();
        let (svg, vein) =
            (std::fs::read_to_string(path).unwrap(), ask(&game, |known| known.mountain.veins[0].name.clone()));
        assert!(svg.contains(&mine(&game).claim.name) && svg.contains(&vein));
        svg
    };
    assert_ne!(poster(1), poster(2));
}
