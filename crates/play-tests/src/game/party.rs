//! Player characters: their work, their shares, and their wounds.

use crate::*;
use serde_json::json;
use shiftboss_delve::DelveOrder;
use shiftboss_delve::deed::Deed;
use shiftboss_delve::party::{Spell, Toll, Who};
use shiftboss_delve::recruits::Outfit;
use shiftboss_delve::standalone::OPENING;
use shiftboss_files::{export, report};
use shiftboss_game::orders::PartyOrder;
use shiftboss_game::views::{Condition, Duty};
use shiftboss_rules::calendar::ShiftNumber;
use shiftboss_rules::characters::PlayerCharacter;
use shiftboss_rules::people::Job;
use shiftboss_rules::rolls::RollName;
use shiftboss_rules::units::Gp;
use shiftboss_sim::dm::DmOrder;
use shiftboss_sim::foreman::orders::ManagementOrder;
use shiftboss_sim::people::hiring::CrewOrder;
use shiftboss_sim::people::worker::Post;

fn with_the_party(more: &str) -> Game {
    game(&quiet(&format!("{PARTY}orders.sell = 'raw'\n{more}")))
}

fn give(game: &mut Game, order: PartyOrder) -> OrderResult {
    as_the_dm(game, DmOrder::Party(order))
}

#[test]
fn a_character_digs_as_his_race_does_for_no_wage_and_never_rolls_for_loyalty() {
    let sheet = |who: &str| format!("{QUIET}{who}").replace("hazards = []", "hazards = ['theft']");
    let [own, hired] = [PARTY, "crew = [{ race = 'dwarf', count = 1 }]"].map(|who| played(&sheet(who), 84));
    assert_eq!(mine(&own).length(), mine(&hired).length());
    let loyalty_rolls = |game: &Game| {
        game.view(true)
            .rolls()
            .iter()
            .filter(|roll| matches!(roll.name, RollName::Loyalty | RollName::Temptation))
            .count()
    };
    assert!(loyalty_rolls(&own) == 0 && loyalty_rolls(&hired) > 0);
    assert!(own.players_view().books.wages == Gp::ZERO && hired.players_view().books.wages > Gp::ZERO);
}

#[test]
fn the_net_is_split_by_shares_and_paying_out_moves_the_purse_but_not_the_net() {
    let mut game = with_the_party("purse_gp = 1000");
    game.advance(42).unwrap();
    let (books, party) = (game.players_view().books, game.players_view().party);
    assert_eq!(party.iter().map(|it| it.share).sum::<Gp>(), books.net().to_the_hundredth());
    assert!(books.net() > Gp::ZERO && (party[0].share.get() - books.net().get() / 2.0).abs() < 0.01);
    give(&mut game, PartyOrder::PutIn(party[1].id, Gp::whole(70))).unwrap();
    give(&mut game, PartyOrder::PayOut(vec![(party[0].id, Gp::whole(100)), (party[1].id, Gp::whole(20))])).unwrap();
    let game = reloaded(&game);
    let (after, ysolde) = (game.players_view().books, partner(&game, "Ysolde"));
    assert_eq!((after.net(), after.purse), (books.net(), books.purse.map(|purse| purse - Gp::whole(50))));
    assert_eq!(
        (ysolde.balance(), ysolde.experience(game.rules())),
        (party[1].share + Gp::whole(50), party[1].share.get() as u64)
    );
    assert_eq!(report(&game)["party"][0]["paid_gp"], json!(100));
}

#[test]
fn no_more_can_be_paid_out_than_the_purse_holds() {
    let mut game = with_the_party("purse_gp = 100");
    let order = PartyOrder::PayOut(vec![(partner(&game, "Anselm").id, Gp::whole(101))]);
    assert_eq!(give(&mut game, order).unwrap_err().0, "That comes to 101 gp, and the purse holds 100 gp.");
}

#[test]
fn only_a_character_with_the_proficiency_smelts_shores_prospects_or_supervises() {
    let mut game = with_the_party("");
    let [thorgrim, ysolde] = ["Thorgrim", "Ysolde"].map(|name| partner(&game, name).id);
    let mut post = |id, job| game.give([Order::Crew(ClaimId(0), CrewOrder::Post([id].into(), Post::of(job)))]).is_ok();
    assert_eq!(
        [post(ysolde, Job::Shore), post(thorgrim, Job::Smelt), post(thorgrim, Job::Shore), post(ysolde, Job::Guard)],
        [false, false, true, true]
    );
    assert!(
        give(&mut game, PartyOrder::Prospect(ysolde)).is_err()
            && give(&mut game, PartyOrder::Supervise(ysolde)).is_err()
    );
    give(&mut game, PartyOrder::Supervise(thorgrim)).unwrap();
    assert!(mine(&game).affairs.management.foreman.name == "Thorgrim" && partner(&game, "Thorgrim").prospects);
}

#[test]
fn while_the_party_is_away_only_a_character_with_a_job_stays() {
    let mut game = with_the_party("");
    game.give([Order::Management(ClaimId(0), ManagementOrder::BeAway(true))]).unwrap();
    game.advance(3).unwrap();
    let absent = |game: &Game| {
        mine(game)
            .crew
            .iter()
            .filter(|hand| hand.duty() == Duty::Absent)
            .map(|hand| hand.worker.name.clone())
            .collect::<Vec<_>>()
    };
    assert_eq!(absent(&reloaded(&game)), ["Ysolde", "Anselm"]);
    game.give([Order::Management(ClaimId(0), ManagementOrder::BeAway(false))]).unwrap();
    assert!(absent(&game).is_empty());
}

#[test]
fn a_character_dies_only_with_the_dms_yes_and_keeps_his_share() {
    let mut game = game(
        &format!("{QUIET}{PARTY}dice.fall = [60]")
            .replace("depth_ft = 30", "depth_ft = 100")
            .replace("hit_points = 55", "hit_points = 5"),
    );
    let id = partner(&game, "Thorgrim").id;
    as_the_dm(&mut game, DmOrder::Drop(id)).unwrap();
    assert_eq!(partner(&reloaded(&game), "Thorgrim").condition, Condition::Dying);
    as_the_dm(&mut game, DmOrder::LetDie(id, true)).unwrap();
    let thorgrim = partner(&reloaded(&game), "Thorgrim");
    assert_eq!((thorgrim.condition, thorgrim.character.share), (Condition::Dead, 3.0));
}

#[test]
fn characters_go_below_as_themselves_and_a_fight_at_the_table_leaves_its_wounds_deaths_and_spent_spells() {
    let mut game = with_the_party("lairs = [{ kind = 'tomb', at_ft = 100, open = true }]");
    let ids = ["Thorgrim", "Ysolde", "Anselm"].map(|name| partner(&game, name).id);
    give(&mut game, PartyOrder::Cast(ids[1], Spell::Haste)).unwrap();
    let outfit = Outfit { members: ids.map(|id| (Who::Crew(id), false)).into(), ..Outfit::default() };
    game.give([Order::Delve(DelveOrder::SetOut(OPENING, outfit))]).unwrap();
    let party = game.below().unwrap().expedition.party.clone();
    assert_eq!(
        (
            party.members[0].hit_points,
            party.members[0].row.armour_class,
            party.knows(Spell::Haste),
            party.knows(Spell::Bolt)
        ),
        (55, 2, 0, 2)
    );
    let toll = |member, hit_points_left, is_dead, spells: &[Spell]| Toll {
        member,
        hit_points_left,
        is_dead,
        spells: spells.into(),
    };
    let tolls = vec![toll(0, 30, false, &[]), toll(1, 24, false, &[Spell::Bolt]), toll(2, 0, true, &[])];
    game.give([Order::Delve(DelveOrder::Record(tolls))]).unwrap();
    assert_eq!(game.below().unwrap().expedition.party.knows(Spell::Bolt), 1);
    game.give([Order::Delve(DelveOrder::Do(Deed::Leave))]).unwrap();
    let states =
        reloaded(&game).players_view().party.iter().map(|it| (it.hit_points_left, it.condition)).collect::<Vec<_>>();
    assert_eq!(states, [(30, Condition::Alive), (24, Condition::Alive), (0, Condition::Dead)]);
}

#[test]
fn a_hurt_adventurer_is_laid_up_until_he_has_healed() {
    let mut game = game(&quiet("lairs = [{ kind = 'tomb', at_ft = 100, open = true }]"));
    let set_out = |game: &mut Game| game.give([Order::Delve(DelveOrder::SetOut(OPENING, Outfit::default()))]);
    set_out(&mut game).unwrap();
    let whole = game.below().unwrap().expedition.party.members[0].hit_points;
    let toll = Toll { member: 0, hit_points_left: whole - 3, is_dead: false, spells: Vec::new() };
    game.give([DelveOrder::Record(vec![toll]), DelveOrder::Do(Deed::Leave), DelveOrder::Close].map(Order::Delve))
        .unwrap();
    game.advance(8).unwrap();
    assert!(set_out(&mut reloaded(&game)).is_err());
    game.advance(1).unwrap();
    set_out(&mut game).unwrap();
}

#[test]
fn no_two_people_share_a_name() {
    let mut game = game(&format!("{QUIET}{PARTY}crew = [{{ count = 900 }}, {{ race = 'dwarf', count = 600 }}]"));
    let names: std::collections::BTreeSet<_> = mine(&game).crew.iter().map(|hand| hand.worker.name.clone()).collect();
    assert_eq!(names.len(), 1503);
    assert!(give(&mut game, PartyOrder::Add(PlayerCharacter::named(" ysolde ".into()))).is_err());
}

#[test]
fn handouts_have_the_shares_and_the_campaigns_dates() {
    let mut game = with_the_party(
        "calendar = { months = ['Frost', 'Midwinter', 'Thaw'], days = [30, 1, 30], day = 29, year = 576, era = 'CY' }",
    );
    game.advance(21).unwrap();
    let options = game.players_view().options;
    assert_eq!(
        [1, 7, 10, 100].map(|shift| options.date_of(ShiftNumber(shift))),
        ["29 Frost 576 CY", "Midwinter 576 CY", "1 Thaw 576 CY", "1 Frost 577 CY"]
    );
    let (view, share) = (game.view(false), partner(&game, "Ysolde").share.to_string());
    for text in [report::text(&view), export::page::html(&view)] {
        let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
        assert!(text.contains("4 Thaw 576 CY") && text.contains(&share), "{text}");
    }
}
