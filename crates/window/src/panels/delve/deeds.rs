//! What the party can do, grouped by what it is done to, each with its odds and its time.

use crate::panels::common::tolls::TollsForm;
use crate::panels::context::PanelContext;
use crate::panels::delve::DelveForm;
use crate::ui::phone::OnAPhone;
use crate::ui::theme;
use crate::ui::theme::{CHALK, DUST, INK, LAMP};
use crate::ui::widgets::{Widgets, icon, write_up_to};
use bevy_egui::egui::{Align2, Button, Ui, vec2};
use shiftboss_game::orders::Deed;
use shiftboss_game::views::{Advice, CellId, DeedOffer, Edge, Fitting, Goal, Known, Motion, Unexplored, Way, WayOn};
use shiftboss_rules::exploring::Ticks;
use shiftboss_rules::named::Named;
use shiftboss_rules::words::capitalised;

const MOST_LEADS: usize = 4;

struct DeedRow {
    choice: Advice,
    label: String,
    odds: Option<String>,
    time: Ticks,
    about: String,
}

struct Group {
    title: String,
    /// For a hollow wall whose fittings can be tried: its side, and the motion that their wear suggests.
    catch: Option<(Way, Motion)>,
    rows: Vec<DeedRow>,
}

pub struct Choices {
    pub advice: Option<Advice>,
    groups: Vec<Group>,
}

impl DeedRow {
    fn of(DeedOffer { deed, label, time, odds, about }: DeedOffer) -> Self {
        Self { choice: Advice::Do(deed), label, odds, time, about }
    }
}

fn arrow(way: Way) -> &'static str {
    [icon::ARROW_UP, icon::ARROW_RIGHT, icon::ARROW_DOWN, icon::ARROW_LEFT][way as usize]
}

/// The heading for one side of the party's square, if that side has anything of note.
fn title_of(known: Known, way: Way) -> Option<String> {
    let what = match known.here().edge(way) {
        Edge::Door(door) if !door.hang.is_open() => capitalised(door.barrier.in_words()),
        Edge::Curtain => "A curtain".into(),
        Edge::Plaster => "Hollow plaster".into(),
        Edge::Hollow(_) => "A hollow in the wall".into(),
        _ => {
            capitalised(
                known
                    .beside(way)
                    .filter(|cell| cell.omen.is_some() && !cell.is_trodden && cell.snare.is_none())?
                    .omen?,
            ) + " on the floor"
        }
    };
    Some(format!("{} {what}", arrow(way)))
}

fn ways_to_go(known: Known) -> Vec<DeedRow> {
    let (routes, here) = (known.routes(), known.here().drawn);
    let row = |goal, to: CellId, label: String, about: &str| {
        let (feet, time) = routes.measure(to)?;
        Some(DeedRow { choice: Advice::Go(goal), label, odds: Some(format!("{feet} ft")), time, about: about.into() })
    };
    let mut leads = routes.leads();
    leads.retain(|lead| lead.cell != known.expedition.here);
    let likeliest = routes.likeliest_lead();
    let shown = leads.into_iter().enumerate().filter(|(nth, lead)| *nth < MOST_LEADS || Some(*lead) == likeliest);
    let explore = shown.filter_map(|(_, WayOn { cell, what })| {
        let drawn = known.chart[cell].drawn;
        let [x, y] = drawn.offset_from(here);
        let way = match () {
            _ if y.abs() >= x.abs() => {
                if y < 0 {
                    Way::Back
                } else {
                    Way::Ahead
                }
            }
            _ => {
                if x < 0 {
                    Way::Left
                } else {
                    Way::Right
                }
            }
        };
        let what = match what {
            Unexplored::Passage(_) => "Passage",
            Unexplored::Door(_) => "Door",
            Unexplored::Wall(side) if known.chart[cell].edge(side) == Edge::Curtain => "Curtain",
            Unexplored::Wall(_) => "Hollow",
            Unexplored::Room => "Room",
            Unexplored::Climb(climb) => ["Stairs up", "Stairs down", "Rug"][climb as usize],
        };
        let label = if drawn.level == here.level {
            format!("{} {what}", arrow(way))
        } else {
            format!("{} {what}, level {}", icon::STAIRS, drawn.level + 1)
        };
        row(Goal::Beyond(cell), cell, label, "The party walks there, and on along a passage until something stops it.")
    });
    let home = row(
        Goal::Cell(CellId::BREACH),
        CellId::BREACH,
        format!("{} The way out", icon::SIGN_OUT),
        "Mapped ground is crossed five times as fast, but doors will have swung shut.",
    );
    explore.chain(home.filter(|_| known.expedition.here != CellId::BREACH)).collect()
}

impl Choices {
    pub fn of(known: Known) -> Self {
        let (advice, mut offers, mut groups) = (known.advice(), known.offers(), Vec::new());
        let mut take = |belongs: &dyn Fn(Deed) -> bool| {
            offers.extract_if(.., |offer| belongs(offer.deed)).map(DeedRow::of).collect::<Vec<_>>()
        };
        let mut add = |title: String, catch, rows: Vec<DeedRow>| {
            groups.extend((!rows.is_empty()).then_some(Group { title, catch, rows }))
        };
        let urgent = known
            .expedition
            .foes
            .as_ref()
            .map(|foes| capitalised(foes.band(known.rules)))
            .or(known.expedition.held_by.map(|snare| format!("Shut in: {snare}")));
        if let Some(title) = urgent {
            add(title, None, take(&|_| true));
            return Self { advice, groups };
        }
        let is_for_the_party = |deed| matches!(deed, Deed::Rest | Deed::HoleUp | Deed::Cast(_, None));
        let due = take(&|deed| is_for_the_party(deed) && advice == Some(Advice::Do(deed)));
        add(if known.expedition.is_weary() { "The party is weary" } else { "Due now" }.into(), None, due);
        let is_of_the_room = |deed| {
            matches!(
                deed,
                Deed::MapTheRoom | Deed::Take | Deed::SearchTheRoom | Deed::LiftTheRug | Deed::Climb | Deed::Leave
            )
        };
        let here = take(&|deed| is_of_the_room(deed) || deed == Deed::Tap && known.room().is_some());
        add(known.room().map_or("Here".into(), |room| format!("The {}", room.name)), None, here);
        for (way, title) in Way::each().filter_map(|way| Some((way, title_of(known, way)?))) {
            let mut rows = take(&|deed| deed.way() == Some(way));
            rows.extend(known.offer(Deed::Step(way)).map(DeedRow::of));
            add(
                title,
                if let Edge::Hollow(Some(motion)) = known.here().edge(way) { Some((way, motion)) } else { None },
                rows,
            );
        }
        let mut ways = ways_to_go(known);
        if let Some(Unexplored::Passage(way)) = known.unexplored_at(known.here()) {
            ways.splice(
                ..0,
                known
                    .offer(Deed::Step(way))
                    .map(|offer| DeedRow { label: format!("{} Step on", arrow(way)), ..DeedRow::of(offer) }),
            );
        }
        add("Go".into(), None, ways);
        add("The party".into(), None, take(&|deed| deed.way().is_none()));
        let named = |row: DeedRow| match row.choice {
            Advice::Do(deed) if let Some(way) = deed.way() => {
                DeedRow { label: format!("{} {}", arrow(way), row.label), ..row }
            }
            _ => row,
        };
        add("Round about".into(), None, take(&|_| true).into_iter().map(named).collect());
        Self { advice, groups }
    }
}

pub fn show(ui: &mut Ui, panel: &mut PanelContext, known: Known) {
    if known.expedition.ending.is_some() {
        return;
    }
    let choices = crate::panels::delve::choices(panel, known);
    ui.spacing_mut().item_spacing.y = 3.0;
    if panel.session.is_walking() {
        ui.section("On the move");
        if ui.add_sized([ui.available_width(), 28.0], Button::new("Halt (Space)")).clicked() {
            panel.session.halt();
        }
        return;
    }
    for group in &choices.groups {
        ui.section(&group.title);
        group.catch.inspect(|catch| offer_the_fittings(ui, panel, known, *catch));
        group.rows.iter().for_each(|row| offer(ui, panel, known, row, choices.advice == Some(row.choice)));
    }
    if let Some(foes) = &known.expedition.foes {
        let row = foes.creature.row(known.rules);
        ui.note(format!("Hit dice {}, armour class {}, morale {}.", row.hit_dice, row.armour_class, row.morale));
        if let Some(won) = known.offer(Deed::Prevail).filter(|_| panel.view.secrets.is_some()) {
            ui.note(format!("{} If it was fought at the table:", icon::LOCK_SIMPLE));
            offer(ui, panel, known, &DeedRow::of(won), false);
            if ui.button("With wounds, deaths or spells…").clicked() {
                panel.state.open(TollsForm::below(known));
            }
        }
    }
    if known.routes().steps_to(CellId::BREACH).is_none() {
        ui.warning("The map shows no way back. There is one: explore until the party knows where it is.");
    }
}

fn offer(ui: &mut Ui, panel: &mut PanelContext, known: Known, row: &DeedRow, is_lit: bool) {
    let button = Button::new("").min_size(vec2(ui.available_width(), 26.0));
    // Only the highlighted button is filled. Filling all would hide it, and cost 10% of a software-rendered frame.
    let response = ui.add(if is_lit { button.fill(LAMP) } else { button.frame_when_inactive(false) });
    if !is_lit && !response.hovered() {
        ui.painter().rect_filled(response.rect.with_max_x(response.rect.left() + 3.0), 0.0, theme::EDGE);
    }
    let (rect, painter, [strong, weak]) =
        (response.rect.shrink2(vec2(8.0, 0.0)), ui.painter(), if is_lit { [INK; 2] } else { [CHALK, DUST] });
    let cost = row
        .odds
        .iter()
        .cloned()
        .chain((row.time > Ticks::NONE).then(|| row.time.to_string()))
        .collect::<Vec<_>>()
        .join(" · ");
    let cost = painter.text(rect.right_center(), Align2::RIGHT_CENTER, cost, theme::plain(12.5), weak);
    let font = if is_lit { theme::bold(14.0) } else { theme::plain(14.0) };
    write_up_to(painter, rect.left_center(), cost.left() - 4.0, &row.label, (font, strong));
    if response.hovered() || response.has_focus() {
        panel.state.forms.get::<DelveForm>().considered = Some(row.time);
        if let Advice::Go(Goal::Cell(to) | Goal::Beyond(to)) = row.choice {
            panel.state.forms.get::<DelveForm>().bound_for = Some(to);
        }
    }
    let shows_odds = panel.view.shows_odds();
    let explain = |ui: &mut Ui| {
        ui.label(&row.about);
        let risk = known.risk_of(if let Advice::Do(deed) = row.choice { Some(deed) } else { None }, row.time);
        if known.expedition.foes.is_none() && risk.percent() > 0.0 && shows_odds {
            ui.warning(format!("That a wandering check comes up meanwhile: {risk}."));
        }
        if is_lit && !ui.is_a_phone() {
            ui.note("Enter does this.");
        }
    };
    if response.on_hover_ui(explain).clicked() {
        panel.session.follow(row.choice);
    }
}

fn offer_the_fittings(ui: &mut Ui, panel: &mut PanelContext, known: Known, (way, worn_by): (Way, Motion)) {
    ui.note(format!("{} Say how it is worked:", worn_by.clue()));
    let mut motion = panel.state.forms.get::<DelveForm>().motion.unwrap_or(Motion::Turn);
    ui.choice(&mut motion, Motion::ALL, capitalised);
    panel.state.forms.get::<DelveForm>().motion = Some(motion);
    let tries = Fitting::ALL.iter().filter_map(|fitting| known.offer(Deed::Work(way, motion, *fitting)));
    tries.for_each(|tried| offer(ui, panel, known, &DeedRow::of(tried), false));
    ui.note("Or leave it to the dice:");
}
