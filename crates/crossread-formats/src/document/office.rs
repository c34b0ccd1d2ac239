//! DOCX and OpenDocument text, with tracked changes accepted. Headers, footers, notes and comments are left out.

use rustc_hash::FxHashMap;

use super::rtf;
use super::styles::{Style, Styles};
use crate::markup::{self, Node};
use crate::package::{Package, damaged};
use crate::problem::quoted;
use crate::provenance::Provenance;
use crate::tidy;
use crate::typeset::{Line, Typesetting};
use crate::{Item, Options, decode, dispatch, limits, page};

const OTHER: &str = "is an office file, but neither a text document nor an xlsx workbook";
/// A longer cell holds text that a table only lays out.
const CELL: usize = 80;

pub fn read(bytes: &[u8], source: &Provenance, options: &Options) -> Vec<Item> {
    // Extraction runs in parallel, so each document has an allowance of its own for the files merged into it.
    let source = &Provenance { allowance: limits::Allowance::default(), ..source.clone() };
    let mut left_out = Vec::new();
    let mut items = match text(bytes, source, &mut left_out) {
        Ok(text) => dispatch::prose(&text, source, options),
        Err(cause) => vec![source.skipped(cause)],
    };
    left_out.sort();
    left_out.dedup();
    items.extend(left_out.into_iter().map(|what| source.warning(format!("{what} was not read"))));
    items
}

fn text(bytes: &[u8], source: &Provenance, left_out: &mut Vec<String>) -> Result<String, String> {
    let mut package = Package::open(bytes)?;
    let named = package.related("", "officeDocument");
    let mut mains = named.iter().map(String::as_str).chain(["word/document.xml", "content.xml"]);
    let main = mains.find(|part| package.has(part)).ok_or(OTHER)?;
    let tree = package.xml(main)?;
    let body = tree.root().descendants().find(|node| matches!(node.name(), "w:body" | "office:text")).ok_or(OTHER)?;
    let mut styles = Styles::default();
    let sheet = package.related(main, "styles").unwrap_or_else(|| main.replace("content", "styles"));
    if sheet != main && package.has(&sheet) {
        styles.extend(package.xml(&sheet)?.root());
    }
    styles.extend(tree.root());
    let parts = package.relationships(main).into_iter().map(|found| (found.id, found.part)).collect();
    let mut writer = Writer { package, parts, styles, source, left_out, line: Line::default(), done: Vec::new() };
    writer.children(body, Style::default(), &mut Vec::new());
    writer.end_paragraph();
    Ok(writer.done.join("\n\n"))
}

struct Writer<'a> {
    package: Package<'a>,
    /// The parts that the body may point at, by id.
    parts: FxHashMap<String, String>,
    styles: Styles,
    source: &'a Provenance,
    left_out: &'a mut Vec<String>,
    line: Line,
    done: Vec<String>,
}

impl Writer<'_> {
    /// `boxes` takes what floats beside the paragraph, to be read after it.
    fn children<'t>(&mut self, parent: Node<'t>, style: Style, boxes: &mut Vec<Node<'t>>) {
        let has_text = parent.name() == "w:t" || matches!(parent.name(), "text:p" | "text:h") || is_span(parent);
        for node in parent.children() {
            match node.own_text() {
                Some(text) if has_text => self.line.push(text, style.setting()),
                Some(_) => {}
                None => self.element(node, style, boxes),
            }
        }
    }

    fn element<'t>(&mut self, node: Node<'t>, style: Style, boxes: &mut Vec<Node<'t>>) {
        match node.name() {
            _ if is_aside(node) => {}
            "w:p" | "text:p" | "text:h" => self.paragraph(node),
            "w:tr" | "table:table-row" => self.row(node),
            "w:r" | "text:span" => {
                let own = Style::of(node.child("w:rPr")).over(self.named_style(node, "w:rPr", "w:rStyle"));
                self.children(node, own.over(style), boxes);
            }
            "w:txbxContent" | "draw:text-box" | "draw:custom-shape" | "draw:rect" => boxes.push(node),
            // Its other branches say the same for other programs.
            "mc:AlternateContent" => {
                let has_text = |branch: &Node<'_>| branch.descendants().any(|inner| inner.name() == "w:t");
                let first = || node.children().find(|branch| branch.own_text().is_none());
                node.children()
                    .find(has_text)
                    .or_else(first)
                    .into_iter()
                    .for_each(|it| self.children(it, style, boxes));
            }
            "w:altChunk" => self.chunk(node),
            "w:tab" | "w:ptab" | "text:tab" => self.line.push("\t", style.setting()),
            "w:br" | "w:cr" | "text:line-break" => self.line.push("\n", style.setting()),
            "w:noBreakHyphen" => self.line.push("-", style.setting()),
            "text:s" => self.line.push(" ", style.setting()),
            _ if matches!(node.local_name(), "chart" | "relIds" | "OLEObject") || node.name() == "draw:object" => {
                self.left_out.push("a chart, a diagram or an embedded object".into());
            }
            _ => self.children(node, style, boxes),
        }
        if node.parent().is_some_and(|parent| parent.name() == "office:text") {
            self.boxes(std::mem::take(boxes));
        }
    }

    fn named_style(&self, node: Node<'_>, properties: &str, property: &str) -> Style {
        let in_word = node.child(properties).and_then(|found| found.child(property)?.local_attribute("val"));
        self.styles.get(in_word.or_else(|| node.local_attribute("style-name")))
    }

    fn paragraph(&mut self, node: Node<'_>) {
        let mut boxes = Vec::new();
        self.children(node, self.named_style(node, "w:pPr", "w:pStyle"), &mut boxes);
        if !node.child("w:pPr").is_some_and(runs_on) || !boxes.is_empty() {
            self.end_paragraph();
        }
        self.boxes(boxes);
    }

    fn boxes(&mut self, boxes: Vec<Node<'_>>) {
        boxes.into_iter().for_each(|content| self.children(content, Style::default(), &mut Vec::new()));
    }

    fn end_paragraph(&mut self) {
        let text = self.line.take().trim().replace('\u{AD}', "");
        self.done.extend(Some(text).filter(|text| !text.is_empty()));
    }

    /// A row of short cells is one line, with tabs between them.
    fn row(&mut self, row: Node<'_>) {
        self.end_paragraph();
        let (first, mut cells, mut is_short) = (self.done.len(), Vec::new(), true);
        for cell in row.outermost(|node| matches!(node.name(), "w:tc" | "table:table-cell")) {
            let before = self.done.len();
            self.children(cell, Style::default(), &mut Vec::new());
            self.end_paragraph();
            let own = &self.done[before..];
            is_short &= own.len() <= 1 && own.iter().all(|text| text.len() <= CELL && !text.contains('\n'));
            cells.push(own.first().filter(|_| is_short).cloned().unwrap_or_default());
        }
        if is_short && self.done.len() > first {
            self.done.splice(first.., [cells.join("\t")]);
        }
    }

    /// Reads a file that Word would merge in when it opens the document. Each is read once.
    fn chunk(&mut self, node: Node<'_>) {
        self.end_paragraph();
        let Some(part) = node.local_attribute("id").and_then(|id| self.parts.remove(id)) else {
            return self.left_out.push("a merged file that is missing or repeated".into());
        };
        match self.package.bytes(&part).and_then(|bytes| self.merged(&bytes)) {
            Ok(text) => self.done.push(text),
            Err(cause) => self.left_out.push(format!("the merged file {} ({cause})", quoted(&part))),
        }
    }

    fn merged(&mut self, bytes: &[u8]) -> Result<String, String> {
        let of_html = |html: &str| markup::plain_text(markup::html(html).root());
        let size = Package::open(bytes).map_or(0, |inner| inner.unpacked_size());
        if !self.source.allowance.spend(size + bytes.len() as u64) || self.source.depth >= limits::NESTING {
            return Err(limits::expands());
        } else if bytes.starts_with(dispatch::ZIP) {
            return text(bytes, &self.source.unpacked(), self.left_out);
        } else if dispatch::is_rtf(bytes) {
            return rtf::text(bytes).ok_or_else(|| damaged("its groups nest too deep"));
        } else if page::is_mhtml(bytes) {
            return page::mhtml_part(bytes).map(|part| of_html(&decode::markup(&part.body, part.charset.as_deref())));
        }
        let text = decode::markup(bytes, None);
        match () {
            () if decode::is_binary(text.as_bytes()) => Err("it is in no known format".into()),
            () if text.trim_start().starts_with('<') => Ok(of_html(&text)),
            () => Ok(tidy::line_feeds(&text).into_owned()),
        }
    }
}

/// Whether an element of OpenDocument lies within a line, as a span, a link or a field does.
fn is_span(node: Node<'_>) -> bool {
    let holds_blocks = || node.children().any(|child| matches!(child.name(), "text:p" | "text:h" | "text:list-item"));
    node.name().starts_with("text:") && !holds_blocks()
}

/// Whether a paragraph's properties say that the next one goes on from it: its mark is gone, or it is a drop cap.
fn runs_on(properties: Node<'_>) -> bool {
    let mark = properties.child("w:rPr");
    let cap = properties.child("w:framePr").and_then(|frame| frame.local_attribute("dropCap"));
    cap.is_some_and(|cap| cap != "none")
        || mark.is_some_and(|mark| mark.child("w:del").or(mark.child("w:moveFrom")).is_some())
        || Style::of(mark).setting() == Typesetting::Hidden
}

fn is_aside(node: Node<'_>) -> bool {
    match node.name() {
        "w:pPr" | "w:rPr" | "w:del" | "w:moveFrom" | "w:rt" => true,
        "text:note" | "text:tracked-changes" | "text:number" | "text:ruby-text" | "office:annotation" => true,
        "text:hidden-text" => node.local_attribute("is-hidden") != Some("false"),
        "text:section" => node.local_attribute("display") == Some("none"),
        "text:p" => node.child("text:hidden-paragraph").and_then(|it| it.local_attribute("is-hidden")) == Some("true"),
        "w:tr" => node.child("w:trPr").is_some_and(|properties| properties.child("w:del").is_some()),
        _ => false,
    }
}
