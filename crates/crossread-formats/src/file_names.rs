//! The ids that files get from their names, and the files that are passed over.

use std::path::{Component, Path};

use rustc_hash::FxHashMap;

/// Whether a file is one that systems and editors leave behind.
pub(crate) fn is_litter(name: &str) -> bool {
    name.starts_with('.')
        || name.starts_with("~$")
        || ["__MACOSX", "Thumbs.db", "desktop.ini"].iter().any(|litter| name.eq_ignore_ascii_case(litter))
}

/// Each file's stem, lengthened by its extension and folders until it differs from the others, whatever their order.
pub(crate) fn distinct_ids(paths: &[&Path]) -> Vec<String> {
    let parts: Vec<Vec<_>> = paths
        .iter()
        .map(|path| path.components().filter(|c| matches!(c, Component::Normal(_) | Component::ParentDir)))
        .map(|parts| parts.map(|part| part.as_os_str().to_string_lossy()).collect())
        .collect();
    // Forms, shortest first: `a`, `a.txt`, `x/a`, `x/a.txt`, `w/x/a`...
    let form = |file: usize, step: usize| {
        let Some((name, folders)) = parts[file].split_last() else { return "report".to_string() };
        let mut id: String =
            folders[folders.len().saturating_sub(step / 2)..].iter().map(|f| format!("{f}/")).collect();
        id.push_str(if step.is_multiple_of(2) { stem(name) } else { name });
        id
    };
    let mut ids: Vec<String> = (0..paths.len()).map(|file| form(file, 0)).collect();
    let mut open: Vec<usize> = (0..paths.len()).collect();
    for step in 0..2 * parts.iter().map(Vec::len).max().unwrap_or(0) {
        let mut holders: FxHashMap<String, Vec<usize>> = FxHashMap::default();
        for file in open.drain(..) {
            holders.entry(form(file, step)).or_default().push(file);
        }
        for (id, files) in holders {
            match files[..] {
                [file] => ids[file] = id,
                _ => open.extend(files),
            }
        }
    }
    ids
}

/// The last part of a path, without its extension; `page.html.gz` loses both.
pub fn stem(path: &str) -> &str {
    let name = path.rsplit(['/', '\\']).find(|part| !part.is_empty()).unwrap_or("report");
    let name = name.strip_suffix(".gz").filter(|rest| !rest.is_empty()).unwrap_or(name);
    name.rsplit_once('.').map(|(stem, _)| stem).filter(|stem| !stem.is_empty()).unwrap_or(name)
}
