//! What happened, beyond its kind: the site, the means and the size, pooled over the reports and in their own words.

use std::collections::BTreeMap;

use super::MOST_CITED;
use crate::wording::{Key, Part, Particular};
use crate::{Evidence, Reading, Span};

/// A particular is told if its chances, one for each report, add up to this.
const LEAST_WEIGHT: f32 = 0.5;
const MOST_TOLD: usize = 4;

/// One thing, with each mention of it.
pub struct Pooled<'a> {
    pub weight: f32,
    pub mentions: Vec<(&'a Reading, Particular)>,
}

/// The weightiest first. A copy adds nothing.
pub fn pool<'a>(originals: impl Iterator<Item = &'a Reading>) -> Vec<Pooled<'a>> {
    let mut things = BTreeMap::<Key, Vec<_>>::new();
    for reading in originals.take(MOST_CITED) {
        for found in reading.terms.language.iter().flat_map(|language| language.particulars(reading)) {
            things.entry(found.key).or_default().push((reading, found));
        }
    }
    let pooled = things.into_values().map(|mentions: Vec<(&Reading, Particular)>| {
        let reports = mentions.chunk_by(|a, b| std::ptr::eq(a.0, b.0));
        Pooled { weight: reports.map(|own| own.iter().map(|it| it.1.chance).fold(0.0, f32::max)).sum(), mentions }
    });
    let mut pooled: Vec<_> = pooled.filter(|it| it.weight >= LEAST_WEIGHT).collect();
    pooled.sort_by(|a, b| b.weight.total_cmp(&a.weight));
    let top = pooled.first().map_or(0.0, |it| it.weight);
    pooled.retain(|it| 3.0 * it.weight >= top);
    pooled.truncate(MOST_TOLD);
    pooled
}

/// The best supported phrase of a sort, and its words in a report.
pub fn phrase(pooled: &[Pooled<'_>], is_wanted: impl Fn(&Particular) -> bool) -> Option<(String, Evidence)> {
    pooled.iter().find_map(|thing| {
        let wanted = || thing.mentions.iter().filter(|(_, it)| is_wanted(it));
        let support = |words: &str| {
            let chances: f32 = wanted().filter(|(_, it)| it.words == words).map(|(_, it)| it.chance).sum();
            chances.ln_1p() + 0.3 * words.split(' ').count().min(5) as f32
        };
        let (reading, best) = wanted().rev().max_by(|a, b| support(&a.1.words).total_cmp(&support(&b.1.words)))?;
        let is_borne_out = wanted().map(|(_, it)| it.chance).sum::<f32>() >= LEAST_WEIGHT;
        is_borne_out.then(|| (best.words.clone(), cite(reading, best.span)))
    })
}

fn cite(reading: &Reading, span: Span) -> Evidence {
    crate::made!(Evidence { report: reading.report.id.clone(), span })
}

/// Whether a particular can be the subject of the opening, for an event of some kind.
pub fn names_event(found: &Particular, kind: crate::EventKind) -> bool {
    let is_compound = found.words.split([' ', '-']).count() > 2;
    match found.part {
        // "Rocket fire" is no one thing.
        Part::Event(_) if kind.is_violence() && found.words.ends_with(" fire") => false,
        Part::Event(_) if found.words.ends_with("flooding") => false,
        // "Shelling" and "flooding" take no article, and the kind says as much.
        Part::Event(Some(own)) => {
            (own == kind && (is_compound || !found.words.ends_with("ing"))) || (is_compound && kind.explains(own))
        }
        Part::Event(None) => is_compound,
        _ => false,
    }
}
