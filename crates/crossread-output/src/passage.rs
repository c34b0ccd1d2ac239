//! Words in one report, and how much of their sentence is shown with them.

use crossread::{Attribution, Figure, Reading, Span};

use crate::safe;

/// The most code points shown on each side of a passage, and of the passage itself.
const CONTEXT: usize = 240;
const LONGEST: usize = 1200;
/// Cues that add nothing to a speaker's name. Any other ("claimed", "denied") must stay in view.
const PLAIN_CUES: [&str; 4] = ["said", "says", "told", "according to"];
const QUOTATION_MARKS: [char; 6] = ['"', '“', '”', '‘', '’', '\''];

/// Words in one report. A [`Cast`](crate::Cast) makes them.
#[derive(Debug, Clone, Copy)]
pub struct Passage<'a> {
    pub(crate) reading: &'a Reading,
    pub(crate) report: usize,
    pub(crate) origin: usize,
    pub(crate) span: Span,
    pub(crate) speaker: Option<&'a str>,
    pub(crate) form: Form,
    /// Passages of one item with the same side say the same thing, and may be folded.
    pub side: usize,
    /// Its words in the title, where the text has none.
    pub in_title: Option<Span>,
}

/// How a passage is shown.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Form {
    /// With as much of its sentence as fits.
    InSentence,
    /// With more room, since the rest of the sentence is the point.
    Long,
    /// Alone, in quotation marks.
    Quoted,
}

/// A passage within its sentence, safe to show and on one line.
pub(crate) struct Excerpt {
    pub before: String,
    pub words: String,
    pub after: String,
}

impl Excerpt {
    /// Whether the words are few enough to stand out in bold from the rest of their sentence.
    pub fn is_brief(&self) -> bool {
        self.before.len() + self.after.len() > 6 && self.words.len() <= 60
    }
}

impl<'a> Passage<'a> {
    pub(crate) fn excerpt(&self) -> Excerpt {
        self.within(self.sentence())
    }

    /// The excerpt without its "police said", for a line that names the speaker anyway.
    pub(crate) fn said(&self) -> Excerpt {
        let is_plain = |said: &&Attribution| match said.cue.as_slice() {
            [cue] => PLAIN_CUES.iter().any(|plain| plain.eq_ignore_ascii_case(self.reading.words(*cue))),
            _ => false,
        };
        let own = |said: &&Attribution| self.speaker.is_some() && said.speaker.as_deref() == self.speaker;
        let mut contents = self.reading.attributions.iter().filter(own).filter(is_plain).flat_map(|said| &said.content);
        let content = contents.find(|content| content.start <= self.span.start && self.span.end <= content.end);
        self.within(content.copied().unwrap_or(self.sentence()))
    }

    fn within(&self, bounds: Span) -> Excerpt {
        if let Some([before, words, after]) = self.in_title.map(|span| self.reading.title_around(span).map(safe::line))
        {
            return Excerpt { before, words, after };
        }
        let (span, sentence) = (self.span, self.sentence());
        let part = |start, end| safe::line(self.reading.words(Span::new(start, end)));
        let cut = span.end.min(span.start.saturating_add(LONGEST));
        let ellipsis = |cut: bool| if cut { "…" } else { "" };
        if self.form == Form::Quoted {
            let words = part(span.start, cut).trim_end_matches(',').to_owned();
            return Excerpt { before: "“".to_owned(), words, after: format!("{}”", ellipsis(cut < span.end)) };
        }
        let start = sentence.start.max(bounds.start).max(span.start.saturating_sub(CONTEXT));
        let whole = self.reading.sentence_of(Span::new(span.end.saturating_sub(1), span.end)).end.max(span.end);
        // A full stop is shorter than the ellipsis that would stand for it.
        let limit = if bounds == sentence || whole <= bounds.end.saturating_add(1) { whole } else { bounds.end };
        let end = if cut < span.end { cut } else { limit.clamp(cut, cut.saturating_add(CONTEXT)) };
        Excerpt {
            before: format!("{}{}", ellipsis(start > sentence.start), part(start, span.start).trim_start()),
            words: part(span.start, cut),
            after: format!("{}{}", part(cut, end).trim_end(), ellipsis(end < whole)),
        }
    }

    pub(crate) fn sentence(&self) -> Span {
        self.reading.sentence_of(self.span)
    }

    pub(crate) fn shares_sentence(&self, other: &Self) -> bool {
        self.report == other.report && self.sentence() == other.sentence()
    }

    /// Whether another passage would show the same sentence and the same speaker.
    pub(crate) fn reads_as(&self, other: &Self) -> bool {
        self.speaker == other.speaker && self.reading.words(self.sentence()) == other.reading.words(other.sentence())
    }

    /// Whether only white space lies between this passage and the next.
    pub(crate) fn runs_into(&self, next: &Self) -> bool {
        let gap = || Span::new(self.span.end, next.span.start.max(self.span.end));
        self.report == next.report && self.reading.words(gap()).trim().is_empty()
    }

    /// Grows to cover another passage of its report.
    pub(crate) fn reach(&mut self, other: &Self) {
        self.span = Span::new(self.span.start.min(other.span.start), self.span.end.max(other.span.end));
    }

    /// Whether these quoted words start a sentence of the speaker's, and not just go on with the reporter's.
    pub(crate) fn is_whole_quotation(&self) -> bool {
        let before = self.reading.words(Span::new(self.sentence().start, self.span.start));
        let before = before.trim_end_matches(|c: char| c.is_whitespace() || QUOTATION_MARKS.contains(&c));
        let words = self.reading.words(self.span);
        (before.is_empty() || before.ends_with(':')) && !words.contains(['"', '“', '”'])
    }

    /// The figure that these words are, if they are one.
    pub(crate) fn figure(&self) -> Option<&'a Figure> {
        self.figure_index().map(|index| &self.reading.figures[index])
    }

    /// Whether these words are a figure that is not added to another, so that a second one only repeats it.
    pub(crate) fn stands_alone(&self) -> bool {
        let sums = || self.reading.counts.iter().filter(|count| count.figures.len() > 1);
        self.figure_index().is_some_and(|index| !sums().any(|count| count.figures.contains(&index)))
    }

    fn figure_index(&self) -> Option<usize> {
        let figures = &self.reading.figures;
        let first = figures.partition_point(|figure| figure.span.start < self.span.start);
        figures.get(first).is_some_and(|figure| figure.span.start == self.span.start).then_some(first)
    }
}
