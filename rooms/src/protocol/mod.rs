//! What a client and the room server say to each other, as text messages on a WebSocket.
//!
//! A message is one line of fields with a space between them. Every field is checked as it is read,
//! and none is free text, so nothing that a stranger wrote is ever shown or passed on as it came.

mod code;
mod ice;
mod message;
mod sdp;
mod signal;

pub use code::Code;
pub use ice::{IceKind, IceServers};
pub use message::{Hello, Id, Notice, Refusal, Request, Welcome};
pub use signal::{Candidate, Description, Signal};

/// A client and a server must have the same.
pub const VERSION: u32 = 1;
/// Where the WebSocket is, below the server's address.
pub const SOCKET_PATH: &str = "/rooms";
/// How many machines a room holds.
pub const MEMBERS_MAX: usize = 12;
/// No message from a client is longer.
pub const REQUEST_BYTES_MAX: usize = 512;
/// No message from a server is longer.
pub const NOTICE_BYTES_MAX: usize = 4096;

/// The fields of a message that are still to be read.
type Fields<'a> = std::str::Split<'a, char>;

/// Reads a whole message, which may have no field left over.
fn read_all<T>(
    text: &str,
    bytes_max: usize,
    read: impl FnOnce(&mut Fields) -> Option<T>,
) -> Option<T> {
    if text.len() > bytes_max {
        return None;
    }
    let mut fields = text.split(' ');
    read(&mut fields).filter(|_| fields.next().is_none())
}

/// Whether text has a length within bounds, and only ASCII letters, digits and the given marks.
fn is_word(text: &str, bytes: std::ops::RangeInclusive<usize>, marks: &str) -> bool {
    bytes.contains(&text.len())
        && text.chars().all(|it| it.is_ascii_alphanumeric() || marks.contains(it))
}

/// Splits `host`, `host:port` or `[IPv6]:port`, if the host is an address or a well-formed name.
pub(crate) fn host_and_port(text: &str) -> Option<(&str, Option<u16>)> {
    let (host, port) = match text.rsplit_once(':') {
        Some((host, port)) if !text.ends_with(']') => {
            let is_plain = port.bytes().all(|it| it.is_ascii_digit()) && !port.starts_with('0');
            (host, Some(port.parse().ok().filter(|_| is_plain)?))
        }
        _ => (text, None),
    };
    let is_label =
        |it: &str| is_word(it, 1..=63, "-") && !it.starts_with('-') && !it.ends_with('-');
    let is_valid = if let Some(inside) = host.strip_prefix('[') {
        inside.strip_suffix(']')?.parse::<std::net::Ipv6Addr>().is_ok()
    } else if host.rsplit('.').next()?.starts_with(|it: char| it.is_ascii_digit()) {
        // A browser takes a name that ends in a number for an IPv4 address.
        host.parse::<std::net::Ipv4Addr>().is_ok()
    } else {
        host.len() <= 253 && host.split('.').all(is_label)
    };
    is_valid.then_some((host, port))
}
