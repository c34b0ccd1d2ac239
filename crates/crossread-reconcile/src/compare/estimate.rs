//! An entry of the record: its low, best and high counts, and whether it can be filed unread.

use super::amount::Fit;
use super::choice::{Choice, Entry};
use super::claim::{Claim, independent};
use super::doc::{counted, distinct, is_within_first};
use super::grade::Grade;
use super::side::{Side, Standing};
use super::thresholds;
use super::weigh::Weighed;
use crate::weights::{About, Signs, Weights, log_odds};
use crate::{Basis, Casualty, Estimate, Origin, made};

/// The entry for the current side. `None` if there is none, or it is only a vague word.
pub(super) fn estimate(weighed: &Weighed<'_>) -> Option<Estimate> {
    let best = weighed.current.map(|at| &weighed.sides[at]).filter(|side| !side.is_vague())?;
    let others = || weighed.standing().filter(|side| !std::ptr::eq(*side, best));
    let backing = others().filter(|side| !side.is_vague() && side.amount.supports(best.amount));
    let backers: Vec<&Claim<'_>> = best.claims.iter().chain(backing.flat_map(|side| &side.claims)).collect();
    let (reports, sources) =
        (distinct(backers.iter().map(|claim| claim.doc.index)), independent(backers.iter().copied()));
    let in_range = |side: &&Side<'_>| {
        let is_close = (Grade::of(side.chance) == Grade::Evident && 2.0 * side.amount.size() >= best.amount.size())
            || side.amount.fit(best.amount).holds();
        !side.is_vague() && (side.standing == Standing::Disputes || (side.grade.is_likely() && is_close))
    };
    let range = || others().filter(in_range).chain([best]).map(|side| side.amount);
    let basis = match () {
        () if !weighed.in_dispute().is_empty() => Basis::BestSupported,
        () if weighed.sides.iter().any(Side::is_replaced) => Basis::Latest,
        () if others().any(|side| !side.is_vague()) => Basis::Likeliest,
        () => Basis::Only,
    };
    let side_of = |claim: &Claim<'_>| usize::from(claim.amount.fit(best.amount) != Fit::Same);
    Some(made!(Estimate {
        low: range().map(|amount| amount.value as u64).min()?,
        best: best.amount.value as u64,
        high: range().map(|amount| amount.up_to.unwrap_or(amount.value) as u64).max()?,
        bound: best.amount.bound,
        reports,
        sources,
        basis: Some(basis),
        why: format!("{}: {}, {}", basis.describe(), counted(reports, "report"), counted(sources, "source")),
        look_at: Some("whether it counts the whole group".into()),
        evidence: backers.iter().flat_map(|claim| claim.evidence(side_of(claim))).collect(),
    }))
}

/// Marks an entry as sure, or says what to look at. `doubtful` are the sides that were set aside as no totals.
pub(super) fn mark_sure(
    estimate: &mut Estimate,
    (weighed, doubtful): (&Weighed<'_>, &[Side<'_>]),
    (entry, choice): (Entry<'_>, Choice),
    weights: &Weights,
) {
    let Some(best) = weighed.current.map(|at| &weighed.sides[at]) else { return };
    let Entry { casualty, voices, .. } = entry;
    let unsettled = || {
        weighed
            .standing()
            .chain(doubtful)
            .filter(|side| !side.withdrawn && side.chance > 0.1 && !side.amount.fit(best.amount).holds())
    };
    let higher =
        unsettled().filter(|side| side.amount.size() > best.amount.size()).max_by(|a, b| a.chance.total_cmp(&b.chance));
    let lower =
        unsettled().find(|side| side.amount.size() < best.amount.size() && side.chance > 0.5 && !side.is_vague());
    let all = |holds: fn(&Claim<'_>) -> bool| best.claims.iter().all(holds);
    let disputed = !weighed.in_dispute().is_empty();
    let (derived, described) =
        (all(|claim| claim.derived), all(|claim| claim.figures.iter().all(|it| it.setting.described)));
    let in_title = all(|claim| claim.in_title.is_some());
    let unread = best.claims.iter().any(|claim| !claim.doc.reading.unread.is_empty());

    let mut signs = Signs::new();
    signs.measure("clearly the best", log_odds(choice.chance) / 2.0);
    signs.measure("seems whole", log_odds(best.chance) / 2.0);
    let few = best
        .claims
        .iter()
        .filter(|claim| !claim.is_deep())
        .filter_map(|claim| entry.few(claim.doc, best.amount.value))
        .reduce(f32::max);
    signs.measure("its report seems to count so many", few.map_or(0.0, |few| 2.0 * few - 2.0));
    signs.measure("a higher count may be whole", higher.map_or(0.0, |side| 1.0 + side.chance));
    signs.measure("voices", (best.voices as f32).ln());
    signs.measure("its share of the voices with a count", 2.0 * best.voices as f32 / weighed.voices().max(1) as f32);
    signs.note([
        ("one of several reports gives it", best.voices == 1 && voices > 1),
        (
            "in a report's opening",
            best.claims
                .iter()
                .any(|claim| claim.figures.iter().any(|it| is_within_first(3, claim.doc.reading, it.span))),
        ),
        ("only deep in its reports", all(|claim| claim.is_deep())),
        ("of the missing", casualty == Casualty::Missing),
        ("of nobody", best.amount.value == 0.0),
        ("worked out", derived),
        ("told one by one", described),
        ("its report's people add up to it", best.claims.iter().any(|it| it.candidate.is_some_and(|it| it.tallied))),
        (
            "in a headline",
            (entry.docs.iter().flat_map(|doc| &doc.reading.candidates)).any(|it| {
                it.count.in_title.is_some() && (it.count.casualty, it.count.value) == (casualty, estimate.best)
            }),
        ),
        ("a lower count stands", lower.is_some()),
        ("replaces another", weighed.sides.iter().any(Side::is_replaced)),
        ("of the wounded", casualty == Casualty::Wounded),
        ("its report has sentences that were not understood", unread),
    ]);
    let about = || About { casualty: Some(casualty), values: vec![Some(estimate.best)], ..About::default() };
    let is_rivalled = weighed.standing().any(|side| {
        (estimate.low..=estimate.high).contains(&(side.amount.value as u64))
            && side.grade.is_likely()
            && !side.is_vague()
            && !side.amount.fit(best.amount).holds()
    });
    estimate.sure = match choice.by {
        Origin::Model => !disputed && choice.chance >= thresholds::SURE_TOLL,
        _ => !disputed && !is_rivalled && !in_title && weights.chance("sure", &signs, about) >= thresholds::SURE_TOLL,
    };
    estimate.signs = choice.signs;
    estimate.look_at = (!estimate.sure).then(|| match (higher, lower) {
        _ if disputed => "the sources differ".to_owned(),
        _ if in_title => "only the headline gives it".to_owned(),
        (Some(higher), _) if higher.is_vague() => "a vague count is higher".to_owned(),
        (Some(higher), _) => format!("whether {} is the whole count", higher.amount),
        _ if all(|claim| claim.worked_out_by().is_some()) => "worked out from how many were there".to_owned(),
        _ if derived => "added up from parts; nobody gives the total".to_owned(),
        _ if described => "counted from the people described".to_owned(),
        (_, Some(lower)) => format!("whether {} is an older count or a newer one", lower.amount),
        _ if Grade::of(best.chance) < Grade::Evident => "whether it counts everyone".to_owned(),
        _ if weighed.sides.iter().any(Side::is_replaced) => "whether it is the latest count".to_owned(),
        _ if best.voices == 1 => "it rests on one report".to_owned(),
        _ => "whether a report counts more".to_owned(),
    });
}
