//! Two crews in the same rock, one at each face, by Table 27.

use crate::ui::theme::{self, LAMP, WATER};
use crate::ui::widgets::{Widgets, icon};
use bevy_egui::egui::Ui;
use shiftboss_exhibits::demo::staging::Contest;
use shiftboss_game::PlayersView;
use shiftboss_game::views::FaceId;
use shiftboss_rules::calendar::SHIFTS_PER_WEEK;
use shiftboss_rules::digging::{Rock, rate};
use shiftboss_rules::named::Named;
use shiftboss_rules::people::Race;
use shiftboss_rules::units::CU_FT_PER_FT;
use shiftboss_rules::words::{capitalised, figure};

/// Returns a contest that is to be run from its start.
pub fn show(ui: &mut Ui, shown: Contest, view: &PlayersView) -> Option<Contest> {
    let (mut contest, rules) = (shown, &view.rules);
    ui.sides(|ui| _ = ui.note(rules.digging.mark), |ui| _ = ui.title("Table 27: a week's digging", 22.0));
    ui.field("Rock", |ui| ui.choice(&mut contest.rock, Rock::ALL, capitalised));
    let a_shift = contest.crews.map(|(race, count)| f64::from(count) * rate(rules, race, contest.rock));
    let furthest = a_shift[0].max(a_shift[1]) * f64::from(view.options.work_days) / CU_FT_PER_FT;
    let dug = |face: FaceId| view.mine().drift(face).dug.get();
    for ((race, count), (&face, color)) in
        contest.crews.iter_mut().zip(FaceId::FROM_THE_SHAFT.iter().zip([LAMP, WATER]))
    {
        ui.card(theme::slab(), |ui| {
            ui.field(&format!("Face {face}"), |ui| {
                ui.pick(&face.to_string(), 150.0, race, Race::ALL, capitalised);
                let room = race.digging(rules).at_a_face;
                *count = room.min(*count);
                ui.stepper(count, 1..=room);
            });
            let [rate, a_humans] = [*race, Race::Human].map(|race| rate(rules, race, shown.rock));
            let room = race.digging(rules).at_a_face;
            ui.label(format!(
                "Each digs {rate} cubic feet a shift, so he counts as {} for the yield. {room} fit at a face.",
                figure(rate / a_humans, 2)
            ));
            ui.meter((dug(face) / furthest) as f32, color);
            ui.title(format!("{} ft", figure(dug(face), 1)), 26.0);
        });
    }
    let lead = dug(FaceId::ONE) - dug(FaceId::TWO);
    let standing = match shown.crews[usize::from(lead < 0.0)] {
        _ if view.now.0 < SHIFTS_PER_WEEK => format!("Day {}", view.now.day().max(1)),
        _ if lead == 0.0 => "A dead heat.".into(),
        (race, count) => format!("{} by {} ft.", capitalised(race.counted(count)), figure(lead.abs(), 1)),
    };
    let mut again = false;
    ui.sides(
        |ui| again = ui.primary(format!("{} Race again", icon::FLAG_CHECKERED)).clicked(),
        |ui| _ = ui.title(standing, 22.0),
    );
    (again || contest != shown).then_some(contest)
}
