//! Finds, claims for sale, and where the crew should be.

use super::{CompanyNoticeContext, WORTH_MOVING, concern, order};
use crate::notice::{Alert, Concern, Destination, Notice};
use crate::prospects::{Demand, Prospect};
use shiftboss_campaign::appraisal::{Appraisal, weekly_wage};
use shiftboss_campaign::miners::Whereabouts;
use shiftboss_campaign::order::CompanyOrder;
use shiftboss_campaign::policy::{Policy, Searching};
use shiftboss_campaign::stakes::resale_price;
use shiftboss_rules::calendar::SHIFTS_PER_WEEK;
use shiftboss_rules::people::Race;
use shiftboss_rules::units::Gp;
use shiftboss_rules::words::{agree, capitalised, count};

pub(super) fn finds(context: &CompanyNoticeContext) -> impl Iterator<Item = Notice> {
    context.prospects.iter().filter(|prospect| context.campaign.stake(prospect.id()).is_new).map(|prospect| {
        let (claim, rules) = (&prospect.mine.claim, &context.view.rules);
        let lasts = context.campaign.stake(claim.id).reading.map(|reading| format!(" It should last {reading}."));
        let text = format!(
            "{}: {}, about {} a man-week.{}{} {}",
            claim.name,
            claim.deposit.ore().map_or_else(
                || claim.deposit.describe(rules),
                |ore| format!("{} of quality {}", ore.metal, ore.quality)
            ),
            prospect.a_man_week(),
            prospect.unpaid_work_in_words(),
            lasts.unwrap_or_default(),
            prospect.demand_in_words()
        );
        let now_at = context.prospects.iter().find(|other| Some(other.id()) == context.campaign.main_claim());
        let leaving = now_at.map_or("They have no other work.".into(), |at| {
            format!("They would leave {}, at {} a man-week.", at.mine.claim.name, at.a_man_week())
        });
        let work = context.send("Send the crew".into(), prospect).map(|remedy| remedy.on_terms(leaving));
        let keep = order("Keep it for later", CompanyOrder::Keep(claim.id))
            .on_terms(format!("{} a week in rent.", Gp::new(rules.claims.rent_gp)));
        let sell = order(format!("Sell it for {}", resale_price(claim, rules)), CompanyOrder::GiveUp(claim.id));
        let is_best = context.prospects[0].id() == claim.id
            && now_at.is_none_or(|at| prospect.promise() > WORTH_MOVING * at.promise())
            && (now_at.is_none_or(|at| !matches!(at.demand, Demand::Signed(_)))
                || matches!(prospect.demand, Demand::Signed(_) | Demand::Anyone));
        let remedies = match () {
            _ if prospect.a_man_week() < weekly_wage(Race::Human, rules).times(2.0) => [Some(sell), Some(keep), work],
            _ if is_best => [work, Some(keep), Some(sell)],
            _ => [Some(keep), work, Some(sell)],
        };
        concern(
            (Concern::Find(claim.id), Alert::Pause, Destination::Mine(claim.id)),
            "A new claim",
            text,
            remedies.into_iter().flatten(),
        )
    })
}

pub(super) fn idle(context: &CompanyNoticeContext) -> Option<Notice> {
    let idle: Vec<_> = context.campaign.on_the_roll().filter(|miner| miner.place == Whereabouts::InTown).collect();
    let wages: Gp = idle.iter().map(|miner| weekly_wage(miner.worker.race, &context.view.rules)).sum();
    let last = idle.first().map(|miner| context.view.mine_at(miner.last_mine));
    let ended = last
        .filter(|mine| mine.claim.stage.is_over())
        .map(|mine| format!("{} is {}. ", mine.claim.name, mine.claim.stage));
    let has_work = !context.prospects.is_empty();
    let text = format!(
        "{}{} {} in town, at {} a week.{}",
        ended.unwrap_or_default(),
        count(idle.len(), "miner"),
        agree(idle.len(), "waits", "wait"),
        wages.rounded(),
        if has_work { "" } else { " You have no claim to send them to." }
    );
    (!idle.is_empty()).then(|| {
        concern(
            (
                Concern::Idle(has_work.then_some(context.view.now.0 / SHIFTS_PER_WEEK)),
                Alert::Pause,
                Destination::Company,
            ),
            "Idle miners",
            text,
            context.ways_to_send(),
        )
    })
}

pub(super) fn better_elsewhere(context: &CompanyNoticeContext) -> Option<Notice> {
    let now_at = context.prospects.iter().find(|prospect| Some(prospect.id()) == context.campaign.main_claim())?;
    // A signed contract comes before metal that nobody has asked for, however rich.
    let signed = context.prospects.iter().find(|it| matches!(it.demand, Demand::Signed(_)));
    let richer = context.prospects.first().filter(|best| best.promise() > WORTH_MOVING * now_at.promise().max(0.0));
    let best = signed.or(richer).filter(|best| best.miners == 0)?;
    let is_settled = context
        .campaign
        .on_the_roll()
        .all(|miner| !miner.is_trapped && !matches!(miner.place, Whereabouts::BoundFor(..)));
    let text = format!("The crew is at {}. {}", now_at.mine.claim.name, now_at.demand_in_words());
    let of = (Concern::BetterElsewhere(now_at.id(), best.id()), Alert::Pause, Destination::Company);
    let is_due = match (now_at.demand, best.demand) {
        (_, Demand::Later(0.0)) => false,
        (Demand::Later(more), Demand::Later(_)) => more == 0.0,
        (Demand::Later(_) | Demand::Offered(_), Demand::Signed(_) | Demand::Anyone) => true,
        (Demand::Later(more), Demand::Offered(_)) => more == 0.0,
        _ => false,
    };
    (is_settled && is_due).then(|| concern(of, "Time to move?", text, context.ways_to_send()))
}

pub(super) fn rushes(context: &CompanyNoticeContext) -> impl Iterator<Item = Notice> {
    context.prospects.iter().filter_map(|prospect| {
        let (rush, id) = (context.campaign.stake(prospect.id()).rush?, prospect.id());
        let text = format!(
            "{} has {} on the vein of {}, and more each week. What they dig is lost to you.",
            context.campaign.company.rival(rush.rival),
            count(rush.miners, "miner"),
            prospect.mine.claim.name
        );
        Some(concern(
            (Concern::Rush(id), Alert::Flag, Destination::Mine(id)),
            "A rush",
            text,
            context.send("Send everyone".into(), prospect),
        ))
    })
}

pub(super) fn for_sale(context: &CompanyNoticeContext) -> impl Iterator<Item = Notice> {
    context.campaign.company.claims_for_sale().map(|(offer, area, ore)| {
        let a_man_week = Appraisal::of_ore_at(area, ore, &context.view.land.region, &context.view.rules).net().rounded();
        let ours = context.prospects.iter().filter(|prospect| prospect.mine.claim.deposit.is_of(ore.metal));
        let best = ours.map(Prospect::a_man_week).max();
        let beside = best.map_or(format!("You have no {}.", ore.metal), |best| {
            format!("Your best {} brings {best}.", ore.metal)
        });
        let text = format!(
            "{} of quality {} at {area}, about {a_man_week} a man-week once a shaft is down, which takes about {}. {beside}",
            capitalised(ore.metal),
            ore.quality,
            count(context.view.usual_shaft_at(area).ceil() as i64, "man-week")
        );
        let alert = if best.is_none_or(|best| best.times(WORTH_MOVING) < a_man_week)
            && context.view.books.can_afford(offer.price)
        {
            Alert::Pause
        } else {
            Alert::Note
        };
        let is_poor = a_man_week < weekly_wage(Race::Human, &context.view.rules).times(3.0);
        let is_dear = offer.price > context.spare || is_poor;
        let buy = order(format!("Buy it for {}", offer.price), CompanyOrder::Take(offer.id)).doubtful_if(is_dear);
        concern((Concern::ForSale(offer.id), alert, Destination::Town), "A claim for sale", text, [buy])
    })
}

pub(super) fn not_searching(context: &CompanyNoticeContext) -> Option<Notice> {
    let policy = &context.campaign.company.policy;
    if policy.searching != Searching::Nowhere
        || context.view.land.search.is_some()
        || context.campaign.company.venture.is_scenario()
    {
        return None;
    }
    let keep = |searching: Searching, terms: &str| {
        order(
            format!("Keep searching {}", searching.in_words()),
            CompanyOrder::Policy(Policy { searching, ..policy.clone() }),
        )
        .on_terms(terms)
    };
    let remedies = [
        keep(Searching::RuledLand, "Near and safe, but the ruler takes a share."),
        keep(Searching::Wilderness, "No share, but a long haul and raiders."),
    ];
    let text = "Most veins are dug out in weeks, and nobody is looking for the next.".into();
    Some(concern((Concern::NotSearching, Alert::Flag, Destination::Map), "The owner is idle", text, remedies))
}
