//! Narrows the list of rolls to one table, or to those that have some words in them.

use crate::ui::phone::OnAPhone;
use crate::ui::widgets::Widgets;
use bevy_egui::egui::{ComboBox, Id, Ui};
use shiftboss_game::View;
use shiftboss_game::views::{Options, Roll};
use shiftboss_rules::rolls::RollName;
use shiftboss_rules::words::capitalised;
use std::collections::BTreeSet;
use std::sync::{Arc, Weak};

#[derive(Clone, Copy, Default, PartialEq)]
enum Which {
    #[default]
    Any,
    ByHand,
    Changed,
    Secret,
    OnTable(RollName),
}

#[derive(Default)]
pub struct RollFilter {
    which: Which,
    words: String,
    /// The places in the log of the rolls that pass, with the view that they were found in.
    found: Option<(Weak<View>, Arc<[usize]>)>,
}

pub fn when_it_was_made(roll: &Roll, options: &Options) -> String {
    if roll.made_the_mine() { "At the start".into() } else { capitalised(options.date_of(roll.shift)) }
}

impl RollFilter {
    /// Shows its controls, and returns the rolls that pass. None is all of them.
    pub fn offer(&mut self, ui: &mut Ui, view: &Arc<View>) -> Option<Arc<[usize]>> {
        let (before, label) = (self.which, |which| match which {
            Which::Any => "Every table",
            Which::ByHand => "Rolled by hand",
            Which::Changed => "Changed",
            Which::Secret => "Secret",
            Which::OnTable(roll) => RollName::table(roll),
        });
        let searched = ui.row(|ui| {
            ComboBox::from_id_salt("which rolls").width(130.0).truncate().selected_text(label(before)).show_ui(
                ui,
                |ui| {
                    let tables: BTreeSet<_> = view.rolls().iter().map(|roll| roll.name).collect();
                    let the_dms = [Which::Changed, Which::Secret].into_iter().filter(|_| view.secrets.is_some());
                    for which in [Which::Any, Which::ByHand]
                        .into_iter()
                        .chain(the_dms)
                        .chain(tables.into_iter().map(Which::OnTable))
                    {
                        ui.selectable_value(&mut self.which, which, label(which));
                    }
                },
            );
            ui.line_to_type(Id::new("search the rolls"), &mut self.words, "Search", ui.available_width() - 16.0)
                .changed()
        });
        let is_stale = searched.inner || self.which != before;
        self.found.take_if(|(of, _)| is_stale || !of.ptr_eq(&Arc::downgrade(view)));
        if self.which == Which::Any && self.words.trim().is_empty() {
            return None;
        }
        if self.found.is_none() {
            self.found = Some((Arc::downgrade(view), self.find(view)));
        }
        self.found.as_ref().map(|(_, found)| found.clone())
    }

    fn find(&self, view: &View) -> Arc<[usize]> {
        let words = self.words.to_lowercase();
        let is_of_the_kind = |nth: usize, roll: &Roll| match self.which {
            Which::Any => true,
            Which::ByHand => roll.typed,
            Which::Changed => view.changed_from(nth).is_some(),
            Which::Secret => roll.name.is_secret(),
            Which::OnTable(name) => roll.name == name,
        };
        let has_the_words = |roll: &Roll| {
            let when = when_it_was_made(roll, &view.known.options);
            let text =
                format!("{} {} {} {} {when}", roll.name.table(), roll.dice, roll.result, roll.row).to_lowercase();
            words.split_whitespace().all(|word| text.contains(word))
        };
        let passes =
            |(nth, roll): &(usize, &Roll)| is_of_the_kind(*nth, roll) && (words.is_empty() || has_the_words(roll));
        view.rolls().iter().enumerate().filter(passes).map(|(nth, _)| nth).collect()
    }
}
