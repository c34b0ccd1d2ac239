//! Plain text and Markdown, in the encodings in which people save them.

use crossread_formats::Options;

use crate::{head, make, open, open_as};

const REPORT: &str =
    "Ferry sinks off Alder\n\n“Nine died,” said Zoë Marsh — the harbour’s master.\n\nA café took in the rest.";

#[test]
fn every_usual_encoding_gives_the_same_report() {
    let clean = open(REPORT).only();
    assert_eq!(clean.text, REPORT);
    let marked = format!("\u{FEFF}{REPORT}");
    let saved = [
        marked.clone().into_bytes(),
        REPORT.replace('\n', "\r\n").into_bytes(),
        REPORT.replace('\n', "\r").into_bytes(),
        make::utf16(&marked, u16::to_le_bytes),
        make::utf16(&marked, u16::to_be_bytes),
    ];
    for bytes in saved {
        assert_eq!(open(bytes).only(), clean);
    }
    assert_eq!(open(encoding_rs::WINDOWS_1252.encode(REPORT).0).guessed("windows-1252").only(), clean);
}

#[test]
fn other_code_pages_are_not_garbled() {
    let text = "Nine people died on Monday. “Погибли девять человек, ещё двадцать ранены,” the mayor said.";
    for saved in
        [text.into(), format!("id\ttext\na\t{text}\n"), format!("<p>{text}</p>"), format!("{{\"text\": \"{text}\"}}")]
    {
        assert_eq!(open(encoding_rs::WINDOWS_1251.encode(&saved).0).guessed("windows-1251").only().text, text);
    }
    let (mut central, text) = (Options::default(), "Nine people died in Łódź, said Mayor Paweł Wałęsa.");
    central.encoding = "windows-1250".parse().ok();
    assert_eq!(open_as("saved", encoding_rs::WINDOWS_1250.encode(text).0, &central).only().text, text);
    let mut western = Options::default();
    western.encoding = "windows-1252".parse().ok();
    for text in ["Nine died, and £5m was lost.", "It’s cost £5m and nine lives.", "José Muñoz, 40, died in São Paulo."]
    {
        assert_eq!(open_as("saved", encoding_rs::WINDOWS_1252.encode(text).0, &western).only().text, text);
    }
    let declared = b"<script src=a charset=utf-8></script><meta charset=windows-1254><p>Two died in A\xF0r\xFD.</p>";
    assert_eq!(open(declared).only().text, "Two died in Ağrı.");
    open(make::utf16(REPORT, u16::to_le_bytes)).refused("UTF-16 without its byte order mark");
}

#[test]
fn a_time_in_an_ambiguous_zone_gives_only_its_day() {
    let dated = |date: &str| {
        let feed =
            format!("<rss><channel><item><pubDate>{date}</pubDate><title>Nine died</title></item></channel></rss>");
        [format!("Date: {date}\n\nNine died."), format!("text,date\nNine died.,{date}\n"), feed].map(open)
    };
    for opened in dated("4 March 2021 14:00 IST") {
        assert_eq!(opened.reports[0].published.as_deref(), Some("2021-03-04"));
        assert!(opened.warnings[0].contains("the time zone IST is ambiguous"), "{opened:?}");
    }
    for (date, want) in [
        ("4 March 2021 14:00 JST", "2021-03-04T14:00:00+09:00"),
        ("4 July 2021 2:00 PM ET", "2021-07-04T14:00:00-04:00"),
    ] {
        assert_eq!(dated(date).map(|opened| opened.only().published.unwrap()), [want; 3]);
    }
}

#[test]
fn the_head_goes_into_its_fields() {
    for (top, want) in [
        ("Ferry sinks\nBy Ana Ruiz\n4 March 2021", "Ferry sinks | - | 2021-03-04 | Ana Ruiz"),
        (
            "Ferry sinks\n\nBy Ana Ruiz | Harbour Post | March 4, 2021",
            "Ferry sinks | Harbour Post | 2021-03-04 | Ana Ruiz",
        ),
        ("Title: Ferry sinks\nSource: Harbour Post\nDate: 2021-03-04", "Ferry sinks | Harbour Post | 2021-03-04 | -"),
        ("Ferry sinks\nThe Harbour Post · 4 March 2021", "Ferry sinks | The Harbour Post | 2021-03-04 | -"),
        ("# Ferry *sinks*\n\n**By Ana Ruiz**", "Ferry sinks | - | - | Ana Ruiz"),
        ("---\ntitle: \"Ferry sinks\"\ndate: 2021-03-04T09:30:00Z\n---", "Ferry sinks | - | 2021-03-04T09:30:00Z | -"),
    ] {
        let report = open(format!("{top}\n\nNine people died.\n")).only();
        assert_eq!((head(&report).as_str(), report.text.as_str()), (want, "Ferry sinks\n\nNine people died."));
    }
}

#[test]
fn a_dateline_dates_the_report_and_stays_in_its_text() {
    let text = "PORT ALDER, March 4, 2021 (Example Wire) - Nine people died on Tuesday.";
    let report = open(text).only();
    assert_eq!((report.published.as_deref(), report.text.as_str()), (Some("2021-03-04"), text));
}

#[test]
fn the_body_is_not_taken_for_a_head() {
    for text in ["By Tuesday, nine had died.\n\nMore are missing.", "Update, text\n\nNine died.\n\nTen lived."] {
        let report = open(text).only();
        assert_eq!((report.text.as_str(), report.author), (text, None));
    }
}

#[test]
fn markdown_loses_its_marks_and_the_targets_of_its_links() {
    let report =
        open("# Ferry sinks\n\n![900 mourners](a.jpg)\n\n**Nine** people [died](https://post.example/12).\n").only();
    assert_eq!(report.text, "Ferry sinks\n\nNine people died.");
}

#[test]
fn an_ambiguous_date_is_named_and_not_guessed() {
    let opened = open("Ferry sinks\nDate: 03/04/2021\n\nNine people died.");
    assert_eq!(opened.reports[0].published, None);
    assert!(opened.warnings[0].contains("--date-order"), "{opened:?}");
}

#[test]
fn what_holds_no_report_is_named_with_its_cause() {
    open("").refused("saved: is empty");
    open(" \r\n\t\n").refused("holds no text");
    open([0u8, 1, 2, 3, 200, 5].repeat(50)).refused("is binary");
    open(b"\x89PNG\r\n\x1a\n").refused("picture");
    open(b"\xD0\xCF\x11\xE0\xA1\xB1").refused("old or encrypted Office file");
    open("<?xml version=\"1.0\"?><stock><item>bolt</item></stock>").refused("expected an RSS or Atom feed");
}

#[test]
fn hard_wraps_give_the_clean_files_report() {
    let body = "The death toll from Tuesday's ferry disaster off Port Alder rose to 14. The Coast Guard said that it had \
                brought forty of the passengers ashore by nightfall, and that its boats would go out again at dawn.\n\nThe dead include:\n- Ana Ruiz\n- Tom Bell";
    for clean in
        [body.into(), format!("Toll rises after a ferry sinks in a storm off Port Alder\nBy Mia Cole\n\n{body}")]
    {
        for width in 30..100 {
            assert_eq!(open(make::wrapped(&clean, width)).only(), open(&clean).only(), "{width}");
        }
    }
    let unwrapped = "Nine people died when the ferry sank.\nForty more were brought to the shore.\nTwo are missing.";
    assert_eq!(open(unwrapped).only().text, unwrapped);
}

#[test]
fn front_matter_is_never_part_of_the_text() {
    assert_eq!(open("---\nslug: ferry-12\n---\nNine people died.").only().text, "Nine people died.");
}

#[test]
fn what_copying_leaves_in_a_text_changes_nothing() {
    let clean = "---\ndate: 2021-03-04\n---\n# Ferry sinks\n\nNine died.\n\nTen lived.";
    let coloured = clean.replace("Nine", "\u{1b}[1;32mNine\u{1b}[0m");
    for copied in [clean.replace(' ', "\u{A0}"), clean.replace('\n', "  \n"), format!("{clean}\0"), coloured] {
        assert_eq!(open(copied).only(), open(clean).only());
    }
    assert_eq!(open("Floods displaced\u{A0}816\u{A0}000 people.").only().text, "Floods displaced 816\u{A0}000 people.");
}
