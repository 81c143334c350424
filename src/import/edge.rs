//! Walls as a level writes them, in fractions of a cell.

use std::fmt;

use serde::{Deserialize, Serialize};

/// The widest gap between a portal and its wall that is taken for a slip, in cells.
pub(super) const CRACK: f64 = 0.15;
/// How far a patch runs on into what it meets, so that no rounding opens the crack again.
pub(super) const OVERLAP: f64 = 0.005;
/// The cosine of the widest angle at which one edge still lies along another.
const PARALLEL: f64 = 0.9;

/// In cells.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(from = "(f64, f64)")]
pub struct Vertex {
    pub x: f64,
    pub y: f64,
}

impl Vertex {
    pub(super) fn distance(self, other: Self) -> f64 {
        // Unlike `hypot`, a square root rounds the same way on every machine.
        let (dx, dy) = (self.x - other.x, self.y - other.y);
        (dx * dx + dy * dy).sqrt()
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

/// What a level says of a thin door, besides its ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct DoorKind {
    pub open: bool,
    pub glazed: bool,
    pub secret: bool,
    pub locked: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Edge(pub Vertex, pub Vertex);

impl Edge {
    pub(super) fn length(self) -> f64 {
        self.0.distance(self.1)
    }

    /// From 0 at its start to 1 at its end.
    pub(super) fn at(self, along: f64) -> Vertex {
        Vertex {
            x: self.0.x + (self.1.x - self.0.x) * along,
            y: self.0.y + (self.1.y - self.0.y) * along,
        }
    }

    /// How far along this a point lies, as for [`Self::at`].
    fn along(self, point: Vertex) -> f64 {
        let ahead = (point.x - self.0.x) * (self.1.x - self.0.x)
            + (point.y - self.0.y) * (self.1.y - self.0.y);
        let length = self.length();
        ahead / (length * length)
    }

    pub(super) fn nearest_to(self, point: Vertex) -> Vertex {
        self.at(self.along(point).clamp(0.0, 1.0))
    }

    pub fn distance_to(self, point: Vertex) -> f64 {
        self.nearest_to(point).distance(point)
    }

    /// As an item of a level's `doors`.
    pub fn door_text(self, DoorKind { open, glazed, secret, locked }: DoorKind) -> String {
        let flags = [("open", open), ("glazed", glazed), ("secret", secret), ("locked", locked)];
        let flags = flags.iter().filter(|(_, holds)| *holds);
        let flags: String = flags.map(|(name, _)| format!(", {name}: true")).collect();
        format!("(from: {}, to: {}{flags})", self.0, self.1)
    }

    /// The points of each run of edges that follow on from one another.
    pub fn runs(edges: &[Self]) -> impl Iterator<Item = Vec<Vertex>> {
        let runs = edges.chunk_by(|before, after| before.1 == after.0);
        runs.map(|run| [run[0].0].into_iter().chain(run.iter().map(|edge| edge.1)).collect())
    }

    /// As items of a level's `walls` or `windows`.
    pub fn run_texts(edges: &[Self]) -> Vec<String> {
        let text = |run: Vec<Vertex>| {
            format!("[{}]", Vec::from_iter(run.iter().map(Vertex::to_string)).join(", "))
        };
        Self::runs(edges).map(text).collect()
    }

    /// What is left of this where `other` lies along it.
    pub fn without(self, other: Self) -> Vec<Self> {
        let (start, end) = (other.along(self.0), other.along(self.1));
        let is_parallel = (end - start).abs() * other.length() > PARALLEL * self.length();
        let overlaps = start.max(end) > 0.0 && start.min(end) < 1.0;
        let is_close = [start, end].into_iter().all(|along| {
            other.distance_to(self.at((along.clamp(0.0, 1.0) - start) / (end - start))) <= CRACK
        });
        if !(is_parallel && overlaps && is_close && other.length() > 2.0 * CRACK) {
            return vec![self];
        }
        // Each stub runs to the other's own end, which leaves no crack where they were not quite in line.
        let passed_end = |along: f64| {
            (!(0.0..=1.0).contains(&along)).then_some(if along < 0.0 { other.0 } else { other.1 })
        };
        let stubs = [
            passed_end(start).map(|tip| Self(self.0, tip)),
            passed_end(end).map(|tip| Self(tip, self.1)),
        ];
        stubs.into_iter().flatten().filter(|stub| stub.0 != stub.1).collect()
    }

    pub(super) fn lengthened(self) -> Self {
        Self(self.0, self.at(1.0 + OVERLAP / self.length()))
    }

    /// The part that is on a map of this size, to four places, if it has any length.
    pub fn clipped(self, size: Vertex) -> Option<Self> {
        let (mut first, mut last) = (0.0_f64, 1.0_f64);
        for (from, to, most) in [(self.0.x, self.1.x, size.x), (self.0.y, self.1.y, size.y)] {
            if from == to {
                if !(0.0..=most).contains(&from) {
                    return None;
                }
                continue;
            }
            let (enters, leaves) = (-from / (to - from), (most - from) / (to - from));
            (first, last) = (first.max(enters.min(leaves)), last.min(enters.max(leaves)));
        }
        let round = |at: f64, most: f64| to_four_places(at).clamp(0.0, most).abs();
        let [from, to] = [first, last]
            .map(|along| self.at(along))
            .map(|at| Vertex { x: round(at.x, size.x), y: round(at.y, size.y) });
        (first < last && from.distance(to) > 0.0).then_some(Self(from, to))
    }
}

pub fn to_four_places(cells: f64) -> f64 {
    (cells * 10_000.0).round() / 10_000.0
}
