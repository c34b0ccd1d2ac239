//! A sentence as its reporter wrote it: a row of items in which each quotation is a single item.
//!
//! A quotation of several sentences joins them into one passage.

use std::ops::Range;

use crossread_find::chunks::{Chunk, Clause, Form, Kind, Noun};
use crossread_find::speech::SpeechWord;
use crossread_find::{Document, Mark, Pos, Tokens, Word};

/// No sentence is added to a passage of this many items, which bounds the work on it.
const MOST_ITEMS: usize = 200;

/// A range of indexes into a passage's items.
pub type Items = Range<usize>;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Part {
    Noun,
    Verb,
    Quote,
    Time,
    Adverb,
    Preposition,
    Conjunction,
    Subordinator,
    Relative,
    /// Also stands, with no tokens, after a quotation that holds its own comma.
    Comma,
    Dash,
    Colon,
    Semicolon,
    /// Words in brackets.
    Aside,
    /// Beyond either end of the passage.
    Edge,
}

impl Part {
    pub fn is_pause(self) -> bool {
        matches!(self, Part::Comma | Part::Dash | Part::Colon | Part::Semicolon | Part::Edge)
    }

    /// Whether it can stand anywhere in a clause without changing its structure.
    pub fn is_adjunct(self) -> bool {
        matches!(self, Part::Time | Part::Adverb | Part::Aside)
    }
}

#[derive(Debug, Clone)]
pub struct Item<'a> {
    pub part: Part,
    pub tokens: Tokens,
    pub word: &'a Word,
    /// Into the document's nouns, clauses or quotes, as the part says.
    index: usize,
    /// Of a verb.
    pub subject: Option<Subject>,
    /// Whether it is a finite verb outside any relative clause.
    pub main: bool,
}

pub struct Passage<'d, 'a> {
    pub document: &'d Document<'a>,
    pub items: Vec<Item<'a>>,
    pub sentences: Range<usize>,
    /// The first quote and the first token that no item holds yet.
    next_quote: usize,
    next_token: usize,
}

impl<'d, 'a> Passage<'d, 'a> {
    /// Stands before the first passage.
    pub fn new(document: &'d Document<'a>) -> Self {
        Self { document, items: Vec::new(), sentences: 0..0, next_quote: 0, next_token: 0 }
    }

    /// Moves on to the next passage. False at the end of the text.
    pub fn advance(&mut self) -> bool {
        let document = self.document;
        self.items.clear();
        self.sentences.start = self.sentences.end;
        while let Some(sentence) = document.sentences.get(self.sentences.end) {
            let chunks = &document.syntax.chunks[document.syntax.sentences[self.sentences.end].chunks.clone()];
            self.sentences.end += 1;
            (0..chunks.len()).for_each(|at| self.take(&chunks[at..]));
            let quote_follows =
                document.tokens.get(sentence.tokens.end).is_some_and(|next| next.mark == Mark::OpenQuote);
            let leads_in = quote_follows && self.part_before(self.len()) == Part::Colon && !sentence.dateline;
            if (self.next_token <= sentence.tokens.end && !leads_in) || self.items.len() >= MOST_ITEMS {
                break;
            }
        }
        !self.sentences.is_empty()
    }

    /// Adds the first of the chunks that are left of a sentence.
    fn take(&mut self, chunks: &[Chunk<'a>]) {
        let (document, chunk) = (self.document, &chunks[0]);
        if chunk.tokens.end <= self.next_token {
            return;
        }
        let mut tokens = chunk.tokens.start.max(self.next_token)..chunk.tokens.end;
        let mut quoted = None;
        while let Some(quote) = document.quotes.get(self.next_quote).filter(|quote| quote.tokens.start < tokens.end) {
            quoted = (quote.tokens.start <= tokens.start).then_some(self.next_quote);
            tokens = tokens.start.min(quote.tokens.start)..tokens.end.max(quote.tokens.end);
            self.next_quote += 1;
        }
        let (part, index) = match (quoted, chunk.kind) {
            (Some(quote), _) => (Part::Quote, quote),
            (_, Kind::Noun(noun)) => (Part::Noun, noun),
            (_, Kind::Verb(clause)) => (Part::Verb, clause),
            (_, Kind::Time(_)) => (Part::Time, 0),
            (_, Kind::Adverb) => (Part::Adverb, 0),
            (_, Kind::Preposition) => (Part::Preposition, 0),
            (_, Kind::Conjunction) => (Part::Conjunction, 0),
            (_, Kind::Subordinator) => (Part::Subordinator, 0),
            (_, Kind::Relative) => (Part::Relative, 0),
            (_, Kind::Comma) => (Part::Comma, 0),
            (_, Kind::Break) => match document.tokens[tokens.start].mark {
                Mark::Colon => (Part::Colon, 0),
                Mark::Semicolon => (Part::Semicolon, 0),
                _ => (Part::Dash, 0),
            },
            (_, Kind::Open) if !self.items.is_empty() => {
                let Some(close) = chunks.iter().find(|chunk| chunk.kind == Kind::Close) else { return };
                tokens.end = close.tokens.end;
                (Part::Aside, 0)
            }
            (_, Kind::Open | Kind::Close | Kind::Mark) => return,
        };
        if !part.is_pause() && self.lacks_comma_before(part, chunk.word) {
            self.push(Part::Comma, tokens.start..tokens.start, chunk.word, 0);
        }
        self.next_token = tokens.end;
        self.push(part, tokens, chunk.word, index);
    }

    fn push(&mut self, part: Part, tokens: Tokens, word: &'a Word, index: usize) {
        self.items.push(Item { part, tokens, word, index, subject: None, main: false });
    }

    /// Whether the last item ends a quotation that holds its own comma, or that opens the passage and needs one.
    fn lacks_comma_before(&self, next: Part, word: &Word) -> bool {
        let Some(last) = self.items.last() else { return false };
        let [inner @ .., closer] = &self.document.tokens[last.tokens.clone()] else { return false };
        if closer.mark != Mark::CloseQuote {
            return false;
        }
        let end = inner.iter().rfind(|token| !matches!(token.mark, Mark::SingleQuote | Mark::DoubleQuote));
        let holds_pause =
            end.is_some_and(|end| matches!(end.mark, Mark::Comma | Mark::Stop | Mark::Dash | Mark::Ellipsis));
        let tag_follows = next == Part::Noun || (next == Part::Verb && *word.lemma == *"say");
        holds_pause || (self.items.len() == 1 && tag_follows)
    }

    pub fn len(&self) -> usize {
        self.items.len()
    }

    pub fn part(&self, at: usize) -> Part {
        self.items.get(at).map_or(Part::Edge, |item| item.part)
    }

    pub fn part_before(&self, at: usize) -> Part {
        self.part(at.wrapping_sub(1))
    }

    /// The item's head word in lower case; for a time, its preposition.
    pub fn form(&self, at: usize) -> &'a str {
        self.items.get(at).filter(|item| item.part != Part::Quote).map_or("", |item| &item.word.form)
    }

    pub fn speech(&self, at: usize) -> SpeechWord {
        let item = self.items.get(at).filter(|item| !matches!(item.part, Part::Quote | Part::Comma));
        item.map_or(SpeechWord::empty(), |item| item.word.speech)
    }

    pub fn noun(&self, at: usize) -> Option<&'d Noun<'a>> {
        self.noun_index(at).map(|index| &self.document.syntax.nouns[index])
    }

    pub fn noun_index(&self, at: usize) -> Option<usize> {
        self.items.get(at).filter(|item| item.part == Part::Noun).map(|item| item.index)
    }

    pub fn verb(&self, at: usize) -> Option<&'d Clause<'a>> {
        self.items.get(at).filter(|item| item.part == Part::Verb).map(|item| &self.document.syntax.clauses[item.index])
    }

    pub fn subject(&self, at: usize) -> Option<&Subject> {
        self.items.get(at)?.subject.as_ref()
    }

    pub fn is_form(&self, at: usize, form: Form) -> bool {
        self.verb(at).is_some_and(|verb| verb.form == form)
    }

    /// Also true where the verb is the first word of a quotation: `vowed to "fight on"`.
    pub fn opens_infinitive(&self, at: usize) -> bool {
        let quoted_verb = || self.document.tokens.get(self.items[at + 1].tokens.start + 1);
        self.is_form(at, Form::Infinitive)
            || (self.form(at) == "to"
                && self.part(at + 1) == Part::Quote
                && quoted_verb().is_some_and(|verb| verb.word.can_be(Pos::BASE) || verb.word.pos.is_empty()))
    }

    pub fn is_finite(&self, at: usize) -> bool {
        self.verb(at).is_some_and(|verb| match verb.form {
            Form::Bare => (verb.word.can_be(Pos::PAST) || verb.word.pos.is_empty()) && !self.is_passive(at),
            form => form == Form::Finite,
        })
    }

    /// With no auxiliary, "said" is never passive, and nor is any verb in a quotation's tag: `"No," Ruiz shot back`.
    pub fn is_passive(&self, at: usize) -> bool {
        let in_tag = || self.part_before(at) == Part::Noun && at >= 3 && self.is_whole_quote(at - 3);
        self.verb(at)
            .is_some_and(|verb| verb.passive && !(verb.form == Form::Bare && (*verb.word.form == *"said" || in_tag())))
    }

    pub fn is_main(&self, at: usize) -> bool {
        self.items.get(at).is_some_and(|item| item.main)
    }

    /// Whether it is a quotation that can stand alone, and not a few words within the reporter's own.
    pub fn is_whole_quote(&self, at: usize) -> bool {
        self.part(at) == Part::Quote && self.part_before(at).is_pause() && self.part(at + 1).is_pause()
    }

    /// Whether a quotation and its comma stand just before the item.
    pub fn follows_quote(&self, at: usize) -> bool {
        let before = self.items.get(at.wrapping_sub(2)).map(|item| &self.document.tokens[item.tokens.end.max(1) - 1]);
        self.part_before(at).is_pause() && before.is_some_and(|token| token.mark == Mark::CloseQuote)
    }

    /// The first item from `at` on that is no adjunct.
    pub fn skip_adjuncts(&self, at: usize) -> usize {
        (at..self.len()).find(|&at| !self.part(at).is_adjunct()).unwrap_or(self.len())
    }

    /// Where the adjuncts just before `at` start.
    pub fn back_over_adjuncts(&self, at: usize) -> usize {
        (0..at).rfind(|&at| !self.part(at).is_adjunct()).map_or(0, |last| last + 1)
    }

    /// The first pause from `at` on.
    pub fn next_pause(&self, at: usize) -> usize {
        (at..self.len()).find(|&at| self.part(at).is_pause()).unwrap_or(self.len())
    }

    /// The start of the stretch without a pause that ends at `end`.
    pub fn stretch_start(&self, end: usize) -> usize {
        (0..end).rfind(|&at| self.part(at).is_pause()).map_or(0, |pause| pause + 1)
    }

    /// The items that start within some tokens.
    pub fn items_of(&self, tokens: &Tokens) -> Items {
        let index = |token: usize| self.items.partition_point(|item| item.tokens.start < token);
        index(tokens.start)..index(tokens.end)
    }

    /// The tokens of some items, without the pauses at either end.
    pub fn tokens(&self, items: Items) -> Option<Tokens> {
        let mut solid = self.items.get(items)?.iter().filter(|item| !item.part.is_pause());
        let first = solid.next()?;
        Some(first.tokens.start..solid.next_back().unwrap_or(first).tokens.end)
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Subject {
    /// A noun phrase, or a relative pronoun.
    pub items: Items,
    /// Whether it is handed down from another verb: "arrived and said".
    pub shared: bool,
}
