//! Names a report's sources and places as a writer would within a sentence of their own.

use crossread_find::phrases::names::is_ordinary;
use crossread_find::{Lexicon, Pos, Tags};
use crossread_model::{NameKind, Reading, Span};

/// A longer description is a sentence of its own.
const MOST_WORDS: usize = 12;
/// So many mentions settle how a name is written.
const MOST_MENTIONS: usize = 20;
/// Names with these heads have an article, even where a headline or a dateline drops it.
const ARTICLED: [&str; 14] = [
    "Sea",
    "Ocean",
    "Gulf",
    "Strip",
    "Islands",
    "States",
    "Kingdom",
    "Republic",
    "Emirates",
    "Philippines",
    "Netherlands",
    "Bahamas",
    "Maldives",
    "Taliban",
];
/// Words that lean on an earlier sentence.
const LEANING: [&str; 12] =
    ["wire", "outlet", "newspaper", "another", "other", "same", "this", "these", "those", "latter", "second", "both"];

/// "the fire service", "police chief Ana Ruiz". `None` where the report gives only "he" or "the statement".
pub(super) fn speaker(reading: &Reading, speaker: &str, lexicon: &Lexicon) -> Option<String> {
    let own = reading.attributions.iter().filter(|said| said.speaker.as_deref() == Some(speaker));
    let sources = own.take(MOST_MENTIONS).filter_map(|said| <[Span; 1]>::try_from(&said.source[..]).ok());
    let in_full =
        |&[source]: &[Span; 1]| one_line(reading.words(source)).to_lowercase().contains(&speaker.to_lowercase());
    let described = sources.filter(in_full).find_map(|[source]| standing_alone(reading, source, lexicon));
    described.or_else(|| {
        let named = reading.names.iter().find(|name| reading.words(name.span) == speaker)?;
        let is_surname = named.kind == NameKind::Person && !speaker.contains(' ');
        (!is_surname).then(|| name(reading, speaker, named.kind))
    })
}

/// A source's words, if they can be understood outside their sentence.
fn standing_alone(reading: &Reading, source: Span, lexicon: &Lexicon) -> Option<String> {
    let text = one_line(reading.words(source));
    let text = text.trim_matches([',', ' ']);
    let words: Vec<&str> = text.split(' ').map(|word| word.trim_end_matches(',')).collect();
    let leans = |word: &&str| {
        let closed = Pos::POSSESSIVE | Pos::PRONOUN | Pos::RELATIVE | Pos::AUXILIARY;
        let entry = lexicon.lookup(word);
        let is_initials = word.len() > 1 && !word.contains(char::is_lowercase);
        (entry.can_be(closed) && !is_initials) || LEANING.contains(&&*entry.form) || entry.time.is_calendar_name()
    };
    let is_plain = |c: char| c.is_alphabetic() || " ,.'’-".contains(c);
    let names = || reading.names.iter().filter(|name| name.span.overlaps(source));
    // "The official" is someone whom the report has introduced.
    let points_back = matches!(words[..], [first, noun] if first.eq_ignore_ascii_case("the") && {
        let noun = lexicon.lookup(noun);
        noun.has(Tags::PERSON) && !noun.has(Tags::POLICE) || super::vocabulary::is_anyone(super::vocabulary::meaning(&noun.lemma).0)
    });
    let shouts = text.len() > 8 && !text.contains(char::is_lowercase);
    let has_apposition = text.contains(',') && !names().any(|name| name.kind == NameKind::Person);
    let person = names().find(|name| name.kind == NameKind::Person);
    // "A nurse Ana Ruiz" has lost its comma, and "British" its noun.
    let is_broken = (matches!(&*lexicon.lookup(words[0]).form, "a" | "an")
        && !text.contains(',')
        && person.is_some_and(|it| it.span.end == source.end))
        || (words.len() == 1
            && !is_ordinary(words[0])
            && lexicon.lookup(words[0]).pos.is_empty()
            && names().next().is_none());
    let is_unfit = is_broken
        || matches!(words[..], ["Mr" | "Mr." | "Mrs" | "Mrs." | "Ms" | "Ms.", _])
        || text.ends_with("'s")
        || text.ends_with("’s")
        || words.len() > MOST_WORDS
        || words.iter().any(leans)
        || !text.chars().all(is_plain);
    if is_unfit || points_back || shouts || has_apposition || text.matches(',').count() > 1 {
        return None;
    }
    // A capital that only opens the sentence goes: "Officials", but not "Prime Minister".
    let first = lexicon.lookup(words[0]);
    let opens_name = names().any(|name| name.span.start == source.start)
        || words.get(1).is_some_and(|next| next.starts_with(char::is_uppercase));
    let is_capitalised = words[0].chars().skip(1).all(char::is_lowercase);
    let is_common = first.can_be(Pos::DETERMINER) || (!opens_name && is_ordinary(words[0]));
    Some(match is_common && is_capitalised {
        true => words[0].to_lowercase() + &text[words[0].len()..],
        false => text.to_owned(),
    })
}

/// A name with the article that the report gives it: "the Taliban", but "Hamas".
pub(super) fn name(reading: &Reading, name: &str, kind: NameKind) -> String {
    let text = &*reading.report.text;
    let (mut with, mut without) = (0, 0);
    for (at, _) in text.match_indices(name).take(MOST_MENTIONS) {
        let after = &text[at + name.len()..];
        let next = after.strip_prefix(' ').and_then(|rest| rest.split(|c: char| !c.is_alphabetic()).next());
        // In "the Boston marathon", the article is the marathon's.
        let modifies = after.starts_with(|c: char| c == '-' || c.is_alphabetic()) || next.is_some_and(is_noun);
        match text[..at].split_whitespace().next_back() {
            _ if modifies => {}
            Some(word) if word.trim_start_matches(['"', '“']).eq_ignore_ascii_case("the") => with += 1,
            // "The banned Harbour Front" says nothing of the bare name.
            Some(word)
                if word.ends_with(char::is_alphabetic)
                    && (word.ends_with("ed") || is_noun(word))
                    && kind != NameKind::Place => {}
            _ => without += 1,
        }
    }
    let head = name.split(" of ").next().and_then(|head| head.rsplit(' ').next()).unwrap_or(name);
    let takes_article = match kind {
        _ if name.get(..4).is_some_and(|start| start.eq_ignore_ascii_case("the ")) => false,
        NameKind::Person => false,
        // "Orsa's government"
        _ if name.contains("'s ") || name.contains("’s ") => with > without,
        _ if ARTICLED.contains(&head) => true,
        // "The Syrian army", but "Syrian forces".
        NameKind::Organisation if !head.contains(char::is_uppercase) => {
            !Lexicon::builtin().lookup(head).can_be(Pos::PLURAL) || head == "military"
        }
        // A body that is named by a common noun: "Harbour Front".
        NameKind::Organisation if with == without => {
            head != name && head.starts_with(char::is_uppercase) && is_ordinary(head)
        }
        _ => with > without,
    };
    format!("{}{}", if takes_article { "the " } else { "" }, one_line(name))
}

fn is_noun(word: &str) -> bool {
    let entry = Lexicon::builtin().lookup(word);
    let is_other = entry.can_be(Pos::FUNCTION | Pos::PAST | Pos::ADVERB) || entry.has(Tags::SAY);
    word.starts_with(char::is_uppercase) || !(word.is_empty() || is_other)
}

fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
