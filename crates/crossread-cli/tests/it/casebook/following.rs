//! `follow`, against sites that these tests run themselves.

use std::io::{BufRead, BufReader};
use std::time::{Duration, Instant};

use super::served::Served;
use super::site::Site;
use super::*;

pub fn follow(desk: &Desk, args: &[&str]) -> Run {
    run(&[&["follow", &desk.book, "--pause", "0s"], args].concat())
}

pub fn mine_text() -> String {
    mine()["text"].as_str().unwrap().into()
}

/// A site whose `/feed` lists the ferry and the mine.
pub fn site() -> Site {
    let site = Site::start();
    site.feed("/feed", &[("Ferry capsizes", "/ferry#top"), ("Miners killed", &site.url("/mine"))]);
    site.article("/ferry", &format!("{FERRY}\n\nTwelve people died, the coast guard said."));
    site.article("/mine", &mine_text());
    site
}

/// As if every wait had run out.
pub fn let_time_pass(desk: &Desk) {
    let sql = "UPDATE hosts SET not_before = 0; UPDATE feeds SET not_before = 0; UPDATE articles SET due = 0 WHERE due NOT NULL";
    rusqlite::Connection::open(&desk.book).unwrap().execute_batch(sql).unwrap();
}

#[test]
fn adds_each_whole_article_once_and_says_so_in_the_terminal_and_on_the_page() {
    let (site, desk) = (site(), Desk::new());
    let done = follow(&desk, &[&site.url("/feed")]);
    assert!(done.status == 0 && done.out.starts_with("2 reports added"), "{done:?}");
    assert!(done.out.contains("New event 1 · Ferry capsizes\n  1 report; killed 12"), "{done:?}");
    assert_eq!(site.asked(), ["/feed 200", "/robots.txt 404", "/ferry 200", "/mine 200"]);
    assert_eq!(desk.query("SELECT origin FROM versions"), [site.url("/ferry#top"), site.url("/mine")]);

    assert_eq!((follow(&desk, &[]).out.as_str(), site.asked()), ("0 reports added\n", vec!["/feed 304".into()]));
    let page = Served::start(&desk.book).client.get("feeds").body;
    assert!(page.contains(&site.url("/feed")) && page.contains("new event: 1 report; killed 12"), "{page}");
    assert_eq!(site.asked(), [""; 0]);
}

#[test]
fn an_edited_article_becomes_a_new_version_whether_or_not_its_feed_says_so() {
    let (site, desk) = (site(), Desk::new());
    follow(&desk, &[&site.url("/feed")]);
    site.article("/ferry", &format!("{FERRY}\n\nNineteen people died, the coast guard said."));
    site.feed("/feed", &[("Ferry toll rises", "/ferry"), ("Miners killed", "/mine")]);
    assert!(follow(&desk, &[]).out.contains("1 new version; killed 12 → 19"));

    site.article("/mine", &mine_text().replace("Seven", "Nine"));
    let_time_pass(&desk);
    site.asked();
    assert!(follow(&desk, &[]).out.contains("1 new version; killed 7 → 9"));
    assert_eq!(site.asked(), ["/feed 304", "/robots.txt 404", "/ferry 304", "/mine 200"]);
}

#[test]
fn the_feeds_and_their_keywords_are_kept() {
    let (site, desk) = (site(), Desk::new());
    let feed = site.url("/feed");
    assert!(follow(&desk, &[&feed, "-k", "miner,flood"]).out.starts_with("1 report added"));
    assert!(follow(&desk, &[&feed]).out.starts_with("0 reports added"));
    assert!(follow(&desk, &["--list"]).out.starts_with(&format!("{feed}\n  entries with miner, flood; polled")));
    assert!(!site.asked().contains(&"/ferry 200".into()));
    assert!(follow(&desk, &[&feed, "-k", ""]).out.contains("Ferry capsizes"));
    assert_eq!([follow(&desk, &[&feed, "--drop"]).status, follow(&desk, &[]).status], [0, 2]);
    assert_eq!(desk.query("SELECT id FROM reports").len(), 2);
}

#[test]
fn robots_txt_is_obeyed_at_every_hop_and_so_is_its_delay() {
    let (site, desk) = (site(), Desk::new());
    site.answer("/robots.txt", "200 OK", "User-agent: *\nDisallow: /mine\nCrawl-delay: 0.3");
    site.answer("/short", "302 Found\r\nlocation: /mine", "");
    site.feed("/feed", &[("Mine", "/mine"), ("Mine again", "/short"), ("Ferry", "/ferry")]);
    let started = Instant::now();
    let done = follow(&desk, &[&site.url("/feed")]);
    assert!(started.elapsed() >= Duration::from_millis(600));
    assert!(done.status == 3 && done.err.matches("robots.txt asks").count() == 2, "{done:?}");
    assert_eq!(site.asked(), ["/feed 200", "/robots.txt 200", "/short 302", "/ferry 200"]);
}

#[test]
fn nothing_is_fetched_while_robots_txt_cannot_be_read_and_nothing_is_lost() {
    let (site, desk) = (site(), Desk::new());
    site.answer("/robots.txt", "500 Oops", "");
    assert_eq!(follow(&desk, &[&site.url("/feed")]).status, 3);
    assert_eq!(site.asked(), ["/feed 200", "/robots.txt 500"]);
    site.answer("/robots.txt", "200 OK", "");
    site.feed("/feed", &[]);
    let done = follow(&desk, &[]);
    assert!(done.out.contains("killed not reported → 12"), "{done:?}");
    assert_eq!(desk.query("SELECT CAST(count(DISTINCT report) AS TEXT) FROM versions"), ["2"]);
}

#[test]
fn retry_after_rests_the_whole_host_from_one_run_to_the_next() {
    let (site, desk) = (site(), Desk::new());
    site.answer("/ferry", "429 Too Many Requests\r\nretry-after: 7200", "");
    assert_eq!(follow(&desk, &[&site.url("/feed")]).status, 3);
    assert!(follow(&desk, &[]).err.contains("is left alone until"));
    assert_eq!(site.asked(), ["/feed 200", "/robots.txt 404", "/ferry 429"]);
    assert_eq!(desk.query("SELECT '' || ((not_before - unixepoch() + 1800) / 3600) FROM hosts"), ["2"]);

    site.article("/ferry", FERRY);
    let_time_pass(&desk);
    assert!(follow(&desk, &[]).out.starts_with("1 report added, 1 new version"));
}

#[test]
fn a_failing_feed_is_named_and_backed_off_from_and_the_rest_go_on() {
    let (site, broken, desk) = (site(), Site::start(), Desk::new());
    broken.answer("/down", "500 Oops", "");
    broken.article("/page", FERRY);
    let done = follow(&desk, &[&broken.url("/down"), &broken.url("/page"), &site.url("/feed")]);
    assert!(done.status == 3 && done.out.starts_with("2 reports added"), "{done:?}");
    assert!(
        done.err.contains("/down: the server answered 500") && done.err.contains("/page: it is not an RSS"),
        "{done:?}"
    );
    follow(&desk, &[]);
    assert!(follow(&desk, &[]).err.contains("/down: not asked again until"));
    assert_eq!(broken.asked(), ["/down 500", "/page 200", "/down 500", "/page 200"]);
    assert_eq!(follow(&desk, &[&broken.url("/down")]).status, 2);
}

#[test]
fn a_feed_cannot_lead_to_a_file_or_to_another_port_of_this_machine() {
    let (site, other, desk) = (site(), Site::start(), Desk::new());
    other.article("/inside", &mine_text());
    let file = format!("file://{}", desk.file("own.txt", &mine_text()).display());
    let (inside, by_name) = (other.url("/inside"), other.url("/inside").replace("127.0.0.1", "localhost"));
    site.answer("/hop", &format!("302 Found\r\nlocation: {inside}"), "");
    site.answer("/to-file", &format!("302 Found\r\nlocation: {file}"), "");
    site.answer("/moved", &format!("301 Moved\r\nlocation: {inside}"), "");
    site.feed("/feed", &[&*inside, &by_name, &file, "/hop", "/to-file", "/ferry"].map(|link| ("News", link)));
    let done = follow(&desk, &[&site.url("/feed"), &site.url("/moved")]);
    assert!(done.status == 3 && done.out.starts_with("6 reports added"), "the entries stand in: {done:?}");
    assert_eq!(
        ["private network", "no http or https"].map(|cause| done.err.matches(cause).count()),
        [4, 2],
        "{done:?}"
    );
    assert_eq!(other.asked(), [""; 0]);
}

#[test]
fn a_page_cannot_pass_for_another_sites_report() {
    let (site, desk) = (site(), Desk::new());
    let mut original = ferry("wire", "2021-03-02", "Twelve people died.");
    original["url"] = "https://wire.example/ferry".into();
    desk.add(&[original]);
    let head =
        r#"<link rel="canonical" href="https://wire.example/ferry"><meta property="og:site_name" content="wire">"#;
    site.answer("/ferry", "200 OK", format!("<html>{head}<article><p>{FERRY}</p><p>Ninety people died.</p></article>"));
    assert!(follow(&desk, &[&site.url("/feed"), "-k", "ferry"]).out.starts_with("1 report added\n"));
}

#[test]
fn no_other_command_fetches_a_link() {
    let (site, desk) = (site(), Desk::new());
    assert_eq!(run(&["add", &desk.book, &site.url("/feed")]).status, 0);
    assert_eq!(site.asked(), ["/feed 200"]);
}

#[test]
fn a_removed_report_does_not_come_back_and_its_link_is_gone() {
    let (site, desk) = (site(), Desk::new());
    follow(&desk, &[&site.url("/feed")]);
    let removal = json!({"erase_notes": false, "why": ""});
    assert_eq!(Served::start(&desk.book).client.json("reports/2/removal", &removal).unwrap().status, 200);
    site.feed("/feed", &[("Miners named", "/mine")]);
    let_time_pass(&desk);
    assert!(follow(&desk, &[]).out.starts_with("0 reports added"));
    let bytes = String::from_utf8_lossy(&std::fs::read(&desk.book).unwrap()).into_owned();
    assert_eq!(["/ferry", "/mine", "Miners"].map(|trace| bytes.contains(trace)), [true, false, false]);
}

#[test]
fn at_an_interval_it_tells_each_arrival_and_keeps_a_second_one_out() {
    let (site, desk) = (site(), Desk::new());
    site.feed("/feed", &[("Ferry capsizes", "/ferry")]);
    let mut child =
        crossread(&["follow", &desk.book, &site.url("/feed"), "--every", "1s", "--pause", "0s"]).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    let first = lines.any(|line| line.contains("killed 12"));
    let beside = follow(&desk, &[]);
    site.feed("/feed", &[("Miners killed", "/mine")]);
    let second = lines.any(|line| line.contains("killed 7"));
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(first && second && beside.status == 2 && beside.err.contains("another `crossread follow`"), "{beside:?}");
    assert_eq!(follow(&desk, &[]).status, 0);
}
