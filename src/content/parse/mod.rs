//! Reading and rewriting the text of a file: its faults, formulas and quantities.

pub mod fault;
pub mod formula;
pub mod quantity;
pub mod rewrite;
pub mod scaled;
pub mod source;
