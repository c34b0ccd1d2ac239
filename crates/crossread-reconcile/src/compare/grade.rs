//! The one scale for how surely a count is of everyone. Whether a filed toll is *sure* is judged in `estimate`.

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Grade {
    /// It can back another count, but conflicts with none.
    Doubtful,
    /// It can dispute or replace another count.
    Likely,
    /// It can widen the record's range, and be at odds with another count on less evidence.
    Evident,
}

impl Grade {
    /// That of a count with this chance of being whole.
    pub fn of(chance: f32) -> Self {
        match chance {
            0.9.. => Self::Evident,
            0.65.. => Self::Likely,
            _ => Self::Doubtful,
        }
    }

    pub fn is_likely(self) -> bool {
        self >= Self::Likely
    }
}
