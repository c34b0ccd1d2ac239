//! What a figure is about, and whether two figures are about the same thing.
//!
//! Doubt never yields a conflict: figures that are only probably one claim are joined when their
//! amounts fit, and otherwise left apart.

use super::Use;
use super::amount::{Amount, Fit};
use super::doc::Doc;
use super::names::PersonName;
use super::weigh::Course;
use crate::moment::before;
use crate::words::{Cues, Stem, Word, content, shared};
use crate::{Bound, Certainty, Figure, Group, Name, NameKind, Scope, Span};

/// Measures of which an event has one total, so that two reports' figures are one claim without more context.
const TOTALS: [&str; 14] = [
    "evacuated",
    "displaced",
    "rescued",
    "arrested",
    "abducted",
    "sheltered",
    "trapped",
    "affected",
    "without_power",
    "present",
    "destroyed",
    "damaged",
    "magnitude",
    "depth",
];
/// Measures whose unit says what is measured, rather than how.
const OF_THINGS: [&str; 4] = ["count", "destroyed", "damaged", "money"];
/// A total that is this many times smaller than another, with no source to vouch for each, is for some part.
const DWARFED: f64 = 8.0;

/// Figures can only be one claim if their keys are equal.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Key<'a> {
    pub scope: Scope,
    pub measure: &'a str,
    pub certainty: Certainty,
    thing: Thing,
    side_event: Cues,
}

impl<'a> Key<'a> {
    /// The key of the same event's total for a measure.
    pub fn of_everyone(self, measure: &'a str) -> Self {
        Self { measure, thing: Thing::Any, ..self }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Thing {
    Any,
    Group(Group),
    Noun(Stem),
}

/// How surely two figures are one claim.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Match {
    No,
    /// Their amounts fit and nothing tells them apart.
    Likely,
    /// They are one claim whatever their amounts, so they may conflict.
    Sure,
}

/// A figure in its context.
pub(super) struct Subject<'a> {
    pub doc: &'a Doc<'a>,
    pub figure: &'a Figure,
    pub amount: Amount,
    pub key: Key<'a>,
    /// Whether its report offers it as the figure for the whole key, rather than as one among several.
    pub principal: bool,
    /// Whose age it is.
    pub person: Option<(&'a str, PersonName)>,
    /// Whether its own report replaces it.
    pub superseded: bool,
    /// Whether its measure is only a guess, so that it may join a claim but not dispute one.
    pub borrowed: bool,
    pub in_toll: Option<Use>,
    /// What it counts; `None` for people as such.
    pub noun: Option<Stem>,
    /// The few words on either side, and the wider stretch of the sentence.
    near: Vec<Stem>,
    context: Vec<Stem>,
    /// The places in which the sentence puts it, other than the event's own.
    places: Vec<Stem>,
    /// The cue words of the sentence.
    cues: Cues,
}

impl<'a> Subject<'a> {
    /// `None` for a figure without an amount.
    pub fn new(doc: &'a Doc<'a>, figure: &'a Figure, in_toll: Option<Use>) -> Option<Self> {
        // "Two days ago" counts from each report's own day.
        if figure.measure == "elapsed" {
            return None;
        }
        let amount = Amount::of(figure)?;
        let inside = doc.words.within(figure.span);
        let head = crossread_english::words::words_of(&figure.unit).all().last().copied();
        let noun =
            head.filter(|word| !word.is(Cues::PEOPLE)).map(|word| crossread_english::words::thing_counted(word.stem));
        let (before, after) = doc.around(figure.span, 20);
        let telling = |word: &&Word| !word.stop && !word.number && !word.is(Cues::REPORTS);
        let near = || before.iter().rev().filter(telling).take(3).chain(after.iter().filter(telling).take(3));
        let modifiers = inside.iter().filter(|word| telling(word) && Some(word.stem) != head.map(|head| head.stem));
        let whole = figure.part_of.is_none() && TOTALS.contains(&figure.measure.as_str());
        let thing = match (figure.group, noun) {
            (_, Some(noun)) if head.is_some_and(|head| head.is(Cues::HOUSEHOLDS)) => Thing::Noun(noun),
            (Some(Group::Civilians | Group::Children), _) | (None, _)
                if whole && !OF_THINGS.contains(&&*figure.measure) =>
            {
                Thing::Any
            }
            (Some(group), _) if group != Group::Civilians || figure.is_casualty() => Thing::Group(group),
            (_, Some(noun)) if figure.unit_size.is_none() => Thing::Noun(noun),
            _ => Thing::Any,
        };
        // "Aftershocks followed, the strongest of which measured 5.6"
        let lead_in =
            if figure.measure == "magnitude" { Cues::among(before) & Cues::AFTERSHOCK } else { Cues::empty() };
        let side_event = (Cues::among(near().chain(inside)) | lead_in) & Cues::SIDE_EVENT;
        let key = Key { scope: figure.scope, measure: &figure.measure, certainty: figure.certainty, thing, side_event };
        Some(Self {
            doc,
            figure,
            amount,
            key,
            principal: false,
            person: (figure.measure == "age").then(|| person_aged(doc, figure)).flatten(),
            superseded: figure.replaced_by.is_some(),
            borrowed: false,
            in_toll,
            noun,
            near: content(near().chain(modifiers.filter(|word| !word.is(Cues::HEDGES | Cues::NUMERAL)))),
            context: content(before.iter().chain(after).filter(telling)),
            places: other_places(doc, before.first().or(inside.first()), after.last().or(inside.last())),
            cues: Cues::among(before.iter().chain(inside).chain(after)),
        })
    }

    /// Who gives the figure; `None` for the report's own word. "The prefecture put it at 12,000" has a source
    /// even where none was read, and is then told from others by its place.
    pub fn teller(&self) -> Option<(&'a str, usize)> {
        let estimated = || self.doc.cues_before(self.figure.span, 5).contains(Cues::TALLIES);
        match self.doc.reading.speaker(self.figure.attribution) {
            Some(speaker) => Some((speaker, 0)),
            None => estimated().then_some(("", self.figure.span.start)),
        }
    }

    /// Whether nothing shows what it counts.
    pub fn is_bare(&self) -> bool {
        self.key.measure == "count" && self.figure.unit.is_empty()
    }

    /// Whether an event has just one figure of this kind.
    pub fn is_total(&self) -> bool {
        let figure = self.figure;
        // "Six of them children" is all the children; "two men walked into a hospital" need not be all the men.
        let placed = figure.part_of.is_some() || self.in_toll.is_some();
        let of_a_group = figure.is_casualty() && self.key.thing != Thing::Any && placed;
        let attackers = self.key.measure == "count" && figure.group == Some(Group::Attackers);
        let whole = figure.part_of.is_none() && (attackers || TOTALS.contains(&self.key.measure));
        self.key.scope == Scope::Main && (of_a_group || whole)
    }

    pub fn course(&self) -> Course {
        match self.key.measure {
            "missing" | "displaced" | "evacuated" | "sheltered" | "trapped" | "without_power" => Course::Varies,
            "killed" | "wounded" | "rescued" | "arrested" | "destroyed" | "damaged" | "affected" | "money" => {
                Course::Rises
            }
            "count" if !self.is_total() => Course::Rises,
            _ => Course::Fixed,
        }
    }

    pub fn matches(&self, other: &Self) -> Match {
        let fit = self.amount.fit(other.amount);
        if self.key != other.key {
            return Match::No;
        }
        if let (Some((_, a)), Some((_, b))) = (&self.person, &other.person) {
            return match (a.matches(b), fit == Fit::Same && a.overlaps(b)) {
                (true, _)
                    if self.amount.value.max(other.amount.value) - self.amount.value.min(other.amount.value)
                        <= 10.0 =>
                {
                    Match::Sure
                }
                (_, true) => Match::Likely,
                _ => Match::No,
            };
        }
        let (near, context) = (shared(&self.near, &other.near), shared(&self.context, &other.context));
        if self.principal && other.principal && self.is_surely(other, near) {
            return Match::Sure;
        }
        let value = self.amount.value;
        let vague = self.amount.bound == Bound::Vague || other.amount.bound == Bound::Vague;
        let totals = self.is_total() && other.is_total();
        // Equal amounts of a named thing are seldom chance. Equal spans of time, ages and ones often are.
        let hedged_alike = self.amount.bound == other.amount.bound && self.amount.bound != Bound::Exact;
        let named = self.key.thing != Thing::Any || !matches!(self.key.measure, "count" | "age" | "duration");
        let telling = !vague && value > 1.0 && (named || hedged_alike || value > 120.0);
        let likely = match fit {
            Fit::Same => totals || telling || near >= 1 || context >= 3,
            // Ages that merely overlap are as likely two sets of people.
            Fit::Compatible if self.key.measure != "age" => {
                let offered = |subject: &Self| subject.principal || subject.borrowed;
                ((totals || (telling && value > 4.0)) && offered(self) && offered(other))
                    || near >= 2
                    || (near >= 1 && context >= 3)
                    || (telling && context >= 2)
            }
            _ => false,
        };
        if likely { Match::Likely } else { Match::No }
    }

    /// The word that narrows its group, as in "two girls" or "two of them were girls".
    fn subgroup(&self) -> Option<Stem> {
        let after = if self.noun.is_none() { self.doc.around(self.figure.span, 4).1 } else { &[] };
        let mut words = self.doc.words.within(self.figure.span).iter().chain(after);
        words.find(|word| word.is(Cues::SUBGROUP)).map(|word| word.stem)
    }

    /// The word for whoever did what the figure counts, where it stands right before a one-word verb.
    fn doer(&self) -> Option<&'a Word> {
        let before = self.doc.around(self.figure.span, 2).0;
        before.first().filter(|doer| before.len() == 2 && !doer.stop && !before[1].stop && !before[1].is(Cues::REPORTS))
    }

    /// "Police fired 12 shots" is no rival to a gunman's 40.
    fn is_by_force(&self) -> bool {
        self.doer().is_some_and(|doer| doer.is(Cues::FORCE))
    }

    /// "Fishermen rescued 12" need not be everyone who was rescued.
    fn rescuer(&self) -> Option<Stem> {
        let active = self.figure.cue.is_some_and(|cue| cue.end <= self.figure.span.start);
        self.doer().filter(|doer| active && !doer.is(Cues::RESCUERS)).map(|doer| doer.stem)
    }

    /// Whether the words right after two figures put them on different days.
    fn is_another_deed(&self, other: &Self) -> bool {
        let day = |subject: &Self| {
            let after = subject.doc.around(subject.figure.span, 6).1.iter();
            after.take_while(|word| !word.is(Cues::REPORTS)).find(|word| word.is(Cues::WEEKDAY)).map(|word| word.stem)
        };
        day(self).zip(day(other)).is_some_and(|(ours, theirs)| ours != theirs)
    }

    fn is_surely(&self, other: &Self, near: usize) -> bool {
        if self.key.scope != Scope::Main || self.key.certainty != Certainty::Stated || self.key.measure == "age" {
            return false;
        }
        let (smaller, larger) = if self.amount.size() <= other.amount.size() { (self, other) } else { (other, self) };
        let dwarfed = smaller.amount.size() * DWARFED < larger.amount.size();
        if !(self.is_total() && other.is_total()) {
            let plain = self.amount.bound != Bound::Vague && other.amount.bound != Bound::Vague;
            let needed = if self.key.thing == Thing::Any || self.key.measure == "money" { 3 } else { 2 };
            // In "200 mm fell in 24 hours" the writer chose the period.
            let is_period = |subject: &Self| {
                let before = subject.doc.around(subject.figure.span, 1).0.iter();
                let mut before = before.map(|word| subject.doc.reading.words(word.span()));
                subject.key.measure == "duration" && before.any(|word| matches!(word, "in" | "within" | "over"))
            };
            let plain = plain && !is_period(self) && !is_period(other);
            let apart = self.is_another_deed(other) || self.is_by_force() != other.is_by_force();
            return plain
                && !apart
                && !dwarfed
                && near >= needed
                && self.places == other.places
                && !self.figure.is_casualty();
        }
        // The smaller figure may be for one village, or for one kind of person among the larger figure's.
        let physical = matches!(self.key.measure, "magnitude" | "depth");
        let spot = !smaller.places.is_empty() || smaller.cues.difference(larger.cues).contains(Cues::LOCALITY);
        let spot =
            spot || (larger.doc.is_for_everywhere(larger.figure) && !smaller.doc.is_for_everywhere(smaller.figure));
        let local = !physical && spot && shared(&smaller.places, &larger.places) == 0;
        let disputed = self.teller().is_some() && other.teller().is_some();
        let part = dwarfed && !physical && !disputed && !before(smaller.doc.published, larger.doc.published);
        let narrower = match self.key.thing {
            Thing::Any => {
                smaller.figure.group.is_some()
                    && smaller.figure.group != larger.figure.group
                    && self.key.measure != "present"
            }
            Thing::Group(_) => smaller.subgroup().is_some_and(|some| Some(some) != larger.subgroup()),
            Thing::Noun(_) => false,
        };
        let one_of_several = self.key.measure == "count" && smaller.amount.value <= 1.0;
        let (here, there) = (self.cues & Cues::SETTING, other.cues & Cues::SETTING);
        let elsewhere =
            self.key.measure == "present" && !(here.intersects(there) || here.is_empty() || there.is_empty());
        !(local || part || smaller.is_told_as_some_of(larger) || narrower || one_of_several || elsewhere)
    }

    /// Whether a total's own words make it only some of a larger one.
    fn is_told_as_some_of(&self, larger: &Self) -> bool {
        let by_others = self.key.measure == "rescued"
            && (self.is_another_deed(larger) || self.rescuer().is_some_and(|some| Some(some) != larger.rescuer()));
        // "12 remain trapped" is what is left of 30, and replaces it only where the dates say so.
        let left = |subject: &Self| subject.doc.cues_around(subject.figure.span, 3).contains(Cues::REMNANT);
        let follows = self.course() == Course::Varies && before(larger.doc.published, self.doc.published);
        let remnant = left(self) && !left(larger) && !follows;
        // "45 passengers" beside "47 people, including two drivers"
        let next = larger.doc.around(larger.figure.span, 1).1.first().map(|word| larger.doc.reading.words(word.span()));
        let aboard = self.key.measure == "present" && self.figure.unit == "passengers";
        let crewless = aboard && larger.noun.is_none() && next == Some("including");
        by_others || remnant || crewless || self.doc.is_addition(self.figure)
    }
}

/// Whose age a figure is, by the fullest name that the report has for them.
fn person_aged<'a>(doc: &'a Doc<'a>, age: &Figure) -> Option<(&'a str, PersonName)> {
    let victim = || {
        let mut aged = doc.reading.victims.iter().take(64).filter(|victim| victim.age.map(f64::from) == age.value);
        aged.next().filter(|_| aged.next().is_none() && age.value.is_some())?.name.as_deref()
    };
    let written = person_beside(doc, age.span).or_else(victim)?;
    let people = doc.reading.names.iter().take(128).filter(|name| name.kind == NameKind::Person);
    let mut fuller = people
        .map(|name| doc.reading.words(name.span))
        .filter(|name| !written.contains(' ') && name.strip_suffix(written).is_some_and(|given| given.ends_with(' ')));
    let name = fuller.next().filter(|first| fuller.all(|other| other == *first)).unwrap_or(written);
    Some((name, PersonName::new(name)))
}

/// The person named right before or after an age: "Ana Ruiz, 34," or "34-year-old Ana Ruiz".
fn person_beside<'a>(doc: &'a Doc<'a>, age: Span) -> Option<&'a str> {
    let sentence = doc.reading.sentence_of(age);
    let stretch = Span::new(age.start.saturating_sub(8).max(sentence.start), (age.end + 2).min(sentence.end));
    let people = doc.names_in(stretch).iter().filter(|name| name.kind == NameKind::Person);
    let gap = |span: Span| doc.reading.words(Span::new(span.end.min(age.end), span.start.max(age.start)));
    // In "Ana Ruiz, 34, Ben Okon, 29" an age belongs to the name before it, unless nothing parts it from the next.
    let follows = people.clone().find(|name| name.span.start >= age.end && gap(name.span).trim().is_empty());
    let precedes = || people.clone().find(|name| name.span.end <= age.start && !gap(name.span).contains("and"));
    Some(doc.reading.words(follows.or_else(precedes)?.span))
}

/// The places in which a stretch of a sentence puts something, other than the event's own and those around it.
fn other_places(doc: &Doc<'_>, first: Option<&Word>, last: Option<&Word>) -> Vec<Stem> {
    let Some((first, last)) = first.zip(last) else { return Vec::new() };
    let event = &doc.reading.event;
    let around = event.location.iter().flat_map(|place| [Some(&place.country), place.division.as_ref()]).flatten();
    let own = event.place.iter().map(|place| &place.value).chain(around);
    let is_other = |name: &&Name| {
        name.kind == NameKind::Place
            && doc.cues_before(name.span, 2).contains(Cues::LOCATES)
            && !own.clone().any(|own| doc.reading.words(name.span).eq_ignore_ascii_case(own))
    };
    let others = doc.names_in(Span::new(first.span().start, last.span().end)).iter().filter(is_other);
    content(others.flat_map(|name| doc.words.within(name.span)))
}
