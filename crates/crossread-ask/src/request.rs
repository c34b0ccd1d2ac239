//! Shows a model the reports of one event, with their sentences numbered and their counts marked.
//!
//! A request holds no id and no file name, and a text only once, so the same reports always give the same request.

use std::collections::BTreeMap;
use std::fmt::Write;

use crossread::{Mark, Marks, Reader, Reading, Span};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::answer;

pub(crate) const INSTRUCTIONS: &str = include_str!("../data/instructions.txt");
/// Marked text takes a token for about so many bytes, or more.
const BYTES_IN_TOKEN: usize = 3;
/// The share of the context that is left for the answer.
const FOR_ANSWER: usize = 8;
/// What a sentence's number or a mark adds, at most.
const BYTES_OF_MARK: usize = 10;
const LONGEST_FIELD: usize = 400;

/// One request: an event, or as many of its reports as fit.
#[derive(Debug, Clone)]
pub struct Request {
    /// The hash of the instructions, the schema and the reports.
    pub id: String,
    pub(crate) text: String,
    pub(crate) reports: Vec<Shown>,
}

/// One text as the model sees it.
#[derive(Debug, Clone)]
pub(crate) struct Shown {
    /// The readings that have this text, the first to be published first.
    pub members: Vec<usize>,
    /// Those that are shown.
    pub marks: Marks,
    /// The code point from which the text was too long to be shown.
    pub cut_at: Option<usize>,
}

/// The requests for one event. Each fits a context of so many tokens.
pub fn requests(reader: &Reader, readings: &[Reading], context: usize) -> Vec<Request> {
    let context = context.max(crate::LEAST_CONTEXT);
    let room = ((context - context / FOR_ANSWER) * BYTES_IN_TOKEN).saturating_sub(INSTRUCTIONS.len());
    let mut texts = BTreeMap::<_, Vec<usize>>::new();
    for (at, reading) in readings.iter().enumerate() {
        texts.entry((&reading.report.title, &reading.report.text)).or_default().push(at);
    }
    let first = |&at: &usize| {
        (readings[at].report.published.is_none(), &readings[at].report.published, &readings[at].report.outlet)
    };
    let mut texts: Vec<_> = texts.into_values().collect();
    texts.iter_mut().for_each(|members| members.sort_by_key(first));
    texts.sort_by_key(|members| first(&members[0]));
    let (mut parts, mut left) = (Vec::<Vec<Shown>>::new(), 0);
    for members in texts {
        let (shown, size) = Shown::within(room, reader.marks(&readings[members[0]].report), members, readings);
        match parts.last_mut().filter(|_| size <= left) {
            Some(part) => part.push(shown),
            None => {
                parts.push(vec![shown]);
                left = room;
            }
        }
        left = left.saturating_sub(size);
    }
    parts.into_iter().map(|part| Request::new(part, readings)).collect()
}

impl Shown {
    /// As much of a text as fits in so many bytes, and its size.
    fn within(room: usize, mut marks: Marks, members: Vec<usize>, readings: &[Reading]) -> (Self, usize) {
        let reading = &readings[members[0]];
        marks.counts.retain(|mark| !mark.in_title || mark.span.end <= LONGEST_FIELD);
        let mut size = LONGEST_FIELD / 2;
        let fits = |sentence: &&Span| {
            let own = reading.words(**sentence).len() + BYTES_OF_MARK * (1 + in_text(&marks.counts, **sentence).len());
            size += own;
            size <= room
        };
        let shown = marks.sentences.iter().take_while(fits).count();
        let cut_at = marks.sentences.get(shown).map(|sentence| sentence.start);
        marks.sentences.truncate(shown);
        marks.counts.retain(|mark| mark.in_title || cut_at.is_none_or(|cut| mark.span.start < cut));
        (Self { members, marks, cut_at }, size.min(room))
    }
}

fn in_text(counts: &[Mark], sentence: Span) -> &[Mark] {
    let before = |limit| counts.partition_point(|mark| mark.in_title || mark.span.start < limit);
    &counts[before(sentence.start)..before(sentence.end)]
}

impl Request {
    fn new(reports: Vec<Shown>, readings: &[Reading]) -> Self {
        let (mut text, mut sentences, mut marks) = (String::new(), 0, 0);
        for (number, shown) in (1..).zip(&reports) {
            let reading = &readings[shown.members[0]];
            let field = |value: &Option<String>, lacking: &str| {
                plain(&value.as_deref().unwrap_or(lacking).chars().take(LONGEST_FIELD).collect::<String>())
            };
            let (outlet, published) =
                (field(&reading.report.outlet, "no outlet"), field(&reading.report.published, "undated"));
            let _ = writeln!(text, "R{number} | {outlet} | {published}");
            if let Some(title) = &reading.report.title {
                let title: Vec<_> = title.chars().take(LONGEST_FIELD).collect();
                let own = &shown.marks.counts[..shown.marks.counts.partition_point(|mark| mark.in_title)];
                let _ = writeln!(text, "Headline: {}", marked(&title, 0, own, &mut marks));
            }
            for &sentence in &shown.marks.sentences {
                let letters: Vec<_> = reading.words(sentence).chars().collect();
                sentences += 1;
                let words = marked(&letters, sentence.start, in_text(&shown.marks.counts, sentence), &mut marks);
                let _ = writeln!(text, "§{sentences} {words}");
            }
            text.push('\n');
        }
        Self { id: sha256(&[INSTRUCTIONS, &answer::schema().to_string(), &text]), text, reports }
    }

    /// Its reports in two requests, unless it has only one.
    pub(crate) fn halves(&self, readings: &[Reading]) -> Option<[Self; 2]> {
        let (first, second) = self.reports.split_at(self.reports.len() / 2);
        (!first.is_empty()).then(|| [first, second].map(|reports| Self::new(reports.to_vec(), readings)))
    }

    /// The body of a chat completion.
    pub(crate) fn body(&self, model: &str) -> Value {
        json!({
            "model": model,
            "messages": [{"role": "system", "content": INSTRUCTIONS}, {"role": "user", "content": self.text}],
            "response_format": {
                "type": "json_schema",
                "json_schema": {"name": "labels", "strict": true, "schema": answer::schema()},
            },
        })
    }

    /// A line of OpenAI's batch input.
    pub fn batch_line(&self, model: &str) -> Value {
        json!({"custom_id": self.id, "method": "POST", "url": "/v1/chat/completions", "body": self.body(model)})
    }

    /// The size of its messages.
    pub(crate) fn bytes(&self) -> usize {
        INSTRUCTIONS.len() + self.text.len()
    }
}

/// `letters` start at a code point of their text. `last` is the number of the mark before these.
fn marked(letters: &[char], start: usize, marks: &[Mark], last: &mut usize) -> String {
    let (mut text, mut from) = (String::new(), 0);
    for mark in marks {
        let end = (mark.span.end - start).clamp(from, letters.len());
        *last += 1;
        let _ = write!(text, "{}‹{last}›", without_signs(&letters[from..end]));
        from = end;
    }
    (text + &without_signs(&letters[from..])).split_whitespace().collect::<Vec<_>>().join(" ")
}

/// A report cannot forge a mark or a sentence's number.
fn without_signs(letters: &[char]) -> String {
    letters.iter().map(|&it| if "‹›§".contains(it) || it.is_control() { ' ' } else { it }).collect()
}

fn plain(words: &str) -> String {
    marked(&words.chars().collect::<Vec<_>>(), 0, &[], &mut 0)
}

pub(crate) fn sha256(parts: &[&str]) -> String {
    let digest = parts.iter().fold(Sha256::new(), |hash, part| hash.chain_update(part).chain_update([0])).finalize();
    digest.iter().map(|byte| format!("{byte:02x}")).collect()
}
