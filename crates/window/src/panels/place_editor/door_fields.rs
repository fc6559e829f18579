//! The fields of a door: what it is made of, what hides it, and what it does.

use super::room_fields::ask_for_a_hoard;
use super::square_fields::{offer_to_point_the_way, pick_or_none};
use super::tools::Tool;
use crate::ui::form::{number, row};
use crate::ui::widgets::{Widgets, icon};
use bevy_egui::egui::Ui;
use shiftboss_game::orders::PlaceDraft;
use shiftboss_game::views::{Cover, Door, Fitting, Motion, Snare, Square, Trap, Way};
use shiftboss_rules::doors::DoorKind;
use shiftboss_rules::named::Named;
use shiftboss_rules::words::{capitalised, count};

const USUAL_CATCHES: [(Fitting, Motion); 2] = [(Fitting::Sconce, Motion::Turn), (Fitting::Face, Motion::Press)];

fn ask_for_a_catch(ui: &mut Ui, name: &str, (fitting, motion): &mut (Fitting, Motion)) {
    row(ui, name, |ui| {
        ui.pick(&format!("{name}: motion"), 80.0, motion, Motion::ALL, capitalised);
        ui.pick(&format!("{name}: fitting"), 120.0, fitting, Fitting::ALL, |fitting| format!("the {fitting}"));
    });
}

fn ask_how_it_is_hidden(ui: &mut Ui, door: &mut Door) {
    let Some(Cover::Secret { sides, catch }) = &mut door.cover else {
        let label = |cover| {
            match cover {
                None => "Nothing",
                Some(Cover::Curtain) => "A curtain",
                _ => "Plaster",
            }
            .into()
        };
        return row(ui, "Hidden by", |ui| {
            ui.pick("cover", 190.0, &mut door.cover, &[None, Some(Cover::Curtain), Some(Cover::Plaster)], label)
        });
    };
    row(ui, "Found on", |ui| {
        ui.pick("found on", 190.0, sides, &[4, 6, 8, 10, 12, 20], |sides| format!("1 on d{sides}"))
    });
    let mut has_a_catch = catch.is_some();
    row(ui, "", |ui| ui.tick(&mut has_a_catch, "It has a catch", "Whoever works it the right way needs no roll."));
    *catch = has_a_catch.then(|| catch.unwrap_or(USUAL_CATCHES[0]));
    catch.iter_mut().for_each(|catch| ask_for_a_catch(ui, "Its catch", catch));
}

fn ask_for_its_other_way(ui: &mut Ui, door: &mut Door, tool: &mut Tool) {
    offer_to_point_the_way(ui, "Give it a second place to lead to", tool);
    let own_catch = if let Some(Cover::Secret { catch, .. }) = door.cover { catch } else { None };
    let mut goes_by_its_catch = door.two_catches.is_some();
    if door.elsewhere.is_some() {
        row(ui, "", |ui| {
            if own_catch.is_some() {
                ui.tick(&mut goes_by_its_catch, "By how it is worked", "Otherwise it leads to each by turns.");
            }
            door.elsewhere.take_if(|_| ui.button("Only the one").clicked());
        });
    }
    let second = door.two_catches.map_or(USUAL_CATCHES[1], |[_, second]| second);
    door.two_catches = own_catch.filter(|_| goes_by_its_catch && door.elsewhere.is_some()).map(|own| [own, second]);
    door.two_catches.iter_mut().for_each(|[_, second]| ask_for_a_catch(ui, "For the second", second));
}

fn ask_for_a_niche(ui: &mut Ui, door: &mut Door) {
    ui.section("A niche");
    let mut has_a_curtain = door.cover == Some(Cover::Curtain);
    row(ui, "", |ui| ui.checkbox(&mut has_a_curtain, "Behind a curtain"));
    if has_a_curtain != (door.cover == Some(Cover::Curtain)) {
        door.cover = Some(if has_a_curtain { Cover::Curtain } else { Cover::USUAL_SECRET });
    }
    if matches!(door.cover, Some(Cover::Secret { .. })) {
        ask_how_it_is_hidden(ui, door);
    }
    door.niche.iter_mut().for_each(|hoard| ask_for_a_hoard(ui, "It holds", hoard));
}

pub fn show(ui: &mut Ui, draft: &mut PlaceDraft, (square, way): (Square, Way), tool: &mut Tool) {
    let Some(door) = draft.0.door_at(square, way).map(|nth| &mut draft.0.doors[nth]) else { return };
    if door.niche.is_some() {
        ask_for_a_niche(ui, door);
        if row(ui, "", |ui| ui.button(format!("{} Wall it up", icon::TRASH))).clicked() {
            draft.set_open(square, way, false);
            draft.tidy();
        }
        return;
    }
    ui.section("This door");
    let (barrier, was_secret) = (&mut door.barrier, matches!(door.cover, Some(Cover::Secret { .. })));
    let (kinds, before): (Vec<_>, _) =
        (DoorKind::ALL.iter().copied().filter(|kind| *kind != DoorKind::Trap).collect(), barrier.kind);
    row(ui, "It is a", |ui| ui.pick("kind of door", 190.0, &mut barrier.kind, &kinds, |kind| kind.in_full()));
    row(ui, "", |ui| {
        number(ui, &mut barrier.width_ft, " ft wide", 2..=10);
        ui.checkbox(&mut barrier.is_heavy, "Heavy");
    });
    let label = |lock| match lock {
        None => "Not locked".into(),
        Some(ones) => format!("It takes {} to force", count(ones, "pusher")),
    };
    row(ui, "Its lock", |ui| ui.pick("lock", 190.0, &mut barrier.lock, &[None, Some(1), Some(2), Some(3)], label));
    if barrier.kind != before && (barrier.kind == DoorKind::Secret) != was_secret {
        door.cover = (!was_secret).then_some(Cover::USUAL_SECRET);
    }
    ask_how_it_is_hidden(ui, door);
    let mut snare = door.trap.map(|trap| trap.snare);
    pick_or_none(ui, "It sets off", &mut snare, Snare::ALL.iter().copied().filter(|snare| snare.suits_a_door()));
    door.trap = door.trap.filter(|trap| Some(trap.snare) == snare).or(snare.map(Trap::of));
    row(ui, "", |ui| ui.tick(&mut door.is_one_way, "One way", "From the far side it is a blank wall."));
    ask_for_its_other_way(ui, door, tool);
    if row(ui, "", |ui| ui.button(format!("{} Take the door out", icon::TRASH))).clicked() {
        draft.set_open(square, way, true);
        draft.tidy();
    }
}
