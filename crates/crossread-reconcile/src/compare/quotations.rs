//! Quotations: the same speaker quoted alike, quoted differently, or quoted by one voice only.

use rustc_hash::FxHashMap;

use super::doc::{Doc, counted, distinct, listed, only};
use super::names::PersonName;
use super::passages::{Passage, gather};
use super::verdict::Topic;
use crate::{Finding, FindingKind, Rule, Span, Status};

/// Shorter quotations are scare quotes and labels.
const LEAST_WORDS: usize = 2;

pub(super) fn reconcile(docs: &[Doc<'_>]) -> Vec<Finding> {
    let passages = docs.iter().flat_map(quoted_sentences).collect();
    let mut findings: Vec<Finding> = Vec::new();
    // A speaker's sentences fold into one finding when the same reports have them alike.
    let mut folded = FxHashMap::<_, usize>::default();
    for passages in gather(passages, score) {
        let finding = finding(&passages);
        let reports: Vec<_> = passages.iter().map(|passage| passage.doc.index).collect();
        let foldable =
            matches!(finding.status, Status::Single | Status::Agree) && passages.iter().any(|p| speaker(p).is_some());
        let key = (finding.topic.clone(), finding.status, finding.scope, reports);
        match folded.get(&key).filter(|_| foldable) {
            Some(&earlier) => {
                let evidence = &mut findings[earlier].evidence;
                let side = evidence.last().map_or(0, |last| last.side + 1);
                evidence.extend(finding.evidence.into_iter().map(|cited| crate::made!(Evidence { side, ..cited })));
            }
            None => {
                folded.insert(key, findings.len());
                findings.push(finding);
            }
        }
    }
    findings
}

fn quoted_sentences<'a>(doc: &'a Doc<'a>) -> Vec<Passage<'a>> {
    let sentences = &doc.reading.sentences;
    let mut passages = Vec::new();
    for (index, said) in doc.reading.attributions.iter().enumerate() {
        for quotation in &said.quotations {
            let rest = &sentences[sentences.partition_point(|sentence| sentence.end <= quotation.start)..];
            for sentence in rest.iter().take_while(|sentence| sentence.start < quotation.end) {
                let span = Span::new(sentence.start.max(quotation.start), sentence.end.min(quotation.end));
                passages.push(Passage::new(doc, span, Some(index)));
            }
        }
    }
    // Where sources nest, the words are the innermost speaker's.
    let relayed =
        |passage: &Passage<'_>| passage.attribution.is_some_and(|index| doc.reading.attributions[index].via.is_some());
    passages.sort_by_key(|passage| (passage.span, !relayed(passage)));
    passages.dedup_by_key(|passage| passage.span);
    passages.retain(|passage| passage.words.len() >= LEAST_WORDS && !passage.stems.is_empty());
    passages
}

fn speaker<'a>(passage: &Passage<'a>) -> Option<&'a str> {
    passage.doc.reading.speaker(passage.attribution)
}

fn same_speaker(a: &Passage<'_>, b: &Passage<'_>) -> bool {
    speaker(a).zip(speaker(b)).is_some_and(|(a, b)| a == b || PersonName::new(a).overlaps(&PersonName::new(b)))
}

/// Whether the shorter is word for word a stretch of the longer.
fn verbatim(a: &Passage<'_>, b: &Passage<'_>) -> bool {
    let (short, long) = if a.words.len() <= b.words.len() { (a.words, b.words) } else { (b.words, a.words) };
    long.windows(short.len()).any(|stretch| stretch.iter().zip(short).all(|(a, b)| a.stem == b.stem))
}

fn score(a: &Passage<'_>, b: &Passage<'_>) -> Option<f32> {
    let (words, share) = a.likeness(b);
    let whole = words == a.stems.len().min(b.stems.len()) && verbatim(a, b);
    let long = a.words.len().min(b.words.len()) >= 5 && words >= 2;
    let surely = (whole && (long || a.doc.voice == b.doc.voice)) || (words >= 4 && share >= 0.75);
    (surely || ((whole || (words >= 2 && share >= 0.55)) && same_speaker(a, b))).then_some(share)
}

fn finding(passages: &[Passage<'_>]) -> Finding {
    let first = &passages[0];
    let reports = || counted(distinct(passages.iter().map(|passage| passage.doc.index)), "report");
    let reworded = || passages.iter().filter(|passage| !verbatim(first, passage));
    let named = |passage: &&Passage<'_>| {
        speaker(passage).is_some_and(|name| name.starts_with(char::is_uppercase) && name.contains(' '))
    };
    let first_named = passages.iter().find(named);
    let other_speaker = first_named.is_some_and(|a| passages.iter().filter(named).any(|b| !same_speaker(a, b)));
    let opposed =
        |other: &Passage<'_>| first.likeness(other).1 >= 0.75 && first.denies(other) && same_speaker(first, other);
    let (status, rule, why) = if distinct(passages.iter().map(|passage| passage.doc.voice)) == 1 {
        (Status::Single, Rule::OneVoice, only(passages.iter().map(|passage| passage.doc), "quotes it"))
    } else if reworded().any(opposed) {
        (
            Status::Conflict,
            Rule::QuotationNegated,
            "one report has a negation in the quotation that another lacks".to_owned(),
        )
    } else if other_speaker {
        let why = format!(
            "the words are given to different speakers: {}",
            listed(passages.iter().filter(named).filter_map(speaker), 3)
        );
        (Status::Compatible, Rule::SpeakersDiffer, why)
    } else if reworded().next().is_some() {
        (Status::Compatible, Rule::QuotedDifferently, format!("quoted in different words by {}", reports()))
    } else {
        (Status::Agree, Rule::QuotedAlike, format!("quoted alike by {}", reports()))
    };
    let mut wordings = FxHashMap::default();
    let evidence = passages.iter().map(|passage| {
        let wording: Vec<_> = passage.words.iter().map(|word| word.stem).collect();
        let next = wordings.len();
        let side = if status == Status::Agree { 0 } else { *wordings.entry(wording).or_insert(next) };
        passage.doc.cite(passage.span, passage.attribution, side)
    });
    let name = first_named.and_then(speaker).or_else(|| passages.iter().find_map(speaker)).unwrap_or("unnamed speaker");
    Topic::new(name, FindingKind::Quotation, first.doc.scope_of(first.span)).finding(
        status,
        rule,
        why,
        evidence.collect(),
    )
}
