//! The Crew panel: who is at which post, and the hiring and dismissing of them.

use crate::panels::context::PanelContext;
use crate::panels::context::state::Selection;
use crate::panels::mine::{hiring, management};
use crate::ui::input::Repeatable;
use crate::ui::phone::OnAPhone;
use crate::ui::theme;
use crate::ui::widgets::{Reckoned, Widgets, icon};
use bevy_egui::egui::collapsing_header::CollapsingState;
use bevy_egui::egui::{Button, Ui};
use shiftboss_game::Order;
use shiftboss_game::orders::{CrewOrder, Hiring};
use shiftboss_game::views::{Closure, Duty, Idleness, MineView, Post, WorkerView, Worksite};
use shiftboss_rules::people::{Job, Race};
use shiftboss_rules::words::{capitalised, count, listed};
use std::collections::BTreeMap;

const NAMES_SHOWN: usize = 32;

pub fn show(ui: &mut Ui, panel: &mut PanelContext) {
    let mine = panel.mine();
    if !mine.claim.crew_paid_off {
        ui.section("Hire");
        hiring::show(ui, panel);
    }
    let mut gangs: BTreeMap<_, Vec<_>> = BTreeMap::new();
    // The player characters have a panel of their own, so that none is dismissed or hired with a gang.
    let hirelings = || mine.crew.iter().filter(|hand| hand.worker.player.is_none());
    hirelings().for_each(|hand| gangs.entry((hand.post, hand.worker.race)).or_default().push(hand));
    ui.section(&capitalised(count(hirelings().count(), "worker")));
    for ((post, race), gang) in gangs {
        ui.card(theme::slab(), |ui| show_a_gang(ui, panel, post, race, &gang));
    }
    let characters: Vec<_> = mine.crew.iter().filter(|hand| hand.worker.player.is_some()).collect();
    if !characters.is_empty() {
        ui.section("The party");
    }
    for hand in characters {
        let (him, label) =
            (Some(Selection::Worker(hand.worker.id)), format!("{}, {}", hand.worker.name, doing(hand, mine)));
        if ui.add(Button::new(label).truncate().selected(panel.state.selection == him)).clicked() {
            panel.state.selection = him;
        }
    }
    if !mine.claim.stage.is_over() {
        management::show(ui, panel);
    }
    if !mine.claim.dead.is_empty() {
        ui.section("The dead");
        ui.label(listed(&mine.claim.dead.to_vec()));
    }
}

/// What a worker is doing on his own watch.
pub fn doing(hand: &WorkerView, mine: &MineView) -> String {
    match hand.duty() {
        _ if hand.caught.is_some_and(|caught| caught.buried) => "buried".into(),
        _ if hand.caught.is_some() => "trapped".into(),
        Duty::Work(Worksite::Stream) => "panning".into(),
        Duty::Work(Worksite::End(passage)) if mine.is_the_shaft(passage) => "sinking the shaft".into(),
        Duty::Work(Worksite::End(passage)) => format!("digging {}", mine.name(passage)),
        Duty::Idle(Idleness::NothingToDig) => "idle: nothing to dig".into(),
        Duty::Work(Worksite::Heap(_)) => "clearing rubble".into(),
        Duty::Shore | Duty::Help if mine.next_to_shore.is_none() => "ready for the next length".into(),
        Duty::Shore => "standing sets".into(),
        Duty::Help => "carrying timber".into(),
        Duty::Bail if mine.affairs.water.level_ft.is_none() && mine.affairs.water.inflow == 0.0 => {
            "ready to bail".into()
        }
        Duty::Bail => "lifting water".into(),
        Duty::Guard => "on guard".into(),
        Duty::Smelt => "at the smelter".into(),
        Duty::Cut => "cutting stones".into(),
        Duty::Idle(Idleness::NoWorks) => "idle: nothing to smelt or cut with".into(),
        Duty::Idle(Idleness::Closed(Closure::Held)) => "idle: the workings are held".into(),
        Duty::Idle(Idleness::Closed(Closure::LyingLow)) => "lying low".into(),
        Duty::Idle(Idleness::Closed(Closure::Flooded)) => "idle: flooded out".into(),
        Duty::Idle(Idleness::Closed(Closure::FoulAir)) => "idle: no air".into(),
        Duty::Idle(Idleness::Closed(Closure::WalledUp | Closure::WalledOff)) => "idle: walled out".into(),
        Duty::Idle(Idleness::Closed(Closure::AtAMarker)) => "idle: the face is stopped".into(),
        Duty::Idle(Idleness::NoRoom) => "idle: no room".into(),
        Duty::Idle(Idleness::NoEquipment) => "waiting for the equipment".into(),
        Duty::Idle(Idleness::NoHelper) => "idle: no helper".into(),
        Duty::Idle(Idleness::NoShorer) => "idle: no shorer to help".into(),
        Duty::Idle(Idleness::NoTunnel | Idleness::MineIsOver) | Duty::OffWatch | Duty::Waiting => "idle".into(),
        Duty::Idle(Idleness::Closed(Closure::Abandoned)) => "idle: the face is abandoned".into(),
        Duty::Delving => "with the party".into(),
        Duty::AtLeisure => "in camp".into(),
        Duty::Absent => "away".into(),
        Duty::Healing => "hurt".into(),
    }
}

fn show_a_gang(ui: &mut Ui, panel: &mut PanelContext, post: Post, race: Race, gang: &[&WorkerView]) {
    let (mine, site) = (panel.mine(), panel.mine().claim.site);
    let mut folded = CollapsingState::load_with_default_open(ui.ctx(), ui.id().with(gang[0].worker.id.0), false);
    let mut order = None;
    let caret = if folded.is_open() { icon::CARET_UP } else { icon::CARET_DOWN };
    let buttons = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        if ui.button(caret).on_hover_text("Their post, and their names").clicked() {
            folded.toggle(ui);
        }
        if ui.button(icon::PLUS).named("Hire one more").clicked_repeatably() {
            order = Some(CrewOrder::Hire(Hiring::of(1, race, post)));
        }
        if ui.button(icon::MINUS).named("Dismiss one").clicked() {
            order = Some(CrewOrder::Dismiss([gang[gang.len() - 1].worker.id].into()));
        }
    };
    ui.sides(buttons, |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        ui.bold(race.counted(gang.len() as u32));
        ui.note(match post.job {
            Job::Dig if site.is_placer() => format!("Pan, watch {}", post.watch),
            Job::Dig if let Some(plan) = mine.plan_of(post) => {
                format!("{}, watch {}", capitalised(&plan.name), post.watch)
            }
            Job::Dig if mine.faces.is_empty() => format!("Dig, watch {}", post.watch),
            Job::Dig => format!("Face {}, watch {}", post.face, post.watch),
            job => format!("{}, watch {}", capitalised(job), post.watch),
        });
    });
    let mut doings: BTreeMap<_, usize> = BTreeMap::new();
    gang.chunk_by(|a, b| (a.duty(), a.caught) == (b.duty(), b.caught))
        .for_each(|alike| *doings.entry(doing(alike[0], mine)).or_default() += alike.len());
    let told =
        doings.iter().map(|(doing, heads)| if doings.len() == 1 { doing.clone() } else { format!("{heads} {doing}") });
    ui.label(capitalised(told.collect::<Vec<_>>().join(", ")));
    folded.store(ui.ctx());
    if folded.is_open() {
        let (everyone, mut moved) = (|| gang.iter().map(|hand| hand.worker.id).collect(), post);
        if hiring::pick_post(ui, &mut moved, mine) {
            order = Some(CrewOrder::Post(everyone(), moved));
        }
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = [3.0, 3.0].into();
            for hand in gang.iter().take(NAMES_SHOWN) {
                let him = Some(Selection::Worker(hand.worker.id));
                if ui
                    .add(ui.small_on_a_desk(Button::new(&hand.worker.name)).selected(panel.state.selection == him))
                    .clicked()
                {
                    panel.state.selection = him;
                }
            }
        });
        if ui.button("Dismiss them all").clicked() {
            order = Some(CrewOrder::Dismiss(everyone()));
        }
    }
    if let Some(order) = order {
        panel.order(Order::Crew, order);
    }
}
