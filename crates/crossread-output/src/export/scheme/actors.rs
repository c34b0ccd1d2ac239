//! One name for each actor: the coder's own if their list has it, else one that follows from what the actor is.

use std::collections::BTreeMap;

use crossread::{Actor, ActorType};
use serde::Deserialize;

use crate::export::Error;

/// A coder's list of actors: a table with the columns `name`, `code` and `also`.
#[derive(Debug, Clone, Default)]
pub struct Actors {
    listed: Vec<Named>,
    by_spelling: BTreeMap<String, usize>,
}

/// An actor as a row gives it.
#[derive(Debug, Clone)]
pub struct Named {
    pub name: String,
    pub code: Option<String>,
}

/// What a scheme puts before a country's name, for its forces.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct StateNames {
    forces: String,
    police: Option<String>,
}

impl Default for StateNames {
    fn default() -> Self {
        Self { forces: "Government of".into(), police: None }
    }
}

/// A name's letters and digits, whatever their case and accents, and without "the".
fn spelling(name: &str) -> String {
    let name = deunicode::deunicode(name).to_lowercase();
    name.trim().trim_start_matches("the ").replace(|c: char| !c.is_alphanumeric(), "")
}

impl Actors {
    /// Reads the table, or names the line at fault. `also` holds other spellings, between `|` or `;`.
    pub fn parse(text: &str) -> Result<Self, Error> {
        let fault = |line: usize, cause: String| Error::Scheme { line, cause };
        let is_name = |cell: &str| spelling(cell) == "name";
        let header = text.lines().enumerate().take(10).find_map(|(at, line)| {
            let delimiter = [',', '\t', ';'].into_iter().find(|&mark| line.split(mark).any(is_name))?;
            Some((at, delimiter as u8))
        });
        let (header, delimiter) = header.ok_or_else(|| fault(1, "expected a header with the column `name`".into()))?;
        let table = text.split_inclusive('\n').skip(header).collect::<String>();
        let mut reader = csv::ReaderBuilder::new().delimiter(delimiter).flexible(true).from_reader(table.as_bytes());
        let columns = reader.headers().map_err(|error| fault(header + 1, error.to_string()))?.clone();
        let mut actors = Self::default();
        for (row, line) in reader.records().zip(header + 2..) {
            let row = row.map_err(|error| fault(line, error.to_string()))?;
            let cell = |name| {
                row.get(columns.iter().position(|it| spelling(it) == name)?).map(str::trim).filter(|it| !it.is_empty())
            };
            let Some(name) = cell("name") else { continue };
            let own = actors.listed.len();
            actors.listed.push(Named { name: name.into(), code: cell("code").map(String::from) });
            for other in
                cell("also").unwrap_or("").split(['|', ';']).chain([name]).filter(|it| !spelling(it).is_empty())
            {
                let known = *actors.by_spelling.entry(spelling(other)).or_insert(own);
                if known != own {
                    return Err(fault(
                        line,
                        format!("{:?} is a name of {:?} already", other.trim(), actors.listed[known].name),
                    ));
                }
            }
        }
        Ok(actors)
    }

    /// The list's entry for the first of these spellings that it has, else for `own`, else `own` as it is.
    pub(super) fn named(&self, spellings: &[&str], own: &str) -> Named {
        let listed = spellings.iter().chain([&own]).find_map(|name| self.by_spelling.get(&spelling(name)));
        listed.map_or_else(|| Named { name: own.into(), code: None }, |&at| self.listed[at].clone())
    }

    /// `country` is the name of the one whose forces it is.
    pub(super) fn name(&self, actor: &Actor, country: Option<&str>, states: &StateNames) -> Named {
        let Some(country) = country.filter(|_| actor.actor_type == Some(ActorType::State)) else {
            // "Hill Front fighters" are the listed "Hill Front".
            let words: Vec<_> = actor.name.split(' ').collect();
            let proper = words.iter().rposition(|word| word.contains(char::is_uppercase)).map_or(0, |last| last + 1);
            return self.named(&[&actor.name, &words[..proper].join(" ")], &actor.name);
        };
        let is_police =
            ["police", "gendarm", "constab", "sheriff"].iter().any(|it| actor.name.to_lowercase().contains(it));
        let title = states.police.as_ref().filter(|_| is_police).unwrap_or(&states.forces);
        let own = format!("{title} {country}");
        self.named(&[&actor.name, &own, country], &own)
    }
}
