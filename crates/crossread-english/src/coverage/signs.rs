//! What is so about a count of casualties: its place in the report, its words, and its size beside the others.

use crossread_model::weights::Signs;
use crossread_syntax::phrases::quantities::Bound;
use crossread_syntax::{CoverWord, Tags};

use super::surroundings::Surroundings;
use super::{CoverageReader, Proposal};
use crate::harm::{Harm, Standing, State};
use crate::people::{Reference, Side};
use crate::{Casualty, Coverage, Limit, Order, Scope};

/// A count is set beside at most this many others of its report.
const NEIGHBOURS: usize = 64;

impl CoverageReader<'_, '_> {
    pub(super) fn signs(
        &self,
        proposal: &Proposal<'_>,
        index: usize,
        coverage: &Coverage,
        around: &Surroundings,
    ) -> Signs {
        let mut signs = Signs::new();
        self.note_position(proposal, index, &mut signs);
        self.note_words(&proposal.harms[index], coverage, &mut signs);
        note_rules(proposal, index, &mut signs);
        self.note_sizes(proposal, index, &mut signs);
        signs.0.extend(&around.signs.0);
        signs
    }

    fn note_position(&self, proposal: &Proposal<'_>, index: usize, signs: &mut Signs) {
        let harm = &proposal.harms[index];
        let below = harm.sentence.saturating_sub(self.opening.lead);
        let earlier = || {
            proposal.harms[..index]
                .iter()
                .take(NEIGHBOURS)
                .filter(|it| it.who.quantity.is_some() || (it.who.is_one() && !it.passing && it.state > State::Victim))
        };
        signs.note([
            ("in the lead", below == 0),
            ("just below the lead", (1..=3).contains(&below)),
            ("in a report with no lead", self.background.lead.is_none()),
            ("in a heading", below > 0 && self.document.sentences[harm.sentence].heading),
            ("the report's first count", earlier().next().is_none()),
            ("the first count of its fate", !earlier().any(|it| same_fate(it, harm) && it.scope == Scope::Main)),
        ]);
        signs.measure("far below the lead", (below as f32 + 1.0).ln().min(3.5) / 2.0);
    }

    fn note_words(&self, harm: &Harm, coverage: &Coverage, signs: &mut Signs) {
        let (document, who) = (self.document, &harm.who);
        let noun = &document.syntax.nouns[who.noun];
        let bound = who.quantity.map(|at| document.quantities[at].bound);
        let limited = |limits: &[Limit]| limits.iter().any(|limit| coverage.limits.contains(limit));
        let below = harm.sentence > self.opening.lead;
        let near = noun.tokens.start.saturating_sub(3)..document.tokens.len().min(noun.tokens.end + 2);
        let in_sentence = self.words_in(&document.sentences[harm.sentence].tokens);
        let people_known =
            coverage.people.is_some() && noun.head.as_ref().is_some_and(|(_, head)| self.opening.has(document, head));
        let unconfined = !coverage.is_confined()
            && coverage.unknown.is_none()
            && harm.whole.is_none()
            && !who.partitive
            && who.side().is_none()
            && harm.scope == Scope::Main;
        signs.note([
            ("of the wounded", harm.state != State::Killed && harm.state != State::Missing),
            ("of the missing", harm.state == State::Missing),
            ("of people as such", coverage.people.is_none() && who.side().is_none()),
            ("of one kind of people", coverage.people.is_some()),
            ("of a kind of people that the opening lacks", below && coverage.people.is_some() && !people_known),
            ("of attackers", who.tags.contains(Tags::ATTACKER)),
            ("of fighters", who.side() == Some(Side::Fighters)),
            ("of soldiers or police", who.side() == Some(Side::Forces)),
            ("of women or children", who.tags.intersects(Tags::CHILD | Tags::FEMALE)),
            ("of one person", who.is_one()),
            ("of nobody", who.size == Some(0)),
            ("a vague word", bound == Some(Bound::Vague)),
            ("a least number", matches!(bound, Some(Bound::AtLeast | Bound::MoreThan))),
            ("of people already told of", who.reference == Reference::Known),
            ("some of a larger group", who.partitive || harm.among_more),
            ("said to be everyone", self.words_in(&near).contains(CoverWord::EVERYONE)),
            ("said to be for every place", in_sentence.contains(CoverWord::WIDE)),
            ("called the toll", harm.standing >= Standing::Total && harm.standing != Standing::Change),
            ("called newer", coverage.order > Order::Unmarked),
            ("called earlier", coverage.order == Order::Earlier),
            (
                "of a nationality",
                coverage.people.is_some()
                    && who.side() != Some(Side::Fighters)
                    && document.tokens[noun.tokens.start + 1..noun.tokens.end].iter().any(|token| token.has_capital())
                    && !document.sentences[harm.sentence].heading,
            ),
            ("has a speaker", harm.speaker.is_some()),
            ("nothing confines it", unconfined),
            ("nothing confines it, and it has a speaker", unconfined && harm.speaker.is_some()),
            ("in an area that the opening lacks", below && coverage.area.is_some()),
            ("with a phrase that is not understood", coverage.unknown.is_some()),
            ("the worst or least hurt", limited(&[Limit::Grave, Limit::Slight])),
            ("those in hospital", limited(&[Limit::InHospital])),
            ("bodies", limited(&[Limit::Bodies])),
            ("added or left over", limited(&[Limit::Added, Limit::Remaining])),
            ("limited in another way", limited(&[Limit::AtScene, Limit::Identified, Limit::Manner, Limit::Episode])),
        ]);
    }

    fn note_sizes(&self, proposal: &Proposal<'_>, index: usize, signs: &mut Signs) {
        let harms = proposal.harms;
        let harm = &harms[index];
        let size_of = |harm: &Harm| {
            let vague = || self.document.quantities[harm.who.quantity?].low.map(|low| low as u64);
            harm.who.size.or_else(vague)
        };
        // A vague word fits too many sizes to be compared.
        let size = size_of(harm).unwrap_or(0);
        let others = || {
            harms
                .iter()
                .enumerate()
                .take(4 * NEIGHBOURS)
                .filter(|&(at, it)| {
                    at != index && (it.who.quantity.is_some() || (it.who.is_one() && it.state > State::Victim))
                })
                .map(|(_, it)| it)
        };
        let peers = || others().filter(|it| same_fate(it, harm) && it.stands());
        let in_lead = |it: &&Harm| it.sentence <= self.opening.lead;
        let lead = peers()
            .filter(in_lead)
            .filter_map(|it| it.who.size)
            .max()
            .filter(|_| !in_lead(&harm) && harm.who.size.is_some());
        let any_lead =
            others().filter(|it| it.stands()).filter(in_lead).filter_map(size_of).max().filter(|_| !in_lead(&harm));
        let first = harms.partition_point(|it| it.sentence < harm.sentence);
        let beside = || {
            (first..harms.len())
                .take_while(|&at| harms[at].sentence == harm.sentence)
                .filter(|&at| at != index)
                .map(|at| &harms[at])
        };
        let syntax = &self.document.syntax;
        let listed = |it: &Harm| syntax.first_conjunct(it.who.noun) == syntax.first_conjunct(harm.who.noun);
        let fighters = |it: &Harm| it.who.side() == Some(Side::Fighters);
        // "killed 12 and wounded 40", where 12 is the lead's count or above it.
        let is_toll = |it: &Harm| {
            let lead = harms
                .iter()
                .take(NEIGHBOURS)
                .filter(in_lead)
                .filter(|lead| same_fate(lead, it))
                .filter_map(|lead| lead.who.size)
                .max();
            lead.zip(it.who.size).map(|(lead, size)| size >= lead && size <= lead.saturating_mul(2))
        };
        let other_fate = || {
            beside()
                .filter(|it| !same_fate(it, harm) && it.whole.is_none() && it.who.quantity.is_some() && !in_lead(it))
        };
        let exact = harm.who.size.is_some_and(|size| size > 1);
        signs.note([
            ("equals the lead's count", lead == Some(size)),
            ("less than half the lead's count", lead.is_some_and(|lead| size.saturating_mul(2) < lead)),
            ("a little below the lead's count", lead.is_some_and(|lead| size < lead && size.saturating_mul(2) >= lead)),
            ("a little above the lead's count", lead.is_some_and(|lead| size > lead && size <= lead.saturating_mul(3))),
            ("within a fifth above the lead's count", lead.is_some_and(|lead| size > lead && size - lead <= lead / 5)),
            ("far above the lead's count", lead.is_some_and(|lead| size > lead.saturating_mul(3))),
            ("dwarfs every count in the lead", any_lead.is_some_and(|lead| size > lead.max(1).saturating_mul(20))),
            ("ten thousand or more", size >= 10_000),
            ("in the headline", exact && self.opening.headline_counts.contains(&size)),
            ("given again in the report", exact && peers().any(|it| it.who.size == Some(size))),
            ("the greatest of its fate", harm.who.size.is_some() && peers().all(|it| size_of(it) <= Some(size))),
            (
                "listed with others of its fate",
                beside().any(|it| {
                    listed(it) && same_fate(it, harm) && it.whole.is_none() && fighters(it) == fighters(harm)
                }),
            ),
            (
                "beside a larger count of its fate",
                beside().any(|it| same_fate(it, harm) && it.who.size > Some(size) && harm.who.size.is_some()),
            ),
            ("others of the same fate", harm.who.other && beside().all(|it| same_fate(it, harm))),
            (
                "next to another speaker's count of its fate",
                harm.whole.is_none()
                    && harm.speaker.is_some()
                    && peers().any(|it| {
                        it.sentence.abs_diff(harm.sentence) <= 1
                            && it.whole.is_none()
                            && it.speaker.is_some()
                            && it.speaker != harm.speaker
                    }),
            ),
            ("has parts", beside().any(|it| it.whole == Some(harm.who.noun))),
            ("beside the toll of another fate", other_fate().any(|it| is_toll(it) == Some(true))),
            ("beside a count of another fate that is not the toll", other_fate().any(|it| is_toll(it) == Some(false))),
        ]);
    }
}

/// What the rules for scope, parties and counts made of it.
fn note_rules(proposal: &Proposal<'_>, index: usize, signs: &mut Signs) {
    let harm = &proposal.harms[index];
    let party = proposal.parties.of_harm[index];
    let rests_on_it = |at: &usize| *at == index || party.is_some() && proposal.parties.of_harm[*at] == party;
    let tally = proposal.tallies.iter().find(|tally| tally.harms.iter().any(rests_on_it));
    let of_victims = tally.filter(|tally| tally.casualty != Casualty::AttackersKilled);
    signs.note([
        ("marked as another event's", harm.scope == Scope::Background),
        ("listed as a part", harm.whole.is_some()),
        ("within another group", party.is_some_and(|party| proposal.parties.all[party].within != 0)),
        ("told in passing", harm.passing),
        ("a count by the rules", of_victims.is_some_and(|tally| Some(tally.value) == harm.who.size)),
        ("a term of a sum", of_victims.is_some_and(|tally| tally.harms.len() > 1 && Some(tally.value) > harm.who.size)),
    ]);
}

fn same_fate(a: &Harm, b: &Harm) -> bool {
    a.state.fate() == b.state.fate()
}
