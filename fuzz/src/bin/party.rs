//! Three machines play match after match, while the bytes say which of their packets to lose or change.
//! A changed letter is signed again with its sender's key, so it reaches all that reads messages.

#![no_main]

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use dacapo_net::party::{Address, Offer, Party, Profile, Ticket, Transport};
use dacapo_sim::input::FullInput;
use dacapo_sim::{Button, Input, Tick};
use ed25519_compact::x25519::SecretKey;
use hmac_sha256::HMAC;

/// In a letter: its kind, its sender, receiver and serial number, and its message after a length.
const KIND: usize = 6;
const ENVELOPE: std::ops::Range<usize> = 7..35;
const MESSAGE: usize = 39;
const SIGNATURE_BYTES: usize = 16;
const SPECTATOR_SECRET: [u8; 32] = [7; 32];

#[derive(Default)]
struct Wire {
    inboxes: [VecDeque<(Address, Vec<u8>)>; 3],
    script: VecDeque<u8>,
    /// The key that signs, by sender and receiver.
    signers: [[[u8; 32]; 3]; 3],
}

struct End(usize, Arc<Mutex<Wire>>);

impl Transport for End {
    fn send(&mut self, to: Address, packet: &[u8]) {
        let Wire { inboxes, script, signers } = &mut *self.1.lock().unwrap();
        let Some(inbox) = inboxes.get_mut(to.number() as usize) else { return };
        let mut packet = packet.to_vec();
        let mut next = || script.pop_front().unwrap_or(0);
        match next() % 8 {
            1 => return,
            2 => damage(&mut packet, &mut next),
            3..=5 if packet.get(KIND) == Some(&1) && packet.len() > MESSAGE + SIGNATURE_BYTES => {
                let mut message = packet[MESSAGE..packet.len() - SIGNATURE_BYTES].to_vec();
                damage(&mut message, &mut next);
                let signed = [&[u8::MAX], &packet[ENVELOPE], &message[..]].concat();
                let signature = HMAC::mac(signed, signers[self.0][to.number() as usize]);
                packet.truncate(ENVELOPE.end);
                packet.extend((message.len() as u32).to_le_bytes());
                packet.extend(message);
                packet.extend(&signature[..SIGNATURE_BYTES]);
            }
            _ => {}
        }
        inbox.push_back((Address::of_number(self.0 as u128), packet));
    }

    fn receive(&mut self) -> Option<(Address, Vec<u8>)> {
        self.1.lock().unwrap().inboxes[self.0].pop_front()
    }

    fn contacts(&self) -> Vec<Address> {
        (self.0 > 0).then(|| Address::of_number(0)).into_iter().collect()
    }
}

/// Changes some bytes, or gives them a new tail.
fn damage(bytes: &mut Vec<u8>, next: &mut impl FnMut() -> u8) {
    let count = next() % 8;
    for _ in 0..count {
        let at = usize::from(u16::from_le_bytes([next(), next()])) % bytes.len();
        bytes[at] = next();
    }
    if count == 0 {
        bytes.truncate(next().into());
        bytes.extend((0..next()).map(|_| next()).collect::<Vec<_>>());
    }
}

fn signer(own: [u8; 32], other: [u8; 32]) -> [u8; 32] {
    let other = SecretKey::new(other).recover_public_key().unwrap();
    HMAC::mac(*other.dh(&SecretKey::new(own)).unwrap(), b"dacapo party")
}

/// Any error is an answer. Only a panic or a hang is a find.
fn frame(parties: &mut [Party], index: u64) {
    let input = if index % 7 < 3 { Button::Left.into() } else { Input::IDLE };
    for party in parties {
        let _ = party.poll(Duration::from_millis(50 * index));
        party.set_ready(!party.is_playing());
        let _ = party.advance(|_, _, _| FullInput::from(input), |_| {});
        let _ = (party.members(), party.ticket());
    }
}

libfuzzer_sys::fuzz_target!(|script: &[u8]| {
    let _ = Ticket::from_bytes(script);
    let wire = Arc::new(Mutex::new(Wire::default()));
    let end = |number| End(number, wire.clone());
    let run = dacapo_fuzz::MODELS.with(|it| it[0].restart(it[0].setup().clone())).unwrap();
    let offer = Offer::new(run).with_last_tick(Tick(25));
    let mut parties = vec![
        Party::host(end(0), Profile::new("host"), offer).unwrap(),
        Party::join(end(1), Profile::new("guest"), dacapo_fuzz::GAMES),
    ];
    let mut frames = 0..;
    while parties.iter().any(|party| party.ticket().is_none()) {
        frame(&mut parties, frames.next().unwrap());
    }
    let secret_of = |party: &Party| party.ticket().unwrap().to_bytes()[5..37].try_into().unwrap();
    let secrets = [secret_of(&parties[0]), secret_of(&parties[1]), SPECTATOR_SECRET];
    for (a, b) in [(0, 1), (0, 2), (1, 2)] {
        let signers = &mut wire.lock().unwrap().signers;
        signers[a][b] = signer(secrets[a], secrets[b]);
        signers[b][a] = signers[a][b];
    }

    let mut spectator = Profile::new("spectator");
    spectator.seats = 0;
    // The guest's ticket, with another secret in it, gives the spectator a key that is known here.
    let mut ticket = parties[1].ticket().unwrap().to_bytes();
    ticket[5..37].copy_from_slice(&SPECTATOR_SECRET);
    spectator.tickets.extend(Ticket::from_bytes(&ticket));
    parties.push(Party::join(end(2), spectator, dacapo_fuzz::GAMES));
    wire.lock().unwrap().script.extend(script);
    frames.take(70).for_each(|index| frame(&mut parties, index));
});
