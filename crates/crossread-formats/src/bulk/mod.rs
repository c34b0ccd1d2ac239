//! Containers of many things: gzip, zip, web archives and feeds.

mod entry;
mod feed;
mod json_feed;
mod payload;
mod warc;

use std::io::{self, Read, Seek};
use std::path::Path;

pub use feed::read as feed;
use flate2::read::MultiGzDecoder;
pub use json_feed::{is_json_feed, read as json_feed};
pub use payload::{Payload, is_zlib};
pub use warc::read as warc;
use zip::ZipArchive;

use crate::contain::contain;
use crate::provenance::Provenance;
use crate::queue::Queue;
use crate::{dispatch, document, file_names, limits, table};

/// A reader that can seek.
pub trait Seekable: Read + Seek {}

impl<T: Read + Seek> Seekable for T {}

pub fn gzip(reader: &mut dyn Read, source: &Provenance, queue: &mut Queue<'_>) {
    dispatch::stream(&mut source.allowance.spending(MultiGzDecoder::new(reader)), &source.unpacked(), queue);
}

/// Reads a zip file: an office document, or else every member as a file of a folder.
pub fn zip(reader: &mut dyn Seekable, source: &Provenance, queue: &mut Queue<'_>) -> io::Result<()> {
    let packed = reader.seek(io::SeekFrom::End(0))?;
    let mut archive = contain(|| ZipArchive::new(reader)).map_err(io::Error::other)?.map_err(damaged)?;
    let has = |name| archive.index_for_name(name).is_some();
    let office = match () {
        () if has("xl/workbook.xml") => table::workbook,
        () if has("_rels/.rels") || (has("content.xml") && has("mimetype")) => document::office,
        () => return members(&mut archive, source, queue),
    };
    // The zip reader stops each part at the size that is declared here.
    let unpacked = archive.decompressed_size().unwrap_or(0);
    if limits::is_bomb(packed, unpacked) {
        queue.push(source.skipped(limits::expands()));
        return Ok(());
    }
    let reader = archive.into_inner();
    reader.rewind()?;
    let bytes = limits::read_up_to(reader, limits::FILE, "a file of this format")?;
    queue.defer(source.clone(), bytes.len(), move |source, options| office(&bytes, source, options));
    Ok(())
}

fn damaged(error: zip::result::ZipError) -> io::Error {
    io::Error::other(format!("the zip file is damaged or cut short ({error})"))
}

fn members(archive: &mut ZipArchive<&mut dyn Seekable>, source: &Provenance, queue: &mut Queue<'_>) -> io::Result<()> {
    let names =
        archive.file_names().map(|name| name.map(String::from)).collect::<Result<Vec<_>, _>>().map_err(damaged)?;
    let is_wanted = |name: &str| {
        !name.ends_with('/') && !name.split('/').any(|part| !matches!(part, "." | "..") && file_names::is_litter(part))
    };
    let mut wanted: Vec<(&str, usize)> =
        names.iter().map(String::as_str).zip(0..).filter(|(name, _)| is_wanted(name)).collect();
    wanted.sort_unstable();
    let ids = file_names::distinct_ids(&wanted.iter().map(|(name, _)| Path::new(name)).collect::<Vec<_>>());
    for (&(name, index), id) in wanted.iter().zip(ids) {
        let mut member = Provenance {
            name: format!("{}/{name}", source.name),
            id,
            url: None,
            is_among_others: true,
            ..source.unpacked()
        };
        if queue.stopped() {
            break;
        } else if source.allowance.is_spent() {
            queue.push(
                member.skipped(format!("not read, nor the files after it: the archive was {}", limits::expands())),
            );
            break;
        } else if archive.by_index_raw(index).is_ok_and(|file| file.encrypted()) {
            queue.push(member.skipped("is encrypted"));
            continue;
        }
        match archive.by_index(index) {
            Ok(file) if limits::is_bomb(file.compressed_size(), file.size().into()) => {
                queue.push(member.skipped(limits::expands()))
            }
            Ok(file) => {
                member.size = Some(file.size());
                dispatch::stream(&mut source.allowance.spending(file), &member, queue);
            }
            Err(error) => queue.push(member.skipped(format!("cannot be unpacked: {error}"))),
        }
    }
    Ok(())
}
