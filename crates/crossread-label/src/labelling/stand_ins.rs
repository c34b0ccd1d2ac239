//! The encoder never saw the words of a user's lexicon, so it reads each as a familiar word of the same sense.

use std::ops::Range;

use crossread_find::{CoverWord, Document, Lexicon, Pos, Tags, Word};

/// For each sense, its word for one thing, for several, and for the -ing form. The first sense that a word has decides.
const SENSES: [(Tags, [&str; 3]); 17] = [
    (Tags::KILL, ["killed", "kills", "killing"]),
    (Tags::DIE, ["died", "dies", "dying"]),
    (Tags::WOUND, ["wounded", "wounds", "wounding"]),
    (Tags::ASSAULT, ["stabbed", "stabs", "stabbing"]),
    (Tags::DEAD, ["dead"; 3]),
    (Tags::HURT, ["hurt"; 3]),
    (Tags::MISSING, ["missing"; 3]),
    (Tags::INJURY, ["injury", "injuries", "injury"]),
    (Tags::ATTACKER, ["attacker", "attackers", "attacker"]),
    (Tags::MILITANT, ["militant", "militants", "militant"]),
    (Tags::SOLDIER, ["soldier", "soldiers", "soldier"]),
    (Tags::POLICE, ["policeman", "policemen", "policeman"]),
    (Tags::CHILD, ["child", "children", "child"]),
    (Tags::PERSON, ["villager", "villagers", "villager"]),
    (Tags::CAMPAIGN, ["war", "wars", "war"]),
    (Tags::ELSEWHERE, ["a year earlier"; 3]),
    (Tags::SAY, ["said", "says", "saying"]),
];

/// The bytes of each of the user's words in a text, with the word that stands in for it.
pub(super) fn of(document: &Document<'_>) -> Vec<(Range<usize>, &'static str)> {
    let (mut found, mut at) = (Vec::new(), 0);
    while at < document.tokens.len() {
        let taught = document.longest_entry(at..document.tokens.len(), |word| word.taught);
        let (words, length) = taught.map_or((None, 1), |(word, length)| (stand_in(word), length));
        found.extend(words.map(|words| (document.bytes(&(at..at + length)), words)));
        at += length;
    }
    found
}

fn stand_in(word: &Word) -> Option<&'static str> {
    let known = Lexicon::builtin().lookup(&word.form);
    let kind = |word: &Word| word.event.as_ref().and_then(|event| event.kind.or(event.deed));
    let form = match () {
        () if word.can_be(Pos::GERUND) => 2,
        () => usize::from(word.can_be(Pos::PLURAL | Pos::THIRD)),
    };
    let taught = SENSES.iter().find(|(sense, _)| (word.tags - known.tags).contains(*sense));
    taught.map(|(_, words)| words[form]).or(match kind(word).filter(|&new| Some(new) != kind(known)) {
        Some(kind) => Some(kind.describe()),
        None if word.has(Tags::INCIDENT) && !known.has(Tags::INCIDENT) => Some("incident"),
        None => (word.cover - known.cover).contains(CoverWord::SPOT).then_some("basement"),
    })
}
