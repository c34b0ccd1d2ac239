//! Refuses addresses at the moment of connecting, so that a name cannot mean one when checked and another when used.

use std::net::IpAddr;

use ureq::config::Config;
use ureq::http::Uri;
use ureq::unversioned::resolver::{DefaultResolver, ResolvedSocketAddrs, Resolver};
use ureq::unversioned::transport::{DefaultConnector, NextTimeout};
use ureq::{Agent, Error};

/// Whether an address may be connected to.
pub type Admits = fn(IpAddr) -> bool;

pub fn agent(config: Config, admits: Admits) -> Agent {
    Agent::with_parts(config, DefaultConnector::new(), Guard(admits))
}

#[derive(Debug)]
struct Guard(Admits);

impl Resolver for Guard {
    fn resolve(&self, uri: &Uri, config: &Config, timeout: NextTimeout) -> Result<ResolvedSocketAddrs, Error> {
        let found = DefaultResolver::default().resolve(uri, config, timeout)?;
        if found.iter().all(|address| self.0(address.ip())) {
            Ok(found)
        } else {
            Err(Error::Other(Box::new(crate::Error::Barred)))
        }
    }
}

#[cfg(test)]
mod tests {
    use std::net::TcpListener;
    use std::time::Duration;

    use crate::{Client, Error, Patience};

    #[test]
    fn a_name_for_a_refused_address_is_never_connected_to() {
        let server = TcpListener::bind("127.0.0.1:0").unwrap();
        server.set_nonblocking(true).unwrap();
        let wait = Duration::from_secs(20);
        let client = Client { user_agent: "test", connect: wait, patience: Patience::InAll(wait) };
        let url = format!("http://localhost:{}/", server.local_addr().unwrap().port());
        assert!(matches!(client.get_once(&url, &[], |address| !address.is_loopback()), Err(Error::Barred)));
        assert!(server.accept().is_err());
    }
}
