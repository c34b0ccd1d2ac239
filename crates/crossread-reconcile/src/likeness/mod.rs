//! How alike two reports are, and which pairs of a pile are worth asking about.
//!
//! `stories` sorts by it, and `compare` uses it to say why its reports belong together, or seem not to.

pub(crate) mod affinity;
pub(crate) mod neighbours;
pub(crate) mod profile;
pub(crate) mod revision;
pub(crate) mod signs;
