//! The shapes of areas, and which cells each holds where no wall is in the way.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Angle, Cell, DistanceRule, GridRules, Length, Spot};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Shape {
    /// Spreads this far from the point aimed at.
    Burst(Length),
    /// As a burst, but it stands whole, through any walls.
    Dome(Length),
    /// A burst with a hole: the inner radius, and the outer.
    Ring(Length, Length),
    /// Spreads as a burst does. This is its side, which runs with the grid.
    Square(Length),
    /// With no angle, it is the table's own cone.
    Cone(Length, #[serde(default, skip_serializing_if = "Option::is_none")] Option<Angle>),
    /// With no width, it takes the cells that it crosses.
    Line(Length, #[serde(default, skip_serializing_if = "Option::is_none")] Option<Length>),
    /// A straight run of cells from one towards another, both included.
    #[serde(rename = "Wall")]
    Run(Length),
}

impl Shape {
    /// Its outer radius, its side or its length.
    pub fn size(self) -> Length {
        let (Self::Burst(size)
        | Self::Dome(size)
        | Self::Ring(_, size)
        | Self::Square(size)
        | Self::Cone(size, _)
        | Self::Line(size, _)
        | Self::Run(size)) = self;
        size
    }

    pub fn with_size(self, size: Length) -> Self {
        match self {
            Self::Burst(_) => Self::Burst(size),
            Self::Dome(_) => Self::Dome(size),
            Self::Ring(inner, _) => Self::Ring(inner.min(size), size),
            Self::Square(_) => Self::Square(size),
            Self::Cone(_, angle) => Self::Cone(size, angle),
            Self::Line(_, width) => Self::Line(size, width),
            Self::Run(_) => Self::Run(size),
        }
    }

    /// How far it goes from its origin, corners aside.
    pub fn length(self) -> Length {
        if let Self::Square(side) = self { side.half() } else { self.size() }
    }

    /// Whether it spreads from the point aimed at, until walls stop it.
    pub fn bursts(self) -> bool {
        matches!(self, Self::Burst(_) | Self::Ring(..) | Self::Square(_))
    }

    /// Whether it lies around the point aimed at, rather than running towards it.
    pub fn is_centred(self) -> bool {
        self.bursts() || matches!(self, Self::Dome(_))
    }

    /// Whether its aim is only a direction.
    pub fn starts_at_caster(self) -> bool {
        matches!(self, Self::Cone(..) | Self::Line(..))
    }

    /// Whether it appears where it is, so that nothing stands between it and anyone.
    pub fn stands_whole(self) -> bool {
        matches!(self, Self::Dome(_) | Self::Run(_))
    }

    pub fn is_wall(self) -> bool {
        matches!(self, Self::Run(_))
    }

    /// Refuses measures that make no shape.
    pub fn checked(self) -> Result<Self, &'static str> {
        match self {
            Self::Ring(inner, outer) if inner > outer => {
                Err("a ring's inner radius comes first, and is no more than its outer")
            }
            Self::Line(_, Some(Length::ZERO)) => Err("a line's width must be more than 0"),
            _ => Ok(self),
        }
    }

    /// In words, with each length as `show` gives it.
    pub fn describe(self, show: impl Fn(Length) -> String) -> String {
        let size = show(self.size());
        match self {
            Self::Burst(_) => format!("burst of radius {size}"),
            Self::Dome(_) => format!("dome of radius {size}"),
            Self::Ring(inner, _) => format!("ring of radius {} to {size}", show(inner)),
            Self::Square(_) => format!("square of side {size}"),
            Self::Cone(_, None) => format!("cone of {size}"),
            Self::Cone(_, Some(angle)) => format!("cone of {size} and {angle}°"),
            Self::Line(_, None) => format!("line of {size}"),
            Self::Line(_, Some(width)) => format!("line of {size} by {}", show(width)),
            Self::Run(_) => format!("wall of up to {size}"),
        }
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.describe(|length| length.to_string()))
    }
}

impl GridRules {
    /// No cell of a shape is farther than this from its origin.
    pub fn bound(&self, shape: Shape) -> Length {
        match shape {
            Shape::Line(length, Some(width)) => length.plus(width).plus(self.cell),
            _ => shape.size(),
        }
    }

    /// Whether a shape holds a cell, on a map with no walls. `at` is what a cone, a line or a wall runs towards.
    #[inline]
    pub fn shape_holds(&self, shape: Shape, (origin, at): (Spot, Spot), cell: Cell) -> bool {
        let (aim, offset) = (origin.offset_to(at), origin.offset_to(cell.into()));
        let within = |length: Length| self.within(origin, cell.into(), length);
        let ahead = aim.0 * offset.0 + aim.1 * offset.1;
        // Whether the endless line through both points crosses the inside of the cell.
        let is_crossed = || (aim.0 * offset.1 - aim.1 * offset.0).abs() < aim.0.abs() + aim.1.abs();
        match shape {
            Shape::Burst(radius) | Shape::Dome(radius) => within(radius),
            Shape::Ring(inner, outer) => within(outer) && self.is_at_least(origin, cell, inner),
            Shape::Square(side) => self.cell.times(offset.0.abs().max(offset.1.abs())) <= side,
            Shape::Cone(length, None) => self.in_cone(aim, offset) && within(length),
            Shape::Cone(length, Some(angle)) => {
                angle.spans(ahead.into(), square(aim) * square(offset)) && within(length)
            }
            Shape::Line(length, None) => ahead > 0 && is_crossed() && within(length),
            Shape::Line(length, Some(width)) => self.in_wide_line(length, width, aim, offset),
            Shape::Run(length) => {
                let is_between = ahead > 0 && i128::from(ahead) <= square(aim) && is_crossed();
                offset == (0, 0) || (is_between && within(length.less(self.cell)))
            }
        }
    }

    fn is_at_least(&self, from: Spot, to: Cell, length: Length) -> bool {
        if self.distance != DistanceRule::Exact {
            return length.just_short().is_none_or(|less| !self.within(from, to.into(), less));
        }
        let [cell, length] = [self.cell, length].map(|own| i128::from(own.micrometres()));
        square(from.offset_to(to.into())) * cell * cell >= 4 * length * length
    }

    /// A rectangle, whose middle line is as long as the distance rule makes it. It leaves out the cell that it starts in.
    fn in_wide_line(
        &self,
        length: Length,
        width: Length,
        aim: (i64, i64),
        offset: (i64, i64),
    ) -> bool {
        let [cell, length, width] =
            [self.cell, length, width].map(|own| i128::from(own.micrometres()));
        let ahead = i128::from(aim.0 * offset.0 + aim.1 * offset.1) * cell;
        let aside = i128::from(aim.0 * offset.1 - aim.1 * offset.0) * cell;
        let (longer, shorter) = (aim.0.abs().max(aim.1.abs()), aim.0.abs().min(aim.1.abs()));
        let fits = |twice_aim: i64| ahead * i128::from(twice_aim) <= 4 * length * square(aim);
        offset != (0, 0)
            && ahead >= 0
            && aside.saturating_pow(2) <= width * width * square(aim)
            && match self.distance {
                DistanceRule::Exact => ahead.saturating_pow(2) <= 4 * length * length * square(aim),
                DistanceRule::Alternating => fits(2 * longer + shorter),
                DistanceRule::Equal => fits(2 * longer),
            }
    }
}

fn square((x, y): (i64, i64)) -> i128 {
    (x * x + y * y).into()
}
