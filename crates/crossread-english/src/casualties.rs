//! The passes from statements of harm to a reading's figures, counts, victims and incidents.

use crossread_model::weights::Weights;
use crossread_syntax::{CoverWord, Document, Lexicon};
use rustc_hash::FxHashMap;

use crate::counts::{Counter, Tally, prefer_stated};
use crate::coverage::{self, CoverageReader, Opening, Proposal};
use crate::harm::{self, Harm};
use crate::parties::{self, Parties};
use crate::scope::Background;
use crate::victims::Victims;
use crate::{Casualty, Count, Offsets, Reading, Toll, figures, made, unread};

/// A longer title is no headline.
const MOST_TITLE_BYTES: usize = 400;

pub(crate) struct Casualties<'d, 'a> {
    pub document: &'d Document<'a>,
    pub offsets: &'d Offsets,
    pub title: &'d str,
    /// For each token, the attribution that vouches for it.
    pub sources: &'d [Option<u32>],
    /// The sentences that are not English, in order. They give no figures.
    pub foreign: &'d [usize],
    pub weights: &'d Weights,
}

impl Casualties<'_, '_> {
    /// Fills in the figures and all that rests on them.
    pub fn read(&self, reading: &mut Reading) -> Background {
        let Self { document, offsets, sources, foreign, .. } = *self;
        let mut harms = harm::find(document);
        harms.retain(|harm| foreign.binary_search(&harm.sentence).is_err());
        let background = Background::find(document, &harms);
        background.place(document, &mut harms);
        let mut speakers = FxHashMap::default();
        for harm in &mut harms {
            let (speaker, next) =
                (reading.speaker(sources[harm.cue.end - 1].map(|said| said as usize)), speakers.len());
            harm.speaker = speaker.map(|speaker| *speakers.entry(speaker).or_insert(next));
        }
        let headline = headline_counts(self.title, document.lexicon);
        let opening = Opening::new(document, background.lead, self.title, headline.iter().map(|it| it.value).collect());
        let coverage_reader = CoverageReader { document, offsets, background: &background, opening: &opening };

        let (mut parties, mut tallies) = count(document, &harms, &background);
        let judged =
            coverage_reader.judge(&Proposal { harms: &harms, parties: &parties, tallies: &tallies }, self.weights);
        if coverage::rescope(&mut harms, &judged) {
            (parties, tallies) = count(document, &harms, &background);
        }
        prefer_stated(document, &harms, &judged, &mut tallies);
        let (harms, parties, judged) = (&harms[..], &parties, &judged[..]);
        let written =
            figures::Writer { document, coverage_reader: &coverage_reader, harms, parties, judged, sources, foreign }
                .write(&tallies);
        (reading.figures, reading.counts) = (written.figures, written.counts);
        let unsaid = |count: &Count| tallies.iter().all(|tally| tally.casualty != count.casualty);
        reading.counts.extend(headline.into_iter().filter(unsaid));
        reading.counts.sort_by_key(|count| count.casualty);
        reading.toll = Toll::of(&reading.counts);
        coverage::incidents(document, reading, &written.running);
        reading.victims = Victims { coverage_reader: &coverage_reader, harms, parties, reading }.find(self.weights);
        let sentences = document.sentences.iter().zip(&reading.sentences);
        reading.background =
            sentences.filter(|(sentence, _)| background.covers(&sentence.tokens)).map(|(_, &span)| span).collect();
        reading.unread =
            unread::find(document, harms, &background).into_iter().map(|at| reading.sentences[at]).collect();
        background
    }
}

fn count(document: &Document<'_>, harms: &[Harm], background: &Background) -> (Parties, Vec<Tally>) {
    let parties = parties::resolve(document, harms);
    let mut tallies = Counter { document, harms, parties: &parties, lead: background.lead }.count();
    // Fighters who are the only dead of an air strike or a bombing are its victims.
    let lead = background.lead.map_or(&[][..], |lead| &document.tokens[document.sentences[lead].tokens.clone()]);
    let from_afar = lead.iter().any(|token| token.word.cover.contains(CoverWord::STRIKE));
    if from_afar && tallies.iter().all(|tally| tally.casualty != Casualty::Killed) {
        let targets = tallies.iter_mut().filter(|tally| tally.casualty == Casualty::AttackersKilled);
        targets
            .filter(|tally| !tally.harms.iter().any(|&harm| harms[harm].who.is_attacker()))
            .for_each(|tally| tally.casualty = Casualty::Killed);
    }
    (parties, tallies)
}

/// The counts that a headline writes out.
fn headline_counts(title: &str, lexicon: &Lexicon) -> Vec<Count> {
    if title.is_empty() || title.len() > MOST_TITLE_BYTES {
        return Vec::new();
    }
    let (document, offsets) = (Document::parse(title, None, lexicon), Offsets::new(title));
    let mut harms = harm::find(&document);
    let background = Background::find(&document, &harms);
    background.place(&document, &mut harms);
    let written = |tally: Tally| {
        let [harm] = tally.harms[..] else { return None };
        let who = &harms[harm].who;
        let tokens =
            who.quantity.map(|_| &document.syntax.nouns[who.noun].tokens).filter(|_| !tally.replaced && !who.other)?;
        let Tally { casualty, value, bound, up_to, update, .. } = tally;
        let in_title = Some(offsets.span(document.bytes(tokens)));
        Some(made!(Count { casualty, value, bound, up_to, update, in_title, rule: "in the headline".into() }))
    };
    count(&document, &harms, &background).1.into_iter().filter_map(written).collect()
}
