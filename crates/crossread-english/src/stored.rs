//! Gives coverage to a reading that a release without it stored.

use crossread_syntax::Lexicon;

use crate::{Certainty, Covers, Figure, Reading, Scope, made};

/// The stored figures stay. Each takes the coverage that the same words have today, or else what its own fields imply.
pub(crate) fn add_coverage(reading: &mut Reading, lexicon: &Lexicon) {
    let fresh = crate::read(reading.report.clone(), lexicon, &Default::default());
    reading.incidents = fresh.incidents;
    reading.incidents[0].toll = reading.toll;
    for figure in &mut reading.figures {
        let same = &fresh.figures[fresh.figures.partition_point(|it| it.span.start < figure.span.start)..];
        match same.first().filter(|it| (it.span, &it.measure, it.value) == (figure.span, &figure.measure, figure.value))
        {
            Some(same) if same.rule == figure.rule => {
                (figure.incident, figure.covers, figure.scope) = (same.incident, same.covers, same.scope);
                figure.coverage.clone_from(&same.coverage);
            }
            _ => figure.covers = implied(figure),
        }
        if figure.covers == Covers::Other && figure.incident == 0 {
            figure.incident = reading.incidents.len();
            reading.incidents.push(made!(Incident { spans: vec![figure.span] }));
        }
    }
}

/// What a figure covers by its scope, certainty and whole alone.
pub(crate) fn implied(figure: &Figure) -> Covers {
    match () {
        () if figure.scope == Scope::Background => Covers::Other,
        () if figure.part_of.is_some() => Covers::Part,
        () if figure.certainty != Certainty::Stated => Covers::Unclear,
        () => Covers::Whole,
    }
}
