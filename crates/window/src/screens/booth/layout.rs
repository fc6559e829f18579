//! Lays the booth's panels out round its scene. No panel lies over another.

use crate::panels::common::stage::{SceneArea, Sight};
use crate::panels::common::{banners, sights};
use crate::scene::diorama::Diorama;
use crate::scene::rig::Rig;
use crate::screen_state::Screen;
use crate::screens::booth::{Booth, BoothPhase, aiming, cards, scores};
use crate::screens::context::ScreenContext;
use crate::ui::phone::OnAPhone;
use crate::ui::theme::STONE;
use bevy::prelude::{ResMut, Single, With};
use bevy_egui::PrimaryEguiContext;
use bevy_egui::egui::{Frame, Margin, Panel, Ui, vec2};

pub fn show(
    mut context: ScreenContext,
    mut booth: ResMut<Booth>,
    camera: Single<(&Diorama, &mut Rig), With<PrimaryEguiContext>>,
) {
    let ((diorama, mut rig), ui) = (camera.into_inner(), &mut context.ui());
    let stone = Frame::NONE.fill(STONE).inner_margin(Margin::symmetric(if ui.is_a_phone() { 8 } else { 16 }, 6));
    let by_the_screen = |ui: &Ui, [desk, sideways, upright]: [f32; 3]| match () {
        _ if ui.is_upright() => upright,
        _ if ui.is_a_phone() => sideways,
        _ => desk,
    };
    let band = Panel::top("band").exact_size(by_the_screen(ui, [64.0, 52.0, 100.0])).resizable(false).frame(stone);
    if band.show(ui, |ui| cards::show_the_band(ui, &booth)).inner {
        booth.enter_the_score();
        context.commands.remove_resource::<Booth>();
        context.screen.set(Screen::Title);
    }
    if matches!(booth.phase, BoothPhase::Attract | BoothPhase::Playing) {
        let foot = Panel::bottom("foot").exact_size(by_the_screen(ui, [112.0, 88.0, 196.0])).resizable(false);
        foot.frame(stone).show(ui, |ui| cards::show_the_foot(ui, &mut booth));
    } else {
        scores::show(ui, &mut booth, stone);
    }
    let stage = SceneArea::within(ui, ui.available_rect_before_wrap());
    rig.stage = stage.shares(stage.rect);
    let sight = Sight { diorama, rig: &rig, stage };
    match &booth.phase {
        BoothPhase::Attract if rig.walker.is_some() => _ = sights::show(ui, sight, 18.0, None),
        BoothPhase::Attract | BoothPhase::Playing => aiming::show(ui, sight, &mut booth),
        BoothPhase::Signing(verdict, _) | BoothPhase::Scores(verdict, _) if !ui.is_a_phone() => {
            rig.stage = stage.shares(stage.rect.with_min_y(stage.rect.lerp_inside([0.0, 0.4]).y));
            return scores::float_the_verdict(ui, stage.rect, &booth, *verdict);
        }
        _ => return,
    }
    if booth.phase == BoothPhase::Attract && !ui.is_a_phone() {
        scores::show_the_leaders(ui, stage.rect, &booth);
    }
    let size = if ui.is_a_phone() { 13.0 } else { 20.0 };
    banners::show(ui, stage.rect.center_top() + vec2(0.0, 8.0), size, booth.visit.view(), Some(&booth.obituaries));
}
