//! Random orders that change the shape of a mine.

use shiftboss_game::Order;
use shiftboss_game::orders::{Design, Destination, FixtureOrder, Hiring, Leg, Outset, PlanOrder};
use shiftboss_game::views::{HungDoor, MineView, PassageId, Post, RoomUse, Spot};
use shiftboss_rules::digging::CrossSection;
use shiftboss_rules::doors::DoorKind;
use shiftboss_rules::named::Named;
use shiftboss_rules::people::Race;
use shiftboss_rules::scramble::UnloggedRng;
use shiftboss_rules::units::Feet;

fn random_spot(mine: &MineView, dice: &mut UnloggedRng) -> Spot {
    let passage = &mine.passages[dice.below(mine.passages.len() as u32) as usize];
    Spot {
        passage: passage.id,
        at: passage.known_length().times(f64::from(dice.below(5)) / 4.0).min(passage.known_length()),
    }
}

fn random_design(mine: &MineView, dice: &mut UnloggedRng) -> Design {
    let leg = |dice: &mut UnloggedRng| Leg {
        length: Feet::whole((5 + dice.below(50)).into()),
        heading_deg: Some((15 * dice.below(24)).into()),
        slope_deg: dice.pick(&[0.0, 0.0, 0.0, -90.0, 90.0, -20.0]),
    };
    let mouth =
        Outset::Surface { east_ft: f64::from(dice.below(200)) - 100.0, north_ft: f64::from(dice.below(200)) - 100.0 };
    let (start, other) = (Outset::Off(random_spot(mine, dice)), random_spot(mine, dice));
    Design {
        from: dice.pick(&[start, start, start, start, mouth]),
        legs: (0..=dice.below(2)).map(|_| leg(dice)).collect(),
        to: dice.pick(&[
            None,
            None,
            None,
            Some(Destination::Surface),
            Some(Destination::Join(other.passage, Some(other.at))),
        ]),
        size: CrossSection { width_ft: dice.pick(&[10.0, 10.0, 5.0, 30.0]), height_ft: dice.pick(&[10.0, 7.0]) },
    }
}

/// Many are refused.
pub fn random_digging(mine: &MineView, dice: &mut UnloggedRng) -> Vec<Order> {
    let (id, spot, new) = (mine.claim.id, random_spot(mine, dice), PassageId(mine.passages.len() as u32));
    let some_of_the_crew = mine.crew.iter().filter(|_| dice.below(2) == 0).map(|hand| hand.worker.id).collect();
    let waiting =
        mine.plans.waiting.get(dice.below(mine.plans.waiting.len() as u32) as usize).map_or(new, |plan| plan.passage);
    let order = match dice.below(14) {
        0..4 if mine.plans.waiting.len() < 4 => {
            let lay = PlanOrder::Lay(format!("Passage {}", new.0), random_design(mine, dice));
            return vec![Order::Plan(id, lay), Order::Plan(id, PlanOrder::PutOn(new, some_of_the_crew))];
        }
        0..3 => Order::Plan(id, PlanOrder::PutOn(waiting, some_of_the_crew)),
        3 if mine.crew.len() < 40 => {
            Order::Plan(id, PlanOrder::HireFor(waiting, Hiring::of(6, Race::Dwarf, Post::default())))
        }
        3 | 4 => Order::Plan(id, PlanOrder::RubOut(waiting)),
        5 => {
            Order::Plan(id, if dice.below(2) == 0 { PlanOrder::CallOff(waiting) } else { PlanOrder::Move(waiting, 0) })
        }
        6..8 => Order::Fixture(id, FixtureOrder::WallOff(spot.passage)),
        8 => Order::Fixture(id, FixtureOrder::Reopen(spot.passage)),
        9 => Order::Fixture(id, FixtureOrder::Hang(HungDoor { spot, kind: dice.pick(DoorKind::ALL) })),
        10 => Order::Fixture(
            id,
            FixtureOrder::Use(spot.passage, dice.pick(&[None, Some(RoomUse::Store), Some(RoomUse::Smelter)])),
        ),
        _ => Order::SearchBelow(id, spot),
    };
    vec![order]
}
