//! The Company panel: the debt, the contracts signed, and the claims.

use crate::panels::common::appraisal::show_the_appraisal;
use crate::panels::company::entry;
use crate::panels::context::PanelContext;
use crate::panels::mine::overview;
use crate::ui::phone::OnAPhone;
use crate::ui::theme::{self, LAMP, RUST};
use crate::ui::widgets::{Reckoned, Widgets, icon};
use bevy_egui::egui::{Button, RichText, Ui};
use shiftboss_game::PlayersView;
use shiftboss_game::budget::Budget;
use shiftboss_game::orders::CompanyOrder;
use shiftboss_game::prospects::{Prospect, prospects};
use shiftboss_game::views::{CampaignView, Contract, Payment, Tenure, resale_price};
use shiftboss_rules::find::Metal;
use shiftboss_rules::money::metal_worth;
use shiftboss_rules::named::Named;
use shiftboss_rules::units::{Feet, Gp};
use shiftboss_rules::words::{capitalised, count, figure};

pub fn show(ui: &mut Ui, panel: &mut PanelContext, campaign: &CampaignView) {
    ui.add_space(4.0);
    ui.card(theme::parchment(), |ui| show_the_debt(ui, panel, campaign));
    let open: Vec<_> = campaign.open_contracts().collect();
    if !open.is_empty() {
        ui.section("Contracts signed");
        open.into_iter().for_each(|contract| show_a_contract(ui, panel.known(), contract));
    }
    show_the_stock(ui, panel.known());
    ui.section("Claims");
    let mut prospects = prospects(panel.known(), campaign);
    prospects.sort_by_key(|prospect| prospect.miners == 0);
    prospects.iter().for_each(|prospect| entry(ui, |ui| show_a_claim(ui, panel, campaign, prospect)));
    if prospects.is_empty() {
        ui.note("You have none. The owner can search for one, and the town sometimes has one for sale.");
    }
    overview::show_what_was_put_away(ui, panel);
}

/// With none, it offers the ending instead.
pub fn show_the_next_payment(ui: &mut Ui, panel: &mut PanelContext, campaign: &CampaignView) -> Option<Payment> {
    let (known, debt) = (panel.known(), &campaign.company.debt);
    if campaign.company.is_over() {
        ui.title("The story has ended", theme::HEADING);
        if ui.primary("Read it").clicked() {
            panel.session.moments = vec![crate::session::Moment::Ending(known.focus)];
        }
        return None;
    }
    let Some(due) = debt.next() else {
        ui.title("Nothing is owed", theme::HEADING);
        if ui.button("Retire").on_hover_text("Ends the game, and tells the company's story.").clicked() {
            panel.tell_the_company(CompanyOrder::Retire);
        }
        return None;
    };
    let weeks = known.now.weeks_until(due.week);
    let left = if weeks > 1.0 { count(weeks.ceil() as i64, "week") } else { count((7.0 * weeks).ceil() as i64, "day") };
    ui.title(format!("{} due in {left}", due.gp), 20.0);
    ui.meter((known.purse().get() / due.gp.get().max(1.0)) as f32, if known.purse() < due.gp { RUST } else { LAMP })
        .because(format!("The purse holds {}.", known.purse().rounded()));
    Some(due)
}

fn show_the_debt(ui: &mut Ui, panel: &mut PanelContext, campaign: &CampaignView) {
    ui.spacing_mut().item_spacing.y = 4.0;
    let (Some(_), known) = (show_the_next_payment(ui, panel, campaign), panel.known()) else { return };
    let budget = Budget::of(&prospects(known, campaign), known, campaign);
    ui.figure("Safe to spend", budget.spare().max(Gp::ZERO).rounded()).on_hover_ui(|ui| {
        ui.figure("In the purse", budget.purse.rounded());
        ui.figure("A third of the income in sight", format!("+{}", budget.income.rounded()));
        for (name, sum) in [
            ("Wages and costs till then", budget.costs),
            ("The payment", budget.payment),
            ("Kept in hand", budget.float),
        ] {
            ui.figure(name, format!("−{}", sum.rounded()));
        }
        ui.note("It is never more than the purse holds now.");
    });
    show_the_lenders_terms(ui, panel, campaign);
}

pub fn show_the_lenders_terms(ui: &mut Ui, panel: &mut PanelContext, campaign: &CampaignView) {
    let (known, debt) = (panel.known(), &campaign.company.debt);
    ui.figure("Owed in all", debt.owed()).on_hover_ui(|ui| crate::panels::company::list_the_payments(ui, campaign));
    let waits = if debt.can_wait() { format!("{} more", count(debt.graces, "time")) } else { "no longer".into() };
    ui.figure("The lender will wait", waits).because(format!(
        "What he waits for is added to the next payment, with {}% more. He never waits for the last.",
        known.rules.lender.interest_percent
    ));
    if known.purse() >= debt.owed() && ui.primary("Pay it all now").clicked() {
        panel.tell_the_company(CompanyOrder::PayOff);
    }
}

fn show_a_contract(ui: &mut Ui, known: &PlayersView, contract: &Contract) {
    let [delivered, coins] = [contract.delivered, contract.coins].map(|coins| figure(coins.get(), 0));
    let name = format!("{}, by week {}", capitalised(contract.metal), contract.week);
    ui.figure(name, format!("{} to come", contract.price_of(contract.wanted(), &known.rules).rounded())).because(format!(
        "{delivered} of {coins} coins have gone to {}, at {} times the list price. Haulage and shares come out of it. Left as it is, it forfeits {}.",
        contract.buyer,
        figure(contract.multiple, 1),
        contract.forfeit(&known.rules)
    ));
    ui.meter((contract.delivered.get() / contract.coins.get()) as f32, LAMP);
}

fn show_the_stock(ui: &mut Ui, known: &PlayersView) {
    let held =
        |metal: &Metal| Some((*metal, known.metal_in_stock(*metal), *known.rules.contract_multiples.get(*metal)?));
    for (nth, (metal, coins, multiple)) in Metal::ALL.iter().filter_map(held).filter(|it| it.1.get() >= 1.0).enumerate()
    {
        if nth == 0 {
            ui.section("In stock");
        }
        let list = metal_worth(&known.rules, metal, coins);
        ui.figure(capitalised(metal), format!("{} on contract", list.times(multiple.into()).rounded())).because(
            format!(
                "It would smelt to {} coins. They list at {}, and a contract usually pays {multiple} times that.",
                figure(coins.get(), 0),
                list.rounded()
            ),
        );
    }
}

fn show_a_claim(ui: &mut Ui, panel: &mut PanelContext, campaign: &CampaignView, prospect: &Prospect) {
    let (claim, rules, id) = (&prospect.mine.claim, &panel.known().rules, prospect.id());
    let product = capitalised(claim.deposit.product().unwrap_or_default());
    ui.sides(
        |ui| _ = ui.bold(product).because(capitalised(claim.deposit.describe(rules))),
        |ui| {
            if ui.link_to(RichText::new(&claim.name).font(theme::display(17.0))).clicked() {
                panel.session.go_to(id);
            }
        },
    );
    show_the_appraisal(ui, prospect.appraisal);
    let (reading, worked) = (campaign.stake(id).reading, figure(prospect.mine.tally.worked.get(), 0));
    ui.figure(format!("Dug {worked} of"), reading.map_or("an unknown life".into(), |reading| reading.to_string()))
        .because("Man-weeks worked, and all that the vein will give before it ends or comes to daylight. A veteran or a vein-wise miner can tell it roughly. About half of all veins hold under 55.");
    ui.note(prospect.demand_in_words() + &prospect.unpaid_work_in_words());
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        if prospect.miners > 0 {
            ui.colored_label(LAMP, format!("{} {}", icon::HARD_HAT, prospect.miners))
                .because("The miners who are there, or on their way.");
        }
        if let Some(order) = prospect.send_the_crew(campaign) {
            let label = if prospect.miners > 0 { "Send the rest" } else { "Send the crew" };
            if if campaign.main_claim().is_none() { ui.primary(label) } else { ui.button(label) }.clicked() {
                panel.session.give([order]);
            }
            let elsewhere = campaign.on_the_roll().filter(|miner| !miner.is_trapped && miner.place.claim() != Some(id));
            if let Some(miner) = elsewhere.min_by_key(|miner| miner.place.claim().is_some())
                && ui.button("+1").on_hover_text(format!("Send only {}", miner.worker.name)).clicked()
            {
                panel.tell_the_company(CompanyOrder::Send([miner.worker.id].into(), id));
            }
        }
        if claim.tenure == Tenure::Charter && campaign.company.standing >= rules.standing.favour {
            let tip = format!(
                "The ruler gives up his share in this claim, for {} points of your standing.",
                rules.standing.favour
            );
            if ui.button(format!("{} Title", icon::CROWN_SIMPLE)).on_hover_text(tip).clicked() {
                panel.tell_the_company(CompanyOrder::Petition(id));
            }
        }
        let is_untouched = prospect.mine.length() == Feet::ZERO && prospect.mine.mined.is_empty();
        let (label, tip) = if is_untouched {
            ("Sell", format!("A rival gives {}.", resale_price(claim, rules)))
        } else {
            ("Give up", "It is abandoned. Its stock is still yours.".into())
        };
        let rent = format!("{tip} Kept and not worked, it costs {} a week.", Gp::new(rules.claims.rent_gp));
        if prospect.miners == 0
            && !campaign.company.venture.is_scenario()
            && ui.add(Button::new(label)).on_hover_text(rent).clicked()
        {
            panel.tell_the_company(CompanyOrder::GiveUp(id));
        }
    });
}
