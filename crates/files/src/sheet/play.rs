//! How a sheet's mine is played: `[orders]`, `[options]` and `[dice]`.

use super::{SheetReader, read_gp};
use crate::document::{Node, Table};
use crate::{Fault, keys};
use shiftboss_game::setup::Subject;
use shiftboss_game::views::{MOST_PAY_MULTIPLE, Selling, StandingOrders};
use shiftboss_rules::dice::D100;
use shiftboss_rules::named::Named;
use shiftboss_rules::rolls::RollName;
use shiftboss_rules::units::Gp;
use shiftboss_rules::{Rules, limits};

pub(super) fn read_play(reader: &mut SheetReader, sheet: &Table) -> Result<(), Fault> {
    read_orders(reader, sheet)?;
    let given = sheet.section(&keys::OPTIONS)?;
    reader.spec.by_hand = given.list("ask_for").into_iter().map(Node::name).collect::<Result<_, _>>()?;
    let options = &mut reader.spec.options;
    options.share_of = given.read("share_of", Node::name)?.unwrap_or(options.share_of);
    if let Some(hazards) = given.get("hazards") {
        options.hazards = hazards.list().into_iter().map(Node::name).collect::<Result<_, _>>()?;
    }
    options.upheavals = given.read("upheavals", Node::flag)?.unwrap_or(options.upheavals);
    (options.solo, options.haul) = (given.is_set("solo")?, given.is_set("haul")?);
    options.shows_odds = given.is_set("show_odds")?;
    options.man_week = given.read("man_week", Node::name)?.unwrap_or(options.man_week);
    options.work_days = given.read("work_days", |node| node.whole(6..=7))?.unwrap_or(options.work_days);
    options.double_zero_is_doubles =
        given.read("double_zero_is_doubles", Node::flag)?.unwrap_or(options.double_zero_is_doubles);

    read_dice(reader, sheet)
}

fn read_orders(reader: &mut SheetReader, sheet: &Table) -> Result<(), Fault> {
    let (orders, mine) = (sheet.section(&keys::ORDERS)?, &mut reader.spec);
    let usual = StandingOrders::default();
    mine.standing = StandingOrders {
        sell: orders.read("sell", Node::name)?.unwrap_or(usual.sell),
        sell_at: orders.read("sell_at_gp", read_gp)?.unwrap_or_default(),
        haggle: orders.is_set("haggle")?,
        small_lots: orders.is_set("small_lots")?,
        goods: orders.read("goods", Node::name)?,
        reserve: orders.read("reserve_gp", read_gp)?.unwrap_or_default(),
        keep_shored: orders.is_set("keep_shored")?,
        keep_dry: orders.is_set("keep_dry")?,
        replace_losses: orders.is_set("replace_losses")?,
        full_watches: orders
            .read("keep_faces_full", |node| node.flag().map(u32::from).or_else(|_| node.whole(0..=3)))?
            .unwrap_or(0),
        fill_with: orders.read("fill_with", |node| super::creatures::read_race(node, mine))?.unwrap_or(usual.fill_with),
        guards: orders.count("guards", limits::WORKERS)?,
    };
    if mine.standing.sell == Selling::Hold {
        match orders.get("sell") {
            Some(_) => orders.forbid("sell_at_gp", "the order is to hold the stock")?,
            None if mine.standing.sell_at > Gp::ZERO => mine.standing.sell = Selling::Raw,
            None => {}
        }
    }
    reader.places.extend(orders.get("goods").map(|node| (Subject::Goods, node.span())));
    mine.scatter_tailings = orders.is_set("scatter_tailings")?;
    mine.shoring.priority = orders.read("shore_first", Node::name)?.unwrap_or(mine.shoring.priority);
    mine.shoring.material = orders.read("shore_with", Node::name)?.unwrap_or(mine.shoring.material);
    mine.searches_the_crew = orders.is_set("search_the_crew")?;
    mine.pay_multiple = orders.read("pay_multiple", |node| node.whole(1..=MOST_PAY_MULTIPLE))?;
    mine.justice = orders.read("thieves", Node::name)?;
    Ok(())
}

fn read_dice(reader: &mut SheetReader, sheet: &Table) -> Result<(), Fault> {
    let dice = sheet.section(&keys::DICE)?;
    for &name in RollName::ALL {
        for (nth, node) in dice.list(name.name()).into_iter().enumerate() {
            let total = node
                .whole(0..=u32::MAX)
                .or_else(|fault| match Rules::built_in().roll(name).0 {
                    Some(D100) => D100.read_words(node.text()?).or(Err(fault)),
                    _ => Err(fault),
                })
                .map_err(|_| node.wrong("Give the total of the dice, as a whole number."))?;
            reader.spec.dice.entry(name).or_default().push_back(total);
            reader.places.insert(Subject::Die(name, nth), node.span());
        }
    }
    Ok(())
}
