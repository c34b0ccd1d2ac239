//! Says whom each count covers: which incident, area, people, limits and time.
//!
//! Rules read the phrases that are attached to a count, and note what is so about it. Whether it is the main
//! event's whole toll, a part of it or another event's is then left to fitted weights. A phrase that is attached
//! and not understood makes a count unclear, never whole.

mod attached;
mod incidents;
mod opening;
mod order;
mod people;
mod signs;
mod surroundings;

use crossread_model::weights::{About, Weights};
use crossread_syntax::{Document, Tokens};

pub(crate) use self::incidents::{count_of, list as incidents};
pub(crate) use self::opening::Opening;
use crate::counts::Tally;
use crate::harm::{Harm, State};
use crate::parties::Parties;
use crate::scope::{Background, is_rate};
use crate::{Certainty, Cited, Coverage, Covers, Limit, Measure, Offsets, Scope, Span, made};

const COLUMNS: [&str; 3] = ["alone.whole", "alone.part", "alone.other"];

/// Reads the coverage of one report's counts.
pub(crate) struct CoverageReader<'d, 'a> {
    pub document: &'d Document<'a>,
    pub offsets: &'d Offsets,
    pub background: &'d Background,
    pub opening: &'d Opening,
}

/// A count in its sentence: the noun that it numbers, and the clause that says what became of them.
#[derive(Clone, Copy)]
pub(crate) struct Counted {
    pub noun: usize,
    pub clause: Option<usize>,
}

/// What the rules made of a report's harms, before the weights.
pub(crate) struct Proposal<'p> {
    pub harms: &'p [Harm],
    pub parties: &'p Parties,
    pub tallies: &'p [Tally],
}

/// What a count covers.
#[derive(Clone)]
pub(crate) struct Judged {
    pub covers: Covers,
    pub coverage: Coverage,
    /// Whether, if it is not the main event's, it is a running total.
    pub running: bool,
}

impl CoverageReader<'_, '_> {
    /// For each harm that has a number, what it covers.
    pub fn judge(&self, proposal: &Proposal<'_>, weights: &Weights) -> Vec<Option<Judged>> {
        let numbered = |harm: &Harm| harm.who.quantity.is_some() || harm.who.size == Some(0);
        let judge = |(index, harm): (usize, &Harm)| {
            (numbered(harm) && harm.state > State::Victim).then(|| self.judge_one(proposal, index, weights))
        };
        proposal.harms.iter().enumerate().map(judge).collect()
    }

    fn judge_one(&self, proposal: &Proposal<'_>, index: usize, weights: &Weights) -> Judged {
        let harm = &proposal.harms[index];
        let counted = Counted { noun: harm.who.noun, clause: harm.clause };
        let mut coverage = self.read(counted, Some(harm), Measure::Casualties);
        let surroundings = self.surroundings(counted);
        let signs = self.signs(proposal, index, &coverage, &surroundings);
        let about = || About {
            casualty: harm.state.fate().map(|fate| fate.entry()),
            evidence: vec![made!(Evidence { span: self.span(&self.document.syntax.nouns[harm.who.noun].tokens) })],
            values: vec![harm.who.size],
            ..About::default()
        };
        let chances = weights.choose(&COLUMNS.map(|column| (column, &signs)), about);
        let mut ranked = [0, 1, 2];
        ranked.sort_by(|&a, &b| chances[b].total_cmp(&chances[a]));
        let alone = [0, 1, 2].map(|at| (chances[at] * 100.0).round() as u8);
        let decided = weights.explain((COLUMNS[ranked[0]], &signs), (COLUMNS[ranked[1]], &signs));
        coverage.judgement = Some(made!(Judgement { whole: alone[0], alone, signs: decided }));
        if let Some(why) = self.why_surely_other(proposal.harms, index) {
            coverage.judgement = Some(made!(Judgement { alone, signs: why.into(), by_rule: true }));
            return Judged { covers: Covers::Other, coverage, running: surroundings.is_running() };
        }
        let covers = match [Covers::Whole, Covers::Part, Covers::Other][ranked[0]] {
            Covers::Whole if chances[0] < 0.5 || coverage.unknown.is_some() || harm.certainty != Certainty::Stated => {
                Covers::Unclear
            }
            covers => covers,
        };
        Judged { covers, coverage, running: surroundings.is_running() }
    }

    /// Where the words themselves set a count against the news, nothing else in its report can outweigh them.
    fn why_surely_other(&self, harms: &[Harm], index: usize) -> Option<&'static str> {
        let harm = Some(&harms[index]).filter(|harm| harm.scope == Scope::Background)?;
        let lead = self.background.lead;
        let mut before = harms[..index].iter().rev().take_while(|it| it.sentence == harm.sentence);
        let is_news = |it: &Harm| it.stands() && it.state.fate() == harm.state.fate() && it.who.size != harm.who.size;
        let news = || harms.iter().take(64).filter(|it| it.stands() && it.state > State::Victim && !it.passing);
        let below_news = news().any(|it| it.sentence < harm.sentence);
        let dwarfs = news().all(|it| harm.who.size > Some(it.who.size.unwrap_or(1).max(1).saturating_mul(10)));
        let rules = [
            ("a rate", is_rate(self.document, harm)),
            (
                "history that the report opens with",
                Some(harm.sentence) < lead && !self.document.sentences[harm.sentence].heading,
            ),
            ("the last time that it happened", self.is_the_last_time(harm)),
            ("set against a count of the news", before.any(is_news)),
            ("marked as another event's, and far above the news", below_news && dwarfs),
        ];
        rules.into_iter().find(|&(_, holds)| holds).map(|(why, _)| why)
    }

    /// "the worst crash since 2004, when seven people were killed"
    fn is_the_last_time(&self, harm: &Harm) -> bool {
        let start = self.document.syntax.nouns[harm.who.noun].tokens.start;
        let before = &self.document.tokens[self.document.sentences[harm.sentence].tokens.start..start];
        let since = before.iter().rposition(|token| token.is("since"));
        since.is_some_and(|at| before[at..].iter().take(6).any(|token| token.is("when")))
    }

    /// What a count's own words say. `harm` is for a count of casualties.
    pub fn read(&self, counted: Counted, harm: Option<&Harm>, measure: Measure<'_>) -> Coverage {
        let mut coverage = Coverage::default();
        // A magnitude is the same wherever it is felt.
        if !matches!(measure, Measure::Magnitude | Measure::Depth) {
            self.read_people(counted, harm, &mut coverage);
        }
        // Where people were present is the event itself.
        if !matches!(measure, Measure::Magnitude | Measure::Depth | Measure::Present) {
            self.read_attached(counted, harm, &mut coverage);
        }
        coverage.limits.extend(self.is_episode(counted, measure).then_some(Limit::Episode));
        self.read_order(counted, harm, &mut coverage);
        coverage.limits.sort_unstable();
        coverage.limits.dedup();
        coverage
    }

    fn span(&self, tokens: &Tokens) -> Span {
        self.offsets.span(self.document.bytes(tokens))
    }

    fn cited(&self, value: &str, tokens: &Tokens) -> Cited {
        made!(Cited { value: value.to_lowercase(), span: self.span(tokens) })
    }
}

/// Moves each harm to the event that the weights give it. People who are only described follow the count
/// in their clause. False if nothing moved.
pub(crate) fn rescope(harms: &mut [Harm], judged: &[Option<Judged>]) -> bool {
    let mut moved = false;
    for (index, judged) in judged.iter().enumerate().filter_map(|(index, it)| Some((index, it.as_ref()?))) {
        let scope = if judged.covers == Covers::Other { Scope::Background } else { Scope::Main };
        if std::mem::replace(&mut harms[index].scope, scope) != scope {
            let (sentence, clause) = (harms[index].sentence, harms[index].clause);
            let first = harms.partition_point(|harm| harm.sentence < sentence);
            let beside = harms[first..].iter_mut().take_while(|harm| harm.sentence == sentence);
            beside
                .filter(|harm| harm.who.quantity.is_none() && harm.clause == clause)
                .for_each(|harm| harm.scope = scope);
            moved = true;
        }
    }
    moved
}
