//! What happened, as data and in words.

pub mod event;
pub mod log;
pub mod narration;
pub mod phrases;
pub mod roll;
pub mod roll_words;
