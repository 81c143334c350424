//! Pictures made with no display: a scene as SVG or PNG, and a map's own picture as pixels.

mod icons;
mod outline;
mod report;
mod scene;

use std::path::Path;

use base64::{Engine, prelude::BASE64_STANDARD};
pub use icons::Icon;
pub use outline::outline;
pub use report::report_html;
use resvg::{tiny_skia::Pixmap, usvg};
pub use scene::scene_svg;
use svg::{Document, node::element::Image};

use crate::{
    preview::Reading,
    rules::View,
    script::{Bitmap, Dressing},
};

#[derive(Debug, thiserror::Error)]
pub enum PictureError {
    #[error("the picture is damaged, or has nothing in it")]
    Damaged,
    #[error("the picture cannot be drawn: {0}")]
    Undrawable(String),
    #[error("a picture's name ends in .png or .svg")]
    Ending,
}

/// A bitmap stretched to a rectangle.
fn image(bitmap: &Bitmap, (left, top): (f32, f32), (width, height): (f32, f32)) -> Image {
    let source =
        format!("data:image/{};base64,{}", bitmap.kind, BASE64_STANDARD.encode(&bitmap.bytes));
    Image::new()
        .set("x", left)
        .set("y", top)
        .set("width", width)
        .set("height", height)
        .set("preserveAspectRatio", "none")
        .set("href", source)
}

fn render(svg: &str) -> Result<Pixmap, PictureError> {
    let mut options = usvg::Options::default();
    options.fontdb_mut().load_font_data(epaint_default_fonts::UBUNTU_LIGHT.to_vec());
    let tree = usvg::Tree::from_str(svg, &options)
        .map_err(|error| PictureError::Undrawable(error.to_string()))?;
    let size = tree.size().to_int_size();
    let mut pixels = Pixmap::new(size.width(), size.height())
        .ok_or(PictureError::Undrawable("it is too large".into()))?;
    resvg::render(&tree, usvg::Transform::identity(), &mut pixels.as_mut());
    Ok(pixels)
}

/// A bitmap's pixels, scaled down if a side is over `longest`.
pub fn pixels(bitmap: &Bitmap, longest: usize) -> Result<Pixmap, PictureError> {
    let scale = (longest as f32 / bitmap.width.max(bitmap.height) as f32).min(1.0);
    let [width, height] =
        [bitmap.width, bitmap.height].map(|side| (side as f32 * scale).floor().max(1.0));
    let document = Document::new().set("width", width).set("height", height).add(image(
        bitmap,
        (0.0, 0.0),
        (width, height),
    ));
    // The renderer leaves out what it cannot decode.
    Some(render(&document.to_string())?)
        .filter(|pixels| pixels.data().iter().any(|&byte| byte != 0))
        .ok_or(PictureError::Damaged)
}

pub fn svg_to_png(svg: &str) -> Result<Vec<u8>, PictureError> {
    render(svg)?.encode_png().map_err(|error| PictureError::Undrawable(error.to_string()))
}

/// A scene as the kind of file that `path` names.
pub fn scene_file(
    path: &Path,
    dressing: &Dressing,
    view: &View,
    aimed: Option<&Reading>,
) -> Result<Vec<u8>, PictureError> {
    match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("svg") => scene_svg(dressing, view, aimed).map(String::into_bytes),
        Some("png") => svg_to_png(&scene_svg(dressing, view, aimed)?),
        _ => Err(PictureError::Ending),
    }
}
