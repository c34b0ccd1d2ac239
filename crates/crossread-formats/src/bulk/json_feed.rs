//! JSON Feed: one report for each item.

use crossread::Report;
use serde_json::Value;

use super::entry::{self, Entry};
use crate::provenance::Provenance;
use crate::tidy;
use crate::{Item, Options, limits, markup, page};

/// Whether a text that starts like this says that it is one.
pub fn is_json_feed(head: &str) -> bool {
    let version = head.split_once(r#""version""#).map(|(_, rest)| &rest[..rest.floor_char_boundary(40)]);
    head.trim_start().starts_with('{') && version.is_some_and(|version| version.contains("jsonfeed.org"))
}

pub fn read(text: &str, source: &Provenance, options: &Options) -> Vec<Item> {
    let feed: Value = match serde_json::from_str(text) {
        Ok(feed) => feed,
        Err(error) => return vec![source.skipped(format!("the feed is damaged or cut short: {error}"))],
    };
    let field = |value: &Value| value.as_str().and_then(tidy::field).filter(|it| it.len() <= limits::FIELD);
    let author = |of: &Value| field(&of["authors"][0]["name"]).or_else(|| field(&of["author"]["name"]));
    let items = feed["items"].as_array().map_or(&[][..], Vec::as_slice);
    let read = |(index, item): (usize, &Value)| {
        let guid = field(&item["id"]).or_else(|| item["id"].as_number().map(ToString::to_string));
        let plain = |name: &str| Some(tidy::line_feeds(item[name].as_str()?.trim()).into_owned());
        let html = item["content_html"].as_str().map(|html| page::fragment(markup::html(html).root()));
        let text = [plain("content_text"), html, plain("summary")].into_iter().flatten().find(|it| !it.is_empty());
        let id = guid.clone().unwrap_or_else(|| source.id_among(index, items.len()));
        let mut report = Report::new(id, text.unwrap_or_default());
        (report.title, report.outlet) = (field(&item["title"]), field(&feed["title"]));
        (report.published, report.modified) = (field(&item["date_published"]), field(&item["date_modified"]));
        report.author = author(item).or_else(|| author(&feed));
        let permalink = guid.clone().filter(|id| id.starts_with("http://") || id.starts_with("https://"));
        let link = field(&item["url"]).or_else(|| field(&item["external_url"])).or(permalink);
        report.url = link.map(|link| source.url.iter().fold(link, |link, base| crossread_http::resolved(base, &link)));
        report.guid = guid;
        Ok(Entry { report, summary: plain("summary").unwrap_or_default() })
    };
    entry::reports(items.iter().enumerate().map(read).collect(), source, options)
}
