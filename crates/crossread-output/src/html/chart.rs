//! The toll over time: for each entry a chart, and a table of the same figures.
//!
//! Each source has a line through its own counts, which runs on while its last one stands. No line joins two sources,
//! so that rivals do not look like a toll that rises or falls.

use askama::Template;

use super::{Evidence, fill};
use crate::digest::Digest;
use crate::timeline::{Series, State, Step};
use crate::{Cast, Item, phrasing, safe};

/// The plot's edges within the picture's 300 by 130 units.
const LEFT: f64 = 24.0;
const RIGHT: f64 = 280.0;
const TOP: f64 = 22.0;
const BOTTOM: f64 = 104.0;

pub fn section(evidence: &mut Evidence, digest: &Digest) -> String {
    let charts: Vec<_> = digest.timeline.iter().map(|series| chart(evidence, &digest.cast, series)).collect();
    if charts.is_empty() { String::new() } else { fill(&SectionView { charts }) }
}

fn chart(evidence: &mut Evidence, cast: &Cast, series: &Series) -> Chart {
    // Without a time for each count, or with one for all, the counts stand evenly in their order.
    let times: Option<Vec<i64>> = series.steps.iter().map(|step| phrasing::seconds(step.as_of?)).collect();
    let times = times.filter(|times| times.iter().any(|time| *time != times[0]));
    let is_to_scale = times.is_some();
    let mut dated: Vec<(i64, &Step)> =
        times.unwrap_or_else(|| (0..).take(series.steps.len()).collect()).into_iter().zip(&series.steps).collect();
    let (first, last) = (dated.first().map_or(0, |step| step.0), dated.last().map_or(0, |step| step.0));
    let top = dated.iter().map(|(_, step)| step.value).fold(1, u64::max) as f64;
    let place = |&(time, step): &(i64, &Step)| {
        let x = LEFT + (RIGHT - LEFT) * (time - first) as f64 / (last - first).max(1) as f64;
        (x.round() as i32, (BOTTOM - (BOTTOM - TOP) * step.value as f64 / top).round() as i32)
    };

    let line = |(source, steps): &(&str, Vec<usize>)| {
        let corners = steps.iter().map(|&at| place(&dated[at])).enumerate();
        let path: String =
            corners.map(|(n, (x, y))| if n == 0 { format!("M{x} {y}") } else { format!("H{x}V{y}") }).collect();
        let stands = steps.last().is_some_and(|&at| series.steps[at].state == State::Standing);
        (stands || steps.len() > 1).then(|| (safe::line(source), if stands { format!("{path}H{RIGHT}") } else { path }))
    };
    let lines = series.lines.iter().filter_map(line).collect();

    // The standing figures get their labels first; another gets one if there is room.
    dated.sort_by_key(|(_, step)| step.state != State::Standing);
    let places: Vec<(i32, i32)> = dated.iter().map(place).collect();
    let mut labelled: Vec<(i32, i32)> = Vec::new();
    let point = |dated: &(i64, &Step)| {
        let (x, y) = place(dated);
        let is_under_point = places.iter().any(|(a, b)| (a - x).abs() < 12 && (4..26).contains(&(y - b)));
        let has_room = (dated.1.state == State::Standing || !is_under_point)
            && labelled.iter().all(|(a, b)| (a - x).abs() > 34 || (b - y).abs() > 14);
        labelled.extend(has_room.then_some((x, y)));
        let title = format!("{}, {}", dated.1.figure(), dated.1.when());
        Point { x, y, title, state: dated.1.state, label: has_room.then(|| phrasing::number(dated.1.value)) }
    };
    let points: Vec<Point> = dated.iter().map(point).collect();
    let when = |time| dated.iter().find(|step| step.0 == time).map(|step| step.1.when()).unwrap_or_default();
    let rows = series.steps.iter().map(|step| row(evidence, cast, step)).collect();
    let (from, to) = match is_to_scale {
        true => (when(first), when(last)),
        false => ("earlier".to_owned(), "later (not to scale)".to_owned()),
    };
    Chart { label: series.label, lines, points, from, to, rows }
}

fn row(evidence: &mut Evidence, cast: &Cast, step: &Step) -> Row {
    let first = &step.passages[0];
    let others = Item { passages: step.passages.clone(), ..Item::default() };
    let member = &cast.members()[first.report];
    Row {
        link: evidence.link(&others),
        when: step.when(),
        figure: step.figure(),
        state: step.state,
        tag: member.tag.clone(),
        source: first.speaker.map_or_else(|| member.name(), safe::line),
        others: others.sides(1).iter().map(|side| side.other_reports().len()).sum(),
    }
}

#[derive(Template)]
#[template(path = "chart.html")]
struct SectionView {
    charts: Vec<Chart>,
}

impl SectionView {
    fn has_stale(&self) -> bool {
        self.charts.iter().flat_map(|chart| &chart.points).any(|point| point.state == State::Stale)
    }
}

struct Chart {
    label: &'static str,
    /// Each source with its path.
    lines: Vec<(String, String)>,
    points: Vec<Point>,
    from: String,
    to: String,
    rows: Vec<Row>,
}

struct Point {
    x: i32,
    y: i32,
    title: String,
    state: State,
    label: Option<String>,
}

struct Row {
    link: String,
    when: String,
    figure: String,
    state: State,
    tag: String,
    source: String,
    others: usize,
}
