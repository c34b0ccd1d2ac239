//! The reader, with the vocabulary and the places that a user gave it.

use std::collections::HashSet;
use std::io::BufRead;
use std::sync::Arc;

use crossread_find::Lexicon;
use crossread_places::Gazetteer;
use sha2::{Digest, Sha256};

use crate::memory::Memory;
use crate::{GazetteerError, Labels, Reading, Report};

/// Reads reports. One reader serves any number of threads.
///
/// ```
/// use crossread::{Reader, Report};
///
/// let reading = Reader::new().read(Report::new("a", "A van overturned, killing two and injuring 30."));
/// assert_eq!((reading.toll.killed, reading.toll.wounded, reading.toll.missing), (Some(2), Some(30), None));
/// ```
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Reader {
    /// `None` for the built-in one.
    lexicon: Option<Arc<Lexicon>>,
    /// A hash of the user's rows; empty if there are none.
    vocabulary: String,
    gazetteer: Arc<Gazetteer>,
    memory: Arc<Memory>,
}

/// A row of a lexicon file that cannot be used.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
#[non_exhaustive]
pub struct LexiconError {
    /// The row's line, from 1.
    pub line: usize,
    /// What is wrong with it.
    pub cause: String,
}

impl Reader {
    /// A reader with the built-in vocabulary.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds the rows of a lexicon file to the vocabulary: a class, tags and words, parted by tabs.
    ///
    /// ```
    /// use crossread::{Reader, Report};
    ///
    /// let reader = Reader::new().with_lexicon("verb\tkill\tunalive")?;
    /// assert_eq!(reader.read(Report::new("a", "Raiders unalived two guards.")).toll.killed, Some(2));
    /// # Ok::<(), crossread::LexiconError>(())
    /// ```
    pub fn with_lexicon(mut self, rows: &str) -> Result<Self, LexiconError> {
        let mut lexicon = self.lexicon().clone();
        lexicon.extend(rows).map_err(|error| LexiconError { line: error.line, cause: error.cause })?;
        (self.lexicon, self.memory) = (Some(Arc::new(lexicon)), Arc::default());
        let digest = Sha256::new().chain_update(&self.vocabulary).chain_update(rows).finalize();
        self.vocabulary = digest.iter().map(|byte| format!("{byte:02x}")).collect();
        Ok(self)
    }

    /// Equal for readers that give the same labels.
    #[doc(hidden)]
    pub fn vocabulary(&self) -> &str {
        &self.vocabulary
    }

    fn lexicon(&self) -> &Lexicon {
        self.lexicon.as_deref().unwrap_or_else(|| Lexicon::builtin())
    }

    /// Reads one report. Any text gives a reading. A text that this reader has lately read is not labelled again.
    pub fn read(&self, report: Report) -> Reading {
        let labels = self.label(&report);
        self.read_labelled(report, labels)
    }

    /// The slow step of [`Self::read`].
    #[doc(hidden)]
    pub fn label(&self, report: &Report) -> Labels {
        self.memory.recall(report, || crossread_label::label(report, self.lexicon()))
    }

    /// Reads a report by labels that it was given before, which takes a hundredth of the time.
    #[doc(hidden)]
    pub fn read_labelled(&self, mut report: Report, labels: Labels) -> Reading {
        // Every output is made from a reading. Some tables have the address for an id.
        report.url.iter_mut().chain([&mut report.id]).for_each(|url| *url = crate::without_secrets(url));
        let read = |report, labels| crossread_label::read(report, labels, self.lexicon(), &self.gazetteer);
        let built_in = labels.built_in.as_deref().map(|own| Box::new(read(report.clone(), own.clone())));
        let mut reading = read(report, labels);
        reading.built_in.0 = built_in;
        crossread_reconcile::judge_alone(&mut reading);
        self.restore(&mut reading);
        reading
    }

    /// What a second reader is shown of a report.
    #[doc(hidden)]
    pub fn marks(&self, report: &Report) -> crossread_label::Marks {
        crossread_label::marks(report, self.lexicon())
    }

    /// Whether a two-letter code is a country's.
    #[doc(hidden)]
    pub fn is_country(&self, code: &str) -> bool {
        self.gazetteer.country(code).is_some_and(|country| country.country_code() == code)
    }

    /// Gives a reading that was stored as JSON what it lost, by this reader's vocabulary.
    #[doc(hidden)]
    pub fn restore(&self, reading: &mut Reading) {
        if let Some(lexicon) = &self.lexicon {
            crossread_label::restore_with(reading, lexicon);
            crossread_label::lend_lexicon(reading, lexicon);
        }
    }

    /// The gazetteer's places of a name, the greatest first.
    #[doc(hidden)]
    pub fn places(&self, name: &str) -> Vec<crate::Location> {
        self.gazetteer
            .find(crossread_places::Key::of(name))
            .map(|(place, _)| crossread_label::location(place))
            .collect()
    }

    /// The town that is nearest to a point, if any lies within some kilometres.
    #[doc(hidden)]
    pub fn nearest_town(&self, point: (f64, f64), kilometres: f64) -> Option<crate::Location> {
        self.gazetteer.nearest(point, kilometres).map(crossread_label::location)
    }

    /// The towns within some kilometres of a point, the greatest first.
    #[doc(hidden)]
    pub fn towns_near(&self, point: (f64, f64), kilometres: f64, most: usize) -> Vec<crate::Location> {
        let mut towns: Vec<_> = self.gazetteer.towns_near(point, kilometres).collect();
        towns.sort_by_key(|town| std::cmp::Reverse(town.magnitude()));
        towns.into_iter().take(most).map(crossread_label::location).collect()
    }

    /// Adds a reading for each incident that a round-up tells of beside its main one, so that in
    /// [`stories`](crate::stories) each incident joins its own event.
    ///
    /// Each has the round-up's id with `#2`, `#3`... after it, and only that incident's sentences as its text.
    pub fn add_excerpts(&self, readings: &mut Vec<Reading>) {
        let mut excerpts: Vec<_> = readings.iter().flat_map(|reading| self.excerpts(reading)).collect();
        // A result that is read again holds its excerpts as plain reports, which give way.
        let own: HashSet<_> = excerpts.iter().map(|it| (&it.report.id, &it.report.text)).collect();
        readings.retain(|it| !own.contains(&(&it.report.id, &it.report.text)));
        let ids: HashSet<_> = readings.iter().map(|reading| &reading.report.id).collect();
        excerpts.retain(|it| !ids.contains(&it.report.id) && it.excerpt_of.iter().all(|whole| ids.contains(whole)));
        readings.extend(excerpts);
    }

    fn excerpts(&self, round_up: &Reading) -> Vec<Reading> {
        let read = |report: Report| {
            let labels = self.label(&report);
            self.read_excerpt(report, labels, &round_up.report.id)
        };
        Self::cut(round_up).into_iter().map(read).collect()
    }

    /// A report for each incident that a round-up tells of beside its main one.
    #[doc(hidden)]
    pub fn cut(round_up: &Reading) -> Vec<Report> {
        let whole = &round_up.report;
        let excerpt = |(incident, number): (&crate::Incident, usize)| {
            let sentences: Vec<_> = incident.spans.iter().map(|&span| round_up.words(span)).collect();
            let mut report = Report::new(format!("{}#{number}", whole.id), sentences.join(" "));
            (report.outlet, report.author, report.url) =
                (whole.outlet.clone(), whole.author.clone(), whole.url.clone());
            report.published = round_up.event.written.clone().or(whole.published.clone());
            report
        };
        let mut current: Vec<_> = round_up.incidents.iter().filter(|incident| incident.current).collect();
        current.sort_by_key(|incident| incident.spans.first());
        current.into_iter().zip(2..).map(excerpt).collect()
    }

    /// Reads a report that [`Self::cut`] gave, by the labels of its text alone.
    #[doc(hidden)]
    pub fn read_excerpt(&self, report: Report, labels: Labels, whole: &str) -> Reading {
        let labels = if labels.model.is_some() { labels } else { labels.of_excerpt() };
        let mut reading = self.read_labelled(report, labels);
        reading.excerpt_of = Some(whole.to_owned());
        reading
    }

    /// The actor whom some words name.
    #[doc(hidden)]
    pub fn actor(&self, name: &str) -> Option<crate::Actor> {
        crossread_label::actor(name, self.lexicon())
    }

    /// Adds the places of a [GeoNames dump](https://download.geonames.org/export/dump/) in UTF-8, such as
    /// `allCountries.txt`. Gives the rows that were skipped, each with its cause.
    ///
    /// # Errors
    ///
    /// If it cannot be read, has no good row, or has more than 20 bad ones. The reader is then unchanged.
    pub fn add_gazetteer(&mut self, dump: impl BufRead) -> Result<Vec<GazetteerError>, GazetteerError> {
        Arc::make_mut(&mut self.gazetteer).extend(dump)
    }
}
