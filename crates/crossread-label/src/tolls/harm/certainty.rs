//! How sure the words of a statement are. Fears, plans, conditions and denials are not tolls.

use crossread_find::chunks::{Clause, Form, Kind};
use crossread_find::{Document, Pos, Tags};

use super::{Harm, Standing, State, framing};
use crate::Certainty;

/// What the harm's own clause says.
pub(super) fn of_clause(document: &Document<'_>, harm: &Harm) -> Certainty {
    let syntax = &document.syntax;
    let Some(index) = harm.clause else { return Certainty::Stated };
    let clause = &syntax.clauses[index];
    let earlier = &syntax.clauses[syntax.sentences[clause.sentence].clauses.start..index];
    let opener = clause.opener.map(|opener| syntax.chunks[opener].word);
    // In "could leave hundreds dead", "there may be two killed" and "aimed at killing them", the verb before decides.
    let governor = earlier.last().filter(|before| match clause.form {
        Form::Bare => {
            (before.has(Tags::RESULT) || before.word.can_be(Pos::BE))
                && before.object == clause.subject
                && clause.subject.is_some()
        }
        Form::Gerund => {
            before.with(Tags::INTEND)
                || (prevents(before) && opener.is_some_and(|word| matches!(&*word.form, "from" | "at")))
        }
        _ => false,
    });
    let without = opener.is_some_and(|word| word.has(Tags::NEGATIVE)) && harm.who.size != Some(0);
    let denied = earlier.last().is_some_and(|before| before.has(Tags::DENY) && before.chunk + 1 == clause.chunk);
    match () {
        () if without || denied => Certainty::Denied,
        () if is_hypothetical(document, clause) => Certainty::Hypothetical,
        () if governor.is_some_and(|before| prevents(before) || is_hypothetical(document, before)) => {
            Certainty::Hypothetical
        }
        () if clause.with(Tags::DOUBT) || governor.is_some_and(|before| before.has(Tags::DOUBT)) => {
            Certainty::Unconfirmed
        }
        () => Certainty::Stated,
    }
}

/// Verbs such as "prevent", "save" and "try" leave what follows undone.
fn prevents(clause: &Clause<'_>) -> bool {
    clause.has(Tags::INTEND) || rescues(clause)
}

fn rescues(clause: &Clause<'_>) -> bool {
    clause.word.measure.as_deref() == Some("rescued")
}

fn is_hypothetical(document: &Document<'_>, clause: &Clause<'_>) -> bool {
    let conditional = clause.opener.is_some_and(|opener| document.syntax.chunks[opener].word.has(Tags::CONDITIONAL));
    // "demanded that he die", "let her die"
    let one = clause.subject.is_some_and(|noun| {
        !document.syntax.nouns[noun].plural
            && document.syntax.nouns[noun].quantity.is_none()
            && document.syntax.conjuncts(noun).nth(1).is_none()
    });
    let subjunctive =
        one && clause.has(Tags::DIE) && clause.tokens == clause.word_tokens && clause.word.can_be(Pos::BASE);
    conditional || subjunctive || clause.with(Tags::INTEND) || clause.form == Form::Infinitive
}

/// What the rest of the sentence says: a verb of denial or fear before the harm, a question mark, a retraction.
pub(super) fn judge(document: &Document<'_>, harms: &mut [Harm]) {
    let Some(sentence) = harms.first().map(|harm| harm.sentence) else { return };
    let syntax = &document.syntax;
    let tokens = document.sentences[sentence].tokens.clone();
    let asked = document.tokens[tokens.clone()].iter().rev().take(2).any(|token| token.text == "?");
    let retracted = tokens.clone().find(|&at| retracts(document, at..tokens.end));
    for harm in harms {
        let start = syntax.nouns[harm.who.noun].tokens.start.min(harm.cue.start);
        let takes_lives = |clause: &Clause<'_>| clause.object.is_some_and(|noun| syntax.nouns[noun].has(Tags::LIFE));
        let speaks = |clause: &&Clause<'_>| clause.has(Tags::SAY) && clause.tokens.end <= start && !takes_lives(clause);
        let stance = syntax
            .clauses_in(sentence)
            .iter()
            .rfind(speaks)
            .filter(|clause| !turns(document, clause.tokens.end..start) && !is_next_action(document, clause, harm));
        let unsure = syntax.nouns[syntax.sentences[sentence].nouns.clone()]
            .iter()
            .any(|noun| noun.with(Tags::DOUBT) && noun.has(Tags::SAY | Tags::TOLL | Tags::DEATH));
        // "reports that two were hurt could not be confirmed"
        let unverified = syntax.clauses_in(sentence).iter().any(|clause| {
            let of_reports = clause.subject.is_some_and(|noun| {
                syntax.nouns[noun].has(Tags::INFORMATION) && syntax.nouns[noun].tokens.end <= start
            });
            of_reports && clause.has(Tags::SAY) && clause.with(Tags::NEGATIVE) && clause.tokens.start > start
        });
        harm.claimed = stance.is_some_and(|clause| clause.has(Tags::CLAIM));
        let certainty = match stance.filter(|_| harm.clause.is_some()) {
            _ if asked || is_asked_of(document, harm) => Certainty::Hypothetical,
            Some(clause) if clause.has(Tags::DENY) && !clause.with(Tags::NEGATIVE) => Certainty::Denied,
            // "Meant to" intends, but "meant that" tells.
            Some(clause) if clause.has(Tags::INTEND) && *clause.word.lemma != *"mean" => Certainty::Hypothetical,
            Some(clause) if clause.has(Tags::DOUBT) || clause.with(Tags::NEGATIVE) => Certainty::Unconfirmed,
            _ if unsure || unverified => Certainty::Unconfirmed,
            _ => Certainty::Stated,
        };
        if harm.certainty == Certainty::Stated && certainty == Certainty::Stated {
            harm.certainty = framing::certainty(document, harm, start).unwrap_or(certainty);
        }
        let presupposed = harm.clause.is_some_and(|clause| syntax.clauses[clause].relative) && !asked;
        if harm.certainty == Certainty::Stated && !presupposed {
            harm.certainty = certainty;
        }
        if harm.certainty == Certainty::Stated
            && harm.who.quantity.is_none()
            && is_taken_back(document, harm, retracted)
        {
            harm.certainty = Certainty::Unconfirmed;
        }
        let end = syntax.nouns[harm.who.noun].tokens.end;
        // "had said", "had put the toll at"
        let own = harm.clause.map(|clause| &syntax.clauses[clause]).filter(|clause| clause.has(Tags::STAND));
        let said_before =
            stance.or(own).is_some_and(|clause| clause.pluperfect && !clause.passive && !clause.has(Tags::FIND));
        let retracted = retracted.is_some_and(|at| at < end && !turns(document, at..start.max(at)));
        let sums = |at: usize| document.longest_entry(at..tokens.end, |word| word.has(Tags::ALTOGETHER)).is_some();
        // "three who were reported missing have been found alive"
        let turned_up = |clause: &Clause<'_>| {
            let saved = clause.has(Tags::FIND) || rescues(clause);
            let found = clause.has(Tags::UNHARMED) || (saved && clause.passive);
            found
                && clause.subject == Some(harm.who.noun)
                && !clause.with(Tags::NEGATIVE | Tags::INTEND)
                && clause.form == Form::Finite
        };
        let found = harm.state == State::Missing && syntax.clauses_in(sentence).iter().any(turned_up);
        if found || (harm.who.quantity.is_some() && (retracted || said_before)) {
            harm.standing = Standing::Superseded;
        } else if harm.who.quantity.is_some()
            && harm.who.is_generic()
            && harm.whole.is_none()
            && harm.standing == Standing::Plain
        {
            let clause =
                harm.clause.map(|clause| &syntax.clauses[clause]).filter(|_| !harm.who.other && !harm.who.partitive);
            // "nine have now died", "nine died in all"
            let now =
                clause.is_some_and(|clause| document.tokens[clause.tokens.clone()].iter().any(|token| token.is("now")));
            if now && harm.state == State::Killed {
                harm.standing = Standing::Update;
            } else if (tokens.start..end).chain(clause.map(|clause| clause.tokens.end)).any(sums) {
                harm.standing = Standing::Total;
            }
        }
    }
}

/// One person's death that the sentence itself puts in doubt: "wrongly reported dead", "claimed to have killed him, but".
fn is_taken_back(document: &Document<'_>, harm: &Harm, retracted: Option<usize>) -> bool {
    let governs = |at: usize| {
        let between = at..harm.cue.end;
        at < harm.cue.end
            && !turns(document, between.clone())
            && document.tokens[between].iter().all(|it| it.text != ",")
    };
    let rest = &document.tokens[harm.cue.end..document.sentences[harm.sentence].tokens.end];
    let contested = harm.claimed && harm.who.name.is_some() && rest.iter().any(|token| token.word.has(Tags::TURN));
    harm.state == State::Killed && harm.who.is_one() && (retracted.is_some_and(governs) || contested)
}

/// "Officials denied it and put the toll at 12" are two deeds of theirs, and the first does not govern the second.
fn is_next_action(document: &Document<'_>, saying: &Clause<'_>, harm: &Harm) -> bool {
    let syntax = &document.syntax;
    let clause = harm.clause.map(|clause| &syntax.clauses[clause]).filter(|clause| clause.chunk > saying.chunk);
    clause.is_some_and(|clause| clause.has(Tags::STAND) && syntax.chunks[clause.chunk - 1].kind == Kind::Conjunction)
}

/// "which of the three died"
fn is_asked_of(document: &Document<'_>, harm: &Harm) -> bool {
    let before = &document.tokens[..document.syntax.nouns[harm.who.noun].tokens.start];
    matches!(before, [.., which, of] if which.is("which") && of.is("of")) && harm.clause.is_some()
}

/// "initially said", "an earlier toll"
fn retracts(document: &Document<'_>, rest: std::ops::Range<usize>) -> bool {
    let Some((_, length)) = document.longest_entry(rest.clone(), |word| word.has(Tags::SUPERSEDED)) else {
        return false;
    };
    let near = &document.tokens[rest.start.saturating_sub(1)..(rest.start + 3).min(rest.end)];
    length > 1 || near.iter().any(|token| token.word.has(Tags::SAY | Tags::STAND))
}

/// Whether the sentence takes a new turn between two tokens, so that what came before no longer governs.
fn turns(document: &Document<'_>, between: std::ops::Range<usize>) -> bool {
    let tokens = &document.tokens[between];
    // "..., the mayor warned, as nine bodies were found"
    let after_tag = matches!(tokens, [comma, link, ..] if comma.text == "," && (link.is("as") || link.is("and") || link.is("after")));
    let only = tokens.windows(2).any(|pair| pair[0].text == "," && pair[1].is("only"));
    after_tag || only || tokens.iter().any(|token| token.word.has(Tags::TURN) || token.text == ";")
}
