//! Sets every side beside the one that is taken as current: it fits, is replaced, or disputes it.
//!
//! The work follows the number of different figures, and not the number of reports.

use super::claim::{Claim, independent};
use super::dispute::{Question, disputes, is_plain};
use super::doc::distinct;
use super::side::{Course, Side, Standing};
use crate::moment::before;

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
    let stands = |side: &Side<'_>| !leading.iter().any(|&at| sides[at].firm && sides[at].replaces(side, course));
    let open = leading.iter().copied().filter(|&at| !sides[at].withdrawn);
    open.max_by_key(|&at| (!sides[at].is_vague(), sides[at].firm, stands(&sides[at]), sides[at].voices))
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
        for at in (0..sides.len()).filter(|&at| Some(at) != current) {
            let (side, current) = (&sides[at], current.map(|current| &sides[current]));
            let replaced = current.filter(|current| current.replaces(side, course));
            let standing = match current {
                _ if side.withdrawn => Standing::Replaced,
                Some(current) if disputes(side, current, course, question) => Standing::Disputes,
                _ if replaced.is_some() => Standing::Replaced,
                _ => Standing::Stands,
            };
            let replaced_at = side.replaced_at.into_iter().chain(replaced.and_then(|current| current.first)).min();
            (sides[at].standing, sides[at].replaced_at) = (standing, replaced_at);
        }
        current.into_iter().for_each(|at| sides[at].standing = Standing::Stands);
        Self { sides, current }
    }

    /// The side to file among those in a plain dispute, if it is not the current one: that with most independent
    /// support, and then that nearest to the other totals. Where its own camp has since given more, that is it.
    pub fn better_supported_rival(&self, course: Course) -> Option<usize> {
        let (sides, current) = (&self.sides, self.current?);
        let counts = || leading(sides).into_iter().filter(|&at| !sides[at].is_vague() && !sides[at].withdrawn);
        let support = |at: usize| {
            let claims =
                || counts().filter(|&it| sides[it].amount.supports(sides[at].amount)).flat_map(|it| &sides[it].claims);
            let size = sides[at].amount.size();
            let near = counts().filter(|&it| (size / 3.0..size).contains(&sides[it].amount.size())).count();
            (independent(claims()), distinct(claims().map(|claim| claim.doc.voice)), near)
        };
        let rivals = counts()
            .filter(|&at| sides[at].standing == Standing::Disputes && is_plain(&sides[at], &sides[current], course));
        // An early count has had longer to be repeated, so only a side that was still given as late can outweigh it.
        let rivals = rivals
            .filter(|&at| !before(sides[at].last, sides[current].first) || sides[at].camp.opposes(sides[current].camp));
        let rival = rivals.max_by_key(|&at| support(at)).filter(|&at| support(at) > support(current))?;
        let follows = |&at: &usize| {
            let (new, old) = (&sides[at], &sides[rival]);
            at != current
                && new.firm
                && before(old.first, new.first)
                && new.replaces(old, course)
                && !is_plain(new, old, course)
        };
        Some(counts().filter(follows).max_by_key(|&at| sides[at].first).unwrap_or(rival))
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
