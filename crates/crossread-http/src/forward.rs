//! Plain http through an HTTP proxy, asked for by its whole URL (RFC 9112, 3.2.2).
//!
//! ureq would open a tunnel with `CONNECT`, which most proxies allow only to port 443.

use base64::prelude::{BASE64_STANDARD, Engine};
use ureq::config::Config;
use ureq::http::Uri;
use ureq::unversioned::resolver::DefaultResolver;
use ureq::unversioned::transport::{Buffers, ConnectionDetails, Connector, DefaultConnector, NextTimeout, Transport};
use ureq::{Agent, Error, Proxy, ProxyProtocol};

pub fn is_due(uri: &Uri, proxy: &Proxy) -> bool {
    uri.scheme_str() == Some("http") && matches!(proxy.protocol(), ProxyProtocol::Http | ProxyProtocol::Https)
}

/// The value of `Proxy-Authorization`.
pub fn credentials(proxy: &Proxy) -> Option<String> {
    let pair = format!("{}:{}", proxy.username()?, proxy.password().unwrap_or(""));
    Some(format!("Basic {}", BASE64_STANDARD.encode(pair)))
}

/// An agent for one request. `direct` is `config` without its proxy, for the way to the proxy itself.
pub fn agent(config: Config, direct: Config, proxy: Proxy) -> Agent {
    Agent::with_parts(config, ToProxy { direct, proxy }, DefaultResolver::default())
}

#[derive(Debug)]
struct ToProxy {
    direct: Config,
    proxy: Proxy,
}

impl Connector for ToProxy {
    type Out = WholeUrl;

    fn connect(&self, details: &ConnectionDetails<'_>, _: Option<()>) -> Result<Option<WholeUrl>, Error> {
        let to_proxy = ConnectionDetails {
            uri: self.proxy.uri(),
            addrs: details.resolver.resolve(self.proxy.uri(), &self.direct, details.timeout)?,
            config: &self.direct,
            current_time: details.current_time.clone(),
            run_connector: details.run_connector.clone(),
            register_shutdown: details.register_shutdown.clone(),
            ..*details
        };
        let port = details.uri.port().map_or(String::new(), |port| format!(":{port}"));
        let origin = format!("http://{}{port}", details.uri.host().unwrap_or(""));
        Ok(DefaultConnector::new().connect(&to_proxy, None)?.map(|inner| WholeUrl { inner, origin }))
    }
}

/// Puts the origin before the path in the first line that is sent.
#[derive(Debug)]
struct WholeUrl {
    inner: Box<dyn Transport>,
    origin: String,
}

impl Transport for WholeUrl {
    fn transmit_output(&mut self, amount: usize, timeout: NextTimeout) -> Result<(), Error> {
        let origin = std::mem::take(&mut self.origin);
        let output = self.inner.buffers().output();
        let path = output[..amount].iter().position(|&byte| byte == b'/').unwrap_or(0);
        if amount + origin.len() > output.len() {
            return Err(Error::BadUri("too long".into()));
        }
        output.copy_within(path..amount, path + origin.len());
        output[path..path + origin.len()].copy_from_slice(origin.as_bytes());
        self.inner.transmit_output(amount + origin.len(), timeout)
    }

    fn buffers(&mut self) -> &mut dyn Buffers {
        self.inner.buffers()
    }

    fn await_input(&mut self, timeout: NextTimeout) -> Result<bool, Error> {
        self.inner.await_input(timeout)
    }

    fn is_open(&mut self) -> bool {
        self.inner.is_open()
    }
}
