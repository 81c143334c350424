//! Geometry on a square grid, in integers only. It knows nothing of units or powers.

mod angle;
mod area;
mod bundle;
mod cache;
mod cell;
mod cell_set;
mod cover;
mod door;
mod footprint;
mod length;
mod line;
mod map;
mod measuring;
mod path;
mod shape;
mod sight;
mod terrain;

pub use angle::{Angle, AngleError};
pub use area::{Area, AreaError};
pub use cell::{Cell, Direction, Spot};
pub use cell_set::CellSet;
pub use cover::Cover;
pub use door::Door;
pub use footprint::{Footprint, Size};
pub use length::{Length, LengthError, LengthUnit};
pub use line::{Point, Segment};
pub use map::{Map, Wall, WallKind};
pub use measuring::{ConeRule, DistanceRule, GridRules, Reach, Travel};
pub use path::{Footing, Routes, Search};
pub use shape::Shape;
pub use sight::Lines;
pub use terrain::Terrain;
