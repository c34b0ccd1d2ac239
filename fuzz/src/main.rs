//! Runs the target that `FUZZ_TARGET` names under libFuzzer. `fuzz/run.py` builds and starts it.
//!
//! A panic does not end the run. The shortest input for each line that panics is kept in the folder
//! `FUZZ_FINDINGS`, so that one run finds many faults.

#![no_main]

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::{env, fs, panic};

use crossread_fuzz::{TARGETS, Target};

/// The latest input's first panic: its file, its line and its message.
static PANIC: Mutex<Option<(PathBuf, u32, String)>> = Mutex::new(None);
static RUN: Mutex<Option<Run>> = Mutex::new(None);

struct Run {
    target: Target,
    findings: PathBuf,
    shortest: HashMap<String, usize>,
}

impl Run {
    fn start() -> Self {
        let name = env::var("FUZZ_TARGET").expect("FUZZ_TARGET names a target");
        let &(_, target) = TARGETS.iter().find(|target| target.0 == name).expect("a target of that name");
        // Work on other threads would make an input's coverage differ from run to run.
        rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global().expect("the first pool");
        panic::set_hook(Box::new(|info| {
            let (file, line) = info.location().map_or(("", 0), |at| (at.file(), at.line()));
            PANIC.lock().unwrap().get_or_insert((file.into(), line, info.to_string()));
        }));
        let findings = env::var_os("FUZZ_FINDINGS").expect("FUZZ_FINDINGS names a folder").into();
        Self { target, findings, shortest: HashMap::new() }
    }

    fn attempt(&mut self, bytes: &[u8]) {
        let escaped = panic::catch_unwind(|| (self.target)(bytes)).is_err();
        let Some((file, line, message)) = PANIC.lock().unwrap().take() else { return };
        // A dependency's panic that costs only its file is a clean refusal.
        if !escaped && file.components().any(|part| part.as_os_str() == "registry") {
            return;
        }
        let name = format!("panic-{}-{line}", file.file_stem().map_or(Path::new(""), Path::new).display());
        let shortest = self.shortest.entry(name.clone()).or_insert(usize::MAX);
        if bytes.len() < *shortest {
            *shortest = bytes.len();
            fs::write(self.findings.join(&name), bytes).expect("saving a finding");
            fs::write(self.findings.join(name + ".why"), message).expect("saving a finding");
        }
    }
}

libfuzzer_sys::fuzz_target!(init: *RUN.lock().unwrap() = Some(Run::start()), |bytes: &[u8]| {
    RUN.lock().unwrap().as_mut().expect("a started run").attempt(bytes);
});
