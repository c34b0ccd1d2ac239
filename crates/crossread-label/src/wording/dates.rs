//! The parts of a date or time that its words spell out.

use crossread_model::Span;
use crossread_model::wording::{TimeParts, TimeWording, Word, Wording};

use super::Spelling;

const WEEKDAYS: [&str; 7] = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];
const MONTHS: [&str; 12] = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

pub(super) fn of(wording: &Wording, spellings: &[Spelling<'_>], time: Span) -> TimeWording {
    let range = wording.range(time);
    let before = range.start.checked_sub(1).map(|at| &*spellings[at].text);
    let texts: Vec<&str> = spellings[range.clone()].iter().map(|word| &*word.text).collect();
    let years = texts.iter().filter(|text| text.len() == 4 && text.starts_with(['1', '2'])).count();
    TimeWording {
        written: parts(&wording.words[range], &texts),
        relative: texts.iter().any(|text| matches!(*text, "yesterday" | "today")),
        limit: matches!(before, Some("before" | "after" | "since" | "until" | "by" | "from" | "to")),
        period: years > 1 || texts.iter().any(|text| text.contains(['-', '–']) && text.starts_with(char::is_numeric)),
    }
}

fn parts(words: &[Word], texts: &[&str]) -> TimeParts {
    let position = |names: &[&str], text: &str| Some(names.iter().position(|name| text.starts_with(name))? as i32 + 1);
    let month = words.iter().zip(texts).filter(|(word, _)| word.capital).find_map(|(_, text)| position(&MONTHS, text));
    let weekday = texts.iter().find_map(|text| position(&WEEKDAYS, text));
    let (mut year, mut day, mut dial, mut half_of_day) = (None, None, None, None);
    for (index, text) in texts.iter().enumerate() {
        let next = texts.get(index + 1).map(|next| next.replace('.', "")).unwrap_or_default();
        let half = ["am", "pm"].iter().position(|half| *half == next).map(|half| half as i32);
        let (hours, minutes) = text.split_once([':', '.']).map_or((*text, None), |(h, m)| (h, m.parse::<i32>().ok()));
        match hours.parse::<i32>() {
            Ok(hour @ 0..=24) if (half.is_some() || minutes.is_some()) && dial.is_none() => {
                dial = Some(hour % 12 * 60 + minutes.unwrap_or(0).clamp(0, 59));
                half_of_day = half.or((hour > 12).then_some(1));
            }
            Ok(number @ 1000..=2200) if next != "s" && next != "gmt" => year = year.or(Some(number)),
            Ok(number @ 1..=31) if month.is_some() && minutes.is_none() && half.is_none() => day = day.or(Some(number)),
            _ => {}
        }
    }
    TimeParts([year, month, day, weekday, dial, half_of_day])
}
