//! Sheets as a workbook, which grows row by row. No text becomes a formula.

use std::io::Write;
use std::panic::{AssertUnwindSafe, catch_unwind};

use rust_xlsxwriter::{DocProperties, ExcelDateTime, Format, Worksheet, XlsxError};

use crate::export::sheet::Rows;
use crate::export::{Cell, Error, Sheet};

/// What Excel allows under a header. A longer table goes on in another worksheet.
const ROWS_IN_WORKSHEET: u32 = 1_048_575;
/// A workbook is built in memory at some 3 KB a row. With more rows than this, they wait in temporary files instead.
const ROWS_IN_MEMORY: usize = 20_000;
/// A plain zip file holds 4 GiB in each part, and escaping can make a text several times as long.
const TEXT_IN_PLAIN_ZIP: usize = 1 << 29;
/// In characters. Longer text is cut off on the screen, and whole in the cell.
const WIDEST_COLUMN: usize = 60;
/// The first few screens of rows set the widths.
const ROWS_MEASURED: u32 = 200;

pub struct Workbook {
    file: rust_xlsxwriter::Workbook,
    /// Each table, with the rows that are in no worksheet yet, and its worksheets so far.
    tables: Vec<(Sheet, Vec<Tab>)>,
    rows: usize,
    rows_in_worksheet: u32,
}

/// One worksheet.
struct Tab {
    worksheet: Worksheet,
    rows: u32,
    widths: Vec<usize>,
    text_bytes: usize,
}

impl Workbook {
    pub fn new(headers: impl IntoIterator<Item = Sheet>) -> Self {
        let tables = headers.into_iter().map(|header| (header, Vec::new())).collect();
        Self { file: rust_xlsxwriter::Workbook::new(), tables, rows: 0, rows_in_worksheet: ROWS_IN_WORKSHEET }
    }

    /// Adds some rows to each table.
    pub fn add(&mut self, rows: Vec<Rows>) -> Result<(), Error> {
        for ((sheet, _), rows) in self.tables.iter_mut().zip(rows) {
            self.rows += rows.len();
            sheet.rows.extend(rows);
        }
        if self.rows > ROWS_IN_MEMORY { guarded(|| self.place_rows()) } else { Ok(()) }
    }

    pub fn save(mut self, out: impl Write + Send) -> Result<(), Error> {
        guarded(|| {
            self.place_rows()?;
            // The same input gives the same bytes, so the file does not carry the time of writing.
            let created = ExcelDateTime::from_ymd(2000, 1, 1)?;
            self.file.set_properties(&DocProperties::new().set_creation_datetime(&created));
            for tab in self.tables.into_iter().flat_map(|(_, tabs)| tabs) {
                if tab.text_bytes > TEXT_IN_PLAIN_ZIP {
                    self.file.use_zip_large_file(true);
                }
                self.file.push_worksheet(tab.finish()?);
            }
            self.file.save_to_writer(out)
        })
    }

    fn place_rows(&mut self) -> Result<(), XlsxError> {
        for (sheet, tabs) in &mut self.tables {
            let mut rows = sheet.rows.drain(..).peekable();
            while tabs.is_empty() || rows.peek().is_some() {
                match tabs.last_mut().filter(|tab| tab.rows < self.rows_in_worksheet) {
                    Some(tab) => rows
                        .by_ref()
                        .take((self.rows_in_worksheet - tab.rows) as usize)
                        .try_for_each(|row| tab.add(&row))?,
                    None => {
                        let is_large = self.rows > ROWS_IN_MEMORY;
                        let mut worksheet =
                            if is_large { self.file.new_worksheet_with_constant_memory()? } else { Worksheet::new() };
                        let part = if tabs.is_empty() { String::new() } else { format!(" ({})", tabs.len() + 1) };
                        worksheet.set_name(format!("{}{part}", sheet.name))?;
                        tabs.push(Tab::new(worksheet, &sheet.columns)?);
                    }
                }
            }
        }
        Ok(())
    }
}

/// The writer panics when it cannot write to its temporary files.
fn guarded(write: impl FnOnce() -> Result<(), XlsxError>) -> Result<(), Error> {
    let cause = match catch_unwind(AssertUnwindSafe(write)) {
        Ok(Ok(())) => return Ok(()),
        Ok(Err(error)) => error.to_string(),
        Err(_) => format!("its rows could not be kept in {}, which may be full", std::env::temp_dir().display()),
    };
    Err(Error::Write(format!("the workbook cannot be made: {cause}")))
}

impl Tab {
    fn new(mut worksheet: Worksheet, columns: &[String]) -> Result<Self, XlsxError> {
        let bold = Format::new().set_bold();
        for (column, name) in (0..).zip(columns) {
            worksheet.write_string_with_format(0, column, name, &bold)?;
        }
        Ok(Self { worksheet, rows: 0, widths: columns.iter().map(|name| name.len() + 4).collect(), text_bytes: 0 })
    }

    fn add(&mut self, row: &[Cell]) -> Result<(), XlsxError> {
        self.rows += 1;
        for ((column, cell), width) in (0..).zip(row).zip(&mut self.widths) {
            if self.rows <= ROWS_MEASURED {
                *width = (cell.to_string().chars().count() + 1).max(*width);
            }
            if let Cell::Text(text) = cell {
                self.text_bytes += text.len();
            }
            match cell {
                Cell::Empty => continue,
                Cell::Number(value) => self.worksheet.write_number(self.rows, column, *value)?,
                // The quote prefix keeps text as text even after someone edits the cell.
                Cell::Text(text) if text.starts_with(['=', '+', '-', '@']) => self.worksheet.write_string_with_format(
                    self.rows,
                    column,
                    text,
                    &Format::new().set_quote_prefix(),
                )?,
                Cell::Text(text) => self.worksheet.write_string(self.rows, column, text)?,
            };
        }
        Ok(())
    }

    fn finish(mut self) -> Result<Worksheet, XlsxError> {
        for (column, &width) in (0..).zip(&self.widths) {
            self.worksheet.set_column_width(column, width.min(WIDEST_COLUMN) as f64)?;
        }
        self.worksheet.set_freeze_panes(1, 0)?.autofilter(
            0,
            0,
            self.rows,
            self.widths.len().saturating_sub(1) as u16,
        )?;
        Ok(self.worksheet)
    }
}

#[cfg(test)]
mod tests {
    use calamine::{Reader, Xlsx};

    use super::*;

    /// The name and the first column of each worksheet, where the first of two tables has so many rows.
    fn worksheets(rows: usize, rows_in_worksheet: u32) -> Vec<(String, Vec<String>)> {
        let header = |name: &str| Sheet { name: name.into(), columns: vec!["value".into()], rows: Vec::new() };
        let mut workbook = Workbook { rows_in_worksheet, ..Workbook::new(["figures", "victims"].map(header)) };
        for number in 1..=rows {
            workbook.add(vec![vec![vec![format!("={number}").into()]], Vec::new()]).unwrap();
        }
        let mut bytes = Vec::new();
        workbook.save(&mut bytes).unwrap();
        let sheets = Xlsx::new(std::io::Cursor::new(bytes)).unwrap().worksheets().into_iter();
        sheets.map(|(name, cells)| (name, cells.rows().map(|row| row[0].to_string()).collect())).collect()
    }

    #[test]
    fn a_table_too_long_for_a_worksheet_goes_on_in_the_next() {
        for (rows, most) in [(4, 2), (ROWS_IN_MEMORY + 500, 15_000)] {
            let column = |numbers: std::ops::Range<usize>| {
                ["value".to_owned()].into_iter().chain(numbers.map(|n| format!("={}", n + 1))).collect()
            };
            let expected = [("figures", 0..most), ("figures (2)", most..rows), ("victims", 0..0)];
            assert!(worksheets(rows, most as u32) == expected.map(|(name, numbers)| (name.into(), column(numbers))));
        }
    }
}
