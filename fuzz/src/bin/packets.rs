//! Two peers play, while the bytes say which of their packets to lose, change or replace. Every forgery
//! has its sender's true token, so it reaches the guard, and ggrs behind that.

#![no_main]

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;
use std::time::Duration;

use dacapo_net::online::{Link, Lobby, Seat};
use dacapo_sim::{Button, Input};

/// The magic, the version and the token.
const PREFIX: usize = 10;

#[derive(Default)]
struct Wire {
    inboxes: [VecDeque<Vec<u8>>; 2],
    script: VecDeque<u8>,
}

struct End(u8, Rc<RefCell<Wire>>);

impl Link for End {
    fn send(&mut self, player: u8, packet: &[u8]) {
        let Wire { inboxes, script } = &mut *self.1.borrow_mut();
        let mut packet = packet.to_vec();
        let mut next = || script.pop_front().unwrap_or(0);
        match next() % 8 {
            1 => return,
            2 | 3 => {
                for _ in 0..=next() % 4 {
                    let at = PREFIX + usize::from(next()) % (packet.len() - PREFIX);
                    packet[at] = next();
                }
            }
            4 => {
                // A message for ggrs with a new tail. Both its length and that of its inputs are mended.
                let kept = usize::from(next()).clamp(PREFIX + 5, packet.len());
                packet.truncate(kept);
                packet.extend((0..next()).map(|_| next()).collect::<Vec<_>>());
                for (at, after) in [(PREFIX + 1, PREFIX + 5), (PREFIX + 38, PREFIX + 46)] {
                    if let Some(length) = packet.len().checked_sub(after) {
                        packet[at..at + 4].copy_from_slice(&(length as u32).to_le_bytes());
                    }
                }
            }
            _ => {}
        }
        inboxes[usize::from(player)].push_back(packet);
    }

    fn receive(&mut self) -> Option<(u8, Vec<u8>)> {
        Some((1 - self.0, self.1.borrow_mut().inboxes[usize::from(self.0)].pop_front()?))
    }
}

libfuzzer_sys::fuzz_target!(|script: &[u8]| {
    let wire = Rc::new(RefCell::new(Wire::default()));
    let mut lobbies = [0, 1].map(|player| {
        let run =
            dacapo_fuzz::MODELS.with(|it| it[0].restart(it[0].setup().clone().with_players(2)));
        let mut seat = Seat::new(player);
        seat.input_delay = script.last().map_or(0, |it| (it >> (4 * player)) % 16);
        Lobby::new(End(player, wire.clone()), run.unwrap(), seat).unwrap()
    });
    while lobbies.each_mut().map(|lobby| lobby.poll(Duration::ZERO).unwrap()) != [true; 2] {}
    let mut sessions = lobbies.map(|lobby| lobby.start(Duration::ZERO).unwrap());
    wire.borrow_mut().script.extend(script);
    for tick in 0..200 {
        let input = if tick % 7 < 3 { Button::Left.into() } else { Input::IDLE };
        for session in &mut sessions {
            session.advance(Duration::from_millis(17 * tick), |_, _| input, |_, _| {}).unwrap();
        }
    }
});
