//! The DM draws what is dug already: in play, and into a sheet.

use super::plans::eastward;
use crate::*;
use proptest::prelude::*;
use shiftboss_files::sheet::draft::Draft;
use shiftboss_files::sheet::drawn::Drawn;
use shiftboss_game::orders::{DmOrder, Drawing};
use shiftboss_game::views::Proposal;
use shiftboss_rules::digging::CrossSection;

fn draw(game: &mut Game, drawing: Drawing) -> OrderResult {
    game.give([Order::Dm(ClaimId(0), DmOrder::Draw(drawing))])
}

#[test]
fn what_he_draws_costs_nothing_is_not_the_crews_work_and_can_be_changed() {
    let mut game = played(&eastward("purse_gp = 500"), 3);
    let (hall, design) = (PassageId(3), straight(spot(&game, "drift 1", 50), 40, 0.0, 0.0));
    draw(&mut game, Drawing::Add("Hall".into(), design)).unwrap();
    draw(&mut game, Drawing::Resize(hall, CrossSection { width_ft: 30.0, height_ft: 10.0 })).unwrap();
    draw(&mut game, Drawing::Shore(hall, true)).unwrap();
    assert_eq!(["length_ft", "dug_cu_ft", "sets"].map(|key| number(&game, key)), [175.0, 500.0, 25.0]);
    assert_eq!(game.players_view().books.purse.unwrap().get(), 500.0);

    let design = straight(spot(&game, "Hall", 30), 20, 90.0, 0.0);
    draw(&mut game, Drawing::Add("Closet".into(), design)).unwrap();
    let before = saved_state(&game);
    assert!(
        draw(&mut game, Drawing::DugTo(hall, Feet::whole(20))).unwrap_err().0.contains("Closet sets out from there")
    );
    assert_eq!(saved_state(&game), before);
    draw(&mut game, Drawing::DugTo(hall, Feet::whole(35))).unwrap();
    assert_eq!((number(&game, "sets"), mine(&game).plans.waiting[0].passage), (22.0, hall));
}

#[test]
fn a_passage_that_is_renamed_in_a_draft_is_renamed_wherever_the_draft_names_it() {
    let passages = "[[crew]]\npassage = ['Old', 'Other']\n[[doors]]\npassage = 'old'\n\
        [[passages]]\nname = 'New'\nfrom = 'drift 1'\nlegs = [{ length_ft = 40, heading_deg = 0 }]\ndug_ft = 10\n\
        [[passages]]\nname = 'Other'\nfrom = 'Old'\nlegs = [{ length_ft = 20 }]\ndug_ft = 0\n";
    let mut draft = Draft::read(&source(&(eastward("") + passages))).unwrap();
    assert!(try_sheet(&draft.text()).is_err());
    draft.rename("Old", "New");
    assert_eq!(mine(&game(&draft.text())).fixtures.doors[0].spot.passage, PassageId(3));
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn a_passage_that_is_written_into_a_sheet_lies_where_it_was_drawn(sheet in any_network(), passage in any_passage(), is_dug in any::<bool>()) {
        let (mut draft, before) = (Draft::read(&source(&sheet)).unwrap(), mine(&game(&sheet)));
        let design = passage.in_the_mine(&before);
        let Ok(Proposal { passage: drawn, .. }) = Proposal::of(&design, &before, &before.pieces()) else { return Ok(()) };
        draft.write_in(Drawn { name: "New", design: &design, is_dug, is_on_the_vein: false }, &before);
        let after = mine(&game(&draft.text()));
        let written = after.passages.last().unwrap();
        prop_assert_eq!((&written.name[..], written.size, written.is_begun()), ("New", drawn.size, is_dug));
        prop_assert!(written.floor_at(written.planned).distance(drawn.floor_at(drawn.planned)) < 0.1);
    }
}

#[test]
fn a_first_adit_can_be_dug_on_any_form_of_ground() {
    for form in ["", "ground.form = 'hillside'", "ground = { form = 'cliff', drop_ft = 30 }", "ground.form = 'gorge'"] {
        let mut draft = Draft::read(&source(form)).unwrap();
        draft.begin_with_an_adit(mine(&game(form)).claim.plot.relief);
        assert!(mine(&game(&draft.text())).length() >= Feet::whole(60), "{form}");
    }
}
