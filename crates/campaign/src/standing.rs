//! The company's standing with the ruler: what earns it, what it buys, and his clerks' audit.

use crate::company::Company;
use crate::town::{comes_up, tell_the_town};
use bevy_ecs::prelude::*;
use shiftboss_rules::units::Gp;
use shiftboss_sim::claim::index::Claims;
use shiftboss_sim::claim::land::Land;
use shiftboss_sim::claim::{Claim, Stage, Tenure};
use shiftboss_sim::common::context::ShiftContext;
use shiftboss_sim::common::ids::ClaimId;
use shiftboss_sim::common::journal::News;
use shiftboss_sim::common::order::{OrderResult, refuse};
use shiftboss_sim::ore::dues::Dues;
use shiftboss_sim::ore::stock::Fate;
use shiftboss_sim::ore::stock::Stocks;

pub(crate) fn credit_the_share(context: ShiftContext, mut company: ResMut<Company>) {
    let each = Gp::new(context.rules().standing.share_gp);
    let points = ((context.books.ruler_share - company.share_counted).get() / each.get()).floor().max(0.0);
    company.share_counted += each.times(points);
    company.change_standing(points.min(100.0) as i64);
}

pub(crate) fn petition(
    In(id): In<ClaimId>,
    mut context: ShiftContext,
    mut company: ResMut<Company>,
    mut claims: Claims<(&mut Claim, &Dues)>,
    land: Res<Land>,
) -> OrderResult {
    let ((mut claim, dues), favour) = (claims.get_mut(id), context.rules().standing.favour);
    claim.must_be_open()?;
    match () {
        _ if claim.tenure != Tenure::Charter => return refuse("Only land held by charter can be granted."),
        _ if dues.withheld > Gp::ZERO => return refuse("The ruler's clerks would find the arrears. Own up first."),
        _ if company.standing < favour => {
            return refuse(format!("The ruler hears no such plea below a standing of {favour}."));
        }
        _ => company.standing -= favour,
    }
    (claim.tenure, claim.ruler_percent) = (Tenure::Title, 0);
    context.tell(id, News::Money, format!("{} grants clear title to {}.", land.region.ruler.name, claim.name));
    Ok(())
}

/// Buyers keep books too, so arrears can come to light even after a mine is over. No bribe helps.
pub(crate) fn audit(
    mut context: ShiftContext,
    mut company: ResMut<Company>,
    mut claims: Claims<(&mut Claim, &mut Dues, &mut Stocks)>,
) {
    let rules = context.rules();
    let arrears: Gp = claims.iter().map(|(_, dues, _)| dues.with_the_fine(rules)).sum();
    if arrears == Gp::ZERO || !comes_up(&mut context, "the ruler's audit", 0, rules.standing.audit_percent) {
        return;
    }
    for (mut claim, mut dues, mut stock) in claims.iter_mut().filter(|(_, dues, _)| dues.withheld > Gp::ZERO) {
        dues.withheld = Gp::ZERO;
        stock.plunder(100, Fate::Lost, &claim, &mut context);
        claim.end(Stage::Seized, &mut context);
    }
    company.debt.pay_or_borrow("Arrears and a fine".into(), arrears, &mut context);
    (company.standing, company.found_out) = (0, Some(context.now()));
    let text = format!(
        "The ruler's clerks find him cheated. He takes {}, and every mine that kept back his share.",
        arrears.rounded()
    );
    tell_the_town(&mut context, text);
}
