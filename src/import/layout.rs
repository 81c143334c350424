//! What any kind of map comes to, and the level that is written for it.

use std::{
    fmt::Write,
    path::{Path, PathBuf},
};

use super::{Edge, Vertex, outlines::Outlines, to_four_places, warnings::door_warnings};
use crate::{
    content::{MapPicture, Source, written_as},
    grid::{GridRules, Length, Map},
    storage::{Bitmap, LevelFile, LoadError},
};

/// Where a map does not say.
pub(super) const USUAL_CELL: Length = Length::feet(5);

pub(super) struct Layout {
    pub name: String,
    pub grid: GridRules,
    /// In whole cells.
    pub size: Vertex,
    pub outlines: Outlines,
    /// With the file that it came from.
    pub picture: Option<(PathBuf, Bitmap)>,
    /// The picture's top left and bottom right.
    pub corners: Edge,
    pub warnings: Vec<String>,
}

pub(super) fn check_size(width: f64, height: f64) -> Result<(), String> {
    if [width, height].iter().all(|side| (1.0..=Map::LARGEST as f64).contains(side)) {
        return Ok(());
    }
    Err(format!("the map is {width} by {height} cells; each must be from 1 to {}", Map::LARGEST))
}

impl Layout {
    pub fn into_level(mut self, path: &Path, stem: &str) -> Result<LevelFile, LoadError> {
        let file =
            LevelFile::from_source(Source::new(path.display().to_string(), self.text(stem)))?;
        self.warnings.extend(door_warnings(&file.level.map));
        let picture = self.picture.map(|(_, bitmap)| bitmap);
        Ok(LevelFile { picture, warnings: self.warnings, ..file })
    }

    fn text(&self, stem: &str) -> String {
        let (Self { grid, size, outlines, .. }, Edge(first, last)) = (self, self.corners);
        let has_usual_rules = *grid == GridRules { cell: grid.cell, ..GridRules::default() };
        let grid = if has_usual_rules {
            format!("(cell: {})", written_as(&grid.cell))
        } else {
            written_as(grid)
        };
        let mut text = format!(
            "(\n    format: 1,\n    name: {},\n    grid: {grid},\n",
            written_as(&self.name)
        );
        if let Some((_, bitmap)) = &self.picture {
            let pair = |x: f64, y: f64| (to_four_places(x) as f32, to_four_places(y) as f32);
            let placement = MapPicture {
                file: format!("{stem}.{}", bitmap.kind),
                top_left: pair(first.x, first.y),
                size: Some(pair(last.x - first.x, last.y - first.y)),
            };
            let _ = writeln!(text, "    picture: {},", written_as(&placement));
        }
        let mut list = |field: &str, lines: Vec<String>| {
            let lines: String = lines.iter().map(|line| format!("        {line},\n")).collect();
            let _ = writeln!(text, "    {field}: [\n{lines}    ],");
        };
        list("units", Vec::new());
        list("map", vec![written_as(&".".repeat(size.x as usize)); size.y as usize]);
        list("doors", outlines.portals.iter().map(|door| door.edge.door_text(door.kind)).collect());
        if !outlines.windows.is_empty() {
            list("windows", Edge::run_texts(&outlines.windows));
        }
        list("walls", Edge::run_texts(&outlines.walls));
        text + ")"
    }
}
