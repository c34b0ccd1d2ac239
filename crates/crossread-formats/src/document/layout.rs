//! Puts the runs of text on printed pages in reading order, column by column, without running heads.
//!
//! The order in which a PDF draws its text says nothing, so only positions count. Distances are in
//! points, downwards from the top left.

use rustc_hash::FxHashMap;

use crate::tallies;

/// Words on one baseline, without a wide gap.
#[derive(Debug, Clone)]
pub struct Run {
    pub text: String,
    pub left: f64,
    pub right: f64,
    pub baseline: f64,
    pub size: f64,
}

pub struct Page {
    pub height: f64,
    pub runs: Vec<Run>,
}

/// Columns within columns.
const DEPTH: usize = 8;
/// In rows.
const SHORT_BAND: usize = 4;

/// The columns of all pages in reading order, each as its lines.
pub fn lines(pages: Vec<Page>) -> Vec<Vec<Run>> {
    let mut pages: Vec<(f64, Vec<Vec<Run>>)> = pages.into_iter().map(|page| (page.height, rows(page.runs))).collect();
    drop_running_heads(&mut pages);
    let mut columns = Vec::new();
    for (_, rows) in pages {
        order(rows, 0, &mut columns);
    }
    columns
}

/// The runs by baseline, top to bottom, and each row from left to right.
fn rows(mut runs: Vec<Run>) -> Vec<Vec<Run>> {
    runs.sort_by(|a, b| a.baseline.total_cmp(&b.baseline));
    let mut rows: Vec<Vec<Run>> = Vec::new();
    for run in runs {
        match rows.last_mut() {
            Some(row) if run.baseline - row[0].baseline < run.size.min(row[0].size) * 0.4 => row.push(run),
            _ => rows.push(vec![run]),
        }
    }
    for row in &mut rows {
        row.sort_by(|a, b| a.left.total_cmp(&b.left));
    }
    rows
}

fn line(row: &[Run]) -> Run {
    let longest = row.iter().max_by_key(|run| run.text.len()).unwrap_or(&row[0]);
    let mut line = Run { text: String::new(), left: row[0].left, right: row[0].left, ..*longest };
    let is_tabular = is_tabular(row);
    for run in row {
        if !line.text.is_empty() && run.left - line.right > line.size * 0.15 {
            line.text.push(if is_tabular { '\t' } else { ' ' });
        }
        line.text.push_str(&run.text);
        line.right = line.right.max(run.right);
    }
    line
}

/// Whether a row is a table's: short cells, far apart, with counts or the headings of casualties.
fn is_tabular(row: &[Run]) -> bool {
    let is_short = |words| row.iter().all(|run| run.text.split(' ').count() <= words);
    row.windows(2).all(|pair| pair[1].left - pair[0].right > pair[0].size * 1.2)
        && row.iter().any(|run| {
            (tallies::is_figure(&run.text) && is_short(5)) || (tallies::names_harm(&run.text) && is_short(2))
        })
        && !row[0].text.starts_with(char::is_lowercase)
}

/// Drops the rows at a page's top and bottom that number it, come again on other pages, or are a browser's stamp.
fn drop_running_heads(pages: &mut [(f64, Vec<Vec<Run>>)]) {
    let key = |row: &[Run]| {
        let line = line(row);
        (line.text.replace(|c: char| c.is_ascii_digit(), ""), (line.baseline / 4.0).round() as i64)
    };
    let in_margin = |height: f64, at: usize, rows: &[Vec<Run>]| {
        let depth = rows[at][0].baseline / height;
        (at < 2 && depth < 0.1) || (at + 2 >= rows.len() && depth > 0.9)
    };
    let mut seen: FxHashMap<_, usize> = FxHashMap::default();
    for (height, rows) in pages.iter() {
        for at in (0..rows.len()).filter(|&at| in_margin(*height, at, rows)) {
            *seen.entry(key(&rows[at])).or_default() += 1;
        }
    }
    for (height, rows) in pages {
        let is_head = |at: usize| {
            let (row, first) = (&rows[at], &rows[at][0]);
            let is_stamp = first.size < 9.5 && (first.baseline < 28.0 || *height - first.baseline < 24.0);
            let is_last = at + 1 == rows.len();
            (in_margin(*height, at, rows) && (is_stamp || seen[&key(row)] > 1 || row.iter().any(is_page_number)))
                || (is_last && first.baseline > *height * 0.8 && row.len() == 1 && is_page_number(first))
        };
        let mut keep = (0..rows.len()).map(|at| !is_head(at)).collect::<Vec<_>>().into_iter();
        rows.retain(|_| keep.next().unwrap_or(true));
    }
}

/// "3", "- 3 -", "3/7", "Page 3 of 7".
fn is_page_number(run: &Run) -> bool {
    let text = run.text.to_lowercase();
    let mut words = text.split([' ', '/', '-', '–']).filter(|word| !matches!(*word, "" | "page" | "of")).peekable();
    words.peek().is_some() && words.all(|word| word.len() <= 3 && word.bytes().all(|b| b.is_ascii_digit()))
}

/// Cuts rows into bands that share a gutter, and each such band into its columns.
fn order(rows: Vec<Vec<Run>>, depth: usize, columns: &mut Vec<Vec<Run>>) {
    let mut plain = Vec::new();
    let mut rest = rows.as_slice();
    let margin = rows.iter().map(|row| row[0].left).fold(f64::INFINITY, f64::min);
    while !rest.is_empty() {
        let mut inked = Vec::new();
        let mut length = 0;
        while let Some(row) = rest.get(length) {
            let wider = ink(&inked, row);
            // A column may start higher than the one to its left.
            let leaves_room = wider[0].0 > margin + row[0].size * 6.0;
            if length > 0 && wider.len() < 2 && !leaves_room {
                break;
            }
            (inked, length) = (wider, length + 1);
        }
        let band = &rest[..length];
        // A list of labels and values has a gutter too, but narrow sides.
        let em = band[0][0].size;
        let gutter = inked.windows(2).find(|pair| pair.iter().all(|(left, right)| right - left > em * 6.0));
        match gutter
            .filter(|_| band.len() > 1 && depth < DEPTH)
            .map(|pair| pair[1].0)
            .filter(|&edge| is_flush(band, edge))
        {
            Some(edge) => {
                rest = &rest[length..];
                columns.extend((!plain.is_empty()).then(|| std::mem::take(&mut plain)));
                let (left, right): (Vec<Run>, Vec<Run>) =
                    band.iter().flatten().cloned().partition(|run| run.left < edge);
                order(self::rows(left), depth + 1, columns);
                order(self::rows(right), depth + 1, columns);
            }
            None => {
                // The columns may yet start on the second row of a short band.
                let taken = if length <= SHORT_BAND { 1 } else { length };
                plain.extend(band[..taken].iter().map(|row| line(row)));
                rest = &rest[taken..];
            }
        }
    }
    columns.extend((!plain.is_empty()).then_some(plain));
}

/// Whether lines start at an edge, as a column's do. The wide spaces of a few justified lines only happen to meet.
fn is_flush(band: &[Vec<Run>], edge: f64) -> bool {
    let is_at_edge = |row: &&Vec<Run>| row.iter().any(|run| (edge..edge + 1.0).contains(&run.left));
    let reaching = band.iter().filter(|row| row.iter().any(|run| run.left >= edge)).count();
    // Most lines of a column start at its edge; the others are indented or centred.
    match band.iter().filter(is_at_edge).count() {
        _ if band.len() > 3 * SHORT_BAND => true,
        1 => reaching == 1 && band.len() > SHORT_BAND,
        flush => flush * 2 > reaching,
    }
}

/// The stretches across the page that hold text, once a row is added to them.
fn ink(before: &[(f64, f64)], row: &[Run]) -> Vec<(f64, f64)> {
    let mut stretches: Vec<(f64, f64)> =
        before.iter().copied().chain(row.iter().map(|run| (run.left, run.right))).collect();
    stretches.sort_by(|a, b| a.0.total_cmp(&b.0));
    stretches.dedup_by(|next, last| {
        let touches = next.0 - last.1 < 6.0;
        last.1 = if touches { last.1.max(next.1) } else { last.1 };
        touches
    });
    stretches
}
