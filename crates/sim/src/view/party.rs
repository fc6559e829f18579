//! The player characters and their accounts, as the players know them.

use super::mine::MineView;
use crate::common::books::Books;
use crate::common::ids::{ClaimId, WorkerId};
use crate::people::party::Partnership;
use crate::people::worker::Worker;
use serde::{Deserialize, Serialize};
use shiftboss_rules::Rules;
use shiftboss_rules::calendar::ShiftNumber;
use shiftboss_rules::characters::{PlayerCharacter, Spell, experience_for, split_by_shares};
use shiftboss_rules::named;
use shiftboss_rules::units::Gp;
use std::sync::Arc;

named! {
    Condition { Alive = "alive", Dying = "at death's door", Dead = "dead", Missing = "missing" }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PartnerView {
    pub id: WorkerId,
    /// The mine that he is at, or was lost at.
    pub claim: ClaimId,
    pub character: PlayerCharacter,
    pub condition: Condition,
    pub hit_points_left: u32,
    pub spells_left: Vec<Spell>,
    pub prospects: bool,
    /// His part of the net.
    pub share: Gp,
    pub put_in: Gp,
    pub paid: Gp,
}

impl PartnerView {
    /// What he has put in and his part of the net, less what he has been paid. It can be less than nothing.
    pub fn balance(&self) -> Gp {
        self.put_in + self.share - self.paid
    }

    pub fn experience(&self, rules: &Rules) -> u64 {
        experience_for(self.share, rules)
    }
}

/// `jobless` are those whose deaths wait for the DM.
pub fn partners<'a>(
    partnership: &Partnership,
    (mines, jobless): (&'a [Arc<MineView>], impl Iterator<Item = &'a Worker> + Clone),
    books: Books,
    now: ShiftNumber,
) -> Vec<PartnerView> {
    let whereabouts = |mine: &'a Arc<MineView>, id: WorkerId| {
        let management = &mine.affairs.management;
        let at_work = mine.crew.iter().map(|member| (&member.worker, Condition::Alive, member.damage()));
        let is_dying = |worker: &&Worker| management.pending_deaths.iter().any(|death| death.worker == worker.id);
        let dying = jobless.clone().filter(is_dying).map(|worker| (worker, Condition::Dying, u32::MAX));
        let lost = management.lost.iter().map(|lost| {
            if lost.is_missing {
                (&lost.worker, Condition::Missing, 0)
            } else {
                (&lost.worker, Condition::Dead, u32::MAX)
            }
        });
        at_work.chain(dying).chain(lost).find(|(worker, ..)| worker.id == id).map(|found| (mine.claim.id, found))
    };
    let views = partnership.partners.iter().filter_map(|(&id, account)| {
        let (claim, (worker, condition, damage)) = mines.iter().find_map(|mine| whereabouts(mine, id))?;
        let character = worker.player.as_deref()?.clone();
        Some(PartnerView {
            id,
            claim,
            condition,
            hit_points_left: character.hit_points.saturating_sub(damage),
            spells_left: account.spells_left(character.spells_of_a_day(), now),
            prospects: partnership.prospector == Some(id),
            share: Gp::ZERO,
            put_in: account.put_in,
            paid: account.paid,
            character,
        })
    });
    let mut views: Vec<_> = views.collect();
    let parts = split_by_shares(books.net(), &views.iter().map(|view| view.character.share).collect::<Vec<_>>());
    views.iter_mut().zip(parts).for_each(|(view, part)| view.share = part);
    views
}
