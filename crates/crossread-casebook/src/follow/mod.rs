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

use crate::feeds::{Article, Feed, Listing, Rest, Validators};
use crate::{Added, Casebook, Result};

use address::Site;
use client::{Client, Fetched, Named, Trouble, Wanted};
pub use schedule::shown;

const GONE: &str = "the server answered 410 Gone, so it is no longer asked";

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
        let named = Named { site, authorization: crossread_http::authorization(&feed.url) };
        poll.feed(feed.clone(), &named)?;
        // Those that an earlier poll left undone come too, even if the feed is down or no longer lists them.
        for article in book.due_articles(feed, schedule::now())? {
            poll.article(article, &named)?;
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
        (self.skip)(&format!("{}: {cause}", crossread::without_secrets(url)));
    }

    fn feed(&mut self, mut feed: Feed, named: &Named) -> Result<()> {
        let now = schedule::now();
        let answer = match feed.problem.as_ref() {
            _ if feed.is_gone => Err(Trouble::Resting(format!("{GONE}; --drop takes it off the list"))),
            Some(problem) if feed.rest.not_before > now => {
                Err(Trouble::Resting(format!("not asked again until {} ({problem})", shown(feed.rest.not_before))))
            }
            _ => self.client.get(feed.moved.as_ref().unwrap_or(&feed.url), named, Wanted::Feed, &feed.validators),
        };
        let read = |Fetched { page, moved }| match page.map(|it| (entries::of_feed(&it.download, &feed.keywords), it)) {
            None => Ok((None, moved)),
            Some((Some(listed), page)) => Ok((Some((listed, page.validators)), moved)),
            Some((None, _)) => Err(Trouble::Refused("it is not an RSS, Atom or JSON feed".into())),
        };
        feed.polled = Some(now);
        let cause = match answer.and_then(read) {
            Ok((listed, moved)) => {
                (feed.problem, feed.rest, feed.moved) = (None, Rest::default(), moved.or(feed.moved));
                let Some((listed, validators)) = listed else { return self.book.polled(&feed, None) };
                listed.problems.iter().for_each(|problem| self.skip(&feed.url, problem));
                // Its validators would hide the rest of it.
                feed.validators = if listed.is_cut { Validators::default() } else { validators };
                feed.problem = listed.is_cut.then(|| "it broke off, and will be read again".into());
                return self.book.polled(&feed, Some(Listing { entries: &listed.entries, is_whole: !listed.is_cut }));
            }
            Err(Trouble::Casebook(error)) => return Err(error),
            Err(Trouble::Resting(cause)) => {
                self.polled.failed_feeds += 1;
                self.skip(&feed.url, &cause);
                return Ok(());
            }
            Err(Trouble::Gone) => {
                feed.is_gone = true;
                GONE.into()
            }
            Err(Trouble::Lasting(cause) | Trouble::Refused(cause) | Trouble::Passing(cause)) => cause,
        };
        self.polled.failed_feeds += 1;
        self.skip(&feed.url, &cause);
        let rest = schedule::backed_off(feed.rest.failures, now);
        self.book.polled(&Feed { problem: Some(cause), rest, ..feed }, None)
    }

    fn article(&mut self, mut article: Article, named: &Named) -> Result<()> {
        let now = schedule::now();
        let Some(link) = article.link().map(str::to_owned) else {
            article.fetched = Some(now);
            return self.book.visited(&article, vec![article.entry.clone()], None, &mut self.polled.added);
        };
        let is_new = article.fetched.is_none();
        // The entry's own text may have to stand in, and its page must then replace it wherever the link leads.
        let guid = article.entry.guid.clone().or_else(|| Some(format!("{link} {:?}", article.entry.title)));
        let mut stand_in = article.entry.clone();
        stand_in.guid = guid;
        let entry = if is_new && !article.is_unfiled() { &stand_in } else { &article.entry };
        let read = |page: client::Page| {
            let reports = entries::of_article(&page.download, entry, is_new);
            Ok((reports.map_err(Trouble::Refused)?, page.validators))
        };
        let answer = self.client.get(&link, named, Wanted::Article, &article.validators);
        let (due, cause) = match answer.and_then(|fetched| fetched.page.map(read).transpose()) {
            Ok(page) => {
                let reports;
                (reports, article.validators) = page.unwrap_or((Vec::new(), article.validators));
                (article.failures, article.problem) = (0, None);
                let due = schedule::next_look(*article.fetched.get_or_insert(now), now);
                return self.book.visited(&article, reports, due, &mut self.polled.added);
            }
            Err(Trouble::Passing(cause) | Trouble::Refused(cause)) if article.failures + 1 < schedule::MOST_TRIES => {
                (Some(schedule::backed_off(article.failures, now).not_before), cause)
            }
            Err(Trouble::Passing(cause) | Trouble::Refused(cause) | Trouble::Lasting(cause)) => (None, cause),
            Err(Trouble::Gone) => (None, "the server answered 410 Gone".into()),
            Err(Trouble::Resting(cause)) => {
                if is_new {
                    self.skip(&link, &format!("put off, as {cause}"));
                }
                return Ok(());
            }
            Err(Trouble::Casebook(error)) => return Err(error),
        };
        let own_text = Vec::from_iter(article.is_unfiled().then_some(stand_in));
        if is_new || !own_text.is_empty() {
            let filed = if own_text.is_empty() { "" } else { "; the entry's own text is filed" };
            self.skip(&link, &format!("{cause}{filed}{}", due.map_or("", |_| "; it will be tried again")));
        }
        (article.failures, article.problem) = (article.failures + 1, Some(cause));
        self.book.visited(&article, own_text, due, &mut self.polled.added)
    }
}
