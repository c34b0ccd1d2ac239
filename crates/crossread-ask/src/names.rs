//! Labels what an answer quotes: sources, victims, actors, the sides of disputes, and the event's kind, place and day.

use crossread::{ActorRole, DisputeLabel, RoleLabel, SourceLabel, Span, Tag, VictimLabel};
use crossread_model::made;

use crate::answer::{Actor, Answer, AnsweredSource, Dispute, Victim};
use crate::labels::{Labelling, distance};

/// So many spellings of one thing are looked for, and so many things of one sort.
const MOST_SPELLINGS: usize = 24;
const MOST_THINGS: usize = 500;
/// A longer quotation is a sentence, and would put the report's prose where a name belongs.
const MOST_NAME_WORDS: usize = 12;

impl Labelling<'_> {
    pub fn label_names(&mut self, answer: &Answer) {
        answer.sources.iter().take(MOST_THINGS).enumerate().for_each(|(at, source)| self.label_source(at, source));
        answer.victims.iter().take(MOST_THINGS).for_each(|victim| self.label_victim(victim));
        let roles = answer.actors.iter().filter(|actor| actor.role != ActorRole::Opposed);
        roles.take(MOST_THINGS).enumerate().for_each(|(at, actor)| self.label_actor(at, actor));
        answer.disputes.iter().take(MOST_THINGS).enumerate().for_each(|(at, dispute)| self.label_dispute(at, dispute));
        for (report, spans) in self.firsts(&answer.kind_words) {
            let first = spans.into_iter().min();
            self.model[report].kind = answer.kind.zip(first).map(|(value, span)| made!(CitedKind { value, span }));
        }
        for (report, spans) in self.firsts(&answer.places) {
            spans.iter().take(1).for_each(|&span| self.tag(report, span, Tag::Scene));
            self.model[report].places = spans;
        }
        for (report, spans) in self.firsts(&answer.what) {
            spans.into_iter().for_each(|span| self.tag(report, span, Tag::What));
        }
        for quotation in answer.days.iter().take(MOST_SPELLINGS) {
            let Some((report, span)) = self.quoted(quotation) else { continue };
            let time = self.request.reports[report].marks.times.iter().find(|time| time.overlaps(span));
            time.into_iter().for_each(|&time| self.tag(report, time, Tag::Day));
        }
    }

    /// For each report of the event, the first place of each wording that it has.
    fn firsts(&mut self, wordings: &[String]) -> Vec<(usize, Vec<Span>)> {
        let reports = (0..self.model.len()).filter(|&report| !self.model[report].is_stray);
        let mut found: Vec<_> = reports.map(|report| (report, Vec::new())).collect();
        for words in wordings.iter().take(MOST_SPELLINGS) {
            let mut is_found = false;
            for (report, spans) in found.iter_mut().filter(|_| is_name(words)) {
                let first = self.places(*report, words).first().copied();
                is_found |= first.is_some();
                spans.extend(first);
            }
            let in_title =
                |report| self.reading(report).report.title.as_ref().is_some_and(|it| it.contains(words.as_str()));
            if !is_found && !(0..self.model.len()).any(in_title) {
                self.drop_label(0);
            }
        }
        found
    }

    /// Each place of any of some names in a report, with the rank of its spelling.
    fn namings(&self, report: usize, names: &[String]) -> Vec<(usize, Span)> {
        let names = names.iter().take(MOST_SPELLINGS).enumerate().filter(|(_, name)| is_name(name));
        names.flat_map(|(rank, name)| self.places(report, name).into_iter().map(move |span| (rank, span))).collect()
    }

    fn label_source(&mut self, index: usize, source: &AnsweredSource) {
        for &id in &source.marks {
            let Some((report, mark)) = self.mark(id).filter(|(_, mark)| !mark.in_title) else { continue };
            let sentences = &self.request.reports[report].marks.sentences;
            let sentence = sentences.iter().copied().find(|it| it.overlaps(mark.span)).unwrap_or(mark.span);
            // A source that is not named beside its count was named before it.
            let nearness = |&(rank, span): &(usize, Span)| (span.start >= sentence.end, distance(span, sentence), rank);
            let Some((_, span)) = self.namings(report, &source.names).into_iter().min_by_key(nearness) else {
                self.drop_label(report);
                continue;
            };
            let own = self.labels[report].counts.iter_mut().filter(|it| (it.span, it.in_title) == (mark.span, false));
            own.for_each(|label| label.source = Some(span));
            let label = SourceLabel { span, source: self.number("source", index), camp: source.side };
            self.model[report].sources.push(label);
        }
    }

    /// Once for each report, by the fullest name that it has.
    fn label_victim(&mut self, victim: &Victim) {
        let mut sentences: Vec<_> = victim.sentences.iter().filter_map(|&id| self.sentence(id)).collect();
        sentences.sort_unstable();
        for own in sentences.chunk_by(|a, b| a.0 == b.0) {
            let (report, namings) = (own[0].0, self.namings(own[0].0, &victim.names));
            let pairs = namings.iter().flat_map(|&(_, span)| own.iter().map(move |&(_, sentence)| (span, sentence)));
            let best = pairs
                .min_by_key(|&(span, sentence)| (std::cmp::Reverse(span.end - span.start), distance(span, sentence)));
            let Some((span, sentence)) = best.or_else(|| self.drop_label_of(report)) else { continue };
            namings.into_iter().for_each(|(_, span)| self.tag(report, span, Tag::of_fate(victim.fate)));
            self.model[report].victims.push(VictimLabel { span, sentence, fate: victim.fate });
        }
    }

    fn label_actor(&mut self, index: usize, actor: &Actor) {
        for &id in actor.sentences.iter().take(MOST_THINGS) {
            let Some((report, sentence)) = self.sentence(id) else { continue };
            let namings = self.namings(report, &actor.names);
            let best = namings.iter().copied().min_by_key(|&(rank, span)| (rank, distance(span, sentence)));
            let Some((spelling, span)) = best.or_else(|| self.drop_label_of(report)) else { continue };
            let here = namings.into_iter().map(|(_, span)| span).find(|span| sentence.contains(*span));
            here.into_iter().for_each(|span| self.tag(report, span, Tag::of_role(actor.role)));
            let (party, &Actor { role, is_person, suspected, .. }) = (self.number("party", index), actor);
            self.model[report].roles.push(RoleLabel { span, sentence, party, spelling, role, is_person, suspected });
        }
    }

    fn label_dispute(&mut self, index: usize, dispute: &Dispute) {
        let mut passages = Vec::new();
        for (side, held) in dispute.sides.iter().enumerate().take(MOST_SPELLINGS) {
            let marks: Vec<_> = held.marks.iter().take(MOST_THINGS).filter_map(|&id| self.mark(id)).collect();
            let marks = marks.into_iter().filter(|(_, mark)| !mark.in_title).map(|(report, mark)| (report, mark.span));
            let quoted: Vec<_> = held.quotations.iter().take(MOST_SPELLINGS).filter_map(|it| self.quoted(it)).collect();
            for (report, span) in marks.chain(quoted) {
                // The same words cannot stand on two sides.
                if !passages.iter().any(|&(at, known, _): &(usize, Span, usize)| at == report && known.overlaps(span)) {
                    passages.push((report, span, side));
                }
            }
        }
        let number = self.number("dispute", index);
        for (report, span, side) in passages {
            self.model[report].disputes.push(DisputeLabel { span, dispute: number, side, over: dispute.over });
        }
    }
}

fn is_name(words: &str) -> bool {
    words.split_whitespace().count() <= MOST_NAME_WORDS
}
