//! The board's own art, as pixels for an exported picture.

use std::collections::HashMap;

use bevy::math::{Affine2, Vec2, vec2};
use resvg::tiny_skia::{
    Color, FilterQuality, Paint, Pattern, Pixmap, Rect, Shader, SpreadMode, Transform,
};
use svg::node::element::Image;

use super::{PictureError, embedded, pixels};
use crate::{
    art::{self, Drawing, Figure, FloorPlan, LIGHT_DETAIL, Layer, Pose, corner, middle_of},
    grid::{Cell, Footprint, Map},
    rules::{View, Viewer},
    session::is_out_of_sight,
    storage::SceneExtras,
};

/// A map is laid out in squares of this many cells, so that a huge one takes little memory.
const PART: i32 = 64;

/// It covers the whole map.
pub(super) struct Canvas {
    pixels: Pixmap,
    /// Pixels to a cell.
    scale: f32,
    drawn: HashMap<Drawing, Pixmap>,
}

impl Canvas {
    fn new(map: &Map, scale: f32) -> Result<Self, PictureError> {
        let [width, height] =
            [map.width(), map.height()].map(|cells| (cells as f32 * scale) as u32);
        let pixels =
            Pixmap::new(width, height).ok_or(PictureError::undrawable("it is too large"))?;
        Ok(Self { pixels, scale, drawn: HashMap::new() })
    }

    /// The level's picture or its theme's floor, the terrain and the props. What a side cannot see is
    /// painted over in the pixels, so that the file holds nothing under the paint.
    pub fn of_map(extras: &SceneExtras, view: &View, scale: f32) -> Result<Self, PictureError> {
        let (mut canvas, map) = (Self::new(view.map, scale)?, view.map);
        let keeps_secrets = view.viewer != Viewer::All;
        let starts = |cells: i32| (0..cells).step_by(PART as usize);
        let firsts =
            starts(map.height()).flat_map(|y| starts(map.width()).map(move |x| Cell::new(x, y)));
        let plans: Vec<FloorPlan> = firsts
            .map(|first| {
                let last = Cell::new(
                    (first.x + PART).min(map.width()) - 1,
                    (first.y + PART).min(map.height()) - 1,
                );
                FloorPlan::of(view, extras, Footprint { first, last }, keeps_secrets)
            })
            .collect();
        if let Some((underlay, bitmap)) = extras.picture.as_ref().filter(|_| keeps_secrets) {
            let (from, size) = (Vec2::from(underlay.top_left), Vec2::from(underlay.size(map)));
            let [_, red, green, blue] = art::palette::BARE_FLOOR.to_be_bytes();
            canvas.pixels.fill(Color::from_rgba8(red, green, blue, 255));
            let longest = (size.max_element() * scale).ceil() as usize;
            canvas.stretch(&pixels(bitmap, longest)?, (from, from + size), 0.0);
        }
        for plan in &plans {
            let floor = art::floor(plan);
            let tile =
                canvas.drawn.entry(floor.clone()).or_insert_with(|| floor.pixels(scale)).clone();
            let shader = Pattern::new(
                tile.as_ref(),
                SpreadMode::Repeat,
                FilterQuality::Nearest,
                1.0,
                Transform::identity(),
            );
            canvas.fill(ends_of(plan.part), shader);
        }
        let (flat, standing): (Vec<_>, Vec<_>) =
            plans.iter().map(art::terrain).map(|[flat, standing]| (flat, standing)).unzip();
        canvas.draw(flat.into_iter().flatten());
        for plan in plans.iter().filter(|plan| !plan.has_picture && scale >= art::LEAST_LIT_SCALE) {
            canvas.stretch(&art::light(plan), ends_of(plan.part), 1.0 / LIGHT_DETAIL as f32);
        }
        canvas.draw(standing.into_iter().flatten().chain(art::thin_walls(map.walls(), 1.0)));
        canvas.draw(art::fittings(view));
        canvas.draw(view.things.iter().filter(|thing| art::is_shown(view, thing)).filter_map(
            |thing| {
                let (drawing, place) = art::thing_drawing(thing);
                Some(Layer {
                    drawing,
                    places: vec![Affine2::from_translation(middle_of(thing.footprint()?)) * place],
                })
            },
        ));
        for cell in map.cells().filter(|&cell| is_out_of_sight(view, cell)) {
            canvas.fill(
                ends_of(cell.into()),
                Shader::SolidColor(Color::from_rgba8(0x14, 0x19, 0x26, 255)),
            );
        }
        Ok(canvas)
    }

    pub fn of_units(view: &View, scale: f32) -> Result<Self, PictureError> {
        let mut canvas = Self::new(view.map, scale)?;
        let mut units: Vec<_> =
            view.units.iter().filter_map(|unit| Some((unit, unit.filled()?))).collect();
        units.sort_by_key(|(_, place)| place.last.y);
        for (unit, place) in units {
            let size = unit.body.size;
            let at = Affine2::from_scale_angle_translation(
                Vec2::splat(size.across.into()),
                0.0,
                middle_of(place) + art::feet_of(size),
            );
            let figure = Figure::of(view, unit).drawing(Pose::Stand);
            canvas.draw(
                [
                    (art::side_ring(unit.side(), size), at),
                    (figure, at * Affine2::from_scale(Vec2::splat(Figure::SCALE))),
                ]
                .map(|(drawing, place)| Layer { drawing, places: vec![place] }),
            );
        }
        Ok(canvas)
    }

    /// As an element whose units are cells.
    pub fn image(&self) -> Result<Image, PictureError> {
        let bytes = self.pixels.encode_png().map_err(PictureError::undrawable)?;
        let size =
            (self.pixels.width() as f32 / self.scale, self.pixels.height() as f32 / self.scale);
        Ok(embedded(("png", &bytes), (0.0, 0.0), size))
    }

    fn draw(&mut self, layers: impl IntoIterator<Item = Layer>) {
        for Layer { drawing, places } in layers {
            let bounds = drawing.bounds();
            let own =
                self.drawn.entry(drawing).or_insert_with_key(|drawing| drawing.pixels(self.scale));
            let size = vec2(own.width() as f32, own.height() as f32);
            let to_cells =
                Affine2::from_scale_angle_translation(bounds.size() / size, 0.0, bounds.min);
            let paint = resvg::tiny_skia::PixmapPaint {
                quality: FilterQuality::Bilinear,
                ..Default::default()
            };
            for place in places {
                let whole =
                    transform(Affine2::from_scale(Vec2::splat(self.scale)) * place * to_cells);
                self.pixels.draw_pixmap(0, 0, own.as_ref(), &paint, whole, None);
            }
        }
    }

    /// Fills a rectangle with pixels that reach `border` cells beyond it.
    fn stretch(&mut self, pixels: &Pixmap, (from, to): (Vec2, Vec2), border: f32) {
        let size = vec2(pixels.width() as f32, pixels.height() as f32);
        let place = Affine2::from_scale_angle_translation(
            (to - from + 2.0 * border) * self.scale / size,
            0.0,
            (from - border) * self.scale,
        );
        self.fill(
            (from, to),
            Pattern::new(
                pixels.as_ref(),
                SpreadMode::Pad,
                FilterQuality::Bilinear,
                1.0,
                transform(place),
            ),
        );
    }

    fn fill(&mut self, (from, to): (Vec2, Vec2), shader: Shader) {
        let [from, to] = [from, to].map(|end| end * self.scale);
        if let Some(rect) = Rect::from_ltrb(from.x, from.y, to.x, to.y) {
            let paint = Paint { shader, anti_alias: false, ..Paint::default() };
            self.pixels.fill_rect(rect, &paint, Transform::identity(), None);
        }
    }
}

fn ends_of(part: Footprint) -> (Vec2, Vec2) {
    (corner(part.first), corner(part.last) + 1.0)
}

fn transform(place: Affine2) -> Transform {
    let [sx, ky, kx, sy, tx, ty] = place.to_cols_array();
    Transform::from_row(sx, ky, kx, sy, tx, ty)
}
