//! A chat endpoint on loopback, which gives written answers and notes what it is asked.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};

use serde_json::{Value, json};

#[derive(Debug, Clone)]
pub struct Asked {
    /// The request line and the headers, in lower case.
    pub head: String,
    pub body: Value,
}

impl Asked {
    pub fn reports(&self) -> &str {
        self.body["messages"][1]["content"].as_str().unwrap()
    }

    /// The mark after the first place of some words.
    pub fn mark(&self, words: &str) -> usize {
        let (_, rest) = self.reports().split_once(&format!("{words}‹")).expect(words);
        rest.split('›').next().unwrap().parse().unwrap()
    }

    /// The number of the first sentence with some words.
    pub fn sentence(&self, words: &str) -> usize {
        let line = self.reports().lines().find(|line| line.starts_with('§') && line.contains(words)).expect(words);
        line.trim_start_matches('§').split(' ').next().unwrap().parse().unwrap()
    }
}

/// The status with any headers, and the body.
pub type Response = (String, Value);

pub struct Mock {
    pub port: u16,
    asked: Arc<Mutex<Vec<Asked>>>,
}

impl Mock {
    /// `respond` is also told how many requests came before.
    pub fn start(respond: impl Fn(&Asked, usize) -> Response + Send + Sync + 'static) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let mock = Self { port: listener.local_addr().unwrap().port(), asked: Arc::default() };
        let (log, respond) = (mock.asked.clone(), Arc::new(respond));
        std::thread::spawn(move || {
            for (before, mut stream) in listener.incoming().flatten().enumerate() {
                let (asked, respond) = (read(&stream), respond.clone());
                log.lock().unwrap().push(asked.clone());
                std::thread::spawn(move || {
                    let (head, body) = respond(&asked, before);
                    let body = body.to_string();
                    let length = body.len();
                    let _ = write!(
                        stream,
                        "HTTP/1.1 {head}\r\ncontent-length: {length}\r\nconnection: close\r\n\r\n{body}"
                    );
                });
            }
        });
        mock
    }

    /// One that answers each request with some labels.
    pub fn labelling(labels: impl Fn(&Asked) -> Value + Send + Sync + 'static) -> Self {
        Self::start(move |asked, _| completion(&answer(labels(asked)).to_string()))
    }

    pub fn url(&self) -> String {
        format!("http://127.0.0.1:{}/v1", self.port)
    }

    /// What it was asked since the last call.
    pub fn asked(&self) -> Vec<Asked> {
        std::mem::take(&mut self.asked.lock().unwrap())
    }
}

fn read(stream: &TcpStream) -> Asked {
    let mut reader = BufReader::new(stream);
    let lines: Vec<_> = reader.by_ref().lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
    let head = lines.join("\n").to_lowercase();
    let length = head.lines().find_map(|line| line.strip_prefix("content-length: ")?.parse().ok());
    Asked { body: serde_json::from_reader(reader.take(length.unwrap_or(0))).unwrap_or_default(), head }
}

/// Some fields of an answer, with those that it cannot lack.
pub fn answer(mut fields: Value) -> Value {
    for (name, blank) in
        [("kind", json!("bombing")), ("killed", json!({})), ("wounded", json!({})), ("missing", json!({}))]
    {
        fields.as_object_mut().unwrap().entry(name).or_insert(blank);
    }
    fields
}

/// An entry whose toll is one mark.
pub fn toll(mark: usize) -> Value {
    json!({"whole": [mark], "toll": {"add": [mark], "plain": true}})
}

pub fn completion(content: &str) -> Response {
    let choice = json!({"message": {"content": content}, "finish_reason": "stop"});
    ("200 OK".into(), json!({"choices": [choice], "usage": {"prompt_tokens": 90_000, "completion_tokens": 70}}))
}
