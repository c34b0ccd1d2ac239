//! A checked draft as a page: each paragraph with its notes in the margin, and the sources beside them.

use askama::Template;
use crossread::{Check, Note, Span, Verdict};

use super::marks::{Mark, Stretch, paragraph_starts, stretches};
use super::{Evidence, Page, fill};
use crate::check::{footnote, item, tally, unchecked_note};
use crate::{Cast, Item, Tone, phrasing, safe};

/// A checked draft as one page. `name` is what the draft is called.
pub fn check(check: &Check, name: &str) -> String {
    let body = format!("<main>{}</main>", check_fragment(check, name, ""));
    fill(&Page { title: &format!("Check of {name}"), body: &body, ..Page::default() })
}

/// A checked draft as HTML for another page, which must have [`STYLE`](super::STYLE). `prefix` starts every id.
pub fn check_fragment(check: &Check, name: &str, prefix: &str) -> String {
    let sources = Cast::new(&check.sources);
    let mut evidence = Evidence::new(&sources, prefix);
    let mut notes = check.notes.iter().enumerate().peekable();
    let mut paragraphs = Vec::new();
    for span in paragraphs_of(check) {
        let (mut marks, mut complaints, mut supported) = (Vec::new(), Vec::new(), Vec::new());
        // `Evidence` numbers its items from 0 as it gets them, so a note's index is its key.
        while let Some((key, note)) = notes.next_if(|(_, note)| note.span.start < span.end) {
            let item = Item { label: label(note), ..item(&sources, note) };
            let tone = if note.verdict == Verdict::Supported { Tone::Plain } else { item.tone };
            let changed = note.changes.iter().map(|change| change.draft).filter(|span| span.start < span.end);
            let local = |at: Span| Span::new(at.start.saturating_sub(span.start), at.end.saturating_sub(span.start));
            let narrowed = changed.clone().count() == note.changes.len() && !note.changes.is_empty();
            marks.push(Mark { span: local(note.span), key, tone: if narrowed { Tone::Plain } else { tone } });
            marks.extend(changed.map(|span| Mark { span: local(span), key, tone }));
            if note.verdict == Verdict::Supported { &mut supported } else { &mut complaints }
                .push(evidence.item(&item));
        }
        let text = stretches(check.draft.words(span), &marks);
        paragraphs.push(Paragraph { text, complaints, summary: format!("{} supported", supported.len()), supported });
    }
    fill(&CheckView {
        title: safe::line(check.draft.report.title.as_deref().unwrap_or(name)),
        sources: phrasing::counted(check.sources.len(), "source"),
        tally: tally(check),
        warnings: check.warnings.iter().map(|warning| safe::line(warning)).collect(),
        footnote: [Some(footnote(check)), unchecked_note(check)].into_iter().flatten().collect::<Vec<_>>().join(" "),
        paragraphs,
        pane: evidence.reports(),
    })
}

fn label(note: &Note) -> String {
    format!("{} · {}", phrasing::capitalised(note.verdict.name()), note.kind.name().replace('_', " "))
}

/// The draft cut into paragraphs. Together, the spans are the whole text.
fn paragraphs_of(check: &Check) -> Vec<Span> {
    let starts = paragraph_starts(&check.draft);
    let bounds: Vec<usize> =
        std::iter::once(0).chain(starts).chain([check.draft.report.text.chars().count()]).collect();
    bounds.windows(2).map(|pair| Span::new(pair[0], pair[1])).collect()
}

#[derive(Template)]
#[template(path = "check.html")]
struct CheckView {
    title: String,
    sources: String,
    tally: Vec<(Tone, String)>,
    warnings: Vec<String>,
    footnote: String,
    paragraphs: Vec<Paragraph>,
    pane: String,
}

struct Paragraph {
    text: Vec<Stretch>,
    complaints: Vec<String>,
    supported: Vec<String>,
    summary: String,
}
