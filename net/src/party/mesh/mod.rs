//! `Mesh`: signed messages between members, wherever their addresses move.
//!
//! A letter goes straight to its member. While that way is not known to work, a copy goes by way of
//! a player, and the mesh knocks at each address where the member might be.

mod contact;
mod keys;
mod packet;

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use contact::Contact;
use dacapo_sim::state;
pub use keys::{Keys, Machine, MemberId, PublicKey, Secret, random};
use keys::{Signature, Signer};
pub use packet::Packet;
use packet::{Hello, Letter, Step, Unreadable, VERSION};

use super::message::Message;
use super::search::QUESTION_BYTES;
use super::timer::Timer;
use super::{Address, Transport};
use crate::online::PACKETS_PER_POLL_MAX;

const KNOCK_INTERVAL: Duration = Duration::from_millis(200);
/// Members, and those who are asking to become one.
const CONTACTS_MAX: usize = 40;
/// Working out a shared secret is slow, so a flood of strangers gets only this many a poll.
const STRANGERS_PER_POLL_MAX: u32 = 4;

pub struct Mesh {
    pub transport: Box<dyn Transport>,
    pub keys: Keys,
    /// More addresses to knock at, besides the transport's own.
    pub leads: BTreeSet<Address>,
    /// Who may be asked to pass letters on, the likeliest first.
    pub go_betweens: Vec<MemberId>,
    contacts: BTreeMap<MemberId, Contact>,
    letters_sent: u64,
    knocking: Timer,
    strangers_left: u32,
    now: Duration,
}

/// What has come that is not the mesh's own business.
pub enum Arrival {
    Message(Machine, Message),
    Search(Address),
    /// A machine that we have knocked at speaks another version.
    OtherVersion,
    /// Another process is playing with our key.
    KeyInUse,
}

impl Mesh {
    pub fn new(transport: Box<dyn Transport>, keys: Keys) -> Self {
        Self {
            transport,
            keys,
            leads: BTreeSet::new(),
            go_betweens: Vec::new(),
            letters_sent: 0,
            contacts: BTreeMap::new(),
            knocking: Timer::default(),
            strangers_left: 0,
            now: Duration::ZERO,
        }
    }

    /// Goes on as somebody else.
    pub fn change_keys(&mut self, keys: Keys) {
        self.keys = keys;
        self.contacts.clear();
    }

    pub fn poll(&mut self, now: Duration) -> Vec<Arrival> {
        self.now = now;
        self.strangers_left = STRANGERS_PER_POLL_MAX;
        let mut arrivals = Vec::new();
        for _ in 0..PACKETS_PER_POLL_MAX {
            let Some((from, bytes)) = self.transport.receive() else { break };
            arrivals.extend(self.read(from, &bytes));
        }
        if self.knocking.is_due(now, KNOCK_INTERVAL) {
            self.doors().into_iter().for_each(|door| self.say_hello(door, Step::Knock, None));
        }
        arrivals
    }

    pub fn send(&mut self, to: MemberId, message: &Message) {
        let Some(contact) = self.contacts.get(&to) else { return };
        let message = state::encode(message, VERSION);
        self.letters_sent += 1;
        let letter =
            Letter::new(self.keys.machine, to, self.letters_sent, message, &contact.signer);
        let packet = Packet::Letter(letter).encode();
        let detour = match contact.working_address(self.now) {
            Some(_) => None,
            None => self.go_between(),
        };
        for address in contact.address.into_iter().chain(detour) {
            self.transport.send(address, &packet);
        }
    }

    /// Makes a member known who may not have been met, with where another member finds them.
    pub fn introduce(&mut self, key: PublicKey, hint: Option<Address>) {
        if key != self.keys.public
            && let Some(signer) = self.signer_with(key)
        {
            let contact = Contact::new(key, signer, self.now);
            let contact = self.contacts.entry(key.id()).or_insert(contact);
            contact.hint = hint.or(contact.hint);
        }
    }

    /// Forgets those for whom `is_kept` fails. It is told how long each has been silent.
    pub fn retain(&mut self, is_kept: impl Fn(MemberId, Duration) -> bool) {
        let now = self.now;
        self.contacts.retain(|&id, contact| is_kept(id, now.saturating_sub(contact.heard_at)));
    }

    pub fn contacts(&self) -> Vec<MemberId> {
        self.contacts.keys().copied().collect()
    }

    pub fn key_of(&self, member: MemberId) -> Option<PublicKey> {
        self.contacts.get(&member).map(|contact| contact.key)
    }

    pub fn address_of(&self, member: MemberId) -> Option<Address> {
        self.contacts.get(&member)?.address
    }

    /// How long nothing has come from a contact.
    pub fn silence_of(&self, member: MemberId) -> Option<Duration> {
        self.contacts.get(&member).map(|contact| self.now.saturating_sub(contact.heard_at))
    }

    fn read(&mut self, from: Address, bytes: &[u8]) -> Option<Arrival> {
        match Packet::decode(bytes) {
            Ok(Packet::Hello(hello)) => self.hear_hello(from, &hello),
            Ok(Packet::Letter(letter)) if letter.to == self.keys.machine.member => {
                self.open(from, &letter)
            }
            Ok(Packet::Letter(letter)) => {
                let is_from_its_writer = self.address_of(letter.from.member) == Some(from);
                let onward = self.address_of(letter.to).filter(|_| is_from_its_writer)?;
                self.transport.send(onward, bytes);
                None
            }
            Ok(Packet::Search { padding }) => {
                (padding.len() >= QUESTION_BYTES).then_some(Arrival::Search(from))
            }
            Err(Unreadable::OtherVersion { wants_answer }) => {
                if wants_answer {
                    self.transport.send(from, &Packet::version_alone());
                }
                self.transport.contacts().contains(&from).then_some(Arrival::OtherVersion)
            }
            Ok(Packet::Advert(_)) | Err(Unreadable::Noise) => None,
        }
    }

    fn open(&mut self, from: Address, letter: &Letter) -> Option<Arrival> {
        let now = self.now;
        let is_known_address = self.contacts.values().any(|contact| contact.address == Some(from));
        let contact = self.contacts.get_mut(&letter.from.member)?;
        if !letter.is_signed_by(&contact.signer) || !contact.admit(letter.from.life, now) {
            return None;
        }
        contact.note_letter(letter.serial, from, now);
        if !is_known_address && contact.knocking.is_due(now, KNOCK_INTERVAL / 2) {
            self.say_hello(from, Step::Knock, None);
        }
        Some(Arrival::Message(letter.from, state::decode(&letter.message, VERSION).ok()?))
    }

    fn hear_hello(&mut self, from: Address, hello: &Hello) -> Option<Arrival> {
        let id = hello.key.id();
        if !self.contacts.contains_key(&id) {
            self.strangers_left = self.strangers_left.checked_sub(1)?;
        }
        let signer = self.signer_with(hello.key).filter(|_| hello.key != self.keys.public)?;
        let answering = Some((&signer, &hello.challenge));
        if hello.step == Step::Knock {
            self.say_hello(from, Step::Reply, answering);
            return None;
        }
        if !signer.has_signed(&[&hello.subject(&self.challenge_for(from))], &hello.proof) {
            return None;
        } else if hello.step == Step::KeyInUse {
            return Some(Arrival::KeyInUse);
        } else if self.contacts.len() >= CONTACTS_MAX && !self.contacts.contains_key(&id) {
            return None;
        }
        let contact = Contact::new(hello.key, signer.clone(), self.now);
        let contact = self.contacts.entry(id).or_insert(contact);
        if !contact.admit(hello.life, self.now) {
            self.say_hello(from, Step::KeyInUse, answering);
            return None;
        }
        contact.note_hello(from, self.now);
        if hello.step == Step::Reply {
            self.say_hello(from, Step::Confirm, answering);
        }
        None
    }

    fn say_hello(&mut self, to: Address, step: Step, answering: Option<(&Signer, &Signature)>) {
        let mut hello = Hello {
            step,
            key: self.keys.public,
            life: self.keys.machine.life,
            challenge: self.challenge_for(to),
            proof: Signature::default(),
        };
        if let Some((signer, challenge)) = answering {
            hello.proof = signer.sign(&[&hello.subject(challenge)]);
        }
        self.transport.send(to, &Packet::Hello(hello).encode());
    }

    fn challenge_for(&self, address: Address) -> Signature {
        self.keys.challenge(&state::encode(&address, VERSION))
    }

    /// `None` for a bad key, and for one that has the id of another.
    fn signer_with(&self, key: PublicKey) -> Option<Signer> {
        match self.contacts.get(&key.id()) {
            Some(contact) => (contact.key == key).then(|| contact.signer.clone()),
            None => self.keys.signer_with(key),
        }
    }

    /// The addresses that are worth a knock.
    fn doors(&self) -> BTreeSet<Address> {
        let mut doors = self.leads.clone();
        doors.extend(self.transport.contacts());
        let lost = self.contacts.values().filter(|it| it.working_address(self.now).is_none());
        doors.extend(lost.flat_map(|contact| [contact.address, contact.hint]).flatten());
        for working in self.contacts.values().filter_map(|it| it.working_address(self.now)) {
            doors.remove(&working);
        }
        doors
    }

    fn go_between(&self) -> Option<Address> {
        self.go_betweens.iter().find_map(|id| self.contacts.get(id)?.working_address(self.now))
    }
}
