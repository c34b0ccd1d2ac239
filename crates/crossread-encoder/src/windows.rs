//! Chooses the sentences that the encoder reads, and packs them into windows behind the headline and the lead, as
//! `training/labeller/windows.py` does.

use crate::Text;
use crate::pieces::{Piece, SEPARATOR, START, Vocabulary};

/// How many pieces a window's body holds, how many of the headline are read, and how many precede a later body.
const BODY: usize = 256;
const TITLE: usize = 36;
const CONTEXT: usize = 56;
/// No more of a longer headline is cut into pieces.
const TITLE_BYTES: usize = 1024;
/// A report is read for this many windows, which hold some 10,000 words of telling sentences.
pub const MOST_WINDOWS: usize = 64;

pub(crate) struct Window {
    pub ids: Vec<u16>,
    /// How many pieces stand before the body.
    pub head: usize,
    pub body: Vec<Piece>,
}

pub(crate) struct Layout {
    /// The headline's pieces, which follow the start mark of the first window.
    pub title: Vec<Piece>,
    /// At least one.
    pub windows: Vec<Window>,
    /// The byte from which the text was left unread, if it was too long.
    pub cut_at: Option<usize>,
}

pub(crate) fn lay_out(text: &Text<'_>, vocabulary: &Vocabulary) -> Layout {
    let (bodies, cut_at) = bodies(text, vocabulary);
    let mut title = vocabulary.cut(text.title, 0..text.title.floor_char_boundary(TITLE_BYTES), &[]);
    title.truncate(TITLE);
    let context: Vec<_> = title.iter().chain(&bodies[0]).take(CONTEXT).cloned().collect();
    let window = |(at, body): (usize, Vec<Piece>)| {
        let head = if at == 0 { &title } else { &context };
        let mut ids = vec![START];
        for part in [head, &body] {
            ids.extend(part.iter().map(|piece| piece.id).chain([SEPARATOR]));
        }
        Window { ids, head: head.len() + 2, body }
    };
    let windows = bodies.into_iter().enumerate().map(window).collect();
    Layout { title, windows, cut_at }
}

fn bodies(text: &Text<'_>, vocabulary: &Vocabulary) -> (Vec<Vec<Piece>>, Option<usize>) {
    let (mut bodies, mut body) = (Vec::new(), Vec::new());
    for sentence in &text.sentences {
        let pieces = vocabulary.cut(text.text, sentence.bytes.clone(), &text.stand_ins);
        if !sentence.needed && !vocabulary.is_telling(&pieces) {
            continue;
        }
        for some in pieces.chunks(BODY) {
            if body.len() + some.len() > BODY {
                bodies.push(std::mem::take(&mut body));
            }
            if bodies.len() == MOST_WINDOWS {
                return (bodies, Some(some[0].bytes.start));
            }
            body.extend_from_slice(some);
        }
    }
    bodies.push(body);
    (bodies, None)
}
