//! Adds reports: tells new ones from known ones and from changed pages, and files each under an event.
//!
//! The reports are sorted into stories before the file is locked. Whole stories are then written a
//! thousand reports at a time, so that other writers wait only briefly, and an interrupted run
//! is finished by running it again.

use std::collections::{BTreeMap, HashMap, HashSet};

use crossread::Report;
use crossread::pile::Profile;
use rayon::prelude::*;
use rusqlite::{Connection, params};

use crate::store::{self, execute};
use crate::{Added, Casebook, Error, EventChange, EventId, ReportKey, Result, cache, file, sorting, versions};

const REPORTS_PER_WRITE: usize = 1000;
/// Where more reports than this have one URL, only those of the same outlet and time are looked at.
const FEW_AT_URL: usize = 24;

// These run for each report, so none may take longer as copies of it pile up.
const KNOWN: &str = "
    SELECT text = ?6 FROM versions INDEXED BY versions_by_hash
    WHERE sha256 = ?1 AND url IS ?2 AND title IS ?3 AND outlet IS ?4 AND published IS ?5";
const AT_URL: &str = "SELECT DISTINCT report FROM versions WHERE url = ?1 LIMIT ?2";
const AT_URL_AND_TIME: &str = "
    SELECT DISTINCT report FROM versions WHERE url = ?1 AND outlet IS ?2 AND published IS ?3 LIMIT 50";

/// A report to add.
#[derive(Debug, Clone)]
pub struct Incoming {
    /// The report. Its id gets a number appended if another report has it.
    pub report: Report,
    /// The file or address that it came from.
    pub origin: String,
}

struct Entry {
    incoming: Incoming,
    sha256: String,
    /// Whether other reports of this run have its URL and its outlet, as the entries of a live blog do.
    shares_url: bool,
}

impl Casebook {
    /// Adds reports, and counts in `saved` what has reached the disk. If an error ends the work, that much is kept.
    pub fn add(&self, incoming: Vec<Incoming>, saved: &mut Added) -> Result<()> {
        self.add_and(incoming, saved, |_, _| Ok(()))
    }

    /// As [`Self::add`], with more work in each transaction, which is told what that has added.
    pub(crate) fn add_and(
        &self,
        incoming: Vec<Incoming>,
        saved: &mut Added,
        also: impl Fn(&Connection, &Added) -> Result<()>,
    ) -> Result<()> {
        let entries = self.unknown(incoming, saved)?;
        let reader = &*self.reader;
        let readings = entries.par_iter().map(|entry| reader.read(entry.incoming.report.clone()));
        let (profiles, labels): (Vec<_>, Vec<_>) =
            readings.map(|reading| (Profile::of(&reading), reading.labels)).unzip();
        let stories = sorting::stories(&profiles);

        let mut run = Run { book: self, entries: &entries, profiles: &profiles, labels: &labels, own: HashSet::new() };
        let mut rest = stories.as_slice();
        while !rest.is_empty() {
            let mut reports = 0;
            let fits = |story: &&Vec<usize>| {
                reports += story.len();
                reports - story.len() < REPORTS_PER_WRITE
            };
            let (batch, later) = rest.split_at(rest.iter().take_while(fits).count());
            saved.absorb(self.write(|db| run.write(db, batch).and_then(|added| also(db, &added).map(|()| added)))?);
            rest = later;
            if !rest.is_empty() {
                std::thread::sleep(file::TURN);
            }
        }
        Ok(())
    }

    /// The reports that the casebook lacks, in an order that does not depend on the inputs'.
    fn unknown(&self, incoming: Vec<Incoming>, added: &mut Added) -> Result<Vec<Entry>> {
        let entry = |incoming: Incoming| Entry {
            sha256: cache::sha256(incoming.report.text.as_bytes()),
            incoming,
            shares_url: false,
        };
        let mut entries: Vec<_> = incoming.into_par_iter().map(entry).collect();
        entries.sort_by(|a, b| {
            let (a, b) = (&a.incoming.report, &b.incoming.report);
            (&a.published, &a.modified, &a.id).cmp(&(&b.published, &b.modified, &b.id))
        });
        let mut urls: HashMap<_, usize> = HashMap::new();
        let page = |entry: &Entry| (entry.incoming.report.url.clone(), entry.incoming.report.outlet.clone());
        for entry in &entries {
            *urls.entry(page(entry)).or_default() += 1;
        }
        self.read(|db| {
            let mut unknown = Vec::new();
            for mut entry in entries {
                entry.shares_url = urls[&page(&entry)] > 1;
                if is_known(db, &entry)? { added.unchanged += 1 } else { unknown.push(entry) }
            }
            Ok(unknown)
        })
    }
}

/// One call of `add`.
struct Run<'a> {
    book: &'a Casebook,
    entries: &'a [Entry],
    profiles: &'a [Profile],
    labels: &'a [crossread::Labels],
    /// The reports that this run has added. They have been sorted against each other already.
    own: HashSet<ReportKey>,
}

impl Run<'_> {
    fn write(&mut self, db: &Connection, stories: &[Vec<usize>]) -> Result<Added> {
        let (mut added, mut filed) = (Added::default(), Vec::new());
        let mut new_versions: BTreeMap<EventId, usize> = BTreeMap::new();
        for story in stories {
            let mut home = None;
            for &index in story {
                let entry = &self.entries[index];
                // Another process, or this very run, may have added it since it was looked for.
                if is_known(db, entry)? {
                    added.unchanged += 1;
                    continue;
                }
                let (report, event, is_version) = match self.earlier_version(db, entry, &self.profiles[index])? {
                    Some((report, event)) => (report, event, true),
                    None => {
                        let event = match home {
                            Some(event) => event,
                            None => *home.insert(self.home(db, story)?),
                        };
                        (insert_report(db, &entry.incoming.report.id, event)?, event, false)
                    }
                };
                let version = insert_version(db, report, entry)?;
                crate::labels::keep(db, &self.book.reader, version, &self.labels[index])?;
                filed.push((report, &self.profiles[index]));
                *new_versions.entry(event).or_default() += usize::from(is_version);
                if is_version {
                    added.versions += 1;
                } else {
                    added.reports += 1;
                    self.own.insert(report);
                }
            }
        }
        sorting::index(db, filed.into_iter())?;
        let before: Vec<_> = new_versions.keys().map(|&event| cache::summary(db, event)).collect::<Result<_>>()?;
        let after = cache::touch(db, &self.book.reader, new_versions.keys().copied().collect())?;
        for ((before, after), versions) in before.into_iter().zip(after).zip(new_versions.into_values()) {
            added.events.insert(after.event, EventChange { before, after, versions });
        }
        Ok(added)
    }

    /// The event that a story belongs to, which may be a new one.
    fn home(&self, db: &Connection, story: &[usize]) -> Result<EventId> {
        let profiles: Vec<_> = story.iter().map(|&index| &self.profiles[index]).collect();
        sorting::home(db, &self.book.reader, &profiles, &self.own)?.map_or_else(|| store::new_event(db), Ok)
    }

    /// The report of which this entry is another version, with its event.
    fn earlier_version(
        &self,
        db: &Connection,
        entry: &Entry,
        profile: &Profile,
    ) -> Result<Option<(ReportKey, EventId)>> {
        let Incoming { report, origin } = &entry.incoming;
        let Some(url) = report.url.as_deref().filter(|url| !url.is_empty()) else { return Ok(None) };
        let mut keys: Vec<ReportKey> = store::column(db, AT_URL, (url, FEW_AT_URL + 1))?;
        let is_crowded = keys.len() > FEW_AT_URL;
        if is_crowded {
            keys = store::column(db, AT_URL_AND_TIME, (url, &report.outlet, &report.published))?;
        }
        let mut filed: Vec<_> = keys.into_iter().map(|key| store::history(db, key)).collect::<Result<_>>()?;
        filed.retain(|history| versions::is_same_outlet(&history.current.report, report));
        let is_sole = filed.len() == 1 && !is_crowded && !entry.shares_url;
        let earlier = filed.iter().find(|history| {
            let (old, is_sibling) =
                (&history.current.report, self.own.contains(&history.key) && history.current.origin == *origin);
            let is_same_event =
                || crossread::pile::related(&sorting::profile(&self.book.reader, &history.current), profile);
            match is_sole {
                true => versions::is_same_page(old, report, is_same_event),
                false => !is_sibling && versions::is_same_entry(old, report),
            }
        });
        Ok(earlier.map(|history| (history.key, history.event)))
    }
}

/// Whether the same text is there under the same headline, outlet, date and address.
fn is_known(db: &Connection, entry: &Entry) -> Result<bool> {
    let Report { url, title, outlet, published, text, .. } = &entry.incoming.report;
    match store::first::<bool>(db, KNOWN, (&entry.sha256, url, title, outlet, published, text))? {
        Some(false) => Err(Error::Damaged(format!("its copy of {} has been changed", entry.incoming.origin))),
        found => Ok(found.is_some()),
    }
}

fn insert_report(db: &Connection, id: &str, event: EventId) -> Result<ReportKey> {
    // `OR IGNORE` would use up a key each time.
    let sql = "INSERT INTO reports (id, event) SELECT ?1, ?2 WHERE NOT EXISTS (SELECT 1 FROM reports WHERE id = ?1)";
    let insert = |id: &str| execute(db, sql, (id, event));
    let id = if id.is_empty() { "report" } else { id };
    if insert(id)? == 0 {
        // Counting on from the last key finds a free id at once, however many share this one.
        let mut number: i64 = store::first(db, "SELECT max(key) + 1 FROM reports", [])?.unwrap_or(2);
        while insert(&format!("{id}-{number}"))? == 0 {
            number += 1;
        }
    }
    Ok(db.last_insert_rowid())
}

fn insert_version(db: &Connection, report: ReportKey, entry: &Entry) -> Result<crate::VersionKey> {
    let Report { url, title, outlet, author, published, modified, text, .. } = &entry.incoming.report;
    let (sha256, origin) = (&entry.sha256, &entry.incoming.origin);
    execute(
        db,
        "INSERT INTO versions (report, sha256, origin, retrieved, url, title, outlet, author, published, modified, text)
         VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11)",
        params![report, sha256, origin, store::now(), url, title, outlet, author, published, modified, text],
    )?;
    let sql = "INSERT INTO cache_search (rowid, title, outlet, text) VALUES (?1, ?2, ?3, ?4)";
    let version = db.last_insert_rowid();
    execute(db, sql, (version, title, outlet, text))?;
    Ok(version)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_copy_is_looked_up_in_no_more_steps_among_many_than_among_few() {
        let folder = tempfile::tempdir().unwrap();
        let steps = |copies: i32| {
            let book = Casebook::open(&folder.path().join(copies.to_string()), Default::default(), b"").unwrap();
            let copy = |number| {
                let mut report = Report::new("wire", "An invented ferry sank off Port Selwick, killing nine people.");
                (report.outlet, report.url) =
                    (Some(format!("{number:04} News")), Some("https://wire.example/a".into()));
                Incoming { report, origin: "copies.jsonl".into() }
            };
            let mut added = Added::default();
            book.add((0..copies).map(copy).collect(), &mut added).unwrap();
            assert_eq!((added.reports as i32, added.events.len()), (copies, 1));
            let steps = |sql| book.db.prepare_cached(sql).unwrap().get_status(rusqlite::StatementStatus::VmStep);
            [KNOWN, AT_URL, AT_URL_AND_TIME].map(steps).iter().sum::<i32>() / copies
        };
        let (few, many) = (steps(200), steps(1600));
        assert!(many < few + few / 4, "{few} steps for each of few, {many} for each of many");
    }
}
