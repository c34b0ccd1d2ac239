//! What goes in: one text, and what is known about where it came from.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// One news report.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Report {
    /// The name by which evidence refers to this report. Unique within a run.
    #[serde(default)]
    pub id: String,
    /// The headline.
    pub title: Option<String>,
    /// The publisher.
    pub outlet: Option<String>,
    /// An ISO 8601 date or date-time. Words such as "Tuesday" are resolved against it.
    pub published: Option<String>,
    /// When the publisher last changed the text, in the form of `published`.
    pub modified: Option<String>,
    /// The byline.
    pub author: Option<String>,
    /// Where the report was published.
    pub url: Option<String>,
    /// The body. It is never changed, and every span points into it.
    pub text: String,
    /// What its feed knows it by, whatever its address and its words become.
    #[doc(hidden)]
    #[serde(skip)]
    pub guid: Option<String>,
}

impl Report {
    /// A report of which only the text is known. Set the other fields afterwards.
    pub fn new(id: impl Into<String>, text: impl Into<String>) -> Self {
        Self { id: id.into(), text: text.into(), ..Self::default() }
    }
}

/// The letter of the report at an index, as a spreadsheet names its columns. Digits would be taken for figures.
#[doc(hidden)]
pub fn report_letter(index: usize) -> String {
    let last = char::from(b'A' + (index % 26) as u8);
    if index < 26 { last.to_string() } else { format!("{}{last}", report_letter(index / 26 - 1)) }
}

#[cfg(test)]
mod tests {
    #[test]
    fn letters_run_on_past_z() {
        assert_eq!([0, 25, 26, 701, 702].map(super::report_letter), ["A", "Z", "AA", "ZZ", "AAA"]);
    }
}
