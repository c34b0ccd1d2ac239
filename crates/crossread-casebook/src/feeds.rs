//! What following feeds must remember: the feeds, the articles that are due, and what they brought.
//!
//! A feed's entries are queued in the transaction that keeps its validators, and an article leaves the queue only
//! after its reports are filed. A kill in between fetches it again, and adding it again changes nothing.
//! Times are seconds since 1970. Nothing here touches the network.

use crossread::Report;
use rusqlite::{Connection, params};

use crate::store::{self, execute};
use crate::{Added, Casebook, EventId, History, Incoming, Result, Summary, cache};

/// How many arrivals are kept.
const ARRIVALS: i64 = 1000;

/// A feed that the casebook follows.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Feed {
    /// Its key.
    pub key: i64,
    /// Its address, as the user gave it.
    pub url: String,
    /// An entry must have one of these, if there are any.
    pub keywords: Vec<String>,
    /// What its last answer can be known by.
    pub validators: Validators,
    /// When it was last asked.
    pub polled: Option<i64>,
    /// Why that failed.
    pub problem: Option<String>,
    /// How it is being backed off from.
    pub rest: Rest,
}

/// The headers that make a request conditional.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Validators {
    /// `ETag`.
    pub etag: Option<String>,
    /// `Last-Modified`.
    pub modified: Option<String>,
}

/// How long something is left alone.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Rest {
    /// How often in a row it has failed.
    pub failures: u32,
    /// When it may next be asked.
    pub not_before: i64,
}

/// An article that is due to be fetched.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Article {
    id: String,
    /// Its feed's entry, whose `url` is the link.
    pub entry: Report,
    /// What its last answer can be known by.
    pub validators: Validators,
    /// When it was first fetched.
    pub fetched: Option<i64>,
    /// How often in a row that has failed.
    pub failures: u32,
}

/// One change that a feed brought.
#[derive(Debug, Clone)]
pub struct Arrival {
    /// When.
    pub at: i64,
    /// The event as it now stands.
    pub event: Summary,
    /// What changed.
    pub what: String,
}

impl Casebook {
    /// Every feed, in the order in which they were added.
    pub fn feeds(&self) -> Result<Vec<Feed>> {
        let sql =
            "SELECT key, url, keywords, etag, modified, polled, problem, failures, not_before FROM feeds ORDER BY key";
        let feed = |row: &rusqlite::Row<'_>| {
            Ok(Feed {
                key: row.get(0)?,
                url: row.get(1)?,
                keywords: serde_json::from_str(&row.get::<_, String>(2)?)?,
                validators: Validators { etag: row.get(3)?, modified: row.get(4)? },
                polled: row.get(5)?,
                problem: row.get(6)?,
                rest: Rest { failures: row.get(7)?, not_before: row.get(8)? },
            })
        };
        self.read(|db| db.prepare(sql)?.query_and_then([], feed)?.collect())
    }

    /// Keeps a feed. Without `keywords`, one that is there keeps its own.
    pub fn keep_feed(&self, url: &str, keywords: Option<&[String]>) -> Result<()> {
        let keywords = keywords.map(serde_json::to_string).transpose()?;
        self.write(|db| {
            execute(db, "INSERT INTO feeds (url) SELECT ?1 WHERE ?1 NOT IN (SELECT url FROM feeds)", [url])?;
            // Other keywords may let through entries of an answer that has not changed.
            let sql = "UPDATE feeds SET keywords = ?2, etag = NULL, modified = NULL WHERE url = ?1 AND keywords <> ?2";
            execute(db, sql, (url, keywords)).map(drop)
        })
    }

    /// Stops following a feed, and says whether it was there. Its reports stay.
    pub fn drop_feed(&self, url: &str) -> Result<bool> {
        const OWN: &str = "feed = (SELECT key FROM feeds WHERE url = ?1)";
        self.write(|db| {
            execute(db, &format!("DELETE FROM articles WHERE {OWN} AND fetched IS NULL AND NOT removed"), [url])?;
            execute(db, &format!("UPDATE articles SET entry = NULL, due = NULL WHERE {OWN}"), [url])?;
            Ok(execute(db, "DELETE FROM feeds WHERE url = ?1", [url])? > 0)
        })
    }

    /// Keeps how a poll went. With the `entries` of a new answer, queues those that are new or have changed.
    pub fn polled(&self, feed: &Feed, entries: Option<&[Report]>) -> Result<()> {
        let Feed { key, validators: Validators { etag, modified }, polled, problem, rest, .. } = feed;
        self.write(|db| {
            let sql =
                "UPDATE feeds SET etag = ?2, modified = ?3, polled = ?4, problem = ?5, failures = ?6, not_before = ?7
                       WHERE key = ?1";
            let is_kept =
                execute(db, sql, params![key, etag, modified, polled, problem, rest.failures, rest.not_before])? > 0;
            entries.filter(|_| is_kept).map_or(Ok(()), |entries| queue(db, *key, entries))
        })
    }

    /// A feed's articles that are due, the new ones first.
    pub fn due_articles(&self, feed: &Feed, now: i64) -> Result<Vec<Article>> {
        let sql = "SELECT id, entry, etag, modified, fetched, failures FROM articles
                   WHERE due <= ?2 AND feed = ?1 ORDER BY fetched NOT NULL, rowid";
        let article = |row: &rusqlite::Row<'_>| {
            Ok(Article {
                id: row.get(0)?,
                entry: serde_json::from_str(&row.get::<_, String>(1)?)?,
                validators: Validators { etag: row.get(2)?, modified: row.get(3)? },
                fetched: row.get(4)?,
                failures: row.get(5)?,
            })
        };
        self.read(|db| db.prepare(sql)?.query_and_then([feed.key, now], article)?.collect())
    }

    /// Files what a visit to an article gave, and keeps when it is `due` again, if ever.
    pub fn visited(&self, article: &Article, reports: Vec<Report>, due: Option<i64>, saved: &mut Added) -> Result<()> {
        let Article { id, entry, validators: Validators { etag, modified }, fetched, failures } = article;
        let is_removed = self.read(|db| store::first(db, "SELECT removed FROM articles WHERE id = ?1", [id]))?;
        if is_removed == Some(true) {
            return Ok(());
        }
        let origin = entry.url.clone().unwrap_or_else(|| "a feed".into());
        self.add_and(
            reports.into_iter().map(|report| Incoming { report, origin: origin.clone() }).collect(),
            saved,
            announce,
        )?;
        let sql = "UPDATE articles SET due = ?2, entry = iif(?2 IS NULL, NULL, entry), etag = ?3, modified = ?4,
                   fetched = ?5, failures = ?6 WHERE id = ?1 AND entry NOT NULL";
        self.write(|db| execute(db, sql, params![id, due, etag, modified, fetched, failures]).map(drop))
    }

    /// How long a host is being left alone.
    pub fn host(&self, host: &str) -> Result<Rest> {
        let sql = "SELECT coalesce(max(failures), 0), coalesce(max(not_before), 0) FROM hosts WHERE host = ?1";
        self.read(
            |db| Ok(db.query_row(sql, [host], |row| Ok(Rest { failures: row.get(0)?, not_before: row.get(1)? }))?),
        )
    }

    /// Keeps that for [`Self::host`].
    pub fn rest_host(&self, host: &str, rest: Rest) -> Result<()> {
        self.write(|db| match rest == Rest::default() {
            true => execute(db, "DELETE FROM hosts WHERE host = ?1", [host]),
            false => {
                execute(db, "INSERT OR REPLACE INTO hosts VALUES (?1, ?2, ?3)", (host, rest.failures, rest.not_before))
            }
        })
        .map(drop)
    }

    /// The latest changes that feeds have brought, the newest first.
    pub fn arrivals(&self, limit: usize) -> Result<Vec<Arrival>> {
        self.read_cached(|db| {
            let mut statement = db.prepare("SELECT at, event, what FROM arrivals ORDER BY key DESC LIMIT ?1")?;
            let mut arrivals = Vec::new();
            for row in statement.query_map([limit], |row| Ok((row.get(0)?, row.get(1)?, row.get(2)?)))? {
                let (at, event, what): (i64, EventId, String) = row?;
                arrivals.extend(cache::summary(db, store::resolve(db, event)?)?.map(|event| Arrival {
                    at,
                    event,
                    what,
                }));
            }
            Ok(arrivals)
        })
    }

    /// A number that grows with each arrival.
    pub fn last_arrival(&self) -> Result<i64> {
        self.read(|db| Ok(store::first(db, "SELECT coalesce(max(key), 0) FROM arrivals", [])?.unwrap_or(0)))
    }
}

/// An entry without a link is known by its text.
fn article_id(link: Option<&str>, text: &str) -> String {
    cache::sha256(link.unwrap_or(text).as_bytes())
}

fn queue(db: &Connection, feed: i64, entries: &[Report]) -> Result<()> {
    let mut listed = std::collections::BTreeMap::new();
    for entry in entries {
        let id = article_id(entry.url.as_deref(), &entry.text);
        let mark = cache::sha256(&serde_json::to_vec(&(&entry.title, &entry.published, &entry.modified, &entry.text))?);
        if listed.contains_key(&id) {
            continue;
        }
        let json = serde_json::to_string(entry)?;
        execute(
            db,
            "INSERT OR IGNORE INTO articles (id, feed, entry, due) VALUES (?1, ?2, ?3, 0)",
            (&id, feed, &json),
        )?;
        let sql = "UPDATE articles SET feed = ?2, entry = ?3, due = 0, failures = 0 WHERE id = ?1 AND NOT removed
                   AND EXISTS (SELECT 1 FROM entries WHERE feed = ?2 AND article = ?1 AND mark <> ?4)";
        execute(db, sql, (&id, feed, &json, &mark))?;
        listed.insert(id, mark);
    }
    execute(db, "DELETE FROM entries WHERE feed = ?1", [feed])?;
    listed
        .iter()
        .try_for_each(|(id, mark)| execute(db, "INSERT INTO entries VALUES (?1, ?2, ?3)", (feed, id, mark)).map(drop))
}

fn announce(db: &Connection, added: &Added) -> Result<()> {
    for (event, change) in &added.events {
        let new = if change.before.is_none() { "new event: " } else { "" };
        let what = format!("{new}{}", change.phrases().join("; "));
        let sql = "INSERT INTO arrivals (at, event, what) VALUES (?1, ?2, ?3)";
        execute(db, sql, (jiff::Timestamp::now().as_second(), event, what))?;
    }
    execute(db, "DELETE FROM arrivals WHERE key <= (SELECT max(key) FROM arrivals) - ?1", [ARRIVALS]).map(drop)
}

/// Keeps a removed report from being fetched again, by the hash of its address alone.
pub(crate) fn forget(db: &Connection, history: &History) -> Result<()> {
    for version in history.earlier.iter().chain([&history.current]) {
        let is_linked = version.origin.starts_with("http");
        let links = [is_linked.then_some(&*version.origin), version.report.url.as_deref()];
        for id in links.map(|link| article_id(link, &version.report.text)) {
            let sql =
                "UPDATE articles SET entry = NULL, due = NULL, etag = NULL, modified = NULL, removed = 1 WHERE id = ?1";
            execute(db, sql, [id])?;
        }
    }
    // A conflict's topic may be a victim's name.
    execute(db, "DELETE FROM arrivals WHERE instr(what, 'conflict')", []).map(drop)
}
