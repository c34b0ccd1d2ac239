//! The reports on one page: what each is called there, and which are copies of which.

use crossread::{Comparison, Evidence, Reading, Span};
use rustc_hash::FxHashMap;

use crate::passage::Form;
use crate::{Passage, safe, words};

const MOST_LETTERED: usize = 10;

/// The reports that passages can point into.
pub struct Cast<'a> {
    members: Vec<Member<'a>>,
    by_id: FxHashMap<&'a str, usize>,
}

/// One report on the page.
pub(crate) struct Member<'a> {
    pub reading: &'a Reading,
    /// "A", "B", ... "AA".
    pub tag: String,
    /// The first report with the same text; the report itself unless it is a copy.
    pub origin: usize,
    /// The agency that the shared text credits.
    pub agency: Option<&'a str>,
}

impl<'a> Cast<'a> {
    /// Reports of which none is known to be a copy.
    pub fn new(readings: impl IntoIterator<Item = &'a Reading>) -> Self {
        let member = |(index, reading)| Member { reading, tag: letters(index), origin: index, agency: None };
        let members: Vec<_> = readings.into_iter().enumerate().map(member).collect();
        let by_id = members.iter().enumerate().map(|(index, m)| (m.reading.report.id.as_str(), index)).collect();
        Self { members, by_id }
    }

    /// The reports of a comparison.
    pub fn of(comparison: &'a Comparison) -> Self {
        let mut cast = Self::new(&comparison.reports);
        for (number, ids) in comparison.origins.iter().enumerate() {
            let indexes: Vec<usize> = ids.iter().filter_map(|id| cast.index(id)).collect();
            let Some(&first) = indexes.iter().min() else { continue };
            for index in indexes {
                cast.members[index].origin = first;
                cast.members[index].agency = comparison.agencies.get(number).and_then(Option::as_deref);
            }
        }
        cast
    }

    /// Words in the report with this id; `None` if it is not on the page.
    pub fn passage(&self, report: &str, span: Span, speaker: Option<&'a str>) -> Option<Passage<'a>> {
        let report = self.index(report)?;
        let Member { reading, origin, .. } = self.members[report];
        Some(Passage { reading, report, origin, span, speaker, form: Form::InSentence, side: 0, in_title: None })
    }

    /// The passages that evidence points at.
    pub fn passages(&self, evidence: impl IntoIterator<Item = &'a Evidence>) -> Vec<Passage<'a>> {
        let passage = |evidence: &'a Evidence| {
            let passage = self.passage(&evidence.report, evidence.span, evidence.speaker.as_deref())?;
            Some(Passage { side: evidence.side, in_title: evidence.in_title, ..passage })
        };
        evidence.into_iter().filter_map(passage).collect()
    }

    /// The letter of the report with this id.
    pub fn tag(&self, id: &str) -> Option<&str> {
        Some(&self.members[self.index(id)?].tag)
    }

    pub(crate) fn index(&self, id: &str) -> Option<usize> {
        self.by_id.get(id).copied()
    }

    /// Whether there are too many reports for a letter to call one to mind. Views then fold more.
    pub(crate) fn is_crowded(&self) -> bool {
        self.members.len() > MOST_LETTERED
    }

    pub(crate) fn members(&self) -> &[Member<'a>] {
        &self.members
    }

    /// "copy of A", for a report that is one.
    pub(crate) fn copy_note(&self, index: usize) -> Option<String> {
        let origin = self.members[index].origin;
        (origin != index).then(|| format!("same text as {}", self.members[origin].tag))
    }
}

impl Member<'_> {
    /// The outlet, else the id.
    pub fn name(&self) -> String {
        let report = &self.reading.report;
        safe::line(report.outlet.as_deref().filter(|outlet| !outlet.trim().is_empty()).unwrap_or(&report.id))
    }

    /// The time of publication and the credited agency, where they are known.
    pub fn details(&self) -> Vec<String> {
        let published = self.reading.report.published.as_deref().map(words::moment);
        let agency = self.agency.filter(|agency| !self.name().contains(agency));
        published.into_iter().chain(agency.map(|agency| format!("credits {agency}"))).map(|d| safe::line(&d)).collect()
    }
}

/// Letters as a spreadsheet names its columns. Digits would be taken for figures.
fn letters(index: usize) -> String {
    let last = char::from(b'A' + (index % 26) as u8);
    if index < 26 { last.to_string() } else { format!("{}{last}", letters(index / 26 - 1)) }
}

#[cfg(test)]
mod tests {
    #[test]
    fn letters_run_on_past_z() {
        assert_eq!([0, 25, 26, 701, 702].map(super::letters), ["A", "Z", "AA", "ZZ", "AAA"]);
    }
}
