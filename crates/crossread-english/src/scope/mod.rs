//! Which event each part of a report is about: the main one, or some other.
//!
//! The first statement of harm fixes the main event and its time. Words that point away from it
//! (a time long before, "since the war began", "a similar attack") mark their clause as background,
//! and with it the clauses that depend on it.

mod aside;
mod marks;
mod reach;

use crossread_syntax::chunks::{Kind, Noun};
use crossread_syntax::phrases::times::{Grain, Time};
use crossread_syntax::sentences::Sentence;
use crossread_syntax::{Document, Pos, Tags, Tokens, Word};

use super::harm::{Harm, Standing, State};
use super::people::Side;
use crate::Scope;

/// Reports of one event date it this loosely: "late on Monday", "early Tuesday".
const SAME_EVENT_DAYS: i32 = 2;
/// Where a report does not date its event, anything older than this is another.
const RECENT_DAYS: i32 = 14;

/// The lead comes within this many sentences of prose.
const LEAD_REACH: usize = 5;

/// Sentences after the lead beyond which a death that it did not tell of is likely another event's.
const FAR_BELOW: usize = 8;

/// The stretches of tokens that are about other events, in order.
#[derive(Debug, Default)]
pub(super) struct Background {
    stretches: Vec<Tokens>,
    /// The sentence that first tells of the main event's harm.
    pub lead: Option<usize>,
    /// The time that the lead gives that harm, as an index into the document's times.
    pub main_time: Option<usize>,
}

impl Background {
    pub fn find(document: &Document<'_>, harms: &[Harm]) -> Self {
        let is_news = |harm: &&Harm| harm.state > State::Victim && harm.stands() && !is_rate(document, harm);
        let mut sentences = harms.iter().filter(is_news).map(|harm| harm.sentence);
        let first_in_body = sentences.clone().find(|&sentence| !document.sentences[sentence].heading);
        let lead = first_in_body.or(sentences.next()).filter(|&lead| is_lead(document, lead));
        let (lead, prelude) = match lead.and_then(|first| news_after_history(document, first, harms)) {
            Some(news) => (Some(news), lead),
            None => (lead, None),
        };
        let aside = lead.and_then(|lead| aside::in_lead(document, lead, harms));
        let main_time = lead.and_then(|lead| time_of(document, lead, aside.as_ref()));
        let many_events = lead.is_some_and(|lead| nouns_in(document, lead).iter().any(names_many_events));
        let in_lead = harms.iter().filter(|harm| Some(harm.sentence) == lead && harm.stands());
        let of_one_day = main_time.is_some_and(|time| time.grain <= Grain::Day);
        let days_toll = in_lead.filter_map(|harm| harm.who.size).max().filter(|_| of_one_day);
        let finder = Finder { document, lead, main_time, many_events, days_toll };
        let mut stretches: Vec<Tokens> = Vec::new();
        for (index, sentence) in document.sentences.iter().enumerate() {
            let before = index.checked_sub(1).map(|before| &document.sentences[before]);
            let follows_background = before.is_some_and(|before| {
                before.paragraph == sentence.paragraph && stretches.last().is_some_and(|last| *last == before.tokens)
            });
            if Some(index) == prelude || (follows_background && finder.carries_on(index)) {
                stretches.push(sentence.tokens.clone());
            } else {
                let found = finder.stretch(index).into_iter().chain(aside.clone().filter(|_| Some(index) == lead));
                stretches.extend(found.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end)));
            }
        }
        let main_time =
            main_time.map(|main| document.times.partition_point(|time| time.tokens.start < main.tokens.start));
        Self { stretches, lead, main_time }
    }

    /// Gives each harm its scope. A lead tells the worst, so what a report first tells far below it is told in passing.
    pub fn place(&self, document: &Document<'_>, harms: &mut [Harm]) {
        let last_near = self.lead.map_or(usize::MAX, |lead| lead + FAR_BELOW);
        let opens_with_death =
            harms.iter().any(|harm| harm.state == State::Killed && harm.sentence + FAR_BELOW / 2 <= last_near);
        // A feature that only comes to a death halfway through is not about it.
        let an_aside = harms.iter().find(|harm| harm.state > State::Victim).is_some_and(|first| {
            let prose = document.sentences[..first.sentence].iter().filter(|sentence| !sentence.heading).count();
            prose > 2 * FAR_BELOW
        });
        let is_counted =
            |harm: &&Harm| Some(harm.sentence) == self.lead && harm.who.quantity.is_some() && harm.stands();
        let counted_in_lead = |state| harms.iter().filter(is_counted).any(|harm| harm.state == state);
        let counts_dead = counted_in_lead(State::Killed);
        let counts_hurt = counted_in_lead(State::Wounded) || counted_in_lead(State::Struck);
        for harm in harms {
            harm.scope = self.scope((harm.cue.end - 1).max(document.syntax.nouns[harm.who.noun].tokens.start));
            if (an_aside && harm.who.quantity.is_none()) || is_rate(document, harm) {
                harm.scope = Scope::Background;
            }
            let plain = harm.standing == Standing::Plain && harm.who.side() != Some(Side::Fighters);
            let death_not_in_opening = harm.state == State::Killed && !opens_with_death;
            let recounts = match harm.state {
                State::Killed => counts_dead,
                State::Wounded | State::Struck => counts_hurt,
                _ => false,
            };
            // A source's own count is a rival to the lead's, wherever it stands.
            let sourced = || document.syntax.clauses_in(harm.sentence).iter().any(|clause| clause.has(Tags::SAY));
            let recounts_without_source = recounts && harm.who.quantity.is_some() && !sourced();
            harm.passing |= harm.sentence > last_near && plain && (death_not_in_opening || recounts_without_source);
        }
    }

    pub fn scope(&self, token: usize) -> Scope {
        let stretch = self.stretches.get(self.stretches.partition_point(|stretch| stretch.end <= token));
        if stretch.is_some_and(|stretch| stretch.contains(&token)) { Scope::Background } else { Scope::Main }
    }

    /// The sentences about the main event, the lead first.
    pub fn main_sentences(&self, document: &Document<'_>) -> Vec<usize> {
        let others = (0..document.sentences.len())
            .filter(|&at| Some(at) != self.lead && !self.covers(&document.sentences[at].tokens));
        self.lead.into_iter().chain(others).collect()
    }

    /// Whether most of a sentence is about other events.
    pub fn covers(&self, sentence: &Tokens) -> bool {
        let stretch = self.stretches.get(self.stretches.partition_point(|stretch| stretch.end <= sentence.start));
        stretch.is_some_and(|stretch| stretch.start < sentence.end && stretch.len() * 2 >= sentence.len())
    }
}

/// "Smoking kills 80,000 a year" tells of no event.
pub(crate) fn is_rate(document: &Document<'_>, harm: &Harm) -> bool {
    let Some(clause) = harm.clause.map(|clause| &document.syntax.clauses[clause]) else { return false };
    let first = &document.tokens[clause.tokens.start];
    let present = first.word.can_be(Pos::BASE | Pos::THIRD) && !first.word.can_be(Pos::PAST | Pos::HAVE | Pos::BE)
        || first.is("is")
        || first.is("are");
    if !present {
        return false;
    }
    let tail = document.syntax.chunks[clause.tail.clone()].iter().take_while(|chunk| chunk.kind != Kind::Comma);
    let end = tail.last().map_or(clause.tokens.end, |chunk| chunk.tokens.end);
    let habit = |at| document.longest_entry(at..end, |word| word.has(Tags::RUNNING | Tags::ELSEWHERE | Tags::RECALL));
    (clause.tokens.end..end).filter_map(habit).any(|(word, _)| word.has(Tags::HABIT))
}

/// A report whose first casualties come late, or lie years back, is about something else and has no lead.
fn is_lead(document: &Document<'_>, sentence: usize) -> bool {
    let is_prose = |sentence: &&Sentence| !sentence.heading && !sentence.dateline;
    let years_back = |time: &Time| time.days_ago.map_or(time.value.is_some(), |ago| ago > 365);
    match document.sentences[..sentence].iter().filter(is_prose).take(LEAD_REACH).count() {
        0 => true,
        LEAD_REACH => false,
        _ => {
            let tokens = document.sentences[sentence].tokens.clone();
            let points_away = |word: &Word| word.has(Tags::ELSEWHERE | Tags::RUNNING) && !word.can_be(Pos::ADJECTIVE);
            let elsewhere = |at| document.longest_entry(at..tokens.end, points_away);
            let campaign = nouns_in(document, sentence).iter().any(|noun| noun.has(Tags::CAMPAIGN));
            // What follows "the worst" only compares.
            let own = tokens.start
                ..tokens.clone().find(|&at| document.tokens[at].word.has(Tags::RECORD)).unwrap_or(tokens.end);
            !campaign
                && !times_in(document, &own).any(years_back)
                && !own.clone().any(|at| elsewhere(at).is_some() || document.tokens[at].is("since"))
        }
    }
}

/// The sentence with the news, where a report opens on history: "In 2011, floods killed 800. On Monday, 12 more died."
fn news_after_history(document: &Document<'_>, first: usize, harms: &[Harm]) -> Option<usize> {
    let times = |sentence: usize| times_in(document, &document.sentences[sentence].tokens);
    let is_history = |time: &Time| time.grain >= Grain::Year && time.days_ago.is_none_or(|ago| ago > 365);
    let is_recent =
        |time: &Time| time.grain <= Grain::Day && time.days_ago.map_or(time.value.is_none(), |ago| ago <= RECENT_DAYS);
    let counts = |harm: &&Harm| harm.stands() && harm.state >= State::Missing && harm.who.quantity.is_some();
    let next = harms.iter().filter(counts).map(|harm| harm.sentence).find(|&sentence| sentence > first)?;
    let only_history = times(first).next().is_some() && times(first).all(is_history);
    (only_history && next <= first + 2 && times(next).any(is_recent) && !times(next).any(is_history)).then_some(next)
}

pub(crate) fn nouns_in<'d, 'a>(document: &'d Document<'a>, sentence: usize) -> &'d [Noun<'a>] {
    &document.syntax.nouns[document.syntax.sentences[sentence].nouns.clone()]
}

/// "the war", "election-related bombings"
fn names_many_events(noun: &Noun<'_>) -> bool {
    noun.has(Tags::CAMPAIGN) || (noun.has(Tags::INCIDENT) && noun.plural)
}

pub(crate) fn times_in<'d>(document: &'d Document<'_>, tokens: &Tokens) -> impl Iterator<Item = &'d Time> {
    let (first, end) = (document.times.partition_point(|time| time.tokens.start < tokens.start), tokens.end);
    document.times[first..].iter().take_while(move |time| time.tokens.start < end).filter(|time| !time.stamp)
}

/// The earliest time in the lead: a report of an arrest dates both the arrest and the killing.
fn time_of<'d>(document: &'d Document<'_>, lead: usize, aside: Option<&Tokens>) -> Option<&'d Time> {
    let tokens = &document.sentences[lead].tokens;
    let compared = |time: &&Time| document.tokens[time.tokens.start.saturating_sub(1)].is("since") || time.running;
    let aside = |time: &&Time| aside.is_some_and(|aside| aside.contains(&time.tokens.start));
    times_in(document, tokens).filter(|time| !compared(time) && !aside(time)).max_by_key(|time| time.days_ago)
}

struct Finder<'d, 'a> {
    document: &'d Document<'a>,
    lead: Option<usize>,
    main_time: Option<&'d Time>,
    /// Whether the main event is itself a run of events.
    many_events: bool,
    /// The lead's greatest count, where the lead tells of one day.
    days_toll: Option<u64>,
}

impl Finder<'_, '_> {
    fn stretch(&self, sentence: usize) -> Option<Tokens> {
        let tokens = self.document.sentences[sentence].tokens.clone();
        let is_lead = self.lead.is_some_and(|lead| sentence <= lead);
        let mut marks = tokens.clone().filter_map(|at| self.mark(at..tokens.end, is_lead).map(|reach| (at, reach)));
        let mut marks = marks.by_ref().chain(self.running_total(sentence).filter(|_| !is_lead));
        let first = self.reach(sentence, marks.next()?);
        let all = marks.map(|mark| self.reach(sentence, mark));
        Some(all.fold(first, |joined, next| joined.start.min(next.start)..joined.end.max(next.end)))
    }
}

#[derive(Debug, Clone, Copy)]
enum Reach {
    /// The clause that holds the mark, and those that depend on it.
    Clause,
    /// From the mark to the end of the sentence.
    Onward,
}
