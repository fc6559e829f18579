//! The player characters who own the mine. Each is a worker, with a job or with none, and has an account here.

use super::worker::{Absent, Crews, Member, MemberItem, Post, Worker, WorksAt};
use crate::claim::land::{Land, Owner};
use crate::common::ids::{ClaimId, WorkerId};
use crate::common::order::{Refusal, refuse};
use crate::common::running::run_alone;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use shiftboss_rules::calendar::ShiftNumber;
use shiftboss_rules::characters::{Proficiency, Spell};
use shiftboss_rules::people::Job;
use shiftboss_rules::units::Gp;
use std::cmp::Reverse;
use std::collections::BTreeMap;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Partner {
    pub put_in: Gp,
    pub paid: Gp,
    /// What he has cast at the table, and when. Each spell comes back the next day.
    pub spells_cast: Vec<(ShiftNumber, Spell)>,
}

impl Partner {
    /// Of a day's spells, those that he has not cast on this day.
    pub fn spells_left(&self, mut spells: Vec<Spell>, now: ShiftNumber) -> Vec<Spell> {
        let today = self.spells_cast.iter().filter(|(when, _)| (when.week(), when.day()) == (now.week(), now.day()));
        for (_, cast) in today {
            spells.iter().position(|spell| spell == cast).map(|nth| spells.remove(nth));
        }
        spells
    }
}

/// With nobody in it, the mine has one owner who is known only by his Wisdom.
#[derive(Resource, Clone, Debug, Default, PartialEq)]
pub struct Partnership {
    /// The dead keep theirs.
    pub partners: BTreeMap<WorkerId, Partner>,
    /// Who makes the searches. The owner's Wisdom is his.
    pub prospector: Option<WorkerId>,
}

impl Partnership {
    /// Whether the owner, or any player character, is at this mine.
    pub fn has_an_owner_at(&self, claim: ClaimId, (owner, land): (&Owner, &Land), crews: &Crews) -> bool {
        let is_here = |id: &WorkerId| crews.find(claim, *id).is_ok_and(|member| !member.is_absent);
        if self.partners.is_empty() { owner.is_at(claim, land) } else { self.partners.keys().any(is_here) }
    }
}

#[derive(SystemParam)]
pub struct Prospector<'w, 's> {
    partnership: Res<'w, Partnership>,
    members: Query<'w, 's, Member>,
}

impl Prospector<'_, '_> {
    /// Refuses if nobody can make a search now.
    pub fn name(&self) -> Result<&str, Refusal> {
        match self.members.iter().find(|member| Some(member.worker.id) == self.partnership.prospector) {
            _ if self.partnership.partners.is_empty() => Ok("The owner"),
            None => {
                refuse("Only a miner can prospect. Choose a character who has that proficiency, on the Party panel.")
            }
            Some(member)
                if member.wound_that_lays_him_up().is_some() || member.caught.is_some() || member.is_exploring =>
            {
                refuse(format!("{} is in no state to prospect.", member.worker.name))
            }
            Some(member) => Ok(&member.worker.name),
        }
    }
}

/// Those with no job go where the owner goes, and the prospector is away while he searches. It is run after whatever
/// can change that: an order, a shift's end, and the restoring of a state.
pub fn follow_the_owner(world: &mut World) {
    if !world.resource::<Partnership>().partners.is_empty() {
        run_alone(world, move_the_characters);
    }
}

fn move_the_characters(
    mut commands: Commands,
    (partnership, owner, land): (Res<Partnership>, Res<Owner>, Res<Land>),
    members: Query<(Member, &WorksAt)>,
) {
    for (MemberItem { entity, worker, post, caught, is_exploring, is_absent, .. }, WorksAt(claim)) in members {
        if worker.player.is_none() {
            continue;
        }
        let (is_free, has_no_job) = (caught.is_none() && !is_exploring, post.job == Job::AtLeisure);
        let is_searching = land.is_being_searched() && partnership.prospector == Some(worker.id);
        if is_free && has_no_job && *claim != owner.home {
            commands.entity(entity).remove::<WorksAt>().insert((WorksAt(owner.home), Post::of(Job::AtLeisure)));
        }
        match (is_absent, is_free && (is_searching || has_no_job && owner.away)) {
            (false, true) => _ = commands.entity(entity).insert(Absent),
            (true, false) => _ = commands.entity(entity).remove::<Absent>(),
            _ => {}
        }
    }
}

/// Keeps the prospector if he is still one of these and a miner, and otherwise takes the wisest who is. Returns whether there is one.
pub fn choose_a_prospector<'a>(
    living: impl Iterator<Item = &'a Worker>,
    partnership: &mut Partnership,
    owner: &mut Owner,
) -> bool {
    let miners = living.filter_map(|worker| {
        Some((worker.id, worker.player.as_ref().filter(|it| it.has(Proficiency::Miner))?.wisdom()))
    });
    let chosen = miners.max_by_key(|&(id, wisdom)| (partnership.prospector == Some(id), wisdom, Reverse(id)));
    (partnership.prospector, owner.wisdom) =
        (chosen.map(|(id, _)| id), chosen.map_or(owner.wisdom, |(_, wisdom)| wisdom));
    chosen.is_some()
}
