//! The `mindfield` program.

// The simulator makes many small, brief allocations, which take the system's allocator three times the work.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    #[cfg(feature = "gui")]
    let window: Option<mindfield::launch::OpenWindow> = Some(mindfield::client::open);
    #[cfg(not(feature = "gui"))]
    let window = None;
    mindfield::cli::main(window)
}
