//! What the model pass does with a model's scores, whatever they are.

use crossread::{Inference, Meaning, Reader, Report, Status, Verdict, check_by_meaning, compare, compare_by_meaning};

use crate::claims::checked;

/// Gives every pair one judgement. Texts are alike if both or neither have the word "weather".
struct Stubborn(Inference);

impl Meaning for Stubborn {
    fn embed(&self, texts: &[&str]) -> Vec<Vec<f32>> {
        texts.iter().map(|text| if text.contains("weather") { vec![0.0, 1.0] } else { vec![1.0, 0.0] }).collect()
    }

    fn infer(&self, pairs: &[(&str, &str)]) -> Vec<Inference> {
        vec![self.0; pairs.len()]
    }
}

fn agreeing() -> Stubborn {
    Stubborn(Inference::new(1.0, 0.0))
}

fn objecting() -> Stubborn {
    Stubborn(Inference::new(0.0, 1.0))
}

fn verdict(claim: &str, model: &Stubborn) -> (Verdict, bool) {
    let mut checks = [checked(claim, "Thieves climbed the wall of the museum. They stole 14 paintings.")];
    check_by_meaning(&mut checks, model);
    (checks[0].verdict, checks[0].notes.iter().any(|note| note.model_score.is_some()))
}

#[test]
fn the_model_judges_sentences_but_not_figures_or_copied_words() {
    assert_eq!(verdict("Burglars scrambled over a barrier.", &agreeing()), (Verdict::Supported, true));
    assert_eq!(verdict("Burglars tunnelled underground.", &objecting()), (Verdict::Contradicted, true));
    assert_eq!(verdict("They stole 41 paintings.", &agreeing()), (Verdict::Contradicted, false));
    assert_eq!(verdict("They stole 14 paintings.", &objecting()), (Verdict::Supported, false));
}

#[test]
fn a_contradiction_needs_both_to_speak_of_one_thing() {
    assert_eq!(verdict("The weather turned stormy.", &objecting()), (Verdict::Unsupported, false));
}

fn statuses(texts: [&str; 2], model: &Stubborn) -> Vec<Status> {
    let read = |(id, text)| Reader::new().read(Report::new(id, text));
    let mut comparison = compare(["a", "b"].into_iter().zip(texts).map(read).collect());
    let before = comparison.clone();
    compare_by_meaning(&mut comparison, model);
    let added = comparison.findings.split_off(before.findings.len());
    assert_eq!(comparison, before);
    assert!(added.iter().all(|finding| finding.model_score.is_some() && finding.evidence.len() == 2));
    added.iter().map(|finding| finding.status).collect()
}

#[test]
fn findings_are_added_for_statements_alone() {
    let entry = ["Thieves climbed the garden wall.", "Burglars used a cellar hatch."];
    assert_eq!(statuses(entry, &agreeing()), [Status::Agree]);
    assert_eq!(statuses(entry, &objecting()), [Status::Conflict]);
    assert_eq!(statuses([entry[0], "The weather turned stormy and cold."], &objecting()), []);
    assert_eq!(statuses(["The blast killed 12 miners.", "Nineteen workers perished underground."], &agreeing()), []);
}

#[test]
fn similarity_alone_never_joins_sentences_whose_names_or_polarity_differ() {
    let unsure = Stubborn(Inference::new(0.2, 0.0));
    let of = |other| statuses(["Ana Ruiz visited the flooded orchards.", other], &unsure);
    assert_eq!(of("The mayor visited some sodden farms."), [Status::Compatible]);
    assert_eq!(of("Ben Cole visited some sodden farms."), []);
    assert_eq!(of("The mayor never visited any sodden farms."), []);
}
