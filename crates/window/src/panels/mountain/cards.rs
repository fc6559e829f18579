//! The card that opens beside whatever is clicked in a mountain's scene, with the few things that can be done there.

use super::callout::beside;
use super::{chips, offer, order, town, wide_button};
use crate::panels::common::stage::SceneArea;
use crate::panels::context::PanelContext;
use crate::panels::context::state::Selection;
use crate::panels::dig;
use crate::scene::mesh::course::in_the_scene;
use crate::scene::rig::Aim;
use crate::ui::theme::{self, DUST};
use crate::ui::widgets::{Reckoned, Widgets, icon};
use bevy::math::DVec3;
use bevy_egui::egui::{self, Ui};
use shiftboss_game::Order;
use shiftboss_game::mountain::{MountainView, OpenFace};
use shiftboss_game::notices::Remedy;
use shiftboss_game::orders::{FixtureOrder, GangOrder, MountainOrder};
use shiftboss_game::views::{
    AreaBelow, BayId, BuildingSite, Gang, GangId, Hint, HungDoor, Lead, MOST_GANGS, Material, PassageView, Spot,
    THE_MINE, Work, demand_for, unsuited_to,
};
use shiftboss_rules::calendar::SHIFTS_PER_DAY;
use shiftboss_rules::doors::DoorKind;
use shiftboss_rules::mountain::Ware;
use shiftboss_rules::mountain::buildings::Building;
use shiftboss_rules::named::Named;
use shiftboss_rules::shoring::cave_in_percent;
use shiftboss_rules::units::Gp;
use shiftboss_rules::words::{capitalised, count, figure};

/// Returns whether the selection has one of these cards. A worker has the usual one.
pub fn show(ui: &Ui, panel: &mut PanelContext, known: &MountainView, stage: SceneArea) -> bool {
    let (mine, mountain) = (known.mine, known.mountain);
    let card =
        |panel: &mut PanelContext, place: DVec3, title: String, contents: &dyn Fn(&mut Ui, &mut PanelContext)| {
            beside(ui, "card", stage.project(panel.rig, in_the_scene(place)), stage.rect, |ui| {
                ui.ctx().move_to_top(ui.layer_id());
                ui.card(theme::stone().inner_margin(12).stroke((1.0, DUST)), |ui| {
                    ui.spacing_mut().item_spacing.y = 4.0;
                    let close = |ui: &mut Ui| {
                        _ = panel.state.selection.take_if(|_| ui.add(egui::Button::new(icon::X).frame(false)).clicked())
                    };
                    ui.sides(close, |ui| _ = ui.title(title, 19.0));
                    contents(ui, panel);
                });
            });
        };
    match panel.state.selection {
        Some(Selection::Lead(id)) if let Some(lead) = mountain.open_leads().find(|lead| lead.id == id) => {
            let title = format!("{}, {} ft down", capitalised(lead.hint.cause()), figure(lead.depth_ft().max(0.0), 0));
            card(panel, lead.place(), title, &|ui, panel| show_a_lead(ui, panel, known, lead));
        }
        Some(Selection::Face(id)) if let Some(face) = known.open_face(id) => {
            card(panel, face.drift.floor_at(face.drift.dug), face.drift.title(), &|ui, panel| {
                show_a_face(ui, known, face);
                offer_each_gang(ui, panel, known, &|gang, can_wait| {
                    Some((
                        format!("{} a week", known.weekly_at(face, gang).rounded()),
                        known.work_at(face, gang, can_wait),
                    ))
                });
                if known.wall_it_up(face.drift).is_some_and(|remedy| offer(ui, panel, &remedy)) {
                    panel.state.selection = None;
                }
            });
        }
        Some(Selection::Gang(id)) if let Some(gang) = mountain.gang(id) => {
            card(panel, chips::place_of(gang, known), format!("The {}", gang.name), &|ui, panel| {
                show_a_gang(ui, panel, known, gang)
            });
        }
        Some(Selection::Applicants) if known.campaign.company.applicants().next().is_some() => {
            card(panel, DVec3::Z * 20.0, "Asking for work".into(), &|ui, panel| town::offer_miners(ui, panel, known));
        }
        Some(Selection::Length(bay))
            if let Some(passage) = mine.passages.get(bay.passage.index()).filter(|it| bay.start() < it.dug) =>
        {
            let spot = Spot { at: bay.middle().at.min(passage.dug), ..bay.middle() };
            card(panel, passage.floor_at(spot.at), passage.title(), &|ui, panel| show_a_spot(ui, panel, known, spot));
        }
        _ => return false,
    }
    true
}

/// A button for each gang, with its terms, and for one that is busy a second that lets the work wait.
pub(super) fn offer_each_gang(
    ui: &mut Ui,
    panel: &mut PanelContext,
    known: &MountainView,
    remedy: &dyn Fn(GangId, bool) -> Option<(String, Remedy)>,
) -> bool {
    let mut chosen = None;
    for gang in known.gangs() {
        let Some((terms, at_once)) = remedy(gang.id, false) else { continue };
        let mut can_wait = false;
        let later = |ui: &mut Ui| {
            can_wait = gang.work().is_some() && ui.button("Queue").on_hover_text("After what they are doing").clicked()
        };
        ui.sides(later, |ui| {
            let button = wide_button(ui, &format!("{}: {terms}", gang.name));
            chosen = ui
                .add(button)
                .on_hover_text(format!("At once. They are {}.", known.doing(gang)))
                .clicked()
                .then_some(at_once)
                .or(chosen.take());
        });
        chosen = chosen.or_else(|| can_wait.then(|| remedy(gang.id, true))?.map(|(_, remedy)| remedy));
    }
    let Some(remedy) = chosen else { return false };
    panel.state.selection = None;
    panel.session.give(remedy.orders);
    true
}

fn show_the_demand(ui: &mut Ui, known: &MountainView, ware: Ware) {
    let (weeks, demand) =
        (known.weeks_in_store(ware) as i64, demand_for(ware, known.view.now.next().week(), known.rules));
    ui.figure("The town buys", format!("{} a week", demand.rounded()))
        .because("What is dug beyond that waits in the store, or goes to a contract.");
    if weeks >= 2 {
        ui.warning(format!("The store has {} of it already.", count(weeks, "week")));
    }
    let signed = known.campaign.open_contracts().filter(|contract| Ware::of_metal(contract.metal) == ware);
    signed.for_each(|contract| {
        _ = ui.figure(
            format!("A contract, by week {}", contract.week),
            format!("{} of ore", known.ore_wanted_by(contract).rounded()),
        )
    });
}

fn show_a_lead(ui: &mut Ui, panel: &mut PanelContext, known: &MountainView, lead: &Lead) {
    let best = lead.signs.iter().filter(|sign| sign.bearing.is_some()).min_by_key(|sign| sign.distance_ft[1] as u32);
    ui.note(match best {
        None => "It is only a rumour.".into(),
        Some(sign) if lead.signs.len() == 1 => {
            format!("{}, {}, {}.", capitalised(lead.hint.sign()), sign.strength(), sign.source)
        }
        Some(sign) => format!(
            "{}, in {} places. The best is {}, {}.",
            capitalised(lead.hint.sign()),
            lead.signs.len(),
            sign.strength(),
            sign.source
        ),
    });
    match lead.hint.ware().zip(known.guess_at(lead)) {
        Some((ware, guess)) => {
            ui.figure(if lead.assay.is_some() { "A man-week is worth" } else { "A man-week, likely" }, guess).because(
                lead.assay.as_ref().map_or("Four in five such veins at this depth lie between these.".into(), |it| {
                    capitalised(it.describe(known.rules))
                }),
            );
            lead.reading.map(|reading| ui.figure("It holds", reading));
            ui.figure("Chance to strike it", format!("{}%", lead.chance_within(known.rules.mountain.strike_ft.into())))
                .because("By one straight drive. More signs show on the way, so a miss is seldom by much.");
            show_the_demand(ui, known, ware);
        }
        None => _ = ui.label(if lead.hint == Hint::Damp {
            "A pocket of water. Break into it, and it floods the mine."
        } else {
            "A place with dwellers and treasure. Once it is open they will come out, until it is cleared or walled up."
        }),
    }
    if known.mine.affairs.water.table_ft.is_some_and(|table| lead.place[2] < table)
        && known.mine.affairs.water.pumps == 0
    {
        ui.warning("It is under the water table: that takes a pump.");
    }
    if let Some(weeks) = known.mountain.rival.as_ref().and_then(|rival| rival.weeks_to(lead, known.rules)) {
        ui.warning(format!("The rival will have it in {}.", count(weeks, "week")));
    }
    known.gang_bound_for(lead.id).map(|gang| ui.note(format!("The {} are bound for it.", gang.name)));
    let usual_way = known.starts().drive_to(lead.place());
    if usual_way.is_none() {
        ui.note("No straight way leads there. Draw one on the Dig panel.");
    }
    offer_each_gang(ui, panel, known, &|gang, can_wait| {
        let is_driving = matches!(known.mountain.gang(gang)?.work(), Some(Work::Plan(_)));
        let drive = if is_driving { known.way_to(lead, gang, can_wait) } else { usual_way.clone() }?;
        Some((known.terms_of(&drive, gang), known.drive_by(&drive, lead, gang, can_wait)))
    });
    match (known.bore_under_way_for(lead), known.bore_for(lead)) {
        (Some(bore), _) => {
            _ = ui.note(format!(
                "A bore will be there in {}.",
                count((bore.ends.0 - known.view.now.0).div_ceil(SHIFTS_PER_DAY), "day")
            ))
        }
        (None, Some(remedy)) if offer(ui, panel, &remedy) => panel.state.selection = None,
        (None, None) if !lead.is_proved() => {
            _ = ui.note(format!("No clear wall is within a bore's {} ft of it.", known.rules.bores.reach_ft))
        }
        (None, _) => {}
    }
}

fn show_a_face(ui: &mut Ui, known: &MountainView, face: OpenFace) {
    ui.figure(format!("{}, a man-week", capitalised(face.ware)), face.worth.rounded())
        .because(capitalised(known.mine.claim.deposit_of(face.vein).describe(known.rules)));
    let (worked, reading) = (
        known.mine.further_veins[face.vein.index() - 1].worked,
        known.mountain.vein(face.vein).and_then(|vein| vein.reading),
    );
    ui.figure("Dug so far", count(worked.get().round() as i64, "man-week"));
    ui.figure("It holds", reading.map_or("nobody can tell".into(), |reading| reading.to_string())).because(
        "A bore, a veteran or a vein-wise miner can tell it roughly. About half of all veins hold under 55 man-weeks.",
    );
    if face.share < 0.9 {
        ui.figure("The haul takes", format!("{}% of the work", figure(100.0 * (1.0 - face.share), 0)))
            .because("A stable, a tramway, a hoist or a nearer way out would shorten it.");
    }
    show_the_demand(ui, known, face.ware);
}

fn show_a_gang(ui: &mut Ui, panel: &mut PanelContext, known: &MountainView, gang: &Gang) {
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

fn show_a_spot(ui: &mut Ui, panel: &mut PanelContext, known: &MountainView, spot: Spot) {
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
