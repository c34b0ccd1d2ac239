//! Finds the article among everything else on a page.
//!
//! Prose counts towards the elements around it, less with each level, and the element with the most is the
//! core. The body grows from there to take in paragraphs that are set just as the core's are, and then
//! loses what is marked or worded as furniture.

use rustc_hash::FxHashMap;

use super::trim;
use super::vocabulary::{Purpose, purpose};
use crate::markup::{self, Block, Node, Tree};
use crate::tallies;

/// How much of its children's prose counts for an element that holds more than one of them.
const DECAY: f64 = 0.66;
/// What is left of prose that lies inside furniture, or inside comments.
const IN_FURNITURE: f64 = 0.25;
const IN_COMMENTS: f64 = 0.08;
/// More prose than a standfirst or a caption has.
const PASSAGE: f64 = 330.0;

/// A page's blocks, and what is known about its elements.
pub struct Layout<'a> {
    pub tree: &'a Tree,
    pub blocks: Vec<Block>,
    purposes: Vec<Purpose>,
    /// For each element, the prose inside it.
    prose: Vec<f64>,
    /// For each element, whether it is set apart.
    aside: Vec<bool>,
}

/// How much a block looks like a paragraph of an article.
fn prose(block: &Block) -> f64 {
    let plain = block.text.len().saturating_sub(block.linked) as f64;
    let weight = match () {
        () if trim::is_teaser(block) => 0.15,
        () if super::vocabulary::ends_sentence(&block.text) => 1.0,
        () => 0.4,
    };
    if block.linked * 2 > block.text.len() { 0.0 } else { (plain - 20.0).clamp(0.0, 1500.0) * weight }
}

impl<'a> Layout<'a> {
    pub fn new(tree: &'a Tree) -> Self {
        let purposes: Vec<Purpose> = (0..tree.len()).map(|index| purpose(tree.node(index))).collect();
        let is_aside = |node: Node<'_>| purposes[node.index] >= Purpose::Furniture && is_inline_aside(node);
        let blocks = markup::blocks(tree.root(), is_aside);
        let mut sums = vec![0.0; tree.len()];
        blocks.iter().for_each(|block| sums[block.element] += prose(block));
        for node in (1..tree.len()).rev().map(|index| tree.node(index)) {
            sums[node.parent().map_or(0, |parent| parent.index)] += sums[node.index];
        }
        let mut layout = Self { tree, blocks, purposes, prose: sums, aside: Vec::new() };
        layout.aside = (0..tree.len()).map(|index| layout.is_aside(tree.node(index))).collect();
        layout
    }

    /// The element that holds the article. `headline` is the index of the headline's element.
    pub fn article(&self, headline: Option<usize>) -> Node<'a> {
        let core = self.core(headline);
        // A story of one paragraph may still have a table or a list beside it.
        let core = core.parent().filter(|_| core.name() == "p").unwrap_or(core);
        self.grown(core, headline)
    }

    fn core(&self, headline: Option<usize>) -> Node<'a> {
        let tree = self.tree;
        let holds_headline = |node: Node<'_>| headline.is_some_and(|index| node.holds(index));
        let factor = |node: Node<'_>| match self.purposes[node.index] {
            Purpose::Furniture | Purpose::Comments if holds_headline(node) => 1.0,
            Purpose::Furniture => IN_FURNITURE,
            Purpose::Comments => IN_COMMENTS,
            _ => 1.0,
        };
        // For each element: the prose of its own blocks, and the scores and number of its children.
        let mut own = vec![0.0; tree.len()];
        let mut below = vec![(0.0, 0.0f64); tree.len()];
        self.blocks.iter().for_each(|block| own[block.element] += prose(block));
        let mut scores = vec![0.0; tree.len()];
        for node in (0..tree.len()).rev().filter(|&index| self.prose[index] > 0.0).map(|index| tree.node(index)) {
            let (sum, most) = below[node.index];
            scores[node.index] = own[node.index] + sum;
            // A paragraph counts in full for its parent, and so does the one child of a mere wrapper.
            let is_single = most >= sum && (own[node.index] == 0.0 || sum == 0.0);
            let passed = scores[node.index] * factor(node) * if is_single { 1.0 } else { DECAY };
            if let Some(parent) = node.parent() {
                let entry = &mut below[parent.index];
                *entry = (entry.0 + passed, entry.1.max(passed));
            }
        }
        let mut standing = vec![1.0; tree.len()];
        let mut best = (0.0, tree.root());
        for node in (1..tree.len()).filter(|&index| self.prose[index] > 0.0).map(|index| tree.node(index)) {
            let inherited: f64 = standing[node.parent().map_or(0, |parent| parent.index)];
            standing[node.index] = inherited.min(factor(node));
            let named = if self.purposes[node.index] == Purpose::Body { 1.4 } else { 1.0 };
            let placed = match headline {
                Some(headline) if node.end() <= headline => 0.5,
                // An article that follows another's headline is the next story.
                Some(headline) if node.lineage().any(|above| above.name() == "article" && !above.holds(headline)) => {
                    0.8
                }
                _ => 1.0,
            };
            let score = scores[node.index] * standing[node.index] * named * placed;
            if score >= best.0 {
                best = (score, node);
            }
        }
        best.1
    }

    /// The ancestor of the core that holds the rest of an article that advertisements or pictures cut into parts.
    fn grown(&self, core: Node<'a>, headline: Option<usize>) -> Node<'a> {
        let mut styles: FxHashMap<u64, f64> = FxHashMap::default();
        for block in self.blocks_in(core) {
            *styles.entry(self.style(block)).or_default() += prose(block);
        }
        let style = styles.into_iter().max_by(|a, b| a.1.total_cmp(&b.1).then(a.0.cmp(&b.0))).map(|(style, _)| style);
        let mut article = core;
        let mut inner = core;
        for outer in core.lineage().skip(1).take(6) {
            let is_whole = inner.name() == "article" && headline.is_none_or(|index| inner.holds(index));
            if is_whole || outer.index == 0 {
                break;
            }
            let beside = self
                .blocks_in(outer)
                .iter()
                .filter(|block| !inner.holds(block.start) && self.is_open(block, outer, core));
            let (alike, other) =
                beside.fold((0.0, 0.0), |(alike, other), block| match Some(self.style(block)) == style {
                    true => (alike + prose(block), other),
                    false => (alike, other + prose(block)),
                });
            if alike > 40.0 && alike > other * 0.5 {
                article = outer;
            }
            inner = outer;
        }
        article
    }

    /// A fingerprint of how a block is set: the tags and first classes of its element and the two around it.
    fn style(&self, block: &Block) -> u64 {
        use std::hash::{Hash, Hasher};
        let mut hasher = rustc_hash::FxHasher::default();
        let mut classes = 0;
        for node in self.tree.node(block.element).lineage().take(4) {
            let class = node.attribute("class").and_then(|class| class.split_ascii_whitespace().next());
            (node.name(), class).hash(&mut hasher);
            classes += usize::from(class.is_some());
            // A class that says "paragraph" is the page's own word for one, wherever it stands.
            if (classes > 0 && node.index != block.element) || class.is_some_and(|class| class.contains("aragraph")) {
                break;
            }
        }
        hasher.finish()
    }

    pub fn blocks_in(&self, element: Node<'_>) -> &[Block] {
        let at = |index| self.blocks.partition_point(|block| block.start < index);
        &self.blocks[at(element.index)..at(element.end())]
    }

    /// Whether nothing between a block and the article is furniture. What holds most of the article is none.
    fn is_open(&self, block: &Block, article: Node<'_>, core: Node<'_>) -> bool {
        let mut between = self.tree.node(block.element).lineage().take_while(|node| node.index > article.index);
        between.all(|node| !self.aside[node.index] || self.prose[node.index] > self.prose[core.index] * 0.6)
    }

    /// The paragraphs of an article, without its furniture.
    pub fn paragraphs(&self, article: Node<'_>, headline: Option<usize>, title: Option<&str>) -> Vec<&Block> {
        let mut open: Vec<&Block> =
            self.blocks_in(article).iter().filter(|block| self.is_open(block, article, article)).collect();
        if let Some(headline) = headline {
            let above = open.partition_point(|block| block.start < headline);
            let sum = |blocks: &[&Block]| blocks.iter().copied().map(prose).sum::<f64>();
            // What stands above a headline is a ticker or the story before, unless the headline is a lesser one.
            if sum(&open[above..]) > sum(&open[..above]).min(2.0 * PASSAGE) {
                open.drain(..above);
            }
            open.splice(..0, self.opening(article, headline));
            open.extend(self.sequel(article));
        }
        let mut paragraphs = trim::trim(open, self.tree, title);
        let standfirst = headline.and_then(|headline| self.standfirst(headline, &paragraphs));
        paragraphs.splice(..0, standfirst);
        let last = paragraphs.last().map_or(article.index, |block| block.start);
        let below = &self.blocks[self.blocks.partition_point(|block| block.start <= last)..];
        let is_comment = |block: &Block| {
            self.tree.node(block.element).lineage().any(|node| self.purposes[node.index] == Purpose::Comments)
        };
        let corrections = below.iter().take(12).filter(|block| trim::is_correction(block) && !is_comment(block));
        paragraphs.extend(corrections.filter(|_| headline.is_some()));
        paragraphs
    }

    /// A line under the headline that tells of casualties. It is often updated before the text is.
    fn standfirst(&self, headline: usize, paragraphs: &[&Block]) -> Option<&Block> {
        let first = paragraphs.first()?.start;
        let below = &self.blocks[self.blocks.partition_point(|block| block.start < self.tree.node(headline).end())..];
        below.iter().take(3).take_while(|block| block.start < first).find(|block| {
            let mut around = self.tree.node(block.element).lineage().take_while(|node| !node.holds(headline));
            tallies::names_harm(&block.text)
                && block.text.split(' ').count() > 3
                && !trim::is_furniture(block)
                && paragraphs.iter().all(|paragraph| paragraph.text != block.text)
                && around.all(|node| !self.aside[node.index] || node.name() == "header")
        })
    }

    /// The first paragraphs, where a page sets them apart between the headline and the rest. They hold the toll.
    fn opening(&self, article: Node<'_>, headline: usize) -> Vec<&Block> {
        let Some(both) = article.lineage().find(|node| node.holds(headline)) else { return Vec::new() };
        let at = |index| self.blocks.partition_point(|block| block.start < index);
        let between = self.blocks.get(at(self.tree.node(headline).end())..at(article.index)).unwrap_or_default();
        let is_paragraph = |block: &&Block| {
            matches!(self.tree.node(block.element).name(), "p" | "div")
                && super::vocabulary::ends_sentence(&block.text)
                && !trim::is_teaser(block)
                && self.is_open(block, both, article)
        };
        let found: Vec<&Block> = between.iter().filter(is_paragraph).collect();
        let is_passage = (found.len() > 1 && found.iter().copied().map(prose).sum::<f64>() > PASSAGE)
            || found.iter().any(|block| tallies::names_harm(&block.text));
        if is_passage && between.len() < 60 { found } else { Vec::new() }
    }

    /// The paragraphs of further containers of running text, where only advertisements and boxes come between.
    fn sequel(&self, article: Node<'_>) -> Vec<&Block> {
        let (mut found, mut is_interrupted) = (Vec::new(), false);
        let within = article.lineage().take(3).take_while(|node| !matches!(node.name(), "article" | "main" | "body"));
        for next in within.flat_map(Node::later_siblings).filter(|node| node.own_text().is_none()).take(40) {
            let is_text = |block: &&Block| self.is_open(block, next, article) && !trim::is_furniture(block);
            let blocks: Vec<&Block> = self.blocks_in(next).iter().filter(is_text).collect();
            if self.purposes[next.index] == Purpose::Comments || matches!(next.name(), "article" | "footer") {
                break;
            } else if self.aside[next.index] || blocks.is_empty() {
                is_interrupted = true;
                continue;
            }
            let is_running = |block: &&Block| {
                self.tree.node(block.element).name() == "p" && super::vocabulary::ends_sentence(&block.text)
            };
            let is_prose =
                is_running(&blocks[0]) && blocks.iter().copied().filter(is_running).count() * 2 > blocks.len();
            let is_body =
                self.purposes[next.index] == Purpose::Body || blocks.iter().any(|it| tallies::names_harm(&it.text));
            if is_prose && (is_interrupted || is_body) {
                found.extend(blocks);
            } else if self.prose[next.index] > PASSAGE {
                break;
            } else {
                is_interrupted = true;
            }
        }
        found
    }

    /// Whether an element is set apart from the text around it.
    fn is_aside(&self, node: Node<'_>) -> bool {
        match node.name() {
            "figure" if !node.descendants().take(50).any(|inner| matches!(inner.name(), "table" | "blockquote")) => {
                true
            }
            "header" | "form" => true,
            "div" | "section" if self.purposes[node.index] == Purpose::Furniture => !self.is_continuation(node),
            _ => self.purposes[node.index] >= Purpose::Furniture,
        }
    }

    /// Whether an element is nothing but running text, whatever it is called: the part behind "Read more".
    fn is_continuation(&self, node: Node<'_>) -> bool {
        let blocks = self.blocks_in(node);
        self.prose[node.index] > 3.0 * PASSAGE && blocks.len() < 500 && {
            let is_running = |block: &&Block| {
                let element = self.tree.node(block.element);
                let is_near = element.lineage().take(3).any(|above| above.index == node.index);
                element.name() == "p" && is_near && super::vocabulary::ends_sentence(&block.text) && prose(block) > 20.0
            };
            let running = blocks.iter().filter(is_running).count();
            running >= 5 && running * 4 >= blocks.len() * 3
        }
    }
}

/// Whether an inline element marked as furniture is such, and not a name or a date within a sentence.
fn is_inline_aside(node: Node<'_>) -> bool {
    let is_text = |node: Node<'_>| node.own_text().is_some_and(|text| !text.trim().is_empty());
    let is_hidden = node.attributes().any(|(name, value)| {
        name == "hidden"
            || value.contains("hidden")
            || value.contains("sr-only")
            || value.contains("screen-reader")
            || value.contains("none")
            || value.contains("clip:")
    });
    let is_figure = |text: &str, at: fn(&str) -> Option<char>| at(text).is_some_and(|c| c.is_ascii_digit());
    let before =
        node.parent().and_then(|parent| parent.children().take(12).take_while(|it| it.index < node.index).last());
    let joins_figures =
        before.and_then(Node::own_text).is_some_and(|text| is_figure(text, |it| it.chars().next_back()))
            && node.descendants().find_map(Node::own_text).is_some_and(|text| is_figure(text, |it| it.chars().next()));
    let in_sentence = node.parent().is_some_and(|parent| parent.children().take(12).any(is_text));
    !markup::is_block(node.name().as_bytes())
        && node.end() - node.index < 40
        && (is_hidden || joins_figures || !in_sentence)
}
