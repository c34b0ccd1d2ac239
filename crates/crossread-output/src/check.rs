//! What both views of a checked draft say: each note as an item, and the tally.

use crossread::{Check, Note, NoteKind, Verdict};

use crate::{Cast, Item, Tone, phrasing};

pub(crate) fn tone(verdict: Verdict) -> Tone {
    match verdict {
        Verdict::Contradicted => Tone::Conflict,
        Verdict::Caution => Tone::Updated,
        Verdict::Unchecked => Tone::Single,
        Verdict::Supported => Tone::Agree,
        _ => Tone::Doubt,
    }
}

/// `contradicted[figure]`, and the reason, marked where it is a model's.
pub(crate) fn item<'a>(cast: &Cast<'a>, note: &'a Note) -> Item<'a> {
    let label = format!("{}[{}]", note.verdict.name(), note.kind.name());
    let why = match note.model_score {
        Some(score) => format!("{} (by the model, score {score:.2})", note.why),
        None => note.why.clone(),
    };
    Item { tone: tone(note.verdict), label, note: why, passages: cast.passages(&note.evidence) }
}

/// How many notes have each verdict, as "2 contradicted".
pub(crate) fn tally(check: &Check) -> Vec<(Tone, String)> {
    let verdicts =
        [Verdict::Contradicted, Verdict::Unsupported, Verdict::Caution, Verdict::Unchecked, Verdict::Supported];
    let counted = |verdict: Verdict| match check.notes.iter().filter(|note| note.verdict == verdict).count() {
        0 => None,
        count if verdict == Verdict::Caution => Some((tone(verdict), phrasing::counted(count, "caution"))),
        count => Some((tone(verdict), format!("{} {}", phrasing::number(count as u64), verdict.name()))),
    };
    let models =
        phrasing::read_by(&crossread::read_by(&check.sources)).map(|models| (Tone::Plain, format!("sources {models}")));
    verdicts.into_iter().filter_map(counted).chain(models).collect()
}

/// What a reader should know of the verdicts that were given.
pub(crate) fn footnote(check: &Check) -> &'static str {
    let unfound = |note: &Note| note.verdict == Verdict::Unsupported;
    let by_words = |note: &Note| unfound(note) && note.kind == NoteKind::Statement;
    if check.notes.is_empty() {
        "The draft states nothing that could be checked."
    } else if check.notes.iter().any(by_words) {
        "“Unsupported” means not found, not false: the sources may say it in other words."
    } else if check.notes.iter().any(unfound) {
        "“Unsupported” means not found, not false."
    } else {
        "The draft was checked against its sources, not against the facts."
    }
}

/// What `unchecked` means, if any sentence is.
pub(crate) fn unchecked_note(check: &Check) -> Option<&'static str> {
    let note = "An unchecked sentence is reworded too freely for the rules, and may be false.";
    check.notes.iter().any(|note| note.verdict == Verdict::Unchecked).then_some(note)
}
