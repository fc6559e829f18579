//! The orders that lay out passages, put gangs on them, and rub them out.

use crate::claim::Claim;
use crate::claim::index::{Claims, part_of, part_of_mut};
use crate::common::context::ShiftContext;
use crate::common::ids::{ClaimId, GangId, JunctionId, PassageId, WorkerId};
use crate::common::journal::News;
use crate::common::order::{OrderResult, Refusal, refuse};
use crate::common::running::run;
use crate::people::hiring::{Hire, Hiring, must_have_room_for};
use crate::people::worker::{Crews, Pay, Post};
use crate::workings::fixtures::Fixtures;
use crate::workings::meetings::{PieceIndex, lay_passage};
use crate::workings::naming::{must_be_a_new_name, on_one_line};
use crate::workings::network::{LiveJoining, Network, Networks, NetworksMut};
use crate::workings::passages::{Passage, Workings};
use crate::workings::plans::{Magic, Plan, Plans};
use crate::workings::sets::Bays;
use crate::workings::surveying::{Design, PassageEnd, Surveyor, must_have_room_for_a_passage};
use bevy_ecs::prelude::*;
use pathfinding::prelude::dfs_reach;
use serde::{Deserialize, Serialize};
use shiftboss_rules::limits;
use shiftboss_rules::people::Job;
use shiftboss_rules::units::Feet;
use shiftboss_rules::words::{agree, capitalised, count};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum PlanOrder {
    /// Adds a plan with this name to the end of the list.
    Lay(String, Design),
    /// These workers dig it, after any earlier plan in the list that they have been put on.
    PutOn(PassageId, BTreeSet<WorkerId>),
    /// Hires a gang to dig it. That opens a mine again whose vein has ended.
    HireFor(PassageId, Hiring),
    /// Takes every gang off it.
    CallOff(PassageId),
    /// Moves it to this place in the list.
    Move(PassageId, usize),
    /// Gives up what is not yet dug of it, and every plan that sets out from there.
    RubOut(PassageId),
    Rename(PassageId, String),
    AddMagic(Magic),
    /// By its place in the list.
    RemoveMagic(usize),
}

pub fn apply(world: &mut World, id: ClaimId, order: PlanOrder) -> OrderResult {
    if !matches!(order, PlanOrder::Rename(..)) {
        part_of::<Claim>(world, id).must_be_diggable()?;
    }
    match order {
        PlanOrder::Lay(name, design) => {
            let (passage, ending) = run(world, survey, (id, name, design))?;
            part_of_mut::<Plans>(world, id).waiting.push(Plan { passage: passage.id, gangs: BTreeSet::new() });
            add_to_the_workings(world, id, passage, ending);
        }
        PlanOrder::PutOn(passage, workers) => run(world, put_on, (id, passage, workers))?,
        PlanOrder::HireFor(passage, hiring) => run(world, hire_for, (id, passage, hiring))?,
        PlanOrder::CallOff(passage) => plan_of(&mut part_of_mut(world, id), passage)?.gangs.clear(),
        PlanOrder::Move(passage, place) => {
            let mut plans = part_of_mut::<Plans>(world, id);
            let plan = plan_of(&mut plans, passage)?.clone();
            plans.remove(passage);
            let place = place.min(plans.waiting.len());
            plans.waiting.insert(place, plan);
        }
        PlanOrder::AddMagic(magic) => run(world, add_magic, (id, magic))?,
        PlanOrder::RemoveMagic(nth) if nth < part_of::<Plans>(world, id).magic.len() => {
            _ = part_of_mut::<Plans>(world, id).magic.remove(nth)
        }
        PlanOrder::RemoveMagic(_) => return refuse("There is no such magic at work."),
        PlanOrder::RubOut(passage) => run(world, rub_out, (id, passage))?,
        PlanOrder::Rename(passage, name) => run(world, rename, (id, passage, name))?,
    }
    Ok(())
}

/// The passage has the next id, and no bays.
pub fn add_to_the_workings(world: &mut World, id: ClaimId, passage: Passage, ending: PassageEnd) {
    let new = passage.id;
    let entity = world.spawn((passage, Bays::default())).id();
    part_of_mut::<Workings>(world, id).passages.push(entity);
    run(world, join_up, (id, new, ending));
}

fn plan_of<'a>(plans: &'a mut Mut<Plans>, passage: PassageId) -> Result<&'a mut Plan, Refusal> {
    plans.of(passage).map_or_else(|| refuse("There is no such plan, or it has been dug."), Ok)
}

fn survey(
    In((id, name, design)): In<(ClaimId, String, Design)>,
    claims: Claims<(&Claim, &Workings)>,
    networks: Networks,
) -> Result<(Passage, PassageEnd), Refusal> {
    let (claim, workings) = claims.get(id);
    let network = networks.of(workings);
    let name = must_be_a_new_name(&name, network.passages())?;
    let passage = |id| workings.must_have_passage(id).ok().map(|()| network.passage(id));
    let survey = Surveyor { passage: &passage, surface: claim.surface() }
        .survey(&design)
        .and_then(|survey| survey.must_keep_to(claim.block).map(|()| survey))
        .and_then(|survey| must_have_room_for_a_passage(survey.length(), network.passages()).map(|()| survey))
        .or_else(|why| refuse(capitalised(format!("{name} {}. {}", why.what, why.remedy))))?;
    Ok((survey.passage(PassageId(workings.passages.len() as u32), name, &design), survey.ending))
}

fn join_up(
    In((id, passage, ending)): In<(ClaimId, PassageId, PassageEnd)>,
    mut commands: Commands,
    mut claims: Claims<(&mut Workings, &mut PieceIndex)>,
    mut networks: NetworksMut,
) {
    let (workings, mut pieces) = claims.get_mut(id);
    lay_passage(
        &mut LiveJoining { workings, networks: &mut networks, commands: &mut commands },
        &mut pieces,
        passage,
        ending,
    );
}

/// Those who are only a part of their gang become a gang of their own, with the same plans.
fn put_on(
    In((id, passage, workers)): In<(ClaimId, PassageId, BTreeSet<WorkerId>)>,
    mut commands: Commands,
    mut context: ShiftContext,
    mut claims: Claims<(&Workings, &mut Plans)>,
    (networks, crews): (Networks, Crews),
    mut pay: Query<&mut Pay>,
) -> OrderResult {
    let (workings, mut plans) = claims.get_mut(id);
    plan_of(&mut plans, passage)?;
    let members = workers.iter().map(|worker| crews.find(id, *worker)).collect::<Result<Vec<_>, _>>()?;
    if members.is_empty() {
        return refuse("Choose someone to dig it.");
    }
    let left_behind: BTreeSet<_> = crews
        .at(id)
        .filter(|member| !workers.contains(&member.worker.id))
        .filter_map(|member| member.post.gang)
        .collect();
    let mut new_gangs: BTreeMap<Option<GangId>, GangId> = BTreeMap::new();
    for member in &members {
        let old = member.post.gang;
        let gang = *new_gangs.entry(old).or_insert_with(|| {
            old.filter(|old| !left_behind.contains(old)).unwrap_or_else(|| plans.form_a_gang_like(old))
        });
        if let Ok(mut pay) = pay.get_mut(member.entity) {
            pay.accrue_wages(member.worker, *member.post, context.now(), context.rules());
        }
        commands.entity(member.entity).insert(Post { job: Job::Dig, gang: Some(gang), ..*member.post });
    }
    plan_of(&mut plans, passage)?.gangs.extend(new_gangs.into_values());
    let (who, are) = (count(members.len(), "miner"), agree(members.len(), "is", "are"));
    context.tell(id, News::Crew, format!("{who} {are} put on {}.", networks.of(workings).name(passage)));
    Ok(())
}

fn hire_for(
    In((id, passage, hiring)): In<(ClaimId, PassageId, Hiring)>,
    mut commands: Commands,
    mut context: ShiftContext,
    mut claims: Claims<(&mut Claim, &Workings, &mut Plans)>,
    crews: Crews,
) -> OrderResult {
    let (mut claim, workings, mut plans) = claims.get_mut(id);
    plan_of(&mut plans, passage)?;
    if hiring.count == 0 {
        return refuse("Hire at least one worker.");
    }
    workings.must_allow_a_post_at(hiring.post.face)?;
    must_have_room_for(hiring.count, &crews)?;
    if claim.stage.is_over() {
        claim.reopen(&mut context);
    }
    let gang = plans.form_a_gang_like(None);
    plan_of(&mut plans, passage)?.gangs.insert(gang);
    commands.trigger(Hire(id, Hiring { post: Post { job: Job::Dig, gang: Some(gang), ..hiring.post }, ..hiring }));
    Ok(())
}

fn add_magic(
    In((id, magic)): In<(ClaimId, Magic)>,
    mut context: ShiftContext,
    mut claims: Claims<(&mut Claim, &Workings, &mut Plans)>,
    networks: Networks,
) -> OrderResult {
    let (mut claim, workings, mut plans) = claims.get_mut(id);
    workings.must_have_passage(magic.passage)?;
    let magic = Magic { name: on_one_line(&magic.name), ..magic };
    if !magic.is_possible() {
        return refuse("Magic needs a name of at most 80 characters, and digs at most 1,000,000 cubic feet a day.");
    }
    if plans.magic.len() >= limits::MAGIC {
        return refuse("A mine can have at most 100 spells and items at work.");
    }
    if claim.stage.is_over() && magic.cuts_rock && plans.of(magic.passage).is_some() {
        claim.reopen(&mut context);
    }
    context.tell(
        id,
        News::Work,
        format!("{} is put to work on {}.", capitalised(&magic.name), networks.of(workings).name(magic.passage)),
    );
    plans.magic.push(magic);
    Ok(())
}

fn rub_out(
    In((id, first)): In<(ClaimId, PassageId)>,
    mut claims: Claims<(&mut Workings, &mut Plans, &mut PieceIndex, &mut Fixtures)>,
    mut networks: NetworksMut,
) -> OrderResult {
    let (mut workings, mut plans, mut pieces, mut fixtures) = claims.get_mut(id);
    plan_of(&mut plans, first)?;
    let network = networks.of(&workings);
    let loses_its_start = |passage: &&Passage, parent: PassageId| {
        passage.off.is_some_and(|start| {
            start.passage == parent && (start.at > network.dug(parent) || !network.passage(parent).is_begun())
        })
    };
    let past = |parent: &PassageId| -> Vec<_> {
        network
            .passages()
            .filter(|passage| !passage.is_rubbed_out() && loses_its_start(passage, *parent))
            .map(|passage| passage.id)
            .collect()
    };
    let given_up: BTreeSet<_> = dfs_reach(first, past).collect();
    if let Some(passage) = given_up.iter().map(|id| network.passage(*id)).find(|passage| passage.face.is_some()) {
        return refuse(capitalised(format!("{} leads to the vein, and cannot be rubbed out.", passage.name)));
    }
    if given_up.contains(&PassageId::FIRST) && !network.passage(PassageId::FIRST).is_begun() {
        return refuse("A mine's first passage cannot be rubbed out before it is begun.");
    }
    let mut lost: BTreeSet<JunctionId> = BTreeSet::new();
    for &id in &given_up {
        plans.remove(id);
        plans.magic.retain(|magic| magic.passage != id);
        lost.extend(networks.passage(&workings, id).give_up_the_rest());
    }
    for id in (0..workings.passages.len() as u32).map(PassageId) {
        networks.passage(&workings, id).stops.retain(|stop| stop.at == Feet::ZERO || !lost.contains(&stop.junction));
    }
    *pieces = PieceIndex::of_all(&networks.of(&workings));
    fixtures.keep_within(&networks.of(&workings));
    workings.set_changed();
    Ok(())
}

fn rename(
    In((id, passage, name)): In<(ClaimId, PassageId, String)>,
    mut claims: Claims<&mut Workings>,
    mut networks: NetworksMut,
) -> OrderResult {
    let mut workings = claims.get_mut(id);
    workings.must_have_passage(passage)?;
    let name = must_be_a_new_name(&name, networks.of(&workings).passages().filter(|other| other.id != passage))?;
    networks.passage(&workings, passage).name = name;
    workings.set_changed();
    Ok(())
}
