//! The cards of a gang and of a spot in the workings.

use super::vein_cards::show_a_face;
use super::{offer, order};
use crate::panels::context::PanelContext;
use crate::panels::dig;
use crate::scene::rig::Aim;
use crate::ui::widgets::{Widgets, icon};
use bevy_egui::egui::{self, Ui};
use shiftboss_game::Order;
use shiftboss_game::mountain::MountainView;
use shiftboss_game::orders::{FixtureOrder, GangOrder, MountainOrder};
use shiftboss_game::views::{
    AreaBelow, BayId, BuildingSite, Gang, HungDoor, MOST_GANGS, Material, PassageView, Spot, THE_MINE, Work,
    unsuited_to,
};
use shiftboss_rules::calendar::SHIFTS_PER_DAY;
use shiftboss_rules::doors::DoorKind;
use shiftboss_rules::mountain::buildings::Building;
use shiftboss_rules::named::Named;
use shiftboss_rules::shoring::cave_in_percent;
use shiftboss_rules::units::Gp;
use shiftboss_rules::words::{count, figure};

pub(super) fn show_a_gang(ui: &mut Ui, panel: &mut PanelContext, known: &MountainView, gang: &Gang) {
    ui.label(format!("{}, {}.", count(known.members(gang.id).count(), "miner"), known.doing(gang)));
    let mut give = |ui: &mut Ui, is_offered: bool, label: String, its_order| {
        if is_offered && ui.button(label).clicked() {
            panel.state.selection = None;
            order(panel, MountainOrder::Gang(gang.id, its_order));
        }
    };
    if let Some(Work::Face(face)) = gang.work()
        && let Some(face) = known.open_face(face)
    {
        ui.figure("They dig", format!("{} a week", known.weekly_at(face, gang.id).rounded()));
        show_a_face(ui, known, face);
    }
    ui.figure("Their wages", format!("{} a week", known.wages_of(gang.id).rounded()));
    gang.works.iter().skip(1).for_each(|work| _ = ui.figure("Then", &known.passage_of(*work).name));
    ui.horizontal_wrapped(|ui| {
        give(
            ui,
            known.members(gang.id).count() > 1 && known.mountain.gangs.len() < MOST_GANGS,
            format!("{} Split in two", icon::ARROWS_SPLIT),
            GangOrder::Split,
        );
        for other in known.gangs().filter(|other| other.id != gang.id) {
            give(ui, true, format!("Join the {}", other.name), GangOrder::Join(other.id));
        }
        give(ui, gang.work().is_some(), "Stop work".into(), GangOrder::Send(None));
    });
    if let Some(passage) = gang.work().map(|work| known.passage_of(work)) {
        offer_timber(ui, panel, known, passage);
        if ui.button(format!("{} Watch them", icon::EYE)).clicked() {
            let end = passage.dug.get() as f32;
            panel.rig.aim_at(passage.face.map_or(Aim::Place(passage.id, end - 30.0, end + 20.0), Aim::Face));
            panel.state.selection = None;
        }
    }
    ui.note("Drag their tag to a pin to send them there.");
}

fn offer_timber(ui: &mut Ui, panel: &mut PanelContext, known: &MountainView, passage: &PassageView) {
    let (mut is_wanted, bare) =
        (known.mountain.timbering.is_wanted_in(passage), passage.sets.iter().filter(|set| set.is_none()).count());
    let price = Material::Timber.price(passage.size, known.rules).rounded();
    if ui.field("Roof", |ui| {
        ui.choice(
            &mut is_wanted,
            &[true, false],
            |it| if it { format!("Timber, {price} a set") } else { "Bare".into() },
        )
    }) {
        order(panel, MountainOrder::Timber(passage.id, is_wanted));
    }
    if let Some((now, then)) = known
        .mine
        .cave_in_percent
        .zip(cave_in_percent(known.rules, known.mine.bare_bays - bare, known.mine.bays()))
        .filter(|_| bare > 0)
    {
        ui.note(format!("Its {} would take falls from {now}% to {then}% a week.", count(bare, "missing set")));
    }
}

pub(super) fn show_a_spot(ui: &mut Ui, panel: &mut PanelContext, known: &MountainView, spot: Spot) {
    let (mine, passage) = (known.mine, known.mine.passage(spot.passage));
    ui.note(format!(
        "{} ft along, {} ft down, in {} rock.",
        figure(spot.at.get(), 0),
        figure(-passage.floor_at(spot.at).z, 0),
        known.rock_at(spot)
    ));
    let fit = |ui: &mut Ui, panel: &mut PanelContext, label: String, tip: &str, its_order| {
        if ui.button(label).on_hover_text(tip).clicked() {
            panel.order(Order::Fixture, its_order);
        }
    };
    if mine.is_walled_off(passage.id) {
        return fit(
            ui,
            panel,
            format!("{} Take the wall down", icon::WALL),
            "Its roof counts again, and is bare.",
            FixtureOrder::Reopen(passage.id),
        );
    }
    if passage.part_of.is_none() {
        offer_timber(ui, panel, known, passage);
    }
    ui.horizontal_wrapped(|ui| {
        if ui.button(format!("{} Dig from here", icon::PENCIL_SIMPLE_LINE)).clicked() {
            dig::open_at(panel, spot);
        }
        if passage.off.is_some() && !passage.is_unfinished() {
            fit(
                ui,
                panel,
                format!("{} Wall it up", icon::WALL),
                "A dead end then leaves the count of bays, and half of its timber is won back.",
                FixtureOrder::WallOff(passage.id),
            );
        }
        match mine.fixtures.doors.iter().find(|door| BayId::at(door.spot) == BayId::at(spot)) {
            Some(door) => fit(
                ui,
                panel,
                format!("{} Take the door down", icon::DOOR_OPEN),
                "Nothing is paid back.",
                FixtureOrder::TakeDown(door.spot),
            ),
            None => {
                let label = format!("{} Iron door: {}", icon::DOOR, Gp::new(known.rules.doors[DoorKind::Iron].gp));
                fit(
                    ui,
                    panel,
                    label,
                    "A band must force it, and gives up after a day.",
                    FixtureOrder::Hang(HungDoor { spot, kind: DoorKind::Iron }),
                );
            }
        }
        egui::Popup::menu(&ui.button(format!("{} Build here", icon::HOUSE_LINE))).width(250.0).show(|ui| {
            let suits = |it: &&Building| {
                it.is_below() && unsuited_to(**it, passage, spot.at, mine.affairs.water.table_ft).is_none()
            };
            let remedies = Building::ALL
                .iter()
                .filter(suits)
                .filter_map(|building| known.build(*building, BuildingSite::Below(spot)));
            remedies.for_each(|remedy| _ = offer(ui, panel, &remedy));
        });
        let terms = known.view.land.terms_below(AreaBelow::holding(THE_MINE, spot), &known.view.owner, known.rules);
        if let Some(terms) = terms.ok().filter(|_| !known.view.land.is_being_searched()) {
            let tip = format!(
                "The owner searches for {}. On {}% he finds a sign of the nearest vein that has given none.",
                count(terms.shifts.div_ceil(SHIFTS_PER_DAY), "day"),
                5 * terms.target
            );
            if ui.button(format!("{} Search", icon::MAGNIFYING_GLASS)).on_hover_text(tip).clicked() {
                panel.order(Order::SearchBelow, spot);
            }
        }
    });
}
