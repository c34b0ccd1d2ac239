use super::served::Served;
use super::*;

#[test]
fn says_what_changed() {
    let desk = Desk::new();
    let first = [ferry("wire", "2021-03-02", "Twelve people died.")];
    assert_eq!(desk.add(&first), "1 report added\n\nNew event 1 · Ferry capsizes\n  1 report; killed 12\n");
    assert_eq!(desk.add(&first), "0 reports added, 1 already there\n");
    let moved = desk.add(&[ferry("later", "2021-03-04", "The death toll rose to 19, police said.")]);
    assert!(moved.ends_with("Event 1 · Ferry capsizes\n  1 new report; killed 12 → 19\n"), "{moved}");

    let text = "Divers searched the wreck of the Marigold Star, the ferry that capsized in a storm on Tuesday between \
        Port Selwick and Tern Island. Sixty people were killed, the union said.";
    let conflict = desk.add(&[json!({"published": "2021-03-04", "text": text})]);
    assert!(conflict.contains("new conflict on"), "{conflict}");
}

#[test]
fn keeps_the_file_that_each_report_came_from_and_passes_over_itself() {
    let desk = Desk::filled();
    let path = desk.file("flood.txt", "Floods killed four people in Aldmere.");
    let done = run(&["add", &desk.book, desk.folder.path().to_str().unwrap()]);
    assert_eq!(done.status, 0, "{done:?}");
    assert_eq!(desk.query("SELECT origin FROM versions"), ["standard input", "standard input", path.to_str().unwrap()]);
}

#[test]
fn a_bad_input_is_named_and_the_rest_is_added() {
    let desk = Desk::new();
    assert_eq!(run(&["add", &desk.book, "absent.txt"]).status, 2);
    assert!(!PathBuf::from(&desk.book).exists());
    let done = run(&["add", &desk.book, "absent.txt", crate::EXAMPLE]);
    assert!(done.status == 3 && done.err.contains("absent.txt") && done.out.starts_with("4 reports added"), "{done:?}");
}

#[test]
fn a_report_in_the_casebooks_place_and_a_newer_casebook_are_refused_untouched() {
    let desk = Desk::filled();
    rusqlite::Connection::open(&desk.book).unwrap().execute_batch("PRAGMA user_version = 999").unwrap();
    let report = desk.file("report.txt", "Floods killed four people in Aldmere.");
    for (path, cause) in [(report.to_str().unwrap(), "not a casebook"), (&desk.book, "a newer release")] {
        let before = std::fs::read(path).unwrap();
        for done in [run(&["add", path, crate::EXAMPLE]), run(&["serve", path])] {
            assert!(done.status == 2 && done.err.contains(path) && done.err.contains(cause), "{done:?}");
        }
        assert!(before == std::fs::read(path).unwrap());
    }
    let done = run(&["stories", &desk.book]);
    assert!(done.status == 2 && done.err.contains("a newer release"), "{done:?}");
}

#[test]
fn adding_beside_a_server_loses_nothing_of_either() {
    const ROUNDS: usize = 8;
    let desk = Desk::filled();
    let served = Served::start(&desk.book);
    let report = |round, n| ferry(&format!("r{round}-{n}"), "2021-03-02", "Twelve people died.");
    let mut notes = Vec::new();
    std::thread::scope(|scope| {
        let adding = scope.spawn(|| {
            for round in 0..ROUNDS {
                desk.add(&(0..5).map(|n| report(round, n)).collect::<Vec<_>>());
            }
        });
        while !adding.is_finished() {
            notes.push(format!("note {}", notes.len()));
            assert_eq!(served.client.note(1, notes.last().unwrap()).unwrap().status, 200);
        }
    });
    assert_eq!(desk.query("SELECT why FROM decisions ORDER BY id"), notes);
    assert!(served.client.get("").body.contains(&format!("2 events from {} reports", 2 + 5 * ROUNDS)));
}

#[test]
fn the_summary_is_never_written_over_the_casebook_even_one_that_is_not_there_yet() {
    let desk = Desk::new();
    let roundabout = format!("{}/./desk.casebook", desk.folder.path().display());
    for output in [&desk.book, &roundabout] {
        let done = run(&["add", &desk.book, crate::EXAMPLE, "-o", output]);
        assert!(done.status == 2 && done.err.contains("is the casebook"), "{done:?}");
    }
    assert_eq!(desk.folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn damage_is_named_by_each_command_and_the_rest_is_rescued() {
    let desk = Desk::filled();
    rusqlite::Connection::open(&desk.book)
        .unwrap()
        .execute_batch("UPDATE versions SET text = replace(text, 'Seven', 'Eight')")
        .unwrap();
    for command in ["stories", "read", "serve"] {
        let done = run(&[command, &desk.book]);
        assert!(done.status == 2 && done.err.contains("\"mine\"") && done.err.contains("crossread rescue"), "{done:?}");
    }
    let saved = Desk::new();
    let done = run(&["rescue", &desk.book, &saved.book]);
    assert!(
        done.status == 3 && done.err.contains("\"mine\"") && done.out.starts_with("1 report and 0 decisions"),
        "{done:?}"
    );
    assert_eq!(printed(&["stories", &saved.book])[0]["record"]["killed"]["best"], 12);
    assert_eq!(run(&["rescue", &desk.book, &saved.book]).status, 2);
}

#[test]
fn a_reviewers_name_is_remembered_for_their_login_unless_the_flag_gives_one() {
    let desk = Desk::filled();
    let serve = |login, args: &[&str]| {
        let mut command = crossread(&[&["serve", &desk.book], args].concat());
        command.env("USER", login);
        Served::of(command)
    };
    assert_eq!(serve("aokoro", &[]).client.json("reviewer", &json!("Ada Okoro")).unwrap().status, 200);
    for (login, args) in [("aokoro", &[][..]), ("bo", &[]), ("aokoro", &["--reviewer", "Cy"])] {
        serve(login, args).client.note(1, "Seen").unwrap();
    }
    assert_eq!(desk.query("SELECT who FROM decisions"), ["Ada Okoro", "bo", "Cy"]);
}
