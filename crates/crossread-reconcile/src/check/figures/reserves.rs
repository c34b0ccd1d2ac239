//! What a figure that the sources do give may have lost: its date, its bound, its rivals or its speaker.

use rustc_hash::FxHashSet;

use super::amounts::{Fit, equal, fit};
use super::given::Given;
use super::matching::GENERAL;
use super::{Candidate, Figures, Key, MOST_CITED, size};
use crate::check::sources::holds;
use crate::check::text::{Marks, within};
use crate::check::{Line, list, qualms, speakers};
use crate::{Bound, Certainty, Estimate, Fate, Note, NoteKind, Verdict};

impl<'a> Figures<'a> {
    /// The verdict on a count that the record has left behind. Among many reports, a lone later count that the
    /// record is not sure of may be the one that was misread.
    fn against_the_record(&self, written: &Given<'a>) -> Verdict {
        let entry = crate::compare::entry_of(written.text.reading, written.figure).and_then(|it| self.record.get(it));
        let is_lone = entry.is_some_and(|entry| !entry.sure && entry.sources < 2) && self.sources.texts.len() > 2;
        if is_lone { Verdict::Caution } else { Verdict::Contradicted }
    }

    /// The record's entry, if a draft gives flatly as the death toll a lower count that nobody upholds against it.
    /// "At least 31" fits a later 43, and so was never replaced, but "31" is no longer the toll.
    fn overtaking(&self, written: &Given<'a>, fitting: &[&Candidate<'_>]) -> Option<&'a Estimate> {
        let entry = self.record.get(crate::compare::entry_of(written.text.reading, written.figure)?)?;
        let is_of_everyone = |c: &&Candidate<'_>| c.given.is_toll || !c.given.figure.is_casualty();
        let is_flat = fitting.iter().all(is_of_everyone)
            && written.figure.fate() == Some(Fate::Killed)
            && written.attribution.is_none()
            && written.is_toll
            && written.amount.bound == Bound::Exact
            && written.group.is_none();
        let published = |id: &str| self.sources.texts.iter().position(|text| text.reading.report.id == id);
        let latest = entry.evidence.iter().take(MOST_CITED).filter_map(|cited| published(&cited.report)).max()?;
        let day =
            |source: usize| self.sources.texts[source].reading.report.published.as_deref().and_then(|it| it.get(..10));
        let is_upheld = |c: &&Candidate<'_>| {
            self.rivals.contains_key(&c.id) || day(c.id.0).zip(day(latest)).is_some_and(|(its, latest)| its > latest)
        };
        let gives_both = self.drafted_sizes.contains_key(&(written.measure(), (entry.best as f64).to_bits()));
        let is_lower =
            written.amount.value < entry.best as f64 && fitting.iter().all(|c| equal(written.amount, c.given.amount));
        (is_flat && is_lower && !gives_both && !fitting.iter().any(is_upheld)).then_some(entry)
    }

    /// The note for a figure that the sources give: what, if anything, the draft has lost on the way.
    pub(super) fn found(
        &self,
        line: &Line<'_>,
        written: &Given<'a>,
        kind: NoteKind,
        fitting: &[&Candidate<'_>],
        same: &[&Candidate<'_>],
    ) -> Note {
        let best =
            fitting.iter().min_by_key(|c| (c.given.replaced, c.fit, c.given.figure.certainty)).unwrap_or(&fitting[0]);
        let note =
            |verdict, kind, why: String| Note::new(written.span(), verdict, kind, why).citing(best.given.evidence(0));
        if best.given.text.reading.label(best.given.figure).is_some_and(|label| label.corrected) {
            return note(Verdict::Supported, kind, format!("a reviewer corrected {} to this", best.given.quoted()));
        }
        let supported = note(Verdict::Supported, kind, format!("the sources give {}", best.given.quoted()));
        if written.replaced || written.figure.certainty != Certainty::Stated {
            return supported;
        }
        let newer = same.iter().filter(|c| !c.given.replaced && c.given.figure.certainty == Certainty::Stated);
        let newer = newer
            .filter(|c| !equal(c.given.amount, best.given.amount))
            .min_by_key(|c| (!c.given.is_toll, std::cmp::Reverse(c.id.0)));
        // A draft may tell of an old figure, beside the new one or in words that date it.
        let is_dated = line.words.iter().any(|word| word.is(Marks::FORMER));
        let is_beside = |newer: &Given<'_>| {
            within(&self.drafted, line.span, Given::span).iter().any(|own| equal(own.amount, newer.amount))
        };
        let is_history =
            |newer: &Given<'_>| is_beside(newer) || ((is_dated || line.is_copied()) && self.is_drafted(newer));
        if best.given.replaced && !newer.is_some_and(|newer| is_history(newer.given)) {
            let why = newer
                .map_or("this figure no longer stands".into(), |n| format!("since replaced by {}", n.given.quoted()));
            if newer.is_some() || !line.is_copied() {
                return note(self.against_the_record(written), NoteKind::Outdated, why)
                    .citing(newer.iter().flat_map(|n| n.given.evidence(1)));
            }
        }
        if let Some(latest) = self.overtaking(written, fitting).filter(|_| !is_dated && !line.is_copied()) {
            let why = format!("the sources' latest toll is {}", latest.best);
            let evidence =
                latest.evidence.iter().take(MOST_CITED).map(|it| crate::made!(Evidence { side: 1, ..it.clone() }));
            return note(self.against_the_record(written), NoteKind::Outdated, why).citing(evidence);
        }
        // "Licensed to carry 150" is no doubt about the number.
        let is_kept = |c: &Candidate<'_>| {
            c.given.figure.certainty == Certainty::Hypothetical
                && !written.figure.is_casualty()
                && c.given.clause().iter().all(|word| !word.is(Marks::UNREAL) || holds(line.words, word))
        };
        if fitting.iter().all(|c| c.given.figure.certainty != Certainty::Stated && !is_kept(c)) {
            return match best.given.figure.certainty {
                Certainty::Denied => {
                    note(Verdict::Contradicted, kind, "the source has this figure only as denied".into())
                }
                _ => {
                    note(Verdict::Caution, NoteKind::Bound, "the source does not give this figure as confirmed".into())
                }
            };
        }
        if best.fit == Fit::Hardened {
            let why = match best.given.amount.bound {
                Bound::Exact => format!("rounded without saying so: the source has {}", best.given.quoted()),
                _ => format!("firmer than the source, which has {}", best.given.quoted()),
            };
            return note(Verdict::Caution, NoteKind::Bound, why);
        }
        if let Some((kind, why)) = qualms::lost(line, fitting.iter().map(|c| (c.given.text.reading, c.given.span()))) {
            return note(Verdict::Caution, kind, why.into());
        }
        let is_attributed = self.drafted_sizes.get(&(written.measure(), size(written))) == Some(&true);
        let in_conflict = fitting.iter().filter_map(|c| self.rivals.get(&c.id)).flatten().map(|&id| self.get(id));
        // Two speakers' standing counts of the same people are rivals, however the sources were reconciled.
        let is_whole = |given: &Given<'_>| {
            given.is_main_casualty()
                && given.figure.part_of.is_none()
                && !given.is_sum()
                && !given.replaced
                && given.speaker().is_some()
        };
        let by_another = |rival: &&Given<'_>| {
            is_whole(best.given)
                && is_whole(rival)
                && rival.speaker() != best.given.speaker()
                && (rival.measure(), rival.unit) == (best.given.measure(), best.given.unit)
                && rival.text.reading.report.published == best.given.text.reading.report.published
        };
        let in_dispute = self
            .index
            .get(&Key::Measure(written.measure()))
            .into_iter()
            .flatten()
            .map(|&id| self.get(id))
            .filter(by_another);
        let is_rival = |rival: &&Given<'_>| {
            let is_comparable = !GENERAL.contains(&written.measure())
                || written.owner.is_some()
                || (rival.unit == written.unit && !written.is_bare());
            is_comparable
                && (rival.is_numbered() || rival.is_sum())
                && fit(written.amount, rival.amount, true) > Fit::Rounded
        };
        let mut seen = FxHashSet::default();
        let mut rivals: Vec<_> =
            in_conflict.filter(|rival| is_rival(rival) && seen.insert(size(rival))).take(MOST_CITED).collect();
        if rivals.is_empty() && !written.is_part && !is_attributed {
            rivals.extend(
                in_dispute
                    .filter(|rival| {
                        is_rival(rival) && !rival.amount.fit(best.given.amount).holds() && seen.insert(size(rival))
                    })
                    .take(MOST_CITED),
            );
        }
        if !rivals.is_empty() && !rivals.iter().any(|rival| self.is_drafted(rival)) {
            let told = |rival: &&Given<'_>| {
                format!("{}{}", rival.quoted(), rival.speaker().map_or(String::new(), |s| format!(" ({s})")))
            };
            let manner = if is_attributed { "given with its source" } else { "stated flatly" };
            let why = format!("{manner}, but the sources also give {}", list(rivals.iter().map(told).collect()));
            let evidence = rivals.iter().zip(1..).flat_map(|(rival, side)| rival.evidence(side));
            return note(Verdict::Caution, NoteKind::Contested, why).citing(evidence);
        }
        match best.given.speaker() {
            Some(speaker)
                if written.figure.is_casualty()
                    && !is_attributed
                    && !written.is_part
                    && fitting.iter().all(|c| c.given.speaker() == Some(speaker)) =>
            {
                note(Verdict::Caution, NoteKind::Attribution, speakers::lost(speaker))
            }
            _ => supported,
        }
    }
}
