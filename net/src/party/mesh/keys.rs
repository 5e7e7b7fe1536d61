//! Who is who. A member is a key pair, and each two members share a secret that signs their packets.

use dacapo_sim::State;
use ed25519_compact::x25519;
use hmac_sha256::HMAC;

pub type Secret = [u8; 32];
pub type Signature = [u8; 16];

#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
pub struct PublicKey([u8; 32]);

/// The start of a member's public key. It only says which key to check a packet with.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct MemberId([u8; 8]);

/// One process of a member. A member who comes back from a new process has another `life`.
#[derive(State, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Machine {
    pub member: MemberId,
    pub life: u32,
}

pub struct Keys {
    pub secret: Secret,
    pub public: PublicKey,
    pub machine: Machine,
}

/// What two members alone know.
#[derive(Clone)]
pub struct Signer([u8; 32]);

impl Keys {
    /// A new life of the member who has this secret, or a new member.
    pub fn new(secret: Option<Secret>) -> Self {
        let secret = secret.unwrap_or_else(random);
        let public = x25519::SecretKey::new(secret).recover_public_key();
        let public = PublicKey(*public.expect("any 32 bytes are a secret key"));
        let machine = Machine { member: public.id(), life: u32::from_le_bytes(random()) };
        Self { secret, public, machine }
    }

    /// `None` for the few keys that would give a secret which anyone can guess.
    pub fn signer_with(&self, other: PublicKey) -> Option<Signer> {
        let shared = x25519::PublicKey::new(other.0).dh(&x25519::SecretKey::new(self.secret));
        Some(Signer(HMAC::mac(*shared.ok()?, b"dacapo party")))
    }

    /// A number that nobody else can make, which is the same for the same `subject` in this life.
    pub fn challenge(&self, subject: &[u8]) -> Signature {
        Signer(self.secret).sign(&[&self.machine.life.to_le_bytes(), subject])
    }
}

impl PublicKey {
    pub fn id(&self) -> MemberId {
        MemberId(std::array::from_fn(|index| self.0[index]))
    }
}

impl Signer {
    pub fn sign(&self, parts: &[&[u8]]) -> Signature {
        let mut mac = HMAC::new(self.0);
        parts.iter().for_each(|part| mac.update(part));
        let whole = mac.finalize();
        std::array::from_fn(|index| whole[index])
    }

    /// It takes as long wherever the two differ.
    pub fn has_signed(&self, parts: &[&[u8]], signature: &Signature) -> bool {
        self.sign(parts).iter().zip(signature).fold(0, |differing, (a, b)| differing | (a ^ b)) == 0
    }
}

pub fn random<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    getrandom::getrandom(&mut bytes).expect("the system has a source of randomness");
    bytes
}
