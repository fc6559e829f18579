//! The gangs: who is in each, and what each has been sent to do.

use crate::mountain::{Mountain, Skill, THE_MINE};
use crate::strikes::StruckVein;
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};
use shiftboss_rules::calendar::{ShiftNumber, Watch};
use shiftboss_rules::digging::FaceRoom;
use shiftboss_rules::named::Named;
use shiftboss_rules::people::Job;
use shiftboss_sim::common::context::ShiftContext;
use shiftboss_sim::common::ids::{FaceId, GangId, PassageId, WorkerId};
use shiftboss_sim::common::journal::News;
use shiftboss_sim::common::order::{OrderResult, refuse};
use shiftboss_sim::common::rulebook::Rulebook;
use shiftboss_sim::people::worker::{Crews, MemberItem, Post};
use shiftboss_sim::workings::network::{Network, Networks};
use shiftboss_sim::workings::obstacles::{Closure, Closures};
use shiftboss_sim::workings::passages::Workings;
use shiftboss_sim::workings::plans::{Plan, Plans};
use shiftboss_sim::workings::vein::Face;
use std::collections::BTreeMap;

const NAMES: [&str; 6] = ["Badgers", "Moles", "Ferrets", "Rooks", "Otters", "Stoats"];
pub const MOST_GANGS: usize = NAMES.len();
const MOST_JOBS_WAITING: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Work {
    /// A passage that has been planned.
    Plan(PassageId),
    /// If it comes to a stop while its vein lasts, the gang turns to the vein's other face.
    Face(FaceId),
}

/// Its members are the diggers whose posts name it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Gang {
    pub id: GangId,
    pub name: String,
    /// What it is doing now, and then what it is to do next.
    pub works: Vec<Work>,
    pub idle_since: Option<ShiftNumber>,
}

impl Gang {
    /// With a name that none of the others has.
    pub(crate) fn formed(id: GangId, others: &[Self]) -> Self {
        let name = NAMES.into_iter().find(|name| others.iter().all(|other| other.name != *name)).unwrap_or_default();
        Self { id, name: name.into(), works: Vec::new(), idle_since: None }
    }

    pub fn work(&self) -> Option<Work> {
        self.works.first().copied()
    }
}

/// Whether a face can be worked, now or once some water or a band is out of the way.
pub fn is_workable(vein: Option<&StruckVein>, drift: PassageId, has_run_out: bool, closures: &Closures) -> bool {
    vein.is_some_and(|vein| !vein.is_spent)
        && !has_run_out
        && !closures.is_walled_up(drift)
        && !closures.has(drift, Closure::Abandoned)
}

/// What is left to do of a piece of work.
fn still_to_do(work: Work, mountain: &Mountain, network: &impl Network, closures: &Closures) -> Option<Work> {
    match work {
        Work::Plan(id) => (network.passage(id).is_unfinished() && !closures.is_walled_up(id)).then_some(work),
        Work::Face(id) => {
            let is_open =
                |face: &&Face| is_workable(mountain.vein(face.vein), face.passage, network.has_run_out(face), closures);
            let of_its_vein = network.faces().filter(|face| face.vein == network.face(id).vein);
            [network.face(id)].into_iter().chain(of_its_vein).find(is_open).map(|face| Work::Face(face.id))
        }
    }
}

/// Drops the work that is done, and tells of a gang that is left with none.
pub(crate) fn tick_off_the_work(
    mut context: ShiftContext,
    mut mountain: ResMut<Mountain>,
    mine: Single<(&Workings, &Closures)>,
    networks: Networks,
) {
    let (network, closures) = (networks.of(mine.0), mine.1);
    for nth in 0..mountain.gangs.len() {
        let left = mountain.gangs[nth]
            .works
            .iter()
            .filter_map(|work| still_to_do(*work, &mountain, &network, closures))
            .collect();
        let gang = &mut mountain.gangs[nth];
        if !std::mem::replace(&mut gang.works, left).is_empty() && gang.works.is_empty() {
            context.tell(THE_MINE, News::Sign, format!("The {} have nothing more to dig.", gang.name));
        }
        gang.idle_since = gang.idle_since.or(Some(context.now())).filter(|_| gang.works.is_empty());
    }
}

fn diggers<'a, 's>(crews: &'a Crews<'_, 's>) -> impl Iterator<Item = MemberItem<'a, 's>> {
    crews.at(THE_MINE).filter(|member| member.post.job == Job::Dig)
}

fn members_of<'a, 's>(gang: GangId, crews: &'a Crews<'_, 's>) -> impl Iterator<Item = MemberItem<'a, 's>> {
    diggers(crews).filter(move |member| member.post.gang == Some(gang))
}

/// A newcomer joins the smallest gang, and a gang with nobody left is struck off.
pub(crate) fn fill_the_gangs(mut commands: Commands, mut mountain: ResMut<Mountain>, crews: Crews) {
    let mut sizes: Vec<_> = mountain.gangs.iter().map(|gang| (members_of(gang.id, &crews).count(), gang.id)).collect();
    for member in diggers(&crews).filter(|member| member.post.gang.and_then(|gang| mountain.gang(gang)).is_none()) {
        if let Some((size, gang)) = sizes.iter_mut().min() {
            *size += 1;
            commands.entity(member.entity).insert(Post { gang: Some(*gang), ..*member.post });
        }
    }
    if sizes.iter().any(|(size, _)| *size > 0) {
        mountain.gangs.retain(|gang| !sizes.contains(&(0, gang.id)));
    }
}

/// Turns the gangs' work into posts and plans. Those for whom a face has no room take the next watch.
pub(crate) fn post_the_gangs(
    mut commands: Commands,
    (rulebook, mountain): (Res<Rulebook>, Res<Mountain>),
    mine: Single<(&Workings, &mut Plans)>,
    networks: Networks,
    crews: Crews,
) {
    let ((workings, mut plans), mut rooms) = (mine.into_inner(), BTreeMap::new());
    for (gang, work) in mountain.gangs.iter().filter_map(|gang| Some((gang.id, gang.work()?))) {
        let (size, face) = match work {
            Work::Plan(passage) => (networks.of(workings).passage(passage).size, FaceId::ONE),
            Work::Face(face) => (networks.of(workings).drift(face).size, face),
        };
        let rooms = rooms.entry(work).or_insert([FaceRoom::of(size); 3]);
        for member in members_of(gang, &crews) {
            let watch = Watch::ALL
                .iter()
                .copied()
                .find(|watch| rooms[*watch as usize].admit(member.worker.race, &rulebook.rules));
            let post = Post { face, watch: watch.unwrap_or(Watch::Third), ..*member.post };
            if post != *member.post {
                commands.entity(member.entity).insert(post);
            }
        }
    }
    let those =
        |test: &dyn Fn(&Gang) -> bool| mountain.gangs.iter().filter(|gang| test(gang)).map(|gang| gang.id).collect();
    let plan =
        |old: &Plan| Plan { passage: old.passage, gangs: those(&|gang| gang.work() == Some(Work::Plan(old.passage))) };
    let is_pulled_out = |gang: &Gang| mountain.groan.as_ref().is_some_and(|groan| groan.keeps_out(gang.id));
    let resting = those(&|gang| gang.works.is_empty() || is_pulled_out(gang));
    plans.set_if_neq(Plans {
        magic: Vec::new(),
        waiting: plans.waiting.iter().map(plan).collect(),
        resting,
        gangs_formed: plans.gangs_formed,
    });
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum GangOrder {
    /// In place of all that it was to do. With no work, it stays in camp.
    Send(Option<Work>),
    /// After all that it has to do.
    Then(Work),
    /// Half of it becomes a new gang, with nothing to do.
    Split,
    /// It becomes part of this gang.
    Join(GangId),
    TakeOn(WorkerId),
}

pub(crate) fn apply(
    In((id, order)): In<(GangId, GangOrder)>,
    mut commands: Commands,
    mut mountain: ResMut<Mountain>,
    mine: Single<(&Workings, &Closures, &mut Plans)>,
    (networks, crews): (Networks, Crews),
) -> OrderResult {
    let (workings, closures, mut plans) = mine.into_inner();
    let Some(nth) = mountain.gangs.iter().position(|gang| gang.id == id) else {
        return refuse("There is no such gang.");
    };
    if let GangOrder::Send(Some(work)) | GangOrder::Then(work) = order {
        match work {
            Work::Plan(passage) => workings.must_have_passage(passage)?,
            Work::Face(face) => workings.must_have_face(face)?,
        }
        if still_to_do(work, &mountain, &networks.of(workings), closures) != Some(work) {
            return refuse("There is nothing left to dig there.");
        }
    }
    let mut move_to =
        |gang, member: MemberItem| _ = commands.entity(member.entity).insert(Post { gang: Some(gang), ..*member.post });
    let works = &mountain.gangs[nth].works;
    match order {
        GangOrder::Send(work) => mountain.gangs[nth].works = work.into_iter().collect(),
        GangOrder::Then(work) if works.contains(&work) => return refuse("They are to do that already."),
        GangOrder::Then(_) if works.len() >= MOST_JOBS_WAITING => {
            return refuse("A gang can have at most 12 jobs waiting.");
        }
        GangOrder::Then(work) => mountain.gangs[nth].works.push(work),
        GangOrder::Split if mountain.gangs.len() >= MOST_GANGS => return refuse("There can be at most six gangs."),
        GangOrder::Split if members_of(id, &crews).count() < 2 => {
            return refuse("It takes two miners to make two gangs.");
        }
        GangOrder::Split => {
            let new = Gang::formed(plans.form_a_gang_like(None), &mountain.gangs);
            members_of(id, &crews).skip(1).step_by(2).for_each(|member| move_to(new.id, member));
            mountain.gangs.push(new);
            mountain.skills.insert(Skill::Split);
        }
        GangOrder::Join(other) if other == id || mountain.gang(other).is_none() => {
            return refuse("Choose another gang to join.");
        }
        GangOrder::Join(other) => members_of(id, &crews).for_each(|member| move_to(other, member)),
        GangOrder::TakeOn(worker) => match diggers(&crews).find(|member| member.worker.id == worker) {
            Some(member) => move_to(id, member),
            None => return refuse("There is no such miner at the mine."),
        },
    }
    Ok(())
}
