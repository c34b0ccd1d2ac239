//! Builds a tree from html5gum's tokens, with the part of HTML's recovery rules that matters to text.

use html5gum::{Emitter, Error, State, Tokenizer};

use super::{Builder, Tree, is_block, setting};

/// Parses a page or a fragment. Comments and all scripts but JSON-LD are left out.
pub fn parse(html: &str) -> Tree {
    let mut page = Page {
        tree: Builder::new(html.len() / 2),
        tag: Vec::new(),
        is_end: false,
        self_closing: false,
        attributes: Vec::new(),
        attribute_starts: Vec::new(),
        last_start: Vec::new(),
        ignore_text: false,
        overdue: Vec::new(),
        sheet: Vec::new(),
    };
    Tokenizer::new_with_emitter(html, &mut page).for_each(drop);
    Tree { classes: setting::classes(&String::from_utf8_lossy(&page.sheet)), ..page.tree.finish() }
}

struct Page {
    tree: Builder,
    tag: Vec<u8>,
    is_end: bool,
    self_closing: bool,
    /// The current tag's names and values, end to end, and where each name and each value starts.
    attributes: Vec<u8>,
    attribute_starts: Vec<(usize, usize)>,
    last_start: Vec<u8>,
    ignore_text: bool,
    /// Inline elements whose end tag came inside a block; they close when the block does.
    overdue: Vec<u32>,
    /// The content of every `style` element.
    sheet: Vec<u8>,
}

fn is_void(name: &[u8]) -> bool {
    matches!(
        name,
        b"br"
            | b"img"
            | b"meta"
            | b"link"
            | b"input"
            | b"hr"
            | b"source"
            | b"area"
            | b"base"
            | b"col"
            | b"embed"
            | b"param"
            | b"track"
            | b"wbr"
    )
}

fn is_heading(name: &[u8]) -> bool {
    matches!(name, [b'h', b'1'..=b'6'])
}

fn is_cell(name: &[u8]) -> bool {
    matches!(name, b"td" | b"th")
}

/// The attributes that extraction looks at.
fn is_wanted(name: &[u8]) -> bool {
    matches!(
        name,
        b"class"
            | b"id"
            | b"href"
            | b"content"
            | b"charset"
            | b"http-equiv"
            | b"name"
            | b"property"
            | b"itemprop"
            | b"itemtype"
            | b"rel"
            | b"type"
            | b"role"
            | b"style"
            | b"hidden"
            | b"aria-hidden"
            | b"datetime"
            | b"data-testid"
            | b"data-component"
    )
}

impl Page {
    fn close(&mut self, wanted: impl Fn(&[u8]) -> bool, barrier: impl Fn(&[u8]) -> bool) -> bool {
        let Some(depth) = self.tree.find_open(wanted, barrier) else { return false };
        self.tree.close(depth);
        while self.tree.open.last().is_some_and(|top| self.overdue.contains(top)) {
            self.tree.close(self.tree.open.len() - 1);
        }
        self.overdue.retain(|index| self.tree.open.binary_search(index).is_ok());
        true
    }

    fn start(&mut self, name: &[u8]) -> Option<State> {
        if matches!(name, b"html" | b"head") {
            return None;
        }
        if is_block(name) {
            self.close(|open| open == b"p", |open| is_block(open) || open == b"button");
        }
        match name {
            b"li" => self.close(|open| open == b"li", |open| matches!(open, b"ul" | b"ol" | b"table")),
            b"dt" | b"dd" => self.close(|open| matches!(open, b"dt" | b"dd"), |open| matches!(open, b"dl" | b"table")),
            b"td" | b"th" => self.close(is_cell, |open| open == b"table"),
            b"tr" => self.close(|open| open == b"tr", |open| open == b"table"),
            b"a" | b"option" | b"button" => self.close(|open| open == name, is_block),
            _ => false,
        };
        self.tree.element(name);
        let mut is_linked_data = false;
        for (index, &(start, middle)) in self.attribute_starts.iter().enumerate() {
            let end = self.attribute_starts.get(index + 1).map_or(self.attributes.len(), |next| next.0);
            let (key, value) = (&self.attributes[start..middle], &self.attributes[middle..end]);
            if is_wanted(key) {
                is_linked_data |= key == b"type" && value.starts_with(b"application/ld+json");
                self.tree.attribute(key, value);
            }
        }
        if is_void(name) || (self.self_closing && !is_block(name)) {
            return None;
        }
        self.tree.enter();
        let state = html5gum::naive_next_state(name);
        self.ignore_text = matches!(state, Some(State::ScriptData | State::RawText)) && !is_linked_data;
        state
    }

    fn end(&mut self, name: &[u8]) {
        self.ignore_text = false;
        match name {
            b"html" | b"body" | b"head" => {}
            b"br" => self.tree.element(name),
            b"p" => {
                if !self.close(|open| open == name, is_block) {
                    self.tree.element(name);
                }
            }
            b"table" | b"svg" | b"button" | b"select" | b"template" => _ = self.close(|open| open == name, |_| false),
            b"td" | b"th" | b"tr" | b"tbody" | b"thead" => _ = self.close(|open| open == name, |open| open == b"table"),
            _ if is_heading(name) => _ = self.close(is_heading, is_cell),
            _ if is_block(name) => _ = self.close(|open| open == name, is_cell),
            _ => {
                if !self.close(|open| open == name, is_block)
                    && let Some(depth) = self.tree.find_open(|open| open == name, is_cell)
                    && !self.overdue.contains(&self.tree.open[depth])
                {
                    self.overdue.push(self.tree.open[depth]);
                }
            }
        }
    }

    fn init_tag(&mut self, is_end: bool) {
        self.tag.clear();
        self.attributes.clear();
        self.attribute_starts.clear();
        (self.is_end, self.self_closing) = (is_end, false);
    }
}

impl Emitter for &mut Page {
    type Token = ();

    fn emit_string(&mut self, text: &[u8]) {
        if !self.ignore_text {
            self.tree.text(text);
        } else if self.last_start == b"style" {
            self.sheet.extend_from_slice(text);
        }
    }

    fn init_start_tag(&mut self) {
        self.init_tag(false);
    }

    fn init_end_tag(&mut self) {
        self.init_tag(true);
    }

    fn push_tag_name(&mut self, part: &[u8]) {
        self.tag.extend_from_slice(part);
    }

    fn set_self_closing(&mut self) {
        self.self_closing = true;
    }

    fn init_attribute(&mut self) {
        self.attribute_starts.push((self.attributes.len(), self.attributes.len()));
    }

    fn push_attribute_name(&mut self, part: &[u8]) {
        self.attributes.extend_from_slice(part);
        if let Some(last) = self.attribute_starts.last_mut() {
            last.1 = self.attributes.len();
        }
    }

    fn push_attribute_value(&mut self, part: &[u8]) {
        self.attributes.extend_from_slice(part);
    }

    fn emit_current_tag(&mut self) -> Option<State> {
        let name = std::mem::take(&mut self.tag);
        self.last_start.clear();
        let state = if self.is_end {
            self.end(&name);
            None
        } else {
            self.last_start.extend_from_slice(&name);
            self.start(&name)
        };
        self.tag = name;
        state
    }

    fn current_is_appropriate_end_tag_token(&mut self) -> bool {
        self.is_end && !self.tag.is_empty() && self.tag == self.last_start
    }

    fn should_emit_errors(&mut self) -> bool {
        false
    }

    fn pop_token(&mut self) -> Option<()> {
        None
    }

    fn set_last_start_tag(&mut self, _: Option<&[u8]>) {}
    fn emit_eof(&mut self) {}
    fn emit_error(&mut self, _: Error) {}
    fn init_comment(&mut self) {}
    fn push_comment(&mut self, _: &[u8]) {}
    fn emit_current_comment(&mut self) {}
    fn init_doctype(&mut self) {}
    fn push_doctype_name(&mut self, _: &[u8]) {}
    fn set_force_quirks(&mut self) {}
    fn set_doctype_public_identifier(&mut self, _: &[u8]) {}
    fn set_doctype_system_identifier(&mut self, _: &[u8]) {}
    fn push_doctype_public_identifier(&mut self, _: &[u8]) {}
    fn push_doctype_system_identifier(&mut self, _: &[u8]) {}
    fn emit_current_doctype(&mut self) {}
    fn init_processing_instruction(&mut self) {}
    fn push_processing_instruction_target(&mut self, _: &[u8]) {}
    fn push_processing_instruction_data(&mut self, _: &[u8]) {}
    fn emit_current_processing_instruction(&mut self) {}
}
