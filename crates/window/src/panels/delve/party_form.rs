//! Choosing who goes in, in what order, and what they take.

use crate::panels::context::PanelContext;
use crate::panels::context::state::Dialog;
use crate::panels::delve::party;
use crate::ui::overlays::dialog;
use crate::ui::phone::OnAPhone;
use crate::ui::theme;
use crate::ui::theme::{CHALK, DUST};
use crate::ui::widgets::{Reckoned, Widgets, icon, primary_button, write_up_to};
use bevy_egui::egui::{Align2, Button, Key, ScrollArea, Sense, Ui, vec2};
use shiftboss_game::orders::{DelveOrder, Outfit};
use shiftboss_game::views::{Delver, LARGEST_PARTY, MOST_GEAR, MineView, OpeningId, Party, Who, WorkerView};
use shiftboss_game::{Order, PlayersView};
use shiftboss_rules::Rules;
use shiftboss_rules::exploring::{Gear, Lighting};
use shiftboss_rules::named::Named;
use shiftboss_rules::people::{Job, Race};
use shiftboss_rules::units::Gp;
use shiftboss_rules::words::{capitalised, count, listed};

/// Of a large crew, only so many are listed, the guards first.
const MOST_OF_THE_CREW: usize = 30;

pub fn offer_to_go_in(ui: &mut Ui, panel: &mut PanelContext, opening: OpeningId, is_urged: bool) {
    let label = format!("{} Lead a party in…", icon::DOOR_OPEN);
    let button = if is_urged { ui.primary(label) } else { ui.button(label) };
    if button.on_hover_text("About ten minutes. There is treasure, and the dead stay dead.").clicked() {
        open(panel, opening);
    }
    ui.add_space(4.0);
}

pub fn open(panel: &mut PanelContext, opening: OpeningId) {
    panel.session.go_to(opening.0);
    panel.session.run(false);
    panel.state.open(PartyForm::at(opening));
}

fn introduce(ui: &mut Ui, member: &Delver, post: String) {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 34.0), Sense::hover());
    let painter = ui.painter_at(rect);
    painter.text(rect.left_top() + vec2(0.0, 9.0), Align2::LEFT_CENTER, &member.name, theme::bold(14.0), CHALK);
    let health = match member.damage {
        0 => format!("{} hp", member.hit_points),
        _ => format!("{} of {} hp", member.left(), member.hit_points),
    };
    // A phone may cut the end short.
    let line = if ui.is_a_phone() { format!("{health}, {post}") } else { format!("{post}, {health}") };
    write_up_to(&painter, rect.left_top() + vec2(0.0, 25.0), rect.right(), &line, (theme::plain(12.5), DUST));
    response.on_hover_ui(|ui| party::explain(ui, member));
}

fn order_the_line(ui: &mut Ui, outfit: &mut Outfit, party: &Party) {
    ui.section("The marching order");
    ui.spacing_mut().item_spacing.x = 3.0;
    let mut leaving = None;
    for (nth, member) in party.members.iter().enumerate() {
        let buttons = |ui: &mut Ui| {
            if ui.button(icon::X).named("Stays behind").clicked() {
                leaving = Some(nth);
            }
            outfit.members[nth].1 ^=
                ui.add(Button::new(icon::PENCIL_LINE).selected(member.maps)).named("Keeps the map").clicked();
            if ui.add_enabled(nth > 0, Button::new(icon::CARET_UP)).named("Move up").clicked() {
                outfit.members.swap(nth - 1, nth);
            }
        };
        ui.sides(buttons, |ui| introduce(ui, member, party::post_of(party, nth)));
    }
    leaving.inspect(|nth| _ = outfit.members.remove(*nth));
    let lacks = [
        (!party.is_guarded(false), "a front guard"),
        (!party.is_guarded(true), "a rear guard"),
        (party.mappers() == 0, "a mapper"),
    ];
    let lacks: Vec<_> = lacks.into_iter().filter(|(lacks, _)| *lacks).map(|(_, what)| what.to_owned()).collect();
    if !lacks.is_empty() {
        ui.warning(format!("It lacks {}.", listed(&lacks)));
    }
}

fn offer_the_others(ui: &mut Ui, outfit: &mut Outfit, everyone: &[Delver], laid_up: &[String], rules: &Rules) {
    ui.section("Who else can go");
    let others: Vec<_> =
        everyone.iter().filter(|other| outfit.members.iter().all(|(who, _)| *who != other.who)).collect();
    ui.inner_list(ScrollArea::vertical().max_height(330.0).min_scrolled_height(330.0), |ui| {
        for other in others {
            let for_hire = other.calling.filter(|_| matches!(other.who, Who::Hired(_)));
            let label =
                for_hire.map_or("Take".into(), |calling| format!("Hire: {}", Gp::new(rules.callings[calling].gp)));
            let button = |ui: &mut Ui| {
                if ui
                    .add_enabled(outfit.members.len() < LARGEST_PARTY, Button::new(label))
                    .on_disabled_hover_text("A party is at most eight.")
                    .clicked()
                {
                    // Inserts before the last member, so that the rear guard stays last.
                    outfit.members.insert(outfit.members.len().saturating_sub(1), (other.who, false));
                }
            };
            ui.sides(button, |ui| introduce(ui, other, other.in_brief()));
        }
        laid_up.iter().for_each(|line| _ = ui.note(line));
    });
}

fn choose_the_gear(ui: &mut Ui, outfit: &mut Outfit, rules: &Rules) {
    ui.section("What it carries");
    ui.spacing_mut().item_spacing.x = 7.0;
    for &gear in Gear::ALL {
        let count = outfit.gear.entry(gear).or_default();
        ui.row(|ui| {
            ui.stepper(count, 0..=MOST_GEAR);
            ui.label(format!("  {} {}", party::icon_of(gear), gear.counted(*count)));
        });
    }
    ui.field("Lit first", |ui| ui.choice(&mut outfit.light, &[Lighting::Torch, Lighting::Lantern], capitalised));
    let [torch, lantern] = [Lighting::Torch, Lighting::Lantern].map(|light| rules.lights[light]);
    let turns = outfit.gear[&Gear::Torch] * torch.turns + outfit.gear[&Gear::Oil] * lantern.turns;
    ui.note(format!(
        "A torch lights {} ft for {} turns, and a flask {} ft for {}. That is light for {}.",
        torch.feet,
        torch.turns,
        lantern.feet,
        lantern.turns,
        count(turns, "turn")
    ));
}

/// The player characters, the adventurers and then the crew. With them comes a line for each adventurer who is laid up.
fn those_who_can_go(known: &PlayersView, mine: &MineView) -> (Vec<Delver>, Vec<String>) {
    let (rules, seed) = (&*known.rules, known.land.region.seed);
    let mut crew: Vec<_> =
        mine.crew.iter().filter(|hand| hand.can_fight() && !matches!(hand.worker.race, Race::Creature(_))).collect();
    crew.sort_by_key(|hand| hand.post.job != Job::Guard);
    let (characters, hirelings): (Vec<_>, Vec<_>) = crew.into_iter().partition(|hand| hand.worker.player.is_some());
    let as_a_delver = |hand: &WorkerView| Delver {
        damage: hand.damage(),
        ..Delver::of_the_crew(&hand.worker, hand.post, seed, rules)
    };
    let (mut everyone, mut laid_up): (Vec<_>, _) = (characters.into_iter().map(as_a_delver).collect(), Vec::new());
    for (nth, adventurer) in known.delving.guild.for_hire(seed, rules).into_iter().enumerate() {
        match known.delving.laid_up.until(nth, known.now) {
            Some(fit) => laid_up.push(format!("{} is laid up until {}.", adventurer.name, known.options.date_of(fit))),
            None => everyone.push(adventurer),
        }
    }
    everyone.extend(hirelings.into_iter().take(MOST_OF_THE_CREW).map(as_a_delver));
    (everyone, laid_up)
}

/// The player characters, if any can go: the fighters at the ends, and the cleverest of the rest with the map.
fn first_outfit(known: &PlayersView, everyone: &[Delver]) -> Outfit {
    let is_a_character = |it: &&Delver| known.party.iter().any(|partner| it.who == Who::Crew(partner.id));
    let mut line: Vec<_> = everyone.iter().filter(is_a_character).take(LARGEST_PARTY).collect();
    line.sort_by_key(|it| (!it.can_guard, std::cmp::Reverse(it.left())));
    if line.get(1).is_some_and(|second| second.can_guard) {
        line[1..].rotate_left(1);
    }
    let mapper = line.iter().max_by_key(|it| (!it.can_guard, it.scores.intelligence)).map(|it| it.who);
    let members: Vec<_> = line.iter().map(|it| (it.who, Some(it.who) == mapper)).collect();
    if members.is_empty() { Outfit::default() } else { Outfit { members, ..Outfit::default() } }
}

pub struct PartyForm {
    opening: OpeningId,
    /// None until it is first shown.
    outfit: Option<Outfit>,
}

impl PartyForm {
    pub fn at(opening: OpeningId) -> Self {
        Self { opening, outfit: None }
    }
}

impl Dialog for PartyForm {
    fn show(&mut self, ui: &Ui, panel: &mut PanelContext) -> bool {
        let (known, opening) = (panel.known(), self.opening);
        let (rules, mine) = (&*known.rules, known.mine_at(opening.0));
        let (landmark, (everyone, laid_up)) = (mine.affairs.landmarks[opening.1], those_who_can_go(known, mine));
        let outfit = self.outfit.get_or_insert_with(|| first_outfit(known, &everyone));
        let chosen = |&(who, maps): &(Who, bool)| {
            everyone.iter().find(|it| it.who == who).map(|it| Delver { maps, ..it.clone() })
        };
        outfit.members.retain(|member| chosen(member).is_some());
        let party = Party { members: outfit.members.iter().filter_map(chosen).collect(), ..Party::default() };
        let price = outfit.fees(rules) + outfit.price_of_the_gear(rules);

        let mut done = false;
        done |= dialog(ui, "party form", theme::stone(), 1040.0, |ui| {
            ui.title(mine.title_of(landmark), 26.0);
            let band = mine
                .affairs
                .incidents
                .iter()
                .find(|incident| mine.opening_held_by(incident) == Some(opening))
                .and_then(|incident| incident.band);
            ui.note(
                band.map_or(
                    "Bring out what you can carry. Care costs turns, and turns bring monsters.".into(),
                    |band| format!("In its first room: {band}."),
                ),
            );
            ui.side_by_side(3, 24.0, |ui, column| match column {
                0 => order_the_line(ui, outfit, &party),
                1 => offer_the_others(ui, outfit, &everyone, &laid_up, rules),
                _ => choose_the_gear(ui, outfit, rules),
            });
            ui.separator();
            ui.row(|ui| {
                ui.spacing_mut().item_spacing.x = 10.0;
                let can_go = !party.members.is_empty() && known.books.can_afford(price);
                let go = ui.add_enabled(
                    can_go,
                    primary_button(format!("{}  Go in: {price}", icon::DOOR_OPEN), 16.0).min_size(vec2(200.0, 36.0)),
                );
                if go.clicked()
                    || can_go
                        && ui.memory(|memory| memory.focused().is_none())
                        && ui.input(|input| input.key_pressed(Key::Enter))
                {
                    panel.session.give([Order::Delve(DelveOrder::SetOut(opening, outfit.clone()))]);
                    done = true;
                }
                done |= ui.add_sized([90.0, 36.0], Button::new("Not now")).clicked();
                match known.books.purse {
                    Some(purse) if purse < price => ui.warning(format!("The purse holds only {purse}.")),
                    _ => {
                        _ = ui.note(format!(
                            "Each hired adventurer who comes out also takes {}% of the treasure.",
                            rules.loads.share_percent
                        ))
                    }
                }
            });
        });
        done
    }
}
