//! Derives a reading's wording: each word's meaning and stance, who does what, and how dates and figures are put.

mod acts;
mod citing;
mod dates;
mod particulars;
mod pieces;
mod stance;
mod vocabulary;

use std::sync::Arc;

use crossread_find::phrases::names::NameWord;
use crossread_find::speech::SpeechWord;
use crossread_find::{Document, Lexicon, Pos, Tags, Term};
use crossread_model::wording::*;
use crossread_model::{Attribution, Figure, NameKind, Reading, Span};

/// A longer sentence is taken in pieces, which bounds the work on each.
const PASSAGE_WORDS: usize = 120;

/// English, with a user's vocabulary or else the built-in one.
#[derive(Debug)]
pub(crate) struct English(pub Option<Arc<Lexicon>>);

impl English {
    fn lexicon(&self) -> &Lexicon {
        self.0.as_deref().unwrap_or_else(|| Lexicon::builtin())
    }
}

impl Language for English {
    fn wording(&self, reading: &Reading) -> Wording {
        derive(reading, self.lexicon())
    }

    fn speaker(&self, reading: &Reading, speaker: &str) -> Option<String> {
        match reading.language {
            // A proper name can stand in an English sentence, and a description cannot.
            Some(_) => speaker.split(' ').all(|it| it.starts_with(char::is_uppercase)).then(|| speaker.to_owned()),
            None => citing::speaker(reading, speaker, self.lexicon()),
        }
    }

    fn name(&self, reading: &Reading, name: &str, kind: NameKind) -> String {
        if reading.language.is_some() { name.to_owned() } else { citing::name(reading, name, kind) }
    }

    fn particulars(&self, reading: &Reading) -> Vec<crossread_model::wording::Particular> {
        if reading.language.is_some() { Vec::new() } else { particulars::of(reading, self.lexicon()) }
    }

    fn are_opposites(&self, a: Key, b: Key) -> bool {
        vocabulary::are_opposites(a, b)
    }

    fn is_derived(&self, a: &str, b: &str) -> bool {
        let (short, long) = if a.len() <= b.len() { (a, b) } else { (b, a) };
        let root = short.trim_end_matches(['a', 'e', 'o', 'y']);
        let ending = long.strip_prefix(short).or_else(|| long.strip_prefix(root));
        root.len() >= 3 && ending.is_some_and(|end| ["s", "n", "ns", "i", "is", "an", "ian", "ese"].contains(&end))
    }
}

/// What is known of a word in English, beside what its [`Word`] says.
struct Spelling<'a> {
    /// As written, in lower case.
    text: std::borrow::Cow<'a, str>,
    entry: &'a crossread_find::Word,
    negative: bool,
}

fn derive(reading: &Reading, lexicon: &Lexicon) -> Wording {
    let (text, offsets) = (&*reading.report.text, reading.offsets());
    let document = Document::parse(text, None, lexicon);
    let span = |tokens: &crossread_find::Tokens| offsets.span(document.bytes(tokens));
    let mut last_end = 0;
    let (words, spellings): (Vec<Word>, Vec<Spelling<'_>>) = (lexicon.terms(text))
        .map(|term| {
            let gap = &text[std::mem::replace(&mut last_end, term.bytes.end)..term.bytes.start];
            word(&term, gap, reading, lexicon)
        })
        .unzip();
    let quotes = document.quotes.iter().map(|quote| span(&quote.tokens)).collect();
    let mut wording = Wording { words, quotes, ..Wording::default() };
    wording.acts = acts::find(&document, |tokens| wording.range(span(tokens)));
    for act in &wording.acts {
        let word = &mut wording.words[act.verb];
        word.verb = true;
        word.marks.set(Marks::REPORTS, word.is(Marks::REPORTS) || !spellings[act.verb].entry.speech.is_empty());
    }
    for quantity in &document.quantities {
        mark(&mut wording, span(&quantity.tokens), |word| word.numeric = true);
    }
    mark_speech(&mut wording, &spellings, &reading.attributions);
    for sentence in document.sentences.iter().map(|sentence| span(&sentence.tokens)) {
        let all = wording.range(sentence);
        for first in all.clone().step_by(PASSAGE_WORDS) {
            let words = first..all.end.min(first + PASSAGE_WORDS);
            stance::mark(&mut wording.words[words.clone()], &spellings[words.clone()]);
            for words in pieces::find(&wording.words, &spellings, words.clone()) {
                wording.pieces.push(Passage { span: wording.span_of(words.clone()), words });
            }
            let span = if words == all { sentence } else { wording.span_of(words.clone()) };
            wording.passages.push(Passage { span, words });
        }
    }
    for (index, word) in wording.words.iter_mut().enumerate().filter(|(_, word)| word.is(Marks::ONE)) {
        word.marks.set(Marks::ONE, spellings.get(index + 1).is_none_or(|next| next.text != "of"));
    }
    wording.times = reading.times.iter().map(|time| dates::of(&wording, &spellings, time.span)).collect();
    wording.figures = reading.figures.iter().map(|it| figure(&wording, &spellings, it, lexicon)).collect();
    wording.speakers = reading.attributions.iter().map(|said| speaker(said, lexicon)).collect();
    wording
}

fn word<'a>(term: &Term<'_>, gap: &str, reading: &'a Reading, lexicon: &'a Lexicon) -> (Word, Spelling<'a>) {
    let written = &reading.report.text[term.bytes.clone()];
    let entry = lexicon.lookup(written);
    let text: std::borrow::Cow<'_, str> = match written.bytes().all(|byte| byte.is_ascii_lowercase()) {
        true => written.into(),
        false => written.to_lowercase().replace('’', "'").into(),
    };
    let initials = written.len() > 1 && !written.contains(char::is_lowercase);
    let (meaning, classes) = match initials && !written.starts_with(char::is_numeric) {
        true => vocabulary::meaning(&term.stem.replace('.', "")),
        false => vocabulary::meaning(&term.stem),
    };
    let word = Word {
        span: reading.offsets().span(term.bytes.clone()),
        written: key(&text),
        lemma: key(&entry.lemma),
        key: meaning,
        said_in: None,
        marks: classes | marks(&text, entry),
        stance: Stance::Asserted,
        // "US" and "WHO" are not the pronouns.
        content: !term.stop || matches!(written, "US" | "WHO"),
        capital: written.starts_with(char::is_uppercase),
        numeric: false,
        after_pause: gap != " "
            && (gap.contains([',', ';', ':', '(', ')', '—', '–', '.', '?', '!']) || gap.contains(" - ")),
        cue: false,
        verb: false,
    };
    (word, Spelling { text, entry, negative: term.negative })
}

fn marks(text: &str, entry: &crossread_find::Word) -> Marks {
    let signs = [
        (Marks::GRAVE | Marks::REPORTS, entry.has(Tags::ACCUSE)),
        (Marks::AUXILIARY, entry.can_be(Pos::AUXILIARY)),
        (Marks::ADVERB, entry.pos == Pos::ADVERB || (entry.pos.is_empty() && text.ends_with("ly"))),
        (Marks::JOINS, entry.can_be(Pos::CONJUNCTION | Pos::SUBORDINATOR)),
        (Marks::PARTICLE, entry.name.has(NameWord::PARTICLE)),
        (Marks::ORDINARY, !entry.pos.is_empty()),
        (Marks::BEARING, text.starts_with("north") || text.starts_with("south")),
        (Marks::NATIONAL, text.ends_with(['n', 'i', 'e'])),
        (Marks::PERIOD, entry.has(Tags::PERIOD)),
        (Marks::FORMER, entry.has(Tags::SUPERSEDED) || matches!(text, "earlier" | "had")),
        (Marks::UNREAL, entry.can_be(Pos::MODAL) || entry.has(Tags::INTEND)),
        (Marks::TALLY, entry.has(Tags::TOLL | Tags::SAY) || matches!(text, "by" | "as")),
        (Marks::ONE, matches!(text, "one" | "1")),
    ];
    signs.into_iter().filter(|&(_, holds)| holds).map(|(marks, _)| marks).collect()
}

fn mark(wording: &mut Wording, span: Span, change: impl FnMut(&mut Word)) {
    let range = wording.range(span);
    wording.words[range].iter_mut().for_each(change);
}

fn mark_speech(wording: &mut Wording, spellings: &[Spelling<'_>], attributions: &[Attribution]) {
    let mut widest_first: Vec<(&Attribution, u32)> = attributions.iter().zip(0..).collect();
    let length = |said: &Attribution| said.content.iter().map(|s| s.end.saturating_sub(s.start)).sum::<usize>();
    widest_first.sort_by_key(|(said, _)| std::cmp::Reverse(length(said)));
    widest_first.retain(|(said, _)| {
        said.direct || said.cue.iter().flat_map(|&span| &spellings[wording.range(span)]).any(only_relays)
    });
    for (said, index) in widest_first {
        said.content.iter().for_each(|&span| mark(wording, span, |word| word.said_in = Some(index)));
        said.cue.iter().for_each(|&span| mark(wording, span, |word| word.cue = true));
    }
}

/// Whether a cue only passes words on. To promise, accuse or deny is itself news, and needs a source.
fn only_relays(cue: &Spelling<'_>) -> bool {
    let states = cue.entry.has(Tags::SAY) || cue.entry.speech.has(SpeechWord::RELAYS);
    (states && !cue.entry.has(Tags::INTEND | Tags::DENY | Tags::ACCUSE | Tags::FIND)) || cue.text == "according"
}

fn figure(wording: &Wording, spellings: &[Spelling<'_>], figure: &Figure, lexicon: &Lexicon) -> FigureWording {
    let words = wording.range(figure.span);
    let partitive =
        wording.words.get(words.end).is_some_and(|next| !next.after_pause && spellings[words.end].text == "of");
    let included = words.start.checked_sub(1).is_some_and(|at| spellings[at].entry.has(Tags::INCLUDE | Tags::SUBSET));
    let before = words.start.checked_sub(1).map(|at| wording.words[at].key);
    FigureWording {
        unit: lexicon.terms(&figure.unit).last().map_or(0, |head| vocabulary::meaning(&head.stem).0),
        deed: vocabulary::meaning(figure.measure.strip_suffix("ed").unwrap_or(&figure.measure)).0,
        everyone: figure.unit == "people",
        subset: partitive || included,
        exceeded: figure.is_casualty() && before.is_some_and(vocabulary::is_exceeding),
    }
}

fn speaker(said: &Attribution, lexicon: &Lexicon) -> SpeakerWording {
    let terms = lexicon.terms(said.speaker.as_deref().unwrap_or("")).filter(|term| !term.stop);
    let keys: Vec<Key> = terms.map(|term| vocabulary::meaning(&term.stem).0).collect();
    SpeakerWording { vague: keys.iter().all(|&key| vocabulary::is_anyone(key)), keys }
}
