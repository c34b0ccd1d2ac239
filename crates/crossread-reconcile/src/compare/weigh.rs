//! Sets every side beside the one that is taken as current: it fits, is replaced, or disputes it.
//!
//! The work follows the number of different figures, and not the number of reports.

use super::claim::Claim;
use super::dispute::Question;
use super::doc::distinct;
use super::lines;
use super::side::{Course, Side, Standing};

/// A side is set beside at most this many others.
pub(super) const RIVALS: usize = 48;

/// The claims about one quantity, weighed.
pub(crate) struct Weighed<'a> {
    /// In order of size.
    pub sides: Vec<Side<'a>>,
    /// The side that is taken as current; `None` if nothing stands.
    pub current: Option<usize>,
}

/// The side that nothing replaces and that most voices give.
pub(crate) fn by_voices(sides: &[Side<'_>], course: Course) -> Option<usize> {
    let leading = leading(sides);
    let stands =
        |side: &Side<'_>| !leading.iter().any(|&at| sides[at].grade.is_likely() && sides[at].replaces(side, course));
    let open = leading.iter().copied().filter(|&at| !sides[at].withdrawn);
    open.max_by_key(|&at| (!sides[at].is_vague(), sides[at].grade.is_likely(), stands(&sides[at]), sides[at].voices))
}

/// The sides that may be current: the latest and the best supported, where there are too many.
pub(crate) fn leading(sides: &[Side<'_>]) -> Vec<usize> {
    let mut order: Vec<_> = (0..sides.len()).collect();
    if order.len() > RIVALS {
        order.sort_by_key(|&index| std::cmp::Reverse((sides[index].first, index)));
        order[RIVALS / 2..].sort_by_key(|&index| std::cmp::Reverse((sides[index].voices, index)));
        order.truncate(RIVALS);
        order.sort_unstable();
    }
    order
}

impl<'a> Weighed<'a> {
    pub fn new(mut sides: Vec<Side<'a>>, current: Option<usize>, course: Course, question: &Question<'_, 'a>) -> Self {
        let leading = leading(&sides);
        for at in (0..sides.len()).filter(|&at| Some(at) != current) {
            let others: Vec<_> = leading.iter().map(|&other| &sides[other]).collect();
            let judged = lines::standing(&sides[at], (current.map(|it| &sides[it]), &others), course, question);
            (sides[at].standing, sides[at].replaced_at) = judged;
        }
        if let Some(current) = current {
            sides[current].standing = Standing::Stands;
            lines::dispute_through_allies(&mut sides, (current, &leading), course, question);
        }
        Self { sides, current }
    }

    /// The sides that nothing replaces.
    pub fn standing(&self) -> impl Iterator<Item = &Side<'a>> + Clone {
        self.sides.iter().filter(|side| !side.is_replaced())
    }

    pub fn claims(&self) -> impl Iterator<Item = &Claim<'a>> + Clone {
        self.sides.iter().flat_map(|side| &side.claims)
    }

    pub fn voices(&self) -> usize {
        distinct(self.claims().map(|claim| claim.doc.voice))
    }

    /// The current side and those that dispute it; empty if none does.
    pub fn in_dispute(&self) -> Vec<&Side<'a>> {
        let takes_part =
            |&(at, side): &(usize, &Side<'_>)| side.standing == Standing::Disputes || Some(at) == self.current;
        let sides: Vec<_> = self.sides.iter().enumerate().filter(takes_part).map(|(_, side)| side).collect();
        if sides.len() > 1 { sides } else { Vec::new() }
    }
}
