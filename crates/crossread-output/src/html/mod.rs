//! Pages that load nothing from outside, and the fragments that they are made of.
//!
//! The markup has no `style` attributes and no event handlers, so a server can send [`STYLE`] and
//! [`SCRIPT`] as files under a strict content security policy. Every page can be read without the
//! script. It acts on each element of class `crossread`, which holds one pane of reports.

mod account;
mod chart;
mod check;
mod comparison;
mod evidence;
mod marks;
mod pile;

use askama::Template;

pub use check::{check, check_fragment};
pub use comparison::{Fragments, comparison};
pub use evidence::Evidence;
pub use pile::{pile, pile_event, pile_frame};

/// The stylesheet of every page.
pub const STYLE: &str = concat!(
    include_str!("../../assets/base.css"),
    include_str!("../../assets/findings.css"),
    include_str!("../../assets/reports.css"),
    include_str!("../../assets/check.css"),
);

/// The script of every page: choosing a finding, and copying the account.
pub const SCRIPT: &str = concat!(include_str!("../../assets/passages.js"), include_str!("../../assets/account.js"));

/// The outlines of the world, as a script that sets the global `atlas`.
pub const ATLAS: &str = include_str!("../../assets/pile/atlas.min.js");

/// A whole page in one file.
#[derive(Debug, Default, Template)]
#[template(path = "page.html")]
pub struct Page<'a> {
    /// The title, as plain text.
    pub title: &'a str,
    /// The content of `<body>`, as HTML.
    pub body: &'a str,
    /// CSS that follows [`STYLE`].
    pub style: &'a str,
    /// JavaScript that follows [`SCRIPT`].
    pub script: &'a str,
}

/// Renders a template whose values cannot fail to format.
fn fill(template: &impl Template) -> String {
    template.render().expect("writing to a string")
}
