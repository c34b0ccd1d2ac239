//! A casebook keeps a model's labels, beneath a reviewer's.

use crossread::Casualty;
use crossread_casebook::{Action, Anchor, Casebook, Signature};
use serde_json::{Value, json};

use super::mock::{Mock, completion, toll};
use super::{ARMY, User, lines};
use crate::feed;

const MINE: &str = "Nine miners died in a gas leak at the Orlen salt mine in Peru on Tuesday, police said.";

/// It agrees with the built-in reader on the mine, and takes an old bombing's toll for the new one's.
fn mock() -> Mock {
    Mock::labelling(
        |asked| json!({"killed": toll(if asked.reports().contains("330") { asked.mark("330") } else { 1 })}),
    )
}

/// Each event's dead and status, as a later command without the flag gives them.
fn events(user: &User) -> Vec<String> {
    let done = feed(&mut user.command(&["stories", &user.path("book"), "-f", "jsonl"]), "");
    let told = |line| {
        let event: Value = serde_json::from_str(line).unwrap();
        format!("{} {} {}", event["record"]["killed"]["best"], event["review"]["status"], event["read_by"])
            .replace('"', "")
    };
    done.out.lines().map(told).collect()
}

#[test]
fn it_is_asked_once_and_an_event_on_which_the_readers_differ_comes_first() {
    let (user, mock) = (User::new(), mock());
    let add =
        |mock: &Mock| feed(&mut user.asking(mock, &["add", &user.path("book"), "-"]), &lines(&[ARMY, MINE])).status;
    assert_eq!(add(&Mock::start(|_, _| completion("No."))), 3);
    assert_eq!(events(&user), ["12 new []", "9 new []"]);
    assert_eq!((add(&mock), add(&mock), mock.asked().len()), (0, 0, 2));
    assert_eq!(events(&user), ["330 doubt [mock-7b]", "9 new [mock-7b]"]);
    assert_eq!(user.0.path().read_dir().unwrap().count(), 1, "no cache stands beside it");
    let refused = feed(&mut user.asking(&mock, &["stories", &user.path("book")]), "");
    assert!(refused.status == 2 && refused.err.contains("`crossread add`"), "{refused:?}");
}

#[test]
fn a_reviewer_outranks_it_and_its_labels_go_with_their_report() {
    let user = User::new();
    feed(&mut user.asking(&mock(), &["add", &user.path("book"), "-"]), &lines(&[ARMY]));
    let book = Casebook::open(user.path("book").as_ref(), Default::default(), b"").unwrap();
    let (case, by) = (book.case(1).unwrap(), Signature { who: "Ada".into(), why: "invented".into(), confirmed: false });
    let (report, mut claim) = (&case.reports[0], case.reports[0].rulings.last().unwrap().holds.unwrap());
    assert_eq!((claim.casualty, claim.value), (Casualty::Killed, Some(330)));
    claim.value = Some(12);
    let start = ARMY.find("12").unwrap();
    let at = Anchor { version: report.version, span: crossread::Span::new(start, start + 9) };
    book.decide(1, case.revision, Action::Add { at: vec![at], claim }, &by).unwrap();
    assert_eq!(book.case(1).unwrap().comparison.record.killed.unwrap().best, 12);
    book.remove(report.key, false, &by).unwrap();
    let db = rusqlite::Connection::open(user.path("book")).unwrap();
    assert_eq!(db.query_row("SELECT count(*) FROM model_labels", [], |row| row.get::<_, i64>(0)).unwrap(), 0);
}

#[test]
fn what_a_feed_brings_is_read_too() {
    let (user, mock, site) = (User::new(), mock(), crate::casebook::site::Site::start());
    site.article(
        "/mine",
        &format!("{MINE}\n\nThe shaft has been shut, and the owners have promised an inquiry into the leak."),
    );
    site.feed("/feed", &[("Miners die", &site.url("/mine"))]);
    let done = feed(&mut user.asking(&mock, &["follow", &user.path("book"), &site.url("/feed"), "--pause", "0s"]), "");
    assert_eq!((done.status, events(&user)), (0, vec!["9 new [mock-7b]".to_owned()]), "{done:?}");
}
