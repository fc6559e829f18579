//! The controls that choose a spell or an item to dig with.

use crate::ui::widgets::{Widgets, number_box};
use bevy_egui::egui::Ui;
use shiftboss_game::PlayersView;
use shiftboss_game::views::{Magic, PassageId};
use shiftboss_rules::characters::{LEVELS, PlayerCharacter};
use shiftboss_rules::digging_magic::{MOST_CU_FT, MagicPreset, USUAL_CASTER_LEVEL};
use shiftboss_rules::exploring::Calling;
use shiftboss_rules::limits;
use shiftboss_rules::named::Named;
use shiftboss_rules::words::{capitalised, figure};

#[derive(Clone, Copy, Default, PartialEq)]
enum Kind {
    #[default]
    None,
    Preset(MagicPreset),
    Other,
}

#[derive(Clone, Default)]
pub struct MagicForm {
    kind: Kind,
    /// If it has not been set, it is the level of the party's best caster.
    level: Option<u32>,
    /// These two are for what has no preset.
    name: String,
    cu_ft: u32,
}

impl MagicForm {
    fn level(&self, known: &PlayersView) -> u32 {
        let casts = |it: &&PlayerCharacter| {
            it.callings().any(|calling| matches!(calling, Calling::MagicUser | Calling::Cleric))
        };
        let best =
            || known.party.iter().map(|partner| &partner.character).filter(casts).map(|it| it.level.max(1)).max();
        self.level.or_else(best).unwrap_or(USUAL_CASTER_LEVEL)
    }

    pub fn at(&self, passage: PassageId, known: &PlayersView) -> Option<Magic> {
        let (name, cu_ft, cuts_rock) = match self.kind {
            Kind::None => return None,
            Kind::Preset(preset) => {
                (preset.name(), preset.cu_ft(self.level(known), &known.rules), preset.row(&known.rules).cuts_rock)
            }
            Kind::Other => {
                (Some(self.name.trim()).filter(|name| !name.is_empty()).unwrap_or("magic"), self.cu_ft, true)
            }
        };
        Some(Magic { name: name.chars().take(limits::NAME_CHARS).collect(), passage, cu_ft, cuts_rock })
    }

    /// What it takes from solid rock in a day.
    pub fn cu_ft_of_rock(&self, known: &PlayersView) -> u32 {
        self.at(PassageId::FIRST, known).filter(|magic| magic.cuts_rock).map_or(0, |magic| magic.cu_ft)
    }

    pub fn ask(&mut self, ui: &mut Ui, known: &PlayersView) {
        let kinds: Vec<_> = [Kind::None]
            .into_iter()
            .chain(MagicPreset::ALL.iter().copied().map(Kind::Preset))
            .chain([Kind::Other])
            .collect();
        let label = |kind| match kind {
            Kind::None => "None".into(),
            Kind::Preset(preset) => capitalised(preset),
            Kind::Other => "Something else".into(),
        };
        ui.field("Magic", |ui| ui.pick("magic", 226.0, &mut self.kind, &kinds, label));
        match self.kind {
            Kind::None => {}
            Kind::Other => ui.field("", |ui| {
                ui.line_to_type(ui.id().with("name of the magic"), &mut self.name, "its name", 90.0);
                ui.add(number_box(&mut self.cu_ft, " cu ft a day").range(0..=MOST_CU_FT));
            }),
            Kind::Preset(preset) => self.ask_for_the_level(ui, preset, known),
        }
    }

    fn ask_for_the_level(&mut self, ui: &mut Ui, preset: MagicPreset, known: &PlayersView) {
        let (mut level, row) = (self.level(known), preset.row(&known.rules));
        ui.field("", |ui| {
            if row.per_level > 0
                && ui.add(number_box(&mut level, "").prefix("Level ").range(1..=*LEVELS.end()).speed(0.1)).changed()
            {
                self.level = Some(level);
            }
            ui.weak(format!("{} cu ft a day", figure(preset.cu_ft(level, &known.rules).into(), 0)));
            ui.mark(preset.mark(&known.rules));
        });
        if !row.cuts_rock {
            ui.note("It moves earth and rubble, and no rock.");
        }
    }
}
