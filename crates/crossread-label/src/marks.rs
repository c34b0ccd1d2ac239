//! What a second reader is shown of a report, and how the counts that it quotes are read. No number is taken from it.

use crossread_find::languages::Numeral;
use crossread_find::phrases::quantities::Quantity;
use crossread_find::{Document, Lexicon};
use crossread_model::terms::Cues;

use crate::{Bound, Offsets, Report, Span, language, stems};

/// The words for nobody that negate nothing.
const NOBODY: [&str; 7] = ["nobody", "none", "without", "unhurt", "unharmed", "uninjured", "zero"];

/// The sentences, counts and days of one report.
#[derive(Debug, Clone, Default)]
pub struct Marks {
    /// The ISO 639-3 code of any other language than English in it.
    pub language: Option<&'static str>,
    /// In order.
    pub sentences: Vec<Span>,
    /// Those of the headline, then those of the text.
    pub counts: Vec<Mark>,
    /// In order.
    pub times: Vec<Span>,
}

/// A whole number or a vague word, which may count people.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Mark {
    /// With its bound.
    pub span: Span,
    /// Whether the span is in the report's `title`.
    pub in_title: bool,
    /// `None` for a vague word.
    pub value: Option<u64>,
    /// The upper end of a range.
    pub up_to: Option<u64>,
    /// How the words qualify it.
    pub bound: Bound,
    /// Whether the English parser reads it too. If not, its label must carry its value.
    pub is_parsed: bool,
}

impl Mark {
    fn of_numeral(numeral: Numeral, in_title: bool) -> Option<Self> {
        let Numeral { span, value, up_to, bound } = numeral;
        let (whole, up_to) = (value.map(|value| value as u64), up_to.map(|high| high as u64));
        let is_count = value.is_none_or(|value| value.fract() == 0.0 && value < 1e12);
        is_count.then_some(Self { span, in_title, value: whole, up_to, bound, is_parsed: false })
    }
}

/// Finds them in any language.
pub fn marks(report: &Report, lexicon: &Lexicon) -> Marks {
    let (text, title) = (&*report.text, report.title.as_deref().unwrap_or(""));
    let (document, offsets) = (Document::parse(text, None, lexicon), Offsets::new(text));
    let found = language::of(&document);
    let other = crossread_find::languages::language(found.code.unwrap_or(""));
    let numerals =
        |text, in_title| other.numerals(text).into_iter().filter_map(move |it| Mark::of_numeral(it, in_title));
    if found.is_chiefly_foreign {
        return Marks {
            language: found.code,
            sentences: other.sentences(text),
            counts: numerals(title, true).chain(numerals(text, false)).collect(),
            times: other.days(text, None).iter().map(|time| time.span).collect(),
        };
    }
    let span = |tokens| offsets.span(document.bytes(tokens));
    let sentences: Vec<_> = document.sentences.iter().map(|sentence| span(&sentence.tokens)).collect();
    let is_foreign = |mark: &Mark| {
        found.foreign.get(sentences.partition_point(|sentence| sentence.end <= mark.span.start)) == Some(&true)
    };
    let mut counts = parsed(&document, false);
    counts.retain(|mark| !is_foreign(mark));
    counts.extend(found.code.into_iter().flat_map(|_| numerals(text, false)).filter(is_foreign));
    counts.extend(parsed(&Document::parse(title, None, lexicon), true));
    counts.sort_by_key(|mark| (!mark.in_title, mark.span));
    let times = document.times.iter().map(|time| span(&time.tokens)).collect();
    Marks { language: found.code, sentences, counts, times }
}

fn parsed(document: &Document<'_>, in_title: bool) -> Vec<Mark> {
    let offsets = Offsets::new(document.text);
    let mark = |quantity: &Quantity| {
        let (span, bound) = (offsets.span(document.bytes(&quantity.tokens)), quantity.bound);
        let numeral =
            Numeral { span, value: quantity.value, up_to: quantity.high.filter(|_| bound == Bound::Range), bound };
        Some(Mark { is_parsed: true, ..Mark::of_numeral(numeral, in_title)? })
    };
    document.quantities.iter().filter(|quantity| quantity.unit.is_none()).filter_map(mark).collect()
}

impl Marks {
    /// The number in some words of the report, if they hold just one. Its span is within those words.
    pub fn number_in(&self, words: &str) -> Option<Mark> {
        let numerals = crossread_find::languages::language(self.language.unwrap_or("")).numerals(words);
        let found = match self.language {
            Some(_) => numerals.into_iter().filter_map(|it| Mark::of_numeral(it, false)).collect(),
            None => parsed(&Document::parse(words, None, Lexicon::builtin()), false),
        };
        if let [only] = found[..] { Some(Mark { is_parsed: false, ..only }) } else { None }
    }

    /// Whether some words of the report can say that there was nobody.
    pub fn denies(&self, words: &str) -> bool {
        let lower = words.to_lowercase();
        Cues::among(stems::words_of(words).all()).contains(Cues::NEGATES)
            || lower.split(|it: char| !it.is_alphabetic()).any(|word| word == "no" || NOBODY.contains(&word))
            || self.language.is_some_and(|code| crossread_find::languages::language(code).denies(words))
    }
}
