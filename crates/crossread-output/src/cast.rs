//! The reports on one page: what each is called there, and which are copies of which.

use crossread::{Comparison, Evidence, Reading, Span};
use rustc_hash::FxHashMap;

use crate::passage::Form;
use crate::{Passage, phrasing, safe};

const MOST_LETTERED: usize = 10;
const LONGEST_NAME: usize = 48;
/// So many hexadecimal digits in a row make an id a hash, which calls no report to mind.
const HASH_DIGITS: usize = 8;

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
    /// The first report of its voice; the report itself unless it is a copy.
    pub origin: usize,
    /// The first report with the very same text.
    twin: usize,
    /// The agency that the shared text credits.
    pub agency: Option<&'a str>,
}

impl<'a> Cast<'a> {
    /// Reports of which none is known to be a copy.
    pub fn new(readings: impl IntoIterator<Item = &'a Reading>) -> Self {
        let member = |(index, reading)| Member {
            reading,
            tag: crossread::report_letter(index),
            origin: index,
            twin: index,
            agency: None,
        };
        let members: Vec<_> = readings.into_iter().enumerate().map(member).collect();
        let by_id = members.iter().enumerate().map(|(index, m)| (m.reading.report.id.as_str(), index)).collect();
        Self { members, by_id }
    }

    /// The reports of a comparison.
    pub fn of(comparison: &'a Comparison) -> Self {
        let mut cast = Self::new(&comparison.reports);
        for (number, ids) in comparison.origins.iter().enumerate() {
            let mut indexes: Vec<usize> = ids.iter().filter_map(|id| cast.index(id)).collect();
            indexes.sort_unstable();
            let (Some(&first), mut texts) = (indexes.first(), FxHashMap::default()) else { continue };
            for &index in &indexes {
                if indexes.len() > 1 {
                    let words: Vec<&str> = cast.members[index].reading.report.text.split_whitespace().collect();
                    cast.members[index].twin = *texts.entry(words).or_insert(index);
                }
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

    /// Every report with its index, each copy after its original.
    pub(crate) fn by_origin(&self) -> Vec<(usize, &Member<'a>)> {
        let mut members: Vec<_> = self.members.iter().enumerate().collect();
        members.sort_by_key(|(_, member)| member.origin);
        members
    }

    /// How a copy stands to an earlier report.
    pub(crate) fn copy_note(&self, index: usize) -> Option<String> {
        match self.members[index] {
            Member { twin, .. } if twin != index => Some(format!("same text as {}", self.members[twin].tag)),
            Member { origin, .. } if origin != index => {
                Some(format!("shares passages with {}", self.members[origin].tag))
            }
            _ => None,
        }
    }
}

impl Member<'_> {
    /// The outlet, else the headline, the site or the id; and for an id that is a hash, the first words.
    pub fn name(&self) -> String {
        let opening = || {
            let first = self.reading.sentences.first().map(|&sentence| self.reading.words(sentence));
            first.map_or(format!("Report {}", self.tag), |words| {
                format!("“{}”", phrasing::shortened(words, LONGEST_NAME - 12))
            })
        };
        self.own_name().unwrap_or_else(opening)
    }

    /// Its name, unless that is only its first words.
    pub fn own_name(&self) -> Option<String> {
        let title = || Some(phrasing::shortened(self.title()?, LONGEST_NAME));
        let named = self.outlet().map(safe::line).or_else(title).or_else(|| self.reading.report.site().map(safe::line));
        named.or_else(|| self.readable_id().filter(|_| self.reading.lettered.is_none()))
    }

    /// The headline in quotation marks, unless it serves as the name.
    pub fn headline(&self) -> Option<String> {
        self.outlet().and(self.title()).map(|title| format!("“{}”", safe::line(title)))
    }

    /// The id, unless it is a hash.
    pub fn readable_id(&self) -> Option<String> {
        let id = &self.reading.report.id;
        let mut runs = id.split(|c: char| !c.is_ascii_hexdigit());
        let is_date = |run: &str| run.len() == HASH_DIGITS && run.parse::<jiff::civil::Date>().is_ok();
        (!runs.any(|run| run.len() >= HASH_DIGITS && !is_date(run))).then(|| safe::line(id))
    }

    fn outlet(&self) -> Option<&str> {
        self.reading.report.outlet.as_deref().map(str::trim).filter(|outlet| !outlet.is_empty())
    }

    fn title(&self) -> Option<&str> {
        self.reading.report.title.as_deref().map(str::trim).filter(|title| !title.is_empty())
    }

    /// The time of publication and the credited agency, where they are known.
    pub fn details(&self) -> Vec<String> {
        let published = self.reading.report.published.as_deref().map(phrasing::moment);
        let agency = self.agency.filter(|agency| !self.name().contains(agency));
        published.into_iter().chain(agency.map(|agency| format!("credits {agency}"))).map(|d| safe::line(&d)).collect()
    }
}
