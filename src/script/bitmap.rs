//! A picture's bytes, known to be of a kind and a size that can be drawn.

use std::sync::Arc;

use base64::{Engine, prelude::BASE64_STANDARD};
use imagesize::ImageType;
use serde::{Deserialize, Serialize};

/// Decoded, this is 600 MB.
const MOST_PIXELS: usize = 150_000_000;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Base64", into = "Base64")]
pub struct Bitmap {
    pub bytes: Arc<[u8]>,
    /// Both its file ending and its media type.
    #[serde(skip)]
    pub kind: &'static str,
    pub width: usize,
    pub height: usize,
}

impl Bitmap {
    pub fn from_base64(text: &str) -> Result<Self, String> {
        let bytes = BASE64_STANDARD.decode(text.split_whitespace().collect::<String>());
        Self::new(bytes.map_err(|_| "the picture is cut short or damaged")?)
    }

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

#[derive(Serialize, Deserialize)]
#[serde(transparent)]
struct Base64(String);

impl From<Bitmap> for Base64 {
    fn from(bitmap: Bitmap) -> Self {
        Self(BASE64_STANDARD.encode(bitmap.bytes))
    }
}

impl TryFrom<Base64> for Bitmap {
    type Error = String;

    fn try_from(Base64(text): Base64) -> Result<Self, String> {
        Self::from_base64(&text)
    }
}
