//! The dialogs that the menu and the Table panel both open.

pub mod forecast;
mod forecasting;
pub mod handouts;
mod house_rules;
