//! The feeds that `crossread follow` polls, and what they have brought. The server itself fetches nothing.

use askama::Template;
use axum::Json;
use axum::extract::State;
use axum::response::Response;
use crossread_casebook::feeds::{Arrival, Feed};
use crossread_render::{safe, words};

use super::list::Brief;
use crate::app::{Frame, Shared, html};
use crate::failure::Failure;

const MOST_ARRIVALS: usize = 100;

#[derive(Template)]
#[template(path = "feeds.html")]
struct FeedsPage<'a> {
    frame: &'a Frame,
    last_arrival: i64,
    /// Each feed's address, what is known of it, and why its last poll failed.
    feeds: Vec<(String, String, Option<String>)>,
    arrivals: Vec<(Brief, String)>,
}

fn moment(time: i64) -> String {
    words::moment(&jiff::Timestamp::from_second(time).unwrap_or_default().to_string())
}

pub async fn show(State(app): Shared) -> Response {
    app.page(|book, frame| {
        let feed = |Feed { url, keywords, polled, problem, .. }| {
            let filter = if keywords.is_empty() {
                "Every entry".into()
            } else {
                format!("Entries with {}", keywords.join(", "))
            };
            let polled = polled.map_or("not polled yet".into(), |time| format!("polled {}", moment(time)));
            let url = safe::line(&crossread_formats::without_password(&url));
            (url, safe::line(&format!("{filter} · {polled}")), problem.as_deref().map(safe::line))
        };
        let arrival = |Arrival { at, event, what }| {
            (Brief::from(&event), safe::line(&format!("{} · no. {} · {what}", moment(at), event.event)))
        };
        html(&FeedsPage {
            frame,
            last_arrival: book.last_arrival()?,
            feeds: book.feeds()?.into_iter().map(feed).collect(),
            arrivals: book.arrivals(MOST_ARRIVALS)?.into_iter().map(arrival).collect(),
        })
    })
    .await
}

pub async fn last_arrival(State(app): Shared) -> Result<Json<i64>, Failure> {
    app.work(|book, _| Ok(Json(book.last_arrival()?))).await
}
