//! What the players ask for from afar, as cards and as ghosts in the scene. They and the DM are shown it alike.

use crate::panels::common::bearings::tag;
use crate::panels::common::stage::Sight;
use crate::panels::pen::chalk::outline;
use crate::scene::mesh::course::in_the_scene;
use crate::scene::rig::{Aim, Rig};
use crate::ui::phone::OnAPhone;
use crate::ui::theme::{self, WATER};
use crate::ui::widgets::{Widgets, icon};
use bevy::math::Vec3;
use bevy_egui::egui::{Align2, RichText, Stroke, Ui, vec2};
use shiftboss_game::PlayersView;
use shiftboss_game::requests::{Request, Requests};
use shiftboss_game::views::{Passage, Spot};
use std::sync::{Arc, Weak};

pub struct Described {
    pub title: String,
    lines: Vec<String>,
    /// For a plan that can be dug.
    passage: Option<Passage>,
    /// Whether carrying it out would change anything.
    pub can_be_taken: bool,
}

pub struct RequestList {
    requests: Requests,
    /// With the view that they were worked out on.
    described: Option<(Weak<PlayersView>, Arc<[Described]>)>,
}

impl Described {
    fn of(request: &Request, view: &PlayersView) -> Self {
        let (title, lines) = request.in_words(view);
        match request {
            Request::Orders(_) if lines.is_empty() => {
                Self { title, lines: vec!["The foreman has them.".into()], passage: None, can_be_taken: false }
            }
            Request::Orders(_) => Self { title, lines, passage: None, can_be_taken: true },
            Request::Dig(dig) if dig.is_laid_out(view.mine()) => {
                Self { title, lines: vec!["It is among the mine's plans.".into()], passage: None, can_be_taken: false }
            }
            Request::Dig(dig) => {
                let passage = dig.proposal(view.mine()).ok().map(|proposal| proposal.passage);
                Self { title, lines, can_be_taken: passage.is_some(), passage }
            }
        }
    }

    /// `buttons` are laid out from the right of its title.
    pub fn show(&self, ui: &mut Ui, rig: &mut Rig, buttons: impl FnOnce(&mut Ui)) {
        ui.card(theme::slab().inner_margin(8).stroke((1.0, WATER)), |ui| {
            ui.spacing_mut().item_spacing = vec2(3.0, 2.0);
            let title = RichText::new(&self.title).font(theme::bold(14.5));
            ui.sides(buttons, |ui| {
                if ui.words_to_click(title).clicked()
                    && let Some(Spot { passage, at }) = self.passage.as_ref().and_then(|passage| passage.off)
                {
                    rig.aim_at(Aim::Place(passage, (at.get() as f32 - 60.0).max(0.0), at.get() as f32));
                }
            });
            self.lines.iter().for_each(|line| _ = ui.note(line));
        });
    }
}

impl RequestList {
    pub fn of(requests: Requests) -> Self {
        Self { requests, described: None }
    }

    pub fn requests(&self) -> &Requests {
        &self.requests
    }

    pub fn edit(&mut self) -> &mut Vec<Request> {
        self.described = None;
        &mut self.requests.list
    }

    /// `view` must be looking at their mine.
    pub fn described(&mut self, view: &Arc<PlayersView>) -> Arc<[Described]> {
        self.described.take_if(|(of, _)| !of.ptr_eq(&Arc::downgrade(view)));
        let describe =
            || (Arc::downgrade(view), self.requests.list.iter().map(|request| Described::of(request, view)).collect());
        self.described.get_or_insert_with(describe).1.clone()
    }

    pub fn draw_the_ghosts(&mut self, ui: &Ui, sight: Sight, view: &Arc<PlayersView>) {
        let painter = &ui.painter_at(sight.stage.rect);
        for (title, passage) in self.described(view).iter().filter_map(|it| Some((&it.title, it.passage.as_ref()?))) {
            passage
                .line
                .iter()
                .for_each(|stretch| _ = outline(painter, sight, (stretch, passage.size), Stroke::new(2.0, WATER)));
            let roof =
                in_the_scene(passage.floor_at(passage.planned.times(0.5))) + Vec3::Y * passage.size.height_ft as f32;
            sight.stage.project(sight.rig, roof).inspect(|at| {
                tag(
                    painter,
                    *at - vec2(0.0, 8.0),
                    Align2::CENTER_BOTTOM,
                    format!("{} {title}", icon::ENVELOPE_SIMPLE),
                    WATER,
                )
            });
        }
    }
}
