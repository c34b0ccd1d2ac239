//! The shapes in which programs write many reports into one JSON object.

use serde_json::{Map, Value};

use crate::dates;

type Object = Map<String, Value>;

/// The keys under which a list of reports is kept.
const LISTS: [&str; 11] =
    ["reports", "articles", "items", "results", "data", "docs", "records", "rows", "posts", "entries", "news"];
/// The keys under which a service wraps its whole answer.
const WRAPPERS: [&str; 4] = ["response", "data", "result", "articles"];

/// The reports in an object, unless it is one itself.
pub fn rows(object: &Object) -> Option<Vec<Value>> {
    if object.get("text").is_some_and(Value::is_string) || object.is_empty() {
        return None;
    }
    [telegram, split, listed, by_publisher, by_column, by_index].iter().find_map(|shape| shape(object))
}

fn listed(object: &Object) -> Option<Vec<Value>> {
    let own = LISTS.iter().find_map(|key| object.get(*key)?.as_array().cloned());
    own.or_else(|| WRAPPERS.iter().find_map(|key| listed(object.get(*key)?.as_object()?)))
}

/// Fundus saves a list under each publisher's name.
fn by_publisher(object: &Object) -> Option<Vec<Value>> {
    let mut rows = Vec::new();
    for (publisher, list) in object {
        for report in list.as_array()? {
            let mut report = report.as_object()?.clone();
            report.entry("publisher").or_insert_with(|| publisher.as_str().into());
            rows.push(report.into());
        }
    }
    Some(rows)
}

/// pandas' `orient="split"`.
fn split(object: &Object) -> Option<Vec<Value>> {
    let names: Vec<&str> = object.get("columns")?.as_array()?.iter().map(Value::as_str).collect::<Option<_>>()?;
    let row = |cells: &Value| {
        Some(names.iter().map(|&name| name.to_owned()).zip(cells.as_array()?.clone()).collect::<Object>().into())
    };
    object.get("data")?.as_array()?.iter().map(row).collect()
}

/// pandas' default, `{"text": {"0": …}}`, and `{"text": […]}`.
fn by_column(object: &Object) -> Option<Vec<Value>> {
    let names: Vec<&String> = object.keys().collect();
    super::names_text(&names).then_some(())?;
    let row = |cell: &dyn Fn(&Value) -> Option<&Value>| {
        let cells = object.iter().map(|(name, column)| Some((name.clone(), cell(column)?.clone())));
        cells.collect::<Option<Object>>().map(Value::from)
    };
    match object.values().next()? {
        Value::Array(first) => (0..first.len()).map(|at| row(&|column| column.get(at))).collect(),
        Value::Object(first) => in_order(first).into_iter().map(|label| row(&|column| column.get(label))).collect(),
        _ => None,
    }
}

/// pandas' `orient="index"`, and any map from ids to reports. Under numbers, other columns than the usual may be given.
fn by_index(object: &Object) -> Option<Vec<Value>> {
    let inner: Vec<&Object> = object.values().map(Value::as_object).collect::<Option<_>>()?;
    if inner[0].keys().all(|label| label.parse::<u64>().is_ok()) {
        let row = |label| {
            object.iter().filter_map(|(name, column)| Some((name.clone(), column.get(label)?.clone()))).collect()
        };
        return Some(in_order(inner[0]).into_iter().map(row).map(Value::Object).collect());
    }
    Some(in_order(object).into_iter().map(|label| object[label].clone()).collect())
}

/// The keys, with "2" before "10".
fn in_order(object: &Object) -> Vec<&String> {
    let mut labels: Vec<&String> = object.keys().collect();
    labels.sort_by_key(|label| label.parse::<u64>().ok());
    labels
}

/// Telegram Desktop's export of one chat, or of several. Notices and pictures without words are passed over.
fn telegram(object: &Object) -> Option<Vec<Value>> {
    if let Some(chats) = object.get("chats") {
        let chats = chats.get("list")?.as_array()?.iter().filter_map(Value::as_object);
        return Some(chats.filter_map(telegram).flatten().collect());
    }
    let read = |message: &Value| {
        let field = |name| message.get(name).and_then(Value::as_str);
        let text = message.get("text").map(words).filter(|text| !text.trim().is_empty())?;
        // The first is the time on the exporter's clock.
        let instant = field("date_unixtime").and_then(dates::iso);
        let local = || dates::on_clock(instant.as_deref()?, field("date")?);
        let id = object.get("id").zip(message.get("id")).map(|(chat, message)| format!("{chat}/{message}"));
        let published = local().or(instant.clone()).or(field("date").map(String::from));
        let outlet = field("forwarded_from").or(object.get("name").and_then(Value::as_str));
        Some(
            serde_json::json!({"id": id, "text": text, "published": published, "outlet": outlet, "author": field("author")}),
        )
    };
    let messages = object.get("messages")?.as_array()?;
    Some(messages.iter().filter(|message| message["type"] != "service").filter_map(read).collect())
}

/// A message's text, which is a list where parts of it are formatted.
fn words(text: &Value) -> String {
    match text {
        Value::String(text) => text.clone(),
        Value::Array(parts) => parts.iter().map(words).collect(),
        Value::Object(_) if text["type"] != "strikethrough" => words(&text["text"]),
        _ => String::new(),
    }
}

/// The paragraphs of a body that Fundus keeps as a summary and sections.
pub fn sections(body: &Value) -> Option<String> {
    let sections = body.get("sections")?.as_array()?.iter();
    let lists =
        [&body["summary"]].into_iter().chain(sections.flat_map(|part| [&part["headline"], &part["paragraphs"]]));
    Some(lists.filter_map(Value::as_array).flatten().filter_map(Value::as_str).collect::<Vec<_>>().join("\n\n"))
}
