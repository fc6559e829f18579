//! Writes into a draft what has been drawn of its mine, and keeps the names of its passages in agreement.

use crate::keys::{CREW, FIND, GROUND, KeyKind, PASSAGES, PATH, WORKINGS, pages};
use crate::sheet::draft::{Draft, KeyPlace};
use shiftboss_game::orders::{Design, Destination, Leg, Outset};
use shiftboss_game::setup::naming::{SHAFT, SURFACE, drift_name, key_of};
use shiftboss_game::views::{FaceId, MineView};
use shiftboss_rules::digging::CrossSection;
use shiftboss_rules::land::relief::Relief;
use shiftboss_rules::units::Feet;

/// How far down a slope a first adit sets out.
const ADIT_DEPTH_FT: f64 = 40.0;

/// To the hundredth, which is as fine as a person would type it.
fn rounded(figure: f64) -> f64 {
    (figure * 100.0).round() / 100.0 + 0.0
}

/// A passage that has been drawn.
pub struct Drawn<'a> {
    pub name: &'a str,
    pub design: &'a Design,
    pub is_dug: bool,
    pub is_on_the_vein: bool,
}

impl Draft {
    pub fn has_a_shaft(&self) -> bool {
        self.get(KeyPlace(&WORKINGS, 0), "shaft").is_none_or(|flag| flag != "false")
    }

    /// The shaft's and its drifts', and then those of `[[passages]]`.
    pub fn passage_names(&self) -> Vec<String> {
        let of_the_shaft = [SHAFT.into(), drift_name(1), drift_name(2)].into_iter().filter(|_| self.has_a_shaft());
        of_the_shaft.chain(self.each(&PASSAGES, "name").into_iter().flatten()).collect()
    }

    /// Wherever the sheet names a passage by its old name, puts the new one.
    pub fn rename(&mut self, old: &str, new: &str) {
        let is_it = |typed: &str| key_of(typed) == key_of(old);
        for section in pages().into_iter().flat_map(|(_, sections)| sections) {
            let is_a_gangs = |name| section.path == CREW.path && name == "passage";
            for key in
                section.keys.iter().filter(|key| matches!(key.kind, KeyKind::PassageName) || is_a_gangs(key.name))
            {
                for (nth, typed) in
                    self.each(section, key.name).into_iter().enumerate().filter_map(|(nth, typed)| Some((nth, typed?)))
                {
                    let names: Vec<_> = if is_a_gangs(key.name) { typed.split(", ").collect() } else { vec![&typed] };
                    if names.iter().any(|name| is_it(name)) {
                        let renamed: Vec<_> =
                            names.into_iter().map(|name| if is_it(name) { new } else { name }).collect();
                        self.set(KeyPlace(section, nth), key, Some(&renamed.join(", ")));
                    }
                }
            }
        }
    }

    /// Takes out the shaft, and gives the mine an adit to start from: into the slope that it has, or else into a cliff.
    pub fn begin_with_an_adit(&mut self, relief: Relief) {
        self.put(KeyPlace(&WORKINGS, 0), "shaft", false);
        let place = self.add(&PASSAGES);
        [("name", "Adit"), ("from", SURFACE)].into_iter().for_each(|(key, typed)| self.put(place, key, typed));
        let leg = self.add_a_leg(place.1);
        let has_a_slope = self.get(KeyPlace(&GROUND, 0), "form").is_some() && !relief.is_level();
        if has_a_slope {
            let (east, north) = relief.toward_deg.to_radians().sin_cos();
            let out_ft = relief.daylight_ft(relief.foot_ft().max(-ADIT_DEPTH_FT));
            self.put(place, "east_ft", rounded(east * out_ft));
            self.put(place, "north_ft", rounded(north * out_ft));
        }
        let heading_deg = if has_a_slope { (relief.toward_deg + 180.0).rem_euclid(360.0) } else { 90.0 };
        self.put_a_leg(
            leg,
            &Leg {
                length: Feet::whole(if has_a_slope { 100 } else { 60 }),
                heading_deg: Some(heading_deg),
                slope_deg: 0.0,
            },
        );
    }

    /// `mine` is what the draft made before this. Returns the passage's place, unless it only lengthens one of the shaft's drifts.
    pub fn write_in(
        &mut self,
        Drawn { name, design, is_dug, is_on_the_vein }: Drawn,
        mine: &MineView,
    ) -> Option<KeyPlace> {
        self.fix_what_was_rolled(mine, is_dug);
        if let Some(face) = drift_lengthened_by(design, mine).filter(|_| is_dug && is_on_the_vein) {
            design.legs.iter().for_each(|leg| self.add_a_stretch(face, leg));
            return None;
        }
        let place = self.add(&PASSAGES);
        self.put(place, "name", name);
        match design.from {
            Outset::Off(spot) => {
                self.put(place, "from", mine.name(spot.passage));
                let passage = mine.passage(spot.passage);
                if spot.at < passage.known_length() || passage.face.is_some() {
                    self.put(place, "at_ft", (spot.at.get() * 100.0).floor() / 100.0);
                }
            }
            Outset::Surface { east_ft, north_ft } => {
                self.put(place, "from", SURFACE);
                self.put(place, "east_ft", rounded(east_ft));
                self.put(place, "north_ft", rounded(north_ft));
            }
        }
        for leg in &design.legs {
            let its_place = self.add_a_leg(place.1);
            self.put_a_leg(its_place, leg);
        }
        if let Some(Destination::Join(target, at)) = design.to {
            self.put(place, "to", mine.name(target));
            at.inspect(|at| self.put(place, "to_ft", (at.get() * 100.0).floor() / 100.0));
        }
        let (size, usual) = (design.size, CrossSection::default());
        let unusual = [
            ("width_ft", size.width_ft != usual.width_ft, rounded(size.width_ft).to_string()),
            ("height_ft", size.height_ft != usual.height_ft, rounded(size.height_ft).to_string()),
            ("dug_ft", !is_dug, "0".into()),
            ("on_vein", is_on_the_vein, "true".into()),
        ];
        unusual
            .into_iter()
            .filter(|(_, is_wanted, _)| *is_wanted)
            .for_each(|(key, _, typed)| self.put(place, key, typed));
        Some(place)
    }

    /// What is drawn is measured from the shaft and its drifts, so those must no longer depend on the seed.
    fn fix_what_was_rolled(&mut self, mine: &MineView, is_dug: bool) {
        if !mine.has_a_shaft {
            return;
        }
        if self.get(KeyPlace(&FIND, 0), "depth_ft").is_none() {
            self.put(KeyPlace(&FIND, 0), "depth_ft", mine.depth.get());
        }
        if is_dug {
            self.add(&WORKINGS);
        }
        if self.get(KeyPlace(&WORKINGS, 0), "drift_ft").is_some() {
            self.put(KeyPlace(&WORKINGS, 0), "drift_ft", "");
            for (face, drift) in FaceId::FROM_THE_SHAFT
                .map(|face| (face, mine.drift(face)))
                .into_iter()
                .filter(|(_, drift)| drift.is_begun())
            {
                self.add_a_stretch(
                    face,
                    &Leg { length: drift.dug, heading_deg: Some(drift.line[0].course.heading_deg), slope_deg: 0.0 },
                );
            }
        }
    }

    fn add_a_stretch(&mut self, face: FaceId, leg: &Leg) {
        let place = self.add(&PATH);
        self.put(place, "face", face);
        self.put_a_leg(place, leg);
    }

    fn put_a_leg(&mut self, place: KeyPlace, leg: &Leg) {
        self.put(place, "length_ft", rounded(leg.length.get()));
        leg.heading_deg.inspect(|heading_deg| self.put(place, "heading_deg", rounded(*heading_deg)));
        if rounded(leg.slope_deg) != 0.0 {
            self.put(place, "slope_deg", rounded(leg.slope_deg));
        }
    }
}

/// The drift that a design could be the next stretches of: from its face or, if it is not begun, from the shaft's foot.
pub fn drift_lengthened_by(design: &Design, mine: &MineView) -> Option<FaceId> {
    let Outset::Off(spot) = design.from else { return None };
    let is_a_plain_tunnel = design.to.is_none()
        && design.size == CrossSection::default()
        && design.legs.iter().all(|leg| leg.slope_deg.abs() < 90.0);
    let is_at_the_foot = mine.is_the_shaft(spot.passage) && spot.at == mine.depth;
    let goes_on =
        |face: &FaceId| if mine.drift(*face).is_begun() { mine.drift(*face).end() == spot } else { is_at_the_foot };
    FaceId::FROM_THE_SHAFT.into_iter().filter(|_| mine.has_a_shaft && is_a_plain_tunnel).find(goes_on)
}
