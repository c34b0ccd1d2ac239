//! Lists the incidents that a report tells of, and gives each figure its own.
//!
//! Other events are told apart by where they stand: a sentence, with those after it that bring in no time or place of their
//! own and do not turn to other news. Two mentions of one earlier event, far apart, are therefore listed twice.

use crossread_find::phrases::names::NameKind;
use crossread_find::{Document, Tags};

use crate::background::times_in;
use crate::event::turns;
use crate::{Casualty, Certainty, Covers, Fate, Figure, Group, Incident, Reading};

pub(crate) fn list(document: &Document<'_>, reading: &mut Reading) {
    let mut incidents = vec![Incident::default()];
    let mut last: Option<usize> = None;
    for figure in &mut reading.figures {
        let sentence = reading.sentences.partition_point(|sentence| sentence.end <= figure.span.start);
        let Some(&span) = reading.sentences.get(sentence) else { continue };
        if figure.covers == Covers::Other {
            let running = figure.is_casualty() && tells_of_a_run(document, sentence);
            let dated = || times_in(document, &document.sentences[sentence].tokens).next().is_some();
            let same_kind =
                !figure.is_casualty() || figure.part_of.is_some() || incidents[incidents.len() - 1].running == running;
            let goes_on = last.is_some_and(|last| {
                last == sentence
                    || (last + 1 == sentence
                        && same_kind
                        && !dated()
                        && !turns(document, sentence)
                        && !moves_on(document, last, sentence))
            });
            if !goes_on {
                incidents.push(Incident::default());
            }
            (figure.incident, last) = (incidents.len() - 1, Some(sentence));
            let incident = &mut incidents[figure.incident];
            incident.running |= running;
            if let Some((casualty, value)) = count_of(figure) {
                *incident.toll.entry(casualty) = incident.toll.get(casualty).max(Some(value));
            }
        }
        let spans = &mut incidents[figure.incident].spans;
        if (figure.is_casualty() || figure.covers == Covers::Other) && spans.last() != Some(&span) {
            spans.push(span);
        }
    }
    reading.incidents = incidents;
}

/// Whether a sentence names places of its own, and none of those of the one before it.
fn moves_on(document: &Document<'_>, before: usize, sentence: usize) -> bool {
    let places = |sentence: usize| {
        let tokens = document.sentences[sentence].tokens.clone();
        let first = document.names.partition_point(|name| name.tokens.start < tokens.start);
        let names = document.names[first..].iter().take_while(move |name| name.tokens.start < tokens.end);
        names.filter(|name| name.kind == NameKind::Place).map(|name| document.words(&name.tokens))
    };
    let has_place = |sentence| places(sentence).next().is_some();
    has_place(before) && has_place(sentence) && places(sentence).all(|own| places(before).all(|earlier| earlier != own))
}

/// Whether a sentence counts since some time, or over a war or a season.
fn tells_of_a_run(document: &Document<'_>, sentence: usize) -> bool {
    let (tokens, syntax) = (&document.sentences[sentence].tokens, &document.syntax);
    let nouns = &syntax.nouns[syntax.sentences[sentence].nouns.clone()];
    times_in(document, tokens).any(|time| time.running)
        || document.tokens[tokens.clone()].iter().any(|token| token.word.has(Tags::RUNNING) || token.is("since"))
        || nouns.iter().any(|noun| noun.has(Tags::CAMPAIGN) && !noun.has(Tags::INCIDENT))
}

fn count_of(figure: &Figure) -> Option<(Casualty, u64)> {
    let casualty = match figure.fate().filter(|_| figure.part_of.is_none() && figure.certainty == Certainty::Stated)? {
        Fate::Killed if figure.group == Some(Group::Attackers) => Casualty::AttackersKilled,
        fate => fate.entry(),
    };
    Some((casualty, figure.value? as u64))
}
