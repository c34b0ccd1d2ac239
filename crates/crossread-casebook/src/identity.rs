//! What an incoming report is to the casebook: known, removed for good, a new version, or new.
//!
//! A report is known by its feed's guid, else by its address. That proves little, since sites reuse addresses and a
//! reprint gives its original's. A false version hides a report, so it must also tell of the same event, and in doubt
//! both are kept.

use std::collections::HashSet;

use crossread::{Casualty, Reader, Reading, Report, page_address, pile};
use rusqlite::Connection;

use crate::fold::letters;
use crate::hash::sha256;
use crate::query::{column, execute, first};
use crate::store::{self, StoredEvent};
use crate::version::is_older;
use crate::{Error, History, ReportKey, Result, Version};

/// Where more reports than this have one address, only those of the same outlet and time are looked at.
const FEW_AT_ADDRESS: usize = 24;

// These run for each report, so none may take longer as copies of it pile up.
pub(crate) const KNOWN: &str = "
    SELECT iif(text = ?6, report, 0) FROM versions INDEXED BY versions_by_hash
    WHERE sha256 = ?1 AND url IS ?2 AND title IS ?3 AND outlet IS ?4 AND published IS ?5";
pub(crate) const AT_ADDRESS: &str = "SELECT DISTINCT report FROM cache_addresses WHERE address = ?1 LIMIT ?2";
pub(crate) const AT_ADDRESS_AND_TIME: &str =
    "SELECT report FROM cache_addresses WHERE address = ?1 AND outlet = ?2 AND published = ?3 LIMIT 50";

/// A report on its way in.
pub(crate) struct Newcomer {
    pub version: Version,
    /// Whether other reports of this run have its address and its outlet, as the entries of a live blog do.
    pub shares_address: bool,
}

/// What else a run brings.
#[derive(Default)]
pub(crate) struct Company {
    /// The hashes of its texts.
    pub texts: HashSet<String>,
    /// The reports that it has added.
    pub added: HashSet<ReportKey>,
}

pub(crate) enum Identity {
    /// It adds nothing to this report.
    Known(ReportKey),
    Removed,
    VersionOf(Box<History>),
    New,
}

/// What can be told without reading it. `None` if it must be read.
pub(crate) fn at_a_glance(db: &Connection, newcomer: &Newcomer, company: &Company) -> Result<Option<Identity>> {
    let Version { report: Report { url, title, outlet, published, text, .. }, sha256, origin, .. } = &newcomer.version;
    match first(db, KNOWN, (sha256, url, title, outlet, published, text))? {
        Some(0) => Err(Error::Damaged(format!("its copy of {origin} has been changed"))),
        Some(key) => {
            let has_others = first::<i64>(db, "SELECT 1 FROM versions WHERE report = ?1 LIMIT 1 OFFSET 1", [key])?;
            let is_back = has_others.is_some() && has_gone_back(&store::history(db, key)?, &newcomer.version, company);
            Ok((!is_back).then_some(Identity::Known(key)))
        }
        None => {
            let is_marked = |mark: &String| first::<i64>(db, "SELECT 1 FROM removed WHERE hash = ?1", [mark]);
            let marks =
                removal_marks(&newcomer.version, !newcomer.shares_address).into_iter().chain(guid(&newcomer.version));
            let found = marks.filter_map(|mark| is_marked(&mark).transpose()).next().transpose()?;
            Ok(found.map(|_| Identity::Removed))
        }
    }
}

pub(crate) fn identify(db: &Connection, reader: &Reader, newcomer: &Newcomer, company: &Company) -> Result<Identity> {
    // Another process, or this very run, may have added it since it was first looked for.
    if let Some(identity) = at_a_glance(db, newcomer, company)? {
        return Ok(identity);
    }
    let new = &newcomer.version;
    let by_guid: Vec<ReportKey> = column(db, "SELECT report FROM guids WHERE hash = ?1 LIMIT 50", [guid(new)])?;
    let (keys, is_list) = if by_guid.is_empty() { at_its_address(db, newcomer)? } else { (by_guid.clone(), false) };
    let reading = std::cell::LazyCell::new(|| new.clone().read(reader));
    let mut same = Vec::new();
    for key in keys {
        let history = store::history(db, key)?;
        let old = &history.current;
        let is_sibling = company.added.contains(&key) && old.origin == new.origin && newcomer.shares_address;
        let has_guid = first::<i64>(db, "SELECT 1 FROM guids WHERE report = ?1", [key])?.is_some();
        let is_another_entry = by_guid.is_empty() && has_guid && new.report.guid.is_some();
        let is_alike = (&old.report.title, &old.report.published) == (&new.report.title, &new.report.published);
        if is_sibling
            || (is_another_entry && !is_alike)
            || (by_guid.is_empty() && !is_same_outlet(&old.report, &new.report))
        {
            continue;
        }
        let is_earlier = |earlier: &Version| earlier.sha256 == new.sha256;
        let is_same_page = old.sha256 == new.sha256 && is_alike;
        if is_same_page || is_opening_of(&new.report.text, &old.report.text) {
            return Ok(Identity::Known(key));
        } else if history.earlier.iter().any(is_earlier) && old.sha256 != new.sha256 {
            let is_back = has_gone_back(&history, new, company);
            return Ok(if is_back { Identity::VersionOf(history.into()) } else { Identity::Known(key) });
        }
        let old = old.clone().read(reader);
        if pile::tell_the_same(&old, &reading, !by_guid.is_empty()) && !is_poorer(&reading, &old) {
            same.push((history, old));
        }
    }
    if is_list || same.len() > 1 {
        same.retain(|(_, old)| old.report.published == new.report.published && pile::open_alike(old, &reading));
    }
    let fullest = same.into_iter().rev().max_by_key(|(_, old)| old.report.text.len());
    Ok(fullest.map_or(Identity::New, |(history, _)| Identity::VersionOf(history.into())))
}

/// The reports at its address, and whether that is a page of many, where only the time and the words can tell.
fn at_its_address(db: &Connection, newcomer: &Newcomer) -> Result<(Vec<ReportKey>, bool)> {
    let Some(row) = address_row(&newcomer.version) else { return Ok((Vec::new(), false)) };
    let keys: Vec<ReportKey> = column(db, AT_ADDRESS, (&row.0, FEW_AT_ADDRESS + 1))?;
    if keys.len() > FEW_AT_ADDRESS {
        return Ok((column(db, AT_ADDRESS_AND_TIME, row)?, true));
    }
    Ok((keys, newcomer.shares_address || is_front_page(&row.0)))
}

/// Whether a page says again what it said before, rather than an old copy being handed in again.
fn has_gone_back(history: &History, new: &Version, company: &Company) -> bool {
    let current = &history.current;
    let is_old_file = |earlier: &Version| earlier.sha256 == new.sha256 && earlier.origin == new.origin;
    let is_handed_in_again = current.origin != new.origin && history.earlier.iter().any(is_old_file);
    !company.texts.contains(&current.sha256) && !is_handed_in_again && !is_older(&new.report, &current.report)
}

/// Whether a text is a part of another, as a paywall or a feed leaves it.
fn is_opening_of(part: &str, whole: &str) -> bool {
    let part = one_line(part.trim_end_matches(|c: char| c.is_whitespace() || "….[]".contains(c)));
    let whole = one_line(whole);
    4 * part.len() < 3 * whole.len() && whole.contains(&part)
}

/// Whether a text has lost most of another, without bringing a toll of its own in place of each.
fn is_poorer(new: &Reading, old: &Reading) -> bool {
    let tolls = || Casualty::ALL.iter().map(|&entry| (old.toll.get(entry), new.toll.get(entry)));
    let is_update = tolls().all(|(old, new)| old.is_none() || new.is_some()) && tolls().any(|(old, new)| old != new);
    2 * new.report.text.len() < old.report.text.len() && !is_update
}

/// "Example Wire" is also "Example Wire: World". An unknown outlet may be any.
fn is_same_outlet(a: &Report, b: &Report) -> bool {
    let [a, b] = [a, b].map(|report| letters(report.outlet.as_deref().unwrap_or("")));
    a.starts_with(&b) || b.starts_with(&a)
}

fn is_front_page(address: &str) -> bool {
    !address.contains(['/', '?', '#'])
}

fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// An excerpt's is set apart from its round-up's.
pub(crate) fn address(version: &Version) -> Option<String> {
    let address = page_address(version.report.url.as_deref().filter(|url| !url.trim().is_empty())?);
    Some(if version.excerpt_of.is_some() { format!("{address} (an excerpt)") } else { address })
}

fn address_row(version: &Version) -> Option<(String, &str, &str)> {
    let Report { outlet, published, .. } = &version.report;
    Some((address(version)?, outlet.as_deref().unwrap_or(""), published.as_deref().unwrap_or("")))
}

fn guid(version: &Version) -> Option<String> {
    version.report.guid.as_ref().map(|guid| sha256(format!("guid {guid}").as_bytes()))
}

/// Keeps what a report can be known by from now on.
pub(crate) fn index(db: &Connection, key: ReportKey, version: &Version) -> Result<()> {
    if let Some((address, outlet, published)) = address_row(version) {
        execute(
            db,
            "INSERT OR IGNORE INTO cache_addresses VALUES (?1, ?2, ?3, ?4)",
            (address, outlet, published, key),
        )?;
    }
    guid(version)
        .map_or(Ok(0), |hash| execute(db, "INSERT OR IGNORE INTO guids VALUES (?1, ?2)", (hash, key)))
        .map(drop)
}

pub(crate) fn index_stored(db: &Connection, events: &[StoredEvent]) -> Result<()> {
    let mut histories = events.iter().flat_map(|event| &event.reports);
    histories.try_for_each(|it| it.versions().try_for_each(|version| index(db, it.key, version)))
}

/// Its text; and where it has its address to itself, that with its headline and with its minute.
fn removal_marks(version: &Version, is_alone: bool) -> Vec<String> {
    let Report { text, title, published, .. } = &version.report;
    let address = address(version).filter(|address| is_alone && !is_front_page(address));
    let signs = [title.as_ref(), published.as_ref().filter(|time| time.contains('T'))];
    let at_address = signs.into_iter().flatten().filter_map(|sign| Some(format!("{} {sign}", address.as_ref()?)));
    at_address.chain([one_line(text)]).map(|mark| sha256(format!("removed {mark}").as_bytes())).collect()
}

/// Keeps a report that is about to be removed from coming back, and drops its addresses.
pub(crate) fn bar(db: &Connection, history: &History) -> Result<()> {
    for version in history.versions() {
        let is_alone = column::<ReportKey>(db, AT_ADDRESS, (address(version), 2))?.len() < 2;
        let insert = |mark| execute(db, "INSERT OR IGNORE INTO removed VALUES (?1)", [mark]).map(drop);
        removal_marks(version, is_alone).into_iter().try_for_each(insert)?;
    }
    execute(db, "INSERT OR IGNORE INTO removed SELECT hash FROM guids WHERE report = ?1", [history.key])?;
    execute(db, "DELETE FROM cache_addresses WHERE report = ?1", [history.key]).map(drop)
}
