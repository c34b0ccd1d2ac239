//! Feeds, web archives, gzip and zip.

use crate::{heads, ids, make, open, texts};

const HTML: &str = "200 OK\r\nContent-Type: text/html";

fn page(text: &str) -> String {
    format!("<html><title>Ferry sinks</title><p>{text}</p></html>")
}

#[test]
fn an_rss_item_gives_its_fullest_text() {
    let feed = "<?xml version=\"1.0\"?><rss version=\"2.0\"><channel><title>Harbour Post</title>\
        <item><title>Ferry &amp; tug collide</title><link>https://post.example/a</link><dc:creator>Ana Ruiz</dc:creator>\
        <pubDate>Thu, 04 Mar 2021 09:30:00 +0100</pubDate><description>Nine…</description>\
        <content:encoded><![CDATA[<p>Nine died.</p><p>Read more: <a href=\"/q\">Quake kills 900</a></p>]]></content:encoded></item>\
        <item><description>&lt;b&gt;Ten&lt;/b&gt;&nbsp;died.</description></item></channel></rss>";
    let reports = open(feed).clean();
    assert_eq!(texts(&reports), ["Nine died.", "Ten died."]);
    assert_eq!(heads(&reports)[0], "Ferry & tug collide | Harbour Post | 2021-03-04T09:30:00+01:00 | Ana Ruiz");
    assert_eq!(reports[0].url.as_deref(), Some("https://post.example/a"));
    assert_eq!(texts(&open(&feed[..feed.rfind("<item>").unwrap()]).skipping("cut short")), ["Nine died."]);
    open("<rss><channel><title>Harbour Post</title></channel></rss>").refused("holds no reports");
}

#[test]
fn an_atom_entry_may_hold_xhtml() {
    let feed = "<feed xmlns=\"http://www.w3.org/2005/Atom\"><title>Harbour Post</title><entry><title>Ferry sinks</title>\
        <updated>2021-03-05T00:00:00Z</updated><published>2021-03-04T00:00:00Z</published><author><name>Ana Ruiz</name></author>\
        <content type=\"xhtml\"><div><p>Nine died.</p><p>Ten lived.</p></div></content></entry></feed>";
    let reports = open(feed).clean();
    assert_eq!(heads(&reports), ["Ferry sinks | Harbour Post | 2021-03-04T00:00:00Z | Ana Ruiz"]);
    assert_eq!(texts(&reports), ["Nine died.\n\nTen lived."]);
}

#[test]
fn a_web_archive_gives_its_pages_however_they_were_sent() {
    let second = page("Ten died.");
    let chunked = format!("4\r\n{}\r\n{:x}\r\n{}\r\n0\r\n\r\n", &second[..4], second.len() - 4, &second[4..]);
    let records = [
        make::warc(
            "https://post.example/a",
            &format!("{HTML}\r\nContent-Encoding: gzip"),
            make::gzip(page("Nine died.")),
        ),
        make::warc("https://post.example/logo", "200 OK\r\nContent-Type: image/png", b"\x89PNG"),
        make::warc("https://post.example/old", "301 Moved\r\nContent-Type: text/html", page("Moved.")),
        make::warc("https://post.example/b", &format!("{HTML}\r\nTransfer-Encoding: chunked"), chunked),
        make::warc("https://post.example/gone", "404 Not Found\r\nContent-Type: text/html", page("No such page.")),
    ];
    for archive in [records.concat(), records.iter().flat_map(make::gzip).collect()] {
        let reports = open(archive).skipping("https://post.example/gone: the server answered 404");
        assert_eq!(texts(&reports), ["Nine died.", "Ten died."]);
        assert_eq!(reports[1].url.as_deref(), Some("https://post.example/b"));
    }
}

#[test]
fn what_comes_before_a_cut_is_kept() {
    let archive =
        ["Nine died.", "Ten died."].map(|text| make::warc("https://post.example/", HTML, page(text))).concat();
    assert_eq!(texts(&open(&archive[..archive.len() - 20]).skipping("cut short in record 2")), ["Nine died."]);
    let lines = make::gzip("{\"text\": \"Nine died.\"}\n".repeat(3));
    assert_eq!(open(&lines[..lines.len() - 4]).skipping("cannot be read").len(), 3);
}

#[test]
fn a_zip_is_read_as_a_folder() {
    let inner = make::zip(&[("c.txt.gz", &make::gzip("Two died."))]);
    let members: [(&str, &[u8]); 5] = [
        ("desk/b.docx", &make::docx("Ten died.")),
        ("desk/a.txt", b"Nine died."),
        ("__MACOSX/._a.txt", b"\0\0"),
        ("desk/photo.jpg", b"\xFF\xD8\xFF"),
        ("older.zip", &inner),
    ];
    assert_eq!(ids(&open(make::zip(&members)).skipping("saved/desk/photo.jpg: is a binary picture")), ["a", "b", "c"]);
    open(make::zip(&[])).refused("holds no reports");
}

#[test]
fn a_damaged_record_costs_no_other() {
    let [first, second] = ["Nine died.", "Ten died."].map(|text| make::warc("https://post.example/", HTML, page(text)));
    assert_eq!(
        texts(&open([&first[..], b"stray\r\n", &second].concat()).skipping("record 1: is damaged")),
        ["Nine died.", "Ten died."]
    );
    let packed = make::gzip(page("Nine died."));
    let opened = open(make::warc("https://post.example/", HTML, &packed[..packed.len() - 4]));
    assert!(texts(&opened.reports) == ["Nine died."] && opened.warnings[0].contains("only in part"), "{opened:?}");
}

#[test]
fn atom_may_have_a_prefix_or_be_one_entry() {
    let entry = "<entry><title>Ferry sinks</title><summary>Nine died.</summary></entry>";
    let prefixed = format!("<feed>{entry}</feed>").replace('<', "<a:").replace("<a:/", "</a:");
    for feed in [entry.into(), format!("<?xml version=\"1.0\"?>{prefixed}")] {
        let reports = open(feed).clean();
        assert_eq!((texts(&reports), heads(&reports)), (vec!["Nine died."], vec!["Ferry sinks | - | - | -".into()]));
    }
}

#[test]
fn a_feeds_names_are_known_by_their_namespaces() {
    let feed = "<rss xmlns:c=\"http://purl.org/rss/1.0/modules/content/\"><channel><item><description>A fire.</description>\
        <c:encoded>Nine died.</c:encoded><creator xmlns=\"http://purl.org/dc/elements/1.1/\">Ana Ruiz</creator></item></channel></rss>";
    let report = open(feed).only();
    assert_eq!((report.text.as_str(), report.author.as_deref()), ("Nine died.", Some("Ana Ruiz")));
}

#[test]
fn atom_has_plain_text_a_base_and_an_author_for_all() {
    let feed = "<feed xml:base=\"https://post.example/news/\"><author><name>Ana Ruiz</name></author><entry xml:base=\"2021/\">\
        <link href=\"../fog\"/><content type=\"image/png\">AAAA</content><summary>Sight was &lt;ten yards. Nine died.</summary></entry></feed>";
    let report = open(feed).only();
    assert_eq!(
        (report.text.as_str(), report.author.as_deref()),
        ("Sight was <ten yards. Nine died.", Some("Ana Ruiz"))
    );
    assert_eq!(report.url.as_deref(), Some("https://post.example/news/fog"));
}

#[test]
fn a_captured_page_may_be_in_brotli_or_raw_deflate_or_decoded_already() {
    let (html, zlib) = (page("Nine died."), make::zlib(page("Nine died.")));
    // One block that is stored as it is (RFC 7932, 9.2), and an empty last one.
    let brotli = [&((html.len() as u32 - 1) << 4 | 1 << 20).to_le_bytes()[..3], html.as_bytes(), &[3]].concat();
    let raw = &zlib[2..zlib.len() - 4];
    for (encoding, body) in [
        ("br", &brotli[..]),
        ("Deflate", raw),
        ("deflate", &zlib),
        ("br", html.as_bytes()),
        ("deflate", html.as_bytes()),
    ] {
        let headers = format!("{HTML}\r\nContent-Encoding: {encoding}");
        assert_eq!(open(make::warc("https://post.example/", &headers, body)).only().text, "Nine died.", "{encoding}");
    }
}

fn record(fields: &str, block: &str) -> String {
    let target = "WARC-Target-URI: https://post.example/a";
    format!("WARC/1.1\r\n{target}\r\n{fields}\r\nContent-Length: {}\r\n\r\n{block}\r\n\r\n", block.len())
}

#[test]
fn the_segments_of_a_record_are_joined() {
    let first = "WARC-Type: resource\r\nContent-Type: text/plain\r\nWARC-Record-ID: <a>\r\nWARC-Segment-Number: 1";
    let last = "WARC-Type: continuation\r\nWARC-Segment-Origin-ID: <a>\r\nWARC-Segment-Number: 2\r\nWARC-Segment-Total-Length: 24";
    let (first, last) = (record(first, "It rained. Then 1"), record(last, "7 died."));
    assert_eq!(open(first.clone() + &last).only().text, "It rained. Then 17 died.");
    let alone = open(first);
    assert!(texts(&alone.reports) == ["It rained."] && alone.warnings[0].contains("only in part"), "{alone:?}");
    open(last).refused("earlier segments are not in this file");
}

#[test]
fn a_wet_record_gives_its_article_without_the_menus() {
    let text =
        "Ferry sinks | Harbour Post\nHome\nSport\nNine people died.\nForty lived.\nMost read\nDid a quake kill 900?\n";
    let report = open(record("WARC-Type: conversion\r\nContent-Type: text/plain", text)).only();
    assert_eq!(
        (report.title.as_deref(), report.text.as_str()),
        (Some("Ferry sinks"), "Nine people died.\n\nForty lived.")
    );
}
