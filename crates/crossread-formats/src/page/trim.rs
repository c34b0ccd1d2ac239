//! Drops the lines of an article that are worded as furniture: pointers to other stories, credits, appeals.

use rustc_hash::FxHashSet;

use super::vocabulary::{WORDS, ends_sentence};
use crate::markup::{Block, Tree};
use crate::{dates, tallies, text};

/// The words of a text in lower case, for comparing it with another.
pub fn folded(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

pub fn trim<'a>(mut blocks: Vec<&'a Block>, tree: &Tree, title: Option<&str>) -> Vec<&'a Block> {
    let tag = |block: &Block| tree.node(block.element).name();
    let is_heading = |block: &Block| matches!(tag(block).as_bytes(), [b'h', b'1'..=b'6']);
    let title = title.map(folded);
    let mut seen = FxHashSet::default();
    let mut is_dropped: Vec<bool> = blocks
        .iter()
        .map(|block| {
            let is_title = title.as_ref().is_some_and(|title| block.text.len() < 400 && folded(&block.text) == *title);
            // Pages repeat text for other screen sizes and in pull quotes.
            is_title || is_furniture(block) || (block.text.len() > 25 && !seen.insert(block.text.as_str()))
        })
        .collect();
    // "Read more" on a line of its own takes the headline under it along.
    for at in 1..blocks.len() {
        let text = &blocks[at].text;
        is_dropped[at] |= text.len() < 140 && !ends_sentence(text) && is_bare_pointer(blocks[at - 1]);
    }
    // A list at the very end, with a link in every item, points elsewhere.
    let listed = blocks.iter().rev().take_while(|block| tag(block) == "li" || !ends_sentence(&block.text)).count();
    let items: Vec<usize> = (blocks.len() - listed..blocks.len()).filter(|&at| tag(blocks[at]) == "li").collect();
    if listed * 2 < blocks.len() && items.iter().all(|&at| blocks[at].linked * 8 > blocks[at].text.len()) {
        items.into_iter().for_each(|at| is_dropped[at] = true);
    }
    // A heading goes with the list of links under it.
    let heads_links = |at: usize| {
        let is_label = is_heading(blocks[at]) || (blocks[at].text.len() < 50 && !ends_sentence(&blocks[at].text));
        is_label && blocks.get(at + 1).is_some_and(|next| is_dropped[at + 1] && is_link(next))
    };
    let mut keep = (0..blocks.len()).map(|at| !is_dropped[at] && !heads_links(at)).collect::<Vec<_>>().into_iter();
    blocks.retain(|_| keep.next().unwrap_or(false));
    let half = blocks.len() / 2;
    if half > 1 && blocks[..half].iter().map(|block| &block.text).eq(blocks[half..].iter().map(|block| &block.text)) {
        blocks.truncate(half);
    }
    let is_prose = |block: &&Block| {
        let is_tally = block.linked == 0
            && match tag(block) {
                "tr" => block.text.split('\t').skip(1).any(tallies::is_figure) || tallies::names_harm(&block.text),
                _ => block
                    .text
                    .split_once(':')
                    .is_some_and(|(harm, count)| tallies::names_harm(harm) && tallies::is_figure(count)),
            };
        let is_listed = is_tally || (matches!(tag(block), "li" | "tr" | "td" | "pre") && block.text.len() > 20);
        !is_heading(block) && (ends_sentence(&block.text) || block.text.len() > 120 || is_listed)
    };
    let Some(first) = blocks.iter().position(|block| is_prose(block) || block.text.ends_with(':')) else {
        return blocks;
    };
    let last = blocks.iter().rposition(is_prose).unwrap_or(first).max(first);
    blocks[first..=last].to_vec()
}

/// Whether a block is another story's headline and its first few words.
pub fn is_teaser(block: &Block) -> bool {
    let text = block.text.trim_end_matches(']');
    block.opens_with_link && block.linked > 25 && (text.ends_with('…') || text.ends_with("..."))
}

/// Whether a block amends the article. Its figures replace the body's, so it is kept wherever the page puts it.
pub fn is_correction(block: &Block) -> bool {
    let start = block.text[..block.text.floor_char_boundary(60)].to_lowercase();
    ends_sentence(&block.text)
        && block.text.len() > 30
        && WORDS.corrections.opens(start.trim_start_matches(['•', '(', '[', '*', ' ']))
}

pub fn is_bare_pointer(block: &Block) -> bool {
    block.text.len() < 30
        && WORDS.pointers.has(block.text.trim_matches(|c: char| !c.is_alphanumeric()).to_lowercase().as_str())
}

fn is_link(block: &Block) -> bool {
    block.linked * 10 > block.text.len() * 8
}

pub fn is_furniture(block: &Block) -> bool {
    if is_link(block) && !(ends_sentence(&block.text) && block.linked + 3 < block.text.len()) {
        return true;
    } else if block.text.len() > 320 {
        return false;
    }
    let lower = block.text.to_lowercase().replace('’', "'");
    let bare = lower.trim_matches(|c: char| !c.is_alphanumeric());
    let label =
        bare.split([':', '|', '–', '—', '>', '»', '\n']).next().unwrap_or("").split(" - ").next().unwrap_or("").trim();
    let is_pointer = WORDS.pointers.has(label)
        && (label.contains(' ') || block.linked > 0 || label == bare || !ends_sentence(&lower));
    let is_quoted = lower.contains(['“', '"']) || lower.contains(" said");
    let is_follow = bare.starts_with("follow ") && WORDS.networks.occurs_in(bare);
    let is_counter = matches!(bare.split(' ').collect::<Vec<_>>()[..], ["image" | "photo" | "slide", _, "of", _]);
    is_pointer
        || is_follow
        || is_counter
        || is_teaser(block)
        || bare.is_empty()
        || WORDS.labels.has(bare)
        || WORDS.credits.opens(&lower)
        || (block.linked * 2 > block.text.len() && WORDS.pointers.opens(bare))
        || (!is_quoted && WORDS.appeals.occurs_in(&lower))
        || (lower.len() < 100 && (text::byline(&block.text).is_some() || dates::is_date_line(&block.text)))
}
