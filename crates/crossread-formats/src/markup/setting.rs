//! How an element sets its text, by its name, its own style and the plain rules of the page's style sheets.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Node, is_block};
use crate::typeset::Typesetting;

pub fn of(node: Node<'_>) -> Typesetting {
    let by_name = match node.name() {
        "del" | "s" | "strike" => Typesetting::Struck,
        "sup" => Typesetting::Raised,
        _ if node.attribute("role") == Some("tooltip") => Typesetting::Hidden,
        "a" if is_link_to_note(node) => Typesetting::Raised,
        _ => Typesetting::Plain,
    };
    let by_attribute = |(name, value): (&str, &str)| match name {
        "hidden" => Typesetting::Hidden,
        "style" => declared(value),
        "class" if !node.tree.classes.is_empty() => {
            let rules = value.split_ascii_whitespace().filter_map(|class| node.tree.classes.get(class)).flatten();
            rules.filter(|rule| rule.fits(node)).map(|rule| rule.setting).max().unwrap_or_default()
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

/// A style sheet's rule for one class: `.old`, `.note.shut` or `.tip .text`.
pub struct Rule {
    /// The classes that the element must have, and those that it must lie within.
    own: Vec<String>,
    around: Vec<String>,
    setting: Typesetting,
}

impl Rule {
    /// `None` for a selector that asks for more than elements and classes.
    fn of(selector: &str, setting: Typesetting) -> Option<Self> {
        selector.chars().all(|c| is_name(c) || matches!(c, '.' | ' ' | '>')).then_some(())?;
        let (around, own) = selector.rsplit_once([' ', '>']).unwrap_or(("", selector));
        let classes =
            |parts: &str| parts.split([' ', '>']).flat_map(|it| it.split('.').skip(1)).map(String::from).collect();
        Some(Self { own: classes(own), around: classes(around), setting })
    }

    fn fits(&self, node: Node<'_>) -> bool {
        let has = |node: Node<'_>, class: &String| {
            node.attribute("class").is_some_and(|all| all.split_ascii_whitespace().any(|it| it == class))
        };
        self.own.iter().all(|class| has(node, class))
            && self.around.iter().all(|class| node.lineage().skip(1).take(8).any(|above| has(above, class)))
    }
}

fn is_name(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '-' | '_')
}

/// The rules that strike, raise or hide, under their last class. One that shows a class again undoes its hiding, unless
/// it takes a pointer.
pub fn classes(sheet: &str) -> FxHashMap<String, Vec<Rule>> {
    const MOST_RULES: usize = 8;
    let (mut classes, mut shown) = (FxHashMap::<_, Vec<Rule>>::default(), FxHashSet::default());
    let mut depth = 0usize;
    for rule in sheet.split('}') {
        let mut parts = rule.rsplit('{');
        let (Some(declarations), Some(selectors)) = (parts.next(), parts.next()) else {
            depth = depth.saturating_sub(1);
            continue;
        };
        depth += parts.count();
        let (setting, selectors) = (declared(declarations), selectors.rsplit("*/").next().unwrap_or("").split(','));
        if setting != Typesetting::Plain && depth == 0 {
            for rule in selectors.filter_map(|selector| Rule::of(selector.trim(), setting)) {
                let Some(class) = rule.own.last() else { continue };
                let rules = classes.entry(class.clone()).or_default();
                if rules.len() < MOST_RULES {
                    rules.push(rule);
                }
            }
        } else if setting == Typesetting::Plain && (declarations.contains("display") || declarations.contains("visib"))
        {
            let lasting =
                selectors.filter(|it| ![":hover", ":focus", ":active"].iter().any(|state| it.contains(state)));
            let last = lasting.filter_map(|selector| selector.trim().rsplit([' ', '>']).next());
            shown.extend(
                last.flat_map(|it| it.split('.').skip(1)).filter_map(|rest| rest.split(|c| !is_name(c)).next()),
            );
        }
    }
    for (_, rules) in classes.iter_mut().filter(|(name, _)| shown.contains(name.as_str())) {
        rules.retain(|rule| rule.setting != Typesetting::Hidden);
    }
    classes
}
