//! Lists and searches events. Each query walks an index in the order shown, and only a count reads past a full page.

use std::collections::HashSet;

use rusqlite::{Connection, ToSql};

use crate::{Casebook, EventId, Result, Status, Summary, query, store, summary};

/// What marks the start and end of a match in an excerpt. Unicode keeps both for a program's own use.
const MARKS: [char; 2] = ['\u{FDD0}', '\u{FDD1}'];
const MOST_TERMS: usize = 32;

/// A date that gives only a month or a year matches any range that it overlaps.
const FILTERS: &str = "
    (:from = '' OR (e.date <> '' AND e.date || '~' >= :from)) AND (:to = '' OR (e.date <> '' AND e.date < :to || '~'))
    AND instr(e.place, :place) > 0";

/// Which events to list. An empty field lets all through.
#[derive(Debug, Clone, Default)]
pub struct Filter {
    /// An event's number; or words that one report must all have, or the event's notes and places.
    /// Those in double quotation marks count as a phrase.
    pub words: String,
    /// Whole words of the name of the place, its division or its country.
    pub place: String,
    /// The first day, or a prefix of one.
    pub from: String,
    /// The last day, or a prefix of one.
    pub to: String,
    /// The status.
    pub status: Option<Status>,
    /// Whether dismissed events come too where no status is given. A search always finds them.
    pub dismissed: bool,
}

impl Filter {
    /// Whether it asks for more than a status.
    pub fn narrows(&self) -> bool {
        [&self.words, &self.place, &self.from, &self.to].iter().any(|field| !field.trim().is_empty())
    }
}

/// One page of events.
#[derive(Debug, Clone, Default)]
pub struct Listing {
    /// The events: those that need attention first, or in a search the latest added first.
    pub rows: Vec<Row>,
    /// How many events the filter lets through, if it narrows by more than their status.
    pub matching: Option<usize>,
    /// Whether another page follows.
    pub more: bool,
    /// How many events the whole casebook has of each status, in the order of [`Status::ALL`].
    pub events: [usize; Status::ALL.len()],
    /// How many reports the whole casebook has.
    pub reports: usize,
}

/// One event in a list.
#[derive(Debug, Clone)]
pub struct Row {
    /// The event.
    pub summary: Summary,
    /// In a search, the words around a match, in pieces. Every second piece is a match.
    pub excerpt: Vec<String>,
}

impl Casebook {
    /// Up to `limit` events, after skipping `skip`.
    pub fn list(&self, filter: &Filter, skip: usize, limit: usize) -> Result<Listing> {
        let filter = &self.spelled_out(filter);
        self.read_cached(|db| {
            let mut rows = Vec::new();
            for Hit { event, source, .. } in hits(db, filter, skip, limit + 1)? {
                let excerpt = excerpt(db, &filter.words, source)?;
                rows.extend(summary::stored(db, event)?.map(|summary| Row { summary, excerpt }));
            }
            let more = rows.len() > limit;
            rows.truncate(limit);
            let matching = filter.narrows().then(|| matching(db, filter)).transpose()?.map(|all| all.len());
            let mut listing = Listing { rows, more, matching, ..Listing::default() };
            for status in Status::ALL {
                let events = query::first(db, "SELECT events FROM cache_totals WHERE status = ?1", [status as i64])?;
                listing.events[status as usize] = events.unwrap_or(0);
            }
            listing.reports = query::first(db, "SELECT coalesce(sum(reports), 0) FROM cache_totals", [])?.unwrap_or(0);
            Ok(listing)
        })
    }

    /// The event that follows this one in a filter's list, which goes round. Unless the filter names a status,
    /// it is one that needs attention.
    pub fn next(&self, filter: &Filter, after: EventId) -> Result<Option<EventId>> {
        let all = self.read_cached(|db| matching(db, &self.spelled_out(filter)))?;
        let (before, later) = all.split_at(all.iter().position(|hit| hit.event == after).unwrap_or(0));
        let waits = |hit: &&Hit| hit.event != after && (filter.status.is_some() || hit.status.needs_attention());
        Ok(later.iter().chain(before).find(waits).map(|hit| hit.event))
    }

    /// Every event that a filter lets through and that can be accepted unread, with its revision.
    pub fn sure(&self, filter: &Filter) -> Result<Vec<(EventId, i64)>> {
        let filter = Filter { status: filter.status.or(Some(Status::New)), ..self.spelled_out(filter) };
        let all = self.read_cached(|db| matching(db, &filter))?;
        Ok(all.into_iter().filter_map(|hit| Some((hit.event, hit.sure_at?))).collect())
    }

    /// With "UK" as "United Kingdom".
    pub(crate) fn spelled_out(&self, filter: &Filter) -> Filter {
        let is_short = filter.place.chars().filter(|c| c.is_alphanumeric()).count() <= 3;
        let places = if is_short { self.reader.places(&filter.place.trim().to_uppercase()) } else { Vec::new() };
        let country = places.into_iter().find(|it| it.level == crossread::PlaceLevel::Country).map(|it| it.country);
        Filter { place: country.unwrap_or_else(|| filter.place.clone()), ..filter.clone() }
    }
}

/// Every event that a filter lets through, in the list's order.
pub(crate) fn matching(db: &Connection, filter: &Filter) -> Result<Vec<Hit>> {
    hits(db, filter, 0, u32::MAX as usize)
}

pub(crate) struct Hit {
    pub event: EventId,
    status: Status,
    sure_at: Option<i64>,
    /// The search index that has the words, with the row in it.
    source: Option<(&'static str, i64)>,
}

/// Runs each query that bears on the filter, until there are enough events.
fn hits(db: &Connection, filter: &Filter, skip: usize, limit: usize) -> Result<Vec<Hit>> {
    let is_search = !filter.words.trim().is_empty();
    let last = if is_search || filter.dismissed { Status::Dismissed } else { Status::SignedOff };
    let (first, last) = filter.status.map_or((0, last as i64), |status| (status as i64, status as i64));
    let (place, terms, number) =
        (crate::summary::fold_place(&filter.place), search_terms(&filter.words), number(db, &filter.words)?);
    let params: [(&str, &dyn ToSql); 7] = [
        (":first", &first),
        (":last", &last),
        (":from", &filter.from),
        (":to", &filter.to),
        (":place", &place),
        (":terms", &terms),
        (":number", &number),
    ];
    let queries = [
        (!is_search, BY_ATTENTION, None),
        (number.is_some(), BY_NUMBER, None),
        (terms.is_some(), IN_REPORTS, Some("cache_search")),
        (terms.is_some(), IN_NOTES, Some("cache_about")),
    ];
    let (mut seen, mut hits) = (HashSet::new(), Vec::new());
    for (_, sql, index) in queries.into_iter().filter(|(bears, ..)| *bears) {
        let mut statement = db.prepare_cached(&sql.replace("FILTERS", FILTERS))?;
        let used: Vec<_> =
            params.into_iter().filter(|(name, _)| sql.contains(name) || FILTERS.contains(name)).collect();
        let mut rows = statement.query(&used[..])?;
        while hits.len() < limit {
            let Some(row) = rows.next()? else { break };
            let (event, status, key): (EventId, usize, i64) = (row.get(0)?, row.get(1)?, row.get(2)?);
            if let Some(&status) = Status::ALL.get(status).filter(|_| seen.insert(event) && seen.len() > skip) {
                hits.push(Hit { event, status, sure_at: row.get(3)?, source: index.map(|index| (index, key)) });
            }
        }
    }
    Ok(hits)
}

// Single statuses and loose bounds on the date let the index begin at the range, and not at the newest event.
const BY_ATTENTION: &str = "
    SELECT e.event, e.status, 0, e.sure_at FROM cache_events e
    WHERE e.status IN (SELECT status FROM cache_totals WHERE status BETWEEN :first AND :last)
    AND e.date >= substr(:from, 1, 4) AND e.date < :to || '~' AND FILTERS ORDER BY e.status, e.date DESC, e.event DESC";
const BY_NUMBER: &str = "
    SELECT e.event, e.status, 0, e.sure_at FROM cache_events e WHERE e.event = :number AND e.status BETWEEN :first AND :last AND FILTERS";
const IN_REPORTS: &str = "
    SELECT e.event, e.status, s.rowid, e.sure_at FROM cache_search s
    CROSS JOIN versions v ON v.key = s.rowid CROSS JOIN reports r ON r.key = v.report
    CROSS JOIN cache_events e ON e.event = r.event
    WHERE cache_search MATCH :terms AND e.status BETWEEN :first AND :last AND FILTERS ORDER BY s.rowid DESC";
const IN_NOTES: &str = "
    SELECT e.event, e.status, s.rowid, e.sure_at FROM cache_about s CROSS JOIN cache_events e ON e.event = s.rowid
    WHERE cache_about MATCH :terms AND e.status BETWEEN :first AND :last AND FILTERS ORDER BY s.rowid DESC";

/// The event that "12", "#12", "no. 12" or "event 12" names.
fn number(db: &Connection, words: &str) -> Result<Option<EventId>> {
    let words = words.trim().to_lowercase();
    let digits = ["event", "no.", "no", "#"].iter().fold(&*words, |rest, word| rest.trim_start_matches(word).trim());
    match digits.parse().map(|number| store::resolve(db, number)) {
        Err(_) | Ok(Err(crate::Error::NoEvent(_))) => Ok(None),
        Ok(event) => event.map(Some),
    }
}

fn excerpt(db: &Connection, words: &str, source: Option<(&str, i64)>) -> Result<Vec<String>> {
    let Some((index, row)) = source else { return Ok(Vec::new()) };
    let column = if index == "cache_search" { 2 } else { 0 };
    let sql = format!(
        "SELECT snippet({index}, {column}, ?3, ?4, '…', 24) FROM {index} WHERE {index} MATCH ?1 AND rowid = ?2"
    );
    let params = (search_terms(words), row, MARKS[0].to_string(), MARKS[1].to_string());
    Ok(query::first::<String>(db, &sql, params)?.unwrap_or_default().split(MARKS).map(String::from).collect())
}

/// The user's words as a query in which nothing is an operator; `None` if there are none.
fn search_terms(words: &str) -> Option<String> {
    let stretches = words.split(['"', '“', '”']).enumerate();
    let terms = stretches.flat_map(
        |(turn, stretch)| {
            if turn % 2 == 1 { vec![stretch] } else { stretch.split_whitespace().collect() }
        },
    );
    let terms = terms.filter(|term| term.chars().any(char::is_alphanumeric)).take(MOST_TERMS);
    let quoted: Vec<_> = terms.map(|term| format!("\"{}\"", term.replace('\0', " "))).collect();
    (!quoted.is_empty()).then(|| quoted.join(" "))
}

#[cfg(test)]
mod tests {
    use super::search_terms;

    #[test]
    fn nothing_that_a_user_types_is_an_operator() {
        assert_eq!(search_terms("ferry NOT title:x*").unwrap(), r#""ferry" "NOT" "title:x*""#);
        assert_eq!(search_terms("“coast guard” said \"open").unwrap(), r#""coast guard" "said" "open""#);
        assert_eq!(search_terms(" ( \" - "), None);
    }
}
