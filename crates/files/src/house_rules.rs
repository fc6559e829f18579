//! A user's rules file, which holds only what differs from the rules beneath it.

use super::Fault;
use super::document::{Node, Source};
use serde_json::{Value, json};
use shiftboss_rules::Rules;
use shiftboss_rules::dice::Dice;
use shiftboss_rules::named::Named;
use shiftboss_rules::table::Mark;
use std::path::Path;
use std::sync::Arc;

pub fn read(path: &Path, base: &Rules) -> Result<Arc<Rules>, Fault> {
    lay_over(&Source::read(path)?, base)
}

pub fn lay_over(source: &Source, base: &Rules) -> Result<Arc<Rules>, Fault> {
    source.read_with(|_, root| lay_table_over(root, base))
}

/// Lays house rules over `base`. `table` is a whole rules file, or a sheet's `[rules]`.
pub(super) fn lay_table_over(table: Node, base: &Rules) -> Result<Arc<Rules>, Fault> {
    let original = base.to_tree();
    let mut changes = Vec::new();
    find_changes(table, &original, "", &mut changes)?;
    let tree_with = |changes: &[RuleChange]| {
        let mut tree = original.clone();
        for RuleChange { pointer, value, .. } in changes {
            *tree.pointer_mut(pointer).expect("the pointer was found in this tree") = value.clone();
        }
        // Round-trips through `Rules`, so that another spelling of the same value does not count as a change.
        let mut tree = Rules::from_tree(tree)?.to_tree();
        for (name, table) in tree.as_object_mut().into_iter().flatten() {
            // Ignores any mark in the file: a table is marked House exactly when it is changed.
            table["mark"] = original[name]["mark"].clone();
            if *table != original[name] {
                table["mark"] = Mark::House.name().into();
            }
        }
        Rules::from_tree(tree)
    };
    tree_with(&changes).map(Arc::new).map_err(|why| {
        // The line to blame is the first at which this fault appears.
        let to_blame = (0..changes.len()).find(|&last| tree_with(&changes[..=last]).is_err_and(|found| found == why));
        let why = shiftboss_rules::words::capitalised(why.trim_end_matches('.'));
        to_blame.map_or_else(|| Fault::new(&why), |nth| changes[nth].node.wrong(format!("{why}.")))
    })
}

struct RuleChange<'a> {
    pointer: String,
    value: Value,
    node: Node<'a>,
}

fn find_changes<'a>(
    node: Node<'a>,
    base: &'a Value,
    pointer: &str,
    changes: &mut Vec<RuleChange<'a>>,
) -> Result<(), Fault> {
    let Value::Object(entries) = base else {
        changes.push(RuleChange { pointer: pointer.into(), value: read_like(node, base)?, node });
        return Ok(());
    };
    let is_a_formula = entries.contains_key("dice") && entries.contains_key("times");
    if is_a_formula && !node.is_table() {
        let (dice, times, plus) = read_formula(node)?;
        let value = json!({ "dice": dice, "times": times, "plus": plus, "over": 1 });
        changes.push(RuleChange { pointer: pointer.into(), value, node });
        return Ok(());
    }
    let keys: Vec<_> = entries.keys().map(String::as_str).collect();
    let table = node.table(&keys)?;
    for (key, node) in table.entries() {
        if is_a_formula && key == "dice" && node.typed().contains('+') {
            table.forbid("plus", "the dice have something added already")?;
            let (dice, own_times, plus) = read_formula(node)?;
            if own_times != 1 {
                return Err(node.wrong("Give what they are multiplied by as times."));
            }
            // (2d6+2) × 10 is 2d6 × 10 + 20.
            let times =
                table.read("times", |node| node.whole(0..=1_000_000))?.map(u64::from).or(base["times"].as_u64());
            for (key, value) in [("dice", json!(dice)), ("plus", json!(u64::from(plus) * times.unwrap_or(1)))] {
                changes.push(RuleChange { pointer: format!("{pointer}/{key}"), value, node });
            }
        } else {
            find_changes(node, &entries[key], &format!("{pointer}/{key}"), changes)?;
        }
    }
    Ok(())
}

/// "2d6+2" or "d6 x 10": the dice, what they are multiplied by, and what is then added.
fn read_formula(node: Node) -> Result<(Dice, u32, u32), Fault> {
    let read = |typed: &str| {
        let (product, plus) = typed.split_once('+').unwrap_or((typed, "0"));
        let (dice, times) = product.split_once(['x', 'X', '×', '*']).unwrap_or((product, "1"));
        Some((dice.to_owned().try_into().ok()?, times.trim().parse().ok()?, plus.trim().parse().ok()?))
    };
    let remedy = "Give dice such as \"d%\", \"2d6+2\" or \"d6 x 10\". Nothing can be taken from them.";
    node.text().ok().and_then(read).ok_or_else(|| node.wrong(remedy))
}

/// Reads a value of the same kind as the one that it replaces.
fn read_like(node: Node, base: &Value) -> Result<Value, Fault> {
    Ok(match base {
        Value::Bool(_) => node.flag()?.into(),
        Value::Number(number) if number.is_f64() => node.number(0.0..=1e6)?.into(),
        Value::Number(_) => node.whole(0..=1_000_000)?.into(),
        Value::Array(items) => {
            let given = node.list();
            // A table's rows and a list of names may be more or fewer; any other list keeps its length.
            let name = Value::from("");
            let names = items.iter().all(Value::is_string).then_some(&name);
            let rows = items.first().filter(|item| item.is_array()).or(names);
            if !node.is_list() || rows.is_none() && given.len() != items.len() {
                return Err(node.wrong(format!("Give a list like {base}.")));
            }
            let like = |(nth, node)| read_like(node, rows.unwrap_or_else(|| &items[nth]));
            Value::Array(given.into_iter().enumerate().map(like).collect::<Result<_, _>>()?)
        }
        _ => node.text()?.into(),
    })
}
