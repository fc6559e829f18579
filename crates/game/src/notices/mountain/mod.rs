//! What needs the player on a mountain. The clock stops only for a choice, and no choice is lit where there is a trade-off.

mod dangers;
mod work;

use super::company::{concern, concerns_of_any_company};
use super::{Alert, Concern, Destination, Notice, NoticeContext, NoticeKind};
use crate::mountain::MountainView;
use crate::mountain::weeks_ahead::WeeksAhead;
use dangers::{groan, rescue, water, with_its_ground};
use shiftboss_rules::calendar::SHIFTS_PER_WEEK;
use shiftboss_rules::mountain::charters::Charter;
use shiftboss_rules::units::Gp;
use work::{astray, glut, great_finds, idle, in_vain, strikes};

pub(super) fn all_notices(known: &MountainView) -> Vec<Notice> {
    if known.campaign.company.is_over() {
        return Vec::new();
    }
    let context = NoticeContext { view: known.view, mine: known.mine };
    let mut found: Vec<_> = rescue(known).into_iter().chain(groan(known)).collect();
    found.extend(
        context.incidents().map(|notice| with_its_ground(notice, known)).chain(water(known)).chain(charters(known)),
    );
    found.extend(
        concerns_of_any_company(known.view, known.campaign)
            .into_iter()
            .filter_map(|notice| if_it_matters(notice, known)),
    );
    found.extend(
        known
            .gangs()
            .filter_map(|gang| {
                idle(gang, known)
                    .or_else(|| in_vain(gang, known))
                    .or_else(|| astray(gang, known))
                    .or_else(|| glut(gang, known))
            })
            .chain(strikes(known))
            .chain(great_finds(known))
            .chain(context.openings())
            .chain(context.unpaid()),
    );
    for notice in found.iter_mut().filter(|notice| notice.kind != NoticeKind::Company(Concern::CanPayOff)) {
        notice.remedies.iter_mut().for_each(|remedy| remedy.is_doubtful = true);
    }
    found.sort_by_key(|notice| notice.alert);
    found
}

/// A purse that is short is no matter if the ore that is coming will fill it.
fn if_it_matters(notice: Notice, known: &MountainView) -> Option<Notice> {
    match notice.kind {
        NoticeKind::Company(Concern::Short(_)) if WeeksAhead::of(known).after_the_payment(known) >= Some(Gp::ZERO) => {
            None
        }
        NoticeKind::Company(Concern::Tempted(_)) => Some(Notice { alert: Alert::Flag, ..notice }),
        _ => Some(notice),
    }
}

fn charters(known: &MountainView) -> Option<Notice> {
    let (company, week) = (&known.campaign.company, known.view.now.0 / SHIFTS_PER_WEEK);
    let take = |charter: &Charter| known.take(*charter);
    let next =
        company.debt.next().map_or(String::new(), |due| format!("He will want {} in week {}. ", due.gp, due.week));
    let of =
        (Concern::Charters(week / known.rules.ventures[company.venture].weeks), Alert::Pause, Destination::Company);
    let offers = &known.mountain.charters_on_offer;
    (!offers.is_empty()).then(|| {
        concern(
            of,
            "The lender calls",
            format!("{next}He has brought charters, and you may have one. The town has new contracts."),
            offers.iter().map(take),
        )
    })
}
