//! Keeps a parser's panic from costing more than the file that caused it.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};

thread_local! {
    static CONTAINED: Cell<bool> = const { Cell::new(false) };
}

struct Refusal(&'static str);

/// Leaves a parser that offers no other way to stop it. The cause comes back from [`contain`].
pub fn refuse(cause: &'static str) -> ! {
    panic::resume_unwind(Box::new(Refusal(cause)))
}

/// Whether a panic on this thread would be caught and named as a file's problem, so that a hook need not print it.
pub fn is_containing_panics() -> bool {
    CONTAINED.get()
}

/// Runs `parse`; a panic in it comes back as a cause to show the user.
pub fn contain<T>(parse: impl FnOnce() -> T) -> Result<T, String> {
    let outer = CONTAINED.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(parse));
    CONTAINED.set(outer);
    result.map_err(|payload| {
        if let Some(Refusal(cause)) = payload.downcast_ref() {
            return cause.to_string();
        }
        let message = payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref::<&str>().copied());
        format!("damaged: the parser gave up ({})", message.and_then(|m| m.lines().next()).unwrap_or("no reason given"))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_a_cause() {
        assert_eq!(contain(|| 1), Ok(1));
        assert_eq!(contain::<()>(|| panic!("bad table")), Err("damaged: the parser gave up (bad table)".into()));
    }
}
