//! The records of a campaign.

use super::mine::Ore;
use super::people::Worker;
use crate::storing::{choice, record};
use shiftboss_campaign::company::Ending;
use shiftboss_campaign::policy::Searching;
use shiftboss_campaign::rivals::RivalId;
use shiftboss_rules::calendar::ShiftNumber;
use shiftboss_rules::campaign::{Asset, Venture};
use shiftboss_rules::find::Metal;
use shiftboss_rules::land::region::AreaId;
use shiftboss_rules::units::{Coins, Gp, ManWeeks};
use shiftboss_sim::claim::standing_orders::Selling;
use shiftboss_sim::common::ids::{ClaimId, WorkerId};
use shiftboss_sim::workings::sets::Material;

record!(CampaignState stores shiftboss_campaign::state::CampaignState {
    company: Company, miners: Vec<(WorkerId, Miner)>, stakes: Vec<Stake>, contracts: Vec<Contract>,
});
record!(Company stores shiftboss_campaign::company::Company {
    venture: Venture, debt: Debt, policy: Policy, offers: Vec<Offer>, offers_made: u32, rivals: [Rival; 2],
    assets: Vec<Asset>, standing: u32, share_counted: Gp, found_out: Option<ShiftNumber>, weeks: Vec<WeekRecord>,
    tutorial: bool, ending: Option<(Ending, ShiftNumber)>,
});
record!(Debt stores shiftboss_campaign::debt::Debt {
    payments: Vec<Payment>, paid: Gp, graces: u32, missed: Vec<Payment>,
});
record!(Payment stores shiftboss_campaign::debt::Payment { week: u32, gp: Gp });
record!(Policy stores shiftboss_campaign::policy::Policy {
    shoring: Option<Material>, keep_dry: bool, guards: [u32; 2], searching: Searching, least_find: Gp, sell: Selling,
    small_lots: bool, sells_the_surplus: bool, declared_percent: u32,
});
record!(Offer stores shiftboss_campaign::offers::Offer {
    id: u32, deal: Deal, price: Gp, bidder: Option<RivalId>, week: u32,
});
choice!(Deal stores shiftboss_campaign::offers::Deal {
    Contract(contract: Contract), Miner(applicant: Applicant), Claim(area_id: AreaId, ore: Ore),
});
record!(Contract stores shiftboss_campaign::contracts::Contract {
    buyer: String, metal: Metal, coins: Coins, delivered: Coins, multiple: f64, week: u32, is_closed: bool,
});
record!(Applicant stores shiftboss_campaign::offers::Applicant { worker: Worker, past: String });
record!(Rival stores shiftboss_campaign::rivals::Rival { name: String, contracts: u32, miners: u32, claims: u32 });
record!(WeekRecord stores shiftboss_campaign::record::WeekRecord {
    purse: Gp, paid: Gp, output: Gp, risk_percent: u32,
});
record!(Miner stores shiftboss_campaign::miners::Miner {
    past: String, away: Option<Whereabouts>, last_mine: ClaimId, set_out_from: Option<ClaimId>, joined: ShiftNumber,
    is_veteran: bool, history: Vec<(ShiftNumber, String)>, tempted: Option<(RivalId, u32)>, fit_after: ShiftNumber,
    shifts_unpaid: u32,
});
choice!(Whereabouts stores shiftboss_campaign::miners::Whereabouts {
    InTown, BoundFor(claim_id: ClaimId, shift_number: ShiftNumber), At(claim_id: ClaimId),
    Dead(shift_number: ShiftNumber), Gone,
});
record!(Stake stores shiftboss_campaign::stakes::Stake { is_new: bool, reading: Option<Reading>, rush: Option<Rush> });
record!(Reading stores shiftboss_campaign::stakes::Reading { least: u32, most: Option<u32> });
record!(Rush stores shiftboss_campaign::stakes::Rush { rival: RivalId, miners: u32, dug: ManWeeks });
