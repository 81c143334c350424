//! Universal VTT maps, turned into levels.

mod edge;
mod outlines;
mod warnings;

use std::{fmt::Write, path::Path};

use edge::to_four_places;
pub use edge::{Edge, Vertex};
use outlines::{Outlines, Portal, across_the_margin};
use serde::{Deserialize, de::IgnoredAny};
pub use warnings::impassable_doors;
use warnings::warnings;

use crate::{
    content::{MapPicture, Source, written_as},
    grid::Map,
    storage::{Bitmap, LevelFile, LoadError, read_bytes},
};

const LARGEST_FILE_MIB: u64 = 512;
/// Beyond this, positions are no longer exact to four places.
const FURTHEST_ORIGIN: f64 = 1e9;

#[derive(Clone, Copy, Default, Deserialize)]
struct VttPoint {
    x: f64,
    y: f64,
}

#[derive(Deserialize)]
struct Resolution {
    #[serde(default)]
    map_origin: VttPoint,
    map_size: VttPoint,
}

#[derive(Deserialize)]
struct WrittenPortal {
    bounds: [VttPoint; 2],
    closed: Option<Closed>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a portal's `closed` is true or false")]
enum Closed {
    Plain(bool),
    Listed([bool; 1]),
}

#[derive(Deserialize)]
struct VttFile {
    resolution: Resolution,
    line_of_sight: Option<Vec<Vec<VttPoint>>>,
    objects_line_of_sight: Option<Vec<Vec<VttPoint>>>,
    portals: Option<Vec<WrittenPortal>>,
    image: Option<String>,
    lights: Option<Vec<IgnoredAny>>,
    #[serde(default)]
    environment: serde_json::Value,
}

impl VttFile {
    fn has_lighting(&self) -> bool {
        let ambient = self.environment["ambient_light"].as_str();
        self.lights.as_ref().is_some_and(|lights| !lights.is_empty())
            || ambient.is_some_and(|colour| !colour.to_lowercase().ends_with("ffffff"))
    }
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
    let export: VttFile = serde_json::from_str(&encoding_rs::UTF_8.decode(&bytes).0)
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
    if origin.x.abs().max(origin.y.abs()) > FURTHEST_ORIGIN {
        return Err(refuse(format!("its `map_origin` is over {FURTHEST_ORIGIN} cells out")));
    }
    // Some exporters give a path, which Base64 never has a dot for, and which is never opened.
    let embedded =
        export.image.as_deref().filter(|image| !image.is_empty() && !image.contains('.'));
    let picture = embedded.map(Bitmap::from_base64).transpose().map_err(refuse)?;
    // The map starts on a whole cell, so that the walls stay on the grid and the picture moves.
    let corner =
        VttPoint { x: to_four_places(origin.x).floor(), y: to_four_places(origin.y).floor() };
    let vertex = |at: VttPoint| Vertex { x: at.x - corner.x, y: at.y - corner.y };
    let in_picture = |x: f64, y: f64| {
        let at = vertex(VttPoint { x: origin.x + x, y: origin.y + y });
        Vertex { x: to_four_places(at.x), y: to_four_places(at.y) }
    };
    let (top_left, bottom_right) = (in_picture(0.0, 0.0), in_picture(size.x, size.y));
    let cells = Vertex { x: bottom_right.x.ceil(), y: bottom_right.y.ceil() };

    let runs = export.line_of_sight.iter().chain(&export.objects_line_of_sight).flatten();
    let mut walls: Vec<Edge> = runs
        .flat_map(|run| run.windows(2))
        .map(|ends| Edge(vertex(ends[0]), vertex(ends[1])))
        .collect();
    let portal = |portal: &WrittenPortal| Portal {
        edge: Edge(vertex(portal.bounds[0]), vertex(portal.bounds[1])),
        glazed: matches!(portal.closed, Some(Closed::Plain(false) | Closed::Listed([false]))),
    };
    let portals: Vec<Portal> = export.portals.iter().flatten().map(portal).collect();
    let edges = Vec::from_iter(portals.iter().map(|portal| portal.edge).chain(walls.clone()));
    walls.extend(across_the_margin(&edges, Edge(top_left, bottom_right), cells));
    let outlines = Outlines::tidy(walls, portals, cells);

    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    let underlay = picture.as_ref().map(|picture| MapPicture {
        file: format!("{stem}.{}", picture.kind),
        top_left: (top_left.x as f32, top_left.y as f32),
        size: Some((size.x as f32, size.y as f32)),
    });
    let text = level_text(&name, cells, underlay, &outlines);
    let file = LevelFile {
        picture,
        ..LevelFile::from_source(Source::new(path.display().to_string(), text))?
    };
    Ok(LevelFile { warnings: warnings(&export, &file), ..file })
}

fn level_text(
    name: &str,
    size: Vertex,
    picture: Option<MapPicture>,
    outlines: &Outlines,
) -> String {
    let mut text = format!(
        "(\n    format: 1,\n    name: {},\n    grid: (cell: \"5 ft\"),\n",
        written_as(&name)
    );
    text.extend(picture.map(|picture| format!("    picture: {},\n", written_as(&picture))));
    let mut list = |field: &str, lines: Vec<String>| {
        let lines: String = lines.iter().map(|line| format!("        {line},\n")).collect();
        let _ = writeln!(text, "    {field}: [\n{lines}    ],");
    };
    let door = |portal: &Portal| portal.edge.door_text(false, portal.glazed);
    list("units", Vec::new());
    list("map", vec![written_as(&".".repeat(size.x as usize)); size.y as usize]);
    list("doors", outlines.portals.iter().map(door).collect());
    list("walls", Edge::run_texts(&outlines.walls));
    text + ")"
}
