//! Web pages: the body, what the page says about itself, and live blogs.

use crate::{head, heads, make, open, texts};

const BODY: &str = "Three people died in a fire at a bakery in Port Alder on Tuesday, the fire service said.\n\n\
    Forty firefighters worked through the night to keep the flames from the houses next door.\n\n\
    The cause is not yet known, and the street will stay closed until the end of the week.";

/// A page with the usual furniture around an article.
fn page(head: &str, article: &str) -> String {
    format!(
        "<!DOCTYPE html><html><head>{head}<script>var dead = 77;</script></head><body>\
         <nav><a href=\"/\">Home</a><a href=\"/world\">World</a></nav>\
         <main><article><h1>Bakery fire kills three</h1>{article}</article>\
         <section id=\"comments\"><p>I heard that 50 people died, and that nobody will tell us the truth about it.</p></section></main>\
         <footer><p>Harbour Post is an invented newspaper, and this is its invented footer.</p></footer></body></html>"
    )
}

/// The body with something after its first paragraph.
fn body_with(inset: &str) -> String {
    make::paragraphs(BODY).replacen("</p>", &format!("</p>{inset}"), 1)
}

#[test]
fn nothing_that_points_to_another_story_is_kept() {
    for inset in [
        "<p>Read more: Quake kills 900</p>",
        "<p><strong>READ ALSO:</strong> <a href=\"/q\">Quake kills 900.</a></p>",
        "<div class=\"box\"><h3>Related stories</h3><ul><li><a href=\"/q\">Quake kills 900</a></li></ul></div>",
        "<div class=\"box\"><h4>Read more</h4><p>Quake kills 900</p></div>",
        "<aside><p>A quake killed 900 people last year, and the town has not recovered.</p></aside>",
        "<div class=\"related-links\"><p>A quake killed 900 people last year.</p></div>",
        "<p><a href=\"/q\">Quake kills 900 in the north</a></p>",
        "<figure><img src=\"q.jpg\"><figcaption>The quake that killed 900.</figcaption></figure>",
        "<p hidden>900 died.</p><p class=\"ad\">Advertisement</p><!-- 900 died. -->",
    ] {
        assert_eq!(open(page("", &body_with(inset))).only().text, BODY, "{inset}");
    }
    let short = page("", "<p>Three died in the fire.</p><div><p>Read more: Quake kills 900</p></div>");
    assert_eq!(open(short).only().text, "Three died in the fire.");
}

#[test]
fn what_belongs_to_the_article_is_kept() {
    for (inset, words) in [
        ("<p>It follows <a href=\"/f\">a fire at the docks</a> in May.</p>", "It follows a fire at the docks in May."),
        ("<h2>Alarm failed</h2>", "Alarm failed"),
        ("<blockquote><p>“We lost three friends.”</p></blockquote>", "“We lost three friends.”"),
        ("<ul><li>Ana Ruiz, 41<li>Tom Bell, 19</ul>", "Ana Ruiz, 41\n\nTom Bell, 19"),
        ("<p>More: nobody knows how many were inside.</p>", "More: nobody knows how many were inside."),
    ] {
        assert_eq!(
            open(page("", &body_with(inset))).only().text,
            BODY.replacen("\n\n", &format!("\n\n{words}\n\n"), 1)
        );
    }
}

#[test]
fn a_short_page_gives_each_paragraph_once() {
    let both = "<p>Three died.</p><p>Two are missing.</p>";
    let stated = "<script type=\"application/ld+json\">{\"@type\": \"NewsArticle\", \"articleBody\": \"Three died. Two are missing.\"}</script>";
    for html in [
        format!("<html><body>{both}</body></html>"),
        page("", both),
        page(stated, &format!("<div><div>{both}</div></div>")),
        page("", &format!("<div class=\"wide\">{both}</div><div class=\"narrow\">{both}</div>")),
    ] {
        assert_eq!(open(&html).only().text, "Three died.\n\nTwo are missing.", "{html}");
    }
}

#[test]
fn a_correction_below_the_body_is_kept() {
    let words = "Correction: An earlier version said that 41 people died. It was three.";
    for below in ["<p><em>#</em></p>", "<footer><p>#</p></footer>", "<aside class=\"note\">#</aside>"] {
        let article =
            format!("<div class=\"story-body\">{}</div>{}", make::paragraphs(BODY), below.replace('#', words));
        assert_eq!(open(page("", &article)).only().text, format!("{BODY}\n\n{words}"), "{below}");
    }
}

#[test]
fn the_fields_come_from_linked_data_then_from_tags_then_from_the_page() {
    let linked = "<script type=\"application/ld+json\">{\"@graph\": [{\"@type\": \"NewsArticle\", \"author\": [{\"name\": \"Ana Ruiz\"}], \
        \"publisher\": {\"name\": \"Harbour Post\"}, \"datePublished\": \"2021-03-04T23:10:00-05:00\", \"dateModified\": \"2021-03-06\"}]}</script>";
    let tags = "<meta property=\"og:site_name\" content=\"Harbour Post\"><meta name=\"author\" content=\"Tom Bell\">\
        <meta property=\"article:published_time\" content=\"2021-03-05\">";
    let article = format!("<p>By Mia Cole</p><p>7 March 2021</p>{}", make::paragraphs(BODY));
    let report = open(page(&format!("{tags}{linked}"), &article)).only();
    assert_eq!(head(&report), "Bakery fire kills three | Harbour Post | 2021-03-04T23:10:00-05:00 | Ana Ruiz");
    assert_eq!((report.modified.as_deref(), report.text.as_str()), (Some("2021-03-06"), BODY));
    assert_eq!(
        head(&open(page(tags, &article)).only()),
        "Bakery fire kills three | Harbour Post | 2021-03-05 | Tom Bell"
    );
    assert_eq!(head(&open(page("", &article)).only()), "Bakery fire kills three | - | 2021-03-07 | Mia Cole");
}

#[test]
fn the_character_set_is_the_declared_one_or_else_is_sniffed() {
    let html = |label| page(label, "<p>Three died near Łeba.</p>");
    let declared = html("<meta charset=\"iso-8859-2\">");
    assert_eq!(open(encoding_rs::ISO_8859_2.encode(&declared).0).only().text, "Three died near Łeba.");
    assert_eq!(open(&declared).only().text, "Three died near Łeba.");
    assert_eq!(
        open(b"<html><p>\x93Three died,\x94 said Zo\xEB.</p>").guessed("windows-1252").only().text,
        "“Three died,” said Zoë."
    );
}

#[test]
fn mhtml_gives_its_page_and_its_address() {
    let report = open(make::mhtml(&page("", &make::paragraphs(BODY)))).only();
    assert_eq!((report.text.as_str(), report.url.as_deref()), (BODY, Some("https://post.example/saved")));
}

#[test]
fn a_live_blog_gives_its_entries_oldest_first() {
    let entries =
        [("14:05", "Toll rises", "Five people have now died."), ("09:30", "Fire at bakery", "Three people died.")];
    let shown = entries.map(|(time, title, text)| {
        format!("<div class=\"live-post\"><time datetime=\"2021-03-04T{time}:00Z\">{time}</time><h2>{title}</h2><p>{text}</p></div>")
    });
    let stated = entries.map(|(time, title, text)| {
        format!(
            "{{\"datePublished\": \"2021-03-04T{time}:00Z\", \"headline\": \"{title}\", \"articleBody\": \"{text}\"}}"
        )
    });
    let script = format!(
        "<script type=\"application/ld+json\">{{\"@type\": \"LiveBlogPosting\", \"liveBlogUpdate\": [{}]}}</script>",
        stated.join(",")
    );
    for html in [page("", &shown.concat()), page(&script, "<p>Follow the latest here.</p>")] {
        let reports = open(html).clean();
        assert_eq!(
            texts(&reports),
            ["Fire at bakery\n\nThree people died.", "Toll rises\n\nFive people have now died."]
        );
        assert_eq!(heads(&reports)[1], "Bakery fire kills three | - | 2021-03-04T14:05:00Z | -");
    }
}

#[test]
fn dated_comments_make_no_live_blog() {
    let comment = |day| format!("<div class=\"comment\"><time datetime=\"2021-03-0{day}\"></time><p>So sad.</p></div>");
    assert_eq!(open(page("", &(make::paragraphs(BODY) + &comment(4) + &comment(5)))).only().text, BODY);
}

#[test]
fn first_paragraphs_that_are_set_apart_are_kept_and_a_ticker_above_the_headline_is_not() {
    let numbered = |range: std::ops::Range<u32>| {
        range
            .map(|n| {
                format!("Witness {n} told of the fire at length, {}and then went home.", "and of the smoke, ".repeat(9))
            })
            .collect::<Vec<_>>()
    };
    let part =
        |class: &str, range| format!("<div class=\"{class}\">{}</div>", make::paragraphs(&numbered(range).join("\n")));
    let html = page("", &(part("intro", 0..2) + &part("rest", 2..12)));
    assert_eq!(open(html).only().text, numbered(0..12).join("\n\n"));
    let html = format!(
        "<html><div><p>A quake has killed 900 people in the north.</p><h1>Bakery fire kills three</h1>{}</div>",
        make::paragraphs(BODY)
    );
    assert_eq!(open(html).only().text, BODY);
}

#[test]
fn a_short_article_is_no_stub_because_its_site_sells_subscriptions() {
    let html =
        page("", "<p>Three died in the fire.</p>").replace("<nav>", "<nav><p>Already a subscriber? Sign in.</p>");
    assert_eq!(open(html).only().text, "Three died in the fire.");
}

#[test]
fn the_headline_is_the_one_that_the_publisher_states_unless_that_is_a_teaser() {
    for (stated, want) in [
        ("Fire at bakery kills three | Harbour Post", "Fire at bakery kills three"),
        ("News: Bakery fire kills three", "Bakery fire kills three"),
        ("A night that Alder will not forget", "Bakery fire kills three"),
    ] {
        let html = page(&format!("<meta property=\"og:title\" content=\"{stated}\">"), &make::paragraphs(BODY));
        assert_eq!(open(html).only().title.as_deref(), Some(want));
    }
}

#[test]
fn what_stands_above_a_live_blogs_entries_is_a_report_too() {
    let entry = |hour| {
        format!(
            "<div class=\"live-post\"><time datetime=\"2021-03-04T{hour}:00\"></time><p>It is {hour} o'clock.</p></div>"
        )
    };
    let reports = open(page("", &(make::paragraphs(BODY) + &entry(14) + &entry(11)))).clean();
    assert_eq!(texts(&reports), [BODY, "It is 11 o'clock.", "It is 14 o'clock."]);
}

#[test]
fn the_rest_of_an_article_is_found_wherever_the_page_keeps_it() {
    let told: Vec<String> = (0..20)
        .map(|n| format!("Witness {n} spoke of the fire, {}and went home.", "of the smoke, ".repeat(14)))
        .collect();
    let (start, rest) = (make::paragraphs(&told[..14].join("\n")), make::paragraphs(&told[14..].join("\n")));
    let folded_away = page("", &format!("<div>{start}<div class=\"read-more\" hidden>{rest}</div></div>"));
    let data = format!(
        "<script type=\"application/ld+json\">{{\"@type\": \"Article\", \"articleBody\": \"{}\"}}</script>",
        told.join(" ")
    );
    let misplaced = page(&data, &format!("<div>{start}</div><aside>{rest}</aside>"));
    for html in [folded_away, misplaced] {
        assert_eq!(open(html).only().text, told.join("\n\n"));
    }
}

#[test]
fn a_body_goes_on_in_another_container_after_an_advertisement() {
    let short = "Seventeen people were killed when a storm struck the coast on Monday.";
    let long = ["Roofs were torn from houses all along the front, and the harbour wall gave way in two places before dawn.";
        4];
    let long: Vec<String> = long.iter().zip(1..).map(|(text, day)| format!("On day {day}: {text}")).collect();
    for (first, second) in [(short.into(), long.join("\n")), (long.join("\n"), short.to_string())] {
        let page = format!(
            "<html><h1>Storm strikes the coast</h1><div class=\"top\">{}</div><div class=\"ad\">Advertisement</div>\
             <section class=\"rest\">{}</section><div><h3>Elsewhere</h3><p>A quake has killed 900 people.</p></div></html>",
            crate::make::paragraphs(&first),
            crate::make::paragraphs(&second)
        );
        assert_eq!(open(page).only().text, format!("{first}\n{second}").replace('\n', "\n\n"));
    }
}

#[test]
fn only_the_articles_own_date_counts() {
    let published = |above: &str, within: &str| {
        let article = format!(
            "<article><h1>Storm strikes the coast</h1>{within}<p>Seventeen people died today, police said.</p></article>"
        );
        open(format!("<html><title>Storm strikes the coast</title>{above}{article}</html>")).only().published
    };
    let other = "<time itemprop=\"datePublished\" datetime=\"2021-05-06\">6 May 2021</time>";
    for around in
        ["<aside>@</aside>", "<div class=\"right-rail\">@</div>", "<ol id=\"comments\">@</ol>", "<article>@</article>"]
    {
        let other = around.replace('@', other);
        assert_eq!(published(&other, "<time>4 March 2021</time>").as_deref(), Some("2021-03-04"), "{around}");
        assert_eq!(published(&other, ""), None, "{around}");
    }
    let linked = r#"<script type="application/ld+json">[{"@type": "NewsArticle", "headline": "Quake", "datePublished": "2020-01-02"},
        {"@type": "NewsArticle", "headline": {"@value": "Storm strikes the coast"}, "datePublished": {"@value": "2021-03-04T21:10:20Z"}}]</script>"#;
    assert_eq!(published(linked, "").as_deref(), Some("2021-03-04T21:10:20Z"));
    assert_eq!(published(linked, "<p>5 March 2021 at 2:40am IST</p>").as_deref(), Some("2021-03-05T02:40:20+05:30"));
}
