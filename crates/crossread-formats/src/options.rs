//! What a user can say about a file that its own content does not settle.

use std::str::FromStr;

/// How to read tables and JSON. A column is given by its header, in any letter case, or by its number from 1.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// `--text-column`: the column that holds the report's text.
    pub text_column: Option<String>,
    /// `--id-column`: the column that holds the report's id.
    pub id_column: Option<String>,
    /// `--title-column`: the column that holds the headline.
    pub title_column: Option<String>,
    /// `--outlet-column`: the column that holds the publisher.
    pub outlet_column: Option<String>,
    /// `--date-column`: the column that holds the date of publication.
    pub date_column: Option<String>,
    /// `--url-column`: the column that holds the link.
    pub url_column: Option<String>,
    /// `--date-order`: how to read 03/04/2021 where nothing else settles it.
    pub date_order: Option<DateOrder>,
    /// `--encoding`: the character set of the files that are not UTF-8.
    pub encoding: Option<TextEncoding>,
}

/// A character set, by any of the names that browsers know.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct TextEncoding(pub(crate) &'static encoding_rs::Encoding);

impl FromStr for TextEncoding {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, &'static str> {
        let known = encoding_rs::Encoding::for_label_no_replacement(name.as_bytes());
        known.map(Self).ok_or("expected a character set such as windows-1252, iso-8859-2, shift_jis or utf-16le")
    }
}

/// Which number comes first in a date such as 03/04/2021.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum DateOrder {
    /// `dmy`: 3 April.
    DayFirst,
    /// `mdy`: 4 March.
    MonthFirst,
}

impl FromStr for DateOrder {
    type Err = String;

    fn from_str(word: &str) -> Result<Self, String> {
        match word.to_ascii_lowercase().as_str() {
            "dmy" => Ok(Self::DayFirst),
            "mdy" => Ok(Self::MonthFirst),
            _ => Err("expected dmy (day first) or mdy (month first)".into()),
        }
    }
}
