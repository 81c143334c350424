//! Attacks and other tests, from the aim to the wound.

pub mod aiming;
pub mod areas;
pub mod bonus;
pub mod conditions;
pub mod contests;
pub mod cover;
pub mod damage;
pub mod harm;
pub mod health;

pub mod peril;
