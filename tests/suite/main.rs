//! The whole test suite, as one program so that Bevy is linked once.

mod ai;
mod ai_adepts;
mod ai_powers;
mod bad_input;
mod builds;
mod ci;
mod command_line;
mod conditions;
mod course;
mod doors;
mod editing;
mod fights;
mod fuzz;
mod geometry;
mod gm;
mod hidden;
mod import;
#[cfg(unix)]
mod limits;
mod manual;
mod meeting;
mod numbers;
mod odds;
mod paths;
mod pictures;
mod players_view;
mod previews;
mod random_play;
mod safekeeping;
mod sessions;
mod sim;
mod source_numbers;
mod stored;
mod support;
mod writing;
