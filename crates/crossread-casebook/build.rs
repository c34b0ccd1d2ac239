//! Fingerprints the code that a casebook's cache is derived with.
//!
//! Between two releases the reader changes and the version does not. A published crate has no
//! neighbours to look at, and its version alone tells it from the next.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::{fs, io};

const CRATES: [&str; 8] = [
    ".",
    "../crossread",
    "../crossread-label",
    "../crossread-encoder",
    "../crossread-model",
    "../crossread-reconcile",
    "../crossread-places",
    "../crossread-find",
];

fn main() -> io::Result<()> {
    let mut hasher = DefaultHasher::new();
    for name in CRATES {
        for folder in ["src", "data"].map(|part| Path::new(name).join(part)).iter().filter(|folder| folder.is_dir()) {
            println!("cargo::rerun-if-changed={}", folder.display());
            hash_files(folder, &mut hasher)?;
        }
    }
    println!("cargo::rustc-env=READER_FINGERPRINT={:016x}", hasher.finish());
    Ok(())
}

fn hash_files(folder: &Path, hasher: &mut DefaultHasher) -> io::Result<()> {
    let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    for path in paths {
        if path.is_dir() {
            hash_files(&path, hasher)?;
        } else if path.is_file() {
            fs::read(path)?.hash(hasher);
        }
    }
    Ok(())
}
