//! Disputes in words, on any matter: a sentence that is labelled as contested and denies something, and what it answers.

use crate::compare::Draft;
use crate::compare::doc::Doc;
use crate::compare::verdict::Topic;
use crate::terms::{Cues, Frequency, content, shared};
use crate::{Evidence, FindingKind, Rule, Scope, Span, Status, Tag};

/// How likely a denial must be to take a side, and then what it denies.
const DENIAL: f32 = 0.5;
const ANSWERED: f32 = 0.2;
const MOST_SENTENCES: usize = 64;

struct Sentence<'a> {
    doc: &'a Doc<'a>,
    span: Span,
    chance: f32,
    speaker: Option<&'a str>,
    denies: bool,
}

/// Only the plainest is shown, and none whose denial already stands in another conflict.
pub(super) fn reconcile(docs: &[Doc<'_>], draft: &mut Draft) {
    let mut sentences: Vec<_> = docs.iter().flat_map(contested).collect();
    sentences.sort_by(|a, b| b.chance.total_cmp(&a.chance));
    sentences.truncate(MOST_SENTENCES);
    let shown = draft.findings.iter().filter(|it| it.status == Status::Conflict && it.kind != FindingKind::Toll);
    let is_shown = |it: &Sentence<'_>| {
        shown
            .clone()
            .flat_map(|finding| &finding.evidence)
            .any(|cited| cited.report == it.doc.id() && cited.span.overlaps(it.span))
    };
    let Some(denial) = sentences.iter().find(|it| it.denies && it.chance >= DENIAL && it.speaker.is_some()) else {
        return;
    };
    let Some(answered) = sentences.iter().find(|it| answers(denial, it)).filter(|_| !is_shown(denial)) else { return };
    let who = |it: &Sentence<'_>| it.speaker.unwrap_or(it.doc.source_name(None)).to_owned();
    let why = format!("{} rejects what {} says", who(denial), who(answered));
    let cite = |it: &Sentence<'_>, side| -> Evidence {
        crate::made!(Evidence { speaker: it.speaker.map(str::to_owned), ..it.doc.cite(it.span, None, side) })
    };
    let topic = Topic::new("a disputed statement", FindingKind::Statement, Scope::Main);
    draft.findings.push(topic.finding(
        Status::Conflict,
        Rule::StatementRejected,
        why,
        vec![cite(answered, 0), cite(denial, 1)],
    ));
}

fn contested<'a>(doc: &'a Doc<'a>) -> impl Iterator<Item = Sentence<'a>> {
    let labels = doc.reading.labels.words.iter().filter(|it| it.tag == Tag::Contested && it.chance.get() >= ANSWERED);
    labels.filter(|it| doc.scope_of(it.span) == Scope::Main).take(MOST_SENTENCES).map(move |label| {
        let mut said =
            doc.reading.attributions.iter().filter(|said| said.cue.iter().any(|&cue| label.span.contains(cue)));
        let denies = Cues::among(doc.words.within(label.span)).contains(Cues::REJECTS);
        Sentence {
            doc,
            span: label.span,
            chance: label.chance.get(),
            speaker: said.find_map(|it| it.speaker.as_deref()),
            denies,
        }
    })
}

/// A denial has the words of what it denies, or follows it and has none of its own.
fn answers(denial: &Sentence<'_>, other: &Sentence<'_>) -> bool {
    let telling = |it: &Sentence<'_>| {
        let said = it.doc.reading.attributions.iter().flat_map(|said| &said.source);
        let sources: Vec<_> = said.filter(|source| it.span.contains(**source)).collect();
        let words = it
            .doc
            .words
            .within(it.span)
            .iter()
            .filter(|word| !sources.iter().any(|source| source.contains(word.span())));
        content(words.filter(|word| word.frequency != Frequency::Stock && !word.is(Cues::REJECTS)))
    };
    let place = |it: &Sentence<'_>| it.doc.reading.sentences.partition_point(|sentence| sentence.end <= it.span.start);
    let follows = denial.doc.index == other.doc.index && place(denial) == place(other) + 1;
    let denied = telling(denial);
    let needed = if follows { usize::from(!denied.is_empty()) } else { 2 };
    !other.denies && other.speaker != denial.speaker && shared(&denied, &telling(other)) >= needed
}
