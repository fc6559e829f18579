//! The Town panel: contracts, miners and claims on offer, what the company can buy, and its standing.

use crate::panels::common::appraisal::show_the_appraisal;
use crate::panels::company::entry;
use crate::panels::context::PanelContext;
use crate::ui::theme::{EMBER, LAMP};
use crate::ui::widgets::{Reckoned, Widgets, icon};
use bevy_egui::egui::{RichText, Ui};
use shiftboss_game::PlayersView;
use shiftboss_game::orders::CompanyOrder;
use shiftboss_game::prospects::{Prospect, prospects, weeks_promised, weeks_to_fill};
use shiftboss_game::views::{Appraisal, CampaignView, Offer, pace, weekly_gain, weekly_wage};
use shiftboss_rules::calendar::WEEKS_PER_QUARTER;
use shiftboss_rules::campaign::Asset;
use shiftboss_rules::named::Named;
use shiftboss_rules::people::Race;
use shiftboss_rules::units::Gp;
use shiftboss_rules::words::{capitalised, count, figure};

pub fn show(ui: &mut Ui, panel: &mut PanelContext, campaign: &CampaignView) {
    let prospects = prospects(panel.known(), campaign);
    if !campaign.company.venture.is_scenario() {
        offer_contracts(ui, panel, campaign, &prospects);
    }
    offer_miners(ui, panel, campaign, &prospects);
    offer_claims(ui, panel, campaign);
    offer_assets(ui, panel, campaign);
    show_the_standing(ui, panel.known(), campaign);
}

/// An offer's header: its name, the button that accepts it, and any rival's bid.
pub fn head(
    ui: &mut Ui,
    panel: &mut PanelContext,
    campaign: &CampaignView,
    offer: &Offer,
    [name, label]: [String; 2],
    is_urged: bool,
) {
    let rules = &panel.known().rules;
    let odds = format!(
        "Each week a rival bids on {}%. His first bid makes the terms {}% worse, and his second takes it. It is taken down after week {}.",
        campaign.company.rivals_percent(rules.rivals.bid_percent, rules),
        rules.rivals.worse_percent,
        offer.week
    );
    let take = |ui: &mut Ui| {
        if if is_urged { ui.primary(label) } else { ui.button(label) }.on_hover_text(odds).clicked() {
            panel.tell_the_company(CompanyOrder::Take(offer.id));
        }
    };
    ui.sides(take, |ui| _ = ui.title(name, 17.0));
    if let Some(rival) = offer.bidder {
        ui.label(
            RichText::new(format!("{} {} is bidding.", icon::GAVEL, campaign.company.rival(rival)))
                .size(13.0)
                .color(EMBER),
        );
    }
}

fn offer_contracts(ui: &mut Ui, panel: &mut PanelContext, campaign: &CampaignView, prospects: &[Prospect]) {
    let (known, rules) = (panel.known(), &panel.known().rules);
    ui.section("Contracts");
    let mut offers: Vec<_> =
        campaign.company.contracts_on_offer().map(|it| (it, weeks_to_fill(it.1, prospects, known, campaign))).collect();
    let promised = weeks_promised(prospects, known, campaign);
    offers.sort_by_key(|(_, weeks)| weeks.is_none());
    for &((offer, contract), weeks) in &offers {
        entry(ui, |ui| {
            let (contract, metal) = (campaign.as_signed(contract, rules), contract.metal);
            let in_time =
                weeks.is_some_and(|weeks| weeks == 0.0 || weeks + promised < known.now.weeks_until(contract.week));
            head(
                ui,
                panel,
                campaign,
                offer,
                [format!("{}: {}", capitalised(metal), contract.price(rules)), format!("Sign for {metal}")],
                in_time,
            );
            let has_some = prospects.iter().any(|it| it.mine.claim.deposit.is_of(metal));
            let outlook = match weeks {
                Some(0.0) => "all in stock".into(),
                Some(_) if !in_time => "more work than time".into(),
                Some(weeks) => format!("about {} of work", count(weeks.ceil() as i64, "week")),
                None if has_some => "your veins may run short".into(),
                None => format!("you have no {metal} claim"),
            };
            ui.figure(format!("By week {}", contract.week), outlook).because(format!(
                "{} coins for {}, at {} times the list price. The work is the whole crew's, at your best claims. What is not delivered forfeits {}% of its price.",
                figure(contract.coins.get(), 0),
                contract.buyer,
                figure(contract.multiple, 1),
                rules.contracts.forfeit_percent
            ));
        });
    }
    if offers.is_empty() {
        ui.note(format!(
            "The next are posted after week {}.",
            known.now.next().week().next_multiple_of(WEEKS_PER_QUARTER)
        ));
    }
}

fn offer_miners(ui: &mut Ui, panel: &mut PanelContext, campaign: &CampaignView, prospects: &[Prospect]) {
    let (known, rules) = (panel.known(), &panel.known().rules);
    ui.section("Asking for work");
    for (offer, miner) in campaign.company.applicants() {
        entry(ui, |ui| {
            let race = miner.worker.race;
            head(ui, panel, campaign, offer, [miner.worker.name.clone(), format!("Hire: {}", offer.price)], false);
            let meaning = miner.worker.character.map(|it| it.meaning(rules)).unwrap_or_default();
            ui.figure(miner.in_brief(), format!("{} a week", weekly_wage(race, rules)))
                .because(format!("{meaning}\n{}", miner.past));
            if let Some(best) =
                prospects.iter().max_by_key(|it| it.miners).filter(|it| it.miners > 0).or(prospects.first())
            {
                let (site, a_man_week) = (best.mine.claim.site, best.appraisal.net());
                ui.figure("Leaves you each week", weekly_gain(race, site, a_man_week, rules).rounded()).because(format!(
                    "At {}: {} man-weeks by Table 27, at {} each, less the wage. A human would leave {}. On the road and in the shaft the wage is paid for nothing.",
                    best.mine.claim.name,
                    figure(pace(race, site, rules), 2),
                    a_man_week.rounded(),
                    weekly_gain(Race::Human, site, a_man_week, rules).rounded()
                ));
            }
        });
    }
    ui.figure("Another this week", format!("{}%", campaign.applicant_percent(known.now, rules))).on_hover_ui(|ui| {
        let reasons = campaign.applicant_odds(known.now, rules).into_iter().filter(|(_, points)| *points != 0);
        reasons.for_each(|(why, points)| _ = ui.figure(why, format!("{points:+}").replace('-', "−")));
    });
    crate::panels::company::roll::show_the_bunks(ui, campaign, rules);
}

fn offer_claims(ui: &mut Ui, panel: &mut PanelContext, campaign: &CampaignView) {
    let (region, rules) = (&panel.known().land.region, &panel.known().rules);
    for (nth, (offer, area, ore)) in campaign.company.claims_for_sale().enumerate() {
        if nth == 0 {
            ui.section("Claims for sale");
        }
        entry(ui, |ui| {
            head(
                ui,
                panel,
                campaign,
                offer,
                [format!("{}, quality {}", capitalised(ore.metal), ore.quality), format!("Buy: {}", offer.price)],
                false,
            );
            show_the_appraisal(ui, Appraisal::of_ore_at(area, ore, region, rules));
            let plot = region.plot(area);
            ui.note(format!(
                "{area}: {} country, {} rock, {} from town.",
                plot.country,
                region.area(area).terrain.rock(),
                count(plot.miles_to_town, "mile")
            ));
        });
    }
}

fn offer_assets(ui: &mut Ui, panel: &mut PanelContext, campaign: &CampaignView) {
    let rules = &panel.known().rules;
    ui.section("To grow the company");
    for &asset in Asset::ALL {
        let (row, icon) =
            (rules.assets[asset], [icon::FIRE, icon::SKETCH_LOGO, icon::HORSE, icon::BED, icon::BED][asset as usize]);
        let upkeep = format!("Its upkeep is {} a week.", Gp::new(row.upkeep_gp));
        if campaign.company.assets.contains(&asset) {
            ui.colored_label(LAMP, format!("{}  {}", icon::CHECK, asset.title()))
                .because(format!("{} {upkeep}", asset.meaning(rules)));
        } else if campaign.company.can_buy(asset) {
            if ui.offer(icon, asset.title(), Gp::new(row.gp), upkeep) {
                panel.tell_the_company(CompanyOrder::Buy(asset));
            }
            let now = match asset {
                Asset::Smelter => format!(" It loses {}% now.", rules.town.smelter_percent),
                Asset::Cutter => format!(" It costs {}% now.", rules.town.cutter_percent),
                _ => String::new(),
            };
            ui.note(asset.meaning(rules) + &now);
        }
    }
}

fn show_the_standing(ui: &mut Ui, known: &PlayersView, campaign: &CampaignView) {
    let rule = &known.rules.standing;
    ui.section(&known.land.region.ruler.name);
    ui.figure("Your standing", format!("{} of 100", campaign.company.standing)).because(format!(
        "+{} for each contract filled, and +1 for each {} of his share. −{} for a default, and −{} for a death.",
        rule.filled,
        Gp::new(rule.share_gp),
        rule.defaulted,
        rule.death
    ));
    ui.meter(campaign.company.standing as f32 / 100.0, LAMP);
    let larger = figure(known.rules.contracts.percent_per_standing * f64::from(campaign.company.standing), 1);
    ui.note(format!(
        "It makes new contracts {larger}% larger. For {} points he grants a claim's title, on the Company panel.",
        rule.favour
    ));
    ui.section("Rivals");
    for rival in &campaign.company.rivals {
        ui.figure(&rival.name, format!("{} won", rival.contracts + rival.miners + rival.claims)).because(format!(
            "{}, {} and {}.",
            count(rival.contracts, "contract"),
            count(rival.miners, "miner"),
            count(rival.claims, "claim")
        ));
    }
}
