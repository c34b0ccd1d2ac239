//! Has the encoder label a report's mentions. The labels depend on its headline and its text alone.

mod counts;
mod sources;
mod stand_ins;
mod tags;

use crossread_encoder::{Labeller, Scores, Sentence, Text};
use crossread_find::{Document, Lexicon, Tokens};

use crate::tolls::harm;
use crate::{Chance, EventKind, KindLabel, Labels, Offsets, Report, Span, language, made, mentions};

/// A longer title is no headline.
const MOST_TITLE_BYTES: usize = 400;
/// A kind that is less likely than this is not kept.
const LEAST_KIND: f32 = 0.05;

/// A parsed text, with the scores of its words.
struct Scored<'d, 'a> {
    document: &'d Document<'a>,
    offsets: Offsets,
    scores: &'d Scores,
}

impl Scored<'_, '_> {
    fn span(&self, tokens: &Tokens) -> Span {
        self.offsets.span(self.document.bytes(tokens))
    }
}

/// Labels a report with the built-in encoder. Text in another language gets no labels.
pub fn label(report: &Report, lexicon: &Lexicon) -> Labels {
    label_by(report, lexicon, &|text| Labeller::builtin().score(text))
}

/// As [`label`], with scores from elsewhere.
pub fn label_by(report: &Report, lexicon: &Lexicon, score: &dyn Fn(&Text<'_>) -> Scores) -> Labels {
    let document = Document::parse(&report.text, None, lexicon);
    let language = language::of(&document);
    let title = report.title.as_deref().filter(|title| title.len() <= MOST_TITLE_BYTES && !language.mostly_foreign);
    let headline = Some(Document::parse(title.unwrap_or(""), None, lexicon))
        .filter(|headline| !language::of(headline).mostly_foreign)
        .unwrap_or_else(|| Document::parse("", None, lexicon));
    let harms = harm::find(&document);
    let sentences = document.sentences.iter().zip(mentions::needed(&document, &harms)).zip(&language.foreign);
    let sentences: Vec<_> = sentences
        .filter(|(_, foreign)| !**foreign)
        .map(|((sentence, needed), _)| Sentence { bytes: document.bytes(&sentence.tokens), needed })
        .collect();
    if sentences.is_empty() && headline.tokens.is_empty() {
        return Labels::default();
    }
    let scores =
        &score(&Text { title: headline.text, text: document.text, sentences, stand_ins: stand_ins::of(&document) });
    let body = Scored { document: &document, offsets: Offsets::new(document.text), scores };
    let title = Scored { document: &headline, offsets: Offsets::new(headline.text), scores };
    let ((real, kinds), [few_killed, few_wounded]) = (scores.event(), scores.few());
    made!(Labels {
        real: Chance::new(real),
        kinds: likely_kinds(&kinds),
        few_killed: few_killed.map(Chance::new),
        few_wounded: few_wounded.map(Chance::new),
        counts: [counts::of_title(&title), counts::of_body(&body, &harms)].concat(),
        words: tags::of(&body),
        cut_at: scores.cut_at().map(|at| body.offsets.span(at..at).start),
    })
}

fn likely_kinds(chances: &[f32]) -> Vec<KindLabel> {
    let likely = EventKind::ALL.iter().zip(chances).filter(|&(_, &chance)| chance >= LEAST_KIND);
    let mut kinds: Vec<_> =
        likely.map(|(&kind, &chance)| made!(KindLabel { kind, chance: Chance::new(chance) })).collect();
    kinds.sort_by_key(|label| std::cmp::Reverse(label.chance));
    kinds
}
