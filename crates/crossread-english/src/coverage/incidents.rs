//! Lists the incidents that a report tells of, and gives each figure its own.
//!
//! Other events are told apart by where they stand: a sentence, with those after it that bring in no time of their
//! own and do not turn to other news. Two mentions of one earlier event, far apart, are therefore listed twice.

use crossread_syntax::Document;

use crate::event::turns;
use crate::scope::times_in;
use crate::{Casualty, Count, Covers, Fate, Figure, Group, Incident, Reading, Scope, Toll, made};

/// `running` says for each figure whether it would be a running total.
pub(crate) fn list(document: &Document<'_>, reading: &mut Reading, running: &[bool]) {
    let mut incidents = vec![made!(Incident { toll: reading.toll })];
    let mut counts: Vec<Vec<Count>> = vec![Vec::new()];
    let mut last: Option<usize> = None;
    for (figure, &running) in reading.figures.iter_mut().zip(running) {
        let sentence = reading.sentences.partition_point(|sentence| sentence.end <= figure.span.start);
        let Some(&span) = reading.sentences.get(sentence) else { continue };
        if figure.scope == Scope::Background {
            let dated = || times_in(document, &document.sentences[sentence].tokens).next().is_some();
            let same_kind =
                !figure.is_casualty() || figure.part_of.is_some() || incidents[incidents.len() - 1].running == running;
            let goes_on = last.is_some_and(|last| {
                last == sentence || (last + 1 == sentence && same_kind && !dated() && !turns(document, sentence))
            });
            if !goes_on {
                incidents.push(Incident::default());
                counts.push(Vec::new());
            }
            (figure.incident, last) = (incidents.len() - 1, Some(sentence));
            incidents[figure.incident].running |= running;
            counts[figure.incident].extend(count_of(figure));
        }
        let spans = &mut incidents[figure.incident].spans;
        if (figure.is_casualty() || figure.covers == Covers::Other) && spans.last() != Some(&span) {
            spans.push(span);
        }
    }
    for (incident, counts) in incidents.iter_mut().zip(&mut counts).skip(1) {
        counts.sort_by_key(|count| std::cmp::Reverse(count.value));
        incident.toll = Toll::of(counts);
    }
    reading.incidents = incidents;
}

pub(crate) fn count_of(figure: &Figure) -> Option<Count> {
    let casualty = match figure.fate().filter(|_| figure.part_of.is_none() && figure.certainty == Default::default())? {
        Fate::Killed if figure.group == Some(Group::Attackers) => Casualty::AttackersKilled,
        fate => fate.entry(),
    };
    Some(made!(Count { casualty, value: figure.value? as u64 }))
}
