//! A scene's map and its areas as SVG, whose units are cells.

use std::cell::OnceCell;

use svg::{
    Node,
    node::element::{Circle, Group, Polyline, Rectangle, Text},
};

use super::{Picture, PictureError, PictureKind, canvas::Canvas, image, outline};
use crate::{
    art::{middle_of, palette, whole},
    content::{SideId, Tint},
    grid::{Cell, Footprint, Point},
    preview::{Reading, Victim},
    rules::{View, Viewer},
    session::{part_in_sight, pin_in_sight},
    storage::SceneExtras,
};

pub(super) const DARK: &str = "#141926";
pub(super) const LIGHT: &str = "#eef1f8";
const GOLD: &str = "#ffd166";

pub(super) fn side_colour(side: SideId) -> String {
    format!("#{:06x}", palette::side(side))
}

fn square(cell: Cell, fill: &str) -> Rectangle {
    Rectangle::new()
        .set("x", cell.x)
        .set("y", cell.y)
        .set("width", 1)
        .set("height", 1)
        .set("fill", fill)
}

pub(super) fn line(
    points: impl IntoIterator<Item = (f32, f32)>,
    colour: &str,
    width: f32,
) -> Polyline {
    let points: Vec<String> = points.into_iter().map(|(x, y)| format!("{x:.3},{y:.3}")).collect();
    Polyline::new()
        .set("points", points.join(" "))
        .set("fill", "none")
        .set("stroke", colour)
        .set("stroke-width", width)
        .set("stroke-linecap", "round")
}

pub(super) fn disc(point: Point, radius: f32, fill: &str) -> Circle {
    Circle::new()
        .set("cx", point.position().0)
        .set("cy", point.position().1)
        .set("r", radius)
        .set("fill", fill)
}

fn middle(place: Footprint) -> (f32, f32) {
    middle_of(place).into()
}

/// A circle in the middle of a unit's cells, `inset` from their edge.
pub(super) fn token(place: Footprint, inset: f32, fill: &str) -> Circle {
    let ((x, y), radius) = (middle(place), f32::from(place.size().across) / 2.0 - inset);
    Circle::new().set("cx", x).set("cy", y).set("r", radius).set("fill", fill)
}

pub(super) fn words(text: &str, (x, y): (f32, f32), size: f32, colour: &str) -> Text {
    // XML has no way to write a control character.
    let text = text.replace(
        |letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}'),
        " ",
    );
    Text::new(text).set("x", x).set("y", y).set("font-size", size).set("fill", colour)
}

/// One area of a scene.
pub(super) struct ShownArea {
    pub label: String,
    /// `None` for the one that is being aimed.
    tint: Option<Tint>,
    pub reading: Reading,
    victims: OnceCell<Vec<Victim>>,
}

impl ShownArea {
    pub fn all(extras: &SceneExtras, view: &View, aimed: Option<&Reading>) -> Vec<Self> {
        let new = |label, tint, reading| Self { label, tint, reading, victims: OnceCell::new() };
        let pinned = extras.pins.iter().filter(|pin| !pin.hidden).filter_map(|pin| {
            Some(new(pin.label.clone(), Some(pin.colour), pin_in_sight(view, pin)?))
        });
        let aimed =
            aimed.map(|reading| new(String::new(), None, part_in_sight(view, reading.clone())));
        pinned.chain(aimed).collect()
    }

    /// Their odds are found once.
    pub fn victims(&self, view: &View) -> &[Victim] {
        self.victims.get_or_init(|| self.reading.victims(view))
    }

    pub fn is_aimed(&self) -> bool {
        self.tint.is_none()
    }

    pub fn colour(&self) -> String {
        format!("#{:06x}", self.tint.unwrap_or(Tint::Blue).rgb())
    }
}

pub(super) fn draw_map(board: &mut Group, picture: &Picture) -> Result<(), PictureError> {
    let Picture { extras, view, .. } = picture;
    // With nothing to leave out, the level's picture goes in by itself, which keeps its detail.
    let is_all_shown = view.viewer == Viewer::All
        && picture.part == whole(view.map)
        && picture.options.kind == PictureKind::Handout;
    if let Some((placement, bitmap)) = extras.picture.as_ref().filter(|_| is_all_shown) {
        let bare = square(Cell::new(0, 0), &format!("#{:06x}", palette::BARE_FLOOR));
        board.append(bare.set("width", view.map.width()).set("height", view.map.height()));
        board.append(image(bitmap, placement.top_left, placement.size(view.map))?);
    }
    board.append(Canvas::of_map(picture, !is_all_shown)?.image()?);
    Ok(())
}

pub(super) fn draw_area(
    board: &mut Group,
    &Picture { view, part, .. }: &Picture,
    area: &ShownArea,
) {
    let (reading, colour) = (&area.reading, &area.colour());
    for cell in reading.area.affected().filter(|&cell| part.holds(cell)) {
        board.append(square(cell, colour).set("opacity", 0.45).set("class", "affected"));
    }
    for edge in outline(&view.map.grid, reading) {
        board.append(line(edge, colour, 0.06));
    }
}

/// Where an area starts, what walls keep it out of, and where it throws those whom it catches.
pub(super) fn draw_effects(
    board: &mut Group,
    &Picture { view, part, .. }: &Picture,
    area: &ShownArea,
) {
    let reading = &area.reading;
    for &cell in reading.area.blocked.iter().filter(|&&cell| part.holds(cell)) {
        let (x, y) = cell.centre().position();
        board.append(square(cell, "#000000").set("opacity", 0.4).set("class", "blocked"));
        for slant in [0.15, -0.15] {
            board.append(line([(x - 0.15, y - slant), (x + 0.15, y + slant)], LIGHT, 0.04));
        }
    }
    board.append(disc(reading.area.origin.point(), 0.1, LIGHT));
    for victim in area.victims(view) {
        let unit = view.unit(victim.unit);
        let ends = unit.at.zip(victim.landing.and_then(|landing| landing.at));
        if let Some([from, to]) =
            ends.map(|ends| <[Cell; 2]>::from(ends).map(|cell| unit.body.size.at(cell)))
        {
            board.append(line([from, to].map(middle), GOLD, 0.07));
            board.append(token(to, 0.0, GOLD).set("r", 0.14));
            if to.is_large() {
                board.append(token(to, 0.14, "none").set("stroke", GOLD).set("stroke-width", 0.04));
            }
        }
    }
}
