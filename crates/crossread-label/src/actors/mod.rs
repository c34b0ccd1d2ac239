//! The passages that are labelled as giving someone a role in the main event: claiming it, being blamed or denying it.
//!
//! Nothing here says who did it: each passage keeps its speaker and its words, and reconciling judges them together.

mod opponents;
mod party;

use crossread_find::{EventCue, Tags, Tokens};

pub(crate) use self::party::named_by;
use crate::attribution::one_line;
use crate::background::Background;
use crate::event::cues::first_cued;
use crate::{Actor, ActorRole, ActorType, Chance, CitedActor, Event, Labelled, NamedActor, Tag, made};

/// A report gives at most this many passages.
const MOST_PASSAGES: usize = 96;
/// How far before a name, and after it, a word may cast doubt on its part.
const HEDGE_REACH: usize = 8;

pub(crate) fn find(text: &Labelled<'_, '_>, background: &Background, event: &Event) -> Vec<NamedActor> {
    let is_role = |tag| matches!(tag, Tag::Doer | Tag::Blamed | Tag::Claimed | Tag::Denied);
    let labels: Vec<_> = text.labels.words.iter().filter(|label| is_role(label.tag)).collect();
    let mut found = Vec::new();
    for labels in labels.chunk_by(|a, b| a.span == b.span) {
        let chance = |tag| labels.iter().find(|label| label.tag == tag).map(|label| label.chance).unwrap_or_default();
        let tokens = text.tokens(labels[0].span);
        let Some(actor) = party::named_by(text.document, tokens.clone()) else { continue };
        let (claimed, denied, doer) = (chance(Tag::Claimed), chance(Tag::Denied), chance(Tag::Doer));
        // One who claims it is also said to have done it, and is listed once.
        let roles = [
            (ActorRole::Claimed, claimed, claimed > Chance::default()),
            (
                ActorRole::Blamed,
                chance(Tag::Blamed),
                !claimed.is_likely() && doer.max(chance(Tag::Blamed)) > Chance::default(),
            ),
            (ActorRole::Denied, denied, denied > Chance::default()),
        ];
        for (role, chance, _) in roles.into_iter().filter(|&(.., holds)| holds) {
            found.push(NamedActor {
                cited: cite(text, &tokens, made!(Actor { role, ..actor.clone() })),
                role: chance,
                doer,
                party: None,
            });
        }
    }
    found.sort_by_key(|it| std::cmp::Reverse(it.role));
    found.truncate(MOST_PASSAGES);
    found.sort_by_key(|it| it.cited.span);
    for (tokens, actor) in opponents::find(text.document, background, event) {
        let cited = cite(text, &tokens, made!(Actor { role: ActorRole::Opposed, ..actor }));
        found.push(NamedActor { cited, role: Chance::CERTAIN, doer: Chance::default(), party: None });
    }
    found
}

fn cite(text: &Labelled<'_, '_>, name: &Tokens, mut actor: Actor) -> CitedActor {
    let document = text.document;
    let at = document.sentence_of(name.start);
    let sentence = &document.sentences[at].tokens;
    let around = name.start.saturating_sub(HEDGE_REACH).max(sentence.start)..sentence.end.min(name.end + HEDGE_REACH);
    let has = |tokens: &Tokens, cue| first_cued(document, tokens.clone(), cue).is_some();
    // A person is a suspect until a court says more.
    actor.suspected = actor.role == ActorRole::Blamed
        && match actor.actor_type {
            Some(ActorType::Individual) => !has(sentence, EventCue::CONVICTS),
            _ => {
                has(&around, EventCue::HEDGE | EventCue::POINTS) || document.tokens[around].iter().any(|it| it.is("or"))
            }
        };
    let itself = || text.said.iter().find(|said| said.source.as_ref().is_some_and(|it| it.contains(&name.start)));
    let speaker = match actor.role {
        ActorRole::Blamed => accuser(text, at, name).or_else(|| text.speaker(name.start)),
        _ => text.speaker(name.start).or_else(|| itself()?.speaker.clone()),
    };
    made!(CitedActor { actor, speaker, span: text.span(sentence) })
}

/// Whoever "blames" or "accuses" in a sentence, unless it is the one named.
fn accuser(text: &Labelled<'_, '_>, sentence: usize, name: &Tokens) -> Option<String> {
    let (document, syntax) = (text.document, &text.document.syntax);
    let blaming = syntax.clauses_in(sentence).iter().filter(|clause| clause.word.cues(EventCue::BLAMES));
    let noun = &syntax.nouns[syntax.agent(blaming.min_by_key(|clause| clause.tokens.end.abs_diff(name.start))?)?];
    let words = &syntax.chunks[noun.chunk].tokens;
    let is_here =
        |said: &&crate::attribution::Said| said.source.as_ref().is_some_and(|it| it.contains(&noun.tokens.start));
    let resolved = text.said.iter().find(is_here).and_then(|said| said.speaker.clone());
    let can_blame = (noun.has(Tags::PERSON | Tags::INSTITUTION) || noun.name.is_some()) && !noun.pronoun;
    resolved.or_else(|| can_blame.then(|| one_line(document.words(words)))).filter(|_| !words.contains(&name.start))
}
