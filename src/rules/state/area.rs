//! The cells that a lasting power takes, and how high it reaches in each.

use bevy::ecs::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    grid::{Cell, Footprint, Map, Point, Shape, Spot},
    rules::combat::{aiming::Aim, areas},
};

#[derive(Component, Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct AreaOfEffect {
    /// Sorted.
    cells: Vec<Cell>,
    /// For each cell, how many yards above `height` it reaches there.
    tops: Vec<i32>,
    /// And how many below. Where a save has none, they are as the tops.
    #[serde(default)]
    bottoms: Vec<i32>,
    /// The top left and the bottom right of the least rectangle that holds it.
    bounds: (Cell, Cell),
    pub shape: Shape,
    pub origin: Spot,
    pub eye: Point,
    pub gives_cover: bool,
    /// Of its origin, in yards.
    #[serde(default)]
    pub height: i32,
    /// What a cone, a line or a wall was aimed at.
    #[serde(default)]
    pub towards: Option<Spot>,
    #[serde(default)]
    pub aimed_height: i32,
}

impl AreaOfEffect {
    /// The cells are those of `aim`.
    pub fn new(
        aim: &Aim,
        shape: Shape,
        eye: Point,
        gives_cover: bool,
        map: &Map,
        ceiling: i32,
    ) -> Self {
        let mut area = Self {
            cells: Vec::new(),
            tops: Vec::new(),
            bottoms: Vec::new(),
            aimed_height: aim.aimed_height,
            bounds: (aim.from, aim.from),
            shape,
            origin: aim.origin,
            eye,
            gives_cover,
            height: aim.height,
            towards: Some(aim.to.map_or(aim.at, Spot::Cell)),
        };
        area.fill(aim.cells.clone(), map, ceiling);
        area
    }

    /// Takes in the cells that walls no longer keep out, and gives up those that they now do.
    pub fn follow_walls(&mut self, map: &Map, ceiling: i32) {
        if let Some(area) = map.area_again(self.shape, self.origin, self.eye, self.towards) {
            self.fill(area.affected().collect(), map, ceiling);
        }
    }

    fn fill(&mut self, mut cells: Vec<Cell>, map: &Map, ceiling: i32) {
        cells.sort_unstable();
        let span = |&cell: &Cell| {
            let holds = |&up: &i32| {
                areas::holds_height(
                    &map.grid,
                    self.shape,
                    (self.origin, self.height),
                    self.course(),
                    (cell, up),
                )
            };
            let highest = (0..=ceiling).rfind(holds).unwrap_or(-1);
            (highest - self.height, self.height - (0..=highest).find(holds).unwrap_or(0))
        };
        let (tops, bottoms) = cells.iter().map(span).unzip();
        let corner = |pick: fn(i32, i32) -> i32| {
            cells
                .iter()
                .copied()
                .reduce(|a, b| Cell::new(pick(a.x, b.x), pick(a.y, b.y)))
                .unwrap_or(Cell::new(0, 0))
        };
        (self.tops, self.bottoms, self.bounds) =
            (tops, bottoms, (corner(i32::min), corner(i32::max)));
        self.cells = cells;
    }

    /// What it was aimed at, and how high that was.
    pub fn course(&self) -> Option<(Spot, i32)> {
        self.towards.map(|at| (at, self.aimed_height))
    }

    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    #[inline]
    pub fn holds(&self, cell: Cell, height: i32) -> bool {
        let (first, last) = self.bounds;
        (first.x..=last.x).contains(&cell.x)
            && (first.y..=last.y).contains(&cell.y)
            && self.cells.binary_search(&cell).is_ok_and(|place| {
                let top = self.tops[place];
                (-self.bottoms.get(place).unwrap_or(&top)..=top).contains(&(height - self.height))
            })
    }

    /// Whether it holds any cell of a body.
    pub fn reaches(&self, body: Footprint, height: i32) -> bool {
        body.cells().any(|cell| self.holds(cell, height))
    }

    /// Whether the rectangle around it is no more than some steps from a cell.
    pub fn comes_within(&self, steps: u32, cell: Cell) -> bool {
        let (first, last) = self.bounds;
        cell.steps_to(Cell::new(cell.x.clamp(first.x, last.x), cell.y.clamp(first.y, last.y)))
            <= steps
    }

    /// Those of its cells that the line from a spot to the middle of `target` passes through.
    #[inline]
    pub fn cells_between(&self, from: Spot, target: Cell) -> impl Iterator<Item = Cell> {
        let cells = if from.passes_near(target, self.bounds) { &self.cells[..] } else { &[] };
        cells.iter().copied().filter(move |&cell| from.passes_through(target, cell))
    }

    /// By a body that has come to `to`, by a step `from` a neighbour or not. Slipping diagonally between two of its cells is entering it too.
    pub fn is_entered(&self, from: Option<Cell>, to: Footprint, height: i32) -> bool {
        let holds = |cell: Cell| self.holds(cell, height);
        let slips = |(to, from): (Cell, Cell)| {
            from.is_diagonal_to(to)
                && !holds(from)
                && holds(Cell::new(from.x, to.y))
                && holds(Cell::new(to.x, from.y))
        };
        self.reaches(to, height) || from.is_some_and(|from| to.steps_to(from).any(slips))
    }
}
