//! The report as Markdown.

use crate::report::chronicle::chronicle;
use crate::report::{SHARE_COLUMNS, share_rows};
use crate::report::{text, the_expedition_here, the_keys, the_secrets};
use shiftboss_game::View;
use shiftboss_rules::words::capitalised;

/// Escapes text, so that Markdown never treats it as markup.
fn as_text(words: &str) -> String {
    let figures = words.len() - words.trim_start_matches(|letter: char| letter.is_ascii_digit()).len();
    let escape = |(at, letter): (usize, char)| match letter {
        '&' => "&amp;".into(),
        '<' => "&lt;".into(),
        '>' => "&gt;".into(),
        '\\' | '`' | '*' | '_' | '[' | ']' | '#' | '|' | '~' | '$' | '^' | '=' => format!("\\{letter}"),
        '-' | '+' if at == 0 => format!("\\{letter}"),
        '.' | ')' if at == figures && words[at + 1..].starts_with(' ') => format!("\\{letter}"),
        _ => letter.to_string(),
    };
    words.char_indices().map(escape).collect()
}

fn list(heading: &str, lines: Vec<String>) -> Option<String> {
    let items: String = lines.iter().map(|line| format!("\n- {}", as_text(line))).collect();
    (!lines.is_empty()).then(|| format!("## {heading}\n{items}"))
}

fn of_one_mine(view: &View) -> Vec<String> {
    let mut blocks = vec![format!("# {}", as_text(&view.known.mine().claim.name))];
    blocks.push(as_text(&text::the_find(view).join(" ")));
    blocks.extend(list("Needs your decision", text::waiting(view)));
    blocks.extend(list("Take note", text::warnings(view)));
    for (nth, chapter) in chronicle(&view.known, None).into_iter().enumerate() {
        blocks.extend((nth == 0).then(|| "## The weeks".into()));
        blocks.push(format!("**{}.** {}. Net: {}.", chapter.when, as_text(&capitalised(chapter.work)), chapter.net));
        let days = chapter.entries.iter().map(|entry| {
            format!("- {}", as_text(&format!("{}: {}", view.known.options.day_of(entry.shift), entry.text)))
        });
        blocks.extend(Some(days.collect::<Vec<_>>().join("\n")).filter(|days| !days.is_empty()));
    }
    blocks.extend(list("As it stands", [text::as_it_stands(view), text::stock(&view.known)].concat()));
    blocks.extend(list("The expedition", the_expedition_here(&view.known)));
    blocks.extend(list("For the DM alone", the_secrets(view)));
    blocks.extend(list("The places below, for the DM alone", the_keys(view)));
    blocks
}

pub fn document(view: &View) -> String {
    let mut blocks = view.of_each_mine(of_one_mine).concat();
    let rows =
        text::accounts(&view.known, view.known.books).into_iter().map(|(name, sum)| format!("| {name} | {sum} |\n"));
    blocks.push(format!("## Accounts\n\n| account | sum |\n|---|--:|\n{}", rows.collect::<String>()));
    if !view.known.party.is_empty() {
        let row = |cells: [String; 7]| format!("| {} |\n", cells.map(|cell| as_text(&cell)).join(" | "));
        let rows: String = share_rows(&view.known).into_iter().map(row).collect();
        blocks.push(format!("## Shares\n\n{}|---{}|\n{rows}", row(SHARE_COLUMNS.map(String::from)), "|--:".repeat(6)));
    }
    blocks.join("\n\n")
}
