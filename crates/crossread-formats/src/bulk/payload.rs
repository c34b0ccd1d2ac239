//! The body of a captured response, without the encodings in which it was sent.

use std::io::{self, Read};

use flate2::read::{DeflateDecoder, MultiGzDecoder, ZlibDecoder};

use crate::limits::{self, Allowance};
use crate::{decode, dispatch};

pub struct Payload {
    pub bytes: Vec<u8>,
    pub is_cut: bool,
}

impl Payload {
    /// Joins a chunked body. Some crawlers store it joined already, and keep the headers as they came.
    pub fn join_chunks(&mut self) {
        let (mut rest, mut joined) = (self.bytes.as_slice(), Vec::with_capacity(self.bytes.len()));
        if chunk(rest).is_none() {
            return;
        }
        self.is_cut |= loop {
            let Some((size, after)) = chunk(rest) else { break true };
            if size == 0 {
                break false;
            }
            let (data, after) = after.split_at(size.min(after.len()));
            joined.extend_from_slice(data);
            rest = after.trim_ascii_start();
        };
        self.bytes = joined;
    }

    /// Undoes a `Content-Encoding`, unless the crawler has.
    pub fn unpack(&mut self, encoding: &str, allowance: &Allowance) -> io::Result<()> {
        let packed = self.bytes.as_slice();
        let is_plain = !decode::is_binary(packed) || dispatch::pdf_start(packed).is_some();
        let decoder: Box<dyn Read> = match encoding.to_ascii_lowercase().as_str() {
            _ if packed.starts_with(b"\x1F\x8B") => Box::new(MultiGzDecoder::new(packed)),
            "deflate" if is_zlib(packed) => Box::new(ZlibDecoder::new(packed)),
            "deflate" => Box::new(DeflateDecoder::new(packed)),
            "br" => Box::new(brotli_decompressor::Decompressor::new(packed, 4096)),
            "" | "identity" | "gzip" => return Ok(()),
            _ if is_plain => return Ok(()),
            other => return Err(io::Error::other(format!("it is compressed with {other}"))),
        };
        let mut bytes = Vec::new();
        match allowance.spending(decoder).take(limits::PIECE as u64 + 1).read_to_end(&mut bytes) {
            Ok(size) if size > limits::PIECE => {
                return Err(io::Error::other(limits::exceeded("one page", limits::PIECE)));
            }
            Err(error) if error.kind() == io::ErrorKind::FileTooLarge => return Err(error),
            Ok(0) | Err(_) if is_plain && std::str::from_utf8(&packed[..packed.len().min(8)]).is_ok() => return Ok(()),
            Err(error) if bytes.is_empty() => return Err(error),
            result => self.is_cut |= result.is_err(),
        }
        self.bytes = bytes;
        Ok(())
    }
}

/// The size that opens a chunk, and what follows its line.
fn chunk(bytes: &[u8]) -> Option<(usize, &[u8])> {
    let (line, after) = bytes.split_at(memchr::memchr(b'\n', bytes)? + 1);
    Some((usize::from_str_radix(std::str::from_utf8(line).ok()?.split(';').next()?.trim(), 16).ok()?, after))
}

pub fn is_zlib(start: &[u8]) -> bool {
    matches!(*start, [a, b, ..] if a & 0x0F == 8 && u16::from_be_bytes([a, b]).is_multiple_of(31))
}
