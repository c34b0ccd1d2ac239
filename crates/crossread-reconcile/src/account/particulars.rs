//! What happened, beyond its kind: the site, the means and the size, pooled over the reports and in their own words.

use std::collections::BTreeMap;

use super::prose::Source;
use super::{Account, MOST_CITED};
use crate::wording::{Key, Part, Particular};
use crate::{Casualty, Evidence, Reading, Span, Tag};

/// A particular is told if its chances, one for each report, add up to this.
const LEAST_WEIGHT: f32 = 0.5;
const WORTH_QUOTING: f32 = 0.6;
const MOST_TOLD: usize = 4;
/// A report says what happened early, and a longer sentence says much else.
const FIRST_SENTENCES: usize = 6;
const LENGTHS: std::ops::RangeInclusive<usize> = 7..=42;
/// What each word costs a sentence, against the weight of the particulars that it tells.
const WORD_COST: f32 = 0.01;
/// From this chance a sentence may be about another event, or name a victim or a doer.
const DOUBT: f32 = 0.2;
/// A sentence that opens so leans on the one before it.
const LEANING: &str = "But And It Its He His She Her They Their This That These Those There Then However Meanwhile Also Another Other We I";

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

/// Quotes the sentence that best tells what the account so far has left out.
pub fn write(account: &mut Account<'_>) {
    let told = account.sentences.iter().map(|it| it.text.to_lowercase()).collect::<Vec<_>>().join(" ");
    let is_told = |(reading, it): &(&Reading, Particular)| {
        reading.words(it.span).rsplit([' ', '-']).next().is_some_and(|head| told.contains(&head.to_lowercase()))
    };
    let top = account.particulars.first().map_or(1.0, |it| it.weight);
    let weighty = account.particulars.iter().filter(|thing| thing.weight >= WORTH_QUOTING.max(top / 2.0));
    let untold: Vec<_> = weighty.filter(|thing| !thing.mentions.iter().any(is_told)).collect();
    let worth = |&(reading, passage): &(&Reading, Span)| {
        let tells = |thing: &&&Pooled<'_>| {
            thing.mentions.iter().any(|(own, it)| std::ptr::eq(*own, reading) && passage.contains(it.span))
        };
        let weight: f32 = untold.iter().filter(tells).map(|thing| thing.weight / top).sum();
        weight - WORD_COST * reading.words(passage).split_whitespace().count() as f32
    };
    let mentions = untold.iter().flat_map(|thing| &thing.mentions);
    let passages = mentions.filter_map(|(reading, it)| Some((*reading, quotable(account, reading, it.span)?)));
    let best = passages.rev().max_by(|a, b| worth(a).total_cmp(&worth(b))).filter(|best| worth(best) > 0.0);
    let Some((reading, passage)) = best else { return };
    let cited = cite(reading, passage);
    let words = reading.words(passage).split_whitespace().collect::<Vec<_>>().join(" ");
    let outlet = account.outlet(&cited).unwrap_or(Source::Report);
    account.say(&format!("“{words},” {} {}", outlet.subject(false), outlet.verb()), None, [&cited]);
}

/// The sentence around some words, without its stop and any toll at its end, if it can stand alone and beside the record.
fn quotable(account: &Account<'_>, reading: &Reading, words: Span) -> Option<Span> {
    let sentence = reading.sentence_of(words);
    let text = reading.words(sentence).trim_end().strip_suffix('.')?;
    let tails = [", killing ", ", leaving ", ", injuring ", ", wounding ", ", according to "];
    let cut = tails.iter().filter_map(|tail| text.find(tail)).min();
    let said = text.rfind(", ").filter(|_| text.ends_with(" said") || text.ends_with(" reported"));
    let text = &text[..cut.or(said).unwrap_or(text.len())];
    let passage = Span::new(sentence.start, sentence.start + text.chars().count());
    let is_doubtful = reading.labels.within(passage).any(|label| {
        let is_harmless = matches!(label.tag, Tag::What | Tag::Scene | Tag::Day);
        !is_harmless && label.chance.get() >= DOUBT
    });
    let is_filed = |figure: &crate::Figure| {
        let entry = figure.fate().map_or(Casualty::Killed, |fate| fate.entry());
        account.comparison.record.get(entry).is_some_and(|it| Some(it.best as f64) == figure.value)
    };
    let figures = crate::check::text::within(&reading.figures, passage, |figure| figure.span);
    let opener = text.split([' ', ',']).next()?;
    let is_fit = reading.sentences.iter().take(FIRST_SENTENCES).any(|&early| early == sentence)
        && passage.contains(words)
        && LENGTHS.contains(&text.split_whitespace().count())
        && text.starts_with(char::is_uppercase)
        && !text.contains(['"', '“', '”', '(', '[', '|', '`', ':', '\n'])
        && !text.contains(" said")
        && reading.times.iter().all(|time| time.span.start != passage.start)
        && !LEANING.split(' ').any(|word| word == opener)
        && figures.iter().filter(|it| it.is_casualty() && !it.setting.described).all(is_filed);
    (is_fit && !is_doubtful).then_some(passage)
}

/// Whether a particular can be the subject of the opening, for an event of some kind.
pub fn names_event(found: &Particular, kind: crate::EventKind) -> bool {
    let is_compound = found.words.split([' ', '-']).count() > 2;
    match found.part {
        // "Rocket fire" is no one thing.
        Part::Event(_) if kind.is_violence() && found.words.ends_with(" fire") => false,
        // "Shelling" and "flooding" take no article, and the kind says as much.
        Part::Event(Some(own)) => {
            (own == kind && (is_compound || !found.words.ends_with("ing"))) || (is_compound && kind.explains(own))
        }
        Part::Event(None) => is_compound,
        _ => false,
    }
}
