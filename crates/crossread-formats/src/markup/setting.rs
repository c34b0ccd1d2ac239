//! How an element sets its text, by its name, its own style and the plain rules of the page's style sheets.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Node, is_block};
use crate::typeset::Typesetting;

pub fn of(node: Node<'_>) -> Typesetting {
    let by_name = match node.name() {
        "del" | "s" | "strike" => Typesetting::Struck,
        "sup" => Typesetting::Raised,
        "a" if is_link_to_note(node) => Typesetting::Raised,
        _ => Typesetting::Plain,
    };
    let by_attribute = |(name, value): (&str, &str)| match name {
        "hidden" => Typesetting::Hidden,
        "style" => declared(value),
        "class" if !node.tree.classes.is_empty() => {
            let settings = value.split_ascii_whitespace().filter_map(|class| node.tree.classes.get(class));
            settings.max().copied().unwrap_or_default()
        }
        _ => Typesetting::Plain,
    };
    let setting = node.attributes().map(by_attribute).fold(by_name, Typesetting::max);
    // A script may show a hidden block, as it does the rest of an article behind "Read more". The page's layout decides.
    let is_block = |node: Node<'_>| is_block(node.name().as_bytes());
    let is_inline = || !is_block(node) && node.end() - node.index < 40 && !node.descendants().any(is_block);
    if matches!(setting, Typesetting::Plain | Typesetting::Struck) || is_inline() {
        setting
    } else {
        Typesetting::Plain
    }
}

fn is_link_to_note(link: Node<'_>) -> bool {
    let target = link.attribute("href").and_then(|href| href.strip_prefix('#')).unwrap_or("").to_ascii_lowercase();
    let is_mark = || link.text().trim_matches(['[', ']', '(', ')', ' ']).parse::<u16>().is_ok();
    link.attribute("role") == Some("doc-noteref")
        || (["fn", "ftn", "note", "ref"].iter().any(|word| target.contains(word))
            && link.end() - link.index < 8
            && is_mark())
}

/// The setting that some CSS declarations give.
pub fn declared(declarations: &str) -> Typesetting {
    let setting = |(property, value): (&str, &str)| {
        let value = value.split('!').next().unwrap_or("").trim().to_ascii_lowercase();
        match (property.trim().to_ascii_lowercase().as_str(), value.as_str()) {
            ("display", "none") | ("visibility", "hidden") | ("font-size", "0" | "0px") => Typesetting::Hidden,
            ("text-decoration" | "text-decoration-line", _) if value.contains("line-through") => Typesetting::Struck,
            ("vertical-align" | "font-variant-position", "super") => Typesetting::Raised,
            _ => Typesetting::Plain,
        }
    };
    declarations.split(';').filter_map(|pair| pair.split_once(':')).map(setting).max().unwrap_or_default()
}

/// What rules such as `.old { text-decoration: line-through }` say. Any other rule that shows a class again undoes one.
pub fn classes(sheet: &str) -> FxHashMap<String, Typesetting> {
    let (mut classes, mut shown) = (FxHashMap::default(), FxHashSet::default());
    let mut depth = 0usize;
    for rule in sheet.split('}') {
        let mut parts = rule.rsplit('{');
        let (Some(declarations), Some(selectors)) = (parts.next(), parts.next()) else {
            depth = depth.saturating_sub(1);
            continue;
        };
        depth += parts.count();
        let is_name = |c: char| c.is_alphanumeric() || matches!(c, '-' | '_');
        let setting = declared(declarations);
        if setting != Typesetting::Plain && depth == 0 {
            let selectors = selectors.rsplit("*/").next().unwrap_or("").split(',').map(str::trim);
            let names = selectors.filter_map(|selector| selector.trim_start_matches("span").strip_prefix('.'));
            classes.extend(names.filter(|name| name.chars().all(is_name)).map(|name| (name.to_owned(), setting)));
        } else if setting == Typesetting::Plain && (declarations.contains("display") || declarations.contains("visib"))
        {
            shown.extend(selectors.split('.').skip(1).filter_map(|rest| rest.split(|c| !is_name(c)).next()));
        }
    }
    classes.retain(|name, setting| *setting != Typesetting::Hidden || !shown.contains(name.as_str()));
    classes
}
