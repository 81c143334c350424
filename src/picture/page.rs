//! A picture of a scene: which part it shows, how large it is, and what goes where on it.

use bevy::math::{Vec2, vec2};
use svg::{
    Document,
    node::element::{ClipPath, Group, Rectangle},
};

use super::{
    Crop, MOST_CELL_PIXELS, PictureError, PictureKind, PictureOptions,
    canvas::Canvas,
    legend::{COLUMN, Legend},
    scene::{ShownArea, draw_area, draw_effects, draw_map},
};
use crate::{
    art::{corner, whole},
    grid::{Cell, Footprint, Map},
    preview::Reading,
    rules::{View, Viewer},
    session::is_out_of_sight,
    storage::SceneExtras,
};

/// As many as a level's own picture may have.
const MOST_PIXELS: f32 = 150e6;
/// Around the areas, in cells.
const MARGIN: i32 = 2;

pub struct Picture<'a> {
    pub(super) extras: &'a SceneExtras,
    pub(super) view: &'a View<'a>,
    pub(super) options: PictureOptions,
    pub(super) areas: Vec<ShownArea>,
    pub(super) part: Footprint,
    /// Pixels to a cell, which are whole.
    pub(super) scale: f32,
}

impl<'a> Picture<'a> {
    /// It has the pinned areas that are not hidden, and over them the one that is `aimed`.
    /// A side's view gives only what that side sees.
    pub fn new(
        extras: &'a SceneExtras,
        view: &'a View<'a>,
        aimed: Option<&Reading>,
        options: PictureOptions,
    ) -> Result<Self, PictureError> {
        let mut areas = ShownArea::all(extras, view, aimed);
        if options.kind == PictureKind::AreasAlone && aimed.is_some() {
            areas.drain(..areas.len() - 1);
        }
        let part = part_for(options, view, &areas)?;
        areas.retain(|area| {
            area.is_aimed() || area.reading.area.affected().any(|cell| part.holds(cell))
        });
        if options.kind == PictureKind::AreasAlone && areas.is_empty() {
            return Err(PictureError::NoArea);
        }
        let cells = extent(part);
        let (longest, largest) = match options.kind {
            PictureKind::Handout if part == whole(view.map) => (2000.0, 72.0),
            PictureKind::Handout => (2000.0, 144.0),
            PictureKind::CleanMap | PictureKind::AreasAlone => (4096.0, 100.0),
        };
        let scale = match options.cell_pixels {
            Some(pixels) => pixels.clamp(1, MOST_CELL_PIXELS).into(),
            None => (longest / cells.max_element()).clamp(1.0, largest).floor(),
        };
        if (cells * scale).element_product() > MOST_PIXELS {
            let cause =
                "it would have over 150 million pixels; crop it, or use fewer for each cell";
            return Err(PictureError::undrawable(cause));
        }
        Ok(Self { extras, view, options, areas, part, scale })
    }

    pub fn part(&self) -> Footprint {
        self.part
    }

    pub fn cell_pixels(&self) -> u16 {
        self.scale as u16
    }

    pub fn svg(&self) -> Result<String, PictureError> {
        let document = match self.options.kind {
            PictureKind::Handout => self.handout()?,
            PictureKind::AreasAlone | PictureKind::CleanMap => self.bare()?,
        };
        Ok(document.to_string())
    }

    /// The map with its units and areas and no words, at most `longest` pixels a side, for choosing a part of.
    pub fn overview(mut self, longest: f32) -> Result<String, PictureError> {
        (self.part, self.options.kind) = (whole(self.view.map), PictureKind::Handout);
        self.scale = (longest / extent(self.part).max_element()).clamp(1.0, 72.0).floor();
        Ok(self.bare()?.to_string())
    }

    fn bare(&self) -> Result<Document, PictureError> {
        Ok(blank_page(extent(self.part) * self.scale).add(self.board()?))
    }

    /// Its part of the map, in pixels from the picture's top left.
    fn board(&self) -> Result<Group, PictureError> {
        let (kind, mut board) = (self.options.kind, Group::new());
        if kind != PictureKind::AreasAlone {
            draw_map(&mut board, self)?;
        }
        for area in self.areas.iter().filter(|_| kind != PictureKind::CleanMap) {
            draw_area(&mut board, self, area);
            if kind == PictureKind::Handout {
                draw_effects(&mut board, self, area);
            }
        }
        if kind == PictureKind::Handout {
            board = board.add(Canvas::of_units(self)?.image()?);
        }
        let (Vec2 { x, y }, size) = (0.0 - corner(self.part.first), extent(self.part) * self.scale);
        let frame = Rectangle::new().set("width", size.x).set("height", size.y);
        Ok(Group::new().add(ClipPath::new().set("id", "part").add(frame)).add(
            Group::new()
                .set("clip-path", "url(#part)")
                .add(board.set("transform", format!("scale({}) translate({x} {y})", self.scale))),
        ))
    }

    fn handout(&self) -> Result<Document, PictureError> {
        let map = extent(self.part) * self.scale;
        // Pixels to a point. Words grow with the map, to be readable when the whole is on one page.
        let zoom = (map.max_element() / 900.0).max(1.0);
        let in_points = |group: Group, Vec2 { x, y }: Vec2| {
            group.set("transform", format!("translate({x} {y}) scale({zoom})"))
        };
        let mut units = self.named_units();
        let labels = self.labels(&mut units, self.scale / zoom)?;
        // The legend goes beside a tall map and below any other, which fills a page best.
        let columns = (map.x / zoom / COLUMN) as usize;
        let is_below = columns > 1;
        let (legend, height) = Legend::of(self, &units).draw(if is_below { columns } else { 1 });
        let (start, size) = if is_below {
            (vec2(0.0, map.y), vec2(map.x, map.y + height * zoom))
        } else {
            (vec2(map.x, 0.0), vec2(map.x + COLUMN * zoom, map.y.max(height * zoom)))
        };
        let size = size.ceil();
        Ok(blank_page(size)
            .add(Rectangle::new().set("width", size.x).set("height", size.y).set("fill", "white"))
            .add(self.board()?)
            .add(in_points(labels, Vec2::ZERO))
            .add(in_points(legend, start)))
    }
}

/// The `viewBox` lets a printer scale it to the page.
fn blank_page(Vec2 { x, y }: Vec2) -> Document {
    let document = Document::new().set("width", x).set("height", y).set("viewBox", (0, 0, x, y));
    document.set("font-family", "Ubuntu, sans-serif")
}

fn part_for(
    options: PictureOptions,
    view: &View,
    areas: &[ShownArea],
) -> Result<Footprint, PictureError> {
    let all = whole(view.map);
    match options.crop {
        Crop::Cells(part) if part.overlaps(all) => Ok(grown(part, 0, view.map)),
        Crop::Cells(_) => Err(PictureError::OffTheMap(all.last)),
        Crop::AroundAreas => {
            let cells = areas.iter().flat_map(|ShownArea { reading, .. }| {
                let caster = reading.probe.from.map(|from| from.point().cell());
                reading.area.affected().chain(caster.filter(|&at| !is_out_of_sight(view, at)))
            });
            Ok(grown(box_around(cells).ok_or(PictureError::NoArea)?, MARGIN, view.map))
        }
        Crop::Whole if options.kind == PictureKind::Handout && view.viewer != Viewer::All => {
            let seen = view.map.cells().filter(|&cell| !is_out_of_sight(view, cell));
            let sensed =
                view.units.iter().filter_map(|unit| unit.filled()).flat_map(Footprint::cells);
            Ok(box_around(seen.chain(sensed)).map_or(all, |part| grown(part, 1, view.map)))
        }
        Crop::Whole => Ok(all),
    }
}

/// The least rectangle that holds these cells.
pub fn box_around(cells: impl IntoIterator<Item = Cell>) -> Option<Footprint> {
    cells.into_iter().map(Footprint::from).reduce(|Footprint { first, last }, next| Footprint {
        first: Cell::new(first.x.min(next.first.x), first.y.min(next.first.y)),
        last: Cell::new(last.x.max(next.last.x), last.y.max(next.last.y)),
    })
}

/// With a margin, as far as the map goes.
pub(super) fn grown(Footprint { first, last }: Footprint, margin: i32, map: &Map) -> Footprint {
    let moved = |cell: Cell, by: i32| {
        Cell::new((cell.x + by).clamp(0, map.width() - 1), (cell.y + by).clamp(0, map.height() - 1))
    };
    Footprint { first: moved(first, -margin), last: moved(last, margin) }
}

/// In cells.
pub(super) fn extent(part: Footprint) -> Vec2 {
    corner(part.last) + 1.0 - corner(part.first)
}
