//! The facts about an event that a scheme's columns can name.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crossread::{
    Actor, Bound, Casualty, Comparison, Covers, EventKind, Fate, Figure, Group, Location, PlaceLevel, Reading, Record,
    Scope, Status,
};

use super::actors::Named;
use super::choose::{Choice, Counts, choose, whole_figures};
use super::parties::{Parties, Split, Struck};
use super::setting::{self, Days};
use super::{Attackers, Scheme, doubts};
use crate::export::Cell;
use crate::export::event::{self, Event};

/// Gives one fact, or an empty cell where the reports do not.
pub type Fact = fn(&Facts<'_>) -> Cell;

/// `docs/coder.md` explains each.
const FACTS: &[(&str, Fact)] = &[
    ("event", |f| f.event.number.into()),
    ("date", |f| f.days.filter(|days| days.first == days.last).map(|days| days.first.to_string()).into()),
    ("date_start", |f| f.days.map(|days| days.first.to_string()).into()),
    ("date_end", |f| f.days.map(|days| days.last.to_string()).into()),
    ("date_middle", |f| f.days.and_then(Days::middle).map(|day| day.to_string()).into()),
    ("year", |f| f.days.and_then(|days| days.part(0)).into()),
    ("month", |f| f.days.and_then(|days| days.part(1)).into()),
    ("day", |f| f.days.and_then(|days| days.part(2)).into()),
    ("date_precision", |f| f.days.and_then(|days| days.precision(&f.scheme.date_precision)).into()),
    ("place", |f| f.comparison().record.place.as_deref().into()),
    ("settlement", |f| f.location().filter(|at| at.level == PlaceLevel::Settlement).map(|at| at.name.as_str()).into()),
    ("district", |f| f.location().and_then(|at| at.district.as_deref()).into()),
    ("place_in_full", |f| crate::export::event::place_in_full(f.record()).into()),
    ("place_level", |f| Cell::name_of(f.location().map(|at| at.level))),
    ("country_number", |f| f.location().and_then(|at| setting::country_number(&at.country_code)).into()),
    ("grid_cell", |f| setting::grid_cell(f.record()).into()),
    ("location", |f| f.location().map(|at| at.name.as_str()).into()),
    ("division", |f| f.location().and_then(|at| at.division.as_deref()).into()),
    ("country", |f| f.location().map(|at| at.country.as_str()).into()),
    ("country_code", |f| f.location().map(|at| at.country_code.as_str()).into()),
    ("latitude", |f| f.location().and_then(|at| at.latitude).into()),
    ("longitude", |f| f.location().and_then(|at| at.longitude).into()),
    ("place_precision", |f| setting::place_precision(f.record(), f.tells("waters"), &f.scheme.place_precision).into()),
    ("kind", |f| Cell::name_of(f.record().kind)),
    ("violence", |f| f.record().kind.is_some_and(|kind| kind.is_violence()).then_some(1u64).into()),
    ("weapon", |f| f.record().weapon.as_deref().into()),
    ("target", |f| f.record().target.as_deref().into()),
    ("suicide", |f| f.record().suicide.then_some(1u64).into()),
    ("struck", |f| Cell::name_of(f.parties.struck)),
    ("off_duty", |f| f.is_told("duty")),
    ("own_bomb", |f| f.is_told("bomb")),
    ("siege", |f| f.is_told("hostages")),
    ("arson", |f| f.is_arson().then_some(1u64).into()),
    ("blamed", |f| f.record().blamed.as_deref().into()),
    ("actor", |f| f.named(f.parties.actor).map(|it| it.name).into()),
    ("actor_code", |f| f.named(f.parties.actor).and_then(|it| it.code).into()),
    ("actor_type", |f| Cell::name_of(f.parties.actor.and_then(|actor| actor.actor_type))),
    ("actor_abroad", |f| f.parties.actor.is_some_and(|actor| f.parties.is_abroad(actor)).then_some(1u64).into()),
    ("opponent", |f| f.named(f.parties.opponent).map(|it| it.name).into()),
    ("opponent_code", |f| f.named(f.parties.opponent).and_then(|it| it.code).into()),
    ("opponent_type", |f| Cell::name_of(f.parties.opponent.and_then(|actor| actor.actor_type))),
    ("opponent_abroad", |f| f.parties.opponent.is_some_and(|actor| f.parties.is_abroad(actor)).then_some(1u64).into()),
    ("government", |f| f.parties.governments().next().into()),
    ("government_name", |f| f.government(0).map(|it| it.name).into()),
    ("government_code", |f| f.government(0).and_then(|it| it.code).into()),
    ("other_government_name", |f| f.government(1).map(|it| it.name).into()),
    ("other_government_code", |f| f.government(1).and_then(|it| it.code).into()),
    ("group", |f| f.named(f.parties.groups().next()).map(|it| it.name).into()),
    ("group_code", |f| f.named(f.parties.groups().next()).and_then(|it| it.code).into()),
    ("other_group", |f| f.named(f.parties.groups().nth(1)).map(|it| it.name).into()),
    ("other_group_code", |f| f.named(f.parties.groups().nth(1)).and_then(|it| it.code).into()),
    ("abducted", |f| f.by_majority(|figure| figure.measured() == crossread::Measure::Abducted).into()),
    ("kind_words", |f| f.event.kind_words()),
    ("actor_words", |f| f.event.actor_words()),
    ("date_words", |f| f.event.sentences(&f.record().date_evidence)),
    ("place_words", |f| f.event.sentences(&f.record().place_evidence)),
    ("deaths", |f| f.deaths().map(|deaths| deaths.best).into()),
    ("deaths_low", |f| f.deaths().map(|deaths| deaths.low).into()),
    ("deaths_high", |f| f.deaths().map(|deaths| deaths.high).into()),
    ("deaths_forces", |f| f.split.forces.into()),
    ("deaths_civilians", |f| f.split.civilians.into()),
    ("deaths_attackers", |f| f.deaths().and(f.counted_attackers()).map(|dead| dead.best).into()),
    ("deaths_unknown", |f| f.split.unknown.into()),
    ("deaths_others", |f| f.deaths().map(|deaths| deaths.best.saturating_sub(f.split.civilians.unwrap_or(0))).into()),
    ("killed", |f| f.killed.best().into()),
    ("wounded", |f| f.wounded.best().into()),
    ("wounded_with_attackers", |f| f.wounded_with_attackers().into()),
    ("missing", |f| f.missing.best().into()),
    ("attackers", |f| f.attackers(&["present", "count"]).into()),
    ("attackers_killed", |f| f.attackers_killed.best().into()),
    ("attackers_wounded", |f| group(f.record(), Casualty::Wounded, Group::Attackers).into()),
    ("attackers_arrested", |f| f.attackers(&["arrested"]).into()),
    ("claimed_by", |f| f.comparison().record.claimed_by.as_deref().into()),
    ("claimed", |f| f.comparison().record.claimed_by.as_ref().map(|_| 1u64).into()),
    ("summary", |f| f.summary().into()),
    ("disputes", |f| f.disputes()),
    ("reports", |f| f.comparison().reports.len().into()),
    ("voices", |f| f.comparison().origins.len().into()),
    ("outlets", |f| Cell::list(f.event.voices().filter_map(|reading| reading.report.outlet.as_ref()))),
    ("headlines", |f| Cell::list(f.event.voices().filter_map(|reading| reading.report.title.as_ref()))),
    ("published", |f| Cell::list(f.event.voices().filter_map(published))),
    ("citations", |f| Cell::list(f.event.voices().map(citation))),
    ("citation_1", |f| f.event.voices().next().map(citation).into()),
    ("citation_2", |f| f.event.voices().nth(1).map(citation).into()),
    ("citation_3", |f| f.event.voices().nth(2).map(citation).into()),
    ("urls", |f| Cell::list(f.comparison().reports.iter().filter_map(|reading| reading.report.url.as_ref()))),
    ("speakers", |f| Cell::list(f.on_deaths().filter_map(|evidence| evidence.speaker.as_ref()))),
    ("death_words", |f| f.death_words()),
    ("death_rule", |f| f.death_rule().into()),
    ("wounded_rule", |f| f.wounded.why.as_str().into()),
    ("doubt", |f| f.doubts().iter().map(|&(_, weight)| weight).sum::<u64>().into()),
    ("look_at", |f| Cell::list(f.doubts().into_iter().map(|(cell, _)| cell))),
];

/// The fact with this name.
pub fn named(name: &str) -> Result<Fact, String> {
    FACTS.iter().find(|(known, _)| *known == name).map(|(_, fact)| *fact).ok_or_else(|| {
        let known: Vec<&str> = FACTS.iter().map(|(known, _)| *known).collect();
        format!("{{{}}} is not a fact; the facts are {}", crate::export::sheet::clipped(name, 40), known.join(", "))
    })
}

pub struct Facts<'a> {
    event: &'a Event<'a>,
    scheme: &'a Scheme,
    killed: Choice,
    attackers_killed: Choice,
    wounded: Choice,
    missing: Choice,
    days: Option<Days>,
    split: Split,
    parties: Parties<'a>,
}

impl<'a> Facts<'a> {
    pub fn of(event: &'a Event<'a>, scheme: &'a Scheme) -> Self {
        let [mut killed, mut attackers_killed, wounded, missing] =
            [Casualty::Killed, Casualty::AttackersKilled, Casualty::Wounded, Casualty::Missing]
                .map(|casualty| choose(event, scheme, casualty));
        let record = &event.comparison.record;
        if attackers_killed.counts.is_none() && are_all_fighters(event, killed.best()) {
            attackers_killed = std::mem::take(&mut killed);
        }
        let split = split(record, killed.best());
        let parties = Parties::of(record, split, attackers_killed.best());
        Self { event, scheme, killed, attackers_killed, wounded, missing, days: Days::of(record), split, parties }
    }

    fn record(&self) -> &'a Record {
        &self.comparison().record
    }

    fn comparison(&self) -> &'a Comparison {
        self.event.comparison
    }

    fn location(&self) -> Option<&'a Location> {
        self.comparison().record.location.as_ref()
    }

    fn named(&self, actor: Option<&Actor>) -> Option<Named> {
        actor.map(|actor| self.scheme.actors.name(actor, self.parties.country_of(actor), &self.scheme.states))
    }

    fn government(&self, which: usize) -> Option<Named> {
        let country = self.parties.governments().nth(which)?;
        Some(self.scheme.actors.named(&[country], &format!("Government of {country}")))
    }

    /// Whether any report speaks of one of the lexicon's matters.
    fn tells(&self, matter: &str) -> bool {
        self.comparison().reports.iter().flat_map(|reading| &reading.event.versions).any(|it| it.matter == matter)
    }

    fn is_told(&self, matter: &str) -> Cell {
        self.tells(matter).then_some(1u64).into()
    }

    /// Fire that was set to a place, and not to people.
    fn is_arson(&self) -> bool {
        let versions = || self.comparison().reports.iter().flat_map(|reading| &reading.event.versions);
        let is_cause = versions().any(|it| it.value == "arson")
            && versions().all(|it| it.matter != "cause" || it.value == "arson");
        let is_of_people =
            self.record().target.as_deref() == Some("civilians") && self.deaths().is_some_and(|it| it.best > 0);
        is_cause || (self.record().weapon.as_deref() == Some("incendiary") && !is_of_people)
    }

    /// Attackers who are counted apart are added; those who are "among" the wounded are in that count already.
    fn wounded_with_attackers(&self) -> Option<u64> {
        let attackers = group(self.record(), Casualty::Wounded, Group::Attackers);
        let is_theirs =
            |figure: &Figure| figure.fate() == Some(Fate::Wounded) && figure.group == Some(Group::Attackers);
        let is_chosen = |reading: &Reading, figure: &Figure| {
            self.wounded.evidence.iter().any(|it| it.report == reading.report.id && it.span == figure.span)
        };
        let is_apart = |(reading, figure): (&Reading, &Figure)| {
            let whole = figure.part_of.and_then(|whole| reading.figures.get(whole));
            let is_among = whole.is_some_and(|whole| reading.sentence_of(whole.span).contains(figure.span));
            is_theirs(figure) && !is_chosen(reading, figure) && !is_among
        };
        let mut figures =
            self.comparison().reports.iter().flat_map(|it| it.figures.iter().map(move |figure| (it, figure)));
        let apart = attackers.filter(|_| !self.wounded.is_uncounted() && figures.any(is_apart));
        [self.wounded.best(), apart].into_iter().flatten().reduce(u64::saturating_add)
    }

    fn doubts(&self) -> Vec<(&'a str, u64)> {
        doubts::of(self.comparison(), &self.parties, self.deaths().map(|it| it.best), &self.scheme.cells)
    }

    /// Whether two armed sides met. Where the words do not say, soldiers and police are half of the other dead.
    fn is_clash(&self) -> bool {
        let by_dead = self.split.forces.unwrap_or(0) >= self.killed.best().unwrap_or(0).div_ceil(2);
        let by_words = self.record().kind == Some(EventKind::Clash)
            || self.parties.struck.is_some_and(|side| side != Struck::Civilians);
        !self.killed.is_uncounted() && (by_words || by_dead)
    }

    fn counted_attackers(&self) -> Option<Counts> {
        self.attackers_killed.counts.filter(|_| match self.scheme.rules.attackers {
            Attackers::Included => true,
            Attackers::Excluded => false,
            Attackers::InClashes => self.is_clash(),
        })
    }

    /// All the deaths that the scheme counts. The attackers alone would understate "dozens and two attackers".
    fn deaths(&self) -> Option<Counts> {
        let add = |a: Counts, b: Counts| Counts {
            low: a.low.saturating_add(b.low),
            best: a.best.saturating_add(b.best),
            high: a.high.saturating_add(b.high),
        };
        [self.killed.counts, self.counted_attackers()]
            .into_iter()
            .flatten()
            .reduce(add)
            .filter(|_| !self.killed.is_uncounted())
    }

    fn death_rule(&self) -> String {
        let attackers = &self.attackers_killed;
        let treatment = match self.scheme.rules.attackers {
            _ if attackers.counts.is_none() => "",
            Attackers::Included => "; included",
            Attackers::Excluded => "; left out",
            Attackers::InClashes if self.is_clash() => "; included, as the event seems a clash",
            Attackers::InClashes => "; left out, as the violence seems one-sided",
        };
        match (self.killed.why.as_str(), attackers.why.as_str()) {
            ("", "") => "No report gives a number of deaths.".into(),
            (killed, "") => format!("Killed: {killed}."),
            ("", attackers) => format!("Attackers killed: {attackers}{treatment}. No report counts other deaths."),
            (killed, attackers) => format!("Killed: {killed}. Attackers killed: {attackers}{treatment}."),
        }
    }

    fn on_deaths(&self) -> impl Iterator<Item = &crossread::Evidence> {
        self.killed.evidence.iter().chain(&self.attackers_killed.evidence)
    }

    fn death_words(&self) -> Cell {
        self.event.sentences(self.on_deaths())
    }

    fn attackers(&self, measures: &[&str]) -> Option<u64> {
        // "A gunman" describes one of them, and does not say that he was alone.
        self.by_majority(|figure| {
            figure.value > Some(1.0)
                && figure.group == Some(Group::Attackers)
                && measures.contains(&figure.measure.as_str())
        })
    }

    /// Of each voice's largest such figure, the one that most give; the least on a tie.
    fn by_majority(&self, counts: impl Fn(&Figure) -> bool) -> Option<u64> {
        let mut by_voice = BTreeMap::<_, u64>::new();
        for (reading, figure) in
            whole_figures(self.event).filter(|(_, figure)| figure.bound != Bound::Vague && counts(figure))
        {
            let most =
                by_voice.entry(self.event.original(&reading.report.id).map(|first| &first.report.id)).or_default();
            *most = (figure.value.unwrap_or(0.0) as u64).max(*most);
        }
        let mut voices = BTreeMap::<u64, usize>::new();
        by_voice.into_values().for_each(|value| *voices.entry(value).or_default() += 1);
        voices.into_iter().min_by_key(|&(_, voices)| Reverse(voices)).map(|(value, _)| value)
    }

    /// The sentence that gives the chosen count of the dead, else the first headline.
    fn summary(&self) -> Option<String> {
        let cited = self
            .on_deaths()
            .chain(&self.wounded.evidence)
            .find_map(|evidence| Some(event::sentence(self.event.reading(&evidence.report)?, evidence.span)));
        cited.or_else(|| self.comparison().reports.iter().find_map(|reading| reading.report.title.clone()))
    }

    fn disputes(&self) -> Cell {
        let findings = self.comparison().findings.iter();
        let conflicts = findings.filter(|found| found.status == Status::Conflict && found.scope == Scope::Main);
        Cell::list(conflicts.map(|found| format!("Sources differ on {}: {}", found.topic, found.why)))
    }
}

fn group(record: &Record, casualty: Casualty, group: Group) -> Option<u64> {
    record
        .groups
        .iter()
        .find(|found| found.casualty == casualty && found.group == group)
        .map(|found| found.estimate.best)
}

/// Whether a report gives the whole death toll as a count of fighters.
fn are_all_fighters(event: &Event<'_>, killed: Option<u64>) -> bool {
    whole_figures(event).any(|(_, figure)| {
        (figure.fate(), figure.group, figure.covers) == (Some(Fate::Killed), Some(Group::Attackers), Covers::Whole)
            && killed.is_some_and(|killed| figure.value == Some(killed as f64))
    })
}

fn split(record: &Record, killed: Option<u64>) -> Split {
    let Some(total) = killed else { return Split::default() };
    let dead = |own| group(record, Casualty::Killed, own);
    let forces = [dead(Group::Soldiers), dead(Group::Police)].into_iter().flatten().reduce(u64::saturating_add);
    // The children may be among the civilians, so the two are not added.
    let civilians = dead(Group::Civilians).max(dead(Group::Children));
    match total.checked_sub(forces.unwrap_or(0).saturating_add(civilians.unwrap_or(0))) {
        Some(unknown) => Split { forces, civilians, unknown: Some(unknown) },
        // The groups come from a larger count than the one that was chosen.
        None => Split { unknown: Some(total), ..Split::default() },
    }
}

fn published(reading: &Reading) -> Option<&str> {
    reading.report.published.as_deref()?.split('T').next()
}

/// `"Ferry sinks", Harbour Post, 2021-03-04`
fn citation(reading: &Reading) -> String {
    let title = reading.report.title.as_ref().map(|title| format!("\"{title}\""));
    [title.as_deref(), Some(event::outlet(reading)), published(reading)]
        .into_iter()
        .flatten()
        .collect::<Vec<_>>()
        .join(", ")
}
