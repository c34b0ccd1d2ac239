//! One flat tree for HTML and XML, and its text as blocks.
//!
//! Nodes lie in document order and know where their subtree ends, so no walk needs recursion.

mod blocks;
mod html;
mod setting;
mod xml;

use crate::tidy;
use std::borrow::Cow;
use std::ops::Range;

pub use blocks::{Block, blocks, is_block, plain_text};
pub use html::parse as html;
use rustc_hash::FxHashMap;
pub use setting::declared;
pub use xml::parse as xml;

/// Elements below this depth become siblings, as in browsers.
const DEPTH: usize = 512;

/// A parsed document. Node 0 is a root above everything.
pub struct Tree {
    nodes: Vec<NodeData>,
    attributes: Vec<(Slice, Slice)>,
    strings: String,
    /// How the page's style sheets set each class.
    classes: FxHashMap<String, Vec<setting::Rule>>,
    /// The elements that were still open where some XML broke off.
    unclosed: Vec<u32>,
}

/// A range of `strings` or of `attributes`. No input is as large as 4 GB.
#[derive(Clone, Copy, Default)]
struct Slice(u32, u32);

impl Slice {
    fn range(self) -> Range<usize> {
        self.0 as usize..self.1 as usize
    }
}

struct NodeData {
    /// An element's name, or a text node's text.
    string: Slice,
    is_text: bool,
    attributes: Slice,
    parent: u32,
    end: u32,
}

impl Tree {
    pub fn root(&self) -> Node<'_> {
        self.node(0)
    }

    pub fn node(&self, index: usize) -> Node<'_> {
        Node { tree: self, index }
    }

    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    fn string(&self, slice: Slice) -> &str {
        self.strings.get(slice.range()).unwrap_or("")
    }
}

/// An element or a run of text.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    tree: &'a Tree,
    /// The place in document order.
    pub index: usize,
}

impl<'a> Node<'a> {
    fn data(self) -> &'a NodeData {
        &self.tree.nodes[self.index]
    }

    /// The element's name with its prefix; empty for text.
    pub fn name(self) -> &'a str {
        if self.data().is_text { "" } else { self.tree.string(self.data().string) }
    }

    pub fn local_name(self) -> &'a str {
        without_prefix(self.name())
    }

    /// Whether the file broke off within this element.
    pub fn is_cut(self) -> bool {
        self.tree.unclosed.contains(&(self.index as u32))
    }

    /// The text of a text node.
    pub fn own_text(self) -> Option<&'a str> {
        self.data().is_text.then(|| self.tree.string(self.data().string))
    }

    pub fn attributes(self) -> impl Iterator<Item = (&'a str, &'a str)> {
        let tree = self.tree;
        tree.attributes[self.data().attributes.range()]
            .iter()
            .map(|&(name, value)| (tree.string(name), tree.string(value)))
    }

    pub fn attribute(self, name: &str) -> Option<&'a str> {
        self.attributes().find(|(found, _)| *found == name).map(|(_, value)| value)
    }

    /// An attribute, whatever its prefix.
    pub fn local_attribute(self, name: &str) -> Option<&'a str> {
        self.attributes().find(|(found, _)| without_prefix(found) == name).map(|(_, value)| value)
    }

    /// The index after the last descendant.
    pub fn end(self) -> usize {
        self.data().end as usize
    }

    /// Whether the node at an index is this one or lies below it.
    pub fn holds(self, index: usize) -> bool {
        (self.index..self.end()).contains(&index)
    }

    pub fn parent(self) -> Option<Self> {
        (self.index > 0).then(|| self.tree.node(self.data().parent as usize))
    }

    /// This node, its parent, and so on up to the root.
    pub fn lineage(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |node| node.parent())
    }

    pub fn children(self) -> impl Iterator<Item = Self> {
        let within = move |index| (index < self.end()).then(|| self.tree.node(index));
        std::iter::successors(within(self.index + 1), move |child| within(child.end()))
    }

    pub fn later_siblings(self) -> impl Iterator<Item = Self> {
        self.parent().into_iter().flat_map(Node::children).skip_while(move |sibling| sibling.index <= self.index)
    }

    pub fn descendants(self) -> impl Iterator<Item = Self> {
        (self.index + 1..self.end()).map(move |index| self.tree.node(index))
    }

    pub fn child(self, name: &str) -> Option<Self> {
        self.children().find(|child| child.name() == name)
    }

    /// The elements below this one that pass a test, leaving out those inside one that has passed.
    pub fn outermost(self, test: impl Fn(Node<'a>) -> bool) -> impl Iterator<Item = Self> {
        let mut next = self.index + 1;
        std::iter::from_fn(move || {
            let found = (next..self.end()).map(|index| self.tree.node(index)).find(|&node| test(node))?;
            next = found.end();
            Some(found)
        })
    }

    /// All the text below, as it stands.
    pub fn text(self) -> String {
        self.descendants().filter_map(Node::own_text).collect()
    }

    /// What a person would read below, on one line, unless it is blank.
    pub fn seen(self) -> Option<String> {
        tidy::field(&plain_text(self))
    }

    /// All the text below on one line, unless it is blank.
    pub fn field(self) -> Option<String> {
        tidy::field(&self.text())
    }
}

fn without_prefix(name: &str) -> &str {
    name.rsplit(':').next().unwrap_or(name)
}

/// Whether a text that may be plain has HTML's tags, and not just "visibility was <ten metres".
pub fn has_tags(text: &str) -> bool {
    text.split('<').skip(1).filter_map(|rest| rest.split_once('>')).any(|(tag, _)| {
        let name = tag.split([' ', '/', '\n']).next().unwrap_or("").to_ascii_lowercase();
        let is_end = tag.strip_prefix('/').is_some_and(|name| name.bytes().all(|byte| byte.is_ascii_alphanumeric()));
        is_end || ["p", "br", "hr", "img", "li", "div"].contains(&name.as_str())
    })
}

/// A text without tags, with the characters that its entities stand for.
pub fn unescaped(text: &str) -> Cow<'_, str> {
    let is_entity = |rest: &str| {
        let name = rest.split_once(';').map_or("", |(name, _)| name);
        (2..12).contains(&name.len()) && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'#')
    };
    let has_entity = text.split('&').skip(1).any(is_entity);
    if has_entity { html(&text.replace('<', "&lt;")).root().text().into() } else { text.into() }
}

/// Grows a tree from a parser's events.
struct Builder {
    nodes: Vec<NodeData>,
    attributes: Vec<(Slice, Slice)>,
    /// Bytes, because a tokenizer may deliver a character in parts.
    strings: Vec<u8>,
    open: Vec<u32>,
}

impl Builder {
    fn new(capacity: usize) -> Self {
        let root =
            NodeData { string: Slice::default(), is_text: false, attributes: Slice::default(), parent: 0, end: 1 };
        Self { nodes: vec![root], attributes: Vec::new(), strings: Vec::with_capacity(capacity), open: vec![0] }
    }

    fn store(&mut self, bytes: &[u8]) -> Slice {
        let start = self.strings.len() as u32;
        self.strings.extend_from_slice(bytes);
        Slice(start, self.strings.len() as u32)
    }

    fn push(&mut self, string: &[u8], is_text: bool) {
        let (string, parent) = (self.store(string), self.open.last().copied().unwrap_or(0));
        let attributes = Slice(self.attributes.len() as u32, self.attributes.len() as u32);
        self.nodes.push(NodeData { string, is_text, attributes, parent, end: self.nodes.len() as u32 + 1 });
    }

    /// Adds an element. Unless it is entered, it stays empty.
    fn element(&mut self, name: &[u8]) {
        self.push(name, false);
    }

    /// Adds an attribute to the element just added.
    fn attribute(&mut self, name: &[u8], value: &[u8]) {
        let pair = (self.store(name), self.store(value));
        self.attributes.push(pair);
        if let Some(element) = self.nodes.last_mut() {
            element.attributes.1 += 1;
        }
    }

    /// Puts what follows inside the element just added.
    fn enter(&mut self) {
        if self.open.len() < DEPTH {
            self.open.push(self.nodes.len() as u32 - 1);
        }
    }

    fn text(&mut self, bytes: &[u8]) {
        match self.nodes.last_mut() {
            Some(last) if last.is_text && Some(&last.parent) == self.open.last() => {
                self.strings.extend_from_slice(bytes);
                last.string.1 = self.strings.len() as u32;
            }
            _ => self.push(bytes, true),
        }
    }

    /// The name of the open element at a depth.
    fn name_at(&self, depth: usize) -> &[u8] {
        &self.strings[self.nodes[self.open[depth] as usize].string.range()]
    }

    /// The depth of the innermost open element that is `wanted`, looking no further out than a `barrier`.
    fn find_open(&self, wanted: impl Fn(&[u8]) -> bool, barrier: impl Fn(&[u8]) -> bool) -> Option<usize> {
        let stop =
            (1..self.open.len()).rev().find(|&depth| wanted(self.name_at(depth)) || barrier(self.name_at(depth)));
        stop.filter(|&depth| wanted(self.name_at(depth)))
    }

    /// Closes the open element at a depth, and all inside it.
    fn close(&mut self, depth: usize) {
        let end = self.nodes.len() as u32;
        for index in self.open.drain(depth..) {
            self.nodes[index as usize].end = end;
        }
    }

    fn finish(mut self) -> Tree {
        self.close(0);
        let strings = String::from_utf8(self.strings).unwrap_or_default();
        Tree {
            nodes: self.nodes,
            attributes: self.attributes,
            strings,
            classes: FxHashMap::default(),
            unclosed: Vec::new(),
        }
    }
}
