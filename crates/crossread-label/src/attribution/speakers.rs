//! Who a source is: its fullest name, or else its description.
//!
//! A pronoun goes to the latest speaker or main-clause subject that fits it, never just to the nearest name.

use std::collections::VecDeque;

use crossread_find::chunks::Noun;
use crossread_find::phrases::names::{NameKind, NameWord};
use crossread_find::speech::SpeechWord;
use crossread_find::{Document, Gap, Pos, Tags, Token, Tokens};
use crossread_model::EventKind;

use super::cues::SourceSlot;
use super::passage::{Items, Part, Passage};

/// How many earlier mentions a pronoun or a title may reach back to.
const MOST_REMEMBERED: usize = 48;
/// A longer description is cut back to its first noun group.
const MOST_DESCRIPTION_BYTES: usize = 80;
/// How much of an earlier phrase a title is looked for in.
const MOST_RECALLED_TOKENS: usize = 30;
/// How many passages back a subject who has not spoken can be meant.
const SUBJECT_REACH: usize = 3;

/// Someone who can speak.
#[derive(Debug, Clone)]
pub struct Voice {
    /// The fullest name, or the description.
    pub words: Tokens,
    named: bool,
    kind: Kind,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Kind {
    Person {
        female: Option<bool>,
    },
    People,
    /// An institution or a document.
    Body,
}

struct VoiceMention {
    voice: Voice,
    /// The words that described the voice there: "the Sella police chief, Ana Ruiz".
    phrase: Tokens,
    role: Prominence,
    passage: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Prominence {
    Speaker,
    Subject,
    Other,
}

/// The voices of the text so far, the latest first.
#[derive(Default)]
pub struct Cast {
    mentions: VecDeque<VoiceMention>,
    passage: usize,
}

impl Cast {
    /// Resolves a source, and remembers that it spoke.
    pub fn speaker(&mut self, passage: &Passage<'_, '_>, source: &SourceSlot, speaks: bool) -> Option<Voice> {
        let (voice, phrase) = match source {
            SourceSlot::Nobody => return None,
            SourceSlot::Phrase(items) => (self.identify(passage, items.clone())?, passage.tokens(items.clone())?),
            SourceSlot::Owner(at, tokens) => (self.owner(passage, *at)?, tokens.clone()),
        };
        self.remember(voice.clone(), phrase, if speaks { Prominence::Speaker } else { Prominence::Subject });
        if speaks {
            self.note_medium(passage, &voice);
        }
        Some(voice)
    }

    /// After "the ministry said in a statement", "the statement" speaks for the ministry.
    fn note_medium(&mut self, passage: &Passage<'_, '_>, voice: &Voice) {
        let is_medium = |&at: &usize| {
            let brought_in =
                passage.form(at.wrapping_sub(1)) == "in" || passage.speech(at.wrapping_sub(1)).has(SpeechWord::GIVES);
            brought_in
                && passage.speech(at).has(SpeechWord::MEDIUM)
                && passage.noun(at).is_some_and(|noun| noun.with(Tags::INDEFINITE))
        };
        if let Some(medium) = (0..passage.len()).find(is_medium) {
            self.remember(voice.clone(), passage.items[medium].tokens.clone(), Prominence::Other);
        }
    }

    /// Remembers the people among some items. One who is only in reported words is never a likely speaker.
    pub fn note_people(&mut self, passage: &Passage<'_, '_>, items: Items, is_reported: impl Fn(usize) -> bool) {
        for (at, noun) in items.filter_map(|at| Some((at, passage.noun(at)?))) {
            let speaks = noun.has(Tags::PERSON | Tags::INSTITUTION) || noun.name.is_some();
            if !speaks && !noun.possessed {
                continue;
            }
            let Some((phrase, role)) = passage.role_of(at, is_reported(noun.tokens.start)) else { continue };
            let voice = if speaks { self.identify(passage, phrase.clone()) } else { self.owner(passage, at) };
            if let Some((voice, tokens)) = voice.zip(passage.tokens(phrase)) {
                // Reporters call those whom they quote by their surnames.
                let role = if is_given_name(passage.document, noun, &voice) { Prominence::Other } else { role };
                self.remember(voice, tokens, role);
            }
        }
    }

    pub fn next_passage(&mut self) {
        self.passage += 1;
    }

    /// The person whom the last passage was about, to whom a quotation with no cue belongs, and the words there.
    pub fn last_subject(&self, same_paragraph: bool) -> Option<(Voice, Tokens)> {
        let mut last = self.mentions.iter().take_while(|mention| mention.passage + 1 >= self.passage);
        let found = last.find(|mention| mention.role != Prominence::Other)?;
        let sure = matches!(found.voice.kind, Kind::Person { .. }) && (found.voice.named || same_paragraph);
        sure.then(|| (found.voice.clone(), found.phrase.clone()))
    }

    fn remember(&mut self, voice: Voice, phrase: Tokens, role: Prominence) {
        self.mentions.truncate(MOST_REMEMBERED - 1);
        self.mentions.push_front(VoiceMention { voice, phrase, role, passage: self.passage });
    }

    fn owner(&self, passage: &Passage<'_, '_>, at: usize) -> Option<Voice> {
        let document = passage.document;
        match document.syntax.possessor(passage.noun_index(at)?) {
            Some(owner) => {
                let noun = &document.syntax.nouns[owner];
                named(document, noun).or_else(|| {
                    noun.has(Tags::PERSON | Tags::INSTITUTION).then(|| described(noun, noun.tokens.clone()))
                })
            }
            None => {
                let word = document.tokens[passage.items[at].tokens.start].word;
                word.can_be(Pos::POSSESSIVE).then(|| self.antecedent(&word.form)).flatten()
            }
        }
    }

    fn identify(&self, passage: &Passage<'_, '_>, items: Items) -> Option<Voice> {
        let document = passage.document;
        if passage.part(items.start) == Part::Relative {
            return self.identify(passage, passage.antecedent(items.start)?);
        }
        let head = passage.noun(items.start)?;
        if head.pronoun && items.len() == 1 {
            return self.antecedent(passage.form(items.start));
        }
        let person = passage
            .names_of(items.clone())
            .find_map(|noun| named(document, noun).filter(|voice| voice.kind != Kind::Body));
        let first_stretch = items.start
            ..(items.start..items.end)
                .find(|&at| passage.part(at).is_pause() || matches!(passage.part(at), Part::Relative | Part::Verb))
                .unwrap_or(items.end);
        let joined = first_stretch.clone().any(|at| passage.part(at) == Part::Conjunction)
            && head.name.is_some()
            && first_stretch.len() == 3;
        if let Some(voice) =
            person.or_else(|| named(document, head).filter(|_| first_stretch.len() == 1)).filter(|_| !joined)
        {
            return Some(voice);
        }
        // In "believed to be chlorine said Ana Ruiz", a comma is missing.
        let is_weapon = head.head.as_ref().is_some_and(|(word, _)| {
            word.event.as_ref().is_some_and(|it| it.weapon.is_some() || it.hint == Some(EventKind::Chemical))
        });
        if is_weapon && items.len() == 1 && head.name.is_none() && !head.has(Tags::PERSON | Tags::INSTITUTION) {
            return None;
        }
        let last_noun = first_stretch.clone().rfind(|&at| passage.part(at) == Part::Noun)?;
        let whole = passage.tokens(items.start..last_noun + 1)?;
        let short = passage.items[items.start].tokens.clone();
        let words = if document.bytes(&whole).len() <= MOST_DESCRIPTION_BYTES { whole } else { short };
        if document.bytes(&words).len() > 2 * MOST_DESCRIPTION_BYTES {
            return None;
        }
        let recalled = (document.tokens[words.start].is("the") && last_noun == items.start)
            .then(|| self.recall(document, head, &words));
        Some(recalled.flatten().unwrap_or_else(|| described(head, words)))
    }

    /// The voice that was earlier described in these words and perhaps more: "the minister".
    fn recall(&self, document: &Document<'_>, head: &Noun<'_>, words: &Tokens) -> Option<Voice> {
        let wanted = &document.tokens[words.start + 1..words.end];
        let medium = head.head.as_ref().is_some_and(|(word, _)| word.speech.has(SpeechWord::MEDIUM));
        let kind = described(head, words.clone()).kind;
        let fits = |mention: &&VoiceMention| {
            let phrase = &document.tokens[mention.phrase.clone()];
            let alike = medium || std::mem::discriminant(&mention.voice.kind) == std::mem::discriminant(&kind);
            let own_words =
                phrase.iter().take(MOST_RECALLED_TOKENS).take_while(|token| !token.word.can_be(Pos::RELATIVE));
            alike && wanted.iter().all(|word| own_words.clone().any(|token| is_same_word(token, word)))
        };
        self.mentions.iter().find(fits).filter(|_| !wanted.is_empty()).map(|mention| mention.voice.clone())
    }

    fn antecedent(&self, pronoun: &str) -> Option<Voice> {
        let fits = |mention: &&VoiceMention| match (pronoun, mention.voice.kind) {
            ("he" | "his" | "him", Kind::Person { female }) => female != Some(true),
            ("she" | "her", Kind::Person { female }) => female != Some(false),
            ("they" | "their", Kind::People) => true,
            ("it" | "its", Kind::Body) => mention.passage + SUBJECT_REACH >= self.passage,
            ("they" | "their", Kind::Body) => mention.role == Prominence::Speaker,
            _ => false,
        };
        let fitting = || self.mentions.iter().filter(fits);
        let near = |mention: &VoiceMention| mention.passage + SUBJECT_REACH >= self.passage;
        let likely = |mention: &&VoiceMention| match mention.role {
            Prominence::Speaker => true,
            Prominence::Subject => near(mention) && (mention.voice.named || mention.passage == self.passage),
            Prominence::Other => false,
        };
        let just_brought_in =
            |mention: &&VoiceMention| mention.passage + 1 >= self.passage && mention.role == Prominence::Subject;
        let found = fitting().find(likely).filter(|mention| near(mention));
        let found = found.or_else(|| fitting().find(just_brought_in)).or_else(|| fitting().find(likely));
        found.or_else(|| fitting().find(|mention| near(mention))).map(|mention| mention.voice.clone())
    }
}

impl<'d, 'a> Passage<'d, 'a> {
    /// The phrase that starts with a noun and its part in the passage, if it could be meant by a later "he".
    fn role_of(&self, at: usize, reported: bool) -> Option<(Items, Prominence)> {
        let noun = self.noun(at)?;
        let mut subjects = (at..self.len())
            .filter(|&verb| !reported && self.is_main(verb))
            .filter_map(|verb| Some((self.verb(verb)?, self.subject(verb)?)));
        let subordinate = at > 1 && matches!(self.part_before(at), Part::Subordinator | Part::Preposition);
        match subjects.find(|(_, subject)| subject.items.start == at) {
            Some((clause, _)) if clause.has(Tags::DIE | Tags::DEAD) || (clause.passive && clause.has(Tags::KILL)) => {
                None
            }
            Some((_, subject)) => {
                Some((subject.items.clone(), if subordinate { Prominence::Other } else { Prominence::Subject }))
            }
            None if !noun.has(Tags::PERSON) || noun.pronoun => None,
            None if noun.name.is_none() && self.part(at + 1) == Part::Comma => {
                Some((self.phrase_from(at), Prominence::Other))
            }
            None => (noun.name.is_some() || (noun.with(Tags::INDEFINITE) && !reported))
                .then_some((at..at + 1, Prominence::Other)),
        }
    }

    /// The nouns of a phrase that may name its head: the head itself, and those that rename it.
    fn names_of(&self, items: Items) -> impl Iterator<Item = &'d Noun<'a>> {
        let own = items
            .clone()
            .take_while(|&at| !matches!(self.part(at), Part::Relative | Part::Verb) || self.form(at) == "named");
        let renames = move |&at: &usize| {
            let titled = self.part_before(at) == Part::Preposition && self.is_title_then_name(at);
            at == items.start
                || titled
                || self.form(at - 1) == "named"
                || matches!(self.part_before(at), Part::Comma | Part::Noun | Part::Aside | Part::Dash)
        };
        own.filter(renames).filter_map(|at| self.noun(at))
    }

    /// The last group of "Secretary of State Ana Ruiz", in which other words stand before the name.
    fn is_title_then_name(&self, at: usize) -> bool {
        let Some((noun, name)) = self.noun(at).and_then(|noun| Some((noun, noun.name?))) else { return false };
        noun.head.is_none() && self.document.names[name].tokens.start > noun.tokens.start
    }

    /// The phrase that a relative pronoun stands for.
    fn antecedent(&self, relative: usize) -> Option<Items> {
        let mut nouns =
            (0..relative).rev().take_while(|&at| !self.is_finite(at)).filter(|&at| self.part(at) == Part::Noun);
        let person = |&at: &usize| {
            self.noun(at).is_some_and(|noun| noun.has(Tags::PERSON) && (noun.head.is_some() || noun.name.is_some()))
        };
        let mut start = nouns.clone().find(person).filter(|_| self.form(relative) == "who").or_else(|| nouns.next())?;
        if start >= 2 && self.part(start - 1) == Part::Comma && person(&(start - 2)) {
            start -= 2;
        }
        Some(start..relative)
    }
}

fn named(document: &Document<'_>, noun: &Noun<'_>) -> Option<Voice> {
    let name = &document.names[noun.name?];
    let fullest = document.names[name.fullest].tokens.clone();
    if name.kind == NameKind::Person {
        return Some(Voice { words: fullest, named: true, kind: Kind::Person { female: name.female.or(sex(noun)) } });
    }
    // Two groups may differ only by a nationality.
    let qualified = qualified_name(document, noun.name?);
    Some(Voice {
        words: if qualified.len() > fullest.len() { qualified } else { fullest },
        named: true,
        kind: Kind::Body,
    })
}

/// A name with the nationality before it: "Afghan Taliban".
pub fn qualified_name(document: &Document<'_>, name: usize) -> Tokens {
    let tokens = &document.names[name].tokens;
    let before = document.tokens[..tokens.start].last().filter(|_| document.tokens[tokens.start].gap == Gap::Space);
    let nationality = before.is_some_and(|token| {
        token.has_capital()
            && (token.word.name.has(NameWord::OTHER) || !token.word.can_be(Pos::all() - Pos::NOUN))
            && !token.is_abbreviated()
    });
    tokens.start - usize::from(nationality)..tokens.end
}

fn is_given_name(document: &Document<'_>, noun: &Noun<'_>, voice: &Voice) -> bool {
    let name = noun.name.map(|name| &document.names[name].tokens).filter(|name| name.len() == 1);
    name.is_some_and(|name| {
        voice.words.len() > 1 && document.tokens[name.start].text == document.tokens[voice.words.start].text
    })
}

fn described(noun: &Noun<'_>, words: Tokens) -> Voice {
    let kind = match (noun.plural || noun.is_bare_number(), noun.has(Tags::PERSON)) {
        (true, _) => Kind::People,
        (false, true) => Kind::Person { female: sex(noun) },
        (false, false) => Kind::Body,
    };
    Voice { words, named: false, kind }
}

/// Also true of a title and its abbreviation, whose letters it has in order: "Sgt.", "sergeant".
fn is_same_word(earlier: &Token<'_>, word: &Token<'_>) -> bool {
    let mut letters = word.text.bytes().map(|letter| letter.to_ascii_lowercase());
    let short = &earlier.word.form;
    let abbreviates = earlier.word.has(Tags::PREFIX)
        && word.word.has(Tags::PERSON)
        && word.word.form.as_bytes().first() == short.as_bytes().first();
    earlier.text.eq_ignore_ascii_case(word.text)
        || (abbreviates && short.bytes().all(|wanted| letters.any(|letter| letter == wanted)))
}

fn sex(noun: &Noun<'_>) -> Option<bool> {
    noun.has(Tags::MALE | Tags::FEMALE).then(|| noun.has(Tags::FEMALE))
}

impl Voice {
    /// On one line, without an article.
    pub fn name(&self, document: &Document<'_>) -> String {
        let article =
            self.words.len() > 1 && ["the", "a", "an"].contains(&&*document.tokens[self.words.start].word.form);
        one_line(document.words(&(self.words.start + usize::from(article)..self.words.end)))
    }
}

/// The words with single spaces between them.
pub fn one_line(words: &str) -> String {
    let mut line = String::with_capacity(words.len());
    for word in words.split_whitespace() {
        line.push_str(if line.is_empty() { "" } else { " " });
        line.push_str(word);
    }
    line
}
