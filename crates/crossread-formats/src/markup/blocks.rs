//! The text of an HTML tree as a browser would break it into paragraphs.

use super::{Node, setting};
use crate::tallies;
use crate::typeset::{self, Typesetting};

/// One paragraph, heading, list item or table row.
#[derive(Debug, Default)]
pub struct Block {
    /// The words, with `\n` for a line break and `\t` between cells.
    pub text: String,
    /// The index of the innermost block element around it.
    pub element: usize,
    /// The index of its first text node.
    pub start: usize,
    /// How many of its bytes lie in links.
    pub linked: usize,
    /// Whether its first words are a link.
    pub opens_with_link: bool,
}

/// Whether an element starts and ends a line.
pub fn is_block(name: &[u8]) -> bool {
    matches!(
        name,
        b"p" | b"div"
            | b"li"
            | b"ul"
            | b"ol"
            | [b'h', b'1'..=b'6' | b'r']
            | b"section"
            | b"article"
            | b"header"
            | b"footer"
            | b"main"
            | b"nav"
            | b"aside"
            | b"blockquote"
            | b"figure"
            | b"figcaption"
            | b"table"
            | b"tr"
            | b"td"
            | b"th"
            | b"tbody"
            | b"thead"
            | b"caption"
            | b"dl"
            | b"dt"
            | b"dd"
            | b"pre"
            | b"form"
            | b"fieldset"
            | b"address"
            | b"center"
            | b"details"
            | b"summary"
            | b"dialog"
            | b"menu"
            | b"hgroup"
            | b"body"
    )
}

/// Whether an element's content is something other than text to read.
fn is_mute(name: &str) -> bool {
    matches!(
        name,
        "script"
            | "style"
            | "title"
            | "svg"
            | "button"
            | "select"
            | "textarea"
            | "template"
            | "iframe"
            | "noscript"
            | "video"
            | "audio"
            | "object"
            | "canvas"
            | "rt"
    )
}

/// The blocks below a node, without the elements that `skip` picks.
pub fn blocks(root: Node<'_>, skip: impl Fn(Node<'_>) -> bool) -> Vec<Block> {
    let mut out = Writer::default();
    let mut open = vec![root];
    let (mut link_end, mut pre_end, mut row_end) = (0, 0, 0);
    let mut index = root.index + 1;
    while index < root.end() {
        while open.pop_if(|element| element.end() <= index).is_some() {
            out.finish();
        }
        let node = root.tree.node(index);
        index += 1;
        if out.block.text.is_empty() {
            (out.block.element, out.block.start) = (open.last().map_or(0, |element| element.index), node.index);
            out.block.opens_with_link = node.index < link_end;
        }
        if let Some(text) = node.own_text() {
            let added = out.words(text, node.index < pre_end);
            out.block.linked += if node.index < link_end { added } else { 0 };
            continue;
        }
        let name = node.name();
        let is_plain_cell = matches!(name, "td" | "th")
            && !node.descendants().take(200).any(|inner| is_block(inner.name().as_bytes()) || inner.name() == "br");
        if is_plain_cell || (node.index < row_end && matches!(name, "td" | "th")) {
            out.gap = Some('\t');
        } else if is_block(name.as_bytes()) && node.index >= row_end {
            out.finish();
            open.push(node);
        }
        let setting = setting::of(node);
        match name {
            _ if is_mute(name) || setting == Typesetting::Hidden || skip(node) => index = node.end(),
            _ if setting != Typesetting::Plain => {
                let text = node.text();
                let is_raised = setting == Typesetting::Raised;
                out.words(
                    if is_raised { typeset::raised(&out.block.text, &text) } else { typeset::gap_in(&text) },
                    false,
                );
                index = node.end();
            }
            "tr" if is_row_of_figures(node) => row_end = node.end(),
            "br" => out.line_break(),
            "a" if node.attribute("href").is_some() => link_end = link_end.max(node.end()),
            "pre" => pre_end = pre_end.max(node.end()),
            _ => {}
        }
    }
    out.finish();
    out.done
}

/// Whether a row is a few labels and counts, which belong on one line even if each is a paragraph.
fn is_row_of_figures(row: Node<'_>) -> bool {
    let is_one_line = |cell: Node<'_>| {
        cell.descendants().filter(|inner| matches!(inner.name(), "p" | "div" | "li" | "br" | "tr" | "td")).count() <= 1
            && !cell.descendants().any(|inner| inner.name() == "br")
    };
    row.end() - row.index < 200 && {
        let cells: Vec<String> = row.children().filter(|cell| cell.own_text().is_none()).map(Node::text).collect();
        cells.len() > 1
            && cells.iter().all(|cell| cell.trim().len() < 40)
            && cells.iter().any(|cell| tallies::is_figure(cell) || tallies::names_harm(cell))
            && row.children().all(is_one_line)
    }
}

/// All the text below a node, with a blank line between blocks.
pub fn plain_text(root: Node<'_>) -> String {
    blocks(root, |_| false).into_iter().map(|block| block.text).collect::<Vec<_>>().join("\n\n")
}

#[derive(Default)]
struct Writer {
    done: Vec<Block>,
    block: Block,
    /// The white space that is due before the next word.
    gap: Option<char>,
}

impl Writer {
    /// Adds text with its white space collapsed, and returns how many bytes that took.
    fn words(&mut self, text: &str, keep_lines: bool) -> usize {
        const GROUPING: [char; 2] = ['\u{A0}', '\u{202F}'];
        let before = self.block.text.len();
        // The digits of one number are not in two elements.
        self.gap = self.gap.map(|gap| if GROUPING.contains(&gap) { ' ' } else { gap });
        for c in text.chars() {
            match c {
                '\n' if keep_lines => self.gap = Some(if self.gap == Some('\n') { '\u{2029}' } else { '\n' }),
                '\u{AD}' | '\u{200B}' | '\u{FEFF}' | '\0' => {}
                // A no-break space between digits groups them: 816 000.
                '\u{A0}' | '\u{202F}'
                    if self.gap.is_none()
                        && self.block.text.len() > before
                        && self.block.text.ends_with(|c: char| c.is_ascii_digit()) =>
                {
                    self.gap = Some(c)
                }
                _ if c.is_whitespace() => self.gap = self.gap.filter(|gap| !GROUPING.contains(gap)).or(Some(' ')),
                _ => {
                    match self.gap.take().filter(|_| !self.block.text.is_empty()) {
                        Some('\u{2029}') => self.block.text.push_str("\n\n"),
                        Some('\u{A0}' | '\u{202F}') if !c.is_ascii_digit() => self.block.text.push(' '),
                        gap => self.block.text.extend(gap),
                    }
                    self.block.text.push(c);
                }
            }
        }
        self.block.text.len() - before
    }

    /// Two line breaks in a row end a paragraph.
    fn line_break(&mut self) {
        if self.gap == Some('\n') { self.finish() } else { self.gap = Some('\n') }
    }

    fn finish(&mut self) {
        self.gap = None;
        if let Some(cap) = self.done.pop_if(|last| typeset::is_drop_cap(&last.text, &self.block.text)) {
            self.block.text.insert_str(0, &cap.text);
        }
        if !self.block.text.is_empty() {
            self.done.push(std::mem::take(&mut self.block));
        }
    }
}
