//! Whole games, played from sheets.

mod below;
mod campaign;
mod cave_ins;
mod claim;
mod company;
mod delving;
mod digging;
mod dm;
mod entities;
mod figures_agree;
mod forecasts;
mod land;
mod loyalty;
mod money;
mod odds;
mod ore_to_coin;
mod properties;
mod saved_history;
mod standing;
mod table;
mod views;
mod water;
