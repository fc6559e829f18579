//! What players who are not in the room ask for: plans and orders, made on their view and sent to the DM.

use crate::{Order, PlayersView};
use serde::{Deserialize, Serialize};
use shiftboss_rules::calendar::ShiftNumber;
use shiftboss_rules::words::{count, figure};
use shiftboss_sim::claim::standing_orders::StandingOrders;
use shiftboss_sim::common::ids::{ClaimId, PassageId, WorkerId};
use shiftboss_sim::common::seeded::stable_hash;
use shiftboss_sim::digging::planning::PlanOrder;
use shiftboss_sim::people::estimates::Estimate;
use shiftboss_sim::view::mine::MineView;
use shiftboss_sim::view::proposal::Proposal;
use shiftboss_sim::workings::naming::must_be_a_new_name;
use shiftboss_sim::workings::passages::Passage;
use shiftboss_sim::workings::plans::Magic;
use shiftboss_sim::workings::surveying::Design;
use std::collections::BTreeSet;

/// So many fit in one message of a chat.
pub const MOST_REQUESTS: usize = 8;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Request {
    Dig(DigRequest),
    Orders(StandingOrders),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DigRequest {
    pub name: String,
    pub design: Design,
    pub diggers: BTreeSet<WorkerId>,
    /// Its passage is not heeded, since the plan has no id until it is taken.
    pub magic: Option<Magic>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Requests {
    /// These say which game, which moment of it and which mine they were made for.
    game: u64,
    shift: ShiftNumber,
    pub claim: ClaimId,
    /// How many passages the mine had, and a hash of where they set out.
    layout: (usize, u64),
    pub list: Vec<Request>,
}

/// From what is public, and does not change in play.
fn identity_of(view: &PlayersView) -> u64 {
    let first = &view.mines[0];
    stable_hash(&format!(
        "{} {} {:?} {:?}",
        first.claim.scenery_seed,
        view.land.region.seed,
        first.depth,
        first.claim.deposit.product()
    ))
}

fn layout_of(mine: &MineView, passages: usize) -> (usize, u64) {
    let starts: Vec<_> = mine
        .every_passage()
        .take(passages)
        .map(|it| (it.off, it.line.first().map(|first| first.course.heading_deg.round() as i32)))
        .collect();
    (starts.len(), stable_hash(&format!("{starts:?}")))
}

impl Requests {
    /// None yet, for the mine in focus.
    pub fn on(view: &PlayersView) -> Self {
        Self {
            game: identity_of(view),
            shift: view.now,
            claim: view.focus,
            layout: layout_of(view.mine(), usize::MAX),
            list: Vec::new(),
        }
    }

    /// Says why they are not for the game as it stands, if they are not.
    pub fn must_suit(&self, view: &PlayersView) -> Result<(), String> {
        let [then, now] = [self.shift, view.now].map(|shift| view.options.date_of(shift.next()));
        match view.mines.get(self.claim.0 as usize).filter(|_| self.game == identity_of(view)) {
            None => Err("They were made for another mine.".into()),
            _ if self.shift < view.now => {
                Err(format!("They are out of date: they were made for {then}, and play has gone on to {now}."))
            }
            _ if self.shift > view.now => Err(format!("They were made for {then}, and this game is only at {now}.")),
            Some(mine) if layout_of(mine, self.layout.0) != self.layout => {
                Err("They were made for other workings than this mine has.".into())
            }
            _ if !(1..=MOST_REQUESTS).contains(&self.list.len()) => {
                Err("They ask for nothing, or for more than 8 things.".into())
            }
            _ => Ok(()),
        }
    }
}

impl DigRequest {
    pub fn proposal(&self, mine: &MineView) -> Result<Proposal, String> {
        Proposal::of(&self.design, mine, &mine.pieces()).map_err(|why| format!("It {}.", why.what))
    }

    pub fn estimate(&self, plan: &Passage, view: &PlayersView) -> Option<Estimate> {
        let gang = view.mine().crew.iter().filter(|member| self.diggers.contains(&member.worker.id));
        let magic_cu_ft = self.magic.iter().filter(|magic| magic.cuts_rock).map(|magic| magic.cu_ft).sum();
        view.mine().estimate_with_magic(plan, gang, magic_cu_ft, view.now, (&view.rules, &view.options))
    }

    /// Whether the mine has this very plan, as it does once the request has been taken.
    pub fn is_laid_out(&self, mine: &MineView) -> bool {
        let is_it = |plan: &Passage, other: &Passage| {
            (plan.off, plan.size, plan.planned, plan.line.first())
                == (other.off, other.size, other.planned, other.line.first())
        };
        self.proposal(mine).is_ok_and(|it| mine.own_passages().any(|other| is_it(&it.passage, other)))
    }
}

impl Request {
    /// What carries it out at the mine in focus. A name that has been taken meanwhile is given a number.
    pub fn orders(&self, view: &PlayersView) -> Vec<Order> {
        let (mine, claim) = (view.mine(), view.focus);
        let DigRequest { name, design, diggers, magic } = match self {
            Self::Orders(orders) => return vec![Order::Standing(claim, orders.clone())],
            Self::Dig(request) => request.clone(),
        };
        let mut names = [name.clone()].into_iter().chain((2..100).map(|number| format!("{name} {number}")));
        let name = names
            .find(|name| must_be_a_new_name(name, mine.every_passage().map(|it| &it.passage)).is_ok())
            .unwrap_or(name);
        let passage = PassageId(mine.passages.len() as u32);
        let gang = (!diggers.is_empty()).then_some(PlanOrder::PutOn(passage, diggers));
        let orders = [PlanOrder::Lay(name, design)]
            .into_iter()
            .chain(gang)
            .chain(magic.map(|it| PlanOrder::AddMagic(Magic { passage, ..it })));
        orders.map(|order| Order::Plan(claim, order)).collect()
    }

    /// A title, and the lines that say what it asks for at the mine in focus.
    pub fn in_words(&self, view: &PlayersView) -> (String, Vec<String>) {
        let request = match self {
            Self::Orders(orders) => {
                return ("The foreman's orders".into(), orders.changes_from(&view.mine().affairs.standing));
            }
            Self::Dig(request) => request,
        };
        let lines = request.proposal(view.mine()).map(|Proposal { passage, warnings, .. }| {
            let from = passage.off.map_or("the surface".into(), |start| view.mine().place_in_words(start));
            let [width, height] = [passage.size.width_ft, passage.size.height_ft].map(|feet| figure(feet, 1));
            let magic = request
                .magic
                .as_ref()
                .map(|it| format!(", and {} at {} cubic feet a day", it.name, figure(it.cu_ft.into(), 0)));
            let time = request
                .estimate(&passage, view)
                .map_or("nobody can dig it".into(), |it| format!("{} and {}", count(it.days(), "day"), it.cost()));
            let size = format!("{} long, {width} ft wide and {height} high, from {from}.", passage.planned);
            [size, format!("With {}{}: {time}.", count(request.diggers.len(), "miner"), magic.unwrap_or_default())]
                .into_iter()
                .chain(warnings)
                .collect()
        });
        (request.name.clone(), lines.unwrap_or_else(|why| vec![why]))
    }
}
