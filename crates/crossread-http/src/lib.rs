//! Requests for pages and for models. Each one, and each redirect, goes through the proxy that the user has set.

mod forward;
mod guard;
mod proxy;

use std::io::{self, Read};
use std::sync::Arc;
use std::time::{Duration, Instant};

use base64::prelude::{BASE64_STANDARD, Engine};
use oxiri::IriRef;
use percent_encoding::percent_decode_str;
use ureq::config::Config;
use ureq::http::{Request, Response, StatusCode, Uri};
use ureq::tls::{RootCerts, TlsConfig};
use ureq::{Agent, Body, Proxy};
use url::Url;

/// How many redirects are followed.
pub const REDIRECTS: usize = 8;

/// Why a request got no answer.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each has its message")]
pub enum Error {
    #[error("is not a valid URL")]
    Url,
    #[error("{0} does not name an http, https or SOCKS proxy, and nothing is sent without it")]
    Proxy(String),
    #[error("the host was not found")]
    Host,
    #[error("the server did not answer in time")]
    Timeout,
    #[error("redirects more than {REDIRECTS} times")]
    Redirects,
    #[error("its address is not one that may be connected to")]
    Barred,
    #[error("cannot be fetched: {0}")]
    Other(String),
}

impl From<ureq::Error> for Error {
    fn from(error: ureq::Error) -> Self {
        match error {
            ureq::Error::Timeout(_) => Self::Timeout,
            ureq::Error::HostNotFound => Self::Host,
            ureq::Error::BadUri(_) | ureq::Error::Http(_) => Self::Url,
            ureq::Error::Io(error) => Self::Other(error.to_string().split(" (os error").take(1).collect()),
            ureq::Error::Other(cause) if matches!(cause.downcast_ref(), Some(Self::Barred)) => Self::Barred,
            other => Self::Other(other.to_string()),
        }
    }
}

/// For an error in reading a body.
impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        ureq::Error::from(error).into()
    }
}

/// How long a client waits.
#[derive(Debug, Clone, Copy)]
pub enum Patience {
    /// For the whole exchange, with its redirects and its body.
    InAll(Duration),
    /// For each next piece, so that a large file may take as long as it needs.
    EachRead(Duration),
}

/// Sends requests. It keeps no cookies and no connections.
#[derive(Debug, Clone, Copy)]
pub struct Client {
    /// How it names itself.
    pub user_agent: &'static str,
    /// How long it waits for a connection.
    pub connect: Duration,
    /// How long it waits for an answer.
    pub patience: Patience,
}

impl Client {
    /// The answer to a GET, after any redirects. `authorization`, or a password in the URL, is sent to the first URL's origin alone.
    pub fn get(&self, url: &str, headers: &[(&str, &str)]) -> Result<Answer, Error> {
        let (started, mut at) = (Instant::now(), url.to_owned());
        let password = authorization(url);
        let headers = [headers, &Vec::from_iter(password.as_deref().map(|it| ("authorization", it)))].concat();
        for _ in 0..=REDIRECTS {
            let is_due = |(name, _): &&(&str, &str)| *name != "authorization" || same_origin(url, &at);
            let headers: Vec<_> = headers.iter().filter(is_due).copied().collect();
            let answer = self.send(("GET", None), &at, &headers, started.elapsed(), |_| true)?;
            match answer.redirect() {
                Some(next) => at = next,
                None => return Ok(answer),
            }
        }
        Err(Error::Redirects)
    }

    /// The answer to a HEAD, which may be a redirect.
    pub fn head(&self, url: &str, headers: &[(&str, &str)]) -> Result<Answer, Error> {
        self.send(("HEAD", None), url, headers, Duration::ZERO, |_| true)
    }

    /// The answer to a GET, which may be a redirect. Unless a proxy looks the host up, `admits` must pass its addresses.
    pub fn get_once(&self, url: &str, headers: &[(&str, &str)], admits: guard::Admits) -> Result<Answer, Error> {
        self.send(("GET", None), url, headers, Duration::ZERO, admits)
    }

    /// The answer to a POST. No redirect is followed, so the body and the headers go to this address alone.
    pub fn post(&self, url: &str, headers: &[(&str, &str)], body: &[u8]) -> Result<Answer, Error> {
        self.send(("POST", Some(body)), url, headers, Duration::ZERO, |_| true)
    }

    fn send(
        &self,
        (method, body): (&str, Option<&[u8]>),
        url: &str,
        headers: &[(&str, &str)],
        spent: Duration,
        admits: guard::Admits,
    ) -> Result<Answer, Error> {
        let uri = uri(url).ok_or(Error::Url)?;
        let proxy = proxy::choose(&uri, |name| std::env::var(name).ok())?;
        let mut request = Request::builder().method(method).uri(&uri);
        for (name, value) in headers {
            request = request.header(*name, *value);
        }
        if let Some(password) = authorization(url).filter(|_| headers.iter().all(|(name, _)| *name != "authorization"))
        {
            request = request.header("authorization", password);
        }
        let config = self.config(proxy.clone(), spent);
        let agent = match proxy.filter(|proxy| forward::is_due(&uri, proxy)) {
            Some(proxy) => {
                if let Some(credentials) = forward::credentials(&proxy) {
                    request = request.header("proxy-authorization", credentials);
                }
                forward::agent(config, self.config(None, spent), proxy)
            }
            None if config.proxy().is_none() => guard::agent(config, admits),
            None => Agent::new_with_config(config),
        };
        let response = match body {
            Some(body) => agent.run(request.body(body).map_err(|_| Error::Url)?)?,
            None => agent.run(request.body(()).map_err(|_| Error::Url)?)?,
        };
        Ok(Answer { url: uri.to_string(), response })
    }

    fn config(&self, proxy: Option<Proxy>, spent: Duration) -> Config {
        #[allow(deprecated, reason = "the other provider builds a large C library")]
        let tls =
            TlsConfig::builder().unversioned_rustls_crypto_provider(Arc::new(rustls::crypto::ring::default_provider()));
        let config = Agent::config_builder()
            .tls_config(tls.root_certs(RootCerts::PlatformVerifier).build())
            .user_agent(self.user_agent)
            .proxy(proxy)
            .http_status_as_error(false)
            .max_redirects(0)
            .timeout_connect(Some(self.connect));
        match self.patience {
            Patience::InAll(time) => config.timeout_global(Some(time.saturating_sub(spent))).build(),
            Patience::EachRead(time) => config.timeout_per_read(Some(time)).build(),
        }
    }
}

/// A response whose body has yet to be read.
pub struct Answer {
    /// The address that gave it.
    pub url: String,
    response: Response<Body>,
}

impl Answer {
    /// Its status.
    pub fn status(&self) -> StatusCode {
        self.response.status()
    }

    /// A header, unless it is absent or not ASCII.
    pub fn header(&self, name: &str) -> Option<&str> {
        self.response.headers().get(name)?.to_str().ok()
    }

    /// Where it sends the client on to.
    pub fn redirect(&self) -> Option<String> {
        let is_redirect = matches!(self.status().as_u16(), 301..=303 | 307 | 308);
        let location = self.response.headers().get("location").filter(|_| is_redirect)?;
        Some(resolved(&self.url, &String::from_utf8_lossy(location.as_bytes())))
    }

    /// The length of its body, where that is stated.
    pub fn length(&self) -> Option<u64> {
        self.response.body().content_length()
    }

    /// Its body, still in any content encoding.
    pub fn into_body(self) -> impl Read {
        self.response.into_body().into_reader()
    }
}

/// The address that a link means on the page at `base`. Nothing is fetched.
pub fn resolved(base: &str, link: &str) -> String {
    IriRef::parse_unchecked(base.trim()).resolve_unchecked(&IriRef::parse_unchecked(link.trim())).into_inner()
}

/// An http or https URL's host and port, and whether that is this machine.
pub fn host(url: &str) -> Option<(String, bool)> {
    let uri: Uri = uri(url).filter(|uri| matches!(uri.scheme_str(), Some("http" | "https")))?;
    let port = uri.port().map(|port| format!(":{port}")).unwrap_or_default();
    Some((format!("{}{port}", uri.host()?), proxy::is_loopback(&uri)))
}

/// Whether two URLs have one scheme, host and port.
pub fn same_origin(a: &str, b: &str) -> bool {
    let origin = |url| Some(Url::parse(url).ok()?.origin());
    origin(a).is_some_and(|a| Some(a) == origin(b))
}

/// The value of `Authorization` for the name and password in a URL.
pub fn authorization(url: &str) -> Option<String> {
    let url = Url::parse(url).ok().filter(|url| !url.username().is_empty() || url.password().is_some())?;
    let pair = format!("{}:{}", url.username(), url.password().unwrap_or(""));
    Some(format!("Basic {}", BASE64_STANDARD.encode(percent_decode_str(&pair).collect::<Vec<_>>())))
}

/// A URL as it is sent: escaped, with its host in ASCII, and with no password or fragment.
fn uri(url: &str) -> Option<Uri> {
    let mut url = Url::parse(url).ok()?;
    url.set_fragment(None);
    url.set_username("").and_then(|()| url.set_password(None)).ok()?;
    url.as_str().parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_an_address_bar_shows_can_be_sent() {
        let sent = uri("https://ada:a%40b@Bücher.example/é a#top").unwrap();
        assert_eq!(sent, "https://xn--bcher-kva.example/%C3%A9%20a");
        assert_eq!(authorization("https://ada:a%40b@post.example/").unwrap(), "Basic YWRhOmFAYg==");
    }
}
