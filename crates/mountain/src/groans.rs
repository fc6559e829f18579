//! The warning that a roof gives before its weekly check. The check itself is the book's: a groan only foretells its dice.

use crate::gangs::Work;
use crate::mountain::{Mountain, THE_MINE};
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};
use shiftboss_rules::Rules;
use shiftboss_rules::calendar::{SHIFTS_PER_DAY, ShiftNumber};
use shiftboss_rules::dice::D100;
use shiftboss_rules::rolls::{RollName, Roller};
use shiftboss_rules::scramble::UnloggedRng;
use shiftboss_rules::shoring::Span;
use shiftboss_rules::units::{CubicFeet, Feet, Shifts};
use shiftboss_sim::common::context::ShiftContext;
use shiftboss_sim::common::dice::{DiceState, with_spare_dice};
use shiftboss_sim::common::ids::{GangId, PassageId};
use shiftboss_sim::common::journal::News;
use shiftboss_sim::common::places::{Heap, Spot};
use shiftboss_sim::common::rulebook::Rulebook;
use shiftboss_sim::people::worker::Crews;
use shiftboss_sim::roof::cave_in::Roof;
use shiftboss_sim::workings::access::AccessItem;
use shiftboss_sim::workings::network::{Network, Networks};
use shiftboss_sim::workings::obstacles::{Closures, Rubble};
use shiftboss_sim::workings::passages::{Junction, Workings};
use shiftboss_sim::workings::routes::Routes;
use shiftboss_sim::workings::sets::Shoring;
use std::collections::BTreeMap;

/// A gang this near to a groan is taken to be under it.
const UNDER_IT: Feet = Feet::whole(25);

/// Nothing in it says whether the roof will fall, or when.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Groan {
    pub spot: Spot,
    /// How far it is through the mine, with the passages laid end to end.
    pub percent: u32,
    pub since: ShiftNumber,
    /// The gangs that work under it, and those that a fall there would shut in.
    pub under: Vec<GangId>,
    pub behind: Vec<GangId>,
    /// How long the air would last those who are shut in with least of it.
    pub air: Option<Shifts>,
    /// Those gangs stay in camp until it ends.
    pub is_heeded: bool,
}

impl Groan {
    pub fn threatened(&self) -> impl Iterator<Item = GangId> + Clone {
        self.under.iter().chain(&self.behind).copied()
    }

    pub fn keeps_out(&self, gang: GangId) -> bool {
        self.is_heeded && self.threatened().any(|other| other == gang)
    }
}

/// What the next check and the next place will be rolled as.
fn foresee(dice: &DiceState, rules: &Rules) -> [u32; 2] {
    with_spare_dice(dice.seed, THE_MINE, rules, |spare| {
        spare.state.made.clone_from(&dice.made);
        [RollName::CaveIn, RollName::CaveInPlace].map(|name| spare.roll(name, D100))
    })
}

/// A groan begins one or two days before the check, and ends with it.
pub(crate) fn listen_to_the_roof(
    mut context: ShiftContext,
    mut mountain: ResMut<Mountain>,
    mine: Single<(&Roof, &Shoring)>,
) {
    let ((roof, shoring), now, rules) = (*mine, context.now(), context.rules());
    let Some(due) = roof.check_due.filter(|due| *due > now) else {
        let has_fallen = context.journal.falls.last().is_some_and(|fall| fall.shift == now);
        if mountain.groan.take().is_some() && !has_fallen {
            context.tell(THE_MINE, News::Strain, "The roof falls quiet. It has held.");
        }
        return;
    };
    let dice = context.dice(THE_MINE).state;
    let mut luck = UnloggedRng::of([dice.seed, 11, now.week().into()]);
    let (notice, is_silent) =
        (SHIFTS_PER_DAY + luck.below(SHIFTS_PER_DAY + 1), luck.below(100) < rules.groans.silent_percent);
    let begins_now = due.0 == now.0 + notice || due.0 < now.0 + notice && now.of_week() == 1;
    if let Some(chance) =
        shoring.cave_in_percent(rules).map(|percent| roof.chance(percent)).filter(|_| begins_now && !is_silent)
    {
        let [check, percent] = foresee(dice, rules);
        if 100 * check <= chance * (100 + rules.groans.false_percent) {
            let spot = Spot { passage: PassageId::FIRST, at: Feet::ZERO };
            mountain.groan = Some(Groan {
                spot,
                percent,
                since: now,
                under: Vec::new(),
                behind: Vec::new(),
                air: None,
                is_heeded: false,
            });
        }
    }
}

/// The place moves a little as the mine grows, so it is found again after each shift and each order.
pub(crate) fn see_who_is_threatened(
    rulebook: Res<Rulebook>,
    mut mountain: ResMut<Mountain>,
    mine: Single<(&Workings, &Rubble, &Closures, &Routes)>,
    networks: Networks,
    junctions: Query<&Junction>,
    crews: Crews,
) {
    let Mountain { groan: Some(groan), gangs, .. } = &mut *mountain else { return };
    let (workings, rubble, closures, routes) = *mine;
    let as_it_is = AccessItem { routes, rubble, closures };
    let (network, mut rubble) = (networks.of(workings), rubble.clone());
    groan.spot = network.spot_at(network.length().times(f64::from(groan.percent) / 100.0));
    let (Spot { passage, at }, half) = (groan.spot, Feet::new(f64::from(rulebook.rules.cave_in.fall_ft) / 2.0));
    rubble.add(Heap {
        passage,
        span: Span { from: (at - half).max(Feet::ZERO), to: (at + half).min(network.dug(passage)) },
    });
    let junctions: Vec<_> = junctions.iter_many(&workings.junctions).copied().collect();
    let routes = Routes::find(&junctions, network.passages(), &rubble, closures);
    let access = AccessItem { routes: &routes, rubble: &rubble, closures };
    (groan.under, groan.behind) = Default::default();
    let mut pockets: BTreeMap<_, usize> = BTreeMap::new();
    for (gang, work) in gangs.iter().filter_map(|gang| Some((gang.id, gang.work()?))) {
        let worked = network.passage(match work {
            Work::Plan(id) => id,
            Work::Face(face) => network.face(face).passage,
        });
        let end = worked.off.filter(|_| !worked.is_begun()).unwrap_or(worked.end());
        // One that cannot get to its work is at the rubble that is in its way.
        let end = as_it_is.first_heap_before(end).map_or(end, |side| {
            let Heap { passage, span } = as_it_is.rubble.heaps[side.heap];
            let at = if side.is_far_end { span.to + Feet::whole(1) } else { span.from - Feet::whole(1) };
            Spot { passage, at: at.clamp(Feet::ZERO, network.dug(passage)) }
        });
        if end.passage == passage && end.at.max(at) - end.at.min(at) <= UNDER_IT {
            groan.under.push(gang);
        } else if access.is_cut_off(end) {
            groan.behind.push(gang);
            *pockets.entry(access.reaches_around(end)).or_default() +=
                crews.at(THE_MINE).filter(|member| member.post.gang == Some(gang)).count();
        }
    }
    let air_in = |(reaches, heads): (Vec<_>, usize)| {
        let volume_of = |reach: (PassageId, usize)| {
            network.passage(reach.0).size.volume_of(access.length_of(reach, network.dug(reach.0)))
        };
        let days = reaches.into_iter().map(volume_of).sum::<CubicFeet>().get()
            / f64::from(rulebook.rules.rescue.cu_ft_per_day)
            / heads.max(1) as f64;
        Shifts::new(days * f64::from(SHIFTS_PER_DAY))
    };
    groan.air = pockets.into_iter().map(air_in).min();
}

pub(crate) fn tell_of_a_new_one(
    mut context: ShiftContext,
    mountain: Res<Mountain>,
    workings: Single<&Workings>,
    networks: Networks,
) {
    if let Some(groan) = mountain.groan.as_ref().filter(|groan| groan.since == context.now()) {
        let news = if groan.threatened().next().is_some() { News::Sign } else { News::Strain };
        context.tell(
            THE_MINE,
            news,
            format!("The roof trickles and groans {}.", networks.of(&workings).place_in_words(groan.spot)),
        );
    }
}
