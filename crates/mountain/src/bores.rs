//! Test bores, which buy certainty along one line.

use crate::buildings::must_be_able_to_work_at;
use crate::hidden::{Cause, Content, HiddenRock};
use crate::leads::SignSource;
use crate::market::worth_of_a_man_week;
use crate::mountain::{Mountain, Skill, THE_MINE};
use crate::signs::{SignGiver, middle_at};
use bevy_ecs::prelude::*;
use glam::DVec3;
use serde::{Deserialize, Serialize};
use shiftboss_campaign::stakes::Reading;
use shiftboss_rules::Rules;
use shiftboss_rules::calendar::{SHIFTS_PER_DAY, ShiftNumber};
use shiftboss_rules::units::{Gp, Shifts};
use shiftboss_rules::words::{count, listed};
use shiftboss_sim::common::context::{Clock, ShiftContext};
use shiftboss_sim::common::journal::News;
use shiftboss_sim::common::order::{OrderResult, Refusal, refuse};
use shiftboss_sim::common::places::Spot;
use shiftboss_sim::people::worker::{Caught, Crews};
use shiftboss_sim::workings::access::Access;
use shiftboss_sim::workings::network::{Network, Networks};
use shiftboss_sim::workings::passages::Workings;

/// A core shows signs of whatever lies within this share of a wall's range.
const SIGHT_SHARE: f64 = 0.6;
/// A bore gives air to those who are trapped this near to its end.
const AIR_REACHES_FT: f64 = 15.0;
const MOST_BORES: usize = 2000;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bore {
    pub start: [f64; 3],
    pub end: [f64; 3],
    pub begun: ShiftNumber,
    pub ends: ShiftNumber,
    pub price: Gp,
}

impl Bore {
    /// One that is begun after this shift, or why it cannot be.
    pub fn between(start: DVec3, end: DVec3, now: ShiftNumber, rules: &Rules) -> Result<Self, Refusal> {
        let (rule, feet) = (&rules.bores, start.distance(end));
        if !(1.0..=f64::from(rule.reach_ft) + 0.01).contains(&feet) {
            return refuse(format!("A bore is from 1 to {} ft long.", rule.reach_ft));
        }
        let shifts = (feet / f64::from(rule.ft_per_day) * f64::from(SHIFTS_PER_DAY)).ceil() as u32;
        let price = Gp::new(rule.gp + rule.gp_per_ft * feet).rounded();
        Ok(Self { start: start.to_array(), end: end.to_array(), begun: now, ends: ShiftNumber(now.0 + shifts), price })
    }

    pub fn days(&self) -> u32 {
        (self.ends.0 - self.begun.0).div_ceil(SHIFTS_PER_DAY)
    }

    pub fn is_done(&self, now: ShiftNumber) -> bool {
        self.ends <= now
    }

    /// The point of it that is nearest to a place.
    pub fn nearest_to(&self, place: DVec3) -> DVec3 {
        let (start, way) = (DVec3::from(self.start), DVec3::from(self.end) - DVec3::from(self.start));
        start + way * ((place - start).dot(way) / way.length_squared()).clamp(0.0, 1.0)
    }
}

pub(crate) fn begin(
    In((from, to)): In<(Spot, [f64; 3])>,
    mut context: ShiftContext,
    mut mountain: ResMut<Mountain>,
    mine: Single<(&Workings, Access)>,
    networks: Networks,
) -> OrderResult {
    let (workings, access) = mine.into_inner();
    let network = networks.of(workings);
    must_be_able_to_work_at(from, workings, &network, access)?;
    let bore =
        Bore::between(middle_at(network.passage(from.passage), from.at), to.into(), context.now(), context.rules())?;
    if mountain
        .bores
        .iter()
        .any(|other| (other.start, other.end) == (bore.start, bore.end) && !other.is_done(context.now()))
    {
        return refuse("That is being bored already.");
    }
    if mountain.bores.len() >= MOST_BORES {
        return refuse("A mountain can have at most 2,000 bores.");
    }
    context.buy(THE_MINE, "A test bore", bore.price)?;
    mountain.bores.push(bore);
    mountain.skills.insert(Skill::Bore);
    Ok(())
}

pub(crate) fn one_ends(clock: Res<Clock>, mountain: Res<Mountain>) -> bool {
    mountain.bores.iter().any(|bore| bore.ends == clock.0)
}

pub(crate) fn draw_the_cores(mut giver: SignGiver, mut rock: ResMut<HiddenRock>) {
    let (now, rules) = (giver.context.now(), giver.context.rules());
    for bore in giver.mountain.bores.iter().copied().filter(|bore| bore.ends == now).collect::<Vec<_>>() {
        let (mut hits, mut near_misses) = (Vec::new(), Vec::new());
        for cause in &mut rock.causes {
            let nearest = bore.nearest_to(cause.place());
            let miss_ft = nearest.distance(cause.place());
            if miss_ft <= f64::from(rules.signs.range_ft) * SIGHT_SHARE {
                giver.give(cause, nearest, SignSource::Bore);
                near_misses.push(cause.hint().cause().to_owned());
            }
            if miss_ft <= f64::from(rules.mountain.strike_ft) {
                hits.push(prove(cause, &mut giver));
            }
        }
        near_misses.sort_unstable();
        near_misses.dedup();
        let found = match (&hits[..], &near_misses[..]) {
            ([], []) => "nothing but rock".into(),
            ([], _) => format!("only signs of {} nearby", listed(&near_misses)),
            _ => listed(&hits),
        };
        giver.context.tell(THE_MINE, News::Sign, format!("The bore finds {found}."));
    }
}

/// Returns what has been found, in words.
fn prove(cause: &mut Cause, giver: &mut SignGiver) -> String {
    let rules = giver.context.rules();
    let lead = giver.lead_of(cause);
    (lead.place, lead.doubt_ft) = (cause.place, 0.0);
    let Content::Vein { deposit, life, .. } = &cause.content else { return lead.hint.cause().into() };
    (lead.assay, lead.reading) = (Some(deposit.clone()), Some(Reading::between(life.get(), life.get())));
    format!("{} worth {} a man-week", lead.hint.cause(), worth_of_a_man_week(deposit, rules).rounded())
}

pub(crate) fn let_in_air(
    mut commands: Commands,
    mut context: ShiftContext,
    mountain: Res<Mountain>,
    workings: Single<&Workings>,
    networks: Networks,
    crews: Crews,
) {
    let (now, network, days) = (context.now(), networks.of(&workings), context.rules().bores.air_days);
    let is_reached = |caught: &&Caught| {
        let place = middle_at(network.passage(caught.spot.passage), caught.spot.at);
        !caught.cornered
            && mountain.bores.iter().any(|bore| bore.ends == now && place.distance(bore.end.into()) <= AIR_REACHES_FT)
    };
    let reached: Vec<_> =
        crews.at(THE_MINE).filter_map(|member| Some((member.entity, *member.caught.filter(is_reached)?))).collect();
    for &(entity, caught) in &reached {
        commands
            .entity(entity)
            .insert(Caught { air: caught.air + Shifts::whole((days * SHIFTS_PER_DAY).into()), ..caught });
    }
    if !reached.is_empty() {
        context.tell(THE_MINE, News::Rescue, format!("The bore lets in air for {} more.", count(days, "day")));
    }
}
