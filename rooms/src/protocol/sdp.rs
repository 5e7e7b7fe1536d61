//! Turns signals into the text that WebRTC takes, and its text into signals.

use super::signal::{is_active, role};
use super::{Candidate, Description, Signal};

impl Signal {
    /// The offer or answer in a session description, and then the candidates that it has.
    pub fn all_in_sdp(sdp: &str) -> Option<Vec<Self>> {
        let value = |name: &str| sdp.lines().find_map(|line| line.strip_prefix(name));
        let description = Description::new(
            value("a=ice-ufrag:")?,
            value("a=ice-pwd:")?,
            value("a=fingerprint:sha-256 ")?,
        )?;
        let first = match value("a=setup:")? {
            "actpass" => Self::Offer(description),
            role => Self::Answer { description, is_active: is_active(role)? },
        };
        let candidates = sdp.lines().filter_map(|line| line.strip_prefix("a=candidate:"));
        Some([first].into_iter().chain(candidates.filter_map(Self::of_attribute)).collect())
    }

    /// The candidate in the JSON of an `RTCIceCandidate`, unless it is of no use.
    pub fn of_candidate_json(json: &str) -> Option<Self> {
        let (_, rest) = json.split_once("\"candidate:")?;
        Self::of_attribute(rest.split('"').next()?)
    }

    fn of_attribute(attribute: &str) -> Option<Self> {
        match attribute.split(' ').collect::<Vec<_>>()[..] {
            [_, "1", "udp" | "UDP", priority, host, port, "typ", kind, ..] => {
                Candidate::new(priority, host, port, kind).map(Self::Candidate)
            }
            _ => None,
        }
    }

    /// The session description of an offer or an answer, or the JSON of a candidate.
    pub fn webrtc_text(&self) -> String {
        match self {
            Self::Offer(description) => session(description, "actpass"),
            Self::Answer { description, is_active } => session(description, role(*is_active)),
            Self::Candidate(Candidate { priority, host, port, kind }) => {
                // The grammar asks for the address behind a public one, but nothing uses it.
                let related = if *kind == "host" { "" } else { " raddr 0.0.0.0 rport 0" };
                format!(
                    "{{\"candidate\":\"candidate:{priority} 1 udp {priority} {host} {port} \
                     typ {kind}{related}\",\"sdpMid\":\"0\",\"sdpMLineIndex\":0}}"
                )
            }
        }
    }
}

/// A session with one section, for data channels.
fn session(Description { user, password, fingerprint }: &Description, role: &str) -> String {
    format!(
        "v=0\r\n\
         o=- 1 1 IN IP4 0.0.0.0\r\n\
         s=-\r\n\
         t=0 0\r\n\
         a=group:BUNDLE 0\r\n\
         m=application 9 UDP/DTLS/SCTP webrtc-datachannel\r\n\
         c=IN IP4 0.0.0.0\r\n\
         a=mid:0\r\n\
         a=ice-options:trickle\r\n\
         a=ice-ufrag:{user}\r\n\
         a=ice-pwd:{password}\r\n\
         a=fingerprint:sha-256 {fingerprint}\r\n\
         a=setup:{role}\r\n\
         a=sctp-port:5000\r\n\
         a=max-message-size:65536\r\n"
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_usable_udp_candidates_are_taken_from_a_description() {
        let fingerprint = ["0a"; 32].join(":");
        let description = Description::new("user", &"p".repeat(22), &fingerprint).unwrap();
        let sdp = session(&description, "passive")
            + "a=candidate:7 1 udp 2113937151 4c1d-9e.local 50000 typ host generation 0\r\n\
               a=candidate:8 1 tcp 1518280447 192.0.2.1 50001 typ host tcptype passive\r\n\
               a=candidate:9 2 udp 1677729534 192.0.2.1 50002 typ host\r\n\
               a=candidate:9 1 udp 1677729535 192.0.2.1 53 typ host\r\n\
               a=candidate:9 1 udp 1677729535 0.0.0.0 50003 typ host\r\n\
               a=candidate:9 1 udp 1677729535 example.org 50003 typ host\r\n\
               a=candidate:9 1 UDP 1677729535 192.0.2.1 50004 typ srflx raddr 10.0.0.2 rport 9\r\n";
        let signals = Signal::all_in_sdp(&sdp).unwrap();
        assert_eq!(signals[0], Signal::Answer { description, is_active: false });
        assert_eq!(
            signals[1..].iter().map(Signal::to_string).collect::<Vec<_>>(),
            [
                "candidate 2113937151 4c1d-9e.local 50000 host",
                "candidate 1677729535 192.0.2.1 50004 srflx"
            ]
        );
    }

    #[test]
    fn no_value_can_add_a_line_to_a_description() {
        let fingerprint = ["0A"; 32].join(":");
        assert_eq!(Description::new("user\r\na=x", &"p".repeat(22), &fingerprint), None);
        assert_eq!(Candidate::new("1", "a\",\"b.local", "5000", "host"), None);
    }
}
