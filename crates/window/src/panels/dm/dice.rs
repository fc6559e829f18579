//! The Dice panel: which rolls the DM makes himself.

use crate::panels::context::PanelContext;
use crate::ui::widgets::{Widgets, icon};
use bevy_egui::egui::Ui;
use shiftboss_game::Order;
use shiftboss_game::orders::DiceOrder;
use shiftboss_rules::named::Named;
use shiftboss_rules::rolls::RollName::{self, *};

const GROUPS: [&str; 8] =
    ["The roof", "The vein", "Stones and sales", "Hazards", "Fights", "The crew", "New finds", "Exploring"];

fn group_of(roll: RollName) -> usize {
    match roll {
        CaveInShift | CaveIn | CaveInPlace | Chain | CaveInDamage | CaveInSave | Quake | Rain => 0,
        VeinPath | Curve | Shallow | Steep | Gorge => 1,
        GemCount | GemValue | Exceptional | ExceptionalKind | ExceptionalValue | Identify | Finish | Haggle => 2,
        Weather | FloodHead | Escape | Hazard | Omen | Number | Outcome | Door => 3,
        Attack | Damage | Morale => 4,
        Temptation | Loyalty | Theft | Notice => 5,
        Product | Mithril | Gem | Quality | Pure | Placer | Life | Depth | Direction | Prospect | WaterTable => 6,
        ForceDoor | HeavyDoor | SecretDoor | Fall | Wandering | Surprise | Flee | Listen | FindTrap | Mapping
        | Unseen | TrapDamage | TrapSave | Rope | Spell | TurnUndead => 7,
        // Only a campaign rolls it, and that has no DM.
        Town => GROUPS.len(),
    }
}

pub fn show(ui: &mut Ui, panel: &mut PanelContext) {
    let known = panel.known();
    ui.add_space(4.0);
    ui.note("Tick a roll, and the game stops to ask for your real die whenever it comes up.");
    if !known.by_hand.is_empty() && ui.button("Let the game roll them all").clicked() {
        panel.session.give(known.by_hand.iter().map(|&roll| Order::Dice(DiceOrder::RollByHand(roll, false))));
    }
    ui.spacing_mut().item_spacing.y = 0.0;
    let is_of_use = |(_, group): &(usize, &&str)| known.below().is_none() || matches!(**group, "Fights" | "Exploring");
    for (nth, group) in GROUPS.iter().enumerate().filter(is_of_use) {
        ui.section(group);
        for &roll in RollName::ALL.iter().filter(|roll| group_of(**roll) == nth) {
            let mut by_hand = known.by_hand.contains(&roll);
            let dice = known.rules.roll(roll).0.map(|dice| dice.to_string()).unwrap_or_default();
            let often = if matches!(roll, Loyalty | Hazard | Attack | Damage) { "many at a time, " } else { "" };
            let secret = if roll.is_secret() { icon::LOCK_SIMPLE } else { "" };
            ui.sides(
                |ui| _ = ui.note(format!("{often}{dice}")),
                |ui| {
                    if ui.checkbox(&mut by_hand, format!("{} {secret}", roll.table())).changed() {
                        panel.session.give([Order::Dice(DiceOrder::RollByHand(roll, by_hand))]);
                    }
                },
            );
        }
    }
}
