//! Excel workbooks: every visible sheet that has a column of texts.

use std::io::Cursor;

use calamine::{DataRef, Reader, SheetVisible, Xlsx, XlsxError};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Grid, Row, Rows};
use crate::document::Style;
use crate::markup::Node;
use crate::package::Package;
use crate::problem::quoted;
use crate::provenance::Provenance;
use crate::typeset::Line;
use crate::{Item, Options, Severity, limits, own};

/// Columns further right are not looked at, so that one stray cell cannot make every row wide.
const COLUMNS: usize = 1024;

pub fn read(bytes: &[u8], source: &Provenance, options: &Options) -> Vec<Item> {
    let mut workbook = match Xlsx::new(Cursor::new(bytes)) {
        Ok(workbook) => workbook,
        Err(error) => return vec![source.skipped(format!("the workbook is damaged: {error}"))],
    };
    let (sheets, as_seen) = (workbook.sheets_metadata().to_vec(), rich_texts(bytes).unwrap_or_default());
    let (mut items, mut passed_over) = (Vec::new(), Vec::new());
    let mut room = limits::FILE;
    let mut sheet_source = source.clone();
    for calamine::Sheet { name, visible, .. } in &sheets {
        let sheet = format!("sheet {}", quoted(name));
        if *visible != SheetVisible::Visible {
            passed_over.push((sheet, "is hidden, and was not read".into()));
            continue;
        }
        match rows(&mut workbook, name, &as_seen, &mut room) {
            Ok(_) if room == 0 => {
                return vec![source.skipped(limits::exceeded("the cells of a workbook", limits::FILE))];
            }
            Ok(rows) if rows.is_empty() => {}
            Ok(rows) if own::is_header(&rows[0].cells) => return vec![source.own_output()],
            Ok(mut rows) => {
                let hidden = hidden_rows(bytes, name).unwrap_or_default();
                let left_out = rows.extract_if(.., |row| hidden.contains(&row.number)).count();
                if left_out > 0 {
                    let cause =
                        if left_out == 1 { "1 hidden row was".into() } else { format!("{left_out} hidden rows were") };
                    passed_over.push((sheet.clone(), cause + " not read"));
                }
                if !items.is_empty() {
                    sheet_source.id = format!("{}/{name}", source.id);
                }
                match Grid::find(&rows, options) {
                    Ok((grid, at)) => {
                        let mut held = Rows::new(&sheet_source, options);
                        for (row, report) in rows[at + 1..].iter().filter_map(|row| Some((row, grid.report(row)?))) {
                            held.report(format!("{sheet}, row {}", row.number), report);
                        }
                        items.extend(held.finish());
                    }
                    Err(cause) => passed_over.push((sheet, cause)),
                }
            }
            Err(XlsxError::NotAWorksheet(_)) => {}
            Err(error) => items.push(source.problem(Severity::Skipped, Some(sheet), format!("is damaged: {error}"))),
        }
    }
    // A sheet of notes beside the reports is usual, and costs nothing.
    let severity = if items.is_empty() { Severity::Skipped } else { Severity::Warning };
    items.extend(passed_over.into_iter().map(|(sheet, cause)| source.problem(severity, Some(sheet), cause)));
    items
}

/// The numbers of the rows that are hidden, by hand or by a filter.
fn hidden_rows(bytes: &[u8], sheet: &str) -> Option<FxHashSet<usize>> {
    let mut package = Package::open(bytes).ok()?;
    let list = package.xml("xl/workbook.xml").ok()?;
    let id = list
        .root()
        .descendants()
        .find(|it| it.local_name() == "sheet" && it.attribute("name") == Some(sheet))?
        .local_attribute("id")?;
    let part = package.relationships("xl/workbook.xml").into_iter().find(|it| it.id == id)?.part;
    memchr::memmem::find(&package.bytes(&part).ok()?, b"hidden=")?;
    let (cells, mut number) = (package.xml(&part).ok()?, 0);
    let hidden = cells.root().outermost(|node| node.local_name() == "row").filter_map(|row| {
        number = row.attribute("r").and_then(|it| it.parse().ok()).unwrap_or(number + 1);
        matches!(row.attribute("hidden"), Some("1" | "true")).then_some(number)
    });
    Some(hidden.collect())
}

/// For each text with struck or raised parts, which calamine runs together, what a person reads.
fn rich_texts(bytes: &[u8]) -> Option<FxHashMap<String, String>> {
    let mut package = Package::open(bytes).ok()?;
    let part = package.related("xl/workbook.xml", "sharedStrings")?;
    let xml = package.bytes(&part).ok()?;
    [&b"strike"[..], b"superscript"].iter().find_map(|mark| memchr::memmem::find(&xml, mark))?;
    let read = |text: Node<'_>| {
        let (mut stored, mut seen) = (String::new(), Line::default());
        for run in text.children().filter(|child| child.name() == "r") {
            let words = run.child("t").map(Node::text).unwrap_or_default();
            seen.push(&words, Style::of(run.child("rPr")).setting());
            stored.push_str(&words);
        }
        Some((stored, seen.take())).filter(|(stored, seen)| stored != seen)
    };
    Some(package.xml(&part).ok()?.root().outermost(|node| node.name() == "si").filter_map(read).collect())
}

/// The rows that hold anything. Reading stops when `room`, in bytes, runs out.
fn rows(
    workbook: &mut Xlsx<Cursor<&[u8]>>,
    sheet: &str,
    as_seen: &FxHashMap<String, String>,
    room: &mut usize,
) -> Result<Vec<Row>, XlsxError> {
    let mut cells = workbook.worksheet_cells_reader(sheet)?;
    let mut rows: Vec<Row> = Vec::new();
    while let Some(cell) = cells.next_cell()?.filter(|_| *room > 0) {
        let (number, column) = (cell.get_position().0 as usize + 1, cell.get_position().1 as usize);
        let Some(text) = text(cell.get_value()).filter(|text| column < COLUMNS && !text.trim().is_empty()) else {
            continue;
        };
        let mut row = rows.pop_if(|row| row.number == number).unwrap_or(Row { number, cells: Vec::new() });
        let added = (column + 1).saturating_sub(row.cells.len());
        *room = room.saturating_sub(text.len() + added * size_of::<String>());
        row.cells.resize(row.cells.len() + added, String::new());
        row.cells[column] = as_seen.get(&text).cloned().unwrap_or(text);
        rows.push(row);
    }
    Ok(rows)
}

fn text(value: &DataRef<'_>) -> Option<String> {
    Some(match value {
        DataRef::String(text) | DataRef::DateTimeIso(text) => text.clone(),
        DataRef::SharedString(text) => (*text).into(),
        DataRef::Int(number) => number.to_string(),
        DataRef::Float(number) => number.to_string(),
        DataRef::DateTime(date) => match date.to_ymd_hms_milli() {
            (year, month, day, 0, 0, 0, _) => format!("{year}-{month:02}-{day:02}"),
            (year, month, day, hour, minute, second, _) => {
                format!("{year}-{month:02}-{day:02}T{hour:02}:{minute:02}:{second:02}")
            }
        },
        _ => return None,
    })
}
