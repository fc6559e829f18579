//! What happens in the scene besides the work: hazards, fights, the weather and the comings and goings of the camp.

pub mod battle;
pub mod camp_life;
pub mod effects;
pub mod incidents;
pub mod underground;
pub mod weather;
