//! The zip file around an office document, and the relationships that lead from part to part.

use std::io::Cursor;

use zip::ZipArchive;

use crate::markup::{self, Node, Tree};
use crate::{decode, limits};

pub struct Package<'a>(ZipArchive<Cursor<&'a [u8]>>);

pub fn damaged(cause: impl std::fmt::Display) -> String {
    format!("the document is damaged: {cause}")
}

/// One part's way to another.
pub struct Relationship {
    pub id: String,
    /// The last word of its type: `styles`.
    pub kind: String,
    pub part: String,
}

impl<'a> Package<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self, String> {
        ZipArchive::new(Cursor::new(bytes)).map(Self).map_err(damaged)
    }

    pub fn unpacked_size(&self) -> u64 {
        self.0.decompressed_size().unwrap_or(0).min(u32::MAX.into()) as u64
    }

    pub fn has(&self, part: &str) -> bool {
        self.0.index_for_name(part).is_some()
    }

    pub fn bytes(&mut self, part: &str) -> Result<Vec<u8>, String> {
        let file = self.0.by_name(part).map_err(|error| damaged(format!("{part}: {error}")))?;
        limits::read_up_to(file, limits::FILE, "its text").map_err(damaged)
    }

    pub fn xml(&mut self, part: &str) -> Result<Tree, String> {
        let (tree, damage) = markup::xml(&decode::markup(&self.bytes(part)?, None));
        damage.map_or(Ok(tree), |cause| Err(damaged(cause)))
    }

    /// The relationships of a part, or with "" of the package.
    pub fn relationships(&mut self, part: &str) -> Vec<Relationship> {
        let (folder, name) = part.split_at(part.rfind('/').map_or(0, |slash| slash + 1));
        let Ok(list) = self.xml(&format!("{folder}_rels/{name}.rels")) else { return Vec::new() };
        let read = |node: Node<'_>| {
            let target = crossread_http::resolved(&format!("/{folder}"), node.attribute("Target")?);
            Some(Relationship {
                id: node.attribute("Id").unwrap_or("").into(),
                kind: node.attribute("Type")?.rsplit('/').next()?.into(),
                part: target.trim_start_matches('/').into(),
            })
        };
        list.root().descendants().filter_map(read).collect()
    }

    /// The part of a kind that another leads to.
    pub fn related(&mut self, part: &str, kind: &str) -> Option<String> {
        self.relationships(part).into_iter().find(|found| found.kind == kind).map(|found| found.part)
    }
}
