//! What the lexicon's `cover:` tags mean: words that say whom a count covers.

bitflags::bitflags! {
    /// A tag is the flag's name in lower case. `data/en/coverage.tsv` explains each.
    #[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
    pub struct CoverWord: u16 {
        const SCENE = 1;
        const SLIGHT = 1 << 1;
        const GRAVE = 1 << 2;
        const MANNER = 1 << 3;
        const WIDE = 1 << 4;
        const REMAINING = 1 << 5;
        const SEQUEL = 1 << 7;
        const SPOT = 1 << 9;
        const NEUTRAL = 1 << 10;
    }
}

impl CoverWord {
    /// Takes in one tag, without its prefix. False if no such tag exists.
    pub(crate) fn learn(&mut self, tag: &str) -> bool {
        Self::from_name(&tag.to_ascii_uppercase()).map(|flag| *self |= flag).is_some()
    }
}
