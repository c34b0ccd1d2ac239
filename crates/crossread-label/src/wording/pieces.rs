//! Cuts sentences into the pieces that each make one claim.
//!
//! A news sentence holds several, and its embedding is a blur of them all.

use std::ops::Range;

use crossread_find::Pos;
use crossread_model::wording::Word;

use super::Spelling;

/// A piece needs this many telling words to mean something by itself.
const LEAST_WORDS: usize = 3;

/// The pieces of a passage, as ranges of the text's words, without the words that attribute them.
pub(super) fn find(words: &[Word], spellings: &[Spelling<'_>], all: Range<usize>) -> Vec<Range<usize>> {
    let is_verb = |at: usize| {
        let entry = spellings[at].entry;
        entry.can_be(Pos::PAST | Pos::AUXILIARY) || (entry.can_be(Pos::GERUND) && !words[at].capital)
    };
    let opens = |at: usize| {
        let Spelling { text, entry, .. } = &spellings[at];
        let joins_verbs = entry.can_be(Pos::CONJUNCTION) && (at + 1..all.end).take(2).any(is_verb);
        let subordinates = entry.can_be(Pos::SUBORDINATOR | Pos::RELATIVE) && !matches!(&**text, "as" | "than");
        words[at].after_pause || joins_verbs || subordinates || words[at].said_in != words[at - 1].said_in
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
        piece.end -= usize::from(spellings[piece.end - 1].entry.can_be(Pos::CONJUNCTION));
        piece.start +=
            usize::from(spellings[piece.start].entry.can_be(Pos::CONJUNCTION | Pos::SUBORDINATOR | Pos::RELATIVE));
    }
    pieces
}
