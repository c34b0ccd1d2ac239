//! Looks up in an event's key which answers to a question are right.

use crossread_model::weights::Asked;
use crossread_model::{Evidence, Fate};

use crate::fit::Example;
use crate::keys::{At, Event, Labelled};

/// An invented event stands for a whole kind of plain case, and its labels are beyond doubt, so it counts this often.
const PLAIN_CASE: f64 = 4.0;

/// `None` where the key does not settle it.
pub fn label(event: &Event, asked: Asked) -> Option<Example> {
    let about = &asked.about;
    let yes = |yes: bool| vec![yes, !yes];
    let right = match asked.answers[0].0 {
        "alone.whole" | "covers.whole" => covers(event, &asked)?,
        "total" => {
            let entry = event.entry(about.casualty?)?;
            yes(entry.totals.contains(&about.values[0]?) || entry.best.contains(&about.values[0]))
        }
        "best" => {
            let entry = event.entry(about.casualty?)?;
            let mut right: Vec<_> = about.values.iter().map(|value| entry.best.contains(value)).collect();
            // Where the total was not found, a blank is better than a wrong number.
            let found = right.contains(&true);
            *right.last_mut()? |= !found;
            right
        }
        "sure" => yes(event.entry(about.casualty?)?.best.contains(&about.values[0])),
        "dispute.toll" | "dispute.figure" => yes(is_dispute(event, &about.evidence)),
        "victim" => yes(is_victim(event, &about.names, about.casualty?.fate())?),
        _ => return None,
    };
    right.contains(&false).then_some(Example { asked, right, weight: if event.invented { PLAIN_CASE } else { 1.0 } })
}

fn cites(evidence: &Evidence, at: &At) -> bool {
    evidence.report == at.report && evidence.span.overlaps(at.span)
}

fn covers(event: &Event, asked: &Asked) -> Option<Vec<bool>> {
    let figure = asked.about.evidence.first()?;
    let fate = asked.about.casualty?.fate();
    Some(
        match event
            .figures
            .iter()
            .find(|label| cites(figure, &label.at))
            .map(|label| (label.covers, label.measure == fate))
        {
            Some((Labelled::Either, _)) => return None,
            Some((Labelled::Whole, true)) => vec![true, false, false],
            Some((Labelled::Part, _)) => vec![false, true, false],
            Some((Labelled::Other, _)) => vec![false, false, true],
            // Keys label numbers, and often pass over "no one".
            None if asked.about.values == [Some(0)] => {
                let right = event.entry(fate.entry())?.totals.contains(&0);
                vec![right, !right, !right]
            }
            _ => vec![false, true, true],
        },
    )
}

/// Rivals of which one may simply be later count too: an editor is not misled by seeing them side by side.
fn is_dispute(event: &Event, evidence: &[Evidence]) -> bool {
    let takes_in = |places: &[At], side| {
        evidence.iter().any(|cited| cited.side == side && places.iter().any(|at| cites(cited, at)))
    };
    event.rivals.iter().any(|rivals| takes_in(&rivals.at, 0) && takes_in(&rivals.at, 1))
}

fn is_victim(event: &Event, names: &[String], fate: Fate) -> Option<bool> {
    let parts = |name: &str| -> Vec<String> {
        name.to_lowercase()
            .split(|c: char| !c.is_alphanumeric())
            .filter(|part| part.len() > 2)
            .map(str::to_owned)
            .collect()
    };
    let within = |a: &[String], b: &[String]| !a.is_empty() && a.iter().all(|part| b.contains(part));
    let same = |a: &String, b: &String| within(&parts(a), &parts(b)) || within(&parts(b), &parts(a));
    let named: Vec<_> =
        event.victims.iter().filter(|it| it.names.iter().any(|a| names.iter().any(|b| same(a, b)))).collect();
    let right = named.iter().any(|victim| victim.fate == fate);
    (right || !named.iter().any(|victim| victim.optional)).then_some(right)
}
