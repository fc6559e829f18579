//! The water in the workings, and the ways of getting it out.

use crate::panels::context::PanelContext;
use crate::ui::widgets::{Reckoned, Widgets, icon};
use bevy_egui::egui::Ui;
use shiftboss_game::Order;
use shiftboss_game::orders::{CrewOrder, Hiring, WaterOrder};
use shiftboss_game::views::Post;
use shiftboss_rules::calendar::SHIFTS_PER_DAY;
use shiftboss_rules::money::monthly_wage;
use shiftboss_rules::people::{Job, Race};
use shiftboss_rules::units::{Feet, Gp};
use shiftboss_rules::words::{count, figure};

pub fn show(ui: &mut Ui, panel: &mut PanelContext) {
    let (known, mine) = (panel.known(), panel.mine());
    let (water, rule) = (mine.affairs.water, &known.rules.water);
    if water.level_ft.is_none() && water.table_ft.is_none() || mine.claim.stage.is_over() {
        return;
    }
    let a_day = |cu_ft: f64| format!("{} cu ft a day", figure(cu_ft * f64::from(SHIFTS_PER_DAY), 0));
    ui.section("Water");
    ui.figure("In the workings", format!("{} cu ft", figure(water.cu_ft, 0)))
        .because("All that has come in, less all that has been taken out.");
    for (name, height) in [("It stands", water.level_ft), ("The water table", water.table_ft)] {
        height.inspect(|height| {
            _ = ui
                .figure(name, format!("{} down", Feet::new(-height)))
                .because("From the shaft's mouth. Water stands at one level throughout.")
        });
    }
    ui.figure("Coming in", a_day(water.inflow))
        .because(format!("{} for each 10 ft under the water table, and above any drain.", a_day(rule.seepage)));
    ui.figure("Can be lifted out", a_day(water.outflow)).because(format!(
        "Each bailer lifts {} cu ft a day with a bucket, or {} with a pump.",
        figure(rule.bucket, 0),
        figure(rule.pump, 0)
    ));
    let lifts = |cu_ft: f64| format!("It lifts {} cubic feet a day.", figure(cu_ft, 0));
    if ui.offer(
        icon::USER_PLUS,
        "A bailer, by the month",
        monthly_wage(&known.rules, Race::Human, Job::Bail),
        lifts(rule.bucket),
    ) {
        panel.order(Order::Crew, CrewOrder::Hire(Hiring::of(1, Race::Human, Post::of(Job::Bail))));
    }
    if ui.offer(
        icon::DROP,
        format!("A pump (you have {})", water.pumps),
        Gp::new(rule.pump_gp),
        lifts(rule.pump) + " A bailer must work it.",
    ) {
        panel.order(Order::Water, WaterOrder::BuyPump);
    }
    if let Some(drain) = water.drain {
        let days = drain.ready.0.saturating_sub(known.now.0).div_ceil(SHIFTS_PER_DAY);
        ui.figure(
            "The drain",
            if days > 0 {
                format!("ready in {}", count(days, "day"))
            } else {
                format!("{} down", Feet::new(-drain.height_ft))
            },
        )
        .because("It is driven from the nearest slope, at a fixed number of feet a day.");
    }
    match &mine.affairs.drain_on_offer {
        Ok((drain, price))
            if ui.offer(
                icon::PIPE,
                format!("A drain of {}", Feet::new(drain.length_ft)),
                *price,
                "It carries off all the water above it.",
            ) =>
        {
            panel.order(Order::Water, WaterOrder::DigDrain);
        }
        Err(why) if water.drain.is_none() => _ = ui.note(why),
        _ => {}
    }
}
