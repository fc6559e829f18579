//! The list from which a creature is chosen.

use crate::ui::widgets::Widgets;
use bevy_egui::egui::Ui;
use shiftboss_rules::fight::Creature;
use shiftboss_rules::interned::Interned;
use shiftboss_rules::own_creatures::{OwnCreature, band_creatures};
use shiftboss_rules::words::capitalised;

/// Chooses one that can come as a band, or none, which goes by this name.
pub fn pick_a_creature(
    ui: &mut Ui,
    id: &str,
    chosen: &mut Option<Creature>,
    own: &[Interned<OwnCreature>],
    none: &str,
) {
    let options: Vec<_> = [None].into_iter().chain(band_creatures(own).into_iter().map(Some)).collect();
    ui.pick(id, 150.0, chosen, &options, |creature| creature.map_or(none.into(), capitalised));
}
