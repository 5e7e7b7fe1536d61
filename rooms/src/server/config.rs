//! What an operator chooses.

use std::path::PathBuf;
use std::time::Duration;
use std::{fmt, io};

use dacapo_sim::text::Printable;

use crate::protocol::{IceKind, IceServers};

/// A server's settings. The default has no site, and names no STUN or TURN server.
///
/// A limit for each address counts an IPv4 address, or an IPv6 /64 network, as one.
#[derive(Clone)]
#[non_exhaustive]
pub struct Config {
    /// A folder to serve as a web site, such as the one that `cargo dacapo web` writes.
    pub site: Option<PathBuf>,
    /// STUN servers, such as `stun:example.org:3478`.
    pub stun: Vec<String>,
    /// TURN servers, such as `turn:example.org:3478`. They need a [secret](Self::turn_secret).
    pub turn: Vec<String>,
    /// The TURN servers' `static-auth-secret`. White space round it is ignored. Read it from a file
    /// or the environment, since a machine's other users can see a program's arguments.
    pub turn_secret: Option<String>,
    /// How long TURN credentials are good for: an hour.
    pub turn_lifetime: Duration,
    /// Whether the last address in `X-Forwarded-For` is the client's. Turn it on only if nobody but
    /// your own reverse proxy can reach the server.
    pub behind_proxy: bool,
    /// How many rooms there may be: 1,000.
    pub rooms_max: usize,
    /// How many of them one address may have opened: 32.
    pub rooms_per_address_max: usize,
    /// How many connections there may be, of any kind: 4,000.
    pub connections_max: usize,
    /// How many of them may come from one address: 64.
    pub connections_per_address_max: usize,
    /// How many wrong codes one address may try in a minute: 10.
    pub guesses_per_minute_max: u32,
    /// How many messages one client may send in a minute: 1,200.
    pub messages_per_minute_max: u32,
    /// How long an empty room waits for its players to come back: two minutes.
    pub empty_room_lifetime: Duration,
    /// How long a room lasts after the last member joined: an hour. Members who are still
    /// connected to each other open it again by themselves.
    pub idle_room_lifetime: Duration,
    /// How long a member may leave pings unanswered: 30 seconds. A new connection has a third of
    /// this to say what it wants.
    pub silence_max: Duration,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            site: None,
            stun: Vec::new(),
            turn: Vec::new(),
            turn_secret: None,
            turn_lifetime: Duration::from_secs(3600),
            behind_proxy: false,
            rooms_max: 1000,
            rooms_per_address_max: 32,
            connections_max: 4000,
            connections_per_address_max: 64,
            guesses_per_minute_max: 10,
            messages_per_minute_max: 1200,
            empty_room_lifetime: Duration::from_secs(120),
            idle_room_lifetime: Duration::from_secs(3600),
            silence_max: Duration::from_secs(30),
        }
    }
}

impl Config {
    /// The same settings with the site's real path and a trimmed secret, if they make sense.
    pub(super) fn checked(mut self) -> io::Result<Self> {
        let invalid = |message: String| Err(io::Error::new(io::ErrorKind::InvalidInput, message));
        let lists = [(&self.stun, IceKind::Stun, "stun"), (&self.turn, IceKind::Turn, "turn")];
        for (urls, kind, scheme) in lists {
            if let Some(url) = urls.iter().find(|url| IceKind::of_url(url) != Some(kind)) {
                let url = Printable(url);
                return invalid(format!(
                    "`{url}` is not an address like {scheme}:example.org:3478"
                ));
            }
        }
        if self.stun.len() + self.turn.len() > IceServers::URLS_MAX {
            let most = IceServers::URLS_MAX;
            return invalid(format!("there may be at most {most} STUN and TURN addresses"));
        }
        self.turn_secret =
            self.turn_secret.map(|it| it.trim().to_owned()).filter(|it| !it.is_empty());
        if !self.turn.is_empty() && self.turn_secret.is_none() {
            return invalid("a TURN address needs the secret that its server was given".into());
        }
        if !(Duration::from_millis(3)..=Duration::from_secs(3600)).contains(&self.silence_max) {
            return invalid("the longest silence must be from 3 milliseconds to an hour".into());
        }
        if let Some(site) = &mut self.site {
            match site.canonicalize() {
                Ok(real) if real.is_dir() => *site = real,
                _ => {
                    return invalid(format!("the site {} is no folder", Printable(site.display())));
                }
            }
        }
        Ok(self)
    }

    /// How long a new connection may take to speak, and how long it is between pings.
    pub(super) fn patience(&self) -> Duration {
        self.silence_max / 3
    }
}

/// Leaves the secret out.
impl fmt::Debug for Config {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Config")
            .field("site", &self.site)
            .field("stun", &self.stun)
            .field("turn", &self.turn)
            .field("behind_proxy", &self.behind_proxy)
            .field("rooms_max", &self.rooms_max)
            .field("connections_max", &self.connections_max)
            .finish_non_exhaustive()
    }
}
