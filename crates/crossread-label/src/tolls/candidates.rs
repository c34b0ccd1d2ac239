//! Lists the counts that may be a report's toll: each that is labelled as perhaps whole, and what its people add up to.

use std::collections::HashMap;

use crossread_find::Document;

use crate::tolls::counts::{Tally, joined_bound};
use crate::{Bound, Candidate, Chance, Claim, Count, CountLabel, Covers, Fate, Figure, Group, Labelled, Labels};
use crate::{Offsets, Order, Origin, Reading, Role, made};

/// A number that is less likely than this to be whole is a candidate only if the report's people add up to it.
pub(crate) const LEAST_WHOLE: f32 = 0.02;
const IN_HEADLINE: &str = "in the headline";
const REVIEWER: &str = "reviewer";

/// `of_harm` gives each harm's figure.
pub(crate) fn list(
    labels: &Labels,
    in_title: Vec<Candidate>,
    (tallies, of_harm): (&[Tally], &[Option<usize>]),
    reading: &mut Reading,
) {
    let labels = &labels.counts;
    let figures = &reading.figures;
    let labelled = figures.iter().enumerate().filter_map(|(at, figure)| Some((at, figure, &labels[figure.label?])));
    let mut found: Vec<_> = labelled.clone().filter_map(|(at, figure, label)| written(at, figure, label)).collect();
    let mut sole = vec![None; figures.len()];
    found.iter().enumerate().for_each(|(at, it)| sole[it.count.figures[0]] = Some(at));
    for tally in tallies {
        let sum = tallied(tally, of_harm, figures, labels);
        let is_same =
            |it: &&mut Candidate| (it.count.casualty, it.count.value) == (sum.count.casualty, sum.count.value);
        let same = if let [only] = sum.count.figures[..] { sole[only] } else { None };
        match same.map(|at| &mut found[at]).filter(is_same) {
            Some(same) => same.tallied = true,
            None if !sum.count.figures.is_empty() => found.push(sum),
            None => {}
        }
    }
    let (mut first_told, reviewed) = (HashMap::new(), labelled.filter(|(.., label)| label.by == Origin::Reviewer));
    for (at, figure, claim) in reviewed.filter_map(|(at, figure, label)| Some((at, figure, label.stated?))) {
        // As many of the same people in a later sentence are a repeat, and no further group.
        let (people, sentence) = ((claim.casualty, claim.value, figure.group), reading.sentence_of(figure.span));
        if claim.role == Role::Addend && *first_told.entry(people).or_insert(sentence) == sentence {
            add_term(&mut found, at, figure, claim);
        }
    }
    found.extend(in_title);
    found.sort_by_key(|it| it.count.casualty);
    link(&mut reading.figures, labels, &mut found);
    reading.candidates = found;
}

fn by_label(count: Count, label: &CountLabel) -> Candidate {
    made!(Candidate {
        count: made!(Count { replaced: label.replaced.is_likely(), ..count }),
        whole: Chance::new(label.chance.get() * label.whole.get()),
        other: label.other,
        disputed: label.disputed,
        by: label.by,
    })
}

fn written(index: usize, figure: &Figure, label: &CountLabel) -> Option<Candidate> {
    let fate = figure.fate().filter(|&fate| label.fate == Some(fate))?;
    let of_fighters = fate == Fate::Killed && figure.group == Some(Group::Attackers);
    let casualty = match label.stated {
        Some(claim) => Some(claim.casualty).filter(|_| matches!(claim.role, Role::Total | Role::Replaced))?,
        None if of_fighters && label.by == Origin::BuiltIn => return None,
        None => Some(fate.entry()).filter(|_| label.whole.get() >= LEAST_WHOLE)?,
    };
    let count = made!(Count {
        casualty,
        value: figure.value.filter(|value| value.fract() == 0.0)? as u64,
        bound: figure.bound,
        up_to: figure.high.filter(|_| figure.bound == Bound::Range).map(|high| high as u64),
        figures: vec![index],
        attribution: figure.attribution,
        update: figure.coverage.as_ref().is_some_and(|coverage| coverage.order > Order::Unmarked),
        rule: if label.by == Origin::Reviewer { REVIEWER } else { "stated" }.into(),
    });
    Some(by_label(count, label))
}

fn tallied(tally: &Tally, of_harm: &[Option<usize>], all: &[Figure], labels: &[CountLabel]) -> Candidate {
    let figures: Vec<usize> = tally.harms.iter().filter_map(|&harm| of_harm[harm]).collect();
    let terms = || figures.iter().filter_map(|&figure| Some(&labels[all[figure].label?]));
    made!(Candidate {
        whole: terms().map(|label| label.whole).max().unwrap_or_default(),
        other: terms().map(|label| label.other).max().unwrap_or_default(),
        tallied: true,
        count: made!(Count {
            casualty: tally.casualty,
            value: tally.value,
            bound: tally.bound,
            up_to: tally.up_to,
            attribution: figures.iter().find_map(|&figure| all[figure].attribution),
            figures,
            update: tally.update,
            rule: tally.rule.into(),
        }),
    })
}

/// Adds a figure that a reviewer calls a separate group to the report's other people of that entry.
fn add_term(found: &mut Vec<Candidate>, index: usize, figure: &Figure, claim: Claim) {
    let Some(value) = claim.value else { return };
    let others = (0..found.len()).filter(|&at| found[at].count.casualty == claim.casualty && !found[at].count.replaced);
    let others = others.filter(|&at| found[at].tallied || found[at].whole.is_likely());
    let others = others.max_by_key(|&at| (found[at].by, found[at].tallied, found[at].whole)).map(|at| found.remove(at));
    let mut count = others
        .map_or_else(|| made!(Count { casualty: claim.casualty, attribution: figure.attribution }), |it| it.count);
    if count.up_to.is_some() || claim.up_to.is_some() {
        count.up_to = Some(count.up_to.unwrap_or(count.value).saturating_add(claim.up_to.unwrap_or(value)));
    }
    (count.value, count.bound) = (count.value.saturating_add(value), joined_bound(count.bound, claim.bound));
    count.figures.push(index);
    count.rule = REVIEWER.into();
    found.push(made!(Candidate { count, whole: Chance::CERTAIN, tallied: true, by: Origin::Reviewer }));
}

/// For a headline that is not English.
pub(crate) fn stated_in_title(labels: &Labels) -> Vec<Candidate> {
    let whole = labels.counts.iter().filter(|label| label.in_title && label.whole.is_likely());
    let candidate = |label: &CountLabel| {
        let Claim { casualty, value, bound, up_to, .. } = label.stated?;
        let rule = IN_HEADLINE.into();
        Some(by_label(made!(Count { casualty, value: value?, bound, up_to, rule, in_title: Some(label.span) }), label))
    };
    whole.filter_map(candidate).collect()
}

pub(crate) fn in_title(text: &Labelled<'_, '_>, title: &str) -> Vec<Candidate> {
    if text.labels.counts.first().is_none_or(|label| !label.in_title) {
        return Vec::new();
    }
    let (headline, offsets) = (Document::parse(title, None, text.document.lexicon), Offsets::new(title));
    let counts = headline.quantities.iter().filter_map(|quantity| {
        let span = offsets.span(headline.bytes(&quantity.tokens));
        let label = &text.labels.counts[text.labels.find_count(span, true).ok()?];
        let bound = quantity.bound;
        let count = made!(Count {
            casualty: label.fate.filter(|_| label.whole.get() >= LEAST_WHOLE)?.entry(),
            value: quantity.value.filter(|value| value.fract() == 0.0)? as u64,
            bound,
            up_to: quantity.high.filter(|_| bound == Bound::Range).map(|high| high as u64),
            rule: IN_HEADLINE.into(),
            in_title: Some(span),
        });
        Some(by_label(count, label))
    });
    counts.collect()
}

/// Points each replaced count, and each that a reviewer calls a subset, at the likeliest count that stands.
fn link(figures: &mut [Figure], labels: &[CountLabel], candidates: &mut [Candidate]) {
    let standing = [Fate::Killed, Fate::Wounded, Fate::Missing].map(|fate| {
        let own = candidates.iter().rev().filter(|it| it.count.casualty == fate.entry() && !it.count.replaced);
        let best = own
            .filter(|it| it.count.in_title.is_none() && (it.tallied || it.whole.is_likely()))
            .max_by_key(|it| (it.by, it.whole))?;
        Some((*best.count.figures.first()?, best.count.value as f64))
    });
    // With nothing to replace it, a count stands.
    for Candidate { count, .. } in candidates.iter_mut().filter(|it| it.by == Origin::BuiltIn) {
        count.replaced &=
            standing[count.casualty.fate() as usize].is_some_and(|(_, value)| value != count.value as f64);
    }
    for figure in figures {
        let Some((label, fate)) = figure.label.map(|at| &labels[at]).zip(figure.fate()) else { continue };
        let standing = standing[fate as usize].filter(|&(_, value)| Some(value) != figure.value).map(|(at, _)| at);
        if figure.covers == Covers::Whole && label.replaced.is_likely() {
            figure.replaced_by = standing;
        } else if label.stated.is_some_and(|claim| claim.role == Role::Subset) {
            figure.part_of = standing;
        }
    }
}
