//! The editor of house rules, opened on a game that is under way.

use crate::panels::context::PanelContext;
use crate::panels::context::state::Dialog;
use crate::ui::rules_editor::{EditorResult, RulesEditor};
use bevy_egui::egui::Ui;
use shiftboss_game::Order;
use shiftboss_game::orders::DmOrder;

impl Dialog for RulesEditor {
    fn show(&mut self, ui: &Ui, panel: &mut PanelContext) -> bool {
        let result = RulesEditor::show(self, ui, "Play by these from now on");
        if let Some(EditorResult::Adopted(rules)) = &result {
            panel.order(Order::Dm, DmOrder::AdoptRules(rules.to_tree()));
        }
        result.is_some()
    }
}
