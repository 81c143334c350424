//! What a handout says beside its map.

use svg::{
    Node,
    node::element::{Circle, Group},
};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::{
    Picture,
    labels::NamedUnit,
    scene::{DARK, ShownArea, side_colour, words},
};
use crate::{
    content::SideId,
    grid::Spot,
    preview::Victim,
    rules::{UnitId, Viewer},
};

/// These are in points.
pub(super) const COLUMN: f32 = 440.0;
const LINE: f32 = 22.0;
const MARGIN: f32 = 18.0;
const LETTERS_A_LINE: usize = 52;

#[derive(Clone)]
enum Style {
    Title,
    /// With a dot of this colour.
    Heading(String),
    Item(String),
    Plain,
}

/// Each of its blocks of lines stays in one column.
pub(super) struct Legend(Vec<Vec<(Style, String)>>);

impl Legend {
    pub fn of(picture: &Picture, units: &[NamedUnit]) -> Self {
        let Picture { view, areas, .. } = picture;
        let mut key = format!("A cell is {}.", view.map.grid.cell);
        if !areas.is_empty() {
            key += " Tinted cells are affected.";
        }
        if areas.iter().any(|area| !area.reading.area.blocked.is_empty()) {
            key += " Crossed cells are shielded by walls.";
        }
        let blocks = Vec::from_iter(areas.iter().map(|area| describe_area(picture, area, units)));
        if areas
            .iter()
            .flat_map(|area| area.victims(view))
            .any(|victim| victim.landing.is_some_and(|landing| landing.at.is_some()))
        {
            key += " A gold line and ring show where a unit would most likely land.";
        }
        if let Viewer::Side(side) = view.viewer {
            key += &format!(" Blank cells are out of {}'s sight.", view.scenario.sides[side.0]);
        }
        let mut first = vec![(Style::Title, picture.extras.name.clone()), (Style::Plain, key)];
        for (side, name) in (0..).map(SideId).zip(&view.scenario.sides) {
            let own = units.iter().filter(|unit| view.unit(unit.id).side() == side);
            let own = Vec::from_iter(own.map(|NamedUnit { name, mark, .. }| {
                mark.as_ref().map_or_else(|| name.clone(), |mark| format!("{name}\u{a0}({mark})"))
            }));
            if !own.is_empty() {
                first.push((Style::Item(side_colour(side)), format!("{name}: {}", own.join(", "))));
            }
        }
        let things = Vec::from_iter(picture.named_things().map(|(thing, _)| thing.name.as_str()));
        if !things.is_empty() {
            first.push((Style::Plain, format!("Things: {}", things.join(", "))));
        }
        let wrapped = |block: Vec<_>| block.into_iter().flat_map(wrap).collect();
        Self([first].into_iter().chain(blocks).map(wrapped).collect())
    }

    /// In points from its own top left, with its height.
    pub fn draw(&self, columns: usize) -> (Group, f32) {
        let (mut group, mut heights) = (Group::new(), vec![MARGIN / 2.0; columns]);
        for block in &self.0 {
            let column =
                (0..columns).min_by(|&a, &b| heights[a].total_cmp(&heights[b])).unwrap_or(0);
            let (left, y) = (column as f32 * COLUMN + MARGIN, &mut heights[column]);
            for (style, text) in block {
                let (size, boldness, indent) = match style {
                    Style::Title => (22.0, 1.0, 0.0),
                    Style::Heading(_) => (15.0, 0.8, 20.0),
                    Style::Item(_) => (15.0, 0.3, 20.0),
                    Style::Plain => (15.0, 0.3, 0.0),
                };
                *y += LINE * size / 15.0;
                if let Style::Heading(colour) | Style::Item(colour) = style
                    && !colour.is_empty()
                {
                    let radius = if matches!(style, Style::Heading(_)) { 7 } else { 4 };
                    let dot =
                        Circle::new().set("cx", left + 7.0).set("cy", *y - 5.0).set("r", radius);
                    group.append(dot.set("fill", colour.as_str()).set("stroke", DARK));
                }
                let text = words(text, (left + indent, *y), size, DARK);
                group.append(text.set("stroke", DARK).set("stroke-width", boldness));
            }
            *y += MARGIN;
        }
        (group, heights.into_iter().fold(0.0, f32::max))
    }
}

fn describe_area(picture: &Picture, area: &ShownArea, units: &[NamedUnit]) -> Vec<(Style, String)> {
    let (view, ShownArea { label, reading, .. }) = (picture.view, area);
    let name = |id: UnitId| {
        units.iter().find(|unit| unit.id == id).map_or(view.name_of(id), |unit| &unit.name)
    };
    let whoever_at = |spot: Spot| match spot {
        Spot::Cell(cell) => view.standing_at(cell).map(|unit| name(unit.id)),
        Spot::Corner(_) => None,
    };
    let shape = reading.probe.describe(view);
    let shape = shape.strip_prefix("Plain: ").unwrap_or(&shape);
    let mut title = if label.is_empty() { shape.into() } else { format!("{label}: {shape}") };
    title.extend(reading.probe.from.and_then(whoever_at).map(|caster| format!(", from {caster}")));
    let middle = whoever_at(reading.area.origin).filter(|_| reading.shape.is_centred());
    title.extend(middle.map(|unit| format!(", centred on {unit}")));
    let note = |text: String| (Style::Item(String::new()), text);
    let mut block = vec![(Style::Heading(area.colour()), title)];
    block.extend(reading.beyond.map(|range| note(format!("This is beyond its range of {range}."))));
    if reading.aim.caught.is_empty() {
        block.push(note("Nobody is caught.".into()));
    }
    for victim in area.victims(view) {
        let unit = view.unit(victim.unit);
        let summary = describe_victim(picture, victim.clone(), name(unit.id));
        block.push((Style::Item(side_colour(unit.side())), summary));
    }
    block
}

fn describe_victim(picture: &Picture, mut victim: Victim, name: &str) -> String {
    let (view, unit) = (picture.view, picture.view.unit(victim.unit));
    let is_stranger = ![Viewer::All, Viewer::Side(unit.side())].contains(&view.viewer);
    if is_stranger && !unit.is_read() && !picture.options.enemy_numbers {
        victim.hide_numbers();
    }
    // A handout has no coordinates to look up.
    victim.hide_coordinates(view);
    victim.summary_as(view, name)
}

/// Only the first line has the dot.
fn wrap((style, text): (Style, String)) -> Vec<(Style, String)> {
    let most = if matches!(style, Style::Title) { LETTERS_A_LINE * 2 / 3 } else { LETTERS_A_LINE };
    let (mut lines, mut line) = (Vec::new(), String::new());
    for word in text.split_ascii_whitespace() {
        if !line.is_empty() && line.width() + word.width() > most {
            lines.push(std::mem::take(&mut line));
        }
        for letter in word.chars() {
            if line.width() + letter.width().unwrap_or(0) > most {
                lines.push(std::mem::take(&mut line));
            }
            line.push(letter);
        }
        line.push(' ');
    }
    lines.push(line);
    let later = match style {
        Style::Heading(_) => Style::Heading(String::new()),
        Style::Item(_) => Style::Item(String::new()),
        Style::Title | Style::Plain => style.clone(),
    };
    [style].into_iter().chain(std::iter::repeat(later)).zip(lines).collect()
}
