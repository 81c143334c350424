//! The drawings in `assets/art`, and which of them go where. The board and exported pictures both draw from here.
//!
//! Places are in cells from the map's top left, with `y` growing downwards.

mod drawing;
mod figures;
mod floor_plan;
mod label_layout;
mod light;
pub mod palette;
mod place;
mod props;
mod terrain;

pub use drawing::{Drawing, Layer};
pub use figures::{Figure, Pose, feet_of, side_ring};
pub use floor_plan::{FloorPlan, is_wall};
pub use label_layout::LabelLayout;
pub use light::{LEAST_LIT_SCALE, LIGHT_DETAIL, light};
pub use place::{SIDES, along, cell_under, centre, corner, middle_of, noise, position, whole};
pub use props::{fittings, is_crate, is_shown, thing_drawing};
pub use terrain::{floor, terrain, thin_walls};
