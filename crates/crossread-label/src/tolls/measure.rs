//! What a number that counts no casualties measures: people evacuated, homes destroyed, a crowd.

use crossread_find::chunks::Clause;
use crossread_find::{Document, Pos, Tags, Tokens};

const PRESENT: &str = "present";

/// The measure, and the words that give it.
pub(crate) fn of<'a>(document: &Document<'a>, noun: usize) -> Option<(&'a str, Tokens)> {
    let syntax = &document.syntax;
    let this = &syntax.nouns[noun];
    let people = this.may_be_people();
    // The verb says more than the noun: "rescued five survivors".
    let own = this.head.as_ref().and_then(|(word, tokens)| Some((word.measure.as_deref()?, tokens.clone())));
    let own = own.filter(|&(measure, _)| measure != PRESENT && (!people || this.plural));
    // "a crowd of 5,000", "a depth of 10 km"
    let host = this.link.parent().filter(|&host| syntax.complement(host, "of") == Some(noun));
    let holder = host.and_then(|host| syntax.nouns[host].head.as_ref());
    if let Some((measure, tokens)) = holder.and_then(|(word, tokens)| Some((word.measure.as_deref()?, tokens))) {
        return Some((measure, tokens.clone()));
    }
    // "put the crowd at 12,000"
    let values = |clause: &&Clause<'_>| {
        clause.tail.contains(&this.chunk) && (clause.has(Tags::STAND | Tags::RISE) || clause.word.can_be(Pos::BE))
    };
    let valued = syntax.clauses_in(this.sentence).iter().find(values).filter(|_| people && this.is_bare_number());
    let named = valued.into_iter().flat_map(|clause| [clause.object, clause.subject]).flatten();
    // "organisers said 100,000 marched, but police put the figure at 30,000"
    let earlier =
        (syntax.sentences[this.sentence].nouns.start..noun).rev().find(|&at| syntax.nouns[at].quantity.is_some());
    let restated =
        named.clone().any(|noun| syntax.nouns[noun].has(Tags::TOLL) && syntax.complement(noun, "of").is_none());
    if let Some(earlier) = earlier.filter(|&earlier| restated && !syntax.nouns[earlier].is_bare_number()) {
        return of(document, earlier);
    }
    let mut named = named
        .map(|noun| syntax.complement(noun, "of").unwrap_or(noun))
        .filter_map(|noun| syntax.nouns[noun].head.as_ref());
    if let Some(found) = named.find_map(|(word, tokens)| Some((word.measure.as_deref()?, tokens.clone()))) {
        return Some(found);
    }
    let people = people && implied_thing(document, noun).is_none();
    let mut first = syntax.first_conjunct(noun);
    if let Some(host) = host.filter(|&host| syntax.nouns[host].has(Tags::AMOUNT)) {
        first = host;
    }
    let clauses = syntax.clauses_in(this.sentence).iter().filter(|clause| !clause.with(Tags::NEGATIVE));
    let mut measures = clauses.filter_map(|clause| Some((by_clause(document, clause, first)?, clause.tokens.clone())));
    measures
        .find(|&(measure, _)| match measure {
            "depth" => this.has(Tags::AMOUNT),
            "destroyed" | "damaged" => !people && !this.has(Tags::AMOUNT),
            "without_power" | "affected" => !this.has(Tags::AMOUNT),
            _ => people,
        })
        .or(own)
}

/// The thing that a bare number counts, where the last counted noun before it is not people.
pub(crate) fn implied_thing<'d>(document: &'d Document<'_>, noun: usize) -> Option<&'d Tokens> {
    let syntax = &document.syntax;
    let this = Some(&syntax.nouns[noun]).filter(|noun| noun.is_bare_number() && !noun.has(Tags::AMOUNT))?;
    let earlier = &syntax.nouns[syntax.sentences[this.sentence].nouns.start..noun];
    let last = earlier.iter().rfind(|that| that.quantity.is_some() && that.head.is_some())?;
    last.head.as_ref().filter(|_| !last.has(Tags::PERSON) && !last.is_unknown()).map(|(_, tokens)| tokens)
}

fn by_clause<'a>(document: &Document<'a>, clause: &Clause<'a>, noun: usize) -> Option<&'a str> {
    let syntax = &document.syntax;
    let holds = |noun: Option<usize>| noun.is_some_and(|noun| syntax.nouns[noun].has(Tags::BUILDING | Tags::VEHICLE));
    if clause.word.can_be(Pos::HAVE) {
        return (clause.object == Some(noun) && holds(clause.subject)).then_some(PRESENT);
    }
    let measure = clause.word.measure.as_deref()?;
    let doer = syntax.agent(clause) == Some(noun);
    let undergoes = clause.patient() == Some(noun) || (doer && !clause.passive && clause.object.is_none());
    let counts_doers = clause.has(Tags::INTRANSITIVE) || (measure == PRESENT && !clause.has(Tags::CARRY));
    (undergoes || (doer && counts_doers)).then_some(measure)
}
