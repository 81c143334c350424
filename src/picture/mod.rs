//! Pictures made with no display: a scene as SVG or PNG, and a map's own picture as pixels.

mod canvas;
mod fonts;
mod icons;
mod labels;
mod legend;
mod options;
mod outline;
mod page;
mod report;
mod scene;

use std::io::Cursor;

use base64::{Engine, prelude::BASE64_STANDARD};
pub use fonts::FONTS;
pub use icons::Icon;
use image::{DynamicImage, ImageFormat, codecs::jpeg::JpegEncoder};
pub use options::{Crop, MOST_CELL_PIXELS, PictureKind, PictureOptions};
pub use outline::outline;
pub use page::{Picture, box_around};
pub use report::report_html;
use resvg::{
    tiny_skia::{ColorU8, Pixmap},
    usvg,
};
use svg::node::element::Image;

use crate::{grid::Cell, storage::Bitmap};

#[derive(Debug, thiserror::Error)]
pub enum PictureError {
    #[error("{0}")]
    Damaged(String),
    #[error("the picture cannot be drawn: {0}")]
    Undrawable(String),
    #[error("a picture's name ends in .png or .svg")]
    Ending,
    #[error("no area is aimed or pinned there")]
    NoArea,
    #[error("that part is off the map, whose cells run from (0, 0) to {0}")]
    OffTheMap(Cell),
}

impl PictureError {
    fn undrawable(cause: impl ToString) -> Self {
        Self::Undrawable(cause.to_string())
    }
}

/// Twice the size at which a scene is drawn, which leaves room to zoom in.
const LONGEST_EMBEDDED: usize = 4096;

/// A bitmap stretched to a rectangle. It is encoded afresh, since not every reader of SVG
/// knows EXIF rotation, CMYK or very wide pictures.
fn image(bitmap: &Bitmap, top_left: (f32, f32), size: (f32, f32)) -> Result<Image, PictureError> {
    let (pixels, mut bytes) = (scaled(bitmap, LONGEST_EMBEDDED)?, Cursor::new(Vec::new()));
    let (kind, written) = if bitmap.kind == "png" || pixels.color().has_alpha() {
        ("png", pixels.write_to(&mut bytes, ImageFormat::Png))
    } else {
        ("jpeg", pixels.write_with_encoder(JpegEncoder::new_with_quality(&mut bytes, 90)))
    };
    written.map_err(PictureError::undrawable)?;
    Ok(embedded(kind, bytes.get_ref(), top_left, size))
}

fn embedded(
    kind: &str,
    bytes: &[u8],
    (left, top): (f32, f32),
    (width, height): (f32, f32),
) -> Image {
    let source = format!("data:image/{kind};base64,{}", BASE64_STANDARD.encode(bytes));
    Image::new()
        .set("x", left)
        .set("y", top)
        .set("width", width)
        .set("height", height)
        .set("preserveAspectRatio", "none")
        .set("href", source)
}

pub fn render(svg: &str) -> Result<Pixmap, PictureError> {
    let tree = fonts::lay_out(svg)?;
    let size = tree.size().to_int_size();
    let mut pixels = Pixmap::new(size.width(), size.height())
        .ok_or(PictureError::undrawable("it is too large"))?;
    resvg::render(&tree, usvg::Transform::identity(), &mut pixels.as_mut());
    Ok(pixels)
}

fn scaled(bitmap: &Bitmap, longest: usize) -> Result<DynamicImage, PictureError> {
    let pixels = bitmap.decode().map_err(PictureError::Damaged)?;
    let fits = bitmap.width.max(bitmap.height) <= longest;
    Ok(if fits { pixels } else { pixels.thumbnail(longest as u32, longest as u32) })
}

/// A bitmap's pixels, scaled down if a side is over `longest`.
pub fn pixels(bitmap: &Bitmap, longest: usize) -> Result<Pixmap, PictureError> {
    let straight = scaled(bitmap, longest)?.into_rgba8();
    let mut pixels = Pixmap::new(straight.width(), straight.height())
        .ok_or(PictureError::undrawable("it is too large"))?;
    for (pixel, colour) in pixels.pixels_mut().iter_mut().zip(straight.pixels()) {
        let [red, green, blue, alpha] = colour.0;
        *pixel = ColorU8::from_rgba(red, green, blue, alpha).premultiply();
    }
    Ok(pixels)
}

pub fn svg_to_png(svg: &str) -> Result<Vec<u8>, PictureError> {
    render(svg)?.encode_png().map_err(PictureError::undrawable)
}
