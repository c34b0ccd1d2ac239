//! Downloads: every form in which the commands write events, and the log.

use axum::extract::Query;
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::response::{IntoResponse, Response};
use crossread::Comparison;
use crossread_casebook::{Action, Audience, Casebook, Contents, Decision, EventId, Filter, Status, wording};
use crossread_output::export::{Export, Format, Scheme, Table};
use crossread_output::{html, phrasing};
use serde::{Deserialize, Serialize};

use super::list;
use crate::app::{Schemes, Visit};
use crate::failure::Failure;

/// One thing that can be downloaded.
pub struct Choice {
    /// Its name in an address.
    pub name: String,
    pub label: String,
    content: Content,
}

enum Content {
    Whole(Format),
    Table(Table),
    Scheme(Box<Scheme>, Format),
    Page,
    JsonLines,
    Log,
}

/// Every choice, under its heading.
pub fn choices(schemes: &Schemes) -> [(&'static str, Vec<Choice>); 4] {
    let choice = |name: &str, label: &str, content| Choice { name: name.into(), label: label.into(), content };
    let table = |&table: &Table| {
        let name = table.name();
        choice(
            &format!("{name}.csv"),
            &format!("{} (CSV)", phrasing::capitalised(&name.replace('_', " "))),
            Content::Table(table),
        )
    };
    let scheme = |(name, scheme): &(String, Scheme)| {
        [(Format::Csv, "CSV"), (Format::Xlsx, "Excel"), (Format::GeoJson, "GeoJSON")].map(|(format, kind)| {
            let label = format!("{} columns ({kind})", name.to_uppercase());
            choice(&format!("{name}.{}", format.extension()), &label, Content::Scheme(scheme.clone().into(), format))
        })
    };
    let mut sheets = vec![choice("xlsx", "Every table (Excel)", Content::Whole(Format::Xlsx))];
    sheets.extend(Table::ALL.iter().map(table));
    let to_read = vec![
        choice("html", "A page with the evidence (HTML)", Content::Page),
        choice("md", "Desk notes (Markdown)", Content::Whole(Format::Markdown)),
    ];
    let data = vec![
        choice("geojson", "Points for a map (GeoJSON)", Content::Whole(Format::GeoJson)),
        choice("jsonl", "Everything that was read (JSON Lines)", Content::JsonLines),
        choice("log.jsonl", "The log of decisions (JSON Lines)", Content::Log),
    ];
    let schemes = schemes.iter().flat_map(scheme).collect();
    [("Spreadsheets", sheets), ("To read", to_read), ("Coding schemes", schemes), ("Data", data)]
}

#[derive(Deserialize)]
pub struct ExportQuery {
    #[serde(rename = "as")]
    choice: String,
    /// A number; "matching" for the list's filter; or empty for the whole casebook.
    #[serde(default)]
    event: String,
    with_review: Option<String>,
    dismissed: Option<String>,
}

pub async fn download(visit: Visit, Query(asked): Query<ExportQuery>, Query(list): Query<list::ListQuery>) -> Response {
    let file = async {
        let choice =
            choices(&visit.schemes).into_iter().flat_map(|(_, choices)| choices).find(|it| it.name == asked.choice);
        let Choice { name, content, .. } = choice.ok_or_else(|| Failure::refused("there is no such export"))?;
        let filter = (asked.event == "matching").then(|| list.filter());
        let event = Some(asked.event)
            .filter(|event| !event.is_empty() && filter.is_none())
            .map(|event| event.parse::<EventId>());
        let event = event.transpose().map_err(|_| Failure::refused("an event is named by its number"))?;
        let audience = if asked.with_review.is_some() { Audience::Desk } else { Audience::Public };
        let is_whole = event.is_none() && filter.is_none();
        let chosen = move |book: &Casebook| contents(book, event, filter, asked.dismissed.is_some());
        let bytes = match content {
            // It also has the decisions on events that were dismissed or are gone.
            Content::Log if is_whole && audience == Audience::Desk => {
                visit.work(move |book, _| log(book.log(None, u32::MAX as usize)?, audience)).await?
            }
            Content::Log => visit.work(move |book, _| log(chosen(book)?.log(), audience)).await?,
            _ => {
                let (contents, reader) = visit.work(move |book, _| Ok((chosen(book)?, book.reader().clone()))).await?;
                // Reading a whole casebook takes long, and must not keep the other pages waiting.
                let write = move || write(content, &contents.comparisons(&reader, audience), event.is_some());
                tokio::task::spawn_blocking(write).await.map_err(Failure::internal)??
            }
        };
        let file = file_name(visit.name(), event, &name);
        // Never its own type, so that no export is shown as a page of this site.
        let kind = "application/octet-stream".to_owned();
        Ok(([(CONTENT_TYPE, kind), (CONTENT_DISPOSITION, format!("attachment; filename=\"{file}\""))], bytes))
    };
    file.await.map_or_else(|failure| visit.failure_page(failure), IntoResponse::into_response)
}

/// A dismissed event is asked for by its number, by its status, or with `dismissed`.
fn contents(
    book: &Casebook,
    event: Option<EventId>,
    filter: Option<Filter>,
    dismissed: bool,
) -> Result<Contents, Failure> {
    let dismissed =
        dismissed || event.is_some() || filter.as_ref().is_some_and(|it| it.status == Some(Status::Dismissed));
    let mut contents =
        filter.map_or_else(|| book.contents(event), |filter| book.filtered(&Filter { dismissed, ..filter }))?;
    if !dismissed {
        contents.drop_dismissed();
    }
    Ok(contents)
}

fn write(content: Content, events: &[Comparison], one_event: bool) -> Result<Vec<u8>, Failure> {
    let export = match (content, events) {
        (_, []) => return Err(Failure::refused("there are no such events to export")),
        (Content::Page, [event]) if one_event => return Ok(html::comparison(event).into_bytes()),
        (Content::Page, _) => return Ok(html::pile(events).into_bytes()),
        (Content::JsonLines | Content::Log, _) => return json_lines(events),
        (Content::Whole(format), _) => Export::new(format),
        (Content::Table(table), _) => Export::new(Format::Csv).table(table),
        (Content::Scheme(scheme, format), _) => Export::new(format).scheme(*scheme),
    };
    export.write(events).map_err(Failure::refused)
}

#[derive(Serialize)]
struct Logged {
    #[serde(flatten)]
    decision: Decision,
    what: String,
}

fn log(mut decisions: Vec<Decision>, audience: Audience) -> Result<Vec<u8>, Failure> {
    if audience == Audience::Public {
        // An amendment's own words may name someone whom it found not to be a victim.
        decisions.retain(|decision| !matches!(decision.action, Action::Note { .. } | Action::Amend { .. }));
        decisions.iter_mut().for_each(|decision| (decision.who, decision.why) = ("a reviewer".into(), None));
    }
    decisions.sort_by_key(|decision| decision.id);
    json_lines(decisions.into_iter().map(|decision| Logged { what: wording::action(&decision.action), decision }))
}

fn json_lines(values: impl IntoIterator<Item = impl Serialize>) -> Result<Vec<u8>, Failure> {
    let mut bytes = Vec::new();
    for value in values {
        serde_json::to_writer(&mut bytes, &value).map_err(Failure::internal)?;
        bytes.push(b'\n');
    }
    Ok(bytes)
}

/// "desk-12-events.csv", in letters that every header and file system takes.
fn file_name(book: &str, event: Option<EventId>, choice: &str) -> String {
    let words = book.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let mut stem: Vec<String> = words.map(String::from).collect();
    if stem.is_empty() {
        stem.push("casebook".into());
    }
    stem.extend(event.map(|event| event.to_string()));
    let choice = choice.replace(|c: char| !c.is_ascii_alphanumeric() && c != '.', "-");
    format!("{}{}{choice}", stem.join("-"), if choice.contains('.') { '-' } else { '.' })
}

#[cfg(test)]
mod tests {
    use super::file_name;

    #[test]
    fn a_files_name_cannot_break_out_of_its_header() {
        assert_eq!(file_name("a\"; b\r\n", Some(12), "events.csv"), "a-b-12-events.csv");
        assert_eq!(file_name("日誌", None, "xlsx"), "casebook.xlsx");
    }
}
