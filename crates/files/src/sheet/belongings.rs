//! What a sheet's mine already has: `[stock]`, `[smelter]` and `[entrance]`.

use super::{SheetReader, read_gp};
use crate::document::{Node, Table};
use crate::{Fault, keys};
use shiftboss_game::setup::Subject;
use shiftboss_game::views::{LARGEST_DOOR_FT, Produce, Smelter};
use shiftboss_rules::doors::DoorKind;
use shiftboss_rules::trade::WorksSize;
use shiftboss_rules::units::Coins;
use shiftboss_rules::{Rules, limits};

const MOST_IN_STOCK: u32 = 1_000_000_000;

pub(super) fn read_belongings(reader: &mut SheetReader, sheet: &Table) -> Result<(), Fault> {
    let (raw, finished) =
        (["ore_coins", "rough_stones", "rough_stones_gp"], ["metal_coins", "cut_stones", "cut_stones_gp"]);
    let (stock, mine) = (sheet.section(&keys::STOCK)?, &mut reader.spec);
    (mine.raw, mine.finished) = (read_produce(&stock, raw)?, read_produce(&stock, finished)?);
    reader
        .places
        .extend(raw.iter().chain(&finished).find_map(|key| stock.get(key)).map(|node| (Subject::Stock, node.span())));
    mine.mules = stock.count("mules", limits::BEASTS)?;
    mine.carts = stock.count("carts", limits::BEASTS)?;
    mine.pumps = stock.count("pumps", limits::BEASTS)?;
    (mine.has_rails, mine.has_a_hoist) = (stock.is_set("rails")?, stock.is_set("hoist")?);

    if let Some(node) = sheet.get("smelter") {
        let smelter = node.table(&keys::SMELTER.names())?;
        reader.places.insert(Subject::Smelter, smelter.get("size").unwrap_or(node).span());
        if mine.site.deep && smelter.read("underground", Node::flag)? == Some(false) {
            smelter.forbid("underground", "a deep site has no surface")?;
        }
        mine.smelter = Some(Smelter {
            size: smelter.read("size", Node::name)?.unwrap_or(WorksSize::Small),
            underground: mine.site.deep || smelter.is_set("underground")?,
            vented: smelter.is_set("vented")?,
        });
    }

    let entrance = sheet.section(&keys::ENTRANCE)?;
    (mine.secrecy.brush, mine.secrecy.known) = (entrance.is_set("brush")?, entrance.is_set("known")?);
    if mine.site.is_placer() {
        entrance.forbid("door", "a placer has no shaft")?;
    }
    match entrance.read("door", Node::name)? {
        Some(kind) => {
            mine.secrecy.door =
                Some((kind, entrance.read("door_ft", read_size)?.unwrap_or(Rules::built_in().doors[kind].feet)))
        }
        None => entrance.forbid("door_ft", "no door is named")?,
    }
    if !matches!(mine.secrecy.door, Some((DoorKind::Iron, _))) {
        entrance.forbid("plates_inches", "only an iron door has plates")?;
    }
    let half_inches = |node: Node| {
        node.number(0.5..=6.0)
            .ok()
            .filter(|inches| (2.0 * inches).fract() == 0.0)
            .map(|inches| (2.0 * inches) as u32)
            .ok_or_else(|| node.wrong("Give 0.5 to 6, in half inches."))
    };
    mine.secrecy.plates = entrance.read("plates_inches", half_inches)?;
    Ok(())
}

fn read_produce(stock: &Table, [coins, stones, worth]: [&str; 3]) -> Result<Produce, Fault> {
    let produce = Produce {
        coins: Coins::new(stock.read(coins, |node| node.number(0.0..=MOST_IN_STOCK.into()))?.unwrap_or(0.0)),
        stones: stock.count(stones, MOST_IN_STOCK)?.into(),
        stones_value: stock.read(worth, read_gp)?.unwrap_or_default(),
        exceptional: Vec::new(),
    };
    match (stock.get(stones).filter(|_| produce.stones > 0), stock.get(worth)) {
        (Some(node), None) => {
            Err(node.fault("these stones have no value", format!("Add {worth}: what they are all worth, finished.")))
        }
        (None, Some(node)) => {
            Err(node.fault("there are no stones to be worth this", format!("Add {stones}: how many they are.")))
        }
        _ => Ok(produce),
    }
}

fn read_size(node: Node) -> Result<[u32; 2], Fault> {
    let sides: Vec<_> =
        node.list().into_iter().map(|side| side.whole(1..=LARGEST_DOOR_FT)).collect::<Result<_, _>>()?;
    sides.try_into().map_err(|_| node.wrong("Give [width, height] in feet."))
}
