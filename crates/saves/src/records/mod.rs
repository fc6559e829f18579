//! The types of format 2. A field's name and type here are the format, so none can change without a migration.
//! What each field means is said beside the model's type that its record stores.

pub(crate) mod campaign;
pub(crate) mod delving;
pub(crate) mod game;
pub(crate) mod hazards;
pub(crate) mod journal;
pub(crate) mod land;
pub(crate) mod mine;
pub(crate) mod mountain;
pub(crate) mod people;
mod values;
pub(crate) mod workings;
