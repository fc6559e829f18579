//! The next twelve weeks, if every gang keeps to what it has been given. No strike is counted on.

use crate::mountain::{MountainView, OpenFace};
use shiftboss_mountain::gangs::{Gang, Work};
use shiftboss_mountain::market::demand_for;
use shiftboss_rules::calendar::SHIFTS_PER_WEEK;
use shiftboss_rules::mountain::Ware;
use shiftboss_rules::named::Named;
use shiftboss_rules::units::Gp;
use shiftboss_sim::common::ids::GangId;

pub const WEEKS_AHEAD: usize = 12;
/// For a sum of each ware, by its place in the list.
type ByWare = [Gp; Ware::ALL.len()];

/// One piece of a gang's work, in weeks from now.
pub struct Spell {
    pub work: Work,
    pub from: f64,
    pub to: f64,
}

pub struct WeeksAhead {
    pub gangs: Vec<(GangId, Vec<Spell>)>,
    /// The purse at the end of this week and of each that follows, after any payment. It can be less than nothing.
    pub cash: [(u32, Gp); WEEKS_AHEAD],
    /// The worth of each ware that is dug in each of those weeks.
    dug: [ByWare; WEEKS_AHEAD],
}

impl WeeksAhead {
    pub fn of(known: &MountainView) -> Self {
        let (now, first_week) = (known.view.now, known.view.now.next().week());
        let mut ahead = Self {
            gangs: Vec::new(),
            cash: std::array::from_fn(|nth| (first_week + nth as u32, Gp::ZERO)),
            dug: Default::default(),
        };
        for gang in known.gangs() {
            let spells = spells_of(gang, known);
            for (spell, face) in spells.iter().filter_map(|spell| Some((spell, face_of(spell.work, known)?))) {
                for ((week, _), dug) in ahead.cash.iter().zip(&mut ahead.dug) {
                    let ends = now.weeks_until(*week);
                    dug[face.ware as usize] += known
                        .weekly_at(face, gang.id)
                        .times((spell.to.min(ends) - spell.from.max(ends - 1.0)).max(0.0));
                }
            }
            ahead.gangs.push((gang.id, spells));
        }
        ahead.count_the_cash(known);
        ahead
    }

    fn count_the_cash(&mut self, known: &MountainView) {
        let mut store: ByWare = std::array::from_fn(|nth| known.in_store(Ware::ALL[nth]));
        let mut contracts: Vec<_> = known.campaign.open_contracts().map(|it| (it, known.ore_wanted_by(it))).collect();
        let (mut purse, rules) = (known.view.purse(), known.rules);
        for ((week, cash), dug) in self.cash.iter_mut().zip(self.dug) {
            store.iter_mut().zip(dug).for_each(|(held, more)| *held += more);
            for (contract, wanted) in contracts.iter_mut().filter(|(contract, _)| contract.week >= *week) {
                let (held, all) = (
                    &mut store[Ware::of_metal(contract.metal) as usize],
                    known.ore_wanted_by(contract).get().max(0.01),
                );
                let (sent, price) = ((*held).min(*wanted), contract.price_of(contract.wanted(), rules));
                (*held, *wanted, purse) = (*held - sent, *wanted - sent, purse + price.times(sent.get() / all));
                if contract.week == *week {
                    purse -= price.times(wanted.get() / all).percent(rules.contracts.forfeit_percent);
                }
            }
            for (&ware, held) in
                Ware::ALL.iter().zip(&mut store).filter(|(ware, _)| !known.mountain.kept.contains(ware))
            {
                let sold = (*held).min(demand_for(ware, *week, rules));
                (*held, purse) = (*held - sold, purse + sold);
            }
            let due = known
                .campaign
                .company
                .debt
                .payments
                .iter()
                .filter(|payment| payment.week == *week)
                .map(|payment| payment.gp);
            purse -= known.weekly_costs() + due.sum();
            *cash = purse;
        }
    }

    /// The worth of a ware that will have been dug by the end of a week.
    pub fn dug_by(&self, ware: Ware, week: u32) -> Gp {
        self.cash.iter().zip(&self.dug).filter(|((ends, _), _)| *ends <= week).map(|(_, dug)| dug[ware as usize]).sum()
    }

    /// What will be left after the next payment, if that is within sight.
    pub fn after_the_payment(&self, known: &MountainView) -> Option<Gp> {
        let due = known.campaign.company.debt.next()?;
        self.cash.iter().find(|(week, _)| *week == due.week).map(|(_, cash)| *cash)
    }
}

fn face_of<'a>(work: Work, known: &MountainView<'a>) -> Option<OpenFace<'a>> {
    if let Work::Face(face) = work { known.open_face(face) } else { None }
}

fn spells_of(gang: &Gang, known: &MountainView) -> Vec<Spell> {
    let weeks_of = |work: Work| match face_of(work, known) {
        None => Some(f64::from(known.estimate(known.passage_of(work), gang.id)?.shifts) / f64::from(SHIFTS_PER_WEEK)),
        Some(face) => {
            let shares_it = |other: &&Gang| {
                other.id == gang.id
                    || other.work().and_then(|it| face_of(it, known)).is_some_and(|it| it.vein == face.vein)
            };
            let pace: f64 =
                known.gangs().filter(shares_it).map(|it| known.pace_of(it.id, known.rock_at(face.drift.end()))).sum();
            (pace > 0.0).then(|| face.left / (pace * face.share))
        }
    };
    let spell = |from: &mut f64, &work: &Work| {
        let to = *from + weeks_of(work)?;
        Some(Spell { work, from: std::mem::replace(from, to), to })
    };
    // Nothing is expected of a gang that water or a band keeps from its work.
    let is_stopped = gang.work().is_some_and(|work| known.passage_of(work).closure.is_some());
    gang.works.iter().filter(|_| !is_stopped).scan(0.0, spell).collect()
}
