//! What is so about two reports, from the two alone. Fitted weights turn it into their affinity.

use crossread_model::EventKind;

use super::profile::Profile;
use crate::terms::shared;

/// A degree, or about 100 km: further than a report strays when it names the nearest city for a village.
pub const FAR: u16 = 100;

/// Declares each sign once. In a war many events share a day, a province and a vocabulary, so every sign has a
/// second weight that is added where both reports tell of an act of war.
macro_rules! signs {
    (|$a:ident, $b:ident, $words:ident| { $($known:stmt;)* } $($name:literal => $degree:expr,)*) => {
        pub const NAMES: &[&str] = &[$($name,)*];
        pub const NAMES_IN_WAR: &[&str] = &[$(concat!("in a war: ", $name),)*];

        /// The degree of each of [`NAMES`]. `words` is the cosine of the two reports' words.
        pub fn degrees($a: &Profile, $b: &Profile, $words: f32) -> [f32; NAMES.len()] {
            $($known)*
            [$(f32::from($degree),)*]
        }
    };
}

// The numbers here only shape and cap a sign, so that no extreme value outweighs the rest. Its weight is fitted.
signs! {
    |a, b, words| {
        let days = days_apart(a, b);
        let events_apart = a.happened.zip(b.happened).map(|(x, y)| x.abs_diff(y));
        let kinds = a.kind.zip(b.kind);
        let dead = a.killed.zip(b.killed);
        let victims = shared(&a.victims, &b.people) + shared(&b.victims, &a.people);
    }
    "always" => true,
    "words" => (words / 0.2).ln(),
    "words beyond a topic's" => (words / 0.3).ln().max(0.0),
    "shared runs of words" => (1.0 + 4.0 * a.sketch.overlap(&b.sketch)).ln(),
    "undated" => days.is_none(),
    "same day" => days == Some(0),
    "within a day" => days.is_some_and(|days| days <= 1),
    "within three days" => days.is_some_and(|days| days <= 3),
    "time apart" => days.map_or(0.0, |days| (1.0 + days.min(60) as f32).ln() / 2.0),
    "happened on one day" => events_apart == Some(0),
    "happened a day apart" => events_apart == Some(1),
    "happened further apart" => events_apart > Some(1),
    "same kind" => kinds.is_some_and(|(x, y)| x == y),
    "kinds that do not fit" => kinds.is_some_and(|(x, y)| !x.fits(y) && !y.fits(x)),
    "neither has a kind" => a.kind.is_none() && b.kind.is_none(),
    "same place" => is_same(a.place, b.place),
    "one names the other's place" => names_place(a, b) || names_place(b, a),
    "neither names the other's place" => a.place.is_some() && b.place.is_some() && !names_place(a, b) && !names_place(b, a),
    "shared places" => share(&a.places, &b.places),
    "towns far apart" => towns_apart(a, b) > Some(FAR),
    "other divisions" => differ(a.division, b.division),
    "same doer" => is_same(a.doer, b.doer),
    "other doers" => differ(a.doer, b.doer),
    "same toll" => dead.is_some_and(|(x, y)| x == y && x > 2),
    "tolls apart" => dead.map_or(0.0, |(x, y)| ((x as f32 + 1.0) / (y as f32 + 1.0)).ln().abs().min(2.0)),
    "the later has the greater toll" => dead.zip(a.published.zip(b.published)).is_some_and(|((x, y), (first, second))| x != y && x.cmp(&y) == first.cmp(&second)),
    "one kind of disaster" => kinds.is_some_and(|(x, y)| x == y && !x.is_violence()),
    "shared counts" => shared(&a.counts, &b.counts).min(3) as f32,
    "no shared count" => !a.counts.is_empty() && !b.counts.is_empty() && shared(&a.counts, &b.counts) == 0,
    "shared people" => share(&a.people, &b.people),
    "shared victim" => victims > 0,
    "other victims" => victims == 0 && !a.victims.is_empty() && !b.victims.is_empty(),
    "shared ages" => shared(&a.ages, &b.ages).min(2) as f32,
    "other ages" => !a.ages.is_empty() && !b.ages.is_empty() && shared(&a.ages, &b.ages) == 0,
}

pub fn is_war(a: &Profile, b: &Profile) -> bool {
    use EventKind::*;
    let is_act = |profile: &Profile| matches!(profile.kind, Some(Airstrike | Shelling | Bombing | Chemical | Clash));
    let may_be = |profile: &Profile| is_act(profile) || matches!(profile.kind, None | Some(Attack | Explosion));
    (is_act(a) && may_be(b)) || (is_act(b) && may_be(a)) || (a.has_fighters && b.has_fighters)
}

/// In hundredths of a degree.
pub fn towns_apart(a: &Profile, b: &Profile) -> Option<u16> {
    a.town.zip(b.town).map(|(x, y)| x.0.abs_diff(y.0).max(x.1.abs_diff(y.1)))
}

fn is_same(a: Option<u32>, b: Option<u32>) -> bool {
    a.is_some() && a == b
}

fn differ(a: Option<u32>, b: Option<u32>) -> bool {
    a.is_some() && b.is_some() && a != b
}

fn names_place(report: &Profile, of: &Profile) -> bool {
    of.place.is_some_and(|place| report.places.binary_search(&place).is_ok())
}

/// The cosine of two sets.
fn share(a: &[u32], b: &[u32]) -> f32 {
    shared(a, b) as f32 / ((a.len() * b.len()).max(1) as f32).sqrt()
}

/// The fewest days between the two reports' dates, of publication or of the event.
pub(crate) fn days_apart(a: &Profile, b: &Profile) -> Option<u32> {
    let days = |profile: &Profile| [profile.published, profile.happened].into_iter().flatten();
    days(a).flat_map(|x| days(b).map(move |y| x.abs_diff(y))).min()
}
