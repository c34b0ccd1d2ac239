//! The words of events in the sentences that tell of one, found once for kind, weapon, target and actors.

use crossread_find::chunks::Kind;
use crossread_find::phrases::names::NameKind;
use crossread_find::{Document, EventCue, EventWord, Phrase, Pos, Tags, Tokens, Word};
use crossread_model::EventKind;

use super::Telling;

const UNREAL: Tags = Tags::NEGATIVE.union(Tags::INTEND);

pub(super) struct Cue<'a> {
    pub tokens: Tokens,
    pub word: &'a EventWord,
    /// The kind that it names, as the noun or the verb that it is here.
    pub kind: Option<EventKind>,
    /// The noun group that it stands in.
    pub noun: Option<usize>,
    /// Whether it only describes people or a body: "bomb experts".
    pub describes: bool,
    pub telling: Telling,
}

/// In the order of the tellings. Words that are denied or only planned are left out. For the main event, `is_main` is
/// given, and so are words about any other.
pub(super) fn find<'a>(
    document: &Document<'a>,
    tellings: &[Telling],
    is_main: Option<&dyn Fn(usize) -> bool>,
) -> Vec<Cue<'a>> {
    let left_out = UNREAL | if is_main.is_some() { Tags::ELSEWHERE } else { Tags::empty() };
    let (syntax, mut cues) = (&document.syntax, Vec::new());
    for &telling in tellings {
        let (mut free, end) = (0, document.sentences[telling.sentence].tokens.end);
        for chunk in &syntax.chunks[syntax.sentences[telling.sentence].chunks.clone()] {
            for at in chunk.tokens.clone() {
                // In "a fire at the mill", "fire at" is no verb.
                let is_noun = matches!(chunk.kind, Kind::Noun(_))
                    && at > 0
                    && document.tokens[at - 1].word.can_be(Pos::DETERMINER);
                let fits = |word: &Word| {
                    word.event.as_ref().is_some_and(|it| !is_noun || it.deed.is_none() || !word.form.contains(' '))
                };
                let entry = (at >= free).then(|| document.longest_entry(at..end, fits)).flatten();
                let Some((Word { event: Some(word), .. }, length)) = entry else { continue };
                free = at + length;
                let (noun, unreal) = match chunk.kind {
                    Kind::Noun(noun) => (Some(noun), syntax.nouns[noun].with(left_out | Tags::RECORD | Tags::STAGED)),
                    Kind::Verb(clause) => (None, syntax.clauses[clause].with(left_out)),
                    _ => (None, false),
                };
                if unreal
                    || word.cues.contains(EventCue::INERT)
                    || is_in_name(document, at)
                    || is_main.is_some_and(|is_main| !is_main(at))
                {
                    continue;
                }
                let group = noun.map(|noun| &syntax.nouns[noun]);
                let describes =
                    group.is_some_and(|noun| free < noun.tokens.end && noun.has(Tags::PERSON | Tags::INSTITUTION));
                let kind = match noun {
                    // "Two people shot" is often cut as one noun group.
                    Some(_) if length > 1 || document.tokens[at].text.ends_with("ed") => word.kind.or(word.deed),
                    Some(_) => word.kind,
                    None if length > 1 => word.deed.or(word.kind),
                    None => word.deed.or(word
                        .kind
                        .filter(|_| document.tokens[at].text.ends_with("ing") && follows_in(document, at))),
                };
                cues.push(Cue { tokens: at..free, word, kind, noun, describes, telling });
            }
        }
    }
    cues
}

/// "killed in fighting"
fn follows_in(document: &Document<'_>, at: usize) -> bool {
    at > 0 && ["in", "during", "by"].iter().any(|word| document.tokens[at - 1].is(word))
}

/// A storm's name says what it is. "Battle Creek" does not.
fn is_in_name(document: &Document<'_>, at: usize) -> bool {
    matches!(document.phrase_of[at], Phrase::Name(name) if document.names[name as usize].kind != NameKind::Other && document.names[name as usize].tokens.len() > 1)
}

/// The first stretch of some tokens that has one of these tags.
pub(crate) fn first_cued(document: &Document<'_>, tokens: Tokens, cues: EventCue) -> Option<Tokens> {
    let end = tokens.end;
    tokens.into_iter().find_map(|at| Some(at..at + document.longest_entry(at..end, |word| word.cues(cues))?.1))
}
