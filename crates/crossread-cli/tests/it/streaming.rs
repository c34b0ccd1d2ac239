use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command};
use std::thread::JoinHandle;

use crate::{crossread, feed, pile};

#[test]
fn any_number_of_threads_gives_the_same_output_in_input_order() {
    let pile = pile(600);
    for command in ["read", "stories"] {
        let with = |threads| feed(&mut crossread(&[command, "-", "-f", "jsonl", "--threads", threads]), &pile).out;
        let one = with("1");
        assert!(one == with("5"), "{command} differs");
        if command == "read" {
            let id = |line| serde_json::from_str::<serde_json::Value>(line).unwrap()["id"].as_str().unwrap().to_owned();
            assert!(one.lines().map(id).eq((0..600).map(|n| format!("r{n}"))));
        }
    }
}

/// Starts a command, and feeds it reports for as long as it takes them, up to a bound that no test reaches.
fn with_endless_input(args: &[&str]) -> (Child, JoinHandle<bool>) {
    let mut child = crossread(args).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let line = "{\"text\": \"Two walkers died on the ridge, police said.\"}\n".repeat(1000);
    (child, std::thread::spawn(move || (0..500).any(|_| stdin.write_all(line.as_bytes()).is_err())))
}

#[test]
fn read_answers_before_its_input_ends_and_stops_quietly_on_a_closed_pipe() {
    let (mut child, feeder) = with_endless_input(&["read", "-", "-f", "jsonl", "--threads", "2"]);
    let mut first = String::new();
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut first).unwrap();
    assert!(first.contains("Two walkers"));
    let done = child.wait_with_output().unwrap();
    assert_eq!((done.status.code(), done.stderr.as_slice()), (Some(0), &b""[..]));
    assert!(feeder.join().unwrap(), "it read all its input first");
}

#[cfg(unix)]
fn signal(child: &Child, name: &str) {
    assert!(Command::new("sh").arg("-c").arg(format!("kill -{name} {}", child.id())).status().unwrap().success());
}

#[cfg(unix)]
#[test]
fn ctrl_c_leaves_whole_lines() {
    let (mut child, _) = with_endless_input(&["read", "-", "-f", "jsonl", "--threads", "2"]);
    let (mut stdout, mut out) = (BufReader::new(child.stdout.take().unwrap()), String::new());
    stdout.read_line(&mut out).unwrap();
    signal(&child, "INT");
    stdout.read_to_string(&mut out).unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert!(out.ends_with("}\n"));
}

#[cfg(unix)]
#[test]
fn a_signal_to_stop_leaves_no_file() {
    use std::os::unix::process::ExitStatusExt;

    for (name, end) in [("INT", (Some(130), None)), ("TERM", (None, Some(15))), ("HUP", (None, Some(1)))] {
        let folder = tempfile::tempdir().unwrap();
        let mut command = Command::new("env");
        // The tests may themselves have been started with a signal ignored.
        command.args(cfg!(target_os = "linux").then_some("--default-signal"));
        let (mut child, _stdin) = at_work(command, folder.path());
        signal(&child, name);
        let status = child.wait().unwrap();
        assert_eq!((status.code(), status.signal()), end);
        assert_eq!(folder.path().read_dir().unwrap().count(), 0, "{name}");
    }
}

#[cfg(unix)]
#[test]
fn under_nohup_a_hangup_stops_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let (mut child, stdin) = at_work(Command::new("nohup"), folder.path());
    signal(&child, "HUP");
    drop(stdin);
    assert!(child.wait().unwrap().success() && folder.path().join("out.jsonl").exists());
}

/// Starts `read` through another program, and returns while it writes into a folder.
#[cfg(unix)]
fn at_work(mut starter: Command, folder: &std::path::Path) -> (Child, std::process::ChildStdin) {
    use std::process::Stdio;

    starter.args([env!("CARGO_BIN_EXE_crossread"), "read", "-", "-o", "out.jsonl"]).current_dir(folder);
    let mut child = starter.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    // More than a pipe holds, so the command is at work once this returns.
    let mut stdin = child.stdin.take().unwrap();
    stdin.write_all(pile(3000).as_bytes()).unwrap();
    assert_eq!(folder.read_dir().unwrap().count(), 1);
    (child, stdin)
}
