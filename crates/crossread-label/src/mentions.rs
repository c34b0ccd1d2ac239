//! What there is to label in a text. The trainer is given the same, so the encoder is fitted on what it will be asked.

use crossread_find::phrases::names::NameKind;
use crossread_find::{Document, Lexicon, Tokens};

use crate::tolls::harm::{self, Harm, State};
use crate::tolls::people::Reference;
use crate::{Offsets, Span, Time, made};

/// A report's first sentences of prose are always read, with the headings among them, up to so many in all.
const OPENING_PROSE: usize = 3;
const OPENING: usize = 12;

/// A number, or people who are told of without one.
pub(crate) struct CountMention {
    pub tokens: Tokens,
    pub quantity: Option<usize>,
    /// The first statement of harm to these people.
    pub harm: Option<usize>,
}

/// Every quantity, and then everyone else who is harmed and has a size.
pub(crate) fn counts(document: &Document<'_>, harms: &[Harm]) -> Vec<CountMention> {
    let numbered = document.quantities.iter().enumerate();
    let mut found: Vec<_> =
        numbered.map(|(at, it)| CountMention { tokens: it.tokens.clone(), quantity: Some(at), harm: None }).collect();
    for (at, harm) in harms.iter().enumerate() {
        match harm.who.quantity {
            Some(quantity) => found[quantity].harm = found[quantity].harm.or(Some(at)),
            None if harm.who.size.is_some() => {
                found.push(CountMention { tokens: harm.counted(document), quantity: None, harm: Some(at) });
            }
            None => {}
        }
    }
    found
}

/// For each sentence, whether it must be read: it opens the report, or counts someone as harmed.
pub(crate) fn needed(document: &Document<'_>, harms: &[Harm]) -> Vec<bool> {
    let mut prose = 0;
    let opens = document.sentences.iter().enumerate().map(|(at, sentence)| {
        let opens = prose < OPENING_PROSE && at < OPENING;
        prose += usize::from(!sentence.heading && !sentence.dateline);
        opens
    });
    let mut needed: Vec<_> = opens.collect();
    for harm in harms.iter().filter(|harm| harm.state > State::Victim) {
        let described = harm.who.size.is_some() && !harm.passing && harm.who.reference != Reference::Pronoun;
        needed[harm.sentence] |= harm.who.quantity.is_some() || described;
    }
    needed
}

/// The mentions of one text, for the trainer.
pub struct Found {
    /// Each with whether it must be read.
    pub sentences: Vec<(Span, bool)>,
    /// Numbers and people.
    pub counts: Vec<FoundCount>,
    /// Dates and times.
    pub times: Vec<Time>,
    /// The names that are no person's.
    pub places: Vec<Span>,
}

/// A number, or people who are told of without one.
pub struct FoundCount {
    /// The words.
    pub span: Span,
    /// Whether they are a number or a vague word.
    pub numbered: bool,
    /// How many.
    pub value: Option<f64>,
    /// What the verb or noun beside them says became of them: a fate, or "harmed".
    pub cue: Option<&'static str>,
}

/// Finds the mentions of a text that was published at some time.
pub fn find(text: &str, published: Option<&str>) -> Found {
    let (document, offsets) = (Document::parse(text, published, Lexicon::builtin()), Offsets::new(text));
    let span = |tokens: &Tokens| offsets.span(document.bytes(tokens));
    let harms = harm::find(&document);
    let count = |mention: CountMention| {
        let harm = mention.harm.map(|at| &harms[at]);
        let size = || Some(harm?.who.size? as f64);
        FoundCount {
            span: span(&mention.tokens),
            numbered: mention.quantity.is_some(),
            value: mention.quantity.map_or_else(size, |at| document.quantities[at].value),
            cue: harm.map(|harm| {
                harm.state.fate().filter(|_| harm.state >= State::Missing).map_or("harmed", |it| it.name())
            }),
        }
    };
    Found {
        sentences: document.sentences.iter().map(|it| span(&it.tokens)).zip(needed(&document, &harms)).collect(),
        counts: counts(&document, &harms).into_iter().map(count).collect(),
        times: document
            .times
            .iter()
            .map(|it| made!(Time { span: span(&it.tokens), value: it.value.clone() }))
            .collect(),
        places: document.names.iter().filter(|it| it.kind != NameKind::Person).map(|it| span(&it.tokens)).collect(),
    }
}
