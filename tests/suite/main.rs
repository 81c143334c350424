//! The whole test suite, as one program so that Bevy is linked once.

mod ai;
mod ai_adepts;
mod ai_powers;
mod bad_input;
mod builds;
mod command_line;
mod editing;
mod fights;
mod geometry;
mod gm;
mod hidden;
mod import;
mod manual;
mod numbers;
mod paths;
mod previews;
mod random_play;
mod sessions;
mod sim;
mod source_numbers;
mod support;
