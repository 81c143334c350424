//! Starting a fight, overruling it, rolling its real dice, and simulating it.

pub mod dice;
mod order_list;
pub mod overrule_tab;
pub mod sides;
pub mod simulator;
