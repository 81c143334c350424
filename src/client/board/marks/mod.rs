//! What is drawn on a board to explain it: ranges, areas, routes, ghosts and labels.

pub mod label;
pub mod label_layout;
mod shapes;

use bevy::{math::Affine2, prelude::*};
use bevy_egui::egui::Color32;

use super::{Label, room_of};
use crate::{
    art::{Figure, corner},
    content::{SideId, UnitId},
    grid::{Cell, Footprint},
};

pub fn plugin(app: &mut App) {
    app.add_plugins((shapes::plugin, label_layout::plugin));
}

/// How some cells are marked. Range, area and hazard differ in pattern, and not only in colour.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fill {
    /// The drawing that goes in each cell.
    pub(super) pattern: Option<&'static str>,
    /// Of the line around them all, as a share of the usual thickness.
    pub(super) edge: f32,
}

impl Fill {
    /// A faint tile in each.
    pub const RANGE: Self = Self::plain("marks/range");
    /// Solid.
    pub const AREA: Self = Self { pattern: Some("marks/area"), edge: 1.0 };
    /// Stripes.
    pub const HAZARD: Self = Self { pattern: Some("marks/hazard"), edge: 0.7 };
    /// Dots.
    pub const THREAT: Self = Self { pattern: Some("marks/threat"), edge: 0.5 };
    pub const BARRIER: Self = Self { pattern: Some("effects/dome"), edge: 0.5 };
    pub const GOAL: Self = Self { pattern: Some("terrain/goal"), edge: 0.6 };
    pub const OUTLINE: Self = Self { pattern: None, edge: 0.7 };
    /// Crossed out.
    pub const BLOCKED: Self = Self::plain("marks/blocked");

    pub const fn plain(pattern: &'static str) -> Self {
        Self { pattern: Some(pattern), edge: 0.0 }
    }
}

#[derive(Component, Clone, Debug, PartialEq)]
pub(super) enum Mark {
    Cells(Vec<Cell>, Fill, Color32),
    Line {
        points: Vec<Vec2>,
        thickness: f32,
        is_dashed: bool,
        colour: Color32,
        is_on_ground: bool,
    },
    /// A drawing that lies on the ground, or else over the figures.
    Sign {
        drawing: &'static str,
        place: Affine2,
        colour: Color32,
        is_on_ground: bool,
    },
    Ghost(Figure, Footprint),
    /// The shape of a side.
    Side(SideId, Affine2),
}

/// Each shape in the list is given an entity. Places and sizes are in cells.
#[derive(Component, Clone, Debug, Default, PartialEq)]
pub struct Marks {
    pub(super) shapes: Vec<Mark>,
    pub(super) labels: Vec<Label>,
    /// What no label may cover.
    pub(super) obstacles: Vec<Rect>,
    /// The most HP that some units stand to lose, which their gauges show.
    pub(super) wounds: Vec<(UnitId, i32)>,
}

impl Marks {
    pub fn cells(&mut self, cells: impl Into<Vec<Cell>>, fill: Fill, colour: Color32) {
        let cells = cells.into();
        if !cells.is_empty() {
            self.shapes.push(Mark::Cells(cells, fill, colour));
        }
    }

    /// The cells of a body.
    pub fn frame(&mut self, place: Footprint, colour: Color32) {
        self.cells(Vec::from_iter(place.cells()), Fill { edge: 0.8, ..Fill::RANGE }, colour);
    }

    /// On the ground. `thickness` is a share of the usual.
    pub fn line(&mut self, points: impl Into<Vec<Vec2>>, thickness: f32, colour: Color32) {
        self.shapes.push(Mark::Line {
            points: points.into(),
            thickness,
            is_dashed: false,
            colour,
            is_on_ground: true,
        });
    }

    pub fn dashes(&mut self, points: impl Into<Vec<Vec2>>, thickness: f32, colour: Color32) {
        self.shapes.push(Mark::Line {
            points: points.into(),
            thickness,
            is_dashed: true,
            colour,
            is_on_ground: true,
        });
    }

    /// Over the figures.
    pub fn arrow(&mut self, from: Vec2, to: Vec2, thickness: f32, colour: Color32) {
        let Some(way) = (to - from).try_normalize() else { return };
        let size = thickness.sqrt();
        let points = vec![from, to - way * 0.15 * size];
        self.shapes.push(Mark::Line {
            points,
            thickness,
            is_dashed: false,
            colour,
            is_on_ground: false,
        });
        let place = Affine2::from_cols(way * size, way.perp() * size, to);
        self.shapes.push(Mark::Sign { drawing: "marks/arrow", place, colour, is_on_ground: false });
    }

    /// One of the drawings in `assets/art`, on the ground.
    pub fn sign(&mut self, drawing: &'static str, at: Vec2, size: Vec2, colour: Color32) {
        let place = Affine2::from_scale_angle_translation(size, 0.0, at);
        self.shapes.push(Mark::Sign { drawing, place, colour, is_on_ground: true });
    }

    /// Over the figures.
    pub fn sign_in_air(&mut self, drawing: &'static str, at: Vec2, size: Vec2, colour: Color32) {
        let place = Affine2::from_scale_angle_translation(size, 0.0, at);
        self.shapes.push(Mark::Sign { drawing, place, colour, is_on_ground: false });
    }

    pub fn dot(&mut self, at: Vec2, size: f32, colour: Color32) {
        self.sign("marks/dot", at, Vec2::splat(size), colour);
    }

    pub fn ring(&mut self, at: Vec2, size: f32, colour: Color32) {
        self.sign("marks/ring", at, Vec2::splat(size), colour);
    }

    pub fn side_ring(&mut self, side: SideId, at: Vec2, size: f32) {
        self.shapes.push(Mark::Side(
            side,
            Affine2::from_scale_angle_translation(vec2(1.0, 1.6) * size, 0.0, at),
        ));
    }

    /// Corner brackets around some cells.
    pub fn brackets(&mut self, place: Footprint, colour: Color32) {
        let (from, to) = (corner(place.first), corner(place.last) + 1.0);
        self.sign("marks/cursor", from.midpoint(to), to - from, colour);
    }

    /// A unit, faintly, where it would end.
    pub fn ghost(&mut self, figure: Figure, place: Footprint) {
        self.shapes.push(Mark::Ghost(figure, place));
        self.obstacles.push(room_of(place));
    }

    pub fn label(&mut self, label: Label) {
        self.labels.push(label);
    }

    pub fn wound(&mut self, unit: UnitId, most: i32) {
        self.wounds.push((unit, most));
    }

    pub fn keep_clear(&mut self, rect: Rect) {
        self.obstacles.push(rect);
    }
}
