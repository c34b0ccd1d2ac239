use crate::{EXAMPLE, crossread, feed, run};

#[test]
fn a_comparison_runs_from_the_account_to_the_conflicts_and_all_adds_the_rest() {
    let places = |out: &str, headings: &[&str]| {
        let place = |heading: &&str| out.find(*heading).unwrap_or_else(|| panic!("{heading}:\n{out}"));
        let places: Vec<usize> = headings.iter().map(place).collect();
        assert!(places.is_sorted(), "{out}");
        places
    };
    let out = run(&[EXAMPLE]).out;
    let at = places(&out, &["Nineteen people", "\nRECORD", "\nTOLL OVER TIME", "\nCONFLICTS", "\nFOLDED", "\nREPORTS"]);
    let conflicts = &out[at[3]..at[4]];
    assert!(
        ["31 people", "58 people", "Maren Okafor", "Yusuf Lindqvist"].iter().all(|w| conflicts.contains(w)),
        "{out}"
    );
    assert!(out[at[2]..at[3]].contains("stale") && !out.contains("\nQUOTATIONS"), "{out}");
    let rest = ["\nCONFLICTS", "\nUPDATES", "\nAGREEMENTS", "\nVICTIMS", "\nQUOTATIONS", "\nOTHER EVENTS"];
    places(&run(&[EXAMPLE, "--all"]).out, &rest);
}

#[test]
fn explain_adds_the_rule_and_the_words() {
    let text = "At least 12 people were killed, police said.";
    let (plain, explained) =
        [&["read", "-"][..], &["read", "-", "--explain"]].map(|a| feed(&mut crossread(a), text).out).into();
    assert!(plain.contains("at least 12") && plain.contains("said by police") && !plain.contains("rule:"), "{plain}");
    assert!(explained.contains("rule: ") && explained.contains("“At least 12 people”"), "{explained}");
}

#[test]
fn another_language_is_a_warning_and_not_an_empty_result() {
    let text =
        "Un incendio destruyó el mercado de la ciudad y dejó doce muertos, según dijo la policía en un comunicado.";
    for command in ["read", "compare", "stories"] {
        let out = feed(&mut crossread(&[command, "-"]), text).out;
        assert!(out.contains("Warning:"), "{command}: {out}");
    }
}

#[test]
fn stories_gives_a_line_for_each_event_and_opens_one() {
    let other = "A ferry sank off Kestrel Island in a gale. Seven passengers drowned, the coast guard said.";
    let out = feed(&mut crossread(&["stories", EXAMPLE, "-"]), other).out;
    assert!(out.starts_with("2 events in 5 reports"), "{out}");
    let fire = out.lines().find(|line| line.contains("2024-03-12")).unwrap();
    assert!(fire.contains("Port Averly") && fire.contains(" 19 "), "{out}");
    assert!(feed(&mut crossread(&["stories", EXAMPLE, "-", "--event", "2"]), other).out.contains("Seven passengers"));
}
