//! A total that the report states outweighs a count that was pieced together from its later sentences.

use super::{Tally, alone};
use crate::coverage::Judged;
use crate::figures::bound;
use crate::harm::{Harm, State};
use crate::{Bound, Casualty, Covers};
use crossread_syntax::Document;

/// The percent chance from which a stated count is surely the whole.
const SURELY_WHOLE: u8 = 80;

pub(crate) fn prefer_stated(document: &Document<'_>, harms: &[Harm], judged: &[Option<Judged>], tallies: &mut [Tally]) {
    let chance = |at: usize| {
        let whole = judged[at].as_ref().filter(|judged| judged.covers == Covers::Whole);
        whole.and_then(|judged| judged.coverage.judgement.as_ref()).map_or(0, |judgement| judgement.whole)
    };
    for (casualty, state) in [(Casualty::Killed, State::Killed), (Casualty::Wounded, State::Wounded)] {
        let is_stated = |&at: &usize| {
            harms[at].state == state && harms[at].stands() && harms[at].who.size > Some(2) && chance(at) >= SURELY_WHOLE
        };
        let Some(stated) = (0..harms.len()).find(is_stated) else { continue };
        let Some(tally) = tallies.iter_mut().find(|tally| tally.casualty == casualty && !tally.replaced) else {
            continue;
        };
        let is_total = matches!(tally.harms[..], [only] if chance(only) > 0);
        let pieced = tally.harms.iter().any(|&at| harms[at].sentence != harms[stated].sentence);
        // One of the stated wounded may since have died.
        let deducts = tally.harms.iter().any(|&at| harms[at].state.fate() != state.fate() || harms[at].later);
        let who = &harms[stated].who;
        let Some((size, quantity)) = who.size.zip(who.quantity.map(|at| &document.quantities[at])) else { continue };
        if pieced && !tally.update && !is_total && !deducts && tally.value != size {
            let bound = bound(quantity.bound);
            let up_to = quantity.high.filter(|_| bound == Bound::Range).map(|high| high as u64);
            *tally = Tally { bound, up_to, ..alone(casualty, stated, size, "stated") };
        }
    }
}
