//! A field for each key of a sheet.

use crate::ui::theme;
use crate::ui::widgets::{Widgets, icon};
use bevy_egui::egui::{Align2, ComboBox, Id, RichText, Sense, Ui, vec2};
use shiftboss_files::keys::{self, Key, KeyKind, Section};
use shiftboss_files::sheet::draft::{Draft, KeyPlace, SetAside};
use shiftboss_rules::named::plain;
use shiftboss_rules::words::capitalised;

const LABEL: f32 = 158.0;
const CONTROL: f32 = 138.0;

pub struct Fields {
    pub draft: Draft,
    /// The raw text of the field being edited. The draft holds only its parsed form.
    typing: Option<(Id, String)>,
    /// The workings that were described before "The shaft is down" was unticked.
    set_aside: Option<SetAside>,
    pub has_just_lost_its_workings: bool,
}

fn label(ui: &mut Ui, text: &str, width: f32) {
    let (rect, _) = ui.allocate_exact_size(vec2(width, 26.0), Sense::hover());
    let font = theme::plain(if text.len() > 23 { 12.5 } else { 14.5 });
    ui.painter_at(rect).text(rect.left_center(), Align2::LEFT_CENTER, text, font, theme::DUST);
}

fn id_of(KeyPlace(section, nth): KeyPlace, key: &Key) -> Id {
    Id::new((section.path, nth, key.name))
}

impl Fields {
    pub fn of(draft: Draft) -> Self {
        Self { draft, typing: None, set_aside: None, has_just_lost_its_workings: false }
    }

    pub fn show(&mut self, ui: &mut Ui, section: &'static Section) {
        if section.repeats {
            return self.show_many(ui, section);
        }
        ui.section(section.title);
        if section.path == keys::WORKINGS.path {
            self.ask_if_the_shaft_is_down(ui);
        }
        self.show_keys(ui, KeyPlace(section, 0));
    }

    fn ask_if_the_shaft_is_down(&mut self, ui: &mut Ui) {
        let mut is_dug = self.draft.count(&keys::WORKINGS) > 0;
        let label = "The shaft is down, and the equipment is bought";
        if ui.tick(&mut is_dug, label, "Otherwise the crew starts at the grass.") {
            self.has_just_lost_its_workings = !is_dug;
            match self.set_aside.take() {
                _ if !is_dug => self.set_aside = self.draft.set_aside(&keys::WORKINGS),
                Some(workings) => self.draft.put_back(workings),
                None => _ = self.draft.add(&keys::WORKINGS),
            }
        }
        if self.set_aside.is_some() && !is_dug {
            ui.note("The workings are out of the sheet. Tick this again to bring them back.");
        }
    }

    fn show_many(&mut self, ui: &mut Ui, section: &'static Section) {
        let mut removed = None;
        for nth in 0..self.draft.count(section) {
            let (place, title) = (KeyPlace(section, nth), format!("{} {}", section.title, nth + 1));
            let mut offer_to_remove = |ui: &mut Ui| {
                removed = removed.or(ui.button(icon::TRASH).on_hover_text("Take it out").clicked().then_some(place))
            };
            if section.path == keys::PATH.path {
                ui.horizontal(|ui| {
                    for key in section.keys {
                        label(ui, key.label, if key.name == "face" { 32.0 } else { 76.0 });
                        self.control(ui, place, key, if key.name == "face" { 52.0 } else { 72.0 });
                    }
                    offer_to_remove(ui);
                });
            } else {
                ui.card(theme::slab().inner_margin(8), |ui| {
                    ui.sides(offer_to_remove, |ui| _ = ui.title(title, 17.0));
                    self.show_keys(ui, place);
                });
            }
        }
        let article = if section.title.starts_with('E') { "an" } else { "a" };
        if ui.button(format!("{} Add {article} {}", icon::PLUS, section.title.to_lowercase())).clicked() {
            self.draft.add(section);
        }
        if let Some(place) = removed {
            self.typing = None;
            self.draft.remove(place);
        }
    }

    /// Shows a section's fields, two to a line except for wide ones.
    fn show_keys(&mut self, ui: &mut Ui, place: KeyPlace) {
        let is_wide = |key: &Key| matches!(key.kind, KeyKind::AnyOf(_) | KeyKind::ManyOf(_));
        let has_a_field =
            |key: &&Key| !(matches!(key.kind, KeyKind::Rows) || key.name == "rules" && self.draft.holds_its_rules());
        let keys: Vec<_> = place.0.keys.iter().filter(has_a_field).collect();
        for line in keys.chunk_by(|one, next| !is_wide(one) && !is_wide(next)).flat_map(|run| run.chunks(2)) {
            ui.horizontal_wrapped(|ui| {
                for key in line {
                    label(ui, key.label, LABEL);
                    self.control(ui, place, key, CONTROL);
                    ui.add_space(5.0);
                }
            });
        }
    }

    fn control(&mut self, ui: &mut Ui, place: KeyPlace, key: &Key, width: f32) {
        let (id, value) = (id_of(place, key), self.draft.get(place, key.name));
        let items = || value.iter().flat_map(|list| list.split(", ")).filter(|item| !item.is_empty());
        let chosen = match key.kind {
            KeyKind::Words | KeyKind::Figure | KeyKind::List | KeyKind::Rows => {
                let typing = self.typing.take_if(|(typed_in, _)| *typed_in == id);
                let mut text = typing.map_or(value.unwrap_or_default(), |(_, text)| text);
                let field = ui.line_to_type(id, &mut text, key.usual, width);
                if field.has_focus() {
                    self.typing = Some((id, text.clone()));
                }
                field.changed().then(|| Some(text).filter(|text| !text.trim().is_empty()))
            }
            KeyKind::Flag => {
                let shown = value.as_deref().map(|flag| {
                    if flag == "true" {
                        "yes"
                    } else if flag == "false" {
                        "no"
                    } else {
                        flag
                    }
                });
                choose(ui, id, width, shown, key.usual, &["yes", "no"])
                    .map(|flag| flag.map(|flag| (flag == "yes").to_string()))
            }
            KeyKind::OneOf(names) => {
                choose(ui, id, width, value.as_deref(), key.usual, &names()).map(|name| name.map(String::from))
            }
            KeyKind::AnyOf(names) => {
                let is_among = |name: &str| {
                    items().any(|item| plain(item).trim_end_matches('s') == plain(name).trim_end_matches('s'))
                };
                let mut ticks: Vec<_> =
                    names().into_iter().map(|name| (name, value.is_none() || is_among(name))).collect();
                let changed =
                    ticks.iter_mut().map(|(name, on)| ui.checkbox(on, *name)).filter(|tick| tick.changed()).count() > 0;
                let ticked: Vec<_> = ticks.iter().filter(|(_, on)| *on).map(|(name, _)| *name).collect();
                changed.then(|| (ticked.len() < ticks.len()).then(|| ticked.join(", ")))
            }
            KeyKind::ManyOf(names) => {
                let mut list: Vec<_> = items().collect();
                list.retain(|item| !ui.button(format!("{item} {}", icon::X)).clicked());
                let usual = if list.is_empty() { key.usual } else { "add one" };
                list.extend(choose(ui, id, width, None, usual, &names()).flatten());
                (list.len() != items().count()).then(|| (!list.is_empty()).then(|| list.join(", ")))
            }
        };
        if let Some(typed) = chosen {
            self.draft.set(place, key, typed.as_deref());
        }
    }
}

/// Returns what was chosen in this frame: a name, or none of them.
fn choose(
    ui: &mut Ui,
    id: Id,
    width: f32,
    now: Option<&str>,
    usual: &str,
    names: &[&'static str],
) -> Option<Option<&'static str>> {
    let words = |name: Option<&str>| {
        name.map_or(RichText::new(usual).weak(), |name| capitalised(name.replace('_', " ")).into())
    };
    let mut chosen = None;
    ui.allocate_ui(vec2(width, 26.0), |ui| {
        ComboBox::from_id_salt(id).width(width).truncate().selected_text(words(now)).show_ui(ui, |ui| {
            for name in [None].into_iter().chain(names.iter().copied().map(Some)) {
                if ui.selectable_label(name.is_some() && name.map(plain) == now.map(plain), words(name)).clicked() {
                    chosen = Some(name);
                }
            }
        });
    });
    chosen
}
