//! The `mindfield` program.

// The simulator makes many small, brief allocations, which take the system's allocator three times the work.
#[cfg(not(target_family = "wasm"))]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[cfg(not(target_family = "wasm"))]
fn main() -> std::process::ExitCode {
    #[cfg(feature = "gui")]
    let window: Option<mindfield::launch::OpenWindow> = Some(mindfield::client::open);
    #[cfg(not(feature = "gui"))]
    let window = None;
    mindfield::cli::main(window)
}

/// The page runs this, and so does each of its workers.
#[cfg(target_family = "wasm")]
fn main() {
    use mindfield::{campaign, client, session, sim, task};

    match task::own_service() {
        Some(name) => {
            task::serve::<session::AiService>(&name);
            task::serve::<sim::SimulationService>(&name);
            task::serve::<campaign::FreshSkirmishService>(&name);
        }
        None => _ = client::open(client::opening_of_page()),
    }
}
