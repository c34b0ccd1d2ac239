//! Writes the figures: one for each quantity, and one for each person or "no one" that a count rests on.

use crossread_find::chunks::{Form, Link};
use crossread_find::phrases::quantities::Quantity;
use crossread_find::{Tags, Tokens};

use crate::background::Background;
use crate::tolls::counts::Tally;
use crate::tolls::harm::{Harm, Standing, State};
use crate::tolls::measure;
use crate::tolls::parties::{Parties, members};
use crate::tolls::people::{Who, counts_groups};
use crate::tolls::qualifiers::{Counted, Qualifiers};
use crate::{Bound, Casualty, Certainty, Claim, CountLabel, Coverage, Covers, Figure, Group, Labelled, Limit, Measure};
use crate::{Role, Scope, Span, made};

/// Someone who is told of without a number gets a figure from this chance of being the whole count.
const PERHAPS_WHOLE: f32 = 0.3;

pub(crate) struct Writer<'d, 'a> {
    pub text: &'d Labelled<'d, 'a>,
    pub qualifiers: &'d Qualifiers<'d, 'a>,
    pub background: &'d Background,
    pub harms: &'d [Harm],
    pub parties: &'d Parties,
    /// For each sentence, whether it is not English, and so gives no figures.
    pub foreign: &'d [bool],
}

/// What a figure is made from.
#[derive(Clone, Copy, Default)]
struct Origin {
    first_token: usize,
    quantity: Option<usize>,
    noun: Option<usize>,
    harm: Option<usize>,
    label: Option<usize>,
}

impl Writer<'_, '_> {
    /// The figures, and for each harm the one that it has.
    pub fn write(&self, tallies: &[Tally]) -> (Vec<Figure>, Vec<Option<usize>>) {
        let origins = self.origins(tallies);
        let mut of_harm = vec![None; self.harms.len()];
        for (index, origin) in origins.iter().enumerate() {
            origin.harm.into_iter().for_each(|harm| of_harm[harm] = Some(index));
        }
        let mut figures: Vec<Figure> = Vec::with_capacity(origins.len());
        for (index, origin) in origins.iter().enumerate() {
            let mut figure = self.figure(origin);
            let label = origin.label.map(|at| &self.text.labels.counts[at]);
            let may_be_part = label.is_none_or(|label| label.covers().0 != Covers::Whole && label.stated.is_none());
            figure.part_of =
                self.whole(&origins, index, &of_harm, tallies).filter(|&whole| whole != index && may_be_part);
            let whole = figure.part_of.and_then(|whole| figures.get(whole));
            self.cover(origin, whole, &mut figure);
            label.into_iter().for_each(|label| follow_label(label, origin.quantity.is_some(), &mut figure));
            figures.push(figure);
        }
        (figures, of_harm)
    }

    /// Reads the phrases that are attached to a figure. For one without a label, they also say whom it covers.
    fn cover(&self, origin: &Origin, whole: Option<&Figure>, figure: &mut Figure) {
        let (document, syntax) = (self.text.document, &self.text.document.syntax);
        let sentence = document.sentence_of(origin.first_token);
        let harm = origin.harm.map(|harm| &self.harms[harm]);
        let scope = harm.map_or(self.background.scope(sentence), |harm| harm.scope);
        if let Some(whole) =
            whole.filter(|whole| harm.is_none() && figure.measured() == crate::Measure::Count && !whole.is_casualty())
        {
            figure.measure.clone_from(&whole.measure);
        }
        figure.covers = match () {
            () if scope == Scope::Background || whole.is_some_and(|it| it.covers == Covers::Other) => Covers::Other,
            () if figure.part_of.is_some() || harm.is_some() => Covers::Part,
            () if figure.certainty != Certainty::Stated => Covers::Unclear,
            () => Covers::Whole,
        };
        let around =
            || syntax.sentences[sentence].nouns.clone().find(|&at| syntax.nouns[at].tokens.end > origin.first_token);
        let Some(noun) = origin.noun.or_else(|| origin.quantity.and_then(|_| around())) else { return };
        let measure = figure.measured();
        let of_people = harm.is_some() || (measure == Measure::Count && syntax.nouns[noun].may_be_people());
        if figure.covers == Covers::Other || !(of_people || measure.has_one_total()) {
            return;
        }
        let clause = harm.and_then(|harm| harm.clause).or_else(|| syntax.governor(noun));
        let coverage = self.qualifiers.read(Counted { noun, clause }, harm, measure);
        let limited = coverage.limits.iter().any(|&limit| limit != Limit::Remaining);
        let placed = coverage.area.is_some() && sentence > self.qualifiers.opening.lead;
        figure.covers = match figure.covers {
            Covers::Whole if limited || placed => Covers::Part,
            Covers::Whole if coverage.unknown.is_some() => Covers::Unclear,
            covers => covers,
        };
        figure.coverage = (coverage != Coverage::default()).then(|| coverage.into());
    }

    fn origins(&self, tallies: &[Tally]) -> Vec<Origin> {
        let (document, labels) = (self.text.document, self.text.labels);
        let of_quantity = |(index, quantity): (usize, &Quantity)| Origin {
            first_token: quantity.tokens.start,
            quantity: Some(index),
            label: labels.find_count(self.span(&quantity.tokens), false).ok(),
            ..Origin::default()
        };
        let mut origins: Vec<Origin> = document.quantities.iter().enumerate().map(of_quantity).collect();
        for (index, noun) in document.syntax.nouns.iter().enumerate() {
            noun.quantity.into_iter().for_each(|quantity| origins[quantity].noun = Some(index));
        }
        let mut counted = vec![false; self.harms.len()];
        tallies.iter().flat_map(|tally| &tally.harms).for_each(|&harm| counted[harm] = true);
        let mut placed = vec![false; labels.counts.len()];
        origins.iter().filter_map(|origin| origin.label).for_each(|label| placed[label] = true);
        for (index, harm) in self.harms.iter().enumerate() {
            let free = harm.who.quantity.filter(|&quantity| origins[quantity].harm.is_none());
            let label = harm.label.filter(|&label| !placed[label]);
            let perhaps_whole = label.is_some_and(|label| labels.counts[label].whole.get() >= PERHAPS_WHOLE);
            let told = harm.who.size == Some(0)
                || (harm.whole.is_some() && harm.who.is_one())
                || (perhaps_whole && !harm.passing);
            if let Some(quantity) = free.filter(|_| counted[index] || self.state(index) > State::Victim) {
                origins[quantity].harm = Some(index);
            } else if counted[index] || (told && harm.state > State::Victim) || (harm.reviewed && label.is_some()) {
                let first_token = document.syntax.nouns[harm.who.noun].tokens.start;
                origins.push(Origin {
                    first_token,
                    quantity: None,
                    noun: Some(harm.who.noun),
                    harm: Some(index),
                    label,
                });
                label.into_iter().for_each(|label| placed[label] = true);
            }
        }
        // A reviewer may find a count in words where the parser found none, or reject a figure altogether.
        let added = labels.counts.iter().enumerate().filter(|&(at, label)| label.stated.is_some() && !placed[at]);
        origins.extend(added.map(|(at, label)| Origin {
            first_token: self.text.tokens(label.span).start.min(document.tokens.len().saturating_sub(1)),
            label: Some(at),
            ..Origin::default()
        }));
        let is_rejected = |label: &CountLabel| label.fate.is_none() && label.by == crate::Origin::Reviewer;
        origins.retain(|origin| {
            let label = origin.label.map(|at| &labels.counts[at]);
            let is_english = self.foreign.get(document.sentence_of(origin.first_token)) == Some(&false);
            (is_english || label.is_some_and(|it| it.stated.is_some())) && !label.is_some_and(is_rejected)
        });
        origins.sort_by_key(|origin| origin.first_token);
        origins
    }

    fn state(&self, harm: usize) -> State {
        let party = self.parties.of_harm[harm].filter(|_| self.harms[harm].state == State::Victim);
        party.map_or(self.harms[harm].state, |party| self.parties.state(&self.parties.all[party]))
    }

    fn source(&self, token: usize) -> Option<usize> {
        self.text.sources.get(token)?.map(|said| said as usize)
    }

    fn span(&self, tokens: &Tokens) -> Span {
        self.text.span(tokens)
    }

    fn figure(&self, origin: &Origin) -> Figure {
        let document = self.text.document;
        let noun = origin.noun.map(|noun| &document.syntax.nouns[noun]);
        let mut figure = made!(Figure { label: origin.label });
        let mut tokens = noun.map_or(0..0, |noun| noun.tokens.clone());
        let mut measured = None;
        if let Some(quantity) = origin.quantity.map(|quantity| &document.quantities[quantity]) {
            (figure.value, figure.low, figure.high) = (quantity.value, quantity.low, quantity.high);
            figure.bound = quantity.bound;
            let counts_noun = noun.filter(|_| quantity.unit.is_none());
            tokens = quantity.tokens.start..counts_noun.map_or(0, |noun| noun.tokens.end).max(quantity.tokens.end);
            if let Some(unit) = &quantity.unit {
                (measured, figure.unit, figure.unit_size) =
                    (Some((unit.measure, "unit")), unit.name.clone(), unit.size);
            }
        }
        let stated = origin.label.filter(|_| tokens.is_empty()).map(|at| self.text.labels.counts[at].span);
        figure.span = stated.unwrap_or_else(|| self.span(&tokens));
        figure.attribution = self.source(origin.first_token);
        if let Some(noun) = noun.filter(|_| measured.is_none()) {
            figure.unit = noun.head.as_ref().map_or_else(String::new, |(_, head)| document.words(head).to_lowercase());
        }
        if let Some(index) = origin.harm {
            let harm = &self.harms[index];
            let party = self.parties.of_harm[index].map(|party| &self.parties.all[party]);
            if noun.is_some_and(|noun| counts_groups(document, noun)) && figure.value > Some(0.0) {
                (figure.value, figure.high, figure.bound) = (None, None, Bound::Vague);
            } else if origin.quantity.is_none() {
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
                harm.rule.name(),
            ));
            figure.group = party.filter(|party| party.who.is_one()).map_or(&harm.who, |party| &party.who).group();
            (figure.certainty, figure.cue) = (harm.certainty, Some(self.span(&harm.cue)));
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
        let clause = self.text.document.syntax.clauses_in(sentence).iter().find(|clause| clause.tokens == *cue);
        match clause {
            Some(clause) if clause.with(Tags::INTEND) || clause.form == Form::Infinitive => Certainty::Hypothetical,
            Some(clause) if clause.with(Tags::DOUBT) => Certainty::Unconfirmed,
            _ => Certainty::Stated,
        }
    }

    /// The figure that one is a subset of.
    fn whole(&self, origins: &[Origin], index: usize, of_harm: &[Option<usize>], tallies: &[Tally]) -> Option<usize> {
        let nouns = &self.text.document.syntax.nouns;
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

/// A label says what its figure measures and whom it covers. A reviewer's may also say what the number is.
pub(crate) fn follow_label(label: &CountLabel, is_number: bool, figure: &mut Figure) {
    let Some(fate) = label.fate else { return };
    figure.covers = label.covers().0;
    // "Five were shot", "no casualties" and a person who is later said to have died have no one fate at this mention.
    let is_open = figure.cue.is_some() && (figure.covers == Covers::Unclear || !is_number);
    if !is_open || label.stated.is_some() {
        figure.measure = fate.name().into();
    }
    if figure.unit.is_empty() {
        figure.unit = "people".into();
    }
    if let Some(claim) = label.stated {
        restate(claim, figure);
        figure.rule = if label.by == crate::Origin::Reviewer { "reviewer" } else { "labelled" }.into();
    }
}

fn restate(claim: Claim, figure: &mut Figure) {
    figure.group = match claim.casualty {
        Casualty::AttackersKilled => Some(Group::Attackers),
        Casualty::Killed if claim.role != Role::Subset => claim.group.filter(|&group| group != Group::Attackers),
        _ => claim.group,
    };
    (figure.value, figure.bound) = (claim.value.map(|value| value as f64), claim.bound);
    if let Some(value) = figure.value {
        (figure.low, figure.high) = match claim.bound {
            Bound::About => (Some((value * 0.9).floor()), Some((value * 1.1).ceil())),
            Bound::AtLeast => (Some(value), None),
            Bound::MoreThan => (Some(value + 1.0), None),
            Bound::AtMost => (None, Some(value)),
            Bound::FewerThan => (None, Some((value - 1.0).max(0.0))),
            Bound::Range => (Some(value), claim.up_to.map(|high| high as f64)),
            _ => (Some(value), Some(value)),
        };
    }
    figure.certainty = if claim.role == Role::Unconfirmed { Certainty::Unconfirmed } else { Certainty::Stated };
}
