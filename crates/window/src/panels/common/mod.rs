//! The parts that more than one panel shows.

pub mod appraisal;
pub mod banners;
pub mod bearings;
pub mod dangers;
pub mod die;
pub mod fight_card;
pub mod find;
pub mod free_space;
pub mod gauges;
pub mod ghosts;
pub mod labels;
pub mod ledger;
pub mod levels;
pub mod lists;
pub mod plights;
pub mod remark;
pub mod rolls;
pub mod ruler;
pub mod sights;
pub mod stage;
pub mod story;
