//! `--meaning`: where the models come from, and what happens when they do not.

mod hub;
mod real;
mod tiny;

use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

use self::hub::{COMMIT, Fault, MockHub};
use crate::{EXAMPLE, Run, crossread, feed};

const CLAIM: &str = r#"{"claim": "The vessel foundered.", "evidence": "A ferry sank off Dunmere."}"#;
const BATCH: [&str; 3] = ["check", "--batch", "-"];

/// A user with an empty cache, whose hub is a mock.
struct User {
    home: TempDir,
    hub: MockHub,
}

impl User {
    fn new() -> Self {
        Self { home: TempDir::new().unwrap(), hub: MockHub::start() }
    }

    fn plain(&self, args: &[&str]) -> Command {
        let mut command = crossread(args);
        command.env_clear().env("HF_HOME", self.home.path()).env("HF_ENDPOINT", &self.hub.endpoint);
        command
    }

    fn with(&self, args: &[&str], embedder: &str, judge: &str) -> Command {
        self.plain(&[args, &["--meaning", "--embedding-model", embedder, "--inference-model", judge]].concat())
    }

    fn batch(&self) -> Command {
        self.with(&BATCH, "invented/embedder", "invented/judge")
    }

    /// Every file in the cache.
    fn cached(&self) -> Vec<PathBuf> {
        fn walk(path: PathBuf) -> Vec<PathBuf> {
            path.read_dir().map_or(vec![path], |entries| entries.flat_map(|e| walk(e.unwrap().path())).collect())
        }
        walk(self.home.path().to_owned())
    }

    fn has_unfinished_file(&self) -> bool {
        self.cached().iter().any(|path| path.extension().is_some_and(|extension| extension == "incomplete"))
    }

    fn weights(&self, model: &str) -> PathBuf {
        self.home.path().join(format!("hub/models--invented--{model}/snapshots/{COMMIT}/model.safetensors"))
    }
}

#[track_caller]
fn assert_judged(run: &Run) {
    assert_eq!(run.status, 0, "{run:?}");
    let answer: Value = serde_json::from_str(&run.out).unwrap();
    assert_eq!(answer["verdict"], "supported");
    assert!(answer["notes"].as_array().unwrap().iter().any(|note| note["model_score"] == 0.99), "{answer}");
}

#[track_caller]
fn assert_refused(run: &Run, cause: &str) {
    assert!(run.status == 2 && run.out.is_empty() && run.err.contains(cause), "{run:?}");
}

#[test]
fn nothing_is_fetched_without_the_flag() {
    let user = User::new();
    for args in [&BATCH[..], &["compare", EXAMPLE], &["stories", EXAMPLE]] {
        assert_eq!(feed(&mut user.plain(args), CLAIM).status, 0);
    }
    assert!(user.hub.requests().is_empty() && user.cached().is_empty());
}

#[test]
fn models_are_fetched_once_and_no_text_is_sent() {
    let user = User::new();
    let first = feed(user.batch().env("HF_TOKEN", "invented-token"), CLAIM);
    assert_judged(&first);
    assert!(first.err.contains("downloading invented/judge") && user.weights("judge").is_file());
    let requests = user.hub.requests();
    assert_eq!(requests.len(), 12);
    for request in requests {
        assert!(request.starts_with("HEAD /invented/") || request.starts_with("GET /invented/"), "{request}");
        assert!(request.contains("Bearer invented-token") && !request.contains("content-length"), "{request}");
    }
    let second = feed(&mut user.batch(), CLAIM);
    assert_eq!((second.out, &*second.err, user.hub.requests().len()), (first.out, "", 0));
}

#[test]
fn the_standard_variables_are_honoured() {
    let user = User::new();
    for variable in ["HF_HUB_OFFLINE", "TRANSFORMERS_OFFLINE"] {
        assert_refused(&feed(user.batch().env(variable, "1"), CLAIM), &format!("{variable} forbids"));
    }
    assert!(user.hub.requests().is_empty());

    let cache = user.home.path().join("elsewhere");
    assert_judged(&feed(user.batch().env("HF_HUB_CACHE", &cache), CLAIM));
    assert!(user.cached().iter().all(|path| path.starts_with(&cache)));
    assert_judged(&feed(user.batch().env("HF_HUB_CACHE", &cache).env("HF_HUB_OFFLINE", "1"), CLAIM));
}

#[test]
fn a_renamed_model_is_followed_and_an_unknown_one_is_named() {
    let user = User::new();
    let run = |judge| feed(&mut user.with(&BATCH, "invented/embedder", judge), CLAIM);
    assert_judged(&run("invented/renamed"));
    assert_refused(&run("invented/absent"), "invented/absent/resolve/main/config.json: the hub has no such model");
    assert_refused(&run("./no folder"), "neither a folder nor a hub name");
}

#[test]
fn a_redirect_to_another_host_is_followed_without_the_token() {
    let user = User::new();
    let mut command = user.with(&BATCH, "invented/embedder", "invented/mirrored");
    assert_judged(&feed(command.env("HF_TOKEN", "invented-token"), CLAIM));
    let elsewhere: Vec<_> = user.hub.requests().into_iter().filter(|head| head.contains("host: localhost")).collect();
    assert!(elsewhere.len() == 6 && elsewhere.iter().all(|head| !head.contains("Bearer")), "{elsewhere:?}");
}

#[test]
fn a_busy_hub_is_waited_for_unless_it_asks_too_much() {
    for (status, wait) in [("429 Too Many Requests", "0"), ("503 Unavailable", "Thu, 04 Mar 2021 09:30:00 GMT")] {
        let user = User::new();
        user.hub.set(Fault::Busy(status, wait));
        assert_judged(&feed(&mut user.batch(), CLAIM));
        assert_eq!(user.hub.requests().len(), 13);
    }
    let user = User::new();
    user.hub.set(Fault::Busy("429 Too Many Requests", "3600"));
    assert_refused(&feed(&mut user.batch(), CLAIM), "answered 429 Too Many Requests; try again in 3600 s");
}

#[test]
fn a_default_model_is_asked_for_by_its_commit() {
    let run = feed(&mut User::new().plain(&[&BATCH[..], &["--meaning"]].concat()), CLAIM);
    assert_refused(&run, "all-MiniLM-L6-v2/resolve/1110a243fdf4706b3f48f1d95db1a4f5529b4d41/config.json");
}

#[test]
fn a_failed_download_leaves_nothing_broken() {
    for (fault, cause) in [
        (Fault::BreaksOff, "it broke off"),
        (Fault::Stalls, "it broke off"),
        (Fault::Garbled, "its checksum does not match"),
        (Fault::NotAHub, "does not come from a model hub"),
    ] {
        let user = User::new();
        user.hub.set(fault);
        let patience = if fault == Fault::Stalls { "3" } else { "60" };
        assert_refused(&feed(user.batch().env("HF_HUB_DOWNLOAD_TIMEOUT", patience), CLAIM), cause);
        assert!(!user.has_unfinished_file() && !user.weights("embedder").exists(), "{fault:?}");
        user.hub.set(Fault::None);
        assert_judged(&feed(&mut user.batch(), CLAIM));
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_during_a_download_leaves_nothing_broken() {
    let user = User::new();
    user.hub.set(Fault::Stalls);
    let mut child = user.with(&["compare", EXAMPLE], "invented/embedder", "invented/judge").spawn().unwrap();
    let tokenizer = user.weights("embedder").with_file_name("tokenizer.json");
    let has_begun = |path: &PathBuf| {
        path.extension().is_some_and(|extension| extension == "incomplete")
            && path.metadata().is_ok_and(|m| m.len() > 0)
    };
    while !(tokenizer.exists() && user.cached().iter().any(has_begun)) {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert!(!user.has_unfinished_file());
    user.hub.set(Fault::None);
    assert_judged(&feed(&mut user.batch(), CLAIM));
}

#[test]
fn a_damaged_file_in_the_cache_is_named_and_mended_as_the_message_says() {
    let user = User::new();
    assert_judged(&feed(&mut user.batch(), CLAIM));
    for name in ["model.safetensors", "config.json", "tokenizer.json"] {
        let path = user.weights("judge").with_file_name(name);
        std::fs::write(&path, b"{\"damaged\xFF").unwrap();
        let run = feed(&mut user.batch(), CLAIM);
        assert_refused(&run, &format!("{}: ", path.display()));
        assert_refused(&run, "; delete the file");
        std::fs::remove_file(path).unwrap();
        assert_judged(&feed(&mut user.batch(), CLAIM));
    }
}

#[test]
fn folders_serve_without_a_hub_and_a_wrong_one_is_refused() {
    let user = User::new();
    let save = |name: &str, files: &tiny::Files| tiny::save(files, &user.home.path().join(name));
    let (embedder, judge) = (save("embedder", &tiny::embedder()), save("judge", &tiny::judge()));
    let run = |embedder: &str, judge: &str| feed(&mut user.with(&BATCH, embedder, judge), CLAIM);
    assert_judged(&run(&embedder, &judge));
    assert_refused(&run(&judge, &judge), "a classifier, not a sentence-embedding model");
    assert_refused(&run(&embedder, &embedder), "not an inference model");

    let spoilt = |file: &str, spoil: fn(String) -> String| {
        let folder = save("spoilt", &tiny::judge());
        let path = Path::new(&folder).join(file);
        std::fs::write(&path, spoil(std::fs::read_to_string(&path).unwrap())).unwrap();
        run(&embedder, &folder)
    };
    assert_refused(&spoilt("config.json", |text| text.replace("bert", "gpt2")), "not a BERT, RoBERTa or DeBERTa-v3");
    assert_refused(&spoilt("config.json", |text| text.replace(":8", ":16")), "does not fit config.json");
    assert_refused(&spoilt("tokenizer.json", |text| text[..20].to_owned()), "tokenizer.json: ");

    let mut files = tiny::judge();
    files[2].1.pop();
    assert_refused(&run(&embedder, &save("cut", &files)), "incomplete: it has");
    files.pop();
    assert_refused(&run(&embedder, &save("partial", &files)), "has no model.safetensors");
    assert!(user.hub.requests().is_empty());
}

#[test]
fn the_model_adds_marked_findings_and_changes_no_other() {
    let user = User::new();
    for command in ["compare", "stories"] {
        let args = [command, EXAMPLE, "--format", "jsonl"];
        let result = |mut command| serde_json::from_str::<Value>(&feed(&mut command, "").out).unwrap();
        let by_rules = result(user.plain(&args));
        let mut with_model = result(user.with(&args, "invented/embedder", "invented/judge"));
        assert_ne!(with_model, by_rules);
        with_model["findings"].as_array_mut().unwrap().retain(|finding| finding["model_score"].is_null());
        assert_eq!(with_model, by_rules);
    }
}

#[test]
fn the_model_never_overrules_a_figure() {
    let claim = r#"{"claim": "The fire killed 12 people.", "evidence": "The fire killed 19 people."}"#;
    assert!(feed(&mut User::new().batch(), claim).out.contains(r#""verdict":"contradicted","notes""#));
}
