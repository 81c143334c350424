//! Attacks and other tests, from the aim to the wound.

pub mod aiming;
pub mod areas;
pub mod attacks_and_saves;
pub mod bonus;
pub mod conditions;
pub mod cover;
pub mod damage;
pub mod great_blows;
pub mod harm;
pub mod health;

pub mod pending_harm;
