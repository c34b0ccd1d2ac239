//! Commands, flags and columns.

use super::content;
use crate::{EXAMPLE, run};

/// Each line of a file, as the words before its colon and the rest.
fn entries(text: &str) -> impl Iterator<Item = (Vec<&str>, &str)> {
    text.lines().map(|line| line.split_once(": ").unwrap()).map(|(words, rest)| (words.split(' ').collect(), rest))
}

#[cfg(feature = "casebook")]
#[test]
fn every_flag_is_taken_with_each_of_its_values() {
    // Arguments are parsed in order, so help is given only if all before it are known.
    let is_taken = |command: &[&str], argument| run(&[command, &[argument, "--help"]].concat()).status == 0;
    assert!(!is_taken(&["compare"], "--absent") && !is_taken(&["compare"], "--format=absent"));
    for (command, arguments) in entries(&content("flags.txt")) {
        for argument in arguments.split(' ') {
            assert!(is_taken(&command[1..], argument), "{command:?} no longer takes {argument}");
        }
    }
}

#[test]
fn new_columns_come_after_the_released_ones() {
    for (choice, released) in entries(&content("columns.txt")) {
        let done = run(&[&choice[..], &[EXAMPLE]].concat());
        let header = done.out.lines().next().unwrap_or("").trim_start_matches('\u{FEFF}');
        assert!(format!("{header},").starts_with(&format!("{released},")), "{choice:?}: {header}\n{}", done.err);
    }
}
