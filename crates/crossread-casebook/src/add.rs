//! Adds reports, and files each under an event.
//!
//! The reports are sorted into stories before the file is locked. Whole stories are then written a
//! thousand reports at a time, so that other writers wait only briefly, and an interrupted run
//! is finished by running it again.

use std::collections::{BTreeMap, HashMap};

use crossread::pile::Profile;
use crossread::{Reader, Report, without_secrets};
use rayon::prelude::*;
use rusqlite::{Connection, params};

use crate::hash::sha256;
use crate::identity::{self, Company, Identity, Newcomer};
use crate::query::execute;
use crate::version::Kept;
use crate::{
    Added, Casebook, EventChange, EventId, ReportKey, Result, Version, cache, file, query, sorting, store, summary,
};

const REPORTS_PER_WRITE: usize = 1000;

/// A report to add.
#[derive(Debug, Clone)]
pub struct Incoming {
    /// The report. Its id gets a number appended if another report has it.
    pub report: Report,
    /// The file or address that it came from.
    pub origin: String,
}

/// More work in each transaction, which is told what that has added.
type Also<'a> = &'a dyn Fn(&Connection, &Added) -> Result<()>;

impl Casebook {
    /// Adds reports, and counts in `saved` what has reached the disk. If an error ends the work, that much is kept.
    pub fn add(&self, incoming: Vec<Incoming>, saved: &mut Added) -> Result<()> {
        self.add_and(incoming, saved, &|_, _| Ok(()))
    }

    pub(crate) fn add_and(&self, incoming: Vec<Incoming>, saved: &mut Added, also: Also<'_>) -> Result<()> {
        let versions: Vec<_> = incoming.into_par_iter().map(|it| unfiled(it.report, &it.origin, None)).collect();
        let wholes = if self.splits_round_ups { versions.clone() } else { Vec::new() };
        self.file(versions, saved, also)?;
        self.file(self.excerpts(wholes)?, saved, also)
    }

    /// The other incidents of those round-ups that are now filed.
    fn excerpts(&self, wholes: Vec<Version>) -> Result<Vec<Version>> {
        const ID: &str = "SELECT id FROM reports JOIN versions v ON report = reports.key WHERE sha256 = ?1
                          AND v.key = (SELECT max(key) FROM versions WHERE report = reports.key) AND outlet IS ?2";
        let reader = &*self.reader;
        let cut = |whole: Version| (Reader::cut(&whole.clone().read(reader)), whole);
        let cuts: Vec<_> = wholes.into_par_iter().map(cut).filter(|(reports, _)| !reports.is_empty()).collect();
        let mut excerpts = Vec::new();
        for (reports, whole) in cuts {
            let id: Option<String> = self.read(|db| query::first(db, ID, (&whole.sha256, &whole.report.outlet)))?;
            excerpts.extend(reports.into_iter().filter_map(|it| Some(unfiled(it, &whole.origin, Some(id.clone()?)))));
        }
        Ok(excerpts)
    }

    fn file(&self, versions: Vec<Version>, saved: &mut Added, also: Also<'_>) -> Result<()> {
        let company = Company { texts: versions.iter().map(|it| it.sha256.clone()).collect(), ..Company::default() };
        let (reader, mut newcomers) = (&*self.reader, self.unknown(versions, &company, saved)?);
        let profile = |Newcomer { version, .. }: &mut Newcomer| {
            version.labels =
                Some(Kept { labels: reader.label(&version.report), vocabulary: reader.vocabulary().into() });
            sorting::profile(reader, version)
        };
        let profiles: Vec<_> = newcomers.par_iter_mut().map(profile).collect();
        let stories = sorting::stories(&profiles);

        let mut run = Run { reader, newcomers: &newcomers, profiles: &profiles, company };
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

    /// The reports that the casebook may lack, in an order that does not depend on the inputs'.
    fn unknown(&self, mut versions: Vec<Version>, company: &Company, added: &mut Added) -> Result<Vec<Newcomer>> {
        versions.sort_by(|Version { report: a, .. }, Version { report: b, .. }| {
            (&a.published, &a.modified, &a.id).cmp(&(&b.published, &b.modified, &b.id))
        });
        let mut pages: HashMap<_, usize> = HashMap::new();
        let page = |version: &Version| (identity::address(version), version.report.outlet.clone());
        versions.iter().for_each(|version| *pages.entry(page(version)).or_default() += 1);
        self.read(|db| {
            let mut unknown = Vec::new();
            for version in versions {
                let newcomer = Newcomer { shares_address: pages[&page(&version)] > 1, version };
                match identity::at_a_glance(db, &newcomer, company)? {
                    Some(Identity::Removed) => added.removed += 1,
                    // Its guid is still to be kept.
                    Some(_) if newcomer.version.report.guid.is_none() => added.unchanged += 1,
                    _ => unknown.push(newcomer),
                }
            }
            Ok(unknown)
        })
    }
}

fn unfiled(mut report: Report, origin: &str, excerpt_of: Option<String>) -> Version {
    report.url.iter_mut().chain([&mut report.id]).for_each(|url| *url = without_secrets(url));
    let (sha256, origin) = (sha256(report.text.as_bytes()), without_secrets(origin));
    Version { key: 0, report, sha256, origin, retrieved: String::new(), excerpt_of, labels: None, model_labels: None }
}

/// One call of `add`.
struct Run<'a> {
    reader: &'a Reader,
    newcomers: &'a [Newcomer],
    profiles: &'a [Profile],
    company: Company,
}

impl Run<'_> {
    fn write(&mut self, db: &Connection, stories: &[Vec<usize>]) -> Result<Added> {
        let (mut added, mut filed) = (Added::default(), Vec::new());
        let mut new_versions: BTreeMap<EventId, usize> = BTreeMap::new();
        for story in stories {
            let mut home = None;
            for &index in story {
                let version = &self.newcomers[index].version;
                let report = match identity::identify(db, self.reader, &self.newcomers[index], &self.company)? {
                    Identity::Known(report) => {
                        added.unchanged += 1;
                        identity::index(db, report, version)?;
                        continue;
                    }
                    Identity::Removed => {
                        added.removed += 1;
                        continue;
                    }
                    Identity::VersionOf(history) => {
                        added.versions += 1;
                        *new_versions.entry(history.event).or_default() += 1;
                        history.key
                    }
                    Identity::New => {
                        let event = home.map_or_else(|| self.home(db, story), Ok)?;
                        let report = insert_report(db, &version.report.id, event)?;
                        let sql = "INSERT INTO excerpts SELECT ?1, key FROM reports WHERE id = ?2";
                        execute(db, sql, (report, &version.excerpt_of))?;
                        (home, added.reports) = (Some(event), added.reports + 1);
                        new_versions.entry(event).or_default();
                        self.company.added.insert(report);
                        report
                    }
                };
                insert_version(db, self.reader, report, version)?;
                filed.push((report, &self.profiles[index]));
            }
        }
        sorting::index(db, filed.into_iter())?;
        let before: Vec<_> = new_versions.keys().map(|&event| summary::stored(db, event)).collect::<Result<_>>()?;
        let after = cache::touch(db, self.reader, new_versions.keys().copied().collect())?;
        for ((before, after), versions) in before.into_iter().zip(after).zip(new_versions.into_values()) {
            added.events.insert(after.event, EventChange { before, after, versions });
        }
        Ok(added)
    }

    /// The event that a story belongs to, which may be a new one. This run's reports are sorted against each other already.
    fn home(&self, db: &Connection, story: &[usize]) -> Result<EventId> {
        let profiles: Vec<_> = story.iter().map(|&index| &self.profiles[index]).collect();
        sorting::home(db, self.reader, &profiles, &self.company.added)?.map_or_else(|| store::new_event(db), Ok)
    }
}

fn insert_report(db: &Connection, id: &str, event: EventId) -> Result<ReportKey> {
    // `OR IGNORE` would use up a key each time.
    let sql = "INSERT INTO reports (id, event) SELECT ?1, ?2 WHERE NOT EXISTS (SELECT 1 FROM reports WHERE id = ?1)";
    let insert = |id: &str| execute(db, sql, (id, event));
    let id = if id.is_empty() { "report" } else { id };
    if insert(id)? == 0 {
        // Counting on from the last key finds a free id at once, however many share this one.
        let mut number: i64 = query::first(db, "SELECT max(key) + 1 FROM reports", [])?.unwrap_or(2);
        while insert(&format!("{id}-{number}"))? == 0 {
            number += 1;
        }
    }
    Ok(db.last_insert_rowid())
}

fn insert_version(db: &Connection, reader: &Reader, report: ReportKey, version: &Version) -> Result<()> {
    let Version {
        report: Report { url, title, outlet, author, published, modified, text, .. }, sha256, origin, ..
    } = version;
    execute(
        db,
        "INSERT INTO versions (report, sha256, origin, retrieved, url, title, outlet, author, published, modified, text)
         VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11)",
        params![report, sha256, origin, query::now(), url, title, outlet, author, published, modified, text],
    )?;
    let (sql, key) =
        ("INSERT INTO cache_search (rowid, title, outlet, text) VALUES (?1, ?2, ?3, ?4)", db.last_insert_rowid());
    execute(db, sql, (key, title, outlet, text))?;
    version.labels.iter().try_for_each(|kept| crate::labels::keep(db, reader, key, &kept.labels))?;
    identity::index(db, report, version)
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
            [identity::KNOWN, identity::AT_ADDRESS, identity::AT_ADDRESS_AND_TIME].map(steps).iter().sum::<i32>()
                / copies
        };
        let (few, many) = (steps(200), steps(1600));
        assert!(many < few + few / 4, "{few} steps for each of few, {many} for each of many");
    }
}
