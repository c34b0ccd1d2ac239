//! The account with its Copy button, the table of who says what, and the points.

use askama::Template;

use super::{Evidence, fill};
use crate::account::{Sentence, with_sources};
use crate::digest::Digest;
use crate::table::{Cell, Row};
use crate::{Item, Passage};

pub fn section(evidence: &mut Evidence, digest: &Digest) -> String {
    let members = digest.cast.members();
    let mut sentence = |sentence: &Sentence| SentenceView {
        text: sentence.text.clone(),
        link: evidence.link(&sentence.item),
        tags: sentence.reports.iter().map(|&report| &*members[report].tag).collect::<Vec<_>>().join(" "),
    };
    let paragraphs = digest.account.iter().map(|paragraph| paragraph.iter().map(&mut sentence).collect()).collect();
    let doubts = digest.to_confirm.iter().map(&mut sentence).collect();
    let mut cell = |cell: &Cell| CellView {
        link: evidence.link(&Item { passages: vec![cell.passage], ..Item::default() }),
        answer: cell.answer.clone(),
        when: cell.when.clone(),
        words: cell.words.clone(),
        tag: cell.tag.clone(),
    };
    let row = |row: &Row| (row.question.clone(), row.cells.iter().map(|it| it.as_ref().map(&mut cell)).collect());
    let rows = digest.table.rows.iter().map(row).collect();
    let point = |&passage: &Passage| PointView {
        link: evidence.link(&Item { passages: vec![passage], ..Item::default() }),
        tag: members[passage.report].tag.clone(),
        words: passage.excerpt().words,
        name: members[passage.report].own_name(),
    };
    let mut points: Vec<PointView> = digest.points.iter().map(point).collect();
    let folded = points.split_off(digest.open_points());
    let plain = with_sources(&digest.cast, &digest.account, &digest.to_confirm);
    let (sources, note) = (digest.table.sources.clone(), digest.table.note.clone());
    fill(&AccountView { paragraphs, doubts, plain, sources, rows, note, points, folded })
}

#[derive(Template)]
#[template(path = "account.html")]
struct AccountView {
    paragraphs: Vec<Vec<SentenceView>>,
    doubts: Vec<SentenceView>,
    /// What the Copy button gives.
    plain: String,
    sources: Vec<String>,
    rows: Vec<(String, Vec<Option<CellView>>)>,
    note: Option<String>,
    points: Vec<PointView>,
    folded: Vec<PointView>,
}

struct SentenceView {
    text: String,
    link: String,
    tags: String,
}

struct CellView {
    link: String,
    answer: String,
    when: String,
    words: String,
    tag: String,
}

struct PointView {
    link: String,
    tag: String,
    words: String,
    name: Option<String>,
}
