//! A pile as a table with one line for each event.

use crossread::{Comparison, Estimate};
use rustc_hash::FxHashMap;

use super::{Ink, Options, Screen, fit};
use crate::{Tone, digest, phrasing, safe};

const COLUMNS: usize = 8;
const PLACE: usize = 2;
const CONFLICTS: usize = 7;
const HEADINGS: [&str; COLUMNS] = ["#", "Date", "Place", "Killed", "Wounded", "Reports", "Voices", "Conflicts"];

/// What the table keeps of one event.
#[derive(Debug)]
pub struct StoryRow {
    cells: [String; COLUMNS],
    headline: String,
    /// The lines on its reports, if everything is shown.
    members: String,
    reports: usize,
    warned: usize,
    read_by: Vec<String>,
}

impl StoryRow {
    /// The row of the event with this number.
    pub fn of(number: u64, story: &Comparison, options: Options) -> Self {
        Self {
            cells: cells(number, story),
            headline: digest::headline(story),
            members: if options.all { members(story, options) } else { String::new() },
            reports: story.reports.len(),
            warned: story.reports.iter().filter(|reading| !reading.warnings.is_empty()).count(),
            read_by: story.read_by.clone(),
        }
    }
}

/// The events, numbered. If everything is shown, each is followed by its reports and why they are in it.
pub fn stories(stories: &[Comparison], options: Options) -> String {
    let rows: Vec<_> = digest::numbered(stories).map(|(number, story)| StoryRow::of(number, story, options)).collect();
    story_table(&rows, options)
}

/// As [`stories`], from the events' rows.
pub fn story_table(rows: &[StoryRow], options: Options) -> String {
    let mut screen = Screen::new(options);
    let reports = rows.iter().map(|row| row.reports).sum();
    let summary = format!("{} in {}", phrasing::counted(rows.len(), "event"), phrasing::counted(reports, "report"));
    let models: std::collections::BTreeSet<_> = rows.iter().flat_map(|row| row.read_by.iter().cloned()).collect();
    let models = phrasing::read_by(&Vec::from_iter(models)).map(|models| format!(" · {models}"));
    screen.line(0, &[(Ink::Strong, &summary), (Ink::Plain, &models.unwrap_or_default())]);
    screen.gap();
    let widths = widths(rows, screen.options.width);
    if let Some(widths) = &widths {
        table_row(&mut screen, widths, &HEADINGS.map(str::to_owned), "Headline", Ink::Faint);
    }
    for row in rows {
        match &widths {
            Some(widths) => table_row(&mut screen, widths, &row.cells, &row.headline, Ink::Plain),
            None => paragraph(&mut screen, &row.cells),
        }
        screen.append(&row.members);
    }
    let warned: usize = rows.iter().map(|row| row.warned).sum();
    if warned > 0 && !options.all {
        screen.warnings(&[format!(
            "{} could not be read with confidence; --all says why",
            phrasing::counted(warned, "report")
        )]);
    }
    screen.gap();
    screen.line(0, &[(Ink::Faint, "? is unknown, never 0. --event N compares one event's reports; --all lists them.")]);
    screen.finish()
}

fn cells(number: u64, story: &Comparison) -> [String; COLUMNS] {
    let record = &story.record;
    let known = |text: Option<String>| text.map_or("?".to_owned(), |text| safe::line(&text));
    let toll = |estimate: &Option<Estimate>| known(estimate.as_ref().map(phrasing::short_estimate));
    let country = record.location.as_ref().map(|location| format!(", {}", location.country_code)).unwrap_or_default();
    [
        number.to_string(),
        known(record.date.clone()),
        known(record.place.as_ref().map(|place| format!("{place}{country}"))),
        toll(&record.killed),
        toll(&record.wounded),
        story.reports.len().to_string(),
        story.origins.len().to_string(),
        digest::conflicts(story).to_string(),
    ]
}

/// The width of each column, or `None` if no table fits.
fn widths(rows: &[StoryRow], total: usize) -> Option<[usize; COLUMNS]> {
    let widest =
        |column: usize| rows.iter().map(|row| fit::width(&row.cells[column])).fold(HEADINGS[column].len(), usize::max);
    let mut widths: [usize; COLUMNS] = std::array::from_fn(widest);
    let others = widths.iter().sum::<usize>() - widths[PLACE] + 2 * COLUMNS;
    let room = total.checked_sub(others).filter(|&room| room >= 10)?;
    widths[PLACE] = widths[PLACE].min(room).min(22);
    Some(widths)
}

fn table_row(screen: &mut Screen, widths: &[usize; COLUMNS], cells: &[String; COLUMNS], headline: &str, ink: Ink) {
    let cell = |column: usize| match column {
        1 | PLACE => fit::pad(&fit::clip(&cells[column], widths[column]), widths[column] + 2),
        _ => fit::pad_left(&cells[column], widths[column]) + "  ",
    };
    let line: String = (0..CONFLICTS).map(cell).collect();
    let has_conflicts = cells[CONFLICTS].parse::<usize>().is_ok_and(|count| count > 0);
    let room = screen.options.width - widths.iter().sum::<usize>() - 2 * COLUMNS;
    let headline = if room >= 16 { fit::head(headline, room) } else { String::new() };
    let conflicts = (if has_conflicts { Ink::Toned(Tone::Conflict) } else { ink }, &*cell(CONFLICTS));
    screen.hanging(&[(ink, &line), conflicts], &[(Ink::Faint, &headline)]);
}

/// An event for a terminal that is too narrow for the table.
fn paragraph(screen: &mut Screen, cells: &[String; COLUMNS]) {
    let labelled =
        (PLACE + 1..COLUMNS).map(|column| format!(" · {} {}", HEADINGS[column].to_lowercase(), cells[column]));
    let (title, rest) = (format!("{}, {}", cells[PLACE], cells[1]), labelled.collect::<String>());
    screen.hanging(&[(Ink::Faint, &format!("{}  ", cells[0]))], &[(Ink::Strong, &title), (Ink::Plain, &rest)]);
}

fn members(story: &Comparison, options: Options) -> String {
    let mut screen = Screen::new(options);
    let links: FxHashMap<_, _> = story.links.iter().map(|link| (link.report.as_str(), link)).collect();
    for reading in &story.reports {
        let id = reading.report.id.as_str();
        let why = links.get(id).map(|link| match &link.to {
            Some(to) => format!(" · with {to}: {}", link.why),
            None => format!(" · {}", link.why),
        });
        let warnings: String = reading.warnings.iter().map(|warning| format!(" · warning: {warning}")).collect();
        let pieces = [(Ink::Plain, id), (Ink::Faint, &why.unwrap_or_default()), (Ink::Toned(Tone::Doubt), &warnings)];
        screen.line(6, &pieces);
    }
    screen.finish()
}
