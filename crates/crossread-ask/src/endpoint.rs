//! Asks an OpenAI-compatible chat endpoint, and bears with the ways in which real servers differ.

use std::io::Read;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use crossread_http::{Client, Patience};
use serde_json::{Value, json};

use crate::reply::{Failure, Reply};
use crate::request::Request;

const LARGEST_REPLY: u64 = 8 << 20;
/// No answer needs more, and a weak model may never end its own.
const MOST_TOKENS: u32 = 16_000;
/// A busy server is tried so many times, and waited for no longer than this at a time.
const MOST_TRIES: u32 = 4;
const LONGEST_WAIT: Duration = Duration::from_secs(60);
/// No tokeniser fits more bytes than this into a token of marked news, on average.
const MOST_BYTES_IN_TOKEN: u64 = 6;
/// The contexts to which Ollama cuts by default. A prompt that all but fills one, at many bytes a token, was cut to it.
const USUAL_CONTEXTS: [u64; 5] = [2048, 4096, 8192, 16_384, 32_768];
/// The fields of a request that some servers refuse, each with the words by which they say so.
const OPTIONAL: [(&str, &[&str]); 3] = [
    ("max_tokens", &["max_tokens"]),
    ("temperature", &["temperature"]),
    ("response_format", &["response_format", "schema", "structured"]),
];

/// A server, and what has been learnt of it.
pub struct Endpoint {
    url: String,
    pub(crate) model: String,
    key: Option<String>,
    client: Client,
    refuses: [AtomicBool; OPTIONAL.len()],
    /// A failure that every further request would share.
    given_up: Mutex<Option<Failure>>,
    requests: AtomicU64,
    tokens: [AtomicU64; 2],
}

/// What a server has been asked so far.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Usage {
    /// The requests that it answered.
    pub requests: u64,
    /// The tokens that it says it read.
    pub read: u64,
    /// Those that it wrote.
    pub written: u64,
}

impl Endpoint {
    /// The key is taken from the environment. Fails, with the cause, for an address that cannot be used.
    pub fn new(url: &str, model: &str, timeout: Duration) -> Result<Self, &'static str> {
        crossread_http::host(url).ok_or("the reader's address must be an http or https URL")?;
        let (path, query) = url.trim().split_at(url.trim().find('?').unwrap_or(url.trim().len()));
        let (scheme, rest) = path.trim_end_matches('/').split_once("://").unwrap_or_default();
        if rest.split('/').next().is_some_and(|host| host.contains('@')) {
            return Err("the reader's address must hold no password; its key goes in CROSSREAD_READER_KEY");
        }
        let ending = match rest {
            _ if rest.ends_with("/chat/completions") => "",
            _ if rest.contains('/') => "/chat/completions",
            _ => "/v1/chat/completions",
        };
        let key =
            std::env::var(crate::KEY_VARIABLE).ok().map(|key| key.trim().to_owned()).filter(|key| !key.is_empty());
        if key.as_ref().is_some_and(|key| !key.chars().all(|it| it.is_ascii_graphic())) {
            return Err("CROSSREAD_READER_KEY holds a character that no key has");
        }
        let user_agent = concat!("crossread/", env!("CARGO_PKG_VERSION"));
        Ok(Self {
            url: format!("{scheme}://{rest}{ending}{query}"),
            model: model.to_owned(),
            key,
            client: Client {
                user_agent,
                connect: timeout.min(Duration::from_secs(20)),
                patience: Patience::InAll(timeout),
            },
            refuses: Default::default(),
            given_up: Mutex::default(),
            requests: AtomicU64::default(),
            tokens: Default::default(),
        })
    }

    /// Where the text goes, unless that is this machine.
    pub(crate) fn destination(&self) -> Option<String> {
        let (host, is_here) = crossread_http::host(&self.url)?;
        let how = if self.url.starts_with("https") { "" } else { ", unencrypted" };
        (!is_here).then(|| format!("{host}{how}"))
    }

    pub(crate) fn usage(&self) -> Usage {
        let [read, written] = self.tokens.each_ref().map(|tokens| tokens.load(Relaxed));
        Usage { requests: self.requests.load(Relaxed), read, written }
    }

    /// Lets a later round try a server that could not be reached.
    pub(crate) fn try_again(&self) {
        *self.given_up.lock().unwrap_or_else(PoisonError::into_inner) = None;
    }

    pub(crate) fn ask(&self, request: &Request) -> Result<Reply, Failure> {
        let given_up = || self.given_up.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(failure) = given_up().clone() {
            return Err(failure);
        }
        let completion = self.complete(request).inspect_err(|failure| {
            use Failure::*;
            if matches!(failure, Unauthorised(_) | NotFound | Redirected(_) | Unreachable(_) | Busy(_)) {
                *given_up() = Some(failure.clone());
            }
        })?;
        let [read, written] =
            ["prompt_tokens", "completion_tokens"].map(|name| completion["usage"][name].as_u64().unwrap_or(0));
        self.requests.fetch_add(1, Relaxed);
        self.tokens.iter().zip([read, written]).for_each(|(sum, tokens)| _ = sum.fetch_add(tokens, Relaxed));
        if was_cut(request.bytes() as u64, read) {
            return Err(Failure::PromptCut(read));
        }
        Reply::of(&completion, Some(&self.model))
    }

    fn complete(&self, request: &Request) -> Result<Value, Failure> {
        let mut tries = 1;
        loop {
            let mut body = request.body(&self.model);
            (body["temperature"], body["max_tokens"]) = (json!(0), json!(MOST_TOKENS));
            for ((field, _), _) in OPTIONAL.iter().zip(&self.refuses).filter(|(_, refuses)| refuses.load(Relaxed)) {
                body.as_object_mut().map(|fields| fields.remove(*field));
            }
            let (status, wait, reply) = self.post(&body)?;
            let complaint = String::from_utf8_lossy(&reply).to_lowercase();
            let is_named = |(field, words): &(&str, &[&str])| {
                body.get(field).is_some() && words.iter().any(|it| complaint.contains(it))
            };
            // The room that is asked for the answer counts against the context too.
            let is_too_long =
                status == 413 || ["context", "too long", "too many tokens"].iter().any(|it| complaint.contains(it));
            let refused =
                OPTIONAL.iter().position(is_named).or((is_too_long && body.get("max_tokens").is_some()).then_some(0));
            match (status, refused) {
                (200, _) => return serde_json::from_slice(&reply).map_err(|_| Failure::Malformed),
                (300..400, _) => return Err(Failure::Redirected(status)),
                (401 | 403, _) => return Err(Failure::Unauthorised(status)),
                (404, _) => return Err(Failure::NotFound),
                (400 | 413 | 422 | 500 | 501, Some(field)) => self.refuses[field].store(true, Relaxed),
                (400 | 413 | 422 | 500, None) if is_too_long => return Err(Failure::TooLong),
                (408 | 429 | 500 | 502..=504 | 529, _) if tries < MOST_TRIES => {
                    std::thread::sleep(wait.unwrap_or(Duration::from_secs(1 << tries)).min(LONGEST_WAIT));
                    tries += 1;
                }
                (429 | 503 | 529, _) => return Err(Failure::Busy(status)),
                _ => return Err(Failure::Status(status)),
            }
        }
    }

    /// The status, how long the server asks to be left alone, and the body.
    fn post(&self, body: &Value) -> Result<(u16, Option<Duration>, Vec<u8>), Failure> {
        let failure = |error| match error {
            crossread_http::Error::Timeout => Failure::Timeout,
            other => Failure::Unreachable(other.to_string().trim_start_matches("cannot be fetched: ").to_owned()),
        };
        let bearer = self.key.as_ref().map(|key| format!("Bearer {key}"));
        let headers: Vec<_> = [("content-type", "application/json")]
            .into_iter()
            .chain(bearer.as_deref().map(|it| ("authorization", it)))
            .collect();
        let answer = self.client.post(&self.url, &headers, body.to_string().as_bytes()).map_err(failure)?;
        let wait = answer
            .header("retry-after")
            .and_then(|seconds| Duration::try_from_secs_f64(seconds.trim().parse().ok()?).ok());
        let (status, mut reply) = (answer.status().as_u16(), Vec::new());
        answer.into_body().take(LARGEST_REPLY).read_to_end(&mut reply).map_err(|error| failure(error.into()))?;
        Ok((status, wait, reply))
    }
}

/// Whether a server that counted so many tokens has read only part of a prompt. One that counts none cannot be caught.
fn was_cut(bytes: u64, tokens: u64) -> bool {
    let fills_a_context = USUAL_CONTEXTS.iter().any(|&context| (context - 8..=context).contains(&tokens));
    tokens > 0 && bytes > tokens.saturating_mul(if fills_a_context { 4 } else { MOST_BYTES_IN_TOKEN })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn endpoint(url: &str) -> Result<Endpoint, &'static str> {
        Endpoint::new(url, "m", Duration::from_secs(1))
    }

    #[test]
    fn an_address_is_completed_and_only_another_machine_is_a_destination() {
        for url in
            ["http://localhost:11434", "http://localhost:11434/v1/", "http://localhost:11434/v1/chat/completions"]
        {
            let endpoint = endpoint(url).unwrap();
            assert_eq!((&*endpoint.url, endpoint.destination()), ("http://localhost:11434/v1/chat/completions", None));
        }
        let hosted = endpoint("https://models.example/openai?version=2").unwrap();
        assert_eq!(hosted.url, "https://models.example/openai/chat/completions?version=2");
        assert_eq!(hosted.destination().as_deref(), Some("models.example"));
        assert_eq!(
            endpoint("http://localhost.example:81").unwrap().destination().unwrap(),
            "localhost.example:81, unencrypted"
        );
        assert!(
            ["localhost:11434", "ftp://models.example", "https://me:key@models.example"]
                .iter()
                .all(|url| endpoint(url).is_err())
        );
    }

    #[test]
    fn a_cut_prompt_is_told_from_a_thrifty_tokeniser() {
        assert!(was_cut(40_000, 2_050) && was_cut(18_000, 4_096));
        assert!(!was_cut(18_000, 3_900) && !was_cut(15_000, 4_096) && !was_cut(40_000, 0));
    }
}
