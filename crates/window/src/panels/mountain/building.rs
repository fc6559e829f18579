//! A mountain's Build panel, and the placing of what is chosen there.

use super::pins::icon_of;
use super::{offer, order};
use crate::panels::common::bearings::tag;
use crate::panels::common::stage::{SceneArea, Sight};
use crate::panels::context::PanelContext;
use crate::panels::context::state::Tab;
use crate::scene::mesh::course::in_the_scene;
use crate::scene::models::cut::Cut;
use crate::scene::rig::{Aim, Outlook};
use crate::ui::phone::OnAPhone;
use crate::ui::theme::{self, LAMP, STONE};
use crate::ui::widgets::{Reckoned, Widgets};
use bevy::math::DVec3;
use bevy_egui::egui::{self, Align2, Ui, vec2};
use shiftboss_game::mountain::MountainView;
use shiftboss_game::notices::Destination;
use shiftboss_game::orders::MountainOrder;
use shiftboss_game::views::{BuildingSite, Spot};
use shiftboss_rules::mountain::buildings::Building;
use shiftboss_rules::named::Named;
use shiftboss_rules::units::Gp;
use shiftboss_rules::words::{capitalised, figure};

const BAREST_LISTED: usize = 4;

/// What has been chosen, and waits for its place.
#[derive(Default)]
pub struct Placing(pub Option<Building>);

pub fn show(ui: &mut Ui, panel: &mut PanelContext, known: &MountainView) {
    show_the_roof(ui, panel, known);
    for (heading, is_below) in [("In the village", false), ("In the workings", true)] {
        ui.section(heading);
        if let [comes_in, goes_out] = known.water_in_and_out()
            && is_below
            && comes_in + goes_out > 0.0
        {
            ui.figure("Water a day: in, and out", format!("{}, {} cu ft", figure(comes_in, 0), figure(goes_out, 0)));
        }
        let shares = known
            .gangs()
            .filter_map(|gang| Some(known.passage_of(gang.work()?)))
            .map(|it| known.share_left(known.mine.distance_out(it.end()), it.floor_at(it.dug).z));
        if let Some(least) = shares.reduce(f64::min).filter(|_| is_below) {
            ui.figure("Hauling rock out takes", format!("up to {}% of the work", figure(100.0 * (1.0 - least), 0)));
        }
        for &building in Building::ALL.iter().filter(|building| building.is_below() == is_below) {
            offer_a_building(ui, panel, known, building);
        }
    }
}

fn show_the_roof(ui: &mut Ui, panel: &mut PanelContext, known: &MountainView) {
    let (mine, timbering) = (known.mine, &known.mountain.timbering);
    ui.section("The roof");
    ui.figure(
        format!("{} of {} bays are bare", mine.bare_bays, mine.bays()),
        format!("{}% a week", mine.cave_in_percent.unwrap_or(0)),
    )
    .because(format!(
        "The book's chance of a fall: {}% all timbered, and {}% all bare.",
        known.rules.cave_in.shored_percent, known.rules.cave_in.bare_percent
    ));
    ui.figure("A set of timber", Gp::new(known.rules.prices.timber_set_gp))
        .because("It rises with every set that is stood, as the woods thin.");
    let (mut drives, mut drifts) = (timbering.drives, timbering.drifts);
    let row = ui.row(|ui| {
        ui.tick(&mut drives, "Timber drives", "The passages that you plan, which mostly stay in use.")
            | ui.tick(
                &mut drifts,
                "Timber drifts",
                "Those that follow a vein, which can mostly be walled up afterwards.",
            )
    });
    if row.inner {
        order(panel, MountainOrder::TimberAsARule { drives, drifts });
    }
    known.wall_up_the_dead_ends().map(|remedy| offer(ui, panel, &remedy));
    for (passage, bays) in known.barest_passages().into_iter().take(BAREST_LISTED) {
        let mut chosen = None;
        let remedies = |ui: &mut Ui| {
            let offered = [known.wall_it_up(passage), known.timber_it(passage)];
            for remedy in offered.into_iter().flatten() {
                let in_brief =
                    remedy.label.split_once(": ").map_or("Wall".into(), |(_, price)| format!("Timber {price}"));
                let button = ui
                    .add(ui.small_on_a_desk(egui::Button::new(in_brief)))
                    .on_hover_text(format!("{}. {}", remedy.label, remedy.terms));
                chosen = button.clicked().then_some(remedy).or(chosen.take());
            }
        };
        ui.sides(remedies, |ui| {
            if ui
                .words_to_click(format!("{bays} in {}", passage.name))
                .on_hover_text("Bare bays. Click to go there.")
                .clicked()
            {
                panel.go(Destination::Spot(Spot { passage: passage.id, at: passage.dug.times(0.5) }));
            }
        });
        chosen.into_iter().for_each(|remedy| panel.session.give(remedy.orders));
    }
}

fn offer_a_building(ui: &mut Ui, panel: &mut PanelContext, known: &MountainView, building: Building) {
    let (standing, placing) = (known.mountain.count_of(building), panel.state.forms.get::<Placing>());
    let name = format!(
        "{}  {}{}",
        icon_of(building),
        capitalised(building),
        if standing > 0 { format!(" ({standing} of {})", known.rules.buildings[building].most) } else { String::new() }
    );
    let Some(price) = known.mountain.price_of(building, known.rules) else {
        ui.colored_label(LAMP, name).because(building.meaning(known.rules));
        return;
    };
    let button = egui::Button::new(name)
        .right_text(price.to_string())
        .selected(placing.0 == Some(building))
        .min_size(vec2(ui.available_width(), 26.0));
    let upkeep = format!("Its upkeep is {} a week.", Gp::new(known.rules.buildings[building].upkeep_gp).rounded());
    if ui
        .add_enabled(known.view.books.can_afford(price), button)
        .on_hover_text(upkeep)
        .on_disabled_hover_text("The purse does not hold that.")
        .clicked()
    {
        placing.0 = Some(building).filter(|_| placing.0 != Some(building));
        panel.state.selection = None;
        if !building.is_below() {
            panel.rig.look(Outlook::Cutaway);
            if panel.diorama.layout.outline(200.0).iter().any(|point| point.y < -120.0) {
                panel.rig.aim_at(Aim::WholeMine);
            }
        }
    }
    ui.add_space(-4.0);
    ui.note(building.meaning(known.rules));
}

/// Marks where the chosen building can go, and builds it at a click. Returns whether one is being placed.
pub fn place(
    ui: &Ui,
    panel: &mut PanelContext,
    known: &MountainView,
    response: &egui::Response,
    stage: SceneArea,
) -> bool {
    let is_open = panel.state.tab.map(|tab| tab.panel_in(known.view)) == Some(Tab::Build);
    let placing = &mut panel.state.forms.get::<Placing>().0;
    placing.take_if(|_| !is_open);
    let Some(building) = *placing else { return false };
    let (painter, sight) = (ui.painter_at(stage.rect), Sight { diorama: panel.diorama, rig: panel.rig, stage });
    let pointer = response.interact_pointer_pos().or(response.hover_pos());
    let (sites, radius): (Vec<_>, _) = if building.is_below() {
        let seen = |(spot, floor): (Spot, DVec3)| {
            Some((BuildingSite::Below(spot), stage.project(sight.rig, in_the_scene(floor + DVec3::Z * 5.0))?))
        };
        (known.spots_for(building).filter_map(seen).collect(), 3.0)
    } else {
        let (layout, rig) = (&sight.diorama.layout, sight.rig);
        let cut = Cut::through(layout, rig.now, rig.aspect * 2.0 * rig.reach().x);
        let seen = |plot| Some((BuildingSite::Plot(plot), sight.shows(cut.plot(plot, layout).floor)?));
        (known.mountain.free_plots().filter_map(seen).collect(), 9.0)
    };
    sites.iter().for_each(|(_, at)| _ = painter.circle(*at, radius, STONE.gamma_multiply(0.6), (2.0, LAMP)));
    let distance =
        |(_, at): &(BuildingSite, egui::Pos2)| pointer.map_or(u32::MAX, |pointer| at.distance(pointer) as u32);
    let site = sites.iter().copied().min_by_key(distance).filter(|site| distance(site) < 40);
    if let Some((_, at)) = site {
        painter.circle_filled(at, 15.0, LAMP);
        painter.text(at, Align2::CENTER_CENTER, icon_of(building), theme::plain(18.0), theme::INK);
    }
    let hint = match (sites.is_empty() && building.is_below(), building.is_below()) {
        (true, _) => format!("There is nowhere for a {building} yet. Esc cancels."),
        (_, true) => format!("Click a ring for the {building}. Enter takes the lowest, and Esc cancels."),
        _ => format!("Click a plot for the {building}. Enter takes the nearest, and Esc cancels."),
    };
    let on_top = ui.ctx().layer_painter(egui::LayerId::new(egui::Order::Tooltip, egui::Id::new("placing")));
    tag(&on_top, stage.rect.center_bottom() - vec2(0.0, 70.0), Align2::CENTER_BOTTOM, ui.hint(&hint), LAMP);
    if let Some((site, _)) = site.filter(|_| response.clicked()) {
        build(panel, known, building, site);
    }
    true
}

/// While a building waits for its place, Enter puts it in the usual one and Esc gives it up.
pub fn take_keys(panel: &mut PanelContext, known: &MountainView, pressed: impl Fn(egui::Key) -> bool) {
    let placing = &mut panel.state.forms.get::<Placing>().0;
    placing.take_if(|_| pressed(egui::Key::Escape));
    if let Some(building) = placing.filter(|_| pressed(egui::Key::Enter))
        && let Some(site) = known.usual_site_for(building)
    {
        build(panel, known, building, site);
    }
}

fn build(panel: &mut PanelContext, known: &MountainView, building: Building, site: BuildingSite) {
    order(panel, MountainOrder::Build(building, site));
    let is_built = panel
        .session
        .view
        .known
        .mountain
        .as_ref()
        .is_some_and(|it| it.buildings.len() > known.mountain.buildings.len());
    panel.state.forms.get::<Placing>().0.take_if(|_| is_built);
    if is_built && !building.is_below() && panel.rig.aim == Aim::WholeMine {
        panel.rig.aim_at(Aim::Auto);
    }
}
