//! The Steer panel: the DM's own water, lairs, markers, bends, cave-ins and events.

use crate::panels::common::creature_list::pick_a_creature;
use crate::panels::context::PanelContext;
use crate::panels::dm::{creatures, secrets};
use crate::ui::phone::OnAPhone;
use crate::ui::widgets::{Widgets, number_box};
use bevy_egui::egui::{Id, Ui};
use shiftboss_game::orders::{Correction, DmOrder};
use shiftboss_game::views::{
    Anchor, Bend, FaceId, HazardKind, PassageId, Pocket, Position, Presets, ScriptedEvent, Spot,
};
use shiftboss_game::{Order, View};
use shiftboss_rules::calendar::{SHIFTS_PER_WEEK, ShiftNumber};
use shiftboss_rules::fight::Creature;
use shiftboss_rules::limits;
use shiftboss_rules::named::Named;
use shiftboss_rules::units::Feet;
use shiftboss_rules::words::capitalised;

/// An event can be scripted up to two years ahead.
const WEEKS_OFFERED: u32 = 96;

#[derive(Clone, Copy, PartialEq)]
enum Buried {
    Pocket(HazardKind),
    Vein,
    Marker,
}

/// Who is in a lair, or comes in an event.
#[derive(Default)]
struct Dwellers {
    creature: Option<Creature>,
    /// 0 leaves it to the dice.
    count: u32,
}

pub struct SteerForm {
    face: FaceId,
    buried: Buried,
    /// The passage that it lies ahead in. With none, it lies at `place`: so many feet east, north and down.
    past: Option<PassageId>,
    place: [i32; 3],
    feet_ahead: u32,
    dwellers: Dwellers,
    note: String,
    bend: Bend,
    fall: (PassageId, f64),
    event: HazardKind,
    comers: Dwellers,
    /// The week that the event is for. 0 is now.
    week: u32,
}

impl Default for SteerForm {
    fn default() -> Self {
        Self {
            face: FaceId::ONE,
            buried: Buried::Pocket(HazardKind::Breach),
            past: Some(PassageId(1)),
            place: [0, 60, 30],
            feet_ahead: 50,
            dwellers: Dwellers::default(),
            note: String::new(),
            bend: Bend::default(),
            fall: (PassageId(1), 10.0),
            event: HazardKind::Raid,
            comers: Dwellers::default(),
            week: 0,
        }
    }
}

impl Dwellers {
    fn presets(&self, kind: HazardKind) -> Presets {
        let takes = |key| kind.def().takes.contains(&key);
        Presets {
            creature: self.creature.filter(|_| takes("creature")),
            count: Some(self.count).filter(|count| *count > 0 && takes("count")),
            ..Presets::default()
        }
    }

    fn ask(&mut self, ui: &mut Ui, id: &str, kind: HazardKind, view: &View) {
        if kind.def().takes.contains(&"creature") {
            ui.row(|ui| {
                pick_a_creature(ui, id, &mut self.creature, view.creatures(), "Any creature");
                let label = |count: f64, _| if count == 0.0 { "Any number".into() } else { count.to_string() };
                ui.add(number_box(&mut self.count, "").range(0..=limits::BAND).speed(0.1).custom_formatter(label));
            });
        }
    }
}

fn title(kind: HazardKind) -> String {
    kind.def().title.into()
}

pub fn show(ui: &mut Ui, panel: &mut PanelContext) {
    secrets::list(ui, panel);
    crate::panels::delve::atlas::list_the_places(ui, panel);
    if !panel.mine().claim.stage.is_over() {
        steer_the_mine(ui, panel);
    }
    creatures::list(ui, panel);
}

fn steer_the_mine(ui: &mut Ui, panel: &mut PanelContext) {
    let mine = panel.mine();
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
    ui.section("Events");
    if mine.length() > Feet::ZERO {
        call_a_cave_in(ui, panel);
    }
    call_an_event(ui, panel);
}

fn place_something(ui: &mut Ui, panel: &mut PanelContext) {
    let (mine, form) = (panel.mine(), panel.state.forms.get::<SteerForm>());
    let kinds = HazardKind::ALL.iter().copied().filter(|kind| kind.def().in_the_rock);
    let kinds: Vec<_> = kinds.map(Buried::Pocket).chain([Buried::Vein, Buried::Marker]).collect();
    // Those with a face come first.
    let mut ends: Vec<_> =
        mine.own_passages().filter(|passage| !mine.is_the_shaft(passage.id)).map(|passage| Some(passage.id)).collect();
    ends.sort_by_key(|id| id.is_some_and(|id| mine.passage(id).face.is_none()));
    ends.push(None);
    form.past = ends.iter().copied().find(|end| *end == form.past).unwrap_or(ends[0]);
    ui.row(|ui| {
        ui.pick("buried", 130.0, &mut form.buried, &kinds, |buried| match buried {
            Buried::Pocket(kind) => title(kind),
            Buried::Vein => "Another vein".into(),
            Buried::Marker => "A marker".into(),
        });
        ui.pick("past", 160.0, &mut form.past, &ends, |end| {
            end.map_or("At a place".into(), |id| format!("Ahead in {}", mine.name(id)))
        });
    });
    match form.buried {
        Buried::Pocket(kind) => form.dwellers.ask(ui, "dwellers", kind, panel.view),
        Buried::Marker => {
            _ = ui.line_to_type(
                Id::new("marker's note"),
                &mut form.note,
                "What you are shown when the dig stops there",
                285.0,
            )
        }
        Buried::Vein => {}
    }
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
            Buried::Pocket(kind) => {
                DmOrder::Place(Pocket { presets: form.dwellers.presets(kind), ..Pocket::new(kind, anchor) })
            }
            Buried::Vein => DmOrder::PlaceVein(anchor, None),
            Buried::Marker => DmOrder::PlaceMarker(anchor, form.note.clone()),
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
    let order = ui.row(|ui| {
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
    let called = ui.row(|ui| {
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
    let next_week = panel.view.known.now.0.div_ceil(SHIFTS_PER_WEEK) + 1;
    let weeks: Vec<_> = [0].into_iter().chain(next_week..next_week + WEEKS_OFFERED).collect();
    form.week = if form.week == 0 { 0 } else { form.week.max(next_week) };
    ui.row(|ui| {
        ui.pick("event", 170.0, &mut form.event, &kinds, title);
        ui.pick("week", 110.0, &mut form.week, &weeks, |week| match &panel.view.known.options.calendar {
            _ if week == 0 => "Now".into(),
            Some(calendar) => {
                format!("Week {week}: {}", calendar.day_of(ShiftNumber::first_of_week(week)))
            }
            None => format!("In week {week}"),
        });
    });
    form.comers.ask(ui, "comers", form.event, panel.view);
    if ui.button(if form.week == 0 { "Call it" } else { "Script it" }).clicked() {
        let order = match (form.week, form.event, form.comers.presets(form.event)) {
            (0, kind, presets) => DmOrder::Call(kind, presets),
            (week, kind, presets) => DmOrder::Correct(Correction::Script(ScriptedEvent { week, kind, presets })),
        };
        panel.order(Order::Dm, order);
    }
}
