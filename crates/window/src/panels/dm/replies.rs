//! The players who are not in the room: the file that goes to them, and the plans that they send back.

use crate::panels::common::stage::Sight;
use crate::panels::context::PanelContext;
use crate::panels::context::state::{Dialog, PanelState, Tab};
use crate::panels::dialogs::handouts::HandoutsDialog;
use crate::panels::dig::requests::RequestList;
use crate::scene::rig::Aim;
use crate::session::Session;
use crate::ui::phone::OnAPhone;
use crate::ui::picker::Picker;
use crate::ui::widgets::{Widgets, icon};
use bevy_egui::egui::{Id, Ui};
use shiftboss_files::{Fault, Source, reply};
use shiftboss_game::View;
use shiftboss_rules::words::capitalised;

/// What they have sent, until it is refused or put away.
#[derive(Default)]
struct Inbox {
    waiting: Option<RequestList>,
    pasted: String,
    /// Why the last that was given could not be used.
    fault: Option<Fault>,
}

/// Reads their line out of whatever has been pasted or opened. If it is refused, nothing changes.
pub fn receive(text: &str, session: &mut Session, state: &mut PanelState) -> Result<(), Fault> {
    let requests = reply::read(text, &session.view.known)?;
    session.run(false);
    session.go_to(requests.claim);
    let inbox = state.forms.get::<Inbox>();
    *inbox = Inbox { waiting: Some(RequestList::of(requests)), ..Inbox::default() };
    state.tab = Some(Tab::Table);
    Ok(())
}

/// The plans that wait, if they are for the mine in focus.
fn waiting<'a>(state: &'a mut PanelState, view: &View) -> Option<&'a mut RequestList> {
    state
        .forms
        .get::<Inbox>()
        .waiting
        .as_mut()
        .filter(|list| list.requests().claim == view.known.focus && view.secrets.is_some())
}

pub fn draw_the_ghosts(ui: &Ui, sight: Sight, state: &mut PanelState, view: &View) {
    waiting(state, view).into_iter().for_each(|list| list.draw_the_ghosts(ui, sight, &view.known));
}

pub fn show(ui: &mut Ui, panel: &mut PanelContext) {
    ui.section("Players who are not here");
    ui.row(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        if ui
            .button(format!("{} Their file…", icon::PAPER_PLANE_TILT))
            .on_hover_text("Their view and its time-lapse, with no secret")
            .clicked()
        {
            panel.state.open(HandoutsDialog::for_the_players_file(panel.known()));
        }
        if ui.button(format!("{} Open their plans…", icon::FOLDER_OPEN)).clicked() {
            let mut picker = Picker::default();
            picker.ask_to_open("Open the players' plans", "Plans", &["txt"]);
            panel.state.open(OpeningPlans(picker));
        }
    });
    let inbox = panel.state.forms.get::<Inbox>();
    let field = ui.line_to_type(
        Id::new("their plans"),
        &mut inbox.pasted,
        "Or paste their line here",
        ui.available_width() - 16.0,
    );
    inbox.fault.iter().for_each(|fault| ui.warning(capitalised(fault)));
    if field.changed() {
        let pasted = inbox.pasted.clone();
        let fault = receive(&pasted, panel.session, panel.state).err();
        if fault.is_none() {
            field.surrender_focus();
            panel.rig.aim_at(Aim::WholeMine);
        }
        panel.state.forms.get::<Inbox>().fault = fault.filter(|_| !pasted.is_empty());
    }
    offer_each(ui, panel);
}

fn offer_each(ui: &mut Ui, panel: &mut PanelContext) -> Option<()> {
    let (list, mut answer) = (waiting(panel.state, panel.view)?, None);
    for (nth, request) in list.described(&panel.view.known).iter().enumerate() {
        request.show(ui, panel.rig, |ui| {
            if ui.button(if request.can_be_taken { "Refuse" } else { "Put away" }).clicked() {
                answer = Some((nth, false));
            }
            if request.can_be_taken && ui.primary("Take it").clicked() {
                answer = Some((nth, true));
            }
        });
    }
    let (nth, is_taken) = answer?;
    // One that is taken stays in the list, to be offered again if that is undone.
    if is_taken {
        panel.session.give(list.requests().list[nth].orders(&panel.view.known));
    } else {
        list.edit().remove(nth);
    }
    Some(())
}

struct OpeningPlans(Picker);

impl Dialog for OpeningPlans {
    fn show(&mut self, ui: &Ui, panel: &mut PanelContext) -> bool {
        if let Some(path) = self.0.show(ui.ctx()) {
            let fault = Source::read(&path).and_then(|file| receive(&file.text, panel.session, panel.state)).err();
            if fault.is_none() {
                panel.rig.aim_at(Aim::WholeMine);
            }
            panel.state.forms.get::<Inbox>().fault = fault;
        }
        !self.0.is_open()
    }
}
