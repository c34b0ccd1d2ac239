//! Tables, one report a row: CSV and its kin, xlsx, JSON arrays and JSON Lines.

mod columns;
mod delimited;
mod json;
mod records;
mod rows;
mod shapes;
mod workbook;

use crate::tidy;
use columns::{Columns, Field, names_text};
use crossread::Report;
pub use delimited::{Dialect, dialect, read as delimited};
pub use json::{is_json, is_lines as is_json_lines, lines as json_lines, whole as json};
use rows::Rows;
pub use workbook::read as workbook;

use crate::{Options, markup, page, typeset};

/// How many rows of titles and notes may stand above a header.
const ABOVE_HEADER: usize = 20;

/// The cells of one row.
#[derive(Clone)]
struct Row {
    /// Its number as the user's program shows it.
    number: usize,
    cells: Vec<String>,
}

impl Row {
    fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(|cell| cell.trim()).filter(|cell| !cell.is_empty())
    }

    fn is_header(&self) -> bool {
        self.filled().all(is_label) && !self.filled().last().is_some_and(|cell| cell.ends_with('.'))
    }
}

fn is_label(cell: &str) -> bool {
    cell.len() <= 60 && cell.split_whitespace().count() <= 6
}

/// The header among the first rows: the one that names the most known columns, the text's among them.
fn header(rows: &[Row], options: &Options) -> Option<(usize, Columns)> {
    let found = rows
        .iter()
        .take(ABOVE_HEADER)
        .enumerate()
        .filter_map(|(at, row)| Some((at, Columns::find(&row.cells, options).ok()?)));
    found.min_by_key(|(at, columns)| (std::cmp::Reverse(columns.named()), *at))
}

/// A header, and the columns that it names.
struct Grid {
    header: Vec<String>,
    columns: Columns,
}

impl Grid {
    /// The header among some first rows and its index, or why there is none.
    fn find(rows: &[Row], options: &Options) -> Result<(Self, usize), String> {
        let Some((at, columns)) = header(rows, options) else {
            let widest = rows.iter().take(ABOVE_HEADER).rev().max_by_key(|row| row.filled().count());
            let missing = widest.and_then(|row| Columns::find(&row.cells, options).err());
            return Err(missing.unwrap_or_else(|| "is empty".into()));
        };
        Ok((Self { header: rows[at].cells.clone(), columns }, at))
    }

    fn width(&self) -> usize {
        self.header.len()
    }

    /// The report in a row, unless it repeats the header, as where files were joined.
    fn report(&self, row: &Row) -> Option<Report> {
        let cell = |field| row.cells.get(self.columns.get(field)?).map(|cell| tidy::line_feeds(cell).trim().into());
        (row.cells != self.header).then(|| without_markup(report(cell)))
    }
}

/// Publishing systems export a body as HTML.
fn without_markup(mut report: Report) -> Report {
    report.text = match markup::has_tags(&report.text) {
        true if report.text.contains("</p>") => page::fragment(markup::html(&report.text).root()),
        true => markup::plain_text(markup::html(&report.text.replace('\n', "<br>")).root()),
        false => markup::unescaped(&report.text).into(),
    };
    report.title = report.title.and_then(|title| match markup::has_tags(&title) {
        true => markup::html(&title).root().seen(),
        false => Some(markup::unescaped(&title).into()),
    });
    report
}

/// The whole sentences of a text that a service has cut short, as NewsAPI does with "… [+2310 chars]".
fn abridged(text: &str) -> Option<&str> {
    let (kept, count) = text.trim_end().strip_suffix(" chars]")?.rsplit_once('[')?;
    count.trim_start_matches('+').parse::<u32>().ok().map(|_| typeset::whole_sentences(kept.trim_end()))
}

/// A report from its cells, with its dates still as they are written.
fn report(mut cell: impl FnMut(Field) -> Option<String>) -> Report {
    let mut report = Report::new(cell(Field::Id).unwrap_or_default(), cell(Field::Text).unwrap_or_default());
    let mut field = |field| {
        cell(field)
            .filter(|value| !matches!(value.trim(), "" | "NA" | "N/A" | "n/a" | "NULL" | "null" | "NaN" | "None" | "-"))
    };
    (report.title, report.outlet, report.author) = (field(Field::Title), field(Field::Outlet), field(Field::Author));
    (report.published, report.modified, report.url) =
        (field(Field::Published), field(Field::Modified), field(Field::Url));
    report
}
