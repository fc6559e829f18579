//! What a new game is made from.

pub use shiftboss_campaign::ventures::venture_rules;
pub use shiftboss_delve::building::build as build_a_place;
pub use shiftboss_delve::drawn::{DrawnPlace, DrawnPlaces};
pub use shiftboss_delve::one_page::{Imported, OnePageDungeon};
pub use shiftboss_sim::common::dice::with_spare_dice;
pub use shiftboss_sim::common::names::mine_name;
pub use shiftboss_sim::founding::new_game::roll_find;
pub use shiftboss_sim::founding::spec::GivenCharacter;
pub use shiftboss_sim::founding::spec::{
    Contradiction, DriftLeg, GivenLife, GivenOutset, GivenPassage, GivenVein, GivenWorkings, MineSpec, Subject,
};
pub use shiftboss_sim::workings::naming;
