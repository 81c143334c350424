//! All that the look of a part of the map depends on.

use bevy::math::{Rect, Vec2};

use super::{corner, position, whole};
use crate::{
    content::Theme,
    grid::{Cell, Footprint, Terrain, WallKind},
    rules::{View, zones},
    session::is_out_of_sight,
    storage::SceneExtras,
};

/// How far beyond a part its lamps can be, in cells.
pub(super) const MARGIN: i32 = 6;

#[derive(Clone, Debug, PartialEq)]
pub struct FloorPlan {
    pub theme: Theme,
    /// The level has a picture of its own, in place of the theme's floor and light.
    pub has_picture: bool,
    pub part: Footprint,
    map: Footprint,
    /// The part and its margin, in rows.
    terrain: Vec<Option<Terrain>>,
    /// The cells of raised walls that are not of ice.
    pub(super) stones: Vec<Cell>,
    /// The ends of those that stop lamplight.
    pub(super) thin_walls: Vec<[Vec2; 2]>,
}

impl FloorPlan {
    /// If it `keeps_secrets`, what has never been seen shapes nothing: no wall's edge, shadow or lamplight.
    pub fn of(view: &View, extras: &SceneExtras, part: Footprint, keeps_secrets: bool) -> Self {
        let known = |cell: Cell| {
            let is_known = || extras.explored.contains(cell) || !is_out_of_sight(view, cell);
            view.map.terrain(cell).filter(|_| !keeps_secrets || is_known())
        };
        let is_stone = |&cell: &Cell| {
            part.holds(cell)
                && zones::solid_at(view, cell).is_some_and(|wall| wall.hazard.is_none())
        };
        let around =
            Rect::from_corners(corner(part.first), corner(part.last)).inflate(MARGIN as f32);
        let is_near = |ends: &[Vec2; 2]| passes_near(*ends, around);
        let walls =
            view.map.walls().iter().filter(|wall| wall.kind == WallKind::Wall && !keeps_secrets);
        Self {
            thin_walls: walls
                .map(|wall| [wall.segment.from, wall.segment.to].map(position))
                .filter(is_near)
                .collect(),
            theme: extras.theme,
            has_picture: extras.picture.is_some(),
            part,
            map: whole(view.map),
            terrain: Self::with_margin(part).cells().map(known).collect(),
            stones: view.map.iced_cells().filter(is_stone).collect(),
        }
    }

    pub(super) fn with_margin(Footprint { first, last }: Footprint) -> Footprint {
        Footprint {
            first: Cell::new(first.x - MARGIN, first.y - MARGIN),
            last: Cell::new(last.x + MARGIN, last.y + MARGIN),
        }
    }

    /// `None` off the map, and where it is kept secret.
    pub(super) fn at(&self, cell: Cell) -> Option<Terrain> {
        let all = Self::with_margin(self.part);
        let (x, y) = (cell.x - all.first.x, cell.y - all.first.y);
        let place = all.holds(cell).then_some(y * (all.last.x - all.first.x + 1) + x)?;
        self.terrain[place as usize]
    }

    pub(super) fn is_off_the_map(&self, cell: Cell) -> bool {
        !self.map.holds(cell)
    }

    pub(super) fn beside(&self, cell: Cell, (dx, dy): (i32, i32)) -> Option<Terrain> {
        self.at(Cell::new(cell.x + dx, cell.y + dy))
    }

    /// Whether a wall's south face shows.
    pub(super) fn has_face(&self, cell: Cell) -> bool {
        self.at(cell).is_some_and(is_wall)
            && self.beside(cell, (0, 1)).is_some_and(|south| {
                !is_wall(south) && !south.is_door() && south != Terrain::Window
            })
    }

    pub(super) fn has_lamp(&self, cell: Cell) -> bool {
        (cell.x + 2 * cell.y) % 7 == 3
            && self.at(cell) == Some(Terrain::Wall)
            && self.has_face(cell)
            && self
                .beside(cell, (0, 1))
                .is_some_and(|south| !south.is_solid() && south != Terrain::Darkness)
    }
}

pub fn is_wall(terrain: Terrain) -> bool {
    matches!(terrain, Terrain::Wall | Terrain::GoldWall)
}

/// Whether the box around a wall meets an area.
pub(super) fn passes_near([from, to]: [Vec2; 2], area: Rect) -> bool {
    from.min(to).cmple(area.max).all() && from.max(to).cmpge(area.min).all()
}
