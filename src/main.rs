//! The `mindfield` program.

fn main() -> std::process::ExitCode {
    #[cfg(feature = "gui")]
    let window: Option<mindfield::cli::Window> = Some(mindfield::client::open);
    #[cfg(not(feature = "gui"))]
    let window = None;
    mindfield::cli::main(window)
}
