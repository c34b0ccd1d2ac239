//! Fetches the one URL that a user named. Nothing that a page or a feed links to is fetched here.

use std::io::Read;
use std::time::Duration;

use crossread_http::{Client, Error, Patience};

use crate::queue::Queue;
use crate::source::{Source, stem};
use crate::{Item, Options, bulk, contain, decode, dispatch, limits, markup};

const CONNECT: Duration = Duration::from_secs(10);
const WHOLE: Duration = Duration::from_secs(30);
const USER_AGENT: &str = concat!("crossread/", env!("CARGO_PKG_VERSION"), " (fetches one page that its user named)");

pub fn read(url: &str, queue: &mut Queue<'_>) {
    let mut source = Source { name: without_password(url), id: id(url), ..Source::default() };
    match download(url, WHOLE, &mut source) {
        Ok(bytes) => dispatch::input(&mut bytes.as_slice(), &source, queue),
        Err(cause) => queue.push(source.skipped(cause)),
    }
}

fn downloaded(url: &str, content_type: Option<&str>) -> Source {
    let charset = content_type.and_then(decode::charset).map(String::from);
    Source { name: url.into(), id: id(url), url: Some(url.into()), charset, ..Source::default() }
}

/// Reads what the caller has fetched from a URL.
pub fn read_download(url: &str, content_type: Option<&str>, mut bytes: &[u8]) -> Vec<Item> {
    let (mut items, options) = (Vec::new(), Options::default());
    let mut each = |item, _: &str| {
        items.push(item);
        std::ops::ControlFlow::Continue(())
    };
    let mut queue = Queue::new(&options, &mut each);
    dispatch::input(&mut bytes, &downloaded(url, content_type), &mut queue);
    queue.flush();
    items
}

/// As [`read_download`], for the entries of an RSS or Atom feed. `None` if it is anything else.
pub fn read_feed(url: &str, content_type: Option<&str>, bytes: &[u8]) -> Option<Vec<Item>> {
    let source = downloaded(url, content_type);
    let read = || {
        let (tree, damage) = markup::xml(&decode::markup(bytes, source.charset.as_deref()));
        let mut items = bulk::feed(tree.root().children().find(|node| node.own_text().is_none())?, &source)?;
        items.extend(damage.map(|cause| source.skipped(cause)));
        Some(items)
    };
    contain::contain(read).ok().flatten()
}

/// The URL as it may be shown and stored.
pub fn without_password(url: &str) -> String {
    let Some((scheme, rest)) = url.split_once("://") else { return url.into() };
    let authority = &rest[..rest.find(['/', '?', '#']).unwrap_or(rest.len())];
    format!("{scheme}://{}", &rest[authority.rfind('@').map_or(0, |at| at + 1)..])
}

/// The host and the last word of the path: `example.org/ferry-sinks`.
pub fn id(url: &str) -> String {
    let address = url.split_once("://").map_or(url, |(_, rest)| rest).split(['?', '#']).next().unwrap_or("");
    let (host, path) = address.split_once('/').unwrap_or((address, ""));
    let host = host.rsplit('@').next().unwrap_or(host).trim_start_matches("www.");
    match path.trim_end_matches("index.html").trim_matches('/') {
        "" => host.into(),
        path => format!("{host}/{}", stem(path)),
    }
}

fn download(url: &str, patience: Duration, source: &mut Source) -> Result<Vec<u8>, String> {
    let client = Client { user_agent: USER_AGENT, connect: CONNECT, patience: Patience::InAll(patience) };
    let answer = client.get(url, &[("accept-encoding", "gzip")]).map_err(|error| error.to_string())?;
    let status = answer.status();
    if !status.is_success() {
        let hint =
            if matches!(status.as_u16(), 401..=403 | 451) { "; save the page from a browser instead" } else { "" };
        return Err(format!("the server answered {status}{hint}"));
    }
    source.charset = answer.header("content-type").and_then(decode::charset).map(String::from);
    source.url = Some(without_password(&answer.url));
    if answer.length().is_some_and(|length| length > limits::PIECE as u64) {
        return Err(limits::exceeded("a download", limits::PIECE));
    }
    // A gzipped body is known by its content, as a gzipped file is.
    let mut bytes = Vec::new();
    let mut body = answer.into_body().take(limits::PIECE as u64 + 1);
    body.read_to_end(&mut bytes).map_err(|error| Error::from(error).to_string())?;
    if bytes.len() > limits::PIECE { Err(limits::exceeded("a download", limits::PIECE)) } else { Ok(bytes) }
}

#[cfg(test)]
mod tests {
    use std::net::TcpListener;

    use super::*;

    #[test]
    fn a_silent_server_is_given_up_on() {
        let server = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}/", server.local_addr().unwrap());
        let result = download(&url, Duration::from_millis(50), &mut Source::default());
        assert_eq!(result, Err("the server did not answer in time".into()));
    }

    #[test]
    fn ids_name_the_site_and_the_story() {
        assert_eq!(id("https://www.post.example/news/ferry-sinks.html?from=home"), "post.example/ferry-sinks");
        assert_eq!(id("https://me:secret@post.example/"), "post.example");
    }
}
