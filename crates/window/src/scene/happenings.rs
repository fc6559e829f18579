//! Draws each incident, the weather, and a smelter at work.

use crate::scene::diorama::Diorama;
use crate::scene::mesh::canvas::Canvas;
use crate::scene::mesh::course::Frame;
use crate::scene::mesh::mesher::Light;
use crate::scene::mesh::palette::{FLAME, LAMPLIGHT, OLD_TIMBER, RUBBLE, hex};
use crate::scene::mesh::visual_rng::{VisualRng, ramp};
use crate::scene::models::beast::draw_beast;
use crate::scene::models::build::Build;
use crate::scene::models::camp::{BATTLE_LINE_FT, Camp, OUTSKIRTS_FT};
use crate::scene::models::chamber::{draw_bones, draw_hollow, glow_of, threshold};
use crate::scene::models::figure::{Action, Figure};
use bevy::prelude::*;
use shiftboss_game::views::{Band, IncidentView, Justice, Phase, Place, Setting, Spot};
use shiftboss_rules::calendar::SHIFTS_PER_DAY;
use shiftboss_rules::fight::Creature;
use shiftboss_rules::weather::Weather;

const MOST_OF_A_BAND: u32 = 10;
const MOST_SLAIN: u32 = 3;
const MOST_BEASTS: u32 = 3;
const WATER: Vec3 = hex(0x8fd4ff);

impl Canvas {
    pub fn draw_happenings(&mut self, diorama: &Diorama, camp: Camp, camp_is_shown: bool) {
        let (view, mine) = (diorama.view(), diorama.mine());
        for incident in &mine.affairs.incidents {
            match incident.spot() {
                Some(spot) => self.draw_below(diorama, incident, spot),
                None if incident.setting == Setting::Tremor => self.draw_grit(diorama, incident.phase),
                None if camp_is_shown => self.draw_above(camp, incident, diorama),
                None => {}
            }
        }
        if !camp_is_shown {
            return;
        }
        if let Some(smelter) =
            mine.claim.smelter.filter(|_| mine.affairs.works.burned_within(SHIFTS_PER_DAY + 1, view.now))
        {
            let furnace = camp.furnace(mine, smelter);
            furnace.draw_fire(&mut self.solid, self.seconds);
            self.glow(furnace.point(0.0, 2.0, 4.0), 8.0 * furnace.scale, LAMPLIGHT * vec3(0.8, 0.5, 0.25));
            let height = if smelter.uses_up_the_air() { 3.0 } else { 30.0 };
            self.draw_smoke(furnace.flue, height, 2.2 * furnace.scale, hex(0x3c3840));
        }
        if let Some((_, thief)) =
            mine.affairs.management.last_thief.as_ref().filter(|(caught, _)| view.now.0 < caught.0 + 2 * SHIFTS_PER_DAY)
        {
            self.solid.light = camp.light;
            let in_the_stocks = mine.affairs.management.justice == Justice::Stocks;
            self.draw_one(
                Build::of(thief.race),
                thief.id.0.into(),
                Frame::level(camp.stocks(), -camp.frame.ahead),
                if in_the_stocks { Action::Sit } else { Action::Carry },
            );
            if in_the_stocks {
                camp.draw_stocks(&mut self.solid);
            }
        }
        let storm = mine
            .affairs
            .incidents
            .iter()
            .any(|incident| incident.setting == Setting::Storm && incident.phase == Phase::Upon);
        if !mine.claim.site.deep {
            self.draw_weather(camp, if storm { Weather::HeavyRain } else { view.weather.this_week });
        }
    }

    pub fn draw_one(&mut self, build: Build, id: i64, place: Frame, action: Action) {
        let beat = self.seconds * 0.9 + VisualRng::of([100, id]).unit();
        Figure { build, id, place, action, beat, ore: hex(0xffd02e), underground: false }.draw(&mut self.solid);
    }

    /// Draws a band. `place` gives a creature's position from its index and the room that it needs. A fight is shown
    /// midway, with half of the slain still standing.
    pub fn draw_band(&mut self, band: Band, action: Action, place: impl Fn(u32, f32) -> Frame) {
        let still_up = if action == Action::Fight { band.slain.div_ceil(2) } else { 0 };
        let (up, down) = ((band.count + still_up).min(MOST_OF_A_BAND), (band.slain - still_up).min(MOST_SLAIN));
        let Some(build) = Build::of_creature(band.creature) else {
            for nth in 0..up.min(MOST_BEASTS) {
                draw_beast(&mut self.solid, band.creature, place(nth, 9.0), self.seconds * 0.6 + nth as f32 * 0.3);
                if band.creature == Creature::FireElemental {
                    self.glow(place(nth, 9.0).at(0.0, 5.0), 9.0, LAMPLIGHT * 0.6);
                }
            }
            return;
        };
        for nth in 0..up + down {
            self.draw_one(
                build,
                nth.into(),
                place(nth, 0.45 * build.height.max(5.0)),
                if nth < up { action } else { Action::Lie },
            );
        }
    }

    fn draw_below(&mut self, diorama: &Diorama, incident: &IncidentView, spot: Spot) {
        let (layout, light) = (&diorama.layout, glow_of(incident.setting));
        let spot =
            Spot { at: spot.at.min(shiftboss_rules::units::Feet::new(layout.shown(spot.passage).into())), ..spot };
        let floor = threshold(layout, spot);
        self.solid.light =
            Light { fill: Vec3::splat(0.42) + light * 0.1, ..Light::lamp(Vec3::Y - self.pose.back() * 0.8, 0.7) };
        let in_its_burrow = incident.setting == Setting::Burrow && incident.holds.is_none() && incident.won.is_none();
        if in_its_burrow {
            let burrow = Frame::level(floor.point(0.0, -17.0, -22.0), floor.ahead);
            draw_hollow(&mut self.solid, burrow, [13.0, 13.0, 34.0], LAMPLIGHT * 0.55, false);
            let digger = incident.band.map(|band| Band { count: 1, ..band });
            digger.inspect(|band| {
                self.draw_band(*band, Action::Fight, |_, _| Frame::level(burrow.point(0.0, 0.0, 19.0), burrow.ahead))
            });
        } else if incident.phase == Phase::Sign {
            self.draw_sign(incident.setting, floor, light);
        } else if let Some(band) = incident.band {
            // A band in a chamber faces the drift. A burrowing beast faces the miners that it has cut off.
            let (first, way) = match incident.setting {
                Setting::Burrow => (0.0, 1.0),
                Setting::Runes | Setting::Nothing => (-4.0, -1.0),
                _ => (7.0, 1.0),
            };
            let facing = if incident.setting == Setting::Burrow { floor.ahead } else { -floor.ahead };
            self.draw_band(band, Action::Fight, |nth, room| {
                let (along, aside) = (
                    first + way * room * nth as f32,
                    if room > 5.0 { 0.0 } else { [0.0, 2.6, -2.6][nth as usize % 3] },
                );
                let in_the_drift = along < 0.0 && !layout.is_upright(spot.passage, spot.at.get() as f32);
                let ground = if in_the_drift {
                    layout.frame(spot.passage, (spot.at.get() as f32 + along).max(-4.0)).at(aside, 0.1)
                } else {
                    floor.point(aside, 0.1, along)
                };
                Frame::level(ground, facing)
            });
        } else if incident.setting == Setting::Spring {
            if incident.kind.def().in_the_rock {
                self.draw_gush(floor)
            } else {
                self.draw_sign(incident.setting, floor, light)
            }
        }
    }

    /// What shows at the face before anything is broken into.
    fn draw_sign(&mut self, setting: Setting, floor: Frame, light: Vec3) {
        self.glow(floor.at(0.0, 5.0), 8.0, light * (0.4 + 0.12 * (self.seconds * 2.5).sin()));
        for nth in 0..9 {
            let mut rng = VisualRng::of([102, nth]);
            let (aside, back, age) =
                (rng.signed() * 4.2, rng.between(-9.0, 0.5), (self.seconds * 0.9 + rng.unit()).fract());
            match setting {
                Setting::Tomb => draw_bones(&mut self.solid, floor.point(aside, 0.1, back - 2.0), rng),
                Setting::Spring => {
                    let drop = floor.point(aside, 9.5 * (1.0 - age * age), back);
                    self.solid.glowing(0.5, |mesher| mesher.shard(drop, drop + Vec3::Y * 1.1, 0.45, WATER));
                }
                _ => {
                    let mark = floor.point(aside.signum() * 4.7, rng.between(2.0, 8.0), back);
                    let stroke = rng.offset() * 1.3;
                    self.solid.glowing(1.0, |mesher| mesher.beam(mark - stroke, mark + stroke, Vec3::Y, 0.25, light));
                }
            }
        }
    }

    fn draw_gush(&mut self, floor: Frame) {
        for nth in 0..40 {
            let mut rng = VisualRng::of([103, nth]);
            let age = (self.seconds * 0.8 + rng.unit()).fract();
            let at = floor.point(rng.signed() * 4.0 * age, 8.0 - 7.5 * age * age + rng.signed(), 2.0 - 15.0 * age);
            self.solid.glowing(0.4, |mesher| {
                mesher.lump(at, Vec3::splat(0.5 + 0.7 * age), WATER.lerp(Vec3::ONE, rng.unit()), rng)
            });
        }
    }

    /// Draws grit trickling from the roof near each face.
    fn draw_grit(&mut self, diorama: &Diorama, phase: Phase) {
        self.solid.light = Light::lamp(Vec3::Y, 1.0);
        for drift in diorama.mine().faces.iter().map(|face| face.passage).take(4) {
            let shown = diorama.layout.shown(drift);
            for nth in 0..(shown.min(90.0) * if phase == Phase::Sign { 0.25 } else { 0.7 }) as i64 {
                let mut rng = VisualRng::of([104, nth]);
                let (frame, age) = (
                    diorama.layout.frame(drift, shown - rng.unit() * shown.min(90.0)),
                    (self.seconds * 1.3 + rng.unit()).fract(),
                );
                self.solid.lump(
                    frame.at(rng.signed() * 4.0, 10.0 * (1.0 - age * age)),
                    Vec3::splat(rng.between(0.2, 0.55)),
                    RUBBLE,
                    rng,
                );
            }
        }
    }

    fn draw_above(&mut self, camp: Camp, incident: &IncidentView, diorama: &Diorama) {
        let (afar, toward_the_shaft) = (incident.place == Place::Outskirts, -camp.frame.right());
        let ground = |across: f32, behind: f32| {
            let at = camp.spot(across, behind);
            at.with_y(at.y + diorama.layout.surface(at).min(0.0))
        };
        let first = if afar { OUTSKIRTS_FT - 8.0 } else { BATTLE_LINE_FT + 3.0 };
        self.solid.light = Light { fill: camp.light.fill * 1.7, ..camp.light };
        let at_peace =
            afar || incident.setting == Setting::Banners && incident.won.is_none() || incident.holds.is_some();
        if let Some(band) = incident.band {
            self.draw_band(band, if at_peace { Action::StandGuard } else { Action::Fight }, |nth, room| {
                Frame::level(
                    ground(first + 0.9 * room * nth as f32, [2.5, 6.5, 4.5][nth as usize % 3]),
                    toward_the_shaft,
                )
            });
        }
        match incident.setting {
            Setting::Banners => self.draw_banner(ground(first + 6.0, 9.0), toward_the_shaft),
            Setting::Fire => {
                for (across, behind) in [(-31.0, 13.0), (-16.0, 18.0), (14.0, 20.0)] {
                    self.draw_flames(camp.spot(across, behind) + Vec3::Y * 1.5, 3.0);
                    self.draw_smoke(camp.spot(across, behind) + Vec3::Y * 8.0, 24.0, 2.6, hex(0x2e2a2e));
                }
            }
            Setting::Skulker => {
                let out = (self.seconds * 0.08).fract();
                let hooded = Build::of_creature(Creature::Bandit).expect("a bandit has two legs");
                self.draw_one(
                    hooded,
                    0,
                    Frame::level(ground(12.0 + 30.0 * out, 2.5), -toward_the_shaft),
                    Action::Carry,
                );
            }
            Setting::Storm => self.draw_clouds(camp, 0.85),
            _ if afar => self.draw_flames(ground(first + 4.0, 11.0), 1.0),
            _ => {}
        }
    }

    fn draw_banner(&mut self, foot: Vec3, across: Vec3) {
        self.solid.beam(foot, foot + Vec3::Y * 15.0, across, 0.3, OLD_TIMBER);
        let wave = self.pose.back() * (self.seconds * 3.0).sin() * 0.8;
        let hoist = foot + Vec3::Y * 13.0;
        self.solid.tapered(
            [hoist, hoist - across * 6.5 + wave],
            Vec3::Y,
            [vec2(3.8, 0.15), vec2(1.4, 0.15)],
            hex(0x8d48c8),
        );
        self.solid.tapered([hoist, hoist - across * 4.0 + wave * 0.6], Vec3::Y, [vec2(1.0, 0.3); 2], hex(0xffd02e));
    }

    pub fn draw_flames(&mut self, fire: Vec3, size: f32) {
        for tongue in 0..5 {
            let mut rng = VisualRng::of([61, tongue]);
            let root = fire + rng.offset().with_y(0.0) * 0.7 * size;
            let flicker = (self.seconds * rng.between(6.0, 11.0) + tongue as f32).sin();
            let color = FLAME * vec3(1.0, rng.between(0.12, 0.5), 0.1);
            self.solid.glowing(0.0, |mesher| {
                mesher.shard(root, root + vec3(flicker * 0.2, 2.3 + 0.7 * flicker, 0.0) * size, 1.2 * size, color)
            });
        }
        self.glow(
            fire + Vec3::Y * size,
            6.5 + 2.0 * size,
            LAMPLIGHT * vec3(0.55, 0.4, 0.25) * (1.0 + 0.08 * (self.seconds * 9.0).sin()),
        );
    }

    pub fn draw_smoke(&mut self, from: Vec3, height: f32, thickness: f32, color: Vec3) {
        for puff in 0..10 {
            let age = (self.seconds * 0.11 + puff as f32 / 10.0).fract();
            let at = from
                + Vec3::Y * height * age
                + self.pose.right() * (8.0 * age * age + 0.6 * (age * 9.0 + puff as f32).sin());
            let opacity = (0.33 * thickness).min(0.85) * ramp(0.0, 0.08, age) * (1.0 - age);
            self.haze.haze(at, thickness * (1.2 + 3.0 * age), color * opacity, opacity, self.pose.rotation());
        }
    }

    fn draw_clouds(&mut self, camp: Camp, darkness: f32) {
        self.solid.light = Light { fill: Vec3::splat(0.7), key: Vec3::splat(0.35), ..camp.light };
        for nth in 0..16 {
            let mut rng = VisualRng::of([105, nth]);
            let across = (nth as f32 * 17.0 + self.seconds * 0.8) % 272.0 - 136.0;
            let at = camp.spot(across, rng.between(45.0, 70.0)) + Vec3::Y * rng.between(27.0, 36.0);
            self.solid.lump(
                at,
                vec3(17.0, 5.0, 12.0) * rng.between(0.8, 1.2),
                hex(0xb4b8cc).lerp(hex(0x3a3c4e), darkness) * rng.between(0.8, 1.1),
                rng,
            );
        }
    }

    fn draw_weather(&mut self, camp: Camp, weather: Weather) {
        let flakes = match weather {
            Weather::Fair => return,
            Weather::SteadyRain | Weather::ThinSnow => 160,
            Weather::HeavyRain | Weather::DeepSnow => 420,
        };
        self.draw_clouds(
            camp,
            if weather == Weather::HeavyRain {
                1.0
            } else if weather.is_snow() {
                0.1
            } else {
                0.55
            },
        );
        let (speed, length, width, color) =
            if weather.is_snow() { (0.16, 0.5, 0.25, hex(0xf6f8ff)) } else { (1.1, 2.6, 0.08, hex(0xb4c8e6)) };
        let (right, slant) = (self.pose.right() * width, Vec3::Y * length - self.pose.right() * length * 0.2);
        for nth in 0..flakes {
            let mut rng = VisualRng::of([106, nth]);
            let up = 1.0 - (self.seconds * speed + rng.unit()).fract();
            let at = camp.spot(rng.signed() * 120.0 - 8.0 * up, rng.between(1.0, 30.0)) + Vec3::Y * 40.0 * up;
            self.solid.painted_quad([at - right, at + right, at + right + slant, at - right + slant], [color; 4]);
        }
    }
}
