//! Laying out passages, putting gangs on them, and what is said of them beforehand.

use crate::*;
use shiftboss_game::orders::{Destination, Hiring};
use shiftboss_game::views::{Post, Proposal};
use shiftboss_rules::digging::CrossSection;

/// The quiet mine, with its first drift running east.
pub fn eastward(more: &str) -> String {
    quiet(more).replace("workings.drift_ft = [100, 0]", "workings.path = [{ length_ft = 100, heading_deg = 90 }]")
}

fn dug(game: &Game, passage: PassageId) -> f64 {
    mine(game).passage(passage).dug.get()
}

fn said_of(game: &Game, design: &Design) -> String {
    let proposal = Proposal::of(design, &mine(game), &mine(game).pieces()).unwrap();
    [proposal.meetings, proposal.warnings].concat().join(" ")
}

fn north_from(game: &Game, at_ft: i64, feet: i64) -> Design {
    straight(spot(game, "drift 1", at_ft), feet, 0.0, 0.0)
}

#[test]
fn a_gang_digs_its_plans_in_the_lists_order_and_then_goes_back_to_its_face() {
    let mut game = game(&eastward(""));
    let [first, second] = [("First", 20), ("Second", 60)].map(|(name, at_ft)| {
        let design = north_from(&game, at_ft, 10);
        set_to_dig(&mut game, name, design)
    });
    order_a_plan(&mut game, PlanOrder::Move(second, 0)).unwrap();
    game.advance(9).unwrap();
    assert_eq!([first, second, PassageId(1)].map(|id| dug(&game, id)), [5.0, 10.0, 100.0]);
    game.advance(6).unwrap();
    assert_eq!([first, PassageId(1)].map(|id| dug(&game, id)), [10.0, 105.0]);
    assert!(mine(&game).plans.waiting.is_empty());
}

#[test]
fn rubbing_out_keeps_what_is_dug_and_drops_the_plans_that_set_out_from_the_rest() {
    let mut game = game(&eastward(""));
    let design = north_from(&game, 50, 60);
    let gallery = set_to_dig(&mut game, "Gallery", design);
    for (name, at_ft) in [("Near", 10), ("Far", 40)] {
        let design = straight(spot(&game, "Gallery", at_ft), 20, 90.0, 0.0);
        order_a_plan(&mut game, PlanOrder::Lay(name.into(), design)).unwrap();
    }
    game.advance(9).unwrap();
    order_a_plan(&mut game, PlanOrder::RubOut(gallery)).unwrap();
    let (mine, waiting) = (mine(&game), mine(&game).plans.waiting.clone());
    assert_eq!((mine.passage(gallery).planned.get(), dug(&game, gallery)), (15.0, 15.0));
    assert_eq!(waiting.iter().map(|plan| mine.name(plan.passage)).collect::<Vec<_>>(), ["Near"]);
    assert!(order_a_plan(&mut game, PlanOrder::RubOut(gallery)).is_err(), "a second click does nothing");
    assert_eq!(saved_state(&reloaded(&game)), saved_state(&game));
}

#[test]
fn a_passage_that_cannot_be_dug_is_refused_with_its_name_and_the_reason() {
    let mut game = game(&eastward(""));
    let too_wide = Design { size: CrossSection { width_ft: 101.0, height_ft: 10.0 }, ..north_from(&game, 50, 10) };
    let cases = [
        ("Hall", too_wide, "Hall is of a size that cannot be dug"),
        ("Stub", north_from(&game, 101, 10), "Stub cannot meet drift 1 at 101 ft"),
        ("Twin", straight(spot(&game, "drift 1", 20), 10, 95.0, 0.0), "Twin would run along inside drift 1"),
        ("Endless", north_from(&game, 50, 499_900), "Endless brings the workings to 500,030 ft"),
        ("Drift 1", north_from(&game, 50, 10), "is taken"),
    ];
    for (name, design, words) in cases {
        let why = order_a_plan(&mut game, PlanOrder::Lay(name.into(), design)).unwrap_err().0;
        assert!(why.contains(words), "{why}");
    }
    assert_eq!(mine(&game).passages.len(), 3);
}

#[test]
fn a_mine_takes_2000_passages_and_no_more() {
    let sheet = |count: usize| {
        let stub = |nth| {
            format!(
                "[[passages]]\nname = 'Stub {nth}'\nfrom = 'drift 1'\nat_ft = {}\nlegs = [{{ length_ft = 10, heading_deg = 0 }}]\n",
                20 * nth
            )
        };
        eastward("").replace("length_ft = 100,", "length_ft = 41000,") + &(1..=count).map(stub).collect::<String>()
    };
    let mut full = game(&sheet(1997));
    let design = straight(spot(&full, "drift 1", 10), 10, 180.0, 0.0);
    assert!(
        order_a_plan(&mut full, PlanOrder::Lay("Last".into(), design))
            .unwrap_err()
            .0
            .contains("Last is one passage too many")
    );
    assert!(try_sheet(&sheet(1998)).err().unwrap().to_string().contains("Stub 1998"));
}

#[test]
fn a_passage_that_meets_another_joins_it_and_gives_a_way_round_a_fall() {
    let trapped = |last_leg_ft: u32| {
        let round = format!(
            "[[passages]]\nname = 'Round'\nfrom = 'drift 1'\nat_ft = 10\nlegs = [{{ length_ft = 30, heading_deg = 0 }}, \
             {{ length_ft = 80, heading_deg = 90 }}, {{ length_ft = {last_leg_ft}, heading_deg = 180 }}]"
        );
        let mut game = played(&(eastward("dice.chain = [100, 100]") + &round), 1);
        game.give([Order::Dm(ClaimId(0), shiftboss_game::orders::DmOrder::CaveIn(spot(&game, "drift 1", 50)))])
            .unwrap();
        mine(&game).trapped()
    };
    assert_eq!([25, 30, 60].map(trapped), [10, 0, 0]);
}

#[test]
fn a_raise_ends_at_the_surface_and_is_a_way_out() {
    let mut game = game(&eastward("").replace("site.deep = true", ""));
    let design = straight(spot(&game, "drift 1", 50), 200, 0.0, 90.0);
    assert!(said_of(&game, &design).contains("daylight after 30 ft"));
    let raise = set_to_dig(&mut game, "Raise", design);
    game.advance(15).unwrap();
    assert_eq!(mine(&game).exits, 1);
    game.advance(3).unwrap();
    assert_eq!((mine(&game).exits, dug(&game, raise)), (2, 30.0));
    assert_told(&game, "Raise comes out into daylight");
}

#[test]
fn a_plan_is_warned_of_a_thin_wall_and_of_the_water_table_only_once_that_is_known() {
    let mut game = game(
        &(eastward("ground.water_table_ft = 50")
            + "[[passages]]\nname = 'Old'\nfrom = 'drift 1'\nat_ft = 50\nlegs = [{ length_ft = 40, heading_deg = 0 }]"),
    );
    assert_eq!(said_of(&game, &north_from(&game, 63, 40)), "It leaves only 3 ft of rock between itself and Old.");
    assert_eq!(said_of(&game, &north_from(&game, 70, 40)), "");
    let crosscut = Design { to: Some(Destination::Join(PassageId(3), None)), ..north_from(&game, 80, 30) };
    assert_eq!(said_of(&game, &crosscut), "It joins Old.");
    let winze = straight(spot(&game, "drift 1", 20), 40, 0.0, -90.0);
    assert_eq!(said_of(&game, &winze), "");
    game.give([Order::Dm(
        ClaimId(0),
        shiftboss_game::orders::DmOrder::Reveal(shiftboss_game::views::Topic::WaterTable),
    )])
    .unwrap();
    assert!(said_of(&game, &winze).contains("under the water table, which is 50 ft down"));
}

#[test]
fn a_mine_whose_vein_has_ended_can_still_be_dug() {
    let mut game = played(&eastward("").replace("= 9000", "= 5"), 42);
    assert!(mine(&game).is_finished() && mine(&game).crew.is_empty());
    let design = north_from(&game, 50, 20);
    order_a_plan(&mut game, PlanOrder::Lay("Vault".into(), design)).unwrap();
    order_a_plan(&mut game, PlanOrder::HireFor(PassageId(3), Hiring::of(10, Race::Human, Post::default()))).unwrap();
    let mined = number(&game, "coins_mined");
    game.advance(42).unwrap();
    assert_eq!((dug(&game, PassageId(3)), number(&game, "coins_mined")), (20.0, mined));
    assert!(mine(&game).is_finished());
}

#[test]
fn a_winze_is_dug_at_the_rate_of_each_stratum_that_it_is_in() {
    let mut game = game(&eastward("strata = [{ depth_ft = 40, rock = 'hard' }]"));
    let design = straight(spot(&game, "drift 1", 50), 40, 0.0, -90.0);
    let winze = set_to_dig(&mut game, "Winze", design);
    // Ten humans dig 500 cu ft of soft rock in a shift, and 250 of hard.
    assert_eq!(mine(&game).passage(winze).estimate.unwrap().days(), 2 + 12);
    game.advance(12).unwrap();
    assert_eq!(dug(&game, winze), 15.0);
}

#[test]
fn the_haul_takes_part_of_a_shift_only_if_it_is_switched_on_and_less_with_rails() {
    let dug =
        |more: &str| number(&played(&eastward(more).replace("length_ft = 100,", "length_ft = 1000,"), 3), "dug_cu_ft");
    let [free, by_hand, on_rails] = ["", "options.haul = true", "options.haul = true\nstock.rails = true"].map(dug);
    assert!(free == 500.0 && by_hand < on_rails && on_rails < free, "{by_hand}, {on_rails}");
}

#[test]
fn a_company_can_send_its_miners_back_to_a_played_out_mine_once_a_plan_waits_there() {
    let mut game = company_at_work("");
    game.advance(21 * 4).unwrap();
    let mut state = game.snapshot();
    let vein = &mut state.state.claims[0].workings.veins[0];
    vein.life = vein.worked + shiftboss_rules::units::ManWeeks::new(1.0);
    game = Game::resume(state).unwrap();
    game.advance(21).unwrap();
    assert!(mine(&game).is_finished());
    let everyone = |game: &Game| campaign(game).on_the_roll().map(|miner| miner.worker.id).collect();
    let send = CompanyOrder::Send(everyone(&game), ClaimId(0));
    assert!(tell_the_company(&mut game, send).is_err());
    let winze = straight(spot(&game, "drift 1", 5), 5, 0.0, -90.0);
    order_a_plan(&mut game, PlanOrder::Lay("Winze".into(), winze)).unwrap();
    send_everyone(&mut game, 0);
    game.advance(42).unwrap();
    assert_eq!(dug(&game, PassageId(3)), 5.0);
}

#[test]
fn the_foreman_hires_nobody_for_a_face_whose_vein_has_ended() {
    let mut game = played(&eastward("orders.keep_faces_full = 1").replace("= 9000", "= 5"), 42);
    let design = north_from(&game, 50, 100);
    order_a_plan(&mut game, PlanOrder::Lay("Vault".into(), design)).unwrap();
    order_a_plan(&mut game, PlanOrder::HireFor(PassageId(3), Hiring::of(4, Race::Human, Post::default()))).unwrap();
    game.advance(9).unwrap();
    assert_eq!(mine(&game).crew.len(), 4);
}

#[test]
fn a_short_way_round_joins_the_passage_that_it_left() {
    let round = "[[passages]]\nname = 'Round'\nfrom = 'drift 1'\nat_ft = 35\nlegs = [{ length_ft = 10, heading_deg = 0 }, \
                 { length_ft = 30, heading_deg = 90 }, { length_ft = 10, heading_deg = 180 }]";
    let mine = mine(&game(&(eastward("") + round)));
    assert_eq!(mine.passage(PassageId(3)).stops.len(), 2);
}

#[test]
fn a_passage_that_turns_off_at_a_dead_end_makes_a_square_corner() {
    let mut game = game(&eastward(""));
    let design = north_from(&game, 50, 40);
    set_to_dig(&mut game, "Gallery", design);
    let design = straight(spot(&game, "Gallery", 40), 20, 90.0, 0.0);
    let turning = set_to_dig(&mut game, "Turning", design);
    // The gallery runs from 5 to 45 ft north, and its east wall is 60 ft east.
    let start = mine(&game).passage(turning).floor_at(Feet::ZERO);
    assert_eq!([start.x.round(), start.y.round()], [60.0, 40.0]);
}
