//! Sorting piles into events, and what must hold for any reports in any order.

use std::collections::{BTreeMap, BTreeSet};

use crossread::pile::{self, Profile};
use crossread::{Comparison, Reader, Reading, Report, Status, compare, stories};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::events::keys;
use crate::reconciling::read;

/// The reports of every keyed event, with ids such as "flood/first".
fn mixed_pile() -> Vec<Reading> {
    let renamed = |event: &str, mut report: Report| {
        report.id = format!("{event}/{}", report.id);
        Reader::new().read(report)
    };
    keys()
        .into_iter()
        .flat_map(|(event, key)| key.report.into_iter().map(move |report| renamed(&event, report)))
        .collect()
}

fn ids(stories: &[Comparison]) -> BTreeSet<BTreeSet<String>> {
    stories.iter().map(|story| story.reports.iter().map(|reading| reading.report.id.clone()).collect()).collect()
}

#[test]
fn a_mixed_pile_falls_into_its_events() {
    let stories = stories(mixed_pile());
    let events = |story: &BTreeSet<String>| {
        story.iter().map(|id| id.split('/').next().unwrap().to_owned()).collect::<BTreeSet<_>>()
    };
    assert!(
        stories.len() == keys().len() && ids(&stories).iter().all(|story| events(story).len() == 1),
        "{:?}",
        ids(&stories)
    );
    for story in &stories {
        assert_eq!(story.links.len(), story.reports.len());
        assert!(
            story
                .links
                .iter()
                .all(|link| link.to.as_ref().is_some_and(|to| story.report(to).is_some()) && !link.why.is_empty())
        );
    }
}

#[test]
fn two_shootings_in_one_city_are_two_events() {
    let pile = read(&[
        (
            "2019-04-01",
            "A 19-year-old man was shot dead outside a laundromat on Quince Street in Dorrow on Monday, police said. Detectives are looking for a grey van.",
        ),
        (
            "2019-04-02",
            "Dorrow police named the man killed outside a Quince Street laundromat on Monday as Tobiah Renn, 19. Friends said Renn was an apprentice welder.",
        ),
        (
            "2019-04-09",
            "Police have arrested a suspect in the killing of Tobiah Renn, 19, who was shot dead at a laundromat in Dorrow last week.",
        ),
        (
            "2019-04-03",
            "A 63-year-old woman was shot dead in her bakery on Halyard Avenue in Dorrow on Wednesday, police said. Detectives believe it was a robbery.",
        ),
        (
            "2019-04-04",
            "Marguerite Oyelaran, 63, was killed on Wednesday in a robbery at the Halyard Avenue bakery that she ran, Dorrow police said.",
        ),
    ]);
    let set = |ids: &str| ids.chars().map(String::from).collect();
    assert_eq!(ids(&stories(pile)), BTreeSet::from([set("abc"), set("de")]));
}

#[test]
fn compare_warns_of_different_events() {
    let mut pile = mixed_pile();
    pile.retain(|reading| reading.report.id.starts_with("flood/") || reading.report.id == "shooting/night");
    let warnings = compare(pile).warnings;
    assert!(warnings.len() == 1 && warnings[0].contains("shooting/night"), "{warnings:?}");
}

/// What a cluster of machines does: stored profiles, one key at a time, one connected set at a time.
#[test]
fn the_steps_done_apart_give_the_same_events() {
    let readings = mixed_pile();
    let stored = |reading| serde_json::from_str(&serde_json::to_string(&Profile::of(reading)).unwrap()).unwrap();
    let profiles: Vec<Profile> = readings.iter().map(stored).collect();
    let mut blocks = BTreeMap::<u64, Vec<usize>>::new();
    for (n, profile) in profiles.iter().enumerate() {
        profile.keys().into_iter().for_each(|key| blocks.entry(key).or_default().push(n));
    }
    let mut pairs = BTreeSet::new();
    for block in blocks.values_mut() {
        block.sort_by_key(|&n| (profiles[n].rank(), profiles[n].id()));
        for (at, &a) in block.iter().enumerate() {
            let next = block[at + 1..].iter().take(pile::NEIGHBOURS);
            pairs.extend(next.filter(|&&b| pile::related(&profiles[a], &profiles[b])).map(|&b| (a, b)));
        }
    }
    assert_eq!(pairs, pile::pairs(&profiles).into_iter().collect());

    let mut sets: Vec<_> = (0..profiles.len()).collect();
    for &(a, b) in &pairs {
        let (from, to) = (sets[a], sets[b]);
        sets.iter_mut().filter(|set| **set == from).for_each(|set| *set = to);
    }
    let mut apart = Vec::new();
    for set in sets.iter().collect::<BTreeSet<_>>() {
        let members: Vec<_> = (0..sets.len()).rev().filter(|&n| sets[n] == *set).collect();
        let local = |n| members.iter().position(|&member| member == n);
        let pairs: Vec<_> = pairs.iter().filter_map(|&(a, b)| local(a).zip(local(b))).collect();
        for event in pile::cluster(&members.iter().map(|&n| profiles[n].clone()).collect::<Vec<_>>(), &pairs) {
            apart.push(pile::story(event.iter().map(|&n| readings[members[n]].clone()).collect(), &[]));
        }
    }
    let together = stories(readings);
    assert!(apart.len() == together.len() && apart.iter().all(|story| together.contains(story)));
}

#[test]
fn the_number_of_threads_changes_nothing() {
    let on = |threads| {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| stories(mixed_pile()))
    };
    assert_eq!(on(1), on(4));
}

/// Sentences of the keyed events with other numbers in them, so that figures collide, and now and then any string.
fn text() -> impl Strategy<Value = String> {
    let reports = keys().into_values().flat_map(|key| key.report);
    let lines: Vec<_> = reports
        .flat_map(|report| report.text.lines().filter(|line| !line.is_empty()).map(str::to_owned).collect::<Vec<_>>())
        .collect();
    let renumbered =
        (prop::sample::select(lines), 0..10u8).prop_map(|(line, digit)| line.replace('4', &digit.to_string()));
    prop::collection::vec(prop_oneof![9 => renumbered, 1 => "\\PC{0,40}"], 0..6).prop_map(|lines| lines.join("\n\n"))
}

fn reports() -> impl Strategy<Value = Vec<Reading>> {
    let published = prop::sample::select(
        &["", "2021-09-14", "2021-09-14T09:00:00Z", "2021-09-15T01:00:00+09:00", "2021-10-02"][..],
    );
    prop::collection::vec((published, text()), 1..7).prop_map(|reports| {
        read(&reports.iter().map(|(published, text)| (*published, text.as_str())).collect::<Vec<_>>())
    })
}

proptest! {
    #![proptest_config(Config { cases: 32, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn the_order_of_the_reports_changes_nothing((given, shuffled) in reports().prop_flat_map(|r| (Just(r.clone()), Just(r).prop_shuffle()))) {
        prop_assert_eq!(compare(given.clone()), compare(shuffled.clone()));
        prop_assert_eq!(stories(given), stories(shuffled));
    }

    #[test]
    fn a_copy_is_one_voice_and_adds_no_conflict(text in text()) {
        let (alone, copied) = (compare(read(&[("", &text)])), compare(read(&[("", &text), ("", &text)])));
        prop_assert_eq!(&copied.origins, &[["a", "b"]]);
        // Two sources within the report may conflict, with or without the copy.
        let disputes = |comparison: &Comparison| -> Vec<_> {
            comparison.findings.iter().filter(|finding| finding.status != Status::Single).map(|f| (f.topic.clone(), f.status)).collect()
        };
        prop_assert_eq!(disputes(&copied), disputes(&alone));
        prop_assert_eq!(copied.record.killed.map(|e| (e.best, e.sources)), alone.record.killed.map(|e| (e.best, e.sources)));
    }

    #[test]
    fn evidence_lies_within_one_sentence_and_estimates_are_ordered(readings in reports()) {
        let comparison = compare(readings);
        prop_assert_eq!(comparison.origins.iter().flatten().collect::<BTreeSet<_>>().len(), comparison.reports.len());
        for finding in &comparison.findings {
            prop_assert!(!finding.evidence.is_empty() && !finding.why.is_empty() && !finding.topic.is_empty(), "{finding:?}");
            for cited in &finding.evidence {
                let reading = comparison.report(&cited.report).unwrap();
                prop_assert!(!reading.words(cited.span).is_empty() && reading.sentence_of(cited.span).contains(cited.span), "{finding:?}");
            }
        }
        let record = &comparison.record;
        for estimate in [&record.killed, &record.wounded, &record.missing].into_iter().flatten() {
            prop_assert!(estimate.low <= estimate.best && estimate.best <= estimate.high && !estimate.evidence.is_empty());
        }
    }
}

#[test]
fn a_piles_own_country_settles_a_place_that_nothing_else_does() {
    let country = |text: &str, others: usize| {
        let report = |n: usize| {
            Report::new(format!("{n}"), format!("A fire in Nairobi killed {} people in {}.", n + 2, 1990 + n))
        };
        let reports = (0..others).map(report).chain([Report::new("it", text)]);
        let events = stories(reports.map(|report| Reader::new().read(report)).collect());
        let event = events.into_iter().find(|event| event.reports.iter().any(|it| it.report.id == "it")).unwrap();
        event.record.location.map(|location| location.country_code)
    };
    let bare = "A mine killed three farmers in Zgierz on Monday.";
    assert_eq!((country(bare, 2).as_deref(), country(bare, 9)), (Some("PL"), None));
    assert_eq!(country("A mine killed three farmers in Zgierz, Poland, on Monday.", 9).as_deref(), Some("PL"));
    let unlisted = "A mine killed three farmers in Ondrel on Monday. Chad, Peru and Kenya sent condolences.";
    assert_eq!((country(unlisted, 2), country(unlisted, 10).as_deref()), (None, Some("KE")));
}

#[test]
fn a_round_up_may_tell_of_the_day_before() {
    let text = "A bomb killed seven people in Mosul on Thursday, police said. \
        Separately, gunmen killed three soldiers in Kirkuk on Wednesday, an officer said.";
    let mut report = Report::new("a", text);
    report.published = Some("2021-03-05".into());
    assert!(Reader::new().read(report).is_round_up());
}
