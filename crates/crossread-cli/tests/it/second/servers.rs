//! What is sent and where, what is kept, and the ways in which servers fail.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

use serde_json::{Value, json};

use super::mock::{Asked, Mock, Response, answer, completion, toll};
use super::{ARMY, REBELS, User, lines, twelve};
use crate::feed;

const KEY: &str = "invented-key-4471";

fn good(asked: &Asked) -> Response {
    completion(&answer(twelve(asked)).to_string())
}

fn refusal(status: &str, message: &str) -> Response {
    (status.into(), json!({"error": {"message": message}}))
}

/// Events that share nothing, each with one count.
fn events() -> String {
    lines(&[
        ARMY,
        "Nine miners died in a gas leak at the Orlen salt mine in Peru.",
        "A ferry sank off Bergen, Norway, drowning 44 pilgrims.",
    ])
}

fn first_mark(_: &Asked) -> Response {
    completion(&answer(json!({"killed": toll(1)})).to_string())
}

#[test]
fn a_rerun_is_the_same_and_asks_nothing_whatever_the_ids_the_order_and_the_copies() {
    let (user, mock) = (User::new(), Mock::labelling(twelve));
    let (first, _) = user.compare(&mock, &[ARMY, REBELS]);
    assert!(first.err.contains("answered 1 request: 90,000 tokens read, 70 written"), "{}", first.err);
    let asked = mock.asked();
    assert!(asked[0].head.starts_with("post /v1/chat/completions ") && !asked[0].head.contains("authorization"));
    assert_eq!([&asked[0].body["model"], &asked[0].body["response_format"]["type"]], ["mock-7b", "json_schema"]);
    let (again, _) = user.compare(&mock, &[ARMY, REBELS]);
    let (_, shuffled) = user.compare(&mock, &[REBELS, ARMY, ARMY]);
    assert_eq!((again.out, again.err, mock.asked().len()), (first.out, String::new(), 0));
    assert_eq!(shuffled["record"]["killed"]["best"], 12);
}

#[test]
fn a_pile_goes_on_where_it_stopped() {
    let fails =
        Mock::start(|asked, _| if asked.reports().contains("ferry") { completion("No.") } else { first_mark(asked) });
    let (user, works) = (User::new(), Mock::start(|asked, _| first_mark(asked)));
    let stopped = feed(&mut user.asking(&fails, &["stories", "-", "-f", "jsonl"]), &events());
    assert!(stopped.status == 3 && stopped.err.contains("only the built-in reader has read c: "), "{}", stopped.err);
    assert_eq!(stopped.out.lines().filter(|line| line.contains("only the built-in reader")).count(), 1);
    assert_eq!(feed(&mut user.asking(&works, &["stories", "-"]), &events()).status, 0);
    assert_eq!((fails.asked().len(), works.asked().len()), (3, 1));
}

#[test]
fn no_more_requests_are_open_than_were_allowed() {
    let (open, most) = (Arc::new(AtomicUsize::new(0)), Arc::new(AtomicUsize::new(0)));
    let seen = most.clone();
    let mock = Mock::start(move |asked, _| {
        most.fetch_max(open.fetch_add(1, SeqCst) + 1, SeqCst);
        std::thread::sleep(std::time::Duration::from_millis(100));
        open.fetch_sub(1, SeqCst);
        first_mark(asked)
    });
    feed(&mut User::new().asking(&mock, &["stories", "-", "--reader-requests", "1"]), &events());
    assert_eq!((mock.asked().len(), seen.load(SeqCst)), (3, 1));
}

#[test]
fn the_answers_to_a_batch_give_what_the_server_does() {
    let (user, mock) = (User::new(), Mock::labelling(twelve));
    let (served, _) = user.compare(&mock, &[ARMY, REBELS]);
    let printed = feed(&mut user.command(&["ask", "-", "--reader-model", "mock-7b"]), &lines(&[ARMY, REBELS])).out;
    let request: Value = serde_json::from_str(&printed).unwrap();
    assert_eq!([&request["method"], &request["url"]], ["POST", "/v1/chat/completions"]);
    let asked = mock.asked().remove(0);
    assert_eq!(request["body"]["messages"], asked.body["messages"]);
    let mut body = good(&asked).1;
    body["model"] = json!("mock-7b");
    let line =
        json!({"custom_id": request["custom_id"], "response": {"status_code": 200, "body": body}, "error": null});
    std::fs::write(user.path("out.jsonl"), format!("\u{feff}{line}\r\nbroken\r\n")).unwrap();
    let args = ["compare", "-", "-f", "json", "--answers", &user.path("out.jsonl")];
    let answered = feed(&mut user.command(&args), &lines(&[ARMY, REBELS]));
    assert_eq!((answered.status, &answered.out), (0, &served.out));
    assert!(answered.err.contains("1 line passed over as no answer, from line 2"), "{}", answered.err);
    let lacking = feed(&mut user.command(&args), &lines(&[ARMY]));
    assert!(lacking.status == 3 && lacking.err.contains("have none for its request"), "{lacking:?}");
    std::fs::write(user.path("out.jsonl"), printed).unwrap();
    assert_eq!(feed(&mut user.command(&args), &lines(&[ARMY])).status, 2);
    assert_eq!(feed(&mut user.command(&["ask", "-", "--stories"]), &events()).out.lines().count(), 3);
}

#[test]
fn nothing_is_sent_without_the_flag() {
    let (user, mock) = (User::new(), Mock::labelling(twelve));
    let mut command = user.command(&["compare", "-"]);
    for name in ["CROSSREAD_READER", "CROSSREAD_READER_URL", "OPENAI_BASE_URL", "OLLAMA_HOST"] {
        command.env(name, mock.url());
    }
    assert_eq!(feed(command.env("CROSSREAD_READER_KEY", KEY), &lines(&[ARMY])).status, 0);
    assert!(mock.asked().is_empty() && user.0.path().read_dir().unwrap().next().is_none());
}

#[test]
fn the_key_goes_to_the_endpoint_alone_and_is_never_kept_or_printed() {
    let elsewhere = Mock::labelling(twelve);
    let moved = format!("307 Moved\r\nlocation: {}/chat/completions", elsewhere.url());
    let servers = [
        Mock::labelling(twelve),
        Mock::start(|_, _| refusal("401 Unauthorized", &format!("{KEY} is wrong"))),
        Mock::start(move |_, _| refusal(&moved, "")),
    ];
    for (mock, status) in servers.iter().zip([0, 3, 3]) {
        let user = User::new();
        let mut command = user.asking(mock, &["compare", "-", "-f", "json"]);
        let done = feed(command.env("CROSSREAD_READER_KEY", KEY).env("OPENAI_API_KEY", "another"), &lines(&[ARMY]));
        assert!(done.status == status && !done.out.contains(KEY) && !done.err.contains(KEY), "{done:?}");
        assert!(mock.asked()[0].head.contains(&format!("authorization: bearer {KEY}")));
        let kept = std::fs::read_dir(user.path("crossread/answers")).unwrap();
        let kept: Vec<_> = kept.map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap()).collect();
        assert!(kept.len() == usize::from(status == 0) && !kept.concat().contains(KEY));
    }
    assert!(elsewhere.asked().is_empty());
}

#[test]
fn another_machine_is_named_first_and_reached_through_the_proxy() {
    let (user, proxy) = (User::new(), Mock::labelling(twelve));
    // This name is not known for this machine, yet leads nowhere else.
    let host = format!("post.localhost:{}", proxy.port);
    let mut command = user.command(&["compare", "-", "--reader", &format!("http://{host}"), "--reader-model", "m"]);
    let done = feed(command.env("http_proxy", format!("http://127.0.0.1:{}", proxy.port)), &lines(&[ARMY]));
    assert!(
        done.err.starts_with(&format!("crossread: sending the reports' text to {host}, unencrypted\n")),
        "{done:?}"
    );
    assert!(proxy.asked()[0].head.starts_with(&format!("post http://{host}/v1/chat/completions ")));
}

#[test]
fn an_event_that_fails_is_named_and_left_to_the_built_in_reader() {
    fn ended(reason: &str, message: Value) -> Response {
        ("200 OK".into(), json!({"choices": [{"message": message, "finish_reason": reason}]}))
    }
    type Case = (fn(&Asked) -> Response, &'static str);
    let cases: [Case; 7] = [
        (|_| ended("length", json!({"content": "{\"kind\": \"bom"})), "was cut off"),
        (|_| ended("stop", json!({"content": null, "refusal": "I cannot."})), "refused"),
        (|_| completion("{\"killed\": 500}"), "not in the form"),
        (|_| ("200 OK".into(), json!("a page")), "not in the form"),
        (|_| refusal("429 Too Many Requests\r\nretry-after: 0", ""), "still busy"),
        (|_| refusal("400 Bad Request", "exceeds the context size"), "too long for the model's context"),
        (
            |asked| {
                let (status, mut body) = good(asked);
                body["usage"]["prompt_tokens"] = json!(512);
                (status, body)
            },
            "OLLAMA_CONTEXT_LENGTH",
        ),
    ];
    for (respond, cause) in cases {
        let (done, comparison) = User::new().compare(&Mock::start(move |asked, _| respond(asked)), &[ARMY]);
        assert!(done.status == 3 && done.err.contains("has read a: ") && done.err.contains(cause), "{}", done.err);
        assert_eq!((&comparison["record"]["killed"]["best"], &comparison["read_by"]), (&json!(12), &json!([])));
    }
}

#[test]
fn a_server_that_never_answers_is_given_up() {
    let mock = Mock::start(|_, _| {
        loop {
            std::thread::park();
        }
    });
    let done = feed(&mut User::new().asking(&mock, &["compare", "-", "--reader-timeout", "1"]), &lines(&[ARMY]));
    assert!(done.status == 3 && done.err.contains("did not answer in time"), "{done:?}");
}

#[test]
fn a_busy_server_a_fussy_one_and_a_thinking_model_are_borne_with() {
    let mock = Mock::start(|asked, before| {
        match ["response_format", "temperature"].into_iter().find(|it| asked.body.get(it).is_some()) {
            _ if before == 0 => refusal("429 Too Many Requests\r\nretry-after: 0", ""),
            Some(field) => refusal("400 Bad Request", &format!("{field} is not supported")),
            None => completion(&format!("<think>Is it {{12}}?</think>\n```json\n{}\n```", answer(twelve(asked)))),
        }
    });
    let (done, comparison) = User::new().compare(&mock, &[ARMY]);
    assert_eq!((done.status, &comparison["read_by"], mock.asked().len()), (0, &json!(["mock-7b"]), 4));
}

#[test]
fn an_event_that_exceeds_the_context_is_split() {
    let mock = Mock::start(|asked, _| match asked.reports().contains("\nR2 ") {
        true => refusal("400 Bad Request", "the request exceeds the available context size"),
        false => first_mark(asked),
    });
    let user = User::new();
    let (done, comparison) = user.compare(&mock, &[ARMY, REBELS]);
    assert_eq!((done.status, &comparison["record"]["killed"]["sure"]), (0, &json!(false)));
    mock.asked();
    assert_eq!((user.compare(&mock, &[ARMY, REBELS]).0.out, mock.asked().len()), (done.out, 0));

    let long = |text: &str, times| text.to_owned() + &" The road was shut.".repeat(times);
    let requests =
        |texts: &[&str]| feed(&mut user.command(&["ask", "-", "--reader-context", "4096"]), &lines(texts)).out;
    assert_eq!(requests(&[&long(ARMY, 70), &long(REBELS, 70)]).lines().count(), 2);
    let cut = requests(&[&long(ARMY, 2000)]);
    assert!(cut.lines().count() == 1 && cut.len() < 4 * 4096, "{}", cut.len());
}

#[test]
fn a_part_that_has_only_a_lower_bound_is_behind_one_that_counts_more() {
    let mock = Mock::start(|asked, _| match asked.reports().contains("\nR2 ") {
        true => refusal("400 Bad Request", "the request exceeds the available context size"),
        false => first_mark(asked),
    });
    let report =
        |id, day, toll| json!({"id": id, "published": day, "text": format!("A bomb in Quetta killed {toll} people.")});
    let reports = format!("{}\n{}", report("a", "2031-03-05", "84"), report("b", "2031-03-06", "more than 70"));
    let done = feed(&mut User::new().asking(&mock, &["compare", "-", "-f", "json"]), &reports);
    assert_eq!(serde_json::from_str::<Value>(&done.out).unwrap()["record"]["killed"]["best"], 84);
}
