//! Turns weighed claims into findings, each with its reason in plain words.

use super::amount::Fit;
use super::claim::{Claim, independent};
use super::doc::{counted, distinct, listed, only};
use super::side::Side;
use super::weigh::Weighed;
use crate::moment::Moment;
use crate::{Bound, Finding, FindingKind, Rule, Scope, Status};

/// A reason spells out at most this many different figures.
const SPELLED_OUT: usize = 5;

/// What a set of claims is about.
pub(crate) struct Topic {
    pub name: String,
    pub kind: FindingKind,
    pub scope: Scope,
    /// Whether a reason quotes each figure's words, since the number means little without its unit.
    pub quoted: bool,
}

impl Topic {
    pub fn new(name: impl Into<String>, kind: FindingKind, scope: Scope) -> Self {
        Self { name: name.into(), kind, scope, quoted: false }
    }

    /// A finding on this topic.
    pub fn finding(&self, status: Status, rule: Rule, why: String, evidence: Vec<crate::Evidence>) -> Finding {
        let topic = self.name.clone();
        crate::made!(Finding {
            topic,
            status,
            why,
            kind: self.kind,
            scope: self.scope,
            evidence,
            rule,
            model_score: None
        })
    }

    /// One finding, or two where some figures were replaced and those that stand conflict.
    pub fn findings(&self, weighed: &Weighed<'_>) -> Vec<Finding> {
        let cite = |sides: &[&Side<'_>]| {
            let sides = sides.iter().enumerate();
            sides.flat_map(|(n, side)| side.claims.iter().flat_map(move |claim| claim.evidence(n))).collect()
        };
        let mut all: Vec<_> = weighed.sides.iter().collect();
        all.sort_by_key(|side| (!side.is_replaced(), side.first.filter(|_| side.is_replaced())));
        let (standing, disputed): (Vec<_>, _) = (weighed.standing().collect(), weighed.in_dispute());
        let mut findings = Vec::new();
        if !disputed.is_empty() {
            findings.push(self.finding(
                Status::Conflict,
                Rule::FiguresConflict,
                self.dispute(&disputed),
                cite(&disputed),
            ));
        }
        if standing.len() < weighed.sides.len() {
            findings.push(self.finding(Status::Updated, Rule::FigureReplaced, self.history(weighed), cite(&all)));
        }
        if findings.is_empty() && !standing.is_empty() {
            let is_one_figure = standing.iter().all(|side| side.amount.fit(standing[0].amount).holds());
            let (status, rule, why) = if weighed.voices() == 1 && is_one_figure {
                (Status::Single, Rule::OneVoice, only(weighed.claims().map(|claim| claim.doc), "says it"))
            } else if standing.iter().all(|side| side.amount.fit(standing[0].amount) == Fit::Same) {
                (
                    Status::Agree,
                    Rule::SameFigure,
                    format!("{}, in {}", self.figure(standing[0]), support(weighed.claims())),
                )
            } else {
                let figures = spelled_out(&standing, if standing.len() > 2 { ", " } else { " and " }, |side| {
                    self.with_sources(&[side])
                });
                let (rule, end) = match standing.iter().all(|side| side.grade.is_likely() && !side.is_vague()) {
                    _ if is_one_figure => (Rule::FiguresFit, "fit together"),
                    true => (Rule::FiguresUnordered, "differ, and the reports do not say which is the later"),
                    false => (Rule::FiguresUnsure, "may not count the same"),
                };
                (Status::Compatible, rule, format!("{figures} {end}"))
            };
            findings.push(self.finding(status, rule, why, cite(&all)));
        }
        findings
    }

    /// "5 (the army) against 20 to 30 (witnesses) or 24 (the hospital)"
    fn dispute(&self, sides: &[&Side<'_>]) -> String {
        // The figures of a camp all fit each other, so that a chain of near misses cannot hide the dispute.
        let mut camps: Vec<Vec<&Side<'_>>> = Vec::new();
        for &side in sides {
            match camps
                .last_mut()
                .filter(|camp| camp.iter().take(SPELLED_OUT).all(|it| it.amount.fit(side.amount).holds()))
            {
                Some(camp) => camp.push(side),
                None => camps.push(vec![side]),
            }
        }
        if camps.len() == 1 {
            camps = sides.iter().map(|&side| vec![side]).collect();
        }
        spelled_out(&camps, " against ", |camp| {
            let alike: Vec<_> = camp.chunk_by(|a, b| a.amount.value == b.amount.value).collect();
            spelled_out(&alike, " or ", |alike| self.with_sources(alike))
        })
    }

    /// "12 on 4 March, then 19 on 5 March"
    fn history(&self, weighed: &Weighed<'_>) -> String {
        let mut sides: Vec<_> = weighed.sides.iter().collect();
        sides.sort_by_key(|side| (!side.is_replaced(), side.first));
        sides.dedup_by(|a, b| a.is_replaced() == b.is_replaced() && a.amount.fit(b.amount) == Fit::Same);
        let days = || sides.iter().filter_map(|side| side.first);
        let shares_its_day = |time: Moment| days().any(|other| other.day() == time.day() && other != time);
        let dated = distinct(days()) > 1;
        let tell = |side: &&Side<'_>| match side.first.filter(|_| dated) {
            Some(time) => format!("{} on {}", self.figure(side), time.describe(shares_its_day(time))),
            None => self.with_sources(&[side]),
        };
        let (old, new) = sides.split_at(sides.partition_point(|side| side.is_replaced()));
        match new {
            [] => format!("{}, which no longer stands", spelled_out(old, ", ", tell)),
            _ => format!("{}, then {}", spelled_out(old, ", ", tell), spelled_out(new, " or ", tell)),
        }
    }

    fn figure(&self, side: &Side<'_>) -> String {
        let claim = &side.claims[0];
        match claim.figures.as_slice() {
            [figure] if self.quoted || side.amount.bound == Bound::Vague => {
                claim.doc.reading.words(figure.span).split_whitespace().take(12).collect::<Vec<_>>().join(" ")
            }
            _ => side.amount.to_string(),
        }
    }

    /// "31 (the hospital and rescue workers)"
    fn with_sources(&self, alike: &[&Side<'_>]) -> String {
        let sources =
            alike.iter().flat_map(|side| &side.claims).map(|claim| claim.doc.source_name(claim.attribution()));
        format!("{} ({})", self.figure(alike[0]), listed(sources, 2))
    }
}

/// The first sides and the last, where there are too many to give them all.
fn spelled_out<T>(sides: &[T], between: &str, tell: impl Fn(&T) -> String) -> String {
    let mut parts: Vec<_> = sides.iter().take(SPELLED_OUT).map(&tell).collect();
    if let Some(last) = sides.last().filter(|_| sides.len() > SPELLED_OUT) {
        parts.truncate(SPELLED_OUT - 2);
        parts.extend([counted(sides.len() - SPELLED_OUT + 1, "other figure"), tell(last)]);
    }
    parts.join(between)
}

/// "5 reports from 1 source"
fn support<'a>(claims: impl Iterator<Item = &'a Claim<'a>> + Clone) -> String {
    let reports = distinct(claims.clone().map(|claim| claim.doc.index));
    match independent(claims) {
        sources if sources < reports => format!("{} from {}", counted(reports, "report"), counted(sources, "source")),
        _ => counted(reports, "report"),
    }
}
