//! Which proxy a request must take, by the variables that curl reads.

use std::net::IpAddr;

use ipnet::IpNet;
use ureq::Proxy;
use ureq::http::Uri;

use crate::Error;

/// The proxy for an address. A variable that cannot be understood is an error, since going direct could expose its user.
pub fn choose(uri: &Uri, variable: impl Fn(&str) -> Option<String>) -> Result<Option<Proxy>, Error> {
    let set = |name: &str| {
        let value = |name: String| Some((variable(&name).filter(|value| !value.trim().is_empty())?, name));
        value(name.into()).or_else(|| value(name.to_uppercase()))
    };
    let mut names = ["https_proxy", "all_proxy", "http_proxy"];
    if uri.scheme_str() == Some("http") {
        names.reverse();
    }
    let is_exempt = is_loopback(uri) || set("no_proxy").is_some_and(|(hosts, _)| is_among(uri, &hosts));
    let Some((address, name)) = names.into_iter().find_map(set).filter(|_| !is_exempt) else { return Ok(None) };
    Proxy::new(&resolving_names(address.trim())).map(Some).map_err(|_| Error::Proxy(name))
}

/// As in browsers, a proxy is never asked for this machine's own pages.
pub fn is_loopback(uri: &Uri) -> bool {
    let host = uri.host().unwrap_or("").trim_matches(['[', ']']);
    host == "localhost" || host.parse::<IpAddr>().is_ok_and(|address| address.is_loopback())
}

/// Whether a list such as `NO_PROXY` names a host, a domain above it, or a network that it is in.
fn is_among(uri: &Uri, hosts: &str) -> bool {
    let bare = |host: &str| host.trim_matches(['[', ']', '.', '*']).to_ascii_lowercase();
    let host = bare(uri.host().unwrap_or(""));
    let names_it = |entry: &str| match host.parse::<IpAddr>() {
        Ok(address) => entry.parse() == Ok(address) || entry.parse::<IpNet>().is_ok_and(|it| it.contains(&address)),
        Err(_) => host.strip_suffix(entry).is_some_and(|above| above.is_empty() || above.ends_with('.')),
    };
    hosts.trim() == "*" || hosts.split([',', ' ']).map(bare).any(|entry| !entry.is_empty() && names_it(&entry))
}

/// The form of a SOCKS proxy's address that has it look names up, so that no query for one leaves this machine.
fn resolving_names(address: &str) -> String {
    match address.split_once("://").map(|(scheme, rest)| (scheme.to_ascii_lowercase(), rest)) {
        Some((scheme, rest)) if scheme == "socks" || scheme == "socks5" => format!("socks5h://{rest}"),
        Some((scheme, rest)) if scheme == "socks4" => format!("socks4a://{rest}"),
        _ => address.into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn port(url: &str, variables: &[(&str, &str)]) -> Option<u16> {
        let variable = |name: &str| variables.iter().find(|(set, _)| *set == name).map(|(_, value)| value.to_string());
        choose(&url.parse().unwrap(), variable).unwrap().map(|proxy| proxy.port())
    }

    #[test]
    fn a_schemes_own_proxy_comes_first_and_any_is_better_than_none() {
        let all =
            [("http_proxy", "localhost:1"), ("HTTPS_PROXY", "localhost:2"), ("ALL_PROXY", "socks5://localhost:3")];
        assert_eq!([port("http://post.example/", &all), port("https://post.example/", &all)], [Some(1), Some(2)]);
        assert_eq!(port("http://post.example/", &all[1..]), Some(3));
        assert_eq!(port("https://post.example/", &all[..1]), Some(1));
        assert_eq!(port("https://post.example/", &[("ALL_PROXY", "")]), None);
    }

    #[test]
    fn only_listed_hosts_and_this_machine_go_direct() {
        let set = [("ALL_PROXY", "localhost:1"), ("no_proxy", "wire.example, post.example")];
        let hosts = ["post.example", "www.post.example", "[::1]", "outpost.example"];
        assert_eq!(hosts.map(|host| port(&format!("http://{host}/"), &set)), [None, None, None, Some(1)]);
        let set = [("ALL_PROXY", "localhost:1"), ("NO_PROXY", "203.0.113.0/25 .Post.example,2001:db8::/32,113.200")];
        let hosts = ["203.0.113.9", "post.example", "[2001:db8::9]", "203.0.113.200"];
        assert_eq!(hosts.map(|host| port(&format!("http://{host}/"), &set)), [None, None, None, Some(1)]);
    }

    #[test]
    fn lower_case_wins() {
        let set =
            [("HTTPS_PROXY", "localhost:1"), ("https_proxy", "localhost:2"), ("NO_PROXY", "*"), ("no_proxy", "a")];
        assert_eq!(port("https://post.example/", &set), Some(2));
    }
}
