//! The opening paragraph: what happened, the latest toll with its source, and how the toll moved.

use super::prose::{self, Citation};
use super::setting::Setting;
use super::{Account, lead};
use crate::compare::amount::Amount;
use crate::{Bound, Casualty, Estimate, EventKind, Evidence, Group, Status, TollPoint};

const PEOPLE: [&str; 2] = ["person", "people"];
const MOST_GROUPS: usize = 2;
/// The bodies that one witness saw are no early toll, so a count is told as one only from this chance.
const SURELY_A_TOLL: f32 = 0.9;

/// One entry of the record, as one of its sources gives it.
struct Told<'a> {
    estimate: &'a Estimate,
    point: &'a TollPoint,
    bound: Bound,
    /// Who they were, where every report of this count calls them the same: "pilgrims".
    noun: Option<&'a str>,
    /// Whether a report writes the number out.
    is_written: bool,
    /// `None` where independent reports give it as their own.
    source: Option<Citation>,
    evidence: Vec<&'a Evidence>,
}

impl<'a> Told<'a> {
    fn of(account: &Account<'a>, casualty: Casualty) -> Option<Self> {
        let estimate = account.comparison.record.get(casualty)?;
        let points =
            account.comparison.timeline.iter().filter(|it| (it.casualty, it.value) == (casualty, estimate.best));
        // A sum whose parts have different speakers is nobody's count.
        let speaker = |point: &TollPoint| {
            let mut parts = estimate.evidence.iter().filter(|cited| cited.report == point.evidence.report);
            let is_sum = account.figure(&point.evidence).is_some_and(|it| it.value != Some(point.value as f64));
            let speaker = account.speaker(&point.evidence).filter(|_| !is_taken_as_known(account, &point.evidence));
            speaker.filter(|_| !is_sum || parts.all(|it| it.speaker == point.evidence.speaker))
        };
        let latest = points.rev().take(super::MOST_CITED).map(|point| (point, speaker(point)));
        let (point, speaker) = latest.min_by_key(|(point, speaker)| {
            (point.bound != estimate.bound, speaker.is_none(), account.is_copy(&point.evidence))
        })?;
        let is_common_ground = estimate.sources > 1 && estimate.low == estimate.high && estimate.sure;
        let is_only_report = account.comparison.voices() == 1 && point.evidence.speaker.is_none();
        let source = speaker.or_else(|| match account.outlet(&point.evidence) {
            _ if is_common_ground => None,
            None if is_only_report => None,
            outlet => outlet.or(Some(Citation::Report)),
        });
        // "Hundreds" supports 646, but a reader who looks it up wants the number.
        let gives_it = |cited: &&Evidence| {
            cited.report == point.evidence.report
                || account.figure(cited).is_some_and(|it| it.value == Some(point.value as f64))
        };
        let evidence = [&point.evidence].into_iter().chain(estimate.evidence.iter().filter(gives_it).take(4)).collect();
        // A total that nobody gives is a floor at best.
        let is_derived = point.evidence.in_title.is_none()
            && account.figure(&point.evidence).is_none_or(|it| it.value != Some(point.value as f64));
        let bound = if is_derived && !estimate.sure && point.bound == Bound::Exact && point.value > 0 {
            Bound::AtLeast
        } else {
            point.bound
        };
        let is_written =
            !is_derived && account.figure(&point.evidence).is_none_or(|it| !it.setting.described || point.value == 0);
        let figures = estimate.evidence.iter().filter_map(|cited| account.figure(cited));
        let mut nouns = figures.filter(|it| it.value == Some(point.value as f64) && !it.unit.is_empty());
        let noun =
            account.figure(&point.evidence).filter(|it| is_written && point.value > 1 && it.setting.thing.is_some());
        let is_plural = |unit: &&str| unit.ends_with('s') || unit.ends_with("men") || *unit == "children";
        let noun = noun.filter(|it| it.group.is_some()).map(|it| &*it.unit).filter(is_plural);
        let noun = noun.filter(|noun| casualty == Casualty::Killed && nouns.all(|it| it.unit == *noun));
        Some(Self { estimate, point, bound, noun, is_written, source, evidence })
    }

    fn is_pieced_together(&self, account: &Account<'_>) -> bool {
        let cited = &self.point.evidence;
        let sentence = account.reading(cited).map(|it| it.sentence_of(cited.span)).unwrap_or_default();
        let mut terms = self.estimate.evidence.iter().filter(|it| it.report == cited.report);
        !self.is_written
            && !self.estimate.sure
            && !self.estimate.chosen
            && self.value() > 2
            && !terms.all(|it| sentence.contains(it.span))
    }

    fn value(&self) -> u64 {
        self.point.value
    }

    fn people(&self) -> String {
        prose::counted(self.value(), self.bound, self.noun.map_or(PEOPLE, |noun| [noun; 2]))
    }

    /// "12 people were killed", "no one was killed".
    fn were(&self, state: &str) -> String {
        match self.value() {
            0 => format!("no one was {state}"),
            value => format!("{} {} {state}", self.people(), prose::was(value)),
        }
    }

    /// Its own words, then others that give the same number.
    fn evidence(&self) -> impl Iterator<Item = &'a Evidence> + use<'a> {
        self.evidence.clone().into_iter()
    }
}

/// Gives what happened, in a phrase.
pub fn write(account: &mut Account<'_>) -> Option<String> {
    let [mut killed, mut wounded, missing, attackers] =
        [Casualty::Killed, Casualty::Wounded, Casualty::Missing, Casualty::AttackersKilled]
            .map(|it| Told::of(account, it));
    let hurt = account.hurt();
    let mut dead = killed.take_if(|killed| killed.value() > 0);
    // People who are only described may be some of the wounded, or the dead over again.
    wounded = wounded.filter(|it| it.is_written || it.estimate.sure || it.estimate.chosen);
    let setting = Setting::of(account, dead.as_ref().or(wounded.as_ref()).map(|told| &told.point.evidence));
    let happening = setting.happening.clone();
    let lead = happening.as_ref().and_then(|_| lead::opening(account));
    let is_in_lead = |casualty| lead.as_ref().is_some_and(|lead| lead.gives(account, casualty));
    let missing = missing.filter(|_| !is_in_lead(Casualty::Missing));
    // A doubtful sum over several sentences is no source's count, and is left to the list.
    dead = dead.filter(|it| lead.is_some() || !it.is_pieced_together(account));
    let beside = wounded.take_if(|wounded| match lead {
        Some(_) => is_in_lead(Casualty::Wounded),
        None => wounded.value() > 0 && dead.as_ref().is_none_or(|dead| dead.source == wounded.source),
    });
    match &lead {
        Some(lead) => lead.say(account),
        None => opening(account, setting, dead.as_ref(), beside.as_ref()),
    }
    if let Some(sequel) = happening.as_ref().and_then(|_| lead::sequel(account)) {
        sequel.say(account);
    }
    if let Some(dead) = &dead {
        groups(account, dead);
        if !account.sentences.iter().any(|it| it.text.contains(" toll")) {
            course(account, dead);
        }
        unordered(account, dead, "killed");
    }
    beside.iter().for_each(|wounded| unordered(account, wounded, hurt));
    if let (Some(none), Some(nor)) = (&killed, &wounded)
        && nor.value() == 0
        && none.source == nor.source
    {
        account.say(
            &format!("no one was killed or {hurt}"),
            none.source.as_ref(),
            none.evidence().chain(nor.evidence()),
        );
        (killed, wounded) = (None, None);
    }
    // Beside the dead, "no one was injured" is more often said of something else than of the event.
    let wounded = wounded.filter(|wounded| wounded.value() > 0 || dead.is_none());
    for (told, state) in [(killed, "killed"), (wounded, hurt), (missing.filter(|it| it.value() > 0), "missing")] {
        if let Some(told) = told {
            account.say(&told.were(state), told.source.as_ref(), told.evidence());
            unordered(account, &told, state);
        }
    }
    // Fighters may be among the dead that are told, or be all of them, or have died elsewhere.
    if let Some(told) = attackers.filter(|told| told.value() > 1) {
        let clause = format!(
            "{} attackers or fighters killed: whether the toll includes them",
            prose::count(told.value(), told.bound)
        );
        account.doubt(&clause, told.evidence());
    }
    happening
}

/// In "two of its nurses were among the 20 dead, the clinic said", the clinic gives only the two.
fn is_taken_as_known(account: &Account<'_>, cited: &Evidence) -> bool {
    let Some(reading) = account.reading(cited) else { return false };
    let whole = reading.figures.partition_point(|figure| figure.span.start < cited.span.start);
    let sentence = reading.sentence_of(cited.span);
    reading.figures[..whole]
        .iter()
        .rev()
        .take_while(|it| sentence.contains(it.span))
        .any(|it| it.part_of == Some(whole))
}

/// Another count that neither disputes the one told nor is known to be older.
fn unordered(account: &mut Account<'_>, told: &Told<'_>, state: &str) {
    let comparison = account.comparison;
    let is_cited =
        |cited: &Evidence| (&cited.report, cited.span) == (&told.point.evidence.report, told.point.evidence.span);
    let conflicts = comparison.findings.iter().filter(|it| it.status == Status::Conflict);
    if told.estimate.chosen || conflicts.flat_map(|it| &it.evidence).any(is_cited) {
        return;
    }
    let is_rival = |point: &&TollPoint| {
        let amount =
            |point: &TollPoint| Amount { value: point.value as f64, up_to: None, bound: point.bound, unit_size: None };
        let is_in_range = (told.estimate.low..=told.estimate.high).contains(&point.value);
        let is_written = account.figure(&point.evidence).is_some_and(|it| it.value == Some(point.value as f64));
        point.casualty == told.point.casualty
            && is_written
            && !point.replaced
            && is_in_range
            && !amount(point).fit(amount(told.point)).holds()
    };
    // An outlet's own count is no news if it is the lower, or if several reports give the other.
    let is_news = |point: &&TollPoint| {
        (told.estimate.reports == 1 && point.value > told.value()) || account.speaker(&point.evidence).is_some()
    };
    let rivals = comparison.timeline.iter().rev().filter(is_rival).take(super::MOST_CITED).filter(is_news);
    let Some(rival) = rivals.min_by_key(|it| account.speaker(&it.evidence).is_none()) else { return };
    let source =
        Some(account.source(&rival.evidence)).filter(|it| Some(it) != told.source.as_ref() && *it != Citation::Report);
    let (subject, count) =
        (source.map_or("another report".to_owned(), |it| account.cite(&it)), prose::count(rival.value, rival.bound));
    account.say(&format!("{subject} gave the number {state} as {count}"), None, [&rival.evidence]);
}

/// An opening that is built from the record.
fn opening(account: &mut Account<'_>, setting: Setting, dead: Option<&Told<'_>>, wounded: Option<&Told<'_>>) {
    let Setting { event, place_and_time, evidence, .. } = setting;
    let (hurt, at_end) = (account.hurt(), place_and_time.trim_end_matches(','));
    let Some(first) = dead.or(wounded) else {
        if let Some(event) = event {
            let subject =
                if account.comparison.reports.len() == 1 { "the report describes" } else { "the reports describe" };
            account.say(&format!("{subject} {event}{at_end}"), None, &evidence);
        }
        return;
    };
    let state = if dead.is_some() { "killed" } else { hurt };
    let second = dead.and(wounded);
    let others = second.map(|it| prose::count(it.value(), it.bound));
    // People die in a clash or a collapse; a bomb or a storm kills them.
    let kills =
        |kind| !matches!(kind, EventKind::Clash | EventKind::Protest | EventKind::Abduction | EventKind::Collapse);
    let clause = match event {
        Some(event) if account.comparison.record.kind.is_some_and(kills) => {
            let and = others.map(|others| format!(" and {hurt} {others}")).unwrap_or_default();
            format!("{event}{place_and_time} {state} {}{and}", first.people())
        }
        event => {
            let and = second.zip(others).map(|(it, others)| format!(" and {others} {} {hurt}", prose::was(it.value())));
            let during = event.map(|event| format!(" in {event}")).unwrap_or_default();
            format!("{}{}{during}{at_end}", first.were(state), and.unwrap_or_default())
        }
    };
    let cited = first.evidence().chain(second.into_iter().flat_map(Told::evidence)).chain(&evidence);
    account.say(&clause, first.source.as_ref(), cited);
}

/// The groups among the dead, where a report of the latest toll gives them and none differs.
fn groups(account: &mut Account<'_>, dead: &Told<'_>) {
    let noun = |group| match group {
        Group::Children => Some(["child", "children"]),
        Group::Police => Some(["police officer", "police officers"]),
        Group::Soldiers => Some(["soldier", "soldiers"]),
        Group::Civilians => Some(["civilian", "civilians"]),
        _ => None,
    };
    let is_current = |cited: &&Evidence| dead.estimate.evidence.iter().any(|toll| toll.report == cited.report);
    let groups = account.comparison.record.groups.iter().filter(|group| group.casualty == Casualty::Killed);
    // The police who "also" died are not among a toll of civilians.
    let of_civilians = account.figure(&dead.point.evidence).is_some_and(|it| it.group == Some(Group::Civilians));
    let groups = groups.filter(|group| !(of_civilians && matches!(group.group, Group::Police | Group::Soldiers)));
    let told = groups.filter_map(|group| {
        let Estimate { best, low, high, evidence, .. } = &group.estimate;
        let is_written = |cited: &&Evidence| account.figure(cited).is_some_and(|it| it.value == Some(*best as f64));
        let cited = evidence.iter().filter(is_current).find(is_written)?;
        let (figure, noun) = account.figure(cited).zip(noun(group.group))?;
        // A shopkeeper is counted among the civilians, but the report has not called him one.
        let said = account.reading(cited).map(|it| it.words(it.sentence_of(cited.span)))?;
        let is_called_so = said.contains(noun[1])
            || (noun.iter().any(|noun| noun.ends_with(&figure.unit.to_lowercase())) && !figure.unit.is_empty());
        let whole = figure.part_of.and_then(|at| account.reading(cited)?.figures.get(at)?.value);
        let is_among =
            whole.map_or(group.group == Group::Children && dead.estimate.sure, |whole| whole == dead.value() as f64);
        let is_new = !account.has_retold(cited);
        let words = Some(prose::counted(*best, figure.bound, noun)).filter(|_| is_called_so && is_among && is_new)?;
        (low == high && (1..dead.value()).contains(best)).then_some((words, cited))
    });
    let (words, cited): (Vec<String>, Vec<&Evidence>) = told.take(MOST_GROUPS).unzip();
    if !words.is_empty() {
        account.say(&format!("the dead included {}", prose::listed(&words, "and")), None, cited);
    }
}

/// How the death toll came to its latest figure.
fn course(account: &mut Account<'_>, dead: &Told<'_>) {
    let counts = || account.comparison.timeline.iter().filter(|point| point.casualty == Casualty::Killed);
    let is_toll = |point: &&TollPoint| {
        let label = account.figure(&point.evidence).and_then(|it| account.reading(&point.evidence)?.label(it));
        let is_its_reports = account.reading(&point.evidence).is_some_and(|it| it.toll.killed >= Some(point.value));
        is_its_reports && label.is_none_or(|it| it.whole.get() >= SURELY_A_TOLL)
    };
    let earlier = || counts().filter(|point| point.replaced && !point.stale && point.value > 0).filter(is_toll);
    let Some(first) =
        earlier().find(|point| point.value != dead.value()).filter(|_| dead.is_written && dead.estimate.sure)
    else {
        return;
    };
    let latest = counts().find(|point| point.value == dead.value()).unwrap_or(dead.point);
    let day = |point: &TollPoint| prose::day(point.published.as_deref()?);
    // A report that is dated before the event is misdated.
    let is_after_it =
        |then| account.comparison.record.date.as_deref().and_then(prose::day).is_none_or(|day| day <= then);
    let from = prose::count(first.value, first.bound);
    let clause = match day(first).zip(day(latest)) {
        Some((then, now)) if then < now && first.value < latest.value && is_after_it(then) => {
            let to =
                prose::count(latest.value, if dead.point.bound == Bound::Exact { Bound::Exact } else { latest.bound });
            let [then, now] = [then, now].map(|day| day.strftime("%-d %B").to_string());
            format!("the reported death toll rose from {from} on {then} to {to} on {now}")
        }
        // A toll that fell is news. One that rose within a day is not.
        _ if first.value > latest.value => format!("earlier reports gave a death toll of {from}"),
        _ => return,
    };
    account.say(&clause, None, [&first.evidence, &latest.evidence]);
}
