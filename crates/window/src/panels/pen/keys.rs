//! The keys that work the pen.

use super::{GRID_DEG, GRID_FT, Pen, Shape, course_of, snapped};
use crate::scene::diorama::busiest_passage;
use crate::ui::input::escape_is_free;
use bevy_egui::egui::{Context, Key, Modifiers};
use shiftboss_game::orders::Outset;
use shiftboss_game::views::{MineView, Spot};
use shiftboss_rules::digging::{Course, WIDTH_FT};
use shiftboss_rules::named::Named;
use shiftboss_rules::units::Feet;

const FIRST_LEG_FT: f64 = 20.0;

impl Pen {
    pub const KEYS: [(&str, &str); 9] = [
        ("Begin at a face, or add a bend", "B"),
        ("Move the start along", ",  ."),
        ("Start from another passage", "[  ]"),
        ("Longer, shorter", "Up  Down"),
        ("Turn", "Left  Right"),
        ("Slope", "PgUp  PgDn"),
        ("Narrower, wider", "Shift+Left  Right"),
        ("Passage, room, up or down", "R"),
        ("Take back, drop, done", "Backspace  Esc  Enter"),
    ];

    /// Returns whether Enter was pressed on a line that is drawn.
    pub fn take_keys(&mut self, context: &Context, mine: &MineView) -> bool {
        if context.memory(|memory| memory.focused().is_some()) {
            return false;
        }
        let times = |modifiers, key| context.input_mut(|input| input.count_and_consume_key(modifiers, key)) as f64;
        let pressed = |key| times(Modifiers::NONE, key) > 0.0;
        let net = |modifiers, [less, more]: [Key; 2]| times(modifiers, more) - times(modifiers, less);
        if pressed(Key::R) {
            self.choose(Shape::ALL[(self.shape as usize + 1) % Shape::ALL.len()]);
        }
        if pressed(Key::B) {
            match self.from {
                None => self.put_down(Outset::Off(mine.passage(busiest_passage(mine)).end())),
                Some(_) => self.draw_on(mine),
            }
        }
        if !self.is_down() {
            return false;
        }
        self.move_the_start(
            mine,
            net(Modifiers::NONE, [Key::Comma, Key::Period]),
            net(Modifiers::NONE, [Key::OpenBracket, Key::CloseBracket]),
        );
        // A plain arrow would match the one with Shift too, so that is taken first.
        let wider = net(Modifiers::SHIFT, [Key::ArrowLeft, Key::ArrowRight]);
        if wider != 0.0 {
            self.size.width_ft = snapped(self.size.width_ft + wider * GRID_FT, GRID_FT).clamp(GRID_FT, *WIDTH_FT.end());
        }
        let changes = [[Key::ArrowDown, Key::ArrowUp], [Key::ArrowLeft, Key::ArrowRight], [Key::PageDown, Key::PageUp]]
            .map(|keys| net(Modifiers::NONE, keys));
        if changes != [0.0; 3] && !self.has_a_line() {
            self.draw_on(mine);
        } else if changes != [0.0; 3] {
            self.change_the_last_leg(changes);
        }
        if pressed(Key::Backspace) {
            self.take_back();
        }
        if escape_is_free(context) && pressed(Key::Escape) {
            self.lift();
        }
        self.has_a_line() && pressed(Key::Enter)
    }

    /// Adds a short leg: straight on from an end, and otherwise through the wall.
    pub(super) fn draw_on(&mut self, mine: &MineView) {
        let Some((_, heading_deg)) = self.tip(mine).filter(|_| !self.has_a_line() || self.can_bend()) else { return };
        let is_at_a_wall = self.chosen_spot().is_some_and(|spot| spot.at < mine.passage(spot.passage).known_length());
        let slope_deg = if self.shape == Shape::Shaft && self.legs.is_empty() { -90.0 } else { self.slope_deg };
        let turn_deg = if is_at_a_wall && slope_deg > -90.0 { -90.0 } else { 0.0 };
        self.add_a_leg(Course { slope_deg, ..Course::level(heading_deg + turn_deg) }, FIRST_LEG_FT);
    }

    fn change_the_last_leg(&mut self, [longer, right, up]: [f64; 3]) {
        let Some(leg) = self.legs.pop_if(|_| self.to.is_none()) else { return };
        let turn_deg = right * if self.shape == Shape::Room { 90.0 } else { GRID_DEG };
        let slope_deg = match self.shape {
            Shape::Shaft if self.legs.is_empty() && up != 0.0 => 90_f64.copysign(up),
            Shape::Room => 0.0,
            _ => (leg.slope_deg + up * GRID_DEG).clamp(-90.0, 90.0),
        };
        let course = Course { slope_deg, ..Course::level(course_of(&leg).heading_deg + turn_deg) };
        self.add_a_leg(course, (leg.length.get() + longer * GRID_FT).max(GRID_FT));
    }

    /// By so many steps along its passage, or to the end of the passage that is so many further on in the list.
    fn move_the_start(&mut self, mine: &MineView, steps: f64, passages: f64) {
        let Some(Outset::Off(Spot { passage, at })) = &mut self.from else { return };
        if passages != 0.0 {
            let listed: Vec<_> =
                mine.kept_passages().filter(|it| it.known_length() > Feet::ZERO || it.id == *passage).collect();
            let nth = listed.iter().position(|it| it.id == *passage).unwrap_or(0) as f64 + passages;
            let other = listed[nth.rem_euclid(listed.len() as f64) as usize];
            (*passage, *at) = (other.id, other.known_length());
        }
        if steps != 0.0 {
            *at = Feet::new(snapped(at.get() + steps * GRID_FT, GRID_FT))
                .clamp(Feet::ZERO, mine.passage(*passage).known_length());
        }
    }
}
