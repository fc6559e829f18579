//! Bad input: the file, the line, what is wrong and what would be right.

use super::Source;
use crate::keys::label_of;
use miette::{GraphicalReportHandler, GraphicalTheme, LabeledSpan, MietteDiagnostic, Report, Severity};
use std::fmt;
use std::ops::Range;
use std::path::Path;

/// A longer line would bury the message, so it is not quoted.
const LONGEST_QUOTE: usize = 200;

#[derive(Clone, Debug, thiserror::Error)]
pub struct Fault {
    what: String,
    remedy: Option<String>,
    /// Counted from 1.
    pub(super) line: Option<usize>,
    /// The line at fault, and the part of it.
    quote: Option<(String, Range<usize>)>,
    /// Boxed, since a fault is returned from everywhere.
    for_a_form: Box<ForAForm>,
}

#[derive(Clone, Debug, Default)]
struct ForAForm {
    /// The key at fault, and that of the table that holds it.
    table: String,
    key: String,
    /// The remedy to show in a form, instead of one that mentions lines and keys.
    remedy: Option<&'static str>,
}

impl Fault {
    pub fn new(what: impl fmt::Display) -> Self {
        Self { what: what.to_string(), remedy: None, line: None, quote: None, for_a_form: Box::default() }
    }

    pub fn of(path: &Path, what: impl fmt::Display) -> Self {
        Self::new(format!("{}: {what}", path.display()))
    }

    pub fn remedy(self, remedy: impl Into<String>) -> Self {
        Self { remedy: Some(remedy.into()), ..self }
    }

    /// For a fault in a file that is named by the value which `place` is about.
    pub(super) fn within(self, place: Self) -> Self {
        Self { what: format!("{}{}", place.what, self.what), remedy: self.remedy, ..place }
    }

    /// Takes the quoted line from `other`.
    pub(super) fn quoting_as(self, other: Self) -> Self {
        Self { quote: other.quote, ..self }
    }

    pub(super) fn of_the_key(mut self, table: &str, key: &str) -> Self {
        (self.for_a_form.table, self.for_a_form.key) = (table.into(), key.into());
        self
    }

    pub(super) fn in_the_form_say(mut self, remedy: &'static str) -> Self {
        self.for_a_form.remedy = Some(remedy);
        self
    }

    /// For a form, which shows no file, no lines, and labels in the place of keys.
    pub fn in_a_form(&self, source: &Source) -> String {
        let ForAForm { table, key, remedy } = &*self.for_a_form;
        let rest = self.what.strip_prefix(&format!("{}, line ", source.name)).and_then(|rest| rest.split_once(": "));
        let what = rest.map_or(self.what.as_str(), |(_, what)| what);
        let label = |key: &str| format!("“{}”", label_of(table, key));
        let what = match what.strip_prefix(&format!("{key} ")) {
            Some(rest) => format!("{} {rest}", label(key)),
            None => what.into(),
        };
        let told = format!("{what}. {}", remedy.or(self.remedy.as_deref()).unwrap_or_default());
        let in_words = |word: &str| {
            let key = word.trim_end_matches(['.', ',', ':']);
            let is_a_key = key.contains('_') && key.chars().all(|c| c.is_ascii_lowercase() || c == '_');
            if is_a_key { word.replace(key, &label(key)) } else { word.into() }
        };
        shiftboss_rules::words::capitalised(told.split_whitespace().map(in_words).collect::<Vec<_>>().join(" "))
    }

    /// Says which passage, or other named thing, the fault is in.
    pub fn about(mut self, name: &str) -> Self {
        self.what = format!("in {name}, {}", self.what);
        self
    }

    /// For a terminal, with the line quoted and the fault underlined.
    /// A browser must not call it: its line-breaking tables would add megabytes to the site.
    pub fn pointed_out(&self, severity: Severity) -> String {
        let mut diagnostic = MietteDiagnostic::new(&self.what).with_severity(severity);
        diagnostic.help.clone_from(&self.remedy);
        let report = match &self.quote {
            Some((line, part)) => {
                Report::new(diagnostic.with_label(LabeledSpan::underline(part.clone()))).with_source_code(line.clone())
            }
            None => Report::new(diagnostic),
        };
        let mut text = String::new();
        let handler = GraphicalReportHandler::new_themed(GraphicalTheme::unicode_nocolor()).with_wrap_lines(false);
        handler.render_report(&mut text, report.as_ref()).map_or_else(|_| self.to_string(), |()| text)
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.what)?;
        self.remedy.iter().try_for_each(|remedy| write!(f, "\n{remedy}"))
    }
}

impl Source {
    /// The whole line that holds this byte.
    pub(super) fn line_at(&self, at: usize) -> Range<usize> {
        let at = self.text.floor_char_boundary(at);
        let start = self.text[..at].rfind('\n').map_or(0, |newline| newline + 1);
        start..self.text[at..].find('\n').map_or(self.text.len(), |length| at + length)
    }

    pub(super) fn fault(&self, span: Range<usize>, what: impl fmt::Display) -> Fault {
        let line = self.line_at(span.start);
        let breaks = self.text[..line.start].matches('\n').count();
        let text = self.text[line.clone()].trim_end();
        let within = |at: usize| breaks + text.floor_char_boundary(at.saturating_sub(line.start));
        // The quote is padded with empty lines, so that it is printed with the right line number.
        let quotable =
            text.len() <= LONGEST_QUOTE && !text.is_empty() && !text.contains(|c: char| c.is_control() && c != '\t');
        let quote = quotable.then(|| ("\n".repeat(breaks) + text, within(span.start)..within(span.end)));
        Fault { line: Some(breaks + 1), quote, ..Fault::new(format!("{}, line {}: {what}", self.name, breaks + 1)) }
    }
}
