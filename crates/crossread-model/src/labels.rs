//! What each mention in a report is. A label is decided once, and says who decided it and how surely.
//!
//! Labels hold no words and no numbers of the report, only spans. All else in a reading is made from them and the text.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{ActorRole, Chance, Claim, Covers, EventKind, Fate, ModelLabels, Span};

/// All the labels of one report.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Labels {
    /// The chance that the report is about a real event that harmed people.
    pub real: Chance,
    /// The kinds that the event may be of, the likeliest first.
    pub kinds: Vec<KindLabel>,
    /// The chances that the report counts no dead, one, two and so on up to six, or more.
    pub few_killed: [Chance; 8],
    /// The same for the wounded.
    pub few_wounded: [Chance; 8],
    /// The numbers and the people that may be casualties: those of the headline, then those of the text, in order.
    pub counts: Vec<CountLabel>,
    /// Names, times and sentences, in order.
    pub words: Vec<WordLabel>,
    /// The code point from which a very long text has no labels.
    pub cut_at: Option<usize>,
    /// Where a user's language model gave these labels, the rest of what it said.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub model: Option<Box<ModelLabels>>,
    /// In that case, the labels that it outranks.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub built_in: Option<Box<Labels>>,
}

/// Who decided a label. A later one outranks an earlier.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Origin {
    /// The embedded encoder.
    #[default]
    BuiltIn,
    /// A user's language model.
    Model,
    /// A person, in a casebook.
    Reviewer,
}

/// A kind that the event may be of.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct KindLabel {
    /// The kind.
    pub kind: EventKind,
    /// The chance that a recorder could file it so. Several kinds may be likely.
    pub chance: Chance,
}

/// What a number, or someone who is told of without one, counts.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct CountLabel {
    /// The number with its bound, or the words for the people.
    pub span: Span,
    /// Whether the span is in the report's `title`.
    pub in_title: bool,
    /// What became of the people; `None` if it counts no casualties.
    pub fate: Option<Fate>,
    /// The chance of that.
    pub chance: Chance,
    /// If it counts casualties, the chance that it is the whole count of the main event.
    pub whole: Chance,
    /// The chance that it is a part of that.
    pub part: Chance,
    /// The chance that it is another event's, or a running total. What is left is the chance that it is unclear.
    pub other: Chance,
    /// For a whole count, the chance that its own report replaces it.
    pub replaced: Chance,
    /// For a whole count, the chance that its own report sets a rival beside it.
    pub disputed: Chance,
    /// For a whole count, a word that names its source, if it has one. A reviewer's is empty for no source.
    pub source: Option<Span>,
    /// Who decided.
    pub by: Origin,
    /// What the words give, where a reviewer says so or the English parser cannot read them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stated: Option<Claim>,
    /// Whether `stated` is a reviewer's own number, which the words do not give.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub corrected: bool,
}

impl CountLabel {
    /// The likeliest answer to whom it covers, and its chance.
    pub fn covers(&self) -> (Covers, Chance) {
        let unclear = Chance::new(1.0 - self.whole.get() - self.part.get() - self.other.get());
        let others = [(Covers::Part, self.part), (Covers::Other, self.other), (Covers::Unclear, unclear)];
        others.into_iter().fold((Covers::Whole, self.whole), |best, next| if next.1 > best.1 { next } else { best })
    }
}

/// What a name, a time or a sentence may be.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct WordLabel {
    /// The words.
    pub span: Span,
    /// What they may be.
    pub tag: Tag,
    /// The chance that they are.
    pub chance: Chance,
}

/// What some words are to the main event.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Tag {
    /// The name of someone who was killed in it.
    Killed,
    /// The name of someone who was wounded in it.
    Wounded,
    /// The name of someone who is missing after it.
    Missing,
    /// Any naming of one who claimed it or is blamed for it.
    Doer,
    /// One who, by this sentence, did it.
    Blamed,
    /// One who, by this sentence, says that they did it.
    Claimed,
    /// One who, by this sentence, says that they did not.
    Denied,
    /// Where it happened.
    Scene,
    /// When it happened.
    Day,
    /// Its site, means, cause or size, or who its victims were.
    What,
    /// A sentence that takes a side in a dispute over it.
    Contested,
    /// A sentence about another event.
    #[default]
    Background,
}

impl Tag {
    /// That of one who has a role. Being the other side has none, and is taken as blame.
    #[doc(hidden)]
    pub fn of_role(role: ActorRole) -> Self {
        match role {
            ActorRole::Claimed => Self::Claimed,
            ActorRole::Denied => Self::Denied,
            _ => Self::Blamed,
        }
    }

    /// That of a victim's name.
    #[doc(hidden)]
    pub fn of_fate(fate: Fate) -> Self {
        match fate {
            Fate::Killed => Self::Killed,
            Fate::Wounded => Self::Wounded,
            Fate::Missing => Self::Missing,
        }
    }

    /// For a victim's name, what became of them.
    pub fn fate(self) -> Option<Fate> {
        match self {
            Self::Killed => Some(Fate::Killed),
            Self::Wounded => Some(Fate::Wounded),
            Self::Missing => Some(Fate::Missing),
            _ => None,
        }
    }
}

impl Labels {
    /// Whether no labeller has read the report: it is not English, or is a result that was stored in schema 1.
    pub fn are_absent(&self) -> bool {
        self.few_killed == [Chance::default(); 8]
    }

    /// For an excerpt, whose words may still turn to "another" event: that event is its own.
    #[doc(hidden)]
    pub fn of_excerpt(mut self) -> Self {
        for count in &mut self.counts {
            (count.whole, count.other) = (Chance::new(count.whole.get() + count.other.get()), Chance::default());
        }
        self.words.iter_mut().filter(|it| it.tag == Tag::Background).for_each(|it| it.chance = Chance::default());
        let unknown = [Chance::new(1.0 / 8.0); 8];
        Self { real: Chance::CERTAIN, few_killed: unknown, few_wounded: unknown, ..self }
    }

    /// The labels of the words that start within a span.
    pub fn within(&self, span: Span) -> impl Iterator<Item = &WordLabel> + Clone {
        let first = self.words.partition_point(|label| label.span.start < span.start);
        self.words[first..].iter().take_while(move |label| label.span.start < span.end)
    }

    /// The chance that the words which start within a span have a tag. One that is too slight to be kept is 0.
    pub fn chance(&self, span: Span, tag: Tag) -> Chance {
        self.within(span).filter(|label| label.tag == tag).map(|label| label.chance).max().unwrap_or_default()
    }

    /// Where a count's label is among `counts`, or else where it would go.
    #[doc(hidden)]
    pub fn find_count(&self, span: Span, in_title: bool) -> Result<usize, usize> {
        self.counts.binary_search_by_key(&(!in_title, span), |label| (!label.in_title, label.span))
    }
}
