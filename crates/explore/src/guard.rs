//! Keeping other sites' pages from using the server through a visitor's browser.

use std::net::IpAddr;

use hyper::HeaderMap;
use hyper::header::{HOST, ORIGIN};
use hyper::http::uri::Authority;

pub(crate) struct Guard {
    /// The host as it was given.
    name: String,
    is_on_loopback: bool,
}

impl Guard {
    pub(crate) fn new(name: &str, address: IpAddr) -> Self {
        Self { name: name.into(), is_on_loopback: address.is_loopback() }
    }

    /// Why the request is refused, if it is.
    pub(crate) fn objection(&self, headers: &HeaderMap) -> Option<&'static str> {
        let host = headers.get(HOST).and_then(|host| host.to_str().ok()).unwrap_or_default();
        if !host.parse().is_ok_and(|host: Authority| self.is_own(host.host())) {
            return Some(
                "this server does not go by that name; use its address, or start it with that name as its host",
            );
        }
        let origin = headers.get(ORIGIN)?.to_str().unwrap_or_default();
        let is_own = origin.split_once("://").is_some_and(|(_, site)| site == host);
        (!is_own).then_some("only the explorer's own page may ask")
    }

    /// Anyone can point a name of theirs at this machine, but not a number.
    fn is_own(&self, host: &str) -> bool {
        match host.trim_matches(['[', ']']).parse::<IpAddr>() {
            Ok(address) => address.is_loopback() || !self.is_on_loopback,
            Err(_) => ["localhost", &self.name].iter().any(|name| name.eq_ignore_ascii_case(host)),
        }
    }
}
