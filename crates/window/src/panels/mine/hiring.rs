//! The form that hires workers, and the controls that give them their posts.

use crate::panels::context::PanelContext;
use crate::ui::widgets::{Widgets, icon};
use bevy_egui::egui::{Button, ComboBox, RichText, Ui};
use shiftboss_game::Order;
use shiftboss_game::orders::{CrewOrder, Hiring};
use shiftboss_game::views::{Duty, FaceId, MineView, Post, may_be_hired};
use shiftboss_rules::Rules;
use shiftboss_rules::calendar::Watch;
use shiftboss_rules::digging::{FaceRoom, rate};
use shiftboss_rules::find::Site;
use shiftboss_rules::money::monthly_wage;
use shiftboss_rules::named::Named;
use shiftboss_rules::people::{Job, Race, Strength};
use shiftboss_rules::shoring::shores_alone;
use shiftboss_rules::words::{capitalised, figure};

pub struct HiringForm(Hiring);

impl Default for HiringForm {
    fn default() -> Self {
        Self(Hiring::of(4, Race::Human, Post::default()))
    }
}

pub fn pick_race(ui: &mut Ui, chosen: &mut Race, races: &[Race], site: Site, rules: &Rules) {
    ComboBox::from_id_salt("race").width(116.0).truncate().selected_text(capitalised(*chosen)).show_ui(ui, |ui| {
        ui.set_width(300.0);
        ui.spacing_mut().item_spacing.y = 0.0;
        for &race in races {
            let wage = monthly_wage(rules, race, Job::Dig).times(0.25);
            let rate = if site.is_placer() {
                String::new()
            } else {
                format!("{} cu ft a shift, ", figure(rate(rules, race, site.rock), 0))
            };
            let terms = RichText::new(format!("{rate}{wage} a week")).size(12.5);
            if ui.add(Button::selectable(race == *chosen, capitalised(race)).right_text(terms)).clicked() {
                *chosen = race;
            }
        }
    });
}

/// Returns whether the post was changed.
pub fn pick_post(ui: &mut Ui, post: &mut Post, mine: &MineView) -> bool {
    let (before, site) = (*post, mine.claim.site);
    let label = |job| capitalised(Post::of(job).work(site));
    if site.is_placer() {
        ui.field("Job", |ui| ui.choice(&mut post.job, &[Job::Dig, Job::Guard], label));
    } else {
        ui.field("Job", |ui| ui.choice(&mut post.job, &[Job::Dig, Job::Shore, Job::Help, Job::Guard], label));
        ui.field("", |ui| ui.choice(&mut post.job, &[Job::Bail, Job::Smelt, Job::Cut], label));
    }
    ui.field("Watch", |ui| {
        ui.choice(&mut post.watch, Watch::ALL, |watch| watch.to_string());
        if post.job == Job::Dig && !site.is_placer() && !mine.faces.is_empty() {
            ui.add_space(10.0);
            ui.weak("Face");
            let faces: Vec<_> = mine.face_ids().collect();
            if faces.len() > 3 {
                ui.pick("face", 50.0, &mut post.face, &faces, |face| face.to_string());
            } else {
                ui.choice(&mut post.face, &faces, |face| face.to_string());
            }
        }
    });
    *post != before
}

pub fn show(ui: &mut Ui, panel: &mut PanelContext) {
    let (mine, rules, races) = (panel.mine(), &panel.known().rules, panel.races());
    let (is_a_campaign, HiringForm(hiring), site) =
        (panel.campaign().is_some(), panel.state.forms.get::<HiringForm>(), mine.claim.site);
    ui.field("Who", |ui| {
        pick_race(ui, &mut hiring.race, &races, site, rules);
        ui.stepper(&mut hiring.count, 1..=1000);
    });
    if hiring.post.face.index() >= mine.faces.len() {
        hiring.post.face = FaceId::ONE;
    }
    pick_post(ui, &mut hiring.post, mine);
    let Hiring { count, race, post, .. } = *hiring;
    if is_a_campaign && post.job == Job::Dig {
        ui.note("Miners are scarce, and are hired in Town. Other hands can be had here, and are paid off once they are not needed.");
        return;
    }
    if let Err(why) = may_be_hired(race, post.job) {
        return ui.warning(why);
    }
    let advice = match post.job {
        Job::Dig if site.is_placer() => "Any number can pan.".into(),
        Job::Dig if mine.faces.is_empty() => "There is no vein to follow. Put them on a plan, in Dig.".into(),
        Job::Dig => {
            let worksite = mine.face(post.face).worksite;
            let (mut room, there) = (FaceRoom::of(mine.size_at(worksite)), Duty::Work(worksite));
            let gang = mine.crew.iter().filter(|hand| hand.duties[post.watch as usize] == there);
            gang.for_each(|hand| _ = room.admit(hand.worker.race, rules));
            match (0..1000).take_while(|_| room.admit(race, rules)).count() as u32 {
                0 => "There is no more room there on that watch.".into(),
                places => format!("There is room there for {}.", race.counted(places)),
            }
        }
        Job::Shore if shores_alone(rules, race, Strength::default()) => "Strong enough to stand a set alone.".into(),
        Job::Shore => "Each needs a helper on his watch, or a mule.".into(),
        Job::Help => "Each serves a shorer or the smelter on his watch.".to_string(),
        Job::Bail => "Each lifts water with a bucket, or with a pump.".into(),
        Job::Guard => "They turn out on any watch.".into(),
        Job::Smelt => "A smelter needs one, and helpers if it is not small.".into(),
        Job::Cut => "He cuts the stones of a gem mine.".into(),
        Job::AtLeisure => String::new(),
    };
    let wages = monthly_wage(rules, race, post.job).times(0.25 * f64::from(count));
    ui.note(format!("{advice} Wages: {wages} a week."));
    if ui.primary(format!("{} Hire {}", icon::USER_PLUS, race.counted(count))).clicked() {
        let hiring = hiring.clone();
        panel.order(Order::Crew, CrewOrder::Hire(hiring));
    }
}
