//! A table's conventions: how big a cell is, and how distances and cones are measured.

use serde::{Deserialize, Serialize};

use super::{Angle, Cell, Direction, Length, Spot};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum DistanceRule {
    /// A straight line; a diagonal step costs √2.
    #[default]
    Exact,
    /// Every second diagonal costs double.
    Alternating,
    /// A diagonal costs the same as a straight step.
    Equal,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum ConeRule {
    /// 90° wide.
    #[default]
    Quarter,
    /// As wide at its end as it is long.
    Narrow,
}

impl ConeRule {
    /// How many times as far ahead as aside its edge runs.
    fn narrowing(self) -> i64 {
        match self {
            Self::Quarter => 1,
            Self::Narrow => 2,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct GridRules {
    pub cell: Length,
    pub distance: DistanceRule,
    pub cone: ConeRule,
}

impl Default for GridRules {
    fn default() -> Self {
        Self { cell: Length::yards(1), distance: DistanceRule::Exact, cone: ConeRule::Quarter }
    }
}

/// The cost of a walk as a count of steps, so that √2 is never rounded.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Travel {
    pub straight: u32,
    pub diagonal: u32,
}

impl Travel {
    pub fn plus(self, steps: u32, diagonal: bool) -> Self {
        if diagonal {
            Self { diagonal: self.diagonal + steps, ..self }
        } else {
            Self { straight: self.straight + steps, ..self }
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Reach {
    rule: DistanceRule,
    limit: u64,
}

impl Reach {
    #[inline]
    pub fn holds(self, from: Spot, to: Spot) -> bool {
        let (dx, dy) = from.offset_to(to);
        let travel = || GridRules::direct_travel(from, to);
        self.limit
            >= match self.rule {
                DistanceRule::Exact => (dx * dx + dy * dy) as u64,
                DistanceRule::Alternating => (travel().straight + travel().diagonal * 3 / 2).into(),
                DistanceRule::Equal => (travel().straight + travel().diagonal).into(),
            }
    }

    /// As [`Self::holds`], but a cell's neighbours are always in range.
    #[inline]
    pub fn ranges(self, from: Cell, to: Cell) -> bool {
        self.holds(from.into(), to.into()) || from.touches(to)
    }
}

impl GridRules {
    /// Whether `to` is no farther than `length` from `from`.
    pub fn within(&self, from: Spot, to: Spot, length: Length) -> bool {
        self.reach(length).holds(from, to)
    }

    /// A length made ready to be compared with many distances.
    #[inline]
    pub fn reach(&self, length: Length) -> Reach {
        let (most, cell) =
            (length.micrometres().unsigned_abs(), self.cell.micrometres().unsigned_abs());
        let limit = match (self.distance, (2 * most).checked_pow(2).zip(cell.checked_pow(2))) {
            (DistanceRule::Exact, Some((most, cell))) => most / cell,
            (DistanceRule::Exact, None) => (u128::from(2 * most).pow(2) / u128::from(cell).pow(2))
                .try_into()
                .unwrap_or(u64::MAX),
            _ => most / cell,
        };
        Reach { rule: self.distance, limit }
    }

    /// As [`Self::within`], where `to` is also `rise` higher or lower.
    pub fn within_rising(&self, from: Spot, to: Spot, rise: Length, length: Length) -> bool {
        if rise == Length::ZERO {
            return self.within(from, to, length);
        }
        let (up, most) = (i128::from(rise.micrometres()), i128::from(length.micrometres()));
        let cell = i128::from(self.cell.micrometres());
        let Travel { straight, diagonal } = Self::direct_travel(from, to);
        match self.distance {
            DistanceRule::Exact => {
                let (dx, dy) = from.offset_to(to);
                i128::from(dx * dx + dy * dy) * cell * cell + 4 * up * up <= 4 * most * most
            }
            DistanceRule::Alternating => {
                let along = i128::from(straight + diagonal * 3 / 2) * cell;
                along.max(up) + along.min(up) / cell / 2 * cell <= most
            }
            DistanceRule::Equal => up <= most && self.within(from, to, length),
        }
    }

    /// As [`Self::within`], but a cell's neighbours and corners are always in range.
    pub fn in_range(&self, from: Cell, to: Spot, range: Length) -> bool {
        let (dx, dy) = Spot::Cell(from).offset_to(to);
        dx.abs().max(dy.abs()) <= 2 || self.within(from.into(), to, range)
    }

    /// Between a corner and a cell, rounding up reaches the cell's far corner.
    fn direct_travel(from: Spot, to: Spot) -> Travel {
        let (dx, dy) = from.offset_to(to);
        let [across, down] = [dx, dy].map(|halves| halves.unsigned_abs().div_ceil(2) as u32);
        Travel { straight: across.abs_diff(down), diagonal: across.min(down) }
    }

    /// Whether a walk fits in `budget`.
    pub fn affords(&self, travel: Travel, budget: Length) -> bool {
        let length = |cells: u32| self.cell.micrometres().saturating_mul(cells.into());
        let left = budget.micrometres().saturating_sub(length(travel.straight));
        let square = |length: i64| u128::from(length.unsigned_abs()).pow(2);
        left >= 0
            && match self.distance {
                DistanceRule::Exact => 2 * square(length(travel.diagonal)) <= square(left),
                DistanceRule::Alternating => length(travel.diagonal + travel.diagonal / 2) <= left,
                DistanceRule::Equal => length(travel.diagonal) <= left,
            }
    }

    /// Whether some steps in one direction fit in `budget`.
    #[inline]
    pub fn affords_steps(&self, steps: u32, direction: Direction, budget: Length) -> bool {
        self.affords(Travel::default().plus(steps, direction.is_diagonal()), budget)
    }

    /// A number that orders walks by their length.
    pub(super) fn rank(&self, travel: Travel) -> u64 {
        let (straight, diagonal) = match self.distance {
            // A convergent of √2 orders all walks shorter than its denominator exactly.
            DistanceRule::Exact => (15_994_428, 22_619_537),
            DistanceRule::Alternating => (2, 3),
            DistanceRule::Equal => (1, 1),
        };
        u64::from(travel.straight) * straight + u64::from(travel.diagonal) * diagonal
    }

    /// The length of a walk in thousandths of a cell. It is rounded, so [`Self::affords`] decides what fits.
    pub fn millicells(&self, travel: Travel) -> i64 {
        let diagonals = i64::from(travel.diagonal);
        i64::from(travel.straight) * 1000
            + match self.distance {
                DistanceRule::Exact => thousandths_of_root(2 * diagonals * diagonals),
                DistanceRule::Alternating => diagonals * 3 / 2 * 1000,
                DistanceRule::Equal => diagonals * 1000,
            }
    }

    /// As [`Self::millicells`], but faster, and only to within half a cell.
    pub fn roughly(&self, travel: Travel) -> i64 {
        i64::from(travel.straight) * 1000
            + i64::from(travel.diagonal) * [1414, 1500, 1000][self.distance as usize]
    }

    /// The distance between two cells in thousandths of a cell, whatever lies between.
    pub fn millicells_apart(&self, from: Cell, to: Cell) -> i64 {
        if self.distance != DistanceRule::Exact {
            return self.millicells(Self::direct_travel(from.into(), to.into()));
        }
        thousandths_of_root(i64::from(from.x - to.x).pow(2) + i64::from(from.y - to.y).pow(2))
    }

    /// How many whole cells fit in `length`.
    pub fn cells_in(&self, length: Length) -> i64 {
        length.micrometres() / self.cell.micrometres()
    }

    pub fn millicells_in(&self, length: Length) -> i64 {
        length.micrometres() * 1000 / self.cell.micrometres()
    }

    /// A distance in the unit that this table's cells are measured in.
    pub fn show(&self, millicells: i64) -> String {
        self.cell.show_scaled(millicells, self.cell.natural_unit())
    }

    /// Whether `offset` lies in a cone aimed along `aim`, edges included.
    pub fn in_cone(&self, aim: (i64, i64), offset: (i64, i64)) -> bool {
        let ahead = aim.0 * offset.0 + aim.1 * offset.1;
        let aside = (aim.0 * offset.1 - aim.1 * offset.0).abs();
        ahead > 0 && aside * self.cone.narrowing() <= ahead
    }

    /// As [`Self::in_cone`], where each also rises by some yards, and the cone may have an `angle` of its own.
    pub fn in_round_cone(
        &self,
        angle: Option<Angle>,
        aim: ((i64, i64), i32),
        offset: ((i64, i64), i32),
    ) -> bool {
        let (cell, two_yards) = (self.cell.micrometres(), Length::yards(2).micrometres());
        // The largest unit in which half a cell and a yard are both whole keeps the products small.
        let (mut unit, mut rest) = (cell, two_yards);
        while rest != 0 {
            (unit, rest) = (rest, unit % rest);
        }
        let [aim, offset] = [aim, offset].map(|((x, y), rise)| {
            [x * (cell / unit), y * (cell / unit), i64::from(rise) * (two_yards / unit)]
                .map(i128::from)
        });
        let dot = |one: [i128; 3], other: [i128; 3]| -> i128 {
            one.into_iter().zip(other).map(|(a, b)| a * b).sum()
        };
        if let Some(angle) = angle {
            return angle
                .spans(dot(aim, offset), dot(aim, aim).saturating_mul(dot(offset, offset)));
        }
        let (ahead, narrowing) = (dot(aim, offset), self.cone.narrowing().pow(2).into());
        ahead > 0
            && dot(aim, aim).saturating_mul(dot(offset, offset)).saturating_mul(narrowing)
                <= ahead.saturating_mul(ahead).saturating_mul(narrowing + 1)
    }
}

fn thousandths_of_root(square: i64) -> i64 {
    (square.unsigned_abs().saturating_mul(4_000_000).isqrt().div_ceil(2)).cast_signed()
}
