//! What a roll meant. The commonest notes are put into words only when they are read, which few ever are.

use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::fmt;

#[derive(Clone, Debug)]
pub enum RollNote {
    Words(Cow<'static, str>),
    /// What came of a roll at or under this target.
    Check(&'static str, u32),
    /// A hazard's name, its chance in thousandths, and whether it comes.
    Hazard(&'static str, u32, bool),
}

impl fmt::Display for RollNote {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Words(words) => f.write_str(words),
            Self::Check(outcome, target) => write!(f, "{outcome} (at or under {target})"),
            Self::Hazard(name, per_mille, true) => write!(f, "{name}: it comes (at or under {per_mille})"),
            Self::Hazard(name, per_mille, false) => write!(f, "no {name} (over {per_mille})"),
        }
    }
}

/// Compares by text, since a note loaded from a save keeps only its text.
impl PartialEq for RollNote {
    fn eq(&self, other: &Self) -> bool {
        self.to_string() == other.to_string()
    }
}

impl From<&'static str> for RollNote {
    fn from(words: &'static str) -> Self {
        Self::Words(words.into())
    }
}

impl From<String> for RollNote {
    fn from(words: String) -> Self {
        Self::Words(words.into())
    }
}

impl Serialize for RollNote {
    fn serialize<To: serde::Serializer>(&self, to: To) -> Result<To::Ok, To::Error> {
        to.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for RollNote {
    fn deserialize<From: serde::Deserializer<'de>>(from: From) -> Result<Self, From::Error> {
        String::deserialize(from).map(Self::from)
    }
}
