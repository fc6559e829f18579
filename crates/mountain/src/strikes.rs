//! A passage comes to a vein, and in time the vein ends.

use crate::gangs::Work;
use crate::hidden::{Cause, Content, HiddenRock};
use crate::leads::LeadState;
use crate::market::worth_of_a_man_week;
use crate::mountain::{Mountain, THE_MINE};
use crate::signs::middle_at;
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};
use shiftboss_campaign::miners::{Miner, reads_the_rock};
use shiftboss_campaign::stakes::Reading;
use shiftboss_rules::calendar::ShiftNumber;
use shiftboss_rules::mountain::Ware;
use shiftboss_rules::words::capitalised;
use shiftboss_sim::claim::Claim;
use shiftboss_sim::claim::index::{ClaimIndex, part_of};
use shiftboss_sim::common::context::{Clock, ShiftContext, tell_afterwards};
use shiftboss_sim::common::ids::FaceId;
use shiftboss_sim::common::journal::News;
use shiftboss_sim::common::places::Spot;
use shiftboss_sim::common::rulebook::Rulebook;
use shiftboss_sim::common::running::run_alone;
use shiftboss_sim::digging::planning;
use shiftboss_sim::digging::planning::PlanOrder;
use shiftboss_sim::further_veins::strikes::open_the_vein;
use shiftboss_sim::people;
use shiftboss_sim::people::worker::{Worker, WorksAt};
use shiftboss_sim::state::capture::claim_of;
use shiftboss_sim::state::restore::restore_the_veins;
use shiftboss_sim::workings::anchors::{Anchor, BuriedVein, DugThisShift};
use shiftboss_sim::workings::naming::must_be_a_new_name;
use shiftboss_sim::workings::network::{LISTED, Network, Networks};
use shiftboss_sim::workings::obstacles::{Closure, Closures, set_closed};
use shiftboss_sim::workings::passages::{Passage, Workings};
use shiftboss_sim::workings::vein::Vein;

/// Miners' names for veins. There are as many as a mine can have veins.
const NAMES: &str = "Bluebell,Old Tom,Goodwife,Tinker,Lantern,Magpie,Long Meg,Parson,Harvest,Fiddler,Black Jack,Primrose,Drover,Last Penny,\
    Bishop,Cuckoo,Wet Sunday,Bramble,Prentice,Good Hope,Jackdaw,Dowry,Red Cap,Miller,Windfall,Heron,Poor Ned,Thimble,Midsummer,\
    Vixen,Alderman,Hard Cheese,Linnet,Pedlar,Nightcap,Foxglove,Squire,Second Try,Curlew,Cobbler,Plum Duff,Teasel,Bellman,\
    Fair Maid,Wagtail,Chandler,Lost Boot,Sorrel,Ferryman,Candlemas";
/// A plan that would have ended this near to a strike was meant for that vein, and the rest of it is given up.
const MEANT_FOR_IT_FT: f64 = 60.0;
/// How the story begins its line about one.
pub const A_STRIKE: &str = "A strike!";
/// And how it ends its line about a vein's end.
pub const IS_WORKED_OUT: &str = "vein is worked out.";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StruckVein {
    pub name: String,
    pub spot: Spot,
    pub struck: ShiftNumber,
    /// How much work it will give in all, if a bore or someone who can read the rock has told.
    pub reading: Option<Reading>,
    pub is_spent: bool,
}

/// The index of a cause that has been come to in this shift, and where.
fn first_struck(
    rulebook: Res<Rulebook>,
    rock: Res<HiddenRock>,
    mine: Single<(&Workings, &DugThisShift)>,
    networks: Networks,
) -> Option<(usize, Spot)> {
    let (network, strike_ft) = (networks.of(mine.0), f64::from(rulebook.rules.mountain.strike_ft));
    mine.1.0.iter().map(|before| network.passage(before.passage)).filter(|passage| passage.is_begun()).find_map(
        |passage| {
            let place = middle_at(passage, passage.dug);
            let is_struck = |cause: &Cause| cause.deposit().is_some() && cause.place().distance(place) <= strike_ft;
            Some((rock.causes.iter().position(is_struck)?, passage.end()))
        },
    )
}

pub(crate) fn strike_veins(world: &mut World) {
    while let Some((nth, spot)) = run_alone(world, first_struck) {
        let cause = world.resource_mut::<HiddenRock>().causes.remove(nth);
        let Content::Vein { deposit, life, heading_deg } = cause.content else { continue };
        let entity = part_of::<Workings>(world, THE_MINE).passage(spot.passage);
        let passage = world.get::<Passage>(entity).expect(LISTED);
        let to_go = (passage.planned - passage.dug).get();
        let ends_here = passage.face.is_none()
            && to_go <= MEANT_FOR_IT_FT
            && passage.stops.last().is_none_or(|stop| stop.at < passage.planned);
        if ends_here {
            // It is refused if the plan has just been finished.
            _ = planning::apply(world, THE_MINE, PlanOrder::RubOut(spot.passage));
        }
        let (name, face) = open_two_faces(
            world,
            BuriedVein { deposit, life, anchor: Anchor::along(spot), heading_deg, is_known: true },
            spot,
        );
        let (now, mut mountain) = (world.resource::<Clock>().0, world.resource_mut::<Mountain>());
        let reading = cause.lead.and_then(|id| mountain.lead(id).reading);
        cause.lead.inspect(|id| mountain.leads[id.index()].state = LeadState::Reached);
        mountain.veins.push(StruckVein { name, spot, struck: now, reading, is_spent: false });
        for work in mountain
            .gangs
            .iter_mut()
            .flat_map(|gang| &mut gang.works)
            .filter(|work| ends_here && **work == Work::Plan(spot.passage))
        {
            *work = Work::Face(face);
        }
    }
}

/// Returns the vein's name, and its first face.
fn open_two_faces(world: &mut World, vein: BuriedVein, spot: Spot) -> (String, FaceId) {
    let mut mine = claim_of(world, world.resource::<ClaimIndex>().entity(THE_MINE).expect(LISTED));
    let names =
        NAMES.split(',').cycle().skip((mine.claim.scenery_seed % 50) as usize + mine.claim.further_deposits.len());
    let (name, ware) = (names.into_iter().next().unwrap_or_default().to_owned(), Ware::of(&vein.deposit));
    let worth = worth_of_a_man_week(&vein.deposit, &world.resource::<Rulebook>().rules).rounded();
    let text = format!("{A_STRIKE} The {name} vein is {ware}, worth {worth} a man-week.");
    mine.buried_veins.push(vein);
    let last = mine.buried_veins.len() - 1;
    open_the_vein(&mut mine, last, spot);
    let faces: Vec<_> = mine.workings.faces[mine.workings.faces.len() - 2..].iter().map(|state| state.face).collect();
    for face in &faces {
        let wanted = format!("{name} {}", face.lead.course.compass_point());
        // If the player has given a passage that name, the drift keeps its number.
        if let Ok(name) = must_be_a_new_name(&wanted, mine.workings.passages()) {
            mine.workings.passages[face.passage.index()].passage.name = name;
        }
    }
    restore_the_veins(mine, world);
    people::refresh(world);
    tell_afterwards(THE_MINE, News::Strike, text)(world);
    (name, faces[0].id)
}

/// Notes each vein that has been worked out, and what a veteran or a vein-wise miner can tell of the others.
pub(crate) fn watch_the_veins(
    mut context: ShiftContext,
    mut mountain: ResMut<Mountain>,
    workings: Single<&Workings>,
    veins: Query<&Vein>,
    miners: Query<(&Worker, &Miner), With<WorksAt>>,
) {
    for (known, vein) in
        mountain.veins.iter_mut().zip(veins.iter_many(&workings.veins[1..])).filter(|(known, _)| !known.is_spent)
    {
        if vein.is_worked_out() {
            known.is_spent = true;
            context.tell(THE_MINE, News::Strike, format!("The {} {IS_WORKED_OUT}", known.name));
        } else if known.reading.is_none()
            && miners.iter().any(|(worker, miner)| reads_the_rock(worker, miner.is_veteran))
        {
            known.reading = Some(Reading::between(vein.life.get(), vein.life.get()));
        }
    }
}

pub(crate) fn stop_at_the_edge(
    mut context: ShiftContext,
    mine: Single<(&Claim, &Workings, &DugThisShift, &mut Closures)>,
    networks: Networks,
) {
    let (claim, workings, dug, mut closures) = mine.into_inner();
    let network = networks.of(workings);
    for drift in dug.0.iter().map(|before| network.passage(before.passage)).filter(|passage| passage.face.is_some()) {
        let is_outside = claim.block.is_some_and(|block| !block.holds(drift.floor_at(drift.dug)));
        if is_outside && set_closed(&mut closures, drift.id, Closure::Abandoned, true) {
            context.tell(
                THE_MINE,
                News::Land,
                format!("{} runs out at the edge of the claim.", capitalised(&drift.name)),
            );
        }
    }
}
