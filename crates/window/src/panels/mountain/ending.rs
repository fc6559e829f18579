//! A mountain's ending: the mine grows again in twenty seconds, with its chronicle, and then its story is told beside it.

use crate::panels::common::lists::scrolling;
use crate::panels::common::stage::{SceneArea, crop_scene_for_panels, take_drags};
use crate::panels::common::story;
use crate::panels::company::ending::draw_the_fortunes;
use crate::panels::company::offer_the_seed;
use crate::panels::context::state::Dialog;
use crate::panels::context::{Exit, PanelContext};
use crate::scene::rig::cropping::Margins;
use crate::scene::rig::{Aim, Outlook};
use crate::ui::phone::OnAPhone;
use crate::ui::picker::Picker;
use crate::ui::theme::{self, LAMP, STONE};
use crate::ui::widgets::{Widgets, icon};
use bevy_egui::egui::{self, Ui};
use shiftboss_files::export;
use shiftboss_files::save_folder::{file_name, file_stem};
use shiftboss_game::epilogue::{Epilogue, epilogue};
use shiftboss_game::mountain::MountainView;
use shiftboss_game::orders::CompanyOrder;
use shiftboss_game::views::{A_STRIKE, Ending, Entry, News};
use shiftboss_rules::words::figure;

const WIDTH: f32 = 380.0;
const LINES_OF_CHRONICLE: usize = 9;

/// Whether this showing of the ending has begun with the mine's growth.
#[derive(Default)]
pub struct HasLookedBack(pub bool);

pub fn show(ui: &mut Ui, panel: &mut PanelContext, known: &MountainView) {
    let Some(Epilogue { title, paragraphs, .. }) = epilogue(known.view) else { return panel.session.next_moment() };
    if !std::mem::replace(&mut panel.state.forms.get::<HasLookedBack>().0, true) {
        panel.session.look_back();
        panel.rig.walk(None);
        panel.rig.look(Outlook::Cutaway);
        panel.rig.aim_at(Aim::WholeMine);
    }
    crop_scene_for_panels(ui, panel.rig, Margins::default());
    let frame = egui::Frame::NONE.fill(STONE).inner_margin(egui::Margin::symmetric(8, 12));
    let side = match ui.is_upright() {
        true => egui::Panel::bottom("ending").exact_size(0.6 * ui.available_height()),
        false => egui::Panel::right("ending").exact_size(WIDTH),
    };
    side.resizable(false).frame(frame).show(ui, |ui| {
        scrolling(ui, "ending", |ui| {
            if panel.session.retrospect.is_some() {
                return tell_the_chronicle(ui, panel);
            }
            ui.label(egui::RichText::new(title).font(theme::display(32.0)).color(LAMP));
            offer_what_comes_next(ui, panel, known);
            paragraphs.iter().for_each(|paragraph| _ = ui.label(paragraph));
            if panel.session.game().going_back().was_used {
                ui.note("Undo was used to go back past the dice.");
            }
            draw_the_fortunes(ui, known.view, known.campaign, 130.0);
        })
    });
    let stage = SceneArea::within(ui, ui.available_rect_before_wrap());
    panel.rig.stage = stage.shares(stage.rect);
    take_drags(ui, stage, panel.rig);
}

fn tell_the_chronicle(ui: &mut Ui, panel: &mut PanelContext) {
    let Some((then, progress)) = panel.session.retrospect.as_ref().map(|it| (it.frame().clone(), it.progress())) else {
        return;
    };
    ui.label(egui::RichText::new(&then.mine().claim.name).font(theme::display(32.0)).color(LAMP));
    let skip = |ui: &mut Ui| _ = panel.session.retrospect.take_if(|_| ui.button("Skip").clicked());
    ui.sides(skip, |ui| {
        _ = ui.title(format!("Week {}: {} ft", then.now.week(), figure(then.mine().length().get(), 0)), 22.0)
    });
    ui.meter(progress, LAMP);
    let is_notable = |entry: &&Entry| {
        matches!(entry.news, News::Death | News::Rescue | News::Theft | News::Fight) || entry.text.starts_with(A_STRIKE)
    };
    then.story
        .iter()
        .rev()
        .filter(is_notable)
        .take(LINES_OF_CHRONICLE)
        .for_each(|entry| story::line(ui, entry, Some(&then.options)));
}

fn offer_what_comes_next(ui: &mut Ui, panel: &mut PanelContext, known: &MountainView) {
    let company = &known.campaign.company;
    ui.horizontal_wrapped(|ui| {
        if ui.primary(format!("{} Save the poster", icon::IMAGE)).clicked() {
            let mut picker = Picker::default();
            picker.ask_to_save("Save the poster", &format!("{}.png", file_stem(&known.mine.claim.name)));
            panel.state.open(SaveThePoster(picker));
        }
        if ui.button("Play again").clicked() {
            panel.leave = Some(Exit::ToNewCampaign(company.venture));
        }
        if ui.button("Watch it again").clicked() {
            panel.session.look_back();
        }
        if matches!(company.ending, Some((Ending::Paid, _))) && ui.button("Play on, with no debt").clicked() {
            panel.tell_the_company(CompanyOrder::PlayOn);
        }
        if ui.button("Look around").clicked() {
            panel.session.next_moment();
        }
        if ui.button("Title screen").clicked() {
            panel.leave = Some(Exit::ToTitle);
        }
        offer_the_seed(ui, panel);
    });
}

struct SaveThePoster(Picker);

impl Dialog for SaveThePoster {
    fn show(&mut self, ui: &Ui, panel: &mut PanelContext) -> bool {
        if let Some(path) = self.0.show(ui.ctx()) {
            match export::write_a_poster(panel.known(), &path) {
                Ok(()) => panel.session.remarks.say(format!("The poster is saved as {}.", file_name(&path)), false),
                Err(fault) => panel.session.remarks.say(fault, true),
            }
        }
        !self.0.is_open()
    }
}
