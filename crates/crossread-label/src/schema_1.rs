//! Opens a reading that was stored in schema 1, which has no labels. What it found stands, and is not read again.

use crate::{Candidate, Certainty, Chance, Count, Covers, Figure, Named, NamedActor, NamedVictim};
use crate::{Origin, Reading, SCHEMA, Scope, made};

/// What a stored count's chance of being whole is taken to be.
const LIKELY: f32 = 0.95;

pub(crate) fn migrate(reading: &mut Reading) {
    if reading.schema < SCHEMA {
        if reading.incidents.is_empty() {
            add_coverage(reading);
        }
        reading.figures.iter_mut().for_each(|figure| figure.stored_scope = None);
        reading.candidates = reading.counts.iter().map(|count| candidate(reading, count)).collect();
        reading.schema = SCHEMA;
    }
    if reading.labels.are_absent() {
        let sure = Chance::CERTAIN;
        let victims = reading.victims.iter().cloned().map(|victim| NamedVictim { victim, best: sure, mean: sure });
        let actors =
            reading.event.actors.iter().cloned().map(|cited| NamedActor { cited, role: sure, doer: sure, party: None });
        reading.named = Named { victims: victims.collect(), actors: actors.collect(), credits: Vec::new() };
    }
}

/// The earliest results have a `scope` in place of `covers` and `incidents`.
fn add_coverage(reading: &mut Reading) {
    reading.incidents = vec![made!(Incident { toll: reading.toll })];
    for figure in &mut reading.figures {
        figure.covers = implied(figure);
        if figure.covers == Covers::Other {
            figure.incident = reading.incidents.len();
            reading.incidents.push(made!(Incident { spans: vec![figure.span] }));
        }
    }
}

fn implied(figure: &Figure) -> Covers {
    match () {
        () if figure.stored_scope == Some(Scope::Background) => Covers::Other,
        () if figure.part_of.is_some() => Covers::Part,
        () if figure.certainty != Certainty::Stated => Covers::Unclear,
        () => Covers::Whole,
    }
}

fn candidate(reading: &Reading, count: &Count) -> Candidate {
    made!(Candidate {
        count: count.clone(),
        whole: Chance::new(LIKELY),
        tallied: reading.toll.get(count.casualty) == Some(count.value),
        by: if count.rule == "reviewer" { Origin::Reviewer } else { Origin::BuiltIn },
    })
}
