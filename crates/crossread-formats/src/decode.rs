//! Bytes to text.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

use crate::markup;

/// How much of a text the detector is shown, from where it stops being ASCII.
const SAMPLE: usize = 256 << 10;

/// Whether the start of a file has more control characters than any text has.
pub fn is_binary(head: &[u8]) -> bool {
    let head = &head[..head.len().min(4096)];
    let controls =
        head.iter().filter(|&&b| b < 0x20 && !matches!(b, b'\t' | b'\n' | 0x0B | 0x0C | b'\r' | 0x1B)).count();
    controls * 25 > head.len()
}

/// The character set of a file.
#[derive(Debug, Clone, Copy)]
pub struct Charset {
    pub encoding: &'static Encoding,
    is_guessed: bool,
}

impl Charset {
    /// That of its byte order mark, else the declared one, else the detector's. Valid UTF-8 needs no label, as saving a
    /// page often keeps a stale one.
    pub fn of(bytes: &[u8], declared: Option<&str>) -> Self {
        let is_utf8 = std::str::from_utf8(bytes).is_ok().then_some(UTF_8);
        let declared = || Some(Encoding::for_label_no_replacement(declared?.as_bytes())?.output_encoding());
        if let Some(encoding) = Encoding::for_bom(bytes).map(|(encoding, _)| encoding).or(is_utf8).or_else(declared) {
            return Self { encoding, is_guessed: false };
        }
        let rest = &bytes[Encoding::ascii_valid_up_to(bytes).saturating_sub(64)..];
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(&rest[..rest.len().min(SAMPLE)], false);
        // The detector takes a domain for where the text is from, and most reports are in English.
        let encoding = detector.guess(Some(b"uk"), Utf8Detection::Allow);
        Self { encoding, is_guessed: encoding != UTF_8 }
    }

    /// That of HTML or XML, which its own head may declare.
    pub fn of_markup(bytes: &[u8], declared: Option<&str>) -> Self {
        if declared.is_some() || std::str::from_utf8(bytes).is_ok() {
            return Self::of(bytes, declared);
        }
        let head = glance(&bytes[..bytes.len().min(SAMPLE)]).to_ascii_lowercase();
        let prolog =
            head.trim_start().strip_prefix("<?xml").and_then(|rest| value_of("encoding=", rest.split('>').next()?));
        let tree = markup::html(&head);
        let mut metas = tree.root().descendants().filter(|node| node.name() == "meta");
        let in_meta = |meta: markup::Node<'_>| {
            meta.attribute("charset").or_else(|| value_of("charset=", meta.attribute("content")?)).map(String::from)
        };
        Self::of(bytes, prolog.map(String::from).or_else(|| metas.find_map(in_meta)).as_deref())
    }

    pub fn decode(self, bytes: &[u8]) -> Cow<'_, str> {
        self.encoding.decode(bytes).0
    }

    /// Which was taken, if it had to be guessed.
    pub fn guess(self) -> Option<String> {
        self.is_guessed.then(|| format!("is not UTF-8, and was read as {}", self.encoding.name()))
    }
}

/// The text of a part of a document.
pub fn markup<'a>(bytes: &'a [u8], declared: Option<&str>) -> Cow<'a, str> {
    Charset::of_markup(bytes, declared).decode(bytes)
}

/// The start of a file, as far as telling its format needs it.
pub fn glance(head: &[u8]) -> Cow<'_, str> {
    UTF_8.decode_with_bom_removal(head).0
}

/// The character set that a media type names.
pub fn charset(media_type: &str) -> Option<String> {
    Some(media_type.parse::<mime::Mime>().ok()?.get_param(mime::CHARSET)?.to_string())
}

/// Said of a row or a line that does not fit the character set which the start of its file showed.
pub const NOT_UTF8: &str =
    "is not UTF-8 as the start of the file is, so letters were lost; --encoding names the file's";

fn value_of<'a>(key: &str, text: &'a str) -> Option<&'a str> {
    let value = text.split_once(key)?.1.trim_start_matches(['"', '\'']);
    value.split(|c: char| !c.is_ascii_alphanumeric() && !matches!(c, '-' | '_')).next()
}
