//! Tells formats apart by their content, and sends each to its reader.

use std::io::{self, BufReader, Cursor, Read};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::decode::Charset;
use crate::problem::quoted;
use crate::provenance::Provenance;
use crate::queue::Queue;
use crate::tidy;
use crate::{Item, Options, bulk, decode, document, exports, limits, markup, own, page, table, text};

/// How an SQLite database starts.
pub const SQLITE: &[u8] = b"SQLite format 3\0";
/// How a zip file starts.
pub const ZIP: &[u8] = b"PK\x03\x04";
const UTF_32: &[u8] = b"\xFF\xFE\0\0";
/// How much of a stream is looked at to tell its format.
const HEAD: u64 = 256 << 10;

/// Reads one input, of any format.
pub fn input(reader: &mut dyn Read, source: &Provenance, queue: &mut Queue<'_>) {
    stream(&mut source.allowance.earning(reader), source, queue);
}

/// Reads an input or a part of one.
pub fn stream(reader: &mut dyn Read, source: &Provenance, queue: &mut Queue<'_>) {
    accounted(source, queue, |queue| sniff(reader, source, queue));
}

/// Runs a reader, and sees to it that neither an error nor an empty result passes in silence.
pub fn accounted(source: &Provenance, queue: &mut Queue<'_>, read: impl FnOnce(&mut Queue<'_>) -> io::Result<()>) {
    let before = queue.accepted();
    match read(queue) {
        Err(error) => queue.push(source.unreadable(&error)),
        Ok(()) if queue.accepted() == before => queue.push(source.skipped("holds no reports")),
        Ok(()) => {}
    }
}

fn sniff(reader: &mut dyn Read, source: &Provenance, queue: &mut Queue<'_>) -> io::Result<()> {
    let given = queue.options.encoding.map(|given| given.0);
    let source = &Provenance { charset: given.map(|it| it.name().into()).or(source.charset.clone()), ..source.clone() };
    let mut head = Vec::with_capacity(source.size.unwrap_or(HEAD).min(HEAD) as usize);
    // What came before an error is still read: the error comes after it.
    let mut failure = Failure(reader.take(HEAD).read_to_end(&mut head).err());
    let mut all = head.as_slice().chain(&mut failure).chain(reader);
    let whole_file = |all: &mut dyn Read| match source.size {
        Some(size) if size > limits::FILE as u64 => {
            Err(io::Error::new(io::ErrorKind::FileTooLarge, limits::exceeded("a file of this format", limits::FILE)))
        }
        _ => limits::read_up_to(all, limits::FILE, "a file of this format"),
    };
    let start = decode::glance(&head[..head.len().min(4096)]);
    if head.is_empty() {
        whole_file(&mut all)?;
        queue.push(source.skipped("is empty"));
    } else if source.depth > limits::NESTING {
        queue.push(source.skipped(format!("refused: it lies inside more than {} archives", limits::NESTING)));
    } else if head.starts_with(b"\x1F\x8B") {
        bulk::gzip(&mut all, source, queue);
    } else if head.starts_with(ZIP) || head.starts_with(b"PK\x05\x06") {
        bulk::zip(&mut Cursor::new(whole_file(&mut all)?), source, queue)?;
    } else if head.starts_with(b"WARC/") {
        bulk::warc(&mut BufReader::new(all), source, queue)?;
    } else if let Some(utf16) = utf16(&head, given) {
        let mut utf8 = DecodeReaderBytesBuilder::new().encoding(Some(utf16)).strip_bom(true).build(all);
        stream(&mut utf8, &source.unpacked(), queue);
    } else if let Some(cause) = refusal(&head) {
        queue.push(source.skipped(cause));
    } else if own::is_output(&start) || (source.is_among_others && own::is_result(&start)) {
        queue.push(source.own_output());
    } else if table::is_json_lines(&head) && !bulk::is_json_feed(&start) {
        table::json_lines(&mut BufReader::new(decoded(all, &head, source, queue)), 1, source, queue)?;
    } else if let Some(dialect) = table_dialect(&head, source, queue.options) {
        table::delimited(&mut decoded(all, &head, source, queue), dialect, source, queue)?;
    } else {
        let bytes = whole_file(&mut all)?;
        queue.defer(source.clone(), bytes.len(), move |source, options| whole(&bytes, source, options));
    }
    Ok(())
}

/// By its byte order mark, or else by what the user says.
fn utf16(head: &[u8], given: Option<&'static Encoding>) -> Option<&'static Encoding> {
    let encoding = Encoding::for_bom(head).map(|(encoding, _)| encoding).or(given.filter(|_| head.contains(&0)));
    encoding.filter(|&it| (it == UTF_16LE || it == UTF_16BE) && !head.starts_with(UTF_32) && !head.starts_with(ZIP))
}

/// A file that is read row by row, as UTF-8. Its start tells its character set.
fn decoded<R: Read>(all: R, head: &[u8], source: &Provenance, queue: &mut Queue<'_>) -> impl Read + use<R> {
    let is_open = head.is_ascii();
    let declared = source.charset.as_deref().and_then(|it| Encoding::for_label_no_replacement(it.as_bytes()));
    let whole_lines =
        &head[..memchr::memrchr(b'\n', head).filter(|_| head.len() == HEAD as usize).unwrap_or(head.len())];
    let charset = Charset::of(whole_lines, source.charset.as_deref());
    source.guessed(charset).into_iter().for_each(|guess| queue.push(guess));
    let encoding = declared.filter(|_| is_open).map_or(charset.encoding, Encoding::output_encoding);
    let mut decoder = DecodeReaderBytesBuilder::new();
    decoder.encoding(Some(encoding).filter(|&it| it != UTF_8)).utf8_passthru(true).strip_bom(true).build(all)
}

fn table_dialect(head: &[u8], source: &Provenance, options: &Options) -> Option<table::Dialect> {
    let is_plain = pdf_start(head).is_none() && !is_rtf(head) && !page::is_mhtml(head) && first_element(head).is_none();
    let text = is_plain.then(|| decode::glance(head)).filter(|text| !table::is_json(text))?;
    table::dialect(&tidy::line_feeds(&text), source, options)
}

/// A reader that gives one error, or nothing.
struct Failure(Option<io::Error>);

impl Read for Failure {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        self.0.take().map_or(Ok(0), Err)
    }
}

/// Why a file that starts like this cannot be read.
fn refusal(head: &[u8]) -> Option<&'static str> {
    const PACKED: [&[u8]; 5] = [b"7z\xBC\xAF", b"Rar!\x1A", b"\xFD7zXZ", b"\x28\xB5\x2F\xFD", b"BZh91AY"];
    const PICTURES: [&[u8]; 5] = [b"\x89PNG", b"\xFF\xD8\xFF", b"GIF89a", b"II*\0", b"MM\0*"];
    let starts = |marks: &[&[u8]]| marks.iter().any(|mark| head.starts_with(mark));
    Some(match () {
        () if pdf_start(head).is_some() || is_rtf(head) => return None,
        () if starts(&[SQLITE]) => "is a database; a casebook can only be opened by its own path",
        () if starts(&[b"\xD0\xCF\x11\xE0"]) => {
            "is an old or encrypted Office file; save it as DOCX or xlsx, without a password"
        }
        () if starts(&[b"bplist00"]) => "is a binary web archive; save the page as HTML or PDF",
        () if starts(&[UTF_32, b"\0\0\xFE\xFF"]) => "is UTF-32; save it as UTF-8",
        () if starts(&PACKED) || head.get(257..262) == Some(b"ustar") => {
            "is a binary archive other than zip or gzip; unpack it first"
        }
        () if starts(&PICTURES) => "is a binary picture, not text",
        () if decode::is_binary(head) => {
            "is binary, or UTF-16 without its byte order mark; if it is text, save it as UTF-8 or give --encoding"
        }
        () => return None,
    })
}

/// Where a PDF starts. Viewers look through the first kilobyte, as servers and mailers put things before it.
pub fn pdf_start(bytes: &[u8]) -> Option<usize> {
    let find = |within: usize, mark: &[u8]| memchr::memmem::find(&bytes[..bytes.len().min(within)], mark);
    find(1029, b"%PDF-").filter(|&at| bytes[..at].trim_ascii().is_empty() || find(8192, b" obj").is_some())
}

pub fn is_rtf(bytes: &[u8]) -> bool {
    bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(bytes).trim_ascii_start().starts_with(b"{\\rtf")
}

/// Reads a format that has to be held whole.
pub fn whole(bytes: &[u8], source: &Provenance, options: &Options) -> Vec<Item> {
    if let Some(start) = pdf_start(bytes) {
        return document::pdf(&bytes[start..], source, options);
    } else if is_rtf(bytes) {
        return document::rtf(bytes, source, options);
    } else if page::is_mhtml(bytes) {
        return page::mhtml(bytes, source, options);
    }
    match first_element(bytes) {
        Some(Markup::Html) => html(bytes, source),
        Some(Markup::Xml) => source.as_markup(bytes, |text| xml(text, source, options)),
        None => {
            let head = decode::glance(&bytes[..bytes.len().min(4 * HEAD as usize)]);
            if bulk::is_json_feed(&head) {
                source.as_text(bytes, |text| bulk::json_feed(text, source, options))
            } else if table::is_json(&head) {
                source.as_text(bytes, |text| table::json(text, source, options))
            } else if bytes.len() > limits::REPORT && !exports::has_marker(&head) {
                vec![source.skipped(limits::exceeded("the text of one report", limits::REPORT))]
            } else {
                source.as_text(bytes, |text| prose(&tidy::line_feeds(text), source, options))
            }
        }
    }
}

/// Reads the text of a plain file or a document: a vendor's export of many reports, or else one report.
pub fn prose(text: &str, source: &Provenance, options: &Options) -> Vec<Item> {
    prose_with(text, &[], source, options)
}

/// As [`prose`], knowing which lines are set as headlines.
pub fn prose_with(text: &str, headlines: &[String], source: &Provenance, options: &Options) -> Vec<Item> {
    let text = &*tidy::tidied(text);
    exports::text(text, headlines, source)
        .or_else(|| exports::unknown_layout(text, source))
        .unwrap_or_else(|| text::read(text, source, options))
}

/// Reads HTML: a vendor's export, or else a page.
pub fn html(bytes: &[u8], source: &Provenance) -> Vec<Item> {
    if memchr::memchr_iter(b'<', bytes).count() > limits::TAGS {
        return vec![
            source.skipped(format!("too large: a page may have {} million tags at most", limits::TAGS / 1_000_000)),
        ];
    }
    source.as_markup(bytes, |text| {
        let tree = markup::html(text);
        exports::html(&tree, source).unwrap_or_else(|| page::read(&tree, source))
    })
}

fn xml(text: &str, source: &Provenance, options: &Options) -> Vec<Item> {
    let (tree, damage) = markup::xml(text);
    let root = tree.root().children().find(|node| node.own_text().is_none()).unwrap_or(tree.root());
    let mut items = bulk::feed(root, source, options).or_else(|| exports::xml(root, source)).unwrap_or_else(|| {
        let root = quoted(root.name());
        vec![source.skipped(format!("is XML with the root {root}; expected an RSS or Atom feed or a Factiva export"))]
    });
    items.extend(damage.map(|cause| source.skipped(cause)));
    items
}

enum Markup {
    Html,
    Xml,
}

/// Which markup a file is in, going by its first element.
fn first_element(bytes: &[u8]) -> Option<Markup> {
    let head = decode::glance(&bytes[..bytes.len().min(16 << 10)]).to_ascii_lowercase();
    let mut rest = head.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{FEFF}');
    let declared = rest.starts_with("<?xml");
    while let Some((_, end)) = [("<?", ">"), ("<!--", "-->")].iter().find(|(start, _)| rest.starts_with(start)) {
        rest = rest.split_once(end).map_or("<html>", |(_, after)| after.trim_start());
    }
    let Some(tag) = rest.strip_prefix('<') else {
        // Servers and saving tools sometimes put a stray line above a page.
        let start = &rest[..rest.floor_char_boundary(1024)];
        return (start.contains("<!doctype html") || start.contains("<html")).then_some(Markup::Html);
    };
    let name = tag.trim_start_matches("!doctype ").split(|c: char| c.is_whitespace() || c == '>' || c == '/').next()?;
    let is_html = matches!(name, "html" | "head" | "meta" | "title" | "script" | "link" | "style" | "base")
        || (!declared
            && (markup::is_block(name.as_bytes()) || matches!(name, "a" | "span" | "b" | "br" | "img" | "font")));
    match name {
        _ if is_html => Some(Markup::Html),
        _ if declared || rest.contains(&format!("</{name}>")) => Some(Markup::Xml),
        "rss" | "feed" | "entry" | "rdf:rdf" | "ppsresponse" => Some(Markup::Xml),
        _ => rest.contains("</p>").then_some(Markup::Html),
    }
}
