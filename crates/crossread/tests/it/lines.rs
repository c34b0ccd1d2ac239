//! Sources, their lines, disputes, strays and sums, on labels that are written out. Every event is invented.

use crossread::Status::{Agree, Compatible, Conflict, Single, Updated};
use crossread::{Comparison, NoteKind, Status, Verdict, check};

use crate::marked::{compared, readings};

fn statuses(comparison: &Comparison) -> Vec<Status> {
    comparison.findings.iter().filter(|it| it.topic == "people killed").map(|it| it.status).collect()
}

fn prose(comparison: &Comparison) -> String {
    comparison.account.iter().map(|it| &*it.text).collect::<Vec<_>>().join(" ")
}

fn killed(comparison: &Comparison) -> Option<u64> {
    comparison.record.killed.as_ref().map(|it| it.best)
}

/// "police: 12; the union: 19"
fn row(comparison: &Comparison, question: &str) -> String {
    let table = &comparison.who_says_what;
    let answers = &table.rows.iter().find(|row| row.question == question).unwrap().answers;
    let cell = |(source, answer): (&String, &Option<crossread::SourceAnswer>)| {
        Some(format!("{source}: {}", answer.as_ref()?.text))
    };
    let mut cells: Vec<_> = table.sources.iter().zip(answers).filter_map(cell).collect();
    cells.sort();
    cells.join("; ")
}

#[test]
fn enemies_who_differ_are_a_dispute_whatever_their_dates() {
    let comparison = compared(&[
        (7, "The Varnian [army|source] said [14|killed] people were killed at the ford."),
        (8, "The Dravish [army|source] said the raid on the ford killed [80|killed] people."),
    ]);
    assert_eq!(statuses(&comparison), [Conflict]);
    assert_eq!(row(&comparison, "killed"), "the Dravish army: 80; the Varnian army: 14");
    assert!(!prose(&comparison).contains("rose"), "{}", prose(&comparison));
}

#[test]
fn a_spokesman_and_his_ministry_are_one_line() {
    let comparison = compared(&[
        (7, "The health [ministry|source] said [14|killed] people died in the fire."),
        (7, "Health ministry spokesman [Ivo|source] Brandt said the fire killed [31|killed] people."),
    ]);
    assert_eq!((statuses(&comparison), row(&comparison, "killed")), (vec![Updated], "the health ministry: 31".into()));
    assert!(comparison.timeline.iter().all(|point| point.source == "the health ministry"));
}

#[test]
fn only_a_lines_last_count_takes_part_in_a_dispute() {
    let comparison = compared(&[
        (7, "[Police|source] said [nine|killed] people died."),
        (
            8,
            "[Police|source] said [12|killed disputed] people died. But [activists|source] said [60|killed disputed] were killed.",
        ),
    ]);
    assert_eq!(statuses(&comparison), [Conflict, Updated]);
    assert_eq!(comparison.findings[0].why, "12 (Police) against 60 (activists)");
}

#[test]
fn no_order_is_claimed_that_the_reports_do_not_give() {
    let first = (7, "A blast killed [30|killed] people, [police|source] said.");
    let second = "The blast killed [34|killed] people, a hospital [official|source] said.";
    let same_day = compared(&[first, (7, second)]);
    assert_eq!(statuses(&same_day), [Compatible]);
    let told = prose(&same_day);
    assert!(["30", "34", "olice", "hospital official"].iter().all(|words| told.contains(words)), "{told}");
    assert!(!told.contains("rose") && !told.contains("arlier"), "{told}");
    assert_eq!(statuses(&compared(&[first, (8, second)])), [Updated]);
}

#[test]
fn the_stories_of_one_agency_are_one_voice() {
    let stories = |second: &str| {
        let other = format!("KOTLA ({second}) - Mourners gathered for the [nine|killed] people who died in the mill.");
        compared(&[(7, "KOTLA (AP) - A fire at a flour mill killed [nine|killed] people."), (8, &other)])
    };
    let (one, two) = (stories("AP"), stories("Reuters"));
    assert_eq!((statuses(&one), one.voices(), one.origins.len()), (vec![Single], 1, 2));
    assert_eq!((statuses(&two), two.voices()), (vec![Agree], 2));
}

#[test]
fn a_report_of_another_event_is_set_aside_by_name() {
    let reports = [
        (2, "A gas leak killed [three|killed] people at a laundry in [Leeds|scene] on [Tuesday|day]."),
        (2, "[Three|killed] people died in [Tuesday|day]'s gas leak at a [Leeds|scene] laundry."),
        (29, "A mine killed [44|killed] people in [Kandahar|scene] on [Monday|day]. The [Taliban|claimed] claimed it."),
    ];
    let comparison = compared(&reports);
    assert_eq!((killed(&comparison), &*comparison.set_aside), (Some(3), &["c".to_owned()][..]));
    assert!(comparison.record.actors.is_empty() && comparison.warnings[0].contains("another event: c"));
    assert!(comparison.points.iter().all(|point| point.report != "c"));
    // With one report of each, nothing says which is meant; and a casebook keeps what was filed together.
    assert_eq!(compared(&reports[1..]).set_aside, [""; 0]);
    assert_eq!(crossread::compare_filed(readings(&reports), &[]).set_aside, [""; 0]);
}

#[test]
fn a_toll_is_worked_out_from_how_many_were_there() {
    for (text, dead) in [
        ("A glider tug carrying 19 people crashed into a ridge. Nobody survived.", Some(19)),
        ("A launch carrying 35 people sank, and all but three died.", Some(32)),
        ("A launch carrying 35 people sank. No survivors have been found so far.", None),
    ] {
        let comparison = compared(&[(7, text)]);
        assert_eq!(killed(&comparison), dead, "{text}");
        let is_marked = comparison.reports[0].counts.iter().any(|count| count.worked_out_by.is_some());
        assert_eq!(is_marked, dead.is_some());
    }
}

#[test]
fn bodies_that_are_found_come_off_the_missing() {
    let comparison = compared(&[
        (7, "A slide killed [20|killed] people and left [15|missing] missing."),
        (9, "The death toll from the slide rose to [35|killed]."),
    ]);
    assert_eq!((killed(&comparison), comparison.record.missing), (Some(35), None));
}

#[test]
fn a_vague_word_supports_no_exact_count() {
    let comparison = compared(&[
        (7, "The flood killed [46|killed] people."),
        (7, "[Dozens|killed] of people died when the dam gave way."),
    ]);
    assert_eq!(comparison.record.killed.map(|it| (it.best, it.reports)), Some((46, 1)));
}

#[test]
fn a_denial_is_set_against_what_it_denies() {
    let comparison = compared(&[(
        7,
        "Shelling killed [six|killed] people. The army said the depot [held|contested] rebel weapons. \
        The port authority [denied|contested] that the depot held weapons.",
    )]);
    let conflict = comparison.findings.iter().find(|it| it.status == Conflict).unwrap();
    assert_eq!(conflict.why, "port authority rejects what army says");
}

#[test]
fn a_surname_that_a_suspect_shares_accuses_no_one_else() {
    let comparison = compared(&[(
        9,
        "A gunman shot dead [two|killed] people in Quetta. Police charged [Karl Moss|blamed] with murder. \
        His brother, Peter Moss, had raised the alarm. [Moss|blamed] fired from a roof, police said.",
    )]);
    assert_eq!(comparison.record.actors.iter().map(|it| &*it.actor.name).collect::<Vec<_>>(), ["Karl Moss"]);
}

#[test]
fn the_account_and_its_title_say_what_happened() {
    let comparison = compared(&[(
        9,
        "A fire at a [wedding hall|what] in [Quetta|scene] killed [94|killed] people on [Monday|day], the civil [defence|source] said. \
        Guests had lit [fireworks|what] under the plastic ceiling of the ballroom.",
    )]);
    assert_eq!(comparison.happening.as_deref(), Some("a fire at a wedding hall in Quetta"));
    assert_eq!(
        prose(&comparison),
        "A fire at a wedding hall in Quetta killed 94 people on 8 March 2021, the civil defence said. \
        Guests had lit fireworks under the plastic ceiling of the ballroom."
    );
}

#[test]
fn an_outlet_has_its_name_and_never_its_domain() {
    let told = |outlet: &str| {
        let mut readings = readings(&[(7, "A storm killed [11|killed] people.")]);
        readings[0].report.outlet = Some(outlet.into());
        prose(&crossread::compare(readings))
    };
    assert!(told("www.bbc.co.uk").ends_with("according to the BBC."));
    assert!(told("Kotla Courier").ends_with("according to Kotla Courier."));
    assert!(!told("kotla-courier.example").contains("example"));
}

#[test]
fn the_table_has_who_did_it() {
    let comparison = compared(&[
        (7, "Shelling killed [six|killed] people. Activists blamed the [Sable Front|blamed]."),
        (7, "The [Sable Front|denied] denied the shelling."),
    ]);
    assert_eq!(row(&comparison, "who did it"), "activists: blames Sable Front; the Sable Front: denies it");
}

#[test]
fn a_draft_that_drops_a_reserve_gets_a_caution() {
    let draft = || readings(&[(0, "The blast killed [17|killed] people, an [official|source] said.")]).remove(0);
    for (source, want) in [
        ("The blast killed [17|killed] people, an [official|source] said.", (Verdict::Supported, NoteKind::Figure)),
        (
            "The blast killed [17|killed] people, an [official|source] said on condition of anonymity.",
            (Verdict::Caution, NoteKind::Attribution),
        ),
        (
            "The blast killed [17|killed] people, an [official|source] said, in a preliminary count.",
            (Verdict::Caution, NoteKind::Bound),
        ),
    ] {
        let checked = check(draft(), readings(&[(7, source)]));
        let note = checked.notes.iter().find(|note| checked.draft.words(note.span) == "17 people").unwrap();
        assert_eq!((note.verdict, note.kind), want, "{source}");
    }
}

#[test]
fn a_name_that_is_not_found_is_given_with_the_nearest() {
    let sources = readings(&[(7, "The mayor, Tomas Brandvik, closed the harbour after the storm.")]);
    let checked = check(readings(&[(0, "Mr Brandsson visited the wounded.")]).remove(0), sources);
    let note = checked.notes.iter().find(|note| note.kind == NoteKind::Name).unwrap();
    assert_eq!(note.why, "“Brandsson” was not found in the sources; the nearest is “Brandvik”");
}

/// The reasons for a draft's contradictions and cautions.
fn objections(draft: &str, source: &str) -> Vec<String> {
    let checked = check(readings(&[(0, draft)]).remove(0), readings(&[(7, source)]));
    checked.complaints().filter(|it| it.verdict != Verdict::Unsupported).map(|it| it.why.clone()).collect()
}

#[test]
fn a_draft_may_not_name_a_survivor_as_dead() {
    let source = "The blast wounded [nine|wounded] people. [Oskar Venn|victim wounded], a clerk, lost a leg.";
    assert_eq!(
        objections("[Oskar Venn|victim killed] was killed in the blast.", source),
        ["the sources have Oskar Venn as wounded, and not as dead"]
    );
    assert!(objections("[Oskar Venn|victim wounded] was hurt in the blast.", source).is_empty());
}

#[test]
fn a_draft_may_not_drop_a_denial() {
    let source =
        "A bomb killed [nine|killed] people. Police blamed the [Tern Front|blamed]. The [Tern Front|denied] denied it.";
    let charge = "Police blamed the [Tern Front|blamed].";
    assert_eq!(objections(charge, source), ["Tern Front denies it, and the draft does not say so"]);
    assert!(objections(&format!("{charge} The [Tern Front|denied] denied it."), source).is_empty());
}
