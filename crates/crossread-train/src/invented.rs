//! The project's own invented events, which show the weights the plain cases that real articles seldom isolate.
//!
//! `data/invented.txt` explains its form.

use crossread_model::{Fate, Report, Span};

use crate::keys::{At, Entry, Event, Rivals, Use, Victim};

pub fn events() -> Vec<Event> {
    let plain = events_of("invented", include_str!("../data/invented.txt"), Use::Invented);
    plain.chain(events_of("pile", include_str!("../data/piles.txt"), Use::InventedPile)).collect()
}

fn events_of(name: &'static str, text: &'static str, used_as: Use) -> impl Iterator<Item = Event> {
    let blocks =
        text.split("\n\n").map(|block| block.lines().filter(|line| !line.starts_with('#')).collect::<Vec<_>>());
    let blocks = blocks.filter(|lines| !lines.is_empty()).enumerate();
    blocks.map(move |(number, lines)| {
        event(Event { id: format!("{name}-{number:03}"), used_as, ..Event::default() }, &lines)
    })
}

fn event(mut event: Event, lines: &[&str]) -> Event {
    let mut entries = lines[0].split('|').map(entry).chain(std::iter::repeat_with(|| entry("")));
    for slot in [&mut event.killed, &mut event.wounded, &mut event.missing] {
        *slot = entries.next().unwrap_or_default();
    }
    let mut disputed = Vec::new();
    for line in &lines[1..] {
        let (day, marked) = line.split_once(' ').unwrap_or_default();
        let mut report = Report::new(format!("{}-{}", event.id, event.reports.len()), "");
        report.published = (day != "-").then(|| format!("2021-03-{day:0>2}"));
        for piece in marked.split('[') {
            let (marked, plain) = piece.split_once(']').unwrap_or(("", piece));
            let (words, mark) = marked.split_once('|').unwrap_or_default();
            let start = report.text.chars().count();
            let at = At { report: report.id.clone(), span: Span::new(start, start + words.chars().count()) };
            report.text.extend([words, plain]);
            disputed.extend(mark.ends_with('!').then(|| at.clone()));
            let fate = [('k', Fate::Killed), ('w', Fate::Wounded), ('m', Fate::Missing)]
                .into_iter()
                .find(|it| mark.starts_with(it.0));
            let victim = fate.filter(|_| mark.chars().nth(1) == Some('v'));
            event.victims.extend(victim.map(|(_, fate)| Victim { names: vec![words.into()], fate, optional: false }));
        }
        event.reports.push(report);
    }
    event.rivals.push(Rivals { at: disputed });
    event
}

/// The best count comes first.
fn entry(numbers: &str) -> Entry {
    let best = numbers.split_whitespace().next().unwrap_or("");
    Entry { best: best.split(',').map(|number| number.parse().ok()).collect() }
}
