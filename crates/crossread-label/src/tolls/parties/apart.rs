//! Whether one sentence gives two mentions as different people.

use crossread_find::Tags;
use crossread_find::chunks::{Chunk, Form, Kind};

use super::{Resolver, differ};
use crate::tolls::harm::{Harm, Standing, State};
use crate::tolls::people::{Allegiance, Hand, Reference};

/// A rule's name, whether it holds for the earlier and the later mention, and whether they are then apart.
type Rule = (&'static str, fn(&Resolver<'_, '_>, &Harm, &Harm) -> bool, bool);

const APART: bool = true;
const NOT_APART: bool = false;

/// The first rule that holds decides.
const RULES: &[Rule] = &[
    ("one noun", |_, a, b| a.who.noun == b.who.noun, NOT_APART),
    ("rival counts", |it, a, b| it.are_rivals(a, b), NOT_APART),
    ("after a toll or an older count", |_, a, b| a.standing != Standing::Plain && a.state == b.state, NOT_APART),
    ("items of one list", |it, a, b| it.are_in_one_list(a, b), APART),
    ("parts of one whole", |_, a, b| b.whole.is_some() && b.whole == a.whole, APART),
    ("one is a part of something", |_, a, b| a.whole.is_some() || b.whole.is_some(), NOT_APART),
    ("a toll or an older count", |_, a, b| b.standing != Standing::Plain && a.state == b.state, NOT_APART),
    ("the last of those counted", |it, a, b| it.is_last_of(a, b), NOT_APART),
    ("fewer, who explain the count or are in care", |it, a, b| it.explains(a, b), NOT_APART),
    ("fighters after their victims", |_, a, b| are_victims_then_fighters(a, b), APART),
    ("some of those summed up", |it, a, b| it.repeats_part_of(a, b), NOT_APART),
    ("called others", |_, a, b| is_called_other(a, b), APART),
    ("one harms the other", |it, a, b| it.is_harmed_by(a, b) || it.is_harmed_by(b, a), APART),
    ("nothing sets them side by side", |it, a, b| !it.are_side_by_side(a, b), NOT_APART),
    ("the same age", |_, a, b| b.who.age.is_some() && b.who.age == a.who.age, NOT_APART),
    ("introduced as different people", |it, a, b| it.is_introduced_apart(a, b), APART),
];

/// "killing three guards; four of the attackers died"
fn are_victims_then_fighters(before: &Harm, harm: &Harm) -> bool {
    let fighters = |harm: &Harm| harm.who.side() == Some(Allegiance::Fighters);
    fighters(harm) && !fighters(before) && before.who.role.is_some() && before.who.quantity.is_some()
}

/// "hurt three others", unless it spells out a count: "four victims of a blast that killed one and hurt three others".
fn is_called_other(before: &Harm, harm: &Harm) -> bool {
    let spells_out = before.state == State::Victim && before.who.size > harm.who.size;
    harm.who.other && !harm.who.partitive && !spells_out
}

impl Resolver<'_, '_> {
    pub(super) fn are_apart_in_sentence(&self, before: &Harm, harm: &Harm) -> bool {
        RULES.iter().find(|(_, holds, _)| holds(self, before, harm)).is_some_and(|&(.., apart)| apart)
    }

    fn are_rivals(&self, before: &Harm, harm: &Harm) -> bool {
        before.state == harm.state
            && !harm.who.other
            && (differ(before.speaker, harm.speaker) || self.is_counterclaim(before, harm))
    }

    fn are_in_one_list(&self, before: &Harm, harm: &Harm) -> bool {
        self.document.syntax.first_conjunct(before.who.noun) == self.document.syntax.first_conjunct(harm.who.noun)
    }

    /// "two of the three were found, and the third is missing"
    fn is_last_of(&self, before: &Harm, harm: &Harm) -> bool {
        let noun = &self.document.syntax.nouns[harm.who.noun];
        let is_ordinal = noun.has(Tags::ORDINAL) || noun.with(Tags::ORDINAL);
        is_ordinal && noun.with(Tags::DEFINITE) && before.who.size > Some(2) && before.state == harm.state
    }

    /// "nine have died, after two more bodies were found", "45 were hurt and 20 remain in hospital"
    fn explains(&self, before: &Harm, harm: &Harm) -> bool {
        let syntax = &self.document.syntax;
        let opener = harm.clause.and_then(|clause| syntax.clauses[clause].opener);
        let after = before.state == harm.state && opener.is_some_and(|at| *syntax.chunks[at].word.form == *"after");
        let in_care = (before.state, harm.state) == (State::Wounded, State::Treated)
            && syntax.nouns[harm.who.noun].is_bare_number();
        before.who.size > harm.who.size && if harm.who.other { after } else { in_care }
    }

    fn is_harmed_by(&self, harm: &Harm, doer: &Harm) -> bool {
        let syntax = &self.document.syntax;
        let clause = harm.clause.map(|clause| &syntax.clauses[clause]);
        let acts = clause.filter(|clause| clause.form != Form::Gerund || doer.who.tags.contains(Tags::ATTACKER));
        doer.clause.is_some() && acts.is_some_and(|clause| syntax.agent(clause) == Some(doer.who.noun))
    }

    fn are_side_by_side(&self, before: &Harm, harm: &Harm) -> bool {
        let syntax = &self.document.syntax;
        let between = syntax.chunks.get(syntax.nouns[before.who.noun].chunk..syntax.nouns[harm.who.noun].chunk);
        let joins = |chunk: &Chunk<'_>| {
            matches!(chunk.kind, Kind::Conjunction | Kind::Comma | Kind::Subordinator | Kind::Break)
        };
        let only_mentioned = before.passing && before.clause.is_none();
        between.unwrap_or_default().iter().any(joins) && !only_mentioned && harm.clause.is_some()
    }

    /// By how the later mention refers, and by whether one person can have both fates.
    fn is_introduced_apart(&self, before: &Harm, harm: &Harm) -> bool {
        let (syntax, nouns) = (&self.document.syntax, &self.document.syntax.nouns);
        let open = |state| state <= State::Struck;
        match harm.who.reference {
            Reference::Pronoun => false,
            _ if self.is_some_of_them(harm) => {
                before.who.partitive || before.state != harm.state && before.who.size <= harm.who.size
            }
            _ if before.state == State::Victim || harm.state == State::Victim => false,
            Reference::Known => {
                nouns[harm.who.noun].possessed
                    || (before.state != harm.state
                        && !open(before.state)
                        && !open(harm.state)
                        && harm.state != State::Killed)
            }
            Reference::New if before.state == harm.state => before.who.size != harm.who.size || before.who.is_one(),
            Reference::New if open(before.state) => {
                before.who.is_one() && harm.who.is_one() && before.state != State::Treated
            }
            Reference::New if open(harm.state) => {
                // "killed his mother and shot two officers"
                let is_object = |harm: &Harm| {
                    harm.clause.is_some_and(|at| {
                        syntax.clauses[at].object == Some(harm.who.noun) && syntax.clauses[at].opener.is_none()
                    })
                };
                let in_turn = is_object(before) && is_object(harm) && !harm.who.is_generic();
                harm.who.size <= before.who.size || harm.state == State::Treated || in_turn
            }
            Reference::New => true,
        }
    }

    /// "..., but the army said..."
    fn is_counterclaim(&self, before: &Harm, harm: &Harm) -> bool {
        let between = self.document.tokens.get(before.cue.end..harm.cue.start).unwrap_or_default();
        let turn = between.iter().position(|token| token.word.has(Tags::TURN));
        turn.is_some_and(|turn| between[turn..].iter().any(|token| token.word.has(Tags::SAY)))
    }

    /// Whether a sentence goes back over some of those whom it has summed up: "12 died when a bomb went off, killing
    /// nine shoppers". To add people to such a count takes "more", "also", or a main clause beside the first.
    fn repeats_part_of(&self, whole: &Harm, harm: &Harm) -> bool {
        let syntax = &self.document.syntax;
        let noun = &syntax.nouns[harm.who.noun];
        let clause = harm.clause.map(|clause| &syntax.clauses[clause]);
        let sums_up = whole.who.is_generic() && whole.who.quantity.is_some() && !whole.who.other;
        let fewer = harm.who.size.is_some_and(|size| Some(size) < whole.who.size);
        let added = noun.has(Tags::OTHER) || noun.with(Tags::OTHER) || clause.is_some_and(|it| it.with(Tags::ALSO));
        let attacker = harm.who.side() == Some(Allegiance::Fighters)
            || (harm.who.is_one() && harm.who.harmed_by == Some(Hand::Own));
        let alike = whole.state == harm.state && !attacker;
        sums_up && fewer && alike && !added && whole.cue != harm.cue && !self.stands_beside(whole, harm)
    }

    /// "eight died in a fire and four drowned", "killing eight in Alta and killing four in Bora"
    fn stands_beside(&self, first: &Harm, harm: &Harm) -> bool {
        let syntax = &self.document.syntax;
        let Some(clause) = harm.clause.map(|clause| &syntax.clauses[clause]) else { return false };
        let start = clause.subject.map_or(clause.chunk, |subject| syntax.nouns[subject].chunk);
        let start = Some(start).filter(|&start| start > syntax.nouns[first.who.noun].chunk).unwrap_or(clause.chunk);
        let between = syntax.chunks.get(syntax.nouns[first.who.noun].chunk..start).unwrap_or_default();
        let is_link = |chunk: &&Chunk<'_>| {
            matches!(chunk.kind, Kind::Conjunction | Kind::Subordinator | Kind::Relative | Kind::Break | Kind::Open)
        };
        let link = between.iter().rfind(is_link);
        let joined = link.is_some_and(|link| {
            let word = self.document.tokens[link.tokens.start].text;
            link.kind == Kind::Conjunction || matches!(word, ";" | "while")
        });
        let narrows = |chunk: &Chunk<'_>| matches!(self.document.tokens[chunk.tokens.end - 1].text, "alone" | ":");
        let same_form =
            clause.form != Form::Gerund || syntax.chunks[clause.chunk.saturating_sub(1)].kind == Kind::Conjunction;
        // Bodies that are moved or named are those of the dead.
        let handled = self.document.tokens[harm.cue.end - 1].word.has(Tags::CORPSE) && !clause.has(Tags::FIND);
        joined && same_form && !between.iter().any(narrows) && !handled
    }
}
