//! A field for each key of a sheet.

use crate::ui::phone::OnAPhone;
use crate::ui::theme;
use crate::ui::widgets::{Reckoned, Widgets, icon};
use bevy_egui::egui::style::ScrollAnimation;
use bevy_egui::egui::{Align2, Button, ComboBox, Id, RichText, Sense, Ui, vec2};
use shiftboss_files::keys::{self, Key, KeyKind, Section};
use shiftboss_files::sheet::draft::{Draft, KeyPlace, SetAside};
use shiftboss_game::setup::naming::{SURFACE, key_of};
use shiftboss_rules::fight::Creature;
use shiftboss_rules::interned::Interned;
use shiftboss_rules::named::{Named, plain};
use shiftboss_rules::own_creatures::{OwnCreature, band_creatures, working_races};
use shiftboss_rules::people::Race;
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
    /// The one passage whose fields are shown, and whether the page has yet to scroll to it.
    open_passage: Option<(usize, bool)>,
    /// The name by which the rest of the sheet knows the passage whose name is being typed over.
    renaming: Option<(Id, String)>,
    /// The sheet's own creatures, as it was last read.
    pub creatures: Vec<Interned<OwnCreature>>,
    /// The lair whose map is to be opened in the editor.
    pub map_to_edit: Option<usize>,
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
        Self {
            draft,
            typing: None,
            set_aside: None,
            has_just_lost_its_workings: false,
            open_passage: None,
            renaming: None,
            creatures: Vec::new(),
            map_to_edit: None,
        }
    }

    pub fn typed_in(&self) -> Option<Id> {
        self.typing.as_ref().map(|(field, _)| *field)
    }

    /// For undo and redo.
    pub fn replace(&mut self, draft: Draft) {
        (self.draft, self.typing, self.renaming) = (draft, None, None);
    }

    pub fn open_the_passage(&mut self, nth: Option<usize>) {
        if self.open_passage.map(|(open, _)| open) != nth {
            self.open_passage = nth.map(|nth| (nth, true));
        }
    }

    pub fn show(&mut self, ui: &mut Ui, section: &'static Section) {
        match section.path {
            path if path == keys::PASSAGES.path => return self.show_the_passages(ui),
            path if path == keys::LEGS.path || path == keys::PATH.path && !self.draft.has_a_shaft() => return,
            _ if section.repeats => return self.show_many(ui, section),
            _ => {}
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
        if self.draft.has_a_shaft() && ui.tick(&mut is_dug, label, "Otherwise the crew starts at the grass.") {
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
                removed = removed.or(ui.button(icon::TRASH).named("Take it out").clicked().then_some(place))
            };
            if section.path == keys::PATH.path {
                ui.row(|ui| {
                    self.show_in_a_row(ui, place);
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

    fn show_in_a_row(&mut self, ui: &mut Ui, place: KeyPlace) {
        for key in place.0.keys {
            label(ui, key.label, if key.name == "face" { 32.0 } else { 76.0 });
            self.control(ui, place, key, if key.name == "face" { 52.0 } else { 72.0 });
        }
    }

    /// A button for each, and the fields of the one that is open.
    fn show_the_passages(&mut self, ui: &mut Ui) {
        let (section, names) = (&keys::PASSAGES, self.draft.each(&keys::PASSAGES, "name"));
        ui.section("Passages and rooms");
        ui.horizontal_wrapped(|ui| {
            for (nth, name) in names.iter().enumerate() {
                let is_open = self.open_passage.is_some_and(|(open, _)| open == nth);
                if ui
                    .add(Button::new(name.clone().unwrap_or(format!("Passage {}", nth + 1))).selected(is_open))
                    .clicked()
                {
                    self.open_the_passage(Some(nth).filter(|_| !is_open));
                }
            }
            if ui.button(format!("{} Add a passage", icon::PLUS)).clicked() {
                let nth = self.draft.add(section).1;
                self.draft.add_a_leg(nth);
                self.open_the_passage(Some(nth));
            }
        });
        let Some((nth, is_new)) = self.open_passage.filter(|(nth, _)| *nth < names.len()) else { return };
        let (place, mut removed) = (KeyPlace(section, nth), None);
        ui.card(theme::slab().inner_margin(8), |ui| {
            self.show_keys(ui, place);
            for leg in self.draft.legs_of(nth).map(|leg| KeyPlace(&keys::LEGS, leg)) {
                ui.row(|ui| {
                    self.show_in_a_row(ui, leg);
                    removed = removed.or(ui.button(icon::TRASH).named("Take out this leg").clicked().then_some(leg));
                });
            }
            ui.row(|ui| {
                if ui.button(format!("{} Add a leg", icon::PLUS)).clicked() {
                    self.draft.add_a_leg(nth);
                }
                removed =
                    removed.or(ui.button(format!("{} Take out the passage", icon::TRASH)).clicked().then_some(place));
            });
            if is_new {
                ui.scroll_to_rect_animation(ui.min_rect(), None, ScrollAnimation::none());
            }
        });
        self.open_passage = Some((nth, false)).filter(|_| removed.is_none_or(|gone| gone.0.path != section.path));
        if let Some(place) = removed {
            self.typing = None;
            self.draft.remove(place);
        }
    }

    /// Whatever names a passage follows it to its new name, as soon as that is one that no other has.
    fn follow_a_new_name(&mut self, field: Id, old: Option<String>, new: Option<&str>) {
        let known_as = self.renaming.take().filter(|(typed_in, _)| *typed_in == field).map(|(_, name)| name).or(old);
        let is_free = |new: &&str| {
            self.draft.passage_names().iter().filter(|name| key_of(name) == key_of(new)).count() == 1
                && !["", SURFACE].contains(&&*key_of(new))
        };
        match (known_as, new.filter(is_free)) {
            (Some(old), Some(new)) => self.draft.rename(&old, new.trim()),
            (known_as, _) => self.renaming = known_as.map(|name| (field, name)),
        }
    }

    /// Shows a section's fields, two to a line except for wide ones.
    fn show_keys(&mut self, ui: &mut Ui, place: KeyPlace) {
        let is_wide = |key: &Key| matches!(key.kind, KeyKind::AnyOf(_) | KeyKind::ManyOf(_));
        let has_a_field =
            |key: &&Key| !(matches!(key.kind, KeyKind::Rows) || key.name == "rules" && self.draft.holds_its_rules());
        let keys: Vec<_> = place.0.keys.iter().filter(has_a_field).collect();
        let in_a_line = if ui.is_a_phone() { 1 } else { 2 };
        let control_width = if ui.is_a_phone() { ui.available_width() - LABEL - 16.0 } else { CONTROL };
        for line in keys.chunk_by(|one, next| !is_wide(one) && !is_wide(next)).flat_map(|run| run.chunks(in_a_line)) {
            ui.horizontal_wrapped(|ui| {
                for key in line {
                    label(ui, key.label, LABEL);
                    self.control(ui, place, key, control_width);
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
                let mut text = typing.map_or(value.clone().unwrap_or_default(), |(_, text)| text);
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
            KeyKind::Race | KeyKind::Creature => {
                let races = || working_races(&self.creatures).into_iter().map(Race::name).collect();
                let creatures = || band_creatures(&self.creatures).into_iter().map(Creature::name).collect();
                let names: Vec<_> = if matches!(key.kind, KeyKind::Race) { races() } else { creatures() };
                choose(ui, id, width, value.as_deref(), key.usual, &names).map(|name| name.map(String::from))
            }
            KeyKind::Map => {
                if ui.button(if value.is_some() { "Edit yours…" } else { "Draw or import…" }).clicked() {
                    self.map_to_edit = Some(place.1);
                }
                (value.is_some() && ui.button(icon::TRASH).named("Leave it to the dice").clicked()).then_some(None)
            }
            KeyKind::PassageName => {
                let surface = ["from", "to"].contains(&key.name).then(|| SURFACE.to_owned());
                let names: Vec<_> = surface.into_iter().chain(self.draft.passage_names()).collect();
                let names: Vec<_> = names.iter().map(String::as_str).collect();
                choose(ui, id, width, value.as_deref(), key.usual, &names).map(|name| name.map(String::from))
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
            if place.0.path == keys::PASSAGES.path && key.name == "name" {
                self.follow_a_new_name(id, value, typed.as_deref());
            }
        }
    }
}

/// Returns what was chosen in this frame: a name, or none of them.
fn choose<'a>(
    ui: &mut Ui,
    id: Id,
    width: f32,
    now: Option<&str>,
    usual: &str,
    names: &[&'a str],
) -> Option<Option<&'a str>> {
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
