//! What can be done at the spot that has been clicked: its passage's name and use, a note, a door, a wall, a search.

use super::plans::show_a_plan;
use crate::panels::context::PanelContext;
use crate::panels::pen::figure_box;
use crate::ui::theme::GHOST;
use crate::ui::widgets::{Widgets, icon};
use bevy_egui::egui::{Id, Key, Popup, RichText, Ui};
use shiftboss_game::Order;
use shiftboss_game::orders::{DmOrder, Drawing, FixtureOrder, PlanOrder};
use shiftboss_game::views::{Anchor, AreaBelow, HungDoor, PassageView, PinnedNote, RoomUse, Spot};
use shiftboss_rules::calendar::SHIFTS_PER_DAY;
use shiftboss_rules::digging::{HEIGHT_FT, WIDTH_FT};
use shiftboss_rules::doors::DoorKind;
use shiftboss_rules::named::Named;
use shiftboss_rules::units::{Feet, Gp};
use shiftboss_rules::words::{capitalised, count};

/// A door or a note this near to the spot is taken to be at it.
const NEAR: Feet = Feet::whole(5);

fn is_near(one: Spot, other: Spot) -> bool {
    one.passage == other.passage && one.at.max(other.at) - one.at.min(other.at) <= NEAR
}

/// A line that can be typed over. Returns the new text once the box is left, unless it is left by Escape.
fn retype(ui: &mut Ui, id: Id, now: &str, hint: &str) -> Option<String> {
    let mut text = ui.data_mut(|data| data.remove_temp::<String>(id)).unwrap_or_else(|| now.into());
    let field = ui.line_to_type(id, &mut text, hint, 222.0);
    if field.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, text.clone()));
    }
    (field.lost_focus() && text != now && !ui.input(|input| input.key_pressed(Key::Escape))).then_some(text)
}

pub fn show(ui: &mut Ui, panel: &mut PanelContext, spot: Spot) {
    let (mine, passage) = (panel.mine(), panel.mine().passage(spot.passage));
    ui.bold(capitalised(passage.place_in_words(spot.at)));
    if let Some(name) = ui.field("Name", |ui| retype(ui, Id::new(("name of", passage.id)), &passage.name, "")) {
        panel.order(Order::Plan, PlanOrder::Rename(passage.id, name));
    }
    let (mut used_as, uses) =
        (passage.used_as, [None].into_iter().chain(RoomUse::ALL.iter().copied().map(Some)).collect::<Vec<_>>());
    ui.field("Use", |ui| ui.pick("use", 222.0, &mut used_as, &uses, |it| it.map_or("None".into(), capitalised)));
    if used_as != passage.used_as {
        panel.order(Order::Fixture, FixtureOrder::Use(passage.id, used_as));
    }
    match used_as {
        Some(RoomUse::Store) => _ = ui.note("The stock is kept here. A raid must force every door on the way."),
        Some(RoomUse::Smelter) => {
            _ = ui.note("An underground smelter stands here. A passage from here to the surface vents it.")
        }
        _ => {}
    }
    let note = mine.fixtures.notes.iter().find(|note| is_near(note.spot, spot));
    let (pinned_at, text) = note.map_or((spot, ""), |note| (note.spot, &note.text));
    if let Some(text) = ui
        .field("Note", |ui| retype(ui, Id::new(("note at", passage.id, pinned_at.at.split())), text, "Pin a note here"))
    {
        panel.order(Order::Fixture, FixtureOrder::Pin(PinnedNote { spot: pinned_at, text }));
    }
    if passage.is_begun() && spot.at <= passage.dug {
        ui.horizontal_wrapped(|ui| offer_works(ui, panel, passage, spot));
    }
    if let Some(nth) = mine.plans.waiting.iter().position(|plan| plan.passage == passage.id) {
        ui.separator();
        ui.push_id("the chosen plan", |ui| show_a_plan(ui, panel, passage, nth));
    }
    if panel.view.secrets.is_some() && passage.part_of.is_none() {
        offer_the_dms_changes(ui, panel, passage, spot);
    }
}

fn offer_works(ui: &mut Ui, panel: &mut PanelContext, passage: &PassageView, spot: Spot) {
    let (known, mine) = (panel.known(), panel.mine());
    if mine.is_walled_off(passage.id) {
        if ui.button(format!("{} Take the wall down", icon::WALL)).clicked() {
            panel.order(Order::Fixture, FixtureOrder::Reopen(passage.id));
        }
        return;
    }
    match mine.fixtures.doors.iter().find(|door| is_near(door.spot, spot)) {
        Some(door) if ui.button(format!("{} Take the door down", icon::DOOR_OPEN)).clicked() => {
            panel.order(Order::Fixture, FixtureOrder::TakeDown(door.spot));
        }
        Some(_) => {}
        None => {
            _ = Popup::menu(&ui.button(format!("{} Hang a door", icon::DOOR))).width(230.0).show(|ui| {
                let fits =
                    |kind: &&DoorKind| **kind != DoorKind::Trap || passage.stretch_at(spot.at).course.is_upright();
                for &kind in DoorKind::ALL.iter().filter(fits) {
                    if ui.offer(
                        "",
                        capitalised(kind.in_full()),
                        Gp::new(known.rules.doors[kind].gp),
                        "It is set in a wall across the passage.",
                    ) {
                        panel.order(Order::Fixture, FixtureOrder::Hang(HungDoor { spot, kind }));
                    }
                }
            })
        }
    }
    let tip = "A dead end that is walled off no longer counts toward a cave-in, and half of its timber is won back.";
    if passage.off.is_some() && ui.button(format!("{} Wall it off", icon::WALL)).on_hover_text(tip).clicked() {
        panel.order(Order::Fixture, FixtureOrder::WallOff(passage.id));
    }
    if let Ok(terms) = known.land.terms_below(AreaBelow::holding(mine.claim.id, spot), &known.owner, &known.rules) {
        let label = format!(
            "{} Search for a vein: {}, {}%",
            icon::MAGNIFYING_GLASS,
            count(terms.shifts.div_ceil(SHIFTS_PER_DAY), "day"),
            5 * terms.target
        );
        let search = ui.add_enabled(!known.land.is_being_searched(), bevy_egui::egui::Button::new(label));
        if search
            .on_hover_text("The owner searches this 100 ft of passage.")
            .on_disabled_hover_text("The owner is on a search.")
            .clicked()
        {
            panel.order(Order::SearchBelow, spot);
        }
    }
}

fn offer_the_dms_changes(ui: &mut Ui, panel: &mut PanelContext, passage: &PassageView, spot: Spot) {
    ui.separator();
    ui.label(RichText::new(format!("{} As the DM, at no cost", icon::GHOST)).color(GHOST));
    let (mut size, mut order) = (passage.size, None);
    ui.field("Size", |ui| {
        if figure_box(ui, &mut size.width_ft, " ft wide", WIDTH_FT)
            | figure_box(ui, &mut size.height_ft, " ft high", HEIGHT_FT)
        {
            order = Some(DmOrder::Draw(Drawing::Resize(passage.id, size)));
        }
    });
    let is_drawn = passage.dug <= passage.planned && passage.planned > Feet::ZERO;
    let choices = [
        ("Dug to here", is_drawn && spot.at != passage.dug, DmOrder::Draw(Drawing::DugTo(passage.id, spot.at))),
        ("All dug", passage.is_unfinished(), DmOrder::Draw(Drawing::DugTo(passage.id, passage.planned))),
        ("None dug", is_drawn && passage.is_begun(), DmOrder::Draw(Drawing::DugTo(passage.id, Feet::ZERO))),
        ("All shored", passage.sets.iter().any(Option::is_none), DmOrder::Draw(Drawing::Shore(passage.id, true))),
        ("All bare", passage.sets.iter().any(Option::is_some), DmOrder::Draw(Drawing::Shore(passage.id, false))),
        ("Put a vein here", spot.at > passage.dug, DmOrder::PlaceVein(Anchor::along(spot), None)),
    ];
    ui.horizontal_wrapped(|ui| {
        let chosen = choices.into_iter().filter(|(label, is_offered, _)| *is_offered && ui.button(*label).clicked());
        order = chosen.last().map(|(.., order)| order).or(order.take());
    });
    order.into_iter().for_each(|order| panel.order(Order::Dm, order));
}
