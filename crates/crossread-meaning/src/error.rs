//! Why a model could not be loaded.

use std::path::{Path, PathBuf};

/// Why a model could not be loaded.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The name is neither a folder nor of the form `owner/name`.
    #[error("the model {0:?} is neither a folder nor a hub name such as owner/name")]
    Name(String),
    /// The model is not in the cache, and downloads are switched off.
    #[error("the model {model} is not in {}, and {variable} forbids downloading it", cache.display())]
    Offline {
        /// The model's hub name.
        model: String,
        /// The cache that was searched.
        cache: PathBuf,
        /// The variable that is set.
        variable: &'static str,
    },
    /// A download failed. The cache is as it was.
    #[error("cannot download {url}: {cause}")]
    Download {
        /// What was asked for.
        url: String,
        /// What went wrong.
        cause: String,
    },
    /// A file is missing, damaged, or belongs to a model of the wrong kind.
    #[error("{}: {cause}", path.display())]
    File {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        cause: String,
    },
}

impl Error {
    pub(crate) fn damaged(path: &Path, cause: impl std::fmt::Display) -> Self {
        Self::file(path, format!("{cause}; delete the file and fetch it again"))
    }

    pub(crate) fn file(path: &Path, cause: impl ToString) -> Self {
        Self::File { path: path.to_owned(), cause: cause.to_string() }
    }
}
