//! Counts that borrow the verb before them: more people, or the same people place by place.

use super::Construction;
use crossread_find::Tags;
use crossread_find::chunks::{Clause, Kind};
use smallvec::SmallVec;

use super::{Frame, Frames, Harm};
use crate::tolls::people::Who;

impl<'a> Frames<'_, 'a> {
    /// "eight died in Alta and four in Bora", "twelve died, eight in Alta and four in Bora"
    pub(super) fn read_gapped(&mut self) {
        let syntax = &self.document.syntax;
        let last = self.harms[self.first..].iter().rfind(|harm| harm.who.quantity.is_some() && harm.clause.is_some());
        let Some((last, clause)) = last.and_then(|last| Some((last.clone(), &syntax.clauses[last.clause?]))) else {
            return;
        };
        let counts = self.gapped_counts(clause);
        let Some(&first) = counts.first() else { return };
        let sum = self.sum_of(&counts);
        // Right after the verb, as in "one dead, three in custody", only their sum shows that they share it.
        let direct = syntax.nouns[first].chunk == clause.tail.start + 1;
        if direct && (counts.len() == 1 || sum != last.who.size) {
            return;
        }
        let breakdown = direct || sum.is_some_and(|sum| self.breaks_down(&last, clause, first, sum));
        let frame = Frame {
            state: last.state,
            cue: last.cue.clone(),
            clause: last.clause,
            rule: Construction::SameVerbLeftOut,
        };
        for noun in counts {
            if breakdown {
                self.add_part(&last, noun);
            } else {
                self.push(&frame, Who { other: true, ..Who::of(self.document, noun) });
            }
        }
    }

    /// The counts in a clause's tail that each have a place or a time of their own.
    fn gapped_counts(&self, clause: &Clause<'a>) -> SmallVec<[usize; 4]> {
        let syntax = &self.document.syntax;
        let placed = syntax.obliques(clause).next().map(|(preposition, _)| preposition);
        let dated = syntax.chunks[clause.tail.clone()].first().is_some_and(|first| matches!(first.kind, Kind::Time(_)));
        let count_at = |at: usize| {
            let Kind::Noun(noun) = syntax.chunks[at].kind else { return None };
            let joined =
                matches!(syntax.chunks[at - 1].kind, Kind::Conjunction | Kind::Comma | Kind::Break | Kind::Open);
            let this = &syntax.nouns[noun];
            // "seven died at the scene and two more in hospital"
            let placed_alike = syntax.chunks[at + 1..clause.tail.end].first().is_some_and(|next| {
                (dated && matches!(next.kind, Kind::Time(_)))
                    || Some(&*next.word.form) == placed
                    || (placed.is_some() && this.with(Tags::OTHER) && matches!(&*next.word.form, "in" | "at" | "on"))
            });
            let counted =
                this.quantity.is_some() && (this.is_bare_number() || this.has(Tags::GENERIC)) && this.may_be_people();
            let between =
                syntax.path(noun).any(|at| syntax.preposition(at).is_some_and(|word| &*word.form == "between"));
            let free = !between && placed != Some("of") && self.harm_of(noun).is_none();
            (joined && placed_alike && counted && free).then_some(noun)
        };
        clause.tail.clone().skip(1).filter_map(count_at).collect()
    }

    /// `None` if one of them is vague, or says that it is "more".
    fn sum_of(&self, counts: &[usize]) -> Option<u64> {
        let mut people = counts.iter().map(|&noun| Who::of(self.document, noun));
        people.try_fold(0u64, |sum, who| sum.checked_add(who.size.filter(|_| !who.other)?))
    }

    /// Whether the counts from `first` on divide the clause's own, which then has no place like theirs.
    fn breaks_down(&self, whole: &Harm, clause: &Clause<'a>, first: usize, sum: u64) -> bool {
        let syntax = &self.document.syntax;
        let set_off = syntax.chunks[syntax.nouns[first].chunk - 1].kind != Kind::Conjunction;
        if !set_off || whole.who.size.is_some_and(|size| size < sum) {
            return false;
        }
        let place_after = |noun: usize| syntax.obliques(clause).map(|(_, place)| place).find(|&place| place > noun);
        let is_event = |place: usize| syntax.nouns[place].has(Tags::INCIDENT);
        match place_after(whole.who.noun).filter(|&place| place < first) {
            Some(place) if is_event(place) => !place_after(first).is_some_and(is_event),
            Some(place) if syntax.nouns[place].name.is_some() => false,
            _ => whole.who.size == Some(sum) && Who::of(self.document, first).size != Some(sum),
        }
    }
}
