//! Fetching, from a server that each test starts on this machine.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::sync::mpsc::{Receiver, channel};

use crate::{head, make, open, open_inputs};

/// Answers each request by its path. Returns the server's address, and the requests as they come.
fn serve(answer: impl Fn(&str) -> Vec<u8> + Send + 'static) -> (String, Receiver<String>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}", listener.local_addr().unwrap());
    let (log, requests) = channel();
    std::thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let lines: Vec<_> =
                BufReader::new(&stream).lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
            let path = lines[0].split(' ').nth(1).unwrap();
            _ = log.send(lines.join("\n"));
            _ = stream.write_all(&answer(path));
        }
    });
    (address, requests)
}

fn response(status_and_headers: &str, body: impl AsRef<[u8]>) -> Vec<u8> {
    let length = body.as_ref().len();
    let head = format!("HTTP/1.1 {status_and_headers}\r\nConnection: close\r\nContent-Length: {length}\r\n\r\n");
    [head.as_bytes(), body.as_ref()].concat()
}

#[test]
fn a_page_is_fetched_through_a_redirect_under_an_honest_name() {
    let (server, requests) = serve(|path| match path {
        "/s/1" => response("302 Found\r\nLocation: /news/ferry", ""),
        _ => response(
            "200 OK\r\nContent-Type: text/html; charset=iso-8859-2\r\nContent-Encoding: gzip",
            make::gzip(b"<html><h1>Ferry sinks</h1><img src=\"/photo\"><p>Nine died near \xA3eba.</p></html>"),
        ),
    });
    let report = open_inputs([format!("{server}/s/1")]).only();
    assert_eq!(
        (report.text.as_str(), report.url.clone()),
        ("Nine died near Łeba.", Some(format!("{server}/news/ferry")))
    );
    assert!(head(&report).starts_with("Ferry sinks | 127.0.0.1"));
    let requests: Vec<String> = requests.try_iter().collect();
    assert_eq!(requests.len(), 2);
    assert!(requests[1].to_lowercase().contains("user-agent: crossread/"), "{requests:?}");
}

#[test]
fn what_stands_in_place_of_an_article_is_named() {
    let page = |body: &str| response("200 OK", format!("<html><h1>Ferry sinks off Port Alder</h1>{body}</html>"));
    let (server, _) = serve(move |path| match path {
        "/paywall" => page("<p>A ferry sank on Tuesday, and at least…</p><div>Subscribe to continue reading.</div>"),
        "/consent" => {
            page("<p>We and our partners use cookies to personalise what you see.</p><button>Accept all</button>")
        }
        "/robots" => page("<p>Checking your browser before you go on.</p>"),
        "/scripted" => page("<div id=\"app\"></div>"),
        "/loop" => response("302 Found\r\nLocation: /loop", ""),
        "/huge" => b"HTTP/1.1 200 OK\r\nContent-Length: 900000000\r\n\r\n".to_vec(),
        "/endless" => [&b"HTTP/1.1 200 OK\r\nConnection: close\r\n\r\n"[..], &vec![b'a'; 33 << 20]].concat(),
        "/cut" => b"HTTP/1.1 200 OK\r\nContent-Length: 900\r\n\r\nNine".to_vec(),
        "/empty" => response("200 OK", ""),
        _ => response("404 Not Found", "<html><p>Nine died.</p></html>"),
    });
    for (path, cause) in [
        ("gone", "the server answered 404 Not Found"),
        ("paywall", "a paywall"),
        ("consent", "a consent wall"),
        ("robots", "an error or a check for robots"),
        ("scripted", "the page holds no article"),
        ("loop", "redirects more than 8 times"),
        ("huge", "too large: a download may be 32 MB"),
        ("endless", "too large: a download may be 32 MB"),
        ("cut", "cannot be fetched"),
        ("empty", "is empty"),
    ] {
        open_inputs([format!("{server}/{path}")]).refused(&format!("{server}/{path}: {cause}"));
    }
}

#[test]
fn an_address_inside_a_file_is_never_fetched() {
    let (server, requests) = serve(|_| response("200 OK", "Nine died."));
    open(format!("<rss><channel><item><title>Ferry sinks</title><link>{server}/a</link></item></channel></rss>"))
        .only();
    open(format!("<html><meta http-equiv=refresh content=\"0; url={server}/b\"><p>Ten died.</p></html>"))
        .refused("sends its reader on");
    open(format!("text,url\nTen died.,{server}/c\n")).only();
    assert_eq!(requests.try_iter().count(), 0);
}

#[test]
fn a_password_in_an_address_is_not_repeated() {
    let (server, _) = serve(|_| response("200 OK", "Nine died."));
    let report = open_inputs([server.replace("//", "//desk:invented@") + "/a"]).only();
    assert_eq!(report.url, Some(server + "/a"));
}
