//! Live blogs: one report for each dated entry, oldest first, so that a later toll can replace an earlier one.

use crate::tidy;
use crossread::Report;
use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::Value;

use super::body::Layout;
use super::meta::{Meta, name};
use super::trim::folded;
use crate::dates;
use crate::markup::{self, Block, Node};

/// Less text than this above the entries only says that more will follow.
const SUMMARY: usize = 200;

/// The entries, if the page is a live blog. `page` is the report that the whole page would have given.
pub fn entries(
    layout: &Layout<'_>,
    meta: &Meta<'_>,
    article: Node<'_>,
    page: &Report,
    shown_title: Option<&str>,
) -> Option<Vec<Report>> {
    let stated: Vec<Report> = meta
        .linked("liveBlogUpdate")
        .filter_map(Value::as_array)
        .flatten()
        .filter_map(|entry| stated(entry, page))
        .collect();
    let is_announced = meta.linked("liveBlogUpdate").next().is_some()
        || [page.title.as_deref(), shown_title].into_iter().flatten().any(says_live);
    let shown = shown(layout, article, page, is_announced);
    let mut entries = if shown.len() >= stated.len() { shown } else { stated };
    // Newest first is the custom, so that is how entries of one minute are taken.
    entries.reverse();
    entries.sort_by(|a, b| a.published.cmp(&b.published));
    (entries.len() > 1).then_some(entries)
}

/// What the page says above its entries, if that is more than a line.
pub fn summary(mut page: Report, paragraphs: &[&Block], entries: &[Report]) -> Option<Report> {
    let start = |text: &str| folded(&text[..text.floor_char_boundary(60)]).chars().take(24).collect::<String>();
    let sentences = entries.iter().flat_map(|entry| entry.text.split(['\n', '.', '!', '?']));
    let known: FxHashSet<String> = sentences.map(|sentence| start(sentence.trim_start())).collect();
    let is_own = |block: &&Block| !known.contains(&start(block.text.split(['.', '!', '?']).next().unwrap_or("")));
    page.text = super::joined(&paragraphs.iter().copied().take_while(is_own).collect::<Vec<_>>());
    (page.text.len() > SUMMARY).then_some(page)
}

fn says_live(title: &str) -> bool {
    let title = title.to_lowercase();
    ["live updates", "live blog", "liveblog", "live:", "as it happened", "live coverage"]
        .iter()
        .any(|words| title.contains(words))
        || ["– live", "- live", ": live"].iter().any(|ending| title.ends_with(ending))
}

/// An entry is cited by its page's headline. Its own heading opens its text, as that may hold the only figure.
fn entry(page: &Report, heading: Option<String>, published: String, body: String) -> Option<Report> {
    let heading = heading.filter(|heading| !body.starts_with(heading.as_str())).unwrap_or_default();
    let mut entry = Report::new("", format!("{heading}\n\n{body}").trim());
    (entry.title, entry.published) = (page.title.clone(), Some(published));
    (entry.outlet, entry.author, entry.url) = (page.outlet.clone(), page.author.clone(), page.url.clone());
    (!entry.text.is_empty()).then_some(entry)
}

fn stated(update: &Value, page: &Report) -> Option<Report> {
    let published = ["datePublished", "dateModified"].iter().find_map(|key| dates::iso(update.get(key)?.as_str()?))?;
    let title = update.get("headline").and_then(name);
    let body = update.get("articleBody").and_then(Value::as_str).map(|body| super::fragment(markup::html(body).root()));
    entry(page, title, published, body.unwrap_or_default())
}

/// The entries as the page shows them: siblings that each have a time of their own.
fn shown(layout: &Layout<'_>, article: Node<'_>, page: &Report, is_announced: bool) -> Vec<Report> {
    let is_live = |node: Node<'_>| {
        let mut names = node.attributes().filter(|(name, _)| matches!(*name, "class" | "id" | "itemprop" | "itemtype"));
        names.any(|(_, value)| {
            value.contains("ive") && {
                let value = value.to_ascii_lowercase().replace(['-', '_'], "");
                ["liveblog", "livepost", "liveupdate", "liveentry", "livefeed"].iter().any(|word| value.contains(word))
            }
        })
    };
    let root = layout.tree.root();
    let times: Vec<(Node<'_>, String)> = root
        .descendants()
        .filter(|node| node.name() == "time")
        .filter_map(|node| Some((node, time(node, page)?)))
        .collect();
    // An entry is the largest element around a time that holds no other's; it may show its own twice.
    let mut lists: FxHashMap<usize, Vec<(Node<'_>, &String)>> = FxHashMap::default();
    let mut at = 0;
    while let Some((time, published)) = times.get(at) {
        let repeats = times[at..]
            .iter()
            .take(3)
            .take_while(|(next, same)| same == published && next.index - time.index < 12)
            .count();
        let others = [at.checked_sub(1), Some(at + repeats)].map(|other| times.get(other?).map(|(node, _)| node.index));
        let alone = time.lineage().take_while(|node| !others.iter().flatten().any(|&other| node.holds(other)));
        if let Some((entry, list)) = alone.last().and_then(|entry| Some((entry, entry.parent()?))) {
            lists.entry(list.index).or_default().push((entry, published));
        }
        at += repeats;
    }
    let is_the_article = |list: Node<'_>| list.holds(article.index) || article.holds(list.index);
    let lists = lists.into_iter().filter(|(list, entries)| {
        let list = layout.tree.node(*list);
        entries.len() > 1
            && is_the_article(list)
            && (is_announced || list.lineage().take(3).any(is_live) || is_live(entries[0].0))
    });
    let read = |(element, published): (Node<'_>, &String)| {
        let heading = element.descendants().find(|node| matches!(node.name(), "h2" | "h3" | "h4")).and_then(Node::seen);
        let text = super::joined(&layout.paragraphs(element, None, heading.as_deref()));
        entry(page, heading, published.clone(), text)
    };
    lists
        .max_by_key(|(list, entries)| (entries.len(), *list))
        .map_or(Vec::new(), |(_, entries)| entries.into_iter().filter_map(read).collect())
}

/// The moment that a `time` element gives; a time of day alone lies on the page's day.
fn time(node: Node<'_>, page: &Report) -> Option<String> {
    let written = node.attribute("datetime").and_then(tidy::field).or_else(|| node.field())?;
    let on_the_day = || {
        dates::iso(&format!("{} {written}", page.published.as_deref()?.get(..10)?)).filter(|time| time.contains('T'))
    };
    dates::iso(&written).or_else(on_the_day)
}
