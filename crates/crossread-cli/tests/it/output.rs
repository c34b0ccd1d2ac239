use std::fs;

use crate::{EXAMPLE, crossread, feed, run};

#[test]
fn the_extension_sets_the_format_unless_the_flag_does() {
    let folder = tempfile::tempdir().unwrap();
    let written = |name: &str, flags: &[&str]| {
        let path = folder.path().join(name);
        let run = run(&[&[EXAMPLE, "-o", path.to_str().unwrap()], flags].concat());
        assert_eq!((run.status, run.out.as_str()), (0, ""));
        fs::read_to_string(path).unwrap()
    };
    assert!(written("a.HTML", &[]).starts_with("<!doctype html>"));
    assert!(written("b.html", &["--format", "json"]).starts_with('{'));
    assert_eq!(written("c.txt", &[]), run(&[EXAMPLE]).out);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 3);
}

#[test]
fn a_failed_run_leaves_the_old_file_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out.json");
    fs::write(&path, "before").unwrap();
    assert_eq!(run(&["absent.txt", "-o", path.to_str().unwrap()]).status, 2);
    assert_eq!(fs::read_to_string(path).unwrap(), "before");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn an_input_is_never_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("report.txt");
    fs::write(&path, "Two people died.").unwrap();
    let run = run(&["read", path.to_str().unwrap(), "-o", path.to_str().unwrap()]);
    assert_eq!((run.status, fs::read_to_string(path).unwrap().as_str()), (2, "Two people died."));
}

#[test]
fn a_path_that_cannot_be_written_is_named() {
    let run = run(&[EXAMPLE, "-o", "absent/out.html"]);
    assert_eq!(run.status, 2);
    assert!(run.err.contains("cannot write absent/out.html"), "{run:?}");
}

#[test]
fn colour_follows_the_flag_and_the_environment() {
    let coloured = |flags: &[&str], env: &[&str]| {
        let mut command = crossread(&[&[EXAMPLE], flags].concat());
        feed(command.envs(env.iter().map(|name| (name, "1"))), "").out.contains('\u{1b}')
    };
    assert!(!coloured(&[], &[]));
    assert!(coloured(&[], &["CLICOLOR_FORCE"]));
    assert!(!coloured(&[], &["CLICOLOR_FORCE", "NO_COLOR"]));
    assert!(coloured(&["--color", "always"], &["NO_COLOR"]));
}

#[test]
fn a_result_in_the_input_folder_is_not_written_over() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("report.txt"), "Two people died.").unwrap();
    let again = || feed(crossread(&[".", "-o", "page.html"]).current_dir(folder.path()), "");
    let (first, second) = (again(), again());
    assert!(first.status == 0, "{first:?}");
    assert!(second.status == 2 && second.err.contains("page.html is among the inputs"), "{second:?}");
}

#[test]
fn plain_text_is_not_written_under_another_format_s_name() {
    let folder = tempfile::tempdir().unwrap();
    for (command, name) in [("compare", "a.pdf"), ("stories", "b.json"), ("read", "c.html")] {
        let run = run(&[command, EXAMPLE, "-o", folder.path().join(name).to_str().unwrap()]);
        assert!(run.status == 2 && run.err.contains("its formats are text, "), "{run:?}");
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn a_file_on_standard_input_is_not_overwritten_either() {
    let folder = tempfile::tempdir().unwrap();
    let (path, table) = (folder.path().join("in.csv"), "text\nTwo people died.\n");
    fs::write(&path, table).unwrap();
    let status = |output: &str| {
        let mut command = crossread(&["stories", "-", "-o", output]);
        command.current_dir(&folder).stdin(fs::File::open(&path).unwrap()).output().unwrap().status.code().unwrap()
    };
    assert_eq!(["in.csv", "out.csv", "out.csv"].map(status), [2, 0, 0]);
    assert_eq!(fs::read_to_string(path).unwrap(), table);
}

#[test]
fn a_file_that_crossread_wrote_is_never_read_back_as_a_report() {
    let folder = tempfile::tempdir().unwrap();
    let inside = folder.path().to_str().unwrap();
    let reports =
        [("a.txt", "A ferry sank off Orsa on Monday, killing 12 people."), ("b.txt", "Twelve died in the Orsa ferry.")];
    reports.iter().for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
    let [a, b] = reports.map(|(name, _)| format!("{inside}/{name}"));
    let forms: [(&[&str], &str); 7] = [
        (&["compare", &a, &b], "txt html json jsonl csv xlsx md geojson"),
        (&["stories", &a, &b], "txt html jsonl csv"),
        (&["stories", &a, &b, "--scheme", "ucdp"], "csv xlsx"),
        (&["stories", &a, &b, "--table", "quotations"], "csv"),
        (&["read", &a, &b], "txt jsonl csv"),
        (&["check", &a, "--against", &b], "txt html json"),
        (&["ask", &a, &b], "jsonl"),
    ];
    for (at, (args, extensions)) in forms.iter().enumerate() {
        for extension in extensions.split(' ') {
            let done = run(&[args, &["-o", &format!("{inside}/{at}.{extension}")][..]].concat());
            assert_eq!(done.status, 0, "{done:?}");
        }
    }
    let done = run(&["read", inside, "--format", "jsonl"]);
    let ids: Vec<_> =
        done.out.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap()["id"].take()).collect();
    assert_eq!((done.status, ids), (0, vec!["a".into(), "b".into()]), "{}", done.err);
}
