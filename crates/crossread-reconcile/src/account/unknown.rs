//! What the reports leave open. It is said only where the reader passed over nothing that might tell.

use super::{Account, prose};
use crate::{ActorRole, Casualty, EventKind, Evidence, Scope};

const MOST_CITED: usize = 3;

pub fn write(account: &mut Account<'_>) {
    let comparison = account.comparison;
    let record = &comparison.record;
    let is_untold = |casualty: Casualty| {
        let measures = [casualty.fate().name(), "casualties"];
        let mut figures = comparison.reports.iter().flat_map(|reading| &reading.figures);
        record.get(casualty).is_none()
            && comparison.reports.iter().all(|reading| reading.unread.is_empty() && reading.warnings.is_empty())
            && !figures.any(|figure| figure.scope() == Scope::Main && measures.contains(&&*figure.measure))
    };
    let fates = [(Casualty::Killed, "killed"), (Casualty::Wounded, account.hurt())];
    let fates: Vec<String> = fates.iter().filter(|(it, _)| is_untold(*it)).map(|(_, word)| word.to_string()).collect();
    let is_claimable = matches!(record.kind, Some(EventKind::Bombing | EventKind::Abduction));
    let is_unclaimed =
        record.claimed_by.is_none() && record.actors.iter().all(|it| it.actor.role != ActorRole::Claimed);
    let open = [
        (!fates.is_empty()).then(|| format!("whether anyone was {}", prose::listed(&fates, "or"))),
        (is_claimable && is_unclaimed).then(|| "whether any group claimed responsibility".to_owned()),
    ];
    let open: Vec<String> = open.into_iter().flatten().collect();
    let openings = comparison.origins.iter().filter_map(|ids| {
        let reading = account.reports.get(&**ids.first()?)?;
        Some(crate::made!(Evidence { report: reading.report.id.clone(), span: *reading.sentences.first()? }))
    });
    let openings: Vec<Evidence> = openings.take(MOST_CITED).collect();
    if !open.is_empty() {
        let reports = if comparison.reports.len() == 1 { "report" } else { "reports" };
        account.say(&format!("it is not clear from the {reports} {}", prose::listed(&open, "or")), None, &openings);
    }
}
