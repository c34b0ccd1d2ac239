//! The unit of every view: something that is claimed, and the passages that it rests on.

use std::collections::BTreeMap;

use crossread::Status;
use rustc_hash::FxHashSet;

use crate::Passage;

const MOST_SIDES: usize = 4;

/// How an item is marked. Each tone has a sign and a line style as well as a colour.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tone {
    /// The reports cannot both be right.
    Conflict,
    /// A later figure replaces an earlier one.
    Updated,
    /// A person must look at it.
    Doubt,
    /// The reports say the same.
    Agree,
    /// The reports fit together.
    Compatible,
    /// One voice says it.
    Single,
    /// About another event.
    Background,
    /// No status. Its passages are marked only while it is chosen.
    #[default]
    Plain,
}

impl Tone {
    /// The name of its CSS class.
    pub fn class(self) -> &'static str {
        match self {
            Self::Conflict => "conflict",
            Self::Updated => "updated",
            Self::Doubt => "doubt",
            Self::Agree => "agree",
            Self::Compatible => "compatible",
            Self::Single => "single",
            Self::Background => "background",
            Self::Plain => "plain",
        }
    }

    /// Its sign, one column wide.
    pub fn sign(self) -> &'static str {
        match self {
            Self::Conflict => "≠",
            Self::Updated => "→",
            Self::Doubt => "?",
            Self::Agree => "=",
            Self::Compatible => "≈",
            Self::Single | Self::Background | Self::Plain => "·",
        }
    }
}

impl From<Status> for Tone {
    fn from(status: Status) -> Self {
        match status {
            Status::Conflict => Self::Conflict,
            Status::Updated => Self::Updated,
            Status::Agree => Self::Agree,
            Status::Compatible => Self::Compatible,
            _ => Self::Single,
        }
    }
}

/// Something that is claimed. Its strings may hold anything: renderers make them safe.
#[derive(Debug, Clone, Default)]
pub struct Item<'a> {
    /// How it is marked.
    pub tone: Tone,
    /// What it is about.
    pub label: String,
    /// The reason, in plain words.
    pub note: String,
    /// The words that it rests on.
    pub passages: Vec<Passage<'a>>,
}

/// The passages of an item that say the same thing.
pub(crate) struct Echo<'a> {
    /// The first passages of the first few independent voices.
    pub shown: Vec<Passage<'a>>,
    /// The rest.
    pub folded: Vec<Passage<'a>>,
}

impl Echo<'_> {
    /// The reports that only the folded passages are in.
    pub fn other_reports(&self) -> Vec<usize> {
        let mut seen: FxHashSet<usize> = self.shown.iter().map(|passage| passage.report).collect();
        self.folded.iter().map(|passage| passage.report).filter(|&report| seen.insert(report)).collect()
    }
}

impl<'a> Item<'a> {
    /// The passages by side, showing at most `voices` voices for each.
    ///
    /// Passages in one sentence become one, which runs from the first to the last.
    pub(crate) fn sides(&self, voices: usize) -> Vec<Echo<'a>> {
        let mut by_side: BTreeMap<usize, Vec<Passage<'a>>> = BTreeMap::new();
        for &passage in &self.passages {
            let side = by_side.entry(passage.side).or_default();
            match side.last_mut() {
                Some(last) if last.speaker == passage.speaker && last.shares_sentence(&passage) => last.reach(&passage),
                _ => side.push(passage),
            }
        }
        by_side.into_values().map(|passages| fold(passages, voices)).collect()
    }

    /// The sides that a brief view shows, and those that it leaves out. An update keeps its first and its latest.
    pub(crate) fn few_sides(&self, voices: usize) -> (Vec<Echo<'a>>, Vec<Echo<'a>>) {
        let mut sides = self.sides(voices);
        if sides.len() > 2 {
            sides = self.sides(1);
        }
        let excess = sides.len().saturating_sub(MOST_SIDES);
        let from = if self.tone == Tone::Updated && excess > 0 { 1 } else { sides.len() - excess };
        let left_out = sides.drain(from..from + excess).collect();
        (sides, left_out)
    }
}

fn fold(passages: Vec<Passage<'_>>, voices: usize) -> Echo<'_> {
    let mut side = Echo { shown: Vec::new(), folded: Vec::new() };
    let mut heard = 0;
    for passage in passages {
        let of_voice: Vec<_> = side.shown.iter().filter(|shown| shown.origin == passage.origin).collect();
        // A sum or a statement may rest on several sentences of one report, so a voice gets a few.
        let show = match of_voice.first() {
            None => heard < voices && !side.shown.iter().any(|shown| shown.reads_as(&passage)),
            Some(first) => first.report == passage.report && of_voice.len() < 3 && !passage.stands_alone(),
        };
        heard += usize::from(show && of_voice.is_empty());
        if show { side.shown.push(passage) } else { side.folded.push(passage) }
    }
    side
}
