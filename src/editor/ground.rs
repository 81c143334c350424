//! Changing a map's cells, and its size.

use std::collections::BTreeSet;

use crate::{
    content::{Level, MapPicture, Place, Source, written_as},
    grid::{Cell, Map, Terrain},
};

fn row_text(letters: impl Iterator<Item = Terrain>) -> String {
    written_as(&letters.map(Terrain::letter).collect::<String>())
}

pub fn paint(source: &mut Source, map: &Map, cells: &[Cell], terrain: Terrain) {
    let painted: BTreeSet<Cell> = cells.iter().copied().collect();
    source.splice("map", |y| {
        let row = || (0..map.width()).map(move |x| Cell::new(x, y as i32));
        let letters = row().filter_map(|cell| {
            if painted.contains(&cell) { Some(terrain) } else { map.terrain(cell) }
        });
        row().any(|cell| painted.contains(&cell)).then(|| vec![row_text(letters)])
    });
}

pub fn resize(
    source: &mut Source,
    level: &Level,
    (width, height): (i32, i32),
) -> Result<(), String> {
    if ![width, height].iter().all(|side| (1..=Map::LARGEST as i32).contains(side)) {
        return Err(format!("a map is from 1 to {} cells each way", Map::LARGEST));
    }
    let map = &level.map;
    let row = |y: i32| {
        row_text((0..width).map(|x| map.terrain(Cell::new(x, y)).unwrap_or(Terrain::Floor)))
    };
    source.splice("map", |y| {
        let end = if y as i32 + 1 == map.height() { height } else { height.min(y as i32 + 1) };
        Some((y as i32..end).map(row).collect())
    });
    // A picture with no size of its own would stretch along.
    if let Some(underlay) = level.underlay.as_ref().filter(|underlay| underlay.size.is_none()) {
        source.set(
            &Place::default(),
            "picture",
            Some(&written_as(&MapPicture { size: Some(underlay.size(map)), ..underlay.clone() })),
        );
    }
    super::walls::clip(source, (f64::from(width), f64::from(height)).into());
    Ok(())
}
