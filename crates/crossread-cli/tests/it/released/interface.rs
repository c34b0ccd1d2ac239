//! The public interface of the `crossread` crate. Most of it is checked by the compiler.

use std::error::Error;
use std::fmt::Debug;
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};

use crossread::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

trait Shared: Debug + Clone + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static {}

impl<T: Debug + Clone + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static> Shared for T {}

macro_rules! implements {
    ($name:ty: $($bound:path),*) => {
        const _: () = {
            const fn holds<T: Sized $(+ $bound)*>() {}
            holds::<$name>();
        };
    };
}

/// Each struct, the traits that it has beside those of all, and its fields.
macro_rules! structs {
    ($($name:ident [$($bound:path),*] { $($field:ident: $kind:ty),* })*) => {$(
        implements!($name: Shared, PartialEq, Serialize, DeserializeOwned $(, $bound)*);
        const _: fn($name) = |value| { $(let _: $kind = value.$field;)* };
    )*};
}

/// Each enum, the traits that it has beside those of all, and its variants in their order.
macro_rules! enums {
    ($($name:ident [$($bound:path),*] { $($variant:ident),* })*) => {
        $(implements!($name: Shared, Copy, Ord, Hash, Serialize, DeserializeOwned $(, $bound)*);)*

        #[test]
        fn variants_keep_their_order() {
            $(assert!([$($name::$variant),*].is_sorted(), stringify!($name));)*
        }
    };
}

structs! {
    Check [] {
        schema: u32, verdict: Verdict, notes: Vec<Note>, draft: Reading, sources: Vec<Reading>, warnings: Vec<String>
    }
    Note [] {
        span: Span, verdict: Verdict, kind: NoteKind, why: String, evidence: Vec<Evidence>, changes: Vec<Change>,
        model_score: Option<f64>
    }
    Change [Copy, Eq] { draft: Span, source: Span }
    Comparison [Default] {
        schema: u32, reports: Vec<Reading>, origins: Vec<Vec<String>>, agencies: Vec<Option<String>>,
        findings: Vec<Finding>, record: Record, victims: Vec<VictimRecord>, timeline: Vec<TollPoint>, links: Vec<Link>,
        warnings: Vec<String>, review: Option<Review>
    }
    Review [Default, Eq] { event: u64, status: String, notes: Vec<String> }
    Finding [] {
        topic: String, status: Status, why: String, kind: FindingKind, scope: Scope, evidence: Vec<Evidence>,
        rule: String, model_score: Option<f64>
    }
    Evidence [Default, Eq] { report: String, span: Span, speaker: Option<String>, side: usize }
    Record [Default] {
        killed: Option<Estimate>, wounded: Option<Estimate>, missing: Option<Estimate>,
        attackers_killed: Option<Estimate>, groups: Vec<GroupEstimate>, date: Option<String>, place: Option<String>,
        location: Option<Location>, claimed_by: Option<String>, date_evidence: Vec<Evidence>,
        place_evidence: Vec<Evidence>, claimed_by_evidence: Vec<Evidence>
    }
    Estimate [Default, Eq] {
        low: u64, best: u64, high: u64, bound: Bound, reports: usize, sources: usize, why: String, chosen: bool,
        evidence: Vec<Evidence>
    }
    GroupEstimate [Eq] { casualty: Casualty, group: Group, estimate: Estimate }
    VictimRecord [Default, Eq] {
        names: Vec<String>, ages: Vec<u32>, sex: Option<Sex>, roles: Vec<String>, fates: Vec<Fate>,
        evidence: Vec<Evidence>
    }
    TollPoint [Eq] {
        casualty: Casualty, value: u64, bound: Bound, published: Option<String>, replaced: bool, stale: bool,
        evidence: Evidence
    }
    Link [Default, Eq] { report: String, to: Option<String>, why: String }
    Figure [Default] {
        span: Span, value: Option<f64>, low: Option<f64>, high: Option<f64>, bound: Bound, measure: String,
        unit: String, unit_size: Option<f64>, group: Option<Group>, part_of: Option<usize>, replaced_by: Option<usize>,
        scope: Scope, certainty: Certainty, attribution: Option<usize>, cue: Option<Span>, rule: String
    }
    Count [Eq] {
        casualty: Casualty, value: u64, bound: Bound, up_to: Option<u64>, figures: Vec<usize>,
        attribution: Option<usize>, replaced: bool, update: bool, rule: String
    }
    Toll [Copy, Default, Eq] {
        killed: Option<u64>, wounded: Option<u64>, missing: Option<u64>, attackers_killed: Option<u64>
    }
    Reading [Default] {
        schema: u32, report: Report, figures: Vec<Figure>, attributions: Vec<Attribution>, times: Vec<Time>,
        names: Vec<Name>, toll: Toll, counts: Vec<Count>, victims: Vec<Victim>, event: Event, sentences: Vec<Span>,
        background: Vec<Span>, unread: Vec<Span>, warnings: Vec<String>
    }
    Attribution [Default, Eq] {
        content: Vec<Span>, source: Vec<Span>, cue: Vec<Span>, direct: bool, speaker: Option<String>,
        quotations: Vec<Span>, via: Option<usize>
    }
    Time [Default, Eq] { span: Span, value: Option<String> }
    Name [Eq] { span: Span, kind: NameKind }
    Victim [Eq] {
        name: Option<String>, age: Option<u32>, sex: Option<Sex>, role: Option<String>, group: Option<Group>,
        fate: Fate, spans: Vec<Span>
    }
    Event [Default] {
        date: Option<Cited>, place: Option<Cited>, location: Option<Location>, claimed_by: Option<Cited>,
        agency: Option<Cited>
    }
    Cited [Default, Eq] { value: String, span: Span }
    Location [Default] {
        name: String, level: PlaceLevel, country: String, country_code: String, division: Option<String>,
        latitude: Option<f64>, longitude: Option<f64>
    }
    Report [Default, Eq] {
        id: String, title: Option<String>, outlet: Option<String>, published: Option<String>, modified: Option<String>,
        author: Option<String>, url: Option<String>, text: String
    }
    Span [Copy, Default, Eq, Ord, Hash] { start: usize, end: usize }
}

enums! {
    Verdict [] { Contradicted, Unsupported, Caution, Unchecked, Supported }
    NoteKind [] {
        Figure, Outdated, Bound, Subset, Measure, OtherEvent, Contested, Attribution, Quotation, Speaker, Name, Age,
        Date, Place, Statement
    }
    Status [] { Conflict, Updated, Agree, Compatible, Single }
    FindingKind [] { Toll, Responsibility, Victim, Figure, Statement, Quotation }
    Bound [Default] { Exact, About, AtLeast, MoreThan, AtMost, FewerThan, Range, Vague }
    Scope [Default] { Main, Background }
    Certainty [Default] { Stated, Unconfirmed, Hypothetical, Denied }
    Group [] { Children, Women, Men, Civilians, Soldiers, Police, Attackers }
    Casualty [] { Killed, Wounded, Missing, AttackersKilled }
    NameKind [] { Person, Organisation, Place }
    Sex [] { Female, Male }
    Fate [] { Killed, Wounded, Missing }
    PlaceLevel [Default] { Settlement, District, Division, Country }
}

implements!(Span: From<[usize; 2]>, Into<[usize; 2]>);
implements!(Reader: Shared, Default);
implements!(Inference: Shared, Copy, Default, PartialEq);
implements!(LexiconError: Shared, Eq, Error);
implements!(GazetteerError: Error, Send, Sync, From<std::io::Error>);

// A span is the one type that callers may build and take apart whole.
const _: fn(Span) -> Span = |Span { start, end }| Span { start, end };
const _: fn(Inference) -> [f32; 2] = |inference| [inference.entailment, inference.contradiction];
const _: fn(LexiconError) -> (usize, String) = |error| (error.line, error.cause);
const _: fn(GazetteerError) -> (usize, String) = |error| match error {
    GazetteerError::Row { line, cause } => (line, cause),
    GazetteerError::NotADump(cause) => (0, cause),
    GazetteerError::Io(error) => (0, error.kind().to_string()),
    _ => Default::default(),
};

type Progress<'a> = &'a (dyn Fn(usize, usize) + Sync);
type Copies<'a> = &'a [(String, String)];
type SkippedRows = Result<Vec<GazetteerError>, GazetteerError>;

const _: fn(Vec<Reading>) -> Comparison = compare;
const _: fn(Vec<Reading>, Copies<'_>) -> Comparison = compare_with_copies;
const _: fn(Vec<Reading>) -> Vec<Comparison> = stories;
const _: fn(Vec<Reading>, Progress<'_>) -> Vec<Comparison> = stories_with_progress;
const _: fn(Reading, Vec<Reading>) -> Check = check;
const _: fn(&mut Comparison, &dyn Meaning) = compare_by_meaning;
const _: fn(Vec<Reading>, &dyn Meaning) -> Vec<Comparison> = stories_by_meaning;
const _: fn(&mut [Check], &dyn Meaning) = check_by_meaning;

const _: fn() -> Reader = Reader::new;
const _: fn(Reader, &str) -> Result<Reader, LexiconError> = Reader::with_lexicon;
const _: fn(&mut Reader, &'static [u8]) -> SkippedRows = Reader::add_gazetteer;
const _: fn(&Reader, Report) -> Reading = Reader::read;
const _: fn(String, &'static str) -> Report = Report::new;
const _: fn(&'static str, String) -> Report = Report::new;
const _: fn(usize, usize) -> Span = Span::new;
const _: fn(Span, Span) -> bool = Span::overlaps;
const _: fn(Span, Span) -> bool = Span::contains;
const _: fn(&Reading, Span) -> &str = Reading::words;
const _: fn(&Reading, Span) -> Span = Reading::sentence_of;
const _: fn(&Reading, Option<usize>) -> Option<&str> = Reading::speaker;
const _: fn(&Figure) -> bool = Figure::is_casualty;
const _: fn(&Toll, Casualty) -> Option<u64> = Toll::get;
const _: fn(&Record, Casualty) -> Option<&Estimate> = Record::get;
const _: for<'a> fn(&'a Comparison, &str) -> Option<&'a Reading> = Comparison::report;
const _: for<'a> fn(&'a Check, &str) -> Option<&'a Reading> = Check::source;
const _: fn(&Check) -> Vec<&Note> = |check| check.complaints().collect();
const _: fn(&Check) -> Verdict = Check::claim_verdict;
const _: fn(Group) -> &'static str = Group::name;
const _: fn(Verdict) -> &'static str = Verdict::name;
const _: fn(NoteKind) -> &'static str = NoteKind::name;
const _: fn(f32, f32) -> Inference = Inference::new;

#[test]
fn constants_and_defaults_keep_their_values() {
    assert_eq!(SCHEMA, 1u32);
    let all: &'static [Casualty] = Casualty::ALL;
    assert!(all.starts_with(&[Casualty::Killed, Casualty::Wounded, Casualty::Missing, Casualty::AttackersKilled]));
    assert_eq!((Bound::Exact, Scope::Main, Certainty::Stated, PlaceLevel::Settlement), Default::default());
}

/// A model of a caller's own, with only the methods that the trait had.
struct Indifferent;

impl Meaning for Indifferent {
    fn embed(&self, texts: &[&str]) -> Vec<Vec<f32>> {
        vec![vec![1.0]; texts.len()]
    }

    fn infer(&self, pairs: &[(&str, &str)]) -> Vec<Inference> {
        vec![Inference::default(); pairs.len()]
    }
}

#[test]
fn a_callers_own_model_is_taken() {
    let reading = Reader::new().read(Report::new("wire", "A fire killed nine people."));
    let events = stories_by_meaning(vec![reading], &Indifferent);
    assert_eq!(events[0].record.killed.as_ref().map(|killed| killed.best), Some(9));
}
