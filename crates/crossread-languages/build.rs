//! Lists the files in `data/`, so that a further language takes no code.

use std::{env, fs, io, path::Path};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=data");
    let mut paths = fs::read_dir("data")?.map(|entry| entry?.path().canonicalize()).collect::<io::Result<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|it| it == "tsv"));
    paths.sort();
    let row = |path: &Path| format!("({:?}, include_str!({path:?})),", path.file_stem().unwrap_or_default());
    let rows: String = paths.iter().map(|path| row(path)).collect();
    fs::write(Path::new(&env::var_os("OUT_DIR").unwrap_or_default()).join("files.rs"), format!("&[{rows}]"))
}
