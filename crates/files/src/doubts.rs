//! Warnings about values that are legal but probably mistakes. The values are used as written.

use super::document::Node;
use super::figures::{self, Unit};
use super::{Fault, Source};
use serde_json::Value;
use shiftboss_rules::Rules;
use shiftboss_rules::named::plain;

/// The most warnings given, so that they do not swamp the report.
const MOST_TOLD: usize = 10;

/// The warnings for a sheet, including its house rules, or for a rules file.
pub fn of(source: &Source) -> Vec<Fault> {
    let (mut doubts, rules) = (Vec::new(), Rules::built_in().to_tree());
    if let Ok(document) = source.parse() {
        collect_warnings(Node::root(source, &document), &rules, &mut doubts);
    }
    doubts
}

/// Collects the warnings under `node`. For house rules, `built_in` is the value that `node` would replace.
fn collect_warnings(node: Node, built_in: &Value, doubts: &mut Vec<Fault>) {
    if doubts.len() >= MOST_TOLD {
        return;
    }
    doubts.extend(split_thousands(node).or(point_for_a_comma(node)).or(minus_sign(node)));
    doubts.extend(inherited_formula_warning(node, built_in));
    for inner in node.entries() {
        let same_key = |(key, _): &(&String, _)| plain(key) == plain(inner.key());
        let part = built_in.as_object().and_then(|table| table.iter().find(same_key)).map(|(_, part)| part);
        collect_warnings(
            inner,
            if plain(inner.key()) == "rules" { built_in } else { part.unwrap_or(&Value::Null) },
            doubts,
        );
    }
    if node.is_list() {
        node.list().into_iter().for_each(|item| collect_warnings(item, &Value::Null, doubts));
    }
}

fn split_thousands(node: Node) -> Option<Fault> {
    let (before, after) = node.typed().strip_prefix('[')?.trim_start().split_once(',')?;
    let (key, after) = (node.key(), after.trim_end_matches([']', ' ']));
    (plain(key) == "driftft" && figures::could_be_one_figure(before, after)).then(|| {
        let remedy = format!("For one drift, write [{before}{after}]. For two, put a space after the comma.");
        node.fault(format!("{key} is read as two drifts, of {before} ft and {after} ft"), remedy)
            .in_the_form_say("For one drift, leave the comma out. For two, put a space after it.")
    })
}

fn point_for_a_comma(node: Node) -> Option<Fault> {
    let (unit, typed) = (Unit::of(node.key())?, node.typed().trim_matches(['"', '\'']));
    let (whole, rest) = typed.split_once('.')?;
    let decimals = &rest[..rest.bytes().take_while(u8::is_ascii_digit).count()];
    let could_be_thousands = (1..=3).contains(&whole.len()) && !whole.starts_with('0') && decimals.len() == 3;
    let number = node.as_number().filter(|_| could_be_thousands && (unit == figures::GP || decimals.ends_with('0')))?;
    Some(node.fault(
        format!("{} is read as {number}", node.key()),
        format!("If {whole}{decimals} is meant, leave the point out."),
    ))
}

fn minus_sign(node: Node) -> Option<Fault> {
    let number = node.text().ok()?.strip_prefix('-').filter(|_| ["face", "watch"].contains(&&*plain(node.key())))?;
    Some(node.fault(format!("{} is read as {number}", node.key()), "The minus sign means nothing here. Leave it out."))
}

fn inherited_formula_warning(node: Node, built_in: &Value) -> Option<Fault> {
    let given = |key: &str| node.entries().into_iter().find(|entry| plain(entry.key()) == key);
    let dice = given("dice")?;
    let is_replaced = |key: &str| given(key).is_some() || key == "plus" && dice.typed().contains('+');
    let (mut kept, mut neutral) = (Vec::new(), Vec::new());
    for (key, nothing) in [("times", 1), ("plus", 0), ("over", 1)] {
        if let Some(figure) = built_in[key].as_u64().filter(|figure| *figure != nothing && !is_replaced(key)) {
            kept.push(format!("{key} = {figure}"));
            neutral.push(format!("{key} = {nothing}"));
        }
    }
    let (kept, neutral) = (kept.join(", "), neutral.join(", "));
    (!kept.is_empty()).then(|| {
        dice.fault(
            format!("{} keeps the built-in {kept}", node.key()),
            format!("For the dice alone, add {neutral}. To keep it with no warning, add {kept}."),
        )
        .in_the_form_say("Set that too if you want the dice alone.")
    })
}
