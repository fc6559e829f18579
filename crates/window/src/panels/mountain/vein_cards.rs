//! The cards of a lead and of a face.

use super::cards::offer_each_gang;
use super::offer;
use crate::panels::context::PanelContext;
use crate::ui::widgets::{Reckoned, Widgets};
use bevy_egui::egui::Ui;
use shiftboss_game::mountain::{MountainView, OpenFace};
use shiftboss_game::views::{Hint, Lead, Work, demand_for};
use shiftboss_rules::calendar::SHIFTS_PER_DAY;
use shiftboss_rules::mountain::Ware;
use shiftboss_rules::words::{capitalised, count, figure};

fn show_the_demand(ui: &mut Ui, known: &MountainView, ware: Ware) {
    let (weeks, demand) =
        (known.weeks_in_store(ware) as i64, demand_for(ware, known.view.now.next().week(), known.rules));
    ui.figure("The town buys", format!("{} a week", demand.rounded()))
        .because("What is dug beyond that waits in the store, or goes to a contract.");
    if weeks >= 2 {
        ui.warning(format!("The store has {} of it already.", count(weeks, "week")));
    }
    let signed = known.campaign.open_contracts().filter(|contract| Ware::of_metal(contract.metal) == ware);
    signed.for_each(|contract| {
        _ = ui.figure(
            format!("A contract, by week {}", contract.week),
            format!("{} of ore", known.ore_wanted_by(contract).rounded()),
        )
    });
}

pub(super) fn show_a_lead(ui: &mut Ui, panel: &mut PanelContext, known: &MountainView, lead: &Lead) {
    let best = lead.signs.iter().filter(|sign| sign.bearing.is_some()).min_by_key(|sign| sign.distance_ft[1] as u32);
    ui.note(match best {
        None => "It is only a rumour.".into(),
        Some(sign) if lead.signs.len() == 1 => {
            format!("{}, {}, {}.", capitalised(lead.hint.sign()), sign.strength(), sign.source)
        }
        Some(sign) => format!(
            "{}, in {} places. The best is {}, {}.",
            capitalised(lead.hint.sign()),
            lead.signs.len(),
            sign.strength(),
            sign.source
        ),
    });
    match lead.hint.ware().zip(known.guess_at(lead)) {
        Some((ware, guess)) => {
            ui.figure(if lead.assay.is_some() { "A man-week is worth" } else { "A man-week, likely" }, guess).because(
                lead.assay.as_ref().map_or("Four in five such veins at this depth lie between these.".into(), |it| {
                    capitalised(it.describe(known.rules))
                }),
            );
            lead.reading.map(|reading| ui.figure("It holds", reading));
            ui.figure("Chance to strike it", format!("{}%", lead.chance_within(known.rules.mountain.strike_ft.into())))
                .because("By one straight drive. More signs show on the way, so a miss is seldom by much.");
            show_the_demand(ui, known, ware);
        }
        None => _ = ui.label(if lead.hint == Hint::Damp {
            "A pocket of water. Break into it, and it floods the mine."
        } else {
            "A place with dwellers and treasure. Once it is open they will come out, until it is cleared or walled up."
        }),
    }
    if known.mine.affairs.water.table_ft.is_some_and(|table| lead.place[2] < table)
        && known.mine.affairs.water.pumps == 0
    {
        ui.warning("It is under the water table: that takes a pump.");
    }
    if let Some(weeks) = known.mountain.rival.as_ref().and_then(|rival| rival.weeks_to(lead, known.rules)) {
        ui.warning(format!("The rival will have it in {}.", count(weeks, "week")));
    }
    known.gang_bound_for(lead.id).map(|gang| ui.note(format!("The {} are bound for it.", gang.name)));
    let usual_way = known.starts().drive_to(lead.place());
    if usual_way.is_none() {
        ui.note("No straight way leads there. Draw one on the Dig panel.");
    }
    offer_each_gang(ui, panel, known, &|gang, can_wait| {
        let is_driving = matches!(known.mountain.gang(gang)?.work(), Some(Work::Plan(_)));
        let drive = if is_driving { known.way_to(lead, gang, can_wait) } else { usual_way.clone() }?;
        Some((known.terms_of(&drive, gang), known.drive_by(&drive, lead, gang, can_wait)))
    });
    match (known.bore_under_way_for(lead), known.bore_for(lead)) {
        (Some(bore), _) => {
            _ = ui.note(format!(
                "A bore will be there in {}.",
                count((bore.ends.0 - known.view.now.0).div_ceil(SHIFTS_PER_DAY), "day")
            ))
        }
        (None, Some(remedy)) if offer(ui, panel, &remedy) => panel.state.selection = None,
        (None, None) if !lead.is_proved() => {
            _ = ui.note(format!("No clear wall is within a bore's {} ft of it.", known.rules.bores.reach_ft))
        }
        (None, _) => {}
    }
}

pub(super) fn show_a_face(ui: &mut Ui, known: &MountainView, face: OpenFace) {
    ui.figure(format!("{}, a man-week", capitalised(face.ware)), face.worth.rounded())
        .because(capitalised(known.mine.claim.deposit_of(face.vein).describe(known.rules)));
    let (worked, reading) = (
        known.mine.further_veins[face.vein.index() - 1].worked,
        known.mountain.vein(face.vein).and_then(|vein| vein.reading),
    );
    ui.figure("Dug so far", count(worked.get().round() as i64, "man-week"));
    ui.figure("It holds", reading.map_or("nobody can tell".into(), |reading| reading.to_string())).because(
        "A bore, a veteran or a vein-wise miner can tell it roughly. About half of all veins hold under 55 man-weeks.",
    );
    if face.share < 0.9 {
        ui.figure("The haul takes", format!("{}% of the work", figure(100.0 * (1.0 - face.share), 0)))
            .because("A stable, a tramway, a hoist or a nearer way out would shorten it.");
    }
    show_the_demand(ui, known, face.ware);
}
