//! What can be worked out about a mountain from the players' view. The panels, the notices and the bots all go by it.

mod choices;
pub mod digest;
pub mod guesses;
pub mod rescue;
mod roof;
pub mod weeks_ahead;

use crate::PlayersView;
use crate::mountain::guesses::{Guess, Guesser};
use shiftboss_campaign::appraisal::pace;
use shiftboss_campaign::contracts::Contract;
use shiftboss_campaign::stakes::Reading;
use shiftboss_campaign::view::CampaignView;
use shiftboss_mountain::gangs::{Gang, Work, is_workable};
use shiftboss_mountain::leads::{Lead, LeadId};
use shiftboss_mountain::market::{demand_for, worth_of, worth_of_a_man_week};
use shiftboss_mountain::mountain::Mountain;
use shiftboss_mountain::reach::OpenWays;
use shiftboss_mountain::routing::Starts;
use shiftboss_rules::Rules;
use shiftboss_rules::calendar::Watch;
use shiftboss_rules::digging::{FaceRoom, HaulAids, Rock};
use shiftboss_rules::find::Site;
use shiftboss_rules::money::metal_worth;
use shiftboss_rules::mountain::Ware;
use shiftboss_rules::named::Named;
use shiftboss_rules::people::Job;
use shiftboss_rules::units::{Feet, Gp};
use shiftboss_rules::words::count;
use shiftboss_sim::common::ids::{FaceId, GangId, VeinId};
use shiftboss_sim::common::places::Spot;
use shiftboss_sim::people::assignments::{Duty, Worksite};
use shiftboss_sim::people::estimates::Estimate;
use shiftboss_sim::people::worker::Post;
use shiftboss_sim::view::crew::WorkerView;
use shiftboss_sim::view::mine::MineView;
use shiftboss_sim::view::workings::PassageView;
use shiftboss_sim::workings::obstacles::Closure;
use shiftboss_sim::workings::passages::Passage;
use std::cell::OnceCell;

/// The players' view of a game on a mountain, with its parts at hand.
pub struct MountainView<'a> {
    pub view: &'a PlayersView,
    pub mine: &'a MineView,
    pub mountain: &'a Mountain,
    pub campaign: &'a CampaignView,
    pub rules: &'a Rules,
    /// These are worked out when they are first needed.
    starts: OnceCell<Starts<'a>>,
    guesser: OnceCell<Guesser>,
    reach: OnceCell<OpenWays<'a>>,
}

/// A face that can be worked, and what a man-week there brings.
#[derive(Clone, Copy)]
pub struct OpenFace<'a> {
    pub id: FaceId,
    pub drift: &'a PassageView,
    pub vein: VeinId,
    pub ware: Ware,
    pub worth: Gp,
    /// The share of a shift that the haul leaves.
    pub share: f64,
    /// A guess, in man-weeks.
    pub left: f64,
}

impl<'a> MountainView<'a> {
    pub fn of(view: &'a PlayersView) -> Option<Self> {
        let (mountain, campaign) = (view.mountain.as_deref()?, view.campaign.as_deref()?);
        Some(Self {
            view,
            mine: view.mine(),
            mountain,
            campaign,
            rules: &view.rules,
            starts: OnceCell::new(),
            guesser: OnceCell::new(),
            reach: OnceCell::new(),
        })
    }

    pub fn starts(&self) -> &Starts<'a> {
        self.starts.get_or_init(|| Starts::of(self.mine))
    }

    pub fn is_cut_off(&self, spot: Spot) -> bool {
        self.reach.get_or_init(|| OpenWays::of(self.mine)).is_cut_off(spot)
    }

    /// What a man-week at a lead's vein is worth: known, or else guessed from its ware and its depth.
    pub fn guess_at(&self, lead: &Lead) -> Option<Guess> {
        let guesser = || self.guesser.get_or_init(|| Guesser::of(self.rules));
        let known = lead.assay.as_ref().map(|deposit| Guess::exactly(worth_of_a_man_week(deposit, self.rules)));
        known.or_else(|| Some(guesser().guess(lead.hint.ware()?, lead.depth_ft())))
    }

    pub fn members(&self, gang: GangId) -> impl Iterator<Item = &'a WorkerView> + Clone + use<'a> {
        self.mine.crew.iter().filter(move |hand| hand.post.job == Job::Dig && hand.post.gang == Some(gang))
    }

    /// Those that have anyone in them.
    pub fn gangs(&self) -> impl Iterator<Item = &'a Gang> + Clone {
        self.mountain.gangs.iter().filter(|gang| self.members(gang.id).next().is_some())
    }

    /// The man-weeks that a gang's fit members do in a week, in this rock and with no haul.
    pub fn pace_of(&self, gang: GangId, rock: Rock) -> f64 {
        let site = Site { rock, ..Site::default() };
        self.members(gang).filter(|hand| hand.is_fit()).map(|hand| pace(hand.worker.race, site, self.rules)).sum()
    }

    pub fn passage_of(&self, work: Work) -> &'a PassageView {
        match work {
            Work::Plan(passage) => self.mine.passage(passage),
            Work::Face(face) => self.mine.drift(face),
        }
    }

    pub fn rock_at(&self, spot: Spot) -> Rock {
        self.mine.claim.rock_at(self.mine.passage(spot.passage).floor_at(spot.at).z)
    }

    /// The share of a shift that the haul leaves, this far from a way out and at this height.
    pub fn share_left(&self, distance: Feet, height_ft: f64) -> f64 {
        let claim = &self.mine.claim;
        self.rules.haul.share_left(
            distance.get(),
            -height_ft,
            HaulAids { rails: claim.has_rails, mules: claim.mules > 0, hoist: claim.has_a_hoist },
        )
    }

    pub fn open_face(&self, id: FaceId) -> Option<OpenFace<'a>> {
        let (vein, drift) = (self.mine.faces.get(id.index())?.vein, self.mine.drift(id));
        let known = self
            .mountain
            .vein(vein)
            .filter(|known| is_workable(Some(known), drift.id, drift.run_out, &self.mine.closures))?;
        let (deposit, worked) = (self.mine.claim.deposit_of(vein), self.mine.further_veins[vein.index() - 1].worked);
        Some(OpenFace {
            id,
            drift,
            vein,
            ware: Ware::of(deposit),
            worth: worth_of_a_man_week(deposit, self.rules),
            share: self.share_left(self.mine.distance_out(drift.end()), drift.floor_at(drift.dug).z),
            left: Reading::work_left(known.reading, worked.get()),
        })
    }

    pub fn open_faces(&self) -> impl Iterator<Item = OpenFace<'a>> {
        self.mine.face_ids().filter_map(|id| self.open_face(id))
    }

    /// What a gang would win at a face in a week.
    pub fn weekly_at(&self, face: OpenFace, gang: GangId) -> Gp {
        face.worth.times(face.share * self.pace_of(gang, self.rock_at(face.drift.end())))
    }

    pub fn wages_of(&self, gang: GangId) -> Gp {
        self.members(gang).map(|hand| hand.monthly_wage.times(0.25)).sum()
    }

    /// How long a gang would take over what is left of a passage. Those for whom it has no room take other watches.
    pub fn estimate(&self, plan: &Passage, gang: GangId) -> Option<Estimate> {
        let mut rooms = [FaceRoom::of(plan.size); 3];
        let post = |hand: &WorkerView| {
            let watch =
                Watch::ALL.iter().copied().find(|watch| rooms[*watch as usize].admit(hand.worker.race, self.rules))?;
            Some((hand.worker.race, Post { watch, ..hand.post }))
        };
        let posts: Vec<_> = self.members(gang).filter(|hand| hand.is_fit()).filter_map(post).collect();
        self.mine.estimate_with(plan, &posts, 0, self.view.now, (self.rules, &self.view.options))
    }

    /// The lead that a plan ends at, if any.
    pub fn lead_of(&self, plan: &Passage) -> Option<&'a Lead> {
        let miss = |lead: &&Lead| Feet::new(lead.place().distance(plan.floor_at(plan.planned)));
        self.mountain.open_leads().min_by_key(miss).filter(|lead| miss(lead) < Feet::whole(45))
    }

    /// The gang that is driving to a lead, or is to.
    pub fn gang_bound_for(&self, lead: LeadId) -> Option<&'a Gang> {
        let leads_there = |work: &Work| matches!(*work, Work::Plan(id) if self.lead_of(self.mine.passage(id)).is_some_and(|it| it.id == lead));
        self.mountain.gangs.iter().find(|gang| gang.works.iter().any(leads_there))
    }

    /// The worth of what the store holds of a ware.
    pub fn in_store(&self, ware: Ware) -> Gp {
        let stocks = self.mine.stocks().filter(|(deposit, stock)| Ware::of(deposit) == ware && !stock.raw.is_empty());
        stocks.map(|(deposit, stock)| worth_of(&stock.raw, deposit, self.rules)).sum()
    }

    /// How long the town would take to buy it all.
    pub fn weeks_in_store(&self, ware: Ware) -> f64 {
        self.in_store(ware).get() / demand_for(ware, self.view.now.next().week(), self.rules).get().max(1.0)
    }

    /// What the town would pay for the ore that a contract still wants.
    pub fn ore_wanted_by(&self, contract: &Contract) -> Gp {
        metal_worth(self.rules, contract.metal, contract.wanted())
            .times(self.rules.buyers[Ware::of_metal(contract.metal)].multiple)
    }

    /// Wages and upkeep.
    pub fn weekly_costs(&self) -> Gp {
        self.mine.crew.iter().map(|hand| hand.monthly_wage.times(0.25)).sum::<Gp>()
            + self.mountain.weekly_upkeep(self.rules)
    }

    /// "driving to iron, 6 days to go", "at Bluebell east: copper".
    pub fn doing(&self, gang: &Gang) -> String {
        let is = |test: fn(&WorkerView) -> bool| self.members(gang.id).any(test);
        match gang.work() {
            _ if is(|hand| hand.caught.is_some()) => "trapped".into(),
            _ if is(|hand| matches!(hand.duty(), Duty::Work(Worksite::Heap(_)))) => "clearing rubble".into(),
            None => "idle".into(),
            _ if self.mountain.groan.as_ref().is_some_and(|groan| groan.keeps_out(gang.id)) => {
                "waiting for the roof".into()
            }
            Some(work) if self.passage_of(work).closure == Some(Closure::Flooded) => "stopped by water".into(),
            Some(work) if self.passage_of(work).closure.is_some() => "kept out".into(),
            Some(Work::Face(face)) => {
                format!("digging {}", Ware::of(self.mine.deposit_along(self.mine.face(face).passage)))
            }
            Some(Work::Plan(id)) => {
                let plan = self.mine.passage(id);
                let goal = self.lead_of(plan).map_or(String::new(), |lead| format!(" to {}", lead.hint.cause()));
                format!(
                    "driving{goal}{}",
                    plan.estimate.map_or(String::new(), |it| format!(", {}", count(it.days(), "day")))
                )
            }
        }
    }
}
