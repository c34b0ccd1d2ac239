//! Copies what is whole of a damaged casebook into a new one. The damaged file is only read.

use std::path::Path;

use rusqlite::types::Value;
use rusqlite::{Connection, TransactionBehavior, params_from_iter};

use crate::{Action, Error, Result, file, query, store};

/// The tables with numbered rows, each after those that it refers to.
const NUMBERED: [&str; 8] = ["events", "reports", "versions", "decisions", "feeds", "articles", "hosts", "arrivals"];
const OTHERS: [&str; 6] = ["subjects", "settings", "model_labels", "guids", "removed", "excerpts"];
/// A table is given up after this many rows in a row that cannot be read.
const LONGEST_GAP: i64 = 100_000;

/// What a rescue saved, and what it could not.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Rescued {
    /// How many reports the new casebook has.
    pub reports: usize,
    /// How many entries its log has.
    pub decisions: usize,
    /// Each loss, in words.
    pub losses: Vec<String>,
}

/// Makes the casebook `to` of all that can still be read in `from`. Events and decisions keep their numbers.
pub fn rescue(from: &Path, to: &Path) -> Result<Rescued> {
    let old = file::visit_damaged(from)?;
    if to.exists() {
        return Err(Error::Exists);
    }
    let copied = file::create(to).and_then(|new| {
        new.execute_batch("PRAGMA foreign_keys = OFF")?;
        file::transact(&new, TransactionBehavior::Immediate, |new| copy(&old, new))
    });
    copied.inspect_err(|_| drop(std::fs::remove_file(to)))
}

fn copy(old: &Connection, new: &Connection) -> Result<Rescued> {
    let mut losses = Vec::new();
    let exists = |table: &&str| {
        let found = query::first::<i64>(old, "SELECT 1 FROM sqlite_schema WHERE name = ?1", [table]);
        // Format 1 has no feeds.
        !matches!(found, Ok(None)) || NUMBERED[..4].contains(table)
    };
    for table in NUMBERED.into_iter().chain(OTHERS).filter(exists) {
        let mut copier = Copier::new(old, new, table)?;
        if OTHERS.contains(&table) { copier.all_rows() } else { copier.numbered_rows() }?;
        if copier.is_torn {
            losses.push(format!("part of the table of {table} cannot be read"));
        }
        losses.append(&mut copier.losses);
    }
    mend(new, &mut losses)?;
    let count = |table| Ok::<_, Error>(query::first(new, &format!("SELECT count(*) FROM {table}"), [])?.unwrap_or(0));
    Ok(Rescued { reports: count("reports")?, decisions: count("decisions")?, losses })
}

struct Copier<'a> {
    old: &'a Connection,
    new: &'a Connection,
    table: &'static str,
    columns: Vec<String>,
    is_torn: bool,
    losses: Vec<String>,
}

impl<'a> Copier<'a> {
    fn new(old: &'a Connection, new: &'a Connection, table: &'static str) -> Result<Self> {
        let of = |db| query::column::<String>(db, "SELECT name FROM pragma_table_info(?1)", [table]);
        // An earlier format lacks the last columns of some tables.
        let (mut columns, had) = (of(new)?, of(old).unwrap_or_default());
        columns.retain(|column| had.is_empty() || had.contains(column));
        Ok(Self { old, new, table, columns, is_torn: false, losses: Vec::new() })
    }

    /// Walks the table, and past each broken page looks the rows up by number.
    fn numbered_rows(&mut self) -> Result<()> {
        let highest = query::first::<i64>(self.old, "SELECT seq FROM sqlite_sequence WHERE name = ?1", [self.table]);
        let highest = highest.ok().flatten();
        let (columns, table) = (self.columns.join(", "), self.table);
        let (mut next, mut last_read) = (1, 0);
        while let Some(read) =
            self.rows(&format!("SELECT {columns}, rowid FROM {table} WHERE rowid >= ?1"), Some(next))?
        {
            last_read = last_read.max(read);
            next = next.max(last_read).saturating_add(1);
            if highest.is_some_and(|highest| next > highest) || next - last_read > LONGEST_GAP {
                break;
            }
        }
        // No number may be given a second time.
        if let Some(highest) = highest {
            query::execute(self.new, "DELETE FROM sqlite_sequence WHERE name = ?1 AND seq < ?2", (table, highest))?;
            let sql = "INSERT INTO sqlite_sequence SELECT ?1, ?2 WHERE ?1 NOT IN (SELECT name FROM sqlite_sequence)";
            query::execute(self.new, sql, (table, highest))?;
        }
        Ok(())
    }

    /// Walks the table from each end.
    fn all_rows(&mut self) -> Result<()> {
        let select = format!("SELECT {}, 0 FROM {} NOT INDEXED ORDER BY 1", self.columns.join(", "), self.table);
        if self.rows(&select, None)?.is_some() {
            self.rows(&format!("{select} DESC"), None)?;
        }
        Ok(())
    }

    /// Copies a query's rows. If it breaks off, gives the number of the last one that it reached.
    fn rows(&mut self, select: &str, from: Option<i64>) -> Result<Option<i64>> {
        let (old, mut last) = (self.old, 0);
        if let Ok(mut statement) = old.prepare_cached(select)
            && let Ok(mut rows) = statement.query(params_from_iter(from))
        {
            while let Ok(row) = rows.next() {
                let Some(row) = row else { return Ok(None) };
                last = row.get(self.columns.len()).unwrap_or(last);
                let values = (0..self.columns.len()).map(|at| row.get::<_, Value>(at));
                let values = values.collect::<rusqlite::Result<Vec<_>>>().ok().filter(|values| self.is_sound(values));
                if !values.map_or(Ok(false), |values| self.insert(values))? {
                    self.lose(row.get(1).ok(), last)?;
                }
            }
        }
        self.is_torn = true;
        Ok(Some(last))
    }

    fn is_sound(&self, values: &[Value]) -> bool {
        let text = |name: &str| match self.columns.iter().position(|column| column == name).map(|at| &values[at]) {
            Some(Value::Text(text)) => text.as_str(),
            _ => "",
        };
        match self.table {
            "versions" => store::verify("", text("sha256"), text("text").as_bytes()).is_ok(),
            "decisions" => serde_json::from_str::<Action>(text("action")).is_ok(),
            "model_labels" => serde_json::from_str::<crossread::Labels>(text("labels")).is_ok(),
            _ => true,
        }
    }

    /// False for a row that the table's own rules refuse.
    fn insert(&self, values: Vec<Value>) -> Result<bool> {
        let marks = vec!["?"; values.len()].join(", ");
        let replace = if OTHERS.contains(&self.table) { "OR REPLACE" } else { "" };
        let sql = format!("INSERT {replace} INTO {} ({}) VALUES ({marks})", self.table, self.columns.join(", "));
        match query::execute(self.new, &sql, params_from_iter(values)) {
            Err(Error::Sqlite(_)) => Ok(false),
            result => result.map(|_| true),
        }
    }

    fn lose(&mut self, report: Option<i64>, row: i64) -> Result<()> {
        let id: Option<String> = query::first(self.new, "SELECT id FROM reports WHERE key = ?1", [report])?;
        self.losses.push(match id.filter(|_| self.table == "versions") {
            Some(id) => format!("a text of the report {id:?} is no longer the one that was added"),
            None => format!("row {row} of the table of {} is damaged", self.table),
        });
        Ok(())
    }
}

/// Gives a home to each row whose parent is lost, and drops the rows that are nothing without theirs.
fn mend(db: &Connection, losses: &mut Vec<String>) -> Result<()> {
    db.execute_batch(
        "INSERT INTO events (id) SELECT event FROM reports UNION SELECT event FROM decisions
             UNION SELECT merged_into FROM events WHERE merged_into NOT NULL EXCEPT SELECT id FROM events;
         DELETE FROM settings WHERE name NOT GLOB 'reviewer *';
         UPDATE feeds SET etag = NULL, modified = NULL;
         UPDATE articles SET feed = NULL, entry = NULL, due = NULL WHERE feed NOT IN (SELECT key FROM feeds);
         DELETE FROM arrivals WHERE event NOT IN (SELECT id FROM events);",
    )?;
    for report in query::column::<i64>(db, "SELECT report FROM versions EXCEPT SELECT key FROM reports", [])? {
        let sql = "INSERT INTO reports VALUES (?1, 'rescued-' || ?1, ?2)";
        query::execute(db, sql, [report, store::new_event(db)?])?;
        losses.push(format!("the id and the event of the report that is now \"rescued-{report}\""));
    }
    const TEXTLESS: &str = "FROM reports WHERE key NOT IN (SELECT report FROM versions)";
    for id in query::column::<String>(db, &format!("SELECT id {TEXTLESS}"), [])? {
        losses.push(format!("the report {id:?} is left out; add it again"));
    }
    Ok(db.execute_batch(&format!(
        "DELETE {TEXTLESS};
         DELETE FROM model_labels WHERE version NOT IN (SELECT key FROM versions);
         DELETE FROM guids WHERE report NOT IN (SELECT key FROM reports);
         DELETE FROM excerpts WHERE report NOT IN (SELECT key FROM reports) OR whole NOT IN (SELECT key FROM reports);
         DELETE FROM subjects WHERE report NOT IN (SELECT key FROM reports) OR decision NOT IN (SELECT id FROM decisions)"
    ))?)
}
