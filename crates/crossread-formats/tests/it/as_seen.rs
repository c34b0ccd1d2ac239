//! Each way of setting text, in each format that has it, gives what a person would read out.

use rust_xlsxwriter::{Format, FormatScript, Workbook};

use crate::make::{self, column};
use crate::open;

const SEEN: &str = "The storm killed 17 people.";

fn html(body: &str) -> Vec<u8> {
    format!("<html><article><h1>Storm</h1>{body}</article></html>").into()
}

fn rtf(body: &str) -> Vec<u8> {
    format!("{{\\rtf1\\ansi {body}}}").into()
}

fn run(properties: &str, text: &str) -> String {
    format!("<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>")
}

fn odt(styles: &str, body: &str) -> Vec<u8> {
    let content =
        format!("<office:document-content>{styles}<office:text>{body}</office:text></office:document-content>");
    make::zip(&[("mimetype", b"application/vnd.oasis.opendocument.text"), ("content.xml", content.as_bytes())])
}

#[track_caller]
fn assert_all(files: impl IntoIterator<Item = Vec<u8>>, want: &str) {
    for (number, file) in files.into_iter().enumerate() {
        assert_eq!(open(file).only().text, want, "file {number}");
    }
}

#[test]
fn raised_struck_and_hidden_digits_stay_out_of_a_figure() {
    let around = |mark: &str| format!("The storm killed 17{mark} people.");
    let sheet = "<style>.c3{color:red;text-decoration:line-through} .gone{display:none}</style>";
    let pages = [
        "<sup>3</sup>",
        "<sup><a href=\"#n\">[3]</a></sup>",
        "<a href=\"#fn3\">3</a>",
        "<span style=\"vertical-align: super\">3</span>",
        " <s>3</s>",
        "<strike>3</strike>",
        "<span class=\"c1 c3\">3</span>",
        "<span class=\"gone\">3</span>",
        "<span style=\"VISIBILITY:hidden\">3</span>",
    ];
    assert_all(pages.map(|mark| html(&format!("{sheet}<p>{}</p>", around(mark)))), SEEN);
    let markdown = ["~~3~~", "[^3]", "<sup>3</sup>", " <del>3</del>", "<!-- 3 -->"];
    assert_all(markdown.map(|mark| around(mark).replace("storm", "**storm**").into()), SEEN);
    let groups =
        ["{\\super 3}", "\\up6 3\\up0 ", "\\strike 3\\strike0 ", "\\v 3\\plain ", "\\deleted 3\\par\\deleted0 "];
    assert_all(groups.map(|mark| rtf(&around(mark))), SEEN);
    let runs = ["<w:vertAlign w:val=\"superscript\"/>", "<w:strike/>", "<w:dstrike w:val=\"1\"/>", "<w:vanish/>"];
    let (before, after) = (run("<w:strike w:val=\"0\"/>", "The storm killed 17"), run("", " people."));
    assert_all(runs.map(|set| make::docx_of(&format!("<w:p>{before}{}{after}</w:p>", run(set, "3")))), SEEN);
    let styled = |set| {
        let styles = format!(
            "<style:style style:name=\"A\"><style:text-properties {set}/></style:style>\
             <style:style style:name=\"B\" style:parent-style-name=\"A\"/>"
        );
        odt(&styles, &format!("<text:p>{}</text:p>", around("<text:span text:style-name=\"B\">3</text:span>")))
    };
    let sets =
        ["style:text-position=\"super 58%\"", "style:text-line-through-style=\"solid\"", "text:display=\"none\""];
    assert_all(sets.map(styled), SEEN);
    let printed =
        |mark| make::pdf(&[format!("BT /F 11 Tf 60 700 Td (The storm killed 17) Tj {mark} ( people.) Tj ET")]);
    let struck =
        "BT /F 11 Tf 60 700 Td (The storm killed ) Tj 83 0 Td (3) Tj 6.2 0 Td (17 people.) Tj ET 143 703 6 0.5 re f";
    assert_all([printed("/F 7 Tf 6 Ts (3,4) Tj /F 11 Tf 0 Ts"), make::pdf(&[struck.into()])], SEEN);
    let cell = |set: Format| {
        let (mut workbook, plain) = (Workbook::new(), Format::new());
        let parts = [(&plain, "The storm killed 17"), (&set, "3"), (&plain, " people.")];
        workbook.add_worksheet().write(0, 0, "text").unwrap().write_rich_string(1, 0, &parts).unwrap();
        workbook.save_to_buffer().unwrap()
    };
    let sets = [Format::new().set_font_strikethrough(), Format::new().set_font_script(FormatScript::Superscript)];
    assert_all(sets.map(cell), SEEN);
}

#[test]
fn what_is_set_apart_but_belongs_to_the_sentence_stays() {
    let want = "On the 12th it flooded 4 km² of land.";
    let files = [
        html("<p>On the 12<sup>th</sup> it flooded 4 km<sup>2</sup> of land.</p>"),
        html("<style>.w{display:none} @media screen{.w{display:inline}}</style><p>On the <b class=w>12th</b> it flooded 4 km² of land.</p>"),
        rtf("On the 12{\\super t}{\\super h} it flooded 4 km{\\super 2} of land."),
        make::pdf(&["BT /F 11 Tf 60 700 Td (On the 12) Tj /F 7 Tf 4 Ts (th) Tj /F 11 Tf 0 Ts ( it flooded 4 km\\262 of land.) Tj ET 60 698 90 0.5 re f".into()]),
    ];
    assert_all(files, want);
    assert_eq!(open("**Some** ~40 died, and 10~ more.").only().text, "Some ~40 died, and 10~ more.");
}

#[test]
fn a_drop_cap_joins_its_word() {
    let want = "Seventeen people died when a storm struck the coast on Monday.";
    let framed = "<w:pPr><w:framePr w:dropCap=\"drop\"/></w:pPr>";
    let lines = ["eventeen people died when a storm", "struck the coast on Monday."];
    let files = [
        html(&format!("<div>S</div><p>{}</p>", &want[1..])),
        rtf(&format!("{{\\pard\\dropcapli2 S\\par}}{}", &want[1..])),
        make::docx_of(&format!("<w:p>{framed}{}</w:p><w:p>{}</w:p>", run("", "S"), run("", &want[1..]))),
        make::pdf(&[column(60, 113, 30, ["S"]) + &column(83, 100, 11, lines)]),
        make::pdf(&[column(60, 100, 30, ["S"]) + &column(83, 100, 11, [&want[1..]])]),
    ];
    assert_all(files, want);
    for (rest, want) in
        [("man died.", "A man died."), ("t least 9 died.", "At least 9 died."), ("bout 9 died.", "About 9 died.")]
    {
        assert_all([make::pdf(&[column(60, 100, 30, ["A"]) + &column(83, 100, 11, [rest])])], want);
    }
}

#[test]
fn a_text_box_is_read_once_after_its_paragraph() {
    let content = format!("<w:txbxContent><w:p>{}</w:p></w:txbxContent>", run("", SEEN));
    let shape = format!(
        "<w:r><mc:AlternateContent><mc:Choice>{content}</mc:Choice><mc:Fallback>{content}</mc:Fallback></mc:AlternateContent></w:r>"
    );
    let frame = format!(
        "<draw:frame><svg:desc>900 roofs</svg:desc><draw:text-box><text:p>{SEEN}</text:p></draw:text-box></draw:frame>"
    );
    let files = [
        make::docx_of(&format!("<w:p>{}{shape}{}</w:p>", run("", "It rained"), run("", " all day."))),
        odt("", &format!("<text:p>It rained{frame} all day.</text:p>")),
        odt("", &format!("<text:p>It rained all day.</text:p>{frame}")),
        rtf(&format!(
            "It rained{{\\shp{{\\*\\shpinst{{\\sp{{\\sn a}}{{\\sv 2}}}}{{\\shptxt {SEEN}\\par}}}}{{\\shprslt{{\\*\\do{{\\dptxbxtext {SEEN}}}}}}}}} all day."
        )),
    ];
    assert_all(files, &format!("It rained all day.\n\n{SEEN}"));
}

#[test]
fn a_figure_in_a_table_stays_with_its_heading() {
    const LEAD: &str = "A storm struck the coast on Monday, and the police gave these figures.";
    let headed: &[&[&str]] = &[&["District", "Killed", "Injured"], &["Kotla", "17", "40"], &["Varn", "2", "6"]];
    let labelled: &[&[&str]] = &[&["Killed", "17"], &["Injured", "40"]];
    for (rows, want) in [
        (headed, "Kotla: 17 killed, 40 injured.\n\nVarn: 2 killed, 6 injured."),
        (labelled, "Killed\t17\n\nInjured\t40"),
    ] {
        let table = |row: &str, cell: &str| -> String {
            let cells = |cells: &[&str]| cells.iter().map(|text| cell.replace('@', text)).collect::<String>();
            rows.iter().map(|found| row.replace('@', &cells(found))).collect()
        };
        let printed = (0..rows[0].len()).map(|at| column(60 + 90 * at as u32, 130, 11, rows.iter().map(|row| row[at])));
        let markdown = table("@|\n", "| @ ").replacen('\n', &format!("\n{}|\n", "|-".repeat(rows[0].len())), 1);
        let in_odt =
            table("<table:table-row>@</table:table-row>", "<table:table-cell><text:p>@</text:p></table:table-cell>");
        let in_docx = table("<w:tr>@</w:tr>", &format!("<w:tc><w:p>{}</w:p></w:tc>", run("", "@")));
        let files = [
            html(&format!("<p>{LEAD}</p><table>{}</table>", table("<tr>@</tr>", "<td>@</td>"))),
            html(&format!("<p>{LEAD}</p><table>{}</table>", table("<tr>@</tr>", "<td><p>@</p></td>"))),
            format!("{}\n\n{markdown}", LEAD.replace("storm", "**storm**")).into(),
            rtf(&format!("{LEAD}\\par {}", table("@\\row ", "@\\cell "))),
            make::docx_of(&format!("<w:p>{}</w:p><w:tbl>{in_docx}</w:tbl>", run("", LEAD))),
            odt("", &format!("<text:p>{LEAD}</text:p><table:table>{in_odt}</table:table>")),
            make::pdf(&[column(60, 100, 11, [LEAD]) + &printed.collect::<String>()]),
        ];
        assert_all(files, &format!("{LEAD}\n\n{want}"));
    }
}

#[test]
fn a_ligature_is_its_letters() {
    let text = "The ﬂood killed ﬁfty people.";
    let files = [text.into(), html(&make::paragraphs(text)), make::docx(text), format!("id,text\na,{text}\n").into()];
    assert_all(files, "The flood killed fifty people.");
}

#[test]
fn a_pdf_is_read_whichever_way_it_lies_and_however_often_it_is_drawn() {
    let line = column(60, 400, 11, [SEEN]);
    let turned = ["0 1 -1 0 595 0", "-1 0 0 -1 595 842", "0 -1 1 0 0 842"].map(|turn| format!("{turn} cm {line}"));
    assert_all(turned.map(|page| make::pdf(&[page])), SEEN);
    let word = "BT /F 11 Tf 60 700 Td (The storm killed ) Tj 82 0 Td (17) Tj 0.4 0 Td (17) Tj ( people.) Tj ET";
    let credit = "0 1 -1 0 595 0 cm BT /F 6 Tf 60 20 Td (Photo 900) Tj ET";
    let pages = [word.into(), format!("{line} 1 0 0 1 0.8 -0.8 cm {line}"), format!("{line} {credit}")];
    assert_all(pages.map(|page| make::pdf(&[page])), SEEN);
    assert_all([[b"HTTP/1.1 200 OK\r\n\r\n", &make::pdf(&[line])[..]].concat()], SEEN);
}

#[test]
fn rtf_has_several_ways_to_give_a_character() {
    let files = [
        "{\\fonttbl{\\f0\\fcharset0 A;}{\\f1\\fcharset238 B;}}\\f1 \\'a3\\f0 eba\\emdash 17 died.",
        "\\u321\\'3feba\\u8212\\emdash 17 died.",
        "{\\upr{Leba}{\\*\\ud{\\uc0\\u321 eba}}}\\emdash 17 died.",
    ];
    assert_all(files.map(rtf), "Łeba—17 died.");
}

#[test]
fn a_docx_is_found_by_its_relationships_and_namespaces() {
    let space = "xmlns:x=\"http://purl.oclc.org/ooxml/wordprocessingml/main\"";
    let link =
        |id, kind, target| format!("<Relationship Id=\"{id}\" Type=\"urn:invented/{kind}\" Target=\"{target}\"/>");
    let paragraph = format!(
        "<w:p><w:pPr><w:rPr><w:del/></w:rPr></w:pPr>{}</w:p><w:p>{}{}</w:p>",
        run("", "The storm killed 17"),
        run("<w:rStyle w:val=\"Note\"/>", "3"),
        run("", " people.")
    );
    let chunks = ["a", "b", "c"].map(|id| format!("<w:altChunk r:id=\"{id}\"/>")).concat();
    let main = format!("<w:document {space}><w:body>{paragraph}{chunks}</w:body></w:document>").replace("w:", "x:");
    let styles =
        format!("<x:styles {space}><x:style x:styleId=\"Note\"><x:rPr><x:vanish/></x:rPr></x:style></x:styles>");
    let links = [("s", "styles", "s.xml"), ("a", "aFChunk", "../a"), ("b", "aFChunk", "/b"), ("c", "aFChunk", "c")];
    let opened = open(make::zip(&[
        ("_rels/.rels", link("m", "officeDocument", "/text/main.xml").as_bytes()),
        ("text/main.xml", main.as_bytes()),
        ("text/_rels/main.xml.rels", links.map(|(id, kind, target)| link(id, kind, target)).concat().as_bytes()),
        ("text/s.xml", styles.as_bytes()),
        ("a", b"<p>Six were hurt.</p>"),
        ("b", &make::docx("Two are missing.")),
        ("text/c", &[1; 99]),
    ]));
    assert_eq!(opened.reports[0].text, format!("{SEEN}\n\nSix were hurt.\n\nTwo are missing."));
    assert!(opened.warnings.len() == 1 && opened.warnings[0].contains("merged file \"text/c\""), "{opened:?}");
}

#[test]
fn a_broken_last_sentence_is_left_out() {
    let cut = format!("{SEEN} The toll later rose to 2");
    assert_eq!(open(format!("{{\\rtf1 {cut}")).skipping("cut short")[0].text, SEEN);
    let headers = "200 OK\r\nContent-Type: text/plain\r\nTransfer-Encoding: chunked";
    let chunked = open(make::warc("https://post.example/", headers, format!("4\r\nThe \r\nff\r\n{}", &cut[4..])));
    let abridged = open(format!("{{\"articles\": [{{\"content\": \"{cut}… [+310 chars]\"}}]}}"));
    for opened in [chunked, abridged] {
        assert!(opened.reports[0].text == SEEN && opened.warnings.len() == 1, "{opened:?}");
    }
    let feed = open(format!("<rss><channel><item><description>{SEEN}</description></item><item><description>{cut}"));
    assert!(feed.reports.len() == 1 && feed.skipped[0].contains("entry 2: the feed breaks off"), "{feed:?}");
}
