//! Judges a sentence as a whole, by the words that it shares with the sources.
//!
//! Words cannot show that a sentence means the same, so the rules are cautious in both directions.
//! Support needs nearly every word, in much the same roles. A complaint needs matter that the sources
//! lack. What lies between is a free rewording: it is `unchecked`, and is left to the meaning pass.

use super::sources::{Near, Place, SourceTexts, holds};
use super::text::{Marks, Stance, Word, negates, stances_on};
use super::{Line, actors, acts, denials, speakers};
use crate::{Note, NoteKind, Record, Span, Verdict};

/// The share of a sentence's words that must be found for it to be supported.
const ENOUGH: f32 = 0.8;
/// With no more than this share found, it is not a rewording.
const TOO_FEW: f32 = 0.5;
/// So many words in a row that no source has are new matter, whatever else the sentence holds.
const NEW_MATTER: usize = 3;
/// Two words stand together within so many telling words.
const CLOSE: usize = 6;
/// A sentence may gather what this many of the sources' sentences say.
const MOST_GATHERED: usize = 3;
/// A sentence with no more telling words than these, beside its names, says only who is blamed and by whom.
const BARE_CHARGE: usize = 6;
const TOO_FREE: &str = "too freely reworded for the rules to judge as a whole";

/// `notes` are those on the sentence's parts. A part at fault speaks for the sentence.
pub fn check(line: &Line<'_>, sources: &SourceTexts<'_>, record: &Record, notes: &[Note]) -> Vec<Note> {
    let of_actors = if line.is_copied() { Vec::new() } else { actors::check(line, record) };
    if !of_actors.is_empty() {
        return of_actors;
    }
    let whole = judge(line, sources, notes).map(|note| match note.verdict {
        // Reports have many words for a claim or a charge.
        Verdict::Unsupported if actors::is_borne_out(line, record) && telling(line, sources).count() <= BARE_CHARGE => {
            Note::new(line.span, Verdict::Unchecked, NoteKind::Statement, TOO_FREE).citing(note.evidence)
        }
        Verdict::Contradicted
            if actors::is_borne_out(line, record)
                && telling(line, sources).count() <= BARE_CHARGE
                && !negates(line.words) =>
        {
            Note::new(line.span, Verdict::Caution, NoteKind::Contested, "one source says this, and another denies it")
                .citing(note.evidence)
        }
        _ => note,
    });
    let is_sound =
        notes.iter().chain(&whole).all(|note| note.verdict > Verdict::Caution && note.kind != NoteKind::Quotation);
    let voice = (is_sound && !line.is_copied()).then(|| speakers::voice(line, sources, notes)).flatten();
    // A sentence that is at fault is not also called supported.
    let whole = whole.filter(|note| voice.is_none() || note.verdict != Verdict::Supported);
    whole.into_iter().chain(voice).collect()
}

fn judge(line: &Line<'_>, sources: &SourceTexts<'_>, notes: &[Note]) -> Option<Note> {
    let note = |verdict, why: &str| Note::new(line.span, verdict, NoteKind::Statement, why);
    if let Some(near) = line.nearest.first().filter(|near| near.verbatim) {
        return notes
            .is_empty()
            .then(|| note(Verdict::Supported, "the source has these words").citing([sources.evidence(near.place)]));
    }
    if notes.iter().any(|note| note.verdict == Verdict::Contradicted) {
        return None;
    }
    if line.words.iter().filter(|word| word.is_telling()).all(|word| word.is(Marks::OPEN))
        && line.words.iter().any(|word| word.is(Marks::OPEN))
    {
        return Some(note(Verdict::Unchecked, "says what is not known, which the rules cannot look up"));
    }
    // Both sides of a dispute deny each other.
    let sets_out_sides = line.words.windows(2).any(|pair| pair[0].is(Marks::DIFFERS) && !pair[1].content)
        && line.words.iter().filter(|word| word.is(Marks::TALLY)).count() > 1;
    if sets_out_sides {
        return Some(note(Verdict::Unchecked, "sets out a dispute, which the rules cannot judge as a whole"));
    }
    if let Some(denial) = denials::check(line, sources) {
        return Some(denial);
    }
    let settled = |word: &Word| notes.iter().any(|note| note.span.overlaps(word.span));
    let is_citation = |word: &Word| sources.is_outlet(word) && sources.places(word.key).is_empty();
    let open: Vec<&Word> =
        line.words.iter().filter(|word| word.is_telling() && !settled(word) && !is_citation(word)).collect();
    if open.is_empty() {
        return None;
    }
    let (gathered, missing) = gather(&open, &line.nearest, sources);
    let evidence = || gathered.iter().map(|&place| sources.evidence(place));
    // A weekday or a year fits too many sentences to vouch for one.
    let is_fact = |note: &&Note| {
        note.verdict >= Verdict::Caution
            && note.verdict != Verdict::Unchecked
            && (note.kind != NoteKind::Date || line.draft.reading.words(note.span).contains([':', '.']))
    };
    let facts = notes.iter().filter(is_fact).count();
    // The verb is the news, so it counts twice; so does a figure or a quotation that was found.
    let weight = |words: &[&Word]| words.iter().map(|word| 1 + usize::from(word.verb)).sum::<usize>() as f32;
    let share = |missing: &[&Word]| 1.0 - weight(missing) / (weight(&open) + 2.0 * facts as f32);
    let absent: Vec<&Word> = missing.iter().copied().filter(|word| sources.places(word.key).is_empty()).collect();
    if facts == 0 && (share(&absent) <= TOO_FEW || share(&missing) < TOO_FEW) {
        let nearest = evidence().take(usize::from(share(&missing) >= 0.3));
        return Some(note(Verdict::Unsupported, "this sentence was not found in the sources").citing(nearest));
    }
    if let Some(new) = new_matter(line, &absent) {
        return Some(crate::made!(Note {
            span: new,
            ..note(Verdict::Unsupported, "this was not found in the sources").citing(evidence().take(1))
        }));
    }
    let unchecked = || note(Verdict::Unchecked, TOO_FREE).citing(evidence());
    let Some(&main) = gathered.first().filter(|_| share(&missing) >= ENOUGH) else { return Some(unchecked()) };
    if let Some(why) = differs_in_stance(line, sources.words(main)) {
        let is_plain = line
            .nearest
            .iter()
            .filter(|near| near.overlap >= TOO_FEW)
            .all(|near| differs_in_stance(line, sources.words(near.place)).is_some());
        return Some(if is_plain && facts == 0 {
            note(Verdict::Unsupported, why).citing(evidence().take(1))
        } else {
            unchecked()
        });
    }
    let same_roles = gathered.iter().all(|place| acts::agree(line, &sources.texts[place.source], place.passage));
    // "Last month" for "last week" is another statement.
    let is_lacking = |word: &Word| !gathered.iter().any(|&place| holds(sources.words(place), word));
    let other_period = line.words.iter().any(|word| word.is(Marks::PERIOD) && !settled(word) && is_lacking(word));
    if !same_roles
        || other_period
        || !holds_together(line, sources, &gathered)
        || missing.iter().any(|word| word.verb || word.numeric || word.capital)
    {
        return Some(unchecked());
    }
    let supported = note(Verdict::Supported, "the sources say this in much the same words").citing(evidence());
    notes.iter().all(|note| note.verdict == Verdict::Supported).then_some(supported)
}

/// The line's telling words that are no names.
fn telling<'l>(line: &Line<'l>, sources: &SourceTexts<'_>) -> impl Iterator<Item = &'l Word> {
    line.words.iter().filter(|word| word.is_telling() && !word.capital && !sources.is_outlet(word))
}

/// A run of words that no source has, or a charge or an arrest that none mentions.
fn new_matter(line: &Line<'_>, absent: &[&Word]) -> Option<Span> {
    let is_absent = |word: &Word| absent.iter().any(|absent| absent.span == word.span);
    let telling: Vec<&Word> = line.words.iter().filter(|word| word.is_telling() && !word.is(Marks::ADVERB)).collect();
    let is_grave = |word: &&Word| word.verb && word.is(Marks::GRAVE);
    let mut runs = telling.chunk_by(|a, b| is_absent(a) == is_absent(b)).filter(|run| is_absent(run[0]));
    let run = runs.find(|run| run.len() >= NEW_MATTER || run.iter().any(is_grave))?;
    Some(Span::new(run[0].span.start, run[run.len() - 1].span.end))
}

/// Whether words that stand together in the line do so in a source, four times in five.
fn holds_together(line: &Line<'_>, sources: &SourceTexts<'_>, gathered: &[Place]) -> bool {
    let telling = |words| -> Vec<&Word> { <[Word]>::iter(words).filter(|word| word.is_telling()).collect() };
    let given: Vec<Vec<&Word>> = gathered.iter().map(|&place| telling(sources.words(place))).collect();
    let mut ours = telling(line.words);
    ours.retain(|word| given.iter().flatten().any(|other| other.key == word.key));
    let is_close = |pair: &[&Word]| {
        let holds_pair = |window: &[&Word]| pair.iter().all(|word| window.iter().any(|other| other.key == word.key));
        given.iter().any(|theirs| theirs.windows(CLOSE.min(theirs.len().max(1))).any(holds_pair))
    };
    let loose = ours.windows(2).filter(|pair| !pair[1].after_pause && !is_close(pair)).count();
    loose * 5 < ours.len().max(1)
}

/// The few sentences that together hold the most of some words, and the words that are left.
fn gather<'w>(words: &[&'w Word], nearest: &[Near], sources: &SourceTexts<'_>) -> (Vec<Place>, Vec<&'w Word>) {
    let (mut gathered, mut missing) = (Vec::new(), words.to_vec());
    while gathered.len() < MOST_GATHERED {
        let gain = |near: &Near| missing.iter().filter(|word| holds(sources.words(near.place), word)).count();
        let Some(best) = nearest.iter().rev().max_by_key(|near| gain(near)).filter(|near| gain(near) > 0) else {
            break;
        };
        missing.retain(|word| !holds(sources.words(best.place), word));
        gathered.push(best.place);
    }
    (gathered, missing)
}

/// Why a sentence with the line's words still does not say what the line says.
fn differs_in_stance(line: &Line<'_>, theirs: &[Word]) -> Option<&'static str> {
    let hedged = line.words.iter().any(|word| word.stance == Stance::Hedged);
    let reported = line.words.iter().any(|word| word.cue || word.is(Marks::REPORTS));
    line.words.iter().filter(|word| word.content).find_map(|word| {
        let given = stances_on(word.key, theirs);
        let only =
            |wanted: &[Stance]| given.clone().next().is_some() && given.clone().all(|given| wanted.contains(&given));
        match word.stance {
            Stance::Denied if !negates(theirs) => Some("this denial was not found in the sources"),
            Stance::Asserted if !negates(line.words) && only(&[Stance::Denied, Stance::Shadowed]) => {
                Some("found in the sources only within a denial")
            }
            Stance::Asserted if !hedged && only(&[Stance::Hedged]) => {
                Some("found in the sources only as possible or planned")
            }
            Stance::Asserted if !hedged && !reported && only(&[Stance::Alleged]) => {
                Some("found in the sources only as an accusation")
            }
            _ => None,
        }
    })
}
