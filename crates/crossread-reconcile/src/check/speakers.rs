//! Whether the draft gives words to the speaker who has them in the source.
//!
//! A name and a description may be one person, so only two names, or two descriptions with nothing
//! in common, are held to differ.

use super::Line;
use super::sources::{Place, SourceTexts, holds};
use super::text::{Text, Word, within};
use crate::compare::names::PersonName;
use crate::wording::SpeakerWording;
use crate::{Attribution, NameKind, Note, NoteKind, Span, Verdict};

/// A sentence that holds this share of a claim's words makes that claim.
const SAME_CLAIM: f32 = 0.7;

pub fn lost(speaker: &str) -> String {
    format!("rests on one voice, {speaker}, but the draft does not say so")
}

/// A note if a line has lost the one voice that its statement rests on, or names another.
pub fn voice(line: &Line<'_>, sources: &SourceTexts<'_>, notes: &[Note]) -> Option<Note> {
    let is_source = |word: &Word| line.words.iter().any(|other| other.said_in.is_some()) && word.said_in.is_none();
    let claimed: Vec<&Word> = line.words.iter().filter(|word| word.is_telling() && !is_source(word)).collect();
    let share = |place: Place| {
        claimed.iter().filter(|word| holds(sources.words(place), word)).count() as f32 / claimed.len().max(2) as f32
    };
    // The first shared word that a sentence puts in someone's mouth, if it does so with most of them.
    let said = |place: Place| {
        let shared: Vec<&Word> =
            sources.words(place).iter().filter(|word| claimed.iter().any(|own| own.key == word.key)).collect();
        let attributed: Vec<&&Word> = shared.iter().filter(|word| word.said_in.is_some()).collect();
        attributed.first().filter(|_| 3 * attributed.len() >= 2 * shared.len()).map(|word| word.span)
    };
    let speaker_at = |place: Place| sources.texts[place.source].attribution_at(said(place)?)?.speaker.as_deref();
    let places = line.nearest.iter().map(|near| near.place);
    let main = places
        .clone()
        .rev()
        .max_by(|&a, &b| share(a).total_cmp(&share(b)))
        .filter(|&main| share(main) >= SAME_CLAIM)?;
    let (text, theirs, speaker) = (&sources.texts[main.source], said(main)?, speaker_at(main)?);
    if places.filter(|&place| share(place) >= share(main) * 0.6).any(|place| speaker_at(place) != Some(speaker)) {
        return None;
    }
    // In "engineers had reported cracks, she said", the engineers are part of her claim.
    let is_within =
        |word: &Word| sources.words(main).iter().any(|other| other.key == word.key && other.said_in.is_some());
    let named = || line.words.iter().filter(|word| word.is_telling() && is_source(word));
    let is_relayed = named().next().is_some() && named().all(is_within);
    if let Some(ours) = claimed.iter().find(|word| word.said_in.is_some() && !is_relayed) {
        // A toll's own note has said whose it is.
        return check(line.draft, ours.span, text, theirs).filter(|_| line.tolls.is_empty());
    }
    // A figure's own note tells whether it needs its speaker, and a headline has no room for one.
    let has_figure = notes.iter().any(|note| matches!(note.kind, NoteKind::Figure | NoteKind::Age));
    let evidence = crate::made!(Evidence { speaker: Some(speaker.to_owned()), ..sources.evidence(main) });
    let note = Note::new(line.span, Verdict::Caution, NoteKind::Attribution, lost(speaker)).citing([evidence]);
    let is_headline =
        line.passage == 0 && line.draft.passages.len() > 1 && !line.draft.reading.words(line.span).ends_with('.');
    (!has_figure && !is_headline && (is_relayed || !line.draft.is_attributed(line.passage))).then_some(note)
}

/// A note if the draft's words at `ours` are given to another speaker than the source's at `theirs`.
pub fn check(draft: &Text<'_>, ours: Span, source: &Text<'_>, theirs: Span) -> Option<Note> {
    let ((written, our_words), (given, their_words)) = (draft.said_at(ours)?, source.said_at(theirs)?);
    let (our_speaker, their_speaker) = (written.speaker.as_deref()?, given.speaker.as_deref()?);
    let (our_keys, their_keys) = (&our_words.keys, &their_words.keys);
    let verdict = match (is_named(draft, written), is_named(source, given)) {
        (true, true) => (!is_one_person(our_speaker, their_speaker)).then_some(Verdict::Contradicted)?,
        (we_name, they_name) => {
            // The source describes its speaker where it cites them, and where it first names them.
            let mut described = given.source.iter().filter_map(|&span| source.passage_at(span)).collect::<Vec<_>>();
            described.extend(introduction(source, their_speaker));
            let ours = written.source.iter().flat_map(|&span| draft.words_in(span)).filter(|word| word.content);
            let outside = |passage| source.passage_words(passage).iter().filter(|word| word.said_in.is_none());
            let shared = our_keys.iter().any(|key| their_keys.contains(key))
                || ours.clone().any(|word| their_keys.contains(&word.key))
                || described.iter().any(|&passage| {
                    ours.clone().any(|word| outside(passage).any(|other| holds(std::slice::from_ref(other), word)))
                });
            // The draft's speaker must be someone else in the source, or the draft may just know more.
            if shared
                || our_words.vague
                || (their_words.vague && !we_name)
                || !source.speakers.iter().take(500).any(|other| other.keys == *our_keys)
            {
                return None;
            }
            if we_name == they_name { Verdict::Contradicted } else { Verdict::Caution }
        }
    };
    let sentence = draft.passages[draft.passage_at(ours)?].span;
    let span = written.source.first().copied().filter(|span| sentence.contains(*span)).unwrap_or(ours);
    let why = format!("the source gives these words to {their_speaker}, not to {our_speaker}");
    Some(Note::new(span, verdict, NoteKind::Speaker, why).citing([source.evidence(theirs)]))
}

/// A note if the draft gives a toll to someone who gives it nowhere. `given` are the sources' words for that toll.
pub fn of_toll(line: &Line<'_>, ours: Span, sources: &SourceTexts<'_>, given: &[(&Text<'_>, Span)]) -> Option<Note> {
    let (written, words) = line.draft.said_at(ours)?;
    let speaker = written.speaker.as_deref().filter(|_| !words.vague)?;
    let &span = written.source.first()?;
    let cited = || line.draft.words_in(span).iter().filter(|word| word.content);
    if cited().all(|word| sources.is_outlet(word)) {
        return None;
    }
    let is_person = is_named(line.draft, written);
    let is_speaker = |text: &Text<'_>, (said, theirs): (&Attribution, &SpeakerWording)| {
        let Some(other) = said.speaker.as_deref() else { return true };
        if is_person && is_named(text, said) {
            return is_one_person(speaker, other);
        }
        let described = said.source.iter().filter_map(|&it| text.passage_at(it)).chain(introduction(text, other));
        let mut description = described.flat_map(|it| text.passage_words(it)).filter(|word| word.said_in.is_none());
        let is_ours = |key| words.keys.contains(&key) || cited().any(|word| word.key == key);
        theirs.keys.iter().copied().any(is_ours) || description.any(|word| word.content && is_ours(word.key))
    };
    let may_give = |&(text, theirs): &(&Text<'_>, Span)| {
        let Some(passage) = text.passage_at(theirs) else { return true };
        // A sentence with no source of its own may go on from the one before, or lead to the next.
        let reach = if text.said_at(theirs).is_some_and(|(_, words)| !words.vague) { 0 } else { 1 };
        let around = passage.saturating_sub(reach)..text.passages.len().min(passage + reach + 1);
        let mut said: Vec<u32> = around.flat_map(|at| text.passage_words(at)).filter_map(|it| it.said_in).collect();
        said.dedup();
        let mut said = said
            .iter()
            .filter_map(|&at| text.reading.attributions.get(at as usize).zip(text.speakers.get(at as usize)));
        let names_them = || {
            cited().any(|word| {
                word.capital && text.passage_words(passage).iter().any(|it| it.key == word.key && it.said_in.is_none())
            })
        };
        said.any(|said| is_speaker(text, said)) || names_them()
    };
    if given.iter().any(may_give) {
        return None;
    }
    let &(text, theirs) = given.iter().find(|(text, span)| text.attribution_at(*span).is_some()).or(given.first())?;
    let other = text.said_at(theirs).and_then(|(said, words)| Some((said, said.speaker.as_deref()?, words.vague)));
    let speaks_elsewhere = |text: &Text<'_>| {
        let mut said = text.reading.attributions.iter().zip(&text.speakers).take(500);
        said.any(|(said, theirs)| {
            theirs.keys == words.keys
                || (is_person && said.speaker.as_deref().is_some_and(|it| is_one_person(speaker, it)))
        })
    };
    // A description may be of someone whom the source names, and the other way round.
    let (verdict, why) = match other {
        Some((said, other, vague)) => {
            let are_two = (is_person && is_named(text, said))
                || ((is_person || !vague) && sources.texts.iter().take(500).any(speaks_elsewhere));
            let verdict = if are_two {
                Verdict::Contradicted
            } else if vague && !is_person {
                Verdict::Caution
            } else {
                Verdict::Unsupported
            };
            (verdict, format!("the source gives this figure to {other}, not to {speaker}"))
        }
        None => (Verdict::Unsupported, format!("no source gives this figure to {speaker}")),
    };
    let span = Some(span).filter(|span| line.span.contains(*span)).unwrap_or(ours);
    Some(Note::new(span, verdict, NoteKind::Speaker, why).citing([text.evidence(theirs)]))
}

/// Relatives share a surname, so two full names must match in full.
fn is_one_person(ours: &str, theirs: &str) -> bool {
    let (a, b) = (PersonName::new(ours), PersonName::new(theirs));
    ours == theirs || if a.is_full() && b.is_full() { a.matches(&b) || resembles(ours, theirs) } else { a.overlaps(&b) }
}

/// A misspelt name is the same speaker, and is reported as a spelling.
fn resembles(a: &str, b: &str) -> bool {
    a.len().max(b.len()) < 80 && strsim::osa_distance(a, b) <= 2
}

fn is_named(text: &Text<'_>, attribution: &Attribution) -> bool {
    let people =
        |span| within(&text.reading.names, span, |name| name.span).iter().filter(|n| n.kind == NameKind::Person);
    let speaker = attribution.speaker.as_deref().unwrap_or("");
    let names_speaker = |name: &crate::Name| speaker.contains(text.reading.words(name.span));
    attribution.source.iter().any(|&span| people(span).any(names_speaker)) || introduction(text, speaker).is_some()
}

/// The passage in which a person is first named in full.
fn introduction(text: &Text<'_>, name: &str) -> Option<usize> {
    let mut people = text.reading.names.iter().take(2_000).filter(|name| name.kind == NameKind::Person);
    text.passage_at(people.find(|person| text.reading.words(person.span) == name)?.span)
}
