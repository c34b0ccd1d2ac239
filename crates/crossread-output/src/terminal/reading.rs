//! One report, sentence by sentence, with what was understood under each.

use crossread::{Attribution, Bound, Casualty, Certainty, Count, Covers, Figure, Reading, Scope, Span, Victim};

use super::fit::quoted;
use super::labels;
use super::{Ink, Options, Screen, fit};
use crate::{Tone, phrasing};

const LABEL_WIDTH: usize = 16;

/// A report with its toll, event and victims. `explain` adds each label with its chance, and the words behind each figure.
pub fn reading(reading: &Reading, options: Options, explain: bool) -> String {
    let mut screen = Screen::new(options);
    let report = &reading.report;
    let details = report.outlet.iter().cloned().chain(report.published.as_deref().map(phrasing::moment));
    let details: String = details.map(|detail| format!(" · {detail}")).collect();
    screen.line(0, &[(Ink::Strong, &report.id), (Ink::Plain, &details)]);
    if let Some(title) = report.title.as_ref().filter(|title| !report.text.starts_with(*title)) {
        screen.line(0, &[(Ink::Plain, title)]);
    }
    screen.warnings(&reading.warnings);
    screen.gap();
    toll(&mut screen, reading, explain);
    event(&mut screen, reading);
    if explain {
        labels::of_report(reading).iter().for_each(|(label, chances)| row(&mut screen, label, chances, ""));
    }
    for person in &reading.victims {
        row(&mut screen, "Victim", person.name.as_deref().unwrap_or("not named"), &victim(person));
    }
    if !reading.unread.is_empty() {
        let count = phrasing::counted(reading.unread.len(), "casualty sentence");
        row(&mut screen, "Not understood", &count, "marked ? below");
    }
    screen.gap();
    text(&mut screen, reading, explain);
    screen.finish()
}

fn row(screen: &mut Screen, label: &str, value: &str, note: &str) {
    let note = if note.is_empty() { String::new() } else { format!(" · {note}") };
    let margin = format!("  {} ", fit::pad(label, LABEL_WIDTH));
    screen.hanging(&[(Ink::Plain, &margin)], &[(Ink::Strong, value), (Ink::Faint, &note)]);
}

fn toll(screen: &mut Screen, reading: &Reading, explain: bool) {
    let mut unknown = Vec::new();
    for &casualty in Casualty::ALL {
        let counts: Vec<&Count> = reading.counts.iter().filter(|count| count.casualty == casualty).collect();
        if reading.toll.get(casualty).is_none() && casualty != Casualty::AttackersKilled {
            unknown.push(phrasing::casualty(casualty).to_lowercase());
        }
        for (index, count) in counts.iter().enumerate() {
            let value = match count.up_to {
                Some(high) => format!("{} to {}", phrasing::number(count.value), phrasing::number(high)),
                None => phrasing::bounded(count.value, count.bound),
            };
            let mut notes = Vec::new();
            notes.extend(count.replaced.then(|| "replaced".to_owned()));
            notes.extend(reading.speaker(count.attribution).map(|speaker| format!("said by {speaker}")));
            if explain || count.figures.len() > 1 {
                let parts = count.figures.iter().filter_map(|&index| reading.figures.get(index));
                let parts: Vec<String> = parts.map(|figure| quoted(reading, figure.span)).collect();
                notes.extend((!parts.is_empty()).then(|| format!("from {}", parts.join(" + "))));
            }
            notes.extend(explain.then(|| format!("rule: {}", count.rule)));
            row(
                screen,
                if index == 0 { phrasing::casualty(casualty) } else { "  also given" },
                &value,
                &notes.join(" · "),
            );
        }
    }
    if !unknown.is_empty() {
        let margin = format!("  {} ", fit::pad("Unknown", LABEL_WIDTH));
        screen.hanging(&[(Ink::Plain, &margin)], &[(Ink::Plain, &unknown.join(", "))]);
    }
}

fn event(screen: &mut Screen, reading: &Reading) {
    let event = &reading.event;
    let beside = event.vicinity.as_ref().map(|vicinity| format!("{} ", vicinity.words)).unwrap_or_default();
    let place =
        |named: &str| beside.clone() + &phrasing::place(Some(named), event.location.as_ref()).unwrap_or_default();
    let rows = [
        (
            "Date",
            event.date.as_ref().map(|date| {
                (phrasing::days(Some(&date.value), event.date_end.as_deref()).unwrap_or_default(), date.span)
            }),
        ),
        ("Place", event.place.as_ref().map(|named| (place(&named.value), named.span))),
        ("Kind", event.kind.map(|kind| (kind.value.describe().to_owned(), kind.span))),
        ("Claimed by", event.claimed_by.as_ref().map(|claimant| (claimant.value.clone(), claimant.span))),
        ("Agency", event.agency.as_ref().map(|agency| (agency.value.clone(), agency.span))),
    ];
    let actors = event
        .actors
        .iter()
        .filter_map(|cited| Some((phrasing::role(&cited.actor)?, Some((cited.actor.name.clone(), cited.span)))));
    for (label, found) in rows.into_iter().chain(actors) {
        if let Some((value, span)) = found {
            let from = if value.starts_with(reading.words(span)) {
                String::new()
            } else {
                format!("from {}", quoted(reading, span))
            };
            row(screen, label, &value, &from);
        }
    }
}

fn victim(victim: &Victim) -> String {
    let mut parts = vec![phrasing::fate(victim.fate).to_owned()];
    parts.extend(victim.age.map(|age| format!("aged {age}")));
    parts.extend(victim.sex.map(|sex| phrasing::sex(sex).to_owned()));
    parts.extend(victim.role.clone());
    parts.join(" · ")
}

fn text(screen: &mut Screen, reading: &Reading, explain: bool) {
    let sentence_index = |span: Span| {
        let index = reading.sentences.partition_point(|sentence| sentence.end <= span.start);
        index.min(reading.sentences.len().saturating_sub(1))
    };
    let mut notes: Vec<Notes> = std::iter::repeat_with(Notes::default).take(reading.sentences.len().max(1)).collect();
    reading.figures.iter().for_each(|figure| notes[sentence_index(figure.span)].figures.push(figure));
    reading.unread.iter().for_each(|&span| notes[sentence_index(span)].unread = true);
    for attribution in &reading.attributions {
        if let Some(&content) = attribution.content.first() {
            notes[sentence_index(content)].attributions.push(attribution);
        }
    }
    for (&sentence, notes) in reading.sentences.iter().zip(&notes) {
        let (mut pieces, mut at) = (Vec::new(), sentence.start);
        for figure in &notes.figures {
            if figure.span.start >= at && figure.span.end <= sentence.end {
                pieces.push((Ink::Plain, reading.words(Span::new(at, figure.span.start))));
                pieces.push((Ink::Strong, reading.words(figure.span)));
                at = figure.span.end;
            }
        }
        pieces.push((Ink::Plain, reading.words(Span::new(at, sentence.end))));
        screen.hanging(&[(Ink::Toned(Tone::Doubt), if notes.unread { "? " } else { "  " })], &pieces);
        for found in &notes.figures {
            let meaning = format!(" · {}", figure(reading, found, explain).join(" · "));
            let head = format!("{} {}", amount(found), found.unit);
            screen.hanging(&[(Ink::Faint, "    ↳ ")], &[(Ink::Strong, head.trim_end()), (Ink::Faint, &meaning)]);
            if explain {
                screen.line(6, &[(Ink::Faint, &origin(reading, found))]);
            }
        }
        for line in explain.then(|| labels::of_words(reading, sentence)).into_iter().flatten() {
            screen.hanging(&[(Ink::Faint, "    ↳ ")], &[(Ink::Faint, &line)]);
        }
        for said in &notes.attributions {
            screen.hanging(&[(Ink::Faint, "    ↳ ")], &[(Ink::Faint, &attribution(reading, said, explain))]);
        }
        if notes.unread {
            screen.hanging(
                &[(Ink::Faint, "    ↳ ")],
                &[(Ink::Toned(Tone::Doubt), "not understood: it speaks of casualties, but gave no figure")],
            );
        }
    }
}

/// What was found in one sentence.
#[derive(Default)]
struct Notes<'a> {
    figures: Vec<&'a Figure>,
    attributions: Vec<&'a Attribution>,
    unread: bool,
}

fn amount(figure: &Figure) -> String {
    match (figure.bound, figure.value, figure.high) {
        (Bound::Range, Some(low), Some(high)) => format!("{} to {}", phrasing::decimal(low), phrasing::decimal(high)),
        (bound, Some(value), _) => format!("{}{}", phrasing::qualifier(bound), phrasing::decimal(value)),
        _ => "an unstated number of".to_owned(),
    }
}

fn figure(reading: &Reading, figure: &Figure, explain: bool) -> Vec<String> {
    let other = |index: Option<usize>| Some(quoted(reading, reading.figures.get(index?)?.span));
    let mut parts = vec![figure.measure.clone()];
    parts.extend(figure.group.map(crossread::Group::name).filter(|group| *group != figure.unit).map(str::to_owned));
    parts.extend(other(figure.part_of).map(|whole| format!("part of {whole}")));
    parts.extend(other(figure.replaced_by).map(|newer| format!("replaced by {newer}")));
    parts.extend((figure.scope() == Scope::Background).then(|| "another event".to_owned()));
    let unlisted = figure.is_casualty() && figure.part_of.is_none() && figure.certainty == Certainty::Stated;
    match figure.covers {
        Covers::Part if unlisted && figure.label.is_some() => parts.push("a part".to_owned()),
        Covers::Unclear if unlisted => parts.push("unclear whom it covers".to_owned()),
        _ => {}
    }
    match figure.certainty {
        Certainty::Stated => {}
        Certainty::Denied => parts.push("denied".to_owned()),
        Certainty::Hypothetical => parts.push("hypothetical".to_owned()),
        _ => parts.push("unconfirmed".to_owned()),
    }
    if explain {
        parts.extend(reading.speaker(figure.attribution).map(|speaker| format!("said by {speaker}")));
    }
    parts
}

/// "“31 people” and “were injured” at 201–210; labelled wounded 99%, whole 97%, part 2%"
fn origin(reading: &Reading, figure: &Figure) -> String {
    let cue = figure.cue.filter(|cue| !figure.span.contains(*cue)).map(|cue| format!(" and {}", quoted(reading, cue)));
    let Span { start, end } = figure.span;
    let how = reading.label(figure).map_or_else(|| format!("rule: {}", figure.rule), labels::of_count);
    format!("{}{} at {start}–{end}; {how}", quoted(reading, figure.span), cue.unwrap_or_default())
}

fn attribution(reading: &Reading, attribution: &Attribution, explain: bool) -> String {
    let verb = if attribution.direct { "quotes" } else { "said by" };
    let mut line = format!("{verb} {}", attribution.speaker.as_deref().unwrap_or("a speaker who could not be told"));
    if let Some(relay) = reading.speaker(attribution.via) {
        line += &format!(", through {relay}");
    }
    let behind: Vec<String> = attribution.source.iter().chain(&attribution.cue).map(|&s| quoted(reading, s)).collect();
    if explain && !behind.is_empty() {
        line += &format!(" · from {}", behind.join(" and "));
    }
    line
}
