//! Finds a model's files: in a folder, in the Hugging Face cache, or by downloading into that cache.
//!
//! The cache has the layout of Hugging Face's own clients, so each can use what the other fetched.
//! A file appears there only when it is whole and its checksum fits. A cached model is used
//! without asking the hub for a newer one, so that results stay the same from run to run.
//!
//! The `hf-hub` crate is not used: its blocking client cannot be given the system's root
//! certificates, and its newer one needs an asynchronous runtime.

use std::fs;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use crossread_http::{Answer, Client, Patience, REDIRECTS, same_origin};
use sha2::{Digest, Sha256};

use crate::{DEFAULT_EMBEDDING_MODEL, DEFAULT_INFERENCE_MODEL, Error};

/// The commits of the default models for which the thresholds were set.
const PINNED: [(&str, &str); 2] = [
    (DEFAULT_EMBEDDING_MODEL, "1110a243fdf4706b3f48f1d95db1a4f5529b4d41"),
    (DEFAULT_INFERENCE_MODEL, "6f5cf0a2b59cabb106aca4c287eed12e357e90eb"),
];
/// How often a busy hub is asked again, and the longest that it is waited for each time.
const RETRIES: u32 = 3;
const LONGEST_WAIT: Duration = Duration::from_secs(60);

pub(crate) const CONFIG: &str = "config.json";
pub(crate) const TOKENIZER: &str = "tokenizer.json";
pub(crate) const WEIGHTS: &str = "model.safetensors";
const FILES: [&str; 3] = [CONFIG, TOKENIZER, WEIGHTS];
/// How the name of an unfinished file begins, and how long it may lie untouched.
const PARTIAL: &str = ".crossread-";
const ABANDONED: Duration = Duration::from_secs(3600);

/// How far a download has come.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Download<'a> {
    /// The model's name on the hub.
    pub model: &'a str,
    /// The file's name.
    pub file: &'a str,
    /// Where the bytes go until the file is whole. A caller that ends the process should remove it.
    pub partial: &'a Path,
    /// Bytes received; 0 once for each file, at its start.
    pub done: u64,
    /// The file's size, where the hub gives it.
    pub total: Option<u64>,
}

/// Where models are kept and fetched from.
#[derive(Clone)]
pub struct Hub {
    endpoint: String,
    cache: PathBuf,
    token: Option<String>,
    /// The variable that forbids downloads.
    offline: Option<&'static str>,
    timeout: Duration,
}

impl Hub {
    /// The hub that the standard `HF_*` variables describe.
    pub fn from_env() -> Self {
        Self::from_variables(|name| std::env::var(name).ok())
    }

    /// As [`Hub::from_env`], with the variables looked up by a function.
    pub fn from_variables(variable: impl Fn(&str) -> Option<String>) -> Self {
        let get = |name| variable(name).filter(|value| !value.is_empty());
        let on = |name| get(name).is_some_and(|value| ["1", "on", "yes", "true"].contains(&&*value.to_lowercase()));
        let user = std::env::home_dir().unwrap_or_default();
        let path =
            |name| get(name).map(|value| value.strip_prefix("~/").map_or(PathBuf::from(&value), |p| user.join(p)));
        let caches = || path("XDG_CACHE_HOME").unwrap_or_else(|| user.join(".cache"));
        let home = path("HF_HOME").unwrap_or_else(|| caches().join("huggingface"));
        let saved_token = || fs::read_to_string(path("HF_TOKEN_PATH").unwrap_or_else(|| home.join("token"))).ok();
        let token = if on("HF_HUB_DISABLE_IMPLICIT_TOKEN") { None } else { get("HF_TOKEN").or_else(saved_token) };
        let seconds = get("HF_HUB_DOWNLOAD_TIMEOUT").and_then(|value| value.parse::<u32>().ok());
        Self {
            endpoint: get("HF_ENDPOINT").as_deref().unwrap_or("https://huggingface.co").trim_end_matches('/').into(),
            cache: path("HF_HUB_CACHE").or_else(|| path("HUGGINGFACE_HUB_CACHE")).unwrap_or_else(|| home.join("hub")),
            token: token.map(|token| token.trim().to_owned()).filter(|token| !token.is_empty()),
            offline: ["HF_HUB_OFFLINE", "TRANSFORMERS_OFFLINE"].into_iter().find(|name| on(name)),
            timeout: Duration::from_secs(seconds.unwrap_or(30).max(1).into()),
        }
    }

    /// The folder that holds a model's files, after downloading those that are missing.
    pub fn folder(&self, model: &str, progress: &dyn Fn(Download<'_>)) -> Result<PathBuf, Error> {
        if Path::new(model).is_dir() {
            return match FILES.iter().find(|file| !Path::new(model).join(file).is_file()) {
                Some(file) => Err(Error::file(Path::new(model), format!("the model's folder has no {file}"))),
                None => Ok(model.into()),
            };
        }
        let parts = model.split_once('/').filter(|(owner, name)| is_plain(owner) && is_plain(name));
        let (owner, name) = parts.ok_or_else(|| Error::Name(model.into()))?;
        let repository = self.cache.join(format!("models--{owner}--{name}"));
        let snapshot = |commit: &str| repository.join("snapshots").join(commit);
        let reference = repository.join("refs").join("main");
        let pinned = PINNED.iter().find(|(name, _)| *name == model).map(|(_, commit)| *commit);
        if let Some(commit) = pinned.map(String::from).or_else(|| fs::read_to_string(&reference).ok())
            && FILES.iter().all(|file| snapshot(commit.trim()).join(file).is_file())
        {
            return Ok(snapshot(commit.trim()));
        }
        if let Some(variable) = self.offline {
            return Err(Error::Offline { model: model.into(), cache: self.cache.clone(), variable });
        }
        let mut commit = pinned.map(String::from);
        for file in FILES {
            let url = format!("{}/{model}/resolve/{}/{file}", self.endpoint, pinned.unwrap_or("main"));
            let failed = |cause: String| Error::Download { url: url.clone(), cause };
            let remote = self.describe(&url).map_err(failed)?;
            if *commit.get_or_insert_with(|| remote.commit.clone()) != remote.commit {
                return Err(failed("the model changed during the download; try again".into()));
            }
            let (blob, link) = (repository.join("blobs").join(&remote.etag), snapshot(&remote.commit).join(file));
            if link.is_file() {
                continue;
            }
            // A blob without its link is fetched again: the user may have deleted the link of a damaged one.
            let report = |partial: &Path, done, total| progress(Download { model, file, partial, done, total });
            self.download(&url, &remote.etag, &blob, &report).map_err(failed)?;
            place(&blob, &remote.etag, &link).map_err(|cause| Error::file(&link, cause))?;
        }
        let commit = commit.unwrap_or_default();
        if pinned.is_none() {
            write_whole(&reference, |file, _| file.write_all(commit.as_bytes()))
                .map_err(|cause| Error::file(&reference, cause))?;
        }
        Ok(snapshot(&commit))
    }

    /// An answer that is no error. A hub that is busy is waited for.
    fn request(&self, url: &str, method: Method) -> Result<Answer, String> {
        let user_agent = concat!("crossread/", env!("CARGO_PKG_VERSION"));
        let client = Client { user_agent, connect: self.timeout, patience: Patience::EachRead(self.timeout) };
        let token = self.token.as_ref().filter(|_| same_origin(url, &self.endpoint));
        let bearer = token.map(|token| format!("Bearer {token}"));
        let mut headers = vec![("accept-encoding", "identity")];
        headers.extend(bearer.as_deref().map(|bearer| ("authorization", bearer)));
        let mut retries = 0;
        loop {
            let answer = method(&client, url, &headers).map_err(|cause| cause.to_string())?;
            let (status, wait) = (answer.status(), retry_after(&answer).unwrap_or(Duration::from_secs(1 << retries)));
            let is_busy = matches!(status.as_u16(), 408 | 429 | 500 | 502..=504);
            match status.as_u16() {
                ..=399 => return Ok(answer),
                code @ (401 | 403 | 404) => {
                    return Err(format!("the hub has no such model or file, or it needs HF_TOKEN (status {code})"));
                }
                _ if !is_busy => return Err(format!("the hub answered {status}")),
                _ if retries == RETRIES || wait > LONGEST_WAIT => {
                    return Err(format!("the hub answered {status}; try again in {} s", wait.as_secs().max(1)));
                }
                _ => std::thread::sleep(wait),
            }
            retries += 1;
        }
    }

    /// A large file is described by the redirect to its storage; a renamed or mirrored model, only after the redirect.
    fn describe(&self, url: &str) -> Result<Remote, String> {
        let mut url = url.to_owned();
        for _ in 0..=REDIRECTS {
            let answer = self.request(&url, Client::head)?;
            let header = |name| answer.header(name);
            let is_described = header("x-repo-commit").and(header("x-linked-etag")).is_some();
            if let Some(next) = answer.redirect().filter(|_| !is_described) {
                url = next;
                continue;
            }
            let etag =
                header("x-linked-etag").or(header("etag")).map(|tag| tag.trim_start_matches("W/").trim_matches('"'));
            // Both become file names.
            return match (header("x-repo-commit").filter(|c| is_plain(c)), etag.filter(|tag| is_plain(tag))) {
                (Some(commit), Some(etag)) => Ok(Remote { commit: commit.into(), etag: etag.into() }),
                _ => Err("the answer does not come from a model hub".into()),
            };
        }
        Err("too many redirects".into())
    }

    fn download(
        &self,
        url: &str,
        etag: &str,
        blob: &Path,
        report: &dyn Fn(&Path, u64, Option<u64>),
    ) -> Result<(), String> {
        let answer = self.request(url, Client::get)?;
        let total = answer.length();
        let mut reader = answer.into_body();
        let copy = |file: &mut fs::File, partial: &Path| {
            let (mut buffer, mut digest, mut done) = (vec![0; 1 << 16], Sha256::new(), 0);
            loop {
                report(partial, done, total);
                let count = reader.read(&mut buffer).map_err(|e| io::Error::other(format!("it broke off: {e}")))?;
                if count == 0 {
                    break;
                }
                file.write_all(&buffer[..count])?;
                digest.update(&buffer[..count]);
                done += count as u64;
            }
            // A large file's tag is its SHA-256. A small one's is a git hash, and it is parsed before use.
            let digest: String = digest.finalize().iter().map(|byte| format!("{byte:02x}")).collect();
            if etag.len() == digest.len() && etag != digest {
                return Err(io::Error::other("its checksum does not match"));
            }
            Ok(())
        };
        write_whole(blob, copy).map_err(|cause| cause.to_string())
    }
}

type Method = fn(&Client, &str, &[(&str, &str)]) -> Result<Answer, crossread_http::Error>;

/// How long the hub asks to be left alone, in seconds or until a date.
fn retry_after(answer: &Answer) -> Option<Duration> {
    let value = answer.header("retry-after")?.trim();
    let until = |date: SystemTime| date.duration_since(SystemTime::now()).unwrap_or_default();
    value.parse().map(Duration::from_secs).ok().or_else(|| httpdate::parse_http_date(value).map(until).ok())
}

struct Remote {
    commit: String,
    etag: String,
}

fn is_plain(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_alphanumeric())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c))
}

/// Writes beside `path`, and renames only on success.
fn write_whole(path: &Path, write: impl FnOnce(&mut fs::File, &Path) -> io::Result<()>) -> io::Result<()> {
    let folder = path.parent().unwrap_or(Path::new("."));
    let unwritable = |cause| io::Error::other(format!("cannot write in {}: {cause}", folder.display()));
    fs::create_dir_all(folder).map_err(unwritable)?;
    remove_abandoned(folder);
    // The file gets the usual permissions, since a cache may be shared.
    let create = |path: &Path| fs::File::create_new(path);
    let mut partial =
        tempfile::Builder::new().prefix(PARTIAL).suffix(".incomplete").make_in(folder, create).map_err(unwritable)?;
    let name = partial.path().to_owned();
    write(partial.as_file_mut(), &name)?;
    partial.as_file().sync_all()?;
    partial.persist(path).map(drop).map_err(|failure| failure.error)
}

/// Removes what a killed process left unfinished.
fn remove_abandoned(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let idle = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
        if entry.file_name().to_string_lossy().starts_with(PARTIAL) && idle().is_some_and(|idle| idle > ABANDONED) {
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// Gives a blob its name in a snapshot: by a link where the system has them, else by moving it.
fn place(blob: &Path, etag: &str, link: &Path) -> io::Result<()> {
    fs::create_dir_all(link.parent().unwrap_or(Path::new(".")))?;
    #[cfg(unix)]
    if std::os::unix::fs::symlink(Path::new("../../blobs").join(etag), link).is_ok() || link.is_file() {
        return Ok(());
    }
    #[cfg(not(unix))]
    let _ = etag;
    fs::rename(blob, link)
}
