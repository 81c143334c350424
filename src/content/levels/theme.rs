//! The kind of place that a level is set in. It changes how the level looks and sounds, and no rule.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Theme {
    #[default]
    Depot,
    Ward,
    Drains,
    Archive,
    ColdStore,
    Causeway,
    Cloister,
    Rooftop,
}

impl Theme {
    pub const ALL: [Self; 8] = [
        Self::Depot,
        Self::Ward,
        Self::Drains,
        Self::Archive,
        Self::ColdStore,
        Self::Causeway,
        Self::Cloister,
        Self::Rooftop,
    ];

    /// What its art and its sound are filed under.
    pub fn id(self) -> &'static str {
        match self {
            Self::Depot => "depot",
            Self::Ward => "ward",
            Self::Drains => "drains",
            Self::Archive => "archive",
            Self::ColdStore => "cold_store",
            Self::Causeway => "causeway",
            Self::Cloister => "cloister",
            Self::Rooftop => "rooftop",
        }
    }
}
