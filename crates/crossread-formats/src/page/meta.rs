//! What a page says about itself: JSON-LD first, then meta tags, then what stands near the headline.

use crate::tidy;
use crossread::Report;
use serde_json::Value;

use super::trim::folded;
use super::vocabulary::is_other_matter;
use crate::markup::{self, Block, Node, Tree};
use crate::{dates, text};

const PUBLISHED: [&str; 19] = [
    "article:published_time",
    "datepublished",
    "og:article:published_time",
    "og:published_time",
    "article:published",
    "parsely-pub-date",
    "pubdate",
    "publishdate",
    "publish-date",
    "publish_date",
    "published_time",
    "publication_date",
    "article.published",
    "dcterms.issued",
    "dc.date.issued",
    "sailthru.date",
    "dcterms.created",
    "dc.date",
    "date",
];
const MODIFIED: [&str; 5] =
    ["article:modified_time", "datemodified", "og:updated_time", "dcterms.modified", "last-modified"];
const AUTHOR: [&str; 6] = ["author", "article:author", "byl", "parsely-author", "dc.creator", "sailthru.author"];
const OUTLET: [&str; 4] = ["og:site_name", "application-name", "dc.publisher", "publisher"];

/// The statements of one page.
pub struct Meta<'a> {
    tree: &'a Tree,
    /// Meta tags and microdata, by their names in lower case, with the elements that give them.
    tags: Vec<(String, &'a str, Node<'a>)>,
    /// The JSON-LD objects that describe an article, and then those that describe a page.
    linked: Vec<Value>,
}

impl<'a> Meta<'a> {
    pub fn new(tree: &'a Tree) -> Self {
        let (mut tags, mut linked) = (Vec::new(), Vec::new());
        for node in tree.root().descendants() {
            match node.name() {
                "script" => collect(&node.text(), &mut linked),
                "link" if node.attribute("rel") == Some("canonical") => {
                    tags.extend(node.attribute("href").map(|url| ("canonical".into(), url, node)))
                }
                _ => {
                    let Some(value) = node.attribute("content").or_else(|| node.attribute("datetime")) else {
                        continue;
                    };
                    let names = ["property", "name", "itemprop"].into_iter().filter_map(|key| node.attribute(key));
                    tags.extend(
                        names
                            .flat_map(str::split_ascii_whitespace)
                            .map(|name| (name.to_ascii_lowercase(), value, node)),
                    );
                }
            }
        }
        linked.sort_by_key(|object| !is_article(object));
        // A page may describe the stories that it points to as well. They are known by their headlines.
        let title = tree.root().descendants().find(|node| node.name() == "title").and_then(Node::field);
        let fit = |object: &Value| Some(likeness(&name(object.get("headline")?)?, title.as_deref()?));
        if linked.iter().take(100).any(|object| fit(object).is_some_and(|fit| fit > 0.5)) {
            linked.retain(|object| fit(object).is_none_or(|fit| fit > 0.3));
        }
        Self { tree, tags, linked }
    }

    fn tags(&self, names: &'static [&str]) -> impl Iterator<Item = &'a str> {
        self.tagged(names).map(|(value, _)| value)
    }

    fn tagged(&self, names: &'static [&str]) -> impl Iterator<Item = (&'a str, Node<'a>)> {
        names.iter().flat_map(|name| self.tags.iter().filter(move |tag| tag.0 == *name).map(|tag| (tag.1, tag.2)))
    }

    /// The values that the JSON-LD gives for a key.
    pub fn linked(&self, key: &'static str) -> impl Iterator<Item = &Value> {
        self.linked.iter().filter_map(move |object| object.get(key))
    }

    pub fn outlet(&self) -> Option<String> {
        self.tags(&OUTLET[..1])
            .find_map(tidy::field)
            .or_else(|| self.linked("publisher").find_map(name))
            .or_else(|| self.tags(&OUTLET).find_map(tidy::field))
    }

    /// The headline as the page shows it, and the index of its element.
    pub fn headline(&self) -> (Option<String>, Option<usize>) {
        let root = self.tree.root();
        let tab = root
            .outermost(|node| matches!(node.name(), "title" | "svg"))
            .find(|node| node.name() == "title")
            .and_then(Node::field);
        let stated: Vec<String> = (self.linked("headline").take(4).filter_map(name))
            .chain(self.tags(&["og:title", "twitter:title"]).filter_map(unescaped))
            .take(8)
            .chain(tab)
            .collect();
        let outlet = self.outlet().map(|outlet| folded(&outlet));
        let is_heading =
            |node: Node<'_>| matches!(node.name(), "h1" | "h2") || node.attribute("itemprop") == Some("headline");
        let mut best = (0.0, None, None);
        for heading in root.outermost(is_heading).take(200).filter(|node| node.end() - node.index < 100) {
            let Some(shown) = heading.seen().filter(|shown| shown.len() < 400 && Some(folded(shown)) != outlet) else {
                continue;
            };
            let likeness = stated.iter().map(|stated| likeness(&shown, stated)).fold(0.0, f64::max);
            let score = if heading.name() == "h1" { likeness + 0.3 } else { likeness - 0.3 };
            if score > best.0
                && (likeness > 0.3 || (heading.name() == "h1" && (stated.is_empty() || shown.split(' ').count() > 3)))
            {
                best = (score, Some(shown), Some(heading.index));
            }
        }
        (best.1.or_else(|| stated.first().map(|title| without_site(title, outlet.as_deref()).into())), best.2)
    }

    /// The headline by which the publisher has the page cited, where that is a form of the one that it shows.
    pub fn cited_title(&self, shown: &str) -> Option<String> {
        let outlet = self.outlet().map(|outlet| folded(&outlet));
        let stated = self.tags(&["og:title"]).find_map(unescaped)?;
        let title = without_site(&stated, outlet.as_deref());
        // One that only adds a section or the site's name to the headline, or cuts it short, is no better.
        let is_other = !folded(&stated).contains(&folded(shown)) && !title.ends_with('…') && !title.ends_with("...");
        (is_other && likeness(shown, title) > 0.6).then(|| title.into())
    }

    /// Fills in the dates, the author, the outlet and the address. `near` are the blocks around the headline.
    pub fn describe(&self, report: &mut Report, headline: usize, article: Node<'_>, near: &[Block]) {
        let is_teaser = |node: Node<'_>| {
            node.name() == "article"
                && node.descendants().take(200).any(|it| matches!(it.name(), "a" | "h2" | "h3" | "time"))
        };
        let is_own = |node: Node<'_>| {
            let mut around = node.lineage().take_while(|above| !above.holds(headline) && !above.holds(article.index));
            !around.any(|above| is_other_matter(above) || (is_teaser(above) && !article.holds(above.index)))
        };
        let own_tags = |names| self.tagged(names).take(200).filter(|(_, node)| is_own(*node)).map(|(value, _)| value);
        let near: Vec<&Block> = near.iter().filter(|block| is_own(self.tree.node(block.element))).collect();
        let stated = |key, names| {
            let linked = self.linked(key).filter_map(|date| date.as_str().or_else(|| date[0].as_str()));
            linked.chain(own_tags(names)).find_map(dates::iso)
        };
        let around = (headline.saturating_sub(60)..self.tree.len().min(headline + 400)).map(|at| self.tree.node(at));
        let times: Vec<Node<'_>> = around.filter(|&node| node.name() == "time" && is_own(node)).collect();
        let shown = || {
            let date =
                |time: &Node<'_>| time.attribute("datetime").and_then(dates::iso).or_else(|| dates::iso(&time.text()));
            times.iter().find_map(date)
        };
        let is_stamp = |block: &&&Block| {
            block.text.len() < 120
                && (!super::vocabulary::ends_sentence(&block.text) || dates::is_date_line(&block.text))
        };
        report.url = self
            .tags(&["canonical", "og:url"])
            .find(|url| url.starts_with("http"))
            .map(String::from)
            .or(report.url.take());
        report.modified = stated("dateModified", &MODIFIED);
        report.published = stated("datePublished", &PUBLISHED)
            .or_else(|| stated("dateCreated", &[]))
            .or_else(shown)
            .or_else(|| near.iter().filter(is_stamp).find_map(|block| dates::iso(&block.text)))
            .or_else(|| date_in_url(report.url.as_deref()?))
            .or_else(|| report.modified.clone());
        // The text's "today" is the day that the page shows, which may not be the day in UTC.
        if let Some(instant) = report.published.as_mut().filter(|instant| instant.ends_with('Z')) {
            let stamps = near.iter().filter(is_stamp).map(|block| block.text.clone());
            let mut stamps = stamps.chain(times.iter().map(|time| time.text()));
            let local = stamps.find_map(|stamp| dates::on_clock(instant, &dates::clock_face(&stamp)?));
            local.filter(|local| local[..10] != instant[..10]).into_iter().for_each(|local| *instant = local);
        }
        report.outlet = self.outlet().or_else(|| host(report.url.as_deref()?));
        report.author = (self.linked("author").find_map(name))
            .or_else(|| own_tags(&AUTHOR).filter(|author| !author.starts_with("http")).find_map(tidy::field))
            .or_else(|| {
                near.iter().find_map(|block| text::byline(block.text.split(['|', '\n']).next()?).map(String::from))
            })
            .map(|author| author.trim_start_matches("By ").into());
    }
}

/// Adds the objects of one JSON-LD script that describe an article or a page.
fn collect(script: &str, found: &mut Vec<Value>) {
    // Publishers leave raw line breaks in strings, and wrap the whole in comment marks.
    let script = script.replace(['\n', '\r', '\t'], " ");
    let json = script.find(['{', '[']).map_or("", |start| &script[start..]);
    let mut waiting: Vec<Value> = serde_json::Deserializer::from_str(json).into_iter().map_while(Result::ok).collect();
    waiting.reverse();
    while let Some(mut value) = waiting.pop() {
        if let Value::Array(values) = value {
            waiting.extend(values.into_iter().rev());
            continue;
        }
        waiting.extend(["@graph", "mainEntity"].iter().filter_map(|key| value.get_mut(key).map(Value::take)));
        if is_article(&value) || has_type(&value, "Page") {
            unwrap_values(&mut value);
            found.push(value);
        }
    }
}

/// Puts its value in place of each `{"@value": …}`.
fn unwrap_values(value: &mut Value) {
    match value {
        Value::Object(object) if object.contains_key("@value") => *value = object["@value"].take(),
        Value::Object(object) => object.values_mut().for_each(unwrap_values),
        Value::Array(values) => values.iter_mut().for_each(unwrap_values),
        _ => {}
    }
}

fn has_type(object: &Value, ending: &str) -> bool {
    let ends = |value: &Value| value.as_str().is_some_and(|name| name.ends_with(ending));
    object.get("@type").is_some_and(|kind| ends(kind) || kind.as_array().is_some_and(|kinds| kinds.iter().any(ends)))
}

fn is_article(object: &Value) -> bool {
    ["Article", "Posting", "Report"].iter().any(|ending| has_type(object, ending))
}

/// A JSON-LD string, or the name of a thing, or the names of several.
pub fn name(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => unescaped(text).filter(|text| !text.starts_with("http")),
        Value::Array(values) => tidy::field(&values.iter().filter_map(name).collect::<Vec<_>>().join(", ")),
        _ => name(value.get("name")?),
    }
}

/// Publishers escape for HTML what they put in JSON, and twice what they put in attributes.
fn unescaped(text: &str) -> Option<String> {
    if text.contains(['&', '<']) { markup::html(text).root().seen() } else { tidy::field(text) }
}

/// The share of the words that two headlines have in common, from 0 to 1.
fn likeness(shown: &str, stated: &str) -> f64 {
    let words = |text: &str| text.split(' ').take(60).map(folded).filter(|word| !word.is_empty()).collect::<Vec<_>>();
    let (shown, stated) = (words(shown), words(stated));
    let shared = shown.iter().filter(|word| stated.contains(word)).count();
    (2 * shared) as f64 / (shown.len() + stated.len()).max(1) as f64
}

/// "Ferry sinks | Harbour Post" without the name of the site.
pub fn without_site<'a>(title: &'a str, outlet: Option<&str>) -> &'a str {
    let cut = [" | ", " - ", " – ", " — ", " :: "]
        .iter()
        .filter_map(|mark| title.rsplit_once(mark))
        .max_by_key(|(head, _)| head.len());
    match cut {
        Some((head, tail)) if title.contains(" | ") && head.len() > tail.len() => {
            head.split(" | ").next().unwrap_or(head)
        }
        Some((head, tail))
            if Some(folded(tail).as_str()) == outlet
                || (tail.split(' ').count() <= 4 && text::is_capitalised(tail)) =>
        {
            head
        }
        _ => title,
    }
}

pub fn host(url: &str) -> Option<String> {
    Some(url.split('/').nth(2)?.rsplit('@').next()?.trim_start_matches("www.").into())
}

/// The day in `/2021/03/04/`.
pub fn date_in_url(url: &str) -> Option<String> {
    let parts: Vec<&str> = url.split('/').collect();
    parts
        .windows(3)
        .filter(|parts| parts[0].len() == 4 && parts[2].len() <= 2)
        .find_map(|parts| dates::iso(&parts.join("-")))
}
