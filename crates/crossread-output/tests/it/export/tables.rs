//! What stands in the six tables.

use crossread_output::export::Table;

use super::{event, ferry, rows};

#[test]
fn an_event_has_its_record_and_what_that_rests_on() {
    let sheet = Table::Events.sheet(&[ferry(), event(&[("Post", 3, "Nothing happened.")])]);
    assert_eq!(
        rows(&sheet, "event date place country reports conflicts"),
        ["1|2021-03-02|Bergen|Norway|3|1", "2||||1|0"]
    );
    assert_eq!(rows(&sheet, "killed killed_bound wounded_low wounded_high missing"), ["12|at_least|25|60|", "||||"]);
    assert_eq!(
        rows(&sheet, "killed_groups killed_source killed_words killed_url")[0],
        "children: 4|police (Post)|At least 12 people|https://post.example/"
    );
}

#[test]
fn every_other_row_has_its_source_its_words_and_its_address() {
    let has = |table: Table, columns, row: &str| {
        let found = rows(&table.sheet(&[ferry()]), columns);
        assert!(found.contains(&row.to_string()), "{row} is not among {found:#?}");
    };
    has(
        Table::Findings,
        "topic status outlet words url",
        "people wounded|conflict|Radio|60 people|https://radio.example/",
    );
    has(
        Table::Figures,
        "measure value high speaker words url",
        "killed|12||police|At least 12 people|https://post.example/",
    );
    has(Table::Figures, "figure value group part_of", "2|4|children|1");
    has(Table::Quotations, "speaker outlet url", "Ana Ruiz|Post|https://post.example/");
    has(Table::Victims, "name age fate source url", "Tom Bell|54|killed|Post|https://post.example/");
}

#[test]
fn every_row_is_as_wide_as_its_header() {
    for table in Table::ALL {
        let sheet = table.sheet(&[ferry()]);
        assert!(!sheet.rows.is_empty() && sheet.rows.iter().all(|row| row.len() == sheet.columns.len()), "{table:?}");
        assert_eq!(table.sheet(&[]).columns, sheet.columns);
    }
}

#[test]
fn a_casebooks_number_and_notes_are_kept() {
    let mut reviewed = ferry();
    let review = reviewed.review.insert(Default::default());
    (review.event, review.status, review.notes) = (41, "reviewed".into(), vec!["Mia: called the harbour".into()]);
    assert_eq!(
        rows(&Table::Events.sheet(&[reviewed]), "event review review_notes"),
        ["41|reviewed|Mia: called the harbour"]
    );
}

#[test]
fn an_endless_sentence_is_not_repeated_whole_in_each_row() {
    let sheet = Table::Figures.sheet(&[event(&[("Post", 3, &"then 12 cars and ".repeat(2000))])]);
    assert!(sheet.rows.len() > 100 && rows(&sheet, "sentence").iter().all(|sentence| sentence.len() < 1000));
}
