//! The Mine panel: the find, how far the work has come, and its story.

use crate::panels::common::appraisal::show_the_appraisal;
use crate::panels::common::{banners, dangers, find, story};
use crate::panels::context::PanelContext;
use crate::panels::mine::notices;
use crate::ui::theme::{self, LAMP};
use crate::ui::widgets::{Reckoned, Widgets, icon};
use bevy_egui::egui::Ui;
use shiftboss_game::notices::{Alert, Notice};
use shiftboss_game::prospects::Prospect;
use shiftboss_game::views::{MineView, PassageId, Stage};
use shiftboss_rules::Rules;
use shiftboss_rules::digging::rate;
use shiftboss_rules::find::Deposit;
use shiftboss_rules::money::{metal_worth, raw_percent};
use shiftboss_rules::people::Race;
use shiftboss_rules::units::Coins;
use shiftboss_rules::words::{capitalised, count, figure, listed};

const LINES_OF_STORY: usize = 40;
const MOST_LISTED: usize = 12;

pub fn show(ui: &mut Ui, panel: &mut PanelContext) {
    let (known, mine) = (panel.known(), panel.mine());
    let (claim, rules) = (&mine.claim, &known.rules);
    ui.add_space(4.0);
    ui.card(theme::parchment(), |ui| {
        find::headline(ui, &claim.deposit);
        if let Some(ore) = claim.deposit.ore() {
            let panned =
                ore.placer_percent.map(|percent| format!(", of which panning wins {percent}%")).unwrap_or_default();
            ui.figure("A man-week yields", format!("{} coins", figure(ore.coins_per_man_week(rules), 2)))
                .because(format!("Table 33, for {} of quality {}{panned}.", ore.metal, ore.quality));
        }
        if let Some(campaign) = panel.campaign() {
            show_the_appraisal(ui, Prospect::of(mine, known, campaign).appraisal);
        } else if claim.deposit != Deposit::Barren {
            let sells = if claim.deposit.ore().is_some() { "That sells raw for" } else { "A man-week sells for about" };
            ui.figure(sells, claim.deposit.raw_worth_of_a_man_week(rules)).because(match claim.deposit.ore() {
                Some(ore) => {
                    let metal = metal_worth(rules, ore.metal, Coins::new(ore.coins_per_man_week(rules)));
                    format!("{}% of the metal's {metal}, before any distance to town.", raw_percent(rules, ore))
                }
                None => format!(
                    "{}% of Table 34's average, {}.",
                    rules.rough_stones.percent,
                    claim.deposit.stones_of_a_man_week(rules)
                ),
            });
        }
        if !claim.site.is_placer() {
            ui.figure("The vein", format!("{} down, in {} rock", mine.depth, claim.site.rock)).because(format!(
                "Its depth is {} × 10 ft, unless it was given. A human digs {} cu ft of this rock in a shift.",
                rules.depth.feet.dice,
                rate(rules, Race::Human, claim.site.rock)
            ));
        }
    });

    ui.section(&banners::sieges(mine).next().map_or_else(|| capitalised(claim.stage), banners::siege_in_words));
    if claim.stage == Stage::Sinking {
        let sunk = mine.passage(PassageId::FIRST).dug;
        ui.figure("The shaft", format!("{sunk} of {}", mine.depth))
            .because("Each foot is 100 cubic feet, dug at Table 27's rates.");
        ui.meter((sunk.get() / mine.depth.get()) as f32, LAMP);
        ui.note("Nothing is won until the shaft reaches the vein.");
    } else {
        show_the_tally(ui, mine, rules);
    }
    if let Some((secrets, of_the_mine)) = panel.view.secrets.as_ref().zip(panel.view.mine_secrets()) {
        ui.card(theme::slab(), |ui| {
            ui.colored_label(LAMP, format!("{} For the DM's eyes", icon::LOCK_SIMPLE));
            let [left, life] = [of_the_mine.life_left, of_the_mine.life].map(|work| figure(work.get(), 1));
            ui.figure("Life left", format!("{left} of {life} man-weeks"));
            ui.figure("Seed", secrets.seed);
        });
    }

    show_what_was_put_away(ui, panel);
    crate::panels::delve::atlas::list_the_places(ui, panel);
    if panel.view.shows_odds() {
        dangers::show(ui, mine);
    }
    let mut story = known.story.iter().rev().filter(|entry| entry.claim == claim.id).peekable();
    if story.peek().is_some() {
        ui.section("The story");
        for entry in story.take(LINES_OF_STORY) {
            if ui.cursor().top() > ui.clip_rect().bottom() + 200.0 {
                break;
            }
            story::line(ui, entry, Some(&known.options));
        }
    }
}

/// Lists the notices that are off screen: dismissed ones, and those of level `Alert::Note`.
pub fn show_what_was_put_away(ui: &mut Ui, panel: &mut PanelContext) {
    let session = &panel.session;
    let is_off_screen = |notice: &&Notice| session.is_dismissed(notice) || notice.alert == Alert::Note;
    let put_away: Vec<_> = session.notices.iter().filter(is_off_screen).cloned().collect();
    if !put_away.is_empty() {
        ui.section(if panel.campaign().is_some() { "Noted, or put away" } else { "Still to see to" });
        put_away.iter().for_each(|notice| notices::tell(ui, panel, notice));
    }
}

pub fn show_the_tally(ui: &mut Ui, mine: &MineView, rules: &Rules) {
    if !mine.claim.site.is_placer() {
        let dug = mine.passages.iter().filter(|passage| passage.is_begun());
        let mut lengths: Vec<_> =
            dug.clone().take(MOST_LISTED).map(|it| format!("{} is {}", it.name, it.dug)).collect();
        lengths.extend(
            (dug.clone().count() > MOST_LISTED).then(|| format!("there are {} more", dug.count() - MOST_LISTED)),
        );
        let lengths = if lengths.is_empty() { "nothing is dug yet".into() } else { listed(&lengths) };
        ui.figure("Workings", mine.length()).on_hover_text(capitalised(lengths) + ".");
    }
    ui.figure("Man-weeks worked", figure(mine.tally.worked.get(), 1))
        .on_hover_text("A man-week is one human's work for a week. How many the mine holds is a secret.");
    match mine.claim.deposit.ore() {
        Some(ore) => ui
            .figure(format!("{} won", capitalised(ore.metal)), format!("{} coins", figure(mine.mined.coins.get(), 0)))
            .because(format!("The man-weeks worked, at {} coins each.", figure(ore.coins_per_man_week(rules), 2))),
        None => ui
            .figure("Stones won", count(mine.mined.stones, "stone"))
            .on_hover_text("They are counted at each week's end."),
    };
}
