//! A model hub on a port of this machine, which can be made to misbehave.

use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};

use sha2::{Digest, Sha256};

use super::tiny;

pub const COMMIT: &str = "0123456789abcdef0123456789abcdef01234567";

/// What goes wrong with the weights.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Fault {
    #[default]
    None,
    BreaksOff,
    Garbled,
    /// Half is sent, and the connection stays open until the client leaves.
    Stalls,
    /// Every address gives a page, as a network's login screen does.
    NotAHub,
    /// The next request alone gets this status, and is told to wait so long.
    Busy(&'static str, &'static str),
}

#[derive(Default)]
pub struct State {
    pub fault: Fault,
    /// Each request's head.
    pub requests: Vec<String>,
}

/// Serves `invented/embedder` and `invented/judge`.
pub struct MockHub {
    pub endpoint: String,
    state: Arc<Mutex<State>>,
}

impl MockHub {
    pub fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let hub = Self { endpoint: format!("http://{}", listener.local_addr().unwrap()), state: Arc::default() };
        let state = hub.state.clone();
        std::thread::spawn(move || listener.incoming().flatten().for_each(|stream| drop(answer(stream, &state))));
        hub
    }

    pub fn set(&self, fault: Fault) {
        self.state.lock().unwrap().fault = fault;
    }

    /// The requests since the last call.
    pub fn requests(&self) -> Vec<String> {
        std::mem::take(&mut self.state.lock().unwrap().requests)
    }
}

fn answer(mut stream: TcpStream, state: &Mutex<State>) -> std::io::Result<()> {
    let mut lines = BufReader::new(stream.try_clone()?).lines().map_while(Result::ok);
    let request = lines.by_ref().take_while(|line| !line.is_empty()).collect::<Vec<_>>().join("\n");
    let fault = {
        let mut state = state.lock().unwrap();
        state.requests.push(request.clone());
        let fault = state.fault;
        if matches!(fault, Fault::Busy(..)) {
            state.fault = Fault::None;
        }
        fault
    };
    let path = request.split(' ').nth(1).unwrap_or("");
    let port = stream.local_addr()?.port();
    let mut head = |status: &str, length: usize, headers: &str| {
        write!(stream, "HTTP/1.1 {status}\r\nconnection: close\r\ncontent-length: {length}\r\n{headers}\r\n")
    };
    if let Fault::Busy(status, wait) = fault {
        return head(status, 0, &format!("retry-after: {wait}\r\n"));
    }
    let files = match path.split('/').nth(2) {
        _ if fault == Fault::NotAHub => return head("200 OK", 0, "content-type: text/html\r\n"),
        Some("embedder") => tiny::embedder(),
        Some("judge") => tiny::judge(),
        Some("renamed") => {
            return head("307 Moved", 0, &format!("location: {}\r\n", path.replace("renamed", "judge")));
        }
        Some("mirrored") => {
            let elsewhere = format!("http://localhost:{port}{}", path.replace("mirrored", "judge"));
            return head("308 Moved", 0, &format!("location: {elsewhere}\r\n"));
        }
        _ => Vec::new(),
    };
    let Some((name, mut bytes)) = files.into_iter().find(|(name, _)| path.ends_with(name)) else {
        return head("404 Not Found", 0, "");
    };
    let etag: String = Sha256::digest(&bytes).iter().map(|byte| format!("{byte:02x}")).collect();
    head("200 OK", bytes.len(), &format!("etag: \"{etag}\"\r\nx-repo-commit: {COMMIT}\r\n"))?;
    if request.starts_with("HEAD") {
        return Ok(());
    }
    let fault = if name == "model.safetensors" { fault } else { Fault::None };
    match fault {
        Fault::BreaksOff | Fault::Stalls => bytes.truncate(bytes.len() / 2),
        Fault::Garbled => bytes.reverse(),
        Fault::None | Fault::NotAHub | Fault::Busy(..) => {}
    }
    stream.write_all(&bytes)?;
    if fault == Fault::Stalls {
        lines.next();
    }
    Ok(())
}
