//! Checks a draft against an event as its reviewers left it.

use crossread::{
    Casualty, Check, Comparison, Estimate, NameKind, Note, NoteKind, Reading, Record, Span, Verdict, amend,
};

use crate::wording;

fn chosen(comparison: &Comparison, casualty: Casualty) -> Option<&Estimate> {
    comparison.record.get(casualty).filter(|estimate| estimate.chosen)
}

/// Checks a draft against an event of a casebook. A count, a date or a place that a reviewer chose stands above its rivals.
pub fn check(draft: Reading, event: &Comparison) -> Check {
    let mut check = crossread::check(draft, event.reports.clone());
    for source in &mut check.sources {
        let filed = event.reports.iter().find(|it| it.report.id == source.report.id);
        source.lettered = filed.and_then(|it| it.lettered.clone());
    }
    let mut written = Vec::new();
    for (figure, claim) in check.draft.figures.iter().zip(amend::claims(&check.draft)) {
        let claim = claim.filter(|claim| claim.role == amend::Role::Total);
        written.extend(claim.and_then(|claim| Some((figure.span, claim.casualty, claim.value?))));
    }
    for &(span, casualty, value) in &written {
        let Some(estimate) = chosen(event, casualty) else { continue };
        let count = format!("{} {}", estimate.best, wording::entry(casualty));
        let is_rival = event.timeline.iter().any(|point| (point.casualty, point.value) == (casualty, value));
        let gives_both = written.iter().any(|&(_, of, other)| (of, other) == (casualty, estimate.best));
        for note in check.notes.iter_mut().filter(|note| note.span == span) {
            let is_about_rivals = matches!(note.kind, NoteKind::Outdated | NoteKind::Contested);
            let (verdict, kind, why) = if value == estimate.best && is_about_rivals {
                (Verdict::Supported, NoteKind::Figure, format!("a reviewer chose {count} among the counts"))
            } else if is_rival && !gives_both && note.verdict >= Verdict::Caution {
                (Verdict::Caution, NoteKind::Contested, format!("a source gives this, but a reviewer chose {count}"))
            } else {
                continue;
            };
            *note = Note::new(span, verdict, kind, why).citing(estimate.evidence.iter().take(3).cloned());
        }
    }
    for (span, kind, fits, set) in
        [decided_date(&check.draft, &event.record), decided_place(&check.draft, &event.record)].into_iter().flatten()
    {
        let (verdict, why) = match fits {
            true => (Verdict::Supported, format!("a reviewer set {set}")),
            false => (Verdict::Caution, format!("a source may give this, but a reviewer set {set}")),
        };
        let is_on_it = |note: &Note| {
            note.span.overlaps(span) && matches!(note.kind, NoteKind::Date | NoteKind::Place | NoteKind::Name)
        };
        if fits || !check.notes.iter().any(|note| is_on_it(note) && note.verdict < verdict) {
            check.notes.retain(|note| !is_on_it(note));
            check.notes.push(Note::new(span, verdict, kind, why));
        }
    }
    check.settle();
    check
}

/// Some words of the draft, their sort, whether they fit the reviewer's value, and that value.
type Decided = (Span, NoteKind, bool, String);

/// A value that rests on no words is a reviewer's.
fn decided_date(draft: &Reading, record: &Record) -> Option<Decided> {
    let (first, written) =
        (record.date.as_deref().filter(|_| record.date_evidence.is_empty())?, draft.event.date.as_ref()?);
    let (day, last) = (&*written.value, record.date_end.as_deref());
    let fits =
        day.starts_with(first) || first.starts_with(day) || last.is_some_and(|last| (first..=last).contains(&day));
    Some((written.span, NoteKind::Date, fits, format!("the date to {}", wording::days(Some(first), last)?)))
}

fn decided_place(draft: &Reading, record: &Record) -> Option<Decided> {
    let place = wording::place(record.place.as_deref(), record.location.as_ref())
        .filter(|_| record.place_evidence.is_empty())?;
    let is_part = |span: Span| place.to_lowercase().contains(&draft.words(span).to_lowercase());
    let own = |it: &&crossread::Name| {
        record.place.as_deref() == Some(draft.words(it.span)) || (it.kind == NameKind::Place && is_part(it.span))
    };
    let span = draft.event.place.as_ref().map(|it| it.span).or_else(|| Some(draft.names.iter().find(own)?.span))?;
    Some((span, NoteKind::Place, is_part(span), format!("the place to {place}")))
}
