//! One SVG file. Its `viewBox` says where it goes, in hundredths of a cell.

use bevy::math::{Affine2, Rect, Vec2, vec2};
use resvg::{
    tiny_skia::{Pixmap, Transform},
    usvg::{Options, Tree},
};

use crate::content::{Glyph, shipped_text};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Drawing {
    /// Its path in `assets/art`, with no ending.
    pub name: String,
    /// CSS that poses or colours it.
    pub style: String,
    /// How many times its own size it is shown, so that it is given enough pixels.
    pub enlargement: u8,
}

/// A drawing, and each place where it goes.
#[derive(Clone, Debug, PartialEq)]
pub struct Layer {
    pub drawing: Drawing,
    pub places: Vec<Affine2>,
}

impl Drawing {
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), style: String::new(), enlargement: 1 }
    }

    pub fn of_glyph(glyph: Glyph) -> Self {
        Self::new(format!("icons/{glyph:?}").to_lowercase())
    }

    pub fn enlarged(self, enlargement: u8) -> Self {
        Self { enlargement, ..self }
    }

    fn source(&self) -> Option<&'static str> {
        shipped_text(&format!("art/{}.svg", self.name))
    }

    pub fn exists(&self) -> bool {
        self.source().is_some()
    }

    /// What it covers around its origin, in cells.
    pub fn bounds(&self) -> Rect {
        let view_box =
            self.source().and_then(|text| text.split("viewBox=\"").nth(1)?.split('"').next());
        let numbers = view_box.into_iter().flat_map(str::split_whitespace).flat_map(str::parse);
        let [left, top, width, height] = numbers.collect::<Vec<f32>>()[..] else {
            panic!("{} is shipped, with a viewBox", self.name)
        };
        Rect { min: vec2(left, top) / 100.0, max: vec2(left + width, top + height) / 100.0 }
    }

    /// The pixels of all its bounds, for cells that are `scale` pixels wide.
    pub fn pixels(&self, scale: f32) -> Pixmap {
        let options = Options { style_sheet: Some(self.style.clone()), ..Options::default() };
        let tree = Tree::from_str(self.source().unwrap_or_default(), &options)
            .unwrap_or_else(|error| panic!("{} is shipped, and is SVG: {error}", self.name));
        let size = self.bounds().size() * scale * f32::from(self.enlargement);
        let size = size.round().clamp(Vec2::splat(2.0), Vec2::splat(2048.0));
        let mut pixels = Pixmap::new(size.x as u32, size.y as u32).expect("its size is bounded");
        let stretch = size / vec2(tree.size().width(), tree.size().height());
        resvg::render(&tree, Transform::from_scale(stretch.x, stretch.y), &mut pixels.as_mut());
        pixels
    }
}
