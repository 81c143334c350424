//! A picture's bytes, known to be of a kind and a size that can be drawn.

use std::{io::Cursor, sync::Arc};

use base64::{Engine, prelude::BASE64_STANDARD};
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, metadata::Orientation};
use serde::{Deserialize, Serialize};

/// Decoded, this is 600 MB.
const MOST_PIXELS: usize = 150_000_000;
const DAMAGED: &str = "the picture is cut short or damaged";

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Base64", into = "Base64")]
pub struct Bitmap {
    pub bytes: Arc<[u8]>,
    /// Both its file ending and its media type.
    #[serde(skip)]
    pub kind: &'static str,
    /// In pixels, once it is turned upright.
    pub width: usize,
    pub height: usize,
}

impl Bitmap {
    pub fn from_base64(text: &str) -> Result<Self, String> {
        let bytes = BASE64_STANDARD.decode(text.split_whitespace().collect::<String>());
        Self::new(bytes.map_err(|_| DAMAGED)?)
    }

    pub fn new(bytes: Vec<u8>) -> Result<Self, String> {
        let kind = match image::guess_format(&bytes) {
            Ok(ImageFormat::Png) => "png",
            Ok(ImageFormat::Jpeg) => "jpeg",
            Ok(ImageFormat::WebP) => "webp",
            _ => return Err("the picture is not a PNG, JPEG or WebP".into()),
        };
        let (size, orientation) =
            decoder(&bytes).map(|(decoder, orientation)| (decoder.dimensions(), orientation))?;
        let (width, height) = match orientation {
            Orientation::Rotate90
            | Orientation::Rotate270
            | Orientation::Rotate90FlipH
            | Orientation::Rotate270FlipH => (size.1 as usize, size.0 as usize),
            _ => (size.0 as usize, size.1 as usize),
        };
        if !(1..=MOST_PIXELS).contains(&width.saturating_mul(height)) {
            return Err(format!(
                "the picture is {width} by {height} pixels, and the most is 150 million in all"
            ));
        }
        Ok(Self { bytes: bytes.into(), kind, width, height })
    }

    /// Its pixels, turned upright.
    pub fn decode(&self) -> Result<DynamicImage, String> {
        let (decoder, orientation) = decoder(&self.bytes)?;
        let mut pixels = DynamicImage::from_decoder(decoder).map_err(|_| DAMAGED)?;
        pixels.apply_orientation(orientation);
        Ok(pixels)
    }
}

/// Reads only the picture's header.
fn decoder(bytes: &[u8]) -> Result<(impl ImageDecoder, Orientation), &'static str> {
    let reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format().map_err(|_| DAMAGED)?;
    let mut decoder = reader.into_decoder().map_err(|_| DAMAGED)?;
    let orientation = decoder.orientation().map_err(|_| DAMAGED)?;
    Ok((decoder, orientation))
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
