//! The parts that more than one panel shows.

pub mod appraisal;
pub mod bearings;
pub mod dangers;
pub mod die;
pub mod find;
pub mod gauges;
pub mod ghosts;
pub mod ledger;
pub mod lists;
pub mod remark;
pub mod rolls;
pub mod stage;
pub mod story;
