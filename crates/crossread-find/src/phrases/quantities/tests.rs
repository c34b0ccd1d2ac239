use super::{Bound, Quantity};
use crate::{Document, Lexicon};

fn describe(quantity: &Quantity) -> String {
    let number =
        |number: Option<f64>| number.map_or(String::new(), |number| format!("{}", (number * 1e3).round() / 1e3));
    let size = match quantity.bound {
        Bound::Exact => number(quantity.value),
        Bound::About => format!("~{}", number(quantity.value)),
        Bound::AtLeast => format!(">={}", number(quantity.low)),
        Bound::MoreThan => format!(">{}", number(quantity.low)),
        Bound::AtMost => format!("<={}", number(quantity.high)),
        Bound::FewerThan => format!("<{}", number(quantity.high)),
        Bound::Range => format!("{}..{}", number(quantity.low), number(quantity.high)),
        _ => format!("?{}..{}", number(quantity.low), number(quantity.high)),
    };
    match &quantity.unit {
        Some(unit) if unit.measure == "age" && unit.name == "years" => format!("{size} age"),
        Some(unit) if unit.measure == "age" => format!("{size} age {}", unit.name),
        Some(unit) => format!("{size} {}", unit.name),
        None => size,
    }
}

/// Strips the marks, marks what is found and compares, so every unmarked number must not match.
fn check(cases: &[&str]) {
    let mut wrong = Vec::new();
    for case in cases {
        let unmarked = |part: &str| match part.split_once('|') {
            Some((words, rest)) => words.to_owned() + rest.split_once(']').unwrap().1,
            None => part.to_owned(),
        };
        let mut text: String = case.split('[').map(unmarked).collect();
        let document = Document::parse(&text, None, Lexicon::builtin());
        let found: Vec<_> = document.quantities.iter().map(|q| (document.bytes(&q.tokens), describe(q))).collect();
        for (bytes, description) in found.into_iter().rev() {
            text.insert_str(bytes.end, &format!("|{description}]"));
            text.insert(bytes.start, '[');
        }
        if text != *case {
            wrong.push(text);
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn reads_digits_as_the_world_groups_them() {
    check(&[
        "Storms in 2017-18 displaced [412 000|412000] people.",
        "[1,50,000|150000] fled, then [2.5 lakh|250000], then [three crore|30000000].",
        "It has [8.1 million|8100000] people, [3m|3000000] children and a [3m|3 m] wall.",
        "It lasted [2 1/2 hours|2.5 hours].",
    ]);
}

#[test]
fn reads_words() {
    check(&[
        "[Ninety-two|92] of the [two hundred and six|206] swam, and [a dozen|12] drowned.",
        "The fire killed [thirty|30] and [four|4] more were hurt.",
        "It killed [a hundred|100] and [nine|9] others were hurt.",
        "[One lakh fifty thousand|150000] left, and [half a million|500000] stayed.",
        "[Two hundred thousand|200000] came for [two and a half days|2.5 days].",
        "[One|1] of them waited [an hour and a half|1.5 hours].",
    ]);
}

#[test]
fn reads_bounds() {
    check(&[
        "[At least 14|>=14] died, [more than 30|>30] fled and [up to 40|<=40] may have drowned.",
        "[No fewer than nine|>=9], [nearly 200|~200], [an estimated 60|~60], [fewer than ten|<10].",
        "[12 or more|>=12] people, [25-odd|~25] huts, [50+|>=50] cars.",
        "A bus ran over [two|2] men, and the toll went up to [45|45].",
        "At least another [12|>=12] waited [more than an hour|>1 hours].",
    ]);
}

#[test]
fn reads_ranges_but_not_changes() {
    check(&[
        "[Between 10 and 15|10..15] men, [20-25|20..25] women and [two or three|2..3] boys came.",
        "It cost [$2 to $3 million|2000000..3000000 usd] and moved [40 to 50 km|40..50 km].",
        "The toll was revised from [38|38] to [45|45], then by [3|3] to [48|48].",
    ]);
}

#[test]
fn a_vague_word_has_bounds_only() {
    check(&[
        "[Dozens|?20..199] of huts, [several|?2..12] boats and [a number|?2..] of cars were lost.",
        "[Tens of thousands|?10000..99999] fled for [a few days|?2..6 days]; [several hundred|?200..1200] stayed.",
        "[Scores|?20..299] were killed. The test scores fell. The number of dead rose. How many? A couple died.",
    ]);
}

#[test]
fn reads_shares_money_and_units() {
    check(&[
        "[Half|0.5 share] of them, [two-thirds|0.667 share] of us, [one in four|0.25 share] adults, [12%|12 percent].",
        "A third man left in the second half of the game.",
        "It cost [£3.5bn|3500000000 gbp], [Rs 5 lakh|500000 rupees] or [40 euros|40 eur].",
        "Winds of [90 miles per hour|90 mph] blew [about 40km|~40 km] for [eight hours|8 hours].",
        "A [five-storey|5 storey] block fell on [two|2] day labourers, who were hit [three times|3 times].",
    ]);
}

#[test]
fn reads_magnitudes() {
    check(&[
        "A [6.4-magnitude|6.4 magnitude] quake, a magnitude-[7|7 magnitude] shock, a magnitude of [5.9|5.9 magnitude].",
        "The tremor, measuring [5.0|5 magnitude], hurt [6|6] people.",
    ]);
}

#[test]
fn reads_ages_in_every_form() {
    check(&[
        "A [14-year-old|14 age] boy, [two|2] [9 year olds|9 age] and a [six-month-old|6 age months] girl.",
        "Ana Ruiz, [34|34 age], and Ivo Tan ([52|52 age]) met [three|3] men, both [24|24 age].",
        "[Six|6] climbers, aged [19 to 40|19..40 age], died.",
        "The others, ages [13|13 age], [17|17 age] and [19|19 age], lived.",
        "A boy aged [13|13 age] and [two|2] others lived.",
        "She was [4 years old|4 age]. He was [61|61 age]. The toll was [61|61].",
        "They ranged in age from [about 4 to about 16|4..16 age].",
        "An [8|8 age]- and a [10-year-old|10 age] saw a man in his late [20s|?20..29 age].",
        "In Ansa, [12|12] were hurt.",
    ]);
}

#[test]
fn a_label_is_no_quantity() {
    check(&[
        "He fired an AK-47, a .22 rifle, a 9mm pistol and a 12-gauge in the 3200 block of Route 9.",
        "Call 555-0100, (202) 555-0143 or 911 from 12 Mill Road.",
        "The 3rd of the Class 10 pupils won 2-3 and drew 4-4 on her twenty-first try.",
        "No one saw the one who took the big one, and they blamed one another.",
        "He said that [one|1] had left.",
    ]);
}

#[test]
fn reads_sums_signs_and_fractions_as_markets_write_them() {
    check(&[
        "It owes [$US40 million|40000000 usd] on [1.2m tonnes|1200000 tonnes] of ore.",
        "It fell to minus-[5 degrees|5 degrees], and [1/16|0.063] of the ice held.",
        "The team has a [.750|0.75] record, but sat in Row 21 after 9/11.",
    ]);
}

#[test]
fn a_duration_within_a_time_is_elapsed() {
    let document = Document::parse("Two days later, and in the past 3 weeks, 9 fell ill.", None, Lexicon::builtin());
    let found: Vec<_> =
        document.quantities.iter().map(|q| (q.value, q.unit.as_ref().map(|unit| unit.measure))).collect();
    assert_eq!(found, [(Some(2.0), Some("elapsed")), (Some(3.0), Some("elapsed")), (Some(9.0), None)]);
    assert_eq!(document.times.len(), 2);
}
