//! The Steer panel: the secrets and their revealing, and the DM's own water, lairs, bends, cave-ins and events.

use crate::panels::common::ghosts;
use crate::panels::context::PanelContext;
use crate::ui::theme::GHOST;
use crate::ui::widgets::{Widgets, icon, number_box};
use bevy_egui::egui::{RichText, Ui};
use shiftboss_game::Order;
use shiftboss_game::orders::DmOrder;
use shiftboss_game::views::{
    Anchor, Bend, FaceId, HazardKind, PassageId, Pocket, Position, Presets, Spot, Topic, WorkerView,
};
use shiftboss_rules::fight::Creature;
use shiftboss_rules::named::Named;
use shiftboss_rules::units::Feet;
use shiftboss_rules::words::capitalised;

pub struct SteerForm {
    face: FaceId,
    /// None is a vein.
    buried: Option<HazardKind>,
    /// The passage that it lies ahead in. With none, it lies at `place`: so many feet east, north and down.
    past: Option<PassageId>,
    place: [i32; 3],
    feet_ahead: u32,
    bend: Bend,
    fall: (PassageId, f64),
    event: HazardKind,
    creature: Option<Creature>,
    /// 0 leaves it to the dice.
    count: u32,
}

impl Default for SteerForm {
    fn default() -> Self {
        Self {
            face: FaceId::ONE,
            buried: Some(HazardKind::Breach),
            past: Some(PassageId(1)),
            place: [0, 60, 30],
            feet_ahead: 50,
            bend: Bend::default(),
            fall: (PassageId(1), 10.0),
            event: HazardKind::Raid,
            creature: None,
            count: 0,
        }
    }
}

impl SteerForm {
    fn presets(&self, kind: HazardKind) -> Presets {
        let takes = |key| kind.def().takes.contains(&key);
        Presets {
            creature: self.creature.filter(|_| takes("creature")),
            count: Some(self.count).filter(|count| *count > 0 && takes("count")),
            ..Presets::default()
        }
    }

    fn ask_who(&mut self, ui: &mut Ui, kind: HazardKind) {
        if kind.def().takes.contains(&"creature") {
            let creatures = Creature::ALL.iter().filter(|it| !it.is_on_the_payroll()).map(|it| Some(*it));
            let options: Vec<_> = [None].into_iter().chain(creatures).collect();
            ui.horizontal(|ui| {
                let id = format!("creature {kind}");
                ui.pick(&id, 150.0, &mut self.creature, &options, |it| it.map_or("Any creature".into(), capitalised));
                let label = |count: f64, _| if count == 0.0 { "Any number".into() } else { count.to_string() };
                ui.add(
                    number_box(&mut self.count, "")
                        .range(0..=shiftboss_rules::limits::BAND)
                        .speed(0.1)
                        .custom_formatter(label),
                );
            });
        }
    }
}

fn title(kind: HazardKind) -> String {
    kind.def().title.into()
}

pub fn show(ui: &mut Ui, panel: &mut PanelContext) {
    list_the_secrets(ui, panel);
    crate::panels::delve::atlas::list_the_places(ui, panel);
    let mine = panel.mine();
    if mine.claim.stage.is_over() {
        return;
    }
    if !mine.claim.site.is_placer() {
        ui.section("In the rock");
        place_something(ui, panel);
    }
    if !mine.claim.site.is_placer() && !mine.faces.is_empty() {
        ui.section("The vein's next bend");
        let (form, faces) = (panel.state.forms.get::<SteerForm>(), mine.face_ids().collect::<Vec<_>>());
        form.face = faces.iter().copied().find(|face| *face == form.face).unwrap_or(FaceId::ONE);
        let label = |face| format!("Past face {face}");
        if faces.len() > 2 {
            ui.pick("bent face", 130.0, &mut form.face, &faces, label);
        } else {
            ui.choice(&mut form.face, &faces, label);
        }
        bend_the_vein(ui, panel);
    }
    ui.section("Now");
    if mine.length() > Feet::ZERO {
        call_a_cave_in(ui, panel);
    }
    call_an_event(ui, panel);
}

fn list_the_secrets(ui: &mut Ui, panel: &mut PanelContext) {
    let Some(secrets) = panel.view.mine_secrets() else { return };
    ui.section("Secrets");
    for secret in &secrets.listed {
        let is_known = panel.mine().affairs.revealed.iter().any(|told| told.words == secret.words);
        let pocket = secrets.hidden.pockets.iter().position(|it| secret.topic == Topic::Pocket(it.kind, it.anchor));
        let removal = match secret.topic {
            Topic::BuriedVein(anchor) => Some(DmOrder::RemoveVein(anchor)),
            _ => pocket.map(DmOrder::Remove),
        };
        let buttons = |ui: &mut Ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            if is_known {
                ui.note("They know");
            } else if ui.button("Reveal").on_hover_text("Tell the players this, and only this").clicked() {
                panel.order(Order::Dm, DmOrder::Reveal(secret.topic));
            }
            if let Some(order) = removal.filter(|_| ui.button(icon::TRASH).on_hover_text("Take it out").clicked()) {
                panel.order(Order::Dm, order);
            }
        };
        let words =
            RichText::new(format!("{} {}", ghosts::icon_of(secret.topic), secret.words)).size(13.5).color(GHOST);
        ui.sides(buttons, |ui| _ = ui.label(words));
    }
}

fn place_something(ui: &mut Ui, panel: &mut PanelContext) {
    let (mine, form) = (panel.mine(), panel.state.forms.get::<SteerForm>());
    let kinds = HazardKind::ALL.iter().copied().filter(|kind| kind.def().in_the_rock);
    let kinds: Vec<_> = kinds.map(Some).chain([None]).collect();
    // Those with a face come first.
    let mut ends: Vec<_> =
        mine.own_passages().filter(|passage| !mine.is_the_shaft(passage.id)).map(|passage| Some(passage.id)).collect();
    ends.sort_by_key(|id| id.is_some_and(|id| mine.passage(id).face.is_none()));
    ends.push(None);
    form.past = ends.iter().copied().find(|end| *end == form.past).unwrap_or(ends[0]);
    ui.horizontal(|ui| {
        ui.pick("buried", 130.0, &mut form.buried, &kinds, |kind| kind.map_or("Another vein".into(), title));
        ui.pick("past", 160.0, &mut form.past, &ends, |end| {
            end.map_or("At a place".into(), |id| format!("Ahead in {}", mine.name(id)))
        });
    });
    form.buried.inspect(|kind| form.ask_who(ui, *kind));
    let placed = ui.horizontal_wrapped(|ui| {
        if form.past.is_some() {
            ui.add(number_box(&mut form.feet_ahead, " ft on").range(1..=2000));
        } else {
            for (feet, way) in form.place.iter_mut().zip([" ft east", " ft north", " ft down"]) {
                ui.add(number_box(feet, way).range(-20_000..=20_000));
            }
        }
        ui.button("Place it").clicked()
    });
    if placed.inner {
        let [east, north, down] = form.place.map(f64::from);
        let anchor = match form.past {
            Some(passage) => Anchor::along(Spot {
                passage,
                at: Feet::whole(mine.passage(passage).dug.split().0 + i64::from(form.feet_ahead)),
            }),
            None => Anchor::at(Position {
                floor: [east, north, -down],
                heading_deg: (east.atan2(north).to_degrees() / 90.0).round() * 90.0,
            }),
        };
        let order = match form.buried {
            Some(kind) => DmOrder::Place(Pocket { presets: form.presets(kind), ..Pocket::new(kind, anchor) }),
            None => DmOrder::PlaceVein(anchor, None),
        };
        panel.order(Order::Dm, order);
    }
}

fn bend_the_vein(ui: &mut Ui, panel: &mut PanelContext) {
    let SteerForm { face, bend, .. } = panel.state.forms.get::<SteerForm>();
    let is_set = panel.view.mine_secrets().is_some_and(|secrets| secrets.next_bends.contains_key(face));
    let angle = |ui: &mut Ui, degrees: &mut f64, most: f64, [none, less, more]: [&'static str; 3]| {
        let label = move |degrees: f64, _| match degrees {
            0.0 => none.into(),
            _ => format!("{}° {}", degrees.abs(), if degrees < 0.0 { less } else { more }),
        };
        let options: Vec<_> = (-9..=9).map(|nth| f64::from(nth * 10)).filter(|it| it.abs() <= most).collect();
        ui.pick(none, 92.0, degrees, &options, |degrees| label(degrees, ()));
    };
    let order = ui.horizontal(|ui| {
        angle(ui, &mut bend.turn_deg, 90.0, ["Straight", "left", "right"]);
        angle(ui, &mut bend.slope_deg, 80.0, ["Level", "down", "up"]);
        ui.button("Next bend").on_hover_text("In place of the next roll on Table 29").clicked().then_some(Some(*bend))
    });
    let order = order.inner.or((is_set && ui.button("Leave the next bend to the dice").clicked()).then_some(None));
    if let Some(order) = order.map(|bend| DmOrder::Bend(*face, bend)) {
        panel.order(Order::Dm, order);
    }
}

fn call_a_cave_in(ui: &mut Ui, panel: &mut PanelContext) {
    let (mine, (passage, feet)) = (panel.mine(), &mut panel.state.forms.get::<SteerForm>().fall);
    let dug: Vec<_> = mine.passage_ids().filter(|it| mine.passage(*it).dug > Feet::ZERO).collect();
    if !dug.contains(passage) {
        *passage = dug.first().copied().unwrap_or(PassageId::FIRST);
    }
    let called = ui.horizontal(|ui| {
        ui.pick("fall", 92.0, passage, &dug, |id| capitalised(mine.name(id)));
        ui.add(number_box(feet, " ft in").range(0.0..=mine.passage(*passage).dug.get().floor()).max_decimals(0));
        ui.button("Call a cave-in").clicked()
    });
    if called.inner {
        let spot = Spot { passage: *passage, at: Feet::new(*feet) };
        panel.order(Order::Dm, DmOrder::CaveIn(spot));
    }
}

fn call_an_event(ui: &mut Ui, panel: &mut PanelContext) {
    let (is_placer, form) = (panel.mine().claim.site.is_placer(), panel.state.forms.get::<SteerForm>());
    let kinds: Vec<_> =
        HazardKind::ALL.iter().copied().filter(|kind| !is_placer || !kind.def().needs_a_tunnel).collect();
    let called = ui.horizontal(|ui| {
        ui.pick("event", 190.0, &mut form.event, &kinds, title);
        ui.button("Call it").clicked()
    });
    form.ask_who(ui, form.event);
    if called.inner {
        let order = DmOrder::Call(form.event, form.presets(form.event));
        panel.order(Order::Dm, order);
    }
}

/// Controls on a worker's card with which the DM records what happened to him at the table.
pub fn offer_a_workers_fate(ui: &mut Ui, panel: &mut PanelContext, hand: &WorkerView) {
    let (id, damage) = (hand.worker.id, hand.hurt.map_or(0, |hurt| hurt.damage));
    ui.horizontal(|ui| {
        ui.label(RichText::new(icon::GHOST).color(GHOST));
        let fates = [
            (true, "1 damage", DmOrder::Wound(id, damage.saturating_add(1))),
            (damage > 0, "Heal", DmOrder::Wound(id, 0)),
            (!panel.mine().claim.site.is_placer(), "Shaft fall", DmOrder::Drop(id)),
            (true, "Kill", DmOrder::Kill(id)),
        ];
        for (_, _, order) in fates.into_iter().filter(|(offered, label, _)| *offered && ui.button(*label).clicked()) {
            panel.order(Order::Dm, order);
        }
    });
}
