//! The messages themselves: requests from a client, and notices from the server.

use std::fmt;

use super::{
    Code, Fields, IceServers, MEMBERS_MAX, NOTICE_BYTES_MAX, REQUEST_BYTES_MAX, Signal, VERSION,
    read_all,
};

/// A member's public number, or the secret ticket that the number is made from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Id(pub u128);

/// How a client comes in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hello {
    /// It opens a new room.
    Host,
    /// It joins a room that must be there.
    Join(Code),
    /// It comes back with its ticket, and keeps its number. A room that has gone is opened again.
    Resume(Code, Id),
    /// The same, but it gives up its old number for a new one.
    Rejoin(Code, Id),
}

/// What a client says.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Request {
    /// Its first message.
    Hello(Hello),
    /// The first message of a client that has this other version.
    OtherVersion(u32),
    /// A signal for another member.
    To(Id, Signal),
    /// The reply to a ping.
    Pong,
}

/// What a new member is told.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Welcome {
    /// The room that it is in.
    pub code: Code,
    /// Its own number.
    pub id: Id,
    /// The secret with which it can come back.
    pub ticket: Id,
    /// Whether the server has a page that joins.
    pub has_site: bool,
    /// The other members, each of whom will send it an offer.
    pub members: Vec<Id>,
}

/// Why the server turns a client away.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    /// The client has another version of the protocol.
    Version,
    /// No room has the code.
    NoRoom,
    /// The room has all the members that it can hold.
    RoomFull,
    /// The server has all the rooms or connections that it can hold.
    ServerFull,
    /// The client's address has its share of rooms or connections.
    AddressFull,
    /// The client's address has tried too many wrong codes.
    Guesses,
    /// The room was closed, since nobody had joined it for a long time.
    Idle,
}

/// What the server says.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Notice {
    /// The servers to use from now on. It comes before every welcome and every arrival.
    Ice(IceServers),
    /// The client is in a room.
    Welcome(Welcome),
    /// A member has arrived, and waits for an offer.
    Joined(Id),
    /// A member has lost or closed its connection to the server.
    Left(Id),
    /// A signal from another member.
    From(Id, Signal),
    /// It asks for a pong. The server keeps the time, since a hidden page's timers are slowed.
    Ping,
    /// The last message of a connection.
    Refused(Refusal),
}

impl Id {
    fn read(text: &str) -> Option<Self> {
        let is_hex = text.len() == 32 && text.bytes().all(|it| it.is_ascii_hexdigit());
        u128::from_str_radix(text, 16).ok().filter(|_| is_hex).map(Self)
    }
}

impl Hello {
    fn read(fields: &mut Fields) -> Option<Self> {
        Some(match fields.next()? {
            "host" => Self::Host,
            "join" => Self::Join(Code::read(fields.next()?)?),
            "resume" => Self::Resume(Code::read(fields.next()?)?, Id::read(fields.next()?)?),
            "rejoin" => Self::Rejoin(Code::read(fields.next()?)?, Id::read(fields.next()?)?),
            _ => return None,
        })
    }
}

impl Request {
    /// Reads one, unless anything is wrong with it.
    pub fn read(text: &str) -> Option<Self> {
        read_all(text, REQUEST_BYTES_MAX, |fields| match fields.next()? {
            // Every version starts with these two fields, and is refused in the same words.
            "rooms" => match fields.next()?.parse().ok()? {
                VERSION => Hello::read(fields).map(Self::Hello),
                other => {
                    fields.for_each(drop);
                    Some(Self::OtherVersion(other))
                }
            },
            "to" => Some(Self::To(Id::read(fields.next()?)?, Signal::read(fields)?)),
            "pong" => Some(Self::Pong),
            _ => None,
        })
    }
}

impl Welcome {
    fn read(fields: &mut Fields) -> Option<Self> {
        Some(Self {
            code: Code::read(fields.next()?)?,
            id: Id::read(fields.next()?)?,
            ticket: Id::read(fields.next()?)?,
            has_site: fields.next()?.parse().ok()?,
            members: fields.take(MEMBERS_MAX - 1).map(Id::read).collect::<Option<_>>()?,
        })
    }
}

impl Refusal {
    const ALL: [Self; 7] = [
        Self::Version,
        Self::NoRoom,
        Self::RoomFull,
        Self::ServerFull,
        Self::AddressFull,
        Self::Guesses,
        Self::Idle,
    ];

    fn word(self) -> &'static str {
        match self {
            Self::Version => "version",
            Self::NoRoom => "no-room",
            Self::RoomFull => "room-full",
            Self::ServerFull => "server-full",
            Self::AddressFull => "address-full",
            Self::Guesses => "guesses",
            Self::Idle => "idle",
        }
    }
}

impl Notice {
    /// Reads one, unless anything is wrong with it.
    pub fn read(text: &str) -> Option<Self> {
        read_all(text, NOTICE_BYTES_MAX, |fields| match fields.next()? {
            "ice" => IceServers::read(fields).map(Self::Ice),
            "welcome" => Welcome::read(fields).map(Self::Welcome),
            "joined" => Id::read(fields.next()?).map(Self::Joined),
            "left" => Id::read(fields.next()?).map(Self::Left),
            "from" => Some(Self::From(Id::read(fields.next()?)?, Signal::read(fields)?)),
            "ping" => Some(Self::Ping),
            "refused" => {
                let word = fields.next()?;
                Refusal::ALL.into_iter().find(|it| it.word() == word).map(Self::Refused)
            }
            _ => None,
        })
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:032x}", self.0)
    }
}

impl fmt::Display for Hello {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Host => f.write_str("host"),
            Self::Join(code) => write!(f, "join {code}"),
            Self::Resume(code, ticket) => write!(f, "resume {code} {ticket}"),
            Self::Rejoin(code, ticket) => write!(f, "rejoin {code} {ticket}"),
        }
    }
}

impl fmt::Display for Request {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Hello(hello) => write!(f, "rooms {VERSION} {hello}"),
            Self::OtherVersion(version) => write!(f, "rooms {version}"),
            Self::To(id, signal) => write!(f, "to {id} {signal}"),
            Self::Pong => f.write_str("pong"),
        }
    }
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Ice(servers) => write!(f, "ice {servers}"),
            Self::Welcome(Welcome { code, id, ticket, has_site, members }) => {
                write!(f, "welcome {code} {id} {ticket} {has_site}")?;
                members.iter().try_for_each(|member| write!(f, " {member}"))
            }
            Self::Joined(id) => write!(f, "joined {id}"),
            Self::Left(id) => write!(f, "left {id}"),
            Self::From(id, signal) => write!(f, "from {id} {signal}"),
            Self::Ping => f.write_str("ping"),
            Self::Refused(refusal) => write!(f, "refused {}", refusal.word()),
        }
    }
}
