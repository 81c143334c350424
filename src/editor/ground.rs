//! Changing a map's cells, and its size.

use std::collections::BTreeSet;

use serde::Deserialize;

use crate::{
    content::{CRATE_LETTER, Level, MapPicture, Place, Source, crates_in, written_as},
    grid::{Cell, Map, Terrain},
};

/// The map as it is written. A [`Map`] would not do, since it holds no crates.
#[derive(Default, Deserialize)]
struct Rows {
    map: Vec<String>,
}

impl Rows {
    fn of(source: &Source) -> Vec<String> {
        source.parse::<Self>().unwrap_or_default().map
    }
}

/// The cells whose letter is that of a loose crate.
pub fn crates(source: &Source) -> Vec<Cell> {
    crates_in(&Rows::of(source)).collect()
}

pub fn paint(source: &mut Source, cells: &[Cell], letter: char) {
    let (painted, rows): (BTreeSet<Cell>, _) = (cells.iter().copied().collect(), Rows::of(source));
    source.splice("map", |y| {
        let paint = |(x, old)| if painted.contains(&Cell::new(x, y as i32)) { letter } else { old };
        let row: String = (0..).zip(rows[y].chars()).map(paint).collect();
        (row != rows[y]).then(|| vec![written_as(&row)])
    });
}

/// Unlike painting, this replaces nothing.
pub fn put_crate(source: &mut Source, map: &Map, at: Cell) -> Result<(), String> {
    if map.terrain(at) != Some(Terrain::Floor) || crates(source).contains(&at) {
        return Err(format!("a loose crate needs a cell of bare floor, which {at} is not"));
    }
    paint(source, &[at], CRATE_LETTER);
    Ok(())
}

pub fn remove_crate(source: &mut Source, at: Cell) -> Result<(), String> {
    if !crates(source).contains(&at) {
        return Err(format!("there is no loose crate at {at}"));
    }
    paint(source, &[at], Terrain::Floor.letter());
    Ok(())
}

pub fn resize(source: &mut Source, level: &Level, width: i32, height: i32) -> Result<(), String> {
    if ![width, height].iter().all(|side| (1..=Map::LARGEST as i32).contains(side)) {
        return Err(format!("a map is from 1 to {} cells each way", Map::LARGEST));
    }
    let (map, rows) = (&level.map, Rows::of(source));
    if let Some(cut) = crates_in(&rows).find(|cell| cell.x >= width || cell.y >= height) {
        return Err(format!("the crate at {cut} would be off the map"));
    }
    let row = |y: i32| {
        let kept = rows.get(y as usize).into_iter().flat_map(|row| row.chars());
        let letters = kept.chain(std::iter::repeat(Terrain::Floor.letter()));
        written_as(&letters.take(width as usize).collect::<String>())
    };
    source.splice("map", |y| {
        let end = if y as i32 + 1 == map.height() { height } else { height.min(y as i32 + 1) };
        Some((y as i32..end).map(row).collect())
    });
    // A picture with no size of its own would stretch along.
    if let Some(placement) = level.placement.as_ref().filter(|placement| placement.size.is_none()) {
        source.set(
            &Place::default(),
            "picture",
            Some(&written_as(&MapPicture { size: Some(placement.size(map)), ..placement.clone() })),
        );
    }
    super::walls::clip(source, (f64::from(width), f64::from(height)).into());
    Ok(())
}
