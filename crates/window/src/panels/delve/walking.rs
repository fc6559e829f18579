//! Walking to a square that is clicked, in the scene or on the map.

use crate::panels::common::stage::SceneArea;
use crate::panels::context::PanelContext;
use crate::panels::delve::DelveForm;
use crate::ui::theme::CHALK;
use bevy_egui::egui::{Pos2, Response, Shape, Stroke, Ui};
use shiftboss_game::views::{CellId, Glimpse, Goal, Known};
use std::sync::Arc;

/// Offers a walk to the lit square under the pointer.
pub fn offer_the_floor(
    ui: &Ui,
    panel: &mut PanelContext,
    known: Known,
    stage: SceneArea,
    response: &Response,
) -> Option<()> {
    let (below, pointer) = (panel.diorama.below()?, response.hover_pos().filter(|_| !response.dragged())?);
    let corners = |glimpse: &Glimpse| {
        let frame = below.floor(glimpse.offset);
        [[-5.0, -5.0], [5.0, -5.0], [5.0, 5.0], [-5.0, 5.0]]
            .iter()
            .map(|[right, ahead]| stage.project(panel.rig, frame.point(*right, 0.0, *ahead)))
            .collect::<Option<Vec<_>>>()
    };
    let holds_it =
        |quad: &[Pos2]| (0..4).all(|nth| (quad[(nth + 1) % 4] - quad[nth]).rot90().dot(pointer - quad[nth]) >= 0.0);
    // The scene may lag the view by a frame. Its squares do not match the map then, so skip them.
    let lit = known.expedition.lit.iter().filter(|_| Arc::ptr_eq(panel.diorama.view(), &panel.view.known));
    let (cell, quad) =
        lit.filter_map(|glimpse| Some((glimpse.cell, corners(glimpse)?))).find(|(_, quad)| holds_it(quad))?;
    if offer_a_walk(panel, known, Some(cell), response) {
        ui.painter_at(stage.rect).add(Shape::closed_line(quad, Stroke::new(2.0, CHALK)));
    }
    Some(())
}

/// Shows the distance, and starts the walk on a click. Returns whether there is a route.
pub fn offer_a_walk(panel: &mut PanelContext, known: Known, to: Option<CellId>, response: &Response) -> bool {
    let is_free =
        known.expedition.foes.is_none() && known.expedition.held_by.is_none() && known.expedition.ending.is_none();
    let Some(to) = to.filter(|to| is_free && *to != known.expedition.here) else { return false };
    let measure = known.routes().measure(to);
    let words =
        measure.map_or("The map shows no way there".into(), |(feet, time)| format!("Walk here: {feet} ft, {time}"));
    response.clone().on_hover_text_at_pointer(words);
    panel.state.forms.get::<DelveForm>().considered = measure.map(|(_, time)| time);
    if measure.is_some() && response.clicked() {
        panel.session.walk_to(Goal::Cell(to));
    }
    measure.is_some()
}
