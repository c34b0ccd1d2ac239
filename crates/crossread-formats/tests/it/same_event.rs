//! One event, saved in every format, gives one and the same record.

use crossread::Reader;

use crate::exports::{self, Article};
use crate::make::{self, column, paragraphs};
use crate::open;

const ARTICLES: [Article<'_>; 2] = [
    (
        "Ferry sinks in a storm",
        "Harbour Post",
        4,
        "At least 12 people were killed when a ferry sank in Bergen on Tuesday, the coast guard said.\n\n\
         Twenty-five passengers were injured, and three people are missing.",
    ),
    (
        "Divers search the wreck",
        "Example Wire",
        5,
        "The death toll from Tuesday's ferry disaster in Bergen rose to 14, police said.\n\n\
         Divers went on searching for one missing person. In 1999, a shipwreck killed 16 people.",
    ),
];

fn plain((title, outlet, day, body): Article<'_>) -> String {
    format!("{title}\n\nBy Ana Ruiz | {outlet} | {day} March 2021\n\n{body}\n")
}

fn page((title, outlet, day, body): Article<'_>) -> String {
    format!(
        "<html><meta property=\"og:site_name\" content=\"{outlet}\"><nav><a href=\"/q\">Quake kills 900</a></nav>\
         <h1>{title}</h1><time datetime=\"2021-03-0{day}\"></time><div>{}</div></html>",
        paragraphs(body)
    )
}

fn json((title, outlet, day, body): Article<'_>) -> String {
    serde_json::json!({"title": title, "outlet": outlet, "published": format!("2021-03-0{day}"), "text": body})
        .to_string()
}

/// For each format, the files that hold the event.
pub fn saved() -> Vec<(&'static str, Vec<Vec<u8>>)> {
    let apart = |save: fn(Article<'_>) -> Vec<u8>| ARTICLES.map(save).to_vec();
    let joined = |start: &str, each: fn(Article<'_>) -> String, between: &str, end: &str| {
        vec![[start, &ARTICLES.map(each).join(between), end].concat().into_bytes()]
    };
    let row = |(title, outlet, day, body): Article<'_>| format!("{title},{outlet},{day} Mar 2021,\"{body}\"");
    let tabbed = |(title, outlet, day, body): Article<'_>| format!("{title}\t{outlet}\t2021-03-0{day}\t\"{body}\"");
    let item = |(title, outlet, day, body): Article<'_>| {
        format!(
            "<item><title>{title}</title><source>{outlet}</source><pubDate>{day} Mar 2021</pubDate><description>{body}</description></item>"
        )
    };
    let entry = |(title, outlet, day, body): Article<'_>| {
        format!(
            "<entry><title>{title}</title><source><title>{outlet}</title></source><published>2021-03-0{day}</published><content>{body}</content></entry>"
        )
    };
    let cells = ARTICLES
        .map(|(title, outlet, day, body)| [title, outlet, ["2021-03-04", "2021-03-05"][day as usize - 4], body]);
    let [first, second] = ARTICLES.map(plain);
    let captures =
        ARTICLES.map(|article| make::warc("https://post.example/", "200 OK\r\nContent-Type: text/html", page(article)));
    let mut formats = vec![
        ("text", apart(|article| plain(article).into())),
        (
            "wrapped UTF-16",
            apart(|article| {
                make::utf16(
                    &format!("\u{FEFF}{}", make::wrapped(&plain(article), 50)).replace('\n', "\r\n"),
                    u16::to_le_bytes,
                )
            }),
        ),
        ("Markdown", apart(|article| format!("# {}", plain(article).replace("killed", "**killed**")).into())),
        ("HTML", apart(|article| page(article).into())),
        ("MHTML", apart(|article| make::mhtml(&page(article)).into())),
        ("PDF", apart(|article| make::pdf(&[column(60, 100, 11, make::wrapped(&plain(article), 50).lines())]))),
        ("DOCX", apart(|article| make::docx(&plain(article)))),
        ("RTF", apart(|article| make::rtf(&plain(article)).into())),
        ("gzip", apart(|article| make::gzip(plain(article)))),
        ("JSON Lines", joined("", json, "\n", "\n")),
        ("JSON", joined("[", json, ",", "]")),
        ("CSV", joined("Headline,Source,Date,Body\n", row, "\n", "\n")),
        ("TSV", joined("title\toutlet\tpublished\ttext\n", tabbed, "\n", "")),
        ("RSS", joined("<rss><channel>", item, "", "</channel></rss>")),
        ("Atom", joined("<feed>", entry, "", "</feed>")),
        ("xlsx", vec![make::xlsx(&[&["title", "outlet", "date", "text"], &cells[0], &cells[1]])]),
        ("WARC", vec![captures.concat()]),
        ("zip", vec![make::zip(&[("a", first.as_bytes()), ("b", second.as_bytes())])]),
    ];
    formats.extend(exports::every(&ARTICLES).into_iter().map(|(layout, file)| (layout, vec![file])));
    formats
}

#[test]
fn every_format_gives_the_same_record() {
    let reader = Reader::new();
    for (format, files) in saved() {
        let reports = files.iter().flat_map(|file| open(file).clean()).zip(["a", "b", "c"]).map(|(mut report, id)| {
            report.id = id.into();
            reader.read(report)
        });
        let comparison = crossread::compare(reports.collect());
        let outlets: Vec<_> = comparison.reports.iter().map(|reading| reading.report.outlet.as_deref()).collect();
        assert_eq!(outlets, [Some("Harbour Post"), Some("Example Wire")], "{format}");
        let record = comparison.record;
        let counts =
            [record.killed, record.wounded].map(|count| count.map(|count| (count.low, count.best, count.high)));
        assert_eq!(counts, [Some((14, 14, 14)), Some((25, 25, 25))], "{format}");
        assert_eq!((record.date.as_deref(), record.place.as_deref()), (Some("2021-03-02"), Some("Bergen")), "{format}");
    }
}
