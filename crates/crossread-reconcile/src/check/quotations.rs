//! Finds each of the draft's quotations in the sources, word for word, and shows where it departs.
//!
//! Case and punctuation are free. An ellipsis or square brackets mark an honest cut, so the pieces
//! between them are looked up one by one.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};
use similar::DiffOp;
use similar::algorithms::{Capture, Compact, Replace, myers};

use super::sources::SourceTexts;
use super::speakers;
use super::text::{Key, Text};
use crate::{Note, NoteKind, Span, Verdict};

/// How many occurrences of a word or a pair of words are tried.
const MOST_STARTS: usize = 200;
/// A longer quotation is looked up in pieces.
const PIECE_WORDS: usize = 150;
/// Fewer words in quotation marks are as often a name or a term as someone's speech.
const SPEECH_WORDS: usize = 4;
/// The most words of "she said" and the like between two parts of one quotation.
const INTERRUPTION_WORDS: usize = 25;

/// Stands between two texts or quotations, and for no word.
const BREAK: Key = 0;

/// A source's word: the source, and the word's index in it.
type At = (usize, usize);

/// The sources' words in a row, with an index of single words and of pairs.
#[derive(Default)]
struct Stream {
    words: Vec<Key>,
    places: Vec<Option<At>>,
    starts: FxHashMap<(Key, Key), Vec<usize>>,
}

impl Stream {
    /// Only the `wanted` words are indexed.
    fn push(&mut self, word: Key, at: At, wanted: &FxHashSet<Key>) {
        let index = self.words.len();
        let pair = self.words.last().filter(|&&last| last != BREAK).map(|&last| ((last, word), index - 1));
        let keys = pair.into_iter().chain([((word, BREAK), index)]);
        for (key, start) in keys.filter(|((first, _), _)| wanted.contains(first) && wanted.contains(&word)) {
            let starts = self.starts.entry(key).or_default();
            if starts.len() < MOST_STARTS {
                starts.push(start);
            }
        }
        self.words.push(word);
        self.places.push(Some(at));
    }

    /// No match runs across a break.
    fn push_break(&mut self) {
        self.words.push(BREAK);
        self.places.push(None);
    }

    fn starts(&self, words: &[Key]) -> &[usize] {
        let key = (words[0], words.get(1).copied().unwrap_or(BREAK));
        self.starts.get(&key).map_or(&[], Vec::as_slice)
    }

    fn occurrences<'s>(&'s self, words: &'s [Key]) -> impl Iterator<Item = Range<usize>> + 's {
        // The rarest pair is the least likely to have had its list cut short.
        let rarest = (0..words.len().saturating_sub(1).max(1)).min_by_key(|&at| self.starts(&words[at..]).len());
        let offset = rarest.unwrap_or(0);
        let starts = self.starts(&words[offset..]).iter().filter_map(move |start| start.checked_sub(offset));
        starts.map(|start| start..start + words.len()).filter(move |run| self.words.get(run.clone()) == Some(words))
    }

    /// The longest run that `words` begin with.
    fn longest_run(&self, words: &[Key]) -> Range<usize> {
        let run =
            |&start: &usize| start..start + self.words[start..].iter().zip(words).take_while(|(a, b)| a == b).count();
        self.starts(words).iter().rev().map(run).max_by_key(Range::len).unwrap_or(0..0)
    }

    /// The stretch between breaks around the place where most of `words` line up.
    fn closest(&self, words: &[Key]) -> Option<Range<usize>> {
        let mut votes: FxHashMap<usize, (f32, usize)> = FxHashMap::default();
        for at in 0..words.len() {
            for length in [1, 2].into_iter().filter(|length| at + length <= words.len()) {
                let starts = self.starts(&words[at..at + length]);
                for &start in starts {
                    let (weight, anchor) = votes.entry((start + PIECE_WORDS - at) / 4).or_insert((0.0, start));
                    *weight += length as f32 / (starts.len() as f32).sqrt();
                    if length == 2 {
                        *anchor = start;
                    }
                }
            }
        }
        let (_, (_, anchor)) = votes.into_iter().max_by(|a, b| a.1.0.total_cmp(&b.1.0).then(b.0.cmp(&a.0)))?;
        let reach = 2 * words.len() + 10;
        let before = self.words[..anchor].iter().rev().take(reach).take_while(|&&word| word != BREAK).count();
        let after = self.words[anchor..].iter().take(reach).take_while(|&&word| word != BREAK).count();
        Some(anchor - before..anchor + after)
    }
}

pub struct Quotations<'a> {
    sources: &'a SourceTexts<'a>,
    /// What the sources put in quotation marks. One speaker's parts are joined across "she said".
    quoted: Stream,
    all: Stream,
}

impl<'a> Quotations<'a> {
    pub fn new(draft: &Text<'_>, sources: &'a SourceTexts<'a>) -> Self {
        let wanted: FxHashSet<Key> =
            draft.quotes.iter().flat_map(|&it| draft.words_in(it)).map(|it| it.written).collect();
        let (mut quoted, mut all) = (Stream::default(), Stream::default());
        for (source, text) in sources.texts.iter().enumerate().rev().filter(|_| !wanted.is_empty()) {
            text.words.iter().enumerate().for_each(|(index, word)| all.push(word.written, (source, index), &wanted));
            all.push_break();
            let mut last: Option<(usize, Option<&str>)> = None;
            for &quote in &text.quotes {
                let (words, speaker) =
                    (text.range(quote), text.attribution_at(quote).and_then(|a| a.speaker.as_deref()));
                match last {
                    Some((end, _)) if words.start < end => continue,
                    Some((end, before))
                        if words.start - end <= INTERRUPTION_WORDS && (speaker == before || speaker.is_none()) => {}
                    _ => quoted.push_break(),
                }
                last = Some((words.end, speaker));
                words.for_each(|index| quoted.push(text.words[index].written, (source, index), &wanted));
            }
            quoted.push_break();
        }
        Self { sources, quoted, all }
    }

    pub fn check(&self, draft: &'a Text<'a>) -> Vec<Note> {
        let mut end = 0;
        let outermost = draft.quotes.iter().filter(|quote| {
            let outside = quote.start >= end;
            end = end.max(quote.end);
            outside
        });
        outermost.flat_map(|&quote| pieces(draft, quote)).flat_map(|piece| self.check_piece(draft, piece)).collect()
    }

    fn check_piece(&self, draft: &'a Text<'a>, piece: Range<usize>) -> Option<Note> {
        let words: Vec<Key> = draft.words[piece.clone()].iter().map(|word| word.written).collect();
        let span = draft.span_of(piece.clone());
        let note = |verdict, why: &str| Note::new(span, verdict, NoteKind::Quotation, why);
        let found: Vec<(usize, Span)> =
            self.quoted.occurrences(&words).map(|run| self.locate(&self.quoted, run)).collect();
        if let Some(&(source, first)) = found.first() {
            let wrong: Option<Vec<Note>> = found
                .iter()
                .map(|&(source, at)| speakers::check(draft, span, &self.sources.texts[source], at))
                .collect();
            let right =
                note(Verdict::Supported, "quoted word for word").citing([self.sources.texts[source].evidence(first)]);
            return Some(wrong.filter(|_| words.len() > 2).and_then(|notes| notes.into_iter().next()).unwrap_or(right));
        }
        let cite = |stream, run| {
            let (source, span) = self.locate(stream, run);
            self.sources.texts[source].evidence(span)
        };
        if let Some(run) = self.all.occurrences(&words).next() {
            let why = "the source has these words, but not as a quotation";
            return (words.len() >= SPEECH_WORDS).then(|| note(Verdict::Caution, why).citing([cite(&self.all, run)]));
        }
        let changed = self.changed(draft, piece, &words);
        if let Some(runs) =
            self.spliced(&words).filter(|_| changed.as_ref().is_none_or(|(kept, _)| *kept < words.len()))
        {
            let why = "joins words that the sources quote apart";
            return Some(note(Verdict::Contradicted, why).citing(runs.into_iter().map(|run| cite(&self.quoted, run))));
        }
        Some(changed.map_or_else(|| note(Verdict::Unsupported, "this quotation was not found in the sources"), |c| c.1))
    }

    /// The source and the span of a run, which lies between two breaks.
    fn locate(&self, stream: &Stream, run: Range<usize>) -> (usize, Span) {
        let (source, first) = stream.places[run.start].unwrap_or_default();
        let (_, last) = stream.places[run.end - 1].unwrap_or_default();
        (source, self.sources.texts[source].span_of(first..last + 1))
    }

    /// The runs of which a quotation is made, if it is wholly made of long runs.
    fn spliced(&self, mut words: &[Key]) -> Option<Vec<Range<usize>>> {
        let mut runs = Vec::new();
        while !words.is_empty() {
            let run = Some(self.quoted.longest_run(words)).filter(|run| run.len() >= 3)?;
            words = &words[run.len()..];
            runs.push(run);
        }
        Some(runs)
    }

    /// The note for a quotation that is mostly one in the sources, with the number of words kept.
    fn changed(&self, draft: &Text<'_>, piece: Range<usize>, words: &[Key]) -> Option<(usize, Note)> {
        let window = self.quoted.closest(words)?;
        let steps = difference(words, &self.quoted.words[window.clone()]);
        let mut equal: Vec<(Range<usize>, Range<usize>)> = (steps.iter())
            .filter(|step| matches!(step, DiffOp::Equal { .. }))
            .map(|step| (step.old_range(), window.start + step.new_range().start..window.start + step.new_range().end))
            .collect();
        // A lone common word far out in the window is chance.
        let stray = |lone: &Range<usize>, gap: usize| lone.len() == 1 && gap > 4;
        while equal.len() > 1 && stray(&equal[0].1, equal[1].1.start - equal[0].1.end) {
            equal.remove(0);
        }
        while let [.., (_, before), (_, last)] = &equal[..]
            && stray(last, last.start - before.end)
        {
            equal.pop();
        }
        let kept: usize = equal.iter().map(|(ours, _)| ours.len()).sum();
        let telling = equal.iter().flat_map(|(ours, _)| ours.clone()).any(|at| draft.words[piece.start + at].content);
        // A short quotation matches another by chance unless most of it is kept.
        let needed =
            if words.len() < 2 * SPEECH_WORDS { (2 * words.len()).div_ceil(3) } else { words.len().div_ceil(2) };
        if kept < needed.max(3) || !(telling || kept >= SPEECH_WORDS) {
            return None;
        }
        // Words changed at either end stand against as many of the source's, within its sentence.
        let (first, last) = (equal.first()?, equal.last()?);
        let (source, _) = self.quoted.places[first.1.start]?;
        let text = &self.sources.texts[source];
        let joined = |at: usize| self.quoted.places[at].is_some_and(|(_, word)| !text.words[word].after_pause);
        let start = first.1.start
            - (0..first.0.start).take_while(|&n| first.1.start - n > window.start && joined(first.1.start - n)).count();
        let end = last.1.end
            + (0..words.len() - last.0.end)
                .take_while(|&n| last.1.end + n < window.end && joined(last.1.end + n))
                .count();
        let whole = self.locate(&self.quoted, start..end).1;

        let (mut ours, mut theirs) = (0, start);
        let (mut changes, mut told) = (Vec::new(), Vec::new());
        for (next_ours, next_theirs) in equal.iter().cloned().chain([(words.len()..words.len(), end..end)]) {
            let (written, given) = (piece.start + ours..piece.start + next_ours.start, theirs..next_theirs.start);
            (ours, theirs) = (next_ours.end, next_theirs.end);
            let source = match given.len() {
                0 if written.is_empty() => continue,
                0 if given.start == start => Span::new(whole.start, whole.start),
                0 => {
                    let before = self.locate(&self.quoted, given.start - 1..given.start).1;
                    Span::new(before.end, before.end)
                }
                _ => self.locate(&self.quoted, given.clone()).1,
            };
            let change = crate::made!(Change { draft: draft.span_of(written.clone()), source });
            told.push(match (written.is_empty(), given.is_empty()) {
                (true, _) => format!("leaves out {}", text.quoted(source)),
                (_, true) => format!("adds {}", draft.quoted(change.draft)),
                _ => format!("has {} for {}", draft.quoted(change.draft), text.quoted(source)),
            });
            changes.push(change);
        }
        let why = format!("the quotation {}", super::list(told));
        let note = Note::new(draft.span_of(piece), Verdict::Contradicted, NoteKind::Quotation, why);
        Some((kept, crate::made!(Note { changes, ..note.citing([text.evidence(whole)]) })))
    }
}

/// The stretches of a quotation between ellipses and square brackets.
fn pieces(draft: &Text<'_>, quote: Span) -> Vec<Range<usize>> {
    let mut pieces: Vec<Range<usize>> = Vec::new();
    let (mut last_end, mut bracketed) = (quote.start, false);
    for index in draft.range(quote) {
        let span = draft.words[index].span;
        let gap = draft.reading.words(Span::new(last_end.min(span.start), span.start));
        last_end = span.end;
        let cut = gap.contains(['…', '[', ']']) || gap.matches('.').count() >= 3;
        bracketed = gap.rfind(['[', ']']).map_or(bracketed, |at| gap[at..].starts_with('['));
        // The rest of a word whose first letter was bracketed: "[T]he".
        if bracketed || gap == "]" {
            continue;
        }
        match pieces.last_mut() {
            Some(piece) if !cut && piece.end == index && piece.len() < PIECE_WORDS => piece.end += 1,
            _ => pieces.push(index..index + 1),
        }
    }
    pieces
}

/// Myers's alone: `similar::capture_diff_slices` would compile all six of its algorithms.
fn difference(old: &[Key], new: &[Key]) -> Vec<DiffOp> {
    let mut steps = Compact::new(Replace::new(Capture::new()), old, new);
    let Ok(()) = myers::diff(&mut steps, old, 0..old.len(), new, 0..new.len());
    steps.into_inner().into_inner().into_ops()
}
