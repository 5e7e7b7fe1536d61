//! What two peers tell each other, through the server, in order to connect.
//!
//! These are only the few values that differ from one WebRTC handshake to the next. The receiver
//! writes its own session description round them, since matchbox panics on a bad one.

use std::fmt;
use std::net::IpAddr;

use super::{Fields, is_word};

/// One step of a handshake.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Signal {
    /// The first step, from the peer that was in the room already.
    Offer(Description),
    /// The reply to an offer.
    Answer {
        /// The answerer's own values.
        description: Description,
        /// Whether the answerer starts the DTLS handshake.
        is_active: bool,
    },
    /// A place at which the sender may be reached.
    Candidate(Candidate),
}

/// How one end of a connection proves who it is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Description {
    pub(super) user: String,
    pub(super) password: String,
    /// The SHA-256 of its certificate, in pairs of hex digits with colons between them.
    pub(super) fingerprint: String,
}

/// A UDP address that might reach a peer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Candidate {
    pub(super) priority: u32,
    /// An IP address, or the `.local` name behind which a browser hides one.
    pub(super) host: String,
    pub(super) port: u16,
    pub(super) kind: &'static str,
}

impl Description {
    pub(super) fn new(user: &str, password: &str, fingerprint: &str) -> Option<Self> {
        let is_pair = |it: &str| it.len() == 2 && it.bytes().all(|it| it.is_ascii_hexdigit());
        let is_valid = is_word(user, 4..=128, "+/")
            && is_word(password, 22..=128, "+/")
            && fingerprint.len() == 32 * 3 - 1
            && fingerprint.split(':').all(is_pair);
        is_valid.then(|| Self {
            user: user.to_owned(),
            password: password.to_owned(),
            fingerprint: fingerprint.to_ascii_uppercase(),
        })
    }

    fn read(fields: &mut Fields) -> Option<Self> {
        Self::new(fields.next()?, fields.next()?, fields.next()?)
    }
}

impl Candidate {
    pub(super) fn new(priority: &str, host: &str, port: &str, kind: &str) -> Option<Self> {
        let kind = ["host", "srflx", "prflx", "relay"].into_iter().find(|it| *it == kind)?;
        let host = match host.strip_suffix(".local") {
            Some(name) => {
                (kind == "host" && is_word(name, 1..=63, "-")).then(|| host.to_owned())?
            }
            None => {
                let ip = host.parse::<IpAddr>().ok()?.to_canonical();
                (!ip.is_unspecified() && !ip.is_multicast()).then(|| ip.to_string())?
            }
        };
        let priority = priority.parse().ok().filter(|it| (1..1 << 31).contains(it))?;
        // The low ports belong to other services, and browsers refuse them.
        let port = port.parse().ok().filter(|&it| it >= 1024)?;
        Some(Self { priority, host, port, kind })
    }
}

impl Signal {
    pub(super) fn read(fields: &mut Fields) -> Option<Self> {
        match fields.next()? {
            "offer" => Description::read(fields).map(Self::Offer),
            "answer" => {
                let is_active = is_active(fields.next()?)?;
                Some(Self::Answer { description: Description::read(fields)?, is_active })
            }
            "candidate" => {
                Candidate::new(fields.next()?, fields.next()?, fields.next()?, fields.next()?)
                    .map(Self::Candidate)
            }
            _ => None,
        }
    }
}

/// Reads an answerer's role.
pub(super) fn is_active(role: &str) -> Option<bool> {
    match role {
        "active" => Some(true),
        "passive" => Some(false),
        _ => None,
    }
}

/// Names an answerer's role.
pub(super) fn role(is_active: bool) -> &'static str {
    if is_active { "active" } else { "passive" }
}

impl fmt::Display for Description {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {}", self.user, self.password, self.fingerprint)
    }
}

impl fmt::Display for Signal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Offer(description) => write!(f, "offer {description}"),
            Self::Answer { description, is_active } => {
                write!(f, "answer {} {description}", role(*is_active))
            }
            Self::Candidate(Candidate { priority, host, port, kind }) => {
                write!(f, "candidate {priority} {host} {port} {kind}")
            }
        }
    }
}
