//! Reading a Universal VTT map.

use std::path::Path;

use serde::{Deserialize, Serialize, de::IgnoredAny};

use super::{
    DoorKind, Edge, Vertex,
    layout::{Layout, USUAL_CELL, check_size},
    outlines::{Outlines, Portal, unframed},
    to_four_places,
    warnings::NO_LIGHTING,
};
use crate::{
    grid::GridRules,
    storage::{Bitmap, LoadError},
};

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

/// What the format cannot say of a portal. An export puts it in a field that other programs skip.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PortalKind {
    Door(DoorKind),
    Window,
}

#[derive(Deserialize)]
struct WrittenPortal {
    bounds: [VttPoint; 2],
    closed: Option<Closed>,
    mindfield: Option<PortalKind>,
}

impl WrittenPortal {
    fn kind(&self) -> PortalKind {
        let glazed = matches!(self.closed, Some(Closed::Plain(false) | Closed::Listed([false])));
        self.mindfield.unwrap_or(PortalKind::Door(DoorKind { glazed, ..DoorKind::default() }))
    }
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
    /// Only an export of ours has it.
    mindfield: Option<GridRules>,
}

impl VttFile {
    fn has_lighting(&self) -> bool {
        let ambient = self.environment["ambient_light"].as_str();
        self.lights.as_ref().is_some_and(|lights| !lights.is_empty())
            || ambient.is_some_and(|colour| !colour.to_lowercase().ends_with("ffffff"))
    }

    fn outlines(&self, vertex: impl Fn(VttPoint) -> Vertex) -> Outlines {
        let runs = self.line_of_sight.iter().chain(&self.objects_line_of_sight).flatten();
        let edge = |ends: &[VttPoint]| Edge(vertex(ends[0]), vertex(ends[1]));
        let walls = runs.flat_map(|run| run.windows(2)).map(edge).collect();
        let mut outlines = Outlines { walls, ..Outlines::default() };
        for portal in self.portals.iter().flatten() {
            let edge = edge(&portal.bounds);
            match portal.kind() {
                PortalKind::Door(kind) => outlines.portals.push(Portal { edge, kind }),
                PortalKind::Window => outlines.windows.push(edge),
            }
        }
        outlines
    }
}

pub(super) fn read(path: &Path, text: &str) -> Result<Layout, LoadError> {
    let refuse = |cause: String| LoadError::unreadable(path, cause);
    let file: VttFile = serde_json::from_str(text)
        .map_err(|error| refuse(format!("it is not a whole Universal VTT map: {error}")))?;
    let Resolution { map_origin: origin, map_size } = file.resolution;
    check_size(map_size.x, map_size.y).map_err(refuse)?;
    if origin.x.abs().max(origin.y.abs()) > FURTHEST_ORIGIN {
        return Err(refuse(format!("its `map_origin` is over {FURTHEST_ORIGIN} cells out")));
    }
    // Some exporters give a path, which Base64 never has a dot for, and which is never opened.
    let embedded = file.image.as_deref().filter(|image| !image.is_empty() && !image.contains('.'));
    let picture = embedded.map(Bitmap::from_base64).transpose().map_err(refuse)?;
    // The map starts on a whole cell, so that the walls stay on the grid and the picture moves.
    let corner =
        VttPoint { x: to_four_places(origin.x).floor(), y: to_four_places(origin.y).floor() };
    let vertex = |at: VttPoint| Vertex { x: at.x - corner.x, y: at.y - corner.y };
    let in_picture = |x: f64, y: f64| {
        let at = vertex(VttPoint { x: origin.x + x, y: origin.y + y });
        Vertex { x: to_four_places(at.x), y: to_four_places(at.y) }
    };
    let corners = Edge(in_picture(0.0, 0.0), in_picture(map_size.x, map_size.y));
    let size = Vertex { x: corners.1.x.ceil(), y: corners.1.y.ceil() };
    let outlines = file.outlines(vertex);
    // In an export of ours, every gap and overlap is meant.
    let outlines = if file.mindfield.is_some() {
        outlines.clipped(size)
    } else {
        Outlines { portals: unframed(&outlines.portals), ..outlines }.tidied(corners, size)
    };
    let warnings = [
        picture.is_none().then_some("The map holds no picture."),
        file.has_lighting().then_some(NO_LIGHTING),
    ];
    Ok(Layout {
        name: path.file_stem().unwrap_or_default().to_string_lossy().into(),
        grid: file.mindfield.unwrap_or(GridRules { cell: USUAL_CELL, ..GridRules::default() }),
        size,
        outlines,
        picture: picture.map(|bitmap| (path.into(), bitmap)),
        corners,
        warnings: warnings.into_iter().flatten().map(Into::into).collect(),
    })
}
