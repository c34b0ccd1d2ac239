//! What can be put right on an event's page besides its figures: the record's fields, victims and conflicts.
//!
//! Each line carries, as JSON, what its dialog's form begins with.

use crossread::{Amended, Report};
use crossread_casebook::{Case, wording};
use crossread_render::{safe, words};
use serde_json::json;

use super::places;

pub struct Line {
    pub label: String,
    /// `None` where it is unknown.
    pub value: Option<String>,
    /// Who changed it, and what had been read.
    pub mark: Option<String>,
    pub fill: String,
}

/// One field of the record, with the dialog that changes it.
pub struct Field {
    pub dialog: &'static str,
    pub key: usize,
    pub line: Line,
}

fn mark(change: &Amended) -> String {
    let who = change.by.as_deref().unwrap_or_default();
    safe::line(&match &change.read {
        Some(read) => format!("Changed by {who}; read as {read}"),
        None => format!("Added by {who}"),
    })
}

pub fn fields(case: &Case) -> Vec<Field> {
    let record = &case.comparison.record;
    let days: Vec<_> = record.date.iter().chain(&record.date_end).map(|day| words::date(day)).collect();
    let place = (record.place.as_deref(), record.location.as_ref());
    let all = [
        (
            "date",
            "date",
            (!days.is_empty()).then(|| days.join(" to ")),
            json!({"first": record.date, "last": record.date_end}),
        ),
        ("place", "place", wording::place(place.0, place.1), places::fields(place.0, place.1)),
        ("kind", "kind", record.kind.map(|kind| kind.describe().into()), json!({"value": record.kind})),
        ("claimed_by", "claimed by", record.claimed_by.clone(), json!({"value": record.claimed_by})),
        ("blamed", "blamed", record.blamed.clone(), json!({"value": record.blamed})),
    ];
    let field =
        |((dialog, name, value, fill), key): ((&'static str, &str, Option<String>, serde_json::Value), usize)| {
            let mark = case.changes.iter().find(|change| change.about == "record" && change.field == name).map(mark);
            let value = value.as_deref().map(safe::line);
            Field { dialog, key, line: Line { label: words::capitalised(name), value, mark, fill: fill.to_string() } }
        };
    all.into_iter().zip(1..).map(field).collect()
}

/// Each victim, with the JSON that names them in a decision.
pub fn victims(case: &Case) -> Vec<(Line, String)> {
    let lines = case.comparison.victims.iter().zip(&case.people).map(|(victim, person)| {
        let (name, age, fate) = (victim.names.first(), victim.ages.first().copied(), victim.fates.last().copied());
        let (described, who) = (wording::victim(name.map(String::as_str), age, fate), json!(person).to_string());
        let change = case.changes.iter().rfind(|it| it.about == "victim" && it.now.as_ref() == Some(&described));
        let line = Line {
            label: safe::line(&described),
            value: (!victim.roles.is_empty()).then(|| safe::line(&victim.roles.join(", "))),
            mark: change.map(mark),
            fill: json!({"who": who, "about": described, "name": name, "age": age, "fate": fate}).to_string(),
        };
        (line, who)
    });
    lines.collect()
}

pub fn conflicts(case: &Case) -> Vec<Line> {
    let lines = case.conflicts().into_iter().map(|(finding, amendment)| Line {
        label: safe::line(&words::capitalised(&finding.topic)),
        value: Some(safe::line(&finding.why)),
        mark: None,
        fill:
            json!({"amendment": json!(amendment).to_string(), "about": format!("{}: {}", finding.topic, finding.why)})
                .to_string(),
    });
    lines.collect()
}

pub fn report_fill(key: i64, report: &Report) -> String {
    json!({"report": key, "title": report.title, "outlet": report.outlet, "published": report.published}).to_string()
}
