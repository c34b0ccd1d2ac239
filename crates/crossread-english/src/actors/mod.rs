//! Who claimed the main attack, who is blamed for it and by whom, and who denied it.
//!
//! Each construction ties a party to the event with some strength. A party whose ties are weak, as one named once far
//! down a report, is left out. Nothing here says who did it: every tie keeps its speaker and its words.

mod blame;
mod claims;
mod denials;
mod party;
mod suspects;

use crossread_model::{ActorRole, ActorType, Cited, CitedActor, EventKind, Offsets, made};
use crossread_syntax::chunks::{Clause, Link};
use crossread_syntax::speech::SpeechWord;
use crossread_syntax::{Document, EventCue, Tags, Tokens};

use self::party::{Party, Standing};
use crate::attribution::{Said, one_line};
use crate::event::Telling;

const CLAIMED: i32 = 12;
/// A party is kept if its ties reach this strength.
const LEAST_STRENGTH: i32 = 6;
/// What a description such as "rebels" loses against a name.
const UNNAMED: i32 = 2;
/// Passages kept for one party in one role, and ties gathered in all.
const MOST_PASSAGES: usize = 3;
const MOST_TIES: usize = 96;

/// What the reader knows of the event before it looks for actors.
pub(crate) struct Setting<'d, 'a> {
    pub document: &'d Document<'a>,
    pub offsets: &'d Offsets,
    pub said: &'d [Said],
    /// For each token, the attribution that vouches for it.
    pub sources: &'d [Option<u32>],
    pub is_main: &'d dyn Fn(usize) -> bool,
}

impl Setting<'_, '_> {
    /// Who says the words at a token, where it is not the report itself.
    pub fn speaker(&self, token: usize) -> Option<String> {
        self.said[(*self.sources.get(token)?)? as usize].speaker.clone()
    }
}

/// One construction's word on a party.
#[derive(Clone)]
struct Tie {
    role: ActorRole,
    strength: i32,
    cue: Tokens,
    hedged: bool,
    /// The words for who says so, where the construction has them.
    source: Option<Tokens>,
    /// Whether a bare nationality qualifies arms that are named apart from it.
    armed: bool,
    /// Whether it counts only in answer to blame: "denied the allegations".
    answers: bool,
}

impl Tie {
    fn new(role: ActorRole, strength: i32, cue: Tokens) -> Self {
        Self { role, strength, cue, hedged: false, source: None, armed: false, answers: false }
    }

    fn hedged(self, hedged: bool) -> Self {
        Self { hedged, ..self }
    }
}

struct Finder<'d, 'a> {
    document: &'d Document<'a>,
    is_main: &'d dyn Fn(usize) -> bool,
    tellings: &'d [Telling],
    kind: EventKind,
    /// The code of the country where it happened.
    country: Option<&'d str>,
    ties: Vec<(Party, Tie)>,
}

/// The first claim whose claimant is known, in the report's own words, and all the actors, the likeliest doer first.
pub(crate) fn find(
    setting: &Setting<'_, '_>,
    tellings: &[Telling],
    kind: Option<EventKind>,
    country: Option<&str>,
) -> (Option<Cited>, Vec<CitedActor>) {
    let Setting { document, is_main, offsets, .. } = *setting;
    let mut finder =
        Finder { document, is_main, tellings, kind: kind.unwrap_or(EventKind::Attack), country, ties: Vec::new() };
    let claims = claims::find(document, setting.said, is_main);
    let claimed_by = claims.first().map(|claim| {
        made!(Cited {
            value: one_line(document.words(&claim.claimant)),
            span: offsets.span(document.bytes(&claim.words))
        })
    });
    for claim in claims {
        let listed = party::within(document, claim.claimant.clone(), Standing::Acting)
            .into_iter()
            .find(|party| party.named || !claim.named);
        let party = listed.unwrap_or_else(|| Party::group(document.words(&claim.claimant)));
        finder.add(party, &Tie::new(ActorRole::Claimed, CLAIMED, claim.cue));
    }
    // An accident has no doer, though someone may be charged over it.
    let violent = kind.is_some_and(|kind| kind.is_violence() || matches!(kind, EventKind::Explosion));
    for clause in document.syntax.clauses.iter().filter(|clause| is_main(clause.tokens.start)) {
        if violent {
            finder.blame(clause);
            finder.denial(clause);
        }
        if kind.is_none_or(|kind| violent || kind >= EventKind::Fire) {
            finder.suspect_by_verb(clause);
        }
    }
    for (index, noun) in document.syntax.nouns.iter().enumerate().filter(|_| violent) {
        if noun.head.as_ref().is_some_and(|(head, _)| head.event.is_some() || head.has(Tags::ATTACKER))
            && is_main(noun.tokens.start)
        {
            finder.blame_by_noun(index);
            finder.suspect_by_noun(index);
        }
    }
    setting.said.iter().filter(|_| violent).for_each(|said| finder.negation(said));
    (claimed_by, finder.weigh(setting))
}

impl Finder<'_, '_> {
    fn weight(&self, sentence: usize) -> i32 {
        self.tellings.iter().find(|telling| telling.sentence == sentence).map_or(0, |telling| telling.weight)
    }

    fn sentence_end(&self, clause: &Clause<'_>) -> usize {
        self.document.sentences[clause.sentence].tokens.end
    }

    fn is_real(&self, clause: &Clause<'_>) -> bool {
        let sentence = &self.document.sentences[clause.sentence].tokens;
        let asked = || {
            self.document.tokens[sentence.start..clause.tokens.start]
                .iter()
                .any(|token| token.is("whether") || token.is("if") || token.word.has(Tags::DENY))
        };
        !clause.with(Tags::NEGATIVE | Tags::INTEND | Tags::ELSEWHERE) && !asked()
    }

    /// Whether a noun can be the attack at hand.
    fn is_this_attack(&self, noun: usize) -> bool {
        let this = &self.document.syntax.nouns[noun];
        let names = this
            .head
            .as_ref()
            .is_some_and(|(word, _)| word.speech.has(SpeechWord::ATTACK) || party::names_violence(word));
        !this.with(Tags::ELSEWHERE | Tags::OTHER) && (names || (this.pronoun && !this.has(Tags::PERSON)))
    }

    /// A noun with those that are joined to it or say whose it is: "fighters of the Front", "troops and police".
    fn phrase(&self, noun: usize) -> Tokens {
        let syntax = &self.document.syntax;
        let mut last = noun;
        for (at, later) in syntax.later(noun).take(4) {
            let host = &syntax.nouns[last];
            let belongs = host.has(Tags::PERSON | Tags::INSTITUTION | Tags::AMOUNT)
                || host.quantity.is_some()
                || host.head.as_ref().is_some_and(|(head, _)| head.cues(EventCue::ARMS));
            let joined = match later.link {
                Link::Conjunct(first) => first == noun && later.tokens.start <= host.tokens.end + 1,
                Link::Possessor(_) if later.tokens.start <= host.tokens.end + 1 => continue,
                Link::Oblique { host: Some(_), .. } => {
                    belongs
                        && syntax
                            .preposition(at)
                            .is_some_and(|word| matches!(&*word.form, "of" | "from" | "for" | "with"))
                }
                _ => false,
            };
            if !joined {
                break;
            }
            last = at;
        }
        syntax.chunks[syntax.nouns[noun].chunk].tokens.start..syntax.nouns[last].tokens.end
    }

    fn tie(&mut self, words: Tokens, standing: Standing, tie: Tie) {
        for party in party::within_armed(self.document, words, standing, tie.armed) {
            if tie.role != ActorRole::Opposed || self.is_opponent(&party) {
                self.add(party, &tie);
            }
        }
    }

    fn add(&mut self, mut party: Party, tie: &Tie) {
        party.actor.role = tie.role;
        party.actor.suspected = tie.role == ActorRole::Blamed && (party.actor.suspected || tie.hedged);
        if party.is(ActorType::State) && party.actor.country_code.is_none() {
            party.actor.country_code = self.country.map(str::to_owned);
        }
        if self.ties.len() < MOST_TIES && !self.follows_other_event(tie) {
            self.ties.push((party, tie.clone()));
        }
    }

    /// Whether a passage below the opening goes on from an attack of another kind: the one that this one answers.
    fn follows_other_event(&self, tie: &Tie) -> bool {
        let sentence = self.document.sentence_of(tie.cue.start);
        let end = self.document.sentences[sentence].tokens.end;
        let start = self.document.sentences[sentence.saturating_sub(2)].tokens.start;
        let kind_at = |at| self.document.longest_entry(at..end, party::names_violence)?.0.event.as_ref()?.kind;
        let mut kinds = (start..end).filter_map(kind_at).filter(|&kind| kind != EventKind::Attack).peekable();
        self.weight(sentence) < 2
            && tie.role != ActorRole::Claimed
            && kinds.peek().is_some()
            && kinds.all(|kind| !self.kind.fits(kind) || kind == EventKind::Chemical && self.kind != kind)
    }

    /// Whether the report opens on a gunman or a bomber, so that what the police do is their answer to him.
    fn has_assailant(&self) -> bool {
        let syntax = &self.document.syntax;
        let opening = self.tellings.iter().filter(|telling| telling.weight >= 2);
        let mut nouns = opening.flat_map(|telling| &syntax.nouns[syntax.sentences[telling.sentence].nouns.clone()]);
        !matches!(self.kind, EventKind::Airstrike | EventKind::Shelling | EventKind::Chemical | EventKind::Protest)
            && (self.kind == EventKind::Bombing
                || nouns.any(|noun| {
                    noun.has(Tags::ATTACKER) && noun.head.as_ref().is_none_or(|(head, _)| *head.lemma != *"sniper")
                }))
    }

    fn weigh(mut self, setting: &Setting<'_, '_>) -> Vec<CitedActor> {
        let responds = self.has_assailant();
        let (country, lead) = (self.country, self.tellings.first().map(|telling| telling.sentence));
        let document = self.document;
        self.ties.retain(|(party, tie)| {
            let in_lead = Some(document.sentence_of(tie.cue.start)) == lead && party.named;
            !(responds
                && tie.role == ActorRole::Blamed
                && party.is(ActorType::State)
                && tie.source.is_none()
                && !in_lead)
        });
        self.ties.sort_by_key(|(party, tie)| (!party.named, -tie.strength, tie.cue.start));
        let mut groups: Vec<Vec<&(Party, Tie)>> = Vec::new();
        for found in &self.ties {
            let alike = |group: &&mut Vec<&(Party, Tie)>| {
                group[0].1.role == found.1.role && group[0].0.actor.is_same(&found.0.actor, country)
            };
            match groups.iter_mut().find(alike) {
                Some(group) => group.push(found),
                None => groups.push(vec![found]),
            }
        }
        for group in &mut groups {
            let mut seen = Vec::new();
            group.retain(|(_, tie)| {
                let sentence = document.sentence_of(tie.cue.start);
                let is_new = !seen.contains(&sentence);
                seen.push(sentence);
                is_new
            });
        }
        let strength = |group: &[&(Party, Tie)]| {
            let best = group
                .iter()
                .map(|(party, tie)| tie.strength - if party.named { 0 } else { UNNAMED })
                .max()
                .unwrap_or(0);
            best + (group.len() as i32 - 1).min(3)
        };
        let is_blamed = |party: &Party| {
            self.ties
                .iter()
                .any(|(other, tie)| tie.role == ActorRole::Blamed && other.actor.is_same(&party.actor, country))
        };
        groups.retain(|group| match group[0].1.role {
            ActorRole::Denied => group.iter().any(|(_, tie)| !tie.answers) || is_blamed(&group[0].0),
            ActorRole::Opposed => strength(group) >= LEAST_STRENGTH - UNNAMED,
            _ => strength(group) >= LEAST_STRENGTH,
        });
        groups.sort_by_key(|group| (group[0].1.role > ActorRole::Blamed, -strength(group), group[0].1.cue.start));
        let cite = |(party, tie): &&(Party, Tie)| {
            let sentence = &document.sentences[document.sentence_of(tie.cue.start)].tokens;
            let own = tie.source.as_ref().filter(|source| {
                document.tokens[source.start].word.pos.is_empty()
                    || source.len() > 1
                    || !document.tokens[source.start].word.has(Tags::SUBJECT)
            });
            let named = setting.said.iter().find(|said| {
                said.source.as_ref().zip(tie.source.as_ref()).is_some_and(|(a, b)| a.start < b.end && b.start < a.end)
            });
            let speaker = named
                .and_then(|said| said.speaker.clone())
                .or(own.map(|source| one_line(document.words(source))))
                .or_else(|| setting.speaker(tie.cue.start));
            made!(CitedActor {
                actor: party.actor.clone(),
                speaker,
                span: setting.offsets.span(document.bytes(sentence))
            })
        };
        groups.iter().flat_map(|group| group.iter().take(MOST_PASSAGES)).map(cite).collect()
    }
}
