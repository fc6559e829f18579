//! At each day's start the foreman replaces losses, sends the guards in, and hires what his standing orders call for.

use crate::claim::index::Claims;
use crate::claim::standing_orders::StandingOrders;
use crate::claim::{Claim, Stage};
use crate::common::books::Books;
use crate::common::context::ShiftContext;
use crate::common::ids::{ClaimId, FaceId};
use crate::common::rulebook::Rulebook;
use crate::common::running::run_later;
use crate::hazard_play::answers::{attack_by_standing_order, is_in_the_guards_reach};
use crate::incidents::incident::{Incident, IncidentReader, Incidents};
use crate::people::assignments::{Assignments, Headcount};
use crate::people::hiring::{Hire, Hiring};
use crate::people::management::Management;
use crate::people::worker::{Crews, MemberItem, Post};
use crate::water::{Water, buy_a_pump};
use crate::workings::access::Access;
use crate::workings::network::{Network, Networks};
use crate::workings::passages::Workings;
use crate::workings::sets::Shoring;
use crate::workings::vein::{Face, Vein};
use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use shiftboss_rules::calendar::{SHIFTS_PER_DAY, Watch};
use shiftboss_rules::digging::FaceRoom;
use shiftboss_rules::named::Named;
use shiftboss_rules::people::{Job, Race};
use shiftboss_rules::units::Gp;
use shiftboss_rules::water::lift;
use shiftboss_rules::{Rules, limits};

/// How many panners count as a full watch, since a stream has no limit of its own.
const PANNERS_TO_A_WATCH: u32 = 12;
/// The foreman buys no more than this many for one mine.
const MOST_PUMPS: u32 = 50;

/// The parts of a claim that say whether its foreman has anything to do. The crews must have been assigned.
#[derive(QueryData)]
pub struct Staffing {
    claim: &'static Claim,
    orders: &'static StandingOrders,
    management: &'static Management,
    shoring: &'static Shoring,
    water: &'static Water,
    assignments: &'static Assignments,
    incidents: &'static Incidents,
}

impl StaffingItem<'_, '_> {
    fn may_have_to_hire(&self, rules: &Rules) -> bool {
        let (orders, heads) = (self.orders, &self.assignments.headcount);
        orders.replace_losses && !self.management.vacancies.is_empty()
            || orders.keep_shored && self.shoring.bare_count() > 0
            || orders.keep_dry && lift_that_is_lacking(self.water, heads.fit(Job::Bail), rules) > 0.0
            || orders.full_watches > 0
            || orders.guards > heads.all(Job::Guard)
    }

    /// As [`a_foreman_has_work`], except that any incident is taken for one that the guards could attack.
    pub fn may_have_work(&self, rules: &Rules) -> bool {
        let may_attack = self.orders.guards > 0 && !self.incidents.under_way.is_empty();
        !self.claim.stage.is_over() && (self.may_have_to_hire(rules) || may_attack)
    }
}

pub fn a_foreman_has_work(rulebook: Res<Rulebook>, claims: Query<Staffing>, incidents: Query<&Incident>) -> bool {
    claims.iter().filter(|staffing| staffing.may_have_work(&rulebook.rules)).any(|staffing| {
        staffing.may_have_to_hire(&rulebook.rules)
            || incidents.iter_many(&staffing.incidents.under_way).any(is_in_the_guards_reach)
    })
}

fn may_spend(price: Gp, orders: &StandingOrders, books: &Books) -> bool {
    books.purse.is_none_or(|purse| purse > orders.reserve + price)
}

/// Losses come first and by themselves, so that the other orders see the places that have been filled.
pub fn replace_losses(
    mut commands: Commands,
    books: Res<Books>,
    mut claims: Claims<(&Claim, &StandingOrders, &mut Management)>,
) {
    for (claim, orders, mut management) in claims.iter_mut() {
        if !claim.stage.is_over() && orders.replace_losses && may_spend(Gp::ZERO, orders, &books) {
            for (race, post, count) in std::mem::take(&mut management.vacancies) {
                commands.trigger(Hire(claim.id, Hiring::of(count, race, post)));
            }
        }
    }
}

/// Those who fall in the guards' attack are not missed until the next day.
pub fn keep_up_the_crew(
    mut commands: Commands,
    claims: Claims<(&Claim, &StandingOrders, &Assignments)>,
    incidents: IncidentReader,
) {
    for (claim, orders, assignments) in claims.iter().filter(|(claim, ..)| !claim.stage.is_over()) {
        let target = incidents.at(claim.id).find(|(_, incident)| orders.guards > 0 && is_in_the_guards_reach(incident));
        if let Some((at, _)) = target {
            commands.queue(move |world: &mut World| attack_by_standing_order(world, at));
        }
        if orders.keep_shored || orders.keep_dry || orders.full_watches > 0 || orders.guards > 0 {
            run_later(&mut commands, hire_as_ordered, (claim.id, assignments.headcount));
        }
    }
}

fn hire_as_ordered(
    In((id, heads)): In<(ClaimId, Headcount)>,
    mut commands: Commands,
    mut context: ShiftContext,
    mut claims: Claims<(&Claim, &StandingOrders, &Workings, &Shoring, Access, &mut Water)>,
    (networks, veins): (Networks, Query<&Vein>),
    crews: Crews,
) {
    let (claim, orders, workings, shoring, access, mut water) = claims.get_mut(id);
    if !may_spend(Gp::ZERO, orders, &context.books) || claim.lacks_equipment() {
        return;
    }
    let mut wanted = vec![(orders.guards.saturating_sub(heads.all(Job::Guard)), Job::Guard)];
    if orders.keep_shored && !claim.site.is_placer() && shoring.next_to_shore(access).is_some() {
        // A pair for each dozen bare bays, which is about a week's work.
        let pairs = shoring.bare_count().div_ceil(12).min(10) as u32;
        wanted.push((pairs.saturating_sub(heads.fit(Job::Shore)), Job::Shore));
        wanted.push((pairs.saturating_sub(heads.fit(Job::Help) + claim.mules), Job::Help));
    }
    if orders.keep_dry {
        wanted.push((keep_dry(id, heads.fit(Job::Bail), orders, &mut water, &mut context), Job::Bail));
    }
    let mut hirings: Vec<_> =
        wanted.into_iter().map(|(count, job)| Hiring::of(count, Race::Human, Post::of(job))).collect();
    let network = networks.of(workings);
    let has_ore = |face: &Face| veins.get(workings.veins[face.vein.index()]).is_ok_and(|vein| !vein.is_worked_out());
    let is_open = |face: &Face| {
        !network.has_run_out(face)
            && !access.closures.is_walled_up(face.passage)
            && (claim.stage == Stage::Sinking || has_ore(face))
    };
    for &watch in &Watch::ALL[..orders.full_watches as usize] {
        let diggers: Vec<_> =
            crews.at(id).filter(|member| member.post.job == Job::Dig && member.post.watch == watch).collect();
        let places = empty_places(claim, &network, is_open, &diggers, orders.fill_with, context.rules());
        hirings.extend(
            places
                .into_iter()
                .map(|(face, count)| Hiring::of(count, orders.fill_with, Post { watch, face, ..Post::default() })),
        );
    }
    hirings.into_iter().filter(|hiring| hiring.count > 0).for_each(|hiring| commands.trigger(Hire(id, hiring)));
}

/// How many more cubic feet would have to be lifted each day, to hold the seepage and to empty the mine in a week.
fn lift_that_is_lacking(water: &Water, bailers: u32, rules: &Rules) -> f64 {
    f64::from(SHIFTS_PER_DAY) * water.inflow + water.cu_ft / 7.0 - lift(rules, bailers, water.pumps)
}

/// Buys a pump if that is called for, and returns how many bailers to hire.
fn keep_dry(id: ClaimId, bailers: u32, orders: &StandingOrders, water: &mut Water, context: &mut ShiftContext) -> u32 {
    let rules = context.rules();
    let short = lift_that_is_lacking(water, bailers, rules);
    let needs_a_pump = short > 2.0 * rules.water.bucket && water.pumps < MOST_PUMPS;
    if needs_a_pump
        && may_spend(Gp::new(rules.water.pump_gp), orders, &context.books)
        && buy_a_pump(id, water, context).is_ok()
    {
        water.pumps.saturating_sub(bailers)
    } else {
        u32::from(short > 0.0 && water.level_ft.is_some() && bailers < 2 * MOST_PUMPS)
    }
}

/// How many more of a race there is room for at each face, beside one watch's diggers.
/// The hurt keep their places.
fn empty_places(
    claim: &Claim,
    network: &impl Network,
    is_open: impl Fn(&Face) -> bool,
    diggers: &[MemberItem],
    race: Race,
    rules: &Rules,
) -> Vec<(FaceId, u32)> {
    if claim.site.is_placer() {
        return vec![(FaceId::ONE, PANNERS_TO_A_WATCH.saturating_sub(diggers.len() as u32))];
    }
    let open = network.faces().filter(|face| is_open(face));
    // In the shaft, every face's diggers share one place.
    let open: Vec<_> =
        open.map(|face| face.id).take(if claim.stage == Stage::Sinking { 1 } else { usize::MAX }).collect();
    let places_at = |&face: &FaceId| {
        let mut room = FaceRoom::of(network.drift(face).size);
        for member in diggers.iter().filter(|member| open.len() == 1 || member.post.face == face) {
            room.admit(member.worker.race, rules);
        }
        (face, (0..limits::WORKERS).take_while(|_| room.admit(race, rules)).count() as u32)
    };
    open.iter().map(places_at).collect()
}
