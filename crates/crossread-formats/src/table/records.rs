//! The rows of a delimited file, line by line, so that a bad row costs no other.
//!
//! A quotation mark that is left open would make one cell of all the rows down to the next. That is noticed
//! where the lines in the cell are each shaped as a row.

use std::collections::VecDeque;
use std::io::{self, BufRead};

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use super::{ABOVE_HEADER, Dialect, Row};
use crate::{decode, limits};

/// How many lines a cell may take among lines that are read a second time.
const LINES_AGAIN: usize = 200;

pub enum RawRow {
    Whole(Row),
    /// It opens a quotation that it does not close, and the mark was taken as part of its text.
    Mended(Row),
    /// A row's number, and why it was left out.
    Lost(usize, String),
}

impl RawRow {
    pub fn row(&self) -> Option<&Row> {
        match self {
            Self::Whole(row) | Self::Mended(row) => Some(row),
            Self::Lost(..) => None,
        }
    }
}

pub struct Records<R> {
    input: R,
    separator: u8,
    /// The first row that is not UTF-8.
    pub misfit: Option<usize>,
    parser: Reader,
    /// Lines that were taken for a part of a cell, and are to be read again.
    returned: VecDeque<Vec<u8>>,
    number: usize,
    /// How many cells the header seems to have.
    width: usize,
}

impl<R: BufRead> Records<R> {
    pub fn new(input: R, Dialect { separator, quoting }: Dialect) -> Self {
        let parser = ReaderBuilder::new().delimiter(separator).quoting(quoting).build();
        Self { input, separator, misfit: None, parser, returned: VecDeque::new(), number: 0, width: 0 }
    }

    /// The next line, ending in LF. Of one that is too long, only the start is kept.
    fn line(&mut self) -> io::Result<Option<Vec<u8>>> {
        if let Some(line) = self.returned.pop_front() {
            return Ok(Some(line));
        }
        let mut line = Vec::new();
        loop {
            let ready = self.input.fill_buf()?;
            let end = memchr::memchr2(b'\n', b'\r', ready);
            let (length, mark) = (end.unwrap_or(ready.len()), end.map(|end| ready[end]));
            if ready.is_empty() && line.is_empty() {
                return Ok(None);
            } else if line.len() <= limits::REPORT {
                line.extend_from_slice(&ready[..length]);
            }
            self.input.consume(length + usize::from(mark.is_some()));
            if mark == Some(b'\r') && self.input.fill_buf()?.first() == Some(&b'\n') {
                self.input.consume(1);
            }
            if mark.is_some() || length == 0 {
                line.push(b'\n');
                return Ok(Some(line));
            }
        }
    }

    /// Whether a line has as many separators as a row, not counting the commas of prose and of "1,200".
    fn is_shaped_as_row(&self, line: &[u8]) -> bool {
        let parts = |&at: &usize| match (&line[..at], &line[at + 1..]) {
            _ if self.separator == b'\t' => true,
            (_, [b' ', ..]) => false,
            ([.., b'0'..=b'9'], after) if self.separator == b',' => {
                after.iter().take_while(|byte| byte.is_ascii_digit()).count() != 3
            }
            _ => true,
        };
        self.width > 1 && memchr::memchr_iter(self.separator, line).filter(parts).count() == self.width - 1
    }

    /// Adds a line to the cells, and says whether it ends the row.
    fn feed(&mut self, mut line: &[u8], cells: &mut Vec<Vec<u8>>) -> bool {
        let mut output = [0; 4096];
        while !line.is_empty() {
            let (result, read, written) = self.parser.read_field(line, &mut output);
            cells.last_mut().into_iter().for_each(|cell| cell.extend_from_slice(&output[..written]));
            line = &line[read..];
            match result {
                ReadFieldResult::Field { record_end: true } => return true,
                ReadFieldResult::Field { record_end: false } => cells.push(Vec::new()),
                _ => {}
            }
        }
        false
    }

    fn record(&mut self) -> io::Result<Option<RawRow>> {
        let most_lines = if self.returned.is_empty() { usize::MAX } else { LINES_AGAIN };
        let (mut lines, mut cells, mut size, mut is_closed) = (Vec::new(), vec![Vec::new()], 0, false);
        self.parser.reset();
        self.number += 1;
        while !is_closed && size <= limits::REPORT && lines.len() < most_lines {
            let Some(line) = self.line()? else { break };
            is_closed = (lines.is_empty() && line == b"\n") || self.feed(&line, &mut cells);
            size += line.len();
            lines.push(line);
        }
        let Some((first, rest)) = lines.split_first() else { return Ok(None) };
        let mut below = rest.iter().filter(|line| *line != b"\n").peekable();
        let rows_follow = below.peek().is_some() && below.all(|line| self.is_shaped_as_row(line));
        let has_swallowed = rows_follow && self.is_shaped_as_row(first);
        if is_closed && size <= limits::REPORT && !has_swallowed {
            return Ok(Some(RawRow::Whole(self.row(&cells))));
        }
        let mut lines = lines.into_iter();
        let first = lines.next().unwrap_or_default();
        lines.rev().for_each(|line| self.returned.push_front(line));
        let literal: Vec<Vec<u8>> = first.split(|&byte| byte == self.separator).map(Vec::from).collect();
        if has_swallowed && literal.len() == self.width && first.len() <= limits::REPORT {
            return Ok(Some(RawRow::Mended(self.row(&literal))));
        }
        let passed = if is_closed && first.len() > limits::REPORT { 0 } else { self.skip_to_row()? };
        let cause = match size > limits::REPORT {
            true => limits::exceeded("one row", limits::REPORT) + "; is a quotation mark never closed?",
            false => "a quotation mark opens a cell and never closes".into(),
        };
        let more =
            if passed > 0 { format!("; the {passed} lines below it were not read either") } else { String::new() };
        Ok(Some(RawRow::Lost(self.number, cause + &more)))
    }

    /// Passes over the rest of a bad row, and says how many lines that was.
    fn skip_to_row(&mut self) -> io::Result<usize> {
        let mut passed = 0;
        while let Some(line) = self.line()? {
            if self.width == 1 || self.is_shaped_as_row(&line) {
                self.returned.push_front(line);
                break;
            }
            passed += usize::from(line != b"\n");
        }
        Ok(passed)
    }

    fn row(&mut self, cells: &[Vec<u8>]) -> Row {
        if cells.iter().any(|cell| std::str::from_utf8(cell).is_err()) {
            self.misfit.get_or_insert(self.number);
        }
        let cell = |cell: &Vec<u8>| decode::glance(cell).into_owned();
        let row = Row { number: self.number, cells: cells.iter().map(cell).collect() };
        if self.number <= ABOVE_HEADER && row.is_header() && row.filled().count() > self.width {
            self.width = row.cells.len();
        }
        row
    }
}

impl<R: BufRead> Iterator for Records<R> {
    type Item = io::Result<RawRow>;

    /// The next row that holds anything.
    fn next(&mut self) -> Option<Self::Item> {
        loop {
            match self.record().transpose()? {
                Ok(RawRow::Whole(row)) if row.filled().next().is_none() => {}
                other => return Some(other),
            }
        }
    }
}
