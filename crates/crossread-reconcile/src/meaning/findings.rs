//! Adds to a comparison the statements that independent reports share in different words.
//!
//! Two pieces are paired when each is the other's nearest in its report. Pieces that give different
//! numbers are left to the rules, and two people's quotations are two statements.

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Inference, Meaning, embed, shown, similarity};
use crate::check::text::{Key, Marks, Text, Word, negates, within};
use crate::{Comparison, Finding, FindingKind, Rule, Scope, Span, Status};

/// Bounds on the work for one report.
const MOST_PIECES: usize = 300;
const MOST_PAIRS: usize = 20;
/// Each voice is set beside the first, and this many just before it.
const RECENT_VOICES: usize = 2;
/// The similarity at which a pair is judged; at which it may be about one thing; at which one verb
/// is enough to make it so; and at which a contradiction is believed.
const PROPOSED: f32 = 0.3;
const SAME_THING: f32 = 0.45;
const SAME_DEED: f32 = 0.55;
const SAME_CLAIM: f32 = 0.7;
/// The scores at which one piece follows from the other, likely follows, and follows in part.
const FOLLOWS: f32 = 0.8;
const LIKELY: f32 = 0.5;
const PARTLY: f32 = 0.15;
const EXCLUDES: f32 = 0.95;

struct Piece<'a> {
    text: &'a Text<'a>,
    voice: usize,
    span: Span,
    sentence: Span,
    /// Of the words as they are, and without their names and numbers. Shared names make unlike
    /// statements seem alike, and different names hide like ones.
    vectors: [Vec<f32>; 2],
}

impl<'a> Piece<'a> {
    fn words(&self) -> &'a str {
        self.text.reading.words(self.span)
    }

    fn sentence(&self) -> &'a str {
        self.text.reading.words(self.sentence)
    }

    fn id(&self) -> (usize, Span) {
        (self.voice, self.span)
    }

    /// The written numbers, and whether any counts casualties.
    fn numbers(&self) -> (Vec<u64>, bool) {
        let figures = within(&self.text.reading.figures, self.span, |figure| figure.span).iter();
        let written = figures.filter(|figure| self.text.words_in(figure.span).iter().any(|word| word.numeric));
        let sizes = written.clone().map(|figure| figure.value.or(figure.low).unwrap_or(0.0).to_bits());
        (sizes.collect(), written.clone().any(|figure| figure.is_casualty()))
    }

    fn verbs(&self) -> impl Iterator<Item = Key> {
        self.text.words_in(self.span).iter().filter(|word| word.verb && word.is_telling()).map(|word| word.key)
    }

    /// The keys of the words of its names.
    fn names(&self) -> Vec<Key> {
        let names = within(&self.text.reading.names, self.span, |name| name.span).iter();
        names.flat_map(|name| self.text.words_in(name.span)).filter(|word| word.content).map(|word| word.key).collect()
    }

    fn is_quoted(&self) -> bool {
        let next = self.text.quotes.partition_point(|quote| quote.end <= self.span.start);
        self.text.quotes.get(next).is_some_and(|quote| quote.overlaps(self.span))
    }

    fn speaker(&self) -> Option<&'a str> {
        self.text.attribution_at(self.span)?.speaker.as_deref()
    }

    fn scope(&self) -> Scope {
        let background = &self.text.reading.background;
        let next = background.get(background.partition_point(|sentence| sentence.end <= self.span.start));
        if next.is_some_and(|sentence| sentence.overlaps(self.span)) { Scope::Background } else { Scope::Main }
    }
}

struct Pair<'p, 'a> {
    earlier: &'p Piece<'a>,
    later: &'p Piece<'a>,
    similarity: f32,
}

/// Adds the findings that a model makes, after the rules'. The record and the rules' findings stay as they are.
pub fn compare_by_meaning(comparison: &mut Comparison, model: &dyn Meaning) {
    comparison.findings.retain(|finding| finding.model_score.is_none());
    if comparison.origins.len() < 2 {
        return;
    }
    // The longest text of each origin speaks for it.
    let by_id: FxHashMap<&str, _> = comparison.reports.iter().map(|reading| (&*reading.report.id, reading)).collect();
    let longest = |ids: &Vec<String>| {
        ids.iter().rev().filter_map(|id| by_id.get(&**id)).max_by_key(|r| r.report.text.len()).copied()
    };
    let texts: Vec<Text<'_>> = comparison.origins.par_iter().filter_map(longest).map(Text::new).collect();
    let voices: Vec<Vec<Piece<'_>>> =
        texts.par_iter().enumerate().map(|(voice, text)| embedded(text, voice, model)).collect();

    let mut cited: FxHashMap<&str, Vec<(Span, usize)>> = FxHashMap::default();
    for (index, finding) in comparison.findings.iter().enumerate() {
        finding
            .evidence
            .iter()
            .for_each(|evidence| cited.entry(&evidence.report).or_default().push((evidence.span, index)));
    }
    let findings_on = |piece: &Piece<'_>| -> FxHashSet<usize> {
        let spans = cited.get(&*piece.text.reading.report.id).into_iter().flatten();
        spans.filter(|(span, _)| span.overlaps(piece.span)).map(|&(_, finding)| finding).collect()
    };
    let is_new = |pair: &Pair<'_, '_>| findings_on(pair.earlier).is_disjoint(&findings_on(pair.later));
    let in_both_views =
        |voice| [0, 1].into_iter().flat_map(|view| propose(&voices, voice, view, &is_new)).collect::<Vec<_>>();
    let mut pairs: Vec<Pair<'_, '_>> = (1..voices.len()).into_par_iter().flat_map_iter(in_both_views).collect();
    let mut seen = FxHashSet::default();
    pairs.retain(|pair| seen.insert((pair.earlier.id(), pair.later.id())));

    // A piece may lean on the rest of its sentence, so the whole sentence is the premise.
    let questions =
        pairs.iter().flat_map(|p| [(p.earlier.sentence(), p.later.words()), (p.later.sentence(), p.earlier.words())]);
    let answers = model.infer(&questions.collect::<Vec<_>>());
    let findings = gather(
        pairs.iter().zip(answers.as_chunks::<2>().0).filter_map(|(pair, &answers)| Some((pair, judge(pair, answers)?))),
    );
    comparison.findings.extend(findings);
}

fn embedded<'a>(text: &'a Text<'a>, voice: usize, model: &dyn Meaning) -> Vec<Piece<'a>> {
    let with_sentence = |span: Span| Some((span, text.passages[text.passage_at(span)?].span));
    let spans: Vec<_> = text.pieces.iter().filter_map(|piece| with_sentence(piece.span)).take(MOST_PIECES).collect();
    let unnamed = |span: Span| {
        let is_name =
            |word: &Word| word.capital && word.content && (!word.is(Marks::ORDINARY) || word.span.start > span.start);
        let kept = text.words_in(span).iter().filter(|word| !word.numeric && !is_name(word));
        kept.map(|word| text.reading.words(word.span)).collect::<Vec<_>>().join(" ")
    };
    let unnamed: Vec<String> = spans.iter().map(|&(span, _)| unnamed(span)).collect();
    let plain = embed(model, &spans.iter().map(|&(span, _)| text.reading.words(span)).collect::<Vec<_>>());
    let vectors = plain.into_iter().zip(embed(model, &unnamed.iter().map(String::as_str).collect::<Vec<_>>()));
    spans
        .into_iter()
        .zip(vectors)
        .map(|((span, sentence), vectors)| Piece { text, voice, span, sentence, vectors: vectors.into() })
        .collect()
}

/// The best pairs of one voice's pieces with earlier voices', each piece once, by one of their two vectors.
fn propose<'p, 'a>(
    voices: &'p [Vec<Piece<'a>>],
    voice: usize,
    view: usize,
    is_new: &(dyn Fn(&Pair<'_, '_>) -> bool + Sync),
) -> Vec<Pair<'p, 'a>> {
    let mut pairs = Vec::new();
    for other in std::iter::once(0).chain(voice.saturating_sub(RECENT_VOICES).max(1)..voice) {
        let all = voices[other].iter().flat_map(|earlier| voices[voice].iter().map(move |later| (earlier, later)));
        let scored = all.map(|(earlier, later)| Pair {
            earlier,
            later,
            similarity: similarity(&earlier.vectors[view], &later.vectors[view]),
        });
        pairs.extend(scored.filter(|pair| pair.similarity >= PROPOSED));
    }
    pairs.sort_by(|a, b| b.similarity.total_cmp(&a.similarity));
    let mut taken = FxHashSet::default();
    pairs.retain(|pair| {
        let free = !taken.contains(&pair.earlier.id()) && !taken.contains(&pair.later.id()) && may_pair(pair);
        if free {
            taken.extend([pair.earlier.id(), pair.later.id()]);
        }
        free && is_new(pair)
    });
    pairs.truncate(MOST_PAIRS);
    pairs
}

fn may_pair(Pair { earlier, later, .. }: &Pair<'_, '_>) -> bool {
    let ((ours, our_dead), (theirs, their_dead)) = (earlier.numbers(), later.numbers());
    let same_numbers = ours.is_empty() || theirs.is_empty() || ours.iter().any(|number| theirs.contains(number));
    let two_speakers = (earlier.is_quoted() || later.is_quoted()) && earlier.speaker() != later.speaker();
    same_numbers && !our_dead && !their_dead && !two_speakers
}

struct Judgement {
    status: Status,
    rule: Rule,
    why: &'static str,
    score: f32,
}

fn judge(pair: &Pair<'_, '_>, [forward, back]: [Inference; 2]) -> Option<Judgement> {
    let (follows, excludes) = (forward.entailment.max(back.entailment), forward.contradiction.min(back.contradiction));
    let (earlier, later) = (pair.earlier, pair.later);
    let plain = |piece: &Piece<'_>| piece.numbers().0.is_empty() && piece.scope() == Scope::Main;
    let (status, rule, why, score) = if follows >= FOLLOWS {
        (Status::Agree, Rule::MeaningSame, "they say the same in different words", follows)
    } else if excludes >= EXCLUDES && pair.similarity >= SAME_CLAIM && plain(earlier) && plain(later) {
        (Status::Conflict, Rule::MeaningOpposed, "they speak of one thing, and each rules the other out", excludes)
    } else if follows < LIKELY && differ(earlier, later) {
        return None;
    } else if follows >= LIKELY || (follows >= PARTLY && pair.similarity >= SAME_THING) {
        (Status::Compatible, Rule::MeaningRelated, "they seem to speak of one thing, with different details", follows)
    } else if pair.similarity >= SAME_DEED && earlier.verbs().any(|verb| later.verbs().any(|other| other == verb)) {
        (
            Status::Compatible,
            Rule::MeaningSameDeed,
            "they seem to tell of one deed, with different details",
            pair.similarity,
        )
    } else {
        return None;
    };
    Some(Judgement { status, rule, why, score })
}

/// Whether two pieces differ in what an embedding hardly sees: their numbers, their names or their polarity.
fn differ(a: &Piece<'_>, b: &Piece<'_>) -> bool {
    fn each_has_its_own<T: PartialEq>(a: &[T], b: &[T]) -> bool {
        a.iter().any(|it| !b.contains(it)) && b.iter().any(|it| !a.contains(it))
    }
    let (ours, theirs) = (a.text.words_in(a.span), b.text.words_in(b.span));
    let are_opposites = |word: &Word, other: &Word| {
        a.text.reading.terms.language.as_ref().is_some_and(|language| language.are_opposites(word.key, other.key))
    };
    each_has_its_own(&a.numbers().0, &b.numbers().0)
        || each_has_its_own(&a.names(), &b.names())
        || negates(ours) != negates(theirs)
        || ours.iter().any(|word| theirs.iter().any(|other| are_opposites(word, other)))
}

/// One finding for each statement: a third report that agrees with two joins their finding.
fn gather<'p, 'a: 'p>(judged: impl Iterator<Item = (&'p Pair<'p, 'a>, Judgement)>) -> Vec<Finding> {
    let mut findings: Vec<Finding> = Vec::new();
    let mut finding_of: FxHashMap<_, usize> = FxHashMap::default();
    for (Pair { earlier, later, .. }, Judgement { status, rule, why, score }) in judged {
        let evidence = |piece: &Piece<'_>, side| crate::made!(Evidence { side, ..piece.text.evidence(piece.span) });
        let index = *finding_of.entry((earlier.id(), rule.clone())).or_insert_with(|| {
            findings.push(crate::made!(Finding {
                topic: earlier.text.quoted(earlier.span).trim_matches(['“', '”']).to_owned(),
                status,
                why: why.to_owned(),
                kind: FindingKind::Statement,
                scope: earlier.scope().max(later.scope()),
                evidence: vec![evidence(earlier, 0)],
                rule: rule.clone(),
                model_score: shown(score),
            }));
            findings.len() - 1
        });
        let finding = &mut findings[index];
        let side = if status == Status::Agree { 0 } else { finding.evidence.len() };
        finding.evidence.push(evidence(later, side));
        finding.model_score = finding.model_score.zip(shown(score)).map(|(a, b)| a.min(b));
        if status == Status::Agree {
            finding_of.entry((later.id(), rule)).or_insert(index);
        }
    }
    findings.sort_by_key(|finding| (finding.scope, finding.status));
    findings
}
