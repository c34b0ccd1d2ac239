//! Labels the counts that an answer sorts, and notes the tolls that it points at. Every value is read by our own code.

use std::collections::BTreeMap;

use crossread::{Bound, Casualty, Chance, CountLabel, Covers, Fate, Mark, Origin, Span, TollLabel};
use crossread_model::{Claim, Role, made};

use crate::answer::{Answer, Counted, Toll, Unmarked};
use crate::labels::Labelling;

/// No more words than these tell of one person or of nobody.
const MOST_WORDS: usize = 16;

impl Labelling<'_> {
    /// Gives a number to each quoted count that can be read.
    pub fn add_unmarked(&mut self, all: &[Unmarked]) {
        for unmarked in all.iter().filter(|it| !self.marks.contains_key(&it.id)).collect::<Vec<_>>() {
            let Some((report, span)) = self.quoted(&unmarked.quotation) else { continue };
            let (marks, words) = (&self.request.reports[report].marks, self.reading(report).words(span));
            let own = marks.counts.iter().filter(|mark| !mark.in_title && mark.span.overlaps(span));
            let exactly = |value| Mark {
                span,
                in_title: false,
                value: Some(value),
                up_to: None,
                bound: Bound::Exact,
                is_parsed: false,
            };
            let is_brief = words.split_whitespace().count() <= MOST_WORDS;
            let mark = match unmarked.counts {
                Counted::Nobody => (is_brief && marks.denies(words)).then(|| exactly(0)),
                Counted::OnePerson => (is_brief && own.clone().all(|mark| mark.value == Some(1))).then(|| exactly(1)),
                Counted::Number => match own.collect::<Vec<_>>()[..] {
                    [] => marks.number_in(words).map(|mark| Mark { span, ..mark }),
                    [marked] => Some(*marked),
                    _ => None,
                },
            };
            // "No casualties" stands for the dead and for the wounded, and a span has one label.
            let is_taken =
                |span: Span| self.marks.values().any(|&(at, it)| at == report && it.span == span && !it.is_parsed);
            let narrowed = |mark: Mark| match mark.value {
                Some(0) if is_taken(mark.span) => Mark { span: first_word(mark.span, words), ..mark },
                _ => mark,
            };
            match mark.map(narrowed) {
                Some(mark) => drop(self.marks.insert(unmarked.id, (report, mark))),
                None => self.drop_label(report),
            }
        }
    }

    /// A mark keeps the first label that it is given, and one that is filed is given its own first.
    pub fn label_counts(&mut self, answer: &Answer) {
        let entries =
            [(Fate::Killed, &answer.killed), (Fate::Wounded, &answer.wounded), (Fate::Missing, &answer.missing)];
        let mut sorted = BTreeMap::new();
        let mut sort = |ids: &[usize], label: (Fate, Covers, bool)| {
            ids.iter().for_each(|&id| _ = sorted.entry(id).or_insert(label))
        };
        for (fate, entry) in entries {
            let is_written = entry.toll.add.len() == 1 && entry.toll.subtract.is_empty();
            sort(if is_written { &entry.toll.add } else { &[] }, (fate, Covers::Whole, false));
        }
        for (fate, entry) in entries {
            sort(&entry.replaced, (fate, Covers::Whole, true));
            let lists = [(&entry.whole, Covers::Whole), (&entry.part, Covers::Part), (&entry.other, Covers::Other)];
            lists.into_iter().for_each(|(ids, covers)| sort(ids, (fate, covers, false)));
            sort(&entry.unclear, (fate, Covers::Unclear, false));
        }
        sort(&answer.attackers_killed, (Fate::Killed, Covers::Part, false));
        for (fate, entry) in entries {
            sort(
                &entry.toll.add,
                (fate, if entry.toll.subtract.is_empty() { Covers::Part } else { Covers::Unclear }, false),
            );
            sort(&entry.toll.subtract, (fate, Covers::Unclear, false));
        }
        for (id, sorted) in sorted {
            if let Some((report, mark)) = self.mark(id) {
                self.labels[report].counts.push(label(mark, sorted));
            }
        }
        entries.into_iter().for_each(|(fate, entry)| self.file(fate.entry(), &entry.toll));
        let attackers = Toll { add: answer.attackers_killed.clone(), subtract: Vec::new(), plain: true };
        self.file(Casualty::AttackersKilled, &attackers);
    }

    /// Nothing is added up across reports, and no count twice.
    fn file(&mut self, casualty: Casualty, toll: &Toll) {
        let terms = |ids: &[usize]| ids.iter().map(|id| self.marks.get(id).copied()).collect::<Option<Vec<_>>>();
        let Some((mut add, subtract)) = terms(&toll.add).zip(terms(&toll.subtract)) else { return };
        add.sort_by_key(|&(report, mark)| (report, mark.span));
        add.dedup();
        let Some(&(report, first)) = add.first() else { return };
        if add
            .iter()
            .chain(&subtract)
            .any(|&(at, mark)| at != report || mark.in_title != first.in_title || mark.value.is_none())
        {
            return self.drop_label(report);
        }
        let [add, subtract] = [add, subtract].map(|terms| terms.into_iter().map(|(_, mark)| mark.span).collect());
        self.model[report].tolls.push(TollLabel {
            casualty,
            add,
            subtract,
            in_title: first.in_title,
            is_plain: toll.plain,
        });
    }
}

fn first_word(span: Span, words: &str) -> Span {
    let length = words.split_whitespace().next().map_or(0, |word| word.chars().count());
    Span::new(span.start, span.start + length.min(span.end - span.start - 1).max(1))
}

fn label(mark: Mark, (fate, covers, is_replaced): (Fate, Covers, bool)) -> CountLabel {
    let is = |holds| if holds { Chance::CERTAIN } else { Chance::default() };
    let role = match covers {
        Covers::Whole if is_replaced => Role::Replaced,
        Covers::Whole => Role::Total,
        Covers::Part => Role::Addend,
        Covers::Other => Role::Background,
        _ => Role::Unconfirmed,
    };
    let Mark { span, in_title, value, up_to, bound, is_parsed } = mark;
    made!(CountLabel {
        span,
        in_title,
        fate: Some(fate),
        chance: Chance::CERTAIN,
        whole: is(covers == Covers::Whole),
        part: is(covers == Covers::Part),
        other: is(covers == Covers::Other),
        replaced: is(is_replaced),
        by: Origin::Model,
        stated: (!is_parsed).then_some(Claim { casualty: fate.entry(), value, bound, up_to, group: None, role }),
    })
}
