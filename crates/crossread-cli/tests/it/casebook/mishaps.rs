//! Processes that are killed while they write, and a disk that fills.

use std::collections::HashSet;
use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use super::served::{Client, Served};
use super::site::Site;
use super::*;

/// A new casebook is begun this often, so that the last round costs what the first does.
const ROUNDS_PER_FILE: usize = 12;

/// What was answered with success, and must therefore last.
#[derive(Default)]
struct Acknowledged {
    notes: Vec<String>,
    texts: Vec<String>,
    removed: Vec<String>,
}

impl Acknowledged {
    fn len(&self) -> usize {
        self.notes.len() + self.texts.len() + self.removed.len()
    }
}

fn notice(name: &str) -> String {
    format!("A bus left the road near {name}ville, killing nine people, {name} police said. Marker {name}x.")
}

/// Makes one write through the server: a note, a pasted report, or once in a round a removal.
fn write(client: &Client, round: usize, turn: usize, acknowledged: &mut Acknowledged) -> std::io::Result<()> {
    let (answer, list, what) = if turn == 3 {
        // The file began with one report at risk for each round, after the ferry and the mine.
        let number = round % ROUNDS_PER_FILE;
        let removal = json!({"erase_notes": false, "why": ""});
        let answer = client.json(&format!("reports/{}/removal", 3 + number), &removal)?;
        (answer, &mut acknowledged.removed, format!("Risk{number:02}"))
    } else if (round / 2 + turn).is_multiple_of(2) {
        let note = format!("note {round}.{turn}");
        (client.note(1, &note)?, &mut acknowledged.notes, note)
    } else {
        let text = notice(&format!("Pasted{round}n{turn}"));
        (client.paste(&text)?, &mut acknowledged.texts, text)
    };
    assert_eq!(answer.status, 200, "{answer:?}");
    list.push(what);
    Ok(())
}

fn assert_whole(desk: &Desk, acknowledged: &Acknowledged) {
    // The first to open the file after the kill is crossread itself.
    let readings = printed(&["read", &desk.book]);
    let texts: HashSet<_> = readings.iter().map(|reading| reading["text"].as_str().unwrap()).collect();
    let notes = desk.query("SELECT why FROM decisions WHERE why NOT NULL");
    assert_eq!(acknowledged.texts.iter().find(|text| !texts.contains(text.as_str())), None);
    assert_eq!(acknowledged.notes.iter().find(|note| !notes.contains(note)), None);
    let bytes = String::from_utf8_lossy(&std::fs::read(&desk.book).unwrap()).into_owned();
    assert_eq!(acknowledged.removed.iter().find(|name| bytes.contains(*name)), None);

    assert_eq!(desk.query("PRAGMA integrity_check"), ["ok"]);
    assert_eq!(desk.query("PRAGMA foreign_key_check"), [""; 0]);
    assert_eq!(desk.query("SELECT '' || sum(reports) FROM cache_totals"), [readings.len().to_string()]);
}

/// The journal appears when a write begins, and gets its first byte just before the file itself is changed.
fn is_committing(journal: &Path) -> bool {
    let mut first = [0];
    File::open(journal).and_then(|mut file| file.read_exact(&mut first)).is_ok() && first != [0]
}

/// A casebook with the ferry, the mine, and a report to remove in each round.
fn desk_at_risk() -> Desk {
    let desk = Desk::filled();
    for n in 0..ROUNDS_PER_FILE {
        desk.add(&[json!({"text": notice(&format!("Risk{n:02}"))})]);
    }
    assert_eq!(desk.query("SELECT '' || max(report) FROM versions"), [(2 + ROUNDS_PER_FILE).to_string()]);
    desk
}

/// `CROSSREAD_KILLS=1000` asks for more rounds.
fn rounds(usual: usize) -> usize {
    std::env::var("CROSSREAD_KILLS").map_or(usual, |kills| kills.parse().unwrap())
}

/// Each round kills `serve` and `add` together.
#[test]
fn no_acknowledged_write_is_lost_when_the_process_is_killed() {
    let rounds = rounds(36);
    let mut random = fastrand::Rng::with_seed(7);
    let (fresh, desk) = (desk_at_risk(), Desk::new());
    let journal = PathBuf::from(format!("{}-journal", desk.book));
    let (mut acknowledged, mut in_a_write, mut in_a_commit, mut writes) = (Acknowledged::default(), 0, 0, 0);
    for round in 0..rounds {
        if round.is_multiple_of(ROUNDS_PER_FILE) {
            std::fs::copy(&fresh.book, &desk.book).unwrap();
            writes += std::mem::take(&mut acknowledged).len();
        }
        let batch: Vec<_> = (0..5).map(|n| notice(&format!("Added{round}n{n}"))).collect();
        let input =
            desk.file("batch.jsonl", &lines(&batch.iter().map(|text| json!({"text": text})).collect::<Vec<_>>()));

        let served = Served::start(&desk.book);
        let (client, calm) = (served.client.clone(), random.usize(..5));
        (0..calm).for_each(|turn| write(&client, round, turn, &mut acknowledged).unwrap());
        let mut adding = crossread(&["add", &desk.book, input.to_str().unwrap()]).spawn().unwrap();
        std::thread::scope(|scope| {
            // The server is the quicker to begin a write, so every other round is left to `add`.
            if round.is_multiple_of(2) {
                scope.spawn(|| (calm..).try_for_each(|turn| write(&client, round, turn, &mut acknowledged)));
            }
            // Half of the kills aim at the commit, which is brief. The delays span decades, to suit any machine.
            let at_commit = random.bool();
            while !(if at_commit { is_committing(&journal) } else { journal.exists() })
                && adding.try_wait().unwrap().is_none()
            {
                sleep(Duration::from_micros(100));
            }
            sleep(Duration::from_micros(20).mul_f64(if at_commit { 100_f64 } else { 5000_f64 }.powf(random.f64())));
            adding.kill().unwrap();
            drop(served);
        });
        if !adding.wait_with_output().unwrap().stdout.is_empty() {
            acknowledged.texts.extend(batch);
        }
        in_a_write += usize::from(journal.exists());
        in_a_commit += usize::from(is_committing(&journal));
        assert_whole(&desk, &acknowledged);
        // A journal that was cut off before its first entry is ignored, and stays until the next write.
        let _ = std::fs::remove_file(&journal);
    }
    writes += acknowledged.len();
    println!("{rounds} kills, {in_a_write} in a write, {in_a_commit} in its commit; {writes} acknowledged, none lost");
    assert!(in_a_write > 0 && writes > 0);
}

/// Kills a process in or soon after its write of this number, and says whether it was in one.
fn kill_in_write(mut child: Child, desk: &Desk, number: usize, random: &mut fastrand::Rng) -> bool {
    let journal = PathBuf::from(format!("{}-journal", desk.book));
    for is_writing in [true, false].into_iter().cycle().take(2 * number + 1) {
        while journal.exists() != is_writing && child.try_wait().unwrap().is_none() {
            sleep(Duration::from_micros(50));
        }
    }
    sleep(Duration::from_micros(10).mul_f64(1000_f64.powf(random.f64())));
    child.kill().unwrap();
    child.wait().unwrap();
    journal.exists()
}

#[test]
fn a_migration_that_is_killed_leaves_one_format_or_the_other_with_every_row() {
    const ROWS: &str = "SELECT text FROM versions UNION ALL SELECT who || action || coalesce(why, '') FROM decisions";
    let (mut random, mut unmigrated) = (fastrand::Rng::with_seed(7), 0);
    for _ in 0..rounds(16) {
        let desk = Desk::new();
        std::fs::copy(crate::root().join("crates/crossread-casebook/tests/fixtures/format-1.casebook"), &desk.book)
            .unwrap();
        let (rows, events) = (desk.query(ROWS), printed(&["stories", &desk.book]));
        let was_writing = kill_in_write(crossread(&["follow", &desk.book]).spawn().unwrap(), &desk, 0, &mut random);
        assert_eq!(printed(&["stories", &desk.book]), events);
        let layout = "SELECT user_version || ' ' || (SELECT count(*) FROM sqlite_schema WHERE name = 'feeds') FROM pragma_user_version";
        let layout = desk.query(layout).remove(0);
        assert!(layout == "1 0" || layout == "3 1", "{layout}");
        unmigrated += usize::from(was_writing && layout == "1 0");
        assert!(run(&["follow", &desk.book]).err.contains("it follows no feed yet"));
        assert_eq!(desk.query(ROWS), rows);
        assert_whole(&desk, &Acknowledged::default());
    }
    println!("{} kills, {unmigrated} within the migration", rounds(16));
    assert!(unmigrated > 0);
}

#[test]
fn a_follow_that_is_killed_loses_and_doubles_nothing() {
    let (site, desk) = (Site::start(), Desk::filled());
    let (mut random, mut in_a_write, mut texts) = (fastrand::Rng::with_seed(7), 0, Vec::new());
    let feed = site.url("/feed");
    for round in 0..rounds(16) {
        let names = [0, 1, 2].map(|n| format!("Fetched{round}n{n}"));
        let links = names.clone().map(|name| format!("/{name}"));
        for (name, link) in names.iter().zip(&links) {
            texts.push(notice(name));
            site.article(link, &notice(name));
        }
        site.feed("/feed", &links.each_ref().map(|link| ("Bus crash", link.as_str())));
        let child = crossread(&["follow", &desk.book, &feed, "--pause", "0s"]).spawn().unwrap();
        in_a_write += usize::from(kill_in_write(child, &desk, random.usize(..7), &mut random));
        let done = super::following::follow(&desk, &[&feed]);
        assert_eq!(done.status, 0, "{done:?}");
        assert_eq!(desk.query("SELECT text FROM versions WHERE report > 2 ORDER BY key"), texts);
        assert_eq!(desk.query("SELECT '' || count(*) FROM arrivals"), [texts.len().min(1000).to_string()]);
    }
    println!("{} kills, {in_a_write} in a write; {} articles, each once", rounds(16), texts.len());
    assert_whole(&desk, &Acknowledged { texts, ..Acknowledged::default() });
    assert!(in_a_write > 0);
}

#[test]
fn a_removal_that_found_no_room_to_finish_lets_the_casebook_open_and_is_finished_later() {
    let desk = Desk::filled();
    desk.add(&[json!({"text": "Rain fell on the harbour all night."})]);
    // So many pages that the journal's few bytes for each outweigh the pages that the removal frees.
    desk.query("INSERT INTO settings (name, value) VALUES ('ballast', hex(zeroblob(12000000))) RETURNING name");
    let due = || desk.query("SELECT value FROM settings WHERE name = 'scrub due'").len();
    // Writing the file anew needs a journal that is larger than the file.
    let served = Served::of(with_room(&desk, 1, &["serve", &desk.book]));
    let answer = served.client.json("reports/2/removal", &json!({"erase_notes": false, "why": ""})).unwrap();
    assert!(answer.status == 507 && answer.body.contains("The report is removed"), "{answer:?}");
    drop(served);

    let served = Served::of(with_room(&desk, 1, &["serve", &desk.book]));
    let list = served.client.get("").body;
    assert!(list.contains("2 events from 2 reports") && list.contains("Traces of a removed report") && due() == 1);
    drop(served);
    assert!(!Served::start(&desk.book).client.get("").body.contains("Traces") && due() == 0);
    assert_whole(&desk, &Acknowledged { removed: vec!["Kestrel".into()], ..Acknowledged::default() });
}

/// The command, on a disk that has room for the casebook as it is and little more.
fn cramped(desk: &Desk, args: &[&str]) -> Command {
    with_room(desk, 64, args)
}

/// No file may be more than so many blocks larger than the casebook is.
fn with_room(desk: &Desk, blocks: u64, args: &[&str]) -> Command {
    let blocks = std::fs::metadata(&desk.book).unwrap().len() / 512 + blocks;
    let mut command = Command::new("sh");
    let script = format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$0\" \"$@\"");
    command.args(["-c", &script, env!("CARGO_BIN_EXE_crossread")]).args(args);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

#[test]
fn a_full_disk_gives_a_clear_error_and_leaves_the_file_intact() {
    let desk = Desk::filled();
    let before = std::fs::read(&desk.book).unwrap();
    let long = "Rain fell on the harbour all night. ".repeat(12_000);

    let done = feed(&mut cramped(&desk, &["add", &desk.book, "-"]), &long);
    assert!(done.status == 2 && done.out.is_empty(), "{done:?}");
    assert!(done.err.contains("desk.casebook: the disk is full"), "{done:?}");
    assert!(before == std::fs::read(&desk.book).unwrap());

    let served = Served::of(cramped(&desk, &["serve", &desk.book]));
    let answer = served.client.paste(&long).unwrap();
    assert!(answer.status == 507 && answer.body.contains("The disk is full"), "{}", answer.head);
    assert!(answer.body.contains(long.trim()), "what was pasted stays in the form");
    assert!(before == std::fs::read(&desk.book).unwrap());
    assert_eq!(served.client.note(1, "There is room for this").unwrap().status, 200);

    assert_eq!(feed(&mut crossread(&["add", &desk.book, "-"]), &long).status, 0);
    assert_whole(&desk, &Acknowledged::default());
}
