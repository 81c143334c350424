//! Universal VTT maps, turned into levels.

mod outlines;

use std::{fmt::Write, path::Path};

pub use outlines::{Edge, Vertex};
use outlines::{Outlines, Portal};
use serde::Deserialize;

use crate::{
    content::{Source, written_as},
    grid::{Door, Map},
    script::{Bitmap, LevelFile, LoadError, read_bytes},
};

const LARGEST_FILE_MIB: u64 = 512;

#[derive(Clone, Copy, Default, Deserialize)]
struct Position {
    x: f64,
    y: f64,
}

#[derive(Deserialize)]
struct Resolution {
    #[serde(default)]
    map_origin: Position,
    map_size: Position,
}

#[derive(Deserialize)]
struct WrittenPortal {
    bounds: [Position; 2],
    closed: Option<bool>,
}

#[derive(Deserialize)]
struct Export {
    resolution: Resolution,
    line_of_sight: Option<Vec<Vec<Position>>>,
    objects_line_of_sight: Option<Vec<Vec<Position>>>,
    portals: Option<Vec<WrittenPortal>>,
    image: Option<String>,
}

pub fn is_universal_vtt(path: &Path) -> bool {
    path.extension().is_some_and(|ending| {
        ["dd2vtt", "df2vtt", "uvtt"].iter().any(|own| ending.eq_ignore_ascii_case(own))
    })
}

/// Reads a map as a level, which calls its picture `stem` and the ending of the picture's kind.
pub fn import(path: &Path, stem: &str) -> Result<LevelFile, LoadError> {
    let refuse = |cause: String| LoadError::unreadable(path, cause);
    let bytes = read_bytes(path, LARGEST_FILE_MIB)?;
    let export: Export = serde_json::from_str(&encoding_rs::UTF_8.decode(&bytes).0)
        .map_err(|error| refuse(format!("it is not a whole Universal VTT map: {error}")))?;
    let Resolution { map_origin: origin, map_size: size } = export.resolution;
    if ![size.x, size.y].iter().all(|side| (1.0..=Map::LARGEST as f64).contains(side)) {
        return Err(refuse(format!(
            "the map is {} by {} cells; each must be from 1 to {}",
            size.x,
            size.y,
            Map::LARGEST
        )));
    }
    // Some exporters give a path, which Base64 never has a dot for, and which is never opened.
    let embedded = export.image.filter(|image| !image.is_empty() && !image.contains('.'));
    let picture = embedded.as_deref().map(Bitmap::from_base64).transpose().map_err(refuse)?;
    let vertex = |at: Position| Vertex { x: at.x - origin.x, y: at.y - origin.y };
    let runs = export.line_of_sight.iter().chain(&export.objects_line_of_sight).flatten();
    let walls =
        runs.flat_map(|run| run.windows(2)).map(|ends| Edge(vertex(ends[0]), vertex(ends[1])));
    let portals = export.portals.iter().flatten().map(|portal| Portal {
        edge: Edge(vertex(portal.bounds[0]), vertex(portal.bounds[1])),
        is_door: portal.closed != Some(false),
    });
    let outlines = Outlines::tidy(
        walls.collect(),
        portals.collect(),
        Vertex { x: size.x.ceil(), y: size.y.ceil() },
    );

    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    let picture_file = picture.as_ref().map(|picture| format!("{stem}.{}", picture.kind));
    let text = level_text(&name, size, picture_file.as_deref(), &outlines);
    Ok(LevelFile {
        picture,
        ..LevelFile::from_source(Source::new(path.display().to_string(), text))?
    })
}

fn level_text(name: &str, size: Position, picture: Option<&str>, outlines: &Outlines) -> String {
    let mut text = format!(
        "(\n    format: 1,\n    name: {},\n    grid: (cell: \"5 ft\"),\n",
        written_as(&name)
    );
    text.extend(picture.map(|file| {
        format!("    picture: (file: {}, size: ({:?}, {:?})),\n", written_as(&file), size.x, size.y)
    }));
    let mut list = |field: &str, lines: Vec<String>| {
        let lines: String = lines.iter().map(|line| format!("        {line},\n")).collect();
        let _ = writeln!(text, "    {field}: [\n{lines}    ],");
    };
    let portals = |is_door: bool| {
        outlines
            .portals
            .iter()
            .filter(move |portal| portal.is_door == is_door)
            .map(|portal| portal.edge)
    };
    list("units", Vec::new());
    list("map", vec![written_as(&".".repeat(size.x.ceil() as usize)); size.y.ceil() as usize]);
    list("doors", portals(true).map(|edge| edge.door_text(false)).collect());
    list("windows", Edge::run_texts(&portals(false).collect::<Vec<_>>()));
    list("walls", Edge::run_texts(&outlines.walls));
    text + ")"
}

/// The doors whose opening lets nobody make a step that they could not make before.
pub fn impassable_doors(map: &Map) -> Vec<Door> {
    let mut opened = map.clone();
    let mut passes = |door: Door| {
        let Door::Thin(number) = door else { return true };
        let steps = map.walls()[number]
            .segment
            .touched_cells()
            .flat_map(|cell| cell.neighbours().flat_map(move |next| [(cell, next), (next, cell)]));
        opened.set_door(door, true);
        let passes = steps.into_iter().any(|(from, to)| {
            opened.has_footing(from) && opened.lets_walk(from, to) && !map.lets_walk(from, to)
        });
        opened.set_door(door, false);
        passes
    };
    map.doors().filter(|&door| !passes(door)).collect()
}
