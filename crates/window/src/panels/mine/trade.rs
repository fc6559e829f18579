//! The Trade panel: the stock and its sale, the smelter or the cutter, and the road to town.

use crate::panels::context::PanelContext;
use crate::ui::theme;
use crate::ui::widgets::{Reckoned, Widgets, icon};
use bevy_egui::egui::Ui;
use shiftboss_game::Order;
use shiftboss_game::orders::{CompanyOrder, CrewOrder, Hiring, TradeOrder};
use shiftboss_game::views::{Policy, Post, Produce, Selling, StandingOrders, StockView, is_base};
use shiftboss_rules::find::{Deposit, Ore};
use shiftboss_rules::money::{metal_worth, monthly_wage};
use shiftboss_rules::named::Named;
use shiftboss_rules::people::{Job, Race};
use shiftboss_rules::trade::{Road, WorksSize, fuel, ore_lb, own_haul_lb, works_can_smelt};
use shiftboss_rules::units::Gp;
use shiftboss_rules::words::{capitalised, count, figure};

pub fn show(ui: &mut Ui, panel: &mut PanelContext) {
    let mine = panel.mine();
    ui.section("In stock");
    offer_the_stock(ui, panel);
    if !mine.claim.stage.is_over() {
        if let Some(ore) =
            mine.claim.deposits().filter_map(|(_, deposit)| deposit.ore()).find(|ore| ore.needs_smelting())
        {
            offer_smelters(ui, panel, ore);
            offer_haulage(ui, panel);
        }
        if mine.claim.deposits().any(|(_, deposit)| deposit.ore().is_none()) {
            offer_a_cutter(ui, panel);
        }
        if panel.known().options.haul && !mine.claim.site.is_placer() {
            offer_rails_and_a_hoist(ui, panel);
        }
    }
    let mined = [&mine.mined].into_iter().chain(mine.further_veins.iter().map(|vein| &vein.mined));
    for ((deposit, stock), mined) in mine.stocks().zip(mined) {
        let product = deposit.product().filter(|_| !mine.further_veins.is_empty());
        ui.section(&product.map_or("Where it has gone".into(), |product| format!("What became of the {product}")));
        show_where_it_has_gone(ui, deposit, stock, mined);
    }
}

fn offer_rails_and_a_hoist(ui: &mut Ui, panel: &mut PanelContext) {
    let (claim, rule) = (&panel.mine().claim, &panel.known().rules.haul);
    ui.section("The haul out");
    ui.note(format!(
        "Each 100 ft to the way out takes {}% of a shift, and each 100 ft of depth {}%.",
        rule.percent_per_100_ft, rule.percent_per_100_ft_down
    ));
    let offers = [
        (
            claim.has_rails,
            icon::TRAIN_SIMPLE,
            "Rails and tubs",
            rule.rails_gp,
            format!("They save {}% of the haul along.", rule.rails_save_percent),
            TradeOrder::LayRails,
        ),
        (
            claim.has_a_hoist,
            icon::CRANE,
            "A hoist",
            rule.hoist_gp,
            format!("It saves {}% of the haul up.", rule.hoist_saves_percent),
            TradeOrder::BuildHoist,
        ),
    ];
    for (is_there, icon, name, gp, tip, order) in offers {
        if is_there {
            ui.figure(name, "in use").because(tip);
        } else if ui.offer(icon, name, Gp::new(gp), tip) {
            panel.order(Order::Trade, order);
        }
    }
}

fn show_where_it_has_gone(ui: &mut Ui, deposit: &Deposit, stock: &StockView, mined: &Produce) {
    ui.card(theme::slab(), |ui| {
        let all = stock.all();
        let fates = [
            ("Sold", &stock.sold, "The part of each sale that was yours."),
            ("In stock", &all, "By the tally, which knows nothing of thefts not yet missed."),
            ("Shared", &stock.shared, "With the ruler, the town's smelter or cutter, and anyone else who has a share."),
            ("Stolen", &stock.stolen, "What thieves and raiders are known to have taken."),
            ("Lost", &stock.lost, "To a flood, a beast or the law."),
        ];
        fates.into_iter().for_each(|(fate, part, how)| _ = ui.figure(fate, part.amount(deposit)).because(how));
        ui.separator();
        ui.figure(
            if stock.opening == Produce::default() { "Mined" } else { "Mined, or in hand" },
            mined.and(&stock.opening).amount(deposit),
        )
        .because("The five lines above add up to this.");
    });
}

pub fn offer_the_stock(ui: &mut Ui, panel: &mut PanelContext) {
    let mine = panel.mine();
    if !mine.has_stock() {
        ui.note("Nothing is waiting to be sold.");
        return;
    }
    let held = || mine.stocks().filter(|(_, stock)| !stock.is_empty());
    for (deposit, stock) in held() {
        let names = if deposit.ore().is_some() { ["Raw", "Smelted"] } else { ["Rough", "Cut"] };
        let product = deposit.product().filter(|_| !mine.further_veins.is_empty()).unwrap_or_default();
        for (name, part) in names.into_iter().zip([&stock.raw, &stock.finished]).filter(|(_, part)| !part.is_empty()) {
            ui.figure(format!("{name} {product}").trim_end(), part.amount(deposit))
                .because("What has been mined, less what has gone. Ore is counted by the metal in it.");
        }
        if stock.unsorted > 0 {
            ui.figure("Not yet identified", count(stock.unsorted, "stone"))
                .on_hover_text("They fetch the least, and cannot be cut.");
        }
    }
    if panel.campaign().is_some() && held().any(|(deposit, _)| is_base(deposit)) {
        ui.note("It goes to any contract for it at each week's end. Sold here, it fetches only the list price.");
    }
    let finished_worth: Gp = held().map(|(_, stock)| stock.finished_worth).sum();
    if ui.offer(
        icon::HAND_COINS,
        "Sell it as it is",
        mine.stock_as_it_is(),
        format!("Finished, it would be worth {finished_worth}."),
    ) {
        panel.order(Order::Trade, TradeOrder::SellNow(Selling::Raw));
    }
    let mut quotes =
        held().filter_map(|(deposit, stock)| Some((deposit, stock.via_town.filter(|quote| quote.net() > Gp::ZERO)?)));
    if let Some((deposit, quote)) = quotes.next() {
        let town = &panel.known().rules.town;
        let (who, keeps) =
            if deposit.ore().is_some() { ("smelter", town.smelter_percent) } else { ("cutter", town.cutter_percent) };
        let net = held().map(|(_, stock)| stock.via_town.map_or(stock.as_it_is, |quote| quote.net())).sum();
        if ui.offer(
            icon::STOREFRONT,
            format!("Through the town {who}"),
            net,
            format!("He keeps {keeps}%, and the haulage is {}.", quote.haulage),
        ) {
            panel.order(Order::Trade, TradeOrder::SellNow(Selling::Finished));
        }
    }
    let stock = &mine.affairs.stock;
    if mine.stock_as_it_is().max(stock.via_town.unwrap_or_default().price) >= stock.big_lot
        && !mine.affairs.secrecy.known
        && !mine.affairs.standing.small_lots
        && !mine.claim.stage.is_over()
    {
        ui.note(format!("A sale of {} or more gets the seller followed home.", stock.big_lot));
    }
}

fn offer_smelters(ui: &mut Ui, panel: &mut PanelContext, ore: Ore) {
    let (claim, rules) = (&panel.mine().claim, &panel.known().rules);
    let (fuel, price) = fuel(rules, ore.metal);
    ui.section("Smelting");
    ui.note(format!(
        "Smelted, a man-week's ore sells for {}, and burns {price} of {}.",
        metal_worth(rules, ore.metal, shiftboss_rules::units::Coins::new(ore.coins_per_man_week(rules))),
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
            panel.order(Order::Trade, TradeOrder::CutVent);
        }
    }
    let larger = |size: &&WorksSize| {
        claim.smelter.is_none_or(|old| old.size < **size) && works_can_smelt(rules, **size, ore.metal)
    };
    let sizes: Vec<_> = WorksSize::ALL.iter().filter(larger).collect();
    for &size in &sizes {
        let row = rules.smelters[*size];
        let tip = format!(
            "It needs a smelter at {} a month, and {}.",
            monthly_wage(rules, Race::Human, Job::Smelt),
            count(row.helpers, "helper")
        );
        if ui.offer(
            icon::FIRE,
            format!("{}, for {}", capitalised(size), count(row.serves, "miner")),
            Gp::new(row.gp),
            tip,
        ) {
            let build = TradeOrder::BuildSmelter {
                size: *size,
                underground: panel.state.forms.get::<SmelterForm>().underground,
            };
            give_and_sell_it_finished(panel, Order::Trade(claim.id, build));
        }
    }
    if !sizes.is_empty() && !claim.site.deep {
        ui.tick(
            &mut panel.state.forms.get::<SmelterForm>().underground,
            "Build it underground",
            "Half as much smoke is seen, but it needs a vent.",
        );
    }
}

fn offer_a_cutter(ui: &mut Ui, panel: &mut PanelContext) {
    let rules = &panel.known().rules;
    ui.section("Cutting");
    ui.note(format!(
        "A cutter finishes {} stones a day, which then sell at their full worth.",
        rules.cutting.finish.dice
    ));
    if ui.offer(
        icon::SKETCH_LOGO,
        "Hire a cutter, by the month",
        monthly_wage(rules, Race::Human, Job::Cut),
        "He also helps to identify rough stones.",
    ) {
        let hire = CrewOrder::Hire(Hiring::of(1, Race::Human, Post::of(Job::Cut)));
        give_and_sell_it_finished(panel, Order::Crew(panel.mine().claim.id, hire));
    }
}

/// Gives an order for a smelter or a cutter, and switches from selling raw to selling finished.
fn give_and_sell_it_finished(panel: &mut PanelContext, order: Order) {
    let (mine, sell) = (panel.mine(), Selling::Finished);
    let selling = (mine.affairs.standing.sell == Selling::Raw).then(|| match panel.campaign() {
        Some(campaign) => Order::Company(CompanyOrder::Policy(Policy { sell, ..campaign.company.policy.clone() })),
        None => Order::Standing(mine.claim.id, StandingOrders { sell, ..mine.affairs.standing.clone() }),
    });
    panel.session.give([order].into_iter().chain(selling));
}

fn offer_haulage(ui: &mut Ui, panel: &mut PanelContext) {
    let (mine, rules) = (panel.mine(), &panel.known().rules);
    let road = Road { miles: mine.claim.plot.miles_to_town, mules: mine.claim.mules, carts: mine.affairs.works.carts };
    ui.section(&format!("{} to town", count(road.miles, "mile")));
    ui.figure("Last week's ore weighed", format!("{} lb", figure(ore_lb(rules, mine.affairs.last_week.won.coins), 0)))
        .because(format!("Ten coins weigh a pound, and ore weighs {} times its metal.", rules.hauling.ore_weight));
    ui.figure("Your own beasts can haul", format!("{} lb", figure(own_haul_lb(rules, road), 0)))
        .on_hover_text("For the rest, a carrier charges, or the buyer pays less.");
    if ui.offer(
        icon::HORSE,
        format!("A mule (you have {})", road.mules),
        Gp::new(rules.prices.mule_gp),
        "It hauls ore, and does a shorer's helper's work.",
    ) {
        panel.order(Order::Trade, TradeOrder::BuyMule);
    }
    if ui.offer(
        icon::SHOPPING_CART_SIMPLE,
        format!("A cart (you have {})", road.carts),
        Gp::new(rules.prices.cart_gp),
        "Each needs a mule.",
    ) {
        panel.order(Order::Trade, TradeOrder::BuyCart);
    }
}

#[derive(Default)]
struct SmelterForm {
    underground: bool,
}
