//! A claim that the sources give only from someone unnamed, as preliminary, or on one side of a dispute.

use rustc_hash::FxHashSet;

use super::Line;
use super::sources::{Place, SourceTexts};
use crate::terms::Cues;
use crate::{Comparison, FindingKind, Note, NoteKind, Reading, Span, Status, Verdict};

/// Another passage with this share of a sentence's words says the same, and may say it without reserve.
const ALIKE: f32 = 0.8;

const QUALMS: [(Cues, NoteKind, &str); 2] = [
    (Cues::ANONYMOUS, NoteKind::Attribution, "the sources have this only from someone who is not named"),
    (Cues::PRELIMINARY, NoteKind::Bound, "the sources give this only as preliminary"),
];

/// The reserve that every one of some passages has, and the draft's line lacks.
pub fn lost<'a>(line: &Line<'_>, given: impl Iterator<Item = (&'a Reading, Span)>) -> Option<(NoteKind, &'static str)> {
    let shared = given.map(|(reading, span)| around(reading, span)).reduce(|a, b| a & b)?;
    let lost = shared - around(line.draft.reading, line.span);
    QUALMS.iter().find(|(cue, ..)| lost.contains(*cue)).map(|&(_, kind, why)| (kind, why))
}

/// That a source asked not to be named is often told in the next sentence.
fn around(reading: &Reading, span: Span) -> Cues {
    let at = reading.sentences.partition_point(|sentence| sentence.end <= span.start);
    let cues =
        |at: usize| reading.sentences.get(at).map_or(Cues::empty(), |&it| Cues::among(reading.terms.text.within(it)));
    let is_attributed = |sentence: &Span| {
        reading.attributions.iter().any(|said| said.content.first().is_some_and(|it| sentence.overlaps(*it)))
    };
    let next = cues(at + 1) & Cues::ANONYMOUS;
    let carries_on = !next.is_empty() && reading.sentences.get(at).is_some_and(is_attributed);
    if carries_on { cues(at) | next } else { cues(at) }
}

/// The sentences that stand on a side of a dispute in words.
pub struct Disputed<'a>(FxHashSet<(&'a str, Span)>);

impl<'a> Disputed<'a> {
    pub fn among(comparison: &'a Comparison) -> Self {
        let in_words = |kind| matches!(kind, FindingKind::Responsibility | FindingKind::Statement);
        let conflicts = comparison.findings.iter().filter(|it| it.status == Status::Conflict && in_words(it.kind));
        Self(conflicts.flat_map(|it| &it.evidence).map(|cited| (&*cited.report, cited.span)).collect())
    }

    /// Makes a supported sentence a caution, if its sources have a reserve that it lacks.
    pub fn temper(&self, note: Note, line: &Line<'_>, sources: &SourceTexts<'_>) -> Note {
        let alike = || line.nearest.iter().filter(|near| near.overlap >= ALIKE).map(|near| near.place);
        let given = |place: Place| (sources.texts[place.source].reading, sources.span(place));
        let is_disputed =
            |(reading, span): (&Reading, Span)| self.0.contains(&(&*reading.report.id, reading.sentence_of(span)));
        let is_flat = !line.draft.is_attributed(line.passage) && !line.is_copied();
        let disputed = (is_flat && alike().map(given).any(is_disputed))
            .then_some((NoteKind::Contested, "another source disputes this"));
        match (note.verdict, note.kind) {
            (Verdict::Supported, NoteKind::Statement) => match lost(line, alike().map(given)).or(disputed) {
                Some((kind, why)) => Note::new(note.span, Verdict::Caution, kind, why).citing(note.evidence),
                None => note,
            },
            _ => note,
        }
    }
}
