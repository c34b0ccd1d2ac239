//! Runs every `console` block of the README and the manual, and checks what it prints.
//!
//! A line that starts with `$ ` goes to `sh`; the lines up to the next are its standard output and
//! error. A last line of `[…]` stands for the rest. The commands of one page share a folder, which
//! starts with a copy of `examples`. `UPDATE_MANUAL=1` rewrites the pages instead of failing.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::root;

const ELISION: &str = "[…]";

#[test]
fn the_manual_shows_what_its_commands_print() {
    let mut stale = String::new();
    for page in pages() {
        let written = fs::read_to_string(&page).unwrap();
        let current = rerun(&written);
        if current != written && std::env::var_os("UPDATE_MANUAL").is_some() {
            fs::write(&page, current).unwrap();
        } else if current != written {
            let lines = |text| str::lines(text).chain(["(the end)"]);
            let (number, (shown, printed)) =
                (1..).zip(lines(&written).zip(lines(&current))).find(|(_, (a, b))| a != b).unwrap_or((0, ("", "")));
            stale += &format!("{}:{number}\n  shows:  {shown}\n  prints: {printed}\n", page.display());
        }
    }
    assert!(stale.is_empty(), "{stale}If the new output is right: UPDATE_MANUAL=1 cargo test -p crossread-cli manual");
}

#[test]
fn the_readme_links_every_page_of_the_manual() {
    let readme = fs::read_to_string(root().join("README.md")).unwrap();
    for entry in fs::read_dir(root().join("docs")).unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        assert!(!name.ends_with(".md") || readme.contains(&format!("(docs/{name})")), "{name}");
    }
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let anchor = |line: &str| {
        let words = line.strip_prefix('#')?.trim_start_matches(['#', ' ']).to_lowercase().replace(' ', "-");
        Some(words.replace(|letter: char| !letter.is_alphanumeric() && letter != '-', ""))
    };
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        let prose: String = text.split("```").step_by(2).collect();
        let links = prose.split("](").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0));
        for link in links.filter(|link| !link.starts_with("https:")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_heading =
                || fs::read_to_string(&target).unwrap().lines().filter_map(anchor).any(|it| it == heading);
            assert!(target.exists() && (heading.is_empty() || has_heading()), "{}: {link}", page.display());
        }
    }
}

#[test]
fn a_rerun_replaces_output_and_keeps_the_rest() {
    let page = |first, second| {
        format!("$ prose\n```console\n$ echo a >f\n$ cat f\n{first}$ printf '1\\n2\\n\\n3'\n{second}```\nend\n")
    };
    assert_eq!(rerun(&page("b\nc\n", "9\n\n[…]\n")), page("a\n", "1\n2\n\n[…]\n"));
    assert_eq!(rerun(&page("", "9\n[…]\n")), page("a\n", "1\n[…]\n"));
}

fn pages() -> Vec<PathBuf> {
    let mut pages: Vec<PathBuf> = fs::read_dir(root().join("docs")).unwrap().map(|e| e.unwrap().path()).collect();
    pages.retain(|page| page.extension().is_some_and(|extension| extension == "md"));
    pages.push(root().join("README.md"));
    pages
}

/// The page with the output that its commands give now.
fn rerun(page: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    copy(&root().join("examples"), &folder.path().join("examples"));
    let (mut lines, mut in_block, mut current) = (page.lines().peekable(), false, String::new());
    while let Some(line) = lines.next() {
        current += &format!("{line}\n");
        if line.starts_with("```") {
            in_block = line == "```console";
        } else if let Some(command) = line.strip_prefix("$ ").filter(|_| in_block) {
            let is_output = |line: &&str| !line.starts_with("$ ") && !line.starts_with("```");
            let shown: Vec<&str> = std::iter::from_fn(|| lines.next_if(is_output)).collect();
            let output = shell(command, folder.path());
            let mut printed: Vec<&str> = output.lines().collect();
            if let Some(kept) = kept_lines(&shown, &printed).filter(|&kept| kept < printed.len()) {
                printed.splice(kept.., [ELISION]);
            }
            current.extend(printed.iter().map(|line| format!("{line}\n")));
        }
    }
    current
}

/// How many printed lines stand before an elision: as many paragraphs as before if it follows one, else as many lines.
fn kept_lines(shown: &[&str], printed: &[&str]) -> Option<usize> {
    let before = shown.strip_suffix(&[ELISION])?;
    if before.last() != Some(&"") {
        return Some(before.len());
    }
    let paragraphs = before.iter().filter(|line| line.is_empty()).count();
    (1..=printed.len()).filter(|&end| printed[end - 1].is_empty()).nth(paragraphs - 1)
}

fn shell(command: &str, folder: &Path) -> String {
    let binaries = Path::new(env!("CARGO_BIN_EXE_crossread")).parent().unwrap();
    let path = format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap());
    let mut shell = Command::new("sh");
    shell.arg("-c").arg(format!("exec 2>&1; {command}")).current_dir(folder).stdin(Stdio::null());
    shell.env_clear().envs([("PATH", path.as_str()), ("COLUMNS", "100"), ("USER", "you")]);
    let done = shell.output().unwrap();
    let printed = String::from_utf8(done.stdout).unwrap();
    assert!(done.status.success(), "`{command}` ended with {}; if it should, add `; echo $?`\n{printed}", done.status);
    printed
}

fn copy(from: &Path, to: &Path) {
    fs::create_dir(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        match entry.path().is_dir() {
            true => copy(&entry.path(), &to.join(entry.file_name())),
            false => drop(fs::copy(entry.path(), to.join(entry.file_name())).unwrap()),
        }
    }
}
