//! The second reader, against a mock with written answers. Every report is invented.

#[cfg(feature = "casebook")]
mod casebook;
mod labels;
mod languages;
mod mock;
mod servers;

use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;

use self::mock::{Asked, Mock, toll};
use crate::{Run, crossread, feed};

const ARMY: &str = "A bomb killed 12 people at a market in Quetta on Tuesday, the army said. \
    Teacher Ilse Varga, 41, was killed in the blast. In 1998, a bomb in Karsova killed 330 people.";
const REBELS: &str = "The Harbour Front said that it set off the bomb in Quetta. It said 90 people had died.";

/// JSON Lines of reports "a", "b", ...
fn lines(texts: &[&str]) -> String {
    let line = |(id, text): (char, _)| format!("{}\n", json!({"id": id, "published": "2031-03-05", "text": text}));
    ('a'..).zip(texts).map(line).collect()
}

/// The dead of [`ARMY`], and nothing else.
fn twelve(asked: &Asked) -> Value {
    json!({"killed": toll(asked.mark("12"))})
}

/// A user, with a cache of their own.
struct User(TempDir);

impl User {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn path(&self, name: &str) -> String {
        self.0.path().join(name).to_str().unwrap().into()
    }

    fn command(&self, args: &[&str]) -> Command {
        let mut command = crossread(args);
        command.env_clear().env("XDG_CACHE_HOME", self.0.path());
        command
    }

    fn asking(&self, mock: &Mock, args: &[&str]) -> Command {
        self.command(&[args, &["--reader", &mock.url(), "--reader-model", "mock-7b"]].concat())
    }

    fn compare(&self, mock: &Mock, texts: &[&str]) -> (Run, Value) {
        let done = feed(&mut self.asking(mock, &["compare", "-", "-f", "json"]), &lines(texts));
        let comparison = serde_json::from_str(&done.out).unwrap_or_else(|_| panic!("{done:?}"));
        (done, comparison)
    }
}

/// The comparison of some texts by some labels.
fn compared(texts: &[&str], labels: impl Fn(&Asked) -> Value + Send + Sync + 'static) -> Value {
    let (done, comparison) = User::new().compare(&Mock::labelling(labels), texts);
    assert_eq!(done.status, 0, "{}", done.err);
    comparison
}
