//! The dialogs that the menu and the Table panel both open.

pub mod forecast;
pub mod handouts;
mod house_rules;
