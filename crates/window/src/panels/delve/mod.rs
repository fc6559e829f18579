//! The panels of a party, and of the places that it explores.

pub mod atlas;
pub mod deeds;
pub mod ending;
pub mod keys;
pub mod news;
pub mod party;
pub mod party_form;
pub mod track;
pub mod walking;

use crate::panels::context::PanelContext;
use shiftboss_game::PlayersView;
use shiftboss_game::views::{CellId, Known, Motion};
use shiftboss_rules::exploring::Ticks;
use std::sync::Arc;

#[derive(Default)]
pub struct DelveForm {
    /// How long the deed that was hovered in the last frame would take.
    pub considered: Option<Ticks>,
    /// Where the choice under the pointer leads, for the map to show.
    pub bound_for: Option<CellId>,
    /// The motion chosen for trying a secret door's catch.
    pub motion: Option<Motion>,
    /// The choices, cached per view, since a fight's odds take many trial fights.
    choices: Option<(Arc<PlayersView>, Arc<deeds::Choices>)>,
}

fn choices(panel: &mut PanelContext, known: Known) -> Arc<deeds::Choices> {
    let (view, kept) = (&panel.view.known, &mut panel.state.forms.get::<DelveForm>().choices);
    kept.take_if(|(made_for, _)| !Arc::ptr_eq(made_for, view));
    kept.get_or_insert_with(|| (view.clone(), Arc::new(deeds::Choices::of(known)))).1.clone()
}

pub fn open_the_atlas(panel: &mut PanelContext) {
    if let Some(nth) = panel.view.map_in_use() {
        panel.state.open(atlas::Atlas::at(nth));
    }
}
