//! A comparison's account and points, for every view and for pasting.

use std::collections::BTreeSet;
use std::fmt::Write;

use crossread::{AccountSentence, Comparison};

use crate::passage::Form;
use crate::{Cast, Item, Passage, phrasing, safe};

/// A sentence names so many of its reports. Choosing it on a page shows them all.
const MOST_NAMED: usize = 3;

/// One sentence of the account.
pub(crate) struct Sentence<'a> {
    pub text: String,
    /// The first few independent reports that it rests on.
    pub reports: Vec<usize>,
    pub item: Item<'a>,
}

pub(crate) const TO_CONFIRM: &str = "Confirm before printing";

pub(crate) fn paragraphs<'a>(cast: &Cast<'a>, comparison: &'a Comparison) -> Vec<Vec<Sentence<'a>>> {
    comparison.account.chunk_by(|a, b| a.paragraph == b.paragraph).map(|some| sentences(cast, some)).collect()
}

pub(crate) fn sentences<'a>(cast: &Cast<'a>, sentences: &'a [AccountSentence]) -> Vec<Sentence<'a>> {
    let sentence = |sentence: &'a AccountSentence| {
        let passages = cast.passages(&sentence.evidence);
        let mut voices: Vec<&Passage> = Vec::new();
        for passage in &passages {
            if voices.len() < MOST_NAMED && voices.iter().all(|heard| heard.origin != passage.origin) {
                voices.push(passage);
            }
        }
        let mut reports: Vec<usize> = voices.iter().map(|passage| passage.report).collect();
        reports.sort_unstable();
        Sentence { text: safe::line(&sentence.text), reports, item: Item { passages, ..Item::default() } }
    };
    sentences.iter().map(sentence).collect()
}

pub(crate) fn points<'a>(cast: &Cast<'a>, comparison: &'a Comparison) -> Vec<Passage<'a>> {
    let passages = comparison.points.iter().filter_map(|point| cast.passage(&point.report, point.span, None));
    passages.map(|passage| Passage { form: Form::Long, ..passage }).collect()
}

/// The account as plain text, each sentence with the numbers of its sources. What is to be confirmed follows,
/// and then the sources.
pub fn account_text(comparison: &Comparison) -> String {
    let cast = Cast::of(comparison);
    with_sources(&cast, &paragraphs(&cast, comparison), &sentences(&cast, &comparison.to_confirm))
}

pub(crate) fn with_sources(cast: &Cast, paragraphs: &[Vec<Sentence>], doubts: &[Sentence]) -> String {
    let (mut text, mut sources) = (String::new(), Vec::new());
    let mut numbered = |sentence: &Sentence| {
        let mut number = |report: &usize| {
            sources.extend(Some(*report).filter(|report| !sources.contains(report)));
            sources.iter().take_while(|source| *source != report).count() + 1
        };
        let mut numbers: Vec<usize> = sentence.reports.iter().map(&mut number).collect();
        numbers.sort_unstable();
        let numbers: String = numbers.iter().map(|number| format!("[{number}]")).collect();
        format!("{} {numbers}", sentence.text).trim_end().to_owned()
    };
    for paragraph in paragraphs {
        _ = write!(text, "{}\n\n", paragraph.iter().map(&mut numbered).collect::<Vec<_>>().join(" "));
    }
    if !doubts.is_empty() {
        let items: String = doubts.iter().map(|doubt| format!("- {}\n", numbered(doubt))).collect();
        _ = writeln!(text, "{TO_CONFIRM}\n{items}");
    }
    if !sources.is_empty() {
        text.push_str("Sources\n");
    }
    for (number, &source) in (1..).zip(&sources) {
        let member = &cast.members()[source];
        let report = &member.reading.report;
        let published = report.published.as_deref().map(phrasing::moment);
        let parts = [Some(member.name()), member.headline(), published, report.url.clone()];
        _ = writeln!(text, "[{number}] {}", safe::line(&parts.into_iter().flatten().collect::<Vec<_>>().join(", ")));
    }
    let models = cast.members().iter().filter_map(|member| member.reading.read_by().map(str::to_owned));
    if let Some(models) = phrasing::read_by(&Vec::from_iter(models.collect::<BTreeSet<_>>())) {
        _ = writeln!(text, "The reports were {models}.");
    }
    text
}
