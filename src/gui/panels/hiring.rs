//! The form that hires workers, and the controls that give them their posts.

use super::Desk;
use crate::game::Order;
use crate::gui::widgets::{Widgets, icon};
use crate::rules::Rules;
use crate::rules::calendar::Watch;
use crate::rules::digging::FaceRoom;
use crate::rules::find::Site;
use crate::rules::named::Named;
use crate::rules::people::{Job, Race, Strength};
use crate::rules::words::{capitalised, figure};
use crate::sim::crew::{CrewOrder, Hiring, Post};
use crate::sim::muster::Duty;
use crate::sim::workings::Face;
use bevy_egui::egui::{Button, ComboBox, RichText, Ui};

pub struct Form(Hiring);

impl Default for Form {
    fn default() -> Self {
        Self(Hiring::of(4, Race::Human, Post::default()))
    }
}

pub fn pick_race(ui: &mut Ui, chosen: &mut Race, site: Site, rules: &Rules) {
    ComboBox::from_id_salt("race").width(116.0).selected_text(capitalised(*chosen)).show_ui(ui, |ui| {
        ui.set_width(300.0);
        ui.spacing_mut().item_spacing.y = 0.0;
        for &race in Race::ALL {
            let wage = rules.monthly_wage(race, Job::Dig).times(0.25);
            let rate = if site.is_placer() {
                String::new()
            } else {
                format!("{} cu ft a shift, ", figure(rules.rate(race, site.rock), 0))
            };
            let terms = RichText::new(format!("{rate}{wage} a week")).size(12.5);
            if ui.add(Button::selectable(race == *chosen, capitalised(race)).right_text(terms)).clicked() {
                *chosen = race;
            }
        }
    });
}

/// Returns whether the post was changed.
pub fn pick_post(ui: &mut Ui, post: &mut Post, site: Site) -> bool {
    let before = *post;
    let label = |job| capitalised(Post::of(job).work(site));
    if site.is_placer() {
        ui.field("Job", |ui| ui.choice(&mut post.job, &[Job::Dig, Job::Guard], label));
    } else {
        ui.field("Job", |ui| ui.choice(&mut post.job, &[Job::Dig, Job::Shore, Job::Help, Job::Guard], label));
        ui.field("", |ui| ui.choice(&mut post.job, &[Job::Bail, Job::Smelt, Job::Cut], label));
    }
    ui.field("Watch", |ui| {
        ui.choice(&mut post.watch, Watch::ALL, |watch| watch.to_string());
        if post.job == Job::Dig && !site.is_placer() {
            ui.add_space(10.0);
            ui.weak("Face");
            ui.choice(&mut post.face, Face::ALL, |face| face.to_string());
        }
    });
    *post != before
}

pub fn show(ui: &mut Ui, desk: &mut Desk) {
    let (mine, rules) = (desk.mine(), &desk.known().rules);
    let (is_a_campaign, Form(hiring), site) = (desk.campaign().is_some(), &mut desk.papers.hiring, mine.claim.site);
    ui.field("Who", |ui| {
        pick_race(ui, &mut hiring.race, site, rules);
        ui.stepper(&mut hiring.count, 1..=1000);
    });
    pick_post(ui, &mut hiring.post, site);
    let Hiring { count, race, post, .. } = *hiring;
    if is_a_campaign && post.job == Job::Dig {
        ui.note("Miners are scarce, and are hired in Town. Other hands can be had here, and are paid off once they are not needed.");
        return;
    }
    let advice = match post.job {
        Job::Dig if site.is_placer() => "Any number can pan.".into(),
        Job::Dig => {
            let (mut room, there) = (FaceRoom::default(), Duty::Work(mine.worksites[post.face as usize]));
            let gang = mine.crew.iter().filter(|hand| hand.duties[post.watch as usize] == there);
            gang.for_each(|hand| _ = room.admit(hand.worker.race, rules));
            match (0..1000).take_while(|_| room.admit(race, rules)).count() as u32 {
                0 => "There is no more room there on that watch.".into(),
                places => format!("There is room there for {}.", race.counted(places)),
            }
        }
        Job::Shore if rules.shores_alone(race, Strength::default()) => "Strong enough to stand a set alone.".into(),
        Job::Shore => "Each needs a helper on his watch, or a mule.".into(),
        Job::Help => "Each serves a shorer or the smelter on his watch.".to_string(),
        Job::Bail => "Each lifts water with a bucket, or with a pump.".into(),
        Job::Guard => "They turn out on any watch.".into(),
        Job::Smelt => "A smelter needs one, and helpers if it is not small.".into(),
        Job::Cut => "He cuts the stones of a gem mine.".into(),
    };
    let wages = rules.monthly_wage(race, post.job).times(0.25 * f64::from(count));
    ui.note(format!("{advice} Wages: {wages} a week."));
    if ui.primary(format!("{} Hire {}", icon::USER_PLUS, race.counted(count))).clicked() {
        let hiring = hiring.clone();
        desk.order(Order::Crew, CrewOrder::Hire(hiring));
    }
}
