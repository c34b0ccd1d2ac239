//! The answers in a file of OpenAI's batch output.

use std::collections::HashMap;

use serde_json::Value;

use crate::reply::{Failure, Reply};

/// Answers by the ids of their requests.
#[derive(Debug, Default)]
pub struct Answers(HashMap<String, Result<Reply, Failure>>);

impl Answers {
    /// Adds a file's lines, and gives the numbers of those that are no answer to any request.
    ///
    /// `model` names the model in place of the lines' own word. Of two lines for one request, the good one is kept.
    pub fn add(&mut self, lines: &str, model: Option<&str>) -> Vec<usize> {
        let mut unusable = Vec::new();
        for (number, line) in (1..).zip(lines.lines()).filter(|(_, line)| !line.trim().is_empty()) {
            let line: Value = serde_json::from_str(line).unwrap_or_default();
            let (Some(id), None) = (line["custom_id"].as_str(), line.get("method")) else {
                unusable.push(number);
                continue;
            };
            let response = &line["response"];
            let reply = match response["status_code"].as_u64() {
                _ if response.is_null() => Err(Failure::NoAnswer),
                None | Some(200) => Reply::of(&response["body"], model),
                Some(status) => Err(Failure::Status(status as u16)),
            };
            if !matches!(self.0.get(id), Some(Ok(_))) {
                self.0.insert(id.to_owned(), reply);
            }
        }
        unusable
    }

    /// Whether no line was of use.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn get(&self, id: &str) -> Result<Reply, Failure> {
        self.0.get(id).cloned().unwrap_or(Err(Failure::NoAnswer))
    }
}
