//! The card for whatever has been clicked: a worker, or a length with its set and its section.

use crate::panels::context::PanelContext;
use crate::panels::context::state::Selection;
use crate::panels::mine::{crew, hiring};
use crate::scene::rig::Aim;
use crate::ui::overlays::float_or_list;
use crate::ui::theme;
use crate::ui::widgets::{Reckoned, Widgets, icon};
use bevy_egui::egui::{Align2, Button, Rect, Ui, vec2};
use shiftboss_game::Order;
use shiftboss_game::orders::{CrewOrder, DmOrder, ShoringOrder};
use shiftboss_game::views::{BayId, Location, Post, ShoringSet, Spot, WorkerView, air_in_words};
use shiftboss_rules::digging::rate;
use shiftboss_rules::loyalty::loyalty_score;
use shiftboss_rules::people::Job;
use shiftboss_rules::units::Gp;
use shiftboss_rules::words::{capitalised, figure};

pub fn show(ui: &mut Ui, panel: &mut PanelContext, stage: Rect) {
    let mine = panel.mine();
    let mut card = |panel: &mut PanelContext, title: String, contents: &dyn Fn(&mut Ui, &mut PanelContext)| {
        float_or_list(ui, "inspector", (Align2::LEFT_BOTTOM, stage.left_bottom() + vec2(12.0, -54.0)), 300.0, |ui| {
            ui.card(theme::stone().inner_margin(12), |ui| {
                let close = |ui: &mut Ui| {
                    panel.state.selection.take_if(|_| ui.close_button().clicked());
                };
                ui.sides(close, |ui| _ = ui.title(title, 20.0));
                contents(ui, panel);
            });
        });
    };
    match panel.state.selection {
        Some(Selection::Worker(id)) if let Some(hand) = mine.crew.iter().find(|hand| hand.worker.id == id) => {
            card(panel, hand.worker.name.clone(), &|ui, panel| show_a_worker(ui, panel, hand));
        }
        Some(Selection::Length(length))
            if mine.passages.get(length.passage.index()).is_some_and(|it| length.start() < it.dug) =>
        {
            let [from, to] = [length.start(), length.end()].map(|feet| figure(feet.get(), 0));
            card(panel, format!("{}, {from} to {to} ft", capitalised(mine.name(length.passage))), &|ui, panel| {
                show_a_length(ui, panel, length)
            });
        }
        _ => panel.state.selection = None,
    }
}

fn show_a_worker(ui: &mut Ui, panel: &mut PanelContext, hand: &WorkerView) {
    let (mine, rules, worker) = (panel.mine(), &panel.known().rules, &hand.worker);
    let who = worker
        .player
        .as_ref()
        .map_or_else(|| format!("{} {}", worker.race, hand.post.job.title()), |player| player.in_brief());
    ui.label(format!("{}, {}.", capitalised(who), crew::doing(hand, mine)));
    let is_followed = panel.rig.aim == Aim::Worker(worker.id);
    if ui.add(Button::new(format!("{} Follow", icon::FOOTPRINTS)).selected(is_followed)).clicked() {
        panel.rig.aim_at(if is_followed { Aim::Auto } else { Aim::Worker(worker.id) });
    }
    if let Some(miner) = panel.campaign().and_then(|it| it.miners.iter().find(|miner| miner.worker.id == worker.id)) {
        ui.note(format!("{}. {}", miner.in_brief(), miner.past))
            .because(worker.character.map(|it| it.meaning(rules)).unwrap_or_default());
    }
    if hand.post.job == Job::Dig && !mine.claim.site.is_placer() {
        let rock = match hand.location {
            Location::Below(spot) => mine.claim.rock_at(mine.passage(spot.passage).floor_at(spot.at).z),
            _ => mine.claim.site.rock,
        };
        ui.figure("Digs (Table 27)", format!("{} cu ft a shift", rate(rules, worker.race, rock)))
            .because(format!("The row for a {}, in {rock} rock.", worker.race));
    }
    ui.figure("Strength, Intelligence", format!("{}, {}", worker.strength, worker.intelligence))
        .because("Unless they were given, Strength is 10 and Intelligence is 3d6.");
    if worker.is_a_hireling() && panel.view.shows_odds() {
        ui.figure("Loyalty", loyalty_score(rules, hand.lot))
            .on_hover_ui(|ui| crate::panels::mine::management::show_the_reasons(ui, hand.lot, rules));
    }
    let whole = worker.hit_points(rules);
    ui.figure("Hit points", format!("{} of {whole}", i64::from(whole) - i64::from(hand.damage())))
        .because(format!("A hireling's go by race. {} heals each day.", rules.injury.healed_per_day));
    if worker.player.is_none() {
        let by_race = |percent| {
            format!("{} a month for the job, at {percent}% for the race.", Gp::new(rules.wages[hand.post.job]))
        };
        let how =
            worker.race.wage_percent(rules).map_or("A creature has the upkeep that the DM gives it.".into(), by_race);
        ui.figure("Wage", format!("{} a week", hand.monthly_wage.times(0.25))).because(how);
    }
    if panel.view.secrets.is_some() {
        crate::panels::dm::corrections::offer_a_workers_fate(ui, panel, hand);
    }
    if let Some(caught) = hand.caught {
        if !caught.cornered {
            ui.figure("Air left", air_in_words(caught.air)).because(format!(
                "The buried have {} days. The trapped have a day for each {} cu ft to a head.",
                rules.rescue.buried_days, rules.rescue.cu_ft_per_day
            ));
        }
        return;
    }
    let mut post = hand.post;
    if panel.known().mountain.is_none() && hiring::pick_post(ui, &mut post, mine) {
        panel.order(Order::Crew, CrewOrder::Post([worker.id].into(), post));
    }
    if worker.player.is_some() {
        if post.job != Job::AtLeisure && ui.button("No job").clicked() {
            panel.order(Order::Crew, CrewOrder::Post([worker.id].into(), Post::of(Job::AtLeisure)));
        }
    } else if ui.button(format!("{} Dismiss", icon::USER_MINUS)).clicked() {
        panel.order(Order::Crew, CrewOrder::Dismiss([worker.id].into()));
    }
}

fn show_a_length(ui: &mut Ui, panel: &mut PanelContext, length: BayId) {
    let (mine, middle) = (panel.mine(), length.middle().at);
    let passage = mine.passage(length.passage);
    if let Some(section) = passage.dug_sections().take_while(|section| section.from <= middle).last() {
        let course = section.course;
        ui.figure("Section of the vein", format!("{} to {}", figure(section.from.get(), 0), section.end()))
            .because("Table 29 is rolled for each 20 ft.");
        ui.figure("Heading", format!("{}, {}°", course.compass_point(), figure(course.heading_deg, 0)))
            .because("Table 28 sets the first heading, and Table 29 turns it.");
        let slope = figure(course.slope_deg.abs(), 0);
        ui.figure(
            "Slope",
            match course.slope_deg {
                0.0 => "level".into(),
                ..0.0 => format!("down {slope}°"),
                _ => format!("up {slope}°"),
            },
        )
        .because("By Table 29. A slope lasts for one section.");
        let height = section.height_ft + course.rise() * (middle - section.from).get();
        ui.figure(
            "Floor",
            format!("{} ft {} the mouth", figure(height.abs(), 0), if height > 0.0 { "above" } else { "below" }),
        )
        .because("The vein's depth, and every slope on the way here.");
    }
    if mine.heaps.iter().any(|heap| heap.passage == length.passage && heap.span.rows().contains(&length.row)) {
        ui.figure("The way", "blocked by rubble");
    }
    if mine.claim.must_be_diggable().is_ok()
        && ui.button(format!("{} Dig from here, name it or fit it out", icon::PENCIL_SIMPLE_LINE)).clicked()
    {
        crate::panels::dig::open_at(panel, Spot { passage: length.passage, at: middle.min(passage.dug) });
    }
    if panel.view.secrets.is_some() && ui.button(format!("{} Bring the roof down here", icon::GHOST)).clicked() {
        panel.order(Order::Dm, DmOrder::CaveIn(Spot { passage: length.passage, at: middle.min(passage.dug) }));
    }
    match passage.sets.get(passage.place_of(length)) {
        None if passage.part_of.is_some() => _ = ui.figure("Roof", "needs no shoring"),
        None => _ = ui.figure("Roof", "still being dug"),
        Some(_) if mine.is_walled_off(passage.id) => _ = ui.figure("Roof", "walled off"),
        Some(Some(ShoringSet { stood, material })) => {
            ui.figure("Roof", format!("shored with {material}"));
            ui.figure("The set was stood", if stood.0 == 0 { "before the start".into() } else { stood.to_string() });
        }
        Some(None) if mine.next_to_shore == Some(length) => _ = ui.figure("Roof", "bare, and next to be shored"),
        Some(None) => {
            ui.figure("Roof", "bare");
            if !mine.claim.stage.is_over() && ui.primary(format!("{} Shore this next", icon::HAMMER)).clicked() {
                panel.order(Order::Shoring, ShoringOrder::ShoreNext(length));
            }
        }
    }
}
