//! Turns what a feed lists into the articles that are due.
//!
//! Each link is one article. Where entries share a link, each one's own text is an article too, so that none is lost.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, HashMap};

use crossread::{Report, without_secrets};
use rusqlite::Connection;
use serde::{Deserialize, Serialize};

use crate::hash::sha256;
use crate::query::{execute, first};
use crate::{History, Result};

/// An entry as the queue stores it.
#[derive(Serialize, Deserialize)]
pub(crate) struct Queued {
    #[serde(flatten)]
    entry: Report,
    guid: Option<String>,
    #[serde(default)]
    is_own_text: bool,
}

impl Queued {
    /// The entry, and whether it is filed as its feed has it.
    pub fn parse(json: &str) -> Result<(Report, bool)> {
        let Self { mut entry, guid, is_own_text } = serde_json::from_str(json)?;
        entry.guid = guid;
        Ok((entry, is_own_text))
    }
}

fn page_id(link: &str) -> String {
    sha256(without_secrets(link.split('#').next().unwrap_or(link)).as_bytes())
}

/// What tells an entry from another with the same link.
fn listed_as(entry: &Report) -> String {
    let fragment = entry.url.as_deref().and_then(|link| link.split_once('#')).map_or("", |(_, fragment)| fragment);
    let without_guid = || format!("{fragment} {}", entry.published.as_deref().unwrap_or(""));
    sha256(entry.guid.clone().unwrap_or_else(without_guid).as_bytes())
}

/// Queues the entries that are new or have changed. What a feed that broke off did not reach is still remembered.
pub(crate) fn list(db: &Connection, feed: i64, entries: &[Report], is_whole: bool) -> Result<()> {
    let mut at_link: HashMap<_, usize> = HashMap::new();
    entries
        .iter()
        .filter_map(|entry| entry.url.as_deref())
        .for_each(|link| *at_link.entry(page_id(link)).or_default() += 1);
    let mut listed = BTreeMap::new();
    for entry in entries {
        let (page, name) = (entry.url.as_deref().map(page_id), listed_as(entry));
        let earlier: Option<Option<String>> = first(db, "SELECT listed_as FROM articles WHERE id = ?1", [&page])?;
        let is_shared =
            page.as_ref().is_some_and(|page| at_link[page] > 1 || earlier.flatten().is_some_and(|it| it != name));
        let own_text = match &page {
            None => Some(sha256(entry.text.as_bytes())),
            Some(page) => is_shared.then(|| sha256(format!("{page} {name} {}", entry.text).as_bytes())),
        };
        let mark = sha256(&serde_json::to_vec(&(&entry.title, &entry.published, &entry.modified, &entry.text))?);
        for (id, is_own_text) in own_text.map(|id| (id, true)).into_iter().chain(page.map(|id| (id, false))) {
            if let Entry::Vacant(slot) = listed.entry(id) {
                // A page of several entries is none of them.
                let guid = entry.guid.clone().filter(|_| is_own_text || !is_shared);
                enqueue(db, (feed, slot.key(), &mark), &name, &Queued { entry: entry.clone(), guid, is_own_text })?;
                slot.insert(mark.clone());
            }
        }
    }
    execute(db, "DELETE FROM entries WHERE feed = ?1 AND ?2", (feed, is_whole))?;
    let keep =
        |(id, mark)| execute(db, "INSERT OR REPLACE INTO entries VALUES (?1, ?2, ?3)", (feed, id, mark)).map(drop);
    listed.iter().try_for_each(keep)
}

fn enqueue(db: &Connection, (feed, id, mark): (i64, &str, &str), name: &str, queued: &Queued) -> Result<()> {
    let json = serde_json::to_string(queued)?;
    let sql = "INSERT OR IGNORE INTO articles (id, feed, entry, due, listed_as) VALUES (?1, ?2, ?3, 0, ?4)";
    if execute(db, sql, (id, feed, &json, name))? > 0 && queued.guid.is_some() && !queued.is_own_text {
        // Its old address may go on serving the old text.
        let sql = "UPDATE articles SET due = NULL, entry = NULL WHERE listed_as = ?2 AND due NOT NULL AND id <> ?1";
        execute(db, sql, (id, name))?;
    }
    let sql =
        "UPDATE articles SET feed = ?2, entry = ?3, due = 0, failures = 0, problem = NULL WHERE id = ?1 AND NOT removed
               AND EXISTS (SELECT 1 FROM entries WHERE feed = ?2 AND article = ?1 AND mark <> ?4)";
    execute(db, sql, (id, feed, &json, mark)).map(drop)
}

/// Keeps a removed report from being fetched again, by the hash of its address alone.
pub(crate) fn forget(db: &Connection, history: &History) -> Result<()> {
    for version in history.versions() {
        let links = [Some(&*version.origin), version.report.url.as_deref()].into_iter().flatten();
        for id in links.flat_map(|link| [page_id(link), sha256(link.as_bytes())]).chain([version.sha256.clone()]) {
            let sql = "UPDATE articles SET entry = NULL, due = NULL, etag = NULL, modified = NULL, problem = NULL,
                       removed = 1 WHERE id = ?1";
            execute(db, sql, [id])?;
        }
    }
    // A conflict's topic may be a victim's name.
    execute(db, "DELETE FROM arrivals WHERE instr(what, 'conflict')", []).map(drop)
}
