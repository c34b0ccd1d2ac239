//! A report's mentions, as `training/labeller` reads them.

use crossread_label::mentions::{self, Found};
use crossread_model::Report;
use serde_json::{Value, json};

pub fn as_json(report: &Report) -> Value {
    let mut found = of_text(mentions::find(&report.text, report.published.as_deref()));
    found["title"] = of_text(mentions::find(report.title.as_deref().unwrap_or(""), None));
    found
}

fn of_text(Found { sentences, counts, times, places }: Found) -> Value {
    let sentences = sentences.iter().map(|(span, needed)| json!({"span": span, "needed": needed}));
    let counts =
        counts.iter().map(|it| json!({"span": it.span, "numbered": it.numbered, "value": it.value, "cue": it.cue}));
    json!({
        "sentences": sentences.collect::<Value>(),
        "counts": counts.collect::<Value>(),
        "times": times,
        "places": places.iter().map(|span| json!({"span": span})).collect::<Value>(),
    })
}
