//! Who says what, as every view lays it out: a row for each question and a column for each source.

use crossread::{Comparison, SourceAnswer};

use crate::passage::Excerpt;
use crate::{Cast, Passage, phrasing, safe};

const LONGEST_NAME: usize = 60;
const LONGEST_WORDS: usize = 48;

/// Empty where fewer than two sources say anything.
#[derive(Default)]
pub struct Table<'a> {
    pub sources: Vec<String>,
    pub rows: Vec<Row<'a>>,
    /// "3 more sources are in the findings."
    pub note: Option<String>,
}

pub struct Row<'a> {
    pub question: String,
    pub cells: Vec<Option<Cell<'a>>>,
}

pub struct Cell<'a> {
    pub answer: String,
    pub when: String,
    /// The report's words around the answer, and its letter.
    pub words: String,
    pub tag: String,
    pub passage: Passage<'a>,
}

/// The answer's words and what follows them, after as much of what leads up to them as there is room for.
fn fitted(Excerpt { before, words, after }: &Excerpt) -> String {
    let room = LONGEST_WORDS.saturating_sub(words.len() + after.len() + 1);
    let mut starts = before.match_indices(' ').map(|(at, _)| at + 1);
    let lead = match starts.find(|&at| before.len() - at <= room) {
        _ if before.len() <= room => before.clone(),
        _ if words.len() > LONGEST_WORDS => String::new(),
        start => format!("…{}", start.map_or("", |at| &before[at..])),
    };
    phrasing::shortened(&format!("{lead}{words}{after}"), LONGEST_WORDS)
}

impl<'a> Table<'a> {
    pub fn of(cast: &Cast<'a>, comparison: &'a Comparison) -> Self {
        let table = &comparison.who_says_what;
        if table.sources.len() < 2 {
            return Self::default();
        }
        let cell = |answer: &'a SourceAnswer| {
            let passage = cast.passages([&answer.evidence]).pop()?;
            Some(Cell {
                answer: safe::line(&answer.text),
                when: answer
                    .published
                    .as_deref()
                    .map_or("undated".to_owned(), |iso| safe::line(&phrasing::moment(iso))),
                words: fitted(&passage.said()),
                tag: cast.members()[passage.report].tag.clone(),
                passage,
            })
        };
        let row = |row: &'a crossread::SourceRow| Row {
            question: safe::line(&phrasing::capitalised(&row.question)),
            cells: row.answers.iter().map(|answer| cell(answer.as_ref()?)).collect(),
        };
        let more = Some(table.more_sources).filter(|&more| more > 0);
        Self {
            sources: table.sources.iter().map(|name| phrasing::shortened(name, LONGEST_NAME)).collect(),
            rows: table.rows.iter().map(row).collect(),
            note: more.map(|more| format!("The findings have {}.", phrasing::counted(more, "more source"))),
        }
    }
}
