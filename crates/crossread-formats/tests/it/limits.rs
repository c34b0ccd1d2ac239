//! Input past a limit is refused by name, and damaged input never ends the process or passes in silence.

use crate::{ids, make, open, same_event};

const MB: usize = 1 << 20;

#[test]
fn a_page_that_is_one_vast_table_is_refused() {
    open(format!("<html><table>{}", "<tr><td>9".repeat(2_500_000))).refused("a page may have 5 million tags at most");
}

#[test]
fn one_report_has_a_size() {
    open("Nine died. ".repeat(MB)).refused("the text of one report may be 8 MB at most");
    let lines = format!("{{\"text\": \"{}\"}}\n{{\"id\": \"b\", \"text\": \"Ten died.\"}}\n", "a".repeat(33 * MB));
    assert_eq!(ids(&open(lines).skipping("line 1: too large")), ["b"]);
    let table = format!("id,text\na,Nine died.\nc,Two died.\nb,\"{}", "Ten died.\n".repeat(MB));
    assert_eq!(ids(&open(table).skipping("one row may be 8 MB at most")), ["a", "c"]);
}

#[test]
fn a_file_that_is_too_large_is_refused_by_its_size() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "Nine died. ".repeat(MB / 10)).unwrap();
    file.as_file().set_len(300 * MB as u64).unwrap();
    crate::open_inputs([file.path()]).refused("256 MB at most");
}

#[test]
fn nothing_may_unpack_without_end() {
    let spaces = vec![b' '; 48 * MB];
    open(make::gzip(" ".repeat(MB)).repeat(500)).refused("unpacks to more than 100 times its size");
    open(make::zip(&[("a.txt", &spaces)])).refused("unpacks to more than 100 times");
    open(make::zip(&[("_rels/.rels", b""), ("word/document.xml", &spaces)])).refused("unpacks to more than 100 times");
    let twice = make::stream("/Filter [/FlateDecode /FlateDecode]", &make::zlib(make::zlib(&spaces)));
    open(make::pdf_of(&[twice], b"null", "")).refused("unpacks to more than 100 times");
}

#[test]
fn a_pdf_may_not_draw_without_end() {
    let form = make::stream("/Subtype /Form /BBox [0 0 9 9]", b"/X Do /X Do /X Do");
    open(make::pdf_of(&[make::stream("", b"/X Do")], &form, "")).refused("draws far more than");
}

#[test]
fn nesting_is_bounded() {
    let packed = |times| (0..times).fold(b"Nine died.".to_vec(), |bytes, _| make::gzip(bytes));
    assert_eq!(open(packed(4)).only().text, "Nine died.");
    open(packed(5)).refused("more than 4 archives");
    let deep = 100_000;
    assert_eq!(open(format!("<html>{}Nine died.", "<div><b>".repeat(deep))).only().text, "Nine died.");
    open(format!("<rss>{}", "<a>".repeat(deep))).refused("deeper than the supported limit");
    open(format!("<rss>{}", "<a>".repeat(deep / 2))).refused("cut short");
    open("[".repeat(deep)).refused("recursion limit");
    open(format!("{{\\rtf1 {}", "{".repeat(deep))).refused("nest more than");
    let part = |n| format!("Content-Type: multipart/mixed; boundary=b{n}x\r\n\r\n--b{n}x\r\n");
    open(format!("MIME-Version: 1.0\r\n{}", (0..deep).map(part).collect::<String>())).refused("nested parts");
    open(make::pdf_of(&[make::stream("", "[".repeat(deep).as_bytes())], "<< /A ".repeat(deep).as_bytes(), ""))
        .refused("PDF");
}

#[test]
fn entities_that_a_file_declares_are_not_expanded() {
    let feed = "<?xml version=\"1.0\"?><!DOCTYPE rss [<!ENTITY toll \"900\">]>\
        <rss><channel><item><description>&toll; died.</description></item></channel></rss>";
    assert_eq!(open(feed).only().text, "&toll; died.");
}

#[test]
fn a_file_that_is_cut_or_damaged_anywhere_gives_a_report_or_a_message() {
    for (format, files) in same_event::saved() {
        let file = &files[0];
        for at in (0..file.len()).step_by(file.len() / 23 + 1) {
            let mut damaged = file.clone();
            damaged[at..].iter_mut().take(3).for_each(|byte| *byte = byte.wrapping_mul(31) ^ 0x5A);
            for opened in [open(&file[..at]), open(damaged)] {
                assert!(opened.reports.len() + opened.skipped.len() > 0, "{format} at {at}");
                assert!(!opened.skipped.concat().contains("the parser gave up"), "{format} at {at}: {opened:?}");
            }
        }
    }
}

#[test]
fn an_endless_name_is_not_copied_into_every_entry() {
    let name = "a ".repeat(5000);
    let feed = format!("<rss><channel><title>{name}</title><item><title>Nine died</title></item></channel></rss>");
    let page = format!("<html><meta property=\"og:site_name\" content=\"{name}\"><p>Nine died.</p>");
    assert_eq!([feed, page].map(|file| open(file).only().outlet), [None, None]);
}
