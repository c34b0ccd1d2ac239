//! Judges whether someone may be named as a victim, with every mention of the name in view.

use rustc_hash::{FxHashMap, FxHashSet};

use super::doc::{Doc, distinct, is_within_first};
use crate::weights::{About, Signs, Weights, log_odds};
use crate::{Chance, Fate, NameKind, NamedVictim};

/// So many of a report's names are set against its toll.
const MOST_RANKED: usize = 64;

/// The voices that use each name that may be a victim's.
pub(super) struct Uses<'a>(FxHashMap<&'a str, Use>);

#[derive(Default)]
struct Use {
    anyhow: FxHashSet<usize>,
    as_speaker: bool,
    as_person: bool,
}

impl<'a> Uses<'a> {
    pub fn new(docs: &[Doc<'a>]) -> Self {
        let named = docs.iter().flat_map(|doc| &doc.reading.named.victims).filter_map(|it| it.victim.name.as_deref());
        let mut names: FxHashMap<_, _> = named.map(|name| (name, Use::default())).collect();
        for doc in docs {
            for speaker in doc.reading.attributions.iter().filter_map(|said| said.speaker.as_deref()) {
                names.get_mut(speaker).into_iter().for_each(|uses| uses.as_speaker = true);
            }
            for name in &doc.reading.names {
                if let Some(uses) = names.get_mut(doc.reading.words(name.span)) {
                    uses.anyhow.insert(doc.voice);
                    uses.as_person |= name.kind == NameKind::Person;
                }
            }
        }
        Self(names)
    }
}

/// The chance that the person of these mentions met the fate that the likeliest of them gives.
pub(super) fn chance(mentions: &[(&Doc<'_>, &NamedVictim)], uses: &Uses<'_>, weights: &Weights) -> f32 {
    let Some(&(_, likeliest)) = mentions.iter().max_by_key(|(_, it)| it.best) else { return 0.0 };
    let (fate, name) = (likeliest.victim.fate, likeliest.victim.name.as_deref().unwrap_or(""));
    // A reviewer or a second reader has said so, or a result without labels has.
    let is_settled = |doc: &Doc<'_>| {
        doc.reading.labels.are_absent()
            || doc.model().is_some()
            || doc.reading.labels.counts.iter().any(|it| it.stated.is_some())
    };
    if mentions.iter().any(|(doc, it)| it.mean == Chance::CERTAIN && is_settled(doc)) {
        return 1.0;
    }
    let alike = || mentions.iter().filter(|(_, it)| it.victim.fate == fate);
    let naming: FxHashSet<_> =
        mentions.iter().filter(|(_, it)| it.best.is_likely()).map(|(doc, _)| doc.voice).collect();
    let blank = Use::default();
    let uses = uses.0.get(name).unwrap_or(&blank);
    let mut signs = Signs::new();
    signs.measure("its likeliest mention", log_odds(likeliest.best.get()) / 2.0);
    signs.measure(
        "all its mentions in one report",
        log_odds(alike().map(|(_, it)| it.mean.get()).fold(0.0, f32::max)) / 2.0,
    );
    signs.measure(
        "voices that name them so",
        (distinct(alike().filter(|(_, it)| it.best.is_likely()).map(|(doc, _)| doc.voice)).max(1) as f32).ln(),
    );
    signs.measure("voices that name them otherwise", (uses.anyhow.difference(&naming).count() as f32).ln_1p());
    signs.measure(
        "no real event",
        2.0 * mentions.iter().map(|(doc, _)| 1.0 - doc.reading.labels.real.get()).fold(1.0, f32::min),
    );
    let passages = || alike().filter_map(|(doc, it)| Some((*doc, *it.victim.spans.first()?)));
    let background = passages().map(|(doc, span)| doc.background_chance(span)).fold(1.0, f32::min);
    signs.measure("in a sentence about another event", log_odds(background.max(0.01)) / 2.0 + 2.0);
    let otherwise = mentions.iter().filter(|(_, it)| it.victim.fate != fate).map(|(_, it)| it.best.get());
    signs.measure("another report gives another fate", 2.0 * otherwise.fold(0.0, f32::max));
    signs.measure(
        "more are named so than its report counts",
        alike().map(|(doc, it)| surplus(doc, it)).fold(2.0, f32::min),
    );
    signs.note([
        ("early in a report", passages().any(|(doc, span)| is_within_first(5, doc.reading, span))),
        ("dead, and yet a speaker", fate == Fate::Killed && uses.as_speaker),
        ("no person's name", !uses.as_person),
        ("a name of one word", !name.contains(' ')),
        ("not dead", fate != Fate::Killed),
        ("has an age", mentions.iter().any(|(_, it)| it.victim.age.is_some())),
        ("the report counts nobody of this fate", alike().all(|(doc, _)| doc.reading.toll.get(fate.entry()) < Some(1))),
    ]);
    let about = || About { casualty: Some(fate.entry()), names: vec![name.to_owned()], ..About::default() };
    weights.chance("victim", &signs, about)
}

/// From 0 to 2: how far a report's toll falls short of the names that are at least as likely to have this one's fate.
fn surplus(doc: &Doc<'_>, named: &NamedVictim) -> f32 {
    let fate = named.victim.fate;
    let is_as_likely = |it: &&NamedVictim| {
        it.victim.name.is_some() && it.victim.fate == fate && it.best.get() >= named.best.get() - 0.01
    };
    let rank = doc.reading.named.victims.iter().take(MOST_RANKED).filter(is_as_likely).count() as f32;
    doc.reading.toll.get(fate.entry()).map_or(0.0, |toll| (2.0 * (rank / (toll as f32).max(1.0)).ln()).clamp(0.0, 2.0))
}
