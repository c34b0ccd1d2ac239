//! What a site's robots.txt asks of crossread (RFC 9309), with the usual extension `Crawl-delay`.

use std::time::Duration;

use robotstxt::{DefaultMatcher, RobotsParseHandler};

const AGENT: &str = "crossread";
const LONGEST_DELAY: f64 = 86_400.0;

#[derive(Debug, Clone, Default)]
pub struct Robots {
    rules: String,
    pub delay: Duration,
}

impl Robots {
    pub fn new(bytes: &[u8]) -> Self {
        let rules = comparable(bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(bytes));
        let mut delays = Delays::default();
        robotstxt::parse_robotstxt(&rules, &mut delays);
        let seconds = if delays.names_us { delays.own } else { delays.everyones };
        Self { rules, delay: Duration::try_from_secs_f64(seconds.min(LONGEST_DELAY)).unwrap_or_default() }
    }

    pub fn allows(&self, url: &str) -> bool {
        let url = url::Url::parse(url).map_or(url.into(), String::from);
        DefaultMatcher::default().one_agent_allowed_by_robots(&self.rules, AGENT, &comparable(url.as_bytes()))
    }
}

/// Paths are compared with all but ASCII escaped, and with no escape for a letter, a digit or one of `-._~`.
fn comparable(mut bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    while let [first, rest @ ..] = bytes {
        let digits = rest.get(..2).filter(|it| *first == b'%' && it.iter().all(u8::is_ascii_hexdigit));
        let escaped = digits.and_then(|it| u8::from_str_radix(std::str::from_utf8(it).ok()?, 16).ok());
        match escaped.unwrap_or(*first) {
            byte if byte.is_ascii_alphanumeric() || b"-._~".contains(&byte) => text.push(byte.into()),
            byte if byte.is_ascii() && escaped.is_none() => text.push(byte.into()),
            byte => text.push_str(&format!("%{byte:02X}")),
        }
        bytes = if escaped.is_some() { &rest[2..] } else { rest };
    }
    text
}

#[derive(Default)]
struct Delays {
    /// The agents of the group that is being read, and whether its rules have begun.
    agents: Vec<String>,
    in_rules: bool,
    names_us: bool,
    own: f64,
    everyones: f64,
}

impl RobotsParseHandler for Delays {
    fn handle_user_agent(&mut self, _: u32, agent: &str) {
        if std::mem::take(&mut self.in_rules) {
            self.agents.clear();
        }
        let agent = agent.split(['/', ' ']).next().unwrap_or(agent);
        self.names_us |= agent.eq_ignore_ascii_case(AGENT);
        self.agents.push(agent.to_ascii_lowercase());
    }

    fn handle_unknown_action(&mut self, _: u32, action: &str, value: &str) {
        let seconds = value.parse().ok().filter(|seconds: &f64| seconds.is_finite());
        let Some(seconds) = seconds.filter(|_| action.eq_ignore_ascii_case("crawl-delay")) else { return };
        self.in_rules = true;
        for (agent, delay) in [(AGENT, &mut self.own), ("*", &mut self.everyones)] {
            if self.agents.iter().any(|named| named == agent) {
                *delay = seconds;
            }
        }
    }

    fn handle_allow(&mut self, _: u32, _: &str) {
        self.in_rules = true;
    }

    fn handle_disallow(&mut self, _: u32, _: &str) {
        self.in_rules = true;
    }

    fn handle_robots_start(&mut self) {}
    fn handle_robots_end(&mut self) {}
    fn handle_sitemap(&mut self, _: u32, _: &str) {}
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn our_own_group_outranks_everyones() {
        let everyone = "\u{FEFF}User-agent: *\r\nDisallow: /café\r\nAllow: /café/open\r\nCrawl-delay: 2.5\r\n\r\n";
        let allowed = |robots: &Robots| {
            ["café/a", "café/open", "paid/a"].map(|path| robots.allows(&format!("https://news.example/{path}")))
        };
        let robots = Robots::new(everyone.as_bytes());
        assert_eq!((allowed(&robots), robots.delay.as_millis()), ([false, true, true], 2500));
        let robots = Robots::new(format!("{everyone}User-agent: Crossread\nDisallow: /paid\n").as_bytes());
        assert_eq!((allowed(&robots), robots.delay.as_millis()), ([true, true, false], 0));
    }

    #[test]
    fn escapes_and_our_version_make_no_difference() {
        let robots =
            Robots::new(b"User-agent: crossread/0.1\nCrawl-delay: 4\nDisallow: /%7ea\nDisallow: /b\nDisallow: /c%2fd");
        let allowed = ["~a", "%62", "c%2Fd", "c/d"].map(|path| robots.allows(&format!("https://news.example/{path}")));
        assert_eq!((allowed, robots.delay.as_secs()), ([false, false, false, true], 4));
    }

    #[test]
    fn nonsense_asks_for_nothing() {
        for bytes in [&b"\xFF\xFE<html>\x80:\n:"[..], b"User-agent: *\nCrawl-delay: -4\nCrawl-delay: NaN", b""] {
            let robots = Robots::new(bytes);
            assert!(robots.allows("https://news.example/a") && robots.delay.is_zero());
        }
    }
}
