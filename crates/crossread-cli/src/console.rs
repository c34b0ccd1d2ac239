//! Standard error: messages, and the progress bar that they must not run into.

use std::fmt::Display;
use std::io::{IsTerminal, Write};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

/// Work that ends sooner than this shows no bar.
const PATIENCE: Duration = Duration::from_millis(300);
/// The bar leaves room on its line, since a wrapped "^C" would keep it from being cleared.
const MEASURED: &str = "{msg} [{bar:30}] {percent}%";
const UNMEASURED: &str = "{msg} {spinner} {elapsed}";

static BAR: Mutex<Option<ProgressBar>> = Mutex::new(None);

/// Says why nothing could be done.
pub fn error(message: impl Display) {
    note(format_args!("error: {message}"));
}

/// Says what went wrong while the work goes on.
pub fn warn(message: impl Display) {
    note(format_args!("warning: {message}"));
}

/// Says something that is not a result. Control characters from file names and reports are defused.
pub fn note(message: impl Display) {
    let message = message.to_string();
    let lines: Vec<String> = message.lines().map(crossread_output::safe::line).collect();
    without_bar(|| {
        let _ = writeln!(std::io::stderr(), "crossread: {}", lines.join("\n  "));
    });
}

/// Takes the bar off the screen while something else is written there.
pub fn without_bar<T>(write: impl FnOnce() -> T) -> T {
    match bar() {
        Some(bar) => bar.suspend(write),
        None => write(),
    }
}

/// Takes the bar off the screen for good.
pub fn clear_bar() {
    if let Some(bar) = BAR.lock().unwrap_or_else(PoisonError::into_inner).take() {
        bar.finish_and_clear();
    }
}

fn bar() -> Option<ProgressBar> {
    BAR.lock().unwrap_or_else(PoisonError::into_inner).clone()
}

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).expect("a valid template").progress_chars("=> ")
}

fn show(bar: ProgressBar, template: &str) -> ProgressBar {
    bar.set_style(style(template));
    bar.enable_steady_tick(Duration::from_millis(120));
    *BAR.lock().unwrap_or_else(PoisonError::into_inner) = Some(bar.clone());
    bar
}

/// The progress of one step, shown on a terminal until it is dropped.
pub struct Progress {
    started: Instant,
    expected_bytes: Option<u64>,
    reports: u64,
    bytes: u64,
}

impl Progress {
    /// Reading, with the size of the input where it is known.
    pub fn reading(expected_bytes: Option<u64>) -> Self {
        Self { started: Instant::now(), expected_bytes, reports: 0, bytes: 0 }
    }

    /// A step after the reading. Few reports take too little time to show it.
    pub fn waiting(step: &str, reports: usize) -> Self {
        if reports >= 200 && std::io::stderr().is_terminal() {
            let message = format!("{step} {reports} reports");
            show(ProgressBar::new_spinner().with_message(message), UNMEASURED);
        }
        Self::reading(None)
    }

    /// A step that takes long however few the reports.
    pub fn slow(step: &str) -> Self {
        if std::io::stderr().is_terminal() {
            show(ProgressBar::new_spinner().with_message(step.to_owned()), UNMEASURED);
        }
        Self::reading(None)
    }

    /// Shows how far a step that [`Progress::waiting`] announced has come, from any thread.
    pub fn reached(&self, done: usize, total: usize) {
        if let Some(bar) = bar() {
            if bar.length().is_none() {
                bar.set_length(total as u64);
                bar.set_style(style(MEASURED));
            }
            bar.set_position(done as u64);
        }
    }

    /// Counts reports that have been read, and the bytes of their text.
    pub fn advance(&mut self, reports: usize, bytes: usize) {
        self.reports += reports as u64;
        self.bytes += bytes as u64;
        if self.started.elapsed() < PATIENCE || !std::io::stderr().is_terminal() {
            return;
        }
        let bar = bar().unwrap_or_else(|| match self.expected_bytes {
            Some(total) => show(ProgressBar::new(total), MEASURED),
            None => show(ProgressBar::new_spinner(), UNMEASURED),
        });
        bar.set_position(self.bytes);
        bar.set_message(format!("Read {} reports", self.reports));
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        clear_bar();
    }
}
