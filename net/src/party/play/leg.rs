//! `LiveLeg`: the session of ggrs that plays one leg, with its packets carried by the mesh.

use std::collections::VecDeque;
use std::time::Duration;

use dacapo_replay::guarded;
use dacapo_sim::{Run, Snapshot, TICKS_PER_SECOND};

use crate::online::{Ending, INPUT_DELAY_TICKS_MAX, Link, PACKETS_PER_POLL_MAX, Seating, Session};
use crate::party::mesh::{Machine, Mesh};
use crate::party::message::Message;
use crate::party::roster::Plan;

pub struct LiveLeg {
    pub id: u32,
    pub session: Session<Mailbox>,
    pub input_delay: u8,
    /// Each with its first seat.
    machines: Vec<(Machine, u8)>,
}

#[derive(Default)]
pub struct Mailbox {
    incoming: VecDeque<(u8, Vec<u8>)>,
    outgoing: Vec<(u8, Vec<u8>)>,
}

impl LiveLeg {
    /// Begins the plan's leg from `run`. It fails only if the game refuses its own state.
    pub fn begin(
        plan: &Plan,
        own: Machine,
        run: &dyn Run,
        input_delay: u8,
        now: Duration,
    ) -> Option<Self> {
        let machines = &plan.leg.machines;
        let seating = Seating {
            machines: machines.iter().map(|machine| plan.seats_of(machine.member)).collect(),
            own: machines.iter().position(|&machine| machine == own)? as u8,
        };
        let machines =
            machines.iter().copied().zip(seating.machines.iter().map(|it| it.start)).collect();
        let input_delay = input_delay.min(INPUT_DELAY_TICKS_MAX);
        let runs = [copy_of(run)?, copy_of(run)?];
        let session =
            Session::resume(Box::default(), plan.leg.id, seating, input_delay, runs, now)?;
        Some(Self { id: plan.leg.id, session, input_delay, machines })
    }

    pub fn deliver(&mut self, from: Machine, packet: Vec<u8>) {
        let incoming = &mut self.session.link().incoming;
        if let Some(place) = self.machines.iter().position(|it| it.0 == from)
            && incoming.len() < PACKETS_PER_POLL_MAX
        {
            incoming.push_back((place as u8, packet));
        }
    }

    pub fn send_by(&mut self, mesh: &mut Mesh) {
        for (place, packet) in self.session.link().outgoing.drain(..) {
            mesh.send(self.machines[usize::from(place)].0.member, &Message::Session(packet));
        }
    }

    /// The session's ending, naming a seat where that names a machine.
    pub fn ending(&self) -> Option<Ending> {
        let seat = |machine: u8| self.machines.get(usize::from(machine)).map_or(0, |it| it.1);
        Some(match self.session.ending()? {
            Ending::Finished => Ending::Finished,
            Ending::Left(machine) => Ending::Left(seat(machine)),
            Ending::Silent(machine) => Ending::Silent(seat(machine)),
            Ending::Desync(machine, tick) => Ending::Desync(seat(machine), tick),
            Ending::Crashed(machine) => Ending::Crashed(seat(machine)),
        })
    }
}

impl Link for Mailbox {
    fn send(&mut self, machine: u8, packet: &[u8]) {
        self.outgoing.push((machine, packet.into()));
    }

    fn receive(&mut self) -> Option<(u8, Vec<u8>)> {
        self.incoming.pop_front()
    }
}

/// The input delay for the longest `round_trip` to another player. It leaves rollbacks of about three
/// ticks, which are hard to see, until the delay itself would be easy to feel.
pub fn input_delay_for(round_trip: Duration) -> u8 {
    let one_way_ticks = (round_trip.as_millis() * u128::from(TICKS_PER_SECOND)).div_ceil(2000);
    one_way_ticks.saturating_sub(3).max(one_way_ticks.min(2)).min(6) as u8
}

pub fn copy_of(run: &dyn Run) -> Option<Box<dyn Run>> {
    let mut state = Snapshot::new();
    run.save(&mut state);
    guarded(run.tick(), || run.fork(state.bytes())).ok()?.ok()
}

#[test]
fn a_longer_ping_brings_more_delay_up_to_a_tenth_of_a_second() {
    let delays =
        [0, 20, 50, 150, 200, 300, 2000].map(|ms| input_delay_for(Duration::from_millis(ms)));
    assert_eq!(delays, [0, 1, 2, 2, 3, 6, 6]);
}
