//! As of when a count is given, and what its words say of earlier counts.

use crossread_find::Tags;
use crossread_find::chunks::Kind;
use crossread_model::terms::Cues;

use super::{Counted, Qualifiers};
use crate::stems::cues_of;
use crate::tolls::harm::{Harm, Standing};
use crate::{Coverage, Order};

/// How many tokens before a count may say that it is an old or a new one.
const LEAD_IN: usize = 10;

impl Qualifiers<'_, '_> {
    pub(super) fn read_order(&self, counted: Counted, harm: Option<&Harm>, coverage: &mut Coverage) {
        let (document, syntax) = (self.document, &self.document.syntax);
        let noun = &syntax.nouns[counted.noun];
        let sentence = &document.sentences[noun.sentence].tokens;
        let start = noun.quantity.map_or(noun.tokens.start, |at| document.quantities[at].tokens.start);
        let before = document.tokens[start.saturating_sub(LEAD_IN).max(sentence.start)..start].iter().rev();
        // What lies before another number is about that one.
        let lead_in: Vec<_> = before.map(cues_of).take_while(|cues| !cues.contains(Cues::NUMERAL)).collect();
        let has = |cues| lead_in.iter().any(|word| word.intersects(cues));
        let nearest = lead_in.iter().find(|word| word.intersects(Cues::EARLIER | Cues::REVISES | Cues::CORRECTS));
        let in_sentence = |cues| document.tokens[sentence.clone()].iter().any(|token| cues_of(token).intersects(cues));
        let revised_from =
            lead_in.iter().take(2).any(|word| word.contains(Cues::FROM)) && in_sentence(Cues::REVISES | Cues::CORRECTS);
        coverage.order = match harm.map(|harm| harm.standing) {
            Some(Standing::Superseded) => Order::Earlier,
            Some(Standing::Correction) => Order::Corrected,
            Some(Standing::Update | Standing::Total) if has(Cues::LOWERS) => Order::Corrected,
            Some(Standing::Update) => Order::Newer,
            Some(_) if has(Cues::CORRECTS) => Order::Corrected,
            Some(_) => Order::Unmarked,
            None if revised_from || nearest.is_some_and(|word| word.contains(Cues::EARLIER)) => Order::Earlier,
            None if has(Cues::CORRECTS) => Order::Corrected,
            None if has(Cues::REVISES) => Order::Newer,
            None => Order::Unmarked,
        };

        // "As of Monday", "by Wednesday": the last such time before the count, or else the first after it.
        let chunks = &syntax.chunks[syntax.sentences[noun.sentence].chunks.clone()];
        let bounds = chunks.iter().enumerate().filter_map(|(at, chunk)| {
            let Kind::Time(time) = chunk.kind else { return None };
            let as_of = *chunk.word.form == *"of" && at > 0 && *chunks[at - 1].word.form == *"as";
            let bounds = as_of || matches!(&*chunk.word.form, "as of" | "by" | "until");
            (bounds && !chunk.word.has(Tags::RUNNING)).then(|| &document.times[time])
        });
        let time = bounds.clone().rfind(|time| time.tokens.start < start).or(bounds.clone().next());
        coverage.as_of = time.and_then(|time| time.value.clone());
    }
}
