//! Feeds and articles as sites really serve them. Nothing is lost, and nothing is taken for an article that is none.

use std::io::Write;

use super::following::{follow, let_time_pass, mine_text, site};
use super::served::Served;
use super::*;

fn rss(items: &[(&str, &str, &str)]) -> String {
    let item = |(title, fields, text): &(&str, &str, &str)| {
        format!("<item><title>{title}</title>{fields}<description>{text}</description></item>")
    };
    format!("<rss><channel><title>Example Wire</title>{}</channel></rss>", items.iter().map(item).collect::<String>())
}

fn gzip(text: &str) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(text.as_bytes()).unwrap();
    encoder.finish().unwrap()
}

fn tolls(desk: &Desk) -> Vec<u64> {
    let events = printed(&["stories", &desk.book]);
    let mut tolls: Vec<_> = events.iter().filter_map(|event| event["record"]["killed"]["best"].as_u64()).collect();
    tolls.sort_unstable();
    tolls
}

#[test]
fn a_new_slug_under_the_same_guid_is_a_new_version() {
    let (site, desk) = (site(), Desk::new());
    for toll in [41, 14] {
        let fields = format!(r#"<link>/ferry-{toll}</link><guid isPermaLink="false">wire-7</guid>"#);
        site.answer("/feed", "200 OK", rss(&[("Ferry capsizes", &fields, "")]));
        site.article(&format!("/ferry-{toll}"), &format!("{FERRY}\n\n{toll} people died."));
        follow(&desk, &[&site.url("/feed")]);
    }
    let_time_pass(&desk);
    follow(&desk, &[]);
    assert_eq!((desk.query("SELECT id FROM reports").len(), tolls(&desk)), (1, vec![14]));
}

#[test]
fn entries_that_share_a_link_are_each_kept() {
    let (ferry, mine) = (format!("{FERRY} Twelve people died."), mine_text());
    for links in [["/live", "/live"], ["/live#1", "/live#2"]] {
        let (site, desk) = (site(), Desk::new());
        let [first, second] = links.map(|link| format!("<link>{link}</link>"));
        site.answer("/feed", "200 OK", rss(&[("Ferry capsizes", &first, &ferry), ("Miners killed", &second, &mine)]));
        site.article("/live", "Follow the news of the day with our reporters, here on this page.");
        follow(&desk, &[&site.url("/feed")]);
        assert_eq!(tolls(&desk), [7, 12], "{links:?}");
    }
}

#[test]
fn an_entry_stands_in_for_an_article_that_cannot_be_read_until_it_can() {
    let page = |body: &str| format!("<!doctype html><html><head>{body}</html>");
    let front = "Ninety-two people were killed when a dam burst at Withy Cross on Sunday, the regional governor said.";
    let answers = [
        ("403 Forbidden", String::new()),
        ("404 Not Found", String::new()),
        (
            "200 OK",
            page("<title>Just a moment...</title><body><p>Checking your browser before accessing the site.</p>"),
        ),
        ("200 OK", page("<title>Aggregator</title><body><script>go()</script>")),
        (
            "200 OK",
            page(
                r#"<meta http-equiv="refresh" content="0; url=/other"><body><p>You are being redirected to our story.</p>"#,
            ),
        ),
        (
            "200 OK",
            page(
                "<title>Before you continue</title><body><p>We and our partners use cookies. Accept all, or manage your choices.</p>",
            ),
        ),
        ("302 Found\r\nlocation: /", String::new()),
    ];
    for (head, body) in answers {
        let (site, desk) = (site(), Desk::new());
        site.article("/", front);
        site.answer("/feed", "200 OK", rss(&[("Miners killed at Kestrel Deep", "<link>/mine</link>", &mine_text())]));
        site.answer("/mine", head, &body);
        let done = follow(&desk, &[&site.url("/feed")]);
        assert_eq!((done.status, tolls(&desk)), (3, vec![7]), "{head} {body}: {done:?}");
        assert!(
            Served::start(&desk.book).client.get("feeds").body.contains("It is tried again after"),
            "{head} {body}"
        );

        site.article("/mine", &format!("{}\n\nThe death toll later rose to nine.", mine_text()));
        let_time_pass(&desk);
        follow(&desk, &[]);
        assert_eq!((desk.query("SELECT id FROM reports").len(), tolls(&desk)), (1, vec![9]), "{head} {body}");
    }
}

#[test]
fn a_feed_that_breaks_off_is_read_again() {
    let (site, desk) = (site(), Desk::new());
    let whole = rss(&[("Ferry capsizes", "<link>/ferry</link>", ""), ("Miners killed", "<link>/mine</link>", "")]);
    site.answer("/feed", "200 OK", &whole[..whole.find("Miners").unwrap()]);
    assert_eq!(follow(&desk, &[&site.url("/feed")]).status, 3);
    site.asked();
    follow(&desk, &[]);
    assert_eq!(site.asked(), ["/feed 200"]);
    site.answer("/feed", "200 OK", whole);
    follow(&desk, &[]);
    assert_eq!(tolls(&desk), [7, 12]);
}

#[test]
fn gzip_json_feed_and_a_guid_as_the_link_are_taken() {
    let (site, desk) = (site(), Desk::new());
    let guid = format!("<guid>{}</guid>", site.url("/ferry"));
    site.answer("/rss", "200 OK\r\ncontent-encoding: gzip", gzip(&rss(&[("Ferry capsizes", &guid, "")])));
    site.answer("/robots.txt", "200 OK\r\ncontent-encoding: gzip", gzip("User-agent: *\nDisallow: /private"));
    let items = ["/mine", "/private"].map(|path| json!({"id": path, "url": site.url(path), "title": "Miners killed"}));
    site.answer(
        "/json",
        "200 OK",
        json!({"version": "https://jsonfeed.org/version/1.1", "title": "Wire", "items": items}).to_string(),
    );
    follow(&desk, &[&site.url("/rss"), &site.url("/json")]);
    assert_eq!(site.asked(), ["/rss 200", "/robots.txt 200", "/ferry 200", "/json 200", "/mine 200"]);
    assert_eq!(tolls(&desk), [7, 12]);
}

#[test]
fn a_permanent_move_is_kept_and_a_feed_that_is_gone_is_left_alone() {
    let (site, desk) = (site(), Desk::new());
    for (path, head) in [("/old", "301 Moved"), ("/older", "308 Moved"), ("/for-now", "302 Found")] {
        site.answer(path, &format!("{head}\r\nlocation: /feed"), "");
    }
    site.answer("/gone", "410 Gone", "");
    site.answer("/same", "304 Not Modified\r\nlocation: /feed", "");
    follow(
        &desk,
        &["/old", "/older", "/for-now", "/gone", "/same"].map(|path| site.url(path)).each_ref().map(|url| &**url),
    );
    site.asked();
    follow(&desk, &[]);
    assert_eq!(site.asked(), ["/feed 304", "/feed 304", "/for-now 302", "/feed 304", "/same 304"]);
    assert!(follow(&desk, &["--list"]).out.contains(&format!("moved to {}", site.url("/feed"))));
}

#[test]
fn a_feeds_password_goes_to_its_own_site_and_into_no_output() {
    let (site, desk) = (site(), Desk::new());
    let done = follow(&desk, &[&site.url("/feed?token=s3cr3t").replace("://", "://ada:hunter2@")]);
    assert_eq!(site.asked(), ["/feed?token=s3cr3t 404 with a password"]);
    let shown = [done.err, follow(&desk, &["--list"]).out, Served::start(&desk.book).client.get("feeds").body];
    assert!(
        shown.iter().all(|it| it.contains("/feed") && !it.contains("s3cr3t") && !it.contains("hunter2")),
        "{shown:?}"
    );
}

#[test]
fn listing_the_feeds_changes_nothing() {
    let desk = Desk::new();
    let fixture = crate::root().join("crates/crossread-casebook/tests/fixtures/format-2.casebook");
    std::fs::copy(&fixture, &desk.book).unwrap();
    assert!(follow(&desk, &["--list"]).out.contains("entries with ferry"));
    assert!(std::fs::read(fixture).unwrap() == std::fs::read(&desk.book).unwrap());
    assert_eq!(desk.folder.path().read_dir().unwrap().count(), 1);
}
