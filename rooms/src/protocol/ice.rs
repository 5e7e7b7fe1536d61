//! The STUN and TURN servers that help peers to reach each other.

use std::fmt;

use super::{Fields, host_and_port, is_word};

/// What an address is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IceKind {
    /// It tells a peer its public address.
    Stun,
    /// It relays packets, for those who have credentials.
    Turn,
}

impl IceKind {
    /// The kind of a URL, or nothing if a browser might throw an error at it.
    pub fn of_url(url: &str) -> Option<Self> {
        let (kind, place) = match url.split_once(':')? {
            ("stun", place) => (Self::Stun, place),
            ("turn" | "turns", place) => match place.split_once('?') {
                Some((place, "transport=udp" | "transport=tcp")) => (Self::Turn, place),
                _ => (Self::Turn, place),
            },
            _ => return None,
        };
        host_and_port(place).map(|_| kind)
    }
}

/// Their addresses, and the credentials for those that relay.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct IceServers {
    /// Each is valid by [`IceKind::of_url`].
    pub urls: Vec<String>,
    /// The user name and the password, if any address is for TURN.
    pub login: Option<(String, String)>,
}

impl IceServers {
    /// How many addresses a server may name.
    pub const URLS_MAX: usize = 8;

    pub(super) fn read(fields: &mut Fields) -> Option<Self> {
        let mut word = || fields.next().filter(|it| is_word(it, 1..=128, "+/=:-"));
        let login = match word()? {
            "open" => None,
            "login" => Some((word()?.to_owned(), word()?.to_owned())),
            _ => return None,
        };
        let is_usable = |url: &str| match IceKind::of_url(url) {
            Some(IceKind::Stun) => true,
            Some(IceKind::Turn) => login.is_some(),
            None => false,
        };
        let urls = fields.take(Self::URLS_MAX).map(|url| is_usable(url).then(|| url.to_owned()));
        Some(Self { urls: urls.collect::<Option<_>>()?, login })
    }
}

impl fmt::Display for IceServers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.login {
            Some((user, password)) => write!(f, "login {user} {password}")?,
            None => f.write_str("open")?,
        }
        self.urls.iter().try_for_each(|url| write!(f, " {url}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::protocol::Notice;

    #[test]
    fn the_usual_urls_are_known() {
        assert_eq!(IceKind::of_url("stun:example.org"), Some(IceKind::Stun));
        assert_eq!(IceKind::of_url("stun:[2001:db8::1]:3478"), Some(IceKind::Stun));
        assert_eq!(IceKind::of_url("turns:192.0.2.1:5349?transport=tcp"), Some(IceKind::Turn));
    }

    #[test]
    fn urls_that_a_browser_would_throw_at_are_refused() {
        let urls = "example.org stun: stun://example.org stun:example.org:0 stun:example.org:65536 \
            stun:example.org:+1 stun:example.org?transport=udp turn:example.org?transport=sctp \
            turn:me@example.org stun:1.2.3.999 stun:[nothing] stun:a..b http:example.org";
        for url in urls.split(' ') {
            assert_eq!(IceKind::of_url(url), None, "{url}");
        }
    }

    #[test]
    fn a_relay_needs_credentials() {
        assert!(Notice::read("ice login 1:a b= turn:example.org").is_some());
        assert_eq!(Notice::read("ice open turn:example.org"), None);
    }
}
