//! Finds the event that new reports belong to, without touching the rest of the casebook.
//!
//! An index of keys names a bounded number of look-alikes, and those are sorted together with the
//! new reports as `stories` would sort them. Reports that are already filed never move.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashSet};

use crossread::Reader;
use crossread::pile::{self, Profile};
use rayon::prelude::*;
use rusqlite::Connection;

use crate::query::execute;
use crate::store::{self, StoredEvent};
use crate::{EventId, ReportKey, Result, Version, query};

/// How many reports with one key are looked at, on each side of a day.
const NEIGHBOURS: usize = 8;
/// How many of a story's reports look for look-alikes.
pub(crate) const SCOUTS: usize = 4;
/// How many look-alikes are sorted together with a new story.
const LOOK_ALIKES: usize = 24;

/// A key and a day. Half of a key's bits are enough, since a false look-alike is only tried and dropped.
type Posting = (i32, i32);

pub(crate) fn profile(reader: &Reader, version: &Version) -> Profile {
    Profile::of(&version.clone().read(reader))
}

fn postings(profile: &Profile) -> impl Iterator<Item = Posting> {
    let day = (profile.rank() >> 32) as i32;
    profile.keys().into_iter().map(move |key| ((key ^ (key >> 32)) as i32, day))
}

/// Sorts profiles into stories, as lists of indexes.
pub(crate) fn stories(profiles: &[Profile]) -> Vec<Vec<usize>> {
    pile::cluster(profiles, &pile::pairs(profiles))
}

/// Files reports under their keys.
pub(crate) fn index<'a>(db: &Connection, filed: impl Iterator<Item = (ReportKey, &'a Profile)>) -> Result<()> {
    let mut rows: Vec<_> =
        filed.flat_map(|(report, it)| postings(it).map(move |(key, day)| (key, day, report))).collect();
    // In order, each page of the index is visited once.
    rows.sort_unstable();
    let mut insert = db.prepare_cached("INSERT OR IGNORE INTO cache_keys (key, day, report) VALUES (?1, ?2, ?3)")?;
    rows.into_iter().try_for_each(|row| Ok(insert.execute(row).map(drop)?))
}

pub(crate) fn index_stored(db: &Connection, reader: &Reader, events: &[StoredEvent]) -> Result<()> {
    let histories = events.par_iter().flat_map_iter(|event| &event.reports);
    let profiles: Vec<_> = histories.map(|history| (history.key, profile(reader, &history.current))).collect();
    index(db, profiles.iter().map(|(report, profile)| (*report, profile)))
}

/// Drops the keys of reports that are gone.
pub(crate) fn forget_removed(db: &Connection) -> Result<()> {
    execute(db, "DELETE FROM cache_keys WHERE report NOT IN (SELECT key FROM reports)", []).map(drop)
}

/// The event with which most of a story's reports are sorted, if any. `except` are not considered.
pub(crate) fn home(
    db: &Connection,
    reader: &Reader,
    story: &[&Profile],
    except: &HashSet<ReportKey>,
) -> Result<Option<EventId>> {
    let filed: Vec<_> =
        look_alikes(db, story, except)?.into_iter().map(|key| store::history(db, key)).collect::<Result<_>>()?;
    if filed.is_empty() {
        return Ok(None);
    }
    let mut group: Vec<_> = filed.par_iter().map(|history| profile(reader, &history.current)).collect();
    group.extend(story.iter().copied().cloned());
    let mut votes: BTreeMap<EventId, usize> = BTreeMap::new();
    for members in stories(&group) {
        let new = members.iter().filter(|&&index| index >= filed.len()).count();
        for history in members.iter().filter_map(|&index| filed.get(index)).filter(|_| new > 0) {
            *votes.entry(history.event).or_default() += new;
        }
    }
    Ok(votes.into_iter().max_by_key(|&(event, votes)| (votes, Reverse(event))).map(|(event, _)| event))
}

/// A few of a story's reports, from its first to its last.
pub(crate) fn scouts<T>(story: &[T]) -> impl Iterator<Item = &T> {
    story.iter().step_by(story.len().div_ceil(SCOUTS).max(1))
}

/// The filed reports that share the most keys with a story, the rarer keys counting for more.
pub(crate) fn look_alikes(db: &Connection, story: &[&Profile], except: &HashSet<ReportKey>) -> Result<Vec<ReportKey>> {
    const BEFORE: &str =
        "SELECT report FROM cache_keys WHERE key = ?1 AND day <= ?2 ORDER BY day DESC, report DESC LIMIT ?3";
    const AFTER: &str = "SELECT report FROM cache_keys WHERE key = ?1 AND day > ?2 ORDER BY day, report LIMIT ?3";
    let filed: usize = query::first(db, "SELECT coalesce(max(key), 0) FROM reports", [])?.unwrap_or(0);
    if filed <= except.len() {
        return Ok(Vec::new());
    }
    let mut scores: BTreeMap<ReportKey, usize> = BTreeMap::new();
    for (key, day) in scouts(story).flat_map(|profile| postings(profile)).collect::<BTreeSet<_>>() {
        let mut reports: Vec<ReportKey> = query::column(db, BEFORE, (key, day, NEIGHBOURS))?;
        reports.extend(query::column::<ReportKey>(db, AFTER, (key, day, NEIGHBOURS))?);
        for report in reports.iter().filter(|report| !except.contains(report)) {
            *scores.entry(*report).or_default() += 1000 / (reports.len() + 3);
        }
    }
    let mut ranked: Vec<_> = scores.into_iter().collect();
    ranked.sort_by_key(|&(report, score)| Reverse((score, report)));
    Ok(ranked.into_iter().take(LOOK_ALIKES).map(|(report, _)| report).collect())
}
