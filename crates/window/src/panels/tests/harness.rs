//! Lays the panels out with no window, and clicks and types on them as a user does.

use crate::audience::Audience;
use crate::panels::common::stage::SceneArea;
use crate::panels::context::PanelContext;
use crate::panels::context::state::PanelState;
use crate::panels::remote::Remote;
use crate::probe::{Words, unfit_for_a_phone, words_in};
use crate::scene::diorama::Diorama;
use crate::scene::rig::{Aim, Rig, move_cameras};
use crate::session::Session;
use crate::settings::preferences::Preferences;
use crate::settings::quality::Quality;
use crate::ui::input::fingers::Finger;
use crate::ui::{phone, theme, widgets};
use bevy::prelude::{Time, World};
use bevy_egui::egui::epaint::ClippedShape;
use bevy_egui::egui::{
    Context, Event, Key, Modifiers, OutputCommand, PointerButton, Pos2, RawInput, Rect, Shape, TouchDeviceId, TouchId,
    TouchPhase, Vec2, pos2, vec2,
};
use shiftboss_assets::fonts;
use shiftboss_game::Game;

/// egui places a new dialog in its second frame, and takes clicks where things were in the frame before.
const FRAMES_TO_SETTLE: usize = 3;

pub struct Panels {
    pub session: Session,
    pub state: PanelState,
    pub audience: Audience,
    pub rig: Rig,
    /// While there is one, it is shown in the place of the game.
    pub remote: Option<Remote>,
    /// What was last put on the clipboard.
    pub copied: String,
    /// What would trouble someone with a phone.
    pub unfit: Vec<String>,
    egui: Context,
    /// In points.
    window: Vec2,
    finger: Finger,
    seconds: f64,
    words: Vec<Words>,
    /// Round each piece of text that is painted straight on the scene.
    labels: Vec<Rect>,
}

impl Panels {
    pub fn of(game: Game) -> Self {
        Self::on_a_screen(game, [1280.0, 1000.0])
    }

    /// On a screen of this many pixels, which is a phone's if it is small.
    pub fn on_a_screen(game: Game, screen: [f32; 2]) -> Self {
        let (session, egui) = (Session::of(game, None), Context::default());
        // As in the game, whose first frames come before its fonts.
        phone::fit_to(&egui, screen);
        theme::apply_theme(&egui, [fonts::LATO_REGULAR, fonts::LATO_BOLD, fonts::VOLLKORN_SEMI_BOLD]);
        let zoom = if phone::fit_to(&egui, screen) { phone::ZOOM } else { 1.0 };
        egui.set_zoom_factor(zoom);
        let (state, rig) = (crate::panels::first_state(&session), Rig::default());
        let mut panels = Self {
            session,
            state,
            audience: Audience::default(),
            remote: None,
            copied: String::new(),
            rig,
            unfit: Vec::new(),
            egui,
            window: Vec2::from(screen) / zoom,
            finger: Finger::default(),
            seconds: 0.0,
            words: Vec::new(),
            labels: Vec::new(),
        };
        panels.settle();
        panels
    }

    fn frame(&mut self, mut events: Vec<Event>) {
        self.finger.correct(&self.egui, &mut events);
        self.seconds += 0.2;
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, self.window));
        self.egui.begin_pass(RawInput { screen_rect, time: Some(self.seconds), events, ..RawInput::default() });
        let view = self.session.view.clone();
        let mut panel = PanelContext {
            view: &view,
            session: &mut self.session,
            state: &mut self.state,
            quality: &Quality::default(),
            preferences: &mut Preferences::default(),
            audience: &mut self.audience,
            diorama: &Diorama::of(view.known.clone()),
            rig: &mut self.rig,
            leave: None,
            wants_a_file: false,
        };
        match &mut self.remote {
            Some(remote) => {
                let diorama = Diorama::of(remote.shown().clone());
                remote.show(&mut widgets::whole_window(&self.egui), &diorama, &mut self.rig);
            }
            None => crate::panels::show(&mut widgets::whole_window(&self.egui), &mut panel),
        }
        let mut output = self.egui.end_pass();
        output.textures_delta.clear();
        for command in &output.platform_output.commands {
            if let OutputCommand::CopyText(text) = command {
                self.copied.clone_from(text);
            }
        }
        (self.words, self.unfit) = (words_in(&output), unfit_for_a_phone(&self.egui, &output));
        let is_on_the_stage = |shape: &&ClippedShape| {
            self.stage().expand(2.0).contains_rect(shape.clip_rect)
                && shape.clip_rect.area() > 0.9 * self.stage().area()
                && matches!(shape.shape, Shape::Text(_))
        };
        self.labels = output.shapes.iter().filter(is_on_the_stage).map(|it| it.shape.visual_bounding_rect()).collect();
        // A figure's shadow is the same text again.
        self.labels.dedup_by(|one, other| one.center().distance(other.center()) < 2.0);
    }

    fn stage(&self) -> Rect {
        Rect::from_min_max(pos2(0.0, 52.0), pos2(1280.0 - crate::panels::SIDE_WIDTH, 1000.0))
    }

    /// The boxes of the labels on the scene, and the stage that they are on.
    pub fn labels(&self) -> (&[Rect], Rect) {
        (&self.labels, self.stage())
    }

    pub fn place_in_the_scene(&self, place: bevy::math::Vec3) -> Pos2 {
        let window = vec2(1280.0, 1000.0);
        SceneArea { rect: self.stage(), window }.project(&self.rig, place).unwrap()
    }

    /// Puts the camera where it would come to rest.
    pub fn aim_at(&mut self, aim: Aim) {
        let mut world = World::new();
        world.init_resource::<Time>();
        world.init_resource::<Preferences>();
        (self.rig.aim, self.rig.aspect, self.rig.cut_to_goal) = (aim, 1.28, true);
        let camera = world.spawn((Diorama::of(self.session.view.known.clone()), self.rig.clone())).id();
        world.run_system_cached(move_cameras).unwrap();
        self.rig = world.entity_mut(camera).take().unwrap();
        self.settle();
    }

    pub fn settle(&mut self) {
        (0..FRAMES_TO_SETTLE).for_each(|_| self.frame(Vec::new()));
    }

    /// All that is on screen, a line for each piece of text.
    pub fn text(&self) -> String {
        self.words.iter().map(|words| words.text.clone() + "\n").collect()
    }

    #[track_caller]
    pub fn assert_shows(&self, wanted: &str) {
        assert!(self.text().contains(wanted), "\"{wanted}\" is not in:\n{}", self.text());
    }

    /// The topmost text that reads so, after any icon.
    #[track_caller]
    pub fn place_of(&self, label: &str) -> Pos2 {
        let reads_so =
            |words: &&Words| words.text.trim_start_matches(|letter: char| !letter.is_ascii_graphic()) == label;
        let Some(words) = self.words.iter().rfind(reads_so) else { panic!("\"{label}\" is not in:\n{}", self.text()) };
        pos2(words.x as f32, words.y as f32) / self.egui.zoom_factor()
    }

    /// The topmost text that begins so, after any icon.
    #[track_caller]
    pub fn place_of_what_begins(&self, start: &str) -> Pos2 {
        let begins_so = |words: &&Words| {
            words.text.trim_start_matches(|letter: char| !letter.is_ascii_graphic()).starts_with(start)
        };
        let Some(words) = self.words.iter().rfind(begins_so) else { panic!("\"{start}\" is not in:\n{}", self.text()) };
        pos2(words.x as f32, words.y as f32) / self.egui.zoom_factor()
    }

    /// Of the side panel's tabs.
    pub fn is_in_the_top_row(&self, name: &str) -> bool {
        self.words.iter().any(|words| {
            words.text.ends_with(name) && (52..84).contains(&words.y) && words.x as f32 > self.stage().right()
        })
    }

    #[track_caller]
    pub fn click(&mut self, label: &str) {
        self.drag(&[self.place_of(label)]);
    }

    /// Presses at the first of these places, and lets go at the last.
    pub fn drag(&mut self, path: &[Pos2]) {
        let button = |pos, pressed| Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        };
        let moves = path[1..].iter().flat_map(|pos| [Event::PointerMoved(*pos), Event::PointerMoved(*pos)]);
        let events = [Event::PointerMoved(path[0]), button(path[0], true)].into_iter().chain(moves);
        events
            .chain([button(path[path.len() - 1], false), Event::PointerGone])
            .for_each(|event| self.frame(vec![event]));
        self.settle();
    }

    pub fn tap(&mut self, at: Pos2) {
        self.slide_a_finger(at, Vec2::ZERO);
    }

    /// With the events that bevy_egui makes of a touch.
    pub fn slide_a_finger(&mut self, from: Pos2, by: Vec2) {
        self.rest_a_finger_and_slide(from, 0, by);
    }

    /// A frame is a fifth of a second.
    pub fn rest_a_finger_and_slide(&mut self, from: Pos2, frames: usize, by: Vec2) {
        let touch = |phase, pos| Event::Touch { device_id: TouchDeviceId(0), id: TouchId(0), phase, pos, force: None };
        let button = |pos, pressed| Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        };
        let to = from + by;
        self.frame(vec![touch(TouchPhase::Start, from), Event::PointerMoved(from), button(from, true)]);
        (0..frames).for_each(|_| self.frame(Vec::new()));
        self.frame(vec![touch(TouchPhase::Move, to), Event::PointerMoved(to)]);
        self.frame(vec![touch(TouchPhase::End, to), button(to, false), Event::PointerGone]);
        self.settle();
    }

    pub fn press(&mut self, modifiers: Modifiers, key: Key) {
        let event = |pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
        self.frame(vec![event(true), event(false)]);
        self.settle();
    }

    /// Puts a finger on this, and leaves it there for two seconds.
    pub fn keep_a_finger_on(&mut self, label: &str) {
        let pos = self.place_of(label);
        self.frame(vec![Event::PointerMoved(pos)]);
        self.frame(vec![
            Event::Touch { device_id: TouchDeviceId(0), id: TouchId(0), phase: TouchPhase::Start, pos, force: None },
            Event::PointerButton { pos, button: PointerButton::Primary, pressed: true, modifiers: Modifiers::NONE },
        ]);
        (0..10).for_each(|_| self.frame(Vec::new()));
    }

    /// As a key that is held down repeats.
    pub fn hold(&mut self, key: Key) {
        self.frame(vec![Event::Key {
            key,
            physical_key: None,
            pressed: true,
            repeat: true,
            modifiers: Modifiers::NONE,
        }]);
    }

    /// Clicks what reads so, and types over it.
    #[track_caller]
    pub fn fill_in(&mut self, label: &str, text: &str) {
        self.click(label);
        self.press(Modifiers::COMMAND, Key::A);
        self.type_in(text);
    }

    pub fn type_in(&mut self, text: &str) {
        self.frame(vec![Event::Text(text.into())]);
        self.press(Modifiers::NONE, Key::Enter);
    }
}
