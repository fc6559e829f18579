//! The form for a player character.

use crate::panels::context::PanelContext;
use crate::panels::context::ordering_form::OrderingForm;
use crate::panels::context::state::Dialog;
use crate::ui::form::{self, Form, number, row, words};
use crate::ui::widgets::icon;
use bevy_egui::egui::{Button, Popup, Ui};
use shiftboss_game::Order;
use shiftboss_game::orders::{DmOrder, PartyOrder};
use shiftboss_game::views::{PartnerView, Spell, WorkerId};
use shiftboss_rules::characters::{LEVELS, PlayerCharacter, Proficiency, SCORES, SHARES};
use shiftboss_rules::named::Named;
use shiftboss_rules::own_creatures::{ARMOUR_CLASS, HIT_POINTS};
use shiftboss_rules::words::capitalised;

pub struct CharacterForm {
    /// None for a new one.
    id: Option<WorkerId>,
    character: PlayerCharacter,
    /// These three are as typed.
    strength: String,
    damage: String,
    proficiencies: String,
    form: OrderingForm,
}

impl CharacterForm {
    pub fn for_a_newcomer() -> Self {
        Self::holding(None, PlayerCharacter::named(String::new()))
    }

    pub fn of(partner: &PartnerView) -> Self {
        Self::holding(Some(partner.id), partner.character.clone())
    }

    fn holding(id: Option<WorkerId>, character: PlayerCharacter) -> Self {
        let (strength, damage) =
            (character.strength.to_string(), character.damage.map(String::from).unwrap_or_default());
        Self {
            id,
            strength,
            damage,
            proficiencies: character.proficiencies.join(", "),
            character,
            form: OrderingForm::default(),
        }
    }

    fn listed_proficiencies(&self) -> Vec<String> {
        self.proficiencies.split([',', ';']).map(str::trim).filter(|name| !name.is_empty()).map(String::from).collect()
    }

    fn fill_in(&mut self, ui: &mut Ui) -> Result<PlayerCharacter, String> {
        let it = &mut self.character;
        row(ui, "Name", |ui| {
            words(ui, "name", &mut it.name, "Their name", 270.0);
            ui.weak("Shares");
            number(ui, &mut it.share, "", SHARES);
        });
        let has_the_usual_hit_points = self.id.is_none() && it.hit_points == it.usual_hit_points();
        row(ui, "Race and class", |ui| {
            words(ui, "race", &mut it.race, "race", 100.0);
            words(ui, "class", &mut it.class, "class", 150.0);
            ui.weak("Level");
            number(ui, &mut it.level, "", LEVELS);
        });
        if has_the_usual_hit_points {
            it.hit_points = it.usual_hit_points();
        }
        row(ui, "In a fight", |ui| {
            number(ui, &mut it.hit_points, " hp", HIT_POINTS);
            ui.weak("Armour class");
            number(ui, &mut it.armour_class, "", ARMOUR_CLASS);
            ui.weak("Damage");
            words(ui, "damage", &mut self.damage, "by class", 80.0);
        });
        row(ui, "Scores", |ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            ui.weak("Str");
            words(ui, "strength", &mut self.strength, "10", 44.0);
            for (score, name) in it.scores.iter_mut().zip(PlayerCharacter::SCORE_NAMES) {
                ui.weak(capitalised(&name[..3]));
                number(ui, score, "", SCORES);
            }
        });
        self.ask_for_proficiencies(ui);
        self.ask_for_spells(ui);
        let (strength, damage) = (form::read(&self.strength)?.unwrap_or_default(), form::read(&self.damage)?);
        let character = PlayerCharacter { strength, damage, ..self.character.clone() };
        character.check()?;
        Ok(character)
    }

    fn ask_for_proficiencies(&mut self, ui: &mut Ui) {
        row(ui, "Proficiencies", |ui| {
            words(ui, "proficiencies", &mut self.proficiencies, "any, with commas between", 400.0)
        });
        self.character.proficiencies = self.listed_proficiencies();
        row(ui, "", |ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            for &proficiency in Proficiency::ALL {
                let has_it = self.character.has(proficiency);
                if ui.add(Button::new(capitalised(proficiency)).selected(has_it)).clicked() {
                    let others = self
                        .listed_proficiencies()
                        .into_iter()
                        .filter(|name| Proficiency::parse(name) != Some(proficiency));
                    self.proficiencies =
                        others.chain((!has_it).then(|| proficiency.to_string())).collect::<Vec<_>>().join(", ");
                }
            }
        });
    }

    fn ask_for_spells(&mut self, ui: &mut Ui) {
        let before = self.character.spells_of_a_day();
        let mut spells = before.clone();
        row(ui, "A day's spells", |ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            spells.retain(|spell| !ui.button(format!("{spell} {}", icon::X)).clicked());
            Popup::menu(&ui.button(format!("{} Add one", icon::PLUS))).show(|ui| {
                spells.extend(Spell::ALL.iter().filter(|spell| ui.button(capitalised(spell)).clicked()));
            });
        });
        if spells != before {
            self.character.spells = Some(spells);
        }
    }
}

impl Dialog for CharacterForm {
    fn show(&mut self, ui: &Ui, panel: &mut PanelContext) -> bool {
        let (claim, id, mut leaves) = (panel.known().focus, self.id, false);
        let form = Form {
            title: "A player character",
            take: if id.is_some() { "Keep the changes" } else { "Add to the party" },
            width: 640.0,
        };
        let mut ordering = std::mem::take(&mut self.form);
        let is_done = ordering.show(ui, panel.session, form, |ui| {
            let character = self.fill_in(ui);
            let tip = "The others then share the whole of the net. Undo takes this back.";
            leaves = id.is_some()
                && ui.button(format!("{} Leaves the party", icon::USER_MINUS)).on_hover_text(tip).clicked();
            let order = match id {
                Some(id) => PartyOrder::Edit(id, character?),
                None => PartyOrder::Add(character?),
            };
            Ok(vec![Order::Dm(claim, DmOrder::Party(order))])
        });
        self.form = ordering;
        id.filter(|_| leaves).inspect(|id| panel.order(Order::Dm, DmOrder::Party(PartyOrder::Remove(*id))));
        is_done || leaves
    }
}
