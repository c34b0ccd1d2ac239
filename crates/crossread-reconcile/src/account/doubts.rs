//! What must be confirmed before the account is printed. It names nobody.

use super::{Account, prose};
use crate::{Casualty, Evidence, Scope, Status, Tag};

const MOST_CITED: usize = 3;

impl Account<'_> {
    pub fn doubt<'e>(&mut self, clause: &str, evidence: impl IntoIterator<Item = &'e Evidence>) {
        let evidence = evidence.into_iter().take(MOST_CITED).cloned().collect();
        self.doubts.push(crate::made!(AccountSentence { text: prose::sentence(clause), evidence }));
    }
}

/// Those about the tolls, which come first.
pub fn of_tolls(account: &mut Account<'_>) {
    let comparison = account.comparison;
    let conflicts = comparison.findings.iter().filter(|it| it.status == Status::Conflict && it.scope == Scope::Main);
    let is_disputed = |cited: &Evidence| {
        conflicts.clone().flat_map(|it| &it.evidence).any(|it| (&it.report, it.span) == (&cited.report, cited.span))
    };
    for (casualty, state) in
        [(Casualty::Killed, "killed"), (Casualty::Wounded, account.hurt()), (Casualty::Missing, "missing")]
    {
        let Some(estimate) = comparison.record.get(casualty).filter(|it| !it.chosen && !it.readers_differ) else {
            continue;
        };
        // The account itself tells of a dispute.
        if let Some(doubt) = estimate.look_at.as_ref().filter(|_| !estimate.evidence.iter().any(is_disputed)) {
            let count =
                if estimate.best == 0 { "no one".to_owned() } else { prose::count(estimate.best, estimate.bound) };
            account.doubt(&format!("{count} {state}: {doubt}"), &estimate.evidence);
        }
    }
}

/// A toll on which the two readers differ is listed once, with both counts.
pub fn of_readers(account: &mut Account<'_>) {
    account.doubts.extend(account.comparison.readers_differ.iter().cloned());
}

pub fn of_names(account: &mut Account<'_>) {
    let names = &account.comparison.doubtful_names;
    let is_victim = |tag: Tag| tag.fate().is_some();
    let actors: Vec<_> =
        names.iter().filter(|it| !is_victim(it.tag) && it.chance.is_likely()).map(|it| &it.evidence).collect();
    if !actors.is_empty() {
        account.doubt("who did it: a passage may give a claim, a charge or a denial that is not told here", actors);
    }
}
