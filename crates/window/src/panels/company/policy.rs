//! A campaign's Orders panel, which goes to every mine at once.

use crate::panels::context::PanelContext;
use crate::ui::widgets::Widgets;
use bevy_egui::egui::Ui;
use shiftboss_game::orders::CompanyOrder;
use shiftboss_game::views::{CampaignView, MOST_GUARDS, Material, Searching, Selling};
use shiftboss_rules::money::monthly_wage;
use shiftboss_rules::named::Named;
use shiftboss_rules::people::{Job, Race};
use shiftboss_rules::units::Gp;
use shiftboss_rules::words::capitalised;

pub fn show(ui: &mut Ui, panel: &mut PanelContext, campaign: &CampaignView) {
    let (mut policy, rules) = (campaign.company.policy.clone(), &panel.known().rules);
    ui.section("At every mine");
    let label = |material: Option<Material>| material.map_or("Bare".into(), capitalised);
    ui.field("Roof", |ui| {
        ui.choice(&mut policy.shoring, &[None, Some(Material::Timber), Some(Material::Stone)], label)
    });
    ui.note(format!(
        "Timber is {} a set, and stone {}. A roof falls in {}% of weeks bare, and {}% shored.",
        Material::Timber.price(Default::default(), rules),
        Material::Stone.price(Default::default(), rules),
        rules.cave_in.bare_percent,
        rules.cave_in.shored_percent
    ));
    ui.tick(
        &mut policy.keep_dry,
        "Keep it dry",
        "The foreman hires bailers, and buys pumps, until the water goes down.",
    );
    ui.field("Guards", |ui| {
        ui.stepper(&mut policy.guards[0], 0..=MOST_GUARDS);
        ui.weak("on ruled land");
    });
    if !campaign.company.venture.is_scenario() {
        ui.field("", |ui| {
            ui.stepper(&mut policy.guards[1], 0..=MOST_GUARDS);
            ui.weak("in the wilderness");
        });
    }
    let wage = monthly_wage(rules, Race::Human, Job::Guard).times(0.25);
    ui.note(format!(
        "Each is {wage} a week. Once a fight is coming, more can be had only from its notice, at {} a head.",
        Gp::new(rules.fight.bounty_gp)
    ));
    if !campaign.company.venture.is_scenario() {
        ui.section("The owner searches");
        ui.choice(&mut policy.searching, Searching::ALL, |place| {
            ["If told", "Ruled land", "Wilderness"][place as usize].into()
        });
        let label = |sum: Gp| if sum == Gp::ZERO { "None".into() } else { sum.to_string() };
        ui.label("Sell finds whose man-week brings under");
        ui.choice(&mut policy.least_find, &[0, 25, 50, 100].map(Gp::whole), label);
    }
    ui.section("At each week's end");
    ui.label("Sell precious metal and stones");
    ui.choice(&mut policy.sell, Selling::ALL, |form| ["Not yet", "Raw", "Finished"][form as usize].into());
    ui.tick(
        &mut policy.small_lots,
        "Only in small lots",
        "A big sale gets the seller followed home, but stock that waits can be stolen.",
    );
    if !campaign.company.venture.is_scenario() {
        ui.tick(
            &mut policy.sells_the_surplus,
            "Sell base metal that no contract wants",
            "It fetches only the list price. Kept, it goes toward the next contract.",
        );
    }
    crate::panels::mine::claim::pick_what_to_declare(ui, &mut policy.declared_percent);
    ui.note(format!("Each quarter his clerks find arrears on {}%, and take no bribe.", rules.standing.audit_percent));
    if policy != campaign.company.policy {
        panel.tell_the_company(CompanyOrder::Policy(policy));
    }
}
