//! The vocabulary of pages, from `data/pages.txt`, and what the names of an element say about it.

use std::sync::LazyLock;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::markup::{self, Node};
use crate::typeset::Typesetting;

/// The entries of one list.
pub struct List {
    entries: Vec<&'static str>,
    set: FxHashSet<&'static str>,
}

impl List {
    pub fn has(&self, word: &str) -> bool {
        self.set.contains(word)
    }

    /// Whether a text in lower case starts with an entry.
    pub fn opens(&self, text: &str) -> bool {
        self.entries.iter().any(|entry| text.starts_with(entry))
    }

    /// Whether a text in lower case holds an entry.
    pub fn occurs_in(&self, text: &str) -> bool {
        self.entries.iter().any(|entry| text.contains(entry))
    }
}

pub struct Words {
    furniture: List,
    comments: List,
    elsewhere: List,
    modifiers: List,
    hidden: List,
    body: List,
    pub pointers: List,
    pub labels: List,
    pub credits: List,
    pub appeals: List,
    pub networks: List,
    pub corrections: List,
    pub paywalls: List,
    pub consent: List,
    pub barriers: List,
}

pub static WORDS: LazyLock<Words> = LazyLock::new(|| {
    let mut lists: FxHashMap<&str, Vec<&str>> = FxHashMap::default();
    let mut name = "";
    for line in include_str!("../../data/pages.txt").lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        match line.strip_prefix('[') {
            Some(heading) => name = heading.trim_end_matches(']'),
            None => lists.entry(name).or_default().extend(line.split(", ")),
        }
    }
    let mut list = |name| {
        let entries = lists.remove(name).unwrap_or_default();
        List { set: entries.iter().copied().collect(), entries }
    };
    Words {
        furniture: list("furniture"),
        comments: list("comments"),
        elsewhere: list("elsewhere"),
        modifiers: list("modifiers"),
        hidden: list("hidden"),
        body: list("body"),
        pointers: list("pointers"),
        labels: list("labels"),
        credits: list("credits"),
        appeals: list("appeals"),
        networks: list("networks"),
        corrections: list("corrections"),
        paywalls: list("paywalls"),
        consent: list("consent"),
        barriers: list("barriers"),
    }
});

/// What an element's tag and names make it out to be. They are only a hint: a wrapper may be called `has-sidebar`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Purpose {
    Plain,
    Body,
    Furniture,
    Comments,
}

pub fn purpose(element: Node<'_>) -> Purpose {
    let mut purpose = match element.name() {
        "" | "body" | "main" => return Purpose::Plain,
        "nav" | "aside" | "footer" | "figcaption" | "dialog" | "menu" | "label" | "time" => Purpose::Furniture,
        _ => Purpose::Plain,
    };
    for (name, value) in element.attributes() {
        purpose = purpose.max(match (name, value) {
            ("itemprop", "articleBody") => return Purpose::Body,
            (
                "role",
                "navigation" | "complementary" | "contentinfo" | "banner" | "dialog" | "alertdialog" | "tooltip",
            )
            | ("hidden", _) => Purpose::Furniture,
            // It hides from screen readers what may well be in sight, as paywalls mark their paragraphs.
            ("aria-hidden", "true") if !is_running_text(element) => Purpose::Furniture,
            ("style", _) if value.contains("clip:") || markup::declared(value) == Typesetting::Hidden => {
                Purpose::Furniture
            }
            ("class", _)
                if value.split_ascii_whitespace().any(|class| WORDS.hidden.has(class))
                    && !value.contains(":block")
                    && !value.contains("-block") =>
            {
                Purpose::Furniture
            }
            ("class" | "id" | "itemprop" | "data-testid" | "data-component", _) => {
                value.split_ascii_whitespace().map(purpose_of_name).max().unwrap_or(Purpose::Plain)
            }
            _ => Purpose::Plain,
        });
    }
    purpose
}

fn is_running_text(element: Node<'_>) -> bool {
    let is_sentence = |node: Node<'_>| node.end() - node.index < 40 && ends_sentence(node.text().trim());
    let is_in_paragraph = element.lineage().take(3).any(|above| above.name() == "p");
    is_sentence(element) && is_in_paragraph || element.children().take(6).any(|it| it.name() == "p" && is_sentence(it))
}

/// Whether an element holds comments or other stories, whose dates and authors are not the article's.
pub fn is_other_matter(element: Node<'_>) -> bool {
    let is_named_so = |name: &str| {
        let words = name.split(['-', '_']).map(str::to_ascii_lowercase);
        words.take_while(|word| !WORDS.modifiers.has(word)).any(|word| WORDS.elsewhere.has(&word))
    };
    matches!(element.name(), "aside" | "nav")
        || purpose(element) == Purpose::Comments
        || element.attributes().any(|(name, value)| match name {
            "class" | "id" => value.split_ascii_whitespace().any(is_named_so),
            "itemtype" => value.ends_with("Comment") || value.ends_with("Comments"),
            _ => (name, value) == ("role", "complementary"),
        })
}

/// The purpose that one class names: `related-links`, `ArticleBody_text__x1`.
fn purpose_of_name(name: &str) -> Purpose {
    // Utility classes and generated ids say how a thing looks, or repeat a heading.
    if name.len() > 80 || name.contains([':', '[']) {
        return Purpose::Plain;
    }
    let mut lower = [0u8; 80];
    let (mut length, mut start, mut previous) = (0, 0, 0);
    let mut purpose = Purpose::Plain;
    let mut last = 0u8;
    for byte in name.bytes().chain([b' ']) {
        let is_boundary = !byte.is_ascii_alphabetic() || (byte.is_ascii_uppercase() && last.is_ascii_lowercase());
        if is_boundary && length > start {
            let pair = std::str::from_utf8(&lower[previous..length]).unwrap_or("");
            let word = &pair[start - previous..];
            let is = |list: &List| list.has(word) || list.has(pair);
            match () {
                () if WORDS.modifiers.has(word) => return purpose,
                () if WORDS.comments.has(word) => return Purpose::Comments,
                () if is(&WORDS.furniture) => purpose = Purpose::Furniture,
                () if is(&WORDS.body) => purpose = purpose.max(Purpose::Body),
                () => {}
            }
            (previous, start) = (start, length);
        }
        if byte.is_ascii_alphabetic() {
            lower[length] = byte.to_ascii_lowercase();
            length += 1;
        }
        last = byte;
    }
    purpose
}

pub fn ends_sentence(text: &str) -> bool {
    text.trim_end_matches(['"', '\'', '”', '’', '“', '»', ')', ']']).ends_with(['.', '!', '?', '…', '。', '।', '؟'])
}
