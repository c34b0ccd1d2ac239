//! Who says what, as a grid. Sources that do not fit across the screen go on in another below.

use super::{Ink, Screen, fit};
use crate::Tone;
use crate::table::{Row, Table};

const QUESTION_WIDTH: usize = 14;
const LEAST_WIDTH: usize = 20;
const GUTTER: usize = 2;

type Lines = Vec<(Ink, String)>;

pub(super) fn write(screen: &mut Screen, table: &Table) {
    if table.rows.is_empty() {
        return;
    }
    let room = screen.options.width - QUESTION_WIDTH - GUTTER;
    let across = (room / (LEAST_WIDTH + GUTTER)).clamp(1, table.sources.len());
    let width = room / across - GUTTER;
    let shown = if screen.options.all { table.sources.len() } else { across };
    screen.heading(Tone::Plain, "Who says what", "");
    for first in (0..shown).step_by(across) {
        let columns = first..shown.min(first + across);
        let names = table.sources[columns.clone()].iter().map(|name| wrapped(Ink::Strong, name, width));
        if first > 0 {
            screen.gap();
        }
        band(screen, "", names.collect(), width);
        for Row { question, cells } in
            table.rows.iter().filter(|row| row.cells[columns.clone()].iter().any(Option::is_some))
        {
            let lines = cells[columns.clone()].iter().map(|cell| {
                let Some(cell) = cell else { return vec![(Ink::Faint, "–".to_owned())] };
                let words = format!("{} “{}”", cell.tag, cell.words);
                let parts = [(Ink::Strong, &cell.answer), (Ink::Faint, &cell.when), (Ink::Plain, &words)];
                parts.into_iter().flat_map(|(ink, text)| wrapped(ink, text, width)).collect()
            });
            band(screen, question, lines.collect(), width);
        }
    }
    screen.more(GUTTER, table.sources.len() - shown);
    if let Some(note) = table.note.as_ref().filter(|_| screen.options.all) {
        screen.line(GUTTER, &[(Ink::Faint, note)]);
    }
}

fn wrapped(ink: Ink, text: &str, width: usize) -> Lines {
    textwrap::wrap(text, width).into_iter().map(|line| (ink, line.into_owned())).collect()
}

/// One row of the grid, as high as its highest cell.
fn band(screen: &mut Screen, question: &str, cells: Vec<Lines>, width: usize) {
    let question = wrapped(Ink::Plain, question, QUESTION_WIDTH);
    let columns: Vec<_> =
        [(QUESTION_WIDTH, question)].into_iter().chain(cells.into_iter().map(|it| (width, it))).collect();
    for at in 0..columns.iter().map(|(_, lines)| lines.len()).max().unwrap_or(0) {
        let piece = |(width, lines): &(usize, Lines)| {
            let (ink, text) = lines.get(at).map_or((Ink::Plain, ""), |(ink, text)| (*ink, text));
            (ink, format!("{:GUTTER$}{}", "", fit::pad(text, *width)))
        };
        screen.verbatim(&columns.iter().map(piece).collect::<Vec<_>>());
    }
}
