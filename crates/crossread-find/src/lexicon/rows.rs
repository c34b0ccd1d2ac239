//! Reads lexicon files: one row is `class <tab> tags <tab> word, word, ...`.

use super::word::Tag;
use super::{Lexicon, Pos, inflect};

/// A row of a lexicon file that cannot be used.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct LexiconError {
    pub line: usize,
    pub cause: String,
}

/// An entry of more words than this is a sentence, not a term.
const MOST_ENTRY_BYTES: usize = 120;
/// Tags that a user's file may hold, for what the labeller now judges. Their rows still give their words' forms.
const RETIRED_TAGS: &str = "begin habit recall cover:aside cover:everyone cover:grievance cover:history cover:mourned \
    cover:strike event:charge event:charges event:crime event:part speech:attack speech:authorship speech:claims \
    speech:perpetrates";

impl Lexicon {
    /// Adds the rows of a lexicon file. Senses that a word already has are kept.
    pub fn extend(&mut self, rows: &str) -> Result<(), LexiconError> {
        for (index, row) in rows.trim_start_matches('\u{feff}').lines().enumerate() {
            let row = row.trim();
            if !row.is_empty() && !row.starts_with('#') {
                self.add_row(row).map_err(|cause| LexiconError { line: index + 1, cause })?;
            }
        }
        Ok(())
    }

    fn add_row(&mut self, row: &str) -> Result<(), String> {
        let Some((class, (tags, entries))) =
            next_column(row).and_then(|(class, rest)| Some((class, next_column(rest)?)))
        else {
            return Err("expected three columns parted by tabs: class, tags (or -), words".into());
        };
        let unknown = |tag: &str| format!("unknown tag {tag:?}");
        let is_retired = |tag: &str| RETIRED_TAGS.split(' ').any(|retired| retired.eq_ignore_ascii_case(tag));
        let tags = tags.split_whitespace().filter(|&tag| tag != "-" && !is_retired(tag));
        let tags: Vec<_> = tags
            .map(|name| Ok((name, Tag::parse(name).ok_or_else(|| unknown(name))?)))
            .collect::<Result<_, String>>()?;
        let actor = entries.split(',').next().map(str::trim).filter(|_| class == "actor");
        for entry in entries.split(',').map(str::trim).filter(|entry| !entry.is_empty()) {
            if entry.len() > MOST_ENTRY_BYTES {
                return Err(format!("an entry is longer than {MOST_ENTRY_BYTES} bytes; part entries with commas"));
            }
            let forms = forms(class, entry)?;
            let lemma = forms[0].0.to_lowercase();
            for (form, pos) in &forms {
                let taught = self.complete;
                let word = self.entry(form);
                word.taught = taught;
                if (word.pos.is_empty() && !class.starts_with("as-"))
                    || (pos.intersects(Pos::VERB) && !word.can_be(Pos::VERB))
                {
                    word.lemma = lemma.as_str().into();
                }
                word.pos |= *pos;
                if let Some(actor) = actor {
                    word.event.get_or_insert_default().actor = Some(actor.into());
                }
                if let Some((name, _)) = tags.iter().find(|(_, tag)| !word.learn(tag)) {
                    return Err(unknown(name));
                }
            }
        }
        Ok(())
    }
}

/// Splits at a tab, or at two spaces where an editor has replaced the tabs.
fn next_column(row: &str) -> Option<(&str, &str)> {
    let at = row.find('\t').or_else(|| row.find("  "))?;
    Some((row[..at].trim(), row[at..].trim()))
}

fn forms(class: &str, entry: &str) -> Result<Vec<(String, Pos)>, String> {
    let pos = match class {
        "noun" => return Ok(inflect::noun(entry)),
        "verb" => return Ok(inflect::verb(entry)),
        "as-noun" => return Ok(without_pos(inflect::noun(entry))),
        "as-verb" => return Ok(without_pos(inflect::verb(entry))),
        "word" | "actor" => Pos::empty(),
        _ => class
            .split('+')
            .map(|part| Pos::from_name(&part.to_ascii_uppercase()))
            .collect::<Option<Pos>>()
            .ok_or_else(|| format!("unknown class {class:?}; expected noun, verb, adjective, adverb, actor or word"))?,
    };
    Ok(vec![(entry.to_owned(), pos)])
}

/// The forms alone, for a row that adds tags and must not change how a sentence is parsed.
fn without_pos(forms: Vec<(String, Pos)>) -> Vec<(String, Pos)> {
    forms.into_iter().map(|(form, _)| (form, Pos::empty())).collect()
}
