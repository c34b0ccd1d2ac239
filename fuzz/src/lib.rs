//! What the fuzzer tries. A target takes any bytes, and panics if a promise is broken. See `docs/testing.md`.

mod inputs;
mod readings;
mod settings;

/// A function that is given the fuzzer's bytes.
pub type Target = fn(&[u8]);

/// Every target. Its seeds are in the folder of its name under `fuzz/seeds`.
pub const TARGETS: &[(&str, Target)] = &[
    ("reader", readings::reader),
    ("reconcile", readings::reconcile),
    ("exports", inputs::file),
    ("pages", inputs::file),
    ("documents", inputs::document),
    ("tables", inputs::table),
    ("dates", inputs::date),
    ("lexicon", settings::lexicon),
    ("scheme", settings::scheme),
    ("gazetteer", settings::gazetteer),
];

#[cfg(test)]
mod tests {
    use std::fs;
    use std::path::Path;

    /// The seeds include every input that once broke a promise.
    #[test]
    fn every_seed_keeps_the_promises() {
        for (name, target) in super::TARGETS {
            let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("seeds").join(name);
            for seed in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
                let bytes = fs::read(&seed).unwrap();
                assert!(std::panic::catch_unwind(|| target(&bytes)).is_ok(), "{}", seed.display());
            }
        }
    }
}
