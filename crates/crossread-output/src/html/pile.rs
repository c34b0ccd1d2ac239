//! A pile as one page: a map, a timeline and a table of events, each of which opens its comparison.

use askama::Template;
use crossread::{Comparison, Estimate};

use super::{Fragments, Page, fill};
use crate::{digest, phrasing, safe};

const STYLE: &str = include_str!("../../assets/pile/pile.css");
const SCRIPT: &str = concat!(
    include_str!("../../assets/pile/atlas.min.js"),
    include_str!("../../assets/pile/map.js"),
    include_str!("../../assets/pile/timeline.js"),
    include_str!("../../assets/pile/list.js"),
);

/// The events, numbered, as one page.
pub fn pile(stories: &[Comparison]) -> String {
    let [top, middle, bottom] = pile_frame(stories.len(), stories.iter().map(|story| story.reports.len()).sum());
    let (rows, comparisons): (String, String) =
        digest::numbered(stories).map(|(number, story)| pile_event(number, story)).unzip();
    [top, rows, middle, comparisons, bottom].concat()
}

/// The page without its events: what stands before their rows, between those and their comparisons, and after these.
pub fn pile_frame(events: usize, reports: usize) -> [String; 3] {
    const GAP: &str = "<!-- events -->";
    let title = format!("{} in {}", phrasing::counted(events, "event"), phrasing::counted(reports, "report"));
    let body = fill(&Frame { title: &title, events: GAP });
    let page = fill(&Page { title: &title, body: &body, style: STYLE, script: SCRIPT });
    let mut pieces = page.splitn(3, GAP).map(str::to_owned);
    std::array::from_fn(|_| pieces.next().unwrap_or_default())
}

/// An event's row and its comparison, for the two gaps in the [frame](pile_frame).
pub fn pile_event(number: u64, story: &Comparison) -> (String, String) {
    let comparison = fill(&Fragments::of(story, &format!("event-{number}-")));
    (fill(&row(number, story)), fill(&Opened { number, comparison }))
}

fn row(number: u64, story: &Comparison) -> Row {
    let record = &story.record;
    let toll = |estimate: &Option<Estimate>| estimate.as_ref().map(|e| (e.best, phrasing::short_estimate(e)));
    Row {
        number,
        headline: digest::headline(story),
        keywords: keywords(story),
        date: record.date.as_deref().map(safe::line),
        kind: record.kind.map(|kind| phrasing::capitalised(kind.describe())),
        place: phrasing::place_of(record).as_deref().map(safe::line),
        position: record.location.as_ref().and_then(|location| location.longitude.zip(location.latitude)),
        tolls: [toll(&record.killed), toll(&record.wounded)],
        reports: story.reports.len(),
        voices: story.origins.len(),
        conflicts: digest::conflicts(story),
    }
}

fn keywords(story: &Comparison) -> String {
    let record = &story.record;
    let month = record.date.as_deref().and_then(phrasing::month);
    let outlets = story.reports.iter().filter_map(|reading| reading.report.publisher());
    let victims = story.victims.iter().flat_map(|victim| &victim.names);
    let actors = record.actors.iter().map(|it| &it.actor.name).chain(&record.claimed_by);
    let places = record.location.iter().flat_map(|it| [&it.name].into_iter().chain(&it.district));
    let names = victims.chain(actors).chain(places).chain(&month).map(String::as_str);
    let mut keywords: Vec<&str> = outlets.chain(names).chain(record.kind.map(|kind| kind.name())).collect();
    keywords.sort_unstable();
    keywords.dedup();
    safe::line(&keywords.join(" "))
}

#[derive(Template)]
#[template(path = "pile.html")]
struct Frame<'a> {
    title: &'a str,
    events: &'a str,
}

#[derive(Template)]
#[template(path = "pile-event.html")]
struct Opened {
    number: u64,
    comparison: String,
}

#[derive(Template)]
#[template(path = "pile-row.html")]
struct Row {
    number: u64,
    headline: String,
    /// What the search finds besides the cells.
    keywords: String,
    date: Option<String>,
    kind: Option<String>,
    place: Option<String>,
    /// Longitude and latitude.
    position: Option<(f64, f64)>,
    /// Killed and wounded: the number to sort by, and the words to show.
    tolls: [Option<(u64, String)>; 2],
    reports: usize,
    voices: usize,
    conflicts: usize,
}
