//! What release 0.1.0 promised. The files beside these tests are that release's own, and are never rewritten.

mod commands;
mod interface;
mod schema;
mod stored;

/// The path of one of the release's files, from the repository's root.
fn file(name: &str) -> String {
    format!("crates/crossread-cli/tests/it/released/files/{name}")
}

fn content(name: &str) -> String {
    std::fs::read_to_string(crate::root().join(file(name))).unwrap()
}
