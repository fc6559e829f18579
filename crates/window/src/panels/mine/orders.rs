//! The Orders panel: what the foreman does unasked.

use crate::panels::context::PanelContext;
use crate::panels::mine::hiring;
use crate::ui::widgets::Widgets;
use bevy_egui::egui::{ComboBox, Ui};
use shiftboss_game::views::{Ability, Selling, StandingOrders};
use shiftboss_game::{Order, PlayersView};
use shiftboss_rules::named::Named;
use shiftboss_rules::people::Race;
use shiftboss_rules::trade::{Goods, coins_for};
use shiftboss_rules::units::Gp;
use shiftboss_rules::words::capitalised;

const SUMS: [i64; 8] = [0, 50, 100, 250, 500, 1000, 2500, 10_000];

pub fn show(ui: &mut Ui, panel: &mut PanelContext) {
    let mine = panel.mine();
    let mut orders = mine.affairs.standing.clone();
    edit(ui, panel.known(), &panel.races(), &mut orders);
    if orders != mine.affairs.standing {
        panel.order(Order::Standing, orders);
    }
}

pub fn edit(ui: &mut Ui, known: &PlayersView, races: &[Race], orders: &mut StandingOrders) {
    if !known.mine().claim.stage.is_over() {
        for_the_crew(ui, known, races, orders);
    }
    for_the_stock(ui, known, orders);
}

fn for_the_crew(ui: &mut Ui, known: &PlayersView, races: &[Race], orders: &mut StandingOrders) {
    let site = known.mine().claim.site;
    ui.section("Each morning");
    if !site.is_placer() {
        ui.tick(&mut orders.keep_shored, "Keep it shored", "Hires shorers and helpers as bare lengths call for them.");
        ui.tick(&mut orders.keep_dry, "Keep it dry", "Hires bailers, and buys pumps, until the water goes down.");
    }
    ui.tick(&mut orders.replace_losses, "Replace losses", "Hires the like of anyone who dies, runs off or leaves.");
    ui.label(if site.is_placer() { "Keep a dozen panning on" } else { "Keep the faces full on" });
    ui.choice(&mut orders.full_watches, &[0, 1, 2, 3], |watches| {
        ["No watch", "One", "Two", "All three"][watches as usize].into()
    });
    if orders.full_watches > 0 {
        ui.field("With", |ui| hiring::pick_race(ui, &mut orders.fill_with, races, site, &known.rules));
    }
    let most = orders.guards.max(100);
    ui.field("Guards", |ui| ui.stepper(&mut orders.guards, 0..=most));
    ui.note("They are kept up to that number, and attack whatever holds the mine or follows the seller, when they are likely to win.");
}

fn pick_a_sum(ui: &mut Ui, name: &str, none: &str, sum: &mut Gp) {
    let label = |sum: Gp| if sum == Gp::ZERO { none.into() } else { sum.to_string() };
    ui.field(name, |ui| {
        ComboBox::from_id_salt(name).width(150.0).selected_text(label(*sum)).show_ui(ui, |ui| {
            SUMS.map(Gp::whole).into_iter().for_each(|other| _ = ui.selectable_value(sum, other, label(other)));
        });
    });
}

fn for_the_stock(ui: &mut Ui, known: &PlayersView, orders: &mut StandingOrders) {
    let mine = known.mine();
    ui.section("At each week's end");
    ui.field("Sell", |ui| {
        ui.choice(&mut orders.sell, Selling::ALL, |form| ["Nothing", "Raw", "Finished"][form as usize].into())
    });
    if orders.sell == Selling::Finished {
        ui.note("With no smelter or cutter of your own at work, it goes through the town's.");
    }
    if orders.sell != Selling::Hold {
        pick_a_sum(ui, "At", "Any stock", &mut orders.sell_at);
    }
    let goods: Vec<_> = Goods::ALL.iter().filter(|goods| mine.claim.deposit.is_of(goods.metal())).collect();
    if !goods.is_empty() {
        let (rules, label) = (&known.rules, |goods: Option<Goods>| goods.map_or("Plain metal".into(), capitalised));
        ui.field("As", |ui| {
            ComboBox::from_id_salt("goods").width(150.0).selected_text(label(orders.goods)).show_ui(ui, |ui| {
                ui.selectable_value(&mut orders.goods, None, label(None));
                for &made in goods {
                    let row = rules.market[made];
                    let terms = format!(
                        "{} coins make one, which fetches {}. The town takes {} at a sale.",
                        coins_for(rules, made),
                        Gp::new(row.gp),
                        row.most
                    );
                    ui.selectable_value(&mut orders.goods, Some(made), label(Some(made))).on_hover_text(terms);
                }
            });
        });
    }
    let charisma = mine.affairs.management.foreman.score(Ability::Charisma);
    ui.tick(&mut orders.haggle, "Haggle", format!("On d20 at or under the foreman's Charisma of {charisma}, raw stock fetches more. Otherwise it fetches less."));
    ui.tick(
        &mut orders.small_lots,
        "Sell only in small lots",
        format!("A sale of {} gets the seller followed home.", mine.affairs.stock.big_lot),
    );
    ui.section("The purse");
    pick_a_sum(ui, "Reserve", "None", &mut orders.reserve);
    ui.note("Below it the foreman hires and buys nothing, and sells the stock.");
}
