//! Mindfield: tactical psionic combat on a grid.
//!
//! Each module uses only those listed before it: `grid`, `dice`, `content`, `rules`, `preview`,
//! `ai`, `task`, `storage`, `script`, `session`, `sim`, `campaign`, `profile`, `import`, `art`,
//! `picture`, `export`, `sound`, `editor`, `launch`, and then `cli` and `client`, which do not use
//! each other. Nothing before `task` touches files, clocks or threads.

pub mod ai;
pub mod art;
pub mod campaign;
#[cfg(not(target_family = "wasm"))]
pub mod cli;
#[cfg(feature = "gui")]
pub mod client;
pub mod content;
pub mod dice;
pub mod editor;
pub mod export;
pub mod grid;
pub mod import;
pub mod launch;
pub mod picture;
pub mod preview;
pub mod profile;
pub mod rules;
pub mod script;
pub mod session;
pub mod sim;
pub mod sound;
pub mod storage;
pub mod task;
