//! The board's own art, as pixels for an exported picture.

use std::collections::HashMap;

use bevy::math::{Affine2, Vec2, vec2};
use resvg::tiny_skia::{
    Color, FilterQuality, Paint, Pattern, Pixmap, Rect, Shader, SpreadMode, Transform,
};
use svg::node::element::Image;

use super::{
    Picture, PictureError, PictureKind, embedded,
    page::{extent, grown},
    pixels,
};
use crate::{
    art::{self, Drawing, Figure, FloorPlan, LIGHT_DETAIL, Layer, Pose, corner, middle_of},
    grid::{Cell, Footprint},
    rules::Viewer,
    session::is_out_of_sight,
};

/// A map is laid out in squares of this many cells, so that a huge one takes little memory.
const PART: i32 = 64;

/// What is out of a side's sight is dark on a screen, and takes no ink on a handout.
const UNSEEN: u32 = 0x141926;
const UNSEEN_ON_PAPER: u32 = 0xf0f1f4;

/// It covers a picture's part of the map.
pub(super) struct Canvas {
    pixels: Pixmap,
    /// Its top left, in cells.
    origin: Vec2,
    /// Pixels to a cell.
    scale: f32,
    drawn: HashMap<Drawing, Pixmap>,
}

impl Canvas {
    fn new(&Picture { part, scale, .. }: &Picture) -> Result<Self, PictureError> {
        let size = (extent(part) * scale).as_uvec2();
        let pixels =
            Pixmap::new(size.x, size.y).ok_or(PictureError::undrawable("it is too large"))?;
        Ok(Self { pixels, origin: corner(part.first), scale, drawn: HashMap::new() })
    }

    /// The theme's floor, or if asked the level's picture, and then the terrain and the props. What a side cannot see is
    /// painted over in the pixels, so that the file holds nothing under the paint.
    pub fn of_map(picture: &Picture, with_underlay: bool) -> Result<Self, PictureError> {
        let &Picture { extras, part, scale, .. } = picture;
        // Any picture may come to the players, so none shows a secret door.
        let (map, mut view) = (&*picture.view.shared_map.disguised(), picture.view.clone());
        view.map = map;
        let (mut canvas, view) = (Self::new(picture)?, &view);
        let is_clean = picture.options.kind == PictureKind::CleanMap;
        // A level's own picture has its walls on it already.
        let is_traced = !is_clean || extras.picture.is_none();
        // What stands in a cell may reach into the next.
        let Footprint { first, last } = grown(part, 1, map);
        let starts = |first: i32, last: i32| (first..=last).step_by(PART as usize);
        let firsts = starts(first.y, last.y)
            .flat_map(|y| starts(first.x, last.x).map(move |x| Cell::new(x, y)));
        let plans: Vec<FloorPlan> = firsts
            .map(|first| {
                let last =
                    Cell::new((first.x + PART - 1).min(last.x), (first.y + PART - 1).min(last.y));
                FloorPlan::of(view, extras, Footprint { first, last }, view.viewer != Viewer::All)
            })
            .collect();
        if let Some((placement, bitmap)) = extras.picture.as_ref().filter(|_| with_underlay) {
            let (from, size) = (Vec2::from(placement.top_left), Vec2::from(placement.size(map)));
            canvas.pixels.fill(colour(art::palette::BARE_FLOOR));
            let longest = (size.max_element() * scale).ceil() as usize;
            canvas.stretch(&pixels(bitmap, longest)?, (from, from + size), 0.0);
        }
        for plan in plans.iter().filter(|_| is_traced) {
            let floor = art::floor(plan);
            let tile =
                canvas.drawn.entry(floor.clone()).or_insert_with(|| floor.pixels(scale)).clone();
            let shader = Pattern::new(
                tile.as_ref(),
                SpreadMode::Repeat,
                FilterQuality::Nearest,
                1.0,
                transform(Affine2::from_translation(-canvas.origin * scale)),
            );
            canvas.fill(ends_of(plan.part), shader);
        }
        let (flat, standing): (Vec<_>, Vec<_>) =
            plans.iter().map(art::terrain).map(|[flat, standing]| (flat, standing)).unzip();
        canvas.draw(flat.into_iter().flatten());
        for plan in plans.iter().filter(|plan| !plan.has_picture && scale >= art::LEAST_LIT_SCALE) {
            canvas.stretch(&art::light(plan), ends_of(plan.part), 1.0 / LIGHT_DETAIL as f32);
        }
        let walls = art::thin_walls(if is_traced { map.walls() } else { &[] }, 1.0);
        let [levers, locks] = art::fittings(view);
        canvas.draw(standing.into_iter().flatten().chain(walls).chain([levers]));
        canvas.draw((!is_clean).then_some(locks));
        let things = view.things.iter().filter(|thing| thing.bulky || !is_clean);
        canvas.draw(things.filter(|thing| art::is_shown(view, thing)).filter_map(|thing| {
            let (drawing, place) = art::thing_drawing(thing);
            let places = vec![Affine2::from_translation(middle_of(thing.footprint()?)) * place];
            Some(Layer { drawing, places })
        }));
        let unseen = colour(if is_clean { UNSEEN } else { UNSEEN_ON_PAPER });
        for cell in part.cells().filter(|&cell| is_out_of_sight(view, cell)) {
            canvas.fill(ends_of(cell.into()), Shader::SolidColor(unseen));
        }
        Ok(canvas)
    }

    pub fn of_units(picture: &Picture) -> Result<Self, PictureError> {
        let (mut canvas, view) = (Self::new(picture)?, picture.view);
        let mut units: Vec<_> =
            view.units.iter().filter_map(|unit| Some((unit, unit.filled()?))).collect();
        units.retain(|(_, place)| place.overlaps(picture.part));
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
        Ok(embedded("png", &bytes, self.origin.into(), size))
    }

    fn draw(&mut self, layers: impl IntoIterator<Item = Layer>) {
        let to_pixels =
            Affine2::from_scale(Vec2::splat(self.scale)) * Affine2::from_translation(-self.origin);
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
                let whole = transform(to_pixels * place * to_cells);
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
            (from - border - self.origin) * self.scale,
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
        let [from, to] = [from, to].map(|end| (end - self.origin) * self.scale);
        if let Some(rect) = Rect::from_ltrb(from.x, from.y, to.x, to.y) {
            let paint = Paint { shader, anti_alias: false, ..Paint::default() };
            self.pixels.fill_rect(rect, &paint, Transform::identity(), None);
        }
    }
}

fn colour(rgb: u32) -> Color {
    let [_, red, green, blue] = rgb.to_be_bytes();
    Color::from_rgba8(red, green, blue, 255)
}

fn ends_of(part: Footprint) -> (Vec2, Vec2) {
    (corner(part.first), corner(part.last) + 1.0)
}

fn transform(place: Affine2) -> Transform {
    let [sx, ky, kx, sy, tx, ty] = place.to_cols_array();
    Transform::from_row(sx, ky, kx, sy, tx, ty)
}
