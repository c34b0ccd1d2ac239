//! The `crossread` command.

use std::process::ExitCode;

/// Reading makes many small allocations on many threads, which the system's allocator is slow at.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    let usual = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if !crossread_formats::is_containing_panics() {
            usual(panic);
        }
    }));
    ExitCode::from(crossread_cli::run(std::env::args_os()))
}
