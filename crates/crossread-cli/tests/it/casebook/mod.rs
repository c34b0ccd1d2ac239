//! `add`, `serve`, `follow`, and a casebook as an input, each through the binary.

mod adding;
mod as_input;
mod feeds;
mod following;
mod guards;
mod leaks;
#[cfg(unix)]
mod mishaps;
mod served;
pub mod site;

use std::path::PathBuf;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{Run, crossread, feed, run};

const FERRY: &str = "The ferry Marigold Star capsized off Port Selwick on Tuesday, harbour master Ines Corvane said. \
    The Marigold Star was sailing from Port Selwick to Tern Island in a storm.";

fn ferry(id: &str, published: &str, toll: &str) -> Value {
    json!({"id": id, "outlet": id, "published": published, "title": "Ferry capsizes", "text": format!("{FERRY}\n\n{toll}")})
}

fn mine() -> Value {
    let text =
        "A gas explosion tore through the Kestrel Deep coal mine near Varnholt on Friday. Seven miners were killed.";
    json!({"id": "mine", "published": "2021-09-18", "text": text})
}

fn lines(reports: &[Value]) -> String {
    reports.iter().map(|report| format!("{report}\n")).collect()
}

/// A folder for one casebook.
struct Desk {
    folder: TempDir,
    book: String,
}

impl Desk {
    fn new() -> Self {
        let folder = TempDir::new().unwrap();
        Self { book: folder.path().join("desk.casebook").to_str().unwrap().into(), folder }
    }

    /// The ferry, with 12 dead, is event 1; the mine is event 2.
    fn filled() -> Self {
        let desk = Self::new();
        desk.add(&[ferry("wire", "2021-03-02", "Twelve people died.")]);
        desk.add(&[mine()]);
        desk
    }

    fn add(&self, reports: &[Value]) -> String {
        let done = feed(&mut crossread(&["add", &self.book, "-"]), &lines(reports));
        assert_eq!(done.status, 0, "{done:?}");
        done.out
    }

    fn file(&self, name: &str, content: &str) -> PathBuf {
        let path = self.folder.path().join(name);
        std::fs::write(&path, content).unwrap();
        path
    }

    /// The first column of a query's rows.
    fn query(&self, sql: &str) -> Vec<String> {
        let db = rusqlite::Connection::open(&self.book).unwrap();
        let mut statement = db.prepare(sql).unwrap();
        statement.query_map([], |row| row.get(0)).unwrap().map(Result::unwrap).collect()
    }
}

/// The JSON Lines that a command prints.
fn printed(args: &[&str]) -> Vec<Value> {
    let Run { status, out, err } = run(&[args, &["--format", "jsonl"]].concat());
    assert_eq!(status, 0, "{err}");
    out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}
