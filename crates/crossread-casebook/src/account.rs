//! The account of an event as it was decided, with a last paragraph on what reviewers changed. It names none of them.

use crossread::{AccountSentence, Amended, Changed, Comparison, Evidence};

use crate::trail::Trail;

/// The changes that are only counted: each sort, with its words for one and for several.
const COUNTED: [(Changed, &str, &str); 4] = [
    (Changed::Figure, "one figure", "figures"),
    (Changed::Victim, "one entry among the victims", "entries among the victims"),
    (Changed::Report, "one detail of a report", "details of the reports"),
    (Changed::Finding, "the verdict on one conflict", "verdicts on conflicts"),
];

pub(crate) fn write(comparison: &mut Comparison, Trail { changes, private, is_reworded, .. }: &Trail) {
    crossread::write_amended_account(comparison, *is_reworded);
    let Some(paragraph) = comparison.account.last().map(|last| last.paragraph + 1) else { return };
    let of_record = changes.iter().enumerate().filter(|(_, change)| change.about == Changed::Record);
    let set = of_record.map(|(at, Amended { field, read, now, .. })| {
        let read = match read {
            _ if private.contains(&at) => String::new(),
            Some(read) => format!("; it was read as {read}"),
            None => "; none had been read".into(),
        };
        format!("A reviewer set “{field}” to {}{read}.", now.as_deref().unwrap_or("unknown"))
    });
    let counted = COUNTED.iter().filter_map(|&(about, one, several)| {
        match changes.iter().filter(|it| it.about == about).count() {
            0 => None,
            1 => Some(format!("A reviewer changed {one}.")),
            count => Some(format!("A reviewer changed {count} {several}.")),
        }
    });
    // As for what no report says, the evidence is a report's opening: that of one which was changed, if any.
    let changed = changes.iter().filter_map(|change| comparison.report(change.subject.as_deref()?));
    let opening = changed.chain(&comparison.reports).find_map(|reading| {
        let mut evidence = Evidence::default();
        (evidence.report, evidence.span) = (reading.report.id.clone(), *reading.sentences.first()?);
        Some(evidence)
    });
    comparison.account.extend(set.chain(counted).map(|text| {
        let mut sentence = AccountSentence::default();
        (sentence.text, sentence.paragraph, sentence.evidence) = (text, paragraph, Vec::from_iter(opening.clone()));
        sentence
    }));
}
