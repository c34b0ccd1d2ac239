//! Measures what a PDF's streams unpack to before its parser, which sets no limit, unpacks them.

use std::io::{self, BufRead, BufReader, Read};

use flate2::bufread::ZlibDecoder;

use crate::bulk::is_zlib;
use crate::limits::Allowance;

/// How far before a stream its dictionary is looked for.
const DICTIONARY: usize = 600;
/// A stream may be compressed several times over.
const LAYERS: usize = 3;

/// Whether the streams that hold text, fonts and structure stay within the allowance. Pictures are never unpacked.
pub fn fit(pdf: &[u8], allowance: &Allowance) -> bool {
    let mut read_to = 0;
    for at in memchr::memmem::find_iter(pdf, b"stream") {
        let before = &pdf[at.saturating_sub(DICTIONARY)..at];
        let dictionary = &before[memchr::memmem::rfind(before, b"obj").unwrap_or(0)..];
        let is_picture = [&b"/Subtype/Image"[..], b"/Subtype /Image"]
            .iter()
            .any(|mark| memchr::memmem::find(dictionary, mark).is_some());
        if at < read_to || is_picture {
            continue;
        }
        let mut data = pdf[at + b"stream".len()..].trim_ascii_start();
        unpack(&mut data, allowance, LAYERS);
        read_to = pdf.len() - data.len();
        if allowance.is_spent() {
            return false;
        }
    }
    true
}

fn unpack(data: &mut dyn BufRead, allowance: &Allowance, layers: usize) {
    if layers > 0 && data.fill_buf().is_ok_and(is_zlib) {
        let mut inner = BufReader::new(allowance.spending(ZlibDecoder::new(data)));
        unpack(&mut inner, allowance, layers - 1);
        // Damage is for the parser to judge.
        _ = io::copy(&mut inner.by_ref(), &mut io::sink());
    }
}
