//! What is so about a name that the words give a fate.

use crossread_model::weights::Signs;
use crossread_syntax::chunks::Clause;
use crossread_syntax::phrases::names::{Name, NameKind};
use crossread_syntax::{CoverWord, Tags, Token, Tokens};

use super::Victims;
use super::namings::{How, Naming};
use crate::coverage::Counted;
use crate::harm::{Harm, State};
use crate::people::{Side, Who};
use crate::{Attribution, Fate, Scope};

/// How many of a report's names and attributions are looked through for one person.
const MENTIONS: usize = 400;

impl Victims<'_, '_> {
    /// Never a place, an institution or a nationality. It takes an age, or two of: a person's kind of name, a
    /// description, more than one word.
    pub(super) fn is_persons_name(&self, name: &Name, who: &Who) -> bool {
        let of_a_people =
            self.coverage_reader.document.tokens[name.tokens.clone()].iter().all(|token| token.word.has(Tags::PERSON));
        !of_a_people
            && (who.age.is_some()
                || usize::from(name.kind == NameKind::Person)
                    + usize::from(who.role.is_some())
                    + usize::from(name.tokens.len() > 1)
                    >= 2)
    }

    /// Whether the words rule the person out: a speaker is alive, and another event's victim is not this one's.
    pub(super) fn is_ruled_out(&self, first: &Naming, namings: &[Naming]) -> bool {
        let (coverage_reader, document) = (self.coverage_reader, self.coverage_reader.document);
        let name = &document.names[first.name].tokens;
        let sentence = self.reading.sentences[self.harms[first.harm].sentence];
        let at = self.coverage_reader.offsets.span(document.bytes(name));
        let sources = self
            .reading
            .attributions
            .iter()
            .take(MENTIONS)
            .flat_map(|said| &said.source)
            .filter(|source| source.overlaps(at));
        let speaks_there = self
            .speeches(first.name)
            .flat_map(|said| &said.source)
            .chain(sources)
            .any(|&source| sentence.contains(source) || first.how == How::Followed);
        let elsewhere = namings.iter().any(|naming| self.harms[naming.harm].scope == Scope::Background);
        let mostly_here = 3 * namings
            .iter()
            .filter(|naming| self.harms[naming.harm].scope == Scope::Main && naming.how != How::Followed)
            .count()
            > 2 * namings.len();
        let harms = || namings.iter().map(|naming| &self.harms[naming.harm]);
        let in_opening = coverage_reader.opening.sets_scene_with(document, name);
        // The lead tells of other people's harm, so this person need not be the news.
        let below_news = coverage_reader
            .background
            .lead
            .is_some_and(|lead| harms().all(|harm| harm.sentence != lead || harm.passing));
        let dated_before = |harm: &Harm| coverage_reader.is_dated_before(harm.sentence) && first.how == How::Said;
        let in_full = |naming: &Naming| {
            let named = |cited: &Tokens| {
                document.names.iter().take(MENTIONS).any(|it| {
                    it.fullest == first.name && it.tokens.len() >= name.len().min(2) && cited.contains(&it.tokens.start)
                })
            };
            naming.fate == first.fate && naming.how != How::Followed && naming.cited.iter().any(named)
        };
        let plainly = || namings.iter().any(in_full);
        let rules = [
            // A relative has the same surname.
            (
                "speaks, and is never called dead in full",
                first.fate == Fate::Killed && self.speeches(first.name).next().is_some() && !plainly(),
            ),
            (
                "accused, and never given the fate in full",
                first.who.side() != Some(Side::Fighters) && self.is_accused(first.name) && !plainly(),
            ),
            ("whom something is named after", self.is_namesake(name)),
            ("speaks where called dead", first.fate == Fate::Killed && speaks_there),
            ("in words on another event", elsewhere && !mostly_here && !in_opening),
            ("harmed before the event", below_news && !in_opening && harms().any(dated_before)),
            ("whose death people protest or avenge", below_news && harms().any(|harm| self.is_grievance(harm))),
        ];
        rules.iter().any(|&(_, holds)| holds)
    }

    /// The attributions of which a person is the speaker.
    pub(super) fn speeches(&self, name: usize) -> impl Iterator<Item = &Attribution> {
        let document = self.coverage_reader.document;
        let written = document.words(&document.names[name].tokens);
        self.reading.attributions.iter().take(MENTIONS).filter(move |said| said.speaker.as_deref() == Some(written))
    }

    /// "a square named after Ana Ruiz"
    fn is_namesake(&self, name: &Tokens) -> bool {
        let document = self.coverage_reader.document;
        let before = &document.tokens[document.sentences[document.sentence_of(name.start)].tokens.start..name.start];
        let honours = |pair: &[Token<'_>]| {
            (pair[0].is("named") || pair[0].is("renamed")) && (pair[1].is("after") || pair[1].is("for"))
        };
        let near = &before[before.len().saturating_sub(6)..];
        near.windows(2).any(honours)
            && near.iter().all(|token| token.text != "," && !token.word.has(Tags::SAY) || token.is("named"))
    }

    /// "the suspect, Ben Okon", "Okon was charged"
    fn is_accused(&self, name: usize) -> bool {
        let (document, syntax) = (self.coverage_reader.document, &self.coverage_reader.document.syntax);
        let mut mentions = document.names.iter().enumerate().take(MENTIONS).filter(|(_, it)| it.fullest == name);
        mentions.any(|(index, mention)| {
            let sentence = document.sentence_of(mention.tokens.start);
            let mut nouns = syntax.sentences[sentence].nouns.clone();
            let Some(noun) = nouns.find(|&at| syntax.nouns[at].name == Some(index)) else { return false };
            let noun = syntax.described(noun);
            let charged = |clause: &Clause<'_>| clause.has(Tags::ACCUSE) && clause.patient() == Some(noun);
            syntax.descriptions(noun).any(|at| syntax.nouns[at].has(Tags::ATTACKER))
                || syntax.clauses_in(sentence).iter().any(charged)
        })
    }

    /// "protests over the killing of Ana Ruiz"
    fn is_grievance(&self, harm: &Harm) -> bool {
        let document = self.coverage_reader.document;
        let start = document.syntax.nouns[harm.who.noun].tokens.start.min(harm.cue.start);
        let before = &document.tokens[document.sentences[harm.sentence].tokens.start..start];
        let grieves = before
            .iter()
            .rev()
            .take(24)
            .position(|token| token.word.cover.contains(CoverWord::GRIEVANCE) && token.text != "March");
        let links = |token: &Token<'_>| {
            ["over", "against", "after", "following", "for", "by", "since", "of"].iter().any(|form| token.is(form))
        };
        grieves.is_some_and(|back| before[before.len() - back..].iter().any(links))
            && (harm.passing || harm.clause.is_some_and(|it| document.syntax.clauses[it].opener.is_some()))
    }

    /// `first` is the plainest of the namings that give the gravest fate.
    pub(super) fn signs(&self, first: &Naming, namings: &[Naming], who: &Who) -> Signs {
        let (coverage_reader, document) = (self.coverage_reader, self.coverage_reader.document);
        let harm = &self.harms[first.harm];
        let name = &document.names[first.name].tokens;
        let same_fate =
            || namings.iter().filter(|naming| naming.fate == first.fate).map(|naming| &self.harms[naming.harm]);
        let mentions = || document.names.iter().take(MENTIONS).filter(|it| it.fullest == first.name);
        let speeches = self.speeches(first.name).count();
        let mourned = mentions().any(|it| {
            let sentence = &document.tokens[document.sentences[document.sentence_of(it.tokens.start)].tokens.clone()];
            sentence.iter().any(|token| token.word.cover.contains(CoverWord::MOURNED))
        });
        let below = harm.sentence.saturating_sub(coverage_reader.opening.lead);
        let toll = self.reading.toll.get(first.fate.entry());
        let mut signs = Signs::new();
        signs.note([
            ("said by a verb", first.how == How::Said && same_fate().any(|harm| harm.clause.is_some())),
            (
                "identified as a victim",
                namings.iter().any(|naming| matches!(naming.how, How::Identified | How::Listed))
                    || harm.rule == "part of a group",
            ),
            ("named among the victims", first.how == How::Among),
            ("named beside a description", first.how == How::Beside),
            ("given the fate only through another mention", first.how == How::Followed),
            ("only called a victim", harm.state == State::Victim),
            ("only told in passing", same_fate().all(|harm| harm.passing)),
            ("only in words on another event", same_fate().all(|harm| harm.scope == Scope::Background)),
            ("also in words on another event", same_fate().any(|harm| harm.scope == Scope::Background)),
            ("given the fate more than once", same_fate().any(|other| other.sentence != harm.sentence)),
            ("wounded or missing", first.fate != Fate::Killed),
            ("shot, and no more", harm.state == State::Struck),
            ("has an age", who.age.is_some()),
            ("has a description", who.role.is_some()),
            ("has one name only", name.len() == 1),
            ("called dead, and speaks", first.fate == Fate::Killed && speeches > 0),
            ("called dead, and speaks more than once", first.fate == Fate::Killed && speeches > 1),
            ("wounded, and speaks", first.fate == Fate::Wounded && speeches > 0),
            ("mourned", mourned),
            ("named in the opening", coverage_reader.opening.sets_scene_with(document, name)),
            ("named often", mentions().count() > 2),
            ("in a report that counts nobody with that fate", toll.is_none_or(|toll| toll == 0)),
            ("in a report with no lead", coverage_reader.background.lead.is_none()),
        ]);
        signs.measure("far below the lead", (below as f32 + 1.0).ln().min(3.5) / 2.0);
        let around = coverage_reader.surroundings(Counted { noun: harm.who.noun, clause: harm.clause }).signs.0;
        signs.0.extend(around.into_iter().filter(|(sign, _)| sign.starts_with("dated") || sign.starts_with("placed")));
        signs
    }
}
