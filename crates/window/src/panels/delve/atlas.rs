//! The whole map of a place. A DM can see the truth, and lay the party's own over it.

use crate::panels::common::paper::{BLUE_INK, Paper};
use crate::panels::context::PanelContext;
use crate::panels::context::state::Dialog;
use crate::panels::delve::walking::offer_a_walk;
use crate::panels::place_editor::PlaceEditor;
use crate::ui::form::Ending;
use crate::ui::overlays::dialog;
use crate::ui::phone::OnAPhone;
use crate::ui::theme;
use crate::ui::theme::RUST;
use crate::ui::widgets::{Widgets, icon};
use bevy_egui::egui::{Key, RichText, ScrollArea, Sense, Ui, vec2};
use shiftboss_game::Order;
use shiftboss_game::orders::{DelveOrder, PlaceEdit};
use shiftboss_game::views::{Anchor, ClaimId, Doorway, Mood, OpeningId, Sketch, Truth};
use shiftboss_rules::named;
use shiftboss_rules::named::Named;

named! {
    Version { Theirs = "The party's map", Truth = "The truth", Both = "One over the other" }
}

pub struct Atlas {
    /// An index into `View::maps`.
    place: usize,
    level: Option<i16>,
    version: Version,
}

impl Dialog for Atlas {
    fn show(&mut self, ui: &Ui, panel: &mut PanelContext) -> bool {
        let Some(map) = panel.view.maps().into_iter().nth(self.place) else { return true };
        let dungeon = map.truth.map(|truth| truth.dungeon(&panel.known().rules));
        let version = match (map.chart, &dungeon) {
            (_, None) => Version::Theirs,
            (None, _) => Version::Truth,
            _ => self.version,
        };
        let dungeon = dungeon.filter(|_| version != Version::Theirs);
        let whole = dungeon.as_ref().map(|dungeon| dungeon.whole_chart());
        let Some(chart) = whole.as_ref().or(map.chart) else { return true };
        let party = if whole.is_some() { map.truth.and_then(|truth| truth.party) } else { map.party };
        let levels: Vec<_> = chart.levels().into_iter().collect();
        let mut level =
            self.level.filter(|level| levels.contains(level)).or(party.map(|party| party.level)).unwrap_or(0);
        let size =
            ui.ctx().viewport_rect().size() - if ui.is_a_phone() { vec2(32.0, 100.0) } else { vec2(110.0, 190.0) };
        let mut done = ui.input(|input| input.key_pressed(Key::M)) && self.level.is_some();
        done |= dialog(ui, "atlas", theme::stone(), size.x + 44.0, |ui| {
            ui.row(|ui| {
                ui.title(&map.title, 22.0);
                ui.choice(&mut level, &levels, |level| format!("Level {}", level + 1));
                if map.chart.is_some() && map.truth.is_some() {
                    ui.choice(&mut self.version, Version::ALL, |version| version.to_string());
                }
                ui.at_the_right(|ui| {
                    done |= ui.button("Close").clicked();
                    map.truth.inspect(|truth| offer_to_edit(ui, panel, truth));
                });
            });
            ui.panes(|ui| {
                let (rect, response) = ui.allocate_exact_size(
                    size - vec2(if dungeon.is_some() && !ui.is_a_phone() { 380.0 } else { 0.0 }, 0.0),
                    Sense::CLICK,
                );
                let (sketch, over) = (
                    Sketch::of(chart, level),
                    map.chart.filter(|_| version == Version::Both).map(|chart| Sketch::of(chart, level)),
                );
                let [low, high] = Sketch::bounds([&sketch].into_iter().chain(&over), 1.2);
                let square = (rect.width() / (high[0] - low[0]))
                    .min(rect.height() / (high[1] - low[1]))
                    .clamp(4.0, 34.0)
                    .floor();
                let paper = Paper::ruled(ui, rect, [0, 1].map(|axis| low[axis].midpoint(high[axis])), square);
                paper.draw(&sketch, &[]);
                over.inspect(|over| paper.lay_over(over));
                let marks = [
                    (map.party.filter(|_| version != Version::Truth), BLUE_INK),
                    (party.filter(|_| whole.is_some()), RUST),
                ];
                for (at, color) in marks {
                    at.filter(|at| at.level == level).inspect(|at| paper.mark_the_party(*at, color));
                }
                map.chart.inspect(|chart| paper.point_north(chart.heading_deg));
                if let Some(known) = panel.known().below().filter(|_| version == Version::Theirs && map.party.is_some())
                {
                    let to = paper.cell_under(&sketch, response.hover_pos()).inspect(|to| paper.trace(known, *to));
                    done |= offer_a_walk(panel, known, to, &response) && response.clicked();
                }
                if let Some(dungeon) = &dungeon {
                    let key = ScrollArea::vertical().max_height(size.y).auto_shrink(false);
                    ui.vertical(|ui| {
                        ui.inner_list(key, |ui| {
                            dungeon.key(level).iter().for_each(|line| _ = ui.label(RichText::new(line).size(13.5)))
                        })
                    });
                }
            });
            let inks =
                if version == Version::Both { " Blue is what the party believes, and red where it is." } else { "" };
            ui.note(format!("A square is 10 ft. {}{inks}", Doorway::KEY));
        });
        self.level = Some(level);
        done
    }
}

impl Atlas {
    pub fn at(place: usize) -> Self {
        Self { place, level: None, version: Version::Both }
    }
}

/// Lists the mine's places, with buttons that open their maps.
pub fn list_the_places(ui: &mut Ui, panel: &mut PanelContext) {
    let maps = panel.view.maps();
    if !maps.is_empty() {
        ui.section("Places below");
    }
    for (nth, map) in maps.iter().enumerate() {
        let buttons = |ui: &mut Ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            if ui.button(format!("{} Map", icon::MAP_TRIFOLD)).clicked() {
                panel.state.open(Atlas::at(nth));
            }
            map.truth.inspect(|truth| offer_to_edit(ui, panel, truth));
        };
        ui.sides(buttons, |ui| _ = ui.label(&map.title));
    }
    // A place's notice can be put away or wait behind others, and a cleared place has none.
    let landmarks = panel.mine().affairs.landmarks.iter().enumerate();
    for (nth, landmark) in landmarks.filter(|(_, landmark)| landmark.lies_open()) {
        let state = if landmark.mood == Mood::Cleared { "is cleared, and safe to dig through" } else { "lies open" };
        ui.note(format!("{} {state}.", panel.mine().title_of(*landmark)));
        crate::panels::delve::party_form::offer_to_go_in(ui, panel, OpeningId(panel.known().focus, nth), false);
    }
}

fn offer_to_edit(ui: &mut Ui, panel: &mut PanelContext, truth: &Truth) {
    if ui.button("Edit").on_hover_text("Change this place, draw your own, or import one").clicked() {
        let name = truth.name.map(|name| name.get().clone()).unwrap_or_default();
        let editor = PlaceEditor::of(name, truth.dungeon(&panel.known().rules).into_owned());
        panel.state.open(EditingAPlace { claim: truth.claim, anchor: truth.anchor, editor });
    }
}

struct EditingAPlace {
    claim: ClaimId,
    anchor: Anchor,
    editor: PlaceEditor,
}

impl Dialog for EditingAPlace {
    fn show(&mut self, ui: &Ui, panel: &mut PanelContext) -> bool {
        let ending = self.editor.show(ui, panel.view.creatures());
        if ending == Some(Ending::Taken) {
            let edit = PlaceEdit {
                claim: self.claim,
                anchor: self.anchor,
                name: self.editor.name.clone(),
                dungeon: self.editor.dungeon().clone(),
            };
            return panel
                .session
                .try_to_give([Order::Delve(DelveOrder::Draw(Box::new(edit)))])
                .map_err(|why| self.editor.warn(why))
                .is_ok();
        }
        ending.is_some()
    }
}
