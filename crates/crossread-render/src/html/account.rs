//! The account with its Copy button, and the points.

use askama::Template;

use super::{Evidence, fill};
use crate::account::{Sentence, with_sources};
use crate::digest::Digest;
use crate::{Item, Passage};

pub fn section(evidence: &mut Evidence, digest: &Digest) -> String {
    let members = digest.cast.members();
    let mut sentence = |sentence: &Sentence| SentenceView {
        text: sentence.text.clone(),
        link: evidence.link(&sentence.item),
        tags: sentence.reports.iter().map(|&report| &*members[report].tag).collect::<Vec<_>>().join(" "),
    };
    let paragraphs = digest.account.iter().map(|paragraph| paragraph.iter().map(&mut sentence).collect()).collect();
    let point = |&passage: &Passage| PointView {
        link: evidence.link(&Item { passages: vec![passage], ..Item::default() }),
        tag: members[passage.report].tag.clone(),
        words: passage.excerpt().words,
        name: members[passage.report].own_name(),
    };
    let mut points: Vec<PointView> = digest.points.iter().map(point).collect();
    let folded = points.split_off(digest.open_points());
    fill(&AccountView { paragraphs, plain: with_sources(&digest.cast, &digest.account), points, folded })
}

#[derive(Template)]
#[template(path = "account.html")]
struct AccountView {
    paragraphs: Vec<Vec<SentenceView>>,
    /// What the Copy button gives.
    plain: String,
    points: Vec<PointView>,
    folded: Vec<PointView>,
}

struct SentenceView {
    text: String,
    link: String,
    tags: String,
}

struct PointView {
    link: String,
    tag: String,
    words: String,
    name: Option<String>,
}
