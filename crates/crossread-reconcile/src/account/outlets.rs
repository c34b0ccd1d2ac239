//! An outlet's name, where a report gives only its address.

use crate::Reading;

/// `None` for a site whose name is neither listed nor in the report: a name made up from its address could be wrong.
pub fn name(reading: &Reading) -> Option<String> {
    let given = reading.report.publisher()?.split_whitespace().collect::<Vec<_>>().join(" ");
    if given.contains(' ') || (given.contains(char::is_uppercase) && !given.contains('.')) {
        return Some(given);
    }
    let address = given.to_lowercase();
    address.split('.').find_map(|label| listed(label).or_else(|| as_written(reading, label)))
}

fn listed(label: &str) -> Option<String> {
    let mut rows = include_str!("../../data/outlets.tsv").lines().filter_map(|row| row.split_once('\t'));
    rows.find(|&(known, _)| known == label).map(|(_, name)| name.to_owned())
}

/// "Orsa Herald" in the text of `orsaherald.com`.
fn as_written(reading: &Reading, label: &str) -> Option<String> {
    let bodies = reading.names.iter().filter(|name| name.kind == crate::NameKind::Organisation);
    let spells_it =
        |name: &&str| name.chars().filter(|it| it.is_alphanumeric()).flat_map(char::to_lowercase).eq(label.chars());
    bodies.map(|name| reading.words(name.span)).find(spells_it).map(str::to_owned)
}
