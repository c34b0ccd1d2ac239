//! The labels of the texts that a reader has lately read, so that a copy costs nothing.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use sha2::{Digest, Sha256};

use crate::{Labels, Report};

/// When this many texts are held, the older half is let go.
const MOST: usize = 32_768;

type Held = HashMap<[u8; 32], Labels>;

/// The newer half, and the older.
#[derive(Debug, Default)]
pub(crate) struct Memory(Mutex<[Held; 2]>);

impl Memory {
    /// No lock is held while a text is labelled, so two threads may both label one. They get the same.
    pub fn recall(&self, report: &Report, label: impl FnOnce() -> Labels) -> Labels {
        let title = report.title.as_deref().unwrap_or("");
        let digest =
            Sha256::new().chain_update(title.len().to_le_bytes()).chain_update(title).chain_update(&report.text);
        let key = digest.finalize().into();
        let held = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let known = held().iter().find_map(|half| half.get(&key).cloned());
        let labels = known.unwrap_or_else(label);
        let [newer, older] = &mut *held();
        if newer.len() == MOST / 2 {
            *older = std::mem::take(newer);
        }
        newer.entry(key).or_insert_with(|| labels.clone());
        labels
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    #[test]
    fn a_text_is_labelled_once_under_any_id_and_again_under_another_headline() {
        let (memory, calls) = (Memory::default(), Cell::new(0));
        let label = || {
            calls.set(calls.get() + 1);
            Labels::default()
        };
        let mut report = Report::new("a", "Nine died.");
        memory.recall(&report, label);
        memory.recall(&Report::new("b", "Nine died."), label);
        assert_eq!(calls.get(), 1);
        report.title = Some("A film".into());
        memory.recall(&report, label);
        assert_eq!(calls.get(), 2);
    }
}
