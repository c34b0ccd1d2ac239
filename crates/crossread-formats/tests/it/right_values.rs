//! What a file says, however it is packed: no number runs into another, no text is lost, and none is added.

use crossread::Reader;
use rust_xlsxwriter::Workbook;

use crate::{head, heads, open, texts};

const TOLL: &str = "A kiln burst in Aldmere and killed 17 workers, the fire service said.";
const REST: &str =
    "Crews from three towns worked through the night, and the road past the works stays closed until Friday.";

fn page(body: &str) -> String {
    format!(
        "<html><head><title>Kiln bursts</title></head><body><article><h1>Kiln bursts</h1>{body}</article></body></html>"
    )
}

fn escaped(html: &str) -> String {
    html.replace('&', "&amp;").replace('<', "&lt;")
}

fn rss(items: &[&str]) -> String {
    format!("<rss><channel><title>Post</title><item>{}</item></channel></rss>", items.join("</item><item>"))
}

/// Some markup as the body of a report, in every format that holds markup.
fn everywhere(body: &str) -> [String; 6] {
    let json = serde_json::to_string(body).unwrap();
    [
        page(body),
        rss(&[&format!("<description>{}</description>", escaped(body))]),
        rss(&[&format!("<description><![CDATA[{body}]]></description>")]),
        format!(
            r#"<feed xmlns="http://www.w3.org/2005/Atom"><entry><content type="html">{}</content></entry></feed>"#,
            escaped(body)
        ),
        format!(
            r#"{{"version": "https://jsonfeed.org/version/1.1", "items": [{{"id": "1", "content_html": {json}}}]}}"#
        ),
        format!("id,text\na,\"{}\"\n", body.replace('"', "\"\"")),
    ]
}

#[track_caller]
fn assert_everywhere(body: &str, seen: &str) {
    for file in everywhere(body) {
        assert_eq!(open(&file).only().text, seen, "{file}");
    }
}

#[test]
fn a_caption_is_not_the_report() {
    let seen = format!("{TOLL}\n\n{REST}");
    for photo in [
        "<figure><img src=a><figcaption>A blast killed 90 here in 2009.</figcaption></figure>",
        r#"<div class="wp-caption"><img src=a><p class="wp-caption-text">A blast killed 90 here in 2009.</p></div>"#,
    ] {
        assert_everywhere(&format!("{photo}<p>{TOLL}</p><p>{REST}</p>"), &seen);
    }
}

#[test]
fn a_tooltip_that_a_rule_hides_stays_out_of_a_figure() {
    let toll = TOLL.replace("17", r#"<span class="tip">17<span class="text">4 more are missing</span></span>"#);
    let sheet = "<style>.tip .text { visibility: hidden }</style>";
    assert_everywhere(&format!("{sheet}<p>{toll}</p><p>{REST}</p>"), &format!("{TOLL}\n\n{REST}"));
}

#[test]
fn paragraphs_that_are_seen_are_read_though_screen_readers_skip_them() {
    assert_everywhere(
        &format!(r#"<p aria-hidden="true">{TOLL}</p><p aria-hidden="true">{REST}</p>"#),
        &format!("{TOLL}\n\n{REST}"),
    );
}

#[test]
fn a_lead_above_the_body_is_kept() {
    for lead in [format!(r#"<p class="standfirst">{TOLL}</p>"#), format!("<h2>{TOLL}</h2>")] {
        let text =
            open(page(&format!("<header>{lead}</header><div><p>{REST}</p><p>{REST} Again.</p></div>"))).only().text;
        assert!(text.starts_with(TOLL) && text.contains(REST), "{text}");
    }
}

#[test]
fn a_bare_angle_bracket_loses_nothing() {
    let text = format!("Visibility was <50 metres. {TOLL}");
    let bare = rss(&[&format!("<description>{text}</description>")]);
    for file in everywhere(&format!("<p>{text}</p>")).into_iter().chain([bare]) {
        assert_eq!(open(&file).reports[0].text, text, "{file}");
    }
}

#[test]
fn an_outlet_after_a_headline_does_not_join_its_toll() {
    let title = "Kiln toll rises to 17";
    let files = [
        rss(&[&format!("<title>{title} - 640 Harbour FM</title><source>640 Harbour FM</source>")]),
        rss(&[&format!(
            r##"<title>{title} - 640 Harbour FM</title><source>640 Harbour FM</source><description>{}</description>"##,
            escaped(&format!("<a href=a>{title}</a>&nbsp;&nbsp;<font>640 Harbour FM</font>"))
        )]),
        format!("title,outlet,text\n{title} - 640 Harbour FM,640 Harbour FM,\"{REST}\"\n"),
    ];
    for file in files {
        assert_eq!(Reader::new().read(open(&file).only()).toll.killed, Some(17), "{file}");
    }
}

#[test]
fn a_hidden_row_is_named_and_not_read() {
    let mut workbook = Workbook::new();
    workbook
        .add_worksheet()
        .write_column(0, 0, ["text", "Ninety died.", "Nine died."])
        .unwrap()
        .set_row_hidden(1)
        .unwrap();
    let opened = open(workbook.save_to_buffer().unwrap());
    assert!(texts(&opened.reports) == ["Nine died."] && opened.warnings[0].contains("hidden"), "{opened:?}");
}

#[test]
fn the_start_of_1970_is_no_date() {
    let files = [
        rss(&[&format!("<pubDate>Thu, 01 Jan 1970 00:00:00 GMT</pubDate><description>{TOLL}</description>")]),
        rss(&[&format!("<pubDate>Wed, 31 Dec 1969 19:00:00 -0500</pubDate><description>{TOLL}</description>")]),
        format!("text,date\n\"{TOLL}\",1970-01-01T00:00:00Z\n"),
        page(&format!("<p>{TOLL}</p>"))
            .replace("<head>", r#"<head><meta property="article:published_time" content="1970-01-01T00:00:00Z">"#),
    ];
    for file in files {
        assert_eq!(open(&file).reports[0].published, None, "{file}");
    }
}

#[test]
fn one_entry_settles_the_order_of_a_feeds_dates() {
    let item = |date| format!("<pubDate>{date}</pubDate><title>Kiln bursts</title><description>{TOLL}</description>");
    let dated = |other| heads(&open(rss(&[&item("05/04/2021"), &item(other)])).clean()).remove(0);
    assert_eq!(dated("25/04/2021"), "Kiln bursts | Post | 2021-04-05 | -");
    assert_eq!(dated("04/25/2021"), "Kiln bursts | Post | 2021-05-04 | -");
}

#[test]
fn a_permanent_guid_is_the_address_and_a_feeds_title_the_outlet() {
    let address = |guid: &str| open(rss(&[&format!("{guid}<description>{TOLL}</description>")])).only().url;
    assert_eq!(address("<guid>https://post.example/kiln</guid>").as_deref(), Some("https://post.example/kiln"));
    assert_eq!(address(r#"<guid isPermaLink="false">https://post.example/?p=7</guid>"#), None);
    let feed = format!(
        r#"{{"version": "https://jsonfeed.org/version/1", "title": "Post", "items": [{{"id": "1", "title": "Kiln", "content_text": "{TOLL}"}}]}}"#
    );
    assert_eq!(head(&open(feed).only()), "Kiln | Post | - | -");
}
