//! RSS and Atom: one report for each entry, from the fullest text that the feed itself carries.

use crossread::Report;

use super::entry::{self, Entry};
use crate::markup::{self, Node};
use crate::provenance::Provenance;
use crate::tidy;
use crate::{Item, Options, dates, limits, page};

/// Where an entry may keep its text, the fullest first.
const TEXTS: [&str; 7] =
    ["content:encoded", "content", "full-text", "description", "summary", "dc:description", "itunes:summary"];

const DATES: [&str; 6] = ["pubDate", "published", "dc:date", "issued", "dc:issued", "updated"];

/// The entries of a feed, or `None` if the root is not a feed's.
pub fn read(root: Node<'_>, source: &Provenance, options: &Options) -> Option<Vec<Item>> {
    if !matches!(root.local_name(), "rss" | "feed" | "RDF" | "channel" | "entry") {
        return None;
    }
    let channel = root.child("channel").unwrap_or(root);
    // Atom lets one entry be a document of its own.
    let is_entry = |node: Node<'_>| matches!(node.local_name(), "item" | "entry");
    let entries: Vec<_> = if is_entry(root) { vec![root] } else { root.outermost(is_entry).collect() };
    let outlet = first(channel, &["title"]).filter(|_| !is_entry(root)).and_then(headline);
    let outlet = outlet.filter(|outlet| outlet.len() <= limits::FIELD);
    let name = |node: Node<'_>| first(node, &["name", "title"]).unwrap_or(node).field();
    let author = first(root, &["author"]).and_then(name).filter(|author| author.len() <= limits::FIELD);
    let read = |(index, &entry): (usize, &Node<'_>)| {
        if entry.is_cut() {
            return Err("the feed breaks off within it");
        }
        let date = |names: &[&str]| {
            let written = names.iter().filter_map(|name| first(entry, &[name])?.field());
            written.min_by_key(|date| dates::parse(date).is_none())
        };
        let texts = TEXTS.iter().filter_map(|name| first(entry, &[name])).chain(spoken_description(entry));
        let mut texts = texts.map(body).filter(|text| !text.is_empty());
        let mut report = Report::new(source.id_among(index, entries.len()), texts.next().unwrap_or_default());
        report.title = first(entry, &["title", "dc:title", "media:title"]).and_then(headline);
        report.outlet = entry.child("source").and_then(name).or_else(|| outlet.clone());
        report.author = first(entry, &["dc:creator", "author"]).and_then(name).or_else(|| author.clone());
        (report.published, report.modified) = (date(&DATES), date(&["updated", "modified", "dc:modified"]));
        let guid = first(entry, &["guid", "id"]);
        let permalink = guid.filter(|guid| guid.name() == "guid" && guid.attribute("isPermaLink") != Some("false"));
        report.url = entry
            .children()
            .filter(|link| link.local_name() == "link" && link.attribute("rel").is_none_or(|rel| rel == "alternate"))
            .find_map(|link| address(link, source))
            .or_else(|| permalink?.field().filter(|it| it.starts_with("http://") || it.starts_with("https://")));
        report.guid = guid.and_then(Node::field);
        Ok(Entry { report, summary: texts.next().unwrap_or_default() })
    };
    Some(entry::reports(entries.iter().enumerate().map(read).collect(), source, options))
}

/// The description of a video or a recording. That of a picture is its caption, often of another day.
fn spoken_description(entry: Node<'_>) -> Option<Node<'_>> {
    let is_spoken = |content: Node<'_>| {
        let kind = content.attribute("medium").or(content.attribute("type")).unwrap_or("image");
        content.name() == "media:content" && !kind.starts_with("image")
    };
    let part = entry.child("media:group").unwrap_or(entry);
    part.child("media:description").filter(|_| part.children().any(is_spoken))
}

/// Where a link leads, from the feed's own address and every `xml:base` above the link.
fn address(link: Node<'_>, source: &Provenance) -> Option<String> {
    let target = link.attribute("href").map(String::from).or_else(|| link.field())?;
    let bases = link.lineage().filter_map(|node| node.attribute("xml:base")).chain(source.url.as_deref());
    let resolve = |link: String, base| if link.contains("://") { link } else { crossread_http::resolved(base, &link) };
    Some(bases.filter(|base| base.len() <= limits::FIELD).take(8).fold(target, resolve))
}

/// The child with the first of these names that any has. Atom's own names may carry whatever prefix the parent has.
fn first<'a>(parent: Node<'a>, names: &[&str]) -> Option<Node<'a>> {
    let prefix = &parent.name()[..parent.name().len() - parent.local_name().len()];
    let is_named = |child: &Node<'_>, name| {
        [prefix, "atom:", "a10:", ""].iter().any(|prefix| child.name().strip_prefix(prefix) == Some(name))
    };
    names.iter().find_map(|name| parent.children().find(|child| is_named(child, *name)))
}

fn headline(node: Node<'_>) -> Option<String> {
    let text = node.text();
    match node.attribute("type") {
        Some("text") => tidy::field(&text),
        Some("xhtml") => node.seen(),
        kind if kind == Some("html") || markup::has_tags(&text) => markup::html(&text).root().seen(),
        _ => tidy::field(&markup::unescaped(&text)),
    }
}

/// The text of an element that holds XHTML, escaped HTML or plain text. Feeds often fail to say which.
fn body(node: Node<'_>) -> String {
    let plain = |text: &str| text.split("\n\n").filter_map(tidy::field).collect::<Vec<_>>().join("\n\n");
    let text = node.text();
    match node.attribute("type").unwrap_or("") {
        _ if node.children().any(|child| child.own_text().is_none()) => page::fragment(node),
        "text" | "text/plain" | "plain" => plain(&text),
        kind if kind.contains("html") || markup::has_tags(&text) => page::fragment(markup::html(&text).root()),
        // Atom gives any other media type in Base64.
        kind if kind.contains('/') && !kind.starts_with("text/") => String::new(),
        _ => plain(&markup::unescaped(&text)),
    }
}
