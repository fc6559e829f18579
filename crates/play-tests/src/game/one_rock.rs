//! Veins, water and places lie in the rock, and whichever passage comes to one breaks in.

use super::plans::eastward;
use crate::*;
use shiftboss_game::views::{AreaBelow, FaceId, Proposal};

/// Its ten miners drive a gallery north, from 50 ft along the drift. Its line is 55 ft east of the shaft's middle.
fn with_a_gallery(more: &str, feet: i64) -> Game {
    let mut game = game(&eastward(more));
    let design = straight(spot(&game, "drift 1", 50), feet, 0.0, 0.0);
    set_to_dig(&mut game, "Gallery", design);
    game
}

#[test]
fn water_with_a_position_floods_the_passage_that_comes_to_it_and_no_other() {
    let is_flooded = |east_ft: u32| {
        let mut game = with_a_gallery(
            &format!("water = [{{ east_ft = {east_ft}, north_ft = 45, depth_ft = 30, head_ft = 2 }}]"),
            60,
        );
        game.advance(39).unwrap();
        (story(&game).contains("weeps"), mine(&game).affairs.water.cu_ft > 0.0)
    };
    assert_eq!([55, 120].map(is_flooded), [(true, true), (false, false)]);
}

#[test]
fn a_vein_that_is_struck_opens_two_faces_with_its_own_product_and_life() {
    let mut game = with_a_gallery(
        "veins = [{ product = 'silver', quality = 5, life_man_weeks = 10, east_ft = 55, north_ft = 25, depth_ft = 30 }]",
        40,
    );
    assert_eq!(shiftboss_files::report::json(&game.view(false))["veins"].as_array().unwrap().len(), 1);
    game.advance(24).unwrap();
    assert_told(&game, "Gallery strikes another vein");
    assert_eq!(
        (mine(&game).faces.len(), mine(&game).passages[3].dug.get(), number(&game, "veins/1/coins_mined")),
        (4, 40.0, 0.0)
    );

    let post = shiftboss_game::views::Post { face: FaceId(3), ..Default::default() };
    let everyone = mine(&game).crew.iter().map(|hand| hand.worker.id).collect();
    game.give([Order::Crew(ClaimId(0), shiftboss_game::orders::CrewOrder::Post(everyone, post))]).unwrap();
    game.advance(21).unwrap();
    assert_eq!([0, 1].map(|vein| number(&game, &format!("veins/{vein}/man_weeks_worked"))), [0.0, 10.0]);
    assert!(number(&game, "veins/1/coins_mined") > 0.0 && !mine(&game).claim.stage.is_over());
    assert_eq!(saved_state(&reloaded(&game)), saved_state(&game));
}

#[test]
fn a_search_from_inside_finds_a_vein_that_has_to_be_dug_to_and_makes_that_100_ft_less_likely() {
    let mut game = game(&eastward("dice.prospect = [1]\ndice.depth = [3]"));
    let from = spot(&game, "drift 1", 50);
    game.give([Order::SearchBelow(ClaimId(0), from)]).unwrap();
    game.advance(game.players_view().land.search_below.as_ref().unwrap().ends.0).unwrap();
    assert_told(&game, "finds another vein, 30 ft");
    let (view, area) = (game.players_view(), |feet| AreaBelow::holding(ClaimId(0), spot(&game, "drift 1", feet)));
    let odds = |feet| view.land.terms_below(area(feet), &view.owner, &view.rules).unwrap().target;
    assert!(odds(80) < odds(101));

    let heading_deg = mine(&game).veins_to_dig_to[0].1.heading_deg.rem_euclid(360.0);
    let design = straight(from, 40, heading_deg, 0.0);
    let said = Proposal::of(&design, &mine(&game), &mine(&game).pieces()).unwrap().meetings;
    assert!(said[0].contains("after 30 ft"), "{said:?}");
    set_to_dig(&mut game, "Trial", design);
    game.advance(15).unwrap();
    assert_eq!(mine(&game).faces.len(), 2);
    game.advance(6).unwrap();
    assert_eq!((mine(&game).faces.len(), mine(&game).veins_to_dig_to.len()), (4, 0));
}

#[test]
fn a_gallery_breaks_into_a_tomb_at_whatever_part_of_it_comes_first() {
    let mut game =
        with_a_gallery("lairs = [{ kind = 'tomb', east_ft = 55, north_ft = 45, depth_ft = 30, heading_deg = 0 }]", 200);
    while mine(&game).affairs.landmarks.is_empty() && game.now().0 < 120 {
        game.advance(1).unwrap();
    }
    let tomb = mine(&game).affairs.landmarks[0];
    assert!(tomb.spot.passage == PassageId(3) && tomb.spot.at <= Feet::whole(40), "{tomb:?}");
}

#[test]
fn a_tomb_that_was_broken_into_and_undone_is_broken_into_afresh() {
    let tomb = "lairs = [{ kind = 'tomb', east_ft = 55, north_ft = 45, depth_ft = 30, heading_deg = 0 }]";
    let parts = |game: &Game| mine(game).passages.iter().filter(|passage| passage.part_of.is_some()).count();
    let [mut undone, mut straight_on] = [(); 2].map(|()| with_a_gallery(tomb, 200));
    undone.advance(120).unwrap();
    let parts_opened = parts(&undone);
    assert!(parts_opened > 0);
    undone.undo().unwrap();
    for game in [&mut undone, &mut straight_on] {
        // These take the ids that the tomb's parts had.
        for nth in 0..parts_opened {
            let design = straight(spot(game, "drift 1", 20), 10, 180.0, 0.0);
            order_a_plan(game, PlanOrder::Lay(format!("Stub {nth}"), design)).unwrap();
        }
        game.advance(120).unwrap();
    }
    assert_eq!((parts(&undone), parts(&straight_on)), (parts_opened, parts_opened));
    assert!(saved_state(&undone) == saved_state(&straight_on));
}

#[test]
fn water_drains_by_a_way_out_that_is_under_it() {
    let water_left = |passages: &str| {
        let more = "ground = { form = 'hillside', toward_deg = 0, edge_ft = 50 }\nevents = [{ week = 1, kind = 'breach', head_ft = 4 }]";
        mine(&played(&(eastward(more).replace("site.deep = true", "") + passages), 3)).affairs.water.cu_ft
    };
    let drain = "[[passages]]\nname = 'Drain'\nfrom = 'drift 1'\nat_ft = 50\nlegs = [{ length_ft = 900, heading_deg = 0, slope_deg = -1 }]";
    assert!(water_left("") > 1000.0);
    assert_eq!(water_left(drain), 0.0);
}

#[test]
fn a_vein_that_is_worked_out_while_the_shaft_is_sunk_sends_its_miners_to_the_shaft() {
    let sheet = "options.hazards = []\nfind = { product = 'gold', depth_ft = 200, life_man_weeks = 900 }\n\
        veins = [{ product = 'silver', passage = 'the shaft', at_ft = 10, life_man_weeks = 1 }]\n\
        crew = [{ count = 4 }, { count = 8, face = 3 }]";
    let game = played(sheet, 63);
    assert_eq!(number(&game, "veins/1/man_weeks_worked"), 1.0);
    assert!(mine(&game).passages[0].dug > Feet::whole(80));
}

#[test]
fn a_flooded_mine_can_be_dug_to_from_the_surface() {
    let more = "ground = { form = 'hillside', toward_deg = 0, edge_ft = 50 }\nevents = [{ week = 1, kind = 'breach', head_ft = 20 }]";
    let mut game = played(&eastward(more).replace("site.deep = true", ""), 3);
    let mut pit = straight(spot(&game, "drift 1", 0), 10, 0.0, -90.0);
    pit.from = Outset::Surface { east_ft: -80.0, north_ft: -80.0 };
    order_a_plan(&mut game, PlanOrder::Lay("Pit".into(), pit)).unwrap();
    let gang = shiftboss_game::orders::Hiring::of(10, Race::Human, Default::default());
    order_a_plan(&mut game, PlanOrder::HireFor(PassageId(3), gang)).unwrap();
    game.advance(6).unwrap();
    assert!(mine(&game).passages[0].closure.is_some() && mine(&game).passages[3].dug == Feet::whole(10));
}

#[test]
fn a_tomb_along_a_vein_stays_where_it_was_when_a_gallery_comes_to_it_first() {
    let mut game = game(&eastward("lairs = [{ kind = 'tomb', face = 1, at_ft = 200 }]"));
    let mut design = straight(spot(&game, "drift 1", 50), 20, 0.0, 0.0);
    let leg = |feet, heading| Leg { length: Feet::whole(feet), heading_deg: Some(heading), slope_deg: 0.0 };
    design.legs.extend([leg(155, 90.0), leg(40, 180.0)]);
    set_to_dig(&mut game, "Gallery", design);
    while mine(&game).affairs.landmarks.is_empty() && game.now().0 < 200 {
        game.advance(1).unwrap();
    }
    let [east, north, _] = mine(&game).affairs.landmarks[0].anchor.position.unwrap().floor;
    assert!((east - 205.0).abs() < 0.1 && north.abs() < 0.1, "{east}, {north}");
}

#[test]
fn a_gang_passes_over_a_plan_that_is_walled_up() {
    let mut game = with_a_gallery("lairs = [{ kind = 'tomb', east_ft = 55, north_ft = 65, depth_ft = 30 }]", 200);
    let design = straight(spot(&game, "drift 1", 50), 10, 180.0, 0.0);
    let next = set_to_dig(&mut game, "Next", design);
    while mine(&game).affairs.incidents.is_empty() && game.now().0 < 200 {
        game.advance(1).unwrap();
    }
    choose(&mut game, "Wall");
    game.advance(21).unwrap();
    assert_eq!(mine(&game).passage(next).dug, Feet::whole(10));
}

#[test]
fn a_sheet_strikes_a_vein_that_lies_in_its_dug_passages_and_refuses_water_there() {
    let there = "east_ft = 55, north_ft = 0, depth_ft = 30";
    assert_eq!(mine(&game(&eastward(&format!("veins = [{{ product = 'silver', {there} }}]")))).faces.len(), 4);
    let fault = try_sheet(&eastward(&format!("water = [{{ {there} }}]"))).err().unwrap();
    assert!(fault.to_string().contains("drift 1 is dug into it already"), "{fault}");
}
