//! A level's own picture, under the grid.

use std::sync::Arc;

use bevy_egui::egui::{Align2, Color32, ColorImage, Rect, TextureHandle, TextureOptions, pos2};

use super::Canvas;
use crate::{client::theme, content::MapPicture, grid::Map, picture::pixels, storage::Bitmap};

/// Within the texture limit of any graphics card that can run the game.
const LONGEST_SIDE: usize = 4096;

/// So that tokens and areas stand out from any picture.
const DIMMED: Color32 = Color32::from_gray(150);

/// Decoded when it is first drawn, and kept with the bytes that it was made from.
#[derive(Clone, Default)]
pub struct Backdrop(Option<(Arc<[u8]>, Decoded)>);

type Decoded = Result<TextureHandle, String>;

impl Backdrop {
    /// Returns whether there was a picture to paint.
    pub fn paint(
        &mut self,
        canvas: &Canvas,
        map: &Map,
        picture: Option<&(MapPicture, Bitmap)>,
    ) -> bool {
        let Some((underlay, bitmap)) = picture else { return false };
        let context = canvas.painter.ctx();
        let decode = || {
            let pixels =
                pixels(bitmap, context.input(|input| input.max_texture_side).min(LONGEST_SIDE))
                    .map_err(|error| error.to_string())?;
            let image = ColorImage::from_rgba_premultiplied(
                [pixels.width() as usize, pixels.height() as usize],
                pixels.data(),
            );
            Ok(context.load_texture("backdrop", image, TextureOptions::LINEAR))
        };
        self.0.take_if(|(bytes, _)| !Arc::ptr_eq(bytes, &bitmap.bytes));
        let (_, texture) = self.0.get_or_insert_with(|| (Arc::clone(&bitmap.bytes), decode()));
        let place = Rect::from_min_size(underlay.top_left.into(), underlay.size(map).into());
        match texture {
            Ok(texture) => {
                _ = canvas.painter.image(
                    texture.id(),
                    Rect::from_min_max(canvas.at(place.min), canvas.at(place.max)),
                    Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
                    DIMMED,
                )
            }
            Err(error) => canvas.plate(
                canvas.painter.clip_rect().center_top(),
                Align2::CENTER_TOP,
                error,
                theme::BODY,
                theme::HARM,
            ),
        }
        texture.is_ok()
    }
}
