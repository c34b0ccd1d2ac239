//! Fetching obeys the proxy variables. The proxy is a server that the test starts.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};

use crate::{Run, crossread, feed};

/// Fetches a page of the proxy's own port, and gives what `proxy` made of the connection, with the host that was asked for.
fn through(variable: &str, scheme: &str, proxy: fn(&mut TcpStream) -> String) -> (Run, String, String) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = listener.local_addr().unwrap().port();
    let server = std::thread::spawn(move || proxy(&mut listener.accept().unwrap().0));
    // This name is not exempt from the proxy as "localhost" is, yet leads nowhere else.
    let host = format!("post.localhost:{port}");
    let mut command = crossread(&["read", &format!("http://{host}/ferry?page=2"), "--format", "jsonl"]);
    let done = feed(command.env_clear().env(variable, format!("{scheme}127.0.0.1:{port}")), "");
    // If crossread never came, this ends the wait.
    drop(TcpStream::connect(("127.0.0.1", port)));
    (done, server.join().unwrap_or_default(), host)
}

/// Answers one request, and gives its head.
fn serve(stream: &mut TcpStream) -> String {
    let lines = BufReader::new(&*stream).lines().map_while(Result::ok).take_while(|line| !line.is_empty());
    let request = lines.collect::<Vec<_>>().join("\n");
    let _ = stream.write_all(b"HTTP/1.1 200 OK\r\nContent-Length: 10\r\n\r\nNine died.");
    request
}

/// Speaks SOCKS 5 (RFC 1928), and gives the name that it was asked to reach.
fn socks(stream: &mut TcpStream) -> String {
    let take = |mut stream: &TcpStream, count: u8| {
        let mut bytes = vec![0; count.into()];
        stream.read_exact(&mut bytes).map(|()| bytes).unwrap()
    };
    let greeting = take(stream, 2);
    assert_eq!(greeting[0], 5);
    take(stream, greeting[1]);
    stream.write_all(&[5, 0]).unwrap();
    let request = take(stream, 5);
    assert_eq!(request[3], 3, "an address was sent in place of the name");
    let name = String::from_utf8(take(stream, request[4])).unwrap();
    take(stream, 2);
    stream.write_all(&[5, 0, 0, 1, 0, 0, 0, 0, 0, 0]).unwrap();
    serve(stream);
    name
}

#[test]
fn plain_http_is_asked_of_the_proxy_by_its_whole_url() {
    let (done, request, host) = through("HTTP_PROXY", "http://desk:invented@", serve);
    assert!(done.out.contains("\"text\":\"Nine died.\""), "{done:?}");
    assert!(request.starts_with(&format!("GET http://{host}/ferry?page=2 HTTP/1.1\n")), "{request}");
    assert!(request.contains("proxy-authorization: Basic ZGVzazppbnZlbnRlZA=="), "{request}");
}

#[test]
fn a_socks_proxy_is_used_and_looks_the_name_up() {
    for scheme in ["socks5://", "socks5h://"] {
        let (done, name, _) = through("ALL_PROXY", scheme, socks);
        assert!(done.out.contains("Nine died.") && name == "post.localhost", "{name}: {done:?}");
    }
}

#[test]
fn nothing_is_sent_past_a_proxy_that_is_not_understood() {
    let (done, request, _) = through("ALL_PROXY", "tor://", serve);
    assert!(done.status == 2 && done.err.contains("ALL_PROXY does not name") && request.is_empty(), "{done:?}");
}
