//! The region: its map, the terms of a search, and the company's mines.

use crate::panels::context::PanelContext;
use crate::panels::region_map::RegionMap;
use crate::ui::phone::OnAPhone;
use crate::ui::theme::{self, INK, LAMP, PARCHMENT, RUST, STONE};
use crate::ui::widgets::{Reckoned, Widgets, icon};
use bevy_egui::egui::{Align2, Button, Key, Rect, Sense, Stroke, StrokeKind, Ui, vec2};
use shiftboss_game::Order;
use shiftboss_game::orders::LandOrder;
use shiftboss_rules::calendar::SHIFTS_PER_DAY;
use shiftboss_rules::find::SiteKind;
use shiftboss_rules::land::region::AreaId;
use shiftboss_rules::land::relief::Landform;
use shiftboss_rules::words::{capitalised, count};

pub fn show_the_map(ui: &mut Ui, panel: &mut PanelContext, stage: Rect) {
    let (known, painter) = (panel.known(), &ui.painter_at(stage));
    painter.rect_filled(stage, 0.0, STONE);
    let chart = RegionMap::within(stage.shrink(if ui.is_a_phone() { 0.0 } else { 12.0 }), &known.land.region);
    chart.draw(painter);
    for (&area, &searches) in &known.land.searches {
        painter.text(
            chart.cell(area).right_bottom() - vec2(4.0, 3.0),
            Align2::RIGHT_BOTTOM,
            format!("{}{searches}", icon::MAGNIFYING_GLASS),
            theme::bold(12.5),
            INK,
        );
    }
    for (nth, mine) in known.mines.iter().enumerate() {
        let earlier =
            known.mines[..nth].iter().filter(|other| other.claim.plot.area == mine.claim.plot.area).count() as f32;
        let (at, over) =
            (chart.cell(mine.claim.plot.area).center() + vec2(9.0, 6.0) * earlier.min(3.0), mine.claim.stage.is_over());
        painter.circle(at, 13.0, if over { PARCHMENT } else { LAMP }, Stroke::new(2.0, INK));
        painter.text(at, Align2::CENTER_CENTER, if over { icon::X } else { icon::SHOVEL }, theme::plain(17.0), INK);
        if !over {
            // A campaign's claims are close together, so label them by product: full names would overlap.
            let name = mine.claim.deposit.product().filter(|_| known.campaign.is_some()).unwrap_or(&mine.claim.name);
            chart.label(painter, at + vec2(0.0, 25.0), name, 14.0);
        }
    }
    let for_sale = panel
        .campaign()
        .into_iter()
        .flat_map(|campaign| campaign.company.claims_for_sale())
        .map(|(_, area, ore)| (area, format!("{} {}", icon::TAG, ore.metal)));
    for (area, words) in known.land.rumours.iter().map(|(area, metal)| (*area, format!("{metal}?"))).chain(for_sale) {
        chart.label(painter, chart.cell(area).center(), &words, 15.0);
    }
    if let Some(search) = &known.land.search {
        let at = chart.cell(search.area).center();
        painter.circle(at, 15.0, RUST, Stroke::new(2.0, INK));
        painter.text(at, Align2::CENTER_CENTER, icon::PERSON_SIMPLE_HIKE, theme::plain(20.0), PARCHMENT);
    }
    let response = ui.interact(stage, ui.id().with("map"), Sense::CLICK);
    let pointed_at =
        response.hover_pos().and_then(|pointer| AreaId::all().find(|area| chart.cell(*area).contains(pointer)));
    if response.clicked() {
        panel.state.forms.get::<PickedArea>().0 = pointed_at;
    }
    for (area, stroke) in
        [(pointed_at, Stroke::new(1.5, INK)), (panel.state.forms.get::<PickedArea>().0, Stroke::new(3.5, RUST))]
    {
        area.inspect(|area| _ = painter.rect_stroke(chart.cell(*area), 3.0, stroke, StrokeKind::Inside));
    }
}

/// The arrows pick an area, and Enter searches it for a vein.
pub fn handle_keys(panel: &mut PanelContext, pressed: impl Fn(Key) -> bool) {
    for (key, [right, down]) in
        [(Key::ArrowLeft, [-1, 0]), (Key::ArrowRight, [1, 0]), (Key::ArrowUp, [0, -1]), (Key::ArrowDown, [0, 1])]
    {
        let [column, row] =
            panel.state.forms.get::<PickedArea>().0.unwrap_or(panel.known().land.region.town).column_and_row();
        if pressed(key) {
            panel.state.forms.get::<PickedArea>().0 =
                AreaId::at([column + right, row + down]).or(panel.state.forms.get::<PickedArea>().0);
        }
    }
    if let Some(area) = panel.state.forms.get::<PickedArea>().0.filter(|_| pressed(Key::Enter)) {
        search(panel, area, SiteKind::Tunnel);
    }
}

/// Starts a search. In a campaign the prospector is usually busy, so this first cancels his current search.
fn search(panel: &mut PanelContext, area: AreaId, kind: SiteKind) {
    let call_off = (panel.campaign().is_some() && panel.known().land.search.is_some()).then_some(LandOrder::CallOff);
    panel.session.give(call_off.into_iter().chain([LandOrder::Prospect(area, kind)]).map(Order::Land));
    if panel.campaign().is_none()
        && panel.session.view.known.land.search.as_ref().is_some_and(|search| search.area == area)
    {
        panel.session.run(true);
    }
}

pub fn show_the_side(ui: &mut Ui, panel: &mut PanelContext) {
    let known = panel.known();
    ui.add_space(6.0);
    ui.title("The region", 26.0);
    ui.note(format!(
        "{}, and {}. The owner's Wisdom is {}.",
        capitalised(known.season()),
        known.weather.this_week,
        known.owner.wisdom
    ));
    if let Some(search) = &known.land.search {
        ui.card(theme::slab(), |ui| {
            let left = search.ends.0.saturating_sub(known.now.0);
            ui.figure(
                format!("Searching {}", search.area),
                format!("{} to go", count(left.div_ceil(SHIFTS_PER_DAY), "day")),
            )
            .because("Its length was reckoned as he set out. Each week of deep snow adds a week.");
            ui.meter(1.0 - left as f32 / search.terms.shifts.max(1) as f32, LAMP);
            if ui.button("Call it off").clicked() {
                panel.session.give([Order::Land(LandOrder::CallOff)]);
            }
        });
    }
    match panel.state.forms.get::<PickedArea>().0 {
        Some(area) => ui.card(theme::parchment(), |ui| show_an_area(ui, panel, area)),
        None => {
            _ = ui.card(theme::parchment(), |ui| {
                ui.label(
ui.hint("Click an area, or use the arrows, to see the time and the odds of a search. Each is 4 miles square."),
            )
            })
        }
    }
    ui.section("Your mines");
    let mut mines: Vec<_> = known.mines.iter().rev().collect();
    mines.sort_by_key(|mine| mine.claim.stage.is_over());
    for mine in mines {
        let line = format!("{}, {}", mine.claim.deposit.product().unwrap_or("gravel"), mine.claim.stage);
        let button =
            Button::new(&mine.claim.name).right_text(bevy_egui::egui::RichText::new(line).size(12.5)).truncate();
        if ui.add(button.min_size(vec2(ui.available_width(), 28.0))).clicked() {
            panel.session.go_to(mine.claim.id);
        }
    }
}

fn show_an_area(ui: &mut Ui, panel: &mut PanelContext, id: AreaId) {
    let (known, region) = (panel.known(), &panel.known().land.region);
    let (area, plot) = (region.area(id), region.plot(id));
    ui.title(
        if id == region.town { region.town_name.clone() } else { format!("{id}: {}", area.terrain) },
        theme::HEADING,
    );
    let share = region.ruler.share_percent(&known.rules);
    ui.figure(
        capitalised(plot.country) + " country",
        if plot.country.is_ruled() { format!("the ruler takes {share}%") } else { "no share, no protection".into() },
    )
    .because("Charters reach 15 miles from the town. A strong ruler takes more than a weak one.");
    ui.figure("To town", count(plot.miles_to_town, "mile")).because("As the crow flies. Haulage goes by the mile.");
    if let Some(metal) = known.land.rumours.get(&id) {
        ui.figure("There is talk of", metal)
            .because("Table 30 has been rolled here already: a search that succeeds finds this.");
    }
    ui.figure(
        "Rock",
        format!(
            "{}{}",
            area.terrain.rock(),
            if area.relief.form == Landform::Level { String::new() } else { format!(", by a {}", area.relief.form) }
        ),
    )
    .because("It sets Table 27's rates, and so how long the shaft takes. A vein can run out of a slope.");
    ui.figure("Searched", count(known.land.searches.get(&id).copied().unwrap_or(0), "time"))
        .because("By anyone, your rivals too.");
    for (kind, label) in [(SiteKind::Tunnel, "Search for a vein"), (SiteKind::Placer, "Pan the stream")]
        .into_iter()
        .take(1 + usize::from(area.stream.is_some()))
    {
        ui.separator();
        match known.land.terms(id, kind, (&known.owner, known.weather, known.now), &known.rules) {
            Err(why) => _ = ui.note(why),
            Ok(terms) => {
                ui.figure("It takes", count(terms.shifts.div_ceil(SHIFTS_PER_DAY), "day")).because(format!(
                    "{} days, times the number of this search, and longer for any delay.",
                    known.rules.prospecting.days
                ));
                terms
                    .delays
                    .iter()
                    .for_each(|(why, percent)| _ = ui.note(format!("{}: +{percent}%", capitalised(why))));
                ui.figure(format!("{} or less on d20", terms.target), format!("{}%", 5 * terms.target)).because(
                    format!(
                        "Wisdom {}, less {}, less 1 for each earlier search.",
                        known.owner.wisdom, known.rules.prospecting.wisdom_penalty
                    ),
                );
                if kind == SiteKind::Placer {
                    ui.note("Only gold, silver and platinum can be panned, so most finds in a stream are barren.");
                }
                if ui
                    .add_enabled_ui(!known.land.is_being_searched() || known.campaign.is_some(), |ui| ui.primary(label))
                    .inner
                    .clicked()
                {
                    search(panel, id, kind);
                }
            }
        }
    }
}

#[derive(Default)]
struct PickedArea(Option<AreaId>);
