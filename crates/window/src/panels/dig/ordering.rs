//! Who is to dig the line that is drawn, what that will cost, and the order to do it.

use super::gangs::{GangKey, gangs_of, ids_of};
use crate::panels::common::magic::MagicForm;
use crate::panels::context::PanelContext;
use crate::panels::mine::hiring::pick_race;
use crate::panels::pen::{Pen, naming};
use crate::ui::theme::GHOST;
use crate::ui::widgets::{Reckoned, Widgets, icon};
use bevy_egui::egui::{RichText, Ui};
use shiftboss_game::Order;
use shiftboss_game::orders::{DmOrder, Drawing, Hiring, PlanOrder};
use shiftboss_game::views::{Estimate, Post, Proposal, WorkerView};
use shiftboss_rules::people::Race;
use shiftboss_rules::words::count;

/// What has been chosen. Whatever has not, or is no longer there, is the first on offer.
struct DiggersForm {
    gang: Option<GangKey>,
    /// How many of the gang go, if not all.
    heads: Option<u32>,
    is_hiring: bool,
    hiring: Hiring,
    magic: MagicForm,
}

impl Default for DiggersForm {
    fn default() -> Self {
        Self {
            gang: None,
            heads: None,
            is_hiring: false,
            hiring: Hiring::of(6, Race::Human, Post::default()),
            magic: MagicForm::default(),
        }
    }
}

enum Diggers<'a> {
    OfTheCrew(Vec<&'a WorkerView>),
    ToBeHired(Hiring),
    /// In a campaign, where miners are hired in town.
    Nobody,
}

fn diggers<'a>(panel: &mut PanelContext<'a>) -> Diggers<'a> {
    let (mut gangs, can_hire) = (gangs_of(panel.mine()), panel.campaign().is_none());
    let form = panel.state.forms.get::<DiggersForm>();
    if gangs.is_empty() || form.is_hiring {
        return if can_hire { Diggers::ToBeHired(form.hiring.clone()) } else { Diggers::Nobody };
    }
    let mut members = gangs.swap_remove(gangs.iter().position(|gang| Some(gang.key) == form.gang).unwrap_or(0)).members;
    members.truncate(form.heads.map_or(usize::MAX, |heads| heads as usize));
    Diggers::OfTheCrew(members)
}

fn estimate(panel: &mut PanelContext, proposal: &Proposal) -> Option<Estimate> {
    let (known, mine, plan) = (panel.known(), panel.mine(), &proposal.passage);
    let magic_cu_ft = panel.state.forms.get::<DiggersForm>().magic.cu_ft_of_rock(known);
    match diggers(panel) {
        Diggers::OfTheCrew(members) => {
            mine.estimate_with_magic(plan, members.into_iter(), magic_cu_ft, known.now, (&known.rules, &known.options))
        }
        Diggers::ToBeHired(Hiring { count, race, post, .. }) => mine.estimate_with(
            plan,
            &vec![(race, post); count as usize],
            magic_cu_ft,
            known.now,
            (&known.rules, &known.options),
        ),
        Diggers::Nobody => None,
    }
}

/// "8 days, 23 gp in wages, 24 gp of timber".
pub fn in_words(estimate: Estimate) -> String {
    format!("{}, {} in wages, {} of timber", count(estimate.days(), "day"), estimate.wages, estimate.timber)
}

pub fn costs_in_words(panel: &mut PanelContext, proposal: &Proposal) -> String {
    estimate(panel, proposal).map_or("Nobody can dig it".into(), in_words)
}

fn choose_the_diggers(ui: &mut Ui, panel: &mut PanelContext) {
    let (mine, rules, can_hire) = (panel.mine(), &panel.known().rules, panel.campaign().is_none());
    let (gangs, races, form) = (gangs_of(mine), panel.races(), panel.state.forms.get::<DiggersForm>());
    let options: Vec<_> = (0..gangs.len()).map(Some).chain(can_hire.then_some(None)).collect();
    let Some(&first) = options.first() else {
        ui.note("This mine has no miners. Plan it, and then send some.");
        return;
    };
    let before = gangs.iter().position(|gang| Some(gang.key) == form.gang).or(first).filter(|_| !form.is_hiring);
    let mut chosen = before;
    ui.field("Who", |ui| {
        ui.pick("diggers", 226.0, &mut chosen, &options, |nth| {
            nth.map_or("Hire a new gang".into(), |nth| gangs[nth].label(mine))
        })
    });
    if chosen != before {
        (form.gang, form.heads, form.is_hiring) = (chosen.map(|nth| gangs[nth].key), None, chosen.is_none());
    }
    ui.field("", |ui| match chosen.map(|nth| gangs[nth].members.len() as u32) {
        Some(all) => {
            let mut heads = form.heads.unwrap_or(all).min(all);
            ui.stepper(&mut heads, 1..=all);
            ui.weak(" of them");
            form.heads = Some(heads).filter(|heads| *heads < all);
        }
        None => {
            pick_race(ui, &mut form.hiring.race, &races, mine.claim.site, rules);
            ui.stepper(&mut form.hiring.count, 1..=1000);
        }
    });
}

/// What has to be done before the digging can start, which the estimate leaves out.
fn waits_for(panel: &mut PanelContext, proposal: &Proposal) -> Option<String> {
    let mine = panel.mine();
    let undug = proposal
        .passage
        .off
        .filter(|start| start.at > mine.passage(start.passage).dug)
        .map(|start| mine.passage(start.passage));
    let earlier = if let Diggers::OfTheCrew(members) = diggers(panel) { mine.plan_of(members[0].post) } else { None };
    earlier.or(undug).map(|passage| format!("The days count from when {} is dug.", passage.name))
}

pub fn show_the_estimate(ui: &mut Ui, estimate: Option<Estimate>) {
    let Some(estimate) = estimate else {
        return ui.warning("Nobody of that gang is fit to work there. Gnolls, ogres and giants need 10 ft of width.");
    };
    ui.figure("Time", count(estimate.days(), "day")).because(
        "At Table 27's rates, for as many as fit at the face, and with any magic. With no mishap, it is exact.",
    );
    ui.figure("Wages", estimate.wages).because("The whole gang's, for those days.");
    ui.figure(format!("Timber, for {}", count(estimate.sets, "set")), estimate.timber)
        .because("One for each 10 ft of length and of width. It is bought only as the sets are stood.");
}

pub fn offer(ui: &mut Ui, pen: &mut Pen, panel: &mut PanelContext, proposal: &Proposal) {
    choose_the_diggers(ui, panel);
    if panel.campaign().is_none() {
        panel.state.forms.get::<DiggersForm>().magic.ask(ui, &panel.view.known);
    }
    show_the_estimate(ui, estimate(panel, proposal));
    waits_for(panel, proposal).inspect(|words| _ = ui.note(words));
    ui.horizontal_wrapped(|ui| {
        if ui.primary(format!("{} Dig it", icon::SHOVEL)).on_hover_text("Enter").clicked() {
            dig_it(pen, panel);
        }
        let (id, name) = (panel.mine().claim.id, naming::name(pen, panel.mine(), proposal));
        let Some(design) = pen.design() else { return };
        if ui.button("Only plan it").on_hover_text("It waits in the list, with no gang").clicked() {
            give(pen, panel, [Order::Plan(id, PlanOrder::Lay(name, design))]);
        } else if panel.view.secrets.is_some()
            && ui
                .button(RichText::new("It is dug").color(GHOST))
                .on_hover_text("As the DM: it is there already, and costs nothing")
                .clicked()
        {
            give(pen, panel, [Order::Dm(id, DmOrder::Draw(Drawing::Add(name, design)))]);
        }
    });
}

pub fn dig_it(pen: &mut Pen, panel: &mut PanelContext) {
    let (mine, verdict) = (panel.mine(), pen.verdict(panel.known().mine()));
    let (Some(Ok(proposal)), Some(design)) = (verdict.as_deref(), pen.design()) else { return };
    let manning = match diggers(panel) {
        Diggers::OfTheCrew(members) => Some(PlanOrder::PutOn(proposal.passage.id, ids_of(&members))),
        Diggers::ToBeHired(hiring) => Some(PlanOrder::HireFor(proposal.passage.id, hiring)),
        Diggers::Nobody => None,
    };
    let magic = panel.state.forms.get::<DiggersForm>().magic.at(proposal.passage.id, &panel.view.known);
    let orders = [PlanOrder::Lay(naming::name(pen, mine, proposal), design)]
        .into_iter()
        .chain(manning)
        .chain(magic.map(PlanOrder::AddMagic));
    give(pen, panel, orders.map(|order| Order::Plan(mine.claim.id, order)));
}

/// If the orders are refused, the line stays to be mended.
fn give(pen: &mut Pen, panel: &mut PanelContext, orders: impl IntoIterator<Item = Order>) {
    panel.session.give(orders);
    if panel.session.view.known.mine().passages.len() > panel.mine().passages.len() {
        pen.lift();
        let form = panel.state.forms.get::<DiggersForm>();
        *form = DiggersForm { hiring: form.hiring.clone(), ..DiggersForm::default() };
    }
}
