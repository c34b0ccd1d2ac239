//! JSON Lines, which is streamed, and JSON arrays. `id` and `text` come back unchanged.

use std::io::{self, BufRead, Read};

use crossread::Report;
use serde_json::{Map, Value};

use super::rows::settle_dates;
use super::{Columns, Field, Rows, shapes};
use crate::provenance::Provenance;
use crate::queue::Queue;
use crate::{Item, Options, Severity, decode, limits};

/// Whether a file has objects on lines of their own, even if its first line is bad.
pub fn is_lines(head: &[u8]) -> bool {
    let head = decode::glance(head);
    let mut lines =
        head.split(['\n', '\r']).filter(|line| !line.trim().is_empty() && !is_wrapping(line)).take(4).peekable();
    let Some(first) = lines.peek().map(|line| line.trim()) else { return false };
    let is_object = |line: &str| line.starts_with('{') && line[1..].trim_start().starts_with('"');
    if is_object(first) {
        // One object laid out over many lines is not JSON Lines.
        lines.nth(1).is_none_or(|next| first.ends_with('}') || !next.trim_start().starts_with('"'))
    } else {
        !matches!(first, "{" | "[")
            && !first.starts_with("[{")
            && lines.any(|line| is_object(line) && line.trim_end().ends_with('}'))
    }
}

/// Reads every line, numbering them from `first`; a bad one is named and the rest go on.
pub fn lines(reader: &mut dyn BufRead, first: usize, source: &Provenance, queue: &mut Queue<'_>) -> io::Result<()> {
    let (mut line, mut is_misfit) = (Vec::new(), false);
    let mut reader_of = Objects::default();
    for number in first.. {
        line.clear();
        if queue.stopped() || reader.take(limits::PIECE as u64).read_until(b'\n', &mut line)? == 0 {
            break;
        }
        let place = || Some(format!("line {number}"));
        if line.len() == limits::PIECE {
            queue.push(source.problem(Severity::Skipped, place(), limits::exceeded("one line", limits::PIECE)));
            reader.skip_until(b'\n')?;
            continue;
        }
        if !is_misfit && std::str::from_utf8(&line).is_err() {
            is_misfit = true;
            queue.push(source.problem(Severity::Warning, place(), decode::NOT_UTF8));
        }
        let line = decode::glance(&line);
        if is_wrapping(&line) {
            continue;
        }
        let is_only = number == 1 && reader.fill_buf()?.trim_ascii().is_empty();
        for value in serde_json::Deserializer::from_str(line.trim()).into_iter::<Value>() {
            let object = value.as_ref().ok().and_then(Value::as_object);
            let is_list = object.is_some_and(|object| is_only || !reader_of.has_text(object, queue.options));
            if let Some(rows) = object.filter(|_| is_list).and_then(shapes::rows) {
                let list = Provenance {
                    id: if is_only { source.id.clone() } else { source.numbered(number) },
                    ..source.clone()
                };
                array(rows, &list, queue.options).into_iter().for_each(|item| queue.push(item));
                continue;
            }
            let report =
                value.map_err(|error| invalid(&error)).and_then(|value| reader_of.report(value, queue.options));
            let mut report = match report {
                Ok(report) => report,
                Err(cause) => {
                    queue.push(source.problem(Severity::Skipped, place(), cause));
                    break;
                }
            };
            if report.id.is_empty() {
                report.id = if is_only { source.id.clone() } else { source.numbered(number) };
            }
            if let Some(cause) = settle_dates(&mut report, queue.options.date_order) {
                queue.push(source.problem(Severity::Warning, place(), cause));
            }
            // A program that sends lines counts on a reading for each, so an empty text still is a report.
            queue.push(if report.text.trim().is_empty() {
                Item::Report(report)
            } else {
                source.verbatim(report, place())
            });
        }
    }
    Ok(())
}

fn invalid(error: &serde_json::Error) -> String {
    let message = error.to_string();
    let cause = if error.is_eof() { "it ends too soon" } else { message.split(" at line").next().unwrap_or(&message) };
    format!("not valid JSON at column {}: {cause}", error.column())
}

/// Whether a line is a comment, or the fence that a chat or a wiki puts around data.
fn is_wrapping(line: &str) -> bool {
    ["```", "//", "# "].iter().any(|mark| line.starts_with(mark))
}

/// The text without such lines above it and a fence below it.
fn unwrapped(mut text: &str) -> &str {
    while let Some((_, rest)) = text.trim_start().split_once('\n').filter(|(line, _)| is_wrapping(line)) {
        text = rest;
    }
    text.trim_end().trim_end_matches("```")
}

/// Whether a text starts as JSON does, and not as "[Updated] Nine died".
pub fn is_json(text: &str) -> bool {
    let mut marks = unwrapped(text).chars().filter(|c| !c.is_whitespace());
    matches!(marks.next().zip(marks.next()), Some(('[', '{' | '[' | ']' | '"') | ('{', '"' | '}')))
}

/// Reads a JSON array, or an object that is a report or holds a list of them.
pub fn whole(text: &str, source: &Provenance, options: &Options) -> Vec<Item> {
    let json = unwrapped(text);
    let lines_above = text[..text.find(json).unwrap_or(0)].matches('\n').count();
    let values = serde_json::Deserializer::from_str(json).into_iter::<Value>().collect::<Result<Vec<_>, _>>();
    match values {
        Ok(values) => array(values.into_iter().flat_map(rows).collect(), source, options),
        Err(error) => vec![source.problem(
            Severity::Skipped,
            Some(format!("line {}", lines_above + error.line())),
            invalid(&error),
        )],
    }
}

fn rows(value: Value) -> Vec<Value> {
    match value {
        Value::Array(values) => values,
        _ => value.as_object().and_then(shapes::rows).unwrap_or_else(|| vec![value]),
    }
}

fn array(values: Vec<Value>, source: &Provenance, options: &Options) -> Vec<Item> {
    let mut objects = Objects::default();
    let mut rows = Rows::new(source, options);
    for (index, value) in values.into_iter().enumerate() {
        let place = format!("item {}", index + 1);
        let report = match value {
            Value::String(text) => Ok(Report::new("", text)),
            value => objects.report(value, options),
        };
        match report {
            Ok(report) => rows.report(place, super::without_markup(report)),
            Err(cause) => rows.problem(source.problem(Severity::Skipped, Some(place), cause)),
        }
    }
    rows.finish()
}

/// Turns objects into reports, remembering the columns for as long as the keys stay the same.
#[derive(Default)]
struct Objects {
    known: Option<(Vec<String>, Columns)>,
}

impl Objects {
    fn columns(&mut self, object: &Map<String, Value>, options: &Options) -> Result<&Columns, String> {
        let known = match self.known.take().filter(|(keys, _)| keys.iter().eq(object.keys())) {
            Some(known) => known,
            None => {
                let keys: Vec<String> = object.keys().cloned().collect();
                let columns = Columns::find(&keys, options)?;
                (keys, columns)
            }
        };
        Ok(&self.known.insert(known).1)
    }

    fn has_text(&mut self, object: &Map<String, Value>, options: &Options) -> bool {
        let is_text = |at| object.values().nth(at).is_some_and(Value::is_string);
        self.columns(object, options).is_ok_and(|columns| columns.all(Field::Text).any(is_text))
    }

    /// A field that is null gives way to the next of its names: news-please has both `text` and `maintext`.
    fn report(&mut self, value: Value, options: &Options) -> Result<Report, String> {
        let Value::Object(object) = value else { return Err("is not a JSON object".into()) };
        let columns = self.columns(&object, options)?;
        let (keys, mut values): (Vec<String>, Vec<Value>) = object.into_iter().unzip();
        let at = columns.all(Field::Text).find(|&at| !values[at].is_null()).or(columns.get(Field::Text)).unwrap_or(0);
        let mut text = match values[at].take() {
            Value::String(text) => Some(text),
            body => Some(shapes::sections(&body).ok_or_else(|| format!("its \"{}\" is not a string", keys[at]))?),
        };
        let strings = |field| columns.all(field).filter_map(|at| string(values[at].clone()));
        // trafilatura's `source` is the page's address.
        let is_address = |value: &String| value.starts_with("http://") || value.starts_with("https://");
        Ok(super::report(|field| match field {
            Field::Text => text.take(),
            Field::Outlet => strings(field).find(|value| !is_address(value)),
            Field::Url => strings(field).next().or_else(|| strings(Field::Outlet).find(is_address)),
            _ => strings(field).next(),
        }))
    }
}

/// A value as text: `{"name": "Harbour Post"}` and `["Ana Ruiz", "Tom Bell"]` count too.
fn string(value: Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text),
        Value::Number(number) => Some(number.to_string()),
        Value::Object(mut object) => string(object.remove("name")?),
        Value::Array(values) => Some(values.into_iter().filter_map(string).collect::<Vec<_>>().join(", ")),
        Value::Null | Value::Bool(_) => None,
    }
}
