//! The components of a power that is being sustained.

use bevy::ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::UnitId;
use crate::{
    content::{Attribute, Condition, Effects, Focus, PowerId, Psi, Resistance, Score},
    grid::Cell,
};

/// Counts up as powers start, so it also orders them by age.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct EffectId(pub u32);

#[derive(Component, Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sustained {
    pub id: EffectId,
    pub caster: UnitId,
    pub power: PowerId,
    pub mode: usize,
    pub score: Score,
    pub points: Psi,
    pub focus: Focus,
    /// How many of its caster's turns have started since.
    pub age: u32,
    /// It ends rather than being paid for again.
    pub lapsing: bool,
}

impl Sustained {
    /// Decides between two uses of one power. Of equals, the older is the stronger.
    pub fn strength(&self) -> impl Ord + use<> {
        (self.points, self.score, std::cmp::Reverse(self.id))
    }
}

#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Upkeep {
    pub cost: Psi,
    pub every_rounds: u32,
}

/// The units that it is on, and what it does to them.
#[derive(Component, Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Attached {
    pub bearers: Vec<UnitId>,
    pub modifiers: Vec<(Attribute, i32)>,
    pub conditions: Vec<Condition>,
    pub escape: Option<Resistance>,
    pub tick: Effects,
}

#[derive(Component, Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct AreaOfEffect {
    /// Sorted.
    cells: Vec<Cell>,
    pub gives_cover: bool,
}

impl AreaOfEffect {
    pub fn new(mut cells: Vec<Cell>, gives_cover: bool) -> Self {
        cells.sort_unstable();
        Self { cells, gives_cover }
    }

    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    pub fn contains(&self, cell: Cell) -> bool {
        self.cells.binary_search(&cell).is_ok()
    }

    /// Slipping diagonally between two of its cells is entering it too.
    pub fn is_entered(&self, from: Cell, to: Cell) -> bool {
        self.contains(to)
            || (from.is_diagonal_to(to)
                && !self.contains(from)
                && self.contains(Cell::new(from.x, to.y))
                && self.contains(Cell::new(to.x, from.y)))
    }
}

/// Makes an area a barrier.
#[derive(Component, Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Soak {
    pub left: i32,
    pub full: i32,
    /// The hostile units that it closed over, which may walk out.
    pub enclosed: Vec<UnitId>,
}

/// Makes an area harmful to touch.
#[derive(Component, Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hazard {
    pub contact: Effects,
    /// Those that it has already acted on this turn.
    pub touched: Vec<UnitId>,
}

/// All of a lasting power, to spawn or to save.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LastingParts {
    pub sustained: Sustained,
    pub upkeep: Option<Upkeep>,
    pub attached: Option<Attached>,
    pub area: Option<AreaOfEffect>,
    pub soak: Option<Soak>,
    pub hazard: Option<Hazard>,
}

impl LastingParts {
    pub fn read(power: EntityRef) -> Option<Self> {
        Some(Self {
            sustained: power.get().cloned()?,
            upkeep: power.get().copied(),
            attached: power.get().cloned(),
            area: power.get().cloned(),
            soak: power.get().cloned(),
            hazard: power.get().cloned(),
        })
    }

    pub fn spawn(self, world: &mut World) {
        fn add(entity: &mut EntityWorldMut, part: Option<impl Component>) {
            if let Some(part) = part {
                entity.insert(part);
            }
        }
        let id = self.sustained.id;
        let mut entity = world.spawn(self.sustained);
        add(&mut entity, self.upkeep);
        add(&mut entity, self.attached);
        add(&mut entity, self.area);
        add(&mut entity, self.soak);
        add(&mut entity, self.hazard);
        let entity = entity.id();
        world.resource_mut::<super::Roster>().lasting.push((id, entity));
    }
}
