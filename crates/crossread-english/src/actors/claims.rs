//! Who claimed the main attack as their own.
//!
//! Only a party's own word counts. A denial, a suspicion, blame from others and the claim of some other
//! attack are all left out.

use std::cmp::max_by_key;

use crossread_syntax::chunks::{Clause, Form, Kind, Link, Noun};
use crossread_syntax::phrases::names::{NameKind, NameWord};
use crossread_syntax::speech::SpeechWord;
use crossread_syntax::{Document, Mark, Pos, Tags, Tokens};

use super::party::listed_at;
use crate::attribution::{Said, qualified_name};

const UNREAL: Tags = Tags::NEGATIVE.union(Tags::INTEND).union(Tags::DOUBT).union(Tags::ELSEWHERE);
/// "The group rarely takes credit" tells of no claim.
const HABITS: [&str; 7] = ["rarely", "seldom", "often", "usually", "typically", "normally", "sometimes"];
/// How many tokens back "the group" looks for its name.
const REACH: usize = 150;

/// One claim whose claimant is known.
pub(super) struct Claim {
    pub claimant: Tokens,
    pub named: bool,
    pub cue: Tokens,
    /// From the claimant to the end of the sentence.
    pub words: Tokens,
}

/// Those by a named group first. `is_main` tells whether a token is about the main event.
pub(super) fn find(document: &Document<'_>, said: &[Said], is_main: impl Fn(usize) -> bool) -> Vec<Claim> {
    let claims = Claims { document };
    let outright =
        document.syntax.clauses.iter().filter_map(|clause| Some((claims.outright(clause)?, clause.tokens.clone())));
    let reported = said.iter().filter_map(|said| claims.own_words(said));
    let by_noun = (0..document.syntax.nouns.len()).filter_map(|noun| claims.claim_noun(noun));
    let phrases = outright.chain(reported).chain(by_noun).filter(|(_, cue)| is_main(cue.start));
    let claim = |(phrase, cue): (Tokens, Tokens)| {
        let Claimant { words: claimant, named } = claims.claimant(&phrase)?;
        let sentence = &document.sentences[document.sentence_of(cue.start)].tokens;
        Some(Claim { claimant, named, words: phrase.start.min(cue.start).max(sentence.start)..sentence.end, cue })
    };
    let mut found: Vec<_> = phrases.filter_map(claim).collect();
    found.sort_by_key(|claim| (!claim.named, claim.cue.start));
    found
}

struct Claimant {
    words: Tokens,
    named: bool,
}

struct Claims<'d, 'a> {
    document: &'d Document<'a>,
}

impl<'d, 'a> Claims<'d, 'a> {
    fn noun(&self, noun: usize) -> &'d Noun<'a> {
        &self.document.syntax.nouns[noun]
    }

    fn is(&self, noun: usize, flags: SpeechWord) -> bool {
        self.noun(noun).head.as_ref().is_some_and(|(word, _)| word.speech.has(flags))
    }

    /// Whether a noun can be the attack at hand.
    fn is_this_attack(&self, noun: usize) -> bool {
        let this = self.noun(noun);
        let another = this.with(Tags::ELSEWHERE | Tags::OTHER);
        !another && (self.is(noun, SpeechWord::ATTACK) || (this.pronoun && !this.has(Tags::PERSON)))
    }

    fn is_real(&self, clause: &Clause<'_>) -> bool {
        let opener = clause.opener.map(|chunk| self.document.syntax.chunks[chunk].word);
        let negative = |noun: Option<usize>| {
            noun.is_some_and(|noun| self.noun(noun).has(Tags::NEGATIVE) || self.noun(noun).with(Tags::NEGATIVE))
        };
        let lead_in = &self.document.tokens[clause.tokens.start.saturating_sub(1)..clause.tokens.end];
        let habitual = lead_in.iter().any(|token| HABITS.iter().any(|word| token.is(word)));
        !clause.with(UNREAL)
            && !habitual
            && clause.form != Form::Infinitive
            && !opener.is_some_and(|word| word.has(Tags::CONDITIONAL | Tags::NEGATIVE))
            && !negative(clause.subject)
            && !negative(clause.object)
    }

    /// The phrase of whoever "claimed responsibility" or "claimed the attack", in either voice.
    fn outright(&self, clause: &Clause<'a>) -> Option<Tokens> {
        if !clause.word.speech.has(SpeechWord::CLAIMS) || !self.is_real(clause) || self.is_denied(clause) {
            return None;
        }
        let syntax = &self.document.syntax;
        // After a long aside, the clause layer takes ", claimed responsibility" for ", claimed the Front".
        let inverted = clause.subject.filter(|&subject| self.noun(subject).chunk > clause.chunk);
        let (claimed, says_claim) = (inverted.or(clause.patient())?, *clause.word.lemma == *"claim");
        let fits = match (self.is(claimed, SpeechWord::AUTHORSHIP), syntax.complement(claimed, "for")) {
            (true, Some(deed)) if says_claim => !self.noun(deed).with(Tags::ELSEWHERE | Tags::OTHER),
            (true, Some(deed)) => self.is_this_attack(deed),
            (true, None) => says_claim || clause.has(Tags::TAKE),
            (false, _) => says_claim && self.is(claimed, SpeechWord::ATTACK) && self.is_this_attack(claimed),
        };
        let principal = syntax.obliques(clause).find(|(preposition, _)| *preposition == "on behalf of");
        let agent =
            principal.map(|(_, noun)| noun).or_else(|| self.before_aside(clause)).or_else(|| syntax.agent(clause));
        agent.filter(|_| fits).map(|agent| self.phrase(self.author(clause, agent)))
    }

    /// The sentence's subject, where only asides part it from this verb.
    fn before_aside(&self, clause: &Clause<'a>) -> Option<usize> {
        let (syntax, parts) = (&self.document.syntax, &self.document.syntax.sentences[clause.sentence]);
        let before =
            syntax.chunks[parts.chunks.start..clause.chunk].iter().rfind(|chunk| chunk.kind != Kind::Adverb)?;
        let mut earlier = syntax.clauses_in(clause.sentence).iter().filter(|other| other.chunk < clause.chunk);
        let first_verb =
            clause.form == Form::Finite && earlier.all(|other| other.relative || other.form != Form::Finite);
        let subject = parts.nouns.clone().find(|&noun| self.noun(noun).link == Link::Free);
        subject.filter(|_| first_verb && before.kind == Kind::Comma && !clause.passive)
    }

    /// In "the rebels left a note claiming it", the claim is the rebels'.
    fn author(&self, clause: &Clause<'a>, agent: usize) -> usize {
        let syntax = &self.document.syntax;
        let is_paper = |noun: usize| self.is(noun, SpeechWord::MEDIUM);
        let mut earlier = syntax.clauses_in(clause.sentence).iter().filter(|other| other.chunk < clause.chunk);
        let leaving = earlier.rfind(|other| other.object.is_some_and(is_paper)).filter(|_| clause.form == Form::Gerund);
        let leaver = leaving
            .and_then(|leaving| leaving.subject)
            .filter(|&noun| self.noun(noun).has(Tags::MILITANT | Tags::ATTACKER));
        leaver.unwrap_or(agent)
    }

    /// "denied claiming", "denied that it had claimed"
    fn is_denied(&self, clause: &Clause<'a>) -> bool {
        let mut earlier =
            self.document.syntax.clauses_in(clause.sentence).iter().filter(|other| other.chunk < clause.chunk);
        earlier.next_back().is_some_and(|before| {
            before.has(Tags::DENY) && clause.chunk - before.chunk <= 4 && self.is_joined(before, clause)
        })
    }

    fn is_joined(&self, before: &Clause<'a>, clause: &Clause<'a>) -> bool {
        let between = &self.document.syntax.chunks[before.chunk..clause.chunk];
        !between.iter().any(|chunk| matches!(chunk.kind, Kind::Comma | Kind::Conjunction))
    }

    /// "the Front's claim of responsibility", "a claim of responsibility by the Front"
    fn claim_noun(&self, noun: usize) -> Option<(Tokens, Tokens)> {
        let syntax = &self.document.syntax;
        if !self.is(noun, SpeechWord::CLAIMS) || self.noun(noun).with(UNREAL) {
            return None;
        }
        let what = syntax.complement(noun, "of").filter(|&what| self.is(what, SpeechWord::AUTHORSHIP))?;
        let claimant = syntax
            .possessor(noun)
            .or_else(|| syntax.complement(what, "by"))
            .or_else(|| syntax.complement(what, "from"))?;
        Some((self.phrase(claimant), self.noun(noun).tokens.clone()))
    }

    /// "The Front said that its fighters carried out the attack."
    fn own_words(&self, said: &Said) -> Option<(Tokens, Tokens)> {
        let source = said.source.clone().filter(|_| said.vouched)?;
        let clauses = &self.document.syntax.clauses;
        let mut within = said.content.iter().flat_map(|part| {
            let first = clauses.partition_point(|clause| clause.tokens.start < part.start);
            clauses[first..].iter().take_while(|clause| clause.tokens.end <= part.end)
        });
        let clause =
            within.find(|clause| self.is_deed(clause) && self.is_real(clause) && self.is_self(clause, &source))?;
        Some((source, clause.tokens.clone()))
    }

    fn is_deed(&self, clause: &Clause<'a>) -> bool {
        let syntax = &self.document.syntax;
        let deed_after = |wanted: &str| {
            syntax.obliques(clause).any(|(preposition, noun)| preposition == wanted && self.is_this_attack(noun))
        };
        match clause.word.speech.has(SpeechWord::PERPETRATES) {
            true if clause.word.can_be(Pos::ADJECTIVE) => deed_after("for") || syntax.obliques(clause).next().is_none(),
            true => !clause.passive && clause.object.is_some_and(|object| self.is_this_attack(object)),
            false => clause.word.can_be(Pos::BE) && deed_after("behind"),
        }
    }

    /// Whether the subject is the speaker's own side: "it", "we", "its fighters", "his group".
    fn is_self(&self, clause: &Clause<'a>, source: &Tokens) -> bool {
        let Some(subject) = clause.subject.map(|subject| self.noun(subject)) else { return false };
        let tokens = &self.document.tokens;
        let armed = || tokens[source.clone()].iter().any(|token| token.word.has(Tags::MILITANT));
        match &*tokens[subject.tokens.start].word.form {
            "it" | "its" | "we" | "our" => true,
            "they" | "their" => armed(),
            "his" | "her" | "my" => subject.has(Tags::INSTITUTION | Tags::MILITANT),
            "the" => subject.has(Tags::INSTITUTION) && armed(),
            _ => false,
        }
    }

    /// A noun with what describes it, as far as the next finite verb.
    fn phrase(&self, noun: usize) -> Tokens {
        let (syntax, this) = (&self.document.syntax, self.noun(noun));
        let ends = |clause: &&Clause<'a>| {
            clause.chunk > this.chunk
                && (clause.word.speech.has(SpeechWord::CLAIMS)
                    || (clause.form == Form::Finite && !clause.relative && !clause.word.speech.has(SpeechWord::LABELS)))
        };
        let verb = syntax.clauses_in(this.sentence).iter().find(ends);
        syntax.chunks[this.chunk].tokens.start
            ..verb.map_or(self.document.sentences[this.sentence].tokens.end, |verb| verb.tokens.start)
    }

    /// The group that a phrase names or speaks for; failing that, its description of an armed side.
    fn claimant(&self, phrase: &Tokens) -> Option<Claimant> {
        let (document, tokens) = (self.document, &self.document.tokens);
        let listed = phrase.clone().find_map(|at| Some(at..at + listed_at(document, at)?.1));
        let written = self.group_in(phrase.clone()).next();
        // A listed name that comes later may be only the claimant's patron, or the agency that relays the claim.
        let is_fuller = |written: &Tokens| {
            listed.as_ref().is_none_or(|listed| {
                written.start < listed.start && written.end <= listed.start
                    || written.start <= listed.start && written.end >= listed.end
            })
        };
        if let Some(words) = written.filter(is_fuller).or(listed.clone()) {
            return Some(Claimant { words, named: true });
        }
        let nouns = &document.syntax.nouns;
        let head = nouns.get(nouns.partition_point(|noun| noun.tokens.start < phrase.start))?;
        let refers_back = (head.pronoun && !head.has(Tags::PERSON))
            || (tokens[phrase.start].is("the") && head.has(Tags::INSTITUTION) && !head.has(Tags::SOLDIER));
        if refers_back && let Some(words) = self.group_in(phrase.start.saturating_sub(REACH)..phrase.start).next_back()
        {
            return Some(Claimant { words, named: true });
        }
        let article = usize::from(tokens[head.tokens.start].word.can_be(Pos::DETERMINER));
        let armed = (head.has(Tags::MILITANT) && head.tokens.len() > article + 1)
            || (head.has(Tags::INSTITUTION) && head.has(Tags::SOLDIER));
        let state = head.name.is_some_and(|name| document.names[name].kind == NameKind::Place);
        (armed || state).then(|| Claimant { words: head.tokens.start + article..head.tokens.end, named: state })
    }

    /// The names within some tokens that can be an armed group's, each in its fullest form.
    fn group_in(&self, within: Tokens) -> impl DoubleEndedIterator<Item = Tokens> {
        let (names, tokens) = (&self.document.names, &self.document.tokens);
        let first = names.partition_point(|name| name.tokens.start < within.start);
        let last = names.partition_point(|name| name.tokens.start < within.end);
        (first..last).filter_map(move |index| {
            let name = &names[index];
            let words = &tokens[name.tokens.clone()];
            let before =
                tokens[..name.tokens.start].iter().rev().take(3).find(|token| !token.is("the") && token.is_word());
            let styled = before.is_some_and(|token| {
                token.is("itself") || token.is("themselves") || token.word.speech.has(SpeechWord::LABELS)
            });
            let armed = words.iter().any(|token| token.word.has(Tags::MILITANT));
            let agency = matches!(words, [only] if only.word.name.has(NameWord::AGENCY));
            let press = agency
                || words.iter().any(|token| token.word.speech.has(SpeechWord::OUTLET) || token.word.has(Tags::POLICE));
            let whole_subject = name.tokens.start <= within.start + 1
                && (name.tokens.end == within.end
                    || (tokens[name.tokens.end].mark == Mark::Comma && name.kind != NameKind::Person));
            let group = styled || armed || whole_subject || name.kind == NameKind::Organisation;
            (group && !press).then(|| {
                max_by_key(qualified_name(self.document, index), names[name.fullest].tokens.clone(), Tokens::len)
            })
        })
    }
}
