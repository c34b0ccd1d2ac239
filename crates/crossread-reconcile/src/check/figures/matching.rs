//! Whether a source's figure counts what the draft's counts, and if not, what it was taken for.

use super::Candidate;
use super::amounts::{Fit, equal};
use super::given::Given;
use crate::check::Line;
use crate::check::sources::{holds, overlap};
use crate::check::text::within;
use crate::compare::names::PersonName;
use crate::{Certainty, Cited, Covers, Group, Name, NameKind, Note, NoteKind, Overlap, Scope, Span, Verdict};

/// Sentences that share this much of their words are about one thing.
pub const ALIKE: f32 = 0.5;
/// With this much, one is a rewording of the other, whatever the reader made of their figures.
const REWORDED: f32 = 0.8;
/// Measures that say nothing about which thing was measured.
pub const GENERAL: [&str; 13] = [
    "casualties",
    "count",
    "age",
    "money",
    "duration",
    "length",
    "percent",
    "area",
    "mass",
    "weight",
    "volume",
    "speed",
    "temperature",
];

/// Whether a source's figure counts what the written one counts.
pub(super) fn same_thing(line: &Line<'_>, written: &Given<'_>, candidate: &Candidate<'_>) -> bool {
    let (given, overlap) = (candidate.given, candidate.overlap);
    let fits = candidate.fit <= Fit::Hardened;
    let same_measure = written.measure() == given.measure();
    if written.figure.is_casualty() && given.figure.is_casualty() {
        // "A third of the dead" is no count.
        if (written.amount.value.fract() == 0.0) != (given.amount.value.fract() == 0.0) {
            return false;
        }
        return same_measure && same_people(line, written, candidate);
    }
    if let (Some(ours), Some(theirs)) = (written.owner, given.owner) {
        let name = |given: &Given<'_>, span| PersonName::new(given.text.reading.words(span));
        let (ours, theirs) = (name(written, ours), name(given, theirs));
        return if ours.is_full() && theirs.is_full() {
            ours.matches(&theirs)
        } else {
            ours.overlaps(&theirs) && (fits || overlap >= ALIKE)
        };
    }
    if equal(written.amount, given.amount) && written.figure.unit_size == given.figure.unit_size {
        // The reader may have missed what one of the two sentences does with its number.
        let unread = |one: &Given<'_>, other: &Given<'_>| {
            one.measure() == "count"
                && other.measure() != "age"
                && (one.unit == other.unit || one.is_bare() || other.is_bare())
        };
        // "They differ on the number killed: police put it at 9."
        let is_in_line = |one: &Given<'_>, other: &Given<'_>| {
            one.text.passage_words(one.passage).iter().any(|word| word.key == other.wording.deed)
        };
        let tells_of = |one: &Given<'_>, other: &Given<'_>| {
            one.clause().iter().any(|word| word.key == other.wording.deed) || (one.is_bare() && is_in_line(one, other))
        };
        let are_parts =
            written.is_part && given.is_part && written.unit == given.unit && GENERAL.contains(&given.measure());
        let is_rare = written.amount.value > 10.0;
        if are_parts
            || (unread(written, given) && (is_rare || overlap > 0.0 || tells_of(written, given)))
            || (unread(given, written) && tells_of(given, written) && given.is_part == written.is_part)
        {
            return true;
        }
    }
    let measured = |given: &Given<'_>| given.figure.unit_size.is_some() || given.measure() == "age";
    let same_unit = written.unit == given.unit || (same_measure && measured(written) && measured(given));
    let particular =
        same_measure && !GENERAL.contains(&written.measure()) && written.figure.scope() == given.figure.scope();
    match fits {
        true if equal(written.amount, given.amount) && !(measured(written) ^ measured(given)) => {
            let money = written.measure() == "money" && given.measure() == "money" && !same_unit;
            let harm = written.figure.is_casualty() || given.figure.is_casualty();
            !money
                && (particular
                    || (same_unit && (same_measure || !harm) && overlap > 0.0)
                    || overlap >= if harm { REWORDED } else { ALIKE })
        }
        true => {
            same_measure
                && (particular
                    || (same_unit
                        && overlap
                            >= if measured(written) && written.figure.unit != given.figure.unit {
                                0.0
                            } else {
                                ALIKE / 2.0
                            }))
        }
        false => {
            same_measure
                && same_unit
                && (particular || !written.is_bare())
                && written.is_part == given.is_part
                && overlap >= if particular { ALIKE / 2.0 } else { ALIKE }
        }
    }
}

/// Between two counts of casualties. Where the overlap rule leaves them apart, the draft may still have taken
/// over the words that confine the source's count: it is read alone, and so takes any count for its main one.
fn same_people(line: &Line<'_>, written: &Given<'_>, candidate: &Candidate<'_>) -> bool {
    let (given, fits) = (candidate.given, candidate.fit <= Fit::Hardened);
    let are_attackers = |given: &Given<'_>| given.group == Some(Group::Attackers);
    if are_attackers(written) != are_attackers(given) {
        return fits && written.unit == given.unit;
    }
    let keeps =
        |cited: &Cited| given.text.words_in(cited.span).iter().any(|word| word.content && holds(line.words, word));
    let (ours, theirs) = (written.figure.coverage.as_deref(), given.figure.coverage.as_deref());
    let same_group = written.group.is_some() && written.group == given.group;
    let same_kind = same_group || (written.unit == given.unit && !written.wording.everyone);
    let keeps_area = theirs.and_then(|it| it.area.as_ref()).is_some_and(keeps);
    let keeps_limit =
        ours.zip(theirs).is_some_and(|(ours, theirs)| ours.limits.iter().any(|it| theirs.limits.contains(it)));
    let is_reworded =
        overlap(given.text.passage_words(given.passage), line.words) >= ALIKE && candidate.overlap >= REWORDED;
    match (written.overlap(given), written.figure.scope(), given.figure.scope()) {
        (_, Scope::Main, Scope::Background) => candidate.overlap >= REWORDED && shares_setting(line, given),
        (_, Scope::Background, Scope::Main) if fits => candidate.overlap >= ALIKE || written.amount.value > 10.0,
        (_, Scope::Background, Scope::Main) => candidate.overlap >= REWORDED && !given.is_part,
        (_, Scope::Background, _) => fits || candidate.overlap >= ALIKE,
        (Overlap::Same, ..) => fits || written.group.is_none() || given.group.is_none() || same_group,
        // The draft's own words make it a subset, and the source's count is of everyone.
        (Overlap::Within, ..) if written.figure.part_of.is_some() && !given.is_part => fits && same_kind,
        (Overlap::Within, ..) if !given.is_part => {
            fits || (written.group.is_none()
                && ours.is_none_or(|it| it.limits.is_empty())
                && candidate.overlap >= ALIKE)
        }
        _ if !written.is_part && !given.is_part && !written.is_toll => fits || given.is_toll,
        _ => {
            same_kind
                || (fits
                    && (keeps_area
                        || keeps_limit
                        || is_reworded
                        || written.is_part
                        || given.figure.certainty != Certainty::Stated))
        }
    }
}

/// Whether a source gives this very count for the main event, whomever it covers. With no toll in the sources, that serves.
pub(super) fn is_only_count(written: &Given<'_>, given: &Given<'_>) -> bool {
    written.is_main_casualty()
        && given.is_main_casualty()
        && given.figure.part_of.is_none()
        && written.measure() == given.measure()
        && (written.group == Some(Group::Attackers)) == (given.group == Some(Group::Attackers))
        && equal(written.amount, given.amount)
}

/// Whether it is the same figure in the very same sentence, or a bare number of a like one.
pub(super) fn is_copy(line: &Line<'_>, written: &Given<'_>, candidate: &Candidate<'_>) -> bool {
    let given = candidate.given;
    let is_same_sentence = line.is_copied()
        && given
            .text
            .passage_words(given.passage)
            .iter()
            .map(|word| &word.written)
            .eq(line.words.iter().map(|word| &word.written));
    let is_bare = written.is_bare() && written.measure() == "count" && candidate.overlap >= ALIKE / 2.0;
    written.amount.value == given.amount.value
        && ((is_same_sentence && written.measure() == given.measure()) || is_bare)
}

/// Whether two like figures have changed places, so that the one that fits belongs to something else.
pub(super) fn is_displaced(line: &Line<'_>, written: &Given<'_>, fits: &Candidate<'_>, rival: &Candidate<'_>) -> bool {
    let shared = |given: &Given<'_>| {
        written
            .clause()
            .iter()
            .filter(|word| word.is_telling() && !written.span().overlaps(word.span) && holds(given.clause(), word))
            .count()
    };
    let in_one_sentence = fits.id.0 == rival.id.0 && fits.given.passage == rival.given.passage;
    let is_displaced = match in_one_sentence {
        // In "2 and 3 years respectively", the second has no words of its own.
        true => {
            shared(fits.given) == 0
                && shared(rival.given) > 0
                && fits.given.clause().iter().any(|word| word.is_telling() && !fits.given.span().overlaps(word.span))
        }
        false => rival.overlap >= REWORDED && fits.overlap < ALIKE,
    };
    is_displaced && !written.is_main_casualty() && written.owner.is_none() && !line.is_copied()
}

/// Whether a different number is enough to contradict: lengths and sums abound, so they need a close sentence.
pub(super) fn is_surely_same(line: &Line<'_>, written: &Given<'_>, candidate: &Candidate<'_>) -> bool {
    let is_general = GENERAL.contains(&written.measure()) && written.owner.is_none();
    let is_close = candidate.overlap >= if written.measure() == "count" { ALIKE } else { 0.7 };
    written.is_main_casualty() || (!line.names_a_stranger && (!is_general || is_close))
}

/// Whether the line keeps a date or a name by which the source sets its sentence apart from the main event.
fn shares_setting(line: &Line<'_>, given: &Given<'_>) -> bool {
    let (text, sentence) = (given.text, given.text.passages[given.passage].span);
    let times: Vec<Span> =
        within(&text.reading.times, sentence, |time| time.span).iter().map(|time| time.span).collect();
    let kept = |span: &Span| text.words_in(*span).iter().any(|word| word.content && holds(line.words, word));
    // A line that has the day with which the source opens is about the main event, however alike the rest.
    let redated = !times.is_empty() && text.reading.times.iter().take(2).any(|opening| kept(&opening.span));
    let own_place = text.reading.event.place.as_ref().map(|place| text.words_in(place.span));
    let is_elsewhere = |name: &&Name| {
        name.kind == NameKind::Place
            && !text.words_in(name.span).iter().any(|it| own_place.is_some_and(|own| holds(own, it)))
    };
    let mut places = within(&text.reading.names, sentence, |name| name.span).iter().filter(is_elsewhere);
    let is_moved = line.draft.reading.event.place.as_ref().is_some_and(|ours| {
        places.any(|theirs| {
            line.draft.words_in(ours.span).iter().any(|word| word.content && holds(text.words_in(theirs.span), word))
        })
    });
    times.iter().any(kept)
        || (is_moved && !redated)
        || (!redated && overlap(text.passage_words(given.passage), line.words) >= ALIKE)
}

/// The note for a casualty figure that a source gives, but for something else.
pub(super) fn mistaken(written: &Given<'_>, candidate: &Candidate<'_>, rivals: &[&Candidate<'_>]) -> Option<Note> {
    let given = candidate.given;
    let is_casualty = written.is_main_casualty()
        || (given.is_main_casualty()
            && written.unit == given.unit
            && !GENERAL.contains(&written.measure())
            && !written.figure.is_casualty());
    if !(is_casualty && equal(written.amount, given.amount) && given.is_numbered()) {
        return None;
    }
    // Those who are missing may also be trapped, so only two kinds of casualty surely exclude each other.
    let both_casualties = written.figure.is_casualty() && given.figure.is_casualty();
    // Small numbers recur by chance, so they need a like sentence.
    let by_chance = written.amount.value < 10.0
        && candidate.overlap < ALIKE / 2.0
        && written.measure() != given.measure()
        && !given.is_part;
    if (!both_casualties && rivals.is_empty()) || (by_chance && !rivals.is_empty()) {
        return None;
    }
    let words = given.quoted();
    let is_of_toll = (given.is_part || (both_casualties && given.figure.covers == Covers::Unclear))
        && (given.measure() == written.measure() || GENERAL.contains(&given.measure()));
    let (kind, why) = if both_casualties && given.figure.scope() == Scope::Background {
        (NoteKind::OtherEvent, format!("the source gives {words} for another event"))
    } else if given.measure() != written.measure() && !GENERAL.contains(&given.measure()) {
        (NoteKind::Measure, format!("the source has {words} as {}, not {}", given.measure(), written.measure()))
    } else if is_of_toll && !written.is_part && !rivals.is_empty() {
        (NoteKind::Subset, format!("the source gives {words} as a part of the toll"))
    } else if given.measure() == written.measure() && given.is_toll && written.is_part && !rivals.is_empty() {
        (NoteKind::Subset, format!("the source gives {words} as the whole toll"))
    } else {
        return None;
    };
    let rival = rivals.iter().find(|rival| rival.given.is_toll).or(rivals.first());
    let why = rival.map_or(why.clone(), |rival| format!("{why}; for this it gives {}", rival.given.quoted()));
    let evidence = given.evidence(0).chain(rival.into_iter().flat_map(|rival| rival.given.evidence(1)));
    Some(Note::new(written.span(), Verdict::Contradicted, kind, why).citing(evidence))
}
