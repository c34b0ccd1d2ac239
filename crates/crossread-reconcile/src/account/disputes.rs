//! Each conflict about the event itself, with its sides named.

use super::prose::{self, Citation};
use super::{Account, MOST_CITED};
use crate::compare::amount::Amount;
use crate::{
    Bound, Certainty, Covers, EventKind, Evidence, Fate, Figure, Finding, FindingKind, Group, Rule, Scope, Status,
};

const MOST_DISPUTES: usize = 6;
const MOST_SIDES: usize = 3;
const OPENINGS: [&str; 3] = ["accounts differ on", "they also differ on", "there is also disagreement over"];

struct Dispute<'a> {
    /// "the number of people killed"
    matter: String,
    sides: Vec<Position<'a>>,
}

/// What one side holds, and who holds it.
struct Position<'a> {
    /// What follows its "said"; `None` for a denial of the other side's figure.
    holds: Option<String>,
    amount: Option<Amount>,
    source: Citation,
    cited: &'a Evidence,
}

pub fn write(account: &mut Account<'_>) {
    let is_told = |it: &&Finding| it.status == Status::Conflict && it.scope == Scope::Main && it.model_score.is_none();
    let mut disputes: Vec<Dispute<'_>> = Vec::new();
    for finding in account.comparison.findings.iter().filter(is_told).take(4 * MOST_DISPUTES) {
        let is_new = |new: &Dispute<'_>| new.sides.len() > 1 && disputes.iter().all(|old| old.matter != new.matter);
        disputes.extend(over_a_number(account, finding).or_else(|| over_a_version(account, finding)).filter(is_new));
    }
    let rejected = account.comparison.findings.iter().filter(|it| it.rule == Rule::StatementRejected);
    rejected.for_each(|it| {
        account.doubt("one source rejects what another says, and the account gives neither", &it.evidence)
    });
    let mut untold = Vec::new();
    for finding in account.comparison.findings.iter().filter(|it| it.rule == Rule::LabelledDispute) {
        if over_a_number(account, finding).is_none_or(|it| it.sides.len() < 2) {
            untold.push(finding);
        }
    }
    for finding in untold {
        let sides = finding.evidence.chunk_by(|a, b| a.side == b.side).map(|side| &side[0]);
        account
            .doubt(&format!("{}: the reports differ, and the account does not give both sides", finding.topic), sides);
    }
    for (Dispute { matter, sides }, opening) in disputes.iter().take(MOST_DISPUTES).zip(OPENINGS.iter().cycle()) {
        let position = |(side, (name, verb)): (&Position<'_>, (String, &str))| match &side.holds {
            Some(holds) => format!("{name} {verb} {holds}"),
            None => format!("{name} denied it"),
        };
        let positions: Vec<String> = sides.iter().zip(names(account, sides)).map(position).collect();
        let clause = format!("{opening} {matter}: {}, while {}", positions[0], prose::listed(&positions[1..], "and"));
        account.say(&clause, None, sides.iter().map(|side| side.cited));
    }
}

/// Whether an editor would act on a conflict.
pub fn is_weighty(account: &Account<'_>, finding: &Finding) -> bool {
    let figure = finding.evidence.iter().find_map(|cited| account.figure(cited));
    finding.model_score.is_none()
        && (finding.kind != FindingKind::Figure || figure.is_none_or(|it| !it.is_incidental()))
}

/// A conflict over a figure that an editor would act on. Of its sides, only those that rule each other out are told.
fn over_a_number<'a>(account: &Account<'a>, finding: &'a Finding) -> Option<Dispute<'a>> {
    let figure = finding.evidence.iter().find_map(|cited| account.figure(cited))?;
    let all = || finding.evidence.chunk_by(|a, b| a.side == b.side).take(MOST_CITED);
    // Many different figures for a thing other than the toll are more often several things.
    let is_clear =
        finding.kind == FindingKind::Toll || (finding.kind == FindingKind::Figure && all().count() <= MOST_SIDES);
    if !is_clear || figure.is_incidental() {
        return None;
    }
    let best_named = |cited: &'a [Evidence]| {
        let sides = cited.iter().take(MOST_CITED).filter_map(|one| side(account, one, cited, finding));
        sides.min_by_key(|side| !matches!(side.source, Citation::Speaker { .. }))
    };
    let mut candidates: Vec<Position<'a>> = all().filter_map(best_named).collect();
    let recorded = account.reading(&finding.evidence[0]).and_then(|reading| crate::compare::entry_of(reading, figure));
    let best = recorded.and_then(|casualty| account.comparison.record.get(casualty)).map(|it| it.best as f64);
    candidates.sort_by_key(|side| {
        (side.holds.is_none(), side.amount.map(|it| it.value) != best, !matches!(side.source, Citation::Speaker { .. }))
    });
    let mut sides: Vec<Position<'a>> = Vec::new();
    for side in candidates {
        let clashes = |other: &Position<'_>| match side.amount.zip(other.amount) {
            Some((ours, theirs)) => !ours.fit(theirs).holds() || (all().count() == 2 && ours.value != theirs.value),
            None => side.holds != other.holds,
        };
        if sides.len() < MOST_SIDES && sides.iter().all(clashes) {
            sides.push(side);
        }
    }
    // Outlets that differ on a minor figure more often count different things.
    if finding.kind == FindingKind::Figure && sides.iter().all(|side| !matches!(side.source, Citation::Speaker { .. }))
    {
        return None;
    }
    // Two magnitudes are as often two tremors, unless each has its source.
    if figure.measured() == crate::Measure::Magnitude
        && sides.iter().any(|side| !matches!(side.source, Citation::Speaker { .. }))
    {
        return None;
    }
    let topic = casualties(account, figure).unwrap_or_else(|| finding.topic.clone());
    let is_number = figure.unit_size.is_none() && figure.measured() != crate::Measure::Magnitude;
    Some(Dispute { matter: if is_number { format!("the number of {topic}") } else { format!("the {topic}") }, sides })
}

/// "people injured", "police officers killed"; `None` for a part that only its finding's topic describes.
fn casualties(account: &Account<'_>, figure: &Figure) -> Option<String> {
    let fate = figure.fate().map(|fate| if fate == Fate::Wounded { account.hurt() } else { fate.name() })?;
    let people = match figure.group {
        Some(Group::Attackers) => return None,
        _ if figure.covers == Covers::Whole => "people",
        _ if figure.coverage.as_ref().is_some_and(|it| it.area.is_some()) => return None,
        Some(Group::Police) => "police officers",
        group => group?.name(),
    };
    Some(format!("{people} {fate}"))
}

/// A conflict over a cause, or another matter that is no number. One with a side that has no wording is left out.
fn over_a_version<'a>(account: &Account<'a>, finding: &'a Finding) -> Option<Dispute<'a>> {
    let version = |cited: &Evidence| {
        account.reading(cited)?.event.versions.iter().find(|version| cited.span.contains(version.span))
    };
    let matter = &finding.evidence.iter().find_map(version).filter(|_| finding.rule == Rule::VersionsConflict)?.matter;
    let side = |cited: &'a [Evidence]| {
        let cited = cited.iter().take(MOST_CITED).min_by_key(|cited| account.speaker(cited).is_none())?;
        let value = version(cited).filter(|version| version.matter == *matter).map_or("", |version| &version.value);
        Some(Position { holds: Some(stated(matter, value)?), amount: None, source: account.source(cited), cited })
    };
    let sides = finding.evidence.chunk_by(|a, b| a.side == b.side).take(MOST_SIDES).map(side).collect::<Option<_>>()?;
    Some(Dispute { matter: finding.topic.clone(), sides })
}

/// A version as a clause. What a denial denies has no value of its own.
fn stated(matter: &str, value: &str) -> Option<String> {
    let clause = match (matter, value) {
        (_, "shot_down") => "it was shot down",
        (_, "failure") => "there was a technical failure",
        (_, "arson") => "it was arson",
        // Reports that differ on this most often tell of several bombs.
        ("delivery", _) => return None,
        ("dead", "fighters") => "none were",
        ("dead", "" | "civilians") => "some were",
        ("occurrence", "denied") => "it did not",
        ("occurrence", "") => "it did",
        _ => {
            let kind = EventKind::ALL.iter().find(|kind| kind.name() == value)?;
            return Some(format!("it was {}", super::setting::event(*kind, false)));
        }
    };
    Some(clause.to_owned())
}

/// `fellows` are all the passages of its side.
fn side<'a>(
    account: &Account<'a>,
    cited: &'a Evidence,
    fellows: &[Evidence],
    finding: &Finding,
) -> Option<Position<'a>> {
    let figure = account.figure(cited)?;
    let is_term = |other: &Evidence| {
        other.report == cited.report && account.figure(other).is_some_and(|it| it.value != figure.value)
    };
    let amount = match fellows.iter().any(is_term) {
        _ if figure.certainty == Certainty::Denied => None,
        false => Some(Amount::of(figure).filter(|amount| amount.bound != Bound::Vague)?),
        // A sum has its value in the timeline.
        true => {
            let mut points = account.comparison.timeline.iter().filter(|_| finding.kind == FindingKind::Toll);
            let point = points.find(|it| (&it.evidence.report, it.evidence.span) == (&cited.report, cited.span))?;
            Some(Amount { value: point.value as f64, up_to: None, bound: point.bound, unit_size: None })
        }
    };
    let holds = amount.map(|amount| match figure.unit_size {
        Some(_) => format!("{amount} {}", figure.unit),
        None if figure.measured() == crate::Measure::Magnitude => amount.to_string(),
        None if amount.value == 0.0 => "there were none".to_owned(),
        None => prose::amount(amount),
    });
    Some(Position { holds, amount, source: account.source(cited), cited })
}

/// For each side, a name that tells it from the others, and its verb.
fn names(account: &mut Account<'_>, sides: &[Position<'_>]) -> Vec<(String, &'static str)> {
    let is_shared = |source: &Citation| sides.iter().filter(|side| side.source == *source).count() > 1;
    let outlets: Vec<Option<Citation>> = sides.iter().map(|side| account.outlet(side.cited)).collect();
    let mut unnamed = ["one report", "another", "a third"].into_iter();
    let name = |(side, outlet): (&Position<'_>, &Option<Citation>)| match (&side.source, outlet) {
        (source, _) if !is_shared(source) && *source != Citation::Report => (account.cite(source), source.verb()),
        (source @ Citation::Speaker { .. }, Some(Citation::Outlet(name)))
            if outlets.iter().filter(|it| *it == outlet).count() == 1 =>
        {
            (format!("{} cited by {name}", account.cite(source)), "said")
        }
        _ => (unnamed.next().unwrap_or("another").to_owned(), "said"),
    };
    sides.iter().zip(&outlets).map(name).collect()
}
