//! Miners' comings and goings: hiring, dismissal, and the road between claims.

use crate::company::Company;
use crate::miners::{Miner, MinerPartsItem, Miners, Whereabouts, enrol, main_claim};
use crate::offers::Applicant;
use crate::stakes::Stake;
use crate::town::tell_the_town;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use shiftboss_rules::Rules;
use shiftboss_rules::calendar::{SHIFTS_PER_DAY, ShiftNumber, Watch};
use shiftboss_rules::digging::FaceRoom;
use shiftboss_rules::named::Named;
use shiftboss_rules::people::{Job, Race};
use shiftboss_rules::units::Gp;
use shiftboss_rules::words::{agree, count};
use shiftboss_sim::claim::Claim;
use shiftboss_sim::claim::index::Claims;
use shiftboss_sim::claim::land::{Land, Owner};
use shiftboss_sim::common::context::{Clock, ShiftContext, tell_afterwards};
use shiftboss_sim::common::ids::{ClaimId, FaceId, WorkerId};
use shiftboss_sim::common::journal::News;
use shiftboss_sim::common::order::{OrderResult, Refusal, refuse};
use shiftboss_sim::incidents::incident::IncidentReader;
use shiftboss_sim::people::departures::{Leave, Leaving};
use shiftboss_sim::people::hiring::{NextWorkerId, job_at};
use shiftboss_sim::people::injury::Wound;
use shiftboss_sim::people::worker::{Crews, Pay, Post};
use shiftboss_sim::workings::plans::Plans;
use std::collections::{BTreeMap, BTreeSet};

/// Returns his id.
pub(crate) fn hire(
    In((Applicant { mut worker, past }, fee)): In<(Applicant, Gp)>,
    mut commands: Commands,
    mut context: ShiftContext,
    company: Res<Company>,
    miners: Miners,
    mut next_id: ResMut<NextWorkerId>,
) -> Result<WorkerId, Refusal> {
    if miners.on_the_roll().count() >= company.bunks(context.rules()) {
        return refuse("Every bunk is taken. Build a bunkhouse, or let someone go.");
    }
    context.buy(ClaimId::COMPANY, format!("A fee to {}", worker.name), fee)?;
    let (id, miner) = (WorkerId(next_id.0), Miner::joining(past, context.now(), "Joined the company."));
    (worker.id, next_id.0) = (id, next_id.0.saturating_add(1));
    tell_the_town(&mut context, format!("{} joins the company.", worker.name));
    let entity = commands.spawn(worker).id();
    commands.queue(move |world: &mut World| enrol(world, entity, miner));
    Ok(id)
}

fn must_be_free(id: WorkerId, miners: &mut Miners) -> OrderResult {
    let miner = miners.get_mut(id)?;
    if miner.is_trapped { refuse(format!("{} is still trapped below.", miner.worker.name)) } else { Ok(()) }
}

/// Has each of these miners who is at a mine paid off there.
pub(crate) fn call_away(who: &BTreeSet<WorkerId>, miners: &Miners, commands: &mut Commands) {
    let mut by_claim = BTreeMap::<_, Vec<_>>::new();
    for miner in miners.iter().filter(|miner| who.contains(&miner.worker.id)) {
        miner.works_at.inspect(|job| by_claim.entry(job.0).or_default().push(miner.entity));
    }
    by_claim.into_iter().for_each(|(claim, workers)| commands.trigger(Leave { claim, workers, why: Leaving::Lost }));
}

/// A mine whose vein has ended has work again once a plan waits there.
fn must_have_work(claim: &Claim, plans: &Plans) -> OrderResult {
    if plans.waiting.is_empty() { claim.must_be_open() } else { claim.must_be_diggable() }
}

pub(crate) fn send(
    In((mut who, to)): In<(BTreeSet<WorkerId>, ClaimId)>,
    mut commands: Commands,
    context: ShiftContext,
    company: Res<Company>,
    mut miners: Miners,
    mut claims: Claims<(&Claim, &mut Stake, &Plans)>,
    mut home: OwnersHome,
) -> OrderResult {
    who.iter().try_for_each(|id| must_be_free(*id, &mut miners))?;
    who.retain(|id| !miners.iter().any(|miner| miner.worker.id == *id && miner.place().claim() == Some(to)));
    let (destination, _, plans) = claims.get(to);
    must_have_work(destination, plans)?;
    if who.is_empty() {
        return refuse("There is nobody to send.");
    }
    let (now, mut longest) = (context.now(), 0);
    for mut miner in miners.iter_mut().filter(|miner| who.contains(&miner.worker.id)) {
        // A miner who is redirected on the road travels from where he first set out.
        if !matches!(miner.record.away, Some(Whereabouts::BoundFor(..))) {
            miner.record.set_out_from = miner.works_at.map(|job| job.0);
        }
        let from = miner.record.set_out_from.map_or(home.land.region.town, |claim| claims.get(claim).0.plot.area);
        let days = company.days_on_the_road(from.miles_to(destination.plot.area), now, context.rules());
        miner.record.away = Some(Whereabouts::BoundFor(to, ShiftNumber(now.0 + days * SHIFTS_PER_DAY)));
        longest = longest.max(days);
    }
    call_away(&who, &miners, &mut commands);
    if main_claim(&miners.places()) == Some(to) && !home.must_wait_for_a_band() {
        home.owner.home = to;
    }
    if longest > 0 {
        let (miners, sets) = (count(who.len(), "miner"), agree(who.len(), "sets", "set"));
        let text = format!("{miners} {sets} out for {}, {} away.", destination.name, count(longest, "day"));
        commands.queue(tell_afterwards(to, News::Crew, text));
    }
    claims.get_mut(to).1.is_new = false;
    Ok(())
}

/// Where the owner lives, and whether he is free to leave it.
#[derive(SystemParam)]
pub(crate) struct OwnersHome<'w, 's> {
    pub owner: ResMut<'w, Owner>,
    pub land: Res<'w, Land>,
    incidents: IncidentReader<'w, 's>,
}

impl OwnersHome<'_, '_> {
    /// Whether a band is coming to the owner's home. He must stay, since the quoted odds include him.
    pub fn must_wait_for_a_band(&self) -> bool {
        self.incidents.at(self.owner.home).any(|(_, incident)| incident.is_a_band_on_its_way())
    }
}

pub(crate) fn dismiss(
    In(id): In<WorkerId>,
    mut commands: Commands,
    mut context: ShiftContext,
    mut miners: Miners,
) -> OrderResult {
    must_be_free(id, &mut miners)?;
    let mut miner = miners.get_mut(id)?;
    miner.record.leave(context.now(), "Was dismissed.");
    tell_the_town(&mut context, format!("{} is dismissed.", miner.worker.name));
    call_away(&[id].into(), &miners, &mut commands);
    Ok(())
}

/// The claim that he has come to, if his journey is over.
fn arrival(miner: &Miner, now: ShiftNumber) -> Option<ClaimId> {
    if let Some(Whereabouts::BoundFor(claim, due)) = miner.away { (due <= now).then_some(claim) } else { None }
}

pub(crate) fn someone_arrives(clock: Res<Clock>, miners: Query<&Miner>) -> bool {
    miners.iter().any(|miner| arrival(miner, clock.0).is_some())
}

/// Each who arrives is given a post. If the mine has no work, he goes back to town.
/// Those who open a mine again become one gang, which is put on all its plans.
pub(crate) fn arrive(
    mut commands: Commands,
    mut context: ShiftContext,
    mut miners: Miners,
    mut claims: Claims<(&mut Claim, &mut Plans)>,
    crews: Crews,
) {
    let (now, rules, mut diggers) = (context.now(), context.rules(), BTreeMap::new());
    let mut new_gangs = BTreeMap::new();
    for MinerPartsItem { entity, worker, mut record, .. } in miners.iter_mut() {
        let Some((mut claim, mut plans)) = arrival(&record, now).map(|id| claims.get_mut(id)) else { continue };
        if must_have_work(&claim, &plans).is_err() {
            record.away = Some(Whereabouts::InTown);
            continue;
        }
        if claim.stage.is_over() {
            claim.reopen(&mut context);
            let gang = plans.form_a_gang_like(None);
            plans.waiting.iter_mut().for_each(|plan| _ = plan.gangs.insert(gang));
            new_gangs.insert(claim.id, gang);
        }
        let there: &mut Vec<_> = diggers.entry(claim.id).or_insert_with(|| {
            let there = crews.at(claim.id).filter(|member| member.post.job == Job::Dig);
            there.map(|member| (member.worker.race, *member.post)).collect()
        });
        let post = Post { gang: new_gangs.get(&claim.id).copied(), ..place_for(worker.race, there, rules) };
        let deed = format!("Dug at {}.", claim.name);
        there.push((worker.race, post));
        (record.away, record.last_mine) = (None, claim.id);
        if record.history.iter().all(|(_, earlier)| *earlier != deed) {
            record.history.push((now, deed));
        }
        commands.entity(entity).insert(job_at(claim.id, post, Pay { hired: record.joined, ..Pay::starting(now) }));
        if let days @ 1.. = record.fit_after.0.saturating_sub(now.0) / SHIFTS_PER_DAY {
            commands.trigger(Wound { worker: entity, damage: days.saturating_mul(rules.injury.healed_per_day) });
        }
    }
}

/// The first watch that has room for him even in the shaft, at the face that has fewer.
fn place_for(race: Race, places: &[(Race, Post)], rules: &Rules) -> Post {
    let on = |watch: Watch| places.iter().filter(move |(_, post)| post.watch == watch);
    let has_room = |watch: &Watch| {
        let mut room = FaceRoom::default();
        on(*watch).all(|(race, _)| room.admit(*race, rules)) && room.admit(race, rules)
    };
    let watch = Watch::ALL.iter().copied().find(has_room).unwrap_or(Watch::Third);
    let at = |face: FaceId| on(watch).filter(|(_, post)| post.face == face).count();
    Post { watch, face: if at(FaceId::TWO) < at(FaceId::ONE) { FaceId::TWO } else { FaceId::ONE }, ..Post::default() }
}
