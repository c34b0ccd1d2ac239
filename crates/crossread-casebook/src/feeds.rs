//! What following feeds must remember: the feeds, the articles that are due, and what they brought.
//!
//! A feed's entries are queued in the transaction that keeps its validators, and an article leaves the queue only
//! after its reports are filed. A kill in between fetches it again, and adding it again changes nothing.
//! Times are seconds since 1970. Nothing here touches the network.

use crossread::Report;
use rusqlite::{Connection, params};

use crate::query::execute;
use crate::queue::{self, Queued};
use crate::{Added, Casebook, EventId, Incoming, Result, Summary, file, query, store, summary};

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
    /// Where it has moved for good.
    pub moved: Option<String>,
    /// Whether its server has said that it is gone for good.
    pub is_gone: bool,
}

impl Feed {
    /// The address that the user gave, and the one that it has moved to.
    pub fn addresses(&self) -> impl Iterator<Item = &String> {
        std::iter::once(&self.url).chain(&self.moved)
    }

    /// What it lets through, where it has moved and when it was polled, with times as `shown` writes them.
    pub fn state(&self, shown: impl Fn(i64) -> String) -> Vec<String> {
        let filter = match self.keywords.is_empty() {
            true => "every entry".into(),
            false => format!("entries with {}", self.keywords.join(", ")),
        };
        let moved = self.moved.as_deref().map(|url| format!("moved to {}", crossread::without_secrets(url)));
        let polled = self.polled.map_or("not polled yet".into(), |time| format!("polled {}", shown(time)));
        [filter].into_iter().chain(moved).chain([polled]).collect()
    }
}

/// What a feed lists.
#[derive(Debug, Clone, Copy)]
pub struct Listing<'a> {
    /// Its entries, whose `url` is the link.
    pub entries: &'a [Report],
    /// `false` if it broke off.
    pub is_whole: bool,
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
    /// Why the last visit failed.
    pub problem: Option<String>,
    is_own_text: bool,
}

impl Article {
    /// The page to fetch. `None` for an entry that is filed as its feed has it.
    pub fn link(&self) -> Option<&str> {
        self.entry.url.as_deref().filter(|_| !self.is_own_text)
    }

    /// Whether neither its page nor its entry's own text has been filed.
    pub fn is_unfiled(&self) -> bool {
        self.fetched.is_none() && self.problem.is_none()
    }
}

/// An article that could not be read.
#[derive(Debug, Clone)]
pub struct Unread {
    /// Its entry.
    pub entry: Report,
    /// Why.
    pub problem: String,
    /// When it is tried again, if ever.
    pub due: Option<i64>,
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
        self.read(all)
    }

    /// Keeps a feed. Without `keywords`, one that is there keeps its own.
    pub fn keep_feed(&self, url: &str, keywords: Option<&[String]>) -> Result<()> {
        let keywords = keywords.map(serde_json::to_string).transpose()?;
        self.write(|db| {
            execute(db, "INSERT INTO feeds (url) SELECT ?1 WHERE NOT EXISTS (SELECT 1 FROM feeds WHERE ?1 IN (url, moved))", [url])?;
            // Other keywords may let through entries of an answer that has not changed.
            let sql = "UPDATE feeds SET keywords = ?2, etag = NULL, modified = NULL WHERE ?1 IN (url, moved) AND keywords <> ?2";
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

    /// Keeps how a poll went. With the `listing` of a new answer, queues the entries that are new or have changed.
    pub fn polled(&self, feed: &Feed, listing: Option<Listing<'_>>) -> Result<()> {
        let Feed { key, validators: Validators { etag, modified }, polled, problem, rest, moved, is_gone, .. } = feed;
        self.write(|db| {
            let sql =
                "UPDATE feeds SET etag = ?2, modified = ?3, polled = ?4, problem = ?5, failures = ?6, not_before = ?7,
                 moved = ?8, gone = ?9 WHERE key = ?1";
            let is_kept = execute(
                db,
                sql,
                params![key, etag, modified, polled, problem, rest.failures, rest.not_before, moved, is_gone],
            )? > 0;
            listing.filter(|_| is_kept).map_or(Ok(()), |it| queue::list(db, *key, it.entries, it.is_whole))
        })
    }

    /// A feed's articles that are due, the new ones first.
    pub fn due_articles(&self, feed: &Feed, now: i64) -> Result<Vec<Article>> {
        let sql = "SELECT id, entry, etag, modified, fetched, failures, problem FROM articles
                   WHERE due <= ?2 AND feed = ?1 ORDER BY fetched NOT NULL, rowid";
        let article = |row: &rusqlite::Row<'_>| {
            let (entry, is_own_text) = Queued::parse(&row.get::<_, String>(1)?)?;
            Ok(Article {
                id: row.get(0)?,
                entry,
                is_own_text,
                problem: row.get(6)?,
                validators: Validators { etag: row.get(2)?, modified: row.get(3)? },
                fetched: row.get(4)?,
                failures: row.get(5)?,
            })
        };
        self.read(|db| db.prepare(sql)?.query_and_then([feed.key, now], article)?.collect())
    }

    /// Files what a visit to an article gave, and keeps when it is `due` again, if ever.
    pub fn visited(&self, article: &Article, reports: Vec<Report>, due: Option<i64>, saved: &mut Added) -> Result<()> {
        let Article { id, entry, validators: Validators { etag, modified }, fetched, failures, problem, .. } = article;
        let is_removed = self.read(|db| query::first(db, "SELECT removed FROM articles WHERE id = ?1", [id]))?;
        if is_removed == Some(true) {
            return Ok(());
        }
        let origin = entry.url.clone().unwrap_or_else(|| "a feed".into());
        self.add_and(
            reports.into_iter().map(|report| Incoming { report, origin: origin.clone() }).collect(),
            saved,
            &announce,
        )?;
        let sql = "UPDATE articles SET due = ?2, entry = iif(?2 IS NULL AND ?7 IS NULL, NULL, entry), etag = ?3, modified = ?4,
                   fetched = ?5, failures = ?6, problem = ?7 WHERE id = ?1 AND entry NOT NULL";
        self.write(|db| execute(db, sql, params![id, due, etag, modified, fetched, failures, problem]).map(drop))
    }

    /// The latest articles whose last visit failed.
    pub fn unread_articles(&self, limit: usize) -> Result<Vec<Unread>> {
        let sql = "SELECT entry, problem, due FROM articles WHERE problem NOT NULL AND entry NOT NULL
                   ORDER BY rowid DESC LIMIT ?1";
        let unread = |row: &rusqlite::Row<'_>| {
            Ok(Unread { entry: Queued::parse(&row.get::<_, String>(0)?)?.0, problem: row.get(1)?, due: row.get(2)? })
        };
        self.read(|db| db.prepare(sql)?.query_and_then([limit], unread)?.collect())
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
                arrivals.extend(summary::stored(db, store::resolve(db, event)?)?.map(|event| Arrival {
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
        self.read(|db| Ok(query::first(db, "SELECT coalesce(max(key), 0) FROM arrivals", [])?.unwrap_or(0)))
    }
}

/// The feeds of a casebook that is only read, in whatever format it is.
pub fn of_file(path: &std::path::Path) -> Result<Vec<Feed>> {
    file::transact(&file::visit(path)?, rusqlite::TransactionBehavior::Deferred, all)
}

fn all(db: &Connection) -> Result<Vec<Feed>> {
    if !crate::query::has_table(db, "feeds")? {
        return Ok(Vec::new());
    }
    let feed = |row: &rusqlite::Row<'_>| {
        Ok(Feed {
            key: row.get("key")?,
            url: row.get("url")?,
            keywords: serde_json::from_str(&row.get::<_, String>("keywords")?)?,
            validators: Validators { etag: row.get("etag")?, modified: row.get("modified")? },
            polled: row.get("polled")?,
            problem: row.get("problem")?,
            rest: Rest { failures: row.get("failures")?, not_before: row.get("not_before")? },
            // Format 2 has neither.
            moved: row.get("moved").unwrap_or_default(),
            is_gone: row.get("gone").unwrap_or_default(),
        })
    };
    db.prepare("SELECT * FROM feeds ORDER BY key")?.query_and_then([], feed)?.collect()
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
