//! Where a digger works: at his gang's plan, or else at his face, or else at any face that is open.

use crate::claim::{Claim, Stage};
use crate::common::ids::{FaceId, GangId, PassageId, VeinId};
use crate::common::places::Spot;
use crate::people::assignments::{Idleness, Worksite};
use crate::people::worker::Post;
use crate::workings::access::AccessItem;
use crate::workings::network::Network;
use crate::workings::plans::{Magic, Plans};
use crate::workings::vein::Face;
use shiftboss_rules::people::Job;
use shiftboss_rules::units::Feet;
use std::collections::{BTreeMap, BTreeSet};

/// What is true of one face, for those who are posted to it.
#[derive(PartialEq)]
struct FaceSite {
    is_shut: bool,
    /// Where its diggers work. If it is shut, that is at the first face that is not.
    site: Worksite,
}

#[derive(PartialEq)]
struct GangSite {
    site: Worksite,
    /// Its plan leads into a part of the mine that rubble has cut off.
    is_a_rescue: bool,
}

#[derive(PartialEq)]
pub(super) struct Worksites {
    /// In the order of their ids.
    faces: Vec<FaceSite>,
    /// The gangs that have a plan which they can get at.
    gangs: BTreeMap<GangId, GangSite>,
    /// Why nobody can dig at any face, if that is so.
    why_no_face: Idleness,
    pub a_plan_has_a_gang: bool,
    resting: BTreeSet<GangId>,
    /// A digger whose own face is shut takes no other.
    keep_to_their_faces: bool,
}

impl Worksites {
    pub fn find(
        claim: &Claim,
        network: &impl Network,
        access: AccessItem,
        (plans, gangs): (&Plans, &BTreeSet<GangId>),
        is_worked_out: impl Fn(VeinId) -> bool,
    ) -> Self {
        let is_reached =
            |face: &Face| claim.stage == Stage::Sinking && first_to_dig(face.passage, network) == face.passage;
        let has_no_ore = |face: &Face| is_worked_out(face.vein) && (claim.stage == Stage::Working || is_reached(face));
        let is_closed = |face: &Face| {
            let first = first_to_dig(face.passage, network);
            access.closure(face.passage).is_some() || first != face.passage && access.closure(first).is_some()
        };
        let is_shut = |face: &Face| network.has_run_out(face) || has_no_ore(face) || is_closed(face);
        let site_of = |face: &Face| match claim.site.is_placer() {
            true => Worksite::Stream,
            false => site_for(first_to_dig(face.passage, network), network, access),
        };
        let mut faces: Vec<_> =
            network.faces().map(|face| FaceSite { is_shut: is_shut(face), site: site_of(face) }).collect();
        if let Some(first_open) = faces.iter().find(|face| !face.is_shut).map(|face| face.site) {
            faces.iter_mut().filter(|face| face.is_shut).for_each(|face| face.site = first_open);
        }
        let plan_of = |gang| Some((gang, plans.first_of(gang, access.closures, |id| network.passage(id))?));
        let gangs: Vec<_> = gangs.iter().copied().filter_map(plan_of).collect();
        let gang_site = |&(gang, plan): &(GangId, PassageId)| {
            let passage = Some(first_to_dig(plan, network)).filter(|passage| access.closure(*passage).is_none())?;
            Some((
                gang,
                GangSite {
                    site: site_for(passage, network, access),
                    is_a_rescue: leads_behind_rubble(plan, network, access),
                },
            ))
        };
        let without_a_closure = match network.faces().next().filter(|face| !has_no_ore(face)) {
            Some(_) => Idleness::MineIsOver,
            None => Idleness::NothingToDig,
        };
        Self {
            faces,
            gangs: gangs.iter().filter_map(gang_site).collect(),
            why_no_face: access
                .closures
                .0
                .iter()
                .map(|(_, why)| *why)
                .min()
                .map_or(without_a_closure, Idleness::Closed),
            a_plan_has_a_gang: !gangs.is_empty() || plans.waiting.iter().any(|plan| plans.magic_at(plan.passage) > 0),
            resting: plans.resting.clone(),
            keep_to_their_faces: claim.block.is_some(),
        }
    }

    pub fn of_the_faces(&self) -> impl Iterator<Item = (FaceId, Worksite)> {
        (1..).map(FaceId).zip(self.faces.iter().map(|face| face.site))
    }

    pub fn every_face_is_shut(&self) -> bool {
        self.faces.iter().all(|face| face.is_shut)
    }

    fn of_the_gang(&self, post: Post) -> Option<&GangSite> {
        self.gangs.get(&post.gang.filter(|_| post.job == Job::Dig)?)
    }

    /// Whether he digs round a fall, and so is not called to the rubble.
    pub fn is_digging_round(&self, post: Post) -> bool {
        self.of_the_gang(post).is_some_and(|gang| gang.is_a_rescue)
    }

    /// Whether he has neither a plan nor a face of his own to work at.
    pub fn is_displaced(&self, post: Post) -> bool {
        self.of_the_gang(post).is_none() && self.faces.get(post.face.index()).is_none_or(|face| face.is_shut)
    }

    pub fn of_a_digger(&self, post: Post) -> Result<Worksite, Idleness> {
        if post.gang.is_some_and(|gang| self.resting.contains(&gang))
            || self.keep_to_their_faces && self.is_displaced(post)
        {
            return Err(Idleness::NothingToDig);
        }
        // A sheet can post him to a face that has yet to be opened.
        let at_a_face = || {
            self.faces
                .get(post.face.index())
                .or(self.faces.first())
                .filter(|face| !face.is_shut || !self.every_face_is_shut())
        };
        self.of_the_gang(post).map(|gang| gang.site).or_else(|| Some(at_a_face()?.site)).ok_or(self.why_no_face)
    }
}

/// Where a spell or an item is of use today, if anywhere: at rubble in its passage or on the way there, or else at its end.
pub(super) fn site_of_magic(
    magic: &Magic,
    claim: &Claim,
    network: &impl Network,
    access: AccessItem,
    sites: &Worksites,
) -> Option<Worksite> {
    let first = Some(first_to_dig(magic.passage, network)).filter(|first| access.closure(*first).is_none())?;
    let (passage, site) = (network.passage(first), site_for(first, network, access));
    let has_rock_to_dig =
        passage.is_unfinished() || passage.face.is_some_and(|face| !sites.faces[face.index()].is_shut);
    let can_dig = magic.cuts_rock && has_rock_to_dig && !claim.stage.is_over() && !claim.site.is_placer();
    (magic.cu_ft > 0 && (can_dig || matches!(site, Worksite::Heap(_)))).then_some(site)
}

/// This passage or, if it cannot be begun yet, the one that must be dug to get to its start.
pub fn first_to_dig(mut passage: PassageId, network: &impl Network) -> PassageId {
    while let Some(start) = network.passage(passage).off.filter(|start| !network.has_dug_to(*start)) {
        passage = start.passage;
    }
    passage
}

/// The end of a passage, or the first rubble on the way to it.
fn site_for(passage: PassageId, network: &impl Network, access: AccessItem) -> Worksite {
    access.first_heap_before(network.end_of(passage)).map_or(Worksite::End(passage), Worksite::Heap)
}

fn leads_behind_rubble(plan: PassageId, network: &impl Network, access: AccessItem) -> bool {
    let plan = network.passage(plan);
    let ahead = plan.stops.iter().filter(|stop| stop.at > plan.dug && stop.at > Feet::ZERO);
    let mut joined = ahead.flat_map(|stop| access.routes.meeting_at(stop.junction));
    joined.any(|(passage, stop)| access.is_cut_off(Spot { passage, at: stop.at }))
}
