//! Builds a tree from XML. Entities that a document declares are never expanded or fetched.

use std::borrow::Cow;

use quick_xml::NsReader;
use quick_xml::events::{BytesStart, Event};
use quick_xml::name::{QName, ResolveResult};

use super::{Builder, Tree};

/// How the addresses of known namespaces end, and the prefix that their elements get whatever a file calls them.
const PREFIXES: [(&str, &str); 19] = [
    ("/wordprocessingml/2006/main", "w:"),
    ("/wordprocessingml/main", "w:"),
    ("/markup-compatibility/2006", "mc:"),
    ("/spreadsheetml/2006/main", ""),
    ("/package/2006/relationships", ""),
    (":xmlns:office:1.0", "office:"),
    (":xmlns:text:1.0", "text:"),
    (":xmlns:table:1.0", "table:"),
    (":xmlns:drawing:1.0", "draw:"),
    (":xmlns:style:1.0", "style:"),
    ("/2005/Atom", ""),
    ("/1999/xhtml", ""),
    ("/rss/1.0", ""),
    ("/rss/1.0/modules/content", "content:"),
    ("/dc/elements/1.1", "dc:"),
    ("/dc/terms", "dc:"),
    ("/mrss", "media:"),
    ("/podcast-1.0.dtd", "itunes:"),
    ("/22-rdf-syntax-ns#", "rdf:"),
];

/// The tree as far as it could be read, and what stopped the reading, if anything did.
pub fn parse(xml: &str) -> (Tree, Option<String>) {
    let xml = &*with_bare_marks_escaped(xml);
    let mut reader = NsReader::from_str(xml);
    let config = reader.config_mut();
    (config.allow_dangling_amp, config.allow_unmatched_ends, config.check_end_names) = (true, true, false);
    reader.resolver_mut().set_max_namespace_bindings(1024);
    let mut tree = Builder::new(xml.len() / 2);
    // The names as written of the open elements, since an end tag that is out of place may lose a prefix's binding.
    let mut written: Vec<String> = Vec::new();
    let damage = loop {
        match reader.read_event() {
            Ok(Event::Start(tag)) => {
                element(&mut tree, &usual_name(&reader, tag.name()), &tag);
                tree.enter();
                written.resize(tree.open.len() - 1, tag.name().into_inner().into());
            }
            Ok(Event::Empty(tag)) => element(&mut tree, &usual_name(&reader, tag.name()), &tag),
            Ok(Event::End(tag)) => {
                if let Some(depth) = written.iter().rposition(|open| open == tag.name().into_inner()) {
                    written.truncate(depth);
                    tree.close(depth + 1);
                }
            }
            Ok(Event::Text(text)) => tree.text(text.xml10_content().as_bytes()),
            Ok(Event::CData(text)) => tree.text(text.xml10_content().as_bytes()),
            // Feeds use HTML's entities as if XML had them.
            Ok(Event::GeneralRef(name)) => match &*name.into_inner() {
                "lt" => tree.text(b"<"),
                "gt" => tree.text(b">"),
                "amp" => tree.text(b"&"),
                name => tree.text(super::html(&format!("&{name};")).root().text().as_bytes()),
            },
            Ok(Event::Eof) => break (tree.open.len() > 1).then(|| "the XML is cut short".to_string()),
            Ok(_) => {}
            Err(error) => break Some(format!("the XML is damaged at byte {}: {error}", reader.error_position())),
        }
    };
    let unclosed = tree.open.clone();
    (Tree { unclosed, ..tree.finish() }, damage)
}

/// Feeds write "aged <5" as it stands, and all up to the next tag would pass for one.
fn with_bare_marks_escaped(xml: &str) -> Cow<'_, str> {
    let (mut escaped, mut copied, mut skipped) = (String::new(), 0, 0);
    for at in memchr::memchr_iter(b'<', xml.as_bytes()) {
        let rest = &xml[at + 1..];
        if at < skipped {
            continue;
        } else if let Some((_, end)) = [("![CDATA[", "]]>"), ("!--", "-->")].iter().find(|it| rest.starts_with(it.0)) {
            skipped = rest.find(end).map_or(xml.len(), |length| at + length);
            continue;
        }
        let (inside, after) = rest.split_at(memchr::memchr2(b'<', b'>', rest.as_bytes()).unwrap_or(rest.len()));
        let is_name = inside.starts_with(|c: char| c.is_alphabetic() || c == '_');
        let is_tag =
            inside.starts_with(['/', '!', '?']) || (is_name && (!after.starts_with('<') || inside.contains('=')));
        if !is_tag && !rest.is_empty() {
            escaped.extend([&xml[copied..at], "&lt;"]);
            copied = at + 1;
        }
    }
    if copied == 0 { xml.into() } else { (escaped + &xml[copied..]).into() }
}

fn usual_name<'a>(reader: &NsReader<&[u8]>, name: QName<'a>) -> Cow<'a, str> {
    let (ResolveResult::Bound(address), local) = reader.resolver().resolve_element(name) else {
        return name.into_inner().into();
    };
    let known = PREFIXES.iter().find(|(end, _)| address.into_inner().trim_end_matches('/').ends_with(end));
    known.map_or(name.into_inner().into(), |(_, prefix)| format!("{prefix}{}", local.into_inner()).into())
}

fn element(tree: &mut Builder, name: &str, tag: &BytesStart<'_>) {
    tree.element(name.as_bytes());
    for attribute in tag.attributes().with_checks(false).map_while(Result::ok) {
        let value = quick_xml::escape::unescape(&attribute.value).unwrap_or(attribute.value.as_ref().into());
        tree.attribute(attribute.key.into_inner().as_bytes(), value.as_bytes());
    }
}
