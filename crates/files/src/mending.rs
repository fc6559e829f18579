//! What to do about a line that TOML refuses: where it can be guessed, the line as it should be.

use super::document::Node;
use super::figures::{self, Misread, Unit};
use super::{Fault, Source};
use crate::keys;

const USUAL: &str = "Each line is key = value. Put words, and figures such as \"18/50\" or \"00\", in quotes.";
/// Mending a longer line would take long, and bury the message.
const LONGEST_LINE: usize = 200;

impl Source {
    /// Parses the text and reads it. If TOML refuses a line, its mended form is offered only if `read` would take it.
    pub(super) fn read_with<T>(&self, read: impl Fn(&Self, Node) -> Result<T, Fault>) -> Result<T, Fault> {
        let fault = match self.parse() {
            Ok(document) => return read(self, Node::root(self, &document)),
            Err(fault) => fault,
        };
        let mend = |(nth, line): (usize, &str)| {
            (Some(nth + 1) == fault.line).then(|| mended(line).ok()).flatten().unwrap_or_else(|| line.into())
        };
        let lines: Vec<_> = self.text.lines().enumerate().map(mend).collect();
        let tried = Self { name: self.name.clone(), text: lines.join("\n") };
        let next_fault = tried.parse().ok().and_then(|document| read(&tried, Node::root(&tried, &document)).err());
        Err(match next_fault.filter(|next| next.line == fault.line) {
            Some(next) => next.quoting_as(fault),
            None => fault,
        })
    }
}

pub fn remedy(line: &str, complaint: &str) -> String {
    if complaint.contains("duplicate") {
        return "Give each key once. Each group of workers starts with [[crew]], in double brackets.".into();
    }
    let cause = match () {
        _ if line.contains(['“', '”', '‘']) => {
            "Use straight quotes, not the curly ones that word processors put in. "
        }
        _ if line.contains('\u{a0}') => "This line holds a no-break space. Type it again with plain spaces. ",
        _ => "",
    };
    match mended(line) {
        Ok(line) => format!("{cause}Write: {line}"),
        Err(Misread::Mendable(remedy)) => format!("{cause}{remedy}"),
        Err(Misread::NoFigure) => if cause.is_empty() { USUAL } else { cause.trim_end() }.into(),
    }
}

fn mended(line: &str) -> Result<String, Misread> {
    if line.len() > LONGEST_LINE {
        return Err(Misread::NoFigure);
    }
    let straight = line.replace(['“', '”'], "\"").replace('\u{a0}', " ");
    let code = pieces(&straight, |_, c, rest| c == '#' && !rest.starts_with(char::is_numeric))[0].trim();
    // A line within a list holds only values.
    let (mended, whole) = if code.starts_with('{') {
        let mended = items("", code)? + ",";
        (mended.clone(), format!("list = [{mended}]"))
    } else {
        entry(code).map(|mended| (mended.clone(), mended))?
    };
    // If mending changed nothing, the error lies in the surrounding lines, so suggest nothing.
    let is_new = mended.replace(' ', "") != code.replace(' ', "") || straight != line;
    (is_new && whole.parse::<toml::Table>().is_ok()).then_some(mended).ok_or(Misread::NoFigure)
}

/// Splits outside quotes and brackets, wherever `parts(piece so far, character, rest)` is true.
fn pieces(text: &str, parts: impl Fn(&str, char, &str) -> bool) -> Vec<&str> {
    let (mut pieces, mut start, mut depth, mut is_quoted) = (Vec::new(), 0, 0, false);
    for (at, c) in text.char_indices() {
        let next = at + c.len_utf8();
        match c {
            '"' => is_quoted ^= true,
            _ if is_quoted => {}
            '[' | '{' => depth += 1,
            ']' | '}' => depth -= 1,
            _ if depth == 0 && parts(&text[start..at], c, &text[next..]) => {
                pieces.push(&text[start..at]);
                start = next;
            }
            _ => {}
        }
    }
    pieces.push(&text[start..]);
    pieces
}

fn entry(text: &str) -> Result<String, Misread> {
    let (key, typed) = text.split_once('=').or(text.split_once(':')).ok_or(Misread::NoFigure)?;
    let key = key.split('.').map(|part| part.trim().replace(' ', "_")).collect::<Vec<_>>().join(".");
    let last = key.rsplit('.').next().unwrap_or_default();
    let typed = typed.trim().trim_end_matches([',', ';']);
    let is_a_figure = !typed.contains(", ") && figures::read(typed, Unit::of(last)) != Err(Misread::NoFigure);
    let is_one_thing = last.ends_with("name") || is_a_figure && !keys::takes_a_list(last);
    let is_a_list = !is_one_thing && pieces(typed, |_, c, _| c == ',').len() > 1;
    Ok(format!("{key} = {}", if is_a_list { format!("[{}]", items(last, typed)?) } else { value(last, typed)? }))
}

fn items(key: &str, text: &str) -> Result<String, Misread> {
    let is_thousands =
        |before: &str, rest: &str| Unit::of(key).is_some() && figures::is_one_figure(before.trim_start(), rest);
    let items = pieces(text, |before, c, rest| c == ',' && !is_thousands(before, rest)).into_iter();
    let mended = items.map(str::trim).filter(|item| !item.is_empty()).map(|item| value(key, item));
    Ok(mended.collect::<Result<Vec<_>, _>>()?.join(", "))
}

fn value(key: &str, typed: &str) -> Result<String, Misread> {
    let within = |open, close| typed.strip_prefix(open)?.strip_suffix(close);
    if typed.parse::<toml::Value>().is_ok() {
        return Ok(typed.into());
    }
    if let Some(list) = within('[', ']') {
        return Ok(format!("[{}]", items(key, list)?));
    }
    if let Some(table) = within('{', '}') {
        let starts_an_entry = |rest: &str| rest.split(',').next().is_some_and(|next| next.contains(['=', ':']));
        let entries = pieces(table, |_, c, rest| c == ',' && starts_an_entry(rest)).into_iter().map(entry);
        return Ok(format!("{{ {} }}", entries.collect::<Result<Vec<_>, _>>()?.join(", ")));
    }
    if typed.is_empty() || typed.starts_with(['[', '{']) {
        return Err(Misread::NoFigure);
    }
    let unit = Unit::of(key);
    Ok(match (typed.to_lowercase().as_str(), figures::read(typed, unit)) {
        ("yes" | "true" | "on", _) => "true".into(),
        ("no" | "false" | "off", _) => "false".into(),
        // Its decimals stay as they were typed, so that 1.500 is still warned of.
        (_, Ok(number)) if !typed.starts_with('0') => {
            let decimals =
                typed.split_once('.').map_or(0, |(_, rest)| rest.bytes().take_while(u8::is_ascii_digit).count());
            format!("{number:.decimals$}")
        }
        (_, Err(wrong @ Misread::Mendable(_))) if unit.is_some() => return Err(wrong),
        _ => toml::Value::from(typed.trim_matches(['"', '\'', '‘', '’'])).to_string(),
    })
}
