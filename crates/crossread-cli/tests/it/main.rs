//! The binary, run as a user runs it. Every report here is invented.

#[cfg(feature = "casebook")]
mod casebook;
mod check;
mod exit_status;
mod export;
mod gazetteer;
mod install;
mod lexicon;
#[cfg(unix)]
mod manual;
#[cfg(feature = "meaning")]
mod meaning;
mod output;
mod proxy;
mod second;
mod stored;
mod stories;
mod streaming;
mod views;

use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

/// The command with these arguments, run from the repository's root in a plain environment.
fn crossread(args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_crossread"));
    command.args(args).current_dir(root()).env("COLUMNS", "100");
    for name in ["NO_COLOR", "CLICOLOR", "CLICOLOR_FORCE"] {
        command.env_remove(name);
    }
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn root() -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../..")
}

const EXAMPLE: &str = "examples/market-fire";

/// What a finished run left.
#[derive(Debug)]
struct Run {
    status: i32,
    out: String,
    err: String,
}

fn run(args: &[&str]) -> Run {
    feed(&mut crossread(args), "")
}

/// Runs a command with some text on its standard input.
fn feed(command: &mut Command, input: &str) -> Run {
    let mut child = command.spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let done = std::thread::scope(|scope| {
        scope.spawn(move || stdin.write_all(input.as_bytes()));
        child.wait_with_output().unwrap()
    });
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { status: done.status.code().unwrap(), out: text(done.stdout), err: text(done.stderr) }
}

/// JSON Lines of short reports, each with its own number.
fn pile(reports: usize) -> String {
    let line = |n| {
        let text = format!("A bus left the road near Aldmere on Monday, killing {} people, police said.", n % 40 + 2);
        format!("{}\n", serde_json::json!({"id": format!("r{n}"), "text": text}))
    };
    (0..reports).map(line).collect()
}
