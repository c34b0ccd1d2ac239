//! A polite client. It sends one request at a time, and checks every hop of a redirect as it does the first.

use std::collections::HashMap;
use std::io::Read;
use std::time::{Duration, Instant};

use crate::Casebook;
use crate::feeds::{Rest, Validators};
use crossread_formats::Download;
use crossread_http::{Answer, Error, Patience, REDIRECTS};

use crate::follow::address::{Reach, Site};
use crate::follow::robots::Robots;
use crate::follow::schedule;

const HTTP: crossread_http::Client = crossread_http::Client {
    user_agent: concat!("crossread/", env!("CARGO_PKG_VERSION"), " (follows feeds that its user named)"),
    connect: Duration::from_secs(10),
    patience: Patience::InAll(Duration::from_secs(30)),
};
const LARGEST_PAGE: u64 = 16 << 20;
/// RFC 9309 lets the rest be ignored.
const LARGEST_ROBOTS: u64 = 512 << 10;
/// A host that asks for more time between requests is left until a later poll.
const LONGEST_SLEEP: Duration = Duration::from_secs(30);
const BARRED: &str = "it leads to an address on this machine or a private network, which is not followed";

/// Why there is no page.
#[derive(Debug)]
pub enum Trouble {
    /// Asking again would not help.
    Lasting(String),
    /// The server says that it is gone for good.
    Gone,
    /// The server turned the request down, or sent something else.
    Refused(String),
    /// It may pass.
    Passing(String),
    /// Nothing was sent, since the host is being left alone.
    Resting(String),
    /// The casebook failed, which ends the poll.
    Casebook(crate::Error),
}

impl From<crate::Error> for Trouble {
    fn from(error: crate::Error) -> Self {
        Self::Casebook(error)
    }
}

pub struct Page {
    pub download: Download,
    pub validators: Validators,
}

/// What came of a request.
pub struct Fetched {
    /// `None` if it is still the one that is known.
    pub page: Option<Page>,
    /// Where the permanent redirects ended, if it began with one.
    pub moved: Option<String>,
}

/// The site of a feed, with the password that the user gave for it.
pub struct Named {
    pub site: Site,
    pub authorization: Option<String>,
}

/// What is asked for. robots.txt speaks of links that a program finds, and not of a feed that a person named.
#[derive(Clone, Copy, PartialEq)]
pub enum Wanted {
    Feed,
    Article,
    Robots,
}

/// The client of one poll.
pub struct Client<'a> {
    book: &'a Casebook,
    pause: Duration,
    last_asked: HashMap<String, Instant>,
    /// The cause, where it could not be had.
    robots: HashMap<Site, Result<Robots, String>>,
}

impl<'a> Client<'a> {
    pub fn new(book: &'a Casebook, pause: Duration) -> Self {
        Self { book, pause, last_asked: HashMap::new(), robots: HashMap::new() }
    }

    pub fn get(&mut self, url: &str, named: &Named, wanted: Wanted, known: &Validators) -> Result<Fetched, Trouble> {
        let (mut at, mut moved, mut is_permanent) = (url.to_owned(), None, true);
        for _ in 0..=REDIRECTS {
            let site = Site::of(&at).ok_or(Trouble::Lasting("it leads to no http or https address".into()))?;
            let reach = site.reach(&named.site);
            if reach == Reach::Barred {
                return Err(Trouble::Lasting(BARRED.into()));
            }
            if wanted == Wanted::Article && !self.robots(&site, named)?.allows(&at) {
                return Err(Trouble::Lasting("the site's robots.txt asks that it is not fetched".into()));
            }
            let headers = [
                ("if-none-match", known.etag.as_deref()),
                ("if-modified-since", known.modified.as_deref()),
                ("accept-encoding", Some(Download::CODINGS)),
                ("authorization", named.authorization.as_deref().filter(|_| site.is_within(&named.site))),
            ];
            let headers: Vec<_> = headers.into_iter().filter_map(|(name, value)| Some((name, value?))).collect();
            let answer = self.send(&at, &site, reach, &headers)?;
            let Some(next) = answer.redirect() else { return Ok(Fetched { page: page(answer, wanted)?, moved }) };
            is_permanent &= matches!(answer.status().as_u16(), 301 | 308);
            moved = is_permanent.then(|| next.clone()).or(moved);
            at = next;
        }
        Err(Trouble::Lasting(format!("it {}", Error::Redirects)))
    }

    fn robots(&mut self, site: &Site, named: &Named) -> Result<&Robots, Trouble> {
        if !self.robots.contains_key(site) {
            let robots = match self.get(&site.robots_url(), named, Wanted::Robots, &Validators::default()) {
                Ok(Fetched { page, .. }) => Ok(page.map(|page| Robots::new(&page.download.bytes)).unwrap_or_default()),
                Err(Trouble::Lasting(_) | Trouble::Refused(_) | Trouble::Gone) => Ok(Robots::default()),
                // A site that cannot say what it allows is taken to allow nothing for now.
                Err(Trouble::Passing(cause)) => Err(format!("the site's robots.txt could not be read: {cause}")),
                Err(other) => return Err(other),
            };
            self.robots.insert(site.clone(), robots);
        }
        self.robots[site].as_ref().map_err(|cause| Trouble::Passing(cause.clone()))
    }

    /// One request, in its turn. How the host takes it is kept in the casebook, for the next run too.
    fn send(&mut self, url: &str, site: &Site, reach: Reach, headers: &[(&str, &str)]) -> Result<Answer, Trouble> {
        let host = site.authority();
        let rest = self.book.host(&host)?;
        if rest.not_before > schedule::now() {
            return Err(Trouble::Resting(format!("{host} is left alone until {}", schedule::shown(rest.not_before))));
        }
        let delay = self.robots.get(site).and_then(|robots| robots.as_ref().ok()).map(|robots| robots.delay);
        let delay = delay.unwrap_or_default();
        if let Some(last) = self.last_asked.get(&host) {
            std::thread::sleep(self.pause.max(delay.min(LONGEST_SLEEP)).saturating_sub(last.elapsed()));
        }
        let result = HTTP.get_once(url, headers, reach.admits());
        self.last_asked.insert(host.clone(), Instant::now());

        let now = schedule::now();
        let mut next = schedule::backed_off(rest.failures, now);
        let result = match result {
            Ok(answer) if matches!(answer.status().as_u16(), 429 | 503) => {
                let asked = answer.header("retry-after").and_then(|header| schedule::retry_after(header, now));
                next.not_before = next.not_before.max(asked.unwrap_or(now + 60));
                let until = schedule::shown(next.not_before);
                Err(Trouble::Passing(format!(
                    "the server answered {}, and is left alone until {until}",
                    answer.status()
                )))
            }
            Ok(answer) => {
                let not_before = if delay > LONGEST_SLEEP { now + delay.as_secs() as i64 } else { 0 };
                next = Rest { failures: 0, not_before };
                Ok(answer)
            }
            Err(Error::Barred) => return Err(Trouble::Lasting(BARRED.into())),
            Err(error @ Error::Url) => return Err(Trouble::Lasting(format!("it {error}"))),
            Err(error @ Error::Proxy(_)) => return Err(Trouble::Resting(error.to_string())),
            Err(error) => Err(Trouble::Passing(error.to_string())),
        };
        if next != rest {
            self.book.rest_host(&host, next)?;
        }
        result
    }
}

fn page(answer: Answer, wanted: Wanted) -> Result<Option<Page>, Trouble> {
    let status = answer.status();
    match status.as_u16() {
        304 => return Ok(None),
        200..300 => {}
        410 => return Err(Trouble::Gone),
        408 | 500.. => return Err(Trouble::Passing(format!("the server answered {status}"))),
        _ => return Err(Trouble::Refused(format!("the server answered {status}"))),
    }
    let too_large = || Trouble::Lasting(format!("it is larger than {} MiB", LARGEST_PAGE >> 20));
    let limit = if wanted == Wanted::Robots { LARGEST_ROBOTS } else { LARGEST_PAGE + 1 };
    if wanted != Wanted::Robots && answer.length() > Some(LARGEST_PAGE) {
        return Err(too_large());
    }
    let header = |name| answer.header(name).filter(|value| value.len() < 1000).map(String::from);
    let validators = Validators { etag: header("etag"), modified: header("last-modified") };
    let (coding, content_type) = (header("content-encoding"), header("content-type"));
    let mut download = Download { url: answer.url.clone(), content_type, bytes: Vec::new() };
    let read = answer.into_body().take(limit).read_to_end(&mut download.bytes);
    read.map_err(|error| Trouble::Passing(Error::from(error).to_string()))?;
    let mut download = download.unpacked(coding.as_deref()).map_err(Trouble::Passing)?;
    download.bytes.truncate(limit as usize);
    if download.bytes.len() as u64 > LARGEST_PAGE { Err(too_large()) } else { Ok(Some(Page { download, validators })) }
}
