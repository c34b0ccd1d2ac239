//! The feeds that `crossread follow` polls, and what they have brought. The server itself fetches nothing.

use askama::Template;
use axum::Json;
use axum::response::Response;
use crossread::without_secrets;
use crossread_casebook::feeds::{Arrival, Feed, Unread};
use crossread_output::{phrasing, safe};

use super::brief::Brief;
use crate::app::{Frame, Visit, html};
use crate::failure::Failure;

const MOST_ARRIVALS: usize = 100;

#[derive(Template)]
#[template(path = "feeds.html")]
struct FeedsPage<'a> {
    frame: &'a Frame,
    last_arrival: i64,
    /// Each feed's address, what is known of it, and why its last poll failed.
    feeds: Vec<(String, String, Option<String>)>,
    /// The headline and the link of each article that could not be read, and why.
    unread: Vec<[String; 3]>,
    arrivals: Vec<(Brief, String)>,
}

fn moment(time: i64) -> String {
    phrasing::moment(&jiff::Timestamp::from_second(time).unwrap_or_default().to_string())
}

pub async fn show(visit: Visit) -> Response {
    visit
        .page(|book, frame| {
            let feed = |feed: Feed| {
                let state = phrasing::capitalised(&feed.state(moment).join(" · "));
                (safe::line(&without_secrets(&feed.url)), safe::line(&state), feed.problem.as_deref().map(safe::line))
            };
            let unread = |Unread { entry, problem, due }| {
                let link = entry.url.as_deref().map(without_secrets).unwrap_or_default();
                let next = due
                    .map_or("It is not tried again.".into(), |due| format!("It is tried again after {}.", moment(due)));
                [entry.title.unwrap_or_default(), link, format!("{}. {next}", phrasing::capitalised(&problem))]
                    .map(|it| safe::line(&it))
            };
            let arrival = |Arrival { at, event, what }| {
                (Brief::from(&event), safe::line(&format!("{} · no. {} · {what}", moment(at), event.event)))
            };
            html(&FeedsPage {
                frame,
                last_arrival: book.last_arrival()?,
                feeds: book.feeds()?.into_iter().map(feed).collect(),
                unread: book.unread_articles(MOST_ARRIVALS)?.into_iter().map(unread).collect(),
                arrivals: book.arrivals(MOST_ARRIVALS)?.into_iter().map(arrival).collect(),
            })
        })
        .await
}

pub async fn last_arrival(visit: Visit) -> Result<Json<i64>, Failure> {
    visit.work(|book, _| Ok(Json(book.last_arrival()?))).await
}
