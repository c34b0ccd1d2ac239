//! Web pages: the article's body, and what the page says about it. No rule here knows any one site.

mod body;
mod extract;
mod live;
mod meta;
mod mhtml;
mod trim;
mod vocabulary;

use body::Layout;
use crossread::Report;
pub use extract::read as extract;
use meta::Meta;
pub use mhtml::{first_page as mhtml_part, is_mhtml, mhtml};
use vocabulary::WORDS;

use crate::markup::{self, Block, Node, Tree};
use crate::provenance::Provenance;
use crate::{Item, exports, limits};

/// A body shorter than this many bytes may be a stub that stands for the article.
const STUB: usize = 700;
/// A notice that belongs to an article follows it within this many blocks.
const NEAR: usize = 12;

/// Reads a page: one report, or one for each entry of a live blog.
pub fn read(tree: &Tree, source: &Provenance) -> Vec<Item> {
    let (meta, layout) = (Meta::new(tree), Layout::new(tree));
    let (title, headline) = meta.headline();
    let article = layout.article(headline);
    let paragraphs = layout.paragraphs(article, headline, title.as_deref());
    let paragraphs = stated_paragraphs(&meta, &layout, &paragraphs, title.as_deref()).unwrap_or(paragraphs);
    let mut report = Report::new(source.id.clone(), joined(&paragraphs));
    report.title = title.as_deref().and_then(|shown| meta.cited_title(shown)).or_else(|| title.clone());
    report.url = source.url.clone();
    let top = headline.or(paragraphs.first().map(|block| block.start)).unwrap_or(0);
    let at = layout.blocks.partition_point(|block| block.start < top);
    meta.describe(&mut report, top, article, &layout.blocks[at.saturating_sub(3)..layout.blocks.len().min(at + 8)]);
    for field in [&mut report.title, &mut report.outlet, &mut report.author, &mut report.url] {
        field.take_if(|value| value.len() > limits::FIELD);
    }
    if let Some(entries) = live::entries(&layout, &meta, article, &report, title.as_deref()) {
        let number = |(index, mut entry): (usize, Report)| {
            entry.id = source.numbered(index + 1);
            source.report(entry, Some(format!("entry {}", index + 1)))
        };
        let summary = live::summary(report, &paragraphs, &entries).map(|summary| source.report(summary, None));
        return summary.into_iter().chain(entries.into_iter().enumerate().map(number)).collect();
    }
    let end =
        paragraphs.last().map_or(at, |last| layout.blocks.partition_point(|block| block.start < last.start)).max(at);
    // A page that scripts put together may still state its article as data.
    let stated =
        meta.linked("articleBody").find_map(|body| body.as_str()).filter(|body| body.len() > report.text.len() * 3);
    if let Some(stated) = stated {
        report.text = fragment(markup::html(stated).root());
    } else if let Some(cause) = wall(&layout, &report, &layout.blocks[at..layout.blocks.len().min(end + NEAR)]) {
        return vec![source.skipped(cause)];
    } else if report.text.is_empty() {
        return vec![source.skipped("the page holds no article; if scripts put it together, save it from a browser")];
    }
    exports::unknown_layout(&report.text, source).unwrap_or_else(|| vec![source.report(report, None)])
}

/// The blocks that the page's own data gives as its article, where that is much more than was found.
fn stated_paragraphs<'a>(
    meta: &Meta<'_>,
    layout: &'a Layout<'_>,
    found: &[&Block],
    title: Option<&str>,
) -> Option<Vec<&'a Block>> {
    let size = |blocks: &[&Block]| blocks.iter().map(|block| block.text.len()).sum::<usize>();
    let is_more = |bytes: usize| bytes * 4 > size(found) * 5;
    let stated = meta
        .linked("articleBody")
        .find_map(|body| body.as_str())
        .filter(|body| is_more(body.len()) && body.len() < 200_000)?;
    let stated = trim::folded(&markup::html(stated).root().text());
    let is_stated = |block: &&Block| {
        block.text.len() > 40 && stated.contains(&trim::folded(&block.text[..block.text.floor_char_boundary(80)]))
    };
    let blocks = trim::trim(layout.blocks.iter().take(3000).filter(is_stated).collect(), layout.tree, title);
    is_more(size(&blocks)).then_some(blocks)
}

fn joined(blocks: &[&Block]) -> String {
    blocks.iter().map(|block| block.text.as_str()).collect::<Vec<_>>().join("\n\n")
}

/// The text of a piece of HTML that is all article, as in a feed.
pub fn fragment(root: Node<'_>) -> String {
    let blocks = markup::blocks(root, |node| {
        vocabulary::purpose(node) >= vocabulary::Purpose::Furniture && markup::is_block(node.name().as_bytes())
    });
    let kept: Vec<&Block> = blocks.iter().filter(|block| !trim::is_furniture(block)).collect();
    joined(&kept)
}

/// Whether a feed's summary is whole, and not just the start of its text.
pub fn is_standfirst(summary: &str, text: &str) -> bool {
    let is_cut = ["…", "...", "]"].iter().any(|mark| summary.ends_with(mark));
    let start = trim::folded(&summary[..summary.floor_char_boundary(60)]);
    !is_cut && summary.len() < STUB && !trim::folded(&text[..text.floor_char_boundary(8 * STUB)]).contains(&start)
}

/// What stands in place of the article, if the page has next to none and says why.
fn wall(layout: &Layout<'_>, report: &Report, near: &[Block]) -> Option<&'static str> {
    if report.text.len() >= STUB * 3 {
        return None;
    }
    let lower = |text: &str| text.to_lowercase().replace('’', "'");
    let body = lower(&report.text);
    let title = lower(report.title.as_deref().unwrap_or(""));
    let page = lower(&layout.blocks.iter().take(2000).map(|block| block.text.as_str()).collect::<Vec<_>>().join("\n"));
    // A banner lies over many a short article, so a notice counts only where it is the text, or there is none.
    let is_all = |list: &vocabulary::List| {
        let about_it: usize = body.split("\n\n").filter(|paragraph| list.occurs_in(paragraph)).map(str::len).sum();
        let is_news = body.contains(" said") || body.contains(" died") || body.contains(" killed");
        !is_news && (about_it * 2 > body.len() || list.opens(&title) || (body.len() < 200 && list.occurs_in(&page)))
    };
    let is_paywall = |block: &Block| WORDS.paywalls.occurs_in(&lower(&block.text));
    let sends_on = |meta: Node<'_>| {
        let is_refresh = meta.attribute("http-equiv").is_some_and(|it| it.eq_ignore_ascii_case("refresh"));
        let (wait, target) = meta.attribute("content").and_then(|it| it.split_once([';', ','])).unwrap_or_default();
        is_refresh && wait.trim().parse::<f32>().is_ok_and(|seconds| seconds <= 30.0) && !target.trim().is_empty()
    };
    match () {
        () if body.len() < STUB && layout.tree.root().descendants().any(sends_on) => {
            Some("the page only sends its reader on to another; save that one from a browser")
        }
        () if body.len() < STUB
            && (body.is_empty() && WORDS.paywalls.occurs_in(&page) || near.iter().any(is_paywall)) =>
        {
            Some("a paywall hides the article; save the page from a browser that is signed in")
        }
        () if is_all(&WORDS.consent) => {
            Some("a consent wall stands in place of the article; save the page from a browser")
        }
        () if is_all(&WORDS.barriers) => {
            Some("an error or a check for robots stands in place of the article; save the page from a browser")
        }
        () => None,
    }
}
