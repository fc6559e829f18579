//! What a mine wins, and what becomes of it: stock, theft, smelting, sales and the shares that are owed.

pub mod dues;
pub mod finishing;
pub mod market;
pub mod output;
pub mod sale;
pub mod secrecy;
pub mod stock;
pub mod theft;
pub mod trade;
