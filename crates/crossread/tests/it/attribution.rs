//! Who says what. Every report here is invented.

use crossread::{Reader, Reading, Report, Span};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed, TestRunner};

fn read(text: &str) -> Reading {
    Reader::new().read(Report::new("a", text))
}

/// Strips the marks of `<source> {cue} [content]`, marks what is found, and compares.
fn check(cases: &[&str]) {
    let mut wrong = Vec::new();
    for case in cases {
        let mut text: Vec<char> = case.chars().filter(|mark| !"<>{}[]".contains(*mark)).collect();
        let reading = read(&String::from_iter(&text));
        let mut marks = Vec::new();
        for said in &reading.attributions {
            for (spans, open, close) in [(&said.source, '<', '>'), (&said.cue, '{', '}'), (&said.content, '[', ']')] {
                marks.extend(spans.iter().flat_map(|span| [(span.start, 1, open), (span.end, 0, close)]));
            }
        }
        marks.sort();
        marks.into_iter().rev().for_each(|(at, _, mark)| text.insert(at, mark));
        wrong.extend(Some(String::from_iter(text)).filter(|marked| marked != case));
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

/// Each case is a text, some words in it, and who says them; relays follow, as in "witness via agency".
fn check_speakers(cases: &[(&str, &str, &str)]) {
    let mut wrong = Vec::new();
    for &(text, words, speaker) in cases {
        let reading = read(text);
        let start = text[..text.find(words).unwrap()].chars().count();
        let holds = |span: &Span| span.overlaps(Span::new(start, start + words.chars().count()));
        let found = reading.attributions.iter().position(|said| said.content.iter().any(holds));
        let chain = std::iter::successors(found, |&at| reading.attributions[at].via);
        let got = chain.map(|at| reading.speaker(Some(at)).unwrap_or("?")).collect::<Vec<_>>().join(" via ");
        wrong.extend((got != speaker).then(|| format!("{got:?}, not {speaker:?}: {text}")));
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_cue_may_lead_its_content() {
    check(&[
        "<The harbour master> {said} [the barge had sunk].",
        "<Officials> {told} reporters on Friday [that two were missing].",
        "<The ministry> {said} in a statement [the road was shut].",
        "<Ivo Tan, 61, who runs the ferry>, {said}: [\"It went down fast.\"]",
        "<A woman rescued at dawn> {said} [she had swum for hours].",
        "<Police, medics and residents> {have confirmed} [that the fire is out].",
        "<The army> issued a statement {saying} [it had left the town].",
        "<Police>{:} [two drivers are in hospital]",
    ]);
}

#[test]
fn a_cue_may_trail_or_part_its_content() {
    check(&[
        "[The barge sank at dawn], <the harbour master> {said} on Friday.",
        "[\"It fell. We ran,\"] {said} <Ana Ruiz, a nurse>. [\"Nobody stayed.\"]",
        "[The driver], <police> {said}, [had fled on foot].",
        "[\"We dug,\"] <she> {said}, [\"until our hands bled.\"]",
        "[Two huts burned], {according to} <a spokesman for the council>.",
        "{According to} <police>, [the driver fled].",
        "They seized [a man who] <police> {say} [lit the fire].",
        "[\"Why us?\"] <he> {sighed}.",
        "[Blast kills nine] {-} <officials>",
        "[The driver fled], {per} <police>.",
        "As <Ana Ruiz, the mayor>, {put it}, [\"We are on our own.\"]",
        "[\"He yelled 'get down,'\"] {said} <Ivo Tan>, who was hurt.",
        "<The mayor> {praised} [the crews]: [\"They never stopped,\"] <she> {said}.",
        "[\"Why us?\"] <Ivo Tan> {asked} reporters. [\"Who will answer?\"]",
        "[\"Not now,\"] <Ana Ruiz, a nurse> {said}.",
        "[The children range in age from 7 to 13], <deputies> {said}.",
        "{According to} <doctors>, [the three who were shot suffered minor wounds].",
    ]);
}

#[test]
fn one_source_may_have_several_cues() {
    check(&[
        "<<Tan>> {said} [the pumps had failed], {adding} [that help was near].",
        "<<The mayor>> {condemned} [the raid] and {urged} [residents to stay indoors].",
    ]);
}

#[test]
fn views_and_intentions_are_attributed_too() {
    check(&[
        "<Doctors> {fear} [that more will die].",
        "<The governor> {called} [the raid a crime].",
        "<The union> {called for} [an inquiry].",
        "<The owners> {expressed regret} [that the doors were locked].",
        "[The pilot] {is believed} [to have drowned].",
    ]);
}

#[test]
fn a_cue_is_found_where_its_words_could_be_read_otherwise() {
    check(&[
        "<Greens> {hope} [they will win].",
        "<Ana Ruiz> {has vowed} [to block the road].",
        "<She> {promised} [to \"be a loud voice for the valley and its farms\"].",
        "<Four farmers> {said} [life in the valley would be worse].",
        "<Ivo Tan> {has since said} [he was wrong].",
        "[The move] {was first reported} by <the Courier>.",
        "<He> {called} [the arrests unlawful].",
        "<The mayor> {said} — as she had before — [that the dam was safe].",
        "<Ivo Tan> {spoke about} [how during the flood he lost his boat].",
    ]);
}

#[test]
fn deeds_and_titles_are_nobody_s_words() {
    check(&[
        "Gunmen attacked a convoy and the driver called the police.",
        "The fire spread, and the roof fell in.",
        "The ferry \"Morning Star\" left at dawn.",
        "The blast claimed nine lives.",
        "The hospital was full. It recalled the flood of 1998, which killed 90.",
        "Fines rose to $90 per driver.",
        "Blast kills two: a mayor",
    ]);
}

#[test]
fn a_pronoun_is_the_latest_fitting_speaker_or_subject() {
    check_speakers(&[
        ("Mayor Ana Ruiz toured the site with Ivo Tan. \"It is grim,\" she said.", "grim", "Ana Ruiz"),
        ("Sgt. Peter Holt said Karl Moss had fled. \"We will find him,\" he said.", "We will", "Peter Holt"),
        (
            "Dr. Peter Holt said the ward was full. Karl Moss died at noon. \"It was quick,\" he said.",
            "quick",
            "Peter Holt",
        ),
        (
            "Peter Holt said it was over. Maria Moss was not so sure. \"It is over,\" he said.",
            "It is over",
            "Peter Holt",
        ),
        ("Peter Holt wept after his son Karl was found. \"It is over,\" he said.", "It is over", "Peter Holt"),
        ("Doctors said the ward was full. They said nine had died.", "nine", "Doctors"),
        ("The coast guard said it had two boats out. It said nine had died.", "nine", "coast guard"),
        ("\"It is grim,\" he said.", "grim", "?"),
    ]);
}

#[test]
fn a_surname_or_a_title_gives_the_fullest_name() {
    check_speakers(&[
        ("Maria Moss runs the clinic. Ms. Moss said nine had died.", "nine", "Maria Moss"),
        ("Health Minister Peter Holt visited the town. The minister said nine had died.", "nine", "Peter Holt"),
        ("Police Sgt. Peter Holt said it was over. The sergeant said nine had died.", "nine", "Peter Holt"),
        ("The town's mayor, Ana Ruiz, said nine had died.", "nine", "Ana Ruiz"),
        (
            "The interior ministry said in a statement that it was over. \"Nine died,\" the statement said.",
            "Nine",
            "interior ministry",
        ),
        ("A lawyer for Peter Holt said nine had died.", "nine", "lawyer for Peter Holt"),
        ("Nine died, said an official who asked not to be named.", "Nine", "official"),
        ("A senior officer, speaking on condition of anonymity, said nine had died.", "nine", "senior officer"),
    ]);
}

#[test]
fn a_quotation_with_no_cue_goes_with_its_neighbour() {
    check_speakers(&[
        ("\"We dig on,\" Ana Ruiz said.\n\n\"Nine are missing.\"", "Nine", "Ana Ruiz"),
        ("Ana Ruiz said:\n\n\"Nine are missing.\"", "Nine", "Ana Ruiz"),
        ("Peter Holt said it was over.\n\n\"Nine are missing.\n\n\"We dig on,\" Ana Ruiz said.", "Nine", "Ana Ruiz"),
        ("\"We dig on,\" Ana Ruiz said. The rain had not stopped. \"Nine are missing.\"", "Nine", "Ana Ruiz"),
        ("Maria Moss was in tears. \"Nine are missing.\"", "Nine", "Maria Moss"),
        ("The river rose all night.\n\n\"Nine are missing.\"", "Nine", "?"),
    ]);
}

#[test]
fn rival_accounts_in_one_sentence_keep_their_sources() {
    check_speakers(&[
        ("Organisers said 50,000 marched, while police estimated the crowd at 12,000.", "12,000", "police"),
        ("Witnesses said 20 died, and the army put the toll at nine.", "nine", "army"),
        ("Nine people died, doctors said, and 20 were hurt, according to police.", "20", "police"),
        ("Nine people died, doctors said, and 20 were hurt, according to police.", "Nine", "doctors"),
        ("Nine people died, doctors said, while residents counted 20.", "20", "residents"),
    ]);
}

#[test]
fn a_relayed_statement_belongs_to_whoever_made_it() {
    check_speakers(&[
        ("The state agency quoted a spokesman as saying that nine had died.", "nine", "spokesman via state agency"),
        ("\"Nine died,\" the paper quoted Mayor Ana Ruiz as saying.", "Nine", "Ana Ruiz via paper"),
        ("Mayor Ana Ruiz was quoted by the paper as saying nine had died.", "nine", "Ana Ruiz via paper"),
        ("Nine died, state radio reported, citing hospital officials.", "Nine", "hospital officials via state radio"),
        ("\"Nine died,\" Ana Ruiz said, according to state radio.", "Nine", "Ana Ruiz via state radio"),
        ("Police said nine had died, the newspaper reported.", "nine", "Police via newspaper"),
    ]);
}

#[test]
fn a_figure_has_a_source_only_if_the_source_vouches_for_it() {
    let source = |text| {
        let reading = read(text);
        reading.speaker(reading.figures[0].attribution).map(str::to_owned)
    };
    assert_eq!(source("Police reported nine deaths.").as_deref(), Some("Police"));
    assert_eq!(source("Rebels claimed to have killed nine soldiers.").as_deref(), Some("Rebels"));
    assert_eq!(source("Police put the crowd at 9,000.").as_deref(), Some("Police"));
    assert_eq!(source("Police put a guard at the gate of nine homes."), None);
    assert_eq!(source("Doctors put the death toll at nine.").as_deref(), Some("Doctors"));
    assert_eq!(source("The governor condemned the raid that killed nine people."), None);
}

#[test]
fn quotations_are_given_without_their_marks() {
    let reading = read("Ana Ruiz said the town was “on its knees” and that help was “far too slow”.");
    let quoted: Vec<_> = reading.attributions[0].quotations.iter().map(|&span| reading.words(span)).collect();
    assert_eq!(quoted, ["on its knees", "far too slow"]);
    assert!(reading.attributions[0].direct && !read("Ruiz said it was over.").attributions[0].direct);
}

#[test]
fn any_run_of_cues_and_marks_gives_spans_inside_the_text() {
    let words = "\" \" “ ” ' , , . . : ; - ( ) ? \n\n he it Ruiz police the a said said told saying quoted as according to \
        that who and but by claimed responsibility is believed citing statement asked two died Friday put at his for";
    let words: Vec<_> = words.split(' ').collect();
    let texts = vec(select(words), 0..24).prop_map(|words| words.join(" "));
    let config = Config { cases: 200, failure_persistence: None, rng_seed: RngSeed::Fixed(1), ..Config::default() };
    let checked = TestRunner::new(config).run(&texts, |text| {
        let reading = read(&text);
        for (index, said) in reading.attributions.iter().enumerate() {
            let mut spans = [&said.content, &said.source, &said.cue, &said.quotations].into_iter().flatten();
            prop_assert!(spans.all(|span| span.start < span.end && span.end <= text.chars().count()));
            prop_assert!(!said.content.is_empty() && said.via.is_none_or(|via| via < index));
        }
        Ok(())
    });
    checked.unwrap();
}
