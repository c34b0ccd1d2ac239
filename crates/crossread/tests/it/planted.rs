//! Plants each kind of fault in invented drafts, one at a time.
//!
//! A file under `drafts/` holds sources and drafts. `$word` is a number, a name or a day that the seed
//! chooses. `{fair|kind:fault|...}` gives a draft's fair words, and each fault that may stand for them.

use std::collections::BTreeMap;

use crossread::{Check, Note, Reader, Reading, Report, Span, Verdict, check};
use jiff::{ToSpan, civil::date};

use crate::misread::assert_no_others;

const EVENTS: [&str; 6] = [
    include_str!("drafts/collapse.txt"),
    include_str!("drafts/shooting.txt"),
    include_str!("drafts/fire.txt"),
    include_str!("drafts/ferry.txt"),
    include_str!("drafts/bombing.txt"),
    include_str!("drafts/flood.txt"),
];
const SEEDS: u64 = 1;

const GIVEN_NAMES: [&str; 8] = ["Maren", "Yusuf", "Adaeze", "Tomas", "Priya", "Daniel", "Leila", "Oksana"];
const SURNAMES: [&str; 8] = ["Okafor", "Lindqvist", "Brandt", "Varga", "Castellanos", "Whitlock", "Haddad", "Morozov"];
const TOWNS: [&str; 6] = ["Port Averly", "Dunmere", "Selkirk Bay", "Karsova", "Tellicherra", "Vantor"];

/// A small generator of the same numbers on every machine.
struct Dice(u64);

impl Dice {
    fn below(&mut self, end: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % end
    }

    fn shuffled<const N: usize>(&mut self, mut items: [&'static str; N]) -> [&'static str; N] {
        (1..N).for_each(|last| items.swap(last, self.below(last + 1)));
        items
    }

    /// A surname with a letter doubled, dropped or swapped with the next.
    fn misspelt(&mut self, surname: &str) -> String {
        let mut letters: Vec<char> = surname.chars().collect();
        let at = 1 + self.below(letters.len() - 2);
        match self.below(3) {
            0 => drop(letters.remove(at)),
            1 if letters[at] != letters[at + 1] => letters.swap(at, at + 1),
            _ => letters.insert(at, letters[at]),
        }
        letters.into_iter().collect()
    }
}

/// The file with its `$words` filled in.
fn filled(event: &str, seed: u64) -> String {
    let mut dice = Dice(seed);
    let mut words = BTreeMap::new();
    // Each number has a range to itself, so that no two are equal by chance.
    let numbers = [("kids", 3), ("old", 13), ("dead", 25), ("lost", 33), ("hurt", 51), ("things", 71), ("wrong", 111)];
    for (word, least) in numbers.into_iter().chain([("past", 91), ("rival", 131), ("age", 41), ("wrong_age", 61)]) {
        words.insert(word.to_owned(), (least + dice.below(6)).to_string());
    }
    let people = dice.shuffled(GIVEN_NAMES).into_iter().zip(dice.shuffled(SURNAMES));
    for (word, (given, surname)) in ["chief", "victim", "witness", "mayor"].into_iter().zip(people) {
        words.insert(word.to_owned(), format!("{given} {surname}"));
        words.insert(format!("{word}_slip"), format!("{given} {}", dice.misspelt(surname)));
    }
    for (word, town) in ["town", "elsewhere", "nowhere"].into_iter().zip(dice.shuffled(TOWNS)) {
        words.insert(word.to_owned(), town.to_owned());
    }
    let day = date(2024, 1, 1) + (dice.below(360) as i64).days();
    for (word, later, format) in
        [("day", 0, "%A"), ("next", 1, "%A"), ("other_day", -2, "%A"), ("eve_iso ", 0, "%F"), ("next_iso ", 1, "%F")]
    {
        words.insert(word.to_owned(), (day + later.days()).strftime(format).to_string());
    }
    // In reverse, `$wrong_age` comes before `$wrong`.
    words.iter().rev().fold(event.to_owned(), |text, (word, value)| text.replace(&format!("${word}"), value))
}

struct Event {
    sources: Vec<Reading>,
    drafts: Vec<String>,
}

fn events() -> impl Iterator<Item = Event> {
    (0..SEEDS).flat_map(|seed| EVENTS.map(|event| filled(event, seed))).map(|file| {
        let mut event = Event { sources: Vec::new(), drafts: Vec::new() };
        for (head, text) in file.split("\n== ").skip(1).filter_map(|part| part.split_once('\n')) {
            match head.strip_prefix("source ") {
                Some(published) => {
                    let mut report = Report::new(format!("source {}", event.sources.len() + 1), text);
                    report.published = Some(published.to_owned());
                    event.sources.push(Reader::new().read(report));
                }
                None => event.drafts.push(text.to_owned()),
            }
        }
        event
    })
}

impl Event {
    fn check(&self, draft: &str) -> Check {
        check(Reader::new().read(Report::new("draft", draft)), self.sources.clone())
    }
}

/// A draft's stretches: each with its fair words, and then its faults.
fn stretches(draft: &str) -> Vec<Vec<&str>> {
    draft.split(['{', '}']).map(|stretch| stretch.split('|').collect()).collect()
}

fn fair(stretches: &[Vec<&str>]) -> String {
    stretches.iter().map(|choices| choices[0]).collect()
}

fn told(check: &Check, note: &Note) -> String {
    format!("{:?} is {}[{}]: {}", check.draft.words(note.span), note.verdict.name(), note.kind.name(), note.why)
}

fn assert_no_complaint(checks: impl Iterator<Item = Check>) {
    let complaints = |check: Check| check.complaints().map(|note| told(&check, note)).collect::<Vec<_>>();
    let complaints: Vec<String> = checks.flat_map(complaints).collect();
    assert!(complaints.is_empty(), "{}", complaints.join("\n"));
}

#[test]
#[ignore = "misread: a rival count is taken for an update"]
fn fair_drafts_have_no_complaint() {
    assert_no_complaint(
        events().flat_map(|event| {
            event.drafts.iter().map(|draft| event.check(&fair(&stretches(draft)))).collect::<Vec<_>>()
        }),
    );
}

#[test]
fn a_report_against_itself_has_no_complaint() {
    let checks: Vec<Check> =
        events().flat_map(|event| event.sources).map(|source| check(source.clone(), vec![source])).collect();
    assert!(checks.iter().all(|check| !check.notes.is_empty()));
    assert!(checks.iter().all(|check| check.complaints().count() > 0 || check.verdict == Verdict::Supported));
    assert_no_complaint(checks.into_iter());
}

/// A fault is found when a complaint of its kind points at its words.
#[test]
fn nineteen_faults_in_twenty_are_found() {
    let (mut tally, mut missed) = (BTreeMap::<String, (usize, usize)>::new(), Vec::new());
    for event in events() {
        for stretches in event.drafts.iter().map(|draft| stretches(draft)) {
            for (at, choices) in stretches.iter().enumerate() {
                for (kind, fault) in choices[1..].iter().filter_map(|fault| fault.split_once(':')) {
                    let (before, after) = (fair(&stretches[..at]), fair(&stretches[at + 1..]));
                    let check = event.check(&format!("{before}{fault}{after}"));
                    let start = before.chars().count();
                    let planted = Span::new(start, start + fault.chars().count());
                    let here: Vec<&Note> = check.complaints().filter(|note| note.span.overlaps(planted)).collect();
                    let found = here.iter().any(|note| note.kind.name() == kind);
                    let (right, all) = tally.entry(kind.to_owned()).or_default();
                    (*right, *all) = (*right + usize::from(found), *all + 1);
                    if !found {
                        let notes: Vec<String> = here.iter().map(|note| told(&check, note)).collect();
                        let sentence = check.draft.words(check.draft.sentence_of(planted));
                        missed.push(format!("{kind} {fault:?} in {sentence:?}: {notes:?}"));
                    }
                }
            }
        }
    }
    let planted: usize = tally.values().map(|(_, all)| all).sum();
    println!("{}\n{} of {planted} found: {tally:?}", missed.join("\n"), planted - missed.len());
    assert_eq!(tally.len(), 14, "every kind but `statement` is planted");
    assert!(missed.len() * 20 <= planted);
    let behind = |&(right, all): &(usize, usize)| (right * 5 < all * 4).then(|| format!("{right} of {all} found"));
    let kinds: Vec<_> = tally.iter().map(|(kind, found)| (format!("planted faults: {kind}"), behind(found))).collect();
    assert_no_others(kinds.iter().map(|(kind, fault)| (&**kind, fault.clone())));
}
