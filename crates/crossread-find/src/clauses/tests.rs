//! All the events here are invented.

use crate::{Document, Lexicon};

/// Each clause as `verb(agent > patient)`, with conjuncts joined by "+".
fn roles(text: &str) -> String {
    let document = Document::parse(text, None, Lexicon::builtin());
    let syntax = &document.syntax;
    let words = |noun: Option<usize>| {
        let conjuncts = noun.into_iter().flat_map(|noun| syntax.conjuncts(noun));
        conjuncts.map(|at| document.words(&syntax.nouns[at].tokens)).collect::<Vec<_>>().join(" + ")
    };
    let clauses = syntax.clauses.iter().map(|clause| {
        format!(
            "{}({} > {})",
            document.words(&clause.word_tokens),
            words(syntax.agent(clause)),
            words(clause.patient())
        )
    });
    clauses.collect::<Vec<_>>().join(" ")
}

fn check(cases: &[(&str, &str)]) {
    let wrong: Vec<_> =
        cases.iter().map(|&(text, want)| (text, want, roles(text))).filter(|(_, want, got)| want != got).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn voice_leaves_no_trace_in_the_roles() {
    check(&[
        ("Floods killed six farmers.", "killed(Floods > six farmers)"),
        ("Six farmers were killed by floods.", "killed(floods > Six farmers)"),
        ("12 killed, 30 hurt in pier collapse", "killed( > 12) hurt( > 30)"),
        ("12 gunmen killed a guard.", "killed(12 gunmen > a guard)"),
        ("A cook was found shot in a lane.", "shot( > A cook)"),
        ("Two are feared dead.", "dead( > Two)"),
    ]);
}

#[test]
fn coordinated_verbs_share_their_nouns() {
    check(&[
        ("Raiders shot and killed a miller.", "shot(Raiders > a miller) killed(Raiders > a miller)"),
        ("A miller was shot and killed.", "shot( > A miller) killed( > A miller)"),
        (
            "A van overturned, killing 12 and injuring 30.",
            "overturned(A van > ) killing(A van > 12) injuring(A van > 30)",
        ),
        (
            "A miller was killed by the blast and two others wounded.",
            "killed(the blast > A miller) wounded( > two others)",
        ),
        ("The crash killed twenty and seven more were injured.", "killed(The crash > twenty) injured( > seven more)"),
    ]);
}

#[test]
fn asides_do_not_part_a_subject_from_its_verb() {
    check(&[
        ("Nine people, including two children, died.", "died(Nine people > )"),
        ("A porter who was hit by a van died.", "hit(a van > A porter) died(A porter > )"),
        ("Two men hurt in the fire at the mill have died.", "hurt( > Two men) died(Two men > )"),
        ("A porter at the mill and his son were killed.", "killed( > A porter + his son)"),
        ("A porter, police said, was stabbed.", "said(police > ) stabbed( > A porter)"),
    ]);
}

#[test]
fn speech_verbs_take_clauses_and_may_come_first() {
    check(&[
        ("Police said three miners were trapped.", "said(Police > ) trapped( > three miners)"),
        ("\"It fell,\" said the foreman.", "fell(It > ) said(the foreman > )"),
        ("Wounded pupils told reporters the roof fell.", "told(Wounded pupils > reporters) fell(the roof > )"),
    ]);
}
