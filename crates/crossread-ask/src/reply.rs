//! A chat completion, from a server or from a batch, and each way in which it can fail.
//!
//! No message repeats a server's words: they may hold the key, or the model's prose.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::answer::Answer;

const LONGEST_NAME: usize = 80;

/// Why an event was left to the built-in reader.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each has its message")]
pub enum Failure {
    #[error("the model refused to answer")]
    Refused,
    #[error("the model's answer was cut off; give it a larger context, or lower --reader-context")]
    CutOff,
    #[error("the model's answer is not in the form that was asked for")]
    Malformed,
    #[error("a report is too long for the model's context; give its true size with --reader-context")]
    TooLong,
    #[error(
        "the server read only {0} tokens of the request, and dropped the rest without a word. For Ollama, start it \
         with OLLAMA_CONTEXT_LENGTH=32768 or set num_ctx in a Modelfile; or give its true size with --reader-context"
    )]
    PromptCut(u64),
    #[error("the server did not accept the key in {KEY} (status {0})", KEY = crate::KEY_VARIABLE)]
    Unauthorised(u16),
    #[error("the server has no such model or address (status 404); the address most often ends in /v1")]
    NotFound,
    #[error("the server sends the request elsewhere (status {0}), which is never followed; give the final address")]
    Redirected(u16),
    #[error("the server is still busy after several tries (status {0})")]
    Busy(u16),
    #[error("the server answered with status {0}")]
    Status(u16),
    #[error("the server did not answer in time; --reader-timeout gives it longer")]
    Timeout,
    #[error("the server cannot be reached: {0}")]
    Unreachable(String),
    #[error("the answers have none for its request; `crossread ask` prints that")]
    NoAnswer,
}

/// What a model answered.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Reply {
    pub model: String,
    pub content: String,
}

impl Reply {
    /// Only a reply that holds an answer is one. `model` is the name that was asked for, if that is known.
    pub fn of(completion: &Value, model: Option<&str>) -> Result<Self, Failure> {
        let choice = &completion["choices"][0];
        let content = match &choice["message"]["content"] {
            Value::Array(parts) => parts.iter().filter_map(|part| part["text"].as_str()).collect(),
            content => content.as_str().unwrap_or("").to_owned(),
        };
        let has_refused = choice["message"]["refusal"].as_str().is_some_and(|words| !words.is_empty());
        match choice["finish_reason"].as_str() {
            _ if has_refused => Err(Failure::Refused),
            Some("content_filter") => Err(Failure::Refused),
            Some("length") => Err(Failure::CutOff),
            _ if Answer::find(&content).is_none() => Err(Failure::Malformed),
            _ => Ok(Self { model: model.map_or_else(|| name_in(completion), str::to_owned), content }),
        }
    }
}

/// A server's name for its model is shown only if it is like one.
fn name_in(completion: &Value) -> String {
    let is_name = |name: &&str| {
        (1..=LONGEST_NAME).contains(&name.len())
            && name.chars().all(|it| it.is_ascii_alphanumeric() || "-_.:/@".contains(it))
    };
    completion["model"].as_str().filter(is_name).unwrap_or("an unnamed model").to_owned()
}
