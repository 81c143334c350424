//! Laying a shape on a map: which cells it takes, and which the walls keep out.

use super::{Cell, Cover, Length, Map, Point, Segment, Shape, Spot};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Area {
    pub origin: Spot,
    /// Where its lines are drawn from: the origin, or just beside one that lies on a wall.
    pub eye: Point,
    /// The cells affected, each with its cover from walls.
    pub cells: Vec<(Cell, Cover)>,
    /// The cells of the shape that walls keep out.
    pub blocked: Vec<Cell>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum AreaError {
    #[error("a cone or line needs a direction: aim it at another point")]
    NoDirection,
    #[error("it starts in or on a wall, with nothing to say on which side")]
    InWall,
    #[error("a wall runs from cell to cell, not from a corner")]
    NeedsCells,
}

impl Area {
    pub fn cover_at(&self, cell: Cell) -> Option<Cover> {
        self.cells.iter().find(|&&(at, _)| at == cell).map(|&(_, cover)| cover)
    }

    pub fn affected(&self) -> impl Iterator<Item = Cell> {
        self.cells.iter().map(|&(cell, _)| cell)
    }
}

impl Map {
    /// The area that `shape` takes when it is aimed from one point at another.
    pub fn area(&self, shape: Shape, from: Spot, at: Spot) -> Result<Area, AreaError> {
        let aim = from.offset_to(at);
        match shape {
            Shape::Burst(_) | Shape::Ring(..) | Shape::Square(_) => {
                let origin = self.near_side(from, at)?;
                let eye = self.eye(origin, from)?;
                Ok(self.shadowed(origin, eye, self.cells_of(shape, origin, origin)))
            }
            Shape::Dome(_) => {
                let cells = self.cells_of(shape, at, at).map(|cell| (cell, Cover::None)).collect();
                Ok(Area { origin: at, eye: at.point(), cells, blocked: Vec::new() })
            }
            Shape::Cone(..) | Shape::Line(..) if aim == (0, 0) => Err(AreaError::NoDirection),
            Shape::Cone(..) | Shape::Line(_, Some(_)) => {
                Ok(self.shadowed(from, self.eye(from, at)?, self.cells_of(shape, from, at)))
            }
            Shape::Line(length, None) => {
                let cells = Segment::new(from.point(), at.point())
                    .ray()
                    .map(|(cell, _)| cell)
                    .filter(|&cell| Spot::Cell(cell) != from)
                    .take_while(|&cell| self.contains(cell))
                    .take_while(|&cell| self.grid.within(from, cell.into(), length));
                Ok(self.shadowed(from, self.eye(from, at)?, cells))
            }
            Shape::Run(length) => match (from, at) {
                (Spot::Cell(first), Spot::Cell(last)) => Ok(self.run(first, last, length)),
                _ => Err(AreaError::NeedsCells),
            },
        }
    }

    /// An area that was laid earlier, among the walls as they are now. `None` if its aim is needed and not known.
    pub fn area_again(
        &self,
        shape: Shape,
        origin: Spot,
        eye: Point,
        towards: Option<Spot>,
    ) -> Option<Area> {
        match shape {
            Shape::Burst(_) | Shape::Ring(..) | Shape::Square(_) => {
                Some(self.shadowed(origin, eye, self.cells_of(shape, origin, origin)))
            }
            Shape::Dome(_) => self.area(shape, origin, origin).ok(),
            Shape::Cone(..) | Shape::Line(..) | Shape::Run(_) => {
                self.area(shape, origin, towards?).ok()
            }
        }
    }

    fn cells_of(&self, shape: Shape, origin: Spot, at: Spot) -> impl Iterator<Item = Cell> {
        let (bound, spare) = (self.grid.bound(shape), i64::from(matches!(origin, Spot::Corner(_))));
        self.cells_around(origin.point().cell(), self.grid.cells_in(bound) + spare)
            .filter(move |&cell| self.grid.shape_holds(shape, (origin, at), cell))
    }

    fn shadowed(&self, origin: Spot, eye: Point, shape: impl Iterator<Item = Cell>) -> Area {
        let mut area = Area { origin, eye, cells: Vec::with_capacity(64), blocked: Vec::new() };
        let lines = (eye == eye.cell().centre()).then(|| self.lines(eye.cell()));
        for cell in shape {
            match lines.map_or_else(
                || self.wall_cover_from(eye, cell),
                |lines| lines.cover_from_centre(cell),
            ) {
                Cover::Total => area.blocked.push(cell),
                cover => area.cells.push((cell, cover)),
            }
        }
        area
    }

    fn run(&self, first: Cell, last: Cell, length: Length) -> Area {
        let line = Segment::between(first, last);
        // Both end cells count towards the length.
        let reach = length.less(self.grid.cell);
        let fits = |cell: &Cell| {
            self.contains(*cell) && self.grid.within(first.into(), (*cell).into(), reach)
        };
        let mut cells = vec![first];
        for cell in self.cells_before_wall(line).skip(1).take_while(fits) {
            if cells.last().is_some_and(|&before| self.wall_cover(before, cell) == Cover::Total) {
                break;
            }
            cells.push(cell);
        }
        Area {
            origin: first.into(),
            eye: line.from,
            blocked: line.crossed_cells().take_while(fits).skip(cells.len()).collect(),
            cells: cells.into_iter().map(|cell| (cell, Cover::None)).collect(),
        }
    }

    fn is_on_wall(&self, point: Point) -> bool {
        !(point == point.cell().centre() && self.has_room(point.cell()))
            && self.blocks(point, point)
    }

    /// `origin`, moved just off any wall that it lies on: towards `side`, or else into the open.
    fn eye(&self, origin: Spot, side: Spot) -> Result<Point, AreaError> {
        let point = origin.point();
        let clear = |eye: &Point| !self.is_on_wall(*eye);
        let open_way = || {
            let diagonals = [(1, 1), (1, -1), (-1, 1), (-1, -1)].into_iter();
            let open = diagonals.filter(|&way| {
                clear(&point.nudged(way)) && self.contains(point.nudged(way).cell())
            });
            open.fold((0, 0), |sum, way| (sum.0 + way.0, sum.1 + way.1))
        };
        [point, point.nudged(origin.offset_to(side))]
            .into_iter()
            .find(clear)
            .or_else(|| Some(point.nudged(open_way())).filter(clear))
            .ok_or(AreaError::InWall)
    }

    /// Whether `at` is short of total cover from `from`.
    pub fn has_clear_path(&self, from: Spot, at: Spot) -> bool {
        let just_off = at.point().nudged(at.offset_to(from));
        let eye = if self.is_on_wall(at.point()) { just_off } else { at.point() };
        match (from, at) {
            (Spot::Cell(from), Spot::Cell(at)) if eye == at.centre() => {
                self.wall_cover(from, at) != Cover::Total
            }
            (Spot::Cell(from), _) => self.wall_cover_from(eye, from) != Cover::Total,
            (Spot::Corner(_), _) => self.eye(from, at).is_ok_and(|start| match at {
                Spot::Cell(cell) if eye == cell.centre() => {
                    self.wall_cover_from(start, cell) != Cover::Total
                }
                _ => !self.blocks(start, eye),
            }),
        }
    }

    /// Where a burst aimed at `at` starts: there, or in the last cell before the wall.
    fn near_side(&self, from: Spot, at: Spot) -> Result<Spot, AreaError> {
        if from == at || self.has_clear_path(from, at) {
            return Ok(at);
        }
        let before_wall = self.cells_before_wall(Segment::new(self.eye(from, at)?, at.point()));
        // A thin wall can leave the middle of the last cell entered on its far side.
        let near = |spot: &Spot| self.holds(*spot) && self.has_clear_path(from, *spot);
        Ok(before_wall.map(Spot::Cell).filter(near).last().unwrap_or(from))
    }
}
