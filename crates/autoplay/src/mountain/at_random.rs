//! Random orders for a mountain. Many are refused.

use crate::random_digging::random_digging;
use shiftboss_game::Order;
use shiftboss_game::mountain::MountainView;
use shiftboss_game::notices::all_notices;
use shiftboss_game::orders::{GangOrder, MountainOrder};
use shiftboss_game::views::{BuildingSite, FaceId, PassageId, Spot, Work, WorkerId};
use shiftboss_rules::mountain::Ware;
use shiftboss_rules::mountain::buildings::Building;
use shiftboss_rules::named::Named;
use shiftboss_rules::scramble::UnloggedRng;
use shiftboss_rules::units::Feet;

pub fn random_mountain_orders(known: &MountainView, dice: &mut UnloggedRng) -> Vec<Vec<Order>> {
    let remedies = all_notices(known.view).into_iter().flat_map(|notice| notice.remedies);
    let mut orders: Vec<_> = remedies.filter(|_| dice.below(5) == 0).map(|remedy| remedy.orders).collect();
    match dice.below(12) {
        0 => orders.push(random_digging(known.mine, dice)),
        1..5 => orders.push(vec![Order::Mountain(random_order(known, dice))]),
        _ => {}
    }
    orders
}

fn random_order(known: &MountainView, dice: &mut UnloggedRng) -> MountainOrder {
    let passage = PassageId(dice.below(known.mine.passages.len() as u32 + 1));
    let spot = Spot { passage, at: Feet::whole(dice.below(60).into()) };
    let gangs: Vec<_> = known.mountain.gangs.iter().map(|gang| gang.id).collect();
    let face = FaceId(dice.below(known.mine.faces.len() as u32 + 2));
    let (gang, work) = (dice.pick(&gangs), dice.pick(&[Work::Plan(passage), Work::Face(face)]));
    match dice.below(12) {
        0 => MountainOrder::Gang(gang, GangOrder::Send(Some(work))),
        1 => MountainOrder::Gang(gang, GangOrder::Then(work)),
        2 => MountainOrder::Gang(gang, GangOrder::Split),
        3 => MountainOrder::Gang(gang, GangOrder::Join(dice.pick(&gangs))),
        4 => MountainOrder::Gang(gang, GangOrder::TakeOn(WorkerId(dice.below(30)))),
        5 => MountainOrder::Bore(spot, [100.0, 100.0, 200.0].map(|less| f64::from(dice.below(200)) - less)),
        6 | 7 => MountainOrder::Build(dice.pick(Building::ALL), BuildingSite::Below(spot)),
        8 => MountainOrder::Timber(passage, dice.below(2) == 0),
        9 => MountainOrder::PullOut(dice.below(2) == 0),
        10 => MountainOrder::Keep(dice.pick(Ware::ALL), dice.below(3) == 0),
        _ => MountainOrder::SellToTheDealer(dice.pick(Ware::ALL)),
    }
}
