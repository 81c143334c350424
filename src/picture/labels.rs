//! The names on a handout's map.

use std::collections::HashMap;

use bevy::math::{Rect, Vec2, vec2};
use svg::{
    Node,
    node::element::{Group, Rectangle},
};

use super::{
    Picture, PictureError, fonts,
    scene::{DARK, LIGHT, line, side_colour, words},
};
use crate::{
    art::{LabelLayout, corner, is_crate, is_shown, position},
    content::Thing,
    grid::Footprint,
    rules::UnitId,
};

/// These are in points.
const SIZE: f32 = 14.0;
const PADDING: Vec2 = vec2(12.0, 6.0);
/// The legend has the rest of a longer name.
const MOST_LETTERS: usize = 22;
/// How far a figure's head rises above its cells, as a share of them.
const HEAD: f32 = 0.45;

/// A unit that is on the picture.
pub(super) struct NamedUnit {
    pub id: UnitId,
    place: Footprint,
    /// With a number, if it has namesakes.
    pub name: String,
    /// Where its name found no room, it is marked with a letter that the legend explains.
    pub mark: Option<String>,
}

struct Label {
    text: String,
    colour: String,
    place: Rect,
    about: Rect,
}

impl Picture<'_> {
    /// Only those on the picture are counted, since a gap would tell of a hidden one.
    pub(super) fn named_units(&self) -> Vec<NamedUnit> {
        let shown = self.view.units.iter().filter_map(|unit| Some((unit, unit.filled()?)));
        let shown: Vec<_> = shown.filter(|(_, place)| place.overlaps(self.part)).collect();
        let mut counts: HashMap<&str, (usize, usize)> = HashMap::new();
        for (unit, _) in &shown {
            counts.entry(unit.name()).or_default().0 += 1;
        }
        let mut units = Vec::new();
        for (unit, place) in shown {
            let (all, so_far) = counts.entry(unit.name()).or_default();
            *so_far += 1;
            let name =
                if *all > 1 { format!("{} {so_far}", unit.name()) } else { unit.name().into() };
            units.push(NamedUnit { id: unit.id, place, name, mark: None });
        }
        units
    }

    /// The props and items on the picture, but for crates.
    pub(super) fn named_things(&self) -> impl Iterator<Item = (&Thing, Footprint)> {
        let things =
            self.view.things.iter().filter(|own| is_shown(self.view, own) && !is_crate(own));
        let placed = things.filter_map(|&thing| Some((thing, thing.footprint()?)));
        placed.filter(|(_, place)| place.overlaps(self.part))
    }

    /// In points, of which a cell has `cell`. A label that finds no room is left out.
    pub(super) fn labels(&self, units: &mut [NamedUnit], cell: f32) -> Result<Group, PictureError> {
        let in_points = |at: Vec2| (at - corner(self.part.first)) * cell;
        let room = |place: Footprint, head: f32| {
            let (min, max) = (corner(place.first), corner(place.last) + 1.0);
            Rect { min: in_points(min - Vec2::Y * head * (max - min)), max: in_points(max) }
        };
        let bounds = room(self.part, 0.0);
        let figures = units.iter().map(|unit| room(unit.place, HEAD));
        let things = self.named_things().map(|(_, place)| room(place, 0.0));
        let (mut layout, mut labels) =
            (LabelLayout::new(bounds, figures.chain(things)), Vec::new());
        let mut add = |text: &str, colour: String, about: Rect, way: Vec2| {
            let text = shortened(text);
            let size = vec2(fonts::width(&words(&text, (0.0, 0.0), SIZE, LIGHT))?, SIZE) + PADDING;
            let place =
                (size.x <= bounds.width()).then(|| layout.place(size, about, way)).flatten();
            labels.extend(place.map(|place| Label { text, colour, place, about }));
            Ok::<_, PictureError>(place.is_some())
        };
        let mut marks = (0..).map(mark);
        for unit in units {
            let (colour, about) =
                (side_colour(self.view.unit(unit.id).side()), room(unit.place, HEAD));
            if !add(&unit.name, colour.clone(), about, Vec2::Y)? {
                let mark = marks.next().unwrap_or_default();
                unit.mark = add(&mark, colour, about, Vec2::Y)?.then_some(mark);
            }
        }
        for area in self.areas.iter().filter(|area| !area.label.trim().is_empty()) {
            let handle = in_points(position(area.reading.handle().point()));
            let about = Rect::from_center_size(
                handle.clamp(bounds.min, bounds.max),
                Vec2::splat(cell / 2.0),
            );
            add(&area.label, area.colour(), about, Vec2::NEG_Y)?;
        }
        for (thing, place) in self.named_things() {
            add(&thing.name, LIGHT.into(), room(place, 0.0), Vec2::Y)?;
        }
        Ok(draw(&labels))
    }
}

/// A to Z, then A2 to Z2, and so on.
fn mark(count: usize) -> String {
    let letter = char::from(b'A' + (count % 26) as u8);
    if count < 26 { letter.into() } else { format!("{letter}{}", count / 26 + 1) }
}

/// Its end stays, which tells namesakes apart.
fn shortened(text: &str) -> String {
    let letters: Vec<char> = text.chars().collect();
    if letters.len() <= MOST_LETTERS {
        return text.into();
    }
    let (start, end) = (&letters[..MOST_LETTERS - 6], &letters[letters.len() - 5..]);
    start.iter().chain(&['…']).chain(end).collect()
}

fn draw(labels: &[Label]) -> Group {
    let mut group = Group::new();
    // Each line reaches a little way in, so that a label between two units is plainly one's.
    for Label { colour, place, about, .. } in labels {
        let inner = about.inflate(-0.15 * about.size().min_element());
        let ends = LabelLayout::leader(*place, inner).map(Into::into);
        group.append(line(ends, DARK, 4.0));
        group.append(line(ends, colour, 2.0));
    }
    for Label { text, colour, place, .. } in labels {
        let plate = Rectangle::new()
            .set("class", "label")
            .set("x", place.min.x + 0.5)
            .set("y", place.min.y + 0.5)
            .set("width", place.width() - 1.0)
            .set("height", place.height() - 1.0)
            .set("rx", 4);
        group.append(plate.set("fill", colour.as_str()).set("stroke", DARK));
        let foot = (place.center().x, place.center().y + 0.35 * SIZE);
        let text = words(text, foot, SIZE, DARK).set("text-anchor", "middle");
        group.append(text.set("stroke", DARK).set("stroke-width", 0.5));
    }
    group
}
