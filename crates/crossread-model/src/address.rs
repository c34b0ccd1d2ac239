//! A report's web address: as it may be shown, and as it is known again.

/// How the name of a parameter ends if its value lets someone in.
const SECRET_ENDINGS: [&str; 14] = [
    "token",
    "key",
    "secret",
    "password",
    "passwd",
    "pwd",
    "auth",
    "signature",
    "session",
    "sessionid",
    "sessid",
    "credential",
    "jwt",
    "hmac",
];
const SECRET_NAMES: [&str; 9] =
    ["sig", "sid", "pass", "otp", "ticket", "gift", "authorization", "accesscode", "unlockedarticlecode"];
/// A value this long, of capitals, small letters and digits, is no word and hardly an article's number.
const RANDOM_LENGTH: usize = 32;
const TRACKING_STARTS: [&str; 6] = ["utm_", "mc_", "ns_", "at_", "pk_", "mtm_"];
const TRACKING_NAMES: [&str; 20] = [
    "fbclid", "gclid", "dclid", "msclkid", "yclid", "igshid", "ocid", "cmp", "cmpid", "smid", "smtyp", "ito", "ref",
    "referrer", "xtor", "ncid", "_ga", "partner", "emc", "rss",
];

/// The address without a password, and without the parameters that look like one.
pub fn without_secrets(url: &str) -> String {
    let Some((scheme, rest)) = url.split_once("://") else { return url.into() };
    let authority = &rest[..rest.find(['/', '?', '#']).unwrap_or(rest.len())];
    let rest = &rest[authority.rfind('@').map_or(0, |at| at + 1)..];
    format!("{scheme}://{}", keeping(rest, |name, value| !is_secret(name, value)))
}

/// One form for all the addresses of a page: without the scheme, "www", secrets, and what only tracks its readers.
pub fn page_address(url: &str) -> String {
    let url = without_secrets(url.trim());
    let rest = url.split_once("://").map_or(&*url, |(_, rest)| rest);
    let rest = keeping(rest, |name, _| {
        let name = name.to_ascii_lowercase();
        !TRACKING_NAMES.contains(&&*name) && !TRACKING_STARTS.iter().any(|start| name.starts_with(start))
    });
    let (host, rest) = rest.split_at(rest.find(['/', '?', '#']).unwrap_or(rest.len()));
    let (path, rest) = rest.split_at(rest.find(['?', '#']).unwrap_or(rest.len()));
    [host.to_lowercase().trim_start_matches("www."), path.trim_end_matches('/'), rest].concat()
}

/// With only some of the parameters in its path, its query and its fragment.
fn keeping(url: &str, keeps: impl Fn(&str, &str) -> bool) -> String {
    let (url, fragment) = url.split_once('#').unwrap_or((url, ""));
    let (path, query) = url.split_once('?').unwrap_or((url, ""));
    let kept = |list: &str, between: &str| {
        let pairs = list.split(between).filter(|pair| pair.split_once('=').is_none_or(|(name, it)| keeps(name, it)));
        pairs.collect::<Vec<_>>().join(between)
    };
    let after = |mark: char, part: String| if part.is_empty() { part } else { format!("{mark}{part}") };
    let (path, parameters) = path.split_once(';').unwrap_or((path, ""));
    let rest = [after(';', kept(parameters, ";")), after('?', kept(query, "&")), after('#', kept(fragment, "&"))];
    path.to_owned() + &rest.concat()
}

fn is_secret(name: &str, value: &str) -> bool {
    let name = name.to_ascii_lowercase().replace(['_', '-'], "");
    let has = |class: fn(&u8) -> bool| value.as_bytes().iter().any(class);
    let is_random = value.len() >= RANDOM_LENGTH
        && [u8::is_ascii_uppercase, u8::is_ascii_lowercase, u8::is_ascii_digit].into_iter().all(has)
        && value.matches(['-', '_', '+', '%', '/']).count() * 10 < value.len();
    SECRET_NAMES.contains(&&*name)
        || SECRET_ENDINGS.iter().any(|ending| name.ends_with(ending))
        || (is_random && !name.ends_with("id"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn secrets_go_and_the_rest_stays_as_it_is() {
        for (url, shown) in [
            ("https://ada:p%40ss@post.example/a?id=7&api_key=x1&page=2#top", "https://post.example/a?id=7&page=2#top"),
            ("https://post.example/a;jsessionid=9F?X-Amz-Signature=b3#access_token=c", "https://post.example/a"),
            ("https://post.example/a?t=Zk3Rq8vN1xYb7LmP0sDw4HjC6gTe2UaF", "https://post.example/a"),
            ("https://post.example/@ada?story=Ferry-Sinks-Off-Port-Selwick-14-Dead", ""),
            ("not an address", ""),
        ] {
            assert_eq!(without_secrets(url), if shown.is_empty() { url } else { shown });
        }
    }

    #[test]
    fn a_page_has_one_address_however_it_was_reached() {
        let ways = ["https://WWW.post.example/ferry/?utm_source=feed&id=7", "http://post.example/ferry?id=7&fbclid=x"];
        assert_eq!(ways.map(page_address), ["post.example/ferry?id=7"; 2]);
    }
}
