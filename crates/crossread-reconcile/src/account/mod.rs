//! Writes a comparison's account, and picks its points.
//!
//! This is the one part of the crate that writes English. Every clause is built from the record or a
//! finding, or is a whole sentence of one report that fits them. What is in
//! doubt is listed apart. `docs/editor.md` gives the rules.

mod actors;
mod disputes;
mod doubts;
mod lead;
mod outlets;
mod particulars;
mod points;
mod prose;
mod retold;
mod setting;
mod table;
mod toll;

use rustc_hash::FxHashMap;

use self::prose::Citation;
use crate::{AccountSentence, Comparison, Evidence, Figure, NameKind, Reading};

/// A sentence cites this many passages at most. The findings have them all.
const MOST_CITED: usize = 12;

/// Sets a comparison's account, and all that stands beside it, from the rest of it.
pub fn write_account(comparison: &mut Comparison) {
    write_amended_account(comparison, false);
}

/// As [`write_account`]. `is_reworded` says that a reviewer has changed the date, the place, the kind or an actor.
pub fn write_amended_account(comparison: &mut Comparison, is_reworded: bool) {
    let kept = comparison.reports.iter().filter(|reading| !comparison.set_aside.contains(&reading.report.id));
    let reports: FxHashMap<_, _> = kept.map(|reading| (&*reading.report.id, reading)).collect();
    let originals = comparison.origins.iter().rev().filter_map(|ids| reports.get(&**ids.first()?).copied());
    let mut account = Account {
        comparison,
        particulars: if is_reworded { Vec::new() } else { particulars::pool(originals) },
        is_reworded,
        reports,
        sentences: Vec::new(),
        doubts: Vec::new(),
        paragraph: 0,
        attributed: 0,
        cited: Vec::new(),
        retold: Vec::new(),
    };
    doubts::of_tolls(&mut account);
    let happening = toll::write(&mut account);
    if !account.sentences.is_empty() {
        account.next_paragraph();
        actors::write(&mut account);
        account.next_paragraph();
        disputes::write(&mut account);
        doubts::of_names(&mut account);
    }
    doubts::of_readers(&mut account);
    let (table, lines) = table::of(&account);
    (comparison.account, comparison.to_confirm) = (account.sentences, account.doubts);
    (comparison.happening, comparison.who_says_what) = (happening, table);
    comparison.timeline.iter_mut().zip(lines).for_each(|(point, source)| point.source = source);
    comparison.points = points::pick(comparison);
}

/// An account in the writing.
struct Account<'a> {
    comparison: &'a Comparison,
    reports: FxHashMap<&'a str, &'a Reading>,
    particulars: Vec<particulars::Pooled<'a>>,
    /// Whether a reviewer has changed what the reports' own sentences say happened.
    is_reworded: bool,
    sentences: Vec<AccountSentence>,
    doubts: Vec<AccountSentence>,
    paragraph: usize,
    /// How many sentences have named their source. Each does so in another way than the last.
    attributed: usize,
    /// The sources that have been introduced.
    cited: Vec<Citation>,
    /// The reports' sentences that have been retold.
    retold: Vec<Evidence>,
}

impl<'a> Account<'a> {
    fn next_paragraph(&mut self) {
        self.paragraph = self.sentences.last().map_or(0, |last| last.paragraph + 1);
    }

    /// Adds a clause as a sentence, in the mouth of its source if it has one.
    fn say<'e>(&mut self, clause: &str, source: Option<&Citation>, evidence: impl IntoIterator<Item = &'e Evidence>) {
        let attributed = source.map(|source| source.says(&self.cite(source), clause, self.attributed));
        let text = prose::sentence(attributed.as_deref().unwrap_or(clause));
        self.attributed += usize::from(source.is_some());
        let mut cited: Vec<Evidence> = Vec::new();
        for evidence in evidence {
            if cited.len() < MOST_CITED && !cited.contains(evidence) {
                cited.push(evidence.clone());
            }
        }
        self.sentences.push(crate::made!(AccountSentence { text, paragraph: self.paragraph, evidence: cited }));
    }

    /// A source as the subject of a verb: in full the first time, and then in short.
    fn cite(&mut self, source: &Citation) -> String {
        let subject = source.subject(self.cited.contains(source));
        self.cited.push(source.clone());
        subject
    }

    fn reading(&self, evidence: &Evidence) -> Option<&'a Reading> {
        self.reports.get(&*evidence.report).copied()
    }

    /// Whether a sentence of the account is the very one in which some words stand.
    fn has_retold(&self, cited: &Evidence) -> bool {
        self.retold.iter().any(|it| it.report == cited.report && it.span.overlaps(cited.span))
    }

    fn is_copy(&self, evidence: &Evidence) -> bool {
        self.comparison.origins.iter().any(|ids| ids.iter().skip(1).any(|id| *id == evidence.report))
    }

    fn figure(&self, evidence: &Evidence) -> Option<&'a Figure> {
        let figures = &self.reading(evidence)?.figures;
        let first = figures.partition_point(|figure| figure.span.start < evidence.span.start);
        figures.get(first).filter(|figure| figure.span.start == evidence.span.start && evidence.in_title.is_none())
    }

    /// Whoever says some words, if the report names them in a way that can be repeated.
    fn speaker(&self, evidence: &Evidence) -> Option<Citation> {
        let reading = self.reading(evidence)?;
        if self.figure(evidence).and_then(|figure| reading.label(figure)).is_some_and(|label| label.corrected) {
            return evidence.speaker.clone().map(|first| Citation::Speaker { again: first.clone(), first });
        }
        let (language, speaker) = reading.terms.language.as_ref().zip(evidence.speaker.as_deref())?;
        let first = language.speaker(reading, speaker)?;
        let name =
            reading.names.iter().find(|name| reading.words(name.span) == speaker && name.kind != NameKind::Place);
        let again = name.map_or(first.clone(), |name| language.name(reading, speaker, name.kind));
        Some(Citation::Speaker { first, again })
    }

    fn outlet(&self, evidence: &Evidence) -> Option<Citation> {
        outlets::name(self.reading(evidence)?).map(Citation::Outlet)
    }

    /// The speaker, else the outlet, else just "one report".
    fn source(&self, evidence: &Evidence) -> Citation {
        self.speaker(evidence).or_else(|| self.outlet(evidence)).unwrap_or(Citation::Report)
    }

    /// A name with the article that its report gives it.
    fn name(&self, name: &str, kind: NameKind, evidence: &[Evidence]) -> String {
        let readings = evidence.iter().take(MOST_CITED).filter_map(|cited| self.reading(cited));
        let reading = readings.min_by_key(|reading| !reading.report.text.contains(name));
        reading.and_then(|it| Some(it.terms.language.as_ref()?.name(it, name, kind))).unwrap_or_else(|| name.to_owned())
    }

    /// People are wounded by violence, and injured otherwise.
    fn hurt(&self) -> &'static str {
        let record = &self.comparison.record;
        if record.kind.map_or(record.claimed_by.is_some(), |kind| kind.is_violence()) { "wounded" } else { "injured" }
    }
}
