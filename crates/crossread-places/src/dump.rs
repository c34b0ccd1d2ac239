//! Adds the populated places of a GeoNames dump (`allCountries.txt`, `NG.txt`) to the built-in ones.
//!
//! A place that is built in gains only the dump's other spellings, so no town becomes its own rival.

use std::io::{self, BufRead, Read};

use crate::are_near;
use crate::{Form, Gazetteer, Key, Level, table};

const COLUMNS: usize = 19;
/// GeoNames allows 10,000 characters of other spellings, and little else in a row is long.
const MOST_ROW_BYTES: usize = 1 << 16;
/// A file with more bad rows than this is something else than a dump.
const MOST_BAD_ROWS: usize = 20;
/// Two releases of GeoNames may put one town this far apart.
const SAME_TOWN_KILOMETRES: f64 = 5.0;
/// Feature codes of places that no longer exist.
const GONE: [&str; 4] = ["PPLH", "PPLQ", "PPLW", "PPLCH"];

/// Why a GeoNames dump, or one row of it, cannot be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum DumpError {
    /// A row is not as GeoNames writes them.
    #[error("line {line}: {cause}")]
    Row {
        /// Counted from 1.
        line: usize,
        /// What is wrong with it.
        cause: String,
    },
    /// The file has no good row, or many bad ones.
    #[error("not a GeoNames dump: {0}")]
    NotADump(String),
    /// Reading failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}

#[derive(Clone, Default)]
pub(crate) struct Dump {
    towns: Vec<Town>,
    names: String,
    /// Sorted.
    entries: Vec<Entry>,
}

#[derive(Clone)]
pub(crate) struct Town {
    name_start: usize,
    name_length: u16,
    /// In hundred-thousandths of a degree, as GeoNames gives them.
    position: [i32; 2],
    pub parent: u16,
    pub magnitude: u8,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    key: Key,
    place: u32,
    spelling: bool,
}

impl Town {
    pub fn coordinates(&self) -> (f64, f64) {
        (f64::from(self.position[0]) / 1e5, f64::from(self.position[1]) / 1e5)
    }
}

impl Gazetteer {
    /// Adds a dump in UTF-8. Gives the few rows that were skipped, each with its cause.
    pub fn extend(&mut self, mut dump: impl BufRead) -> Result<Vec<DumpError>, DumpError> {
        let (mut skipped, mut good, mut row) = (Vec::new(), 0, Vec::new());
        let mut extended = self.dump.clone();
        for line in 1.. {
            row.clear();
            if (&mut dump).take(MOST_ROW_BYTES as u64).read_until(b'\n', &mut row)? == 0 {
                break;
            }
            if row.len() == MOST_ROW_BYTES {
                return Err(DumpError::NotADump(format!("line {line} is longer than {MOST_ROW_BYTES} bytes")));
            }
            let text = str::from_utf8(&row).map(|text| text.trim_start_matches('\u{feff}'));
            if text.is_ok_and(|text| text.trim().is_empty() || text.starts_with('#')) {
                continue;
            }
            match text.map_err(|_| "not UTF-8".to_owned()).and_then(Row::parse) {
                Ok(row) => {
                    extended.add(&row);
                    good += 1;
                }
                Err(cause) => skipped.push(DumpError::Row { line, cause }),
            }
            if skipped.len() > MOST_BAD_ROWS {
                break;
            }
        }
        if good == 0 || skipped.len() > MOST_BAD_ROWS {
            return Err(DumpError::NotADump(skipped.first().map_or("it is empty".into(), ToString::to_string)));
        }
        extended.entries.sort_unstable();
        extended.entries.dedup_by_key(|entry| (entry.key, entry.place));
        self.dump = extended;
        Ok(skipped)
    }
}

struct Row<'r> {
    name: &'r str,
    spellings: &'r str,
    coordinates: (f64, f64),
    /// `None` for a feature that is no town or area, such as a hill.
    level: Option<Level>,
    codes: [&'r str; 3],
    population: f64,
}

impl<'r> Row<'r> {
    fn parse(row: &'r str) -> Result<Self, String> {
        let (mut cells, mut count) = ([""; COLUMNS], 0);
        for cell in row.split('\t') {
            match cells.get_mut(count) {
                Some(slot) => *slot = cell,
                // A spreadsheet may add empty columns.
                None if cell.trim().is_empty() => continue,
                None => {}
            }
            count += 1;
        }
        if count != COLUMNS {
            return Err(format!("expected {COLUMNS} columns parted by tabs, found {count}"));
        }
        // A spreadsheet quotes the cells that hold commas.
        let cells = cells.map(|cell| cell.trim_matches('"'));
        let number = |at: usize, what: &str, least: f64, most: f64| {
            let value = cells[at].parse().ok().filter(|value| (least..=most).contains(value));
            value.ok_or_else(|| format!("{:?} is not a {what}", cells[at].chars().take(20).collect::<String>()))
        };
        Ok(Self {
            name: Some(cells[1]).filter(|name| !name.is_empty()).ok_or("the name is empty")?,
            spellings: cells[3],
            coordinates: (number(4, "latitude", -90.0, 90.0)?, number(5, "longitude", -180.0, 180.0)?),
            level: match (cells[6], cells[7]) {
                ("P", code) if !GONE.contains(&code) => Some(Level::Town),
                ("A", "ADM2") => Some(Level::District),
                ("A", "ADM1") => Some(Level::Division),
                _ => None,
            },
            codes: [cells[8], cells[10], cells[11]],
            // GeoNames has a few negative populations.
            population: if cells[14].is_empty() { 0.0 } else { number(14, "population", -1e12, 1e12)? },
        })
    }

    /// The built-in area that holds the place, or that it is.
    fn area(&self, depth: usize) -> Option<usize> {
        table::area(&self.codes[..depth])
    }

    fn built_in(&self, level: Level) -> Option<usize> {
        let is_same = |&place: &usize| {
            let near = |position| are_near(position, self.coordinates, SAME_TOWN_KILOMETRES);
            table::level(place) == Level::Town && table::coordinates(place).is_some_and(near)
        };
        match level {
            Level::Town => table::find(Key::of(self.name)).map(|(place, _)| place).find(is_same),
            Level::District => self.area(3),
            Level::Division => self.area(2),
            Level::Country => self.area(1),
        }
    }
}

impl Dump {
    pub const EMPTY: Self = Self { towns: Vec::new(), names: String::new(), entries: Vec::new() };

    pub fn find(&self, key: Key) -> impl Iterator<Item = (usize, Form)> {
        let entries = self.entries[self.entries.partition_point(|entry| entry.key < key)..].iter();
        let form = |entry: &Entry| if entry.spelling { Form::Spelling } else { Form::Name };
        entries.take_while(move |entry| entry.key == key).map(move |entry| (entry.place as usize, form(entry)))
    }

    pub fn town(&self, index: usize) -> Option<&Town> {
        self.towns.get(index)
    }

    pub fn name(&self, town: &Town) -> &str {
        &self.names[town.name_start..][..town.name_length.into()]
    }

    fn add(&mut self, row: &Row<'_>) {
        let Some(level) = row.level else { return };
        let Some(place) = row.built_in(level).or_else(|| (level == Level::Town).then(|| self.add_town(row))?) else {
            return;
        };
        // Those in lower case are transcriptions for machines, and those in capitals are airport codes.
        let written = |name: &&str| {
            name.starts_with(char::is_uppercase) && name.bytes().filter(u8::is_ascii_lowercase).nth(1).is_some()
        };
        let first = self.entries.len();
        for (index, name) in [row.name].into_iter().chain(row.spellings.split(',').filter(written)).enumerate() {
            let key = Key::of(name);
            let repeated = self.entries[first..].iter().rev().take(8).any(|entry| entry.key == key);
            if !repeated && (place >= table::size() || table::find(key).all(|(known, _)| known != place)) {
                self.entries.push(Entry { key, place: place as u32, spelling: index > 0 });
            }
        }
    }

    fn add_town(&mut self, row: &Row<'_>) -> Option<usize> {
        let parent = [3, 2, 1].into_iter().find_map(|depth| row.area(depth))?;
        self.towns.push(Town {
            name_start: self.names.len(),
            name_length: row.name.len().try_into().ok()?,
            position: [row.coordinates.0, row.coordinates.1].map(|degrees| (degrees * 1e5).round() as i32),
            parent: parent.try_into().ok()?,
            magnitude: (10.0 * row.population.max(1.0).log10()).round() as u8,
        });
        self.names.push_str(row.name);
        Some(table::size() + self.towns.len() - 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// An invented village in a real county.
    const VILLAGE: &str =
        "1\tZorbandar\tZorbandar\tZorbendar,ZBD\t41.81234\t-87.9\tP\tPPL\tUS\t\tIL\t031\t\t\t0\t\t\t\t\n";
    const CITY: &str = "2\tOslo\tOslo\tTigerstaden\t59.91273\t10.74609\tP\tPPLC\tNO\t\t12\t\t\t\t580000\t\t\t\t\n";

    fn found(gazetteer: &Gazetteer, name: &str) -> Vec<String> {
        gazetteer.find(Key::of(name)).map(|(place, _)| format!("{place:?}")).collect()
    }

    #[test]
    fn adds_villages_and_spellings_but_no_twin_of_a_built_in_town() {
        let mut gazetteer = Gazetteer::default();
        let dump = format!("\u{feff}{VILLAGE}\n{CITY}").replace('\n', "\t\r\n");
        assert!(gazetteer.extend(dump.as_bytes()).unwrap().is_empty());
        let (village, form) = gazetteer.find(Key::of("Zorbendar")).next().unwrap();
        assert_eq!(
            (village.name(), form, village.coordinates()),
            ("Zorbandar", Form::Spelling, Some((41.81234, -87.9)))
        );
        assert_eq!(village.at(Level::District).map(|district| district.name()), Some("Cook County"));
        assert_eq!(found(&gazetteer, "ZBD"), [""; 0]);
        assert_eq!(found(&gazetteer, "Tigerstaden"), ["Oslo, Oslo, Norway"]);
        assert_eq!(found(&gazetteer, "Oslo"), found(Gazetteer::builtin(), "Oslo"));
    }

    #[test]
    fn bad_rows_are_named_and_the_rest_are_kept() {
        let mut gazetteer = Gazetteer::default();
        let dump = format!("My places\n{}{VILLAGE}", CITY.replace("59.91273", "591"));
        let skipped: Vec<_> = gazetteer.extend(dump.as_bytes()).unwrap().iter().map(ToString::to_string).collect();
        assert_eq!(
            skipped,
            ["line 1: expected 19 columns parted by tabs, found 1", "line 2: \"591\" is not a latitude"]
        );
        assert_eq!(found(&gazetteer, "Zorbandar").len(), 1);
    }

    #[test]
    fn another_kind_of_file_is_refused_and_adds_nothing() {
        let mut gazetteer = Gazetteer::default();
        let mut error = |dump: &[u8]| gazetteer.extend(dump).unwrap_err().to_string();
        assert_eq!(error(b""), "not a GeoNames dump: it is empty");
        assert_eq!(error(b"\xff\xfe"), "not a GeoNames dump: line 1: not UTF-8");
        assert!(error(&[b'x'; 100_000]).contains("line 1 is longer"));
        assert!(error(format!("{VILLAGE}{}", "a,b\n".repeat(30)).as_bytes()).contains("line 2: expected 19"));
        assert_eq!(found(&gazetteer, "Zorbandar"), [""; 0]);
    }
}
