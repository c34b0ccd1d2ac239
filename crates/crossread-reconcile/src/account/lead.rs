//! Chooses the reports' own sentences that best say what happened.

use super::retold::Retold;
use super::{Account, MOST_CITED};
use crate::wording::Part;
use crate::{Casualty, NameKind, Reading, Span, Tag};

/// A report says what happened in its first sentences of prose.
const LEAD_SENTENCES: usize = 3;
const FIRST_SENTENCES: usize = 6;
/// A shorter sentence says no more than one that is built from the record.
const TELLS_MORE: usize = 17;
/// From here on, each word costs a sentence a little.
const LONG: usize = 32;
/// A particular is worth a sentence of its own from this weight, which one report alone seldom gives it.
const WORTH_A_SENTENCE: f32 = 0.8;
const PLAINLY: f32 = 0.9;

/// An early sentence that tells of the event and its place, with the death toll if there is one.
///
/// One without the toll is as often a caption, a forecast or a later turn of the story.
pub fn opening<'a>(account: &Account<'a>) -> Option<Retold<'a>> {
    let has_dead = account.comparison.record.killed.as_ref().is_some_and(|it| it.best > 0);
    let openings = reports(account).flat_map(|reading| {
        let own = prose(reading).take(if has_dead { FIRST_SENTENCES } else { 1 }).enumerate();
        own.filter_map(move |(rank, sentence)| Some((rank, Retold::of(account, reading, sentence)?)))
    });
    let openings = openings.filter(|(_, it)| {
        it.length() >= TELLS_MORE
            && (!has_dead || it.gives(account, Casualty::Killed))
            && says_what_and_where(account, it)
    });
    let scored = openings.map(|(rank, it)| (worth(account, &it) - (rank as f32).ln_1p(), it));
    scored.reduce(|best, next| if next.0 > best.0 { next } else { best }).map(|(_, it)| it)
}

/// An early sentence with a particular that the account has so far left out: most often the cause.
pub fn sequel<'a>(account: &Account<'a>) -> Option<Retold<'a>> {
    let told = account.sentences.iter().map(|it| it.text.to_lowercase()).collect::<Vec<_>>().join(" ");
    let is_told = |reading: &Reading, span| {
        reading.words(span).rsplit([' ', '-']).next().is_some_and(|head| told.contains(&head.to_lowercase()))
    };
    let least = WORTH_A_SENTENCE.max(account.particulars.first()?.weight / 2.0);
    let weighty = account.particulars.iter().filter(|thing| thing.weight >= least);
    let mut untold = weighty.filter(|thing| !thing.mentions.iter().any(|(reading, it)| is_told(reading, it.span)));
    untold.find_map(|thing| {
        let is_early = |reading, span| prose(reading).take(LEAD_SENTENCES).any(|early| early.contains(span));
        let mentions = thing.mentions.iter().filter(|(reading, it)| it.chance >= 0.5 && is_early(reading, it.span));
        let retold = mentions.filter_map(|(reading, it)| {
            Retold::of(account, reading, it.span).filter(|retold| retold.span.contains(it.span))
        });
        let is_new = |it: &Retold<'_>| it.counts_nobody() && !account.has_retold(&it.evidence());
        // After a report's own opening, a sentence that names the event again says little else.
        let is_plain = thing.mentions.iter().any(|(_, it)| it.part == Part::Other && it.chance >= PLAINLY);
        let is_of_it = |it: &Retold<'_>| match it.reading.event.kind.is_some_and(|kind| it.span.contains(kind.span)) {
            true => account.retold.is_empty(),
            false => is_plain,
        };
        retold.filter(|it| is_new(it) && is_of_it(it)).min_by_key(Retold::length)
    })
}

/// The latest original first, each before its copies and rewrites.
fn reports<'a>(account: &Account<'a>) -> impl Iterator<Item = &'a Reading> {
    let ids = account.comparison.origins.iter().rev().take(MOST_CITED).flat_map(|ids| ids.iter().take(MOST_CITED));
    ids.filter_map(|id| account.reports.get(id.as_str()).copied())
}

fn prose(reading: &Reading) -> impl Iterator<Item = Span> {
    let is_prose = |span: &Span| {
        let words = reading.words(*span);
        words.trim_end_matches(['"', '”', '’']).ends_with('.') && words.split_whitespace().nth(5).is_some()
    };
    reading.sentences.iter().copied().take(4 * FIRST_SENTENCES).filter(is_prose)
}

fn says_what_and_where(account: &Account<'_>, lead: &Retold<'_>) -> bool {
    let (reading, span) = (lead.reading, lead.span);
    let is_labelled = |tag| reading.labels.chance(span, tag).is_likely();
    let names_kind = reading.event.kind.is_some_and(|kind| span.contains(kind.span));
    let record = &account.comparison.record;
    let needs_place = record.place.is_some() && !record.kind.is_some_and(super::setting::is_weather);
    let is_placed = is_labelled(Tag::Scene) || places(lead) > 0 || !needs_place;
    is_placed && (names_kind || (is_labelled(Tag::What) && lead.gives(account, Casualty::Killed)))
}

fn places(lead: &Retold<'_>) -> usize {
    lead.reading.names.iter().filter(|it| it.kind == NameKind::Place && lead.span.contains(it.span)).count()
}

fn worth(account: &Account<'_>, lead: &Retold<'_>) -> f32 {
    let top = account.particulars.first().map_or(1.0, |it| it.weight);
    let is_here = |own: &Reading, span| std::ptr::eq(own, lead.reading) && lead.span.contains(span);
    let told = account.particulars.iter().filter(|thing| thing.mentions.iter().any(|(own, it)| is_here(own, it.span)));
    let signs = [
        (0.3, lead.gives(account, Casualty::Wounded)),
        (0.4, lead.has_speaker()),
        (0.4, lead.has_speaker() || account.outlet(&lead.evidence()).is_some()),
        (0.7, lead.reading.labels.chance(lead.span, Tag::Day).is_likely()),
        (0.7, lead.reading.labels.chance(lead.span, Tag::Scene).is_likely()),
        (0.3, places(lead) > 1),
    ];
    let length = 0.03 * lead.length().saturating_sub(LONG) as f32;
    told.map(|thing| thing.weight / top).sum::<f32>() + signs.iter().filter(|it| it.1).map(|it| it.0).sum::<f32>()
        - length
}
