//! The DM's own creatures: their list, and the form for one.

use crate::panels::context::PanelContext;
use crate::panels::context::ordering_form::OrderingForm;
use crate::panels::context::state::Dialog;
use crate::ui::form::{self, Form, number, row, words};
use crate::ui::widgets::{Reckoned, Widgets, icon};
use bevy_egui::egui::Ui;
use shiftboss_game::Order;
use shiftboss_game::orders::DmOrder;
use shiftboss_rules::named::Named;
use shiftboss_rules::own_creatures::{ARMOUR_CLASS, AT_A_FACE, DIGGING_RATE, HIT_DICE, HIT_POINTS, OwnCreature, Size};
use shiftboss_rules::people::Race;
use shiftboss_rules::units::Gp;
use shiftboss_rules::words::capitalised;
use shiftboss_rules::{Rules, limits};

pub fn list(ui: &mut Ui, panel: &mut PanelContext) {
    let creatures = panel.view.creatures();
    ui.section("Your creatures");
    for (nth, creature) in creatures.iter().enumerate() {
        let buttons = |ui: &mut Ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            if ui.button(icon::TRASH).named("Take it off this list. Any that are in play stay.").clicked() {
                panel.order(Order::Dm, DmOrder::SetCreature(nth, None));
            }
            if ui.button("Edit").clicked() {
                panel.state.open(CreatureForm::of(nth, creature.get().clone()));
            }
        };
        let digs = if creature.digs.is_some() { ", digs" } else { "" };
        ui.sides(buttons, |ui| {
            _ = ui.label(format!(
                "{}: HD {}, AC {}{digs}",
                capitalised(&creature.name),
                creature.hit_dice,
                creature.armour_class
            ))
        });
    }
    if ui.button(format!("{} Make up a creature…", icon::PAW_PRINT)).clicked() {
        panel.state.open(CreatureForm::of(creatures.len(), OwnCreature::named(String::new())));
    }
}

struct CreatureForm {
    /// Its place in the DM's list.
    nth: usize,
    creature: OwnCreature,
    typed_damage: String,
    form: OrderingForm,
}

impl CreatureForm {
    fn of(nth: usize, creature: OwnCreature) -> Self {
        Self { nth, typed_damage: creature.damage.to_string(), creature, form: OrderingForm::default() }
    }
}

fn fill_in(ui: &mut Ui, it: &mut OwnCreature, typed_damage: &mut String, rules: &Rules) -> Result<OwnCreature, String> {
    row(ui, "Name", |ui| words(ui, "name", &mut it.name, "of one, such as cave fisher", 300.0));
    row(ui, "Size", |ui| ui.choice(&mut it.size, Size::ALL, capitalised));
    row(ui, "Hit dice", |ui| {
        number(ui, &mut it.hit_dice, "", HIT_DICE);
        let mut is_given = it.hit_points.is_some();
        ui.checkbox(&mut is_given, "Its hit points are given");
        it.hit_points = is_given.then(|| it.hit_points.unwrap_or(it.hit_dice * 9 / 2));
        it.hit_points.iter_mut().for_each(|points| number(ui, points, " hp", HIT_POINTS));
    });
    row(ui, "Armour class", |ui| {
        number(ui, &mut it.armour_class, "", ARMOUR_CLASS);
        ui.weak("Damage");
        words(ui, "damage", typed_damage, "2-8", 80.0);
        ui.weak("Morale");
        number(ui, &mut it.morale, "", 0..=100);
    });
    row(ui, "", |ui| {
        ui.tick(&mut it.is_undead, "Undead", "A cleric can turn it.");
        ui.tick(&mut it.is_clever, "Will bargain", "It can be paid off, or offered a pact.");
        let mut digs = it.digs.is_some();
        ui.tick(&mut digs, "Digs", "It can then be put to work, under Crew.");
        it.digs = digs.then(|| it.digs.unwrap_or(Race::Human.digging(rules)));
    });
    if let Some(digs) = &mut it.digs {
        row(ui, "Cu ft a shift", |ui| {
            for (rate, rock) in
                [(&mut digs.very_soft, " very soft"), (&mut digs.soft, " soft"), (&mut digs.hard, " hard")]
            {
                number(ui, rate, rock, DIGGING_RATE);
            }
        });
        let mut wage = it.monthly_wage.get();
        row(ui, "At a 10-ft face", |ui| {
            number(ui, &mut digs.at_a_face, " can work", AT_A_FACE);
            ui.weak("Its upkeep for a month");
            number(ui, &mut wage, " gp", 0.0..=limits::LARGEST_FIGURE);
        });
        it.monthly_wage = Gp::new(wage);
    }
    let creature =
        OwnCreature { damage: form::read(typed_damage)?.ok_or("Give the damage of one blow.")?, ..it.clone() };
    creature.check()?;
    Ok(creature)
}

impl Dialog for CreatureForm {
    fn show(&mut self, ui: &Ui, panel: &mut PanelContext) -> bool {
        let known = panel.known();
        self.form.show(
            ui,
            panel.session,
            Form { title: "A creature of your own", take: "Keep it", width: 560.0 },
            |ui| {
                let creature = fill_in(ui, &mut self.creature, &mut self.typed_damage, &known.rules)?;
                Ok(vec![Order::Dm(known.focus, DmOrder::SetCreature(self.nth, Some(creature)))])
            },
        )
    }
}
