//! Miners' comings and goings: hiring, dismissal, and the road between claims.

use super::miners::{Miner, Whereabouts};
use super::{Campaign, tell_the_town};
use crate::rules::Rules;
use crate::rules::calendar::{SHIFTS_PER_DAY, ShiftNumber, Watch};
use crate::rules::campaign::Asset;
use crate::rules::digging::FaceRoom;
use crate::rules::named::Named;
use crate::rules::people::{Job, Race};
use crate::rules::units::Gp;
use crate::rules::words::{agree, count};
use crate::sim::claim::ClaimId;
use crate::sim::crew::{Hirings, Post, WorkerId};
use crate::sim::field::{Field, Mine};
use crate::sim::injury::Hurt;
use crate::sim::journal::News;
use crate::sim::office::{Clock, Office};
use crate::sim::payroll::Pay;
use crate::sim::prospecting::Land;
use crate::sim::theft::Guile;
use crate::sim::workings::Face;
use crate::sim::{Verdict, refuse};
use bevy_ecs::prelude::*;
use std::collections::BTreeSet;

impl Campaign {
    /// A company's first miners are at its first claim at once.
    pub fn days_on_the_road(&self, miles: f64, now: ShiftNumber, rules: &Rules) -> u32 {
        let percent = if self.assets.contains(&Asset::Mules) { rules.assets[Asset::Mules].gives } else { 100 };
        let days = miles / f64::from(rules.labour.miles_a_day) * f64::from(percent) / 100.0;
        if now.0 == 0 { 0 } else { (days.ceil() as u32).max(1) }
    }
}

pub fn hire(
    In((applicant, fee)): In<(Miner, Gp)>,
    mut office: Office,
    mut campaign: ResMut<Campaign>,
    mut hirings: ResMut<Hirings>,
) -> Verdict {
    if campaign.on_the_roll().count() >= campaign.bunks(office.rules()) {
        return refuse("Every bunk is taken. Build a bunkhouse, or let someone go.");
    }
    office.buy(ClaimId::COMPANY, format!("A fee to {}", applicant.worker.name), fee)?;
    let (now, mut miner) = (office.now(), applicant);
    (miner.worker.id, miner.joined) = (WorkerId(hirings.0), now);
    hirings.0 = hirings.0.saturating_add(1);
    miner.history.push((now, "Joined the company.".into()));
    tell_the_town(&mut office, format!("{} joins the company.", miner.worker.name));
    campaign.miners.push(miner);
    Ok(())
}

fn must_be_free(campaign: &mut Campaign, id: WorkerId) -> Verdict {
    let miner = campaign.miner_mut(id)?;
    if miner.is_trapped { refuse(format!("{} is still trapped below.", miner.worker.name)) } else { Ok(()) }
}

/// Pays these miners up at whatever mines they are at.
pub(super) fn call_up(field: &mut Field, is_called: impl Fn(WorkerId) -> bool) {
    field.each(|mine| {
        let called: Vec<_> = mine.crew().into_iter().filter(|hand| is_called(hand.worker.id)).collect();
        if !called.is_empty() {
            mine.turn_off(&called);
        }
    });
}

pub fn send(
    In((mut who, to)): In<(BTreeSet<WorkerId>, ClaimId)>,
    mut field: Field,
    mut campaign: ResMut<Campaign>,
    land: Res<Land>,
) -> Verdict {
    who.iter().try_for_each(|id| must_be_free(&mut campaign, *id))?;
    who.retain(|id| campaign.crew_of(to).all(|miner| miner.worker.id != *id));
    field.at(to, |mine| mine.it.claim.must_be_open())?;
    if who.is_empty() {
        return refuse("There is nobody to send.");
    }
    let mut areas = Vec::new();
    field.each(|mine| areas.push(mine.it.claim.plot.area));
    let (now, rules, mut longest) = (field.office.now(), field.office.rulebook.rules.clone(), 0);
    for &id in &who {
        let miner = campaign.miner_mut(id)?;
        // One who is turned aside on the road is reckoned from where he set out.
        if !matches!(miner.place, Whereabouts::BoundFor(..)) {
            miner.set_out_from = miner.place.claim();
        }
        let from = miner.set_out_from.map_or(land.region.town, |claim| areas[claim.0 as usize]);
        let days = campaign.days_on_the_road(from.miles_to(areas[to.0 as usize]), now, &rules);
        campaign.miner_mut(id)?.place = Whereabouts::BoundFor(to, ShiftNumber(now.0 + days * SHIFTS_PER_DAY));
        longest = longest.max(days);
    }
    call_up(&mut field, |id| who.contains(&id));
    campaign.stake_mut(to)?.is_new = false;
    let mut owner_must_stay = false;
    field.each(|mine| owner_must_stay |= mine.id() == mine.owner.home && mine.it.perils.a_band_is_coming());
    field.at(to, |mine| {
        if campaign.main_claim() == Some(to) && !owner_must_stay {
            mine.owner.home = to;
        }
        if longest > 0 {
            let sets = agree(who.len(), "sets", "set");
            let text = format!(
                "{} {sets} out for {}, {} away.",
                count(who.len(), "miner"),
                mine.it.claim.name,
                count(longest, "day")
            );
            mine.tell(News::Crew, text);
        }
        Ok(())
    })
}

pub fn dismiss(In(id): In<WorkerId>, mut field: Field, mut campaign: ResMut<Campaign>) -> Verdict {
    must_be_free(&mut campaign, id)?;
    let miner = campaign.miner_mut(id)?;
    miner.leave(field.office.now(), "Was dismissed.");
    tell_the_town(&mut field.office, format!("{} is dismissed.", miner.worker.name));
    call_up(&mut field, |other| other == id);
    Ok(())
}

fn has_arrived(miner: &Miner, now: ShiftNumber) -> bool {
    matches!(miner.place, Whereabouts::BoundFor(_, due) if due <= now)
}

pub fn someone_arrives(clock: Res<Clock>, campaign: Res<Campaign>) -> bool {
    campaign.miners.iter().any(|miner| has_arrived(miner, clock.0))
}

pub fn arrive(mut field: Field, mut campaign: ResMut<Campaign>) {
    let now = field.office.now();
    field.each(|mine| {
        let id = mine.id();
        let is_due = |miner: &Miner| miner.place.claim() == Some(id) && has_arrived(miner, now);
        if !campaign.miners.iter().any(is_due) {
            return;
        }
        let diggers = mine.crew().into_iter().filter(|hand| hand.post.job == Job::Dig);
        let mut places: Vec<_> = diggers.map(|hand| (hand.worker.race, hand.post)).collect();
        for miner in campaign.miners.iter_mut().filter(|miner| is_due(miner)) {
            if mine.it.claim.stage.is_over() {
                miner.place = Whereabouts::InTown;
                continue;
            }
            let post = place_for(miner.worker.race, &places, &mine.rules);
            places.push((miner.worker.race, post));
            mine.take_in(miner, post);
        }
    });
}

/// The first watch that has room for him even in the shaft, at the face that has fewer.
fn place_for(race: Race, places: &[(Race, Post)], rules: &Rules) -> Post {
    let on = |watch: Watch| places.iter().filter(move |(_, post)| post.watch == watch);
    let has_room = |watch: &Watch| {
        let mut room = FaceRoom::default();
        on(*watch).all(|(race, _)| room.admit(*race, rules)) && room.admit(race, rules)
    };
    let watch = Watch::ALL.iter().copied().find(has_room).unwrap_or(Watch::Third);
    let at = |face: Face| on(watch).filter(|(_, post)| post.face == face).count();
    Post { job: Job::Dig, watch, face: if at(Face::Two) < at(Face::One) { Face::Two } else { Face::One } }
}

impl Mine<'_, '_, '_> {
    fn take_in(&mut self, miner: &mut Miner, post: Post) {
        let (now, deed) = (self.now(), format!("Dug at {}.", self.it.claim.name));
        (miner.place, miner.worker.claim) = (Whereabouts::At(self.id()), self.id());
        if miner.history.iter().all(|(_, earlier)| *earlier != deed) {
            miner.history.push((now, deed));
        }
        let pay = Pay { hired: miner.joined, ..Pay::starting(now) };
        let mut entity = self.commands.spawn((miner.worker.clone(), post, pay, Guile::default()));
        if let days @ 1.. = miner.fit_after.0.saturating_sub(now.0) / SHIFTS_PER_DAY {
            entity.insert(Hurt { damage: days.saturating_mul(self.rules.injury.healed_per_day) });
        }
        self.crew_has_changed();
    }
}
