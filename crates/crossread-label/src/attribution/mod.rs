//! Who says what. Direct and indirect speech are one relation: a source, a cue and a content.
//!
//! Each passage is searched for cues. A quotation with no cue of its own goes on with the attribution before it.

mod content;
mod cues;
mod nouns;
mod passage;
mod relays;
mod speakers;
mod subjects;
mod tags;
mod verbs;

use crossread_find::{Document, Gap, Tokens};

use self::cues::{Frame, SourceSlot};
use self::passage::{Part, Passage};
use self::speakers::Cast;
pub(crate) use self::speakers::one_line;
use crate::Attribution;
use crate::Offsets;

/// One attribution, in tokens.
#[derive(Debug, Clone, Default)]
pub(crate) struct Said {
    pub content: Vec<Tokens>,
    pub source: Option<Tokens>,
    pub cue: Option<Tokens>,
    pub speaker: Option<String>,
    /// Whether the source vouches for the content. Who condemns "the killing of nine" is no source for the nine.
    pub vouched: bool,
    pub via: Option<usize>,
}

impl Said {
    pub fn to_model(&self, document: &Document<'_>, offsets: &Offsets) -> Attribution {
        let span = |tokens: &Tokens| offsets.span(document.bytes(tokens));
        let quoted = self.content.iter().flat_map(|part| {
            let first = document.quotes.partition_point(|quote| quote.tokens.start < part.start);
            document.quotes[first..].iter().take_while(|quote| quote.tokens.end <= part.end)
        });
        let quotations: Vec<_> = quoted.map(|quote| span(&quote.inner)).collect();
        crate::made!(Attribution {
            content: self.content.iter().map(span).collect(),
            source: self.source.iter().map(span).collect(),
            cue: self.cue.iter().map(span).collect(),
            direct: !quotations.is_empty(),
            speaker: self.speaker.clone(),
            quotations,
            via: self.via,
        })
    }
}

/// For each token, the attribution whose source vouches for it.
pub(crate) fn by_token(document: &Document<'_>, said: &[Said]) -> Vec<Option<u32>> {
    let mut vouching = vec![None; document.tokens.len()];
    for (index, said) in said.iter().enumerate().filter(|(_, said)| said.vouched) {
        said.content.iter().for_each(|part| vouching[part.clone()].fill(Some(index as u32)));
    }
    vouching
}

/// In the order of the text.
pub(crate) fn find(document: &Document<'_>) -> Vec<Said> {
    let mut finder = Finder::default();
    let mut passage = Passage::new(document);
    let mut frames = Vec::new();
    while passage.advance() {
        subjects::find(&mut passage);
        finder.cast.next_passage();
        passage.find_frames(&mut frames);
        finder.take(&passage, &frames);
    }
    finder.settle(document);
    finder.said
}

#[derive(Default)]
struct Finder {
    said: Vec<Said>,
    cast: Cast,
    /// The attribution of the last passage, with which a quotation may go on.
    open: Option<usize>,
    /// The latest attribution before the last passage in its paragraph.
    in_paragraph: Option<usize>,
    /// Paragraphs of a quotation whose cue may yet come.
    waiting: Vec<Tokens>,
}

impl Finder {
    fn take(&mut self, passage: &Passage<'_, '_>, frames: &[Frame]) {
        // A quotation may end in the reporter's words: `"We need boats" and fuel.`
        let follows_on =
            || self.open.is_some() && passage.document.tokens[passage.items[0].tokens.start].gap != Gap::Paragraph;
        if frames.is_empty() && passage.part(0) == Part::Quote && (passage.len() == 1 || follows_on()) {
            return self.go_on(passage);
        }
        let continues =
            |frame: &Frame| frame.content[0].start == passage.items[0].tokens.start && passage.part(0) == Part::Quote;
        if !frames.iter().any(continues) {
            self.settle(passage.document);
        }
        let new_paragraph = passage.document.tokens[passage.document.sentences[passage.sentences.start].tokens.start]
            .gap
            == Gap::Paragraph;
        self.in_paragraph = self.open.take().or(self.in_paragraph).filter(|_| !new_paragraph);
        let is_reported =
            |token: usize| frames.iter().any(|frame| frame.content.iter().any(|part| part.contains(&token)));
        let mut noted = 0;
        for frame in frames {
            let (source, start) = match &frame.source {
                SourceSlot::Nobody => (None, noted),
                SourceSlot::Phrase(items) => (passage.tokens(items.clone()), items.start),
                SourceSlot::Owner(at, tokens) => (Some(tokens.clone()), *at),
            };
            self.cast.note_people(passage, noted..start, is_reported);
            noted = noted.max(start + 1);
            let voice = self.cast.speaker(passage, &frame.source, frame.vouched);
            if source.is_some() && (frame.vouched || self.open.is_none()) {
                self.open = Some(self.said.len());
            }
            let mut content = if continues(frame) { std::mem::take(&mut self.waiting) } else { Vec::new() };
            content.extend(frame.content.iter().cloned());
            self.said.push(Said {
                content,
                source,
                cue: Some(frame.cue.clone()),
                speaker: voice.map(|voice| voice.name(passage.document)),
                vouched: frame.vouched,
                via: frame.relayed.then(|| self.said.len() - 1),
            });
        }
        self.cast.note_people(passage, noted..passage.len(), is_reported);
    }

    /// Gives a quotation with no cue to the speaker before it, unless it runs on into the next paragraph's.
    fn go_on(&mut self, passage: &Passage<'_, '_>) {
        let document = passage.document;
        let Some(quote) = passage.tokens(0..passage.len()) else { return };
        let index = document.quotes.partition_point(|other| other.tokens.start < quote.start);
        let carried = index > 0 && document.quotes[index - 1].runs_on && self.waiting.is_empty();
        let new_paragraph = document.tokens[quote.start].gap == Gap::Paragraph;
        self.waiting.push(quote);
        if !(document.quotes[index].runs_on && !carried && (new_paragraph || self.open.is_none())) {
            self.settle(document);
        }
    }

    /// Gives the waiting quotations to the last speaker, unless another person has been written of since.
    fn settle(&mut self, document: &Document<'_>) {
        let Some(first) = self.waiting.first() else { return };
        let index = self.open.unwrap_or_else(|| {
            let same_paragraph = document.tokens[first.start].gap != Gap::Paragraph;
            let (speaker, source) =
                self.cast.last_subject(same_paragraph).map(|(voice, words)| (voice.name(document), words)).unzip();
            let earlier = self
                .in_paragraph
                .filter(|&at| same_paragraph && (speaker.is_none() || speaker == self.said[at].speaker));
            earlier.unwrap_or_else(|| {
                self.said.push(Said { speaker, source, vouched: true, ..Said::default() });
                self.said.len() - 1
            })
        });
        self.open = Some(index);
        self.said[index].content.append(&mut self.waiting);
    }
}
