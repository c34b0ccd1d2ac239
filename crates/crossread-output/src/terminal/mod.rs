//! Plain or coloured text that fits a given width. Colour only repeats what signs and words say.

mod check;
mod comparison;
mod fit;
mod labels;
mod position;
mod reading;
mod screen;
mod stories;
mod table;

pub use check::check;
pub use comparison::comparison;
pub use reading::reading;
pub use screen::{Ink, Screen};
pub use stories::{StoryRow, stories, story_table};

/// How text is laid out.
#[derive(Debug, Clone, Copy)]
pub struct Options {
    /// The columns that a line may fill. Fewer than 40 count as 40.
    pub width: usize,
    /// Whether to write ANSI styles.
    pub colour: bool,
    /// Whether to show everything, unfolded and in whole sentences.
    pub all: bool,
}
