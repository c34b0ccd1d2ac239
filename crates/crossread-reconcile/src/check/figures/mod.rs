//! Looks each of the draft's numbers up in the sources.
//!
//! A number that a source gives for the same thing is supported, unless it was replaced or has
//! lost a reserve. One that a source gives for something else is named for what it is. Otherwise a
//! different number for the same thing contradicts it, and with none it is unsupported.

mod amounts;
mod given;
mod matching;
mod reserves;

use rustc_hash::{FxHashMap, FxHashSet};

use self::amounts::{Fit, equal, fit};
use self::given::Given;
use self::matching::{ALIKE, GENERAL, is_copy, is_displaced, is_only_count, is_surely_same, mistaken, same_thing};
use super::sources::{Place, SourceTexts, overlap};
use super::text::{Text, within};
use super::{Line, speakers};
use crate::compare::amount::Amount;
use crate::{
    Bound, Casualty, Certainty, Comparison, FindingKind, Note, NoteKind, Record, Scope, Status, TollPoint, Verdict,
};

/// How many of the sources' figures are kept under one key, and how many a note cites.
const MOST_CANDIDATES: usize = 100;
const MOST_CITED: usize = 3;

/// A source's figure: the source, and the index among its figures.
type Id = (usize, usize);

#[derive(PartialEq, Eq, Hash)]
enum Key<'a> {
    Size(u64),
    Measure(&'a str),
    /// A word of the name beside an age.
    Owner(crate::wording::Key),
}

pub struct Figures<'a> {
    sources: &'a SourceTexts<'a>,
    record: &'a Record,
    drafted: Vec<Given<'a>>,
    /// The draft's figures by size, each with whether the draft anywhere says whose it is.
    drafted_sizes: FxHashMap<(&'a str, u64), bool>,
    given: Vec<Vec<Given<'a>>>,
    index: FxHashMap<Key<'a>, Vec<Id>>,
    /// For a figure in a conflict, the figures that it conflicts with.
    rivals: FxHashMap<Id, Vec<Id>>,
}

/// A source's figure as a match for one of the draft's.
struct Candidate<'a> {
    id: Id,
    given: &'a Given<'a>,
    fit: Fit,
    overlap: f32,
}

fn size(given: &Given<'_>) -> u64 {
    given.amount.size().to_bits()
}

impl<'a> Figures<'a> {
    pub fn new(draft: &'a Text<'a>, sources: &'a SourceTexts<'a>, comparison: &'a Comparison) -> Self {
        let drafted: Vec<_> = Given::all(draft);
        let mut drafted_sizes = FxHashMap::default();
        for given in &drafted {
            let attributed = given.attribution.is_some() || draft.is_attributed(given.passage);
            *drafted_sizes.entry((given.measure(), size(given))).or_default() |= attributed;
        }
        let given = sources.texts.iter().map(Given::all).collect();
        let mut this = Self {
            sources,
            record: &comparison.record,
            drafted,
            drafted_sizes,
            given,
            index: FxHashMap::default(),
            rivals: FxHashMap::default(),
        };
        this.note_findings(comparison);
        let mut seen = FxHashSet::default();
        for (source, all) in this.given.iter().enumerate().rev() {
            for (index, given) in all.iter().enumerate() {
                let main = given.figure.scope() == Scope::Main && !GENERAL.contains(&given.measure());
                // Reprints add nothing to the list of rival tolls.
                let role = (given.amount.key(), given.group, given.is_part, given.replaced, given.figure.certainty);
                let new = main && seen.insert((given.measure(), role, given.speaker()));
                let owner = given.owner.map_or(&[][..], |owner| given.text.words_in(owner));
                let keys = owner.iter().map(|word| Key::Owner(word.written)).chain([Key::Size(size(given))]);
                for key in keys.chain(new.then_some(Key::Measure(given.measure()))) {
                    let ids = this.index.entry(key).or_default();
                    if ids.len() < MOST_CANDIDATES {
                        ids.push((source, index));
                    }
                }
            }
        }
        this
    }

    /// Takes over what reconciling the sources found: which figures were replaced, and which conflict.
    fn note_findings(&mut self, comparison: &Comparison) {
        let source_of: FxHashMap<&str, usize> = comparison.reports.iter().map(|r| &*r.report.id).zip(0..).collect();
        // A count that the latest reports still give, in words of their own, is contested rather than replaced.
        let copies: FxHashSet<&str> =
            comparison.origins.iter().filter(|ids| ids.len() > 1).flatten().map(String::as_str).collect();
        let updates = comparison.reports.iter().flat_map(|reading| &reading.counts).filter(|count| count.update);
        let updated: FxHashSet<_> = updates.map(|count| count.casualty).collect();
        let is_upheld = |point: &TollPoint| {
            !copies.contains(&*point.evidence.report)
                && !updated.contains(&point.casualty)
                && comparison.timeline.iter().rev().take(MOST_CANDIDATES).all(|other| {
                    other.replaced || other.casualty != point.casualty || other.published <= point.published
                })
        };
        let replaced = comparison.timeline.iter().filter(|point| point.replaced && !is_upheld(point));
        let replaced: FxHashSet<_> =
            replaced.map(|point| (&*point.evidence.report, point.value, point.casualty)).collect();
        let counts: FxHashSet<_> =
            comparison.timeline.iter().map(|point| (&*point.evidence.report, point.value)).collect();
        let is_count =
            |given: &Given<'_>| counts.contains(&(&*given.text.reading.report.id, given.amount.value as u64));
        self.given.iter_mut().for_each(|all| all.retain(|given| !given.is_sum() || is_count(given)));
        for given in self.given.iter_mut().flatten().filter(|given| given.is_main_casualty() && !given.is_part) {
            let casualty = crate::compare::entry_of(given.text.reading, given.figure);
            let key = casualty.map(|casualty| (&*given.text.reading.report.id, given.amount.value as u64, casualty));
            given.replaced |= key.is_some_and(|key| replaced.contains(&key));
            // A report may seem to replace a count that, with the others in view, stands.
            let best = casualty.and_then(|casualty| comparison.record.get(casualty)).map(|entry| entry.best as f64);
            given.replaced &= best != Some(given.amount.value);
        }
        let numeric = |kind| matches!(kind, FindingKind::Toll | FindingKind::Figure | FindingKind::Victim);
        for finding in comparison.findings.iter().filter(|f| f.status == Status::Conflict && numeric(f.kind)) {
            let cited = finding.evidence.iter().filter_map(|evidence| {
                let source = *source_of.get(&*evidence.report)?;
                let all = &self.given[source];
                let first = all.partition_point(|given| given.span().start < evidence.span.start);
                let here = all[first..].iter().take_while(|given| given.span() == evidence.span).count();
                // A sum stands after its first figure.
                (here > 0).then(|| (evidence.side, (source, first + here - 1)))
            });
            let cited: Vec<(usize, Id)> = cited
                .filter(|&(_, id)| {
                    !self.get(id).is_part || finding.kind != FindingKind::Toll || self.get(id).figure.part_of.is_some()
                })
                .collect();
            let mut sides = cited.clone();
            sides.dedup_by_key(|(side, _)| *side);
            for (side, id) in cited {
                let clashes = |other: Id| !self.get(id).amount.fit(self.get(other).amount).holds();
                let others = sides.iter().take(MOST_CANDIDATES).filter(|&&(other, id)| other != side && clashes(id));
                let others = others.map(|&(_, id)| id).take(MOST_CITED).collect();
                self.rivals.insert(id, others);
            }
        }
    }

    fn get(&self, (source, index): Id) -> &Given<'a> {
        &self.given[source][index]
    }

    /// Whether the draft also gives this figure, so that its reader sees both.
    fn is_drafted(&self, given: &Given<'_>) -> bool {
        self.drafted_sizes.contains_key(&(given.measure(), size(given)))
    }

    /// The notes on a line's figures, and the sources' passages that give its casualties of the main event.
    pub fn check(&self, line: &Line<'_>) -> (Vec<Note>, Vec<Place>) {
        let (mut notes, mut tolls) = (Vec::new(), Vec::new());
        for written in within(&self.drafted, line.span, Given::span).iter().filter(|written| !written.is_sum()) {
            if !written.is_numbered() {
                notes.extend(self.judge_fate(line, written));
                continue;
            }
            let (mut note, found) = self.judge(line, written);
            if self.may_be_the_toll(written, &note) {
                note.verdict = Verdict::Caution;
            }
            let is_toll = |id: &&Id| written.figure.is_casualty() && self.get(**id).is_main_casualty();
            let found: Vec<Id> = found.iter().filter(is_toll).copied().collect();
            let given: Vec<_> = found.iter().map(|&id| (self.get(id).text, self.get(id).span())).collect();
            let is_open = note.verdict > Verdict::Unsupported && note.kind != NoteKind::Speaker && !line.is_copied();
            let speaker = is_open.then(|| speakers::of_toll(line, written.span(), self.sources, &given)).flatten();
            let speaker = speaker.filter(|new| !notes.iter().any(|old: &Note| old.span == new.span));
            notes.extend([note].into_iter().chain(speaker));
            tolls.extend(found.iter().map(|&id| Place { source: id.0, passage: self.get(id).passage }));
        }
        (notes, tolls)
    }

    /// A source's count that exceeds a doubtful toll is as likely the later or the whole one, so it contradicts nothing.
    fn may_be_the_toll(&self, written: &Given<'_>, note: &Note) -> bool {
        let casualty =
            crate::compare::entry_of(written.text.reading, written.figure).filter(|&it| it != Casualty::Missing);
        let entry =
            casualty.and_then(|it| self.record.get(it)).filter(|_| written.is_main_casualty() && !written.is_part);
        let is_above = entry.is_some_and(|it| !it.sure && written.amount.value > it.best as f64);
        is_above && note.verdict == Verdict::Contradicted && matches!(note.kind, NoteKind::Outdated | NoteKind::Subset)
    }

    /// "A girl was killed", where the sources have her only as wounded.
    fn judge_fate(&self, line: &Line<'_>, written: &Given<'a>) -> Option<Note> {
        let is_given = self.index.contains_key(&Key::Measure(written.measure()));
        let candidates = (written.is_main_casualty() && !is_given && !line.is_copied() && !line.names_a_stranger)
            .then(|| self.candidates(line, written))?;
        let is_same_person = |c: &&Candidate<'_>| {
            c.given.is_main_casualty()
                && c.given.unit == written.unit
                && equal(written.amount, c.given.amount)
                && c.overlap >= ALIKE
        };
        let given = candidates.iter().find(is_same_person).filter(|_| written.measure() == "killed")?.given;
        let why = format!("the source has {} as {}, not killed", given.quoted(), given.measure());
        Some(Note::new(written.span(), Verdict::Contradicted, NoteKind::Measure, why).citing(given.evidence(0)))
    }

    /// A toll that the record has, though no one figure gives it: a sum of parts, or a headline's count.
    fn recorded(&self, written: &Given<'_>) -> Option<Note> {
        let casualty = crate::compare::entry_of(written.text.reading, written.figure)?;
        let entry =
            self.record.get(casualty).filter(|_| written.is_main_casualty() && written.figure.part_of.is_none())?;
        let note = Note::new(
            written.span(),
            Verdict::Supported,
            NoteKind::Figure,
            format!("the sources come to {}", entry.best),
        );
        (written.amount.value == entry.best as f64)
            .then(|| note.citing(entry.evidence.iter().take(MOST_CITED).cloned()))
    }

    /// The figures that may bear on a written one, those in the most alike sentences first.
    fn candidates(&self, line: &Line<'_>, written: &Given<'a>) -> Vec<Candidate<'_>> {
        let owner = written.owner.map_or(&[][..], |owner| written.text.words_in(owner));
        let keys = owner.iter().map(|word| Key::Owner(word.written));
        let keys = keys.chain([Key::Size(size(written)), Key::Measure(written.measure())]);
        let mut ids: Vec<Id> = keys.filter_map(|key| self.index.get(&key)).flatten().copied().collect();
        for place in line.nearest.iter().map(|near| near.place) {
            let all = &self.given[place.source];
            let first = all.partition_point(|given| given.passage < place.passage);
            ids.extend((first..all.len()).take_while(|&n| all[n].passage == place.passage).map(|n| (place.source, n)));
        }
        ids.sort_unstable_by_key(|&(source, index)| (std::cmp::Reverse(source), index));
        ids.dedup();
        let mut overlaps = FxHashMap::default();
        let candidate = |id: Id| {
            let given = self.get(id);
            let alike = || overlap(line.words, given.text.passage_words(given.passage));
            let overlap = *overlaps.entry((id.0, given.passage)).or_insert_with(alike);
            // "Added 101" may leave out the unit of "101 yards".
            let unit_size = given
                .amount
                .unit_size
                .filter(|_| written.is_bare() && written.measure() == "count")
                .or(written.amount.unit_size);
            Candidate {
                id,
                given,
                overlap,
                fit: fit(Amount { unit_size, ..written.amount }, given.amount, written.figure.is_casualty()),
            }
        };
        let mut candidates: Vec<_> = ids.into_iter().map(candidate).collect();
        candidates.sort_by(|a, b| b.overlap.total_cmp(&a.overlap));
        candidates
    }

    /// The note on a figure, and the sources' figures that give it.
    fn judge(&self, line: &Line<'_>, written: &Given<'a>) -> (Note, Vec<Id>) {
        let candidates = self.candidates(line, written);
        let (same, other): (Vec<_>, Vec<_>) =
            candidates.iter().partition(|c| same_thing(line, written, c) || is_copy(line, written, c));
        let kind = if written.measure() == "age" { NoteKind::Age } else { NoteKind::Figure };
        let here = within(&self.drafted, line.span, Given::span);
        // A figure that the line also has is accounted for, and is no rival to this one.
        let spare = |c: &&&Candidate<'_>| {
            !here.iter().any(|own| {
                own.span() != written.span() && own.measure() == c.given.measure() && equal(own.amount, c.given.amount)
            })
        };
        let standing = |c: &&&Candidate<'_>| !c.given.replaced && c.given.figure.certainty == Certainty::Stated;
        let mut rivals: Vec<_> =
            same.iter().filter(|c| c.fit > Fit::Hardened).filter(standing).filter(spare).copied().collect();
        // The latest toll speaks for the sources before a headline or an older count.
        if written.is_main_casualty() && !written.is_part {
            rivals.sort_by_key(|c| (!c.given.is_toll, std::cmp::Reverse(c.id.0)));
        }
        let mut fitting: Vec<_> = same.iter().filter(|c| c.fit <= Fit::Hardened).copied().collect();
        if fitting.is_empty() && rivals.iter().all(|c| !c.given.is_toll) {
            fitting.extend(other.iter().filter(|c| is_only_count(written, c.given)));
        }
        // The writer took the very number, so the state of that one decides. But what was passed stays passed.
        let stays_true = written.amount.bound == Bound::MoreThan
            && fitting.iter().any(|c| !c.given.replaced && c.fit == Fit::Rounded && c.given.is_toll);
        if fitting.iter().any(|c| equal(written.amount, c.given.amount)) && !stays_true {
            fitting.retain(|c| equal(written.amount, c.given.amount));
        }
        let displaced =
            fitting.first().zip(rivals.first()).is_some_and(|(fits, rival)| is_displaced(line, written, fits, rival));
        if !fitting.is_empty() && !displaced {
            return (self.found(line, written, kind, &fitting, &same), fitting.iter().map(|c| c.id).collect());
        }
        if let Some(note) = self.recorded(written) {
            return (note, Vec::new());
        }
        if let Some(note) = other.iter().find_map(|candidate| mistaken(written, candidate, &rivals)) {
            return (note, Vec::new());
        }
        let says = |rivals: &[&Candidate<'_>]| {
            let mut shown: Vec<&Given<'_>> = Vec::new();
            for rival in rivals {
                if shown.len() < MOST_CITED && !shown.iter().any(|given| equal(given.amount, rival.given.amount)) {
                    shown.push(rival.given);
                }
            }
            let evidence: Vec<_> = shown.iter().zip(0..).flat_map(|(given, side)| given.evidence(side)).collect();
            (super::list(shown.iter().map(|given| given.quoted()).collect()), evidence)
        };
        let (given, evidence) = says(&rivals);
        let is_stated = |c: &&Candidate<'_>| {
            (c.given.is_numbered() || c.given.is_sum()) && (displaced || is_surely_same(line, written, c))
        };
        let stated = written.figure.certainty == Certainty::Stated;
        let (verdict, why) = if rivals.is_empty() {
            (Verdict::Unsupported, "this figure was not found in the sources".to_owned())
        } else if stated && rivals.iter().all(|c| c.fit == Fit::Clash) && rivals.iter().any(is_stated) {
            (Verdict::Contradicted, format!("the sources give {given}"))
        } else {
            (Verdict::Unsupported, format!("this figure was not found in the sources, which give {given}"))
        };
        (Note::new(written.span(), verdict, kind, why).citing(evidence), Vec::new())
    }
}
