//! The form that records a fight played at the table: wounds, deaths and the spells that were used.

use crate::panels::context::PanelContext;
use crate::panels::context::ordering_form::OrderingForm;
use crate::panels::context::state::Dialog;
use crate::ui::form::{Form, number, row};
use crate::ui::phone::OnAPhone;
use crate::ui::widgets::Widgets;
use bevy_egui::egui::{Button, Ui};
use shiftboss_game::orders::{Answer, Deed, DelveOrder, DmOrder, PartyOrder, Toll};
use shiftboss_game::views::{ClaimId, IncidentId, Known, MineView, Party, Spell, Who, WorkerView};
use shiftboss_game::{Order, PlayersView};
use shiftboss_rules::named::Named;
use shiftboss_rules::people::Job;

/// Of a large crew, only so many are listed, the characters first.
const MOST_LISTED: usize = 40;

struct Row {
    who: Who,
    name: String,
    hit_points: u32,
    /// Before the fight, and after it.
    left: [u32; 2],
    is_dead: bool,
    /// Those that he had, each with whether he has cast it.
    spells: Vec<(Spell, bool)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Outcome {
    Won,
    Lost,
    Undecided,
}

#[derive(Clone, Copy)]
enum Scene {
    AtTheMine(ClaimId, Option<IncidentId>),
    Below,
}

pub struct TollsForm {
    scene: Scene,
    rows: Vec<Row>,
    outcome: Outcome,
    form: OrderingForm,
}

impl Row {
    fn of(who: Who, name: &str, [left, hit_points]: [u32; 2], spells: &[Spell]) -> Self {
        let spells = spells.iter().map(|spell| (*spell, false)).collect();
        Self { who, name: name.into(), hit_points, left: [left; 2], is_dead: false, spells }
    }

    fn cast(&self) -> impl Iterator<Item = Spell> {
        self.spells.iter().filter(|(_, is_cast)| *is_cast).map(|(spell, _)| *spell)
    }

    fn has_changed(&self) -> bool {
        self.is_dead || self.left[0] != self.left[1] || self.cast().next().is_some()
    }

    fn fill_in(&mut self, ui: &mut Ui) {
        let controls = |ui: &mut Ui| {
            ui.checkbox(&mut self.is_dead, "Dead");
            ui.add_enabled_ui(!self.is_dead, |ui| {
                number(ui, &mut self.left[1], &format!(" of {} hp", self.hit_points), 0..=self.hit_points)
            });
        };
        ui.sides(controls, |ui| _ = ui.bold(&self.name));
        if !self.spells.is_empty() {
            row(ui, "Has cast", |ui| {
                ui.spacing_mut().item_spacing.x = 3.0;
                self.spells.iter_mut().for_each(|(spell, is_cast)| {
                    *is_cast ^= ui.add(ui.small_on_a_desk(Button::new(spell.name())).selected(*is_cast)).clicked()
                });
            });
        }
    }

    fn orders_at_the_mine(&self) -> Vec<DmOrder> {
        let Who::Crew(id) = self.who else { return Vec::new() };
        let wound = (self.left[0] != self.left[1]).then(|| DmOrder::Wound(id, self.hit_points - self.left[1]));
        let spells = self.cast().map(|spell| DmOrder::Party(PartyOrder::Cast(id, spell)));
        spells.chain(if self.is_dead { Some(DmOrder::Kill(id)) } else { wound }).collect()
    }
}

impl TollsForm {
    /// The characters and the guards there are listed.
    pub fn at_the_mine(mine: &MineView, known: &PlayersView, fight: Option<IncidentId>) -> Self {
        let mut hands: Vec<_> =
            mine.crew.iter().filter(|hand| hand.worker.player.is_some() || hand.post.job == Job::Guard).collect();
        hands.sort_by_key(|hand| hand.worker.player.is_none());
        let row = |hand: &WorkerView| {
            let (worker, whole) = (&hand.worker, hand.worker.hit_points(&known.rules));
            let spells = known
                .party
                .iter()
                .find(|partner| partner.id == worker.id)
                .map_or(&[][..], |partner| &partner.spells_left);
            Row::of(Who::Crew(worker.id), &worker.name, [whole.saturating_sub(hand.damage()), whole], spells)
        };
        let (rows, outcome) = (
            hands.into_iter().take(MOST_LISTED).map(row).collect(),
            if fight.is_some() { Outcome::Won } else { Outcome::Undecided },
        );
        Self { scene: Scene::AtTheMine(mine.claim.id, fight), rows, outcome, form: OrderingForm::default() }
    }

    pub fn below(known: Known) -> Self {
        let living = known.expedition.party.members.iter().filter(|member| !member.is_dead);
        let rows = living
            .map(|member| Row::of(member.who, &member.name, [member.left(), member.hit_points], &member.spells))
            .collect();
        let outcome = if known.can(Deed::Prevail) { Outcome::Won } else { Outcome::Undecided };
        Self { scene: Scene::Below, rows, outcome, form: OrderingForm::default() }
    }
}

fn orders_below(rows: &[Row], outcome: Outcome, party: &Party) -> Vec<Order> {
    let toll = |row: &Row| {
        let member = party.members.iter().position(|member| member.who == row.who)?;
        Some(Toll { member, hit_points_left: row.left[1], is_dead: row.is_dead, spells: row.cast().collect() })
    };
    let tolls: Vec<_> = rows.iter().filter(|row| row.has_changed()).filter_map(toll).collect();
    let anyone_stands = rows.iter().any(|row| !row.is_dead && row.left[1] > 0);
    let won = (outcome == Outcome::Won && anyone_stands).then_some(DelveOrder::Do(Deed::Prevail));
    (!tolls.is_empty()).then_some(DelveOrder::Record(tolls)).into_iter().chain(won).map(Order::Delve).collect()
}

impl Dialog for TollsForm {
    fn show(&mut self, ui: &Ui, panel: &mut PanelContext) -> bool {
        let (below, form) =
            (panel.known().below(), Form { title: "What happened at the table", take: "Record it", width: 560.0 });
        let outcomes: &[_] = match self.scene {
            Scene::AtTheMine(_, Some(_)) => &[Outcome::Won, Outcome::Lost, Outcome::Undecided],
            Scene::Below if below.is_some_and(|known| known.can(Deed::Prevail)) => &[Outcome::Won, Outcome::Undecided],
            _ => &[],
        };
        self.form.show(ui, panel.session, form, |ui| {
            ui.choice(&mut self.outcome, outcomes, |outcome| {
                ["The party won", "It lost", "It is not over"][outcome as usize].into()
            });
            self.rows.iter_mut().for_each(|row| row.fill_in(ui));
            let orders = match self.scene {
                Scene::Below => below
                    .map(|known| orders_below(&self.rows, self.outcome, &known.expedition.party))
                    .unwrap_or_default(),
                Scene::AtTheMine(claim, fight) => {
                    let tolls = self.rows.iter().flat_map(Row::orders_at_the_mine).map(|order| Order::Dm(claim, order));
                    let fight = fight.filter(|_| self.outcome != Outcome::Undecided);
                    tolls
                        .chain(
                            fight.map(|id| Order::Answer(claim, (id, Answer::Declare(self.outcome == Outcome::Won)))),
                        )
                        .collect()
                }
            };
            if orders.is_empty() { Err("Nothing has changed.".into()) } else { Ok(orders) }
        })
    }
}
