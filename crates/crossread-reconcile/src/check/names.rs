//! Looks the draft's names up in the sources: their spelling, and whether each stands in its place.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Line;
use super::sources::{Place, SourceTexts, holds};
use super::text::{Key, Marks, Text, Word, within};
use crate::compare::names::PersonName;
use crate::{Name, NameKind, Note, NoteKind, Span, Verdict};

/// How many of the sources' names are tried for one of the draft's.
const MOST_TRIED: usize = 200;
/// In sentences that share this much, a name may have been put for another.
const REWORDED: f32 = 0.6;
/// A name that is less alike than this, from 0 to 1, would be no help as a hint.
const NEAR_SPELLING: f64 = 0.8;

/// A source's name: the source, and the name's words.
type Found = (usize, Span);

/// A word of a source's name.
struct NameWord {
    source: usize,
    span: Span,
    spelling: String,
    kind: NameKind,
}

pub struct Names<'a> {
    sources: &'a SourceTexts<'a>,
    draft: &'a Text<'a>,
    /// The draft's words that the sources have, and its pairs of words that they have in a row.
    words: FxHashSet<Key>,
    pairs: FxHashSet<(Key, Key)>,
    /// The sources' capitalised words, under their first letter and their last.
    by_letter: FxHashMap<(u8, char), Vec<NameWord>>,
    /// The sources' people, under each word of their names.
    people: FxHashMap<Key, Vec<Found>>,
    drafted: FxHashSet<Key>,
}

fn letters(word: &str) -> impl Iterator<Item = (u8, char)> + use<> {
    let plain = deunicode::deunicode(word).to_lowercase();
    [(0, plain.chars().next()), (1, plain.chars().next_back())]
        .into_iter()
        .filter_map(|(end, letter)| Some((end, letter?)))
}

impl<'a> Names<'a> {
    pub fn new(draft: &'a Text<'a>, sources: &'a SourceTexts<'a>) -> Self {
        let (words, pairs, by_letter, people) = Default::default();
        let drafted = draft.words.iter().map(|word| word.written).collect();
        let mut this = Self { sources, draft, words, pairs, by_letter, people, drafted };
        let (mut nations, mut names) = (FxHashSet::default(), FxHashSet::default());
        for (source, text) in sources.texts.iter().enumerate().rev() {
            for (at, word) in text.words.iter().enumerate().filter(|(_, word)| this.drafted.contains(&word.written)) {
                this.words.insert(word.written);
                this.pairs.extend(text.words.get(at + 1).filter(|_| word.capital).map(|it| (word.written, it.written)));
            }
            // A people's name, such as "Canadian", is no name to the reader.
            for word in text.words.iter().filter(|word| word.capital && word.content && word.is(Marks::NATIONAL)) {
                if nations.insert(word.written) {
                    this.list(source, word, NameKind::Place);
                }
            }
            for name in text.reading.names.iter().filter(|name| names.insert(text.reading.words(name.span))) {
                for word in text.words_in(name.span).iter().filter(|word| word.capital) {
                    this.list(source, word, name.kind);
                    if name.kind == NameKind::Person {
                        this.people.entry(word.written).or_default().push((source, name.span));
                    }
                }
            }
        }
        this
    }

    fn list(&mut self, source: usize, word: &Word, kind: NameKind) {
        let spelling = self.sources.texts[source].spelling(word);
        for letter in letters(&spelling) {
            let listed = self.by_letter.entry(letter).or_default();
            if listed.len() < MOST_TRIED {
                listed.push(NameWord { source, span: word.span, spelling: spelling.clone(), kind });
            }
        }
    }

    /// Whether a word of the draft and one of a source's names are made from each other: Haiti and Haitian.
    fn is_derived(&self, ours: &str, theirs: &NameWord) -> bool {
        self.draft.reading.terms.language.as_ref().is_some_and(|it| it.is_derived(ours, &theirs.spelling))
    }

    pub fn check(&self, line: &Line<'_>) -> Vec<Note> {
        let names = within(&self.draft.reading.names, line.span, |name| name.span);
        names.iter().filter_map(|name| self.judge(line, name)).collect()
    }

    fn judge(&self, line: &Line<'_>, name: &Name) -> Option<Note> {
        let words: Vec<&Word> =
            self.draft.words_in(name.span).iter().filter(|word| word.capital && word.content).collect();
        if words.iter().all(|word| self.sources.is_outlet(word)) {
            return None;
        }
        let known = |word: &Word| {
            let ours = self.draft.spelling(word);
            self.words.contains(&word.written)
                || (!self.sources.places(word.key).is_empty() && word.is(Marks::ORDINARY))
                || (name.kind != NameKind::Person && self.alike(&ours).any(|other| self.is_derived(&ours, other)))
        };
        let kind = if name.kind == NameKind::Place { NoteKind::Place } else { NoteKind::Name };
        if let Some((source, span)) = self.spelled_otherwise(name, &words) {
            let text = &self.sources.texts[source];
            let why = format!("the sources spell it {}", text.quoted(span));
            // Steve may be Steven, and a place may have two spellings.
            let is_short = |word: &&&Word| {
                text.words_in(span).iter().any(|other| {
                    text.spelling(other).starts_with(&self.draft.spelling(word)) && other.written != word.written
                })
            };
            let is_nickname = words.len() > 1 && words.first().filter(is_short).is_some();
            let verdict = if name.kind == NameKind::Person && words.len() > 1 && !is_nickname {
                Verdict::Contradicted
            } else {
                Verdict::Caution
            };
            return Some(Note::new(name.span, verdict, NoteKind::Name, why).citing([text.evidence(span)]));
        }
        let unknown = words.iter().any(|word| !known(word)) && !self.is_abbreviated(line, &words);
        if let Some((source, span)) = self.replaced(line, name, &words, unknown) {
            let text = &self.sources.texts[source];
            let why = format!("the source has {} here", text.quoted(span));
            return Some(Note::new(name.span, Verdict::Contradicted, kind, why).citing([text.evidence(span)]));
        }
        let stranger = words.iter().rfind(|word| !known(word)).filter(|_| unknown)?;
        let nearest = self.nearest(stranger).map(|(source, span)| (&self.sources.texts[source], span));
        let hint = nearest.map(|(text, span)| format!("; the nearest is {}", text.quoted(span))).unwrap_or_default();
        let why = format!("{} was not found in the sources{hint}", self.draft.quoted(stranger.span));
        Some(
            Note::new(name.span, Verdict::Unsupported, kind, why)
                .citing(nearest.map(|(text, span)| text.evidence(span))),
        )
    }

    /// The word of a source's name that is spelt most like one of the draft's.
    fn nearest(&self, word: &Word) -> Option<Found> {
        let ours = self.draft.spelling(word);
        let scored = self.alike(&ours).map(|other| (strsim::jaro_winkler(&ours, &other.spelling), other));
        let (_, nearest) = scored.filter(|&(score, _)| score >= NEAR_SPELLING).max_by(|a, b| a.0.total_cmp(&b.0))?;
        Some((nearest.source, nearest.span))
    }

    /// The words of the sources' names that begin or end as a word does.
    fn alike(&self, word: &str) -> impl Iterator<Item = &NameWord> {
        letters(word).filter_map(|key| self.by_letter.get(&key)).flatten()
    }

    /// The sources' spelling of a name, if no source has the draft's.
    fn spelled_otherwise(&self, name: &Name, words: &[&Word]) -> Option<Found> {
        if words.windows(2).all(|w| self.pairs.contains(&(w[0].written, w[1].written)))
            && words.iter().all(|w| self.words.contains(&w.written))
        {
            return None;
        }
        // With the rest of a person's name alike, even a common name is a misspelling: Ann for Anne.
        if name.kind == NameKind::Person && words.len() > 1 {
            let ours = PersonName::new(self.draft.reading.words(name.span));
            let namesakes = words.iter().filter_map(|word| self.people.get(&word.written)).flatten().take(MOST_TRIED);
            let respelled = |&&(source, span): &&Found| {
                let text = &self.sources.texts[source];
                let theirs: Vec<&Word> = text.words_in(span).iter().filter(|word| word.capital).collect();
                let differing: Vec<_> =
                    words.iter().filter(|word| !theirs.iter().any(|t| t.written == word.written)).collect();
                let close = |word: &&&Word| {
                    theirs.iter().any(|other| is_slip(&self.draft.spelling(word), &text.spelling(other), 3))
                };
                let alike = differing.iter().all(close)
                    || (theirs.len() == words.len() && ours.matches(&PersonName::new(text.reading.words(span))));
                let is_initial = |word: &&&Word| self.draft.spelling(word).replace('.', "").chars().count() < 3;
                !differing.is_empty() && !differing.iter().any(is_initial) && theirs.len() > 1 && alike
            };
            if let Some(&found) = namesakes.clone().find(respelled) {
                return Some(found);
            }
        }
        let strangers = words.iter().filter(|word| !self.words.contains(&word.written));
        // A full name that is wholly unknown is someone else's.
        let is_other_person = name.kind == NameKind::Person && strangers.clone().count() > 1;
        strangers.filter(|word| !word.is(Marks::ORDINARY | Marks::BEARING) && !is_other_person).find_map(|word| {
            let ours = self.draft.spelling(word);
            // Alejandra is not Alejandro, nor Moore Poore.
            let ends = |word: &str| (word.chars().next(), word.chars().last().filter(|last| matches!(last, 'a' | 'o')));
            let slip = self.alike(&ours).find(|other| {
                let are_people = name.kind == NameKind::Person && other.kind == NameKind::Person;
                (other.kind == name.kind || words.len() == 1)
                    && (name.kind != NameKind::Person || ends(&ours) == ends(&other.spelling))
                    && is_slip(&ours, &other.spelling, 5)
                    && (are_people || !self.is_derived(&ours, other))
            });
            slip.map(|other| (other.source, other.span))
        })
    }

    /// Whether the name is the initials of words in a near sentence, or the other way round.
    fn is_abbreviated(&self, line: &Line<'_>, words: &[&Word]) -> bool {
        let initial = |text: &Text<'_>, word: &Word| text.spelling(word).chars().next();
        let spelled_out = |place: Place| -> String {
            let capitals = self.sources.words(place).iter().filter(|word| word.capital && word.content);
            capitals.filter_map(|word| initial(&self.sources.texts[place.source], word)).collect()
        };
        if let [word] = words {
            let letters = self.draft.spelling(word).replace('.', "");
            return letters.len() > 1 && line.nearest.iter().any(|near| spelled_out(near.place).contains(&letters));
        }
        let initials: String = words.iter().filter_map(|word| initial(self.draft, word)).collect();
        !self.sources.places(crate::wording::key(&initials)).is_empty()
    }

    /// The name of the same kind that stands in this one's place in the sentence that the line rewords.
    fn replaced(&self, line: &Line<'_>, name: &Name, words: &[&Word], unknown: bool) -> Option<Found> {
        let best = line.nearest.iter().map(|near| near.overlap).fold(0.0, f32::max);
        let has_name = |place| words.iter().any(|word| holds(self.sources.words(place), word));
        // A speaker is checked with the words that they are given.
        let speaks =
            self.draft.reading.attributions.iter().take(2_000).any(|a| a.source.iter().any(|s| s.overlaps(name.span)));
        if speaks
            || !line.words.iter().any(|word| word.verb)
            || line.nearest.iter().any(|near| near.overlap >= best - 0.15 && has_name(near.place))
        {
            return None;
        }
        let ours = neighbours(self.draft, name.span);
        line.nearest.iter().filter(|near| near.overlap >= REWORDED).find_map(|near| {
            let text = &self.sources.texts[near.place.source];
            let rival = |other: &&Name| {
                let theirs = neighbours(text, other.span);
                let agreeing = ours.iter().zip(&theirs).filter(|(a, b)| a == b).count();
                let absent = text.words_in(other.span).iter().all(|word| !word.content || !holds(line.words, word));
                // A draft may name the province for the town, so a known place needs the town to be gone.
                let gone = unknown
                    || text.words_in(other.span).iter().any(|word| !self.drafted.contains(&word.written))
                    || agreeing == 4;
                let is_initials = self.draft.reading.words(name.span).chars().all(|c| !c.is_lowercase());
                other.kind == name.kind && !is_initials && absent && gone && ours[1] == theirs[1] && agreeing >= 3
            };
            let names = within(&text.reading.names, self.sources.span(near.place), |name| name.span);
            names.iter().find(rival).map(|other| (near.place.source, other.span))
        })
    }
}

/// The keys of the two words before a name and the two after it, within its sentence.
fn neighbours(text: &Text<'_>, name: Span) -> [Option<Key>; 4] {
    let (range, passage) = (text.range(name), text.passage_at(name).map_or(0..0, |at| text.passages[at].words.clone()));
    let key = |at: usize| passage.contains(&at).then(|| text.words[at].key);
    [range.start.wrapping_sub(2), range.start.wrapping_sub(1), range.end, range.end + 1].map(key)
}

/// Whether two words differ by accents alone, or by a letter or two.
fn is_slip(a: &str, b: &str, shortest: usize) -> bool {
    if a == b || a.len().max(b.len()) > 40 {
        return false;
    }
    let (a, b) = (deunicode::deunicode(a), deunicode::deunicode(b));
    let length = a.len().min(b.len());
    a == b || (length >= shortest && strsim::osa_distance(&a, &b) <= if length >= 8 { 2 } else { 1 })
}
