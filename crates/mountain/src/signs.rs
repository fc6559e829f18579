//! How the rock gives its signs: to gangs as they dig, to the owner's search, and by rumour.

use crate::hidden::{Cause, HiddenRock};
use crate::leads::{Lead, LeadId, LeadState, Sign, SignSource};
use crate::mountain::{Mountain, THE_MINE};
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use glam::DVec3;
use shiftboss_rules::campaign::Trait;
use shiftboss_rules::mountain::charters::Charter;
use shiftboss_rules::people::Race;
use shiftboss_rules::scramble::UnloggedRng;
use shiftboss_rules::units::Feet;
use shiftboss_sim::claim::Claim;
use shiftboss_sim::common::context::ShiftContext;
use shiftboss_sim::common::journal::News;
use shiftboss_sim::further_veins::searching::Prospected;
use shiftboss_sim::incidents::hidden::HiddenHazards;
use shiftboss_sim::people::assignments::Assignments;
use shiftboss_sim::people::worker::Worker;
use shiftboss_sim::workings::anchors::DugThisShift;
use shiftboss_sim::workings::network::{Network, Networks};
use shiftboss_sim::workings::passages::{Passage, Workings};

/// A sign that is no stronger than an earlier one is noticed only this far from all the others.
const FRESH_GROUND_FT: f64 = 35.0;
const MOST_SIGNS_OF_A_CAUSE: usize = 6;

/// The dice of one sign. They go by its cause's place, so nothing else in the rock has any bearing on them.
fn dice_for(cause: &Cause, nth: usize, seed: u64) -> UnloggedRng {
    let [east, north, up] = cause.place.map(f64::to_bits);
    UnloggedRng::of([seed, east, north, up, nth as u64])
}

/// From 0 up to 1.
pub(crate) fn unit(dice: &mut UnloggedRng) -> f64 {
    f64::from(dice.below(10_000)) / 10_000.0
}

/// Any point of a ball of radius 1.
fn within_a_ball(dice: &mut UnloggedRng) -> DVec3 {
    let points = std::iter::repeat_with(|| DVec3::from(std::array::from_fn(|_| 2.0 * unit(dice) - 1.0)));
    points.into_iter().find(|point| point.length() < 1.0).unwrap_or_default()
}

/// What every new sign needs.
#[derive(SystemParam)]
pub(crate) struct SignGiver<'w> {
    pub mountain: ResMut<'w, Mountain>,
    pub context: ShiftContext<'w>,
}

impl SignGiver<'_> {
    /// The cause's lead, which is begun if this is its first sign.
    pub fn lead_of(&mut self, cause: &mut Cause) -> &mut Lead {
        let leads = &mut self.mountain.leads;
        if cause.lead.is_none() {
            let (id, hint, seen) = (LeadId(leads.len() as u32), cause.hint(), self.context.now());
            leads.push(Lead {
                id,
                hint,
                seen,
                signs: Vec::new(),
                place: [0.0; 3],
                doubt_ft: f64::MAX,
                assay: None,
                reading: None,
                state: LeadState::Open,
            });
            cause.lead = Some(id);
        }
        &mut leads[cause.lead.map_or(0, LeadId::index)]
    }

    fn dice_for(&mut self, cause: &Cause) -> UnloggedRng {
        let nth = cause.lead.map_or(0, |id| self.mountain.lead(id).signs.len());
        dice_for(cause, nth, self.context.dice(THE_MINE).state.seed)
    }

    fn add(&mut self, cause: &mut Cause, sign: Sign) {
        let (is_first, hint) = (cause.lead.is_none(), cause.hint());
        self.lead_of(cause).add(sign);
        if is_first && self.context.now().0 > 0 {
            let text = match sign.source {
                SignSource::Rumour => format!("There is talk of a great vein of {}, far down.", hint.cause()),
                source => format!("A sign of {} {source}: {}.", hint.cause(), hint.sign()),
            };
            self.context.tell(THE_MINE, News::Land, text);
        }
    }

    /// Gives a sign at this place, unless it would tell nothing new.
    pub fn give(&mut self, cause: &mut Cause, place: DVec3, source: SignSource) {
        let (way, spread_deg) = (cause.place() - place, f64::from(self.context.rules().signs.spread_deg));
        let distance_ft = Sign::distances_around(way.length());
        let tells_more = |lead: &Lead| {
            let found = || lead.signs.iter().filter(|sign| sign.bearing.is_some());
            let is_fresh = found().count() < MOST_SIGNS_OF_A_CAUSE
                && found().all(|sign| place.distance(sign.place.into()) > FRESH_GROUND_FT);
            !lead.is_proved() && (is_fresh || found().all(|sign| distance_ft[1] < sign.distance_ft[1]))
        };
        if cause.lead.is_some_and(|id| !tells_more(self.mountain.lead(id))) {
            return;
        }
        let (true_way, mut dice) = (way.normalize_or(DVec3::Z), self.dice_for(cause));
        let aside = within_a_ball(&mut dice).reject_from_normalized(true_way) * libm::tan(spread_deg.to_radians());
        let bearing = Some((true_way + aside).normalize().to_array());
        self.add(cause, Sign { source, place: place.to_array(), bearing, spread_deg, distance_ft });
    }

    /// Marks a cause to within this distance.
    pub fn rumour(&mut self, cause: &mut Cause, within_ft: f64) {
        let place = (cause.place() + within_a_ball(&mut self.dice_for(cause)) * within_ft).to_array();
        self.add(
            cause,
            Sign { source: SignSource::Rumour, place, bearing: None, spread_deg: 180.0, distance_ft: [0.0, within_ft] },
        );
    }
}

/// Where the diggers' eyes are, at a spot.
pub fn middle_at(passage: &Passage, at: Feet) -> DVec3 {
    passage.floor_at(at) + DVec3::Z * 5.0
}

fn has_keen_eyes(worker: &Worker) -> bool {
    worker.race == Race::Dwarf || worker.character == Some(Trait::VeinWise)
}

pub(crate) fn read_the_walls(
    mut giver: SignGiver,
    mut rock: ResMut<HiddenRock>,
    mine: Single<(&Workings, &DugThisShift, &Assignments)>,
    networks: Networks,
    workers: Query<&Worker>,
) {
    let ((workings, dug, assignments), rule) = (*mine, &giver.context.rules().signs);
    let network = networks.of(workings);
    for passage in dug.0.iter().map(|before| network.passage(before.passage)) {
        let is_keen = workers.iter_many(assignments.diggers_at(passage.id, giver.context.now())).any(has_keen_eyes);
        let range_ft = f64::from(rule.range_ft) * (1.0 + f64::from(u32::from(is_keen) * rule.keen_percent) / 100.0);
        let place = middle_at(passage, passage.dug);
        for cause in rock.causes.iter_mut().filter(|cause| cause.place().distance(place) <= range_ft) {
            giver.give(cause, place, SignSource::Wall);
        }
    }
}

/// The signs that can be seen before anyone has dug: on the top, on the valley's side, and in the last owner's workings.
pub(crate) fn read_the_ground(
    mut giver: SignGiver,
    mut rock: ResMut<HiddenRock>,
    mine: Single<(&Claim, &Workings)>,
    networks: Networks,
) {
    let ((claim, workings), range_ft) = (*mine, f64::from(giver.context.rules().signs.range_ft));
    let (relief, network) = (claim.plot.relief, networks.of(workings));
    for passage in network.passages() {
        let place = middle_at(passage, passage.dug);
        let mut near: Vec<_> =
            rock.causes.iter_mut().filter(|cause| cause.place().distance(place) <= range_ft).collect();
        // So the first lead is to the vein beside the shaft.
        near.sort_by_key(|cause| Feet::new(cause.place().distance(place)));
        for cause in near {
            giver.give(cause, place, SignSource::Wall);
        }
    }
    for cause in &mut rock.causes {
        let [east, north, _] = (cause.place() + within_a_ball(&mut giver.dice_for(cause)) * 40.0).to_array();
        let to_the_side = relief.daylight_ft(cause.place[2].max(relief.foot_ft()));
        let places = [east, to_the_side * libm::sin(relief.toward_deg.to_radians())]
            .map(|east| DVec3::new(east, north, relief.height(east, north)));
        for place in places {
            if cause.place().distance(place) <= range_ft {
                giver.give(cause, place, SignSource::Surface);
            }
        }
    }
}

/// The last owner left a sample of the vein beside the shaft.
pub(crate) fn assay_the_first_lead(mut mountain: ResMut<Mountain>, rock: Res<HiddenRock>) {
    if let Some((lead, cause)) =
        mountain.leads.first_mut().zip(rock.causes.iter().find(|cause| cause.lead == Some(LeadId(0))))
    {
        lead.assay = cause.deposit().cloned();
    }
}

/// The owner's search gives a sign of the nearest vein that has given none, however far off that is.
pub(crate) fn read_what_the_owner_found(
    mut giver: SignGiver,
    mut rock: ResMut<HiddenRock>,
    mut searches: ResMut<Messages<Prospected>>,
    workings: Single<&Workings>,
    networks: Networks,
) {
    for Prospected(spot) in searches.drain() {
        let place = middle_at(networks.of(&workings).passage(spot.passage), spot.at);
        let unseen = rock.causes.iter_mut().filter(|cause| cause.lead.is_none() && cause.deposit().is_some());
        match unseen.min_by(|one, other| one.place().distance(place).total_cmp(&other.place().distance(place))) {
            Some(cause) => giver.give(cause, place, SignSource::Wall),
            None => giver.context.tell(THE_MINE, News::Land, "The owner is sure that every vein has shown itself."),
        }
    }
}

/// Marks so many of the greatest prizes that have given no sign, to within this distance.
fn mark_prizes(count: usize, within_ft: f64, giver: &mut SignGiver, rock: &mut HiddenRock) {
    let unseen = rock.causes.iter_mut().filter(|cause| cause.lead.is_none() && cause.deposit().is_some());
    unseen.take(count).for_each(|cause| giver.rumour(cause, within_ft));
}

/// While any vein has given no sign, one great prize is always talked of.
pub(crate) fn hear_of_prizes(mut giver: SignGiver, mut rock: ResMut<HiddenRock>) {
    let count = usize::from(!giver.mountain.open_leads().any(Lead::is_rumoured));
    mark_prizes(count, giver.context.rules().signs.rumour_ft.into(), &mut giver, &mut rock);
}

pub(crate) fn read_the_old_maps(mut giver: SignGiver, mut rock: ResMut<HiddenRock>) {
    let rules = giver.context.rules();
    mark_prizes(
        rules.charters[Charter::OldMaps] as usize,
        f64::from(rules.signs.rumour_ft) / 3.0,
        &mut giver,
        &mut rock,
    );
}

pub(crate) fn assay_the_leads(mut mountain: ResMut<Mountain>, rock: Res<HiddenRock>) {
    if mountain.charters.contains(&Charter::Assayer) {
        for (cause, id) in rock.causes.iter().filter_map(|cause| Some((cause, cause.lead?))) {
            let assay = &mut mountain.leads[id.index()].assay;
            *assay = assay.take().or_else(|| cause.deposit().cloned());
        }
    }
}

/// A pocket that has been dug into or dealt with gives no more signs.
pub(crate) fn forget_spent_pockets(
    mut mountain: ResMut<Mountain>,
    mut rock: ResMut<HiddenRock>,
    hidden: Single<&HiddenHazards>,
) {
    let is_there = |cause: &Cause| {
        cause.deposit().is_some()
            || hidden.pockets.iter().any(|pocket| pocket.anchor.position.is_some_and(|it| it.floor == cause.place))
    };
    for id in rock.causes.extract_if(.., |cause| !is_there(cause)).filter_map(|cause| cause.lead) {
        mountain.leads[id.index()].state = LeadState::Reached;
    }
}
