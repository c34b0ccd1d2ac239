//! A page that was stored as its text alone, menus and all, as in a WET file. Only wording can tell its article.

use crate::tidy;
use crossread::Report;

use super::trim::{is_bare_pointer, is_furniture};
use super::vocabulary::ends_sentence;
use crate::Item;
use crate::markup::Block;
use crate::provenance::Provenance;

/// This many lines without prose are a menu or a list of links, and end an article.
const MENU: usize = 5;
/// A sentence that is shorter may be another story's headline, if it stands under "Most read".
const TEASER: usize = 100;

pub fn read(text: &str, source: &Provenance) -> Item {
    let lines: Vec<Block> =
        text.lines().filter_map(tidy::field).map(|text| Block { text, ..Block::default() }).collect();
    let (mut passages, mut since_prose, mut in_list) = (vec![Vec::new()], 0, false);
    for line in &lines {
        in_list = is_bare_pointer(line) || (in_list && line.text.len() < TEASER);
        if in_list || is_furniture(line) || !(ends_sentence(&line.text) || line.text.len() > 3 * TEASER) {
            since_prose += 1;
            continue;
        } else if std::mem::take(&mut since_prose) >= MENU {
            passages.push(Vec::new());
        }
        passages.last_mut().into_iter().for_each(|passage| passage.push(line));
    }
    let size = |passage: &Vec<&Block>| passage.iter().map(|line| line.text.len()).sum::<usize>();
    let article = passages.into_iter().max_by_key(size).unwrap_or_default();
    let mut report = Report::new(source.id.clone(), super::joined(&article));
    let title = lines.first().filter(|line| !ends_sentence(&line.text) && line.text.len() < 300);
    report.title = title.map(|line| super::meta::without_site(&line.text, None).into());
    report.url.clone_from(&source.url);
    report.outlet = source.url.as_deref().and_then(super::meta::host);
    report.published = source.url.as_deref().and_then(super::meta::date_in_url);
    source.report(report, None)
}
