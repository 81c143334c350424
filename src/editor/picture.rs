//! Laying a picture under the grid, and lining its squares up with the cells.

use super::Change;
use crate::{content::MapPicture, grid::Map, storage::Bitmap};

fn to_hundredths(cells: f32) -> f32 {
    (cells * 100.0).round() / 100.0 + 0.0
}

/// A picture as it is first laid: as large as fits the map, in its own proportions.
pub fn laid(map: &Map, file: String, bitmap: Bitmap) -> Change {
    let (width, height) = (bitmap.width as f32, bitmap.height as f32);
    let scale = (map.width() as f32 / width).min(map.height() as f32 / height);
    let size = Some((to_hundredths(width * scale), to_hundredths(height * scale)));
    Change::Picture(MapPicture { file, top_left: (0.0, 0.0), size }, Some(bitmap))
}

/// Makes cells of the picture's squares, given two corners of a box that is `squares` of them wide.
/// The picture's top left ends within a cell of the map's.
pub fn aligned(
    placement: &MapPicture,
    map: &Map,
    [first, second]: [(f32, f32); 2],
    squares: u16,
) -> MapPicture {
    let scale = f32::from(squares) / (second.0 - first.0).abs();
    let start = |edge: f32, corner: f32| {
        let before = (corner - edge) * scale;
        // Most pictures start on a line of their grid, and a hand is not that steady.
        if (before - before.round()).abs() < 0.08 {
            0.0
        } else {
            to_hundredths(before.floor() - before)
        }
    };
    let (width, height) = placement.size(map);
    MapPicture {
        file: placement.file.clone(),
        top_left: (
            start(placement.top_left.0, first.0.min(second.0)),
            start(placement.top_left.1, first.1.min(second.1)),
        ),
        size: Some((to_hundredths(width * scale), to_hundredths(height * scale))),
    }
}
