//! Polls a casebook's feeds, fetches the article behind each new entry, and adds it.
//!
//! This is the only code that fetches a link which the user did not give. All that it must remember is in the
//! casebook, so a poll may be killed at any moment, and one from cron is as polite as one in a loop.

mod address;
mod client;
mod entries;
mod robots;
mod schedule;

use std::time::Duration;

use crossread_casebook::feeds::{Article, Feed, Rest};
use crossread_casebook::{Added, Casebook, Result};
use crossread_formats::without_password;

use address::Site;
use client::{Client, Trouble, Wanted};
pub use schedule::shown;

/// How a poll went.
#[derive(Debug, Default)]
pub struct Polled {
    /// What has reached the disk.
    pub added: Added,
    /// How many feeds gave no answer that could be read.
    pub failed_feeds: usize,
    /// How many feeds and articles were named as skipped.
    pub skipped: usize,
}

/// Whether an address can be followed as a feed.
pub fn is_web_address(url: &str) -> bool {
    Site::of(url).is_some()
}

/// Polls each feed once, with a `pause` between two requests to one host, and tells `skip` what it leaves out and why.
///
/// Only a failure of the casebook ends it early; `polled` then holds what was saved.
pub fn poll(book: &Casebook, feeds: &[Feed], pause: Duration, polled: &mut Polled, skip: &dyn Fn(&str)) -> Result<()> {
    let mut poll = Poll { book, client: Client::new(book, pause), polled, skip };
    for feed in feeds {
        let Some(site) = Site::of(&feed.url) else { continue };
        poll.feed(feed.clone(), &site)?;
        // Those that an earlier poll left undone come too, even if the feed is down or no longer lists them.
        for article in book.due_articles(feed, schedule::now())? {
            poll.article(article, &site)?;
        }
    }
    Ok(())
}

struct Poll<'a> {
    book: &'a Casebook,
    client: Client<'a>,
    polled: &'a mut Polled,
    skip: &'a dyn Fn(&str),
}

impl Poll<'_> {
    fn skip(&mut self, url: &str, cause: &str) {
        self.polled.skipped += 1;
        (self.skip)(&format!("{}: {cause}", without_password(url)));
    }

    fn feed(&mut self, mut feed: Feed, site: &Site) -> Result<()> {
        let now = schedule::now();
        let answer = match feed.problem.as_ref().filter(|_| feed.rest.not_before > now) {
            Some(problem) => {
                Err(Trouble::Resting(format!("not asked again until {} ({problem})", shown(feed.rest.not_before))))
            }
            None => self.client.get(&feed.url, site, Wanted::Feed, &feed.validators),
        };
        let read = |page: client::Page| match entries::of_feed(&page, &feed.keywords) {
            Some(entries) => Ok((entries, page.validators)),
            None => Err(Trouble::Lasting("it is not an RSS or Atom feed".into())),
        };
        feed.polled = Some(now);
        match answer.and_then(|page| page.map(read).transpose()) {
            Ok(None) => self.book.polled(&Feed { problem: None, rest: Rest::default(), ..feed }, None),
            Ok(Some(((entries, problems), validators))) => {
                problems.iter().for_each(|problem| self.skip(&feed.url, problem));
                self.book.polled(&Feed { problem: None, rest: Rest::default(), validators, ..feed }, Some(&entries))
            }
            Err(Trouble::Casebook(error)) => Err(error),
            Err(Trouble::Resting(cause)) => {
                self.polled.failed_feeds += 1;
                self.skip(&feed.url, &cause);
                Ok(())
            }
            Err(Trouble::Lasting(cause) | Trouble::Passing(cause)) => {
                self.polled.failed_feeds += 1;
                self.skip(&feed.url, &cause);
                let rest = schedule::backed_off(feed.rest.failures, now);
                self.book.polled(&Feed { problem: Some(cause), rest, ..feed }, None)
            }
        }
    }

    fn article(&mut self, mut article: Article, site: &Site) -> Result<()> {
        let now = schedule::now();
        let Some(link) = article.entry.url.clone() else {
            article.fetched = Some(now);
            return self.book.visited(&article, vec![article.entry.clone()], None, &mut self.polled.added);
        };
        let is_new = article.fetched.is_none();
        let read = |page: client::Page| {
            Ok((entries::of_article(&page, &article.entry).map_err(Trouble::Lasting)?, page.validators))
        };
        let answer = self.client.get(&link, site, Wanted::Article, &article.validators);
        let (reports, due, cause) = match answer.and_then(|page| page.map(read).transpose()) {
            Ok(page) => {
                let reports;
                (reports, article.validators) = page.unwrap_or((Vec::new(), article.validators));
                article.failures = 0;
                (reports, schedule::next_look(*article.fetched.get_or_insert(now), now), None)
            }
            Err(Trouble::Passing(cause)) if article.failures + 1 < schedule::MOST_TRIES => {
                let rest = schedule::backed_off(article.failures, now);
                article.failures = rest.failures;
                (Vec::new(), Some(rest.not_before), Some(format!("{cause}; it will be tried again")))
            }
            Err(Trouble::Passing(cause) | Trouble::Lasting(cause)) => (Vec::new(), None, Some(cause)),
            Err(Trouble::Resting(cause)) => {
                if is_new {
                    self.skip(&link, &format!("put off, as {cause}"));
                }
                return Ok(());
            }
            Err(Trouble::Casebook(error)) => return Err(error),
        };
        // The casebook has an article that only failed to be looked at again.
        if let Some(cause) = cause.filter(|_| is_new) {
            self.skip(&link, &cause);
        }
        self.book.visited(&article, reports, due, &mut self.polled.added)
    }
}
