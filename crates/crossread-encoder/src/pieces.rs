//! Cuts text into the encoder's word pieces, as `training/labeller/pieces.py` does.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::tensors::Tensors;

pub(crate) const START: u16 = 1;
pub(crate) const SEPARATOR: u16 = 2;
const UNKNOWN: u16 = 3;
/// The first ids are marks, which no text can spell.
const MARKS: usize = 4;
const WORD_START: char = '▁';
const LONGEST_PIECE: usize = 17;
const UNKNOWN_SCORE: f64 = -30.0;

#[derive(Debug, Clone)]
pub(crate) struct Piece {
    pub id: u16,
    pub bytes: Range<usize>,
}

pub(crate) struct Vocabulary {
    ids: FxHashMap<&'static str, u16>,
    /// Each piece's log chance.
    scores: Vec<f32>,
    /// How much each piece speaks for a sentence holding a label. The start mark's is the base rate.
    gate: Vec<f32>,
}

impl Vocabulary {
    pub fn load(tensors: &Tensors) -> Self {
        let spellings = str::from_utf8(tensors.bytes("vocabulary.pieces")).expect("the trainer writes UTF-8");
        Self {
            ids: spellings.split('\n').zip(0..=u16::MAX).skip(MARKS).collect(),
            scores: tensors.floats("vocabulary.scores"),
            gate: tensors.floats("vocabulary.gate"),
        }
    }

    /// Whether a sentence is likely enough to hold a label to be worth reading.
    pub fn is_telling(&self, sentence: &[Piece]) -> bool {
        let mut ids: Vec<_> = sentence.iter().map(|piece| piece.id).chain([START]).collect();
        ids.sort_unstable();
        ids.dedup();
        ids.iter().map(|&id| self.gate[usize::from(id)]).sum::<f32>() >= 0.0
    }

    /// The pieces of one sentence. One in capitals is read in lower case, as the base model knows few such.
    pub fn cut(&self, text: &str, sentence: Range<usize>, stand_ins: &[(Range<usize>, &str)]) -> Vec<Piece> {
        let mut letters = Vec::with_capacity(sentence.len());
        let mut stand_ins = &stand_ins[stand_ins.partition_point(|(bytes, _)| bytes.start < sentence.start)..];
        let mut at = sentence.start;
        while let Some(letter) = text.get(at..sentence.end).and_then(|rest| rest.chars().next()) {
            match stand_ins {
                [(bytes, words), later @ ..] if bytes.start == at => {
                    letters.extend(words.chars().map(|letter| (letter, bytes.clone())));
                    (at, stand_ins) = (bytes.end, later);
                }
                _ => {
                    letters.push((plain(letter), at..at + letter.len_utf8()));
                    at += letter.len_utf8();
                }
            }
        }
        if letters.iter().all(|(letter, _)| letter.is_ascii() && !letter.is_ascii_lowercase()) {
            letters.iter_mut().for_each(|(letter, _)| letter.make_ascii_lowercase());
        }
        let words = letters.split(|(letter, _)| letter.is_whitespace()).filter(|word| !word.is_empty());
        words.flat_map(|word| self.cut_word(word)).collect()
    }

    /// The likeliest way to spell a word in pieces.
    fn cut_word(&self, word: &[(char, Range<usize>)]) -> Vec<Piece> {
        let spelling: String = [WORD_START].into_iter().chain(word.iter().map(|&(letter, _)| letter)).collect();
        let edges: Vec<_> = spelling.char_indices().map(|(at, _)| at).chain([spelling.len()]).collect();
        // For each edge, the best score up to it, and the start and the id of the last piece.
        let mut best = vec![(f64::NEG_INFINITY, 0, UNKNOWN); edges.len()];
        best[0].0 = 0.0;
        for start in 0..edges.len() {
            for end in (start + 1..edges.len()).take(LONGEST_PIECE) {
                let (id, score) = match self.ids.get(&spelling[edges[start]..edges[end]]) {
                    Some(&id) => (id, f64::from(self.scores[usize::from(id)])),
                    None if end == start + 1 => (UNKNOWN, UNKNOWN_SCORE),
                    None => continue,
                };
                if best[start].0 + score > best[end].0 {
                    best[end] = (best[start].0 + score, start, id);
                }
            }
        }
        let (mut pieces, mut end) = (Vec::new(), edges.len() - 1);
        while end > 0 {
            let (_, start, id) = best[end];
            let first = word[start.saturating_sub(1)].1.start;
            pieces.push(Piece { id, bytes: first..end.checked_sub(2).map_or(first, |last| word[last].1.end) });
            end = start;
        }
        pieces.reverse();
        pieces
    }
}

fn plain(letter: char) -> char {
    match letter {
        '‘' | '’' | '`' => '\'',
        '“' | '”' => '"',
        other => other,
    }
}
