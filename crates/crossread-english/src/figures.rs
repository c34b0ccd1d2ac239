//! Writes the figures: one for each quantity, and one for each person or "no one" that a count rests on.

use crossread_syntax::chunks::{Form, Link};
use crossread_syntax::phrases::quantities::{Bound as Written, Quantity};
use crossread_syntax::{Document, Tags, Tokens};

use super::counts::Tally;
use super::harm::{Harm, Standing, State};
use super::measure;
use super::parties::{Parties, members};
use super::people::Who;
use crate::coverage::{Counted, CoverageReader, Judged};
use crate::stored::implied;
use crate::{Bound, Casualty, Certainty, Count, Coverage, Covers, Figure, Group, Limit, Measure, Scope, Span};

pub(super) struct Writer<'d, 'a> {
    pub document: &'d Document<'a>,
    pub coverage_reader: &'d CoverageReader<'d, 'a>,
    pub harms: &'d [Harm],
    pub parties: &'d Parties,
    /// For each harm that has a number, what it covers.
    pub judged: &'d [Option<Judged>],
    /// The sentences that give no figures, in order.
    pub foreign: &'d [usize],
    /// For each token, the attribution that vouches for it.
    pub sources: &'d [Option<u32>],
}

pub(super) struct Counts {
    pub figures: Vec<Figure>,
    pub counts: Vec<Count>,
    /// For each figure, whether it is a running total if it is not the main event's.
    pub running: Vec<bool>,
}

/// What a figure is made from.
#[derive(Clone, Copy)]
struct Origin {
    first_token: usize,
    quantity: Option<usize>,
    noun: Option<usize>,
    harm: Option<usize>,
}

impl Writer<'_, '_> {
    pub fn write(&self, tallies: &[Tally]) -> Counts {
        let origins = self.origins(tallies);
        let mut of_harm = vec![None; self.harms.len()];
        for (index, origin) in origins.iter().enumerate() {
            origin.harm.into_iter().for_each(|harm| of_harm[harm] = Some(index));
        }
        let mut figures: Vec<Figure> = origins.iter().map(|origin| self.figure(origin)).collect();
        for (index, origin) in origins.iter().enumerate() {
            let whole = self.whole(&origins, index, &of_harm, tallies).filter(|&whole| whole != index);
            figures[index].part_of = whole;
            if let Some(whole) = whole.filter(|_| origin.harm.is_none() && figures[index].measure == "count") {
                figures[index].measure = figures[whole].measure.clone();
            }
        }
        let counts = tallies.iter().map(|tally| count(tally, &of_harm, &figures)).collect::<Vec<_>>();
        for old in counts.iter().filter(|count| count.replaced) {
            let new = counts.iter().find(|count| count.casualty == old.casualty && !count.replaced);
            let new = new.and_then(|count| count.figures.first().copied());
            old.figures.iter().for_each(|&figure| figures[figure].replaced_by = new);
        }
        let mut sole = vec![false; figures.len()];
        for count in counts.iter().filter(|count| count.casualty != Casualty::AttackersKilled) {
            if let [only] = count.figures[..] {
                sole[only] = true;
            }
        }
        let targeted = counts.iter().all(|count| count.casualty != Casualty::AttackersKilled);
        for (index, origin) in origins.iter().enumerate() {
            let whole_is_other = figures[index].part_of.is_some_and(|whole| figures[whole].scope == Scope::Background);
            let figure = &mut figures[index];
            if whole_is_other && origin.harm.is_none() {
                figure.scope = Scope::Background;
            }
            self.cover(origin, figure);
            let judged = origin.harm.is_some_and(|harm| self.judged[harm].is_some());
            let attackers = origin.harm.is_some() && figure.group == Some(Group::Attackers) && !targeted;
            if figure.covers == Covers::Whole
                && (attackers
                    || (origin.harm.is_some()
                        && !judged
                        && (!sole[index]
                            || figure.value > Some(1.0)
                                && origin.noun.is_some_and(|at| self.document.syntax.nouns[at].pronoun))))
            {
                figure.covers = Covers::Part;
            }
        }
        let runs =
            |origin: &Origin| origin.harm.and_then(|harm| self.judged[harm].as_ref()).is_some_and(|it| it.running);
        Counts { figures, counts, running: origins.iter().map(runs).collect() }
    }

    /// Says what a figure covers: as the weights judged a count of casualties, and by its words alone for any other.
    fn cover(&self, origin: &Origin, figure: &mut Figure) {
        if let Some(judged) = origin.harm.and_then(|harm| self.judged[harm].clone()) {
            (figure.covers, figure.coverage) = (judged.covers, Some(judged.coverage.into()));
            return;
        }
        figure.covers = implied(figure);
        let (syntax, measure) = (&self.document.syntax, figure.measured());
        let sentence = self.document.sentence_of(origin.first_token);
        let around =
            || syntax.sentences[sentence].nouns.clone().find(|&at| syntax.nouns[at].tokens.end > origin.first_token);
        let Some(noun) = origin.noun.or_else(around) else { return };
        let of_people = figure.is_casualty() || (measure == Measure::Count && syntax.nouns[noun].may_be_people());
        if figure.covers == Covers::Other || !(of_people || measure.has_one_total()) {
            return;
        }
        let harm = origin.harm.map(|harm| &self.harms[harm]);
        let clause = harm.map_or_else(|| syntax.governor(noun), |harm| harm.clause);
        let coverage = self.coverage_reader.read(Counted { noun, clause }, harm, measure);
        let limited = coverage.limits.iter().any(|&limit| limit != Limit::Remaining);
        figure.covers = match figure.covers {
            Covers::Whole if limited || (coverage.area.is_some() && sentence > self.coverage_reader.opening.lead) => {
                Covers::Part
            }
            Covers::Whole if coverage.unknown.is_some() => Covers::Unclear,
            covers => covers,
        };
        figure.coverage = (coverage != Coverage::default()).then(|| coverage.into());
    }

    fn origins(&self, tallies: &[Tally]) -> Vec<Origin> {
        let document = self.document;
        let of_quantity = |(index, quantity): (usize, &Quantity)| Origin {
            first_token: quantity.tokens.start,
            quantity: Some(index),
            noun: None,
            harm: None,
        };
        let mut origins: Vec<Origin> = document.quantities.iter().enumerate().map(of_quantity).collect();
        for (index, noun) in document.syntax.nouns.iter().enumerate() {
            noun.quantity.into_iter().for_each(|quantity| origins[quantity].noun = Some(index));
        }
        let mut counted = vec![false; self.harms.len()];
        tallies.iter().flat_map(|tally| &tally.harms).for_each(|&harm| counted[harm] = true);
        for (index, harm) in self.harms.iter().enumerate() {
            let noun = &document.syntax.nouns[harm.who.noun];
            let free = harm.who.quantity.filter(|&quantity| origins[quantity].harm.is_none());
            let listed = harm.whole.is_some() && harm.who.is_one() && harm.state > State::Victim;
            let none = harm.who.size == Some(0) && harm.state > State::Victim;
            if let Some(quantity) = free.filter(|_| counted[index] || self.state(index) > State::Victim) {
                origins[quantity].harm = Some(index);
            } else if counted[index] || listed || none {
                let (first_token, noun) = (noun.tokens.start, Some(harm.who.noun));
                origins.push(Origin { first_token, quantity: None, noun, harm: Some(index) });
            }
        }
        origins.retain(|origin| {
            self.foreign.is_empty() || self.foreign.binary_search(&document.sentence_of(origin.first_token)).is_err()
        });
        origins.sort_by_key(|origin| origin.first_token);
        origins
    }

    fn state(&self, harm: usize) -> State {
        let party = self.parties.of_harm[harm].filter(|_| self.harms[harm].state == State::Victim);
        party.map_or(self.harms[harm].state, |party| self.parties.state(&self.parties.all[party]))
    }

    fn source(&self, token: usize) -> Option<usize> {
        self.sources[token].map(|said| said as usize)
    }

    fn span(&self, tokens: &Tokens) -> Span {
        self.coverage_reader.offsets.span(self.document.bytes(tokens))
    }

    fn figure(&self, origin: &Origin) -> Figure {
        let document = self.document;
        let noun = origin.noun.map(|noun| &document.syntax.nouns[noun]);
        let mut figure = crate::made!(Figure { scope: self.coverage_reader.background.scope(origin.first_token) });
        let mut tokens = noun.map_or(0..0, |noun| noun.tokens.clone());
        let mut measured = None;
        if let Some(quantity) = origin.quantity.map(|quantity| &document.quantities[quantity]) {
            (figure.value, figure.low, figure.high) = (quantity.value, quantity.low, quantity.high);
            figure.bound = bound(quantity.bound);
            let counts_noun = noun.filter(|_| quantity.unit.is_none());
            tokens = quantity.tokens.start..counts_noun.map_or(0, |noun| noun.tokens.end).max(quantity.tokens.end);
            if let Some(unit) = &quantity.unit {
                (measured, figure.unit, figure.unit_size) =
                    (Some((unit.measure, "unit")), unit.name.clone(), unit.size);
            }
        }
        figure.span = self.span(&tokens);
        figure.attribution = self.source(tokens.start);
        if let Some(noun) = noun.filter(|_| measured.is_none()) {
            figure.unit = noun.head.as_ref().map_or_else(String::new, |(_, head)| document.words(head).to_lowercase());
        }
        if let Some(index) = origin.harm {
            let harm = &self.harms[index];
            let party = self.parties.of_harm[index].map(|party| &self.parties.all[party]);
            if origin.quantity.is_none() {
                let size = harm.who.size.or(party.and_then(|party| party.who.size)).map(|size| size as f64);
                (figure.value, figure.low, figure.high) = (size, size, size);
            }
            if noun.is_none_or(|noun| {
                noun.head.is_none()
                    || noun.pronoun
                    || !noun.has(Tags::PERSON)
                    || noun.has(Tags::GENERIC) && harm.who.is_generic()
            }) {
                figure.unit = "people".into();
            }
            measured = Some((
                measure_of(self.state(index), party.is_some_and(|party| !self.parties.is_apart_from_the_dead(party))),
                harm.rule,
            ));
            figure.group = party.filter(|party| party.who.is_one()).map_or(&harm.who, |party| &party.who).group();
            (figure.certainty, figure.scope, figure.cue) = (harm.certainty, harm.scope, Some(self.span(&harm.cue)));
            figure.attribution = figure.attribution.or_else(|| self.source(harm.cue.end - 1));
        } else if let Some((index, noun)) = origin.noun.zip(noun) {
            if let Some((measure, cue)) = measure::of(document, index) {
                (measured, figure.cue) = (Some((measure, "verb or noun of measure")), Some(self.span(&cue)));
                figure.certainty = self.certainty(noun.sentence, &cue);
                if figure.unit.is_empty() && noun.is_bare_number() {
                    // "300 homes were destroyed and 1,200 damaged"
                    let thing = measure::implied_thing(document, index).map(|head| document.words(head).to_lowercase());
                    figure.unit = thing.unwrap_or_else(|| "people".into());
                }
            }
            figure.group = noun.may_be_people().then(|| Who::of(document, index).group()).flatten();
        }
        let (measure, rule) = measured.unwrap_or(("count", "number"));
        (figure.measure, figure.rule) = (measure.into(), rule.into());
        figure
    }

    fn certainty(&self, sentence: usize, cue: &Tokens) -> Certainty {
        let clause = self.document.syntax.clauses_in(sentence).iter().find(|clause| clause.tokens == *cue);
        match clause {
            Some(clause) if clause.with(Tags::INTEND) || clause.form == Form::Infinitive => Certainty::Hypothetical,
            Some(clause) if clause.with(Tags::DOUBT) => Certainty::Unconfirmed,
            _ => Certainty::Stated,
        }
    }

    /// The figure that one is a subset of.
    fn whole(&self, origins: &[Origin], index: usize, of_harm: &[Option<usize>], tallies: &[Tally]) -> Option<usize> {
        let nouns = &self.document.syntax.nouns;
        let origin = &origins[index];
        let listed_under = |noun: usize| match nouns[noun].link {
            Link::Subset(whole) => Some(whole),
            Link::Conjunct(first) => match nouns[first].link {
                Link::Subset(whole) => Some(whole),
                _ => None,
            },
            _ => None,
        };
        let whole = origin.harm.and_then(|harm| self.harms[harm].whole).or_else(|| listed_under(origin.noun?));
        let near = (index.saturating_sub(32)..index).rev().find(|&at| whole.is_some() && origins[at].noun == whole);
        near.or_else(|| {
            let harm = origin.harm?;
            let party = self.parties.of_harm[harm].map(|party| &self.parties.all[party]);
            let within = party.and_then(|party| members(party.within).last());
            of_harm[within.map(|whole| self.parties.all[whole].witness).or_else(|| self.total_over(harm, tallies))?]
        })
    }

    /// The stated total that takes in a smaller group of the same fate: "18 more bodies" under a toll of 41.
    fn total_over(&self, index: usize, tallies: &[Tally]) -> Option<usize> {
        let harm = &self.harms[index];
        let casualty = match harm.state {
            State::Killed => Casualty::Killed,
            State::Wounded => Casualty::Wounded,
            State::Missing => Casualty::Missing,
            _ => return None,
        };
        let party = self.parties.of_harm[index];
        let counted = tallies
            .iter()
            .flat_map(|tally| &tally.harms)
            .any(|&at| at == index || party.is_some() && self.parties.of_harm[at] == party);
        let tally = tallies.iter().find(|tally| tally.casualty == casualty)?;
        let smaller = harm.who.size.is_some_and(|size| size > 0 && size < tally.value);
        let told = harm.stands() || harm.standing == Standing::Change;
        (told && smaller && !counted && tally.harms.len() == 1).then(|| tally.harms[0])
    }
}

fn measure_of(state: State, may_have_died: bool) -> &'static str {
    match state {
        State::Killed => "killed",
        State::Missing => "missing",
        State::Struck if may_have_died => "casualties",
        State::Wounded | State::Struck | State::Treated => "wounded",
        State::Casualty | State::Victim => "casualties",
    }
}

fn count(tally: &Tally, of_harm: &[Option<usize>], all: &[Figure]) -> Count {
    let figures: Vec<usize> = tally.harms.iter().filter_map(|&harm| of_harm[harm]).collect();
    crate::made!(Count {
        casualty: tally.casualty,
        value: tally.value,
        bound: tally.bound,
        up_to: tally.up_to,
        attribution: figures.iter().find_map(|&figure| all[figure].attribution),
        figures,
        replaced: tally.replaced,
        update: tally.update,
        rule: tally.rule.into(),
    })
}

pub(super) fn bound(written: Written) -> Bound {
    match written {
        Written::Exact => Bound::Exact,
        Written::About => Bound::About,
        Written::AtLeast => Bound::AtLeast,
        Written::MoreThan => Bound::MoreThan,
        Written::AtMost => Bound::AtMost,
        Written::FewerThan => Bound::FewerThan,
        Written::Range => Bound::Range,
        Written::Vague => Bound::Vague,
    }
}
