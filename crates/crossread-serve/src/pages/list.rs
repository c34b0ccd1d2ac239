//! The events, with those that need attention first, and their search and filters.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use askama::Template;
use axum::extract::Query;
use axum::response::Response;
use crossread_casebook::{EventId, Filter, Status, wording};
use crossread_output::{phrasing, safe};
use serde::{Deserialize, Serialize};

use super::add;
use super::brief::Brief;
use crate::app::{Frame, Visit, html};

const EVENTS_PER_PAGE: usize = 50;

#[derive(Clone, Default, Deserialize, Serialize)]
#[serde(default)]
pub struct ListQuery {
    #[serde(skip_serializing_if = "String::is_empty")]
    q: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    place: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    from: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    to: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    status: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    page: Option<u32>,
    /// The first and the last of the decisions that have just accepted the sure events: "7-12".
    #[serde(skip_serializing)]
    accepted: String,
}

impl ListQuery {
    fn link(&self, status: &str, page: Option<u32>) -> String {
        serde_urlencoded::to_string(Self { status: status.into(), page, ..self.clone() }).unwrap_or_default()
    }

    /// The filter's fields, which an event's page carries on as its queue.
    pub fn fields(&self) -> Vec<(&'static str, &str)> {
        let all =
            [("q", &self.q), ("place", &self.place), ("from", &self.from), ("to", &self.to), ("status", &self.status)];
        all.into_iter().filter(|(_, value)| !value.is_empty()).map(|(name, value)| (name, value.as_str())).collect()
    }

    /// The end of a link that keeps the filter: "?q=ferry", or nothing.
    pub fn query(&self) -> String {
        let query = self.link(&self.status, None);
        if query.is_empty() { query } else { format!("?{query}") }
    }

    pub fn filter(&self) -> Filter {
        let status = Status::ALL.into_iter().find(|status| status.name() == self.status);
        let Self { q: words, place, from, to, .. } = self.clone();
        Filter { words, place, from, to, status, dismissed: false }
    }

    fn narrows(&self) -> bool {
        self.filter().narrows()
    }

    fn accepted(&self) -> Option<(u32, u32)> {
        let (first, last) = self.accepted.split_once('-')?;
        first.parse().ok().zip(last.parse().ok()).filter(|(first, last)| first <= last)
    }
}

#[derive(Template)]
#[template(path = "list.html")]
struct ListPage<'a> {
    frame: &'a Frame,
    asked: &'a ListQuery,
    lede: String,
    tabs: Vec<Tab>,
    rows: Vec<(Brief, Vec<String>)>,
    previous: Option<String>,
    next: Option<String>,
    /// The number and the revision of each sure event that the filter lets through.
    sure: Vec<(EventId, i64)>,
    last_arrival: i64,
    is_erasure_due: bool,
}

impl ListPage<'_> {
    fn sure_mark(&self) -> String {
        mark_of(&self.sure)
    }
}

/// It differs once any of the events has changed, joined or left.
pub fn mark_of(events: &[(EventId, i64)]) -> String {
    format!("{:x}", BuildHasherDefault::<DefaultHasher>::new().hash_one(events))
}

struct Tab {
    label: &'static str,
    /// `None` while other filters apply, since the totals are the whole casebook's.
    events: Option<String>,
    link: String,
    current: bool,
}

pub async fn show(visit: Visit, Query(asked): Query<ListQuery>) -> Response {
    visit
        .page(move |book, frame| {
            let (filter, last_arrival, is_erasure_due) = (asked.filter(), book.last_arrival()?, book.is_erasure_due()?);
            let page = asked.page.unwrap_or(1).max(1);
            let skip = (page as usize - 1) * EVENTS_PER_PAGE;
            let listing = book.list(&filter, skip, EVENTS_PER_PAGE)?;
            let events: usize = listing.events.iter().sum();
            if events == 0 && !is_erasure_due {
                return add::first_page(frame);
            }

            let tab = |label, of: Option<Status>, events: usize| Tab {
                label,
                events: (!asked.narrows()).then(|| phrasing::number(events as u64)),
                link: asked.link(of.map_or("", Status::name), None),
                current: of == filter.status,
            };
            let count = |of: Status| listing.events[of as usize];
            let mut tabs = vec![tab("All", None, events - count(Status::Dismissed))];
            let is_rare = |of| matches!(of, Status::SentBack | Status::SignedOff | Status::Dismissed);
            let shown =
                Status::ALL.into_iter().filter(|&of| !is_rare(of) || count(of) > 0 || Some(of) == filter.status);
            tabs.extend(shown.map(|of| tab(wording::status(of), Some(of), count(of))));
            let waiting = match Status::ALL.into_iter().filter(|of| of.needs_attention()).map(count).sum::<usize>() {
                0 => "Everything is reviewed.".into(),
                1 => "One needs attention.".into(),
                many => format!("{} need attention.", phrasing::number(many as u64)),
            };
            let (events, reports) = (phrasing::counted(events, "event"), phrasing::counted(listing.reports, "report"));
            let excerpt = |pieces: &[String]| pieces.iter().map(|piece| safe::line(piece)).collect();
            html(&ListPage {
                frame,
                asked: &asked,
                lede: match listing.matching {
                    Some(1) => format!("One of {events} matches."),
                    Some(matching) => format!("{} of {events} match.", phrasing::number(matching as u64)),
                    None => format!("{events} from {reports}. {waiting}"),
                },
                tabs,
                sure: book.sure(&filter)?,
                last_arrival,
                is_erasure_due,
                rows: listing.rows.iter().map(|row| (Brief::from(&row.summary), excerpt(&row.excerpt))).collect(),
                previous: (page > 1).then(|| asked.link(&asked.status, Some(page - 1))),
                next: listing.more.then(|| asked.link(&asked.status, Some(page.saturating_add(1)))),
            })
        })
        .await
}
