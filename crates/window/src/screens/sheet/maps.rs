//! The place editor, as the form uses it: the map that is drawn is written into the sheet.

use crate::panels::place_editor::PlaceEditor;
use crate::ui::form::Ending;
use bevy_egui::egui::Ui;
use shiftboss_files::keys::LAIRS;
use shiftboss_files::sheet::draft::{Draft, KeyPlace};
use shiftboss_files::{Fault, places};
use shiftboss_game::setup::build_a_place;
use shiftboss_game::views::HazardKind;
use shiftboss_rules::Rules;
use shiftboss_rules::interned::Interned;
use shiftboss_rules::named::Named;
use shiftboss_rules::own_creatures::OwnCreature;
use std::path::Path;

pub struct MapEditor {
    /// Which of the sheet's lairs.
    nth: usize,
    hazard: HazardKind,
    editor: PlaceEditor,
}

impl MapEditor {
    /// With no map yet, it begins with a generated one.
    pub fn of(draft: &Draft, nth: usize, folder: Option<&Path>, (seed, rules): (u64, &Rules)) -> Result<Self, Fault> {
        let given = |key| draft.get(KeyPlace(&LAIRS, nth), key);
        let usual = if given("map").is_some() { HazardKind::Tomb } else { HazardKind::Lair };
        let hazard = given("kind").and_then(|kind| HazardKind::parse(&kind)).unwrap_or(usual);
        let kind =
            hazard.opens().ok_or_else(|| Fault::new("a gate has no map").remedy("Choose another kind first."))?;
        let dungeon = match given("map") {
            Some(map) => places::named_by(map.trim(), folder, kind)?.dungeon,
            None => build_a_place(kind, seed.wrapping_add(nth as u64), rules),
        };
        Ok(Self { nth, hazard, editor: PlaceEditor::of(given("name").unwrap_or_default(), dungeon) })
    }

    /// Returns whether it is done with.
    pub fn show(&mut self, ui: &Ui, draft: &mut Draft, creatures: &[Interned<OwnCreature>]) -> bool {
        let ending = self.editor.show(ui, creatures);
        if ending == Some(Ending::Taken) {
            // With a map and no kind, a sheet would mean a tomb.
            draft.put(KeyPlace(&LAIRS, self.nth), "kind", self.hazard);
            draft.put(KeyPlace(&LAIRS, self.nth), "name", self.editor.name.trim());
            draft.put(KeyPlace(&LAIRS, self.nth), "map", places::packed(self.editor.dungeon()));
        }
        ending.is_some()
    }
}
