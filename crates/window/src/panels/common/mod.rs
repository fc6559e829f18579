//! The parts that more than one panel shows.

pub mod appraisal;
pub mod bearings;
pub mod dangers;
pub mod die;
pub mod find;
pub mod gauges;
pub mod ghosts;
pub mod labels;
pub mod ledger;
pub mod levels;
pub mod lists;
pub mod remark;
pub mod rolls;
pub mod ruler;
pub mod stage;
pub mod story;
