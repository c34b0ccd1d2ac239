//! How the named styles of a DOCX or an ODT set their text.

use rustc_hash::FxHashMap;

use crate::markup::Node;
use crate::typeset::Typesetting;

/// How many styles may be based one on another.
const LINEAGE: usize = 20;

/// What a style or a run says of each thing. Where it says nothing, the style that it is based on decides.
#[derive(Debug, Clone, Copy, Default)]
pub struct Style {
    raised: Option<bool>,
    struck: Option<bool>,
    hidden: Option<bool>,
}

impl Style {
    /// From Word's `w:rPr`, OpenDocument's `style:text-properties`, or the `rPr` of a run in a cell.
    pub fn of(properties: Option<Node<'_>>) -> Self {
        let Some(properties) = properties else { return Self::default() };
        let value = |name| {
            let property = properties.children().find(|child| child.local_name() == name)?;
            Some(property.local_attribute("val").unwrap_or("true"))
        };
        let is_on = |name| value(name).map(|value| !matches!(value, "0" | "false" | "off"));
        let is_above =
            |height: &str| height.starts_with(|c: char| matches!(c, '1'..='9')) || height.starts_with("super");
        let attribute = |name| properties.local_attribute(name);
        Self {
            raised: value("vertAlign").or_else(|| attribute("text-position")).map(is_above),
            struck: is_on("strike")
                .max(is_on("dstrike"))
                .or_else(|| attribute("text-line-through-style").map(|line| line != "none")),
            hidden: is_on("vanish").or_else(|| attribute("display").map(|display| display == "none")),
        }
    }

    pub fn over(self, base: Self) -> Self {
        Self {
            raised: self.raised.or(base.raised),
            struck: self.struck.or(base.struck),
            hidden: self.hidden.or(base.hidden),
        }
    }

    pub fn setting(self) -> Typesetting {
        match self {
            Self { hidden: Some(true), .. } => Typesetting::Hidden,
            Self { struck: Some(true), .. } => Typesetting::Struck,
            Self { raised: Some(true), .. } => Typesetting::Raised,
            _ => Typesetting::Plain,
        }
    }
}

/// Each style by its name, with the name of the one that it is based on.
#[derive(Default)]
pub struct Styles(FxHashMap<String, (Style, Option<String>)>);

impl Styles {
    /// Adds the styles that a part defines.
    pub fn extend(&mut self, part: Node<'_>) {
        let read = |node: Node<'_>| {
            let name = node.local_attribute("styleId").or_else(|| node.local_attribute("name"))?;
            let based_on = node.child("w:basedOn").and_then(|base| base.local_attribute("val"));
            let base = based_on.or_else(|| node.local_attribute("parent-style-name"));
            let style = Style::of(node.child("w:rPr").or_else(|| node.child("style:text-properties")));
            Some((name.to_owned(), (style, base.map(String::from))))
        };
        self.0.extend(part.outermost(|node| matches!(node.name(), "w:style" | "style:style")).filter_map(read));
    }

    pub fn get(&self, name: Option<&str>) -> Style {
        let named = |name: Option<&str>| self.0.get(name?);
        let lineage = std::iter::successors(named(name), |(_, base)| named(base.as_deref()));
        lineage.take(LINEAGE).fold(Style::default(), |style, (base, _)| style.over(*base))
    }
}
