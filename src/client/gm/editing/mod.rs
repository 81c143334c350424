//! The tabs that change a scene: its map, its pieces and its rosters.

pub mod map_tab;
pub mod pieces_tab;
pub mod roster_requests;
pub mod roster_tab;
