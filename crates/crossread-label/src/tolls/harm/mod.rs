//! Frames: each statement that some people were killed, wounded or lost.
//!
//! A verb or a noun of the lexicon names the harm, and the clause layer names the people. Whether two
//! statements speak of the same people is left to [`crate::tolls::parties`].

mod certainty;
mod circumstances;
mod construction;
mod framing;
mod gapped;
mod nouns;
mod parts;
mod tolls;
mod verbs;

pub(crate) use self::construction::Construction;
use crossread_find::{Document, Tags, Tokens};

use crate::tolls::people::{PeopleWords, Who, ends_in_all_but, people};
use crate::{Certainty, Fate, Scope};

/// What became of some people. A greater state overrides a lesser one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum State {
    /// Called victims, and no more.
    Victim,
    /// Killed or wounded, and the words do not say which: "12 casualties".
    Casualty,
    /// Taken to hospital.
    Treated,
    /// Shot, stabbed or hit: wounded, unless the report says more.
    Struck,
    Missing,
    Wounded,
    Killed,
}

impl State {
    /// `None` where the words do not say whether the people lived.
    pub fn fate(self) -> Option<Fate> {
        match self {
            Self::Killed => Some(Fate::Killed),
            Self::Missing => Some(Fate::Missing),
            Self::Wounded | Self::Struck | Self::Treated => Some(Fate::Wounded),
            Self::Victim | Self::Casualty => None,
        }
    }
}

/// What a statement's number is for.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Standing {
    #[default]
    Plain,
    /// Offered as the whole count: "the toll stands at 12".
    Total,
    /// A whole count that replaces an earlier one: "the toll rose to 12".
    Update,
    /// A whole count that puts an earlier one right: "revised down to 12".
    Correction,
    /// The count that was replaced: "from 9".
    Superseded,
    /// The difference between the two: "by three".
    Change,
}

/// One group of people, and what one statement says became of them.
#[derive(Debug, Clone)]
pub(crate) struct Harm {
    pub who: Who,
    pub state: State,
    pub sentence: usize,
    /// The words that name the harm.
    pub cue: Tokens,
    pub clause: Option<usize>,
    pub rule: Construction,
    pub certainty: Certainty,
    pub scope: Scope,
    pub standing: Standing,
    /// The noun of the group that these people are listed as a part of.
    pub whole: Option<usize>,
    /// Whether the harm is only mentioned in passing, and so may be any event's: "the killing of a guard".
    pub passing: bool,
    /// Whether it is a death that came after an injury: "one died later".
    pub later: bool,
    /// Whether they are only some of those who met the same fate: "six of the dead".
    pub among_more: bool,
    /// Who gives it: equal numbers for one speaker.
    pub speaker: Option<usize>,
    /// Whether the report keeps its distance from it: "the rebels claimed".
    pub claimed: bool,
    /// The label of its number or its people, as an index into the labels' counts.
    pub label: Option<usize>,
    /// Whether a reviewer has said how it counts, so that it is left out of the sums.
    pub reviewed: bool,
}

impl Harm {
    pub fn new(who: Who, state: State, sentence: usize, cue: Tokens, rule: Construction) -> Self {
        Self {
            who,
            state,
            sentence,
            cue,
            clause: None,
            rule,
            certainty: Certainty::Stated,
            scope: Scope::Main,
            standing: Standing::Plain,
            whole: None,
            passing: false,
            later: false,
            among_more: false,
            speaker: None,
            claimed: false,
            label: None,
            reviewed: false,
        }
    }

    /// The words that its label is on: the number, or else the people.
    pub fn counted(&self, document: &Document<'_>) -> Tokens {
        let noun = &document.syntax.nouns[self.who.noun].tokens;
        self.who.quantity.map_or(noun, |quantity| &document.quantities[quantity].tokens).clone()
    }

    /// Whether the report gives it as a fact about its main event.
    pub fn stands(&self) -> bool {
        self.certainty == Certainty::Stated
            && self.scope == Scope::Main
            && !self.reviewed
            && !matches!(self.standing, Standing::Superseded | Standing::Change)
    }
}

/// Every statement of harm, in the order of the text.
pub(crate) fn find(document: &Document<'_>) -> Vec<Harm> {
    let mut frames = Frames { document, harms: Vec::new(), sentence: 0, first: 0, opening: true, corrected: None };
    for (sentence, parts) in document.syntax.sentences.iter().enumerate() {
        (frames.sentence, frames.first) = (sentence, frames.harms.len());
        parts.clauses.clone().for_each(|clause| frames.read_clause(clause));
        parts.nouns.clone().for_each(|noun| frames.read_noun(noun));
        if frames.harms.len() > frames.first {
            frames.read_nth_death();
            frames.read_parts();
            // A whole comes before its parts.
            frames.harms[frames.first..]
                .sort_by_key(|harm| (harm.who.noun.max(harm.whole.unwrap_or(0)), harm.whole.is_some()));
            certainty::judge(document, &mut frames.harms[frames.first..]);
            frames.harms[frames.first..].iter_mut().for_each(|harm| circumstances::note(document, harm));
            frames.opening &= document.sentences[sentence].heading;
        }
        frames.read_correction();
    }
    frames.harms
}

struct Frames<'d, 'a> {
    document: &'d Document<'a>,
    harms: Vec<Harm>,
    sentence: usize,
    /// The first harm of the sentence at hand.
    first: usize,
    /// Whether only headlines have told of harm so far.
    opening: bool,
    /// The paragraph of a correction, and what its wrong figure counted, once that is known.
    corrected: Option<(usize, Option<State>)>,
}

/// A harm that still lacks its people.
#[derive(Debug, Clone)]
struct Frame {
    state: State,
    cue: Tokens,
    clause: Option<usize>,
    rule: Construction,
}

impl Frames<'_, '_> {
    /// Applies a frame to each group of people that a noun stands for. False if there are none.
    fn apply_frame(&mut self, frame: &Frame, noun: Option<usize>, accepted: PeopleWords) -> bool {
        let Some(noun) = noun else { return false };
        let mut found = people(self.document, noun, accepted);
        // In "all but two died", the two did not.
        let syntax = &self.document.syntax;
        found.retain(|noun| !ends_in_all_but(&self.document.tokens[..syntax.nouns[*noun].tokens.start]));
        // In "found the girl who was shot, and a boy", the clause is not about the boy.
        if let Some(clause) = frame
            .clause
            .map(|clause| &syntax.clauses[clause])
            .filter(|clause| clause.relative && clause.subject == Some(noun))
        {
            found.retain(|noun| syntax.nouns[*noun].chunk < clause.chunk);
        }
        // In "Ruiz, 22 was hurt" the verb shows the number to be no count.
        let singular_verb = frame.clause.map(|clause| &syntax.clauses[clause]).is_some_and(|clause| {
            let auxiliary = &self.document.tokens[clause.tokens.start];
            clause.subject == Some(noun) && ["was", "is", "has"].iter().any(|form| auxiliary.is(form))
        });
        let singular_verb = singular_verb && found[..] == [noun];
        for &noun in &found {
            let who = self.who(noun, frame.clause);
            if !(singular_verb && syntax.nouns[noun].is_bare_number() && who.size > Some(1) && !who.partitive) {
                self.push(frame, who);
            }
        }
        !found.is_empty()
    }

    /// "himself" is the clause's subject.
    fn who(&self, noun: usize, clause: Option<usize>) -> Who {
        let syntax = &self.document.syntax;
        let subject = clause.and_then(|clause| syntax.clauses[clause].subject);
        match subject.filter(|&subject| {
            syntax.nouns[noun].has(Tags::REFLEXIVE)
                && (syntax.nouns[subject].may_be_people() || syntax.nouns[subject].is_unknown())
        }) {
            Some(subject) => {
                let mut who = Who::of(self.document, subject);
                who.describe(self.document, noun);
                who
            }
            None => {
                let mut who = Who::of(self.document, noun);
                // "two gunmen died and a third was caught"
                let this = &syntax.nouns[noun];
                let counts_on =
                    this.tokens.len() == 2 && self.document.tokens[this.tokens.end - 1].word.has(Tags::ORDINAL);
                if let Some(before) = self.harms[self.first..].last().filter(|_| counts_on) {
                    who.tags |= before.who.tags & (Tags::ATTACKER | Tags::MILITANT);
                }
                who
            }
        }
    }

    /// Of two harms to one noun, as in "shot and killed", the greater is kept.
    fn push(&mut self, frame: &Frame, who: Who) -> &mut Harm {
        let Frame { state, cue, clause, rule } = frame.clone();
        let mut harm = Harm { clause, ..Harm::new(who, state, self.sentence, cue, rule) };
        harm.certainty = certainty::of_clause(self.document, &harm);
        let same = |known: &Harm| {
            known.who.noun == harm.who.noun && known.certainty == harm.certainty && known.who.size != Some(0)
        };
        let index = match self.harms[self.first..].iter().position(same) {
            Some(known) if self.is_either(&self.harms[self.first + known], &harm) => {
                self.harms[self.first + known].state = State::Casualty;
                self.first + known
            }
            Some(known) if self.harms[self.first + known].state >= state => self.first + known,
            Some(known) => {
                self.harms[self.first + known] = harm;
                self.first + known
            }
            None => {
                self.harms.push(harm);
                self.harms.len() - 1
            }
        };
        &mut self.harms[index]
    }

    /// "killed or wounded 15", "hundreds dead and injured"
    fn is_either(&self, first: &Harm, second: &Harm) -> bool {
        let between = self.document.tokens.get(first.cue.end..second.cue.start);
        let joined = matches!(between, Some([word]) if word.is("or") || (word.is("and") && !first.who.is_one()));
        let or_missing = second.state == State::Missing && matches!(between, Some([word]) if word.is("or"));
        joined && first.state == State::Killed && (second.state == State::Wounded || or_missing)
    }

    fn harm_of(&self, noun: usize) -> Option<&Harm> {
        self.harms[self.first..].iter().find(|harm| harm.who.noun == noun)
    }
}
