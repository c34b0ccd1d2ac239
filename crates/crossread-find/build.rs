//! Lists the `.tsv` files in `data/en` and `data/languages` for embedding, so that a new one takes no code.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or_else(|| io::Error::other("OUT_DIR is not set"))?);
    for name in ["en", "languages"] {
        println!("cargo::rerun-if-changed=data/{name}");
        let entries = fs::read_dir(Path::new("data").join(name))?;
        let mut paths = entries.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
        paths.retain(|path| path.extension().is_some_and(|it| it == "tsv"));
        paths.sort();
        let row = |path: &PathBuf| {
            let stem = path.file_stem().unwrap_or_default();
            format!("({stem:?}, include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/\", {path:?}))),")
        };
        fs::write(out.join(format!("{name}.rs")), format!("&[{}]", paths.iter().map(row).collect::<String>()))?;
    }
    Ok(())
}
