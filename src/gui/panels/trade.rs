//! The Trade panel: the stock and its sale, the smelter or the cutter, and the road to town.

use super::Desk;
use crate::campaign::CompanyOrder;
use crate::campaign::appraisal::is_base;
use crate::campaign::policy::Policy;
use crate::game::Order;
use crate::gui::theme;
use crate::gui::widgets::{Reckoned, Widgets, icon};
use crate::rules::find::Ore;
use crate::rules::named::Named;
use crate::rules::people::{Job, Race};
use crate::rules::trade::{Road, WorksSize};
use crate::rules::units::Gp;
use crate::rules::words::{capitalised, count, figure};
use crate::sim::crew::{CrewOrder, Hiring, Post};
use crate::sim::standing::{Selling, StandingOrders};
use crate::sim::stock::Produce;
use crate::sim::trade::TradeOrder;
use bevy_egui::egui::Ui;

pub fn show(ui: &mut Ui, desk: &mut Desk) {
    let mine = desk.mine();
    ui.section("In stock");
    offer_the_stock(ui, desk);
    if !mine.claim.stage.is_over() {
        match mine.claim.deposit.ore() {
            Some(ore) if ore.needs_smelting() => {
                offer_smelters(ui, desk, ore);
                offer_haulage(ui, desk);
            }
            Some(_) => {}
            None => offer_a_cutter(ui, desk),
        }
    }
    let stock = &mine.affairs.stock;
    ui.section("Where it has gone");
    ui.card(theme::slab(), |ui| {
        let all = stock.all();
        let fates = [
            ("Sold", &stock.sold, "The part of each sale that was yours."),
            ("In stock", &all, "By the tally, which knows nothing of thefts not yet missed."),
            ("Shared", &stock.shared, "With the ruler, the town's smelter or cutter, and anyone else who has a share."),
            ("Stolen", &stock.stolen, "What thieves and raiders are known to have taken."),
            ("Lost", &stock.lost, "To a flood, a beast or the law."),
        ];
        fates
            .into_iter()
            .for_each(|(fate, part, how)| _ = ui.figure(fate, part.amount(&mine.claim.deposit)).because(how));
        ui.separator();
        ui.figure(
            if stock.opening == Produce::default() { "Mined" } else { "Mined, or in hand" },
            mine.mined.and(&stock.opening).amount(&mine.claim.deposit),
        )
        .because("The five lines above add up to this.");
    });
}

pub fn offer_the_stock(ui: &mut Ui, desk: &mut Desk) {
    let (mine, stock) = (desk.mine(), &desk.mine().affairs.stock);
    if stock.is_empty() {
        ui.note("Nothing is waiting to be sold.");
        return;
    }
    let is_ore = mine.claim.deposit.ore().is_some();
    for (name, part) in
        [(if is_ore { "Raw" } else { "Rough" }, &stock.raw), (if is_ore { "Smelted" } else { "Cut" }, &stock.finished)]
    {
        if !part.is_empty() {
            ui.figure(name, part.amount(&mine.claim.deposit))
                .because("What has been mined, less what has gone. Ore is counted by the metal in it.");
        }
    }
    if desk.campaign().is_some() && is_base(&mine.claim.deposit) {
        ui.note("It goes to any contract for it at each week's end. Sold here, it fetches only the list price.");
    }
    if stock.unsorted > 0 {
        ui.figure("Not yet identified", count(stock.unsorted, "stone"))
            .on_hover_text("They fetch the least, and cannot be cut.");
    }
    if ui.offer(
        icon::HAND_COINS,
        "Sell it as it is",
        stock.as_it_is,
        format!("Finished, it would be worth {}.", stock.finished_worth),
    ) {
        desk.order(Order::Trade, TradeOrder::SellNow(Selling::Raw));
    }
    if let Some(quote) = stock.via_town.filter(|quote| quote.net() > Gp::ZERO) {
        let town = &desk.known().rules.town;
        let (who, keeps) = if is_ore { ("smelter", town.smelter_percent) } else { ("cutter", town.cutter_percent) };
        if ui.offer(
            icon::STOREFRONT,
            format!("Through the town {who}"),
            quote.net(),
            format!("He keeps {keeps}%, and the haulage is {}.", quote.haulage),
        ) {
            desk.order(Order::Trade, TradeOrder::SellNow(Selling::Finished));
        }
    }
    if stock.as_it_is.max(stock.via_town.unwrap_or_default().price) >= stock.big_lot
        && !mine.affairs.secrecy.known
        && !mine.affairs.standing.small_lots
        && !mine.claim.stage.is_over()
    {
        ui.note(format!("A sale of {} or more gets the seller followed home.", stock.big_lot));
    }
}

fn offer_smelters(ui: &mut Ui, desk: &mut Desk, ore: Ore) {
    let (claim, rules) = (&desk.mine().claim, &desk.known().rules);
    let (fuel, price) = rules.fuel(ore.metal);
    ui.section("Smelting");
    ui.note(format!(
        "Smelted, a man-week's ore sells for {}, and burns {price} of {}.",
        rules.metal_worth(ore.metal, crate::rules::units::Coins::new(ore.coins_per_man_week(rules))),
        fuel.to_lowercase()
    ));
    if let Some(smelter) = claim.smelter {
        ui.figure(
            format!("{} smelter", capitalised(smelter.size)),
            format!("serves {}", count(rules.smelters[smelter.size].serves, "miner")),
        )
        .because("With all its helpers, it smelts what that many dig, on each watch that it is manned.");
        if smelter.uses_up_the_air()
            && ui.offer(icon::WIND, "Cut a vent", Gp::new(rules.smelting.vent_gp), "Without one it uses up the air.")
        {
            desk.order(Order::Trade, TradeOrder::CutVent);
        }
    }
    let larger = |size: &&WorksSize| {
        claim.smelter.is_none_or(|old| old.size < **size) && rules.works_can_smelt(**size, ore.metal)
    };
    let sizes: Vec<_> = WorksSize::ALL.iter().filter(larger).collect();
    for &size in &sizes {
        let row = rules.smelters[*size];
        let tip = format!(
            "It needs a smelter at {} a month, and {}.",
            rules.monthly_wage(Race::Human, Job::Smelt),
            count(row.helpers, "helper")
        );
        if ui.offer(
            icon::FIRE,
            format!("{}, for {}", capitalised(size), count(row.serves, "miner")),
            Gp::new(row.gp),
            tip,
        ) {
            let build = TradeOrder::BuildSmelter { size: *size, underground: desk.papers.smelter_underground };
            give_and_sell_it_finished(desk, Order::Trade(claim.id, build));
        }
    }
    if !sizes.is_empty() && !claim.site.deep {
        ui.tick(
            &mut desk.papers.smelter_underground,
            "Build it underground",
            "Half as much smoke is seen, but it needs a vent.",
        );
    }
}

fn offer_a_cutter(ui: &mut Ui, desk: &mut Desk) {
    let rules = &desk.known().rules;
    ui.section("Cutting");
    ui.note(format!(
        "A cutter finishes {} stones a day, which then sell at their full worth.",
        rules.cutting.finish.dice
    ));
    if ui.offer(
        icon::SKETCH_LOGO,
        "Hire a cutter, by the month",
        rules.monthly_wage(Race::Human, Job::Cut),
        "He also helps to identify rough stones.",
    ) {
        let hire = CrewOrder::Hire(Hiring::of(1, Race::Human, Post::of(Job::Cut)));
        give_and_sell_it_finished(desk, Order::Crew(desk.mine().claim.id, hire));
    }
}

/// Whoever builds a smelter or hires a cutter means to sell what he makes.
fn give_and_sell_it_finished(desk: &mut Desk, order: Order) {
    let (mine, sell) = (desk.mine(), Selling::Finished);
    let selling = (mine.affairs.standing.sell == Selling::Raw).then(|| match desk.campaign() {
        Some(campaign) => Order::Company(CompanyOrder::Policy(Policy { sell, ..campaign.policy.clone() })),
        None => Order::Standing(mine.claim.id, StandingOrders { sell, ..mine.affairs.standing.clone() }),
    });
    desk.session.give([order].into_iter().chain(selling));
}

fn offer_haulage(ui: &mut Ui, desk: &mut Desk) {
    let (mine, rules) = (desk.mine(), &desk.known().rules);
    let road = Road { miles: mine.claim.plot.miles_to_town, mules: mine.claim.mules, carts: mine.affairs.works.carts };
    ui.section(&format!("{} to town", count(road.miles, "mile")));
    ui.figure("Last week's ore weighed", format!("{} lb", figure(rules.ore_lb(mine.affairs.takings.won.coins), 0)))
        .because(format!("Ten coins weigh a pound, and ore weighs {} times its metal.", rules.hauling.ore_weight));
    ui.figure("Your own beasts can haul", format!("{} lb", figure(rules.own_haul_lb(road), 0)))
        .on_hover_text("For the rest, a carrier charges, or the buyer pays less.");
    if ui.offer(
        icon::HORSE,
        format!("A mule (you have {})", road.mules),
        Gp::new(rules.prices.mule_gp),
        "It hauls ore, and does a shorer's helper's work.",
    ) {
        desk.order(Order::Trade, TradeOrder::BuyMule);
    }
    if ui.offer(
        icon::SHOPPING_CART_SIMPLE,
        format!("A cart (you have {})", road.carts),
        Gp::new(rules.prices.cart_gp),
        "Each needs a mule.",
    ) {
        desk.order(Order::Trade, TradeOrder::BuyCart);
    }
}
