//! Reads each source's name as an institution, and whoever speaks for it.
//!
//! It needs only a reading and its terms, so it also serves a reading that was loaded from JSON.

use crossread_find::Lexicon;
use crossread_find::phrases::names::is_ordinary;
use crossread_model::terms::{Cues, Stem, Word, hash};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::stems::{of_text, thing_counted};
use crate::{ActorRole, Attribution, Camp, Credit, NameKind, Reading, Span};

/// A longer description says more of a speaker than whom they speak for.
const MOST_WORDS: usize = 6;
/// A place and its people share so many letters: "Orsa", "Orsan".
const LETTERS: usize = 4;

/// One for each attribution.
pub(crate) fn of(reading: &Reading, lexicon: &Lexicon) -> Vec<Credit> {
    let people = reading.names.iter().filter(|name| name.kind == NameKind::Person);
    let people: FxHashSet<_> = people.map(|name| reading.words(name.span)).collect();
    // A person's title is given once, and holds wherever they speak.
    let mut fullest = FxHashMap::<&str, &str>::default();
    for said in &reading.attributions {
        if let (Some(speaker), Some(&source)) = (said.speaker.as_deref(), said.source.first()) {
            let (known, words) = (fullest.entry(speaker).or_insert(speaker), reading.words(source));
            if known.len() == speaker.len() && words.contains(speaker) {
                *known = words;
            }
        }
    }
    let credit = |(&speaker, &words)| (speaker, named(speaker, words, people.contains(speaker), lexicon));
    let credits: FxHashMap<_, _> = fullest.iter().map(credit).collect();
    let of_said = |said: &Attribution| {
        let credit = said.speaker.as_deref().and_then(|speaker| credits.get(speaker)).cloned().unwrap_or_default();
        let is_partisan = credit.camp == Camp::Neutral && only_claims(reading, said);
        Credit { camp: if is_partisan { Camp::Challenger } else { credit.camp }, ..credit }
    };
    let mut credits: Vec<_> = reading.attributions.iter().map(of_said).collect();
    let labelled: FxHashMap<_, _> =
        reading.labels.model.iter().flat_map(|it| &it.sources).map(|it| (it.span, it)).collect();
    for figure in reading.figures.iter().filter(|_| !labelled.is_empty()) {
        let label = reading.label(figure).and_then(|label| labelled.get(&label.source?));
        if let Some((label, credit)) = label.zip(figure.attribution.and_then(|at| credits.get_mut(at))) {
            *credit = Credit { body: vec![label.source], surname: None, camp: label.camp, is_army: false };
        }
    }
    credits
}

/// `description` holds the speaker's name, with any title.
fn named(speaker: &str, description: &str, is_person: bool, lexicon: &Lexicon) -> Credit {
    let (own, described) = (of_text(speaker, lexicon), of_text(description, lexicon));
    let cues = Cues::among(described.all());
    let camp = match () {
        () if cues.contains(Cues::CHALLENGER) => Camp::Challenger,
        () if cues.contains(Cues::AUTHORITY) => Camp::Authority,
        () => Camp::Neutral,
    };
    let is_telling = |word: &&Word| !word.stop && !word.number && !word.is(Cues::MOUTHPIECE | Cues::PARTICLE);
    let surname = own.all().iter().rfind(is_telling).filter(|_| is_person).map(|word| word.stem);
    let (text, words) =
        if is_person || cues.contains(Cues::FORCE) { (description, described.all()) } else { (speaker, own.all()) };
    // "the London-based Observatory"
    let words = words.rsplit(|word| word.stem == hash("base")).next().unwrap_or_default().iter().filter(is_telling);
    let words = words.filter(|word| !is_person || own.all().iter().all(|name| name.stem != word.stem));
    // A force speaks with one voice, whatever the rank. Only its country or its town tells it from another.
    let is_force = cues.contains(Cues::FORCE);
    let key = |word: &Word| match proper_name(text, word) {
        _ if word.is(Cues::FORCE) => Some(thing_counted(word.stem)),
        Some(name) => Some(name),
        None => (!is_force).then_some(word.stem),
    };
    let mut body: Vec<_> = words.filter_map(key).take(MOST_WORDS).collect();
    body.sort_unstable();
    body.dedup();
    Credit { is_army: body.contains(&thing_counted(of_text("army", lexicon).all()[0].stem)), body, surname, camp }
}

fn proper_name(text: &str, word: &Word) -> Option<Stem> {
    let written: String = text.chars().take(word.end as usize).skip(word.start as usize).collect();
    let is_name = written.starts_with(char::is_uppercase) && !is_ordinary(&written) && !word.is(Cues::AUTHORITY);
    is_name.then(|| {
        hash(&written.to_lowercase().chars().filter(|it| it.is_alphabetic()).take(LETTERS).collect::<String>())
    })
}

/// A report that says "claimed" keeps its distance from a party to the dispute.
fn only_claims(reading: &Reading, said: &Attribution) -> bool {
    let lead_in = said.cue.first().map_or(Span::default(), |&cue| Span::new(reading.sentence_of(cue).start, cue.end));
    let mut claimants =
        reading.named.actors.iter().filter(|it| it.cited.actor.role == ActorRole::Claimed && it.role.is_likely());
    claimants.any(|it| said.speaker.as_ref().is_some_and(|name| name.contains(&it.cited.actor.name)))
        || reading.terms.text.within(lead_in).iter().rev().take(6).any(|word| word.is(Cues::CLAIMS))
}
