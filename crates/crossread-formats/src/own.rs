//! Tells the files that crossread wrote, which often lie in the folder of their reports. Read back, an account would
//! be one more voice for its own figures.

/// How the header of each table starts.
const HEADERS: [&str; 6] = [
    "event,date,place,division,country,latitude",
    "event,finding,topic,status",
    "event,figure,measure,value",
    "event,speaker,words,sentence",
    "event,name,other_names,age",
    "event,question,source_1",
];
/// The labels with which `read` opens its rows.
const READ_ROWS: [&str; 4] = ["  Killed   ", "  Wounded   ", "  Missing   ", "  Unknown   "];

/// Whether a text that starts like this is a page, a note, a map, a table or what a command printed.
pub fn is_output(head: &str) -> bool {
    let head = crate::tidy::tidied(&head[..head.floor_char_boundary(4096)]);
    let lines: Vec<&str> = head.lines().filter(|line| !line.trim().is_empty()).take(12).collect();
    let [first, rest @ ..] = &lines[..] else { return false };
    let second = rest.first().copied().unwrap_or("");
    // The heading may be wrapped.
    let heading = head.trim_start().split("\n\n").next().unwrap_or("").replace('\n', " ");
    let is_voices = |words: &str| {
        after_count(words.trim(), "report").is_some_and(|rest| {
            matches!(rest, "" | ".") || rest.starts_with("; read by") || rest.contains(" independent voice")
        })
    };
    lines.iter().any(|line| line.starts_with("<title>") && line.ends_with(" · crossread</title>"))
        || (first.starts_with("# ") && is_voices(second))
        || heading.rsplit_once(" · ").is_some_and(|(_, voices)| is_voices(voices))
        || after_count(first, "event").and_then(|it| after_count(it.strip_prefix(" in ")?, "report")).is_some()
            && second.trim_start().starts_with(['#', 'r'])
        || after_count(first, "report").is_some_and(|rest| rest == " added" || rest.starts_with(" added, "))
        || rest.iter().take(4).any(|line| READ_ROWS.iter().any(|label| line.starts_with(label)))
            && rest.iter().any(|line| line.starts_with("  ") && line.contains(" · ") || line.starts_with(READ_ROWS[3]))
        || lines.iter().any(|line| is_of_check(line))
        || (first.starts_with(r#"{"type":"FeatureCollection""#) && second.contains(r#"event":"#))
        || (first.starts_with(r#"{"body":{"#) && first.contains(r#""messages":["#))
        || is_header(&first.split([',', ';', '\t']).collect::<Vec<_>>())
}

/// Whether it is a saved JSON result, which holds its reports whole.
pub fn is_result(head: &str) -> bool {
    let start: String = head.chars().take(64).filter(|c| !c.is_whitespace()).collect();
    start.strip_prefix(r#"{"schema":"#).is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
}

/// Whether a row is the header of a table, or of a scheme's rows.
pub fn is_header(cells: &[impl AsRef<str>]) -> bool {
    let names: Vec<&str> = cells.iter().map(|cell| cell.as_ref().trim_matches(['"', '\r'])).collect();
    names.contains(&"crossread_event") || HEADERS.iter().any(|start| names.join(",").starts_with(start))
}

/// "  --> draft.md:3:14", or "draft.md against 4 sources: 9 supported".
fn is_of_check(line: &str) -> bool {
    let is_position = |at: &str| at.rsplit(':').take(2).filter(|number| number.parse::<u32>().is_ok()).count() == 2;
    let tally = line.rsplit_once(" against ").and_then(|(_, rest)| after_count(rest, "source"));
    line.trim_start().strip_prefix("--> ").is_some_and(is_position)
        || tally.is_some_and(|rest| rest.is_empty() || rest.starts_with(": "))
}

/// What follows "3 reports" or "1 report".
fn after_count<'a>(text: &'a str, noun: &str) -> Option<&'a str> {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit() || c == ',');
    let rest = rest.strip_prefix(' ').filter(|_| rest.len() < text.len())?.strip_prefix(noun)?;
    Some(rest.strip_prefix('s').unwrap_or(rest))
}
