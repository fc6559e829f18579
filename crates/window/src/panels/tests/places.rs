//! The editor of a place, and the last card of an expedition.

use super::harness::Panels;
use bevy_egui::egui::{Key, Modifiers, Pos2, vec2};
use shiftboss_game::orders::Deed;
use shiftboss_game::views::{Cover, Dungeon};
use shiftboss_play_tests::{PARTY, game, quiet};

fn editing_a_tomb() -> Panels {
    let mut panels = Panels::of(game(&quiet("lairs = [{ kind = 'tomb', at_ft = 300 }]")));
    panels.click("Steer");
    panels.click("Edit");
    panels
}

/// Three squares a side, ahead of the breach. Returns a way to find any square on the screen.
fn draw_a_room_on_blank_paper(panels: &mut Panels) -> impl Fn(f32, f32) -> Pos2 + use<> {
    panels.click("Blank paper");
    let breach = panels.place_of("the mine") - vec2(0.0, 30.0);
    let square = move |x: f32, y: f32| breach + vec2(x, -y) * 30.0;
    panels.drag(&[square(-1.0, 1.0), square(0.0, 2.0), square(1.0, 3.0)]);
    square
}

fn tomb(panels: &Panels) -> Dungeon {
    panels.session.view.truths().next().unwrap().dungeon(&panels.session.view.known.rules).into_owned()
}

#[test]
fn a_place_is_drawn_on_blank_paper_with_a_room_a_door_and_key_text() {
    let mut panels = editing_a_tomb();
    let square = draw_a_room_on_blank_paper(&mut panels);
    panels.fill_in("Your own key. The players never see it.", "He sleeps.");
    panels.click("Door");
    panels.drag(&[square(0.0, 0.4)]);
    panels.click("Use this map");
    let tomb = tomb(&panels);
    assert_eq!(
        (tomb.rooms.len(), tomb.rooms[0].squares, tomb.rooms[0].key_text.trim(), tomb.doors.len()),
        (1, 9, "He sleeps.", 1)
    );
}

#[test]
fn a_niche_and_a_slope_are_cut_from_either_side_of_a_wall_and_a_second_click_adds_nothing() {
    let mut panels = editing_a_tomb();
    let square = draw_a_room_on_blank_paper(&mut panels);
    panels.click("Niche");
    [1.4, 1.6].into_iter().for_each(|x| panels.drag(&[square(x, 2.0)]));
    panels.click("Behind a curtain");
    panels.click("Slope");
    [3.6, 3.6].into_iter().for_each(|y| panels.drag(&[square(0.0, y)]));
    panels.assert_shows("It comes out on level 2.");
    panels.click("Use this map");
    let tomb = tomb(&panels);
    let doors: Vec<_> = tomb.doors.iter().map(|door| (door.niche.is_some(), door.cover)).collect();
    assert_eq!((doors, tomb.tiles.len(), tomb.levels()), (vec![(true, Some(Cover::Curtain))], 11, 2));
}

#[test]
fn escape_asks_before_it_throws_changes_away_and_undo_takes_them_back() {
    let mut panels = editing_a_tomb();
    let before = tomb(&panels);
    panels.click("Blank paper");
    panels.press(Modifiers::NONE, Key::Escape);
    panels.click("Go on editing");
    panels.press(Modifiers::COMMAND, Key::Z);
    panels.press(Modifiers::NONE, Key::Escape);
    assert!(panels.state.dialog.is_none() && tomb(&panels) == before);
}

#[test]
fn the_characters_go_in_as_themselves_and_enter_puts_the_last_card_away() {
    let mut panels =
        Panels::of(game(&quiet(&format!("{PARTY}lairs = [{{ kind = 'tomb', at_ft = 100, open = true }}]"))));
    // It is the lit choice.
    panels.press(Modifiers::NONE, Key::Enter);
    panels.assert_shows("The marching order");
    panels.press(Modifiers::NONE, Key::Enter);
    let names = |panels: &Panels| {
        panels
            .session
            .game()
            .below()
            .map(|it| it.expedition.party.members.iter().map(|member| member.name.clone()).collect::<Vec<_>>())
    };
    assert_eq!(names(&panels).unwrap(), ["Thorgrim", "Anselm", "Ysolde"]);
    panels.session.lead(Deed::Leave);
    panels.settle();
    panels.assert_shows("Experience, for the treasure");
    panels.press(Modifiers::NONE, Key::Enter);
    assert!(names(&panels).is_none() && panels.state.dialog.is_none());
}
