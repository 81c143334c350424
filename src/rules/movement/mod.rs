//! Walking, flying, teleporting and being knocked back.

pub mod climbing_and_falling;
pub mod ground;
pub mod knockback;
pub mod pace;
pub mod shoving;
pub mod space;
pub mod teleports;
pub mod walking;
