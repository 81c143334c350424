//! Floors, pits, low obstacles and walls.

use bevy_egui::egui::{Pos2, Rect, Shape, StrokeKind, Vec2};

use super::Canvas;
use crate::{
    client::{playback::point_position, theme},
    grid::{Cell, Map, Terrain, WallKind},
};

/// Below this size of cell, fine detail is only noise.
const DETAILED: f32 = 14.0;

/// A steady number from 0 to 1 for each cell and `salt`, so that ground varies but never shimmers.
pub fn noise(cell: Cell, salt: i32) -> f32 {
    let mixed =
        (cell.x * 7919 + cell.y * 104_729 + salt * 131).cast_unsigned().wrapping_mul(2_654_435_761);
    ((mixed ^ (mixed >> 15)).wrapping_mul(2_246_822_519) >> 24) as f32 / 255.0
}

fn part(canvas: &Canvas, cell: Cell, (left, top): (f32, f32), (right, bottom): (f32, f32)) -> Rect {
    Rect::from_min_max(canvas.within(cell, left, top), canvas.within(cell, right, bottom))
}

fn is_at(map: &Map, cell: Cell, (dx, dy): (i32, i32), test: impl Fn(Terrain) -> bool) -> bool {
    map.terrain(Cell::new(cell.x + dx, cell.y + dy)).is_some_and(test)
}

/// Over a picture, the floor is only a grid.
pub fn paint_ground(canvas: &Canvas, map: &Map, pictured: bool) {
    let edges = |cell: Cell| {
        let rect = canvas.rect(cell);
        [rect.with_max_x(rect.left() + 1.0), rect.with_max_y(rect.top() + 1.0)]
    };
    canvas.fill(
        canvas
            .visible_cells(map)
            .filter(|_| pictured)
            .flat_map(edges)
            .map(|edge| (edge, theme::faded(theme::NIGHT, 0.35))),
    );
    let cells = || canvas.visible_cells(map).filter_map(|cell| Some((cell, map.terrain(cell)?)));
    canvas.fill(cells().filter(|&(_, terrain)| !pictured || terrain != Terrain::Floor).flat_map(
        |(cell, terrain)| {
            let floor = if (cell.x + cell.y) % 2 == 0 { theme::FLOOR } else { theme::FLOOR_ALT }
                .lerp_to_gamma(theme::WALL_FACE, 0.16 * noise(cell, 3));
            let ground = match terrain {
                Terrain::Pit => bevy_egui::egui::Color32::BLACK.lerp_to_gamma(theme::NIGHT, 0.5),
                Terrain::Darkness => floor.lerp_to_gamma(theme::NIGHT, 0.7),
                Terrain::Rough => floor.lerp_to_gamma(theme::WOOD_DARK, 0.3),
                _ => floor,
            };
            // What stands north of a cell shades it, and a pit shows its far side.
            let shade = match terrain {
                Terrain::Pit => is_at(map, cell, (0, -1), |north| north != Terrain::Pit)
                    .then_some(theme::RAISED),
                _ => is_at(map, cell, (0, -1), Terrain::stops_lines)
                    .then(|| theme::faded(theme::NIGHT, 0.35)),
            };
            let grout = (terrain != Terrain::Pit)
                .then(|| (canvas.rect(cell), floor.lerp_to_gamma(theme::NIGHT, 0.35)));
            let inset =
                if canvas.scale() >= DETAILED && terrain != Terrain::Pit { 0.5 } else { 0.0 };
            let shade = shade.map(|colour| {
                (
                    part(
                        canvas,
                        cell,
                        (0.0, 0.0),
                        (1.0, if terrain == Terrain::Pit { 0.45 } else { 0.22 }),
                    ),
                    colour,
                )
            });
            let tile = canvas.rect(cell).shrink(inset);
            let bevel = (inset > 0.0).then(|| {
                (tile.with_max_y(tile.top() + 1.0), ground.lerp_to_gamma(theme::TEXT, 0.07))
            });
            let lee = is_at(map, cell, (-1, 0), Terrain::stops_lines).then(|| {
                (part(canvas, cell, (0.0, 0.0), (0.14, 1.0)), theme::faded(theme::NIGHT, 0.3))
            });
            grout.into_iter().chain([(tile, ground)]).chain(bevel).chain(shade).chain(lee)
        },
    ));
    let pits: Vec<Cell> =
        cells().filter(|&(_, terrain)| terrain == Terrain::Pit).map(|(cell, _)| cell).collect();
    for cell in pits {
        let rims = [
            ((0, -1), (0.0, 0.0), (1.0, 0.0)),
            ((0, 1), (0.0, 1.0), (1.0, 1.0)),
            ((-1, 0), (0.0, 0.0), (0.0, 1.0)),
            ((1, 0), (1.0, 0.0), (1.0, 1.0)),
        ];
        for (_, from, to) in rims
            .into_iter()
            .filter(|&(way, ..)| is_at(map, cell, way, |beside| beside != Terrain::Pit))
        {
            let ends = [canvas.within(cell, from.0, from.1), canvas.within(cell, to.0, to.1)];
            let dash = canvas.scale() / 6.0;
            canvas.painter.extend(Shape::dashed_line(
                &ends,
                canvas.stroke(0.06, theme::faded(theme::GOLD, 0.6)),
                dash,
                dash,
            ));
        }
    }
    for (cell, terrain) in cells().filter(|_| canvas.scale() >= DETAILED) {
        let scatter = |index: i32| {
            canvas.within(
                cell,
                0.15 + 0.7 * noise(cell, index),
                0.15 + 0.7 * noise(cell, index + 50),
            )
        };
        match terrain {
            Terrain::Rough => (0..7).for_each(|stone| {
                let size = canvas.scale() * (0.035 + 0.05 * noise(cell, stone + 99));
                canvas.painter.circle_filled(scatter(stone), size, theme::faded(theme::WOOD, 0.55));
            }),
            Terrain::Darkness => (0..3).for_each(|mote| {
                canvas.painter.circle_filled(scatter(mote), 1.0, theme::EDGE);
            }),
            _ => {}
        }
    }
}

pub fn paint_walls(canvas: &Canvas, map: &Map) {
    let cells = || canvas.visible_cells(map).filter_map(|cell| Some((cell, map.terrain(cell)?)));
    let is_wall = |terrain: Terrain| matches!(terrain, Terrain::Wall | Terrain::GoldWall);
    canvas.fill(cells().filter(|&(_, terrain)| is_wall(terrain)).flat_map(|(cell, terrain)| {
        let gilding = if terrain == Terrain::GoldWall { 0.55 } else { 0.0 };
        let (top, face) = (
            theme::WALL_TOP.lerp_to_gamma(theme::GOLD, gilding),
            theme::WALL_FACE.lerp_to_gamma(theme::WOOD, gilding),
        );
        let (rim, joint) =
            (top.lerp_to_gamma(theme::TEXT, 0.25), face.lerp_to_gamma(theme::NIGHT, 0.4));
        let is_open = |way| !is_at(map, cell, way, is_wall);
        let brow = if is_open((0, 1)) { 0.55 } else { 1.0 };
        // The top with its lit edges, and the face in two courses of blocks.
        let pieces = [
            (true, (0.0, 0.0), (1.0, 1.0), top),
            (is_open((0, -1)), (0.0, 0.0), (1.0, 0.05), rim),
            (is_open((-1, 0)), (0.0, 0.0), (0.05, brow), rim),
            (is_open((1, 0)), (0.94, 0.0), (1.0, brow), face),
            (brow < 1.0, (0.0, brow), (1.0, 1.0), face),
            (brow < 1.0, (0.0, 0.51), (1.0, brow), rim),
            (brow < 1.0, (0.0, 0.76), (1.0, 0.79), joint),
            (brow < 1.0, (0.0, 0.96), (1.0, 1.0), joint),
            (brow < 1.0, (0.24, brow), (0.27, 0.77), joint),
            (brow < 1.0, (0.74, 0.77), (0.77, 1.0), joint),
        ];
        pieces
            .into_iter()
            .filter(|&(shows, ..)| shows)
            .map(move |(_, from, to, colour)| (part(canvas, cell, from, to), colour))
    }));
    for (cell, terrain) in cells() {
        let frames =
            |way| i32::from(is_at(map, cell, way, |beside| beside.is_solid() || beside.is_door()));
        let upright = frames((0, -1)) + frames((0, 1)) > frames((-1, 0)) + frames((1, 0));
        // A part of a cell, turned to lie along the wall that the cell is set in.
        let along = |from: (f32, f32), to: (f32, f32)| {
            if upright {
                part(canvas, cell, (from.1, from.0), (to.1, to.0))
            } else {
                part(canvas, cell, from, to)
            }
        };
        let slab = |rect: Rect, fill, edge| {
            canvas.painter.rect(rect, 1.0, fill, canvas.stroke(0.04, edge), StrokeKind::Inside);
        };
        match terrain {
            Terrain::LowObstacle => paint_low_obstacle(canvas, cell),
            Terrain::Ice => {
                slab(
                    canvas.rect(cell).shrink(1.0),
                    theme::GLASS.lerp_to_gamma(theme::WALL_FACE, 0.35),
                    theme::TEXT,
                );
                canvas.painter.line_segment(
                    [canvas.within(cell, 0.2, 0.55), canvas.within(cell, 0.55, 0.2)],
                    canvas.stroke(0.05, theme::TEXT),
                );
            }
            Terrain::Window => {
                canvas.fill([(canvas.rect(cell), theme::WALL_FACE)]);
                slab(along((0.0, 0.3), (1.0, 0.7)), theme::faded(theme::GLASS, 0.4), theme::GLASS);
            }
            Terrain::ClosedDoor => {
                canvas.fill([(canvas.rect(cell), theme::WALL_FACE)]);
                slab(along((0.0, 0.25), (0.5, 0.75)), theme::WOOD, theme::WOOD_DARK);
                slab(along((0.5, 0.25), (1.0, 0.75)), theme::WOOD, theme::WOOD_DARK);
            }
            Terrain::OpenDoor => {
                slab(along((0.0, 0.1), (0.14, 0.9)), theme::WOOD, theme::WOOD_DARK);
                slab(along((0.86, 0.1), (1.0, 0.9)), theme::WOOD, theme::WOOD_DARK);
            }
            Terrain::Smoke => (0..4).for_each(|puff| {
                let at = canvas.within(
                    cell,
                    0.25 + 0.5 * noise(cell, puff),
                    0.25 + 0.5 * noise(cell, puff + 9),
                );
                canvas.painter.circle_filled(
                    at,
                    canvas.scale() * 0.36,
                    theme::faded(theme::MUTED, 0.2),
                );
            }),
            _ => {}
        }
    }
    paint_thin_walls(canvas, map);
}

/// Dark, and strapped to the floor, so that it is not taken for a loose crate.
fn paint_low_obstacle(canvas: &Canvas, cell: Cell) {
    let (lid, strap) = (
        theme::WOOD_DARK.lerp_to_gamma(theme::WOOD, 0.3),
        theme::STEEL.lerp_to_gamma(theme::NIGHT, 0.35),
    );
    let pieces = [
        ((0.08, 0.3), (0.98, 0.97), theme::faded(theme::NIGHT, 0.4)),
        ((0.06, 0.1), (0.94, 0.9), theme::WOOD_DARK.lerp_to_gamma(theme::NIGHT, 0.3)),
        ((0.06, 0.1), (0.94, 0.7), lid),
        ((0.22, 0.06), (0.32, 0.96), strap),
        ((0.68, 0.06), (0.78, 0.96), strap),
    ];
    canvas.fill(pieces.map(|(from, to, colour)| (part(canvas, cell, from, to), colour)));
}

/// `at` is its middle, on the screen.
pub fn paint_crate(canvas: &Canvas, at: Pos2) {
    let part = |from: (f32, f32), to: (f32, f32)| {
        let point = |(x, y): (f32, f32)| at + Vec2::new(x - 0.5, y - 0.5) * canvas.scale();
        Rect::from_min_max(point(from), point(to))
    };
    let (painter, lid) = (&canvas.painter, part((0.14, 0.1), (0.86, 0.72)));
    painter.rect_filled(part((0.16, 0.3), (0.93, 0.95)), 2.0, theme::faded(theme::NIGHT, 0.4));
    painter.rect_filled(part((0.14, 0.1), (0.86, 0.88)), 2.0, theme::WOOD_DARK);
    painter.rect_filled(lid, 2.0, theme::WOOD);
    if canvas.scale() >= DETAILED {
        let (inner, plank) = (
            lid.shrink2(Vec2::splat(canvas.scale() * 0.08)),
            canvas.stroke(0.03, theme::WOOD_DARK),
        );
        painter.rect_stroke(inner, 0.0, plank, StrokeKind::Middle);
        painter.line_segment([inner.left_bottom(), inner.right_top()], plank);
    }
}

fn paint_thin_walls(canvas: &Canvas, map: &Map) {
    let (painter, seen) = (&canvas.painter, canvas.painter.clip_rect());
    for wall in map.walls() {
        let ends = [wall.segment.from, wall.segment.to].map(|end| canvas.at(point_position(end)));
        if !seen.intersects(Rect::from_two_pos(ends[0], ends[1]).expand(canvas.scale())) {
            continue;
        }
        match wall.kind {
            WallKind::Wall => {
                painter.line_segment(
                    ends.map(|end| end + Vec2::new(0.03, 0.11) * canvas.scale()),
                    canvas.stroke(0.16, theme::WALL_FACE),
                );
                painter.line_segment(ends, canvas.stroke(0.16, theme::WALL_TOP));
            }
            WallKind::Window => {
                painter.line_segment(ends, canvas.stroke(0.16, theme::faded(theme::GLASS, 0.3)));
                painter.line_segment(ends, canvas.stroke(0.04, theme::GLASS));
            }
            WallKind::ClosedDoor => {
                painter.line_segment(ends, canvas.stroke(0.24, theme::WOOD_DARK));
                painter.line_segment(ends, canvas.stroke(0.15, theme::WOOD));
                if wall.glazed {
                    let pane = [0.15, 0.85].map(|share| ends[0].lerp(ends[1], share));
                    painter.line_segment(pane, canvas.stroke(0.12, theme::GLASS));
                }
            }
            WallKind::OpenDoor => {
                let dash = canvas.scale() / 9.0;
                painter.extend(Shape::dashed_line(
                    &ends,
                    canvas.stroke(0.05, if wall.glazed { theme::GLASS } else { theme::WOOD }),
                    dash,
                    dash,
                ));
            }
        }
        for end in ends {
            painter.circle_filled(end, canvas.scale() * 0.08, theme::WALL_TOP);
        }
    }
}
