//! Keeps answers in a folder, each under the hash of its model's name and its request.

use std::io::{self, Write};
use std::path::PathBuf;

use crate::reply::Reply;
use crate::request::{Request, sha256};

/// A folder of answers. They quote names, so only its owner may read it.
#[derive(Debug)]
pub struct Cache(PathBuf);

impl Cache {
    /// Makes the folder if it is not there.
    pub fn open(folder: PathBuf) -> io::Result<Self> {
        let mut builder = std::fs::DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder.recursive(true).create(&folder)?;
        tempfile::tempfile_in(&folder)?;
        Ok(Self(folder))
    }

    /// `crossread/answers` among the user's caches.
    pub fn usual_folder() -> Option<PathBuf> {
        let set = |name| std::env::var_os(name).map(PathBuf::from).filter(|path| path.is_absolute());
        let caches = set("XDG_CACHE_HOME")
            .or_else(|| set("LOCALAPPDATA"))
            .or_else(|| Some(std::env::home_dir()?.join(".cache")));
        Some(caches?.join("crossread").join("answers"))
    }

    fn path(&self, model: &str, request: &Request) -> PathBuf {
        self.0.join(format!("{}.json", sha256(&[model, &request.id])))
    }

    /// The inner `None` stands for a request that was too long. A damaged file is as none, and is written anew.
    pub(crate) fn get(&self, model: &str, request: &Request) -> Option<Option<Reply>> {
        serde_json::from_slice(&std::fs::read(self.path(model, request)).ok()?).ok()
    }

    pub(crate) fn put(&self, model: &str, request: &Request, reply: Option<&Reply>) -> io::Result<()> {
        let mut file = tempfile::NamedTempFile::new_in(&self.0)?;
        file.write_all(&serde_json::to_vec(&reply)?)?;
        Ok(file.persist(self.path(model, request)).map(drop)?)
    }
}
