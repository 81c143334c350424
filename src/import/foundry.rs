//! Reading a Foundry scene, old or new. Its positions are in pixels.

use std::path::{Path, PathBuf};

use serde::{Deserialize, de::IgnoredAny};
use serde_json::Value;

use super::{
    DoorKind, Edge, Vertex, ends_in, is_module,
    layout::{Layout, USUAL_CELL, check_size},
    outlines::{Outlines, Portal},
    to_four_places,
    warnings::NO_LIGHTING,
};
use crate::{
    grid::{GridRules, Length},
    storage::{LoadError, file_beside, read_picture},
};

const USUAL_PADDING: f64 = 0.25;
const PICTURE_ENDINGS: [&str; 4] = ["webp", "png", "jpg", "jpeg"];

/// One of a few choices, which a file may write as `20` or as `20.0`.
#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(from = "f64")]
struct Code(u8);

impl From<f64> for Code {
    fn from(number: f64) -> Self {
        Self(number as u8)
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "one scene")]
struct Scene {
    name: Option<String>,
    width: f64,
    height: f64,
    padding: Option<f64>,
    grid: WrittenGrid,
    grid_type: Option<Code>,
    #[serde(default)]
    grid_distance: Value,
    grid_units: Option<String>,
    img: Option<String>,
    shift_x: Option<f64>,
    shift_y: Option<f64>,
    background: Option<Background>,
    walls: Option<Vec<Wall>>,
    lights: Option<Vec<IgnoredAny>>,
    tokens: Option<Vec<IgnoredAny>>,
    tiles: Option<Vec<IgnoredAny>>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "`grid` is the pixels of a cell, or has them as its `size`")]
enum WrittenGrid {
    Old(f64),
    New(Grid),
}

#[derive(Clone, Deserialize)]
struct Grid {
    size: f64,
    #[serde(rename = "type")]
    kind: Option<Code>,
    /// A number, or in some files its text.
    #[serde(default)]
    distance: Value,
    units: Option<String>,
}

#[derive(Clone, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Background {
    src: Option<String>,
    offset_x: Option<f64>,
    offset_y: Option<f64>,
}

#[derive(Deserialize)]
struct Wall {
    c: [f64; 4],
    #[serde(rename = "move")]
    movement: Option<Code>,
    sight: Option<Code>,
    /// What older files have for `sight`.
    sense: Option<Code>,
    door: Option<Code>,
    ds: Option<Code>,
    /// The one side from which it works, if it is not 0.
    dir: Option<Code>,
}

impl Wall {
    /// Terrain that one sees over does not, and nor does a window.
    fn stops_sight(&self) -> bool {
        !matches!(self.sight.or(self.sense), Some(Code(0 | 2 | 10 | 30)))
    }

    fn stops_steps(&self) -> bool {
        self.movement != Some(Code(0))
    }

    fn door(&self) -> Option<DoorKind> {
        matches!(self.door, Some(Code(1 | 2))).then(|| DoorKind {
            open: self.ds == Some(Code(1)),
            locked: self.ds == Some(Code(2)),
            secret: self.door == Some(Code(2)),
            glazed: !self.stops_sight(),
        })
    }
}

impl Grid {
    fn check(&self) -> Result<(), String> {
        match self.kind.map_or(1, |Code(kind)| kind) {
            2..=5 => Err("its grid is of hexes, and Mindfield has only squares; to bring its walls over, set its grid to Square in Foundry and export it again".into()),
            kind @ 6.. => Err(format!("its grid is of type {kind}, and Mindfield has only squares, which are type 1")),
            _ if self.size < 1.0 => Err(format!("its cells are {} pixels wide", self.size)),
            _ => Ok(()),
        }
    }

    /// As it is written, and the length of that if a level can have it.
    fn cell(&self) -> (String, Option<Length>) {
        let amount = self.distance.as_str().map_or_else(|| self.distance.to_string(), Into::into);
        let written = format!("{amount} {}", self.units.as_deref().unwrap_or_default());
        let length = written.trim_end_matches(['.', ' ']).replace('\'', "ft").parse::<Length>();
        (written, length.ok().filter(|length| length.times(10) >= Length::feet(1)))
    }
}

impl Scene {
    fn grid(&self) -> Grid {
        match &self.grid {
            WrittenGrid::New(grid) => grid.clone(),
            &WrittenGrid::Old(size) => Grid {
                size,
                kind: self.grid_type,
                distance: self.grid_distance.clone(),
                units: self.grid_units.clone(),
            },
        }
    }

    fn background(&self) -> Background {
        let old =
            || Background { src: self.img.clone(), offset_x: self.shift_x, offset_y: self.shift_y };
        self.background.clone().unwrap_or_else(old)
    }

    fn walls(&self) -> impl Iterator<Item = &Wall> {
        self.walls.iter().flatten()
    }

    /// In cells of this many pixels, from the corner inside the padding.
    fn outlines(&self, cell: f64) -> Outlines {
        let margin = |side: f64| (self.padding.unwrap_or(USUAL_PADDING) * side / cell).ceil();
        let vertex = |x: f64, y: f64| Vertex {
            x: x / cell - margin(self.width),
            y: y / cell - margin(self.height),
        };
        let mut outlines = Outlines::default();
        for wall in self.walls() {
            let edge = Edge(vertex(wall.c[0], wall.c[1]), vertex(wall.c[2], wall.c[3]));
            match wall.door() {
                Some(kind) => outlines.portals.push(Portal { edge, kind }),
                None if !wall.stops_steps() => {}
                None if wall.stops_sight() => outlines.walls.push(edge),
                None => outlines.windows.push(edge),
            }
        }
        outlines
    }

    /// What does not come over as it was.
    fn warnings(&self, grid: &Grid) -> Vec<String> {
        let mut warnings = Vec::new();
        if grid.kind == Some(Code(0)) {
            warnings.push(format!("The scene has no grid, so its cells are {} pixels.", grid.size));
        }
        match grid.cell() {
            (_, Some(_)) => {}
            _ if grid.distance.is_null() => {}
            (written, None) => warnings.push(format!(
                "Mindfield cannot use the scene's cell size, {:?}, so a cell is {USUAL_CELL}.",
                written.trim()
            )),
        }
        let count = |list: &Option<Vec<IgnoredAny>>| list.as_ref().map_or(0, Vec::len);
        warnings.extend((count(&self.lights) > 0).then(|| NO_LIGHTING.into()));
        let is_curtain =
            |wall: &&Wall| wall.door().is_none() && wall.stops_sight() && !wall.stops_steps();
        let is_one_way = |wall: &&Wall| wall.dir.is_some_and(|side| side != Code(0));
        let counts = [
            (
                "Walls that stop sight but not steps are left out",
                self.walls().filter(is_curtain).count(),
            ),
            ("One-way walls work from both sides", self.walls().filter(is_one_way).count()),
            ("Tokens are left out", count(&self.tokens)),
            ("Tiles are left out", count(&self.tiles)),
        ];
        let counts = counts.into_iter().filter(|&(_, count)| count > 0);
        warnings.extend(counts.map(|(what, count)| format!("{what}: the scene has {count}.")));
        warnings
    }
}

pub(super) fn read(path: &Path, text: &str) -> Result<Layout, LoadError> {
    let refuse = |cause: String| LoadError::unreadable(path, cause);
    let scene: Scene = serde_json::from_str(text)
        .map_err(|error| refuse(format!("it is not a whole Foundry scene: {error}")))?;
    let (grid, background) = (scene.grid(), scene.background());
    grid.check().map_err(refuse)?;
    let cells = |pixels: f64| to_four_places(pixels / grid.size);
    let (width, height) = (cells(scene.width), cells(scene.height));
    check_size(width, height).map_err(refuse)?;
    // Foundry moves the grid by this, so the picture goes the other way.
    let [left, top] =
        [background.offset_x, background.offset_y].map(|shift| 0.0 - cells(shift.unwrap_or(0.0)));
    let corners = Edge(Vertex { x: left, y: top }, Vertex { x: left + width, y: top + height });
    let size = Vertex { x: width.ceil(), y: height.ceil() };

    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let name = scene.name.as_deref().filter(|name| !name.trim().is_empty()).unwrap_or(&stem);
    // A module's file is not named after any one scene.
    let stem = if is_module(path) { name } else { &stem };
    let source = background.src.as_deref().filter(|source| !source.is_empty()).map(unescaped);
    let found = find_picture(path, source.as_deref(), [name, stem]);
    let mut warnings = scene.warnings(&grid);
    if found.is_none() {
        let named = source.as_deref().and_then(|source| source.rsplit('/').next());
        let named = named.filter(|named| ends_in(Path::new(named), &PICTURE_ENDINGS));
        let wanted = named.map_or_else(|| format!("{stem}.png"), Into::into);
        let advice = format!("To give it one, put {wanted:?} beside it and import it again.");
        warnings.insert(0, format!("No picture was found for the scene. {advice}"));
    }
    let picture = found.map(|found| match read_picture(&found) {
        Ok(bitmap) => Ok((found, bitmap)),
        Err(cause) => Err(LoadError::unreadable(&found, cause)),
    });
    Ok(Layout {
        name: name.into(),
        grid: GridRules { cell: grid.cell().1.unwrap_or(USUAL_CELL), ..GridRules::default() },
        size,
        outlines: scene.outlines(grid.size).tidied(corners, size),
        picture: picture.transpose()?,
        corners,
        warnings,
    })
}

/// `source` is a path in Foundry's own folders, so each end of it is tried in the scene's, and then a picture with one of `names`.
fn find_picture(scene: &Path, source: Option<&str>, names: [&str; 2]) -> Option<PathBuf> {
    let parts: Vec<&str> = source.into_iter().flat_map(|source| source.split('/')).collect();
    let ends = (0..parts.len()).rev().take(8).map(|first| parts[first..].join("/"));
    let namesakes =
        names.into_iter().flat_map(|name| PICTURE_ENDINGS.map(|ending| format!("{name}.{ending}")));
    let mut pictures =
        ends.chain(namesakes).filter(|name| ends_in(Path::new(name), &PICTURE_ENDINGS));
    pictures.find_map(|name| file_beside(scene, &name))
}

/// Foundry writes a path as part of a URL, with `%20` for a space.
fn unescaped(source: &str) -> String {
    let path = source.split('?').next().unwrap_or_default().replace('\\', "/");
    let mut parts = path.split('%');
    let mut bytes = Vec::from(parts.next().unwrap_or_default());
    for part in parts {
        match part.get(..2).and_then(|digits| u8::from_str_radix(digits, 16).ok()) {
            Some(byte) => bytes.extend([byte].into_iter().chain(part.bytes().skip(2))),
            None => bytes.extend([b'%'].into_iter().chain(part.bytes())),
        }
    }
    String::from_utf8_lossy(&bytes).into()
}
