//! Cuts sentences into the pieces that each make one claim.
//!
//! A news sentence holds several, and its embedding is a blur of them all.

use std::ops::Range;

use crossread_syntax::Pos;

use crate::check::text::{Text, Word};

/// A piece needs this many telling words to mean something by itself.
const LEAST_WORDS: usize = 3;

/// The pieces of a passage, as ranges of the text's words, without the words that attribute them.
pub fn pieces(text: &Text<'_>, passage: usize) -> Vec<Range<usize>> {
    let all = text.passages[passage].words.clone();
    let words = &text.words;
    let is_verb = |word: &Word| {
        word.entry.can_be(Pos::PAST | Pos::AUXILIARY) || (word.entry.can_be(Pos::GERUND) && !word.capital)
    };
    let opens = |at: usize| {
        let word = &words[at];
        let joins_verbs = word.entry.can_be(Pos::CONJUNCTION) && words[at + 1..all.end].iter().take(2).any(is_verb);
        let subordinates =
            word.entry.can_be(Pos::SUBORDINATOR | Pos::RELATIVE) && !matches!(&*word.written, "as" | "than");
        word.after_pause || joins_verbs || subordinates || word.said_in != words[at - 1].said_in
    };
    let starts = std::iter::once(all.start).chain((all.start + 1..all.end).filter(|&at| opens(at)));
    let bounds: Vec<usize> = starts.chain([all.end]).collect();
    let telling = |piece: &Range<usize>| words[piece.clone()].iter().filter(|word| word.content).count();
    let mut pieces: Vec<Range<usize>> = Vec::new();
    for piece in
        bounds.windows(2).map(|pair| pair[0]..pair[1]).filter(|piece| !words[piece.clone()].iter().any(|word| word.cue))
    {
        match pieces.last_mut() {
            Some(last) if last.end == piece.start && (telling(last) < LEAST_WORDS || telling(&piece) < LEAST_WORDS) => {
                last.end = piece.end
            }
            _ => pieces.push(piece),
        }
    }
    pieces.retain(|piece| telling(piece) >= LEAST_WORDS - 1);
    for piece in &mut pieces {
        piece.end -= usize::from(words[piece.end - 1].entry.can_be(Pos::CONJUNCTION));
        piece.start +=
            usize::from(words[piece.start].entry.can_be(Pos::CONJUNCTION | Pos::SUBORDINATOR | Pos::RELATIVE));
    }
    pieces
}
