//! Finds a table's columns by their usual names, or as the user gives them.

use crate::Options;
use crate::problem::quoted;

/// What a column can hold.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Field {
    Text,
    Id,
    Title,
    Outlet,
    Published,
    Url,
    Author,
    Modified,
}

/// The usual names in the order of [`Field`], the likeliest first, in lower case and without marks between words.
const NAMES: [&str; 8] = [
    "text fulltext articletext bodytext body articlebody maintext plaintext content articlecontent storytext reporttext contenttext \
     contenthtml rawtext article story report description summary notes abstract hlead",
    "id reportid articleid storyid docid documentid uuid guid identifier accessionnumber",
    "title headline articletitle heading",
    "outlet publication publicationtitle publicationname source sourcename publisher newspaper medianame media sitename \
     site sourcehostname domain sourcedomain hostname",
    "published publishedat publisheddate datepublished publicationdate publishdate publishingdate datepublish pubdate publishedon date \
     datetime timestamp created createdat",
    "url link articleurl sourceurl documenturl weburl permalink",
    "author authors byline",
    "modified datemodified datemodify updated updatedat lastmodified",
];

/// Where each field stands in a row.
pub struct Columns {
    /// For each field, its columns, the likeliest first.
    places: [Vec<usize>; 8],
    named: usize,
}

impl Columns {
    /// The columns that a header names, or what is missing from it.
    pub fn find(header: &[impl AsRef<str>], options: &Options) -> Result<Self, String> {
        let Options { text_column, id_column, title_column, outlet_column, date_column, url_column, .. } = options;
        let given = [text_column, id_column, title_column, outlet_column, date_column, url_column, &None, &None];
        let keys: Vec<String> = header.iter().map(|name| key(name.as_ref())).collect();
        let place = |name: &str| keys.iter().position(|key| key == name);
        let listed = || {
            let names = header.iter().map(AsRef::as_ref).filter(|name| !name.trim().is_empty());
            names.take(12).map(quoted).collect::<Vec<_>>().join(", ")
        };
        let mut columns = Self { places: Default::default(), named: 0 };
        for (field, (names, given)) in NAMES.iter().zip(given).enumerate() {
            let by_name: Vec<usize> = match given {
                Some(name) => place(&key(name)).into_iter().collect(),
                None => names.split_whitespace().filter_map(place).collect(),
            };
            let by_number = given
                .as_ref()
                .and_then(|name| name.parse::<usize>().ok()?.checked_sub(1))
                .filter(|&at| at < keys.len());
            columns.named += usize::from(!by_name.is_empty());
            columns.places[field] = if by_name.is_empty() { by_number.into_iter().collect() } else { by_name };
            if let (Some(name), None) = (given, columns.places[field].first()) {
                return Err(format!("has no column {}; it has {}", quoted(name), listed()));
            }
        }
        match columns.get(Field::Text) {
            Some(_) => Ok(columns),
            None => Err(format!(
                "has no \"text\" among {}; name the one that holds the reports with --text-column",
                listed()
            )),
        }
    }

    pub fn get(&self, field: Field) -> Option<usize> {
        self.all(field).next()
    }

    /// Every column that could hold a field, the likeliest first.
    pub fn all(&self, field: Field) -> impl Iterator<Item = usize> {
        self.places[field as usize].iter().copied()
    }

    /// How many columns were found by their names.
    pub fn named(&self) -> usize {
        self.named
    }
}

/// Whether a header has one of the usual names of a text.
pub fn names_text(header: &[impl AsRef<str>]) -> bool {
    Columns::find(header, &Options::default()).is_ok()
}

/// A header without its letter case, its marks and any note in brackets: "Date (UTC)" is `date`.
fn key(name: &str) -> String {
    let name = name.split(" (").next().unwrap_or(name);
    name.chars().take(100).filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
