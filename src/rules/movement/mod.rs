//! Walking, flying, teleporting and being knocked back.

pub mod ground;
pub mod heights;
pub mod knockback;
pub mod pace;
pub mod shoving;
pub mod space;
pub mod teleports;
pub mod walking;
