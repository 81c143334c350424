//! Ways to win or lose a fight other than by being the last side standing.

use serde::{Deserialize, Serialize};

use crate::{
    content::{Faults, Level, Place, SideId, UnitId},
    grid::Cell,
};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Goal {
    /// Won when one of the side, or the one named, stands in any of the cells.
    Reach { cells: Vec<Cell>, unit: Option<UnitId> },
    /// Won by having anyone standing when this round is over.
    Survive { rounds: u32 },
    /// Won by bringing the item to any of the cells or off the map; with no cells, by having it.
    Retrieve { item: String, cells: Vec<Cell> },
    /// Lost when this unit goes down.
    Protect { unit: UnitId },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Objective {
    pub side: SideId,
    pub goal: Goal,
}

impl Goal {
    pub fn is_about(&self, unit: UnitId) -> bool {
        matches!(*self, Self::Reach { unit: Some(own), .. } | Self::Protect { unit: own } if own == unit)
    }

    pub fn cells(&self) -> &[Cell] {
        match self {
            Self::Reach { cells, .. } | Self::Retrieve { cells, .. } => cells,
            Self::Survive { .. } | Self::Protect { .. } => &[],
        }
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) enum WrittenObjective {
    Reach {
        #[serde(default)]
        side: Option<String>,
        cells: Vec<Cell>,
        #[serde(default)]
        unit: Option<String>,
    },
    Survive {
        #[serde(default)]
        side: Option<String>,
        rounds: u32,
    },
    Retrieve {
        #[serde(default)]
        side: Option<String>,
        item: String,
        #[serde(default)]
        cells: Vec<Cell>,
    },
    Protect {
        #[serde(default)]
        side: Option<String>,
        unit: String,
    },
}

impl WrittenObjective {
    pub fn check(self, level: &Level, place: &Place, faults: &mut Faults) -> Option<Objective> {
        let (side, goal) = match self {
            Self::Reach { side, cells, unit } => {
                if cells.is_empty() {
                    faults.add(place.field("cells"), "there must be a cell to reach");
                }
                let unit = unit.and_then(|unit| level.find_unit(&unit, place, faults)).map(UnitId);
                (side, Goal::Reach { cells, unit })
            }
            Self::Survive { side, rounds } => (side, Goal::Survive { rounds }),
            Self::Retrieve { side, item, cells } => {
                if level.things[level.find_thing(&item, place, faults)?].bulky {
                    faults.add(
                        place.field("item"),
                        format!("`{item}` is a prop, which nobody can pick up"),
                    );
                }
                (side, Goal::Retrieve { item, cells })
            }
            Self::Protect { side, unit } => {
                (side, Goal::Protect { unit: UnitId(level.find_unit(&unit, place, faults)?) })
            }
        };
        if let Some(cell) = goal.cells().iter().find(|&&cell| !level.map.has_footing(cell)) {
            faults.add(place.field("cells"), format!("nobody can stand at {cell}"));
        }
        let side = match side {
            Some(side) => level.find_side(&side, place, faults)?,
            None => level.sides.first().map(|_| 0)?,
        };
        Some(Objective { side: SideId(side), goal })
    }
}
