//! The limits on input, as `docs/inputs.md` states them.

use std::io::{self, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering};

const MB: usize = 1 << 20;

/// The text of one report.
pub const REPORT: usize = 8 * MB;
/// One line of JSON Lines, one download, or one page in a web archive.
pub const PIECE: usize = 32 * MB;
/// A file that has to be held whole. JSON Lines, WARC and zip files are streamed, and may be of any size.
pub const FILE: usize = 256 * MB;
/// Archives within archives.
pub const NESTING: usize = 4;
/// Compressed data may grow to this many times its size, and [`PIECE`] more. Text shrinks to a fifth or a tenth.
pub const EXPANSION: u64 = 100;
/// A headline, an outlet or an address that a feed or a live blog hands to each of its entries, in bytes.
pub const FIELD: usize = 2000;
/// The tags of one page. Each costs some hundred bytes, and a long article has a few thousand.
pub const TAGS: usize = 5_000_000;
/// The pages of one PDF.
pub const PDF_PAGES: usize = 5000;

/// The cause given for something that is over its limit.
pub fn exceeded(what: &str, limit: usize) -> String {
    format!("too large: {what} may be {} MB at most", limit / MB)
}

/// The cause given for a decompression bomb.
pub fn expands() -> String {
    format!("refused: it unpacks to more than {EXPANSION} times its size")
}

/// Whether the sizes that an archive declares are already past the limit.
pub fn is_bomb(packed: u64, unpacked: u128) -> bool {
    unpacked > u128::from(packed) * u128::from(EXPANSION) + PIECE as u128
}

/// Everything that a reader holds, unless that is more than `limit`.
pub fn read_up_to(reader: impl Read, limit: usize, what: &str) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > limit {
        Err(io::Error::new(io::ErrorKind::FileTooLarge, exceeded(what, limit)))
    } else {
        Ok(bytes)
    }
}

/// How many more bytes one input may unpack to, shared by all the archives inside it.
#[derive(Debug, Clone)]
pub struct Allowance(Arc<AtomicI64>);

impl Default for Allowance {
    fn default() -> Self {
        Self(Arc::new(AtomicI64::new(PIECE as i64)))
    }
}

impl Allowance {
    /// Wraps the input itself: every byte read from it adds to the allowance.
    pub fn earning<R>(&self, reader: R) -> Metered<R> {
        Metered { reader, allowance: self.clone(), rate: EXPANSION as i64 }
    }

    /// Wraps a decompressor: it fails once the allowance is spent.
    pub fn spending<R>(&self, reader: R) -> Metered<R> {
        Metered { reader, allowance: self.clone(), rate: -1 }
    }

    pub fn is_spent(&self) -> bool {
        self.0.load(Ordering::Relaxed) < 0
    }

    /// Takes some of it for data that is unpacked whole, and says whether there was enough.
    pub fn spend(&self, bytes: u64) -> bool {
        self.0.fetch_sub(bytes.min(FILE as u64 * EXPANSION) as i64, Ordering::Relaxed);
        !self.is_spent()
    }

    /// Adds the allowance for input that is read by seeking.
    pub fn earn(&self, bytes: u64) {
        self.0.fetch_add((bytes * EXPANSION) as i64, Ordering::Relaxed);
    }
}

pub struct Metered<R> {
    reader: R,
    allowance: Allowance,
    rate: i64,
}

impl<R: Read> Read for Metered<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.rate < 0 && self.allowance.is_spent() {
            return Err(io::Error::new(io::ErrorKind::FileTooLarge, expands()));
        }
        let read = self.reader.read(buffer)?;
        self.allowance.0.fetch_add(read as i64 * self.rate, Ordering::Relaxed);
        Ok(read)
    }
}
