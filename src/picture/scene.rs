//! A scene with an area on it, and a legend, as SVG.

use svg::{
    Document, Node,
    node::element::{Circle, Group, Polyline, Rectangle, Text},
};

use super::{PictureError, canvas::Canvas, image, outline};
use crate::{
    art::{is_crate, is_shown, middle_of, palette},
    content::{SideId, Tint},
    grid::{Cell, Footprint, Point},
    preview::Reading,
    rules::{UnitId, View, Viewer},
    session::{part_in_sight, pin_in_sight},
    storage::SceneExtras,
};

pub(super) const PAPER: &str = "#141926";
pub(super) const INK: &str = "#eef1f8";
const GOLD: &str = "#ffd166";

/// These are in pixels.
const LONGEST_SIDE: f32 = 2000.0;
const LARGEST_CELL: f32 = 72.0;
const LEGEND_WIDTH: f32 = 440.0;
const LEGEND_LINE: f32 = 24.0;
const LETTERS_A_LINE: usize = 50;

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

fn line(points: impl IntoIterator<Item = (f32, f32)>, colour: &str, width: f32) -> Polyline {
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
struct Layer {
    label: String,
    tint: Tint,
    reading: Reading,
}

impl Layer {
    fn colour(&self) -> String {
        format!("#{:06x}", self.tint.rgb())
    }
}

/// The pinned areas that are not hidden, and over them the one that is `aimed`.
/// A side's view gives only what that side sees.
pub fn scene_svg(
    extras: &SceneExtras,
    view: &View,
    aimed: Option<&Reading>,
) -> Result<String, PictureError> {
    let pinned = extras.pins.iter().filter(|pin| !pin.hidden).filter_map(|pin| {
        Some(Layer {
            label: pin.label.clone(),
            tint: pin.colour,
            reading: pin_in_sight(view, pin)?,
        })
    });
    let layers: Vec<Layer> = pinned
        .chain(aimed.map(|reading| Layer {
            label: String::new(),
            tint: Tint::Blue,
            reading: part_in_sight(view, reading.clone()),
        }))
        .collect();
    let (columns, rows) = (view.map.width() as f32, view.map.height() as f32);
    let scale = scale_of(view);
    let mut board = Group::new().set("transform", format!("scale({scale})"));
    draw_map(&mut board, extras, view)?;
    for layer in layers.iter() {
        draw_area(&mut board, view, layer);
    }
    board.append(Canvas::of_units(view, scale)?.image()?);
    let legend = legend(extras, view, &layers);
    // The legend grows with the map, to be readable when the whole is on a screen.
    let zoom = (columns.max(rows) * scale / 1000.0).max(1.0);
    let (width, height) = (
        columns * scale + LEGEND_WIDTH * zoom,
        (rows * scale).max(LEGEND_LINE * zoom * (legend.len() as f32 + 1.0)),
    );
    let panel = |left: f32, width: f32| {
        Rectangle::new().set("x", left).set("width", width).set("height", height).set("fill", PAPER)
    };
    let mut document = Document::new()
        .set("width", width)
        .set("height", height)
        .set("font-family", "Ubuntu, sans-serif")
        .add(panel(0.0, width))
        .add(board)
        .add(panel(columns * scale, LEGEND_WIDTH * zoom));
    for (row, (text, colour)) in legend.iter().enumerate() {
        document.append(words(
            text,
            (columns * scale + 18.0 * zoom, LEGEND_LINE * zoom * (row as f32 + 1.3)),
            16.0 * zoom,
            colour,
        ));
    }
    for unit in &view.units {
        let Some(place) = unit.filled() else { continue };
        // At the figure's feet, and never too small to read.
        let radius = (scale * 0.17).max(8.0 * zoom);
        let (x, y) = ((place.last.x as f32 + 0.82) * scale, (place.last.y as f32 + 0.82) * scale);
        let badge = Circle::new().set("cx", x).set("cy", y).set("r", radius).set("fill", PAPER);
        document.append(
            badge.set("stroke", side_colour(unit.side())).set("stroke-width", radius * 0.15),
        );
        let number = number(view, unit.id).to_string();
        document.append(
            words(&number, (x, y + radius * 0.46), radius * 1.3, INK).set("text-anchor", "middle"),
        );
    }
    for layer in layers.iter().filter(|layer| !layer.label.is_empty()) {
        let (x, y) = layer.reading.handle().point().position();
        let (x, y, size) = (x * scale, ((y - 0.55) * scale).max(22.0 * zoom), 19.0 * zoom);
        let width = size * (0.55 * layer.label.chars().count() as f32 + 0.8);
        document.append(
            Rectangle::new()
                .set("x", x - width / 2.0)
                .set("y", y - size)
                .set("width", width)
                .set("height", size * 1.35)
                .set("rx", 4)
                .set("fill", PAPER),
        );
        document.append(
            words(&layer.label, (x, y), size, &layer.colour())
                .set("text-anchor", "middle")
                .set("stroke", layer.colour())
                .set("stroke-width", 0.6 * zoom),
        );
    }
    Ok(document.to_string())
}

/// A side's picture counts only the units on it, since a gap would tell of a hidden one.
fn number(view: &View, unit: UnitId) -> usize {
    let earlier = view.units[..unit.0].iter();
    1 + earlier.filter(|other| view.viewer == Viewer::All || other.stands_at().is_some()).count()
}

/// Pixels to a cell.
fn scale_of(view: &View) -> f32 {
    (LONGEST_SIDE / view.map.width().max(view.map.height()) as f32).clamp(1.0, LARGEST_CELL).floor()
}

pub(super) fn draw_map(
    board: &mut Group,
    extras: &SceneExtras,
    view: &View,
) -> Result<(), PictureError> {
    // With nothing to hide, the level's picture goes in by itself, which keeps its detail.
    if let Some((underlay, bitmap)) = extras.picture.as_ref().filter(|_| view.viewer == Viewer::All)
    {
        let bare = square(Cell::new(0, 0), &format!("#{:06x}", palette::BARE_FLOOR));
        board.append(bare.set("width", view.map.width()).set("height", view.map.height()));
        board.append(image(bitmap, underlay.top_left, underlay.size(view.map))?);
    }
    board.append(Canvas::of_map(extras, view, scale_of(view))?.image()?);
    Ok(())
}

fn draw_area(board: &mut Group, view: &View, layer: &Layer) {
    let (reading, colour) = (&layer.reading, &layer.colour());
    for cell in reading.area.affected() {
        board.append(square(cell, colour).set("opacity", 0.45).set("class", "affected"));
    }
    for &cell in &reading.area.blocked {
        let (x, y) = cell.centre().position();
        board.append(square(cell, "#000000").set("opacity", 0.4).set("class", "blocked"));
        for slant in [0.15, -0.15] {
            board.append(line([(x - 0.15, y - slant), (x + 0.15, y + slant)], INK, 0.04));
        }
    }
    for edge in outline(&view.map.grid, reading) {
        board.append(line(edge, colour, 0.06));
    }
    board.append(disc(reading.area.origin.point(), 0.1, INK));
    for victim in reading.victims(view) {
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

/// Each line with its colour.
fn legend(extras: &SceneExtras, view: &View, layers: &[Layer]) -> Vec<(String, String)> {
    let key = format!(
        "A cell is {}. Tinted cells are affected, and walls keep an area out of crossed ones.",
        view.map.grid.cell
    );
    let mut paragraphs = vec![(extras.name.clone(), INK.to_owned()), (key, INK.into())];
    for layer @ Layer { label, reading, .. } in layers {
        let shape = reading.probe.template.describe(view.library(), &view.map.grid);
        let title = if label.is_empty() { shape } else { format!("{label} ({shape})") };
        paragraphs.extend([
            (String::new(), INK.into()),
            (format!("{title}, from {}.", reading.area.origin), layer.colour()),
        ]);
        paragraphs.extend(
            reading
                .beyond
                .map(|range| (format!("This is beyond its range of {range}."), GOLD.into())),
        );
        paragraphs.push((
            if reading.aim.caught.is_empty() { "Nobody is caught." } else { "Caught:" }.into(),
            INK.into(),
        ));
        for victim in reading.victims(view) {
            let unit = view.unit(victim.unit);
            paragraphs.push((
                format!("{} {}", number(view, unit.id), victim.summary(view)),
                side_colour(unit.side()),
            ));
        }
    }
    paragraphs.extend([(String::new(), INK.into()), ("On the map:".into(), INK.into())]);
    for (side, name) in (0..).map(SideId).zip(&view.scenario.sides) {
        let own: Vec<String> = view
            .units
            .iter()
            .filter(|unit| unit.side() == side && unit.stands_at().is_some())
            .map(|unit| format!("{}\u{a0}{}", number(view, unit.id), unit.name()))
            .collect();
        paragraphs.extend(
            (!own.is_empty()).then(|| (format!("{name}: {}", own.join(", ")), side_colour(side))),
        );
    }
    let things: Vec<String> = view
        .things
        .iter()
        .filter(|thing| is_shown(view, thing) && !is_crate(thing))
        .filter_map(|thing| Some(format!("{} at {}", thing.name, thing.at()?)))
        .collect();
    paragraphs.extend(
        (!things.is_empty()).then(|| (format!("Things: {}", things.join(", ")), INK.into())),
    );
    let wrap = |(text, colour): (String, String)| {
        let mut lines = vec![String::new()];
        for word in text.split_ascii_whitespace() {
            match lines.last_mut().filter(|line| {
                line.is_empty() || line.chars().count() + word.chars().count() < LETTERS_A_LINE
            }) {
                Some(line) => *line += &format!("{word} "),
                None => lines.push(format!("{word} ")),
            }
        }
        lines.into_iter().map(move |line| (line, colour.clone()))
    };
    paragraphs.into_iter().flat_map(wrap).collect()
}
