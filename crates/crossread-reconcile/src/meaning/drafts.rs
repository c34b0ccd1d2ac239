//! Has a model judge the draft's sentences as wholes.
//!
//! Only notes on whole statements are replaced. What the rules found of a figure, a quotation, a
//! name or a date stands, and a sentence that they contradict or that a source has word for word
//! is not judged at all.

use rayon::prelude::*;

use super::{Inference, Meaning, embed, shown, similarity};
use crate::check::sources::{Place, SourceTexts};
use crate::check::text::{Text, within};
use crate::{Check, Evidence, Note, NoteKind, Span, Verdict};

/// Sentences of the sources that are embedded for one draft. Those beyond are found by their words alone.
const MOST_EMBEDDED: usize = 3_000;
/// The words in a premise. The models were trained on a sentence or a short paragraph.
const PREMISE_WORDS: usize = 130;
const FOLLOWS: f32 = 0.5;
const EXCLUDES: f32 = 0.9;
/// Below this, the model doubts what the rules took for a rewording.
const DOUBTED: f32 = 0.1;
/// A contradiction counts only from a sentence this similar.
const SAME_THING: f32 = 0.45;

/// One sentence of a draft, and what it is to be judged against.
struct Question {
    span: Span,
    claim: String,
    premises: Vec<Premise>,
}

struct Premise {
    text: String,
    /// Its sentences, the most similar first.
    evidence: Vec<Evidence>,
    similarity: f32,
}

/// Has a model judge the sentences of checked drafts. Many short drafts are faster together than one by one.
pub fn check_by_meaning(checks: &mut [Check], model: &dyn Meaning) {
    let questions: Vec<Vec<Question>> = checks.par_iter().map(|check| questions(check, model)).collect();
    let pairs = questions.iter().flatten().flat_map(|q| q.premises.iter().map(|premise| (&*premise.text, &*q.claim)));
    let mut answers = model.infer(&pairs.collect::<Vec<_>>()).into_iter();
    for (check, questions) in checks.iter_mut().zip(&questions) {
        let mut judged: Vec<Note> = Vec::new();
        for question in questions {
            let answered: Vec<_> = question.premises.iter().zip(answers.by_ref()).collect();
            judged.extend(judge(question, &answered, within(&check.notes, question.span, |note| note.span)));
        }
        let is_judged = |note: &Note| {
            judged
                .get(judged.partition_point(|j| j.span.end <= note.span.start))
                .is_some_and(|j| j.span.contains(note.span))
        };
        check.notes.retain(|note| note.kind != NoteKind::Statement || !is_judged(note));
        check.notes.extend(judged);
        check.settle();
    }
}

fn questions(check: &Check, model: &dyn Meaning) -> Vec<Question> {
    let (draft, sources) = (Text::new(&check.draft), SourceTexts::new(&check.sources));
    let is_open = |&passage: &usize| {
        let notes = within(&check.notes, draft.passages[passage].span, |note| note.span);
        let faulted =
            notes.iter().any(|note| note.verdict == Verdict::Contradicted && note.kind != NoteKind::Statement);
        let quoted = |span| notes.iter().any(|note| note.kind == NoteKind::Quotation && note.span.overlaps(span));
        let words = draft.passage_words(passage);
        let is_quotation = notes.iter().any(|note| note.kind == NoteKind::Quotation)
            && words.iter().all(|word| word.said_in.is_none() || !word.content || quoted(word.span));
        !notes.is_empty() && !faulted && !is_quotation && !sources.has_wording(words)
    };
    let open: Vec<usize> = (0..draft.passages.len()).filter(is_open).collect();
    if open.is_empty() {
        return Vec::new();
    }
    let by_words: Vec<Vec<Place>> = open
        .iter()
        .map(|&at| sources.nearest(draft.passage_words(at)).iter().take(2).map(|near| near.place).collect())
        .collect();
    let mut places: Vec<Place> =
        sources.distinct().take(MOST_EMBEDDED).chain(by_words.iter().flatten().copied()).collect();
    places.sort_unstable();
    places.dedup();
    let claims = open.iter().map(|&passage| check.draft.words(draft.passages[passage].span));
    let texts: Vec<&str> = claims.chain(places.iter().map(|&place| sentence(&sources, place))).collect();
    let vectors = embed(model, &texts);
    let (claimed, given) = vectors.split_at(open.len());
    let question = |index: usize| {
        let mut ranked: Vec<(Place, f32)> =
            places.iter().zip(given).map(|(&place, vector)| (place, similarity(&claimed[index], vector))).collect();
        ranked.sort_by(|a, b| b.1.total_cmp(&a.1).then(b.0.source.cmp(&a.0.source)));
        Question {
            span: draft.passages[open[index]].span,
            claim: one_line(texts[index]),
            premises: premises(&sources, &ranked, &by_words[index]),
        }
    };
    (0..open.len()).map(question).collect()
}

fn sentence<'a>(sources: &SourceTexts<'a>, place: Place) -> &'a str {
    sources.texts[place.source].reading.words(sources.span(place))
}

fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The most similar sentence among its neighbours; and, if they lie elsewhere, the few nearest by meaning and by words.
fn premises(sources: &SourceTexts<'_>, ranked: &[(Place, f32)], by_words: &[Place]) -> Vec<Premise> {
    let Some(&(best, similarity)) = ranked.first() else { return Vec::new() };
    let exists = |place: &Place| place.passage < sources.texts[place.source].passages.len();
    let around = [0, -1, 1, -2, 2]
        .into_iter()
        .filter_map(|step| Some(Place { passage: best.passage.checked_add_signed(step)?, ..best }));
    let fill = |wanted: &mut dyn Iterator<Item = Place>| {
        let (mut chosen, mut words) = (Vec::new(), 0);
        for place in wanted {
            if !chosen.contains(&place) && (chosen.is_empty() || words + sources.words(place).len() <= PREMISE_WORDS) {
                words += sources.words(place).len();
                chosen.push(place);
            }
        }
        chosen
    };
    let context = fill(&mut around.filter(exists));
    let nearest = fill(
        &mut [best].into_iter().chain(by_words.iter().copied()).chain(ranked.iter().take(3).map(|&(place, _)| place)),
    );
    let elsewhere = nearest.iter().any(|place| !context.contains(place));
    let premise = |mut places: Vec<Place>| {
        let close =
            |place: &Place| ranked.iter().take(3).any(|&(near, score)| near == *place && score >= similarity - 0.15);
        let evidence = places.iter().filter(|place| close(place)).map(|&place| sources.evidence(place)).collect();
        places.sort_unstable();
        let text = places.iter().map(|&place| one_line(sentence(sources, place))).collect::<Vec<_>>().join(" ");
        Premise { text, evidence, similarity }
    };
    [Some(context), elsewhere.then_some(nearest)].into_iter().flatten().map(premise).collect()
}

/// The model's note on a sentence, where it has something to put in place of the rules'.
fn judge(question: &Question, answered: &[(&Premise, Inference)], notes: &[Note]) -> Option<Note> {
    let best = |score: fn(&Inference) -> f32| {
        answered.iter().map(|(premise, answer)| (*premise, score(answer))).max_by(|a, b| a.1.total_cmp(&b.1))
    };
    let ((backing, follows), (opposing, excludes)) =
        (best(|answer| answer.entailment)?, best(|answer| answer.contradiction)?);
    let note = |verdict, why: &str, premise: &Premise, score| {
        let note = Note::new(question.span, verdict, NoteKind::Statement, why).citing(premise.evidence.iter().cloned());
        Some(crate::made!(Note { model_score: shown(score), ..note }))
    };
    let (statement, parts): (Vec<&Note>, Vec<&Note>) = notes.iter().partition(|note| note.kind == NoteKind::Statement);
    let by_rules = statement.first().map(|note| note.verdict);
    if follows >= FOLLOWS {
        let changes = by_rules.is_some_and(|verdict| verdict != Verdict::Supported);
        return note(Verdict::Supported, "this follows from the sources", backing, follows).filter(|_| changes);
    }
    // A figure that the rules found elsewhere may be what the model objects to.
    let cited = |part: &&Note| {
        part.evidence
            .iter()
            .any(|own| opposing.evidence.iter().any(|e| e.report == own.report && e.span.contains(own.span)))
    };
    let found = |part: &&&Note| part.verdict >= Verdict::Caution && part.span != question.span;
    if excludes >= EXCLUDES && opposing.similarity >= SAME_THING && parts.iter().filter(found).all(cited) {
        return note(Verdict::Contradicted, "the sources seem to say otherwise", opposing, excludes)
            .filter(|_| by_rules != Some(Verdict::Contradicted));
    }
    // A sentence with a figure or a quotation that was found may gather more than a premise can hold.
    let has_facts = parts.iter().any(|part| found(&part));
    let verdict = match by_rules {
        _ if follows >= DOUBTED => return None,
        Some(Verdict::Supported) if has_facts => Verdict::Unchecked,
        None | Some(Verdict::Supported | Verdict::Unchecked)
            if !has_facts && notes.iter().any(|note| note.span == question.span) =>
        {
            Verdict::Unsupported
        }
        _ => return None,
    };
    note(verdict, "this does not seem to follow from the sources", backing, 1.0 - follows)
}
