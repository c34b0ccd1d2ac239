//! Where a feed may lead. It is written by a stranger, who must not get to ask the user's own network for anything.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use url::Url;

/// The scheme, host and port of an http or https URL.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Site {
    is_secure: bool,
    host: String,
    port: u16,
}

/// Which addresses a request may go to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    /// Any: it is the host and port that the user named, by a name or an address of their own network.
    Named,
    /// Only those that are [`is_public`], once its name has been looked up.
    Public,
    /// None.
    Barred,
}

impl Site {
    /// `None` for any other scheme.
    pub fn of(url: &str) -> Option<Self> {
        let url = Url::parse(url).ok().filter(|url| matches!(url.scheme(), "http" | "https"))?;
        Some(Self {
            is_secure: url.scheme() == "https",
            host: url.host_str()?.into(),
            port: url.port_or_known_default()?,
        })
    }

    /// Whether a password for the other may go here: to the same site, or to its https.
    pub fn is_within(&self, other: &Self) -> bool {
        self == other || (self.host == other.host && (other.port, self.port, self.is_secure) == (80, 443, true))
    }

    /// "news.example:443"
    pub fn authority(&self) -> String {
        format!("{}:{}", self.host, self.port)
    }

    pub fn robots_url(&self) -> String {
        let (scheme, usual) = if self.is_secure { ("https", 443) } else { ("http", 80) };
        format!("{scheme}://{}/robots.txt", if self.port == usual { self.host.clone() } else { self.authority() })
    }

    pub fn has_host_of(&self, other: &Self) -> bool {
        self.host.trim_start_matches("www.") == other.host.trim_start_matches("www.")
    }

    /// What the host's spelling alone tells. That is all there is to go by where a proxy looks names up.
    pub fn reach(&self, named: &Self) -> Reach {
        let host = self.host.trim_matches(['[', ']']).trim_end_matches('.');
        match host.parse::<IpAddr>() {
            Ok(address) if is_public(address) => Reach::Public,
            Err(_) if is_public_name(host) => Reach::Public,
            _ if (&self.host, self.port) == (&named.host, named.port) => Reach::Named,
            _ => Reach::Barred,
        }
    }
}

impl Reach {
    /// The check on each address that a name is found to have.
    pub fn admits(self) -> fn(IpAddr) -> bool {
        match self {
            Self::Named => |_| true,
            Self::Public => is_public,
            Self::Barred => |_| false,
        }
    }
}

fn is_public_name(host: &str) -> bool {
    const LOCAL: [&str; 5] = ["localhost", "local", "localdomain", "internal", "arpa"];
    let is_plain = host.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '.' | '-' | '_'));
    let is_top_level = |label: &str| label.starts_with(|c: char| c.is_ascii_alphabetic()) && !LOCAL.contains(&label);
    is_plain && host.rsplit_once('.').is_some_and(|(_, last)| is_top_level(last))
}

/// Whether an address is on the internet, and not on this machine or its networks.
fn is_public(address: IpAddr) -> bool {
    match address {
        IpAddr::V4(address) => is_public_v4(address),
        IpAddr::V6(address) => carried_v4(address).map_or_else(|| is_public_v6(address), is_public_v4),
    }
}

fn is_public_v4(address: Ipv4Addr) -> bool {
    let is_special = matches!(
        address.octets(),
        // This network, carriers' shared space, protocol assignments, benchmarks, multicast and beyond.
        [0, ..] | [100, 64..=127, ..] | [192, 0, 0, _] | [198, 18..=19, ..] | [224..=255, ..]
    );
    !(address.is_loopback() || address.is_private() || address.is_link_local() || is_special)
}

/// Global unicast, without Teredo's tunnels.
fn is_public_v6(address: Ipv6Addr) -> bool {
    matches!(address.segments(), [0x2000..=0x3fff, ..]) && !matches!(address.segments(), [0x2001, 0, ..])
}

/// The IPv4 address inside a mapped, NAT64 or 6to4 one.
fn carried_v4(address: Ipv6Addr) -> Option<Ipv4Addr> {
    match address.segments() {
        [0, 0, 0, 0, 0, 0xffff, high, low] | [0x64, 0xff9b, 0, 0, 0, 0, high, low] | [0x2002, high, low, ..] => {
            Some(Ipv4Addr::from(u32::from(high) << 16 | u32::from(low)))
        }
        _ => None,
    }
}

/// These open no socket and look no name up.
#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_addresses_on_the_internet_are_public() {
        let inward = "127.0.0.1 127.8.9.1 0.0.0.0 10.1.2.3 172.16.0.9 172.31.255.1 192.168.1.5 169.254.7.7 100.64.0.9 \
            192.0.0.9 198.18.0.9 224.0.0.9 255.255.255.255 :: ::1 fe80::9 fc00::9 fd12::9 ff02::9 ::10.1.2.3 \
            ::ffff:127.0.0.1 ::ffff:169.254.7.7 64:ff9b::10.1.2.3 2002:c0a8:105::1 2001:0:1::9";
        let outward = "203.0.113.9 172.32.0.9 100.128.0.9 2001:db8::9 ::ffff:203.0.113.9 64:ff9b::203.0.113.9";
        for (addresses, expected) in [(inward, false), (outward, true)] {
            for address in addresses.split(' ') {
                assert_eq!(is_public(address.parse().unwrap()), expected, "{address}");
            }
        }
    }

    fn reach(named: &str, link: &str) -> Option<Reach> {
        Some(Site::of(link)?.reach(&Site::of(named).unwrap()))
    }

    #[test]
    fn only_the_named_host_and_port_may_be_private() {
        let named = "http://10.1.2.3:8080/feed";
        assert_eq!(reach(named, "HTTP://10.1.2.3:8080/story"), Some(Reach::Named));
        assert_eq!(reach(named, "https://news.example/story"), Some(Reach::Public));
        assert_eq!(reach(named, "http://[2001:db8::9]/story"), Some(Reach::Public));
        let hosts = "10.1.2.3 10.1.2.3:8081 10.1.2.4:8080 10.1.2.3:8080@127.0.0.1 localhost LOCALHOST. a.localhost \
            [::1]:8080 [::ffff:10.1.2.3] 2130706433 0x7f.1 0177.0.0.1 127.1 127.0.0.1. printer printer.local";
        for host in hosts.split(' ') {
            assert_eq!(reach(named, &format!("http://{host}/story")), Some(Reach::Barred), "{host}");
        }
    }

    #[test]
    fn a_public_feeds_own_host_cannot_turn_inward() {
        let admits = reach("https://Bücher.example/feed", "https://xn--bcher-kva.example:443/a b").unwrap().admits();
        assert_eq!(
            ["203.0.113.9", "127.0.0.1", "10.1.2.3"].map(|it| admits(it.parse().unwrap())),
            [true, false, false]
        );
    }

    #[test]
    fn only_http_and_https_are_sites() {
        for link in ["file:///story.txt", "ftp://news.example/a", "javascript:a()", "data:,a", "/story"] {
            assert_eq!(Site::of(link), None, "{link}");
        }
        assert_eq!(Site::of("https://news.example/a?b").unwrap().robots_url(), "https://news.example/robots.txt");
    }
}
