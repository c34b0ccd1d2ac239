//! Web archives (ISO 28500), one record at a time. Each captured page, text or PDF is a report.

use std::io::{self, BufRead, Read};

use super::payload::Payload;
use crate::provenance::Provenance;
use crate::queue::Queue;
use crate::{Item, Options, Severity, decode, dispatch, limits, page, typeset};

/// The most that the headers of a record or a response may take.
const HEADERS: u64 = 256 << 10;
/// How many records may wait for their further segments.
const WAITING: usize = 8;

/// A record that goes on in later ones.
struct Segmented {
    record: Headers,
    page: Provenance,
    block: Vec<u8>,
    segments: usize,
}

impl Segmented {
    fn capture(self, is_cut: bool, queue: &mut Queue<'_>) -> io::Result<()> {
        capture(&mut self.block.as_slice().take(self.block.len() as u64), &self.record, self.page, is_cut, queue)
    }
}

pub fn read(reader: &mut dyn BufRead, source: &Provenance, queue: &mut Queue<'_>) -> io::Result<()> {
    let mut waiting = Vec::new();
    let result = records(reader, source, &mut waiting, queue);
    waiting.into_iter().try_for_each(|unfinished| unfinished.capture(true, queue)).and(result)
}

fn records(
    reader: &mut dyn BufRead,
    source: &Provenance,
    waiting: &mut Vec<Segmented>,
    queue: &mut Queue<'_>,
) -> io::Result<()> {
    for number in 1.. {
        let stray = skip_to_record(reader)?;
        if stray > 0 {
            let cause = format!("is damaged: {stray} bytes after it belong to no record");
            queue.push(source.problem(Severity::Skipped, Some(format!("record {}", number - 1)), cause));
        }
        let record = Headers::read(reader)?;
        if record.first.is_empty() || queue.stopped() {
            break;
        }
        let length = record.get("content-length").parse().unwrap_or(0);
        let mut block = (&mut *reader).take(length);
        let url = record.get("warc-target-uri").trim_matches(['<', '>']);
        if matches!(record.get("warc-type"), "response" | "resource" | "conversion") && url.starts_with("http") {
            let name = format!("{}, {}", source.name, crossread::without_secrets(url));
            let page = Provenance { name, id: source.numbered(number), url: Some(url.into()), ..source.unpacked() };
            if record.get("warc-segment-number").is_empty() {
                capture(&mut block, &record, page, false, queue)?;
            } else {
                let mut first = Segmented { record, page, block: Vec::new(), segments: 1 };
                block.by_ref().take(limits::PIECE as u64 + HEADERS).read_to_end(&mut first.block)?;
                waiting.push(first);
            }
        } else if record.get("warc-type") == "continuation" && !add_segment(&mut block, &record, waiting, queue)? {
            let cause = "continues a record whose earlier segments are not in this file";
            queue.push(source.problem(Severity::Skipped, Some(format!("record {number}")), cause));
        }
        if waiting.len() > WAITING {
            waiting.remove(0).capture(true, queue)?;
        }
        io::copy(&mut block, &mut io::sink())?;
        if block.limit() > 0 {
            return Err(io::Error::other(format!("the web archive is cut short in record {number}")));
        }
    }
    Ok(())
}

/// Whether the segment is the next of a record that waits.
fn add_segment(
    block: &mut impl Read,
    record: &Headers,
    waiting: &mut Vec<Segmented>,
    queue: &mut Queue<'_>,
) -> io::Result<bool> {
    let is_next = |first: &Segmented| {
        let is_same = match record.get("warc-segment-origin-id") {
            "" => first.record.get("warc-target-uri") == record.get("warc-target-uri"),
            origin => first.record.get("warc-record-id") == origin,
        };
        is_same && record.get("warc-segment-number").parse() == Ok(first.segments + 1)
    };
    let Some(at) = waiting.iter().position(is_next) else { return Ok(false) };
    let first = &mut waiting[at];
    block
        .take((limits::PIECE as u64 + HEADERS).saturating_sub(first.block.len() as u64))
        .read_to_end(&mut first.block)?;
    first.segments += 1;
    if let Ok(total) = record.get("warc-segment-total-length").parse::<usize>() {
        let is_cut = first.block.len() < total || !record.get("warc-truncated").is_empty();
        waiting.remove(at).capture(is_cut, queue)?;
    }
    Ok(true)
}

/// Moves on to the next line that opens a record, and says how much other than white space lay before it.
fn skip_to_record(reader: &mut dyn BufRead) -> io::Result<usize> {
    let mut stray = 0;
    loop {
        match reader.fill_buf()? {
            [b'\r' | b'\n', ..] => reader.consume(1),
            rest if rest.starts_with(b"WARC/") || b"WARC/".starts_with(rest) => return Ok(stray),
            _ => stray += reader.skip_until(b'\n')?,
        }
    }
}

fn capture(
    block: &mut io::Take<impl BufRead>,
    record: &Headers,
    mut page: Provenance,
    is_cut: bool,
    queue: &mut Queue<'_>,
) -> io::Result<()> {
    let response =
        record.get("content-type").starts_with("application/http").then(|| Headers::read(block)).transpose()?;
    let headers = response.as_ref().unwrap_or(record);
    let media_type = headers.get("content-type").to_ascii_lowercase();
    let is_document = ["html", "text/plain", "application/pdf"].iter().any(|kind| media_type.contains(kind))
        || (media_type.is_empty() && block.fill_buf()?.trim_ascii_start().starts_with(b"<"));
    let status = response.as_ref().and_then(|response| response.first.split(' ').nth(1)).unwrap_or("200");
    if !is_document || status.starts_with('3') || page.name.ends_with("/robots.txt") {
        return Ok(());
    } else if !status.starts_with('2') {
        queue.push(page.problem(Severity::Skipped, None, format!("the server answered {status}")));
        return Ok(());
    } else if block.limit() > limits::PIECE as u64 {
        queue.push(page.skipped(limits::exceeded("one page", limits::PIECE)));
        return Ok(());
    }
    let mut body = Vec::new();
    block.read_to_end(&mut body)?;
    if block.limit() > 0 {
        return Ok(());
    }
    let mut payload = Payload { bytes: body, is_cut: is_cut || !record.get("warc-truncated").is_empty() };
    if headers.get("transfer-encoding").to_ascii_lowercase().contains("chunked") {
        payload.join_chunks();
    }
    if let Err(error) = payload.unpack(headers.get("content-encoding"), &page.allowance) {
        queue.push(page.unreadable(&error));
        return Ok(());
    } else if payload.is_cut {
        queue.push(page.warning("was captured only in part"));
    }
    let given = queue.options.encoding.map(|given| given.0.name().to_owned());
    page.charset = given.or_else(|| decode::charset(&media_type));
    let is_extract = record.get("warc-type") == "conversion" && media_type.contains("text/plain");
    queue.defer(page, payload.bytes.len(), move |page, options| reports(&payload, is_extract, page, options));
    Ok(())
}

fn reports(payload: &Payload, is_extract: bool, source: &Provenance, options: &Options) -> Vec<Item> {
    let items = match is_extract {
        true => source.as_text(&payload.bytes, |text| vec![page::extract(text, source)]),
        false => dispatch::whole(&payload.bytes, source, options),
    };
    let without_broken_end = |item| match item {
        Item::Report(mut report) if payload.is_cut => {
            report.text.truncate(typeset::whole_sentences(&report.text).len());
            source.verbatim(report, None)
        }
        item => item,
    };
    items.into_iter().map(without_broken_end).collect()
}

/// A first line and the fields under it, up to a blank line.
#[derive(Default)]
struct Headers {
    first: String,
    fields: Vec<(String, String)>,
}

impl Headers {
    fn read(reader: &mut dyn BufRead) -> io::Result<Self> {
        let (mut headers, mut block) = (Self::default(), Vec::new());
        for line in reader.take(HEADERS).split(b'\n') {
            match line?.trim_ascii() {
                [] if headers.first.is_empty() => {}
                [] => break,
                line if headers.first.is_empty() => headers.first = decode::glance(line).into(),
                line => block.push([line, b"\n\n"].concat()),
            }
        }
        // Line by line, since servers send some that are no field, and the others must still count.
        let field = |line: &Vec<u8>| match httparse::parse_headers(line, &mut [httparse::EMPTY_HEADER]) {
            Ok(httparse::Status::Complete((_, [field]))) => {
                Some((field.name.into(), decode::glance(field.value).into()))
            }
            _ => None,
        };
        headers.fields = block.iter().filter_map(field).collect();
        Ok(headers)
    }

    fn get(&self, name: &str) -> &str {
        self.fields.iter().find(|(found, _)| found.eq_ignore_ascii_case(name)).map_or("", |(_, value)| value)
    }
}
