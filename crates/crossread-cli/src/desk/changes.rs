//! Says what adding reports changed.

use crossread_casebook::{Added, Casebook, EventChange};
use crossread_output::terminal::{Ink, Options, Screen};
use crossread_output::{Tone, phrasing};

/// Events beyond these are only counted, unless all are asked for.
const MOST_LISTED: usize = 20;

pub fn changes(book: &Casebook, added: &Added, options: Options) -> String {
    let mut screen = Screen::new(options);
    screen.line(0, &[(Ink::Strong, &added.headline())]);
    let listed = if options.all { usize::MAX } else { MOST_LISTED };
    for change in added.most_notable_first().into_iter().take(listed) {
        let EventChange { before, after, .. } = change;
        let name = format!("{} {}", if before.is_none() { "New event" } else { "Event" }, after.event);
        let ink = if change.new_conflicts().next().is_some() { Ink::Toned(Tone::Conflict) } else { Ink::Plain };
        screen.gap();
        screen.line(0, &[(Ink::Strong, &name), (Ink::Faint, &format!(" · {}", after.title))]);
        screen.line(2, &[(ink, &change.phrases().join("; "))]);
        // The reports are saved, so a failure to look further must not say otherwise.
        if let Some(twin) = before.is_none().then(|| book.twin(after.event).ok().flatten()).flatten() {
            let hint = format!(
                "may be the same as event {}, but a date is missing; `crossread serve` can merge them",
                twin.event
            );
            screen.line(2, &[(Ink::Toned(Tone::Doubt), &hint)]);
        }
    }
    if added.events.len() > listed {
        screen.gap();
        let rest = phrasing::counted(added.events.len() - listed, "more event");
        screen.line(0, &[(Ink::Faint, &format!("And {rest}; `crossread serve` shows them all."))]);
    }
    screen.finish()
}
