//! The Claim panel: who has a share in the mine, and how well it is hidden.

use crate::panels::context::PanelContext;
use crate::ui::phone::OnAPhone;
use crate::ui::theme::{self, EMBER, LAMP};
use crate::ui::widgets::{Reckoned, Widgets, icon, number_box};
use bevy_egui::egui::{ComboBox, Ui};
use shiftboss_game::Order;
use shiftboss_game::orders::{ClaimOrder, CompanyOrder, DuesOrder, SecrecyOrder};
use shiftboss_game::views::{LARGEST_DOOR_FT, Policy, Tenure, title_price};
use shiftboss_rules::doors::{DoorKind, THICKEST_PLATES, USUAL_PLATES, holds_percent, plated_door_price};
use shiftboss_rules::named::Named;
use shiftboss_rules::units::Gp;
use shiftboss_rules::words::{capitalised, figure};

/// The kind of door, its size if that is not the usual one, and the half inches of an iron one's plates.
pub struct DoorForm(DoorKind, Option<[u32; 2]>, u32);

impl Default for DoorForm {
    fn default() -> Self {
        Self(DoorKind::Secret, None, USUAL_PLATES)
    }
}

pub fn show(ui: &mut Ui, panel: &mut PanelContext) {
    show_the_tenure(ui, panel);
    if !panel.mine().claim.stage.is_over() {
        show_the_exposure(ui, panel);
        offer_concealment(ui, panel);
    }
}

fn show_the_tenure(ui: &mut Ui, panel: &mut PanelContext) {
    let (known, claim, dues) = (panel.known(), &panel.mine().claim, &panel.mine().affairs.dues);
    let ruler = &known.land.region.ruler;
    ui.add_space(4.0);
    ui.card(theme::parchment(), |ui| {
        ui.title(["Clear title", "A charter", "Wilderness"][claim.tenure as usize], theme::HEADING);
        ui.label(match claim.tenure {
            Tenure::Title => "The land is yours, and the ruler protects it.".into(),
            Tenure::Charter => format!(
                "{}, a {} ruler, protects it and takes {}% of the {}.",
                ruler.name,
                if ruler.strong { "strong" } else { "weak" },
                claim.ruler_percent,
                known.options.share_of
            ),
            Tenure::Wilderness => "It pays no ruler, and nobody protects it.".into(),
        });
        dues.levies.iter().for_each(|levy| {
            _ = ui
                .figure(capitalised(&levy.to), format!("{}% of each sale", levy.percent))
                .because("As was agreed. It is paid after the ruler's share.")
        });
    });
    if let Some(partner) = dues.pact() {
        if partner.is_chaotic() {
            ui.note("They are chaotic, and may break their word without warning.");
        }
        if ui.button("End the pact").clicked() {
            panel.order(Order::Dues, DuesOrder::BreakPact);
        }
    }
    if claim.ruler_percent > 0 && !claim.stage.is_over() {
        let mut declared = dues.declared_percent;
        if pick_what_to_declare(ui, &mut declared) {
            match panel.campaign() {
                Some(it) => panel.tell_the_company(CompanyOrder::Policy(Policy {
                    declared_percent: declared,
                    ..it.company.policy.clone()
                })),
                None => panel.order(Order::Dues, DuesOrder::Declare(declared)),
            }
        }
        ui.note(
            "He checks by spies, inspections, watchers and informers. A cheat loses the mine, and usually his life.",
        );
    }
    if dues.withheld > Gp::ZERO {
        ui.figure("Kept back from him", dues.withheld)
            .because("His share of the part of each sale that was not declared.");
        if ui.offer(icon::SCALES, "Own up", dues.with_the_fine(&known.rules), "The arrears, and a fine.") {
            panel.order(Order::Dues, DuesOrder::ComeClean);
        }
    }
    let for_sale = title_price(claim.plot.country, &known.rules)
        .filter(|_| claim.tenure == Tenure::Charter && !claim.stage.is_over());
    if for_sale.is_some_and(|price| ui.offer(icon::SCROLL, "Buy clear title", price, "No more share to pay.")) {
        panel.order(Order::Dues, DuesOrder::BuyTitle);
    }
}

/// Returns whether it was changed.
pub fn pick_what_to_declare(ui: &mut Ui, percent: &mut u32) -> bool {
    let label = |percent| match percent {
        100 => "All of it".into(),
        0 => "Nothing".into(),
        _ => format!("{percent}%"),
    };
    ui.field("Declare", |ui| ui.choice(percent, &[100, 75, 50, 0], label))
}

fn show_the_exposure(ui: &mut Ui, panel: &PanelContext) {
    let (mine, exposure) = (panel.mine(), &panel.mine().affairs.exposure);
    ui.section("What gives it away");
    ui.card(theme::slab(), |ui| {
        exposure.clues.iter().filter(|(_, points)| *points > 0).for_each(|(clue, points)| {
            _ = ui
                .figure(clue, format!("+{points}"))
                .because("A House figure. Noise goes by the feet dug last week, and the rest are fixed.")
        });
        ui.meter(exposure.percent as f32 / 100.0, if exposure.percent > 60 { EMBER } else { LAMP });
        ui.figure("Plain to see", format!("{}%", exposure.percent))
            .because("The points above, added up, to at most 100.");
        ui.note(format!(
            "Raiders and claim-jumpers come in proportion. In {} country it is never under {}%.",
            mine.claim.plot.country, exposure.least
        ));
    });
}

fn offer_concealment(ui: &mut Ui, panel: &mut PanelContext) {
    let (mine, rules) = (panel.mine(), &panel.known().rules);
    let mut scatter = mine.claim.scatter_tailings;
    let label = format!("Scatter the tailings: {}% less output", 100_u32.saturating_sub(rules.tailings.rate_percent));
    if ui.tick(&mut scatter, &label, "No heap gives the mine away, but the miners spend their time carrying spoil.") {
        panel.order(Order::Claim, ClaimOrder::ScatterTailings(scatter));
    }
    let secrecy = &mine.affairs.secrecy;
    if (!secrecy.brush || secrecy.others_left_bare(mine.exits) > 0)
        && ui.offer(
            icon::PLANT,
            if secrecy.brush { "Brush over another way out" } else { "Brush over the entrance" },
            Gp::new(rules.clues.brush_gp),
            "It hides it in part.",
        )
    {
        panel.order(Order::Secrecy, SecrecyOrder::PlantBrush);
    }
    if mine.claim.site.is_placer() {
        return;
    }
    ui.section(&mine.affairs.secrecy.door.map_or("A door".into(), |(kind, _)| format!("The {}", kind.in_full())));
    let DoorForm(kind, size, plates) = panel.state.forms.get::<DoorForm>();
    let mut feet = size.unwrap_or(rules.doors[*kind].feet);
    ui.row(|ui| {
        ComboBox::from_id_salt("door").width(140.0).selected_text(capitalised(kind.in_full())).show_ui(ui, |ui| {
            DoorKind::ALL.iter().for_each(|&other| _ = ui.selectable_value(kind, other, capitalised(other.in_full())));
        });
        let changed =
            feet.each_mut().map(|side| ui.add(number_box(side, " ft").range(1..=LARGEST_DOOR_FT).speed(0.1)).changed());
        *size = Some(feet).filter(|_| changed.contains(&true)).or(*size);
    });
    if *kind == DoorKind::Iron {
        let options: Vec<_> = (1..=THICKEST_PLATES).collect();
        ui.field("Plates", |ui| {
            ui.pick("plates", 130.0, plates, &options, |it| format!("{} in thick", figure(f64::from(it) / 2.0, 1)))
        });
    }
    let plates = if *kind == DoorKind::Iron { *plates } else { USUAL_PLATES };
    let (kind, hides) = (*kind, if *kind == DoorKind::Secret { ", and hides the entrance" } else { "" });
    ui.note(format!("It keeps attackers from the stock {}% of the time{hides}.", holds_percent(rules, kind, plates)));
    if ui.offer(
        icon::DOOR,
        "Hang it",
        plated_door_price(rules, kind, feet, plates),
        "The price goes by the square foot, and an iron door's by its thickness too.",
    ) {
        panel.order(Order::Secrecy, SecrecyOrder::HangDoor(kind, feet, plates));
    }
}
