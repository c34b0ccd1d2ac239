//! Counts whose own words confine them to some of the casualties: "eight were seriously hurt", "five died at the scene".
//!
//! Such a count is no rival to a larger one that is not confined in the same way.

use super::doc::Doc;
use super::source::Camp;
use crate::words::{Cues, Stem, Word, hash};
use crate::{Figure, NameKind, Span};

/// How many words on either side of a figure and its cue may confine it.
const REACH: usize = 4;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Confines {
    cues: Cues,
    /// Whether it counts the bodies that were found.
    bodies: bool,
    /// Whether it adds to an earlier count: "two more".
    added: bool,
    /// Whether a phrase says which people it counts: "four of its staff".
    qualified: bool,
    /// The kind of people that it counts, unless everyone at such an event is of that kind: "tourists", not "marchers".
    kind: Option<Stem>,
    everywhere: bool,
    /// The named place in which its sentence puts it.
    place: Option<Stem>,
    /// The country of its report's event.
    country: Option<Stem>,
    camp: Camp,
}

impl Confines {
    pub fn of(doc: &Doc<'_>, figure: &Figure, camp: Camp) -> Self {
        let next_two = || doc.around(figure.span, 2).1.iter().map(|word| doc.reading.words(word.span()));
        // "ten on the bus were killed"
        let before_verb = figure.cue.is_some_and(|cue| cue.start > figure.span.end);
        let located =
            before_verb && [["on", "the"], ["in", "the"], ["on", "board"]].iter().any(|it| next_two().eq(*it));
        let mut names = doc.names_in(doc.reading.sentence_of(figure.span)).iter().take(16);
        let place =
            names.find(|name| name.kind == NameKind::Place && doc.cues_before(name.span, 2).contains(Cues::LOCATES));
        Self {
            cues: confining_words(doc, figure),
            everywhere: doc.is_for_everywhere(figure),
            bodies: figure.rule == "bodies",
            added: doc.is_addition(figure),
            qualified: located || next_two().eq(["of", "its"]) || next_two().eq(["among", "the"]),
            kind: kind_counted(doc, figure),
            place: place.map(|name| hash(doc.reading.words(name.span))),
            country: doc.reading.event.location.as_ref().map(|location| hash(&location.country)),
            camp,
        }
    }

    pub fn is_placed(self) -> bool {
        self.place.is_some()
    }

    /// Whether a count of `value` may be only a part of a larger one.
    pub fn may_be_part(self, value: u64, larger: Self, larger_value: u64) -> bool {
        let local = self.is_placed() && larger.everywhere && !self.everywhere;
        let disputed = self.camp.opposes(larger.camp);
        // "12 miners" and "19 people" are likely the same people, counted differently.
        let one_kind = self.kind.is_some() && self.kind != larger.kind && value.saturating_mul(2) < larger_value;
        let abroad = self.is_placed() && self.country.zip(larger.country).is_some_and(|(ours, theirs)| ours != theirs);
        let spared = value == 0 && self.place.zip(larger.place).is_some_and(|(ours, theirs)| ours != theirs);
        local
            || spared
            || abroad
            || self.added
            || !larger.cues.contains(self.cues)
            || (!disputed && (one_kind || (self.qualified && !larger.qualified) || (self.bodies && !larger.bodies)))
    }
}

fn confining_words(doc: &Doc<'_>, figure: &Figure) -> Cues {
    let written = |word: &Word| doc.reading.words(word.span());
    let cue = figure.cue.unwrap_or(figure.span);
    let own = Span::new(figure.span.start.min(cue.start), figure.span.end.max(cue.end));
    // What follows another number is about that one: "12 died and 40 were taken to hospital".
    let is_own = |word: &&Word| !word.number && !word.is(Cues::NUMERAL | Cues::ONE);
    let (before, after) = doc.around(own, REACH);
    let in_clause = |word: &&Word| {
        !doc.reading.words(Span::new(own.end.min(word.span().start), word.span().start)).contains([',', ';'])
    };
    let after = || after.iter().take_while(is_own).take_while(in_clause);
    let phrase_after = |openers: &[&str]| {
        let opens = after().next().is_some_and(|first| openers.contains(&written(first)));
        if opens { Cues::among(after()) } else { Cues::empty() }
    };
    // "The 40 injured were taken to hospital" speaks of them all.
    let mut first = doc.words.within(figure.span).first().into_iter().chain(before.last());
    let all = first.any(|word| written(word).eq_ignore_ascii_case("the"));
    // "The hospital received 14", but not "the hospital said 14 were hurt".
    let before = before.iter().rev().take_while(is_own).take_while(|word| !word.is(Cues::REPORTS));
    let (near, in_cue) = (Cues::among(after().chain(before)), Cues::among(doc.words.within(cue)));

    let mut cues = near & (Cues::SOME | Cues::AFTERSHOCK);
    cues |= (in_cue | Cues::among(after().take(1))) & Cues::GRAVE;
    cues |= phrase_after(&["by", "of", "from", "on"]) & Cues::MANNER;
    if figure.measure != "killed" && !all {
        cues |= (near | in_cue) & Cues::CARE;
    }
    // "The quake killed nine at a school", but not "the blast killed nine at a school".
    if doc.cues_around(own, 20).contains(Cues::WIDESPREAD) {
        cues |= phrase_after(&["at", "in", "inside", "when"]) & Cues::PREMISES;
    }
    cues
}

fn kind_counted(doc: &Doc<'_>, figure: &Figure) -> Option<Stem> {
    let noun =
        crossread_english::words::words_of(&figure.unit).all().last().copied().filter(|_| figure.unit != "civilians");
    // A nationality is no word of the lexicon, so "three Germans" has the unit "people".
    let demonym = doc.words.within(figure.span).last().copied().filter(|word| {
        let written = doc.reading.words(word.span());
        written.starts_with(char::is_uppercase) && written.ends_with('s') && !word.is(Cues::NUMERAL)
    });
    noun.into_iter().chain(demonym).find(|noun| !noun.is(Cues::PEOPLE | Cues::SETTING)).map(|noun| noun.stem)
}
