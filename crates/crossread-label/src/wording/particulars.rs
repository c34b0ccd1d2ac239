//! Makes phrases of the words that are labelled as saying what happened: "a car bomb", "at a wedding hall".

use crossread_find::chunks::{Link, Noun};
use crossread_find::phrases::names::is_ordinary;
use crossread_find::{CoverWord, Document, Lexicon, Mark, Pos, Tags, Tokens, Word};
use crossread_model::wording::{Part, Particular, key};
use crossread_model::{Offsets, Reading, Tag};

const LEAST_CHANCE: f32 = 0.25;
const MOST_LABELS: usize = 48;
/// A longer phrase has taken in more than one thing.
const MOST_TOKENS: usize = 6;

pub(super) fn of(reading: &Reading, lexicon: &Lexicon) -> Vec<Particular> {
    let (document, offsets) =
        (&Document::parse(&reading.report.text, None, lexicon), Offsets::new(&reading.report.text));
    let labels = reading.labels.words.iter().filter(|it| it.tag == Tag::What && it.chance.get() >= LEAST_CHANCE);
    let labels = labels.filter(|it| reading.background.binary_search(&reading.sentence_of(it.span)).is_err());
    let particular = |label: &crossread_model::WordLabel| {
        let bytes = offsets.bytes(label.span);
        let first = document.tokens.partition_point(|token| token.end() <= bytes.start);
        let run = first..first + document.tokens[first..].partition_point(|token| token.start < bytes.end);
        let (part, words, tokens) = phrase(document, &run).unwrap_or((Part::Other, String::new(), run));
        let last = document.tokens[tokens.clone()].last()?;
        let key = key(&if last.word.lemma.is_empty() { last.text.to_lowercase() } else { last.word.lemma.to_string() });
        Some(Particular { part, words, key, span: offsets.span(document.bytes(&tokens)), chance: label.chance.get() })
    };
    labels.take(MOST_LABELS).filter_map(particular).collect()
}

/// The labelled words go on to the head of their noun group: "[drone] attack".
fn phrase(document: &Document<'_>, run: &Tokens) -> Option<(Part, String, Tokens)> {
    let nouns = &document.syntax.nouns;
    let noun = nouns.get(nouns.partition_point(|noun| noun.tokens.end <= run.start))?;
    let end = noun.head.as_ref().map_or(noun.tokens.end, |(_, head)| head.end);
    let tokens = noun.head.as_ref().map_or(run.start, |(_, head)| head.start.min(run.start))..end;
    let words = document.tokens.get(tokens.clone()).filter(|words| (1..=MOST_TOKENS).contains(&words.len()))?;
    let is_plain = words.iter().all(|it| matches!(it.mark, Mark::None | Mark::Hyphen) && !it.is("'s"));
    let is_one_thing = !noun.plural && !noun.pronoun && !noun.has(Tags::PERSON);
    if noun.tokens.start > run.start || end < run.end || end > run.end + 1 || !is_plain || !is_one_thing {
        return None;
    }
    // "An Orsan drone strike" would accuse someone with no source.
    let is_named = words.iter().any(|token| token.has_capital() && !opens_sentence(document, token.start));
    let entry = |has: fn(&Word) -> bool| {
        tokens.clone().find_map(|at| document.longest_entry(at..end, has).filter(|(_, length)| at + length == end))
    };
    let event = entry(|word| word.event.as_ref().is_some_and(|it| it.kind.is_some()) || word.has(Tags::INCIDENT));
    let craft = entry(|word| word.event.as_ref().is_some_and(|it| it.craft.is_some()));
    let craft = craft.and_then(|(word, _)| word.event.as_ref()?.craft);
    let is_target = entry(|word| word.event.as_ref().is_some_and(|it| it.target.is_some())).is_some();
    let is_incident = document.tokens[end - 1].word.has(Tags::INCIDENT);
    let words = with_article(document, noun, &tokens);
    let (part, words) = match (event, craft, preposition(document, noun, is_target, craft.is_some())) {
        // "A missile" names a kind, but no event.
        (Some((word, _)), ..) if !is_named && (is_incident || word.form.ends_with("bomb")) => {
            (Part::Event(word.event.as_ref().and_then(|it| it.kind)), words)
        }
        (Some(_), ..) => return None,
        (None, Some(kind), None) => (Part::Vehicle(kind), words),
        (None, _, preposition) => (Part::Site, format!("{} {words}", preposition?)),
    };
    Some((part, words, tokens))
}

/// The word that puts an event at a noun, if the noun is a place and its sentence puts something there.
fn preposition(document: &Document<'_>, noun: &Noun<'_>, is_target: bool, is_vehicle: bool) -> Option<&'static str> {
    let is_spot = is_target || noun.head.as_ref().is_some_and(|(word, _)| word.cover.contains(CoverWord::SPOT));
    match noun.link {
        Link::Oblique { preposition, .. } => match &*document.syntax.chunks[preposition].word.form {
            "on" | "aboard" | "inside" if is_vehicle => Some("on"),
            _ if is_vehicle => None,
            "outside" => Some("outside"),
            "near" if is_spot => Some("near"),
            "at" | "inside" => Some("at"),
            "in" | "on" | "into" | "through" if is_spot => Some("at"),
            _ => None,
        },
        Link::Object(_) if is_target && !is_vehicle => Some("at"),
        _ => None,
    }
}

fn opens_sentence(document: &Document<'_>, byte: usize) -> bool {
    let at = document.tokens.partition_point(|token| token.start < byte);
    document.sentences[document.sentence_of(at)].tokens.start == at && is_ordinary(document.tokens[at].text)
}

/// A name keeps the article that it has. Anything else is new to the account's reader.
fn with_article(document: &Document<'_>, noun: &Noun<'_>, tokens: &Tokens) -> String {
    let (first, last) = (&document.tokens[tokens.start], &document.tokens[tokens.end - 1]);
    let words = document.words(tokens).split_whitespace().collect::<Vec<_>>().join(" ");
    let words = if opens_sentence(document, first.start) { words.to_lowercase() } else { words };
    let determiner = Some(&document.tokens[noun.tokens.start]).filter(|it| it.word.can_be(Pos::DETERMINER));
    let is_definite = determiner.is_none_or(|it| it.is("the"));
    let is_name = words.starts_with(char::is_uppercase) && (last.has_capital() || is_definite);
    match determiner {
        None if is_name => words,
        Some(_) if is_name && is_definite => format!("the {words}"),
        _ if words.to_lowercase().starts_with(['a', 'e', 'i', 'o', '8']) || words.starts_with("und") => {
            format!("an {words}")
        }
        _ => format!("a {words}"),
    }
}
