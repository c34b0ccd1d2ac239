//! MHTML: a page that a browser saved in one file with its pictures.

use crate::tidy;
use mailparse::MailHeaderMap;

use crate::provenance::Provenance;
use crate::{Item, Options, dispatch};

const MULTIPARTS: usize = 100;

/// Whether a file starts with the headers of a MIME message, as a page saved in one file does.
pub fn is_mhtml(bytes: &[u8]) -> bool {
    let head = String::from_utf8_lossy(&bytes[..bytes.len().min(4096)]).to_ascii_lowercase();
    let headers: Vec<&str> = head.lines().take_while(|line| !line.trim().is_empty()).collect();
    ["mime-version:", "content-type:"].iter().all(|name| headers.iter().any(|line| line.starts_with(name)))
}

/// The page in a MIME message.
pub struct Part {
    pub body: Vec<u8>,
    pub charset: Option<String>,
    url: Option<String>,
    is_html: bool,
}

pub fn first_page(bytes: &[u8]) -> Result<Part, String> {
    // The parser recurses into each multipart, and a saved page has one or two.
    let multiparts = memchr::memchr_iter(b'/', bytes)
        .filter(|&at| bytes[at.saturating_sub(9)..at].eq_ignore_ascii_case(b"multipart"));
    if multiparts.count() > MULTIPARTS {
        return Err(format!("refused: the MHTML has more than {MULTIPARTS} nested parts"));
    }
    let damaged = |error| format!("the MHTML is damaged: {error}");
    let message = mailparse::parse_mail(bytes).map_err(damaged)?;
    let part = |kind| message.parts().find(|part| part.ctype.mimetype == kind);
    let part = part("text/html").or_else(|| part("text/plain")).ok_or("the MHTML holds no page")?;
    Ok(Part {
        body: part.get_body_raw().map_err(damaged)?,
        charset: part.ctype.params.get("charset").cloned(),
        url: part.headers.get_first_value("Content-Location").filter(|url| url.starts_with("http")),
        is_html: part.ctype.mimetype == "text/html",
    })
}

pub fn mhtml(bytes: &[u8], source: &Provenance, options: &Options) -> Vec<Item> {
    let Part { body, charset, url, is_html } = match first_page(bytes) {
        Ok(part) => part,
        Err(cause) => return vec![source.skipped(cause)],
    };
    let source = Provenance { url, charset, ..source.clone() };
    match is_html {
        true => dispatch::html(&body, &source),
        false => source.as_text(&body, |text| dispatch::prose(&tidy::line_feeds(text), &source, options)),
    }
}
