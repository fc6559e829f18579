//! The report of a run, as text and as JSON. Both are made from a view, so the players' cannot hold a secret.

mod affairs;
pub mod chronicle;
mod company;
mod delving;
mod forecast;
mod json;
mod party;
pub mod text;

pub use affairs::the_secrets;
pub use company::the_company;
pub use delving::{the_expedition, the_expedition_here, the_keys};
pub use forecast::{forecast_json, forecast_rows, forecast_text};
pub use json::{find_json, json};
pub use party::{SHARE_COLUMNS, share_rows, shares_in_words, the_party};
pub use text::{find_line, text};
