use super::*;
use crate::Lexicon;

/// Strips the marks `[words|kind]`, reads the text, marks what was found and compares. `Other` is not marked.
fn check_with(lexicon: &Lexicon, cases: &[&str]) {
    for case in cases {
        let text =
            ["[", "|per]", "|org]", "|place]"].iter().fold((*case).to_owned(), |text, mark| text.replace(mark, ""));
        let document = Document::parse(&text, None, lexicon);
        let mut marked = text.clone();
        for name in document.names.iter().rev() {
            let mark = match name.kind {
                NameKind::Person => "|per]",
                NameKind::Organisation => "|org]",
                NameKind::Place => "|place]",
                NameKind::Other => continue,
            };
            let bytes = document.bytes(&name.tokens);
            marked.insert_str(bytes.end, mark);
            marked.insert(bytes.start, '[');
        }
        assert_eq!(&marked, case);
    }
}

fn check(cases: &[&str]) {
    check_with(Lexicon::builtin(), cases);
}

/// Each person's name as written, its fullest form, and the sex.
fn people(text: &str) -> Vec<(&str, &str, Option<bool>)> {
    let document = Document::parse(text, None, Lexicon::builtin());
    let words = |name: &Name| &text[document.bytes(&name.tokens)];
    let people = document.names.iter().filter(|name| name.kind == NameKind::Person);
    people.map(|name| (words(name), words(&document.names[name.fullest]), name.female)).collect()
}

#[test]
fn titles_stay_outside_the_name() {
    check(&[
        "Police Chief [Ana Ruiz|per] spoke to Dr. [Omar al-Tabri|per] and Lt. Col. [J. Vantar|per].",
        "Deputy Prime Minister [Lin Wen-ho|per] met Mayor [Ann Hill|per] on [King Street|place].",
        "The President met [Martha King|per] at [Queen Alda Hospital|org].",
    ]);
}

#[test]
fn small_words_join_only_one_name() {
    check(&[
        "The [Ministry of Land, Water and Forests|org] wrote to the [People's Unity Party|org].",
        "They thanked [Ana Ruiz|per] and [Pieter van Dorn|per] of the [Harbour Rescue Service|org].",
    ]);
}

#[test]
fn neighbours_give_the_kind_of_an_unknown_name() {
    check(&[
        "A shell hit the village of [Dar Omeq|place] in [Tavrel|place] district.",
        "[Zorbik|per], 34, worked for the charity [Velmara|org].",
        "Hurricane Odalys came ashore. Odalys weakened later.",
    ]);
}

#[test]
fn capitals_in_a_headline_make_no_names() {
    check(&[
        "Two Dead, Three Hurt In [Tavrel|place] Blast\n\nA stove blew up in [Tavrel|place].",
        "FIVE KILLED AS BUS OVERTURNS",
        "Rescuers waited. Killed were two men. Wounded children came later.",
    ]);
}

#[test]
fn a_user_adds_a_group_or_a_rank_with_a_row() {
    let mut lexicon = Lexicon::builtin().clone();
    lexicon.extend("word\tname:organisation\tSons of the Ford\nword\tname:title\tZorbandar").unwrap();
    check_with(&lexicon, &["The [Sons of the Ford|org] seized Zorbandar [Ilo Vantar|per]."]);
}

#[test]
fn one_person_is_named_many_ways() {
    let found = people("Ruiz spoke first. Dr. Ana Maria Ruiz is 40. Ana Ruiz, Ms. Ruiz and Ana are one.");
    assert_eq!(found.len(), 5);
    assert!(found.iter().all(|&(_, fullest, female)| fullest == "Ana Maria Ruiz" && female == Some(true)), "{found:?}");
}

#[test]
fn two_people_of_one_surname_stay_apart() {
    let found = people("David Okon met Teresa Okon. Okon left. Then Mr. Okon left. Okon wept.");
    let fullest: Vec<_> = found.iter().map(|found| found.1).collect();
    assert_eq!(fullest, ["David Okon", "Teresa Okon", "Teresa Okon", "David Okon", "David Okon"]);
}

#[test]
fn a_post_or_a_body_before_a_person_stays_outside_the_name() {
    check(&[
        "They met Superintendent of Police [Ajay Vantar|per] and the Minister of Health.",
        "A letter came from the head of the [Harbour Trust|org] [Maria Okon|per].",
        "The [Council of Ministers|org] wrote to the [Health and Safety Board|org].",
    ]);
}

#[test]
fn a_nickname_stays_within_the_name_and_two_places_stay_two() {
    check(&[
        "Friends mourned [Peter \"Sparky\" Okon|per], 34, on [Taylor Street|place].",
        "A bus fell in [Tavrel District|place] of [Kenya|place], far from the [Kenya|place]-[Uganda|place] road.",
    ]);
}

#[test]
fn currencies_and_plain_words_are_no_names() {
    check(&["It cost US$5 or Rs 400, Police said.", "They bought a water rescue craft (WRC) and two SUVs."]);
}

#[test]
fn the_words_beside_a_name_give_the_sex_before_the_given_name_does() {
    let sex = |text| people(text).first().and_then(|person| person.2);
    assert_eq!(sex("Police named Zorbik Vantar, 34, a mother of two."), Some(true));
    assert_eq!(sex("She lost her brother, Zorbik Vantar, in the fire."), Some(false));
    assert_eq!(sex("Police named Mrs Peter Vantar."), Some(true));
    assert_eq!(sex("Police named Zorbik Devi, 34."), Some(true));
    assert_eq!(sex("Police named Jaheim Vantar, 34."), Some(false));
    assert_eq!(sex("Police named Andrea Vantar, 34."), None);
}
