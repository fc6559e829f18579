//! The lender's visits, and the charters that he brings.

use crate::mountain::{Mountain, rules_mut};
use crate::{signs, timber};
use bevy_ecs::prelude::*;
use shiftboss_campaign::company::Company;
use shiftboss_campaign::offers::{Deal, let_one_apply};
use shiftboss_rules::mountain::charters::Charter;
use shiftboss_rules::named::Named;
use shiftboss_rules::people::Race;
use shiftboss_rules::units::Gp;
use shiftboss_sim::claim::land::Land;
use shiftboss_sim::common::context::{ShiftContext, tell_afterwards};
use shiftboss_sim::common::ids::ClaimId;
use shiftboss_sim::common::journal::News;
use shiftboss_sim::common::order::{OrderResult, refuse};
use shiftboss_sim::common::rulebook::Rulebook;
use shiftboss_sim::common::running::run_alone;

const OFFERED_AT_ONCE: u32 = 3;
const DWARVES_WHO_COME: usize = 3;

/// He comes at the end of each period, whether or not anything is owed. Those that were not chosen last time are gone.
pub(crate) fn offer_three(mut context: ShiftContext, company: Res<Company>, mut mountain: ResMut<Mountain>) {
    let rules = context.rules();
    if company.is_over() || !context.now().week().is_multiple_of(rules.ventures[company.venture].weeks) {
        return;
    }
    let mut left: Vec<_> =
        Charter::ALL.iter().copied().filter(|it| rules.charters[*it] > 0 && !mountain.charters.contains(it)).collect();
    let mut draw = |nth| {
        let place = (context.dice(ClaimId::COMPANY).for_the_town("a charter", nth) as usize - 1) * left.len() / 100;
        (!left.is_empty()).then(|| left.remove(place))
    };
    mountain.charters_on_offer = (0..OFFERED_AT_ONCE).filter_map(&mut draw).collect();
}

pub(crate) fn take(world: &mut World, charter: Charter) -> OrderResult {
    let figure = world.resource::<Rulebook>().rules.charters[charter];
    let mut mountain = world.resource_mut::<Mountain>();
    if !mountain.charters_on_offer.contains(&charter) {
        return refuse("That charter is not on offer.");
    }
    mountain.charters_on_offer.clear();
    mountain.charters.push(charter);
    tell_afterwards(
        ClaimId::COMPANY,
        News::Town,
        format!("The company takes a charter: {}.", charter.title().to_lowercase()),
    )(world);
    match charter {
        Charter::OldMaps => run_alone(world, signs::read_the_old_maps),
        Charter::OpenDoor => {
            let offers = world.resource_mut::<Company>().into_inner().offers.iter_mut();
            offers.filter(|offer| matches!(offer.deal, Deal::Miner(_))).for_each(|offer| offer.price = Gp::ZERO);
        }
        Charter::Patience => world.resource_mut::<Company>().debt.graces += figure,
        _ => {}
    }
    charter.amend(rules_mut(world));
    run_alone(world, signs::assay_the_leads);
    timber::set_the_price(world);
    if charter == Charter::DwarfFriend {
        run_alone(world, |mut context: ShiftContext, mut company: ResMut<Company>, land: Res<Land>| {
            (0..DWARVES_WHO_COME).for_each(|_| let_one_apply(Race::Dwarf, &mut company, &land.region, &mut context));
        });
    }
    Ok(())
}
