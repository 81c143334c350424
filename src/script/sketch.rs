//! A fight's map as text.

use std::fmt::Write;

use crate::{
    grid::{Cell, Segment, Terrain},
    rules::{UnitView, View, zones},
};

const WIDEST: i32 = 48;
const TALLEST: i32 = 40;

/// Draws the map, or the part of a large one around `focus`, with a key to the units on it.
/// `mark` may put a letter on any cell that has no unit. Thin walls between cells that it blanks are left out.
pub fn sketch(view: &View, focus: Cell, mark: impl Fn(Cell) -> Option<char>) -> String {
    let window = |at: i32, most: i32, size: i32| {
        let first = (at - most / 2).clamp(0, (size - most).max(0));
        first..(first + most).min(size)
    };
    let (columns, rows) =
        (window(focus.x, WIDEST, view.map.width()), window(focus.y, TALLEST, view.map.height()));
    let shown = |unit: &&UnitView| {
        unit.stands_at().is_some_and(|at| columns.contains(&at.x) && rows.contains(&at.y))
    };
    let lettered: Vec<(char, &UnitView)> =
        ('A'..='Z').chain(std::iter::repeat('U')).zip(view.units.iter().filter(shown)).collect();
    let letter = |cell: Cell| {
        let unit = lettered.iter().find(|(_, unit)| unit.fills(cell)).map(|&(letter, _)| letter);
        let zone = view
            .lasting
            .iter()
            .find(|zone| zone.covers(cell))
            .map(|zone| if zone.soak.is_some() { '0' } else { '^' });
        let thing = view
            .things
            .iter()
            .filter(|thing| thing.footprint().is_some_and(|place| place.holds(cell)))
            .map(|thing| if thing.bulky { '@' } else { '?' })
            .max();
        let lever = view.mechanisms.lever_at(cell).map(|_| '&');
        let zone = zone.filter(|_| zones::solid_at(view, cell).is_none());
        unit.or(mark(cell))
            .or(thing)
            .or(lever)
            .or(zone)
            .or(view.map.terrain(cell).map(Terrain::letter))
            .unwrap_or(' ')
    };
    let between = |from: Cell, to: Cell, solid: char| {
        let is_blank = [from, to].into_iter().all(|cell| mark(cell) == Some(' '));
        if is_blank { ' ' } else { thin_wall(view, from, to, solid) }
    };
    let mut text = String::from("    ");
    text.extend(columns.clone().map(|x| format!(" {}", x % 10)));
    for y in rows.clone() {
        let _ = write!(text, "\n{y:>4} ");
        text.extend(columns.clone().flat_map(|x| {
            [letter(Cell::new(x, y)), between(Cell::new(x, y), Cell::new(x + 1, y), '|')]
        }));
        let below: String = columns
            .clone()
            .flat_map(|x| [between(Cell::new(x, y), Cell::new(x, y + 1), '-'), ' '])
            .collect();
        if !below.trim().is_empty() {
            let _ = write!(text, "\n     {below}");
        }
    }
    if (columns.len(), rows.len()) != (view.map.width() as usize, view.map.height() as usize) {
        let _ = write!(
            text,
            "\n     (columns {} to {} of a {} by {} map)",
            columns.start,
            columns.end - 1,
            view.map.width(),
            view.map.height()
        );
    }
    for (letter, unit) in lettered {
        let _ = write!(text, "\n  {letter}  {}", status(view, unit));
    }
    text.lines().map(|line| format!("{}\n", line.trim_end())).collect()
}

/// The letter for any thin wall between two neighbours; `solid` is that of a plain one.
fn thin_wall(view: &View, from: Cell, to: Cell, solid: char) -> char {
    let line = Segment::between(from, to);
    let wall =
        view.map.walls().iter().find(|wall| view.map.contains(to) && wall.segment.touches(line));
    wall.map(|wall| wall.kind.terrain())
        .map_or(' ', |terrain| if terrain == Terrain::Wall { solid } else { terrain.letter() })
}

fn status(view: &View, unit: &UnitView) -> String {
    let is_open = view.commands(unit.id) || unit.is_read();
    let mut parts =
        Vec::from_iter(is_open.then(|| format!("HP {}/{}", unit.health.hp, unit.health.full)));
    parts.extend(
        (is_open && unit.pool.full.halves() > 0)
            .then(|| format!("psi {}/{}", unit.pool.left, unit.pool.full)),
    );
    parts.extend(unit.traits.conditions.iter().map(|condition| condition.to_string()));
    parts.extend(
        view.sustained_by(unit.id).map(|lasting| {
            format!("sustains {}", view.library().power(lasting.sustained.power).id)
        }),
    );
    let at = unit.at.map(|at| format!(" at {at}")).unwrap_or_default();
    format!(
        "{} ({}){at}{}{}",
        unit.identity.id,
        view.scenario.sides[unit.side().0],
        if parts.is_empty() { "" } else { ": " },
        parts.join(", ")
    )
}
