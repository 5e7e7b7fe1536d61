//! The exchange of inputs, which is ggrs's work. It says what to predict and when to roll back.

use std::collections::VecDeque;
use std::mem::take;
use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use bincode::Options;
use dacapo_sim::input::{FullInput, FullInputs};
use dacapo_sim::{TICKS_PER_SECOND, Tick};
use ggrs::{
    GgrsError, GgrsEvent, GgrsRequest, Message, P2PSession, PlayerType, SessionBuilder,
    SessionState,
};

use super::wire::WireInput;
use super::{PREDICTION_TICKS_MAX, guard};

/// ggrs's own time-outs run on the wall clock, so they are put out of the way.
const NEVER: Duration = Duration::from_secs(24 * 3600);

/// ggrs's players are the machines, and its frames count from `first_tick`.
pub struct Exchange {
    session: P2PSession<Types>,
    mail: Mailbox,
    seating: Seating,
    first_tick: Tick,
    /// For each of our seats, the inputs for the ticks from the present on, which the input delay holds back.
    pending: Vec<VecDeque<FullInput>>,
    /// Whether ggrs has the present tick's input, and is waiting to step.
    is_stalled: bool,
}

/// Which machine has which seats. A seat that none of them has is idle.
pub struct Seating {
    pub machines: Vec<Range<u8>>,
    /// This machine's place among those.
    pub own: u8,
}

/// What one call has changed.
#[derive(Default)]
pub struct Advance {
    /// The first tick whose inputs were guessed wrongly.
    pub rollback: Option<Tick>,
    /// For the ticks from there on, or else for the next.
    pub inputs: Vec<FullInputs>,
    /// The inputs of all ticks before this one are certain.
    pub confirmed: Tick,
}

struct Types;

impl ggrs::Config for Types {
    type Input = WireInput;
    type InputPredictor = ggrs::PredictRepeatLast;
    /// A rollback starts from the confirmed run, so there is nothing for ggrs to keep.
    type State = ();
    type Address = u8;
}

#[derive(Clone, Default)]
struct Mailbox(Arc<Mutex<Mail>>);

#[derive(Default)]
struct Mail {
    incoming: Vec<(u8, Message)>,
    outgoing: Vec<(u8, Vec<u8>)>,
}

impl Exchange {
    pub fn new(seating: Seating, input_delay: u8, first_tick: Tick) -> Result<Self, GgrsError> {
        let mut builder = SessionBuilder::<Types>::new()
            .with_num_players(seating.machines.len())?
            .with_fps(TICKS_PER_SECOND as usize)?
            .with_max_prediction_window(PREDICTION_TICKS_MAX.into())
            .with_input_delay(input_delay.into())
            .with_disconnect_timeout(NEVER)
            .with_disconnect_notify_delay(NEVER);
        for machine in 0..seating.machines.len() as u8 {
            let kind = if machine == seating.own {
                PlayerType::Local
            } else {
                PlayerType::Remote(machine)
            };
            builder = builder.add_player(kind, machine.into())?;
        }
        let mail = Mailbox::default();
        let held_back = VecDeque::from(vec![FullInput::default(); input_delay.into()]);
        let pending = vec![held_back; seating.own_seats().len()];
        let session = builder.start_p2p_session(mail.clone())?;
        Ok(Self { session, mail, seating, first_tick, pending, is_stalled: false })
    }

    pub fn deliver(&mut self, from: u8, bytes: &[u8]) {
        let players = self.session.num_players() as u8;
        if let Some(message) = guard::admit(bytes, self.session.current_frame(), players) {
            self.mail.open().incoming.push((from, message));
        }
    }

    pub fn take_outgoing(&mut self) -> Vec<(u8, Vec<u8>)> {
        take(&mut self.mail.open().outgoing)
    }

    /// Returns a player whom ggrs has given up on. It must not be advanced after that.
    pub fn poll(&mut self) -> Option<u8> {
        self.session.poll_remote_clients();
        self.session.events().find_map(|event| match event {
            GgrsEvent::Disconnected { addr } => Some(addr),
            _ => None,
        })
    }

    /// How many ticks we are ahead of the slowest peer, on average.
    pub fn lead_ticks(&self) -> i32 {
        self.session.frames_ahead()
    }

    /// `choose` is asked once for each tick and each of our seats, and is shown the inputs that come
    /// before its own.
    pub fn advance(&mut self, mut choose: impl FnMut(u8, &[FullInput]) -> FullInput) -> Advance {
        if self.session.current_state() != SessionState::Running {
            return Advance::default();
        }
        if !self.is_stalled {
            let mut chosen = Vec::new();
            for (seat, pending) in self.seating.own_seats().zip(&mut self.pending) {
                let input = choose(seat, pending.make_contiguous());
                pending.push_back(input);
                chosen.push(input);
            }
            self.session
                .add_local_input(self.seating.own.into(), WireInput::new(&chosen))
                .expect("the player is local");
        }
        let before = self.session.current_frame();
        let mut advance = Advance::default();
        for request in self.session.advance_frame().expect("it is running, and has our input") {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => cell.save(frame, None, None),
                GgrsRequest::LoadGameState { frame, .. } => {
                    advance.rollback = Some(self.first_tick + frame as u32);
                }
                GgrsRequest::AdvanceFrame { inputs } => {
                    advance.inputs.push(self.seating.by_seat(inputs.iter().map(|it| &it.0)));
                }
            }
        }
        let frame = self.session.current_frame();
        self.is_stalled = frame == before;
        for pending in &mut self.pending {
            pending.pop_front_if(|_| frame > before);
        }
        let confirmed = self.first_tick + frame.min(self.session.confirmed_frame() + 1) as u32;
        Advance { confirmed, ..advance }
    }
}

impl Seating {
    /// A machine for each player.
    pub fn one_each(players: u8, own: u8) -> Self {
        Self { machines: (0..players).map(|player| player..player + 1).collect(), own }
    }

    fn own_seats(&self) -> Range<u8> {
        self.machines[usize::from(self.own)].clone()
    }

    fn by_seat<'a>(&self, by_machine: impl Iterator<Item = &'a WireInput>) -> FullInputs {
        let mut inputs = FullInputs::default();
        for (seats, sent) in self.machines.iter().zip(by_machine) {
            seats
                .clone()
                .zip(sent.seats())
                .for_each(|(seat, held)| inputs[usize::from(seat)] = held);
        }
        inputs
    }
}

impl Mailbox {
    fn open(&self) -> MutexGuard<'_, Mail> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl ggrs::NonBlockingSocket<u8> for Mailbox {
    fn send_to(&mut self, message: &Message, player: &u8) {
        let bytes = guard::wire().serialize(message).expect("there is no limit");
        self.open().outgoing.push((*player, bytes));
    }

    fn receive_all_messages(&mut self) -> Vec<(u8, Message)> {
        take(&mut self.open().incoming)
    }
}
