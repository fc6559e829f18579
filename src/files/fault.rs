//! Bad input: the file, the line, what is wrong and what would be right.

use super::Source;
use miette::{GraphicalReportHandler, GraphicalTheme, LabeledSpan, MietteDiagnostic, Report};
use std::fmt;
use std::ops::Range;
use std::path::Path;

/// A longer line would bury the message, so it is not quoted.
const LONGEST_QUOTE: usize = 200;

#[derive(Clone, Debug, thiserror::Error)]
pub struct Fault {
    what: String,
    remedy: Option<String>,
    /// The line at fault, and the part of it.
    quote: Option<(String, Range<usize>)>,
}

impl Fault {
    pub fn new(what: impl fmt::Display) -> Self {
        Self { what: what.to_string(), remedy: None, quote: None }
    }

    pub fn of(path: &Path, what: impl fmt::Display) -> Self {
        Self::new(format!("{}: {what}", path.display()))
    }

    pub fn remedy(self, remedy: impl Into<String>) -> Self {
        Self { remedy: Some(remedy.into()), ..self }
    }

    /// Without the file and the line, for a form that shows neither.
    pub fn in_a_form(&self, source: &Source) -> String {
        let told = self.to_string();
        let rest = told.strip_prefix(&format!("{}, line ", source.name)).and_then(|rest| rest.split_once(": "));
        crate::rules::words::capitalised(rest.map_or(told.as_str(), |(_, what)| what)).replace('\n', ". ")
    }

    /// For a terminal, with the line quoted and the fault underlined.
    #[cfg_attr(
        target_family = "wasm",
        expect(dead_code, reason = "its line-breaking tables would add megabytes to the site")
    )]
    pub fn pointed_out(&self) -> String {
        let mut diagnostic = MietteDiagnostic::new(&self.what);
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
        // Empty lines stand in for those before it, so that it is quoted with its own number.
        let quotable =
            text.len() <= LONGEST_QUOTE && !text.is_empty() && !text.contains(|c: char| c.is_control() && c != '\t');
        let quote = quotable.then(|| ("\n".repeat(breaks) + text, within(span.start)..within(span.end)));
        Fault { what: format!("{}, line {}: {what}", self.name, breaks + 1), remedy: None, quote }
    }
}
