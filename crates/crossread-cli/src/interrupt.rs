//! Ctrl-C, SIGTERM and SIGHUP: each stops at once, but leaves no half-written line, no half-written file and no progress bar.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};
use std::time::Duration;

use crate::{console, exit};

static STOPPING: AtomicBool = AtomicBool::new(false);
static WRITING: Mutex<()> = Mutex::new(());
static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// From now on, a signal to stop ends the process cleanly.
pub fn watch() {
    static WATCHING: Once = Once::new();
    // If the signal cannot be watched it keeps its default effect, which also stops the process.
    WATCHING.call_once(|| {
        let _ = ctrlc::set_handler(|| {
            let _writing = clean_up();
            console::note("interrupted");
            std::process::exit(exit::INTERRUPTED.into());
        });
        #[cfg(unix)]
        watch_termination();
    });
}

/// The process still dies of the signal, so that its parent can tell.
#[cfg(unix)]
fn watch_termination() {
    let wanted = [libc::SIGTERM, libc::SIGHUP].into_iter().filter(|&signal| !is_ignored(signal));
    let Ok(mut signals) = signal_hook::iterator::Signals::new(wanted) else { return };
    std::thread::spawn(move || {
        for signal in &mut signals {
            let _writing = clean_up();
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    });
}

/// Whether the run was started to outlive a signal, as by `nohup`.
#[cfg(unix)]
#[allow(unsafe_code, reason = "no safe call asks for a signal's action without setting it")]
fn is_ignored(signal: libc::c_int) -> bool {
    // SAFETY: zeroes are a valid `sigaction`, and with no new action the call only writes to it.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0 && action.sa_sigaction == libc::SIG_IGN
    }
}

/// Names a temporary file to remove if the run is interrupted.
pub fn remove_on_stop(path: PathBuf) {
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner).push(path);
}

/// Runs a write that a signal waits for.
pub fn whole<T>(write: impl FnOnce() -> T) -> T {
    while STOPPING.load(Ordering::SeqCst) {
        std::thread::park();
    }
    let _writing = WRITING.lock().unwrap_or_else(PoisonError::into_inner);
    write()
}

/// Gives the lock that keeps any further write from starting.
fn clean_up() -> Option<MutexGuard<'static, ()>> {
    STOPPING.store(true, Ordering::SeqCst);
    // A write to a pipe that nobody reads never ends, so the wait is bounded.
    let writing = (0..100).find_map(|_| {
        WRITING.try_lock().ok().or_else(|| {
            std::thread::sleep(Duration::from_millis(10));
            None
        })
    });
    for path in UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner).iter() {
        let _ = std::fs::remove_file(path);
    }
    console::clear_bar();
    writing
}
