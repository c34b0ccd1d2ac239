//! The exports of Nexis, Factiva and ProQuest, in each layout and container.

use crate::{heads, make, open, texts};

/// A headline, an outlet, a day in March 2021 and a body.
pub type Article<'a> = (&'a str, &'a str, u32, &'a str);

const ARTICLES: [Article<'_>; 3] = [
    ("Ferry sinks off Alder", "Harbour Post", 4, "Nine people died.\n\nForty were saved."),
    ("Search for ferry's crew goes on", "Example Wire", 5, "Ten people died."),
    ("Town mourns its dead", "Alder Radio", 6, "Eleven people died."),
];

fn each(articles: &[Article<'_>], write: impl Fn(usize, Article<'_>) -> String) -> String {
    articles.iter().zip(1..).map(|(&article, number)| write(number, article)).collect()
}

pub fn nexis_classic(articles: &[Article<'_>]) -> String {
    each(articles, |number, (title, outlet, day, body)| {
        format!(
            "          {number} of {} DOCUMENTS\n\n          {outlet}\n\n          March {day}, 2021\n\n{title}\n\n\
             BYLINE: Ana Ruiz\n\nLENGTH: 90 words\n\n{body}\n\nLOAD-DATE: April 1, 2021\n\nLANGUAGE: ENGLISH\n\n\
             GRAPHIC: 900 mourners\n\n          Copyright 2021 {outlet}\n\n",
            articles.len()
        )
    })
}

pub fn nexis(articles: &[Article<'_>]) -> String {
    each(articles, |_, (title, outlet, day, body)| {
        format!(
            "{title}\n{outlet}\nMarch {day}, 2021\nCopyright 2021 {outlet} All Rights Reserved\nLength: 90 words\n\
             Byline: Ana Ruiz\nBody\n\n{body}\n\nGraphic\n900 mourners\nLoad-Date: April 1, 2021\nEnd of Document\n"
        )
    })
}

pub fn factiva(articles: &[Article<'_>]) -> String {
    each(articles, |number, (title, outlet, day, body)| {
        format!(
            "{title}\nBy Ana Ruiz\n90 words\n{day} March 2021\n{outlet}\nEXMPL\nEnglish\nCopyright 2021 {outlet}\n\n{body}\n\n\
             Document EXMPL000202103{day:02}eh340000{number}\n\n"
        )
    })
}

pub fn factiva_coded(articles: &[Article<'_>]) -> String {
    each(articles, |number, (title, outlet, day, body)| {
        format!(
            " HD\t{title}\n BY\tBy Ana Ruiz\n WC\t90 words\n PD\t{day} March 2021\n SN\t{outlet}\n LP\t{body}\n\n\
             \x20NS\tgdis : Disasters\n AN\tDocument EXMPL000202103{day:02}eh340000{number}\n\n"
        )
    })
}

pub fn factiva_xml(articles: &[Article<'_>]) -> String {
    let articles = each(articles, |number, (title, outlet, day, body)| {
        let body = make::paragraphs(body).replace("p>", "paragraph>");
        format!(
            "<article><accessionNo>EXMPL{number}</accessionNo><byline>By Ana Ruiz</byline><headline><paragraph>{title}</paragraph></headline>\
             <leadParagraph>{body}</leadParagraph><publicationDate><date>2021-03-{day:02}</date></publicationDate>\
             <sourceName>{outlet}</sourceName></article>"
        )
    });
    format!("<?xml version=\"1.0\"?><PPSResponse>{articles}</PPSResponse>")
}

pub fn proquest(articles: &[Article<'_>]) -> String {
    each(articles, |number, (title, outlet, day, body)| {
        format!(
            "{}\n\n{title}\n\nAuthor: Ana Ruiz\n\nAbstract: None available.\n\nFull text: {body}\n\nSubject: Ferries\n\n\
             Publication title: {outlet}; Port Alder\n\nPublication date: Mar {day}, 2021\n\n\
             ProQuest document ID: 10000{number}\n\nDatabase: Newsstream\n\n",
            "_".repeat(60)
        )
    })
}

/// Every vendor's layout, in every container that the vendor offers.
pub fn every(articles: &[Article<'_>]) -> Vec<(&'static str, Vec<u8>)> {
    let html = |text: String| format!("<html><body>{}</body></html>", make::paragraphs(&text)).into_bytes();
    vec![
        ("classic Nexis text", nexis_classic(articles).replace('\n', "\r\n").into()),
        ("classic Nexis HTML", html(nexis_classic(articles))),
        ("classic Nexis DOCX", make::docx(&nexis_classic(articles))),
        ("Nexis text", nexis(articles).into()),
        ("Nexis DOCX", make::docx(&nexis(articles))),
        ("Nexis RTF", make::rtf(&nexis(articles)).into()),
        ("Factiva text", factiva(articles).into()),
        ("Factiva HTML", html(factiva(articles))),
        ("Factiva RTF", make::rtf(&factiva(articles)).into()),
        ("coded Factiva text", factiva_coded(articles).into()),
        ("coded Factiva RTF", make::rtf(&factiva_coded(articles).replace('\t', "\\cell ")).into()),
        ("Factiva XML", factiva_xml(articles).into()),
        ("ProQuest text", proquest(articles).into()),
        ("ProQuest HTML", html(proquest(articles).replace(&"_".repeat(60), ""))),
    ]
}

#[test]
fn three_articles_without_a_cover_page_are_three_reports() {
    let want = ARTICLES.map(|(title, outlet, day, _)| format!("{title} | {outlet} | 2021-03-0{day} | Ana Ruiz"));
    for (layout, file) in every(&ARTICLES) {
        let reports = open(file).clean();
        assert_eq!(heads(&reports), want, "{layout}");
        assert_eq!(texts(&reports), ARTICLES.map(|article| article.3), "{layout}");
    }
    for (layout, file) in every(&ARTICLES[..1]) {
        assert_eq!(heads(&open(file).clean()), want[..1], "{layout}");
    }
}

#[test]
fn a_cover_page_is_no_article() {
    let covers = [
        (
            "Download Request: Selected Items: 1-3\nTime Of Request: April 2, 2021\n\nTerms: ferry\n\n",
            nexis_classic(&ARTICLES),
        ),
        (
            "Date and Time: 2 April 2021\nJob Number: 7\nDocuments (3)\n1. Ferry\nClient/Matter: -None-\n",
            nexis(&ARTICLES),
        ),
        ("Search Strategy\n\nSet#: S1\nSearched for: ferry\n\n", proquest(&ARTICLES)),
    ];
    for (cover, export) in covers {
        assert_eq!(open(format!("{cover}{export}")).clean(), open(export).clean());
    }
}

#[test]
fn a_vendors_notice_in_place_of_an_article_is_named() {
    let notice = "This document cannot be displayed because of an error.";
    for (layout, file) in every(&[ARTICLES[0], ("Ferry latest", "Example Wire", 5, notice), ARTICLES[2]]) {
        let reports = open(file).skipping("document 2: the vendor gives only a notice");
        assert_eq!(texts(&reports), [ARTICLES[0].3, ARTICLES[2].3], "{layout}");
    }
    let (first, last) = (&ARTICLES[..1], &ARTICLES[2..]);
    for bare in [
        format!(
            "{}2 of 3 DOCUMENTS\n\n{notice}\n\n{}",
            nexis_classic(first),
            nexis_classic(last).replace("1 of 1", "3 of 3")
        ),
        format!("{}{notice}\nEnd of Document\n{}", nexis(first), nexis(last)),
        format!("{}{notice}\n\nDocument EXMPL00020210305eh3400009\n\n{}", factiva(first), factiva(last)),
        format!("{}{}\n\n{notice}\n\n{}", proquest(first), "_".repeat(60), proquest(last)),
    ] {
        assert_eq!(open(bare).skipping("document 2: the vendor gives only a notice").len(), 2);
    }
}

#[test]
fn the_count_is_checked_against_the_exports_own_markers() {
    let classic = nexis_classic(&ARTICLES);
    assert_eq!(open(classic.replace("3 of 3", "4 of 4")).skipping("jump from document 2 to document 4").len(), 3);
    assert_eq!(
        open(format!("Download Request: All Documents: 1-5\n\n{classic}")).skipping("holds 5 documents, but 3").len(),
        3
    );
    assert_eq!(
        open(format!("Job Number: 7\nDocuments (4)\n{}", nexis(&ARTICLES))).skipping("holds 4 documents, but 3").len(),
        3
    );
    for whole in [nexis(&ARTICLES), factiva(&ARTICLES), classic] {
        assert_eq!(open(&whole[..whole.find("Eleven").unwrap() + 6]).skipping("cut short").len(), 3);
    }
}

#[test]
fn an_appended_correction_replaces_the_figure_and_leaves_the_date() {
    let article = [("Ferry sinks", "Harbour Post", 4, "A ferry sank on Tuesday, and 41 people died.")];
    let words = "An article on March 4 misstated the toll. Fourteen people died, not 41.";
    for export in [
        nexis_classic(&article)
            .replace("GRAPHIC", &format!("CORRECTION-DATE: March 9, 2021\n\nCORRECTION: {words}\n\nGRAPHIC")),
        nexis(&article).replace("Graphic", &format!("Correction\n{words}\nCorrection-Date: March 9, 2021\nGraphic")),
        factiva_coded(&article).replace(" NS", &format!(" CX\t{words}\n NS")),
    ] {
        let report = open(export).only();
        assert_eq!(report.text, format!("{}\n\nCorrection: {words}", article[0].3));
        assert_eq!(report.published.as_deref(), Some("2021-03-04"));
        let reading = crossread::Reader::new().read(report);
        assert_eq!((reading.toll.killed, reading.event.date.unwrap().value.as_str()), (Some(14), "2021-03-02"));
    }
}

#[test]
fn an_unknown_layout_is_refused_with_what_was_expected() {
    let layouts: [fn(usize, Article<'_>) -> String; 4] = [
        |number, (title, _, _, body)| format!("=== ARTICLE {number} ===\n{title}\n\n{body}\n\n"),
        |number, (title, _, _, body)| format!("Item {number} of 3\n{title}\n\n{body}\n\n"),
        |_, (title, outlet, _, body)| format!("Headline: {title}\nPublication: {outlet}\n\n{body}\n\n"),
        |_, (title, outlet, day, body)| {
            format!("@@ NEXT @@\n{title}\n{outlet}\n{day} March 2021\n90 Words\n\n{body}\n\n")
        },
    ];
    for layout in layouts {
        open(each(&ARTICLES, layout)).refused("in a layout that is not known; expected Nexis");
    }
    assert_eq!(open("The treaty says:\n\nArticle 1\n\nNobody shall sail.\n\nArticle 2\n\nNor row.").clean().len(), 1);
}

#[test]
fn factivas_headline_is_told_from_the_section_and_a_byline_without_its_by() {
    let plain = factiva(&ARTICLES[..1]);
    for byline in ["ANA RUIZ", "Ana Ruiz and Tom Bell in Port Alder", "Ana Ruiz, staff writer"] {
        let report = open(format!("World\n{}", plain.replace("By Ana Ruiz", byline))).only();
        assert_eq!((report.title.as_deref(), report.author.as_deref()), (Some(ARTICLES[0].0), Some(byline)));
    }
    let bold = make::rtf(&format!(
        "News from all the coast\n{}",
        plain.replace("Ferry sinks off Alder\nBy Ana Ruiz", "{\\b Ferry Sinks}")
    ));
    assert_eq!(open(bold).only().title.as_deref(), Some("Ferry Sinks"));
}

#[test]
fn factivas_codes_survive_pasting_and_tables() {
    let coded = factiva_coded(&[("Ferry sinks", "Harbour Post", 4, "Nine died.\n\nIN Alder, flags fell.")]);
    let row = |line: &str| {
        line.split_once('\t').map(|(code, value)| format!("<tr><td><b>{code}</b>&nbsp;</td><td><p>{value}</p>"))
    };
    let table: String = coded.lines().map(|line| row(line).unwrap_or(format!("<p>{line}</p>"))).collect();
    for saved in [coded.replace('\t', " "), format!("<html><table>{table}</table></html>")] {
        assert_eq!(open(saved).clean(), open(&coded).clean());
    }
}

#[test]
fn nexis_may_be_used_in_another_language() {
    let french = "Document 1 de 2\n\nHarbour Post\n\nJeudi 4 Mars 2021\n\nFerry sinks\n\nAUTEUR : Ana Ruiz\n\n\
                  LONGUEUR : 90 mots\n\nNine people died.\n\nDATE-CHARGEMENT : 1 Avril 2021\n\n";
    let reports = open(format!("{french}{}", french.replace("1 de", "2 de"))).clean();
    assert_eq!(heads(&reports), ["Ferry sinks | Harbour Post | 2021-03-04 | Ana Ruiz"; 2]);
    assert_eq!(texts(&reports), ["Nine people died."; 2]);
}

#[test]
fn the_list_in_a_nexis_zip_is_no_report() {
    let list = make::docx("Date and Time: 2 April 2021\nJob Number: 7\nDocuments (1)\n1. Ferry sinks, killing 90");
    let opened = open(make::zip(&[("Files_doclist.docx", &list), ("Ferry.docx", &make::docx(&nexis(&ARTICLES[..1])))]));
    assert_eq!((opened.reports.len(), opened.warnings.len(), opened.skipped.len()), (1, 1, 0));
}

#[test]
fn factiva_is_known_whatever_the_language_of_its_interface() {
    for (words, date, document) in [("40 語", "2021 年 3 月 4 日", "文書"), ("40 слов", "4 марта 2021 г.", "Документ")]
    {
        let article = |number| {
            format!(
                "Ferry sinks\n{words}\n{date}\nHarbour Post\n© 2021\n\nNine died.\n\n{document} EXMPL00020210304eh340000{number}\n\n"
            )
        };
        let reports = open(article(1) + &article(2)).clean();
        assert_eq!(heads(&reports), ["Ferry sinks | Harbour Post | 2021-03-04 | -"; 2]);
        assert_eq!(texts(&reports), ["Nine died."; 2]);
    }
}

#[test]
fn a_corrections_notice_is_never_the_date() {
    let dated = |line: &str, tail: &str| {
        let opened = open(format!(
            "Ferry sinks\nHarbour Post\n{line}\n\nLength: 9 words\nBody\n\nNine died.\n\n{tail}Load-Date: March 5, 2021\n\nEnd of Document\n"
        ));
        (heads(&opened.reports).remove(0).replace("Ferry sinks | Harbour Post | ", ""), opened.warnings.len())
    };
    assert_eq!(dated("March 4, 2021 Thursday\nCorrection Appended", ""), ("2021-03-04 | -".into(), 0));
    assert_eq!(dated("Correction Appended", ""), ("2021-03-05 | -".into(), 1));
    assert_eq!(dated("Correction Appended March 5, 2021", "Correction-Date: March 5, 2021\n"), ("- | -".into(), 1));
}
