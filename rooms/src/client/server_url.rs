//! Reads a server's address as a person types it.

use crate::protocol::{Code, SOCKET_PATH, host_and_port};

const BYTES_MAX: usize = 512;

/// Where a room server is. It has only printable ASCII, so it is safe to show.
#[derive(Clone, Debug)]
pub(super) struct ServerUrl {
    has_tls: bool,
    /// The host, the port and the folder, with no slash at the end.
    place: String,
}

impl ServerUrl {
    pub(super) fn read(typed: &str) -> Option<Self> {
        // A page's own address will do, so its query and its file's name are left out.
        let typed = typed.trim().split(['?', '#']).next()?;
        let typed = typed.strip_suffix("/index.html").unwrap_or(typed);
        let (scheme, place) = match typed.split_once("://") {
            Some((scheme, place)) => (Some(scheme.to_ascii_lowercase()), place),
            None => (None, typed),
        };
        let place = place.trim_end_matches('/');
        let (authority, folder) = place.split_once('/').unwrap_or((place, ""));
        let (_, port) = host_and_port(authority)?;
        let has_tls = match scheme.as_deref() {
            Some("https" | "wss") => true,
            Some("http" | "ws") => false,
            Some(_) => return None,
            None => matches!(port, None | Some(443)),
        };
        let is_plain = |it: char| it.is_ascii_alphanumeric() || "/-._~%+".contains(it);
        (place.len() <= BYTES_MAX && folder.chars().all(is_plain))
            .then(|| Self { has_tls, place: place.to_owned() })
    }

    pub(super) fn socket(&self) -> String {
        format!("{}://{}{SOCKET_PATH}", if self.has_tls { "wss" } else { "ws" }, self.place)
    }

    pub(super) fn site(&self) -> String {
        format!("{}://{}", if self.has_tls { "https" } else { "http" }, self.place)
    }

    pub(super) fn link(&self, code: Code) -> String {
        format!("{}/?room={code}", self.site())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_to_type_a_server_finds_its_socket() {
        for (typed, socket) in [
            ("https://example.org", "wss://example.org/rooms"),
            (" HTTP://example.org:81/a/b/ ", "ws://example.org:81/a/b/rooms"),
            ("wss://example.org/game/index.html?room=KMT-4XW#top", "wss://example.org/game/rooms"),
            ("ws://[::1]", "ws://[::1]/rooms"),
            ("192.168.1.20:8080", "ws://192.168.1.20:8080/rooms"),
            ("example.org", "wss://example.org/rooms"),
            ("example.org:443", "wss://example.org:443/rooms"),
        ] {
            assert_eq!(ServerUrl::read(typed).unwrap().socket(), socket);
        }
    }

    #[test]
    fn what_is_no_address_is_refused() {
        let texts = "|https://|ftp://example.org|example.org:|example.org:99999|::1|a b|\
            https://me@example.org|example.org/a b|example.org/\u{1b}[2J";
        for typed in texts.split('|') {
            assert!(ServerUrl::read(typed).is_none(), "{typed}");
        }
    }
}
