//! What travels on a transport: `DCPP`, a version, and a [`Packet`] in the codec of all state.

use dacapo_sim::{State, state};

use super::keys::{Machine, MemberId, PublicKey, Signature, Signer};
use crate::party::search::Advert;

const MAGIC: &[u8; 4] = b"DCPP";
pub const VERSION: u16 = 1;
/// Room for the longest inputs that a machine with four seats can have outstanding.
const BYTES_MAX: usize = 16 << 10;

#[derive(State)]
pub enum Packet {
    Hello(Hello),
    Letter(Letter),
    Search { padding: Vec<u8> },
    Advert(Advert),
}

/// Three of these show each side that the other has its key, and can be reached at its address. All
/// have one length, so one with a forged address brings its victim no more than was sent.
#[derive(State)]
pub struct Hello {
    pub step: Step,
    pub key: PublicKey,
    pub life: u32,
    /// It is made from the address that this is sent to.
    pub challenge: Signature,
    /// The receiver's own challenge, signed. A knock has none yet.
    pub proof: Signature,
}

#[derive(State, Clone, Copy, PartialEq, Eq)]
pub enum Step {
    Knock,
    Reply,
    Confirm,
    /// Another process with the receiver's key is still being heard.
    KeyInUse,
}

/// A signed message. Another member may pass it on.
#[derive(State)]
pub struct Letter {
    pub from: Machine,
    pub to: MemberId,
    /// It counts up within a life, so that a letter which is played back is no sign of life.
    pub serial: u64,
    pub message: Vec<u8>,
    signature: Signature,
}

pub enum Unreadable {
    Noise,
    /// It wants to be told our version, unless it is itself that answer.
    OtherVersion {
        wants_answer: bool,
    },
}

impl Packet {
    pub fn encode(&self) -> Vec<u8> {
        [Self::version_alone(), state::encode(self, VERSION)].concat()
    }

    /// The answer to a packet of another version. Every version must understand this one.
    pub fn version_alone() -> Vec<u8> {
        [&MAGIC[..], &VERSION.to_le_bytes()].concat()
    }

    pub fn decode(bytes: &[u8]) -> Result<Self, Unreadable> {
        let after_magic = bytes.strip_prefix(MAGIC).filter(|_| bytes.len() <= BYTES_MAX);
        match after_magic.and_then(<[u8]>::split_first_chunk) {
            Some((&version, rest)) if version == VERSION.to_le_bytes() => {
                state::decode(rest, VERSION).map_err(|_| Unreadable::Noise)
            }
            Some((_, rest)) => Err(Unreadable::OtherVersion { wants_answer: !rest.is_empty() }),
            None => Err(Unreadable::Noise),
        }
    }
}

impl Hello {
    /// What a proof signs. The key is in it, so that a proof cannot be sent back to its maker.
    pub fn subject(&self, challenge: &Signature) -> Vec<u8> {
        state::encode(&(self.step, self.key, self.life, *challenge), VERSION)
    }
}

impl Letter {
    pub fn new(
        from: Machine,
        to: MemberId,
        serial: u64,
        message: Vec<u8>,
        signer: &Signer,
    ) -> Self {
        let mut letter = Self { from, to, serial, message, signature: Signature::default() };
        letter.signature = signer.sign(&[&letter.envelope(), &letter.message]);
        letter
    }

    pub fn is_signed_by(&self, signer: &Signer) -> bool {
        signer.has_signed(&[&self.envelope(), &self.message], &self.signature)
    }

    /// Its first byte is no [`Step`], so a letter's signature is never a hello's proof.
    fn envelope(&self) -> Vec<u8> {
        state::encode(&(u8::MAX, self.from, self.to, self.serial), VERSION)
    }
}
