//! Tidying an export's walls and portals: clipping them to the map, clearing doorways and closing cracks.

use std::collections::{BTreeMap, BTreeSet};

use super::edge::{CRACK, DoorKind, Edge, OVERLAP, Vertex};
use crate::content::MOST_WALL_SEGMENTS;

/// What is narrower than this is part of a door's frame, in cells.
const FRAME: f64 = 0.5;

#[derive(Clone, Copy, Debug)]
pub struct Portal {
    pub edge: Edge,
    pub kind: DoorKind,
}

#[derive(Default)]
pub struct Outlines {
    pub walls: Vec<Edge>,
    pub windows: Vec<Edge>,
    pub portals: Vec<Portal>,
}

impl Outlines {
    /// What is on a map of this size.
    pub fn clipped(self, size: Vertex) -> Self {
        let [walls, windows] = [self.walls, self.windows]
            .map(|edges| edges.into_iter().filter_map(|edge| edge.clipped(size)).collect());
        let clip = |portal: Portal| Some(Portal { edge: portal.edge.clipped(size)?, ..portal });
        Self { walls, windows, portals: self.portals.into_iter().filter_map(clip).collect() }
    }

    /// The map is `size`, and its picture runs between two corners.
    pub fn tidied(mut self, picture: Edge, size: Vertex) -> Self {
        let doors = self.portals.iter().map(|portal| portal.edge);
        let edges = Vec::from_iter(doors.chain(self.walls.iter().chain(&self.windows).copied()));
        self.walls.extend(across_the_margin(&edges, picture, size));
        let Self { walls, windows, portals } = self.clipped(size);
        let (portals, frames) = one_to_a_doorway(&portals);
        let mut walls = with_doorways([walls, frames].concat(), &portals);
        let windows = with_doorways(windows, &portals);
        let jambs = [&walls[..], &windows].concat();
        let (near_walls, near_portals) = (
            Blocks::of(jambs.iter().copied()),
            Blocks::of(portals.iter().map(|portal| portal.edge)),
        );
        let mut patches = Vec::new();
        for (index, &Portal { edge, .. }) in portals.iter().enumerate() {
            for ending in [edge, Edge(edge.1, edge.0)] {
                let walls: Vec<Edge> =
                    near_walls.around(ending.1).map(|wall| jambs[wall]).collect();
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
        Self { walls, windows, portals }
    }
}

/// Where portals overlap, a solid one is kept before a glazed one, and then the longer.
/// Also gives the slivers that are left of the others, which are walls.
fn one_to_a_doorway(portals: &[Portal]) -> (Vec<Portal>, Vec<Edge>) {
    let near = Blocks::of(portals.iter().map(|portal| portal.edge));
    let rank = |index: usize| (portals[index].kind.glazed, -portals[index].edge.length(), index);
    let (mut kept, mut frames) = (Vec::new(), Vec::new());
    for (index, &portal) in portals.iter().enumerate() {
        let mut pieces = vec![portal.edge];
        for other in near.around(portal.edge.at(0.5)).filter(|&other| rank(other) < rank(index)) {
            pieces = pieces.iter().flat_map(|piece| piece.without(portals[other].edge)).collect();
        }
        for edge in pieces {
            if edge.length() < FRAME.min(portal.edge.length() - OVERLAP) {
                frames.push(edge);
            } else {
                kept.push(Portal { edge, ..portal });
            }
        }
    }
    (kept, frames)
}

/// Cuts the walls where a portal lies on them, as a freestanding door may.
fn with_doorways(walls: Vec<Edge>, portals: &[Portal]) -> Vec<Edge> {
    let near = Blocks::of(walls.iter().copied());
    let mut pieces: Vec<Vec<Edge>> = walls.into_iter().map(|wall| vec![wall]).collect();
    for &Portal { edge, .. } in portals {
        for wall in near.around(edge.at(0.5)) {
            pieces[wall] = pieces[wall].iter().flat_map(|piece| piece.without(edge)).collect();
        }
    }
    pieces.concat()
}

/// Extends the `edges` that end at the picture's border to the map's, so that nobody walks around them.
/// The map is `size`, and the picture runs between two corners.
fn across_the_margin(edges: &[Edge], Edge(first, last): Edge, size: Vertex) -> Vec<Edge> {
    let outward = |at: f64, first: f64, last: f64, most: f64| {
        [(first, 0.0), (last, most)]
            .into_iter()
            .find(|&(border, edge)| border != edge && (at - border).abs() <= CRACK)
            .map(|(_, edge)| edge)
    };
    let stubs = |end: Vertex| {
        [
            outward(end.x, first.x, last.x, size.x).map(|x| Edge(end, Vertex { x, ..end })),
            outward(end.y, first.y, last.y, size.y).map(|y| Edge(end, Vertex { y, ..end })),
        ]
    };
    edges.iter().flat_map(|edge| [edge.0, edge.1]).flat_map(stubs).flatten().collect()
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
            for step in 0..=steps {
                blocks
                    .entry(Self::holding(edge.at(f64::from(step) / f64::from(steps))))
                    .or_default()
                    .push(number);
            }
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
pub fn unframed(mut portals: &[Portal]) -> Vec<Portal> {
    let mut single = Vec::new();
    while let Some(&first) = portals.first() {
        let frame =
            portals.first_chunk::<4>().map(|sides| sides.map(|side| side.edge)).filter(|sides| {
                (0..4).all(|side| sides[side].1.distance(sides[(side + 1) % 4].0) < OVERLAP)
            });
        let axis = frame.and_then(|sides| {
            let short = usize::from(sides[1].length() < sides[0].length());
            (sides[short].length() < FRAME)
                .then(|| Edge(sides[short].at(0.5), sides[short + 2].at(0.5)))
        });
        single.push(Portal { edge: axis.unwrap_or(first.edge), ..first });
        portals = &portals[if axis.is_some() { 4 } else { 1 }..];
    }
    single
}
