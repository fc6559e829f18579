//! Makes a mountain from a seed: its geology, which is public, and what lies in it, which is not.

use crate::hidden::{Cause, Content, HiddenRock};
use crate::market::worth_of_a_man_week;
use crate::mountain::Character;
use crate::signs::unit;
use glam::DVec3;
use shiftboss_campaign::appraisal::is_base;
use shiftboss_rules::Rules;
use shiftboss_rules::digging::{Rock, Stratum};
use shiftboss_rules::find::{Chosen, Deposit, HIGHEST_QUALITY, Metal, Site, roll_deposit, roll_life};
use shiftboss_rules::land::relief::{Landform, Relief};
use shiftboss_rules::named::Named;
use shiftboss_rules::rolls::{RollName, Roller};
use shiftboss_rules::scramble::UnloggedRng;
use shiftboss_rules::units::{Feet, Gp, ManWeeks};
use shiftboss_sim::claim::block::Block;
use shiftboss_sim::incidents::kind::HazardKind;

/// The last owner's shaft, and each of his two drifts.
pub const SHAFT_FT: i64 = 40;
pub const OLD_DRIFT_FT: i64 = 20;
/// Nothing is laid nearer than this to another thing, unless no room is found in this many tries.
const APART_FT: f64 = 60.0;
const TRIES: usize = 100;
/// The rock that is left between a vein's heart and any side of the block.
const MARGIN_FT: f64 = 25.0;
/// A vein lies up to this far above or below the depth that its rank would give it.
const SCATTER_FT: f64 = 45.0;
/// The first vein is the one of base metal that comes nearest to this, of those that will last.
const FIRST_VEINS_GP: f64 = 100.0;
const FIRST_VEINS_LIFE: ManWeeks = ManWeeks::whole(35);

/// The shape of one mountain.
pub struct Geology {
    pub character: Character,
    pub block: Block,
    pub relief: Relief,
    pub strata: Vec<Stratum>,
    pub water_table_ft: f64,
}

impl Geology {
    pub fn of(public_seed: u64, rules: &Rules) -> Self {
        let (rule, mut dice) = (&rules.mountain, UnloggedRng::of([public_seed, 8]));
        let (character, toward_deg) = (dice.pick(Character::ALL), dice.pick(&[90.0, 270.0]));
        let mut about = |feet: u32| f64::from(feet - 20 + 10 * dice.below(5));
        let [soft, bedrock, table, valley] =
            [rule.soft_ft, rule.bedrock_ft, rule.water_table_ft, rule.valley_ft].map(&mut about);
        let (east, north) = (f64::from(rule.length_ft) / 2.0, f64::from(rule.width_ft) / 2.0);
        let cliff = Relief { form: Landform::Cliff, toward_deg, drop_ft: valley, edge_ft: 0.0, ..Relief::default() };
        Self {
            character,
            block: Block {
                least: [-east, -north, -f64::from(rule.depth_ft)],
                most: [east, north, 0.0],
                steepest_deg: rule.steepest_deg.into(),
            },
            relief: Relief { edge_ft: (0.85 * east - cliff.daylight_ft(-valley)).max(60.0), ..cliff },
            strata: vec![
                Stratum { depth: Feet::new(soft), rock: Rock::Soft },
                Stratum { depth: Feet::new(bedrock), rock: Rock::Hard },
            ],
            water_table_ft: -(if character == Character::Wet { 0.65 * table } else { table })
                .round()
                .max(SHAFT_FT as f64 + 20.0),
        }
    }

    fn bedrock_ft(&self) -> f64 {
        self.strata[1].depth.get()
    }

    fn depth_ft(&self) -> f64 {
        -self.block.least[2]
    }

    /// Somewhere at this depth that passes the test, and is well inside the rock.
    fn find_room(
        &self,
        depth_ft: f64,
        laid: &[Cause],
        suits: impl Fn(DVec3) -> bool,
        dice: &mut UnloggedRng,
    ) -> [f64; 3] {
        let [east, north, _] = self.block.most.map(|half| half - MARGIN_FT);
        let mut anywhere =
            || DVec3::new(east * (2.0 * unit(dice) - 1.0), north * (2.0 * unit(dice) - 1.0), -depth_ft).round();
        let is_free = |place: &DVec3| {
            let in_the_rock = [-MARGIN_FT, MARGIN_FT]
                .iter()
                .all(|aside| self.relief.height(place.x + aside, place.y) > place.z + 15.0);
            let off_the_shaft = place.distance(DVec3::NEG_Z * SHAFT_FT as f64) > APART_FT + OLD_DRIFT_FT as f64;
            in_the_rock
                && off_the_shaft
                && suits(*place)
                && laid.iter().all(|other| other.place().distance(*place) > APART_FT)
        };
        let last_resort = anywhere().with_x(0.0).with_y(north);
        std::iter::repeat_with(anywhere).take(TRIES).find(is_free).unwrap_or(last_resort).to_array()
    }
}

struct Find {
    deposit: Deposit,
    life: ManWeeks,
    heading_deg: f64,
    worth_gp: f64,
}

impl Find {
    fn roll(deep: bool, rules: &Rules, dice: &mut UnloggedRng) -> Self {
        let site = Site { deep, ..Site::default() };
        let (deposit, life) = (roll_deposit(site, &Chosen::default(), rules, dice), roll_life(site, true, rules, dice));
        let heading_deg = dice.look_up(RollName::Direction, &rules.direction).heading_deg();
        Self { worth_gp: worth_of_a_man_week(&deposit, rules).get(), deposit, life, heading_deg }
    }

    /// Whether Table 31 could have given it, so that it belongs in the bedrock.
    fn is_of_the_deep(&self) -> bool {
        self.deposit
            .ore()
            .is_some_and(|ore| ore.metal == Metal::Mithril || ore.metal.is_precious() && ore.quality == HIGHEST_QUALITY)
    }

    fn at(self, place: [f64; 3]) -> Cause {
        Cause {
            place,
            content: Content::Vein { deposit: self.deposit, life: self.life, heading_deg: self.heading_deg },
            lead: None,
        }
    }
}

/// The last owner's drifts run north and south, and the first vein lies to one side of them.
fn lay_the_veins(geology: &Geology, rules: &Rules, dice: &mut UnloggedRng) -> Vec<Cause> {
    let (count, deepest) = (rules.mountain.veins, geology.depth_ft() - MARGIN_FT);
    let in_the_bedrock = (f64::from(count) * (1.0 - geology.bedrock_ft() / geology.depth_ft())) as u32;
    let mut finds: Vec<_> = (0..count).map(|nth| Find::roll(nth < in_the_bedrock, rules, dice)).collect();
    finds.sort_by(|one, other| one.worth_gp.total_cmp(&other.worth_gp));
    let misfit = |nth: &usize| {
        let find = &finds[*nth];
        (!is_base(&find.deposit), find.life < FIRST_VEINS_LIFE, (find.worth_gp - FIRST_VEINS_GP).abs() as u64)
    };
    let first = finds.remove((0..finds.len()).min_by_key(misfit).unwrap_or(0));
    let beside_the_shaft =
        [dice.pick(&[-52.0, 52.0]), f64::from(dice.below(41)) - 20.0, -(SHAFT_FT as f64) - f64::from(dice.below(10))];
    let (mut causes, last) = (vec![first.at(beside_the_shaft)], finds.len() as f64 - 1.0);
    for (rank, find) in finds.into_iter().enumerate() {
        let by_rank = MARGIN_FT
            + 10.0
            + (deepest - MARGIN_FT - 30.0) * rank as f64 / last
            + SCATTER_FT * (2.0 * unit(dice) - 1.0);
        let least = if find.is_of_the_deep() { geology.bedrock_ft() + MARGIN_FT } else { MARGIN_FT + 10.0 };
        causes.push(find.at(geology.find_room(by_rank.max(least).min(deepest), &causes, |_| true, dice)));
    }
    // No crew gets through more of one vein than this in a game.
    let prize = |cause: &Cause| match &cause.content {
        Content::Vein { deposit, life, .. } => worth_of_a_man_week(deposit, rules).times(life.get().min(150.0)),
        Content::Pocket(_) => Gp::ZERO,
    };
    causes.sort_by_key(|cause| std::cmp::Reverse(prize(cause)));
    causes
}

pub fn fill_the_rock(geology: &Geology, seed: u64, rules: &Rules) -> HiddenRock {
    let dice = &mut UnloggedRng::of([seed, 9]);
    let (mut causes, rule) = (lay_the_veins(geology, rules, dice), &rules.mountain);
    let pockets = vec![HazardKind::Breach; (rule.pockets << u32::from(geology.character == Character::Wet)) as usize];
    let places = [HazardKind::Lair, HazardKind::Tomb, HazardKind::OldWorkings, HazardKind::Lair, HazardKind::Outpost];
    let tombs = vec![HazardKind::Tomb; if geology.character == Character::Haunted { 3 } else { 0 }];
    for kind in pockets.into_iter().chain(places.into_iter().cycle().take(rule.places as usize)).chain(tombs) {
        let top = if kind == HazardKind::Outpost { geology.bedrock_ft() } else { 90.0 };
        let depth_ft = top + (geology.depth_ft() - 60.0 - top).max(0.0) * unit(dice);
        // A place is large. It runs outward from its way in, and must keep clear of the shaft and of the valley.
        let suits = |place: DVec3| {
            kind == HazardKind::Breach
                || place.y.abs() > 70.0 && geology.relief.past_the_edge(place.x, place.y) < -130.0
        };
        causes.push(Cause {
            place: geology.find_room(depth_ft, &causes, suits, dice),
            content: Content::Pocket(kind),
            lead: None,
        });
    }
    HiddenRock { causes }
}
