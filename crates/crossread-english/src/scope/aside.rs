//! Another event that the lead itself mentions: "at a vigil for a man slain in 2014".

use crossread_syntax::chunks::{Chunk, Clause, Form, Kind};
use crossread_syntax::phrases::times::Grain;
use crossread_syntax::{Document, Pos, Tags, Tokens};

use super::{RECENT_DAYS, nouns_in, times_in};
use crate::harm::{Harm, Standing, State};
use crate::people::Reference;

/// A dependent clause that tells of other people's harm at another time, where the lead has harm of its own.
pub(super) fn in_lead(document: &Document<'_>, lead: usize, harms: &[Harm]) -> Option<Tokens> {
    let told = harms.iter().filter(|harm| harm.sentence == lead && harm.state >= State::Struck && harm.stands());
    // "The crash, which killed nine, came a year after a similar one in which 20 died."
    let syntax = &document.syntax;
    let earlier_event = syntax.sentences[lead].nouns.clone().find(|&at| {
        let noun = &syntax.nouns[at];
        let follows = syntax.preposition(at).is_some_and(|word| *word.form == *"after");
        follows && noun.has(Tags::INCIDENT) && noun.with(Tags::ELSEWHERE) && told.clone().any(|harm| harm.who.noun < at)
    });
    if let Some(noun) = earlier_event {
        return Some(syntax.nouns[noun].tokens.start..document.sentences[lead].tokens.end);
    }
    let mut asides = told.clone().filter(|harm| harm.who.reference == Reference::New).filter_map(|harm| {
        let (clause, noun) = (&document.syntax.clauses[harm.clause?], &document.syntax.nouns[harm.who.noun]);
        let tail = &document.syntax.chunks[clause.tail.clone()];
        let last = tail.iter().take_while(|chunk| chunk.kind != Kind::Comma).last();
        let subject = clause.subject.filter(|_| !clause.relative).map_or(noun, |subject| &syntax.nouns[subject]);
        let start = noun.tokens.start.min(subject.tokens.start).min(clause.tokens.start);
        let tokens = start..last.map_or(clause.tokens.end, |it| it.tokens.end);
        let repeats = told.clone().any(|before| before.who.noun < harm.who.noun && before.state == harm.state);
        let outnumbered = told.clone().find(|before| {
            before.who.noun < harm.who.noun && before.state == harm.state && before.who.size < harm.who.size
        });
        let backdrop = outnumbered.is_some_and(|news| is_larger_context(document, news, harm, &tokens));
        (backdrop || is_another_event(document, clause, &tokens, repeats)).then_some((harm, tokens))
    });
    let (aside, tokens) = asides.next()?;
    // "Five people who were shot in 2014 have died" is one event.
    let is_own = |harm: &Harm| {
        let apart = harm.who.noun != aside.who.noun && harm.who.reference == Reference::New && !harm.who.partitive;
        let news = harm.clause.is_some_and(|clause| !document.syntax.clauses[clause].relative);
        apart && news && !harm.later && !tokens.contains(&harm.cue.start)
    };
    told.clone().any(is_own).then_some(tokens)
}

/// A greater count that the news is set against: "nine died on Monday, in a war that has left 4,000 dead".
fn is_larger_context(document: &Document<'_>, news: &Harm, harm: &Harm, tokens: &Tokens) -> bool {
    let between = news.cue.end.max(document.syntax.nouns[news.who.noun].tokens.end)..tokens.start;
    let mut links = document.tokens.get(between.clone()).unwrap_or_default().iter();
    let subordinate = links.any(|token| token.word.can_be(Pos::RELATIVE) || token.is("while") || token.is("although"));
    let campaign = nouns_in(document, harm.sentence).iter().any(|noun| {
        let next =
            document.syntax.chunks.get(noun.chunk + 1..).unwrap_or_default().iter().find(|it| it.kind != Kind::Comma);
        between.contains(&noun.tokens.start)
            && noun.has(Tags::CAMPAIGN)
            && next.is_some_and(|it| it.kind == Kind::Relative)
    });
    let running = |at: usize| {
        document.tokens[at].is("since") || document.longest_entry(at..tokens.end, |it| it.has(Tags::RUNNING)).is_some()
    };
    let dated = times_in(document, tokens).any(|time| time.running || time.grain >= Grain::Week);
    harm.standing == Standing::Plain && subordinate && (campaign || dated || tokens.clone().any(running))
}

/// `repeats` says that the lead has already told of others who met this fate.
fn is_another_event(document: &Document<'_>, clause: &Clause<'_>, tokens: &Tokens, repeats: bool) -> bool {
    let chunks = &document.syntax.chunks;
    let opener = |form: &str| clause.opener.filter(|&opener| *chunks[opener].word.form == *form);
    // "Died two days after five were shot" may be one event.
    let is_duration = |chunk: &Chunk<'_>| match &*document.tokens[chunk.tokens.end - 1].word.lemma {
        "day" => repeats,
        lemma => matches!(lemma, "week" | "fortnight" | "month" | "year"),
    };
    let long_after = opener("after").is_some_and(|at| at > 0 && is_duration(&chunks[at - 1]));
    let set_apart = repeats && tokens.start > 0 && document.tokens[tokens.start - 1].text == ";";
    let dependent = set_apart || clause.relative || (opener("where").is_some() && clause.form == Form::Finite);
    let long_ago = times_in(document, tokens)
        .any(|time| time.grain >= Grain::Week || time.days_ago.is_some_and(|ago| ago > RECENT_DAYS));
    let elsewhere =
        || tokens.clone().any(|at| document.longest_entry(at..tokens.end, |it| it.has(Tags::ELSEWHERE)).is_some());
    long_after || (dependent && (long_ago || elsewhere()))
}
