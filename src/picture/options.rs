//! What kind of picture is wanted, and of which part of the map.

use std::str::FromStr;

use crate::grid::{Footprint, Spot};

/// An inch, in print. A floor's drawing is not made much larger.
pub const MOST_CELL_PIXELS: u16 = 300;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PictureKind {
    /// The map with its units and areas, their names, and a legend.
    #[default]
    Handout,
    /// The ground and its props, with its edges on the grid.
    CleanMap,
    /// On a transparent ground, to lay over the clean map.
    AreasAlone,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Crop {
    /// A side's handout stops at what that side sees.
    #[default]
    Whole,
    AroundAreas,
    Cells(Footprint),
}

impl FromStr for Crop {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let cell = |text: &str| match text.parse() {
            Ok(Spot::Cell(cell)) => Some(cell),
            _ => None,
        };
        let corners = text.split_once("..").and_then(|(one, other)| cell(one).zip(cell(other)));
        let cells =
            corners.and_then(|(one, other)| super::box_around([one, other])).map(Self::Cells);
        cells
            .or((text == "areas").then_some(Self::AroundAreas))
            .ok_or("a part runs between two cells, as in 3,4..12,9, or is `areas`")
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PictureOptions {
    pub kind: PictureKind,
    pub crop: Crop,
    /// With none, the part's size decides.
    pub cell_pixels: Option<u16>,
    /// A side's legend gives the chances that would tell it its enemies' HP and stats.
    pub enemy_numbers: bool,
}
