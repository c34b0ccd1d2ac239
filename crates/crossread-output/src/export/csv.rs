//! Rows as CSV. No text becomes a formula.

use crate::export::{Cell, Error};

pub fn header(columns: &[String]) -> Result<Vec<u8>, Error> {
    // Without the byte order mark, Excel takes UTF-8 for the local code page.
    Ok(["\u{FEFF}".as_bytes(), &lines(&[columns.iter().map(|name| name.as_str().into()).collect()])?].concat())
}

pub fn lines(rows: &[Vec<Cell>]) -> Result<Vec<u8>, Error> {
    let mut writer = csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(Vec::new());
    for row in rows {
        writer.write_record(row.iter().map(inert)).map_err(|error| Error::Write(error.to_string()))?;
    }
    writer.into_inner().map_err(|error| Error::Write(error.to_string()))
}

/// A cell for CSV, with an apostrophe wherever a spreadsheet would start a formula.
fn inert(cell: &Cell) -> String {
    let Cell::Text(text) = cell else { return cell.to_string() };
    let is_formula = |part: &str| part.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']);
    // Where the list separator is a semicolon, Excel starts a new cell after each, in spite of quotation marks.
    let parts = text.split(';').map(|part| match part.trim_start() {
        words if is_formula(words) => format!("{}'{words}", &part[..part.len() - words.len()]),
        _ => part.into(),
    });
    parts.collect::<Vec<_>>().join(";")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_text_that_would_start_a_formula_is_marked() {
        let written = ["=1+1", "-5 degrees", "@desk", "a; =b", "a - b; c"].map(|text| inert(&text.into()));
        assert_eq!(written, ["'=1+1", "'-5 degrees", "'@desk", "a; '=b", "a - b; c"]);
        assert_eq!(inert(&Cell::Number(-99.0)), "-99");
    }
}
