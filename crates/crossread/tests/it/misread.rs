//! The texts that the labeller is known to get wrong. Each keeps its right answer in its test's table.

const KNOWN: &str = include_str!("misread.txt");

/// Takes each text with its fault, if it has one. A listed text that is now read right fails too, so the list only
/// ever holds true faults.
#[track_caller]
pub fn assert_no_others<'a>(faults: impl IntoIterator<Item = (&'a str, Option<String>)>) {
    let surprise = |(text, fault): (&str, Option<String>)| {
        let line = text.replace('\n', "\\n");
        match (fault, KNOWN.lines().any(|known| known == line)) {
            (Some(fault), false) => Some(format!("MISREAD {line}\n    {fault}\n")),
            (None, true) => Some(format!("MENDED {line}\n    take it out of misread.txt\n")),
            _ => None,
        }
    };
    let surprises: String = faults.into_iter().filter_map(surprise).collect();
    assert!(surprises.is_empty(), "\n{surprises}");
}

pub fn fault(wanted: &str, found: &str) -> Option<String> {
    (wanted != found).then(|| format!("wanted {wanted:?}, found {found:?}"))
}
