//! An invented news site on loopback, which notes what it is asked.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};

#[derive(Clone)]
pub struct Site {
    /// "http://127.0.0.1:port"
    pub origin: String,
    state: Arc<Mutex<State>>,
}

#[derive(Default)]
struct State {
    /// For each path: the status with any headers, and the body.
    pages: HashMap<String, (String, Vec<u8>)>,
    /// Each request as its path and the answer's status.
    asked: Vec<String>,
}

impl Site {
    pub fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let site = Self { origin: format!("http://{}", listener.local_addr().unwrap()), state: Arc::default() };
        let server = site.clone();
        std::thread::spawn(move || listener.incoming().flatten().for_each(|stream| server.serve(stream)));
        site
    }

    pub fn url(&self, path: &str) -> String {
        format!("{}{path}", self.origin)
    }

    pub fn answer(&self, path: &str, head: &str, body: impl AsRef<[u8]>) {
        self.state.lock().unwrap().pages.insert(path.into(), (head.into(), body.as_ref().into()));
    }

    pub fn article(&self, path: &str, text: &str) {
        let paragraphs: String = text.split("\n\n").map(|paragraph| format!("<p>{paragraph}</p>")).collect();
        self.answer(
            path,
            "200 OK",
            format!("<!doctype html><html><body><article>{paragraphs}</article></body></html>"),
        );
    }

    /// An RSS feed of headlines with their links.
    pub fn feed(&self, path: &str, entries: &[(&str, &str)]) {
        let item = |(title, link): &(&str, &str)| {
            format!(
                "<item><title>{title}</title><link>{link}</link><pubDate>Tue, 02 Mar 2021 18:00:00 GMT</pubDate></item>"
            )
        };
        let items: String = entries.iter().map(item).collect();
        self.answer(path, "200 OK", format!("<rss><channel><title>Example Wire</title>{items}</channel></rss>"));
    }

    /// What it was asked since the last call: "/feed 304".
    pub fn asked(&self) -> Vec<String> {
        std::mem::take(&mut self.state.lock().unwrap().asked)
    }

    fn serve(&self, mut stream: TcpStream) {
        let request: Vec<_> =
            BufReader::new(&stream).lines().map_while(Result::ok).take_while(|it| !it.is_empty()).collect();
        let Some(path) = request.first().and_then(|line| line.split(' ').nth(1)) else { return };
        let mut state = self.state.lock().unwrap();
        let (mut head, mut body) = state.pages.get(path).cloned().unwrap_or(("404 Not Found".into(), Vec::new()));
        let etag =
            format!("\"{}\"", body.iter().fold(0_u64, |hash, &byte| hash.wrapping_mul(31).wrapping_add(byte.into())));
        if head == "200 OK" && request.iter().any(|line| line.to_lowercase() == format!("if-none-match: {etag}")) {
            (head, body) = ("304 Not Modified".into(), Vec::new());
        }
        let has_password = request.iter().any(|line| line.to_lowercase().starts_with("authorization:"));
        state.asked.push(format!("{path} {}{}", &head[..3], if has_password { " with a password" } else { "" }));
        let length = body.len();
        let answer =
            format!("HTTP/1.1 {head}\r\netag: {etag}\r\ncontent-length: {length}\r\nconnection: close\r\n\r\n");
        let _ = stream.write_all(&[answer.as_bytes(), &body].concat());
    }
}
