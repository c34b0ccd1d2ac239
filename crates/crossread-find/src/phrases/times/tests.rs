use super::*;
use crate::Lexicon;

/// Strips the marks `[words|value]`, reads the text, marks what was found and compares.
fn check(published: Option<&str>, cases: &[&str]) {
    for case in cases {
        let text: String = case
            .split('[')
            .map(|piece| match piece.split_once('|') {
                Some((words, rest)) => format!("{words}{}", rest.split_once(']').unwrap().1),
                None => piece.to_owned(),
            })
            .collect();
        let document = Document::parse(&text, published, Lexicon::builtin());
        let mut marked = text.clone();
        for time in document.times.iter().rev() {
            let bytes = document.bytes(&time.tokens);
            marked.insert_str(bytes.end, &format!("|{}]", time.value.as_deref().unwrap_or("?")));
            marked.insert(bytes.start, '[');
        }
        assert_eq!(&marked, case);
    }
}

/// A Wednesday.
const NEW_YEAR: Option<&str> = Some("2025-01-01T08:00:00Z");

#[test]
fn weekdays_follow_the_tense_across_the_end_of_a_year() {
    check(
        NEW_YEAR,
        &[
            "The ferry sank on [Sunday|2024-12-29].",
            "The funeral will be held on [Sunday|2025-01-05].",
            "She said [Wednesday|2025-01-01] that the search would resume [Friday morning|2025-01-03].",
            "The mine flooded [last Wednesday|2024-12-25], and again on [Monday last week|2024-12-23].",
            "A wall fell [late Tuesday night|2024-12-31] and was cleared the [next morning|2025-01-01].",
        ],
    );
}

#[test]
fn calendar_dates_take_the_nearest_fitting_year() {
    check(
        NEW_YEAR,
        &[
            "The dam burst on [Dec. 28|2024-12-28] and on [3 March 2021|2021-03-03].",
            "The inquest is due in [March|2025-03].",
            "It closed in [May last year|2024-05], on the [2nd of May|2024-05-02].",
            "Filed [2014-12-16|2014-12-16], [16/12/2014|2014-12-16] or [03/04/2021|?].",
            "They met on [Saturday (December 28)|2024-12-28] and [Christmas Eve|2024-12-24].",
            "There is no [February 30, 2021|?].",
        ],
    );
}

#[test]
fn clock_times_join_their_day() {
    check(
        NEW_YEAR,
        &[
            "The bomb went off at [9 a.m. Monday|2024-12-30T09:00] and killed 14 people.",
            "It began [Monday at about 11:45 pm|2024-12-30T23:45], or [7:30 on Monday evening|2024-12-30T19:30].",
            "Crews came at [0930 GMT|?] and stayed eight hours.",
        ],
    );
}

#[test]
fn relative_words_count_from_publication_or_the_last_time() {
    check(
        NEW_YEAR,
        &[
            "He left [three days ago|2024-12-29] and was found [two days later|2024-12-31].",
            "It flooded [last month|2024-12], [last year|2024] and [weeks ago|?].",
            "Raids rose in the [past three years|?], two days before the vote.",
        ],
    );
}

#[test]
fn other_words_and_numbers_are_not_dates() {
    check(
        NEW_YEAR,
        &[
            "Up to 40 may have drowned.",
            "Up To 40 May Have Drowned",
            "Minister Ada May and April Ortiz sat in the sun.",
            "Floods in [2012-13|?] displaced 816 000 people.",
            "About 2000 people fled the 1900 block, as in the [2004|2004] flood and the [1990s|?].",
            "The toll rose to 1985, and 2010 homes fell.",
        ],
    );
}

#[test]
fn without_a_date_of_publication_only_a_dateline_settles_a_weekday() {
    check(
        None,
        &[
            "The ferry sank on [Sunday|?], as one did on [4 May 2019|2019-05-04].",
            "PORT ELM, [March 4, 2021|2021-03-04] (Wire) - The ferry sank on [Tuesday|2021-03-02].",
        ],
    );
}

#[test]
fn says_how_long_ago_even_without_a_date_of_publication() {
    let ago =
        |text| Document::parse(text, None, Lexicon::builtin()).times.first().map(|time| (time.grain, time.days_ago));
    assert_eq!(ago("It burned last year."), Some((Grain::Year, Some(365))));
    assert_eq!(ago("It burned earlier this month."), Some((Grain::Month, Some(7))));
    assert_eq!(ago("It will reopen next week."), Some((Grain::Week, Some(-7))));
    assert_eq!(ago("It burned in 2004."), Some((Grain::Year, None)));
}

#[test]
fn an_event_that_a_weekday_owns_is_past_whatever_is_said_of_it() {
    check(
        NEW_YEAR,
        &[
            "An inquiry will look into [Monday|2024-12-30]'s bus crash.",
            "The two sides agreed to meet in [March|2025-03].",
        ],
    );
}

#[test]
fn a_word_that_is_also_a_month_or_a_day_needs_a_date_around_it() {
    check(
        NEW_YEAR,
        &[
            "Some 12 may be trapped, and 3 march on.",
            "May the 12 rest in peace.",
            "The march drew 300, an august crowd that sat 2 hours in the sun.",
            "June Okon and Jan Vantar were wed.",
            "Police said 14 died in [May|2024-05] and 20 on [May 3|2024-05-03].",
        ],
    );
}

#[test]
fn every_way_of_naming_a_day_crosses_the_end_of_a_year() {
    check(
        NEW_YEAR,
        &[
            "It sank [yesterday|2024-12-31], [last night|2024-12-31] or on [New Year's Eve|2024-12-31].",
            "It sank in [December|2024-12], on [30 December|2024-12-30].",
        ],
    );
    check(
        Some("2024-12-30"),
        &["The inquest will open on [Thursday|2025-01-02], on [Jan. 6|2025-01-06] or [next month|2025-01]."],
    );
    check(Some("2024-03-01"), &["It sank [yesterday|2024-02-29]."]);
}

#[test]
fn a_span_of_years_is_one_period_and_no_range() {
    for span in ["2012-13", "2012–13", "2012/13", "2012-2013", "1999-00"] {
        let text = format!("Floods in {span} displaced 816 000 people.");
        let document = Document::parse(&text, None, Lexicon::builtin());
        let times: Vec<_> = document.times.iter().map(|time| (document.words(&time.tokens), time.grain)).collect();
        assert_eq!((times, document.quantities.len()), (vec![(span, Grain::Years)], 1), "{text}");
    }
}

#[test]
fn the_stop_of_an_abbreviation_parts_no_date() {
    check(
        NEW_YEAR,
        &[
            "The blast at [9 p.m. Sunday|2024-12-29T21:00] killed 14.",
            "The blast on [Sun., Dec. 29|2024-12-29] killed 14, as did one at [6 a.m. Sept. 2, 1998|1998-09-02T06:00].",
        ],
    );
}

#[test]
fn a_week_may_be_narrowed_to_its_day() {
    check(
        NEW_YEAR,
        &[
            "The mine flooded [last week on Monday|2024-12-23].",
            "It flooded [last week|?], she said on [Monday|2024-12-30].",
        ],
    );
}

#[test]
fn the_next_day_may_have_begun_where_it_happened() {
    let late_on_tuesday = Some("2024-12-31T23:10:00-05:00");
    check(
        late_on_tuesday,
        &[
            "A bomb killed nine in Kabul on [Wednesday|2025-01-01].",
            "A bomb killed nine in Lima on [Wednesday|2024-12-25].",
        ],
    );
    check(Some("2024-12-31T09:00:00-05:00"), &["A bomb killed nine in Kabul on [Wednesday|2024-12-25]."]);
}
