//! From the labels of counts to a reading's figures, candidate counts, victims and incidents.

use crossread_find::chunks::Link;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::background::Background;
use crate::tolls::counts::Counter;
use crate::tolls::harm::Construction;
use crate::tolls::harm::{self, Harm, State};
use crate::tolls::people::Who;
use crate::tolls::qualifiers::{Opening, Qualifiers};
use crate::tolls::{candidates, figures, parties, sources, unread};
use crate::{CountLabel, Covers, Fate, Labelled, Origin, Reading, Scope};
use crate::{incidents, victims};

/// Fills in the figures and all that rests on them. `foreign` says for each sentence whether it is not English.
pub(crate) fn read(text: &Labelled<'_, '_>, title: &str, foreign: &[bool], reading: &mut Reading) -> Background {
    let document = text.document;
    let mut background = Background::of(text);
    let mut harms = harm::find(document);
    harms.retain(|harm| !foreign[harm.sentence]);
    let unread = unread::find(document, &harms);
    add_labelled(text, &mut harms);
    follow_labels(text, &background, &mut harms);
    background.find_lead(document, &harms);
    number_speakers(text, reading, &mut harms);

    let (harms, parties) = (&harms[..], &parties::resolve(document, &harms));
    let tallies = Counter { document, harms, parties, lead: background.lead }.count();
    let qualifiers =
        &Qualifiers { document, offsets: text.offsets, opening: Opening::new(document, background.lead, title) };
    let writer = figures::Writer { text, qualifiers, background: &background, harms, parties, foreign };
    let (figures, of_harm) = writer.write(&tallies);
    reading.figures = figures;
    sources::attribute(text, reading);
    candidates::list(text.labels, candidates::in_title(text, title), (&tallies, &of_harm), reading);
    incidents::list(document, reading);
    reading.named.victims = victims::find(text, harms, parties);

    let sentences = 0..document.sentences.len();
    reading.background = sentences.filter(|&at| background.covers(at)).map(|at| reading.sentences[at]).collect();
    let counted: FxHashSet<_> =
        reading.figures.iter().filter(|it| it.label.is_some()).map(|it| reading.sentence_of(it.span)).collect();
    let unread =
        unread.into_iter().filter(|&at| !background.covers(at) && !foreign[at]).map(|at| reading.sentences[at]);
    reading.unread = unread.filter(|sentence| !counted.contains(sentence)).collect();
    background
}

/// Gives a harm to each number that is labelled as casualties, where the parser found no word of harm for it.
fn add_labelled(text: &Labelled<'_, '_>, harms: &mut Vec<Harm>) {
    let syntax = &text.document.syntax;
    let told: FxHashSet<_> = harms.iter().map(|harm| harm.who.noun).collect();
    let numbered: FxHashSet<_> = harms.iter().filter_map(|harm| harm.who.quantity).collect();
    for (index, noun) in syntax.nouns.iter().enumerate().filter(|(index, _)| !told.contains(index)) {
        let Some(quantity) = noun.quantity.filter(|quantity| !numbered.contains(quantity)) else { continue };
        let tokens = &text.document.quantities[quantity].tokens;
        let label = text.labels.find_count(text.span(tokens), false).map(|at| &text.labels.counts[at]);
        let Some(fate) = label.ok().and_then(|label| label.fate) else { continue };
        let who = Who::of(text.document, index);
        let whole = if let Link::Subset(whole) = noun.link { Some(whole) } else { None };
        if who.quantity == Some(quantity) {
            harms.push(Harm {
                whole,
                ..Harm::new(who, state_of(fate), noun.sentence, tokens.clone(), Construction::Labelled)
            });
        }
    }
    // A whole comes before its parts.
    harms.sort_by_key(|harm| (harm.sentence, harm.who.noun.max(harm.whole.unwrap_or(0)), harm.whole.is_some()));
}

/// Gives each harm the fate and the event of its label, and drops those that are labelled as no casualties.
fn follow_labels(text: &Labelled<'_, '_>, background: &Background, harms: &mut Vec<Harm>) {
    let mut first_harms = FxHashSet::default();
    harms.retain_mut(|harm| {
        let span = text.span(&harm.counted(text.document));
        harm.label = text.labels.find_count(span, false).ok();
        harm.scope = background.scope(harm.sentence);
        let Some((at, label)) = harm.label.map(|at| (at, &text.labels.counts[at])) else {
            return text.labels.cut_at.is_none_or(|cut| span.start < cut);
        };
        let Some(fate) = label.fate else { return false };
        harm.scope = if label.covers().0 == Covers::Other { Scope::Background } else { Scope::Main };
        harm.reviewed = label.by == Origin::Reviewer;
        if first_harms.insert(at) && settles_fate(label, harm) && harm.state.fate() != Some(fate) {
            harm.state = state_of(fate);
        }
        true
    });
}

/// "Five were shot" and "no casualties" take in several fates, and a label has only one.
/// Someone who is told of without a number has the fate of each mention in turn.
fn settles_fate(label: &CountLabel, harm: &Harm) -> bool {
    label.by > Origin::BuiltIn || (harm.who.quantity.is_some() && label.covers().0 != Covers::Unclear)
}

fn state_of(fate: Fate) -> State {
    match fate {
        Fate::Killed => State::Killed,
        Fate::Missing => State::Missing,
        _ => State::Wounded,
    }
}

fn number_speakers(text: &Labelled<'_, '_>, reading: &Reading, harms: &mut [Harm]) {
    let mut speakers = FxHashMap::default();
    for harm in harms {
        let (speaker, next) =
            (reading.speaker(text.sources[harm.cue.end - 1].map(|said| said as usize)), speakers.len());
        harm.speaker = speaker.map(|speaker| *speakers.entry(speaker).or_insert(next));
    }
}
