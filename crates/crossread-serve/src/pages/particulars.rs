//! What can be put right on an event's page besides its figures: the record's fields and victims.
//!
//! Each line carries, as JSON, what its dialog's form begins with.

use crossread::{Amended, Changed, Report};
use crossread_casebook::{Case, wording};
use crossread_output::html::Evidence;
use crossread_output::{Cast, Item, phrasing, safe};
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
    /// The attributes of a link to its words, if it rests on any.
    pub link: Option<String>,
    pub line: Line,
}

fn mark(change: &Amended) -> String {
    let who = change.by.as_deref().unwrap_or_default();
    safe::line(&match &change.read {
        Some(read) => format!("Changed by {who}; read as {read}"),
        None => format!("Added by {who}"),
    })
}

pub fn fields<'a>(case: &'a Case, cast: &Cast<'a>, evidence: &mut Evidence) -> Vec<Field> {
    let record = &case.comparison.record;
    let blamed = record.actors.first().filter(|it| Some(&it.actor.name) == record.blamed.as_ref());
    let doubt = if blamed.is_some_and(|it| it.actor.suspected) { " (suspected)" } else { "" };
    let (date, place) = (record.date.as_deref(), record.place.as_deref());
    let all: [(_, _, _, &[_]); 5] = [
        (
            "date",
            phrasing::days(date, record.date_end.as_deref()),
            json!({"first": date, "last": record.date_end}),
            &record.date_evidence,
        ),
        ("place", phrasing::place_of(record), places::fields(place, record.location.as_ref()), &record.place_evidence),
        ("kind", phrasing::kind(record), json!({"value": record.kind}), &record.kind_evidence),
        ("claimed_by", record.claimed_by.clone(), json!({"value": record.claimed_by}), &record.claimed_by_evidence),
        (
            "blamed",
            record.blamed.clone().map(|name| name + doubt),
            json!({"value": record.blamed}),
            blamed.map_or(&[], |it| &it.evidence),
        ),
    ];
    let mut fields = Vec::new();
    for ((dialog, value, fill, cited), key) in all.into_iter().zip(1..) {
        let name = dialog.replace('_', " ");
        let mark = case.changes.iter().find(|change| change.about == Changed::Record && change.field == name).map(mark);
        let link =
            (!cited.is_empty()).then(|| evidence.link(&Item { passages: cast.passages(cited), ..Item::default() }));
        let (label, value) = (phrasing::capitalised(&name), value.as_deref().map(safe::line));
        fields.push(Field { dialog, key, link, line: Line { label, value, mark, fill: fill.to_string() } });
    }
    fields
}

/// Each victim, with the JSON that names them in a decision.
pub fn victims(case: &Case) -> Vec<(Line, String)> {
    let lines = case.comparison.victims.iter().zip(&case.people).map(|(victim, person)| {
        let (name, age, fate) = (victim.names.first(), victim.ages.first().copied(), victim.fates.last().copied());
        let (described, who) = (wording::victim(name.map(String::as_str), age, fate), json!(person).to_string());
        let change = case.changes.iter().rfind(|it| it.about == Changed::Victim && it.now.as_ref() == Some(&described));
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

/// Each change in words, with a report under its letter and outlet.
pub fn changes(case: &Case) -> Vec<String> {
    let line = |change: &Amended| safe::line(&phrasing::capitalised(&phrasing::amended(change, &case.comparison)));
    case.changes.iter().map(line).collect()
}

pub fn report_fill(key: i64, report: &Report) -> String {
    json!({"report": key, "title": report.title, "outlet": report.outlet, "published": report.published}).to_string()
}
