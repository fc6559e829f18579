//! How a sheet's mine is played: `[claim]`, `[orders]`, `[options]`, `[[events]]` and `[dice]`.

use super::Reading;
use crate::files::Fault;
use crate::files::document::{Node, Table};
use crate::rules::limits;
use crate::rules::named::{Named, plain};
use crate::rules::rolls::RollName;
use crate::sim::claim::Tenure;
use crate::sim::founding::Subject;
use crate::sim::strain::{EventKind, ScriptedEvent};

impl Reading {
    pub(super) fn read_play(&mut self, sheet: &Table) -> Result<(), Fault> {
        let mine = &mut self.prospectus;
        let claim = sheet.table("claim", &["kind", "share_percent"])?;
        mine.tenure = claim.read("kind", Node::name)?;
        mine.ruler_percent = claim.read("share_percent", |node| node.whole(0..=100))?;
        if mine.tenure.is_some_and(|tenure| tenure != Tenure::Charter) && mine.ruler_percent > Some(0) {
            claim.forbid("share_percent", "only a charter pays the ruler a share")?;
        }

        let orders = sheet.table("orders", &["sell", "scatter_tailings", "shore_first"])?;
        mine.selling = orders.read("sell", |node| match node.text() {
            Ok(text) if plain(text) == "finished" => Err(node.wrong(
                "This version neither smelts nor cuts. Write \"raw\" or \"hold\": the report says what the stock would fetch finished.",
            )),
            _ => node.name(),
        })?;
        mine.scatter_tailings = orders.read("scatter_tailings", Node::flag)?.unwrap_or(false);
        mine.shore_first = orders.read("shore_first", Node::name)?;

        let given =
            sheet.table("options", &["hazards", "upheavals", "man_week", "work_days", "double_zero_is_doubles"])?;
        let options = &mut mine.options;
        if let Some(hazards) = given.get("hazards") {
            options.hazards = hazards.list().into_iter().map(Node::name).collect::<Result<_, _>>()?;
        }
        options.upheavals = given.read("upheavals", Node::flag)?.unwrap_or(options.upheavals);
        options.man_week = given.read("man_week", Node::name)?.unwrap_or(options.man_week);
        options.work_days = given.read("work_days", |node| node.whole(6..=7))?.unwrap_or(options.work_days);
        options.double_zero_is_doubles =
            given.read("double_zero_is_doubles", Node::flag)?.unwrap_or(options.double_zero_is_doubles);

        mine.events = sheet.list("events").into_iter().map(read_event).collect::<Result<_, _>>()?;
        self.read_dice(sheet)
    }

    fn read_dice(&mut self, sheet: &Table) -> Result<(), Fault> {
        let names: Vec<_> = RollName::ALL.iter().map(|name| name.name()).collect();
        let dice = sheet.table("dice", &names)?;
        for &name in RollName::ALL {
            for (nth, node) in dice.list(name.name()).into_iter().enumerate() {
                let total = node
                    .whole(0..=u32::MAX)
                    .map_err(|_| node.wrong("Give the total of the dice, as a whole number."))?;
                self.prospectus.dice.entry(name).or_default().push_back(total);
                self.places.insert(Subject::Die(name, nth), node.span());
            }
        }
        Ok(())
    }
}

fn read_event(node: Node) -> Result<ScriptedEvent, Fault> {
    let event = node.table(&["week", "kind", "hit_dice"])?;
    let lacks = |key: &str, example: &str| {
        node.fault(format!("this event has no {key}"), format!("Add a line such as {key} = {example}."))
    };
    let week = event.read("week", |node| node.whole(1..=limits::WEEKS))?.ok_or_else(|| lacks("week", "2"))?;
    let kind = event.read("kind", Node::name)?.ok_or_else(|| lacks("kind", "\"earthquake\""))?;
    let hit_dice = if kind == EventKind::Burrowers {
        event.read("hit_dice", |node| node.whole(1..=10_000))?.ok_or_else(|| lacks("hit_dice", "8"))?
    } else {
        event.forbid("hit_dice", &format!("the kind is {kind}, and only burrowers have them"))?;
        0
    };
    Ok(ScriptedEvent { week, kind, hit_dice })
}
