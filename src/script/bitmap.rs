//! A picture's bytes, known to be of a kind and a size that can be drawn.

use std::sync::Arc;

use imagesize::ImageType;

/// Decoded, this is 600 MB.
const MOST_PIXELS: usize = 150_000_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bitmap {
    pub bytes: Arc<[u8]>,
    /// Both its file ending and its media type.
    pub kind: &'static str,
    pub width: usize,
    pub height: usize,
}

impl Bitmap {
    pub fn new(bytes: Vec<u8>) -> Result<Self, String> {
        let kind = match imagesize::image_type(&bytes) {
            Ok(ImageType::Png) => "png",
            Ok(ImageType::Jpeg) => "jpeg",
            Ok(ImageType::Webp) => "webp",
            _ => return Err("the picture is not a PNG, JPEG or WebP".into()),
        };
        let imagesize::ImageSize { width, height } =
            imagesize::blob_size(&bytes).map_err(|_| "the picture is cut short or damaged")?;
        if !(1..=MOST_PIXELS).contains(&width.saturating_mul(height)) {
            return Err(format!(
                "the picture is {width} by {height} pixels, and the most is 150 million in all"
            ));
        }
        Ok(Self { bytes: bytes.into(), kind, width, height })
    }
}
