//! Fetches the one URL that a user named. Nothing that a page or a feed links to is fetched here.

use std::io::Read;
use std::time::Duration;

use crossread::without_secrets;
use crossread_http::{Client, Error, Patience};

use crate::bulk::Payload;
use crate::file_names::stem;
use crate::provenance::Provenance;
use crate::queue::Queue;
use crate::{Item, Options, bulk, contain, decode, dispatch, limits, markup};

const CONNECT: Duration = Duration::from_secs(10);
const WHOLE: Duration = Duration::from_secs(30);
const USER_AGENT: &str = concat!("crossread/", env!("CARGO_PKG_VERSION"), " (fetches one page that its user named)");

pub fn read(url: &str, queue: &mut Queue<'_>) {
    let source = Provenance { name: without_secrets(url), id: id(url), ..Provenance::default() };
    match download(url, WHOLE) {
        Ok(page) => {
            dispatch::input(&mut &*page.bytes, &Provenance { name: source.name, id: source.id, ..page.source() }, queue)
        }
        Err(cause) => queue.push(source.skipped(cause)),
    }
}

/// The body of an answer.
#[derive(Debug, PartialEq, Eq)]
pub struct Download {
    /// Where the redirects ended.
    pub url: String,
    /// Its `Content-Type`.
    pub content_type: Option<String>,
    /// The body, as [`Self::unpacked`] gives it.
    pub bytes: Vec<u8>,
}

/// What a feed lists.
pub struct Entries {
    /// Its reports, and what was wrong with it.
    pub items: Vec<Item>,
    /// Whether it broke off, so that more may follow next time.
    pub is_cut: bool,
}

impl Download {
    /// The value for `Accept-Encoding`.
    pub const CODINGS: &str = "gzip, deflate, br";

    /// With its `Content-Encoding` undone. A gzipped file is known by its content.
    pub fn unpacked(mut self, coding: Option<&str>) -> Result<Self, String> {
        let mut payload = Payload { bytes: self.bytes, is_cut: false };
        payload
            .unpack(coding.unwrap_or(""), &Default::default())
            .map_err(|error| format!("cannot be read: {error}"))?;
        self.bytes = payload.bytes;
        if payload.is_cut { Err("it breaks off".into()) } else { Ok(self) }
    }

    fn source(&self) -> Provenance {
        let (url, charset) = (without_secrets(&self.url), self.content_type.as_deref().and_then(decode::charset));
        Provenance { name: url.clone(), id: id(&url), url: Some(url), charset, ..Provenance::default() }
    }

    /// Its reports.
    pub fn read(&self) -> Vec<Item> {
        let (mut items, options) = (Vec::new(), Options::default());
        let mut each = |item, _: &str| {
            items.push(item);
            std::ops::ControlFlow::Continue(())
        };
        let mut queue = Queue::new(&options, &mut each);
        dispatch::input(&mut &*self.bytes, &self.source(), &mut queue);
        queue.flush();
        items
    }

    /// The entries of an RSS, Atom or JSON feed. `None` if it is anything else.
    pub fn entries(&self) -> Option<Entries> {
        let (source, options) = (self.source(), Options::default());
        let read = || {
            let text = decode::markup(&self.bytes, source.charset.as_deref());
            if bulk::is_json_feed(&text) {
                let items = bulk::json_feed(&text, &source, &options);
                return Some(Entries { is_cut: matches!(items[..], [Item::Problem(_)]), items });
            }
            let (tree, damage) = markup::xml(&text);
            let mut items = bulk::feed(tree.root().children().find(|it| it.own_text().is_none())?, &source, &options)?;
            let is_cut = damage.is_some();
            items.extend(damage.map(|cause| source.skipped(cause)));
            Some(Entries { items, is_cut })
        };
        contain::contain(read).ok().flatten()
    }
}

/// Why a link gives no report when `is_front_page_of` holds.
pub const FRONT_PAGE: &str = "it leads to the site's front page, as an article does that was removed";

/// Whether a redirect has led from an article to the front of a site or of a section, as it does from a removed one.
pub fn is_front_page_of(got: &str, asked: &str) -> bool {
    let parts = |url: &str| -> Vec<String> {
        let address = crossread::page_address(url);
        address.split('#').take(1).flat_map(|it| it.split(['/', '?'])).skip(1).map(str::to_lowercase).collect()
    };
    let (got, asked) = (parts(got), parts(asked));
    let is_home = |part: &String| ["index", "home", "default"].contains(&stem(part));
    match &got[..] {
        _ if asked.iter().all(is_home) => false,
        [] => true,
        [only] => {
            is_home(only)
                || (asked.len() > 1
                    && asked[0] == *only
                    && asked[1].contains(|c: char| !c.is_alphabetic())
                    && !is_home(&asked[1]))
        }
        _ => false,
    }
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

fn download(url: &str, patience: Duration) -> Result<Download, String> {
    let client = Client { user_agent: USER_AGENT, connect: CONNECT, patience: Patience::InAll(patience) };
    let answer = client.get(url, &[("accept-encoding", Download::CODINGS)]).map_err(|error| error.to_string())?;
    let status = answer.status();
    if !status.is_success() {
        let hint =
            if matches!(status.as_u16(), 401..=403 | 451) { "; save the page from a browser instead" } else { "" };
        return Err(format!("the server answered {status}{hint}"));
    } else if is_front_page_of(&answer.url, url) {
        return Err(FRONT_PAGE.into());
    } else if answer.length().is_some_and(|length| length > limits::PIECE as u64) {
        return Err(limits::exceeded("a download", limits::PIECE));
    }
    let [content_type, coding] = ["content-type", "content-encoding"].map(|name| answer.header(name).map(String::from));
    let mut page = Download { url: answer.url.clone(), content_type, bytes: Vec::new() };
    let mut body = answer.into_body().take(limits::PIECE as u64 + 1);
    body.read_to_end(&mut page.bytes).map_err(|error| Error::from(error).to_string())?;
    match coding {
        _ if page.bytes.len() > limits::PIECE => Err(limits::exceeded("a download", limits::PIECE)),
        // A gzipped file is left to be streamed, as it may grow to much more than a page.
        None => Ok(page),
        Some(coding) => page.unpacked(Some(&coding)),
    }
}

#[cfg(test)]
mod tests {
    use std::net::TcpListener;

    use super::*;

    #[test]
    fn a_silent_server_is_given_up_on() {
        let server = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}/", server.local_addr().unwrap());
        let result = download(&url, Duration::from_millis(50));
        assert_eq!(result, Err("the server did not answer in time".into()));
    }

    #[test]
    fn a_front_page_is_told_from_an_article_that_moved() {
        let leads =
            |got: &str| is_front_page_of(&format!("https://post.example{got}"), "https://post.example/news/ferry-14");
        assert_eq!(["/", "/news/", "/index.html", "/?utm_source=gone"].map(leads), [true; 4]);
        assert_eq!(["/ferry-14", "/world/ferry-14", "/?p=14", "/news/ferry-14/"].map(leads), [false; 4]);
    }

    #[test]
    fn ids_name_the_site_and_the_story() {
        assert_eq!(id("https://www.post.example/news/ferry-sinks.html?from=home"), "post.example/ferry-sinks");
        assert_eq!(id("https://me:secret@post.example/"), "post.example");
    }
}
