//! Tidying an export's walls and portals: clipping them to the map, and closing their cracks.

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt,
};

use serde::Deserialize;

use crate::content::MOST_WALL_SEGMENTS;

/// The widest gap between a portal and its wall that is taken for a slip, in cells.
const CRACK: f64 = 0.15;
/// How far a patch runs on into what it meets, so that no rounding opens the crack again.
const OVERLAP: f64 = 0.005;

/// In cells.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(from = "(f64, f64)")]
pub struct Vertex {
    pub x: f64,
    pub y: f64,
}

impl Vertex {
    fn distance(self, other: Self) -> f64 {
        (self.x - other.x).hypot(self.y - other.y)
    }
}

impl From<(f64, f64)> for Vertex {
    fn from((x, y): (f64, f64)) -> Self {
        Self { x, y }
    }
}

impl fmt::Display for Vertex {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({:?}, {:?})", self.x, self.y)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Edge(pub Vertex, pub Vertex);

impl Edge {
    fn length(self) -> f64 {
        self.0.distance(self.1)
    }

    /// From 0 at its start to 1 at its end.
    fn at(self, along: f64) -> Vertex {
        Vertex {
            x: self.0.x + (self.1.x - self.0.x) * along,
            y: self.0.y + (self.1.y - self.0.y) * along,
        }
    }

    fn nearest_to(self, point: Vertex) -> Vertex {
        let ahead = (point.x - self.0.x) * (self.1.x - self.0.x)
            + (point.y - self.0.y) * (self.1.y - self.0.y);
        self.at((ahead / self.length().powi(2)).clamp(0.0, 1.0))
    }

    pub fn distance_to(self, point: Vertex) -> f64 {
        self.nearest_to(point).distance(point)
    }

    /// As an item of a level's `doors`.
    pub fn door_text(self, open: bool) -> String {
        format!("(from: {}, to: {}{})", self.0, self.1, if open { ", open: true" } else { "" })
    }

    /// As items of a level's `walls` or `windows`, with those that follow on from one another joined.
    pub fn run_texts(edges: &[Self]) -> Vec<String> {
        let text = |run: &[Self]| {
            let points = [run[0].0].into_iter().chain(run.iter().map(|edge| edge.1));
            format!("[{}]", points.map(|point| point.to_string()).collect::<Vec<_>>().join(", "))
        };
        edges.chunk_by(|before, after| before.1 == after.0).map(text).collect()
    }

    /// What is left of this where `other` lies along it.
    pub fn without(self, other: Self) -> Vec<Self> {
        let (dx, dy) = (self.1.x - self.0.x, self.1.y - self.0.y);
        let aside = |point: Vertex| {
            ((point.x - self.0.x) * dy - (point.y - self.0.y) * dx).abs() / self.length()
        };
        let along = |point: Vertex| {
            ((point.x - self.0.x) * dx + (point.y - self.0.y) * dy) / self.length().powi(2)
        };
        let (first, last) =
            if along(other.0) < along(other.1) { (other.0, other.1) } else { (other.1, other.0) };
        if aside(first).max(aside(last)) > CRACK
            || along(first) >= 1.0
            || along(last) <= 0.0
            || first.distance(last) <= 2.0 * CRACK
        {
            return vec![self];
        }
        // Each stub runs to the other's own end, which leaves no crack where they were not quite in line.
        let stubs = [
            (along(first) > 0.0).then_some(Self(self.0, first)),
            (along(last) < 1.0).then_some(Self(last, self.1)),
        ];
        stubs.into_iter().flatten().collect()
    }

    fn lengthened(self) -> Self {
        Self(self.0, self.at(1.0 + OVERLAP / self.length()))
    }

    /// The part that is on a map of this size, to four places, if it has any length.
    pub fn clipped(self, size: Vertex) -> Option<Self> {
        let (mut first, mut last) = (0.0_f64, 1.0_f64);
        for (from, to, most) in [(self.0.x, self.1.x, size.x), (self.0.y, self.1.y, size.y)] {
            if from == to {
                (0.0..=most).contains(&from).then_some(())?;
                continue;
            }
            let (enters, leaves) = (-from / (to - from), (most - from) / (to - from));
            (first, last) = (first.max(enters.min(leaves)), last.min(enters.max(leaves)));
        }
        let round =
            |at: f64, most: f64| ((at * 10_000.0).round() / 10_000.0).clamp(0.0, most).abs();
        let [from, to] = [first, last]
            .map(|along| self.at(along))
            .map(|at| Vertex { x: round(at.x, size.x), y: round(at.y, size.y) });
        (first < last && from.distance(to) > 0.0).then_some(Self(from, to))
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Portal {
    pub edge: Edge,
    /// Otherwise it is a window.
    pub is_door: bool,
}

pub struct Outlines {
    pub walls: Vec<Edge>,
    pub portals: Vec<Portal>,
}

impl Outlines {
    pub fn tidy(walls: Vec<Edge>, portals: Vec<Portal>, size: Vertex) -> Self {
        let mut walls: Vec<Edge> =
            walls.into_iter().filter_map(|wall| wall.clipped(size)).collect();
        let portals: Vec<Portal> = unframed(&portals)
            .into_iter()
            .filter_map(|portal| Some(Portal { edge: portal.edge.clipped(size)?, ..portal }))
            .collect();
        let (near_walls, near_portals) = (
            Blocks::of(walls.iter().copied()),
            Blocks::of(portals.iter().map(|portal| portal.edge)),
        );
        let mut patches = Vec::new();
        for (index, &Portal { edge, .. }) in portals.iter().enumerate() {
            for ending in [edge, Edge(edge.1, edge.0)] {
                let walls: Vec<Edge> =
                    near_walls.around(ending.1).map(|wall| walls[wall]).collect();
                let later = near_portals
                    .around(ending.1)
                    .filter(|&other| other > index)
                    .map(|other| portals[other].edge)
                    .collect();
                patches.extend(
                    [walls, later]
                        .into_iter()
                        .filter_map(|others| patch(ending, &others)?.clipped(size)),
                );
            }
        }
        walls.extend(patches);
        Self { walls, portals }
    }
}

/// The numbers of the edges that pass through each square block of cells.
struct Blocks(BTreeMap<(i32, i32), Vec<usize>>);

impl Blocks {
    const SIZE: f64 = 16.0;

    fn holding(point: Vertex) -> (i32, i32) {
        ((point.x / Self::SIZE) as i32, (point.y / Self::SIZE) as i32)
    }

    /// A level with more edges than are taken here is refused anyway.
    fn of(edges: impl Iterator<Item = Edge>) -> Self {
        let mut blocks = BTreeMap::<_, Vec<usize>>::new();
        for (number, edge) in edges.take(MOST_WALL_SEGMENTS).enumerate() {
            let steps = (edge.length() / Self::SIZE) as u32 + 1;
            (0..=steps).for_each(|step| {
                blocks
                    .entry(Self::holding(edge.at(f64::from(step) / f64::from(steps))))
                    .or_default()
                    .push(number)
            });
        }
        Self(blocks)
    }

    /// In their order, and with all that come within half a block of `point` among them.
    fn around(&self, point: Vertex) -> impl Iterator<Item = usize> {
        let (x, y) = Self::holding(point);
        let blocks =
            (x - 1..=x + 1).flat_map(|x| (y - 1..=y + 1).filter_map(move |y| self.0.get(&(x, y))));
        blocks.flatten().copied().collect::<BTreeSet<usize>>().into_iter()
    }
}

/// A short wall from the end of `portal` to the nearest of `others`, if it just misses that.
fn patch(portal: Edge, others: &[Edge]) -> Option<Edge> {
    let end = portal.1;
    if others.iter().any(|other| other.0 == end || other.1 == end) {
        return None;
    }
    let gaps = others.iter().map(|other| (Edge(end, other.nearest_to(end)), other));
    let (gap, other) = gaps
        .filter(|(gap, _)| gap.length() <= CRACK)
        .min_by(|a, b| a.0.length().total_cmp(&b.0.length()))?;
    Some(match [other.0, other.1].into_iter().find(|tip| tip.distance(gap.1) < OVERLAP) {
        Some(tip) => Edge(end, tip),
        None if gap.length() < OVERLAP / 100.0 => Edge(end, portal.lengthened().1),
        None => gap.lengthened(),
    })
}

/// Some exporters draw one door as a thin frame of four portals. Each such becomes its long axis.
fn unframed(mut portals: &[Portal]) -> Vec<Portal> {
    let mut single = Vec::new();
    while let Some(&first) = portals.first() {
        let frame =
            portals.first_chunk::<4>().map(|sides| sides.map(|side| side.edge)).filter(|sides| {
                (0..4).all(|side| sides[side].1.distance(sides[(side + 1) % 4].0) < OVERLAP)
            });
        let axis = frame.and_then(|sides| {
            let short = usize::from(sides[1].length() < sides[0].length());
            (sides[short].length() < 0.5)
                .then(|| Edge(sides[short].at(0.5), sides[short + 2].at(0.5)))
        });
        single.push(Portal { edge: axis.unwrap_or(first.edge), ..first });
        portals = &portals[if axis.is_some() { 4 } else { 1 }..];
    }
    single
}
