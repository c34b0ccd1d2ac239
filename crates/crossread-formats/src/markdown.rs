//! Markdown, read as the page that it makes. Pictures, notes and the targets of links are left out.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use crate::markup;

pub fn is_markdown(text: &str, name: &str) -> bool {
    let is_marked = |line: &str| {
        ["# ", "## ", "### "].iter().any(|mark| line.starts_with(mark))
            || line.starts_with("|--")
            || line.starts_with("| --")
            || line.matches("**").count() >= 2
            || (line.matches("~~").count() >= 2 && !line.contains("~~~"))
    };
    name.ends_with(".md") || name.ends_with(".markdown") || text.contains("](http") || text.lines().any(is_marked)
}

pub fn plain_text(markdown: &str) -> String {
    let options = Options::ENABLE_STRIKETHROUGH | Options::ENABLE_TABLES | Options::ENABLE_OLD_FOOTNOTES;
    let mut in_note = false;
    let events = Parser::new_ext(markdown, options).into_offset_iter().filter_map(|(event, range)| match event {
        Event::Start(Tag::FootnoteDefinition(_)) | Event::End(TagEnd::FootnoteDefinition) => {
            in_note = matches!(event, Event::Start(_));
            None
        }
        _ if in_note => None,
        Event::FootnoteReference(_) => None,
        // One tilde means "about".
        Event::Start(Tag::Strikethrough) | Event::End(TagEnd::Strikethrough)
            if !markdown[range.start..].starts_with("~~") =>
        {
            Some(Event::Text("~".into()))
        }
        // The lines above a body are told apart by their breaks.
        Event::SoftBreak => Some(Event::HardBreak),
        event => Some(event),
    });
    let mut html = String::with_capacity(markdown.len());
    pulldown_cmark::html::push_html(&mut html, events);
    markup::plain_text(markup::html(&html).root())
}
