//! CSV, TSV and their kin. The start of a file tells its dialect, and the rest is streamed.

use std::io::{self, BufReader, Read};

use super::records::{RawRow, Records};
use super::{ABOVE_HEADER, Grid, Row, Rows, header, is_label};
use crate::provenance::Provenance;
use crate::queue::Queue;
use crate::{Options, Severity, decode};

/// How a file parts its cells.
#[derive(Clone, Copy)]
pub struct Dialect {
    pub(super) separator: u8,
    pub(super) quoting: bool,
}

/// The dialect of a file that starts like this, or `None` if it is no table.
pub fn dialect(head: &str, source: &Provenance, options: &Options) -> Option<Dialect> {
    let separators = match head.lines().next().and_then(|first| first.trim_matches('"').strip_prefix("sep=")) {
        Some(stated) if stated.len() == 1 => stated.as_bytes(),
        _ => b",;\t|",
    };
    let name = source.name.to_lowercase();
    let is_named_so = [".csv", ".tsv"].iter().any(|ending| name.trim_end_matches(".gz").ends_with(ending));
    // Every header has a line that starts with a short cell; nearly all prose is ruled out by that alone.
    let could_be_header = |line: &str| {
        let mut cells = line.split(|c: char| c.is_ascii() && separators.contains(&(c as u8)));
        line == "text" || (cells.clone().nth(1).is_some() && cells.all(is_label) && !line.ends_with('.'))
    };
    if !is_named_so && !head.lines().filter(|line| !line.trim().is_empty()).take(ABOVE_HEADER).any(could_be_header) {
        return None;
    }
    let sample = |&separator: &u8| {
        // Tab-separated files are as often written without quoting, and a report may well start with a quotation.
        let quoting = separator != b'\t' || !head.split(['\t', '\n']).any(opens_with_speech);
        let dialect = Dialect { separator, quoting };
        let records = Records::new(head.as_bytes(), dialect).map_while(Result::ok).take(ABOVE_HEADER + 5);
        (dialect, records.filter_map(|record| record.row().cloned()).collect())
    };
    let samples: Vec<(Dialect, Vec<Row>)> = separators.iter().map(sample).collect();
    // In prose, a line "Story" or "Update, text" is no header.
    let is_sure = |rows: &[Row], at: usize| {
        let (width, below) = (rows[at].cells.len(), &rows[at + 1..]);
        let is_even = below.iter().filter(|row| row.cells.len() == width).count() * 2 > below.len();
        is_named_so
            || (rows[at].is_header() && if width == 1 { at == 0 && rows[0].cells[0] == "text" } else { is_even })
    };
    let with_header = samples.iter().filter_map(|(dialect, rows)| {
        let (at, _) = header(rows, options).filter(|(at, _)| is_sure(rows, *at))?;
        Some(((rows[at].cells.len(), std::cmp::Reverse(at), dialect.separator == b','), *dialect))
    });
    // A table without a known header is still a table, and the user is told which flag names its columns.
    let is_table = |rows: &[Row]| {
        let is_even = |from: usize| rows[from..].iter().all(|row| row.cells.len() == rows[from].cells.len());
        (0..rows.len().saturating_sub(1)).any(|at| match rows[at].cells.len() {
            2.. if is_named_so => is_even(at) || (at == 0 && rows[0].is_header()),
            3.. => at == 0 && is_even(0) && rows[0].is_header(),
            _ => false,
        })
    };
    let unnamed = || samples.iter().find(|(_, rows)| is_table(rows)).map(|(dialect, _)| *dialect);
    with_header.max_by_key(|(rank, _)| *rank).map(|(_, dialect)| dialect).or_else(unnamed)
}

/// Whether a cell is `"Nine died," he said.`, which no writer that quotes its cells would produce.
fn opens_with_speech(cell: &str) -> bool {
    cell.strip_prefix('"')
        .is_some_and(|rest| rest.replace("\"\"", "").split_once('"').is_some_and(|(_, after)| !after.trim().is_empty()))
}

/// Reads every row; a bad one is named and the rest go on.
pub fn read(reader: &mut dyn Read, dialect: Dialect, source: &Provenance, queue: &mut Queue<'_>) -> io::Result<()> {
    let mut file = Records::new(BufReader::with_capacity(64 << 10, reader), dialect);
    let mut failure = None;
    let mut records = std::iter::from_fn(|| file.next()?.map_err(|error| failure = Some(error)).ok()).fuse();
    let top: Vec<RawRow> = records.by_ref().take(ABOVE_HEADER).collect();
    let rows: Vec<Row> = top.iter().filter_map(RawRow::row).cloned().collect();
    let (grid, header) = match Grid::find(&rows, queue.options) {
        Ok((grid, at)) => (grid, rows[at].number),
        Err(cause) => {
            queue.push(source.skipped(cause));
            return Ok(());
        }
    };
    let mut held = Rows::new(source, queue.options);
    for record in top.into_iter().chain(records) {
        let problem = |severity, number, cause: String| source.problem(severity, Some(format!("row {number}")), cause);
        match &record {
            RawRow::Lost(number, cause) => held.problem(problem(Severity::Skipped, *number, cause.clone())),
            RawRow::Whole(row) | RawRow::Mended(row) if row.number <= header || row.cells == ["```"] => {}
            RawRow::Whole(row) if row.cells.iter().skip(grid.width()).any(|cell| !cell.trim().is_empty()) => {
                let (cells, width) = (row.cells.len(), grid.width());
                let cause =
                    format!("has {cells} cells under a header of {width}; is a text missing its quotation marks?");
                held.problem(problem(Severity::Skipped, row.number, cause));
            }
            RawRow::Whole(row) | RawRow::Mended(row) => {
                if matches!(record, RawRow::Mended(_)) {
                    let cause = "a quotation mark opens a cell and does not close in its row, so it was read as text";
                    held.problem(problem(Severity::Warning, row.number, cause.into()));
                }
                grid.report(row).into_iter().for_each(|report| held.report(format!("row {}", row.number), report));
            }
        }
        let Some(ready) = held.ready() else { break };
        ready.into_iter().for_each(|item| queue.push(item));
        if queue.stopped() {
            break;
        }
    }
    let misfit = file.misfit.map(|row| source.problem(Severity::Warning, Some(format!("row {row}")), decode::NOT_UTF8));
    held.finish().into_iter().chain(misfit).for_each(|item| queue.push(item));
    failure.map_or(Ok(()), Err)
}
