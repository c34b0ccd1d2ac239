//! The account of an event as it was decided, with a last paragraph on what reviewers changed. It names none of them.

use crossread::{AccountSentence, Amended, Comparison, Evidence};

/// The changes that are only counted: each sort, with its words for one and for several.
const COUNTED: [(&str, &str, &str); 4] = [
    ("figure", "one figure", "figures"),
    ("victim", "one entry among the victims", "entries among the victims"),
    ("report", "one detail of a report", "details of the reports"),
    ("finding", "the verdict on one conflict", "verdicts on conflicts"),
];

pub(crate) fn write(comparison: &mut Comparison, changes: &[Amended]) {
    crossread::write_account(comparison);
    let Some(paragraph) = comparison.account.last().map(|last| last.paragraph + 1) else { return };
    let set = changes.iter().filter(|change| change.about == "record").map(|Amended { field, read, now, .. }| {
        let read = read.as_ref().map_or("none had been read".into(), |read| format!("it was read as {read}"));
        format!("A reviewer set “{field}” to {}; {read}.", now.as_deref().unwrap_or("unknown"))
    });
    let counted = COUNTED.iter().filter_map(|&(about, one, several)| {
        match changes.iter().filter(|it| it.about == about).count() {
            0 => None,
            1 => Some(format!("A reviewer changed {one}.")),
            count => Some(format!("A reviewer changed {count} {several}.")),
        }
    });
    // As for what no report says, the evidence is a report's opening.
    let opening = comparison.reports.iter().find_map(|reading| {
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
