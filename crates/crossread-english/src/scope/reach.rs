//! How much of its sentence a mark of another event governs.

use crossread_syntax::chunks::{Chunk, Form, Kind};
use crossread_syntax::{Tags, Tokens};

use super::{Finder, Reach};

impl Finder<'_, '_> {
    pub(super) fn reach(&self, sentence: usize, (mark, reach): (usize, Reach)) -> Tokens {
        let syntax = &self.document.syntax;
        let tokens = self.document.sentences[sentence].tokens.clone();
        if let Some(aside) = self.aside(sentence, mark) {
            return aside;
        }
        let clauses = syntax.clauses_in(sentence);
        let owner = clauses.iter().rposition(|clause| clause.tokens.start <= mark);
        let start_of = |index: usize| {
            let clause = &clauses[index];
            let own_subject =
                clause.subject.filter(|&subject| index == 0 || clauses[index - 1].subject != Some(subject));
            own_subject
                .map_or(clause.tokens.start, |subject| syntax.nouns[subject].tokens.start.min(clause.tokens.start))
        };
        let start = match (reach, owner) {
            (Reach::Onward, _) => mark,
            (Reach::Clause, None) => tokens.start,
            (Reach::Clause, Some(owner)) => {
                // "12 died when a bus crashed in 2016": a subordinate clause dates the main one.
                let dependent = |index: &usize| {
                    let clause = &clauses[*index];
                    let opener = clause.opener.map(|opener| syntax.chunks[opener].word);
                    // "seven were killed and 40 wounded" shares one auxiliary.
                    let subject = clause.subject.filter(|_| clause.form == Form::Bare);
                    let first = subject.map_or(clause.chunk, |noun| syntax.nouns[noun].chunk);
                    let joined = [clause.chunk, first]
                        .map(|at| syntax.chunks[at.saturating_sub(1)].kind)
                        .contains(&Kind::Conjunction);
                    !clause.relative && (joined || opener.is_some_and(|word| word.has(Tags::WHEN)))
                };
                let first = (0..=owner).rev().find(|index| !dependent(index)).unwrap_or(0);
                let in_subject =
                    clauses.get(owner + 1).is_some() && start_of(owner + 1) <= mark && !clauses[owner + 1].relative;
                match () {
                    () if in_subject && start_of(owner + 1) > clauses[owner].tokens.start => start_of(owner + 1),
                    () if first == 0 && !clauses[0].relative => tokens.start,
                    () => start_of(first),
                }
            }
        };
        // An aside ends where the main clause resumes.
        let resumes = clauses.iter().skip(owner.map_or(clauses.len(), |owner| owner + 1)).find(|clause| {
            let subject = clause.subject.map(|subject| syntax.nouns[subject].tokens.start);
            clause.form == Form::Finite
                && !clause.relative
                && subject.is_some_and(|at| at <= start)
                && owner.is_some_and(|owner| clauses[owner].relative)
        });
        // So does an opening phrase: "In revenge for the killing of its chief, the group..."
        let opening_ends =
            clauses.iter().find(|clause| clause.form == Form::Finite && !clause.relative && clause.opener.is_none());
        let subject = opening_ends.and_then(|clause| clause.subject).map(|subject| syntax.nouns[subject].tokens.start);
        let main_clause = subject.filter(|&subject| {
            matches!(reach, Reach::Onward) && mark < subject && self.document.tokens[subject - 1].text == ","
        });
        start..main_clause.or(resumes.map(|clause| clause.tokens.start)).unwrap_or(tokens.end)
    }

    /// A phrase between commas that names another event: "and, in an echo of the siege of 2004, took hostages".
    fn aside(&self, sentence: usize, mark: usize) -> Option<Tokens> {
        let syntax = &self.document.syntax;
        let chunks = &syntax.chunks[syntax.sentences[sentence].chunks.clone()];
        let at = chunks.iter().position(|chunk| chunk.tokens.end > mark)?;
        let bounds =
            |chunk: &Chunk<'_>| matches!(chunk.kind, Kind::Comma | Kind::Verb(_) | Kind::Relative | Kind::Subordinator);
        let (open, close) = (chunks[..at].iter().rposition(bounds)?, at + chunks[at..].iter().position(bounds)?);
        let names_event = chunks[open..close].iter().any(|chunk| chunk.word.has(Tags::INCIDENT));
        let verb_resumes = chunks
            .get(close + 1)
            .is_some_and(|next| matches!(next.kind, Kind::Verb(verb) if syntax.clauses[verb].form == Form::Finite));
        let set_off = chunks[open].kind == Kind::Comma && chunks[close].kind == Kind::Comma;
        (set_off && names_event && verb_resumes).then(|| chunks[open].tokens.end..chunks[close].tokens.start)
    }
}
