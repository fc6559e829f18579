//! The scene between the panels: its clicks, and the buttons that choose a view.

use super::mountain;
use crate::panels::common::stage::{SceneArea, Sight, sense, take_drags};
use crate::panels::common::{bearings, ghosts, levels};
use crate::panels::context::PanelContext;
use crate::panels::picking::pick;
use crate::panels::{dig, on_foot};
use crate::scene::rig::{Aim, Outlook, Rig};
use crate::ui::overlays::float;
use crate::ui::phone::OnAPhone;
use crate::ui::theme;
use crate::ui::widgets::{Reckoned, Widgets, icon};
use bevy_egui::egui::{Align2, Button, Rect, Ui, vec2};
use shiftboss_game::mountain::MountainView;
use shiftboss_game::views::FaceId;
use shiftboss_rules::named::Named;

const BUTTONS_HEIGHT: f32 = 52.0;

pub fn show(ui: &mut Ui, panel: &mut PanelContext) -> SceneArea {
    let stage = SceneArea::within(ui, ui.available_rect_before_wrap());

    // Shifts the camera's frame to the right, so that a tall notice does not cover its subject.
    let has_a_desk = !ui.is_a_phone();
    let beside = if has_a_desk && crate::panels::mine::notices::is_tall(panel) && panel.known().mountain.is_none() {
        crate::panels::mine::notices::WIDTH
    } else {
        0.0
    };
    // A mountain's deepest work is its newest, and is kept clear of the buttons.
    let foot = stage.rect.bottom() - if has_a_desk && panel.known().mountain.is_some() { BUTTONS_HEIGHT } else { 0.0 };
    panel.rig.stage = stage.shares(stage.rect.with_min_x(stage.rect.left() + beside).with_max_y(foot));

    let sight = Sight { diorama: panel.diorama, rig: panel.rig, stage };
    panel.state.forms.get::<ghosts::Places>().show(ui, sight, panel.view);
    // Its pins take their room before any other label.
    let mountain = MountainView::of(panel.known());
    let pins = mountain.as_ref().map(|known| mountain::pins::show(ui, sight, known, panel.state.selection));
    bearings::show(ui, sight);
    ghosts::show(ui, sight, panel.view.ghosts());
    crate::panels::dm::replies::draw_the_ghosts(ui, sight, panel.state, panel.view);
    bearings::ring(ui, sight, panel.state.selection);
    if let Some((known, pins)) = mountain.zip(pins) {
        mountain::work_the_stage(ui, panel, &known, (stage, &pins), pick);
    } else if dig::is_open(panel) {
        panel.state.selection = None;
        dig::work_the_stage(ui, panel, &sense(ui, stage), stage);
    } else {
        let response = take_drags(ui, stage, panel.rig);
        if let Some(pointer) = response.interact_pointer_pos().filter(|_| response.clicked()) {
            panel.state.selection = pick(panel, stage, pointer);
        }
    }
    if !has_a_desk {
        return stage;
    }
    if !panel.mine().claim.site.is_placer() && panel.known().mountain.is_none() {
        levels::offer(
            ui,
            stage.rect.right_top() + vec2(-6.0, 74.0),
            panel.rig,
            (panel.diorama.mine(), &panel.diorama.layout),
        );
    }
    offer_views(ui, panel, stage.rect);
    stage
}

fn offer_views(ui: &Ui, panel: &mut PanelContext, stage: Rect) {
    float(ui, "views", (Align2::RIGHT_BOTTOM, stage.right_bottom() - vec2(10.0, 10.0)), 780.0, |ui| {
        theme::stone().inner_margin(4).show(ui, |ui| {
            ui.row(|ui| {
                if panel.mine().claim.must_be_diggable().is_ok() {
                    let dig = Button::new(format!("{} Dig", icon::PENCIL_SIMPLE_LINE)).selected(dig::is_open(panel));
                    if ui.add(dig).on_hover_text("Draw a passage or a room in the rock (D)").clicked() {
                        dig::toggle(panel);
                    }
                }
                offer_each_view(ui, panel);
                ui.add_space(4.0);
                if ui.button(icon::SIDEBAR_SIMPLE).named("Hide or show the panel (H)").clicked() {
                    panel.state.tab = panel.state.tab.xor(Some(panel.tabs()[0]));
                }
            });
        });
    });
}

pub fn offer_each_view(ui: &mut Ui, panel: &mut PanelContext) {
    let walk = Button::new(format!("{} Walk in", icon::PERSON_SIMPLE_WALK));
    if on_foot::can_walk(panel) && ui.add(walk).on_hover_text("Go in on foot, or take the tour (I)").clicked() {
        on_foot::walk_in(panel);
    }
    let faces = if panel.known().mountain.is_some() { 0 } else { panel.mine().faces.len() as u32 };
    let (placer, rig) = (panel.mine().claim.site.is_placer(), &mut *panel.rig);
    ui.add_space(4.0);
    offer_outlooks(ui, rig);
    ui.add_space(4.0);
    ui.spacing_mut().item_spacing.x = 3.0;
    // With more than two faces, the one button goes to each in turn.
    let listed = if faces > 2 { vec![rig.next_face(faces)] } else { (1..=faces).map(FaceId).collect() };
    let faces =
        listed.into_iter().filter(|_| !placer).map(|face| (Aim::Face(face), icon::CROSSHAIR, format!("Face {face}")));
    for (aim, icon, name) in
        faces.chain([(Aim::CAMP, icon::TENT, "Camp".into()), (Aim::WholeMine, icon::CORNERS_OUT, "All".into())])
    {
        if ui.add(Button::new(format!("{icon} {name}")).selected(rig.aim == aim)).clicked() {
            rig.aim_at(if rig.aim == aim { Aim::Auto } else { aim });
        }
    }
}

pub fn offer_outlooks(ui: &mut Ui, rig: &mut Rig) {
    let (mut outlook, icons) = (rig.outlook, [icon::CUBE, icon::RULER, icon::MAP_TRIFOLD]);
    if ui.choice(&mut outlook, Outlook::ALL, |outlook| format!("{} {outlook}", icons[outlook as usize])) {
        rig.look(outlook);
    }
}
