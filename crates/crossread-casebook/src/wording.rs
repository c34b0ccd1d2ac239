//! Claims, tolls and decisions in plain words, so that the terminal and the page say the same.

use std::collections::BTreeMap;

use crossread::{Bound, Casualty, Covers, Fate, Group, Location, Report};

use crate::{Action, Amendment, Claim, Particulars, Person, Role, Spread, Status};

/// "killed", "attackers killed".
pub fn entry(casualty: Casualty) -> &'static str {
    match casualty {
        Casualty::Killed => "killed",
        Casualty::Wounded => "wounded",
        Casualty::Missing => "missing",
        _ => "attackers killed",
    }
}

/// "In doubt", "To review".
pub fn status(status: Status) -> &'static str {
    match status {
        Status::Doubt => "In doubt",
        Status::Conflict => "Conflict",
        Status::New => "To review",
        Status::Reviewed => "Reviewed",
        Status::SentBack => "Sent back",
        Status::SignedOff => "Signed off",
        Status::Dismissed => "Dismissed",
    }
}

/// "1 report", "3 reports".
pub fn counted(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// A report's outlet, or else its site.
pub fn report_name(report: &Report) -> &str {
    report.publisher().unwrap_or("a report with no outlet")
}

/// "at least 12 killed", "4 children wounded".
pub fn claim(claim: Claim) -> String {
    let number = match (claim.value, claim.bound) {
        (None, _) => "an unstated number of".into(),
        (Some(value), Bound::About) => format!("about {value}"),
        (Some(value), Bound::AtLeast) => format!("at least {value}"),
        (Some(value), Bound::MoreThan) => format!("more than {value}"),
        (Some(value), Bound::AtMost) => format!("up to {value}"),
        (Some(value), Bound::FewerThan) => format!("fewer than {value}"),
        (Some(value), Bound::Range) => format!("{value} to {}", claim.up_to.unwrap_or(value)),
        (Some(value), _) => value.to_string(),
    };
    let attackers = claim.casualty == Casualty::AttackersKilled;
    let (one, many) = match if attackers { Some(Group::Attackers) } else { claim.group } {
        Some(Group::Children) => ("child ", "children "),
        Some(Group::Women) => ("woman ", "women "),
        Some(Group::Men) => ("man ", "men "),
        Some(Group::Civilians) => ("civilian ", "civilians "),
        Some(Group::Soldiers) => ("soldier ", "soldiers "),
        Some(Group::Police) => ("police officer ", "police officers "),
        Some(Group::Attackers) => ("attacker ", "attackers "),
        _ if claim.value.is_none() => ("", "people "),
        _ => ("", ""),
    };
    let people = if claim.value == Some(1) { one } else { many };
    format!("{number} {people}{}", if attackers { "killed" } else { entry(claim.casualty) })
}

/// How a figure enters its report's toll.
pub fn role(role: Role) -> &'static str {
    match role {
        Role::Total => "the whole count",
        Role::Addend => "added to the report’s other groups",
        Role::Subset => "already within another figure",
        Role::Replaced => "replaced by a later figure",
        Role::Unconfirmed => "not stated as fact",
        Role::Background => "about another event",
    }
}

/// Whom a figure counts, as a phrase that follows "covers".
pub fn covers(covers: Covers) -> &'static str {
    match covers {
        Covers::Whole => "the whole toll",
        Covers::Part => "part of the toll",
        Covers::Other => "another incident",
        _ => "what is unclear",
    }
}

/// "19", "19 (12–25)", or "not reported".
pub fn spread(spread: Option<&Spread>) -> String {
    match spread {
        Some(Spread { low, best, high }) if low == high => best.to_string(),
        Some(Spread { low, best, high }) => format!("{best} ({low}–{high})"),
        None => "not reported".into(),
    }
}

/// "killed 12 → 19", for each entry that differs.
pub fn moves(before: &BTreeMap<Casualty, Spread>, after: &BTreeMap<Casualty, Spread>) -> Vec<String> {
    let moved = Casualty::ALL.iter().filter(|casualty| before.get(casualty) != after.get(casualty));
    moved.map(|c| format!("{} {} → {}", entry(*c), spread(before.get(c)), spread(after.get(c)))).collect()
}

/// A claim with its part in the toll, unless that is the whole.
pub(crate) fn claim_in_full(it: Claim) -> String {
    match it.role {
        Role::Total => claim(it),
        other => format!("{} ({})", claim(it), role(other)),
    }
}

/// "2021-03-02", "2021-03-02 to 2021-03-05".
pub(crate) fn days(first: Option<&str>, last: Option<&str>) -> Option<String> {
    first.map(|first| last.map_or_else(|| first.into(), |last| format!("{first} to {last}")))
}

/// "Kisumu, Kenya (-0.1, 34.76)".
pub fn place(name: Option<&str>, location: Option<&Location>) -> Option<String> {
    let areas = location.into_iter().flat_map(|at| [Some(&*at.name), at.division.as_deref(), Some(&*at.country)]);
    let mut names: Vec<_> = [name].into_iter().chain(areas).flatten().filter(|name| !name.is_empty()).collect();
    names.dedup();
    let point = location.and_then(|at| Some(format!(" ({}, {})", at.latitude?, at.longitude?))).unwrap_or_default();
    let words = names.join(", ") + &point;
    Some(words.trim().to_owned()).filter(|words| !words.is_empty())
}

/// "Ines Corvane, 41, killed".
pub fn victim(name: Option<&str>, age: Option<u32>, fate: Option<Fate>) -> String {
    let parts = [Some(name.unwrap_or(UNNAMED).into()), age.map(|age| age.to_string()), fate.map(|it| it.name().into())];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

const UNNAMED: &str = "an unnamed person";

fn amendment(amendment: &Amendment) -> String {
    let set = |what: &str, value: Option<String>| format!("set {what} to {}", value.as_deref().unwrap_or("unknown"));
    let person = |who: &Person| who.name.clone().unwrap_or_else(|| UNNAMED.into());
    let described = |is: &Particulars| victim(is.name.as_deref(), is.age, Some(is.fate));
    match amendment {
        Amendment::Date { first, last } => set("the date", days(first.as_deref(), last.as_deref())),
        Amendment::Place { name, location } => set("the place", place(name.as_deref(), location.as_ref())),
        Amendment::Kind { value } => set("the kind", value.map(|kind| kind.describe().into())),
        Amendment::ClaimedBy { value } => set("who claimed it", value.clone()),
        Amendment::Blamed { value } => set("who is blamed", value.clone()),
        Amendment::Report { fields, .. } => {
            let each = fields.iter().map(|(field, value)| set(&format!("a report’s {}", field.label()), value.clone()));
            each.collect::<Vec<_>>().join("; ")
        }
        Amendment::Coverage { covers: whom, .. } => format!("found that a figure covers {}", covers(*whom)),
        Amendment::Victim { who, is } => format!("corrected the victim {} to {}", person(who), described(is)),
        Amendment::AddVictim { is } => format!("added the victim {}", described(is)),
        Amendment::RemoveVictim { who } => format!("took {} off the victims", person(who)),
        Amendment::MergeVictims { who, other } => format!("merged the victims {} and {}", person(who), person(other)),
        Amendment::NoConflict { topic, .. } => format!("found no conflict on {topic}"),
        Amendment::Dispute { topic, .. } => format!("recorded a dispute on {topic}"),
        Amendment::Source { speaker, .. } => {
            format!("found that a figure is given by {}", speaker.as_deref().unwrap_or("no named source"))
        }
        Amendment::Cell { scheme, column, value } => set(&format!("{column} in the {scheme} row"), value.clone()),
    }
}

/// What a decision did, as a phrase that follows its author's name.
pub fn action(action: &Action) -> String {
    let in_full = |it: &Claim| claim_in_full(*it);
    match action {
        Action::Accept { claim, .. } => format!("accepted {}", in_full(claim)),
        Action::Reject { was, .. } => format!("rejected {}", in_full(was)),
        Action::Correct { was, claim, .. } => format!("corrected {} to {}", in_full(was), in_full(claim)),
        Action::Add { claim, .. } => format!("added {}", in_full(claim)),
        Action::Best { casualty, value, .. } => format!("chose {value} {} as best", entry(*casualty)),
        Action::Merge { from, reports, .. } => {
            format!("merged in event {from}, with {}", counted(reports.len(), "report"))
        }
        Action::Split { reports, to } => format!("split off {} as event {to}", counted(reports.len(), "report")),
        Action::Copies { reports } => format!("marked {} as copies", counted(reports.len(), "report")),
        Action::Note { .. } => "left a note".into(),
        Action::Review { .. } => "marked the event as reviewed".into(),
        Action::Undo { decision } => format!("undid decision {decision}"),
        Action::Redo { decision } => format!("redid decision {decision}"),
        Action::SignOff { .. } => "signed the event off".into(),
        Action::SendBack => "sent the event back".into(),
        Action::Dismiss => "dismissed the event as out of scope".into(),
        Action::Amend { to, .. } => amendment(to),
        Action::EraseNote { decision } => format!("erased the text of decision {decision}"),
        Action::Erased => "made a correction that was erased along with a report".into(),
        Action::Remove => "removed a report for good".into(),
    }
}
