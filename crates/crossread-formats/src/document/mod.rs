//! Word processors' files and PDF, as text with a blank line between paragraphs.

mod glyphs;
mod layout;
mod office;
mod paragraphs;
mod pdf;
mod rtf;
mod streams;
mod styles;

pub use office::read as office;
pub use pdf::read as pdf;
pub use rtf::read as rtf;
pub use styles::Style;
